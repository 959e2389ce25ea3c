//! Tries one case, on any of the cores. The workers share what keeps them from repeating each other's
//! work, and from slowing a run that is near its limit.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, RwLock, RwLockWriteGuard};
use std::time::Duration;

use anyhow::Result;

use super::tally::Tried;
use crate::cases::{question, question_length, Cases, Planned};
use crate::error::usable;
use crate::problem::{Case, Kind};
use crate::run::Runner;
use crate::trial::{Submission, Trial, Verdict};
use crate::{files, ProblemFault};

/// No random case starts once those before have taken this much CPU time. A cached case counts with
/// the time that making it took, so an earlier run changes nothing.
const BUDGET: Duration = Duration::from_secs(60);

pub struct Workers<'a> {
    pub cases: &'a Cases<'a>,
    pub submission: &'a Submission<'a>,
    pub keep_going: bool,
    /// The lowest index of a case of this stage that has failed so far.
    first_failure: AtomicUsize,
    /// The CPU time of the random cases so far.
    spent: Mutex<Duration>,
    /// Each input that has passed, by its hash. The worker that tries one holds its lock.
    passed: Mutex<HashMap<u64, Arc<Mutex<Option<Tried>>>>>,
    /// Every worker holds this to read. One that has to run alone takes it to write.
    machine: RwLock<()>,
}

pub enum Attempt {
    /// With the whole trial, if no earlier case is known to have failed.
    Tried(Tried, Option<Box<Trial>>),
    LeftOut(String),
    NotReached,
}

impl<'a> Workers<'a> {
    pub fn new(cases: &'a Cases<'a>, submission: &'a Submission<'a>, keep_going: bool) -> Self {
        let (first_failure, spent, passed, machine) = Default::default();
        Self { cases, submission, keep_going, first_failure, spent, passed, machine }
    }

    pub fn begin_a_stage(&self) {
        self.first_failure.store(usize::MAX, SeqCst);
    }

    /// Tries the case with this index in its stage.
    pub fn attempt(&self, runner: &mut Runner, index: usize, planned: &Planned) -> Result<Attempt> {
        let is_random = planned.kind == Kind::Random;
        let spent = || self.spent.lock().expect("no worker panics");
        if is_random && self.cases.has_a_budget() && *spent() > BUDGET {
            return Ok(Attempt::NotReached);
        }
        let before = runner.worked();
        let outcome = usable(self.load_and_try(runner, index, planned))?;
        let (attempt, cost) =
            outcome.unwrap_or_else(|reason| (Attempt::LeftOut(reason), runner.worked() - before));
        if is_random {
            *spent() += cost;
        }
        Ok(attempt)
    }

    /// Also gives the CPU time of making the case and of solving it.
    fn load_and_try(
        &self,
        runner: &mut Runner,
        index: usize,
        planned: &Planned,
    ) -> Result<(Attempt, Duration)> {
        let case = self.beside_others(|| self.cases.load(runner, planned))?;
        let (input, cost) = (files::hash_bytes(&case.input), case.cost);
        let slot = self.passed.lock().expect("no worker panics").entry(input).or_default().clone();
        let mut passed = slot.lock().expect("no worker panics");
        if let Some(tried) = passed.clone().filter(|_| planned.kind == Kind::Random) {
            return Ok((Attempt::Tried(Tried { kind: Kind::Random, ..tried }, None), cost));
        }

        // A slow run keeps the machine until its failure is known to the others.
        let mut alone = None;
        let trial = self.try_and_question(runner, index, case, planned.kind, &mut alone)?;
        let tried = Tried {
            kind: planned.kind,
            input,
            size: trial.case.input.len(),
            verdict: trial.verdict,
            usage: trial.run.usage.clone(),
            stderr: (planned.kind == Kind::Given).then(|| trial.run.stderr.clone()),
            answered_by: trial.case.answered_by,
            shortfalls: trial.case.shortfalls.clone(),
        };
        *passed = tried.passed().then(|| tried.clone());
        let fails_first = !tried.passed() && index < self.first_failure.fetch_min(index, SeqCst);
        let cost = cost + tried.usage.cpu;
        Ok((Attempt::Tried(tried, fails_first.then(|| Box::new(trial))), cost))
    }

    /// A trial that passes, or whose case has stood up to questioning.
    fn try_and_question<'lock>(
        &'lock self,
        runner: &mut Runner,
        index: usize,
        case: Case,
        kind: Kind,
        alone: &mut Option<RwLockWriteGuard<'lock, ()>>,
    ) -> Result<Trial> {
        let (submission, oracle) = (self.submission, self.cases.oracle);
        let is_wanted = || self.keep_going || index < self.first_failure.load(SeqCst);
        let mut trial = self.beside_others(|| match kind {
            Kind::Random => submission.try_case_quickly(runner, &case, &oracle.checker),
            _ => submission.try_case(runner, &case, &oracle.checker),
        });
        // Programs that run side by side slow each other, so a slow one gets a second run, alone.
        if trial.as_ref().is_ok_and(|trial| trial.verdict == Verdict::TimeLimitExceeded) {
            *alone = Some(self.machine.write().expect("no worker panics"));
            if is_wanted() {
                trial = submission.time_again(runner, trial?, &oracle.checker);
            }
        }
        let is_about_limits = match &trial {
            Ok(Trial { verdict, .. }) if *verdict != Verdict::Accepted && is_wanted() => {
                verdict.is_about_limits()
            }
            // An input that is not legal may well break the checker.
            Err(error) if error.is::<ProblemFault>() => false,
            _ => return trial,
        };
        let is_about_io = trial.as_ref().is_ok_and(|trial| submission.is_slow_only_by_io(trial));
        if is_about_io && kind != Kind::Given {
            question_length(self.cases, runner, &case, kind)?;
        }
        let Some(tidy) = question(oracle, runner, &case, kind, is_about_limits)? else {
            return trial;
        };
        *alone = None;
        self.try_and_question(runner, index, tidy, kind, alone)
    }

    fn beside_others<T>(&self, work: impl FnOnce() -> T) -> T {
        let _shared = self.machine.read().expect("no worker panics");
        work()
    }
}
