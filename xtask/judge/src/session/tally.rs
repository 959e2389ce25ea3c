//! What became of one solution's cases.

use std::collections::HashSet;

use anyhow::Result;

use crate::cases::{Planned, Recipe};
use crate::error::problem_fault;
use crate::problem::Kind;
use crate::run::Usage;
use crate::trial::{Trial, Verdict};

/// The lists are in the order of the plan.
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
    pub why_not_grown: Option<String>,
    pub failure: Option<FirstFailure>,
    inputs: HashSet<u64>,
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
    pub(super) input: u64,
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

impl Tried {
    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

impl Tally {
    pub(super) fn add(&mut self, planned: &Planned, tried: Tried, failed: Option<Box<Trial>>) {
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
    pub(super) fn checked(self) -> Result<Self> {
        if self.failure.is_some() || self.tried.iter().any(|tried| tried.kind != Kind::LastFailure)
        {
            return Ok(self);
        }
        if let Some(LeftOut { label, reason }) = self.left_out.first() {
            problem_fault!("no case can be used, such as {label}: {reason}");
        }
        let cause = self.why_not_grown.map(|cause| format!(", and none is grown because {cause}"));
        anyhow::bail!(
            "there is no case to judge by{}\nhelp: add a fixture, or name a generator with --generator FILE",
            cause.unwrap_or_default()
        )
    }
}
