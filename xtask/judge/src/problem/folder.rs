//! A problem that is a folder of programs, in testcase.ac's format. The folder is only read.

mod helper;
mod layout;
mod metadata;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use crate::error::problem_fault;
use crate::problem::compare::{self, Comparison, Mismatch};
use crate::problem::{case_seed, Case, Effort, Kind, Plan, Planned, Problem, Recipe, Refusal};
use crate::program::language::StatedLimits;
use crate::run::Pool;
use crate::run::{End, Limits, Program, Run, Runner};
use crate::{files, show};
use helper::Helper;
pub use layout::Layout;

/// With the time to compile and to shrink, a verdict takes about a minute at most.
const TIME_BUDGET: Duration = Duration::from_secs(45);

pub struct Folder {
    layout: Layout,
    /// One for each of [`Layout::programs`].
    helpers: Vec<Helper>,
    comparison: Comparison,
    fingerprint: u64,
    /// The input of a problem that has none.
    empty_file: PathBuf,
}

impl Folder {
    /// Compiles the folder's programs into `programs_dir`, unless they are there already.
    pub fn build(
        layout: Layout,
        include: &[PathBuf],
        programs_dir: &Path,
        pool: &mut Pool,
    ) -> Result<Self> {
        let include = helper::include_path(&layout.dir, include)?;
        let helpers = pool.try_map(&layout.programs(), |_, name| {
            Helper::build(&layout, name, &include, programs_dir)
        })?;

        let mut hasher = DefaultHasher::new();
        for helper in &helpers {
            (&helper.name, helper.fingerprint).hash(&mut hasher);
        }
        for name in &layout.single_generators {
            let answer = layout.answer_for(name).map(|path| files::read_text(&path));
            answer.transpose()?.hash(&mut hasher);
        }

        let mut folder = Self {
            layout,
            helpers,
            comparison: Comparison::Text(compare::IN_FOLDERS),
            fingerprint: hasher.finish(),
            empty_file: pool.runner().write("empty", "")?,
        };
        if let Some(checker) = &folder.layout.checker {
            folder.comparison = Comparison::TestlibChecker(folder.program(checker).clone());
        } else if folder.layout.metadata.is_special_judge {
            folder.comparison = Comparison::MissingChecker;
        }
        Ok(folder)
    }

    fn program(&self, name: &str) -> &Program {
        let helper = self.helpers.iter().find(|helper| helper.name == name);
        &helper.expect("every program of the layout is built").program
    }

    /// The validator's complaint, if there is a validator and it has one.
    fn complaint(&self, runner: &mut Runner, input: &str) -> Result<Option<String>> {
        let Some(validator) = &self.layout.validator else { return Ok(None) };
        let run = runner.run_on_text(self.program(validator), input, Limits::HELPER)?;
        match &run.end {
            End::Exit(0) => Ok(None),
            // A validator may also refuse with a failed `assert`.
            End::Signal(signal) if signal != "SIGABRT" => {
                problem_fault!("{}", failure(validator, &run))
            }
            End::Exit(_) | End::Signal(_) => {
                Ok(Some(format!("{validator} refuses it: {}", run.stderr.trim())))
            }
            _ => problem_fault!("{}", failure(validator, &run)),
        }
    }

    /// The text if it is legal, or else the same without what editors add or leave out.
    fn legal_form(&self, runner: &mut Runner, text: &str) -> Result<Result<String, Refusal>> {
        let mut text = text.replace("\r\n", "\n");
        if !text.is_empty() && !text.ends_with('\n') {
            text.push('\n');
        }
        let Some(complaint) = self.complaint(runner, &text)? else { return Ok(Ok(text)) };
        let lines = compare::lines(&text).filter(|line| !line.is_empty());
        let tidy = lines.map(|line| line.split_ascii_whitespace().join(" ") + "\n").join("");
        if tidy != text && self.complaint(runner, &tidy)?.is_none() {
            return Ok(Ok(tidy));
        }
        Ok(Err(Refusal::Illegal(complaint)))
    }

    fn solve(&self, runner: &mut Runner, input: String) -> Result<Case> {
        let reference = &self.layout.reference;
        let time = Limits::HELPER.time.max(self.limits().time * 3);
        let limits = Limits { time, wall: time, ..Limits::HELPER };
        let run = runner.run_on_text(self.program(reference), &input, limits)?;
        if !run.succeeded() {
            problem_fault!("{}\non this input:\n{}", failure(reference, &run), show::quote(&input));
        }
        Ok(Case { input, answer: run.stdout, from_tuned_solver: false })
    }

