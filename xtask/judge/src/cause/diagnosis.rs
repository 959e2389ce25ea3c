//! Names the known mistake that a wrong solution makes, by its behaviour alone.
//!
//! A false diagnosis is worse than none. So the solution must print what the mistake prints on
//! every input that is compared, and no other mistake may do so too.

use std::ops::ControlFlow;

use anyhow::Result;
use itertools::Itertools;

use crate::problem::cache::Cache;
use crate::problem::compare::same;
use crate::problem::protocol::Mistake;
use crate::problem::{Effort, Kind, Problem};
use crate::run::Pool;
use crate::run::{Run, Runner};
use crate::trial::session::Session;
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
    session: &mut Session,
    submission: &Submission,
    failures: &[&Trial],
) -> Result<Option<Diagnosis>> {
    let Session { problem, pool, cache } = session;
    let problem = &**problem;
    let mut suspects = problem.mistakes().iter().collect_vec();
    // The shortest input goes first, since it clears most suspects at the least cost.
    for trial in failures.iter().sorted_by_key(|trial| trial.case.input.len()) {
        let observed =
            Observation { input: trial.case.input.clone(), output: trial.run.stdout.clone() };
        suspects = that_agree(problem, pool, suspects, &[observed])?;
    }
    if suspects.is_empty() {
        return Ok(None);
    }

    let Some(mut observed) = probe(problem, pool, submission)? else { return Ok(None) };
    suspects = that_agree(problem, pool, suspects, &observed)?;
    let Some(suspect) = suspects.first() else { return Ok(None) };
    if !is_wrong_on_enough(problem, pool.runner(), &observed)? {
        // Such a mistake needs a large input, as an overflow does, so the probes prove nothing.
        let large = probe_at_full_size(problem, cache, pool.runner(), submission, suspect)?;
        if large.len() < ENOUGH {
            return Ok(None);
        }
        suspects = that_agree(problem, pool, suspects, &large)?;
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
    problem: &dyn Problem,
    cache: &Cache,
    runner: &mut Runner,
    submission: &Submission,
    mistake: &Mistake,
) -> Result<Vec<Observation>> {
    let mut observed = Vec::new();
    let plan = problem.plan(0, 1)?;
    for planned in plan.cases.iter().filter(|planned| planned.kind != Kind::Stored) {
        let Ok(case) = cache.load(problem, runner, planned)? else { continue };
        let mistaken = problem.mistaken_answer(runner, mistake, &case.input)?;
        if mistaken.is_some_and(|mistaken| !same(&mistaken, &case.answer)) {
            let output = submission.run(runner, &case.input)?.stdout;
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
    problem: &dyn Problem,
    pool: &mut Pool,
    submission: &Submission,
) -> Result<Option<Vec<Observation>>> {
    let probes = problem.probes(pool.runner())?;
    let runs = pool.map_until(probes.len(), |runner, index| {
        match submission.run(runner, &probes[index]) {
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
    problem: &dyn Problem,
    pool: &mut Pool,
    suspects: Vec<&'a Mistake>,
    observations: &[Observation],
) -> Result<Vec<&'a Mistake>> {
    let agreeing = pool.try_map(&suspects, |runner, &mistake| {
        for Observation { input, output } in observations {
            let mistaken = problem.mistaken_answer(runner, mistake, input)?;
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
    problem: &dyn Problem,
    runner: &mut Runner,
    probed: &[Observation],
) -> Result<bool> {
    let mut wrong = 0;
    for Observation { input, output } in probed {
        if let Ok(case) = problem.pose(runner, input, Effort::Quick)? {
            wrong += usize::from(
                problem.comparison().check(runner, input, output, &case.answer)?.is_some(),
            );
        }
        if wrong == ENOUGH {
            return Ok(true);
        }
    }
    Ok(false)
}
