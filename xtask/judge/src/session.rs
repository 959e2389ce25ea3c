//! One solution on all cases, on several cores. The result is that of one core.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, RwLock};
use std::time::Duration;

use anyhow::Result;

use crate::cases::{question, Cases, Planned, Recipe, ALWAYS_VALIDATED};
use crate::error::{problem_fault, usable};
use crate::options::Progress;
use crate::problem::{Case, Kind};
use crate::run::{Pool, Runner, Usage};
use crate::trial::{Submission, Trial, Verdict};
use crate::{files, ProblemFault};

/// No random case starts once those before have taken this much CPU time. A cached case counts with
/// the time that making it took, so an earlier run changes nothing.
const BUDGET: Duration = Duration::from_secs(60);

pub struct Session<'a> {
    pub cases: &'a Cases<'a>,
    pub submission: &'a Submission<'a>,
    pub keep_going: bool,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What became of the cases, in their order.
#[derive(Default)]
pub struct Tally {
    pub tried: Vec<Tried>,
    /// A crate's fixtures that are meant to be outside the statement.
    pub skipped: Vec<LeftOut>,
    pub left_out: Vec<LeftOut>,
    /// How many random cases the budget left no room for.
    pub not_reached: usize,
    /// How many random cases had the input of an earlier case.
    pub repeated: usize,
    /// Why no case of full size could be made.
    pub cannot_go_on: Option<String>,
    pub failure: Option<FirstFailure>,
    inputs: HashSet<u64>,
    shared: Shared,
}

#[derive(Clone)]
pub struct Tried {
    pub kind: Kind,
    /// The input's length in bytes.
    pub size: usize,
    pub verdict: Verdict,
    pub usage: Usage,
    /// Kept only for the input that the user gave.
    pub stderr: Option<String>,
    pub(crate) answered_by: Option<usize>,
    pub(crate) shortfalls: Vec<String>,
    /// A hash of the input.
    input: u64,
}

pub struct LeftOut {
    pub label: String,
    pub reason: String,
}

pub struct FirstFailure {
    pub kind: Kind,
    pub label: String,
    pub trial: Trial,
    /// The number of its style, if it was grown.
    pub style: Option<usize>,
}

/// What the workers share.
#[derive(Default)]
struct Shared {
    /// The lowest index of a case of this stage that has failed so far.
    first_failure: AtomicUsize,
    /// The CPU time of the random cases so far.
    spent: Mutex<Duration>,
    /// Each input that has passed, by its hash. The worker that tries one holds its lock.
    passed: Mutex<HashMap<u64, Arc<Mutex<Option<Tried>>>>>,
    /// Every worker holds this to read. One that has to run alone takes it to write.
    machine: RwLock<()>,
}

