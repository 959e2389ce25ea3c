//! All that the judge knows of a problem, as one plain value. Each layout of files has a reader that
//! fills it, and nothing after the reader knows which layout it was.

mod case;
pub mod fixtures;
mod folder;
mod icpc;
mod krate;
mod lacks;
mod metadata;
mod pairs;
mod polygon;
pub mod protocol;
pub mod settings;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use gridkit::local::compare::Rule;

use crate::language::{Language, StatedLimits};
use crate::run::{End, Program};
use crate::{files, show};
pub use case::{Case, Kind};
use protocol::Binary;

#[derive(Clone, Default)]
pub struct Problem {
    /// How a message names it.
    pub name: String,
    /// Names its files in the store.
    pub id: String,
    pub limits: StatedLimits,
    /// If there is one, it replaces the time in `limits`.
    pub time_rule: Option<TimeRule>,
    pub stored: Vec<Stored>,
    /// The first that can be built gives the answers, and the others are asked after a failure.
    pub right_solutions: Vec<RightSolution>,
    pub generators: Vec<Generator>,
    pub fixed: Vec<Fixed>,
    /// An input is legal if all accept it.
    pub validators: Vec<Validator>,
    pub comparison: Comparison,
    /// The programs of a comparison that needs some. An output is right if all accept it.
    pub checkers: Vec<Helper>,
    /// For the comparison, where a case has none of its own.
    pub checker_flags: Vec<String>,
    /// Whether the cases are all that the real judge has.
    pub is_complete: bool,
    /// Whether the stored cases are named as a contest's tests are, and so are no mere examples.
    pub stores_tests: bool,
    /// Whether a generated case that cannot be used is an error. A crate's author can mend it, and
    /// its programs include the solver under test.
    pub must_be_sound: bool,
    /// More folders with headers for its programs.
    pub include: Vec<PathBuf>,
    /// The language of each of its own sources, which an ending does not always tell.
    pub languages: Vec<(PathBuf, &'static Language)>,
    /// Whether its judge runs Python as PyPy, and this machine has that.
    pub prefers_pypy: bool,
    /// The names of right solutions in a language that the judge does not know.
    pub foreign_solutions: Vec<String>,
    /// A crate's binary, which also explains an input and knows the usual mistakes.
    pub binary: Option<Binary>,
    /// What weakens the verdict, such as a file that is not used.
    pub warnings: Vec<String>,
}

/// One of the problem's own programs.
#[derive(Clone)]
pub struct Helper {
    pub name: String,
    pub code: Code,
}

#[derive(Clone)]
pub enum Code {
    File { path: PathBuf, language: &'static Language, more_sources: Vec<PathBuf> },
    Ready { program: Program, fingerprint: u64 },
}

#[derive(Clone, Default)]
pub struct Stored {
    /// How a report names it: "the fixture two-wings".
    pub label: String,
    /// `None` for a problem that has no input.
    pub input: Option<PathBuf>,
    pub answer: Option<PathBuf>,
    pub checker_flags: Option<Vec<String>>,
    /// Why it is never posed, if so.
    pub skipped: Option<&'static str>,
}

#[derive(Clone)]
pub struct RightSolution {
    pub helper: Helper,
    /// Whether the problem vouches for it, as it does not for a friend's or for a tuned solver.
    pub is_trusted: bool,
    /// For one that may be a brute force: after this long on an input, the next one is asked.
    pub patience: Option<Duration>,
}

/// Prints a random input for each seed.
#[derive(Clone)]
pub struct Generator {
    pub helper: Helper,
    /// Whether it takes a crate's flags, which also give a size, and not the bare seed.
    pub takes_a_size: bool,
}

/// Prints one input, mostly a large one.
#[derive(Clone)]
pub struct Fixed {
    pub helper: Helper,
    pub kind: Kind,
    /// The name of a crate's shape.
    pub shape: Option<String>,
    pub answer: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Validator {
    pub helper: Helper,
    pub args: Vec<String>,
    pub verdict: ExitCode,
}

/// How a validator's exit code is read.
#[derive(Clone, Copy)]
pub enum ExitCode {
    LegalIf(i32),
    /// For a crate's binary, which may go on to solve the input, and may crash in that.
    IllegalIf(i32),
}

/// How a right output is told from a wrong one.
#[derive(Clone, Copy)]
pub enum Comparison {
    /// The output is the answer.
    Text(Rule),
    /// The default of ICPC packages, with a tolerance that replaces that of the flags.
    Tokens(Option<f64>),
    /// Checkers decide, by the convention of problem crates, of testlib, or of ICPC packages.
    CrateChecker,
    TestlibChecker,
    IcpcChecker,
    /// Several outputs are right, but there is no checker to say which.
    MissingChecker,
}

/// The time limit is a multiple of the slowest right solution's time, rounded up to whole steps.
#[derive(Clone, Copy)]
pub struct TimeRule {
    pub multiplier: f64,
    pub step: Duration,
}

/// The rule of testcase.ac's folders.
pub const IN_FOLDERS: Rule = Rule { tolerance: None, joins_lines: true };

impl Default for Comparison {
    fn default() -> Self {
        Self::Text(IN_FOLDERS)
    }
}

impl Problem {
    /// Reads a folder in whichever layout it has. The folder is only ever read.
    pub fn from_folder(dir: &Path) -> Result<Self> {
        let mut problem = if dir.join(icpc::DESCRIPTION).is_file() {
            icpc::read(dir)?
        } else if dir.join(polygon::DESCRIPTION).is_file() {
            polygon::read(dir)?
        } else {
            folder::read(dir)?
        };
        // Two folders may have one name, so the whole path tells them apart.
        let path = dunce::canonicalize(dir)?;
        let short_name = path.file_name().unwrap_or_default().display();
        problem.id = format!("{short_name}-{:08x}", files::hash(&path) as u32);
        problem.name = show::path(dir);
        problem.look_for_testlib(&path);
        Ok(problem)
    }

