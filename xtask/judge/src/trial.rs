//! One solution on one case, and the verdict on that.

pub mod session;

use std::fmt;
use std::time::Duration;

use anyhow::Result;

use crate::problem::compare::{Comparison, Mismatch};
use crate::problem::Case;
use crate::program::language::{JvmTuning, StatedLimits};
use crate::program::solution::Solution;
use crate::run::{End, Limits, Program, Run, Runner};
use crate::show::MIB;

/// Writing more bytes than this to standard error takes a noticeable time.
pub const LONG_LOG: u64 = MIB;

/// Up to this many bytes of input, starting Java usually takes longer than solving.
const SHORT_INPUT: usize = 64 << 10;

/// A quick start counts only within one part in this many of the limits. So far from them, the
/// tuning cannot decide a verdict.
const QUICK_START_MARGIN: u32 = 4;

/// The checks of `--debug` take about three times the time and the memory.
const CHECKED_ALLOWANCE: u32 = 4;

/// What Rust, C++, Python, Java, JavaScript and Go print when they are refused memory.
const OUT_OF_MEMORY: [&str; 5] = [
    "memory allocation of",
    "std::bad_alloc",
    "MemoryError",
    "heap out of memory",
    "runtime: out of memory",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    RuntimeError,
}

/// A solution, with the limits that it has to keep.
pub struct Submission {
    pub solution: Solution,
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
}

pub struct Trial {
    pub case: Case,
    pub run: Run,
    pub verdict: Verdict,
    pub mismatch: Option<Mismatch>,
}

impl Submission {
    /// `time_limit` replaces the problem's limit and the language's allowance.
    pub fn new(
        mut solution: Solution,
        stated: &StatedLimits,
        time_limit: Option<Duration>,
    ) -> Self {
        let language = solution.language;
        let mut allowance = 1;
        if solution.is_checked {
            allowance = CHECKED_ALLOWANCE;
            solution.notes.push(format!("--debug allows {allowance} times the time and the memory, so judge again without it"));
        }
        Self {
            solution,
            time_limit: time_limit.unwrap_or(language.time_limit(stated) * allowance),
            memory_limit: language.memory_limit(stated) * u64::from(allowance),
        }
    }

    /// Runs the solution, and stops it at the time limit.
    pub fn run(&self, runner: &mut Runner, input: &[u8]) -> Result<Run> {
        self.run_within(runner, input, self.limits())
    }

    pub fn try_case(
        &self,
        runner: &mut Runner,
        case: Case,
        comparison: &Comparison,
    ) -> Result<Trial> {
        let run =
            self.run_within(runner, &case.input, self.limits().with_room_for(&case.answer))?;
        self.assess(runner, case, run, comparison)
    }

    /// As `try_case`, for one of very many. Java and Kotlin first get a quick start, which can only
    /// pass a case: any other verdict comes from a run with the judge's tuning.
    pub fn try_case_quickly(
        &self,
        runner: &mut Runner,
        mut case: Case,
        comparison: &Comparison,
    ) -> Result<Trial> {
        if case.input.len() <= SHORT_INPUT
            && let Some(program) = self.solution.tuned(JvmTuning::QuickStart)?
        {
            let time = self.time_limit / QUICK_START_MARGIN;
            let memory = self.memory_limit / u64::from(QUICK_START_MARGIN);
            let run = runner.run_on_text(&program, &case.input, Limits::new(time, Some(memory)))?;
            let trial = self.assess(runner, case, run, comparison)?;
            if trial.verdict == Verdict::Accepted {
                return Ok(trial);
            }
            case = trial.case;
        }
        self.try_case(runner, case, comparison)
    }

    /// Runs a case that was too slow again, and lets it go on, to see how far over it is.
    pub fn time_again(
        &self,
        runner: &mut Runner,
        slow: Trial,
        comparison: &Comparison,
    ) -> Result<Trial> {
        let limits = Limits {
            time: self.time_limit * 2 + Duration::from_millis(500),
            // Passing a long log to us is no part of the solution's work.
            discards_stderr: slow.run.usage.stderr_bytes > LONG_LOG,
            ..self.limits().with_room_for(&slow.case.answer)
        };
        let mut run = self.run_within(runner, &slow.case.input, limits)?;
        if limits.discards_stderr {
            run.stderr = slow.run.stderr;
            run.usage.stderr_bytes = slow.run.usage.stderr_bytes;
        }
        self.assess(runner, slow.case, run, comparison)
    }

    fn limits(&self) -> Limits {
        let wall = self.time_limit * 2 + Duration::from_secs(2);
        Limits { wall, ..Limits::new(self.time_limit, Some(self.memory_limit)) }
    }

    fn run_within(&self, runner: &mut Runner, input: &[u8], limits: Limits) -> Result<Run> {
        let mut start = |program: &Program| runner.run_on_text(program, input, limits);
        let mut run = start(&self.solution.program)?;
        // With the judge's large heap, Java lets garbage pile up past a small limit. Only memory
        // that it cannot collect counts.
        if run.end == End::OverMemory
            && let Some(program) = self.solution.tuned(JvmTuning::SmallHeap(self.memory_limit))?
        {
            run = start(&program)?;
        }
        run.stderr = self.solution.with_own_name(run.stderr);
        Ok(run)
    }

    fn assess(
        &self,
        runner: &mut Runner,
        case: Case,
        run: Run,
        comparison: &Comparison,
    ) -> Result<Trial> {
        let mut mismatch = None;
        let verdict = match run.end {
            End::OverMemory => Verdict::MemoryLimitExceeded,
            End::OverOutput => Verdict::WrongAnswer,
            End::OverTime => Verdict::TimeLimitExceeded,
            _ if run.time() > self.time_limit => Verdict::TimeLimitExceeded,
            End::Exit(0) => {
                mismatch = comparison.check(runner, &case.input, &run.stdout, &case.answer)?;
                if mismatch.is_none() {
                    Verdict::Accepted
                } else {
                    Verdict::WrongAnswer
                }
            }
            _ if OUT_OF_MEMORY.iter().any(|sign| run.stderr.contains(sign)) => {
                Verdict::MemoryLimitExceeded
            }
            End::Exit(_) | End::Signal(_) | End::NotStarted(_) => Verdict::RuntimeError,
        };
        if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
            // If the disk has no room for the answer, the solution is not to blame.
            runner.write("room", [&case.answer[..], b"\n"].concat())?;
        }
        Ok(Trial { case, run, verdict, mismatch })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Accepted => "Accepted",
            Self::WrongAnswer => "Wrong answer",
            Self::TimeLimitExceeded => "Time limit exceeded",
            Self::MemoryLimitExceeded => "Memory limit exceeded",
            Self::RuntimeError => "Runtime error",
        })
    }
}
