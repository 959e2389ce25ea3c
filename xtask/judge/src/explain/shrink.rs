//! Makes a failing input smaller, knowing nothing of the problem.
//!
//! The shrinker guesses the input's [`format`], for instance which number counts the rows, and
//! offers smaller inputs that fit its guesses. The problem's validator throws out the wrong
//! guesses. Every candidate removes something, lowers it or moves it towards the top left, so the
//! search ends. What a candidate leaves alone stays byte for byte, since validators are strict
//! about blanks and line ends.

mod cases;
mod cells;
mod coordinates;
mod cuts;
mod flatten;
mod format;
mod input;
mod numbers;
mod stretches;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use anyhow::Result;

use format::Format;
use input::Candidate;

/// One way to make candidates.
enum Pass {
    /// Works on stretches of a given length. The length is halved until it is 1.
    Halving(for<'a> fn(&'a Format, usize) -> Vec<Candidate<'a>>),
    /// Starts over after each gain, which is worth it for a short list of bold candidates.
    Restarting(for<'a> fn(&'a Format) -> Vec<Candidate<'a>>),
    /// Goes through its candidates once.
    Plain(for<'a> fn(&'a Format) -> Vec<Candidate<'a>>),
}

/// Passes that gain much for few runs. They are repeated until none of them gains anything.
const COARSE: [Pass; 9] = [
    Pass::Restarting(cases::remove),
    Pass::Plain(cuts::halve),
    Pass::Restarting(cuts::trim),
    Pass::Halving(coordinates::cut_and_shift),
    Pass::Halving(cuts::coarse),
    Pass::Halving(words::remove),
    Pass::Plain(numbers::lower_in_headers),
    Pass::Plain(coordinates::close_gaps),
    Pass::Halving(cells::replace),
];

/// Passes that take many runs. After one gains something, the coarse passes have their turn again.
const FINE: [Pass; 7] = [
    Pass::Plain(numbers::lower_equal),
    Pass::Plain(numbers::lower_in_tables),
    Pass::Plain(cuts::fine),
    Pass::Plain(cells::move_up_and_left),
    Pass::Plain(cells::replace_and_count),
    Pass::Plain(cells::replace_and_cut),
    Pass::Plain(flatten::flatten),
];

/// Offers ever smaller inputs to `still_fails`, going on from each one that it accepts, until
/// there are no more or the search `is_over`.
pub fn shrink(
    input: &str,
    is_over: impl Fn() -> bool,
    still_fails: impl FnMut(&str) -> Result<bool>,
) -> Result<()> {
    let hasher = RandomState::new();
    let tried = HashSet::from([hasher.hash_one(input)]);
    let smallest = Format::guess(input.to_string());
    let mut search = Search { smallest, tried, hasher, is_over: &is_over, still_fails };
    loop {
        let mut gained = false;
        for pass in &COARSE {
            gained |= search.run(pass)?;
        }
        for pass in &FINE {
            gained = gained || search.run(pass)?;
        }
        if !gained {
            return Ok(());
        }
    }
}

struct Search<'a, F> {
    smallest: Format,
    /// The hash of every input that was offered. Different guesses often give the same candidate.
    tried: HashSet<u64>,
    hasher: RandomState,
    is_over: &'a dyn Fn() -> bool,
    still_fails: F,
}

impl<F: FnMut(&str) -> Result<bool>> Search<'_, F> {
    /// Says whether the pass gained anything.
    fn run(&mut self, pass: &Pass) -> Result<bool> {
        match pass {
            Pass::Plain(candidates) => self.sweep(candidates),
            Pass::Restarting(candidates) => {
                let mut gained = false;
                while self.accept_first(candidates, 0)?.is_some() {
                    gained = true;
                }
                Ok(gained)
            }
            Pass::Halving(candidates) => {
                let mut gained = false;
                let mut length = self.smallest.input.text().len().next_power_of_two();
                while length > 0 {
                    gained |= self.sweep(|format| candidates(format, length))?;
                    length /= 2;
                }
                Ok(gained)
            }
        }
    }

    /// Goes through the candidates once. When one is accepted, the list is made anew and the sweep
    /// carries on from the same place in it, because those before it would mostly be refused again.
    fn sweep(&mut self, candidates: impl Fn(&Format) -> Vec<Candidate<'_>>) -> Result<bool> {
        let mut gained = false;
        let mut from = 0;
        while let Some(place) = self.accept_first(&candidates, from)? {
            gained = true;
            from = place;
        }
        Ok(gained)
    }

    /// Accepts the first candidate that still fails, from place `from` on, and returns its place.
    fn accept_first(
        &mut self,
        candidates: impl Fn(&Format) -> Vec<Candidate<'_>>,
        from: usize,
    ) -> Result<Option<usize>> {
        if (self.is_over)() {
            return Ok(None);
        }
        let mut accepted = None;
        for (place, candidate) in candidates(&self.smallest).iter().enumerate().skip(from) {
            if (self.is_over)() {
                break;
            }
            let text = candidate();
            if self.tried.insert(self.hasher.hash_one(&text)) && (self.still_fails)(&text)? {
                accepted = Some((place, text));
                break;
            }
        }
        let Some((place, text)) = accepted else { return Ok(None) };
        self.smallest = Format::guess(text);
        Ok(Some(place))
    }
}
