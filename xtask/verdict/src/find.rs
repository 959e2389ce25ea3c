//! Finds the problem and the solutions that the arguments name.

use std::path::{Path, PathBuf};

use anyhow::Result;
use itertools::Itertools;
use judge::build::language_of;
use judge::language::Language;
use judge::problem::settings::{self, Settings};
use judge::problem::{fixtures, Problem};
use judge::run::Runner;
use judge::{files, show, wrong_call, Solution, Source};
use walkdir::{DirEntry, WalkDir};

use crate::args::Args;
use crate::terminal;
use crate::workbench::Workbench;

/// Where `--problems` may have the numbered folders.
const NUMBERED: [&str; 3] = ["testcase/boj", "boj", ""];

pub struct Finder<'a> {
    pub workbench: &'a dyn Workbench,
    pub args: &'a Args,
}

/// Where a problem is.
#[derive(PartialEq)]
pub enum Place {
    Crate(String),
    Folder(PathBuf),
}

pub struct Found {
    pub problem: Problem,
    pub solutions: Vec<Solution>,
    pub saved_in: SavedCases,
}

/// The folder in which `--save` keeps a problem's cases.
pub struct SavedCases {
    pub path: PathBuf,
    /// The problem's own folder, if it is one.
    owner: Option<String>,
}

