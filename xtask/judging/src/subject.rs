//! Finds the problem that the arguments name, and builds it and its solutions.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use judge::problem::cache::Cache;
use judge::problem::compare::Comparison;
use judge::problem::folder::{Folder, Layout};
use judge::problem::settings::{self, Settings};
use judge::problem::Problem;
use judge::program::build::Builder;
use judge::program::compile::{CompileError, Options};
use judge::program::language::Language;
use judge::program::solution::Solution;
use judge::program::words;
use judge::run::{Pool, Runner};
use judge::store::Store;
use judge::trial::session::Session;

use crate::report::{self, wrong_call};
use crate::{Args, Workbench};

/// Where `--problems` may have the numbered folders.
const NUMBERED: [&str; 3] = ["testcase/boj", "boj", ""];

/// The problem that is judged.
pub struct Subject<'a> {
    pub args: &'a Args,
    /// Names its files in the store.
    pub id: String,
    /// Where `--save` keeps a case.
    pub fixtures: PathBuf,
    pub definition: Definition,
    pub store: Store,
    workbench: &'a dyn Workbench,
}

pub enum Definition {
    Crate(Settings),
    Folder(Box<Layout>),
}

impl<'a> Subject<'a> {
    /// A crate of this name, or else a folder at this path, or else a problem with this number.
    pub fn find(workbench: &'a dyn Workbench, args: &'a Args) -> Result<Self> {
        let name = args.problem.to_string_lossy();
        let number = name.parse::<u64>().ok().filter(|_| !args.problem.is_dir());
        let all = workbench.listed();
        let by_name = all.iter().find(|problem| problem.name == name);
        let by_number = all
            .iter()
            .find(|problem| number.is_some() && settings::number(&problem.metadata) == number);

        let fixtures = workbench.fixtures_dir();
        let (id, fixtures, definition) = if let Some(problem) = by_name.or(by_number) {
            let mut settings = Settings::read(&problem.name, &problem.metadata, &problem.manifest)?;
            settings.tolerance = args.tolerance.or(settings.tolerance);
            (problem.name.clone(), fixtures.join(&problem.name), Definition::Crate(settings))
        } else if let Some(dir) = folder(args, number) {
            // Two folders may have one name, so the whole path tells them apart.
            let path = dunce::canonicalize(&dir)?;
            let short_name = path.file_name().unwrap_or_default();
            let id = format!("{}-{:08x}", short_name.display(), plumbing::hash(&path) as u32);
            (
                id,
                fixtures.join("folders").join(short_name),
                Definition::Folder(Box::new(Layout::read(&dir)?)),
            )
        } else {
            let names = all.iter().map(|problem| &problem.name).join(", ");
            let help = match (number, &args.problems) {
                (None, _) => String::new(),
                (Some(_), Some(dir)) => format!("\nhelp: {} has no such number either", report::path(dir)),
                (Some(_), None) => "\nhelp: for other numbers, name a checkout of \
                    https://github.com/testcase-ac/testcase-ac with --problems DIR or JUDGE_PROBLEMS".into(),
            };
            wrong_call!("there is no problem {name:?}; the problems are {names}{help}")
        };
        let store = Store::open(workbench.cache_dir()?)?;
        Ok(Self { args, id, fixtures, definition, store, workbench })
    }

    /// Builds the problem's programs.
    pub fn open(&self, mut pool: Pool) -> Result<Session> {
        let tolerance = self.args.tolerance;
        let problem: Box<dyn Problem> = match &self.definition {
            Definition::Crate(settings) => {
                Box::new(self.workbench.package(settings.clone(), pool.runner())?)
            }
            Definition::Folder(layout) => Box::new(Folder::build(
                Layout::clone(layout),
                tolerance,
                self.builder(),
                &mut pool,
            )?),
        };
        if tolerance.is_some() && !matches!(problem.comparison(), Comparison::Text(_)) {
            report::warn("--tolerance has no effect, since the problem's checker decides");
        }
        let cache = Cache::open(&self.store.cases(&self.id), problem.fingerprint())?;
        Ok(Session { problem, pool, cache })
    }

    /// The solution that the arguments name, or else the problem's own.
    pub fn solution(
        &self,
        runner: &mut Runner,
        file: Option<&Path>,
    ) -> Result<Result<Solution, CompileError>> {
        let args = self.args;
        if let Some(command) = &args.run {
            return Solution::command(command, args.lang).map(Ok);
        }
        let name = match (file, &self.definition) {
            (Some(file), _) if self.is_a_crate(file) => file.to_string_lossy(),
            (Some(file), _) => return self.compile(runner, file),
            _ if args.lang.is_some() => wrong_call!("--lang needs a solution, or --run"),
            (None, Definition::Crate(settings)) => settings.name.as_str().into(),
            (None, Definition::Folder(_)) if args.freestanding => {
                wrong_call!("a folder has no bundle")
            }
            (None, Definition::Folder(layout)) => match layout.reference_path() {
                Some(reference) => return self.compile(runner, &reference),
                None => wrong_call!("the folder has only examples, so name a solution to judge"),
            },
        };
        if args.debug || !args.flags.is_empty() {
            wrong_call!("--debug and --flags need a source file, such as the one that `cargo xtask bundle {name}` writes");
        }
        Ok(Ok(Solution::ready(self.workbench.solver(&name, args.freestanding)?)))
    }

    /// Refuses what is no solution.
    pub fn check(&self, file: &Path) -> Result<()> {
        if !self.is_a_crate(file) {
            self.language_of(file)?;
        }
        Ok(())
    }

    pub fn is_a_crate(&self, name: &Path) -> bool {
        !name.is_file() && self.workbench.listed().iter().any(|problem| *name == problem.name)
    }

    fn language_of(&self, file: &Path) -> Result<&'static Language> {
        let in_folder = match &self.definition {
            Definition::Folder(layout) => layout.language_of(file),
            Definition::Crate(_) => None,
        };
        // Among several solutions, `--lang pypy` is meant for the Python ones.
        let is_meant = |chosen: &&Language| {
            !self.args.is_group()
                || Language::by_ending(file).is_none_or(|own| own.file == chosen.file)
        };
        self.args
            .lang
            .filter(is_meant)
            .or(in_folder)
            .map_or_else(|| Solution::language_of(file), Ok)
    }

    fn compile(&self, runner: &mut Runner, file: &Path) -> Result<Result<Solution, CompileError>> {
        let mut builder = self.builder();
        builder.options.is_solution = true;
        builder.options.debug = self.args.debug;
        for line in &self.args.flags {
            builder.options.flags.extend(words::split(line, "--flags")?);
        }
        Solution::build(runner, file, self.language_of(file)?, &builder)
    }

    fn builder(&self) -> Builder {
        let limits = match &self.definition {
            Definition::Crate(settings) => settings.limits,
            Definition::Folder(layout) => layout.limits(),
        };
        let include = self.args.include.clone();
        let options = Options { include, memory_limit: limits.memory, ..Options::default() };
        Builder { programs: self.store.programs(), options }
    }
}

fn folder(args: &Args, number: Option<u64>) -> Option<PathBuf> {
    let numbered = args.problems.iter().zip(number).cartesian_product(NUMBERED);
    let numbered =
        numbered.map(|((checkout, number), place)| checkout.join(place).join(number.to_string()));
    std::iter::once(args.problem.clone()).chain(numbered).find(|dir| dir.is_dir())
}
