//! One solution on all cases of a plan, on several cores. The result is that of one core.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use crate::error::problem_fault;
use crate::problem::cache::Cache;
use crate::problem::{Case, Effort, Kind, Plan, Planned, Problem, Recipe, Refusal, Skipped};
use crate::run::Pool;
use crate::run::{Runner, Usage};
use crate::trial::{Submission, Trial, Verdict};
use crate::{grow, show, ProblemFault};

/// Many generators slip on a rare seed. One illegal random case in this many is only left out.
const RARELY: usize = 20;

pub struct Session {
    pub problem: Box<dyn Problem>,
    pub pool: Pool,
    pub cache: Cache,
}

/// What became of the cases of a plan, in its order.
#[derive(Default)]
pub struct Results {
    pub tried: Vec<Tried>,
    pub skipped: Vec<Skipped>,
    /// The random cases that the problem's own validator refused.
    pub illegal: Vec<Skipped>,
    /// How many random cases the time budget left no room for.
    pub not_reached: usize,
    /// How many random cases had the input of an earlier case.
    pub repeated: usize,
    /// How many grown cases the problem's own programs failed on.
    pub dropped: usize,
    /// The first case that failed.
    pub failure: Option<Failure>,
}

#[derive(Clone)]
pub struct Tried {
    pub kind: Kind,
    /// A hash of the input.
    input: u64,
    /// The input's length in bytes.
    pub size: usize,
    pub verdict: Verdict,
    pub usage: Usage,
    pub from_tuned_solver: bool,
    /// Kept only for the input that the user gave.
    pub stderr: Option<String>,
}

pub struct Failure {
    pub kind: Kind,
    pub label: String,
    pub trial: Trial,
    /// How its input was grown, if it was.
    pub grown: Option<grow::Recipe>,
}

enum Outcome {
    Tried(Tried, Option<Box<Trial>>),
    Skipped(String),
    NotReached,
}

/// What the workers of one run share.
struct Shared<'a> {
    problem: &'a dyn Problem,
    cache: &'a Cache,
    submission: &'a Submission,
    deadline: Option<Instant>,
    /// The lowest index of a case that has failed so far.
    first_failure: AtomicUsize,
    /// What became of each input so far, by its hash. The worker that tries one holds its lock.
    by_input: Mutex<HashMap<u64, Arc<Mutex<Option<Tried>>>>>,
    /// Every worker holds this to read. One that has to run alone takes it to write.
    machine: RwLock<()>,
}

impl Session {
    /// The case for the input in a file.
    pub fn case_from(&mut self, path: &Path) -> Result<Result<Case, Refusal>> {
        let runner = self.pool.runner();
        match self.problem.read(runner, path)? {
            // An example's answer is in a file, which may have been edited.
            Ok(input) if !self.problem.solves() => {
                self.problem.pose(runner, &input, Effort::Thorough)
            }
            Ok(input) => self
                .cache
                .get_or_make(&input, || self.problem.pose(runner, &input, Effort::Thorough)),
            Err(refusal) => Ok(Err(refusal)),
        }
    }

    /// Tries the cases up to the first that fails, or all of them with `keep_going`. `starting`
    /// hears of each.
    pub fn run(
        &mut self,
        submission: &Submission,
        plan: &Plan,
        keep_going: bool,
        starting: impl Fn(&Planned) + Sync,
    ) -> Result<Results> {
        let shared = Shared {
            problem: &*self.problem,
            cache: &self.cache,
            submission,
            deadline: plan.time_budget.map(|budget| Instant::now() + budget),
            first_failure: AtomicUsize::new(usize::MAX),
            by_input: Mutex::default(),
            machine: RwLock::new(()),
        };
        let outcomes = self.pool.map_until(plan.cases.len(), |runner, index| {
            starting(&plan.cases[index]);
            match shared.attempt(runner, index, &plan.cases[index]) {
                failed @ Ok(Outcome::Tried(_, Some(_))) if !keep_going => {
                    ControlFlow::Break(failed)
                }
                Err(error)
                    if plan.cases[index].kind == Kind::Grown && error.is::<ProblemFault>() =>
                {
                    ControlFlow::Continue(Ok(Outcome::Skipped(error.to_string())))
                }
                error @ Err(_) => ControlFlow::Break(error),
                outcome => ControlFlow::Continue(outcome),
            }
        });

        let mut results = Results::default();
        let mut inputs = HashSet::new();
        for (planned, outcome) in plan.cases.iter().zip(outcomes) {
            let label = planned.label.clone();
            match outcome.map_err(|error| with_way_round(error, planned, &results))? {
                Outcome::NotReached => results.not_reached += 1,
                Outcome::Skipped(reason) if planned.kind == Kind::Random => {
                    results.illegal.push(Skipped { label, reason })
                }
                Outcome::Skipped(_) if planned.kind == Kind::Grown => results.dropped += 1,
                Outcome::Skipped(reason) => results.skipped.push(Skipped { label, reason }),
                Outcome::Tried(tried, failed) => {
                    let is_new = tried.kind == Kind::LastFailure || inputs.insert(tried.input);
                    if is_new || tried.kind != Kind::Random {
                        results.tried.push(tried);
                    } else {
                        results.repeated += 1;
                    }
                    if let (Some(trial), None) = (failed, &results.failure) {
                        let grown = match planned.recipe {
                            Recipe::Grown(recipe) => Some(recipe),
                            _ => None,
                        };
                        results.failure =
                            Some(Failure { kind: planned.kind, label, trial: *trial, grown });
                    }
                }
            }
        }
        results.check_generators()?;
        Ok(results)
    }
}

