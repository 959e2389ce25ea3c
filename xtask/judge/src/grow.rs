//! Grows inputs to a problem's limits, by running its testlib validator backwards.
//!
//! The validator is built with `stand_in.h` in place of testlib, so that each read chooses a value
//! and prints it. That program, the grower, first records how the validator reads some small
//! samples. From those it learns which numbers are sizes, and what legal content looks like.

mod search;

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::program::build::Builder;
use crate::program::compile::Options;
use crate::program::language::{JvmTuning, Language};
use crate::program::source::SourceFile;
use crate::run::{for_a_compiler, End, Limits, Program, Runner};
use crate::show::{self, MIB};
use crate::{files, store};
pub use search::Recipe;
pub(crate) use search::{Bench, Input, Loss, Search};
use search::{Gauge, STYLES};

pub(crate) const SOURCES: [(&str, &str); 5] = [
    ("stand_in.h", include_str!("grow/stand_in.h")),
    ("layout.h", include_str!("grow/layout.h")),
    ("habits.h", include_str!("grow/habits.h")),
    ("choose.h", include_str!("grow/choose.h")),
    ("grower.cpp", include_str!("grow/grower.cpp")),
];

/// A validator may allow sizes that no input can have.
const LIMITS: Limits = Limits {
    wall: Duration::from_secs(30),
    ..Limits::new(Duration::from_secs(5), Some(1024 * MIB))
};
/// The grower's exit code for an input of over 64 MiB.
const TOO_LARGE: i32 = 2;
/// The grower learns anew for each input, so it gets no further record beyond so many bytes.
const MOST_RECORDED: usize = 256 << 10;

/// What growing came to.
#[derive(Default, Serialize, Deserialize)]
pub struct Growth {
    /// Each with its label.
    pub cases: Vec<(String, Recipe)>,
    dropped: Vec<Loss>,
    /// Why full size was not tried, if it was not.
    pub shortfall: Option<String>,
}

pub(crate) struct Grower {
    program: Program,
    records: Vec<u8>,
}

impl Growth {
    pub fn none(because: impl Into<String>) -> Self {
        Self { shortfall: Some(because.into()), ..Self::default() }
    }

    /// What the search has to say, once the bench has kept its `cases`.
    pub(crate) fn of(search: Search, cases: Vec<(String, Recipe)>) -> Self {
        let loss = search.cut_by.or(search.dropped.iter().min().copied());
        let cause = loss.map_or("the grower found no way to raise it", Loss::explain);
        let shortfall = match search.shortfall() {
            _ if cases.is_empty() => Some(format!("no grown case counts: {cause}")),
            Some(Gauge { name, reached, limit }) => {
                Some(format!("{} reached only {reached} of {limit}: {cause}", show::escape(name)))
            }
            None => None,
        };
        Self { cases, dropped: search.dropped, shortfall }
    }

    /// How many cases were dropped, for each cause.
    pub fn dropped(&self) -> impl Iterator<Item = String> {
        let counts = self.dropped.iter().sorted().dedup_with_count();
        counts.map(|(count, loss)| {
            format!("{}: {}", show::count(count, "grown case"), loss.explain())
        })
    }
}

impl Loss {
    fn explain(self) -> &'static str {
        match self {
            Self::TooHard => "a right solution is too near the limits, or over them",
            Self::Unanswered => "a right solution or the checker fails",
            Self::Disputed => "the right solutions disagree",
            Self::TooLarge => "the input would be too large",
            Self::Illegal => "the validator asks for more than the grower can make",
            Self::OutOfTime => "the time for growing ran out",
        }
    }
}

impl Recipe {
    /// How a report names the input that it made.
    pub(crate) fn label(&self, input: &[u8]) -> String {
        const SHOWN: usize = 60;
        let line = input.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let start = show::escape(&show::decode(&line[..line.len().min(SHOWN)]));
        let dots = if line.len() > SHOWN { "..." } else { "" };
        format!("a grown case ({}; first line `{start}{dots}`)", STYLES[self.style].0)
    }
}

impl Grower {
    /// The grower for a validator, or the compiler's complaint.
    pub fn build(
        runner: &mut Runner,
        builder: &Builder,
        validator: SourceFile,
    ) -> Result<Result<Self, String>> {
        let dir = builder.programs.join(format!("{:016x}", plumbing::hash(SOURCES)));
        store::touch(&dir)?;
        for (name, text) in SOURCES.iter().filter(|(name, _)| !dir.join(name).exists()) {
            files::replace(&dir.join(name), text)?;
        }
        // Most of the grower is the same for all validators, and is compiled once.
        let language = Language::named("cpp14").expect("it is in the table");
        let options = Options { flags: vec!["-c".into(), "-O1".into()], ..Options::default() };
        let common = Builder { options, ..builder.clone() };
        let object =
            match common.build(runner, SourceFile::read(&dir.join("grower.cpp"), language)?)? {
                Ok(build) => build.program(JvmTuning::Judge)?,
                Err(error) => return Ok(Err(error.said)),
            };

        let flag = |path: &Path| for_a_compiler(path).display().to_string();
        let mut builder = builder.clone();
        let flags = ["-O1", "-include", &flag(&dir.join("stand_in.h")), &flag(object.path())];
        builder.options.flags.extend(flags.map(String::from));
        Ok(match builder.build(runner, validator)? {
            Ok(build) => {
                Ok(Self { program: build.program(JvmTuning::Judge)?, records: Vec::new() })
            }
            Err(error) => Err(error.said),
        })
    }

    /// Records legal inputs, the smallest first. It tells whether it could follow any.
    pub fn study(&mut self, runner: &mut Runner, samples: Vec<Vec<u8>>) -> Result<bool> {
        for sample in samples.into_iter().unique().sorted_by_key(Vec::len) {
            let run =
                runner.run_on_text(&self.program, &[b"record\n", &sample[..]].concat(), LIMITS)?;
            if run.succeeded() {
                self.records.extend(run.stdout);
            }
            if self.records.len() > MOST_RECORDED {
                break;
            }
        }
        Ok(!self.records.is_empty())
    }

    /// The input of a recipe. Only the real validator can tell whether it is legal.
    pub fn make(&self, runner: &mut Runner, recipe: Recipe) -> Result<Result<Input, Loss>> {
        let Recipe { seed, style, attempt, many, cap, divisor } = recipe;
        let seed = plumbing::hash((seed, style, attempt));
        let (heading, lists, many) = (STYLES[style].1 as u8, STYLES[style].2 as u8, u8::from(many));
        let order = format!("grow\n{seed} {heading} {lists} {attempt} {many} {cap} {divisor}\n");
        let run = runner.run_on_text(
            &self.program,
            &[order.as_bytes(), &self.records].concat(),
            LIMITS,
        )?;
        Ok(match run.end {
            End::Exit(0) => Ok(Input {
                text: run.stdout,
                gauges: run.stderr.lines().filter_map(gauge).collect(),
                has_inner_sizes: run.stderr.starts_with("nested"),
            }),
            End::Exit(TOO_LARGE) | End::OverTime | End::OverMemory | End::OverOutput => {
                Err(Loss::TooLarge)
            }
            _ => Err(Loss::Illegal),
        })
    }
}

fn gauge(line: &str) -> Option<(u32, Gauge)> {
    let (site, reached, limit, name) = line.splitn(4, ' ').collect_tuple()?;
    let gauge =
        Gauge { name: name.into(), reached: reached.parse().ok()?, limit: limit.parse().ok()? };
    Some((site.parse().ok()?, gauge))
}
