//! The cases of a problem: stored, generated and grown inputs, each with its answer.

mod cache;
mod doubt;
mod growing;
mod last_failure;
mod oracle;
mod time_limit;

use std::collections::HashMap;
use std::sync::Mutex;

use anyhow::{bail, Result};
use itertools::Itertools;

use crate::build::helpers::Variant;
use crate::error::{unusable, usable};
use crate::language::{Language, StatedLimits};
use crate::options::{Input, Options};
use crate::problem::protocol::Generate;
use crate::problem::{Case, Fixed, Helper, Kind, Problem, Stored};
use crate::run::{Pool, Runner};
use crate::store::Store;
use crate::{check, files, show};
use cache::Cache;
pub use doubt::question;
use growing::Growing;
pub use last_failure::LastFailure;
pub use oracle::{Effort, Oracle};

/// The validators see this many random cases at once. If all are legal, they see a later one only
/// when a solution fails on it, since an illegal case that passes does no harm.
pub const ALWAYS_VALIDATED: u32 = 100;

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

pub struct Planned<'a> {
    pub kind: Kind,
    /// How a report names it: "the fixture two-wings".
    pub label: String,
    pub recipe: Recipe<'a>,
}

pub enum Recipe<'a> {
    Ready(Case),
    Stored(&'a Stored),
    Random {
        generator: &'a Helper,
        args: Vec<String>,
        is_unchecked: bool,
    },
    /// A random case that the grower makes from this seed.
    Small(u64),
    Fixed(&'a Fixed, Vec<String>),
    /// A case in the grower's style of this number.
    Grown(usize),
}

/// The programs that a failure on an example needs, the slowest to compile first.
pub fn first_helpers(problem: &Problem) -> Vec<(&Helper, Variant)> {
    let validators = problem.validators.iter().map(|validator| &validator.helper);
    let reference = problem.right_solutions.first().map(|right| &right.helper);
    let for_doubts = validators.chain(reference).filter(|_| !problem.is_complete);
    problem.checkers.iter().chain(for_doubts).map(|helper| (helper, Variant::Plain)).collect()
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

    pub fn stored(&self) -> Vec<Planned<'a>> {
        let planned = |stored: &'a Stored| Planned {
            kind: Kind::Stored,
            label: stored.label.clone(),
            recipe: Recipe::Stored(stored),
        };
        self.oracle.problem.stored.iter().map(planned).collect()
    }

    /// Builds what makes inputs, side by side.
    pub fn prepare(&self, pool: &mut Pool) {
        let problem = self.oracle.problem;
        let generators = problem
            .generators
            .iter()
            .filter(|_| self.options.cases != Some(0))
            .map(|generator| &generator.helper);
        let makers = generators.chain(problem.fixed.iter().map(|fixed| &fixed.helper));
        let stand_in = self.growing.validator().ok().filter(|_| self.grows());
        let wanted = makers
            .map(|helper| (helper, Variant::Plain))
            .chain(stand_in.map(|helper| (helper, Variant::StandIn)));
        self.oracle.helpers.build_beside(pool, &wanted.collect_vec(), &[(); 0], |_, ()| ());
    }

    /// Whether the number of random cases may give way to time.
    pub fn has_a_budget(&self) -> bool {
        self.options.cases.is_none()
    }

    /// The random cases for a solution in this language, from each generator in turn. Without a
    /// generator, the grower makes them.
    pub fn random(
        &self,
        runner: &mut Runner,
        language: &Language,
        trusts_generators: bool,
    ) -> Vec<Planned<'a>> {
        let count = self.options.cases.unwrap_or(if language.starts_slowly() { 400 } else { 1000 });
        // Each `--seed` has a million of its own.
        let seed =
            |index: u32| self.options.seed.wrapping_mul(1_000_000).wrapping_add(index.into());
        let planned = |maker: String, recipe| Planned {
            kind: Kind::Random,
            label: format!("a random case ({maker})"),
            recipe,
        };
        let generators = &self.oracle.problem.generators;
        if generators.is_empty() && self.grows() && self.growing.styles(runner).is_ok() {
            let small = |seed| planned(format!("from the validator, {seed}"), Recipe::Small(seed));
            return (0..count).map(seed).map(small).collect();
        }
        let generated = (0..count).zip(generators.iter().cycle()).map(|(index, generator)| {
            let (maker, args) = if generator.takes_a_size {
                let args = Generate::Random { seed: seed(index), size: size(index, count) }.args();
                (args.join(" "), args)
            } else {
                // A generator may read its seed into 32 bits.
                let seed = seed(index) % i32::MAX as u64;
                (format!("{} {seed}", generator.helper.name), vec![seed.to_string()])
            };
            let is_unchecked = trusts_generators && index >= ALWAYS_VALIDATED;
            planned(maker, Recipe::Random { generator: &generator.helper, args, is_unchecked })
        });
        generated.collect()
    }

    pub fn fixed(&self) -> Vec<Planned<'a>> {
        let planned = |fixed: &'a Fixed| {
            let shape = fixed
                .shape
                .as_deref()
                .map(|name| Generate::Shape { name, seed: self.options.seed });
            let args = shape.map(|shape| shape.args()).unwrap_or_default();
            let label = match fixed.kind {
                Kind::Shape => format!("a full-size case ({})", args.join(" ")),
                Kind::Extreme => format!("a case at the limits ({})", args.join(" ")),
                _ => format!("the input from {}", fixed.helper.name),
            };
            Planned { kind: fixed.kind, label, recipe: Recipe::Fixed(fixed, args) }
        };
        let problem = self.oracle.problem;
        problem
            .fixed
            .iter()
            .filter(|fixed| problem.solves() || fixed.answer.is_some())
            .map(planned)
            .collect()
    }

    /// Whether it is up to the grower to reach full size.
    fn grows(&self) -> bool {
        let problem = self.oracle.problem;
        !self.options.no_grow && !problem.is_complete && problem.binary.is_none()
    }

    pub fn grown(&self, runner: &mut Runner) -> Result<Vec<Planned<'a>>> {
        if self.options.no_grow {
            unusable!("--no-grow was given");
        }
        let styles = if self.grows() { self.growing.styles(runner)? } else { Vec::new() };
        let planned = |(index, style)| Planned {
            kind: Kind::Grown,
            label: format!("a grown case ({style})"),
            recipe: Recipe::Grown(index),
        };
        Ok(styles.into_iter().enumerate().map(planned).collect())
    }

    /// Makes a planned case, or takes it from the cache.
    pub fn load(&self, runner: &mut Runner, planned: &Planned) -> Result<Case> {
        let oracle = self.oracle;
        let mut case = match &planned.recipe {
            Recipe::Ready(case) => return Ok(case.clone()),
            Recipe::Stored(stored) => return self.stored_case(runner, stored),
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
        }?;
        case.checker_flags = oracle.problem.checker_flags.clone();
        Ok(case)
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
        case.checker_flags =
            stored.checker_flags.as_ref().unwrap_or(&problem.checker_flags).clone();
        Ok(case)
    }

    /// A legal input with a right solution's answer.
    fn answered(&self, runner: &mut Runner, input: Vec<u8>) -> Result<Case> {
        let key = files::hash_bytes(&input);
        let case =
            self.cached(runner, key, |runner| self.oracle.answer(runner, input, Effort::Thorough))?;
        Ok(Case { checker_flags: self.oracle.problem.checker_flags.clone(), ..case })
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
        let key = files::hash((key, self.oracle.version(runner)?));
        if let Some(case) = self.cache.case(key) {
            return Ok(case);
        }
        let before = runner.worked();
        let mut case = make(runner)?;
        case.cost = runner.worked() - before;
        self.cache.keep_case(key, &case);
        Ok(case)
    }
}

/// The size of a crate's random case. It grows from 3 to 100, and half of the cases have 10 or less,
/// since most faults show in small ones.
fn size(index: u32, count: u32) -> u32 {
    const SMALLEST: f64 = 3.0;
    const LARGEST: f64 = 100.0;
    let progress = f64::from(index) / f64::from(count);
    (SMALLEST * (LARGEST / SMALLEST).powf(progress.powf(1.5))).round() as u32
}
