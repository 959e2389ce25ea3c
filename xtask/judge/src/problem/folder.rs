//! A problem that is a folder of programs, in testcase.ac's format. The folder is only read.

mod growing;
mod helper;
mod layout;
mod metadata;
mod stored;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use anyhow::{ensure, Result};
use itertools::Itertools;

use crate::error::problem_fault;
use crate::grow::{self, Growth};
use crate::problem::cache::Cache;
use crate::problem::compare::{self, Comparison, Mismatch, Rule};
use crate::problem::{case_seed, Case, Effort, Kind, Plan, Planned, Problem, Recipe, Refusal};
use crate::program::build::Builder;
use crate::program::language::StatedLimits;
use crate::run::{End, Limits, Pool, Program, Run, Runner};
use crate::{files, show};
use helper::Helper;
pub use layout::Layout;

/// With the time to compile and to shrink, a verdict takes about a minute at most.
const TIME_BUDGET: Duration = Duration::from_secs(45);

/// A generator often repeats a case of up to this many bytes.
const SMALL_CASE: usize = 1024;

pub struct Folder {
    layout: Layout,
    /// One for each of [`Layout::programs`].
    helpers: Vec<Helper>,
    comparison: Comparison,
    fingerprint: u64,
    /// The input of a problem that has none.
    empty_file: PathBuf,
    /// The small random cases so far, each under what its generator printed.
    known: Mutex<HashMap<Vec<u8>, Case>>,
    builder: Builder,
    /// Built when the first case is grown.
    tools: OnceLock<Result<growing::Tools, String>>,
}

impl Folder {
    /// Compiles the folder's programs. A checker overrules the `tolerance`.
    pub fn build(
        layout: Layout,
        tolerance: Option<f64>,
        mut builder: Builder,
        pool: &mut Pool,
    ) -> Result<Self> {
        builder.options.include.extend(helper::enclosing_testlib(&layout.dir));
        let helpers = pool.try_map(&layout.programs(), |runner, name| {
            Helper::build(runner, &layout, name, &builder)
        })?;

        let versions =
            helpers.iter().map(|helper| (&helper.name, helper.fingerprint)).collect_vec();
        let answers = layout.single_generators.iter().filter_map(|name| layout.answer_for(name));
        let stored = plumbing::Files::default();
        // Which grown cases count rests on all right solutions, and on the limits.
        let solutions = layout.right_solutions.iter().map(|name| layout.dir.join(name));
        for path in answers.chain(solutions) {
            stored.bytes(&path)?;
        }
        let StatedLimits { time, memory, .. } = layout.metadata.limits;
        let growing = (grow::SOURCES, time, memory, tolerance.map(f64::to_bits));
        let mut folder = Self {
            fingerprint: plumbing::hash((versions, stored.fingerprint(), growing)),
            layout,
            helpers,
            comparison: Comparison::Text(Rule { tolerance, ..compare::IN_FOLDERS }),
            empty_file: pool.runner().write("empty", "")?,
            known: Mutex::default(),
            builder,
            tools: OnceLock::new(),
        };
        if let Some(checker) = &folder.layout.checker {
            folder.comparison = Comparison::TestlibChecker(folder.program(checker).clone());
        } else if folder.layout.metadata.is_special_judge && tolerance.is_none() {
            folder.comparison = Comparison::MissingChecker;
        }
        Ok(folder)
    }

    fn program(&self, name: &str) -> &Program {
        let helper = self.helpers.iter().find(|helper| helper.name == name);
        &helper.expect("every program of the layout is built").program
    }

