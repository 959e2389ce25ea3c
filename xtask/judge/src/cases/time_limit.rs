//! Finds the time limit of a package that states none, from its accepted submissions.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::cache::Cache;
use super::oracle::Oracle;
use crate::problem::TimeRule;
use crate::run::{Limits, Pool};
use crate::{files, wrong_call};

pub fn by_rule(
    rule: TimeRule,
    oracle: &Oracle,
    cache: &Cache,
    pool: &mut Pool,
) -> Result<Duration> {
    let problem = oracle.problem;
    let built = pool.try_map(&problem.right_solutions, |runner, right| {
        Ok(oracle.program(runner, &right.helper).ok())
    })?;
    let built = built.iter().flatten().collect_vec();
    let inputs = problem.stored_inputs().collect_vec();
    let texts: Vec<u64> = inputs.iter().map(|path| files::hash_file(path)).try_collect()?;
    let key =
        files::hash(("time", texts, built.iter().map(|built| built.fingerprint).collect_vec()));

    let slowest = match cache.recall(key) {
        Some(slowest) => slowest,
        None => {
            let pairs = built.iter().cartesian_product(inputs).collect_vec();
            let times = pool.try_map(&pairs, |runner, (built, input)| {
                let run = runner.run(&built.program, input, Limits::HELPER)?;
                Ok(run.succeeded().then_some(run.usage.cpu))
            })?;
            let Some(slowest) = times.into_iter().flatten().max() else {
                wrong_call!(
                    "{} states no time limit, and has no accepted submission that runs here to derive one from\n\
                     help: give one with --time-limit SECONDS",
                    problem.name
                )
            };
            cache.remember(key, &slowest);
            slowest
        }
    };
    let steps = slowest.mul_f64(rule.multiplier).div_duration_f64(rule.step).ceil();
    Ok(rule.step.mul_f64(steps.max(1.0)))
}
