//! Names the known mistake that a wrong solution makes, by its behaviour alone.
//!
//! A false diagnosis is worse than none. So the solution must print what the mistake prints on
//! every input that is compared, and no other mistake may do so too.

use std::ops::ControlFlow;

use anyhow::Result;
use itertools::Itertools;

use crate::cases::{Cases, Effort, Oracle};
use crate::check::same;
use crate::error::usable;
use crate::problem::protocol::{Binary, Mistake};
use crate::run::{Pool, Run, Runner};
use crate::trial::{Submission, Trial};

/// A mistake must show on this many probes. Two mistakes may well agree on one by chance.
const ENOUGH: usize = 2;

pub struct Diagnosis {
    pub name: String,
    pub text: String,
    /// On how many inputs the solution and the mistake were compared, and agree.
    pub cases: usize,
}

/// An input, and what the solution printed for it.
struct Observation {
    input: Vec<u8>,
    output: Vec<u8>,
}

/// `failures` are wrong answers of the solution.
pub fn diagnose(
    pool: &mut Pool,
    cases: &Cases,
    submission: &Submission,
    failures: &[&Trial],
) -> Result<Option<Diagnosis>> {
    let Some(binary) = &cases.oracle.problem.binary else { return Ok(None) };
    let mut suspects = binary.description.mistakes.iter().collect_vec();
    // The shortest input goes first, since it clears most suspects at the least cost.
    for trial in failures.iter().sorted_by_key(|trial| trial.case.input.len()) {
        let observed =
            Observation { input: trial.case.input.clone(), output: trial.run.stdout.clone() };
        suspects = that_agree(binary, pool, suspects, &[observed])?;
    }
    if suspects.is_empty() {
        return Ok(None);
    }

    let Some(mut observed) = probe(binary, pool, submission)? else { return Ok(None) };
    suspects = that_agree(binary, pool, suspects, &observed)?;
    let Some(suspect) = suspects.first() else { return Ok(None) };
    if !is_wrong_on_enough(cases.oracle, pool.runner(), &observed)? {
        // Such a mistake needs a large input, as an overflow does, so the probes prove nothing.
        let large = probe_at_full_size(binary, cases, pool.runner(), submission, suspect)?;
        if large.len() < ENOUGH {
            return Ok(None);
        }
        suspects = that_agree(binary, pool, suspects, &large)?;
        observed.extend(large);
    }

    let Ok(name) = suspects.iter().map(|mistake| mistake.family()).all_equal_value() else {
        return Ok(None);
    };
    let cases = failures.len() + observed.len();
    Ok(Some(Diagnosis { name: name.into(), text: suspects[0].text.clone(), cases }))
}

/// What the solution prints for the first few full-size cases on which the mistake shows.
fn probe_at_full_size(
    binary: &Binary,
    cases: &Cases,
    runner: &mut Runner,
    submission: &Submission,
    mistake: &Mistake,
) -> Result<Vec<Observation>> {
    let mut observed = Vec::new();
    for planned in cases.fixed() {
        let Ok(case) = usable(cases.load(runner, &planned))? else { continue };
        let mistaken = binary.mistaken_answer(runner, mistake, &case.input)?;
        if mistaken.is_some_and(|mistaken| !same(&mistaken, &case.answer)) {
            let output = submission.run(runner, &case.input, submission.most_time())?.stdout;
            observed.push(Observation { input: case.input, output });
        }
        if observed.len() == ENOUGH {
            break;
        }
    }
    Ok(observed)
}

/// What the solution prints for each probe, unless it fails to run on one.
fn probe(
    binary: &Binary,
    pool: &mut Pool,
    submission: &Submission,
) -> Result<Option<Vec<Observation>>> {
    let probes = binary.probes(pool.runner())?;
    let runs = pool.map_until(probes.len(), |runner, index| {
        match submission.run(runner, &probes[index], submission.most_time()) {
            Ok(run) if run.succeeded() => ControlFlow::Continue(Ok(run)),
            failed => ControlFlow::Break(failed),
        }
    });
    let runs: Vec<_> = runs.into_iter().try_collect()?;
    let observe = |(input, run): (Vec<u8>, Run)| {
        run.succeeded().then_some(Observation { input, output: run.stdout })
    };
    Ok(probes.into_iter().zip(runs).map(observe).collect())
}

/// The suspects that print what the solution printed, every time.
fn that_agree<'a>(
    binary: &Binary,
    pool: &mut Pool,
    suspects: Vec<&'a Mistake>,
    observations: &[Observation],
) -> Result<Vec<&'a Mistake>> {
    let agreeing = pool.try_map(&suspects, |runner, &mistake| {
        for Observation { input, output } in observations {
            let mistaken = binary.mistaken_answer(runner, mistake, input)?;
            if !mistaken.is_some_and(|mistaken| same(&mistaken, output)) {
                return Ok(None);
            }
        }
        Ok(Some(mistake))
    })?;
    Ok(agreeing.into_iter().flatten().collect())
}

/// Whether the probes show the mistake at all.
fn is_wrong_on_enough(
    oracle: &Oracle,
    runner: &mut Runner,
    probed: &[Observation],
) -> Result<bool> {
    let mut wrong = 0;
    for Observation { input, output } in probed {
        if let Ok(case) = usable(oracle.answer(runner, input.clone(), Effort::InAHurry))? {
            wrong += usize::from(oracle.checker.check(runner, &case, output)?.is_some());
        }
        if wrong == ENOUGH {
            return Ok(true);
        }
    }
    Ok(false)
}
