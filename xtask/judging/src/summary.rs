//! The top of a report: the verdict, what it cost, and what it rests on.

use std::time::Duration;

use itertools::Itertools;
use judge::problem::{Kind, Plan, Skipped};
use judge::show;
use judge::trial::session::Results;
use judge::trial::Verdict;

use crate::report::{self, count, say, BAD, BOLD, GOOD};
use crate::setup::Judged;
use crate::Args;

/// For a failure on a grown case.
const GROWN: &str =
    "from the validator, which may allow more than the statement does; see --no-grow";

pub fn print(Judged { submission, plan, results, findings }: &Judged, args: &Args) {
    let shrunk = findings.shrunk.as_ref();
    let passed = results.passed();
    match &results.failure {
        None => say!("{GOOD}Accepted{GOOD:#}: {passed} of {passed} cases passed"),
        Some(failure) => {
            let place = if shrunk.is_some() { "a shrunk input" } else { &failure.label };
            say!("{BAD}{}{BAD:#} on {place}, after {passed} passed", failure.trial.verdict);
        }
    }
    let time = report::time(results.worst_time());
    say!("worst time    {time} (limit {})", report::time(submission.time_limit));
    let memory = report::memory(results.worst_memory());
    say!("worst memory  {memory} (limit {})", report::memory(Some(submission.memory_limit)));
    if let (Some(failure), Some(shrunk)) = (&results.failure, shrunk) {
        match (failure.trial.case.input.len(), shrunk.case.input.len()) {
            (before, after) if after < before => say!("shrunk from {before} to {after} bytes"),
            _ => say!("shrunk to simpler cells"),
        }
        say!("first failed  on {}", failure.label);
    }

    if let Some(clocks) = both_clocks(results) {
        say!("longest run   {clocks}");
    }
    if results.failure.is_none() && args.input.is_none() {
        let kinds = results.counted().map(|tried| tried.kind).dedup_with_count();
        say!(
            "cases         {}",
            kinds
                .map(|(number, kind)| match kind {
                    Kind::Stored => count(number, "fixture"),
                    kind => format!("{number} {}", kind.name()),
                })
                .join(", ")
        );
    }
    for (heading, line) in caveats(plan, results) {
        say!("{heading:14}{line}");
    }
    if results.tried.first().is_some_and(|tried| tried.kind == Kind::LastFailure && tried.passed())
    {
        say!("note          the last failing input passes");
    }
    for note in &submission.solution.notes {
        say!("note          {note}");
    }
    if args.keep_going {
        say!("\n{}", verdicts_by_kind(results));
    }
    // A failure's standard error is shown below its output.
    if let Some(stderr) = results.stderr_of_given().filter(|_| results.failure.is_none()) {
        say!("\n{BOLD}standard error{BOLD:#}\n{}", show::quote_both_ends(stderr));
    }
}

/// Both times of the longest run, if they differ much.
fn both_clocks(results: &Results) -> Option<String> {
    let usages = results.tried.iter().map(|tried| &tried.usage);
    let longest = usages.max_by_key(|usage| usage.wall.max(usage.cpu))?;
    let gap = longest.wall.abs_diff(longest.cpu);
    let differ_much = gap > Duration::from_millis(50) && gap > longest.charged_time() / 2;
    let wall = report::time(longest.wall);
    let cpu = report::time(longest.cpu);
    differ_much.then(|| format!("{wall} of wall time, {cpu} of CPU time; the lesser counts"))
}

/// What the verdict does not rest on, as lines with their headings.
pub fn caveats(plan: &Plan, results: &Results) -> Vec<(&'static str, String)> {
    let mut lines = Vec::new();
    let planned = results.tried.iter().filter(|tried| tried.kind != Kind::Given);
    if let Some(size) = planned.map(|tried| tried.size).max() {
        lines.push(("largest case", show::size(size)));
    }
    match &results.failure {
        None => lines.extend(plan.caveats.clone()),
        Some(failure) if failure.kind == Kind::Grown => lines.push(("grown", GROWN.into())),
        Some(_) => {}
    }
    if results.dropped > 0 {
        let dropped = count(results.dropped, "grown case");
        lines.push(("dropped", format!("{dropped}: the problem's programs gave no verdict")));
    }
    if results.repeated > 0 && results.failure.is_none() {
        let repeated = count(results.repeated, "random input");
        lines.push(("repeated", format!("{repeated} had come before; each input counts once")));
    }
    let skipped: Vec<&Skipped> = plan.skipped.iter().chain(&results.skipped).collect();
    if !skipped.is_empty() {
        lines.push((
            "skipped",
            format!("{}, which the judge would never pose", count(skipped.len(), "fixture")),
        ));
    }
    // The reasons matter when nothing failed. A failure's report stays short.
    if results.failure.is_none() {
        for (reason, group) in &skipped.iter().chunk_by(|skipped| &skipped.reason) {
            let names =
                group.map(|skipped| skipped.label.trim_start_matches("the fixture ")).join(", ");
            lines.push(("", format!("{names}: {}", show::escape(reason))));
        }
    }

    if let Some(Skipped { label, reason }) = results.illegal.first() {
        let illegal = count(results.illegal.len(), "illegal random case");
        lines.push(("left out", format!("{illegal}, which is the problem's fault")));
        let cause = show::escape(reason.lines().next().unwrap_or_default());
        lines.push(("", format!("{label}: {cause}")));
    }

    let unchecked = results.counted().filter(|tried| tried.from_tuned_solver).count();
    if unchecked > 0 {
        let total = results.counted().count();
        lines.push((
            "answers",
            format!("{unchecked} of {total} came from the tuned solver, and not from a reference"),
        ));
    }
    if results.not_reached > 0 {
        let left = count(results.not_reached, "more random case");
        lines.push((
            "out of time",
            format!("{left} were not tried; --cases N takes as long as it needs"),
        ));
    }
    lines
}

/// For each kind of case, how many got each verdict.
fn verdicts_by_kind(results: &Results) -> String {
    let verdicts = results.counted().map(|tried| tried.verdict).sorted().dedup().collect_vec();
    let mut rows = vec![["cases".into()]
        .into_iter()
        .chain(verdicts.iter().map(Verdict::to_string))
        .collect_vec()];
    let kinds = results.counted().map(|tried| Some(tried.kind)).dedup();
    for kind in kinds.chain([None]) {
        let of_kind = results.counted().filter(|tried| kind.is_none_or(|kind| tried.kind == kind));
        let tally = of_kind.counts_by(|tried| tried.verdict);
        let mut row = vec![kind.map_or("all", Kind::name).to_string()];
        row.extend(verdicts.iter().map(|verdict| tally.get(verdict).unwrap_or(&0).to_string()));
        rows.push(row);
    }
    report::table(rows, |column| column > 0)
}
