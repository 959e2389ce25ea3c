//! All that the judge found. Text, table and JSON are three views of this value.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

pub use crate::explain::{Diagnosis, Failure};
use crate::problem::{Case, Kind};
pub use crate::session::Tried;
pub use crate::trial::{Trial, Verdict};

#[derive(Default)]
pub struct Report {
    pub solutions: Vec<Judged>,
}

pub struct Judged {
    pub file: Option<PathBuf>,
    pub outcome: Outcome,
    /// Warnings, advice, and what the verdict does not rest on.
    pub notes: Vec<Note>,
}

pub enum Outcome {
    NotJudged(anyhow::Error),
    /// What the compiler said.
    CompileError(String),
    Ran(Box<Results>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Note {
    /// Empty for a note that continues the one before.
    pub heading: &'static str,
    pub text: String,
}

pub struct Results {
    pub time_limit: Duration,
    /// In bytes.
    pub memory_limit: u64,
    /// In the order of the plan, each input once.
    pub tried: Vec<Tried>,
    /// How many cases could not be used. The notes say why.
    pub left_out: usize,
    pub coverage: Coverage,
    /// The user's own input, with its answer.
    pub given: Option<Case>,
    pub failure: Option<Failure>,
}

/// How much the cases that were tried can show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Coverage {
    /// Every size reached its limit, or the cases are the real judge's.
    Full,
    Small,
    /// Stored tests, of which nobody knows whether they are all.
    Stored,
    Examples,
    Given,
}

impl Report {
    pub fn accepted(&self) -> usize {
        self.solutions.iter().filter(|judged| judged.is_accepted()).count()
    }
}

impl Judged {
    pub fn results(&self) -> Option<&Results> {
        match &self.outcome {
            Outcome::Ran(results) => Some(results),
            _ => None,
        }
    }

    pub fn is_accepted(&self) -> bool {
        self.results().is_some_and(|results| results.failure.is_none())
    }

    pub fn verdict(&self) -> String {
        match &self.outcome {
            Outcome::NotJudged(_) => "not judged".into(),
            Outcome::CompileError(_) => "Compile error".into(),
            Outcome::Ran(results) => results
                .failure
                .as_ref()
                .map_or(Verdict::Accepted, |failure| failure.trial.verdict)
                .to_string(),
        }
    }
}

impl Note {
    pub fn new(heading: &'static str, text: impl Into<String>) -> Self {
        Self { heading, text: text.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.heading {
            "" | "note" | "warning" => f.write_str(&self.text),
            heading => write!(f, "{heading}: {}", self.text),
        }
    }
}

impl Results {
    /// The cases that count. The last failing input is an extra, which a first run would not have.
    pub fn counted(&self) -> impl Iterator<Item = &Tried> {
        self.tried.iter().filter(|tried| tried.kind != Kind::LastFailure)
    }

    pub fn worst_time(&self) -> Duration {
        self.tried.iter().map(|tried| tried.usage.cpu).max().unwrap_or_default()
    }

    pub fn worst_memory(&self) -> Option<u64> {
        self.tried.iter().filter_map(|tried| tried.usage.memory).max()
    }

    /// What the solution wrote to standard error on the failing input, or else on the user's own.
    pub fn stderr(&self) -> Option<&str> {
        let of_failure = self.failure.as_ref().map(|failure| failure.trial.run.stderr.as_str());
        of_failure.or(self.tried.first()?.stderr.as_deref().filter(|text| !text.is_empty()))
    }
}
