//! Tries recipes until about ten of them have given a case that counts.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// How the values of a list are chosen. The order is that of `Fill` in choose.h.
#[derive(Clone, Copy)]
pub enum Fill {
    Random,
    Least,
    Greatest,
    Equal,
    Rising,
    Falling,
    /// Mostly free cells, or least values.
    Open,
    /// Mostly greatest values.
    Dense,
    /// The longest ranges and largest rectangles, or else least and greatest in turn. Of numbers
    /// that stand alone only the last is great, which makes many small steps.
    Apart,
    Sampled,
}

/// A name, the fill of the numbers that stand alone, and the fill of lists. The most telling come
/// first, since the time may not suffice for all.
pub const STYLES: [(&str, Fill, Fill); 11] = [
    ("random values", Fill::Greatest, Fill::Random),
    ("greatest values", Fill::Greatest, Fill::Greatest),
    ("open, or mostly least values", Fill::Greatest, Fill::Open),
    ("rising values", Fill::Falling, Fill::Rising),
    ("falling values", Fill::Rising, Fill::Falling),
    ("least values", Fill::Greatest, Fill::Least),
    ("values far apart", Fill::Apart, Fill::Apart),
    ("values like the generator's", Fill::Greatest, Fill::Sampled),
    ("equal values", Fill::Random, Fill::Equal),
    ("dense, or mostly greatest values", Fill::Least, Fill::Dense),
    ("the generator's own words and numbers", Fill::Sampled, Fill::Sampled),
];

/// The styles that are likeliest to be legal, with which a cap is sought.
const PROBES: [usize; 5] = [0, 2, 3, 5, 7];
/// Where sizes nest, so many of the styles are tried both with one case and with many.
const TRIED_TWICE: usize = 2;
const ATTEMPTS: u32 = 4;

/// Limits are round numbers: one of these, times a power of ten.
const ROUND: [u64; 5] = [10, 15, 20, 30, 50];
const NO_CAP: u64 = i64::MAX as u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Recipe {
    pub(super) seed: u64,
    /// An index into [`STYLES`].
    pub(super) style: usize,
    /// Attempt 0 heeds only the stated ranges, and 1 also the samples' habits. The later ones keep
    /// to plain content, and step back a little from the limits.
    pub(super) attempt: u32,
    /// Where sizes nest, as in test cases: many of them, or else only one.
    pub(super) many: bool,
    /// No size exceeds this. With `many`, it holds only for the inner sizes.
    pub(super) cap: u64,
    /// Sizes are this many times smaller than they could be.
    pub divisor: u64,
}

/// How near one size came to its limit.
pub struct Gauge {
    pub name: String,
    pub reached: i64,
    pub limit: i64,
}

pub struct Input {
    pub text: Vec<u8>,
    /// Each under the number of the place where the validator reads it.
    pub gauges: BTreeMap<u32, Gauge>,
    pub has_inner_sizes: bool,
}

/// Why a recipe gave no case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Loss {
    TooHard,
    Unanswered,
    Disputed,
    TooLarge,
    Illegal,
    OutOfTime,
}

/// The programs that the search runs.
pub trait Bench {
    /// The recipe's input, if it is legal.
    fn make(&mut self, recipe: Recipe) -> Result<Result<Input, Loss>>;
    /// Keeps the input as a case, if the right solutions settle its answer.
    fn keep(&mut self, recipe: Recipe, text: Vec<u8>) -> Result<Result<(), Loss>>;
}

#[derive(Default)]
pub struct Search {
    pub dropped: Vec<Loss>,
    /// Why sizes were cut, if they were.
    pub cut_by: Option<Loss>,
    /// The best that each size reached in a case that was kept.
    gauges: BTreeMap<u32, Gauge>,
    /// A size that the validator allows, while it refuses one more.
    proven_cap: Option<u64>,
    kept: usize,
    seen: HashSet<u64>,
    /// What was made while a cap was sought, and need not be made again.
    made: HashMap<Recipe, Result<(Recipe, Input), Loss>>,
    has_inner_sizes: bool,
}

impl Gauge {
    fn share(&self) -> f64 {
        self.reached.clamp(0, self.limit.max(0)) as f64 / self.limit as f64
    }
}

impl Search {
    pub fn run(bench: &mut dyn Bench, seed: u64) -> Result<Self> {
        let mut search = Self::default();
        let start = Recipe { seed, style: 0, attempt: 0, many: false, cap: NO_CAP, divisor: 1 };
        let mut one = search.capped(bench, start)?;
        search.try_styles(bench, &mut one, 0..TRIED_TWICE)?;
        let mut rest = one;
        if search.has_inner_sizes {
            let mut many = search.capped(bench, Recipe { many: true, ..start })?;
            let is_answered = search.try_styles(bench, &mut many, 0..TRIED_TWICE)?;
            if is_answered && many.cap == NO_CAP {
                rest = many;
            }
        }
        search.try_styles(bench, &mut rest, TRIED_TWICE..STYLES.len())?;
        if rest.many && search.shortfall().is_some() {
            search.try_styles(bench, &mut one, TRIED_TWICE..STYLES.len())?;
        }
        Ok(search)
    }

