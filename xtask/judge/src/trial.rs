//! One solution on one case, and the verdict on that.

use std::fmt;
use std::time::Duration;

use anyhow::Result;

use crate::build::Built;
use crate::check::{Checker, Mismatch};
use crate::language::StatedLimits;
use crate::options::{Options, Relocate, Solution};
use crate::problem::Case;
use crate::run::{End, Limits, Program, Run, Runner, Usage};
use crate::show::{self, MIB};

/// Writing more bytes than this to standard error takes a noticeable time.
pub const LONG_LOG: u64 = MIB;

/// A solution may take this many times a stated time limit, since the judge's machine was not this
/// one. Accepted solutions have needed up to 1.4 times their limits, and most slow ones need over twice.
const MARGIN: f64 = 1.5;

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
pub struct Submission<'a> {
    pub built: Built,
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
    /// Whether the user gave the time limit.
    pub has_own_time_limit: bool,
    /// How many times the time limit it may take here.
    margin: f64,
    /// What each read and write adds to the time.
    io_call: Duration,
    /// The memory limit with what the runtime takes when idle.
    most_memory: u64,
    relocate: Option<&'a Relocate>,
}

pub struct Trial {
    pub case: Case,
    pub run: Run,
    pub verdict: Verdict,
    pub mismatch: Option<Mismatch>,
}

impl<'a> Submission<'a> {
    pub fn new(
        mut built: Built,
        solution: &'a Solution,
        stated: &StatedLimits,
        options: &Options,
    ) -> Self {
        let language = built.language;
        let mut allowance = 1;
        if built.is_checked {
            allowance = CHECKED_ALLOWANCE;
            built.notes.push(format!("--debug allows {allowance} times the time and the memory, so judge again without it"));
        }
        let time_limit = options.time_limit.unwrap_or(language.time_limit(stated) * allowance);
        let memory_limit =
            options.memory_limit.unwrap_or(language.memory_limit(stated) * u64::from(allowance));
        let has_own_time_limit = options.time_limit.is_some();
        let margin = if has_own_time_limit || stated.are_exact { 1.0 } else { MARGIN };
        let io_call = if has_own_time_limit { Duration::ZERO } else { language.io_call(stated) };
        if !io_call.is_zero() {
            built.program = built.counting_io_calls();
        }
        Self {
            built,
            io_call,
            time_limit,
            memory_limit,
            has_own_time_limit,
            margin,
            most_memory: memory_limit + language.idle_memory * MIB,
            relocate: solution.relocate.as_deref(),
        }
    }

    /// The time limit with its margin.
    pub fn most_time(&self) -> Duration {
        self.time_limit.mul_f64(self.margin)
    }

    /// A run's time with what its reads and writes would have added at the judge.
    pub fn judged_time(&self, usage: &Usage) -> Duration {
        usage.cpu + usage.io_time(self.io_call)
    }

    /// What a run's reads and writes would have added, as part of a sentence.
    pub fn io_cost(&self, usage: &Usage) -> String {
        let (calls, each) = (usage.io_calls, self.io_call.as_micros());
        let time = show::time(usage.io_time(self.io_call));
        format!("its {calls} calls to read and write would add {time} at Baekjoon, where each took {each} µs")
    }

    /// The margin is for this machine, so the cost of reads and writes at the judge gets none.
    fn is_too_slow(&self, usage: &Usage) -> bool {
        usage.cpu.div_f64(self.margin) + usage.io_time(self.io_call) > self.time_limit
    }

    /// Whether a trial failed only for what its reads and writes would have cost.
    pub fn is_slow_only_by_io(&self, Trial { run, verdict, .. }: &Trial) -> bool {
        let has_ended_in_time = run.end != End::OverTime && run.usage.cpu <= self.most_time();
        *verdict == Verdict::TimeLimitExceeded && has_ended_in_time
    }

