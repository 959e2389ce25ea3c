//! Runs one fixture against each build of a problem.

use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use judge::check::{lines, same};
use judge::files;
use judge::problem::fixtures::{Expected, Fixture};
use judge::problem::protocol::REFUSED;
use judge::problem::Case;
use judge::run::{End, Limits, Program, Run, Runner};
use judge::show::MIB;

use crate::report::{self, BAD, GOOD};
use crate::workspace::Opened;

const WORD_WIDTH: usize = "refused".len();
const FIGURE_WIDTH: usize = "9999.9 ms".len();
const GAP: &str = "    ";

#[derive(Clone, Copy, PartialEq)]
pub enum Build {
    Binary,
    Bundle,
    /// The binary with `--plain`.
    Plain,
    PlainBundle,
    Freestanding,
}

pub struct Row {
    /// For each build a word, its time and its memory.
    pub cells: String,
    /// What the first build that failed did wrong.
    pub failure: Option<String>,
}

impl Build {
    fn name(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::Bundle => "bundle",
            Self::Plain => "--plain",
            Self::PlainBundle => "plain bundle",
            Self::Freestanding => "freestanding bundle",
        }
    }
}

pub fn headings(builds: &[(Build, Program)]) -> String {
    let width = WORD_WIDTH + 2 * (1 + FIGURE_WIDTH);
    builds.iter().map(|(build, _)| format!("{:width$}", build.name())).join(GAP).trim_end().into()
}

pub fn test(
    fixture: &Fixture,
    builds: &[(Build, Program)],
    package: &Opened,
    runner: &mut Runner,
) -> Result<Row> {
    let expected = fixture.expected()?;
    // A fixture may be past the judge's sizes, so these limits only end a runaway.
    let limits = Limits::new(package.limits.time * 2 + Duration::from_secs(3), Some(4096 * MIB));
    let (Expected::Answer(text) | Expected::Refusal(text)) = &expected;
    let limits = limits.with_room_for(text);
    let mut cells = Vec::new();
    let mut failure = None;
    for (build, program) in builds {
        let run = runner.run(program, &fixture.input, limits)?;
        let fault = fault(fixture, &expected, *build, &run, package, runner)?;
        let (style, word) = match (&fault, &run.end) {
            (None, End::Exit(0)) => (GOOD, "ok"),
            (None, _) => (GOOD, "refused"),
            (Some(_), End::Exit(0 | 1) | End::OverOutput) => (BAD, "WRONG"),
            (Some(_), End::OverTime) => (BAD, "HANG"),
            (Some(_), _) => (BAD, "CRASH"),
        };
        let time = report::time(run.usage.wall);
        let memory = report::memory(run.usage.memory);
        cells.push(format!(
            "{style}{word:WORD_WIDTH$}{style:#} {time:>FIGURE_WIDTH$} {memory:>FIGURE_WIDTH$}"
        ));
        failure = failure.or(fault);
    }
    Ok(Row { cells: cells.join(GAP), failure })
}

/// What is wrong with a run, if anything is.
fn fault(
    fixture: &Fixture,
    expected: &Expected,
    build: Build,
    run: &Run,
    package: &Opened,
    runner: &mut Runner,
) -> Result<Option<String>> {
    let refused = run.end == REFUSED && run.stdout.is_empty() && !run.stderr.is_empty();
    let is_plain = matches!(build, Build::Plain | Build::PlainBundle);
    let is_bundle = !matches!(build, Build::Binary | Build::Plain);
    let mut details = None;
    let passes = match expected {
        Expected::Answer(answer) if run.succeeded() => {
            let input = files::read_decoded(&fixture.input)?;
            let case = Case { input, answer: answer.clone(), ..Case::default() };
            let mismatch = package.checker.check(runner, &case, &run.stdout)?;
            details = mismatch.as_ref().and_then(|mismatch| mismatch.details(&run.stdout, answer));
            mismatch.is_none()
        }
        Expected::Answer(_) => false,
        // The plain solution has a parser of its own, with its own words.
        Expected::Refusal(_) if is_plain => refused,
        // A bundle says the same, but does not quote the offending line.
        Expected::Refusal(message) if is_bundle => {
            refused && same(first_line(run.stderr.as_bytes()), first_line(message))
        }
        Expected::Refusal(message) => refused && same(run.stderr.as_bytes(), message),
    };
    if passes || is_bundle && refused && package.binary.has_rare_form(runner, &fixture.input)? {
        return Ok(None);
    }

    let expected = match expected {
        Expected::Answer(answer) => format!("expected:\n{}", report::quote(answer)),
        Expected::Refusal(message) => format!("expected a refusal:\n{}", report::quote(message)),
    };
    let actual = report::quote(&format!("{}{}", run.said(), run.stderr));
    let details =
        details.map(|(heading, text)| format!("\n  {heading}:\n{text}")).unwrap_or_default();
    Ok(Some(format!(
        "  {expected}\n  actual, from the {} ({}):\n{actual}{details}",
        build.name(),
        run.ending()
    )))
}

fn first_line(text: &[u8]) -> &[u8] {
    lines(text).next().unwrap_or_default()
}