    /// The size that stayed furthest from its limit, unless all came within a tenth of theirs.
    pub fn shortfall(&self) -> Option<&Gauge> {
        let short = self.gauges.values().filter(|gauge| gauge.share() < 0.9);
        let unproven = short.filter(|gauge| self.proven_cap != Some(gauge.reached as u64));
        unproven.min_by(|a, b| a.share().total_cmp(&b.share()))
    }

    /// The recipe with the greatest cap that gives a legal input.
    fn capped(&mut self, bench: &mut dyn Bench, recipe: Recipe) -> Result<Recipe> {
        // The last style is legal only because its words stay small.
        let Err(loss) = self.probe(bench, recipe, 0..STYLES.len() - 1)? else { return Ok(recipe) };
        self.cut_by.get_or_insert(loss);
        let round = (0..6).flat_map(|power| ROUND.map(|round| round * 10_u64.pow(power)));
        let caps: Vec<u64> = [2, 5].into_iter().chain(round).collect();
        let mut best = recipe;
        let mut untried = &caps[..];
        while let (below, &[cap, ref above @ ..]) = untried.split_at(untried.len() / 2) {
            untried = below;
            if self.probe(bench, Recipe { cap, ..recipe }, PROBES)?.is_ok() {
                (best.cap, untried) = (cap, above);
            }
        }
        // That a large round size is the very last legal one is no chance.
        if !recipe.many && (100..NO_CAP).contains(&best.cap) {
            let next = self.probe(bench, Recipe { cap: best.cap + 1, ..recipe }, PROBES)?;
            self.proven_cap = (next == Err(Loss::Illegal)).then_some(best.cap);
        }
        Ok(best)
    }

    /// Whether one of the styles is legal.
    fn probe(
        &mut self,
        bench: &mut dyn Bench,
        recipe: Recipe,
        styles: impl IntoIterator<Item = usize>,
    ) -> Result<Result<(), Loss>> {
        let mut losses = Vec::new();
        for recipe in styles.into_iter().map(|style| Recipe { style, ..recipe }) {
            let made = self.first_legal(bench, recipe)?;
            let loss = made.as_ref().err().copied();
            self.made.insert(recipe, made);
            let Some(loss) = loss else { return Ok(Ok(())) };
            losses.push(loss);
            // Many cases are worth having only in every style.
            if recipe.many && loss == Loss::TooLarge {
                break;
            }
        }
        Ok(Err(losses.into_iter().min().expect("there are styles")))
    }

    /// Whether the right solutions answered all that was legal. While they answer nothing within
    /// the limits, the sizes shrink.
    fn try_styles(
        &mut self,
        bench: &mut dyn Bench,
        recipe: &mut Recipe,
        styles: Range<usize>,
    ) -> Result<bool> {
        let mut is_answered = true;
        for style in styles {
            let Err(loss) = self.try_style(bench, Recipe { style, ..*recipe })? else { continue };
            if loss == Loss::TooHard && self.kept == 0 && self.dropped.contains(&loss) {
                self.cut_by = Some(loss);
                recipe.divisor *= 4;
            }
            is_answered &= loss == Loss::Illegal;
            self.dropped.push(loss);
        }
        Ok(is_answered)
    }

    fn try_style(&mut self, bench: &mut dyn Bench, recipe: Recipe) -> Result<Result<(), Loss>> {
        let (recipe, input) = match self.first_legal(bench, recipe)? {
            Ok(legal) => legal,
            Err(loss) => return Ok(Err(loss)),
        };
        if !self.seen.insert(plumbing::hash_bytes(&input.text)) {
            return Ok(Ok(()));
        }
        if let Err(loss) = bench.keep(recipe, input.text)? {
            return Ok(Err(loss));
        }
        self.kept += 1;
        for (site, gauge) in input.gauges {
            if self.gauges.get(&site).is_none_or(|best| best.share() < gauge.share()) {
                self.gauges.insert(site, gauge);
            }
        }
        Ok(Ok(()))
    }

    fn first_legal(
        &mut self,
        bench: &mut dyn Bench,
        recipe: Recipe,
    ) -> Result<Result<(Recipe, Input), Loss>> {
        if let Some(made) = self.made.remove(&recipe) {
            return Ok(made);
        }
        for recipe in (0..ATTEMPTS).map(|attempt| Recipe { attempt, ..recipe }) {
            match bench.make(recipe)? {
                Err(Loss::Illegal) => {}
                made => {
                    self.has_inner_sizes |= made.as_ref().is_ok_and(|input| input.has_inner_sizes);
                    return Ok(made.map(|input| (recipe, input)));
                }
            }
        }
        Ok(Err(Loss::Illegal))
    }
}
