//! Says what a verdict rests on, and what it does not.

use std::time::Duration;

use itertools::Itertools;

use crate::cases::Oracle;
use crate::problem::{Kind, Problem};
use crate::report::{Coverage, Note, Results};
use crate::session::Tally;
use crate::show::{self, count};
use crate::trial::Submission;

/// A statement has no room for an example of more bytes.
const LARGEST_EXAMPLE: usize = 16 << 10;
/// From this share of a limit on, a solution that passes is told how near it is.
const NEAR: f64 = 0.7;
/// Reads and writes that make a time this many times as long are named.
const NOTICEABLE: f64 = 1.1;
/// The most reasons that are given for cases left out.
const MOST_REASONS: usize = 8;

pub fn coverage(problem: &Problem, tally: &Tally) -> Coverage {
    let all_are = |kind| tally.tried.iter().all(|tried| tried.kind == kind);
    let has_full_size = tally.tried.iter().any(|tried| match tried.kind {
        Kind::Grown => tried.shortfalls.is_empty(),
        kind => kind == Kind::Shape,
    });
    let are_small = tally.tried.iter().all(|tried| tried.size <= LARGEST_EXAMPLE);
    if all_are(Kind::Given) {
        Coverage::Given
    } else if has_full_size || problem.is_complete && tally.left_out.is_empty() {
        Coverage::Full
    } else if !all_are(Kind::Stored) {
        Coverage::Small
    } else if are_small && !problem.stores_tests && !problem.is_complete {
        Coverage::Examples
    } else {
        Coverage::Stored
    }
}

pub fn of(oracle: &Oracle, submission: &Submission, tally: &Tally, results: &Results) -> Vec<Note> {
    let problem = oracle.problem;
    let mut notes = Vec::new();
    if let Some(size) =
        results.tried.iter().filter(|tried| tried.kind != Kind::Given).map(|tried| tried.size).max()
    {
        notes.push(Note::new("largest case", show::size(size)));
    }
    if let Some(rule) = problem.time_rule.filter(|_| !submission.has_own_time_limit) {
        let text = format!(
            "the package states none, so it is {} times the slowest accepted submission here",
            rule.multiplier
        );
        notes.push(Note::new("time limit", text));
    }
    notes.extend(both_clocks(results));
    match &results.failure {
        None => {
            notes.extend(nearness(submission, results));
            notes.extend(short_of_full_size(problem, tally, results.coverage));
        }
        Some(failure) if failure.kind == Kind::Grown => {
            let text =
                "from the validator, which may allow more than the statement does; see --no-grow";
            notes.push(Note::new("grown", text));
        }
        Some(_) => {}
    }
    notes.extend(not_tried(tally, results));

    for (index, number) in
        results.counted().filter_map(|tried| tried.answered_by).counts().into_iter().sorted()
    {
        let (right, total) = (&problem.right_solutions[index], results.counted().count());
        if !right.is_trusted {
            let text = format!(
                "{number} of {total} came from {}, and not from a reference",
                right.helper.name
            );
            notes.push(Note::new("answers", text));
        }
    }
    if results.tried.first().is_some_and(|tried| tried.kind == Kind::LastFailure && tried.passed())
    {
        notes.push(Note::new("note", "the last failing input passes"));
    }
    if problem.prefers_pypy && submission.built.language.is("pypy") {
        notes.push(Note::new(
            "note",
            "Python runs as PyPy, as it does in ICPC contests; see --lang python",
        ));
    }
    notes.extend(submission.built.notes.iter().map(|note| Note::new("note", note)));
    notes.extend(
        warnings(oracle, submission, results).into_iter().map(|text| Note::new("warning", text)),
    );
    notes
}

fn warnings(oracle: &Oracle, submission: &Submission, results: &Results) -> Vec<String> {
    let problem = oracle.problem;
    let mut warnings = problem.warnings.clone();
    warnings.extend(oracle.helpers.notes());
    match &problem.binary {
        _ if results.given.is_some() => {}
        Some(binary) => warnings.extend(binary.warnings()),
        None if problem.solves() && !problem.is_complete => {
            if results.failure.is_none()
                && results.tried.iter().all(|tried| tried.kind != Kind::Random)
                && problem.generators.is_empty()
            {
                warnings.push(
                    "no random cases are tried; name a generator with --generator FILE".into(),
                );
            }
            if !problem.validates() {
                warnings.push(
                    "there is no validator, so inputs are not checked and nothing is shrunk".into(),
                );
            }
        }
        None => {}
    }
    if let Some(stack) = crate::run::stack_shortfall(submission.memory_limit) {
        let stack = show::memory(Some(stack));
        warnings.push(format!(
            "the hard stack limit here is {stack}, below the judge's, so deep recursion may crash; see `ulimit -Hs`"
        ));
    }
    warnings
}

/// Both times of the longest run, if they differ much.
fn both_clocks(results: &Results) -> Option<Note> {
    let usages = results.tried.iter().map(|tried| &tried.usage);
    let longest = usages.max_by_key(|usage| usage.wall.max(usage.cpu))?;
    let gap = longest.wall.abs_diff(longest.cpu);
    let (wall, cpu) = (show::time(longest.wall), show::time(longest.cpu));
    let text = format!("{wall} of wall time, {cpu} of CPU time; the CPU time counts");
    (gap > Duration::from_millis(200) && gap > longest.cpu * 2)
        .then(|| Note::new("longest run", text))
}