    /// Runs the solution, and stops it after `time`.
    pub fn run(&self, runner: &mut Runner, input: &[u8], time: Duration) -> Result<Run> {
        self.run_within(runner, input, Limits { time, ..self.limits() })
    }

    /// Stops the solution at the time limit. Only [`Submission::time_again`] grants the margin.
    pub fn try_case(&self, runner: &mut Runner, case: &Case, checker: &Checker) -> Result<Trial> {
        // The cases that come in great numbers are small, and those before them showed the figure.
        let is_rough = case.is_unchecked && case.answered_by.is_some();
        let limits = Limits { is_rough, ..self.limits().with_room_for(&case.answer) };
        let run = self.run_within(runner, &case.input, limits)?;
        self.assess(runner, case.clone(), run, checker)
    }

    /// As `try_case`, for one of very many. It first gets a quick start, which can only pass a case:
    /// any other verdict comes from a start like the judge's.
    pub fn try_case_quickly(
        &self,
        runner: &mut Runner,
        case: &Case,
        checker: &Checker,
    ) -> Result<Trial> {
        if let Some(run) = self.built.run_quickly(runner, &[], &case.input, self.limits())?
            && let Ok(trial) = self.assess(runner, case.clone(), run, checker)
            && trial.verdict == Verdict::Accepted
        {
            return Ok(trial);
        }
        let trial = self.try_case(runner, case, checker)?;
        if trial.verdict == Verdict::Accepted {
            self.built.count_a_miss(&case.input);
        }
        Ok(trial)
    }

    /// Runs a case that was too slow again, and lets it go on, to see how far over it is.
    pub fn time_again(&self, runner: &mut Runner, slow: Trial, checker: &Checker) -> Result<Trial> {
        let limits = Limits {
            time: self.most_time().max(self.time_limit + Duration::from_secs(1)),
            // Passing a long log to us is no part of the solution's work.
            discards_stderr: slow.run.usage.stderr_bytes > LONG_LOG,
            ..self.limits().with_room_for(&slow.case.answer)
        };
        let mut run = self.run_within(runner, &slow.case.input, limits)?;
        if limits.discards_stderr {
            run.stderr = slow.run.stderr;
            run.usage.stderr_bytes = slow.run.usage.stderr_bytes;
        }
        self.assess(runner, slow.case, run, checker)
    }

    fn limits(&self) -> Limits {
        let wall = self.time_limit * 2 + Duration::from_secs(2);
        Limits { wall, ..Limits::new(self.time_limit, Some(self.most_memory)) }
    }

    fn run_within(&self, runner: &mut Runner, input: &[u8], limits: Limits) -> Result<Run> {
        let mut start = |program: &Program| runner.run_on_text(program, input, limits);
        let mut run = start(&self.built.program)?;
        // With the judge's large heap, Java lets garbage pile up past a small limit. Only memory
        // that it cannot collect counts.
        if run.end == End::OverMemory
            && let Some(program) = self.built.with_heap(self.memory_limit)?
        {
            run = start(&program)?;
        }
        let stderr = self.relocate.map(|relocate| relocate(&run.stderr)).unwrap_or(run.stderr);
        run.stderr = self.built.with_own_name(stderr);
        Ok(run)
    }

    fn assess(
        &self,
        runner: &mut Runner,
        case: Case,
        run: Run,
        checker: &Checker,
    ) -> Result<Trial> {
        let mut mismatch = None;
        let verdict = match run.end {
            End::OverMemory => Verdict::MemoryLimitExceeded,
            End::OverOutput => Verdict::WrongAnswer,
            End::OverTime => Verdict::TimeLimitExceeded,
            _ if self.is_too_slow(&run.usage) => Verdict::TimeLimitExceeded,
            End::Exit(0) => {
                mismatch = checker.check(runner, &case, &run.stdout)?;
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

impl Verdict {
    /// Whether the solution ran out of time or memory, so that its answer was never seen.
    pub fn is_about_limits(self) -> bool {
        matches!(self, Self::TimeLimitExceeded | Self::MemoryLimitExceeded)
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
