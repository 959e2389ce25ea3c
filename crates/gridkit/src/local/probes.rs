//! Chooses the probes: small inputs whose answers show which known mistake a solution makes.
//!
//! Every mistake and the right solver answer some hundred random inputs. The probes are then:
//!
//! 1. the mistakes' own examples;
//! 2. again and again, the input that separates the most pairs of solvers which few probes
//!    separate yet;
//! 3. ordinary inputs of every size, with as many different answers as possible. On these, a
//!    solution that only resembles a known mistake is likely to answer differently.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;

use super::mistake::Variant;
use super::{Problem, Rng};

/// How many random inputs there are to choose from, and the size of the last.
const CANDIDATES: usize = 300;
const LARGEST_SIZE: usize = 12;
/// How many probes should separate each pair of solvers.
const SEPARATIONS: usize = 5;
/// How many probes there are, and how many of them are ordinary at the least. The judge starts a
/// solution once for each.
const PROBES: usize = 48;
const ORDINARY: usize = 12;
/// Only this many variants of each mistake take part in the choice, which keeps it quick.
const VARIANTS: usize = 2;

/// Two solvers, as places in a list of variants. The place after the last is the right solver.
pub type Pair = [usize; 2];

struct Probe {
    text: String,
    /// The answer of each variant, and last the right one.
    answers: Vec<String>,
}

impl Probe {
    fn separates(&self, [first, second]: Pair) -> bool {
        self.answers[first] != self.answers[second]
    }
}

impl<I, A: Display> Problem<I, A> {
    /// The probes, or why an example or a generated input is not legal.
    pub(super) fn probes(&self) -> Result<Vec<String>, String> {
        let variants =
            self.mistakes.iter().filter(|variant| variant.index < VARIANTS).collect_vec();
        let probe = |text: &str| self.probe(text, &variants);
        let examples = self.mistakes.iter().flat_map(|variant| variant.mistake.examples).unique();
        let mut probes: Vec<Probe> = examples.map(|text| probe(text)).try_collect()?;
        let mut candidates: Vec<Probe> =
            self.random_texts().iter().map(|text| probe(text)).try_collect()?;
        candidates.retain(|candidate| probes.iter().all(|probe| probe.text != candidate.text));

        add_separating(&mut probes, &mut candidates, &rival_pairs(&variants));
        add_ordinary(&mut probes, candidates);
        Ok(probes.into_iter().map(|probe| probe.text).collect())
    }

    /// Different random inputs, from small to large.
    fn random_texts(&self) -> Vec<String> {
        let Some(random) = self.random else { return Vec::new() };
        let text = |index: usize| {
            let size = 1 + LARGEST_SIZE * index / CANDIDATES;
            random(&mut Rng::new(index as u64), size)
        };
        (0..CANDIDATES).map(text).unique().collect()
    }

    fn probe(&self, text: &str, variants: &[&Variant<I, A>]) -> Result<Probe, String> {
        let input = self
            .parse_legal(text.as_bytes())
            .map_err(|refusal| format!("a probe is refused: {refusal}\non this input:\n{text}"))?;
        let text = self.clean.map_or_else(|| text.into(), |clean| clean(&input));
        let mut answers =
            variants.iter().map(|variant| variant.solve(&input).to_string()).collect_vec();
        answers.push(self.right_answer(input, text.as_bytes())?);
        Ok(Probe { text, answers })
    }
}

/// The pairs of solvers that must be told apart: all but variants of the same mistake.
pub fn rival_pairs<I, A>(variants: &[&Variant<I, A>]) -> Vec<Pair> {
    let name = |index: usize| variants.get(index).map(|variant| variant.mistake.name);
    let pairs = (0..=variants.len()).array_combinations();
    pairs.filter(|&[first, second]| name(first) != name(second)).collect()
}

fn add_separating(probes: &mut Vec<Probe>, candidates: &mut Vec<Probe>, pairs: &[Pair]) {
    while probes.len() < PROBES - ORDINARY {
        // A pair counts twice as much for each separation that it still lacks.
        let weight = |&pair: &Pair| {
            let separations = probes.iter().filter(|probe| probe.separates(pair)).count();
            (separations < SEPARATIONS).then(|| (pair, 1_usize << (SEPARATIONS - separations)))
        };
        let wanted = pairs.iter().filter_map(weight).collect_vec();
        let gain = |candidate: &Probe| -> usize {
            let separated = wanted.iter().filter(|&&(pair, _)| candidate.separates(pair));
            separated.map(|&(_, weight)| weight).sum()
        };
        // Of equally good candidates, this takes the first, which is the smallest.
        let best = candidates.iter().map(gain).enumerate().min_by_key(|&(_, gain)| Reverse(gain));
        let Some((index, 1..)) = best else { return };
        probes.push(candidates.remove(index));
    }
}

fn add_ordinary(probes: &mut Vec<Probe>, candidates: Vec<Probe>) {
    let mut candidates = Rng::new(1).sample(candidates, CANDIDATES);
    for _ in 0..PROBES.saturating_sub(probes.len()).max(ORDINARY) {
        let with_same_answer = |candidate: &Probe| {
            probes.iter().filter(|probe| probe.answers.last() == candidate.answers.last()).count()
        };
        let Some(rarest) = candidates.iter().map(with_same_answer).position_min() else { return };
        probes.push(candidates.remove(rarest));
    }
}
