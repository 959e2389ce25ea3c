//! Gives the grower a problem's validator and samples, and has its inputs checked and answered.

use std::panic::{catch_unwind, AssertUnwindSafe};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::Result;
use grower::{Grower, Grown, Loss, StandIn};

use super::cache::Cache;
use super::oracle::{Effort, Oracle};
use crate::build::helpers::Variant;
use crate::error::{unusable, usable, Unusable};
use crate::files;
use crate::problem::{Case, Helper};
use crate::run::{End, Limits, Runner};

const SAMPLES: usize = 12;
/// For one run of the stand-in. It only ends a runaway.
const LIMITS: Limits = Limits::HELPER.within(Duration::from_secs(5));

pub struct Growing<'a> {
    oracle: &'a Oracle<'a>,
    cache: Cache<'a>,
    seed: u64,
    version: OnceLock<u64>,
    grower: OnceLock<Result<Result<Grower, Loss>, String>>,
}

impl<'a> Growing<'a> {
    pub(super) fn new(oracle: &'a Oracle<'a>, cache: Cache<'a>, seed: u64) -> Self {
        Self { oracle, cache, seed, version: OnceLock::new(), grower: OnceLock::new() }
    }

    /// The validator that the grower can use.
    pub(super) fn validator(&self) -> Result<&'a Helper> {
        let Some(validator) = self.oracle.problem.validators.first() else {
            unusable!("there is no validator")
        };
        let text = validator.helper.path().map(files::read_text).transpose()?;
        if !text.is_some_and(|text| text.contains("registerValidation")) {
            unusable!("{} does not use testlib", validator.helper.name);
        }
        Ok(&validator.helper)
    }

    /// A number that changes with the validator, the samples and the grower itself.
    pub(super) fn version(&self, runner: &mut Runner) -> Result<u64> {
        if let Some(version) = self.version.get() {
            return Ok(*version);
        }
        let problem = self.oracle.problem;
        let generators = problem.generators.iter().map(|generator| &generator.helper);
        let programs = generators.chain([self.validator()?]);
        let programs: Vec<_> =
            programs.map(|helper| self.oracle.fingerprint(runner, helper)).collect();
        let stored: Vec<_> =
            problem.stored_inputs().map(|path| files::hash_file(path).ok()).collect();
        let judge = std::env::current_exe().and_then(|path| path.metadata()?.modified()).ok();
        Ok(*self.version.get_or_init(|| files::hash((programs, stored, judge))))
    }

    /// The names of the kinds of input that it can grow.
    pub fn styles(&self, runner: &mut Runner) -> Result<Vec<String>> {
        let key = files::hash((self.version(runner)?, "styles"));
        let styles = match self.cache.recall(key) {
            Some(styles) => styles,
            None => {
                let names =
                    |grower: &Grower| grower.styles().iter().map(ToString::to_string).collect();
                let styles = self.study(runner)?.as_ref().map(names).map_err(Loss::to_string);
                self.cache.remember(key, &styles);
                styles
            }
        };
        Ok(styles.map_err(Unusable)?)
    }

    /// Whether the statement seems to give no limit on the number of cases.
    pub fn has_made_up_cases(&self, runner: &mut Runner) -> bool {
        matches!(self.study(runner), Ok(Ok(grower)) if grower.has_made_up_cases())
    }

    /// A full-size case in the style of this number.
    pub(super) fn case(&self, runner: &mut Runner, style: usize) -> Result<Case> {
        let Grown { input, sizes } = self.input(runner, style, 1)?;
        let shortfalls =
            sizes.iter().filter(|size| !size.is_reached()).map(ToString::to_string).collect();
        Ok(Case { shortfalls, ..self.oracle.answer(runner, input, Effort::WithinLimits)? })
    }

    /// A legal input whose sizes are the limits divided by `divisor`.
    pub fn input(&self, runner: &mut Runner, style: usize, divisor: u32) -> Result<Grown> {
        let grown = self.ask(runner, |grower, stand_in| {
            grower.grow(stand_in, grower.styles()[style], self.seed, divisor)
        })?;
        if let Some(complaint) = self.oracle.complaint(runner, &grown.input)? {
            unusable!("it is illegal: {complaint}");
        }
        Ok(grown)
    }

    pub(super) fn small(&self, runner: &mut Runner, seed: u64) -> Result<Vec<u8>> {
        self.ask(runner, |grower, stand_in| grower.small(stand_in, seed))
    }

    fn ask<T>(
        &self,
        runner: &mut Runner,
        work: impl FnOnce(&Grower, StandIn) -> Result<T, Loss>,
    ) -> Result<T> {
        let made = match self.study(runner)? {
            Ok(grower) => self.with_stand_in(runner, |stand_in| work(grower, stand_in))?,
            Err(loss) => Err(*loss),
        };
        Ok(made.map_err(|loss| Unusable(loss.to_string()))?)
    }

    /// No trouble with the grower is a reason to give no verdict.
    fn study(&self, runner: &mut Runner) -> Result<&Result<Grower, Loss>> {
        let mut study = || -> Result<_> {
            let samples = self.oracle.samples(runner, SAMPLES)?;
            usable(self.with_stand_in(runner, |stand_in| Grower::study(stand_in, &samples)))
        };
        let outcome =
            self.grower.get_or_init(|| study().unwrap_or_else(|error| Err(format!("{error:#}"))));
        Ok(outcome.as_ref().map_err(|reason| Unusable(reason.clone()))?)
    }

    /// Work that a limit cut short has no result, so that none is kept.
    fn with_stand_in<T>(&self, runner: &mut Runner, work: impl FnOnce(StandIn) -> T) -> Result<T> {
        let validator = self.validator()?;
        let Ok(built) = self.oracle.helpers.get(runner, validator, Variant::StandIn) else {
            unusable!("{} uses a part of testlib that the grower lacks", validator.name)
        };
        let mut trouble = None;
        let mut stand_in = |input: &[u8]| {
            let run =
                trouble.is_none().then(|| runner.run_on_text(&built.program, input, LIMITS))?;
            match run {
                Ok(run) if run.end != End::OverTime => {
                    return run.succeeded().then_some(run.stdout)
                }
                Ok(_) => {
                    trouble = Some(
                        Unusable(format!("{} is too slow to grow with", validator.name)).into(),
                    )
                }
                Err(error) => trouble = Some(error),
            }
            None
        };
        // The grower guesses at strangers' validators, and one that breaks it costs only its cases.
        let Ok(result) = catch_unwind(AssertUnwindSafe(|| work(&mut stand_in))) else {
            unusable!("the grower failed on {}", validator.name)
        };
        trouble.map_or(Ok(result), Err)
    }
}
