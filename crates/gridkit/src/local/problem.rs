//! A problem: its parser, its solver and its optional tools.

use std::error::Error;
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::check::{self, Checker};
use super::input::InputStream;
use super::mistake::Variant;
use super::{Mistake, Picture, Rng};
use crate::{InputError, Scanner};

/// A named, full-size input: the function gets the side of the grid and gives the input's text.
pub type Shape = (&'static str, fn(&mut Rng, usize) -> String);

/// A plain solution: it gets the input's text, and reads that with a parser of its own.
pub type Plain<A> = fn(&str) -> Result<A, Box<dyn Error>>;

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
    pub(super) plain: Option<Plain<A>>,
    reference: Tool<I, A>,
    pub(super) clean: Tool<I, String>,
    pub(super) explain: Tool<I, (A, Picture)>,
    pub(super) random: Option<fn(&mut Rng, usize) -> String>,
    pub(super) shapes: &'static [Shape],
    pub(super) extremes: &'static [Shape],
    pub(super) full_side: usize,
    pub(super) mistakes: Vec<Variant<I, A>>,
    pub(super) checker: Option<Checker<I>>,
    pub(super) tolerance: Option<f64>,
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
            plain: None,
            reference: None,
            clean: None,
            explain: None,
            random: None,
            shapes: &[],
            extremes: &[],
            full_side: 0,
            mistakes: Vec::new(),
            checker: None,
            tolerance: None,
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

    /// In place of [`strict`](Self::strict): says that the parser already enforces every limit
    /// of the judge, so that whatever it accepts is legal.
    pub fn strict_parser(self) -> Self {
        self.strict(|_| Ok(()))
    }

    /// For `--plain` and `--reference`: the statement, followed literally, with a parser of its
    /// own. The function gets the input's text, with any rare form rewritten.
    ///
    /// ```
    /// # use gridkit::{local::Problem, Scanner};
    /// # let parse = |scanner: &mut Scanner| scanner.numbers([("N", 0..=1000_u32)]);
    /// let triangle = Problem::new("triangle", "1.0.0", parse, |[n]| n * (n + 1) / 2)
    ///     .plain(|text| Ok((1..=text.trim().parse()?).sum()));
    /// triangle.assert_agreement("4\n");
    /// ```
    pub fn plain(self, solve: fn(&str) -> Result<A, Box<dyn Error>>) -> Self {
        Self { plain: Some(solve), reference: None, ..self }
    }

    /// In place of [`plain`](Self::plain), for `--reference` alone: the statement, followed
    /// literally, on what the solver's parser has read.
    pub fn reference(self, solve: fn(&I) -> A) -> Self {
        Self { reference: Some(solve), plain: None, ..self }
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

    /// For `--generate NAME`: inputs that aim at the limits, to show a wrong solution. The judge
    /// runs each once, and benchmarks leave them out. Each gets the same side as a shape does, so
    /// a problem without shapes still calls `.shapes(full_side, &[])`.
    pub fn extremes(self, extremes: &'static [Shape]) -> Self {
        Self { extremes, ..self }
    }

    /// For `--mistake` and `--probes`: the known mistakes, which the judge names in its report.
    pub fn mistakes(self, mistakes: &[Mistake<I, A>]) -> Self {
        Self { mistakes: mistakes.iter().flat_map(Mistake::variants).collect(), ..self }
    }

    /// For `--check`, where more than one answer is right. The function gets the input, the output
    /// to judge and one right answer, both without blanks at their end, and says why the output is
    /// wrong. It also decides whether the solver, the reference and the explanation agree.
    ///
    /// ```
    /// # use gridkit::{local::Problem, Scanner};
    /// # let parse = |scanner: &mut Scanner| scanner.numbers([("N", 1..=1000_u32)]);
    /// let any_divisor = Problem::new("divisor", "1.0.0", parse, |[n]| n)
    ///     .reference(|_| 1)
    ///     .checker(|&[n], output, _answer| match output.parse::<u32>() {
    ///         Ok(divisor) if divisor > 0 && n % divisor == 0 => Ok(()),
    ///         _ => Err(format!("this is no divisor of {n}")),
    ///     });
    /// any_divisor.assert_agreement("12\n");
    /// ```
    pub fn checker(self, check: fn(&I, &str, &str) -> Result<(), String>) -> Self {
        Self { checker: Some(check), ..self }
    }

    /// Takes the `tolerance` for real numbers, if there is one, from the text of the problem's
    /// manifest: `.tolerance_from(include_str!("../Cargo.toml"))`. The solver, the reference and
    /// the explanation then need to agree only as closely as the judge asks.
    pub fn tolerance_from(self, manifest: &str) -> Self {
        Self { tolerance: check::tolerance_in(manifest), ..self }
    }
}

impl<I, A: Display> Problem<I, A> {
    pub(super) fn has_reference(&self) -> bool {
        self.plain.is_some() || self.reference.is_some()
    }

    /// The plain solution's answer, or the whole message of its refusal.
    pub(super) fn plain_answer(&self, solve: Plain<A>, stream: InputStream) -> Result<A, String> {
        let label = stream.label();
        solve(&stream.text(self.numeric)?).map_err(|refusal| format!("{label}{refusal}"))
    }

    /// The reference's answer, if there is a reference. `input` was parsed from `text`.
    pub(super) fn reference_answer(&self, input: &I, text: &[u8]) -> Result<Option<A>, String> {
        let Some(plain) = self.plain else { return Ok(self.reference.map(|solve| solve(input))) };
        self.plain_answer(plain, InputStream::new(text)).map(Some).map_err(|refusal| {
            format!("the solver accepts this input, but the plain solution says: {refusal}")
        })
    }

    /// The reference's answer, or without one the solver's.
    pub(super) fn right_answer(&self, input: I, text: &[u8]) -> Result<String, String> {
        let answer = self.reference_answer(&input, text)?;
        Ok(answer.unwrap_or_else(|| (self.solve)(input)).to_string())
    }

    /// The input that `text` holds, or the whole message of its refusal.
    pub(super) fn parse_text(&self, text: &[u8]) -> Result<I, String> {
        InputStream::new(text).parse(self.numeric, self.parse)
    }

    /// The same, but the input must also be one that the judge may pose.
    pub(super) fn parse_legal(&self, text: &[u8]) -> Result<I, String> {
        let input = self.parse_text(text)?;
        if let Some(check) = self.strict {
            check(&input).map_err(|broken| format!("outside the judge's rules: {broken}"))?;
        }
        Ok(input)
    }

    /// Whether `output` is as right as `answer` on the input `text`, which only a checker reads.
    /// The error holds any further lines for the message, each after a line end.
    pub(super) fn agree(&self, text: &[u8], output: &str, answer: &str) -> Result<(), String> {
        let Some(checker) = self.checker else {
            return check::compare(output, answer, self.tolerance);
        };
        let input = self.parse_text(text).map_err(|refusal| format!("\n{refusal}"))?;
        checker(&input, output.trim_end(), answer.trim_end())
            .map_err(|reason| format!("\nthe checker says: {reason}"))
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