    /// The case with its stored answer, which the reference solution must agree with.
    fn with_stored_answer(&self, runner: &mut Runner, case: Case, path: &Path) -> Result<Case> {
        let answer = files::read_text(path)?;
        if let Some(mismatch) = self.comparison.check(runner, &case.input, &case.answer, &answer)? {
            let detail = match mismatch {
                Mismatch::Line(line) => format!(" in line {line}"),
                Mismatch::Rejected(reason) => format!(":\n{}", show::quote(&reason)),
            };
            problem_fault!("{} disagrees with {}{detail}", self.layout.reference, show::path(path));
        }
        Ok(Case { answer, ..case })
    }
}

impl Problem for Folder {
    fn limits(&self) -> StatedLimits {
        self.layout.metadata.limits
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// Stored inputs, then each generator in turn, then the fixed inputs, which are large.
    fn plan(&self, count: u32, seed: u64) -> Result<Plan> {
        let layout = &self.layout;
        let mut plan =
            Plan { warnings: layout.warnings(), time_budget: Some(TIME_BUDGET), ..Plan::default() };
        let with_answer =
            |name: &str, planned| Planned { stored_answer: layout.answer_for(name), ..planned };
        if layout.metadata.output_only {
            let recipe = Recipe::File(self.empty_file.clone());
            plan.cases.push(Planned::new(Kind::Fixed, "the empty input", recipe));
        }
        for name in &layout.inputs {
            let label = format!("the stored input {}", show::escape(name));
            let recipe = Recipe::File(layout.dir.join(name));
            plan.cases.push(with_answer(name, Planned::new(Kind::Stored, label, recipe)));
        }
        for (index, name) in (0..count).zip(layout.generators.iter().cycle()) {
            // A generator may read its seed into 32 bits.
            let seed = case_seed(seed, index) % i32::MAX as u64;
            let label = format!("a random case ({} {seed})", show::escape(name));
            let recipe = Recipe::Generator(self.program(name).with([seed.to_string()]));
            plan.cases.push(Planned::new(Kind::Random, label, recipe));
        }
        for name in &layout.single_generators {
            let label = format!("the input from {}", show::escape(name));
            let recipe = Recipe::Generator(self.program(name).clone());
            plan.cases.push(with_answer(name, Planned::new(Kind::Fixed, label, recipe)));
        }
        Ok(plan)
    }

    fn load(&self, runner: &mut Runner, planned: &Planned) -> Result<Result<Case, String>> {
        let text = match &planned.recipe {
            Recipe::Ready(case) => return Ok(Ok(case.clone())),
            Recipe::File(path) => files::read_text(path)?,
            Recipe::Generator(program) => {
                let run = runner.run_on_text(program, "", Limits::HELPER)?;
                if !run.succeeded() {
                    problem_fault!(
                        "{}",
                        failure(&format!("the generator of {}", planned.label), &run)
                    );
                }
                run.stdout
            }
        };
        let input = match self.legal_form(runner, &text)? {
            Ok(input) => input,
            Err(refusal) if planned.kind == Kind::Random => {
                return Ok(Err(refusal.reason().into()))
            }
            Err(refusal) => {
                problem_fault!("{} is illegal:\n{}", planned.label, show::quote(refusal.reason()))
            }
        };
        let case = self.solve(runner, input)?;
        match &planned.stored_answer {
            Some(path) => self.with_stored_answer(runner, case, path).map(Ok),
            None => Ok(Ok(case)),
        }
    }

    fn validates(&self) -> bool {
        self.layout.validator.is_some()
    }

    fn read(&self, runner: &mut Runner, path: &Path) -> Result<Result<String, Refusal>> {
        self.legal_form(runner, &files::read_text(path)?)
    }

    fn pose(&self, runner: &mut Runner, input: &str, _: Effort) -> Result<Result<Case, Refusal>> {
        match self.complaint(runner, input)? {
            Some(complaint) => Ok(Err(Refusal::Illegal(complaint))),
            None => self.solve(runner, input.into()).map(Ok),
        }
    }

    fn comparison(&self) -> &Comparison {
        &self.comparison
    }
}

fn failure(who: &str, run: &Run) -> String {
    format!("{who} failed ({}):\n{}", run.ending(), show::quote_both_ends(&run.stderr))
}
