//! Looks for a smaller legal input that gets the same verdict, for as long as that pays.

use std::cell::Cell;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::shrink::shrink;
use crate::cases::{question, Cases, Effort, Oracle, ALWAYS_VALIDATED};
use crate::error::Unusable;
use crate::problem::{Case, Kind};
use crate::run::Runner;
use crate::trial::{Submission, Trial};
use crate::ProblemFault;

/// A person takes in an input of this many bytes at a glance.
const SMALL_INPUT: usize = 256;
const LONGEST_SEARCH: Duration = Duration::from_secs(15);
/// The search ends when the programs have worked for this long, and for this many runs of the
/// solution, without making the input a tenth smaller.
const PATIENCE: Duration = Duration::from_millis(700);
const PATIENCE_IN_RUNS: u32 = 25;

pub fn than(
    first: &Trial,
    kind: Kind,
    cases: &Cases,
    runner: &mut Runner,
    submission: &Submission,
) -> Result<Option<Trial>> {
    let oracle = cases.oracle;
    let patience =
        PATIENCE + first.run.usage.cpu.min(Duration::from_millis(200)) * PATIENCE_IN_RUNS;
    let same_failure = |runner: &mut Runner, case: Case| -> Result<Option<Trial>> {
        let case = Case { checker_flags: first.case.checker_flags.clone(), ..case };
        let trial = submission.try_case_quickly(runner, &case, &oracle.checker)?;
        Ok((trial.verdict == first.verdict).then_some(trial))
    };

    // Without a validator, a smaller input might be one that the solution need not handle.
    let mut smallest = None;
    if oracle.problem.validates() {
        smallest = shrunk(first, oracle, runner, patience, &same_failure)?;
    }
    let length = |trial: &Option<Trial>| trial.as_ref().unwrap_or(first).case.input.len();
    // The later kinds of case come only after all random ones have passed.
    if length(&smallest) > SMALL_INPUT
        && matches!(kind, Kind::LastFailure | Kind::Stored | Kind::Random)
        && !oracle.problem.generators.is_empty()
    {
        let plan = cases.random(runner, submission.built.language, false);
        let mut spent = Duration::ZERO;
        for planned in plan.iter().take(2 * ALWAYS_VALIDATED as usize) {
            let Some(case) = unless_at_fault(cases.load(runner, planned))? else { break };
            spent += case.cost;
            if case.input.len() < length(&smallest) {
                spent += first.run.usage.cpu;
                smallest = unless_at_fault(same_failure(runner, case))?.flatten().or(smallest);
            }
            if spent > 2 * patience {
                break;
            }
        }
    }

    // The answers so far were given in a hurry. An example's failure needs no sanitizer to stand.
    let Some(smallest) = smallest else { return Ok(None) };
    let confirm = || -> Result<Option<Trial>> {
        let case = oracle.answer(runner, smallest.case.input, Effort::Thorough)?;
        if first.case.answered_by.is_some() {
            question(oracle, runner, &case, Kind::Random, false)?;
        }
        same_failure(runner, case)
    };
    Ok(unless_at_fault(confirm())?.flatten())
}

fn shrunk(
    first: &Trial,
    oracle: &Oracle,
    runner: &mut Runner,
    patience: Duration,
    same_failure: &dyn Fn(&mut Runner, Case) -> Result<Option<Trial>>,
) -> Result<Option<Trial>> {
    let Ok(text) = str::from_utf8(&first.case.input) else { return Ok(None) };
    let deadline = Instant::now() + LONGEST_SEARCH;
    let since_last_gain = Cell::new(Duration::ZERO);
    let mut length_at_last_gain = text.len();
    let mut smallest = None;
    let is_over = || since_last_gain.get() > patience || Instant::now() > deadline;
    shrink(text, is_over, |input| {
        let before = runner.worked();
        let mut attempt = || match oracle.complaint(runner, input.as_bytes())? {
            Some(_) => Ok(None),
            None => {
                let case = oracle.answer(runner, input.into(), Effort::InAHurry)?;
                same_failure(runner, case)
            }
        };
        let trial = unless_at_fault(attempt())?.flatten();
        // A long input takes long to try, and so gets as many tries as a short one.
        since_last_gain
            .update(|time| time + (runner.worked() - before).min(patience / PATIENCE_IN_RUNS));
        let Some(trial) = trial else { return Ok(false) };
        if input.len() <= SMALL_INPUT || input.len() * 10 <= length_at_last_gain * 9 {
            length_at_last_gain = input.len();
            since_last_gain.set(Duration::ZERO);
        }
        smallest = Some(trial);
        Ok(true)
    })?;
    Ok(smallest)
}

/// An input that breaks the problem's own programs proves nothing.
fn unless_at_fault<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<Unusable>() || error.is::<ProblemFault>() => Ok(None),
        result => result.map(Some),
    }
}