fn nearness(submission: &Submission, results: &Results) -> Vec<Note> {
    let mut notes = Vec::new();
    let usages = results.tried.iter().map(|tried| tried.usage.clone());
    let slowest = usages.max_by_key(|usage| submission.judged_time(usage)).unwrap_or_default();
    let time = submission.judged_time(&slowest).div_duration_f64(results.time_limit);
    let memory = results.worst_memory().unwrap_or(0) as f64 / results.memory_limit as f64;
    if time > 1.0 {
        notes.push(format!("it needs {time:.2} times the time limit here, and passes only because the judge's machine may be faster"));
    } else if time >= NEAR {
        notes.push(format!(
            "it needs {:.0}% of the time limit, so it may fail on a slower machine",
            time * 100.0
        ));
    }
    if time >= NEAR && submission.judged_time(&slowest) > slowest.cpu.mul_f64(NOTICEABLE) {
        notes.push(submission.io_cost(&slowest));
    }
    if memory > 1.0 {
        notes.push(
            "it passes since what its runtime takes when idle does not count as its memory".into(),
        );
    } else if memory >= NEAR {
        notes.push(format!("it needs {:.0}% of the memory limit", memory * 100.0));
    }
    notes.into_iter().map(|text| Note::new("near a limit", text)).collect()
}

fn short_of_full_size(problem: &Problem, tally: &Tally, coverage: Coverage) -> Vec<Note> {
    let grown = tally.tried.iter().filter(|tried| tried.kind == Kind::Grown);
    let nearest = grown.min_by_key(|tried| tried.shortfalls.len());
    let mut notes = Vec::new();
    match (coverage, nearest, &tally.why_not_grown) {
        (Coverage::Full | Coverage::Given, ..) => return notes,
        (_, Some(nearest), _) => notes.push(Note::new(
            "full size",
            format!("was not reached: {}", nearest.shortfalls.join(", ")),
        )),
        (_, _, Some(cause)) => {
            let has_fixed = tally.tried.iter().any(|tried| tried.kind == Kind::Fixed);
            let fate = if has_fixed { "was left to the fixed inputs" } else { "was not tried" };
            notes.push(Note::new("full size", format!("{fate}, because {}", in_one_line(cause))));
        }
        _ => {}
    }
    if coverage == Coverage::Examples {
        notes.push(Note::new(
            "examples",
            "the stored examples were all the cases, and they prove little",
        ));
    }
    if !problem.solves() {
        let own = match problem.foreign_solutions.first() {
            Some(name) => {
                format!("its right solution {name} is in a language that cannot be built here")
            }
            None => "the problem has no right solution".into(),
        };
        let has_inputs = !problem.generators.is_empty() || problem.validates();
        let inputs = if has_inputs { "" } else { ", and a generator with --generator FILE" };
        notes.push(Note::new(
            "for more",
            format!("{own}; name a solution with --against FILE{inputs}"),
        ));
    }
    notes
}

fn not_tried(tally: &Tally, results: &Results) -> Vec<Note> {
    let mut notes = Vec::new();
    if tally.repeated > 0 && results.failure.is_none() {
        let repeated = count(tally.repeated, "random input");
        notes.push(Note::new(
            "repeated",
            format!("{repeated} had come before; each input counts once"),
        ));
    }
    for (heading, cases, cause) in [
        (
            "skipped",
            &tally.skipped,
            format!("{}, which the judge would never pose", count(tally.skipped.len(), "fixture")),
        ),
        (
            "left out",
            &tally.left_out,
            format!("{}, through no fault of the solution", count(tally.left_out.len(), "case")),
        ),
    ] {
        notes.extend(cases.first().map(|_| Note::new(heading, cause)));
        // The reasons matter when nothing failed. A failure's report stays short.
        let by_reason = cases
            .iter()
            .filter(|_| results.failure.is_none())
            .chunk_by(|case| in_one_line(&case.reason));
        for (reason, group) in by_reason.into_iter().take(MOST_REASONS) {
            let names =
                group.map(|case| case.label.trim_start_matches("the fixture ")).collect_vec();
            let names = match names[..] {
                [first, _, _, ..] if heading == "left out" => {
                    format!("{first} and {} more", names.len() - 1)
                }
                _ => names.join(", "),
            };
            notes.push(Note::new("", format!("{names}: {reason}")));
        }
    }
    if tally.not_reached > 0 {
        let left = count(tally.not_reached, "more random case");
        notes.push(Note::new(
            "out of time",
            format!("{left} were not tried; --cases N takes as long as it needs"),
        ));
    }
    notes
}

/// The start of a message of several lines, and its advice.
fn in_one_line(message: &str) -> String {
    let is_kept = |(index, line): &(usize, &str)| *index < 2 || line.starts_with("help: ");
    let lines = message.lines().map(str::trim).filter(|line| *line != "(nothing)").enumerate();
    show::escape(lines.filter(is_kept).map(|(_, line)| line).join(" ").trim_end_matches(':'))
}
