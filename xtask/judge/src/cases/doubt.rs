//! Questions a case before a failure on it counts. An input may be illegal, and even a right solution
//! can be wrong at the limits.

use anyhow::Result;

use super::oracle::{Effort, Oracle};
use super::Cases;
use crate::build::helpers::Variant;
use crate::build::Built;
use crate::check::{self, Mismatch};
use crate::error::{problem_fault, unusable};
use crate::problem::{Case, Kind, RightSolution};
use crate::run::{End, Limits, Run, Runner};
use crate::show;

/// How many right solutions are asked, besides the one that gave the answer.
const SECOND_OPINIONS: usize = 3;
/// How many usual inputs show whether a complaint is a habit, where there is no example.
const CONTROLS: usize = 6;

/// The sanitizers' options, with which a program goes on to its answer after a complaint.
const GO_ON: &str = "halt_on_error=0:detect_leaks=0:symbolize=0";
/// How the checks of C, C++ and Rust complain.
const COMPLAINTS: [&str; 3] = ["runtime error:", "SUMMARY: AddressSanitizer", "attempt to"];
const OVERFLOW: &str = "integer overflow";

/// Gives `None` if the case stands, or its tidy form to try in its place, or says that it is unusable.
/// `is_about_limits` says that the solution ran out of time or memory, so that no answer was compared.
pub fn question(
    oracle: &Oracle,
    runner: &mut Runner,
    case: &Case,
    kind: Kind,
    is_about_limits: bool,
) -> Result<Option<Case>> {
    let problem = oracle.problem;
    let is_official = problem.is_complete && case.answered_by.is_none();
    if is_official {
        return Ok(None);
    }
    if case.is_unchecked {
        let input = match oracle.legal_form(runner, case.input.clone()) {
            // A contest's folder may have a validator that is meant to be called in another way.
            Err(_) if case.answered_by.is_none() && !validator_works(oracle, runner) => {
                return Ok(None)
            }
            input => input?,
        };
        if input != case.input {
            let tidy = match case.answered_by {
                Some(_) => oracle.answer(runner, input, Effort::Thorough)?,
                None => Case { input, ..case.clone() },
            };
            return Ok(Some(Case {
                is_unchecked: false,
                checker_flags: case.checker_flags.clone(),
                ..tidy
            }));
        }
    }
    // A crate's own tests compare its solvers and its fixtures.
    if problem.binary.is_some() {
        return Ok(None);
    }
    let Ok((index, reference)) = oracle.reference(runner, case.answered_by.unwrap_or(0)) else {
        return Ok(None);
    };
    let right = &problem.right_solutions[index];
    if case.answered_by.is_none() {
        if right.is_trusted && !is_about_limits {
            check_agrees(oracle, runner, (right, &reference), case, "the stored answer")?;
        }
        return Ok(None);
    }

    if kind == Kind::Grown && !matches!(oracle.checker.check(runner, case, &case.answer), Ok(None))
    {
        unusable!("the checker does not accept the answer of {}", right.helper.name);
    }
    let agreeing =
        second_opinions(oracle, runner, case, index, is_about_limits && kind == Kind::Grown)?;
    if is_about_limits {
        return Ok(None);
    }
    for (path, example) in oracle.examples()? {
        check_agrees(oracle, runner, (right, &reference), &example, &show::path(path))?;
    }
    let Some(complaint) = sanitizer_complaint(oracle, runner, right, case, kind)? else {
        return Ok(None);
    };
    for other in agreeing {
        if sanitizer_complaint(oracle, runner, other, case, kind)?.is_none() {
            return Ok(None);
        }
    }
    unusable!("{} goes wrong on it: {complaint}", right.helper.name)
}

/// Says that a case is unusable if the judge's own inputs seem to have had fewer lines. That matters
/// to a solution which is too slow only by the number of its reads and writes.
pub fn question_length(cases: &Cases, runner: &mut Runner, case: &Case, kind: Kind) -> Result<()> {
    let (oracle, stated) = (cases.oracle, &cases.oracle.problem.limits);
    // The grower keeps the number of such cases small.
    if kind != Kind::Grown && cases.growing.has_made_up_cases(runner) {
        unusable!(
            "it takes many reads and writes, but the statement seems to set no number of cases"
        );
    }
    for right in oracle.problem.right_solutions.iter().take(1 + SECOND_OPINIONS) {
        let Ok(built) = oracle.program(runner, &right.helper) else { continue };
        let io_call = built.language.io_call(stated);
        if io_call.is_zero() {
            continue;
        }
        let limits = oracle.limits_for(&built, Effort::WithinLimits);
        let run = runner.run_on_text(&built.counting_io_calls(), &case.input, limits)?;
        if run.usage.io_time(io_call) > limits.time {
            unusable!(
                "{} too reads and writes more often than the judge allowed",
                right.helper.name
            );
        }
    }
    Ok(())
}

