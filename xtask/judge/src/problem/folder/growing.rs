//! Gives the grower a folder's samples, and lets the folder's programs decide which cases count.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;

use super::helper::Helper;
use super::Folder;
use crate::grow::{Bench, Grower, Growth, Input, Loss, Recipe, Search};
use crate::problem::cache::Cache;
use crate::problem::{Case, Problem};
use crate::program::source::SourceFile;
use crate::run::{End, Limits, Program, Runner};
use crate::{files, ProblemFault};

const SAMPLES: usize = 40;
const LARGEST_SAMPLE: usize = 256 << 10;
const SAMPLING_TIME: Duration = Duration::from_secs(2);
/// No further input is begun once the programs have worked for this long.
const GROWING_TIME: Duration = Duration::from_secs(7);
/// A right solution has this share of its time, so that chance never takes it over the limit.
const SHARE_OF_TIME: f64 = 0.75;

/// The programs that only growing needs.
pub struct Tools {
    grower: Grower,
    /// The right solutions that can be built here, the reference first.
    solutions: Vec<(Program, Limits)>,
}

struct Workshop<'a> {
    folder: &'a Folder,
    tools: &'a Tools,
    runner: &'a mut Runner,
    cache: &'a Cache,
    deadline: Duration,
    cases: Vec<(String, Recipe)>,
}

impl Folder {
    pub(super) fn growth(&self, runner: &mut Runner, cache: &Cache, seed: u64) -> Result<Growth> {
        let key = format!("growth {seed}");
        if let Some(growth) = cache.recall(&key) {
            return Ok(growth);
        }
        let tools = match self.tools(runner) {
            Ok(tools) => tools,
            Err(reason) => return Ok(Growth::none(reason)),
        };
        let deadline = runner.worked() + GROWING_TIME;
        let mut shop = Workshop { folder: self, tools, runner, cache, deadline, cases: Vec::new() };
        let growth = Growth::of(Search::run(&mut shop, seed)?, shop.cases);
        cache.remember(&key, &growth);
        Ok(growth)
    }

    /// The recipe's input, if the real validator accepts it.
    pub(super) fn grown_input(
        &self,
        runner: &mut Runner,
        recipe: Recipe,
    ) -> Result<Result<Input, Loss>> {
        let Ok(tools) = self.tools(runner) else { return Ok(Err(Loss::Illegal)) };
        Ok(match tools.grower.make(runner, recipe)? {
            Ok(input) if unless_at_fault(self.complaint(runner, &input.text))? != Some(None) => {
                Err(Loss::Illegal)
            }
            made => made,
        })
    }

    /// The tools, or why there are none. No trouble with them is a reason to give no verdict.
    fn tools(&self, runner: &mut Runner) -> Result<&Tools, &String> {
        let build = || self.build_tools(runner).unwrap_or_else(|error| Err(format!("{error:#}")));
        self.tools.get_or_init(build).as_ref()
    }

    fn build_tools(&self, runner: &mut Runner) -> Result<Result<Tools, String>> {
        let layout = &self.layout;
        let Some(name) = &layout.validator else { return Ok(Err("there is no validator".into())) };
        let language = |name: &str| layout.language(name).expect("the layout lists only sources");
        let source = SourceFile::read(&layout.dir.join(name), language(name))?;
        if !source.text.contains("registerValidation") {
            return Ok(Err(format!("{name} does not use testlib")));
        }
        let mut grower = match Grower::build(runner, &self.builder, source)? {
            Ok(grower) => grower,
            Err(said) => {
                let error = said.lines().find(|line| line.contains("error")).unwrap_or_default();
                return Ok(Err(format!("{name} cannot be built to run backwards: {error}")));
            }
        };
        let samples = self.samples(runner)?;
        if !grower.study(runner, samples)? {
            return Ok(Err("there is no small input that the grower can learn from".into()));
        }

        let mut solutions = Vec::new();
        for name in &layout.right_solutions {
            let program = match Helper::build(runner, layout, name, &self.builder) {
                Ok(helper) => helper.program,
                Err(error) if solutions.is_empty() => return Err(error),
                Err(_) => continue,
            };
            let time = language(name).time_limit(&self.limits()).mul_f64(SHARE_OF_TIME);
            let limits = Limits::new(time, Some(language(name).memory_limit(&self.limits())));
            solutions.push((program, Limits { wall: time + Limits::HELPER.wall, ..limits }));
        }
        Ok(Ok(Tools { grower, solutions }))
    }

    /// Small legal inputs: the stored ones, and some from each generator.
    fn samples(&self, runner: &mut Runner) -> Result<Vec<Vec<u8>>> {
        let stored = self.layout.inputs.iter().map(|name| self.layout.dir.join(name));
        let mut texts: Vec<Vec<u8>> =
            stored.map(|path| files::read_decoded(&path)).try_collect()?;
        let deadline = runner.worked() + SAMPLING_TIME;
        for (seed, name) in self.layout.generators.iter().cycle().take(SAMPLES).enumerate() {
            if runner.worked() < deadline {
                let generator = self.program(name).with([seed.to_string()]);
                texts.push(runner.run_on_text(&generator, b"", Limits::HELPER)?.stdout);
            }
        }
        let mut samples = Vec::new();
        for text in texts.iter().filter(|text| text.len() <= LARGEST_SAMPLE).unique() {
            samples.extend(unless_at_fault(self.legal_form(runner, text))?.and_then(Result::ok));
        }
        Ok(samples)
    }
}

impl Bench for Workshop<'_> {
    fn make(&mut self, recipe: Recipe) -> Result<Result<Input, Loss>> {
        if self.runner.worked() > self.deadline {
            return Ok(Err(Loss::OutOfTime));
        }
        self.folder.grown_input(self.runner, recipe)
    }

    fn keep(&mut self, recipe: Recipe, input: Vec<u8>) -> Result<Result<(), Loss>> {
        let mut answer = None;
        for (program, limits) in &self.tools.solutions {
            let run = self.runner.run_on_text(program, &input, *limits)?;
            match run.end {
                End::Exit(0) if run.time() <= limits.time => {}
                End::Exit(0) | End::OverTime | End::OverMemory | End::OverOutput => {
                    return Ok(Err(Loss::TooHard))
                }
                _ => return Ok(Err(Loss::Unanswered)),
            }
            // The first is compared with itself, which shows whether the checker can take it.
            let answer = answer.get_or_insert_with(|| run.stdout.clone());
            let check = self.folder.comparison.check(self.runner, &input, &run.stdout, answer);
            match unless_at_fault(check)? {
                Some(None) => {}
                Some(Some(_)) => return Ok(Err(Loss::Disputed)),
                None => return Ok(Err(Loss::Unanswered)),
            }
        }
        self.cases.push((recipe.label(&input), recipe));
        let answer = answer.expect("the reference solution is among the tools");
        self.cache.keep_grown(recipe, &Case { input, answer, from_tuned_solver: false });
        Ok(Ok(()))
    }
}

/// A grown input that breaks one of the problem's programs is only dropped.
fn unless_at_fault<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is::<ProblemFault>() => Ok(None),
        result => result.map(Some),
    }
}