    /// The validator's complaint, if there is a validator and it has one.
    fn complaint(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<String>> {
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
    fn legal_form(&self, runner: &mut Runner, text: &[u8]) -> Result<Result<Vec<u8>, Refusal>> {
        let mut text = files::with_plain_line_ends(text);
        if !text.is_empty() && !text.ends_with(b"\n") {
            text.push(b'\n');
        }
        let Some(complaint) = self.complaint(runner, &text)? else { return Ok(Ok(text)) };
        let mut tidy = Vec::new();
        for line in compare::lines(&text).filter(|line| !line.is_empty()) {
            tidy.extend(compare::words(line).collect_vec().join(&b' '));
            tidy.push(b'\n');
        }
        if tidy != text && self.complaint(runner, &tidy)?.is_none() {
            return Ok(Ok(tidy));
        }
        Ok(Err(Refusal::Illegal(complaint)))
    }

    /// What the right solution prints, if there is one.
    fn solve(&self, runner: &mut Runner, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let Some(reference) = self.layout.reference() else { return Ok(None) };
        let limits = Limits::HELPER.within(Limits::HELPER.time.max(self.limits().time * 3));
        let run = runner.run_on_text(self.program(reference), input, limits)?;
        if !run.succeeded() {
            problem_fault!("{}\non this input:\n{}", failure(reference, &run), show::quote(input));
        }
        Ok(Some(run.stdout))
    }

    /// A legal input with its answer. The right solution must agree with one that is stored.
    fn answered(&self, runner: &mut Runner, input: Vec<u8>, stored: Option<&Path>) -> Result<Case> {
        let solved = self.solve(runner, &input)?;
        let Some(path) = stored else {
            let answer = solved.expect("only an input that has an answer is posed");
            return Ok(Case { input, answer, from_tuned_solver: false });
        };
        let answer = files::read_decoded(path)?;
        if let Some((reference, solved)) = self.layout.reference().zip(solved)
            && let Some(mismatch) = self.comparison.check(runner, &input, &solved, &answer)?
        {
            let detail = match mismatch {
                Mismatch::Line(line) => format!(" in line {line}"),
                Mismatch::Rejected(reason) => format!(":\n{}", show::quote(&reason)),
            };
            problem_fault!("{reference} disagrees with {}{detail}", show::path(path));
        }
        Ok(Case { input, answer, from_tuned_solver: false })
    }

    /// The answer to a stored input that has the same words.
    fn stored_answer_to(&self, input: &[u8]) -> Result<Option<PathBuf>> {
        for name in &self.layout.inputs {
            if compare::words(&files::read_decoded(&self.layout.dir.join(name))?)
                .eq(compare::words(input))
            {
                return Ok(self.layout.answer_for(name));
            }
        }
        Ok(None)
    }

    /// Some tools keep the answer in `1.ans` and the last output in `1.out`, and others the reverse.
    fn check_answers_agree(&self, name: &str) -> Result<()> {
        if let [first, second, ..] = &self.layout.answers_for(name)[..] {
            ensure!(
                compare::same(&files::read_decoded(first)?, &files::read_decoded(second)?),
                "{} and {} differ: remove the one that is not the answer",
                show::path(first),
                show::path(second)
            );
        }
        Ok(())
    }
}

impl Problem for Folder {
    fn limits(&self) -> StatedLimits {
        self.layout.metadata.limits
    }

    fn doubts(&self) -> Vec<String> {
        let notes = self.helpers.iter().flat_map(|helper| &helper.notes).unique();
        let notes = notes.map(|note| format!("for the problem's programs, {note}"));
        self.layout.metadata.warnings.iter().cloned().chain(notes).collect()
    }

    fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    fn legality(&self) -> u64 {
        let layout = &self.layout;
        let makers =
            layout.generators.iter().chain(&layout.single_generators).chain(&layout.validator);
        let makers = makers.collect_vec();
        let helpers = self.helpers.iter().filter(|helper| makers.contains(&&helper.name));
        plumbing::hash(helpers.map(|helper| helper.fingerprint).collect_vec())
    }

    /// Stored inputs, then each generator in turn, then the fixed inputs, which are large.
    fn plan(&self, count: u32, seed: u64) -> Result<Plan> {
        let layout = &self.layout;
        let mut plan =
            Plan { warnings: layout.warnings(), time_budget: Some(TIME_BUDGET), ..Plan::default() };
        let with_answer =
            |name: &str, planned| Planned { stored_answer: layout.answer_for(name), ..planned };
        let can_answer = |name: &&String| layout.can_answer(name);

        if !self.solves() {
            layout.inputs.iter().try_for_each(|name| self.check_answers_agree(name))?;
            let missing = match layout.generators[..] {
                [] => "a right solution (correct.py) and a generator (generator.py)",
                _ => "a right solution (correct.py)",
            };
            plan.caveats.push((
                "examples",
                "the stored examples were all the cases, and they prove little".into(),
            ));
            plan.caveats.push(("for more", format!("add {missing} to get random cases")));
        } else if layout.metadata.output_only {
            let recipe = Recipe::File(self.empty_file.clone());
            plan.cases.push(Planned::new(Kind::Fixed, "the empty input", recipe));
        }
        for name in layout.inputs.iter().filter(can_answer) {
            let label = format!("the stored input {}", show::escape(name));
            let recipe = Recipe::File(layout.dir.join(name));
            plan.cases.push(with_answer(name, Planned::new(Kind::Stored, label, recipe)));
        }
        for (index, name) in (0..count).zip(layout.generators.iter().filter(can_answer).cycle()) {
            // A generator may read its seed into 32 bits.
            let seed = case_seed(seed, index) % i32::MAX as u64;
            let label = format!("a random case ({} {seed})", show::escape(name));
            let recipe = Recipe::Generator(self.program(name).with([seed.to_string()]));
            plan.cases.push(Planned::new(Kind::Random, label, recipe));
        }
        for name in layout.single_generators.iter().filter(can_answer) {
            let label = format!("the input from {}", show::escape(name));
            let recipe = Recipe::Generator(self.program(name).clone());
            plan.cases.push(with_answer(name, Planned::new(Kind::Fixed, label, recipe)));
        }
        Ok(plan)
    }

    fn load(&self, runner: &mut Runner, planned: &Planned) -> Result<Result<Case, String>> {
        let text = match &planned.recipe {
            Recipe::Ready(case) => return Ok(Ok(case.clone())),
            Recipe::File(path) => files::read_decoded(path)?,
            Recipe::Grown(recipe) => match self.regrow(runner, *recipe)? {
                Some(input) => return self.answered(runner, input, None).map(Ok),
                None => return Ok(Err("it cannot be grown again".into())),
            },
            Recipe::Generator(program) => {
                let run = runner.run_on_text(program, b"", Limits::HELPER)?;
                if !run.succeeded() {
                    problem_fault!(
                        "{}",
                        failure(&format!("the generator of {}", planned.label), &run)
                    );
                }
                run.stdout
            }
        };
        let known = || self.known.lock().expect("no holder panics");
        let may_repeat = planned.kind == Kind::Random && text.len() <= SMALL_CASE;
        if may_repeat && let Some(case) = known().get(&text) {
            return Ok(Ok(case.clone()));
        }
        let input = match self.legal_form(runner, &text)? {
            Ok(input) => input,
            Err(refusal) if planned.kind == Kind::Random => {
                return Ok(Err(refusal.reason().into()))
            }
            Err(refusal) => {
                problem_fault!("{} is illegal:\n{}", planned.label, show::quote(refusal.reason()))
            }
        };
        let case = self.answered(runner, input, planned.stored_answer.as_deref())?;
        if may_repeat && case.answer.len() <= SMALL_CASE {
            known().insert(text, case.clone());
        }
        Ok(Ok(case))
    }

    fn validates(&self) -> bool {
        self.layout.validator.is_some()
    }

    fn solves(&self) -> bool {
        self.layout.reference().is_some()
    }

    fn read(&self, runner: &mut Runner, path: &Path) -> Result<Result<Vec<u8>, Refusal>> {
        self.legal_form(runner, &files::read_decoded(path)?)
    }

    fn pose(&self, runner: &mut Runner, input: &[u8], _: Effort) -> Result<Result<Case, Refusal>> {
        if let Some(complaint) = self.complaint(runner, input)? {
            return Ok(Err(Refusal::Illegal(complaint)));
        }
        let stored = if self.solves() { None } else { self.stored_answer_to(input)? };
        ensure!(
            self.solves() || stored.is_some(),
            "the input is none of the examples, and the folder has no right solution to answer it"
        );
        self.answered(runner, input.into(), stored.as_deref()).map(Ok)
    }

    fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    fn grows(&self) -> bool {
        self.solves() && !self.layout.metadata.output_only
    }

    fn grow(&self, runner: &mut Runner, cache: &Cache, seed: u64) -> Result<Growth> {
        self.growth(runner, cache, seed)
    }

    fn regrow(&self, runner: &mut Runner, recipe: grow::Recipe) -> Result<Option<Vec<u8>>> {
        Ok(self.grown_input(runner, recipe)?.ok().map(|input| input.text))
    }
}

fn failure(who: &str, run: &Run) -> String {
    format!("{who} failed ({}):\n{}", run.ending(), show::quote_both_ends(&run.stderr))
}
