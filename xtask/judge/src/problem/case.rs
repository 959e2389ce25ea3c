//! One case, and the kinds of case.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An input with its answer.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Case {
    #[serde(skip)]
    pub input: Vec<u8>,
    /// One right output.
    #[serde(skip)]
    pub answer: Vec<u8>,
    #[serde(skip)]
    pub checker_flags: Vec<String>,
    /// Which of the right solutions gave the answer, unless that is stored.
    pub answered_by: Option<usize>,
    /// Whether the validators have yet to see the input. They do if a solution fails on it.
    pub is_unchecked: bool,
    /// For a grown case, each size that it leaves short of its limit.
    pub shortfalls: Vec<String>,
    /// The CPU time that making it took.
    pub cost: Duration,
}

/// Where a case comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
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
