//! What a caller gives the judge besides the problem, and what it hears while it waits.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use crate::language::Language;
use crate::run::Program;

pub struct Solution {
    /// How the report names it.
    pub name: Option<PathBuf>,
    pub source: Source,
    /// Rewrites a crash's message, so that it names the files that a bundle was made from.
    pub relocate: Option<Box<Relocate>>,
}

pub type Relocate = dyn Fn(&str) -> String + Send + Sync;

pub enum Source {
    /// A source or an executable. Without a language, its ending tells.
    File(PathBuf, Option<&'static Language>),
    /// A command line, and the language whose allowances it gets.
    Command(String, Option<&'static Language>),
    Ready(Program),
}

#[derive(Clone, Default)]
pub struct Options {
    /// The folder that keeps programs, cases and failing inputs between calls.
    pub store: PathBuf,
    /// An executable that calls [`supervise`](crate::run::supervise).
    pub supervisor: PathBuf,
    /// How many programs run at once, if not one on each core.
    pub jobs: Option<NonZero<usize>>,
    /// How many random cases to try, however long they take.
    pub cases: Option<u32>,
    pub seed: u64,
    /// The only input to try.
    pub input: Option<Input>,
    pub no_grow: bool,
    /// Whether to try all cases after one has failed.
    pub keep_going: bool,
    /// These replace the problem's limits and the language's allowances. Memory is in bytes.
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    /// More folders with headers.
    pub include: Vec<PathBuf>,
    /// For the solutions' compilers.
    pub flags: Vec<String>,
    /// Whether to build the solutions with their languages' checks.
    pub debug: bool,
}

#[derive(Clone)]
pub struct Input {
    /// How a message names it.
    pub name: String,
    pub text: Vec<u8>,
}

pub enum Progress<'a> {
    /// A case begins. It is one of `count` in its stage.
    Trying { label: &'a str, index: usize, count: usize },
    /// The verdict is known, and its cause is looked for.
    Explaining(String),
}

impl Solution {
    pub fn file(path: impl Into<PathBuf>, language: Option<&'static Language>) -> Self {
        let path = path.into();
        Self { name: Some(path.clone()), source: Source::File(path, language), relocate: None }
    }
}
