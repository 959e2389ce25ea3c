//! The cases of a problem: stored, generated and grown inputs, each with its answer.

mod cache;
mod doubt;
mod growing;
mod last_failure;
mod oracle;
mod plan;
mod time_limit;

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{bail, Result};

use crate::error::{unusable, usable};
use crate::language::StatedLimits;
use crate::options::{Input, Options};
use crate::problem::{Case, Stored};
use crate::run::{Pool, Runner};
use crate::store::Store;
use crate::{check, files, show};
use cache::Cache;
pub use doubt::{question, question_length};
use growing::Growing;
pub use last_failure::LastFailure;
pub use oracle::{Effort, Oracle};
pub use plan::{first_helpers, Planned, Recipe, ALWAYS_VALIDATED};

/// A generator often repeats a case of up to this many bytes.
const SMALL_CASE: usize = 1024;

pub struct Cases<'a> {
    pub oracle: &'a Oracle<'a>,
    pub growing: Growing<'a>,
    cache: Cache<'a>,
    options: &'a Options,
    /// The small random cases so far, each under its input.
    known: Mutex<HashMap<Vec<u8>, Case>>,
}

impl<'a> Cases<'a> {
    pub fn new(oracle: &'a Oracle<'a>, store: &'a Store, options: &'a Options) -> Result<Self> {
        let cache = Cache { store, dir: store.cases(&oracle.problem.id)? };
        let growing = Growing::new(oracle, cache.clone(), options.seed);
        Ok(Self { oracle, growing, cache, options, known: Mutex::default() })
    }

    /// The problem's limits, with the time measured if it states none.
    pub fn limits(&self, pool: &mut Pool) -> Result<StatedLimits> {
        let mut limits = self.oracle.problem.limits;
        if let Some(rule) =
            self.oracle.problem.time_rule.filter(|_| self.options.time_limit.is_none())
        {
            limits.time = time_limit::by_rule(rule, self.oracle, &self.cache, pool)?;
        }
        Ok(limits)
    }

    /// The case for the user's own input.
    pub fn given(&self, runner: &mut Runner, Input { name, text }: &Input) -> Result<Case> {
        let path = runner.write("given", text)?;
        let input = match usable(self.oracle.read(runner, &path))? {
            Ok(input) => input,
            Err(reason) => bail!("{name} is no input of this problem:\n{}", show::quote(&reason)),
        };
        let problem = self.oracle.problem;
        let trusts_its_solution =
            problem.right_solutions.first().is_some_and(|right| right.is_trusted);
        for stored in problem.stored.iter().filter(|_| problem.is_complete || !trusts_its_solution)
        {
            if let Some((path, _)) = stored.input.as_ref().zip(stored.answer.as_ref())
                && check::words(&files::read_decoded(path)?).eq(check::words(&input))
            {
                return Ok(Case { input, ..self.stored_case(runner, stored)? });
            }
        }
        if !problem.solves() {
            bail!(
                "the input is none of the examples, and the folder has no right solution to answer it\n\
                 help: name one with --against FILE"
            );
        }
        self.answered(runner, input)
    }

    /// Makes a planned case, or takes it from the cache.
    pub fn load(&self, runner: &mut Runner, planned: &Planned) -> Result<Case> {
        let oracle = self.oracle;
        match &planned.recipe {
            Recipe::Ready(case) => Ok(case.clone()),
            Recipe::Stored(stored) => self.stored_case(runner, stored),
            Recipe::Random { generator, args, is_unchecked } => {
                let key = (oracle.program(runner, generator)?.fingerprint, args, is_unchecked);
                self.cached(runner, key, |runner| {
                    let text = oracle.generate(runner, generator, args)?;
                    self.random_case(runner, text, *is_unchecked)
                })
            }
            Recipe::Small(seed) => {
                let key = (self.growing.version(runner)?, "small", seed);
                self.cached(runner, key, |runner| {
                    let text = self.growing.small(runner, *seed)?;
                    self.random_case(runner, text, false)
                })
            }
            Recipe::Fixed(fixed, args) => {
                let answer = fixed.answer.as_deref().map(files::read_decoded).transpose()?;
                let key = (
                    oracle.program(runner, &fixed.helper)?.fingerprint,
                    args,
                    answer.as_deref().map(files::hash_bytes),
                );
                self.cached(runner, key, |runner| {
                    let text = oracle.generate(runner, &fixed.helper, args)?;
                    let input = oracle.legal_form(runner, text)?;
                    match answer {
                        Some(answer) => Ok(Case { input, answer, ..Case::default() }),
                        None => oracle.answer(runner, input, Effort::Thorough),
                    }
                })
            }
            Recipe::Grown(style) => {
                let key = (
                    self.growing.version(runner)?,
                    style,
                    self.options.seed,
                    oracle.problem.limits,
                );
                self.cached(runner, key, |runner| self.growing.case(runner, *style))
            }
        }
    }

    fn stored_case(&self, runner: &mut Runner, stored: &Stored) -> Result<Case> {
        let problem = self.oracle.problem;
        if let Some(reason) = stored.skipped {
            unusable!("{reason}");
        }
        // A folder's validator takes long to build, and an example is nearly always legal.
        let is_unchecked = stored.answer.is_some() && problem.binary.is_none();
        let input = match &stored.input {
            None => Vec::new(),
            Some(path) if is_unchecked => files::with_plain_line_ends(files::read_decoded(path)?),
            Some(_) if stored.answer.is_none() && !problem.solves() => {
                unusable!("it has no answer")
            }
            Some(path) => self.oracle.read(runner, path)?,
        };
        let mut case = match &stored.answer {
            Some(path) => {
                Case { input, answer: files::read_decoded(path)?, is_unchecked, ..Case::default() }
            }
            None => self.answered(runner, input)?,
        };
        case.checker_flags = problem.checker_flags_for(stored);
        Ok(case)
    }

    /// A legal input with a right solution's answer.
    fn answered(&self, runner: &mut Runner, input: Vec<u8>) -> Result<Case> {
        let key = files::hash_bytes(&input);
        self.cached(runner, key, |runner| self.oracle.answer(runner, input, Effort::Thorough))
    }

    fn random_case(&self, runner: &mut Runner, text: Vec<u8>, is_unchecked: bool) -> Result<Case> {
        let known = || self.known.lock().expect("no holder panics");
        if text.len() <= SMALL_CASE
            && let Some(case) = known().get(&text)
        {
            return Ok(case.clone());
        }
        let input = match is_unchecked {
            true => files::with_plain_line_ends(text),
            false => self.oracle.legal_form(runner, text)?,
        };
        let case = Case { is_unchecked, ..self.oracle.answer(runner, input, Effort::Thorough)? };
        if case.input.len() + case.answer.len() <= SMALL_CASE {
            known().insert(case.input.clone(), case.clone());
        }
        Ok(case)
    }

    /// The case under `key` and the versions of the programs that check and answer it.
    fn cached(
        &self,
        runner: &mut Runner,
        key: impl std::hash::Hash,
        make: impl FnOnce(&mut Runner) -> Result<Case>,
    ) -> Result<Case> {
        let key = files::hash((key, self.oracle.version(runner)));
        let checker_flags = self.oracle.problem.checker_flags.clone();
        if let Some(case) = self.cache.case(key) {
            return Ok(Case { checker_flags, ..case });
        }
        let before = runner.worked();
        let made = make(runner)?;
        let case = Case { checker_flags, cost: runner.worked() - before, ..made };
        self.cache.keep_case(key, &case);
        Ok(case)
    }
}
