//! The solver whose answers count as right.

use std::error::Error;
use std::fmt::Display;

use super::input::InputStream;
use super::Problem;

/// A plain solution: it gets the input's text, and reads that with a parser of its own.
pub type Plain<A> = fn(&str) -> Result<A, Box<dyn Error>>;

pub enum Reference<I, A> {
    Plain(Plain<A>),
    /// One that shares the solver's parser.
    Parsed(fn(&I) -> A),
}

impl<I, A: Display> Problem<I, A> {
    pub(super) fn plain_solution(&self) -> Option<Plain<A>> {
        match self.reference {
            Some(Reference::Plain(solve)) => Some(solve),
            _ => None,
        }
    }

    /// The plain solution's answer, or the whole message of its refusal.
    pub(super) fn plain_answer(&self, solve: Plain<A>, stream: InputStream) -> Result<A, String> {
        let label = stream.label();
        let text = stream.text(self.numeric)?;
        solve(&text).map_err(|refusal| format!("{label}{refusal}"))
    }

    /// The reference's answer, if there is a reference. `input` was parsed from `text`.
    pub(super) fn reference_answer(&self, input: &I, text: &[u8]) -> Result<Option<A>, String> {
        match self.reference {
            None => Ok(None),
            Some(Reference::Parsed(solve)) => Ok(Some(solve(input))),
            Some(Reference::Plain(solve)) => {
                self.plain_answer(solve, InputStream::new(text)).map(Some).map_err(|refusal| {
                    format!("the solver accepts this input, but the plain solution says: {refusal}")
                })
            }
        }
    }

    /// The reference's answer, or without one the solver's.
    pub(super) fn right_answer(&self, input: I, text: &[u8]) -> Result<String, String> {
        let answer = self.reference_answer(&input, text)?;
        Ok(answer.unwrap_or_else(|| (self.solve)(input)).to_string())
    }
}
