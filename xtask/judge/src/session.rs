//! One solution on all cases, on several cores. The result is that of one core.

mod tally;
mod workers;

use std::ops::ControlFlow;

use anyhow::Result;

use crate::cases::{Planned, Recipe, ALWAYS_VALIDATED};
use crate::error::{problem_fault, usable};
use crate::options::Progress;
use crate::problem::{Case, Kind};
use crate::run::Pool;
use tally::LeftOut;
pub use tally::{FirstFailure, Tally, Tried};
use workers::Attempt;
pub use workers::Workers;

pub struct Session<'a> {
    pub workers: Workers<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Session<'_> {
    pub fn try_given(&self, pool: &mut Pool, case: Case) -> Result<Tally> {
        let mut tally = Tally::default();
        let planned = Planned {
            kind: Kind::Given,
            label: "the given input".into(),
            recipe: Recipe::Ready(case),
        };
        self.try_stage(pool, &mut tally, &[planned])?;
        tally.checked()
    }

    /// Tries the cases up to the first that fails. What makes a case is built only when its turn comes.
    pub fn try_all(&self, pool: &mut Pool, last_failure: Option<Case>) -> Result<Tally> {
        let (cases, mut tally) = (self.workers.cases, Tally::default());
        let problem = cases.oracle.problem;
        let last = last_failure.map(|case| Planned {
            kind: Kind::LastFailure,
            label: "the last failing input".into(),
            recipe: Recipe::Ready(case),
        });
        let first: Vec<Planned> = last.into_iter().chain(cases.stored()).collect();
        if !self.try_stage(pool, &mut tally, &first)? {
            return Ok(tally);
        }
        if !problem.solves() || problem.is_complete && problem.generators.is_empty() {
            self.try_stage(pool, &mut tally, &cases.fixed())?;
            return tally.checked();
        }
        if let Err(reason) = usable(cases.oracle.reference(pool.runner(), 0))? {
            if !problem.right_solutions[0].is_trusted || tally.tried.is_empty() {
                problem_fault!("{reason}");
            }
            tally.why_not_grown = Some(reason);
            return Ok(tally);
        }

        cases.prepare(pool);
        if self.try_random(pool, &mut tally)? {
            let mut large = cases.fixed();
            match usable(cases.grown(pool.runner()))? {
                Ok(grown) => large.extend(grown),
                Err(reason) => tally.why_not_grown = Some(reason),
            }
            self.try_stage(pool, &mut tally, &large)?;
        }
        tally.checked()
    }

    /// Says whether to go on.
    fn try_random(&self, pool: &mut Pool, tally: &mut Tally) -> Result<bool> {
        let language = self.workers.submission.built.language;
        let plan = self.workers.cases.random(pool.runner(), language, false);
        let split = plan.len().min(ALWAYS_VALIDATED as usize);
        let before = tally.left_out.len();
        if !self.try_stage(pool, tally, &plan[..split])? {
            return Ok(false);
        }
        let left_out = &tally.left_out[before..];
        let has_generator = !self.workers.cases.oracle.problem.generators.is_empty();
        let are_all_left_out = has_generator && left_out.len() + tally.not_reached == split;
        if let Some(LeftOut { label, reason }) = left_out.first().filter(|_| are_all_left_out) {
            problem_fault!("no random case can be used, such as {label}: {reason}");
        }
        let plan = self.workers.cases.random(pool.runner(), language, left_out.is_empty());
        self.try_stage(pool, tally, &plan[split..])
    }

    /// Says whether to go on.
    fn try_stage(&self, pool: &mut Pool, tally: &mut Tally, plan: &[Planned]) -> Result<bool> {
        self.workers.begin_a_stage();
        let attempts = pool.map_until(plan.len(), |runner, index| {
            let planned = &plan[index];
            (self.progress)(Progress::Trying { label: &planned.label, index, count: plan.len() });
            // Most wrong solutions have failed by now, so one core begins with what growing needs.
            if index == 0 && matches!(planned.recipe, Recipe::Random { is_unchecked: true, .. }) {
                let _ = self.workers.cases.grown(runner);
            }
            match self.workers.attempt(runner, index, planned) {
                failed @ Ok(Attempt::Tried(_, Some(_))) if !self.workers.keep_going => {
                    ControlFlow::Break(failed)
                }
                error @ Err(_) => ControlFlow::Break(error),
                attempt => ControlFlow::Continue(attempt),
            }
        });
        let problem = self.workers.cases.oracle.problem;
        for (planned, attempt) in plan.iter().zip(attempts) {
            let label = planned.label.clone();
            match attempt? {
                Attempt::NotReached => tally.not_reached += 1,
                Attempt::LeftOut(reason)
                    if problem.binary.is_some() && planned.kind == Kind::Stored =>
                {
                    tally.skipped.push(LeftOut { label, reason })
                }
                Attempt::LeftOut(reason) if problem.must_be_sound => {
                    problem_fault!("{label} cannot be used: {reason}")
                }
                Attempt::LeftOut(reason) => tally.left_out.push(LeftOut { label, reason }),
                Attempt::Tried(tried, failed) => tally.add(planned, tried, failed),
            }
        }
        Ok(tally.failure.is_none() || self.workers.keep_going)
    }
}