/// Adds advice to a problem's fault that shows only on a rare random case.
fn with_way_round(error: Error, planned: &Planned, so_far: &Results) -> Error {
    let earlier = so_far.random_count();
    match error.downcast_ref() {
        Some(ProblemFault(fault)) if planned.kind == Kind::Random && earlier > 0 => {
            let help = format!(
                "help: it shows on random case {}, so try `--cases {earlier}`",
                earlier + 1
            );
            ProblemFault(format!("{fault}\n{help}")).into()
        }
        _ => error,
    }
}

impl Shared<'_> {
    fn attempt(&self, runner: &mut Runner, index: usize, planned: &Planned) -> Result<Outcome> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_late && planned.kind == Kind::Random {
            return Ok(Outcome::NotReached);
        }
        let comparison = self.problem.comparison();
        let is_first = || index < self.first_failure.load(SeqCst);
        let share_the_machine = || self.machine.read().expect("no worker panics");

        let together = share_the_machine();
        let case = match self.cache.load(self.problem, runner, planned)? {
            Ok(case) => case,
            Err(reason) => return Ok(Outcome::Skipped(reason)),
        };
        drop(together);

        let input = plumbing::hash_bytes(&case.input);
        let slot =
            self.by_input.lock().expect("no worker panics").entry(input).or_default().clone();
        let mut earlier = slot.lock().expect("no worker panics");
        // The first failure in the plan's order needs a trial of its own, for the report.
        if planned.kind == Kind::Random
            && let Some(tried) = earlier.clone().filter(|tried| tried.passed() || !is_first())
        {
            return Ok(Outcome::Tried(Tried { kind: Kind::Random, ..tried }, None));
        }

        let together = share_the_machine();
        let mut trial = match planned.kind {
            Kind::Random => self.submission.try_case_quickly(runner, case, comparison)?,
            _ => self.submission.try_case(runner, case, comparison)?,
        };
        drop(together);

        // Programs that run side by side slow each other, so a slow one gets a second run, alone.
        // It keeps the machine until its failure is known to the others.
        let mut _alone = None;
        if trial.verdict == Verdict::TimeLimitExceeded && is_first() {
            _alone = Some(self.machine.write().expect("no worker panics"));
            if is_first() {
                trial = self.submission.time_again(runner, trial, comparison)?;
            }
        }

        let tried = Tried {
            kind: planned.kind,
            input,
            size: trial.case.input.len(),
            verdict: trial.verdict,
            usage: trial.run.usage.clone(),
            from_tuned_solver: trial.case.from_tuned_solver,
            stderr: (planned.kind == Kind::Given).then(|| trial.run.stderr.clone()),
        };
        *earlier = Some(tried.clone());
        let fails_first = trial.verdict != Verdict::Accepted
            && index < self.first_failure.fetch_min(index, SeqCst);
        Ok(Outcome::Tried(tried, fails_first.then(|| Box::new(trial))))
    }
}

impl Tried {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

impl Results {
    /// Adds what became of the grown cases, which come last.
    pub fn add_grown(&mut self, grown: Self) {
        self.tried.extend(grown.tried);
        self.dropped = grown.dropped;
        self.failure = self.failure.take().or(grown.failure);
    }

    /// The cases that count. The last failing input is an extra, which a first run would not have.
    pub fn counted(&self) -> impl Iterator<Item = &Tried> {
        self.tried.iter().filter(|tried| tried.kind != Kind::LastFailure)
    }

    /// How many random cases were made, legal or not.
    fn random_count(&self) -> usize {
        let tried = self.tried.iter().filter(|tried| tried.kind == Kind::Random).count();
        tried + self.repeated + self.illegal.len()
    }

    /// Lets no solution be accepted on the cases of a generator that is often wrong.
    fn check_generators(&self) -> Result<()> {
        let are_many = self.illegal.len() * RARELY > self.random_count();
        if are_many && self.failure.is_none() {
            let Skipped { label, reason } = &self.illegal[0];
            problem_fault!("{label} is illegal:\n{}", show::quote(reason));
        }
        Ok(())
    }

    /// How many cases passed before the first that failed.
    pub fn passed(&self) -> usize {
        self.counted().take_while(|tried| tried.passed()).count()
    }

    /// What the solution wrote to standard error on the user's own input, if anything.
    pub fn stderr_of_given(&self) -> Option<&str> {
        self.tried.first()?.stderr.as_deref().filter(|stderr| !stderr.is_empty())
    }

    pub fn worst_time(&self) -> Duration {
        self.tried.iter().map(|tried| tried.usage.charged_time()).max().unwrap_or_default()
    }

    pub fn worst_memory(&self) -> Option<u64> {
        self.tried.iter().filter_map(|tried| tried.usage.memory).max()
    }
}
