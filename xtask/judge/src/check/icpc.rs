//! The two ways in which an ICPC package checks an output: its default comparison, or a program.

use anyhow::Result;
use itertools::{EitherOrBoth, Itertools};

use crate::error::problem_fault;
use crate::problem::Case;
use crate::run::{for_a_compiler, End, Limits, Program, Runner};
use crate::{files, show};

const RIGHT: End = End::Exit(42);
const WRONG: End = End::Exit(43);

/// The default comparison, token by token.
#[derive(Default)]
pub struct Tokens {
    heeds_case: bool,
    heeds_blanks: bool,
    absolute_error: Option<f64>,
    relative_error: Option<f64>,
}

impl Tokens {
    /// `tolerance` replaces those of the flags.
    pub fn with(flags: &[String], tolerance: Option<f64>) -> Result<Self> {
        let mut rule = Self::default();
        let mut flags = flags.iter();
        while let Some(flag) = flags.next() {
            let mut error = || match flags.next().and_then(|word| word.parse::<f64>().ok()) {
                Some(error) if error >= 0.0 => Ok(Some(error)),
                _ => problem_fault!("the validator flag {flag} needs a number"),
            };
            match flag.as_str() {
                "case_sensitive" => rule.heeds_case = true,
                "space_change_sensitive" => rule.heeds_blanks = true,
                "float_absolute_tolerance" => rule.absolute_error = error()?,
                "float_relative_tolerance" => rule.relative_error = error()?,
                "float_tolerance" => {
                    rule.absolute_error = error()?;
                    rule.relative_error = rule.absolute_error;
                }
                _ => problem_fault!("the default comparison has no validator flag {flag:?}"),
            }
        }
        rule.absolute_error = tolerance.or(rule.absolute_error);
        rule.relative_error = tolerance.or(rule.relative_error);
        Ok(rule)
    }

    /// The line of the output with the first token that differs, counted from 1.
    pub fn first_difference(&self, output: &[u8], answer: &[u8]) -> Option<usize> {
        if output == answer {
            return None;
        }
        // On Windows, a program that prints LF writes CRLF.
        let plain = |text: &[u8]| text.iter().copied().filter(|&byte| byte != b'\r').collect_vec();
        let (output, answer) = match self.heeds_blanks {
            true => (&plain(output)[..], &plain(answer)[..]),
            false => (output, answer),
        };
        let mut pairs = self.tokens(output).zip_longest(self.tokens(answer));
        let agree = |pair: &EitherOrBoth<&[u8]>| pair.both().is_some_and(|(a, b)| self.agree(a, b));
        let token = pairs.find(|pair| !agree(pair))?.left();
        let before =
            token.and_then(|token| output.element_offset(&token[0])).unwrap_or(output.len());
        Some(1 + output[..before].iter().filter(|&&byte| byte == b'\n').count())
    }

    /// The words of a text, and if those count, the runs of blanks between them.
    fn tokens<'a>(&self, text: &'a [u8]) -> impl Iterator<Item = &'a [u8]> {
        let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t'..=b'\r');
        let runs = text.chunk_by(move |a, b| is_blank(a) == is_blank(b));
        runs.filter(move |run| self.heeds_blanks || !is_blank(&run[0]))
    }

    fn agree(&self, output: &[u8], answer: &[u8]) -> bool {
        if output == answer || !self.heeds_case && output.eq_ignore_ascii_case(answer) {
            return true;
        }
        let number = |word| str::from_utf8(word).ok()?.parse().ok().filter(|n: &f64| n.is_finite());
        let Some((actual, expected)) = number(output).zip(number(answer)) else { return false };
        let relative = self.relative_error.map(|error| error * expected.abs());
        self.absolute_error
            .into_iter()
            .chain(relative)
            .any(|allowed| (actual - expected).abs() <= allowed)
    }
}

/// The complaint of an output validator, if it has one.
pub fn check(
    runner: &mut Runner,
    validator: &Program,
    case: &Case,
    output: &[u8],
) -> Result<Option<String>> {
    let feedback = tempfile::tempdir_in(runner.scratch())?;
    let files = [runner.write("input", &case.input)?, runner.write("answer", &case.answer)?];
    let mut args = files.map(|file| for_a_compiler(&file)).to_vec();
    // The folder's name must end in a separator.
    args.push(for_a_compiler(feedback.path()).join(""));
    let program = validator.with(args).with(&case.checker_flags);
    let run = runner.run_on_text(&program, output, Limits::HELPER)?;
    let message = |name: &str| files::read_text(&feedback.path().join(name)).unwrap_or_default();
    let said = message("judgemessage.txt") + &message("teammessage.txt") + &run.stderr;
    match run.end {
        RIGHT => Ok(None),
        WRONG => Ok(Some(said)),
        _ => problem_fault!(
            "the checker failed ({}):\n{}",
            run.ending(),
            show::quote_both_ends(&said)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_flags_decide_what_differs() {
        let cases = [
            ("", "yes  1\r\n\n2", "YES 1 2\n", None),
            ("", "1\n2\n4", "1 2 3", Some(3)),
            ("", "1\n", "1\n2\n", Some(2)),
            ("", "1.0", "1", Some(1)),
            ("case_sensitive", "yes", "YES", Some(1)),
            ("space_change_sensitive", "1 2\r\n", "1 2\n", None),
            ("space_change_sensitive", "1 2", "1 2\n", Some(1)),
            ("float_absolute_tolerance 0.1", "3.14e-2 1000.05", "0.0314 1000", None),
            ("float_absolute_tolerance 0.1", "1001", "1000", Some(1)),
            ("float_relative_tolerance 0.1", "1001", "1000", None),
            ("float_relative_tolerance 0.1", "0.01", "0", Some(1)),
            ("float_tolerance 0.1", "0.01 nan", "0 1", Some(1)),
        ];
        for (flags, output, answer, line) in cases {
            let flags = flags.split_whitespace().map(String::from).collect_vec();
            let rule = Tokens::with(&flags, None).unwrap();
            assert_eq!(
                rule.first_difference(output.as_bytes(), answer.as_bytes()),
                line,
                "{output}"
            );
        }
        assert!(Tokens::with(&["float_tolerance".into()], None).is_err());
    }
}
