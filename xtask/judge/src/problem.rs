//! All that the judge knows of a problem, be it a crate or a folder of programs.

pub mod cache;
pub mod compare;
pub mod fixtures;
pub mod folder;
pub mod package;
pub mod protocol;
pub mod settings;
mod testlib;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::grow::{self, Growth};
use crate::problem::cache::Cache;
use crate::problem::compare::Comparison;
use crate::problem::protocol::Mistake;
use crate::program::language::StatedLimits;
use crate::run::{Program, Runner};

pub trait Problem: Sync {
    fn limits(&self) -> StatedLimits;

    /// Warnings that hold for any case, such as one of a limit that was not understood.
    fn doubts(&self) -> Vec<String>;

    /// A number that changes with every edit that could change a generated case or its answer.
    fn fingerprint(&self) -> u64;

    /// A number that changes with every edit that could make an input illegal without
    /// [`Problem::read`] noticing.
    fn legality(&self) -> u64;

    /// The cases to try, with `count` random ones.
    fn plan(&self, count: u32, seed: u64) -> Result<Plan>;

    /// A planned case, or why it is skipped.
    fn load(&self, runner: &mut Runner, planned: &Planned) -> Result<Result<Case, String>>;

    /// Whether it can tell a legal input from an illegal one.
    fn validates(&self) -> bool;

    /// Whether it can answer an input that it does not store.
    fn solves(&self) -> bool {
        true
    }

    /// A file's input as the judge would write it.
    fn read(&self, runner: &mut Runner, path: &Path) -> Result<Result<Vec<u8>, Refusal>>;

    /// An input with its answer.
    fn pose(
        &self,
        runner: &mut Runner,
        input: &[u8],
        effort: Effort,
    ) -> Result<Result<Case, Refusal>>;

    fn comparison(&self) -> &Comparison;

    /// Whether only growing takes its cases to full size.
    fn grows(&self) -> bool {
        false
    }

    /// Grows cases to the limits, and keeps them in the cache.
    fn grow(&self, _: &mut Runner, _: &Cache, _seed: u64) -> Result<Growth> {
        Ok(Growth::default())
    }

    /// The legal input that a recipe gives, if there is one.
    fn regrow(&self, _: &mut Runner, _: grow::Recipe) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// A picture of why the answer is what it is.
    fn explain(&self, _runner: &mut Runner, _input: &[u8]) -> Result<Option<String>> {
        Ok(None)
    }

    /// The mistakes that people are known to make.
    fn mistakes(&self) -> &[Mistake] {
        &[]
    }

    /// What a solver with one of those mistakes prints.
    fn mistaken_answer(
        &self,
        _: &mut Runner,
        _: &Mistake,
        _input: &[u8],
    ) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }

    /// Small inputs that tell the mistakes apart.
    fn probes(&self, _runner: &mut Runner) -> Result<Vec<Vec<u8>>> {
        Ok(Vec::new())
    }
}

#[derive(Clone)]
pub struct Case {
    pub input: Vec<u8>,
    /// One right output.
    pub answer: Vec<u8>,
    /// Whether the answer is the tuned solver's, which nothing has checked.
    pub from_tuned_solver: bool,
}

/// Why a problem would never pose an input.
pub enum Refusal {
    /// It breaks a limit or a promise of the statement.
    Illegal(String),
    /// It does not even parse.
    Unreadable(String),
}

/// How long to wait for a slow reference solver.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// For a case that a verdict rests on.
    Thorough,
    /// For one of the many inputs that shrinking tries.
    Quick,
}

#[derive(Default)]
pub struct Plan {
    pub cases: Vec<Planned>,
    /// The stored cases that are never posed, each with the reason.
    pub skipped: Vec<Skipped>,
    /// What weakens the verdict, such as a missing generator.
    pub warnings: Vec<String>,
    /// What the verdict does not rest on, as lines of the report with their headings.
    pub caveats: Vec<(&'static str, String)>,
    /// After this long, no more random cases are started.
    pub time_budget: Option<Duration>,
}

pub struct Skipped {
    pub label: String,
    pub reason: String,
}

pub struct Planned {
    pub kind: Kind,
    /// How a report names it: "the fixture two-wings".
    pub label: String,
    pub recipe: Recipe,
    /// The file that holds its answer, if one does.
    pub stored_answer: Option<PathBuf>,
}

pub enum Recipe {
    File(PathBuf),
    /// Whatever this program prints.
    Generator(Program),
    Ready(Case),
    Grown(grow::Recipe),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    LastFailure,
    Given,
    Stored,
    /// The one input that a folder's `singlegen` prints.
    Fixed,
    Random,
    Shape,
    Extreme,
    Grown,
}

impl Planned {
    pub fn new(kind: Kind, label: impl Into<String>, recipe: Recipe) -> Self {
        Self { kind, label: label.into(), recipe, stored_answer: None }
    }
}

impl Refusal {
    pub fn reason(&self) -> &str {
        let (Self::Illegal(reason) | Self::Unreadable(reason)) = self;
        reason
    }
}

impl Kind {
    /// The name of all cases of this kind.
    pub fn name(self) -> &'static str {
        match self {
            Self::LastFailure => "last failure",
            Self::Given => "given",
            Self::Stored => "fixtures",
            Self::Fixed => "fixed",
            Self::Random => "random",
            Self::Shape => "full-size",
            Self::Extreme => "at the limits",
            Self::Grown => "grown",
        }
    }
}

/// The seed of the random case with this index. Each `--seed` has a million of its own.
pub(crate) fn case_seed(seed: u64, index: u32) -> u64 {
    seed.wrapping_mul(1_000_000).wrapping_add(index.into())
}