impl Finder<'_> {
    /// A crate of this name, or else a folder at this path, or else a problem with this number.
    pub fn named_place(&self) -> Result<Place> {
        let (path, name) = (&self.args.problem, self.args.problem.to_string_lossy());
        let names = self.workbench.listed().into_iter().map(|problem| problem.name).collect_vec();
        match name.parse() {
            _ if names.iter().any(|known| *known == name) => Ok(Place::Crate(name.into())),
            _ if path.is_dir() => Ok(Place::Folder(path.clone())),
            Ok(number) => self.numbered_place(number),
            Err(_) => {
                wrong_call!("there is no problem {name:?}; the problems are {}", names.join(", "))
            }
        }
    }

    pub fn numbered_place(&self, number: u64) -> Result<Place> {
        let mut listed = self.workbench.listed().into_iter();
        if let Some(problem) =
            listed.find(|problem| settings::number(&problem.metadata) == Some(number))
        {
            return Ok(Place::Crate(problem.name));
        }
        let Some(checkout) = &self.args.problems else {
            wrong_call!(
                "there is no problem \"{number}\" built in\nhelp: name a checkout of \
                 https://github.com/testcase-ac/testcase-ac with --problems DIR or JUDGE_PROBLEMS"
            )
        };
        match NUMBERED.iter().map(|place| checkout.join(place).join(number.to_string())).find(|dir| dir.is_dir()) {
            Some(dir) => Ok(Place::Folder(dir)),
            None => wrong_call!(
                "there is no problem \"{number}\" in {}\nhelp: put its examples in a folder, and name that before the solution",
                show::path(checkout)
            ),
        }
    }

    /// The files and crates that are named, with each folder replaced by its sources.
    pub fn named_solutions(&self) -> Result<Vec<PathBuf>> {
        let mut all = Vec::new();
        for path in &self.args.solutions {
            let sources = if path.is_dir() { sources_in(path)? } else { vec![path.clone()] };
            // A problem's folder and its crate may well have one name.
            match (sources.is_empty(), path.is_dir() && self.is_a_crate(path)) {
                (true, true) => all.push(path.clone()),
                (true, false) => wrong_call!("there is no source file in {}", show::path(path)),
                (false, true) => terminal::warn(format!(
                    "the sources in the folder {} are judged, and not the crate",
                    show::path(path)
                )),
                (false, false) => {}
            }
            all.extend(sources);
        }
        Ok(all)
    }

    /// Reads a problem and changes it as the options say. Without files, its own solution is judged.
    pub fn open(&self, place: &Place, files: &[PathBuf], runner: &mut Runner) -> Result<Found> {
        let args = self.args;
        // A wrong call should not wait for a build.
        let saved_in = self.saved_cases(place)?;
        args.save.iter().try_for_each(|name| fixtures::check_free(&saved_in.path, name))?;
        if let [file] = files
            && !self.is_a_crate(file)
        {
            language_of(file, args.lang)?;
        }

        let (mut problem, solutions) = match place {
            Place::Crate(name) => std::thread::scope(|scope| {
                let solutions = scope.spawn(|| self.solutions(place, &Problem::default(), files));
                let listed = self
                    .workbench
                    .listed()
                    .into_iter()
                    .find(|problem| problem.name == *name)
                    .expect("it is listed");
                let problem = self
                    .workbench
                    .problem(Settings::read(name, &listed.metadata, &listed.manifest)?, runner)?;
                anyhow::Ok((problem, solutions.join().expect("bundling does not panic")?))
            })?,
            Place::Folder(dir) => {
                let mut problem = Problem::from_folder(dir)?;
                problem.add_fixtures(&saved_in.path)?;
                if let Ok(name) = files.iter().filter(|file| self.is_a_crate(file)).exactly_one() {
                    problem.add_fixtures(&self.workbench.fixtures_dir().join(name))?;
                }
                let solutions = self.solutions(place, &problem, files)?;
                (problem, solutions)
            }
        };
        args.problems
            .iter()
            .flat_map(std::path::absolute)
            .for_each(|checkout| problem.look_for_testlib(&checkout));
        args.tolerance.into_iter().for_each(|error| problem.allow_error(error));
        if let Some(path) = &args.against {
            problem.take_answers_from(path, language_of(path, problem.language_of(path))?);
        }
        if let Some(path) = &args.generator {
            problem.take_inputs_from(path, language_of(path, problem.language_of(path))?);
        }
        Ok(Found { problem, solutions, saved_in })
    }

    fn solutions(
        &self,
        place: &Place,
        problem: &Problem,
        files: &[PathBuf],
    ) -> Result<Vec<Solution>> {
        let args = self.args;
        if !files.is_empty() {
            return files.iter().map(|file| self.solution(problem, file)).collect();
        }
        let own = problem.right_solutions.first().and_then(|right| right.helper.path());
        let solution = match (&args.run, place, own) {
            (Some(line), ..) => Solution {
                name: None,
                source: Source::Command(line.clone(), args.lang),
                relocate: None,
            },
            _ if args.lang.is_some() => wrong_call!("--lang needs a solution, or --run"),
            (_, Place::Crate(name), _) => self.workbench.solver(name, args)?,
            _ if args.freestanding => wrong_call!("a folder has no bundle"),
            (.., Some(file)) => Solution { name: None, ..self.solution(problem, file)? },
            (.., None) => {
                problem.check_usable(args.input.is_some())?;
                wrong_call!(
                    "the folder has no right solution that runs here, so name a solution to judge"
                )
            }
        };
        Ok(vec![solution])
    }

    fn solution(&self, problem: &Problem, file: &Path) -> Result<Solution> {
        if self.is_a_crate(file) {
            let solver = self.workbench.solver(&file.to_string_lossy(), self.args)?;
            return Ok(Solution { name: Some(file.into()), ..solver });
        }
        // Among several solutions, `--lang pypy` is meant for the Python ones.
        let is_one_of_several =
            self.args.is_group() || self.args.solutions.is_empty() && self.args.problem.is_dir();
        let suits = |chosen: &&Language| {
            !is_one_of_several
                || Language::by_ending(file).is_none_or(|own| own.file == chosen.file)
        };
        Ok(Solution::file(file, self.args.lang.filter(suits).or(problem.language_of(file))))
    }

    pub fn is_a_crate(&self, name: &Path) -> bool {
        !name.is_file() && self.workbench.listed().iter().any(|problem| *name == problem.name)
    }

    fn saved_cases(&self, place: &Place) -> Result<SavedCases> {
        let fixtures = self.workbench.fixtures_dir();
        let dir = match place {
            Place::Crate(name) => return Ok(SavedCases { path: fixtures.join(name), owner: None }),
            Place::Folder(dir) => dunce::canonicalize(dir)?,
        };
        let name = dir.file_name().unwrap_or_default();
        let mut path = fixtures.join("folders").join(name);
        // Two problems' folders may have one name, and a case of one would fail the other's solutions.
        let owner = files::read_text(&path.join(SavedCases::OWNER)).map(PathBuf::from);
        if owner.is_ok_and(|owner| owner != dir) {
            path.set_file_name(format!("{}-{:08x}", name.display(), files::hash(&dir) as u32));
        }
        Ok(SavedCases { path, owner: Some(dir.display().to_string()) })
    }
}

impl SavedCases {
    const OWNER: &str = ".problem";

    /// Notes which folder the cases belong to.
    pub fn mark(&self) -> Result<()> {
        self.owner.iter().try_for_each(|owner| files::replace(&self.path.join(Self::OWNER), owner))
    }
}

/// The sources anywhere in a folder.
pub fn sources_in(dir: &Path) -> Result<Vec<PathBuf>> {
    let is_kept = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "target" || name == "node_modules")
    };
    let entries = WalkDir::new(dir).sort_by_file_name().into_iter().filter_entry(is_kept);
    let mut files: Vec<PathBuf> = entries.map_ok(DirEntry::into_path).try_collect()?;
    files.retain(|file| !file.is_dir() && Language::by_ending(file).is_some());
    Ok(files)
}
