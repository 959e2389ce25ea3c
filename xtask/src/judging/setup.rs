//! Turns the arguments into what the judge library needs: a problem, a solution and a plan.

use std::fs::File;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure, Context, Result};
use judge::problem::cache::Cache;
use judge::problem::folder::{Folder, Layout};
use judge::problem::{Case, Kind, Plan, Planned, Recipe};
use judge::program::language::Language;
use judge::program::solution::Solution;
use judge::program::source::CompileError;
use judge::run::Pool;
use judge::show::MIB;
use judge::trial::session::{Results, Session};
use judge::trial::Submission;

use super::args::Args;
use crate::report::{self, wrong_call};
use crate::workspace::{Problem, Profile, Workspace};

/// The most bytes that `--input` takes, which also ends an endless stream.
const LARGEST_INPUT: u64 = 256 * MIB;

/// The problem that is judged.
pub struct Subject<'a> {
    /// Names its files under `target`.
    pub id: String,
    /// Where `--save` keeps a case.
    pub fixtures: PathBuf,
    pub definition: Definition<'a>,
}

pub enum Definition<'a> {
    Crate(Problem<'a>),
    Folder(Box<Layout>),
}

impl<'a> Subject<'a> {
    /// A crate of this name, or else a folder at this path.
    pub fn find(workspace: &'a Workspace, name: &Path) -> Result<Self> {
        let fixtures = workspace.fixtures_dir();
        match workspace.problem(&name.to_string_lossy()) {
            Ok(problem) => Ok(Self {
                id: problem.name.into(),
                fixtures: fixtures.join(problem.name),
                definition: Definition::Crate(problem),
            }),
            Err(_) if name.is_dir() => {
                // Two folders may have one name, so the whole path tells them apart.
                let path = fs_err::canonicalize(name)?;
                let mut hasher = DefaultHasher::new();
                path.hash(&mut hasher);
                let short_name = path.file_name().unwrap_or_default();
                Ok(Self {
                    id: format!("{}-{:08x}", short_name.display(), hasher.finish() as u32),
                    fixtures: fixtures.join("folders").join(short_name),
                    definition: Definition::Folder(Box::new(Layout::read(name)?)),
                })
            }
            Err(error) => Err(error),
        }
    }

    /// Builds the problem's programs.
    pub fn open(&self, workspace: &Workspace, mut pool: Pool, args: &Args) -> Result<Session> {
        let problem: Box<dyn judge::problem::Problem> = match &self.definition {
            Definition::Crate(problem) => {
                Box::new(workspace.open(*problem, Profile::Release, pool.runner())?)
            }
            Definition::Folder(layout) => {
                let programs = workspace.output_dir("judge/programs")?;
                Box::new(Folder::build(Layout::clone(layout), &args.include, &programs, &mut pool)?)
            }
        };
        let cases = workspace.output_dir("judge/cases")?.join(&self.id);
        let cache = Cache::open(&cases, problem.fingerprint())?;
        Ok(Session { problem, pool, cache })
    }

    pub fn language_of(&self, file: &Path, args: &Args) -> Result<&'static Language> {
        let in_folder = match &self.definition {
            Definition::Folder(layout) => layout.language_of(file),
            Definition::Crate(_) => None,
        };
        // Among several solutions, `--lang pypy` is meant for the Python ones.
        let is_meant = |chosen: &&Language| {
            !args.is_group() || Language::by_ending(file).is_none_or(|own| own.file == chosen.file)
        };
        args.lang.filter(is_meant).or(in_folder).map_or_else(|| Solution::language_of(file), Ok)
    }

    pub fn compile(
        &self,
        file: &Path,
        args: &Args,
        scratch: &Path,
    ) -> Result<Result<Solution, CompileError>> {
        Solution::build(file, self.language_of(file, args)?, &args.include, scratch)
    }
}

/// The case of `--input`, if there is one.
pub fn given_case(session: &mut Session, args: &Args) -> Result<Option<Case>> {
    let Some(path) = &args.input else { return Ok(None) };
    let (name, source): (String, Box<dyn Read>) = if path.as_os_str() == "-" {
        if io::stdin().is_terminal() {
            eprintln!("Paste the input, then press Enter and Ctrl-D.");
        }
        ("the pasted input".into(), Box::new(io::stdin()))
    } else if !path.exists() || path.is_dir() {
        wrong_call!("there is no file {}", path.display());
    } else {
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        (report::path(path), Box::new(file))
    };

    // The problem reads it more than once, which a pipe does not allow.
    let copy = session.pool.runner().scratch().join("given");
    let length = io::copy(&mut source.take(LARGEST_INPUT + 1), &mut fs_err::File::create(&copy)?)?;
    ensure!(length <= LARGEST_INPUT, "{name} is over the limit of {} MiB", LARGEST_INPUT / MIB);
    match session.case_from(&copy)? {
        Ok(case) => Ok(Some(case)),
        Err(refusal) => {
            bail!("{name} is no input of this problem:\n{}", report::quote(refusal.reason()))
        }
    }
}

/// The cases for a solution in this language.
pub fn plan(
    session: &Session,
    language: &Language,
    given: Option<&Case>,
    args: &Args,
) -> Result<Plan> {
    if let Some(case) = given {
        let planned = Planned::new(Kind::Given, "the given input", Recipe::Ready(case.clone()));
        return Ok(Plan { cases: vec![planned], ..Plan::default() });
    }
    let usual_count = if language.starts_slowly() { 400 } else { 1000 };
    let mut plan = session.problem.plan(args.cases.unwrap_or(usual_count), args.seed)?;
    if args.cases.is_some() {
        plan.time_budget = None;
    }
    let memory_limit = language.memory_limit(&session.problem.limits());
    if let Some(stack) = judge::run::stack_shortfall(memory_limit) {
        let stack = report::memory(Some(stack));
        plan.warnings.push(format!(
            "the hard stack limit here is {stack}, below the judge's, so deep recursion may crash; see `ulimit -Hs`"
        ));
    }
    Ok(plan)
}

/// Runs a plan behind a progress bar.
pub fn run(
    session: &mut Session,
    submission: &Submission,
    plan: &Plan,
    args: &Args,
) -> Result<Results> {
    let bar = report::progress(plan.cases.len());
    let results = session.run(submission, plan, args.keep_going, |planned| {
        bar.inc(1);
        bar.set_message(planned.label.clone());
    })?;
    let has_verdict = results.failure.is_some() || results.passed() > 0;
    ensure!(has_verdict, "there is no case to judge by: add a fixture or a generator");
    Ok(results)
}