enum Attempt {
    Tried(Tried, Option<Box<Trial>>),
    LeftOut(String),
    NotReached,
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
        let (cases, mut tally) = (self.cases, Tally::default());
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
            return Ok(Tally { cannot_go_on: Some(reason), ..tally });
        }

        cases.prepare(pool);
        if self.try_random(pool, &mut tally)? {
            let mut large = cases.fixed();
            match usable(cases.grown(pool.runner()))? {
                Ok(grown) => large.extend(grown),
                Err(reason) => tally.cannot_go_on = Some(reason),
            }
            self.try_stage(pool, &mut tally, &large)?;
        }
        tally.checked()
    }

    /// Says whether to go on.
    fn try_random(&self, pool: &mut Pool, tally: &mut Tally) -> Result<bool> {
        let language = self.submission.built.language;
        let plan = self.cases.random(pool.runner(), language, false);
        let split = plan.len().min(ALWAYS_VALIDATED as usize);
        let before = tally.left_out.len();
        if !self.try_stage(pool, tally, &plan[..split])? {
            return Ok(false);
        }
        let left_out = &tally.left_out[before..];
        let has_generator = !self.cases.oracle.problem.generators.is_empty();
        if let Some(LeftOut { label, reason }) = left_out
            .first()
            .filter(|_| has_generator && left_out.len() + tally.not_reached == split)
        {
            problem_fault!("no random case can be used, such as {label}: {reason}");
        }
        let plan = self.cases.random(pool.runner(), language, left_out.is_empty());
        self.try_stage(pool, tally, &plan[split..])
    }

    /// Says whether to go on.
    fn try_stage(&self, pool: &mut Pool, tally: &mut Tally, plan: &[Planned]) -> Result<bool> {
        let shared = &tally.shared;
        shared.first_failure.store(usize::MAX, SeqCst);
        let attempts = pool.map_until(plan.len(), |runner, index| {
            let planned = &plan[index];
            (self.progress)(Progress::Trying { label: &planned.label, index, count: plan.len() });
            // Most wrong solutions have failed by now, so one core begins with what growing needs.
            if index == 0 && matches!(planned.recipe, Recipe::Random { is_unchecked: true, .. }) {
                let _ = self.cases.grown(runner);
            }
            let before = runner.worked();
            let attempt = usable(self.attempt(runner, shared, index, planned));
            match attempt.map(|attempt| attempt.unwrap_or_else(Attempt::LeftOut)) {
                Ok(Attempt::LeftOut(reason)) if planned.kind == Kind::Random => {
                    shared.spend(runner.worked() - before);
                    ControlFlow::Continue(Ok(Attempt::LeftOut(reason)))
                }
                failed @ Ok(Attempt::Tried(_, Some(_))) if !self.keep_going => {
                    ControlFlow::Break(failed)
                }
                error @ Err(_) => ControlFlow::Break(error),
                attempt => ControlFlow::Continue(attempt),
            }
        });
        let problem = self.cases.oracle.problem;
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
        Ok(tally.failure.is_none() || self.keep_going)
    }

    fn attempt(
        &self,
        runner: &mut Runner,
        shared: &Shared,
        index: usize,
        planned: &Planned,
    ) -> Result<Attempt> {
        let is_random = planned.kind == Kind::Random;
        if is_random && self.cases.has_a_budget() && shared.spend(Duration::ZERO) > BUDGET {
            return Ok(Attempt::NotReached);
        }
        let mut case = shared.beside_others(|| self.cases.load(runner, planned))?;

        let input = files::hash_bytes(&case.input);
        let slot =
            shared.passed.lock().expect("no worker panics").entry(input).or_default().clone();
        let mut passed = slot.lock().expect("no worker panics");
        if let Some(tried) = passed.clone().filter(|_| is_random) {
            shared.spend(case.cost);
            return Ok(Attempt::Tried(Tried { kind: Kind::Random, ..tried }, None));
        }

        let (submission, oracle) = (self.submission, self.cases.oracle);
        let is_wanted = || self.keep_going || index < shared.first_failure.load(SeqCst);
        let mut alone = None;
        let trial = loop {
            drop(alone.take());
            let mut trial = shared.beside_others(|| match is_random {
                true => submission.try_case_quickly(runner, &case, &oracle.checker),
                false => submission.try_case(runner, &case, &oracle.checker),
            });
            // Programs that run side by side slow each other, so a slow one gets a second run, alone.
            // It keeps the machine until its failure is known to the others.
            if trial.as_ref().is_ok_and(|trial| trial.verdict == Verdict::TimeLimitExceeded) {
                alone = Some(shared.machine.write().expect("no worker panics"));
                if is_wanted() {
                    trial = submission.time_again(runner, trial?, &oracle.checker);
                }
            }
            let verdict = match &trial {
                Ok(trial) => trial.verdict,
                // An input that is not legal may well break the checker.
                Err(error) if error.is::<ProblemFault>() => Verdict::WrongAnswer,
                Err(_) => break trial,
            };
            if verdict == Verdict::Accepted || !is_wanted() {
                break trial;
            }
            match question(oracle, runner, &case, planned.kind, verdict.is_about_limits())? {
                Some(tidy) => case = tidy,
                None => break trial,
            }
        }?;

        let tried = Tried {
            kind: planned.kind,
            input,
            size: case.input.len(),
            verdict: trial.verdict,
            usage: trial.run.usage.clone(),
            stderr: (planned.kind == Kind::Given).then(|| trial.run.stderr.clone()),
            answered_by: case.answered_by,
            shortfalls: case.shortfalls,
        };
        shared.spend(if is_random { case.cost + tried.usage.cpu } else { Duration::ZERO });
        *passed = tried.passed().then(|| tried.clone());
        let fails_first = !tried.passed() && index < shared.first_failure.fetch_min(index, SeqCst);
        Ok(Attempt::Tried(tried, fails_first.then(|| Box::new(trial))))
    }
}

impl Shared {
    fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read().expect("no worker panics");
        work()
    }

    /// Gives all that has been spent.
    fn spend(&self, time: Duration) -> Duration {
        let mut spent = self.spent.lock().expect("no worker panics");
        *spent += time;
        *spent
    }
}

impl Tried {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

impl Tally {
    fn add(&mut self, planned: &Planned, tried: Tried, failed: Option<Box<Trial>>) {
        let is_new = tried.kind == Kind::LastFailure || self.inputs.insert(tried.input);
        if is_new || tried.kind != Kind::Random {
            self.tried.push(tried);
        } else {
            self.repeated += 1;
        }
        if let (Some(trial), None) = (failed, &self.failure) {
            let style = if let Recipe::Grown(style) = planned.recipe { Some(style) } else { None };
            self.failure = Some(FirstFailure {
                kind: planned.kind,
                label: planned.label.clone(),
                trial: *trial,
                style,
            });
        }
    }

    /// Lets no solution be accepted on no case at all.
    fn checked(self) -> Result<Self> {
        if self.failure.is_some() || self.tried.iter().any(|tried| tried.kind != Kind::LastFailure)
        {
            return Ok(self);
        }
        if let Some(LeftOut { label, reason }) = self.left_out.first() {
            problem_fault!("no case can be used, such as {label}: {reason}");
        }
        let cause = self.cannot_go_on.map(|cause| format!(", and none is grown because {cause}"));
        anyhow::bail!(
            "there is no case to judge by{}\nhelp: add a fixture, or name a generator with --generator FILE",
            cause.unwrap_or_default()
        )
    }
}
