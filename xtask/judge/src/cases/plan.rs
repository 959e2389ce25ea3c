//! Lists the cases of each stage. None is made until it is loaded.

use anyhow::Result;
use itertools::Itertools;

use super::Cases;
use crate::build::helpers::Variant;
use crate::error::unusable;
use crate::language::Language;
use crate::problem::protocol::Generate;
use crate::problem::{Case, Fixed, Helper, Kind, Problem, Stored};
use crate::run::{Pool, Runner};

/// The validators see this many random cases at once. If all are legal, they see a later one only
/// when a solution fails on it, since an illegal case that passes does no harm.
pub const ALWAYS_VALIDATED: u32 = 100;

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

/// The programs to build beside the solutions. A validator takes longer, and waits for the examples.
pub fn first_helpers(problem: &Problem) -> Vec<(&Helper, Variant)> {
    let reference = problem.right_solutions.first().filter(|_| !problem.is_complete);
    let helpers = problem.checkers.iter().chain(reference.map(|right| &right.helper));
    helpers.map(|helper| (helper, Variant::Plain)).collect()
}

impl<'a> Cases<'a> {
    pub fn stored(&self) -> Vec<Planned<'a>> {
        let planned = |stored: &'a Stored| Planned {
            kind: Kind::Stored,
            label: stored.label.clone(),
            recipe: Recipe::Stored(stored),
        };
        self.oracle.problem.stored.iter().map(planned).collect()
    }

    /// Builds what makes and checks inputs, side by side.
    pub fn prepare(&self, pool: &mut Pool) {
        let problem = self.oracle.problem;
        let generators = problem
            .generators
            .iter()
            .filter(|_| self.options.cases != Some(0))
            .map(|generator| &generator.helper);
        let validators = problem.validators.iter().map(|validator| &validator.helper);
        let makers =
            validators.chain(generators).chain(problem.fixed.iter().map(|fixed| &fixed.helper));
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
}

/// The size of a crate's random case. It grows from 3 to 100, and half of the cases have 10 or less,
/// since most faults show in small ones.
fn size(index: u32, count: u32) -> u32 {
    const SMALLEST: f64 = 3.0;
    const LARGEST: f64 = 100.0;
    let progress = f64::from(index) / f64::from(count);
    (SMALLEST * (LARGEST / SMALLEST).powf(progress.powf(1.5))).round() as u32
}
