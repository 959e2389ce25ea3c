//! Decides whether an output is right. `test-all`, `judge` and `bench` all come here.

mod icpc;
mod testlib;

use anyhow::Result;
pub use gridkit::local::compare::{lines, words, Rule};

use crate::error::problem_fault;
use crate::problem::{protocol, Case, Comparison, IN_FOLDERS};
use crate::run::{Program, Runner};
use crate::show;

/// A problem's comparison, with its checkers built.
pub struct Checker {
    pub comparison: Comparison,
    pub programs: Vec<Program>,
}

/// Why an output is wrong.
#[derive(Debug, PartialEq)]
pub enum Mismatch {
    /// The first line that differs, counted from 1.
    Line(usize),
    /// What the checker said.
    Rejected(String),
}

impl Checker {
    /// What is wrong with `output`, or `None` if it is right.
    pub fn check(
        &self,
        runner: &mut Runner,
        case: &Case,
        output: &[u8],
    ) -> Result<Option<Mismatch>> {
        let difference = |rule: Rule| rule.first_difference(output, &case.answer);
        let ask = match self.comparison {
            Comparison::Text(rule) => return Ok(difference(rule).map(Mismatch::Line)),
            Comparison::Tokens(tolerance) => {
                let rule = icpc::Tokens::with(&case.checker_flags, tolerance)?;
                return Ok(rule.first_difference(output, &case.answer).map(Mismatch::Line));
            }
            Comparison::MissingChecker if difference(IN_FOLDERS).is_none() => return Ok(None),
            Comparison::MissingChecker => problem_fault!(
                "the output is not the reference solution's, but several may be right \
                 (isSpecialJudge), and there is no checker.cpp to decide\n\
                 help: if the answers are real numbers, give --tolerance"
            ),
            Comparison::CrateChecker => protocol::check,
            Comparison::TestlibChecker => testlib::check,
            Comparison::IcpcChecker => icpc::check,
        };
        for program in &self.programs {
            if let Some(complaint) = ask(runner, program, case, output)? {
                return Ok(Some(Mismatch::Rejected(complaint)));
            }
        }
        Ok(None)
    }
}

impl Mismatch {
    /// A heading and a text that say more than the quoted starts of both outputs do.
    pub fn details(&self, output: &[u8], answer: &[u8]) -> Option<(String, String)> {
        const CONTEXT: usize = 40;
        let number = match self {
            Self::Rejected(reason) => {
                return Some(("the checker says".into(), show::quote(reason)))
            }
            Self::Line(number) => *number,
        };
        let [actual, expected] =
            [output, answer].map(|text| lines(text).nth(number - 1).map(show::decode));
        let [actual, expected] = [actual.as_deref(), expected.as_deref()];
        let pairs = actual.unwrap_or_default().chars().zip(expected.unwrap_or_default().chars());
        let shared = pairs.take_while(|(a, b)| a == b).count();
        let is_plain_to_see =
            shared < CONTEXT && [output, answer].iter().all(|text| lines(text).nth(3).is_none());
        if is_plain_to_see {
            return None;
        }

        let start = shared.saturating_sub(CONTEXT);
        let excerpt = |line: Option<&str>| match line {
            None => "(the output has ended)".into(),
            Some(line) => {
                let part: String = line.chars().skip(start).take(2 * CONTEXT).collect();
                format!("{}{}", if start > 0 { "..." } else { "" }, show::escape(&part))
            }
        };
        let heading = format!("first difference, in line {number}, column {}", shared + 1);
        Some((
            heading,
            format!("    expected  {}\n    actual    {}", excerpt(expected), excerpt(actual)),
        ))
    }
}

/// Whether two texts are equal, line ends and trailing blanks aside.
pub fn same(a: &[u8], b: &[u8]) -> bool {
    Rule::default().first_difference(a, b).is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_line_ends_and_trailing_ascii_blanks_are_ignored() {
        for output in ["1\n2", "1 \t\r\n2\r\n\r\n", "1\r2\r", "1\r\r\n2"] {
            assert!(same(output.as_bytes(), b"1\n2\n"), "{output:?}");
        }
        for output in ["1\n2\u{A0}", "1\u{3000}\n2", " 1\n2", "1 2", "\n1\n2", "1\n\n2", "1", ""] {
            assert!(!same(output.as_bytes(), b"1\n2\n"), "{output:?}");
        }
    }

    #[test]
    fn the_first_differing_line_is_found() {
        assert_eq!(Rule::default().first_difference(b"1\n2\n4\n5", b"1\n2\n3\n4"), Some(3));
        assert_eq!(Rule::default().first_difference(b"1", b"1\n2"), Some(2));
        assert_eq!(Rule::default().first_difference(b"1\n2", b"1"), Some(2));
    }

    #[test]
    fn a_long_output_shows_where_it_differs() {
        let answer = format!("{}{} 7", "0\n".repeat(99), "1".repeat(500));
        let (heading, text) = Mismatch::Line(100)
            .details(answer.replace('7', "8").as_bytes(), answer.as_bytes())
            .unwrap();
        assert_eq!(heading, "first difference, in line 100, column 502");
        let context = "1".repeat(39);
        assert_eq!(text, format!("    expected  ...{context} 7\n    actual    ...{context} 8"));
        assert_eq!(Mismatch::Line(1).details(b"1", b"2"), None);
    }

    #[test]
    fn a_folder_lets_a_line_end_stand_for_a_space() {
        assert_eq!(IN_FOLDERS.first_difference(b"1 \n2\n", b"1 2"), None);
        assert_eq!(IN_FOLDERS.first_difference(b"1  2", b"1 2"), Some(1));
    }

    #[test]
    fn a_tolerance_is_absolute_or_relative_and_only_for_numbers() {
        let rule = Rule { tolerance: Some(1e-3), joins_lines: false };
        let passes = |output: &str, answer: &str| {
            rule.first_difference(output.as_bytes(), answer.as_bytes()).is_none()
        };
        assert!(passes("0.25", "0.250000") && passes("-0.0", "0") && passes("0.251", "0.25"));
        assert!(passes("Case 1: 1000.9", "Case 1: 1000"));
        for output in ["0.2511", "nan", "inf", "0.25 0.25", "", "0,25"] {
            assert!(!passes(output, "0.25"), "{output:?}");
        }
        assert!(!passes("case 1", "Case 1") && !passes("1001.1", "1000"));
    }
}