    /// Offers its programs the testlib of the checkout of testcase.ac that `dir` is in, if any.
    pub fn look_for_testlib(&mut self, dir: &Path) {
        let mut copies = dir.ancestors().map(|above| above.join("third_party").join("testlib"));
        self.include.extend(copies.find(|copy| copy.join("testlib.h").is_file()));
    }

    /// Lets somebody's solution give the answers that are not stored.
    pub fn take_answers_from(&mut self, path: &Path, language: &'static Language) {
        let helper = Helper::file(show::path(path), path.into(), language);
        let patience = Some(language.time_limit(&self.limits));
        self.right_solutions = vec![RightSolution { helper, is_trusted: false, patience }];
        self.must_be_sound = false;
    }

    pub fn take_inputs_from(&mut self, path: &Path, language: &'static Language) {
        let helper = Helper::file(show::path(path), path.into(), language);
        self.generators = vec![Generator { helper, takes_a_size: false }];
        self.must_be_sound = false;
    }

    /// Accepts numbers within this error, unless a checker decides.
    pub fn allow_error(&mut self, error: f64) {
        let tolerance = Some(error);
        match &mut self.comparison {
            Comparison::Text(rule) => rule.tolerance = tolerance,
            Comparison::Tokens(own) => *own = tolerance,
            Comparison::MissingChecker => {
                self.comparison = Comparison::Text(Rule { tolerance, ..IN_FOLDERS })
            }
            _ => self.warnings.push("--tolerance has no effect, since a checker decides".into()),
        }
    }

    /// The language that it gives a source, if it has a say.
    pub fn language_of(&self, file: &Path) -> Option<&'static Language> {
        if self.prefers_pypy && Language::by_ending(file)?.is("python") {
            let needs_numpy = files::read_text(file).ok()?.contains("numpy");
            return Language::named("pypy").filter(|_| !needs_numpy);
        }
        let file = file.canonicalize().ok()?;
        let is_it = |own: &Path| own.canonicalize().is_ok_and(|own| own == file);
        self.languages.iter().find(|(own, _)| is_it(own)).map(|(_, language)| *language)
    }

    /// A stored case's own flags for the checker, or else the problem's.
    pub(crate) fn checker_flags_for(&self, stored: &Stored) -> Vec<String> {
        stored.checker_flags.as_ref().unwrap_or(&self.checker_flags).clone()
    }

    pub(crate) fn stored_inputs(&self) -> impl Iterator<Item = &Path> {
        self.stored.iter().filter_map(|stored| stored.input.as_deref())
    }

    /// Whether it can answer an input that it does not store.
    pub fn solves(&self) -> bool {
        !self.right_solutions.is_empty()
    }

    /// Whether it can tell a legal input from an illegal one.
    pub fn validates(&self) -> bool {
        !self.validators.is_empty()
    }
}

impl Helper {
    fn file(name: String, path: PathBuf, language: &'static Language) -> Self {
        Self { name, code: Code::File { path, language, more_sources: Vec::new() } }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.code {
            Code::File { path, .. } => Some(path),
            Code::Ready { .. } => None,
        }
    }
}

impl ExitCode {
    pub fn accepts(self, end: &End) -> bool {
        match self {
            Self::LegalIf(code) => *end == End::Exit(code),
            Self::IllegalIf(code) => *end != End::Exit(code),
        }
    }
}

impl Validator {
    /// One that follows testlib's convention.
    fn usual(helper: Helper) -> Self {
        Self { helper, args: Vec::new(), verdict: ExitCode::LegalIf(0) }
    }
}

impl RightSolution {
    fn trusted(helper: Helper) -> Self {
        Self { helper, is_trusted: true, patience: None }
    }
}
