use std::fmt;

use crate::fixtures::same;
use crate::runner::{End, Run};

/// What Rust, C++, Python and Java print when they are refused memory.
const STARVED: [&str; 3] = ["memory allocation of", "std::bad_alloc", "MemoryError"];

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimitExceeded,
    MemoryLimitExceeded,
    RuntimeError,
}

impl Verdict {
    pub fn of(run: &Run, answer: &str) -> Self {
        match run.end {
            End::Exit(0) if same(&run.stdout, answer) => Self::Accepted,
            End::Exit(0) | End::OverOutput => Self::WrongAnswer,
            End::OverTime => Self::TimeLimitExceeded,
            End::OverMemory => Self::MemoryLimitExceeded,
            _ if STARVED.iter().any(|sign| run.stderr.contains(sign)) => Self::MemoryLimitExceeded,
            End::Exit(_) | End::Signal(_) => Self::RuntimeError,
        }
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