/// Whether the validators accept any of the usual inputs.
fn validator_works(oracle: &Oracle, runner: &mut Runner) -> bool {
    let samples = oracle.samples(runner, 2 * CONTROLS).unwrap_or_default();
    samples.into_iter().any(|sample| oracle.legal_form(runner, sample).is_ok())
}

/// A right solution that contradicts a stored answer leaves nothing to trust.
fn check_agrees(
    oracle: &Oracle,
    runner: &mut Runner,
    (right, built): (&RightSolution, &Built),
    stored: &Case,
    source: &str,
) -> Result<()> {
    let run = built.run(runner, &[], &stored.input, oracle.limits_for(built, Effort::InAHurry))?;
    if !run.succeeded() {
        return Ok(());
    }
    let detail = match oracle.checker.check(runner, stored, &run.stdout)? {
        None => return Ok(()),
        Some(Mismatch::Line(line)) => format!(" in line {line}"),
        Some(Mismatch::Rejected(reason)) => format!(":\n{}", show::quote(&reason)),
    };
    problem_fault!("{} disagrees with {source}{detail}", right.helper.name)
}

/// The other right solutions that give the same answer. If `must_keep_limits`, all must do so.
fn second_opinions<'a>(
    oracle: &Oracle<'a>,
    runner: &mut Runner,
    case: &Case,
    first: usize,
    must_keep_limits: bool,
) -> Result<Vec<&'a RightSolution>> {
    let all = &oracle.problem.right_solutions;
    let mut agreeing = Vec::new();
    for other in all.iter().skip(first + 1).take(SECOND_OPINIONS) {
        let Ok(built) = oracle.program(runner, &other.helper) else { continue };
        let run =
            built.run(runner, &[], &case.input, oracle.limits_for(&built, Effort::WithinLimits))?;
        let name = &other.helper.name;
        if !run.succeeded() && must_keep_limits {
            unusable!("{name} fails on it too");
        } else if run.succeeded() && oracle.checker.check(runner, case, &run.stdout)?.is_some() {
            unusable!("the right solutions disagree: {} and {name}", all[first].helper.name);
        }
        agreeing.extend(run.succeeded().then_some(other));
    }
    Ok(agreeing)
}

/// What the sanitizers say of a right solution on this case, if that casts doubt on it.
///
/// Many right solutions break some rule without harm. So a stray index counts only if it changes the
/// answer or the input was grown, and nothing counts that happens on the usual inputs too.
fn sanitizer_complaint(
    oracle: &Oracle,
    runner: &mut Runner,
    right: &RightSolution,
    case: &Case,
    kind: Kind,
) -> Result<Option<String>> {
    if oracle.program(runner, &right.helper)?.language.debug.is_empty() {
        return Ok(None);
    }
    let Ok(checked) = oracle.helpers.get(runner, &right.helper, Variant::Checked) else {
        return Ok(None);
    };
    let program = checked
        .program
        .clone()
        .with_variable("ASAN_OPTIONS", GO_ON)
        .with_variable("UBSAN_OPTIONS", GO_ON);
    let has_crashed = |run: &Run| matches!(run.end, End::Exit(1..) | End::Signal(_));
    let complaint_in = |run: &Run| {
        let mut lines =
            run.stderr.lines().filter(|line| COMPLAINTS.iter().any(|sign| line.contains(sign)));
        let line = lines.clone().find(|line| line.contains(OVERFLOW)).or(lines.next());
        line.map(|line| checked.with_own_name(line.into()))
            .or(has_crashed(run).then(|| run.ending()))
    };
    let complaint = |runner: &mut Runner, input: &[u8]| -> Result<Option<String>> {
        Ok(complaint_in(&runner.run_on_text(&program, input, Limits::HELPER)?))
    };

    let run = runner.run_on_text(&program, &case.input, Limits::HELPER)?;
    let Some(said) = complaint_in(&run) else { return Ok(None) };
    // A number overflows alike in both builds, so an equal answer does not clear that.
    let is_harmless =
        run.succeeded() && check::same(&run.stdout, &case.answer) && !said.contains(OVERFLOW);
    if is_harmless && kind != Kind::Grown {
        return Ok(None);
    }

    let examples = oracle.examples()?;
    for (_, example) in &examples {
        if complaint(runner, &example.input)?.is_some() {
            return Ok(None);
        }
    }
    // Nobody vouches for the answer to any other input, so here all must be affected.
    let samples = oracle.samples(runner, if examples.is_empty() { CONTROLS } else { 0 })?;
    let mut is_a_habit = !samples.is_empty();
    for sample in &samples {
        is_a_habit = is_a_habit && complaint(runner, sample)?.is_some();
    }
    Ok((!is_a_habit).then_some(said))
}
