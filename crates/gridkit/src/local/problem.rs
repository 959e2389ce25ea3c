use std::ops::RangeInclusive;

use super::{Picture, Rng};
use crate::{InputError, Scanner};

/// A named, full-size input: the function gets the side of the grid and gives the input's text.
pub type Shape = (&'static str, fn(&mut Rng, usize) -> String);

type Tool<I, Output> = Option<fn(&I) -> Output>;

/// A problem with input `I` and answer `A`, and the command line that goes with it.
///
/// Only the parser and the solver are required.
///
/// ```no_run
/// use gridkit::local::Problem;
///
/// fn main() -> std::process::ExitCode {
///     let parse = |scanner: &mut gridkit::Scanner| scanner.numbers([("N", 0..=1000_u32)]);
///     Problem::new("triangle", "1.0.0", parse, |[n]| n * (n + 1) / 2)
///         .reference(|&[n]| (1..=n).sum())
///         .random(|rng, size| format!("{}\n", rng.within(0..=size)))
///         .run()
/// }
/// ```
#[must_use]
pub struct Problem<I, A> {
    pub(super) name: &'static str,
    pub(super) version: &'static str,
    pub(super) about: &'static str,
    pub(super) parse: fn(&mut Scanner) -> Result<I, InputError>,
    pub(super) solve: fn(I) -> A,
    pub(super) numeric: bool,
    pub(super) strict: Tool<I, Result<(), String>>,
    pub(super) reference: Tool<I, A>,
    pub(super) clean: Tool<I, String>,
    pub(super) explain: Tool<I, (A, Picture)>,
    pub(super) random: Option<fn(&mut Rng, usize) -> String>,
    pub(super) shapes: &'static [Shape],
    pub(super) full_side: usize,
}

impl<I, A> Problem<I, A> {
    /// A problem that can parse and solve.
    pub fn new(
        name: &'static str,
        version: &'static str,
        parse: fn(&mut Scanner) -> Result<I, InputError>,
        solve: fn(I) -> A,
    ) -> Self {
        Self {
            name,
            version,
            about: "",
            parse,
            solve,
            numeric: false,
            strict: None,
            reference: None,
            clean: None,
            explain: None,
            random: None,
            shapes: &[],
            full_side: 0,
        }
    }

    /// The first line of `--help`.
    pub fn about(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    /// Says that the input is all numbers, so that commas, semicolons and the spaces of a web page
    /// can count as blanks, and its dashes as minus signs.
    pub fn numeric(self) -> Self {
        Self { numeric: true, ..self }
    }

    /// For `--strict`: names a limit or promise of the judge that the input breaks.
    pub fn strict(self, check: fn(&I) -> Result<(), String>) -> Self {
        Self { strict: Some(check), ..self }
    }

    /// For `--reference`: the statement, followed literally.
    pub fn reference(self, solve: fn(&I) -> A) -> Self {
        Self { reference: Some(solve), ..self }
    }

    /// For `--clean`: the input's text as the judge would write it.
    pub fn clean(self, text: fn(&I) -> String) -> Self {
        Self { clean: Some(text), ..self }
    }

    /// For `--explain` and `--svg`: the answer, found without the solver, and a picture of why.
    pub fn explain(self, explain: fn(&I) -> (A, Picture)) -> Self {
        Self { explain: Some(explain), ..self }
    }

    /// For `--generate`: a random input within the judge's limits. The function gets a size from
    /// 1 to 100, roughly the longest side to use.
    pub fn random(self, generate: fn(&mut Rng, usize) -> String) -> Self {
        Self { random: Some(generate), ..self }
    }

    /// For `--generate SHAPE`: the inputs that show a slow solution. Each gets `full_side`, the
    /// judge's largest side, times the square root of `--scale`.
    pub fn shapes(self, full_side: usize, shapes: &'static [Shape]) -> Self {
        Self { shapes, full_side, ..self }
    }
}

/// For [`Problem::strict`]: checks one of the judge's limits.
///
/// ```
/// let broken = gridkit::local::check_limit("N", 3, 4..=50).unwrap_err();
/// assert_eq!(broken, "N is 3, but must be from 4 to 50");
/// ```
pub fn check_limit(name: &str, value: usize, limit: RangeInclusive<usize>) -> Result<(), String> {
    if limit.contains(&value) {
        return Ok(());
    }
    Err(format!("{name} is {value}, but must be from {} to {}", limit.start(), limit.end()))
}
