//! A checker that follows testlib's convention: it gets three files, and answers with its exit code.

use anyhow::Result;
use gridkit::local::compare::lines;
use itertools::Itertools;

use crate::error::problem_fault;
use crate::problem::Case;
use crate::run::{End, Limits, Program, Run, Runner};
use crate::show;

const WRONG_ANSWER: i32 = 1;
const WRONG_FORMAT: i32 = 2;
const TRAILING_TEXT: i32 = 4;
const POINTS: i32 = 7;
const EARLY_END: i32 = 8;

const PARTIAL: &str = "partially correct (";

/// How Python, Java, Go and Node report a crash. Their exit code is then that of a wrong answer.
const CRASHES: [&str; 4] =
    ["Traceback (most recent call last)", "Exception in thread", "goroutine 1 [", "\nNode.js v"];

#[derive(Debug, PartialEq)]
enum Grade {
    Right,
    Wrong,
    /// From `quitp` or `_pc`. Neither says what full marks are.
    Points(f64),
    Crashed,
}

/// The checker's complaint, if it has one.
pub fn check(
    runner: &mut Runner,
    checker: &Program,
    Case { input, answer, .. }: &Case,
    output: &[u8],
) -> Result<Option<String>> {
    let mut ask = |output: &[u8]| -> Result<(Grade, String)> {
        let files = [
            runner.write("input", input)?,
            runner.write("output", lines(output).collect_vec().join(&b'\n'))?,
            runner.write("answer", lines(answer).collect_vec().join(&b'\n'))?,
        ];
        let files = files.map(|file| crate::run::for_a_compiler(&file));
        let run = runner.run_on_text(&checker.with(files), b"", Limits::HELPER)?;
        match grade(&run) {
            Grade::Crashed => {
                let said = show::quote_both_ends(&run.stderr);
                problem_fault!("the checker failed ({}):\n{said}", run.ending())
            }
            grade => Ok((grade, run.said() + &run.stderr)),
        }
    };
    let (grade, complaint) = ask(output)?;
    if grade == Grade::Right {
        return Ok(None);
    }
    // What the right answer gets shows what full marks are, and whether the checker works at all.
    match (grade, ask(answer)?) {
        (Grade::Points(points), (Grade::Points(full), _)) if full > 0.0 => Ok((points < full)
            .then(|| format!("{}; the right answer gets {full}", complaint.trim_end()))),
        (grade, of_the_answer) if of_the_answer.0 == grade && of_the_answer.1 == complaint => {
            problem_fault!("the checker rejects the right answer too:\n{}", show::quote(&complaint))
        }
        _ => Ok(Some(complaint)),
    }
}

fn grade(Run { end, stderr, .. }: &Run) -> Grade {
    // A checker may well reject with `assert`.
    let has_crashed =
        CRASHES.iter().any(|sign| stderr.contains(sign)) && !stderr.contains("AssertionError");
    // The exit code of `_pc(N)` is N, so only the message tells it from the others.
    let before_points =
        if *end == End::Exit(POINTS) && !stderr.contains(PARTIAL) { "points " } else { PARTIAL };
    let points = stderr.lines().find_map(|line| {
        let rest = line.strip_prefix(before_points)?;
        rest.split([' ', ')']).next()?.parse().ok()
    });
    match (end, points) {
        (End::Exit(_), Some(points)) => Grade::Points(points),
        (End::Exit(0), _) => Grade::Right,
        (End::Exit(WRONG_ANSWER | WRONG_FORMAT | TRAILING_TEXT | EARLY_END), _) if !has_crashed => {
            Grade::Wrong
        }
        _ => Grade::Crashed,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exit_code_and_the_message_give_the_grade() {
        let cases = [
            (0, "ok 3 numbers", Grade::Right),
            (0, "points 4 and 5 are the closest", Grade::Right),
            (1, "wrong answer", Grade::Wrong),
            (8, "unexpected eof", Grade::Wrong),
            (0, "partially correct (0) nothing", Grade::Points(0.0)),
            (3, "partially correct (3) some", Grade::Points(3.0)),
            (7, "points 0.5 half", Grade::Points(0.5)),
            (3, "FAIL the jury is wrong", Grade::Crashed),
            (1, "Traceback (most recent call last):\nIndexError", Grade::Crashed),
            (1, "Traceback (most recent call last):\nAssertionError", Grade::Wrong),
            (2, "panic: oops\n\ngoroutine 1 [running]:", Grade::Crashed),
        ];
        for (code, said, expected) in cases {
            let (end, stderr) = (End::Exit(code), said.into());
            let run = Run { end, usage: Default::default(), stdout: Vec::new(), stderr };
            assert_eq!(grade(&run), expected, "{said}");
        }
    }
}
