//! The cases that a solution faces: fixtures, then random ones from small to large, then shapes.

use std::fmt;
use std::path::Path;
use std::sync::mpsc::{sync_channel, Receiver};
use std::thread::Scope;

use anyhow::Result;

use crate::fixtures::{self, Expected, Fixture};
use crate::report;
use crate::runner::Runner;
use crate::tools::Tools;

pub struct Case {
    pub input: String,
    pub answer: String,
}

pub enum Source {
    Fixture(Fixture),
    Random { seed: u64, size: u32 },
    Shape { seed: u64, name: String },
}

pub fn plan(fixtures: &Path, tools: &Tools, count: u32, seed: u64) -> Result<Vec<Source>> {
    let losses = [
        ("random", "no random cases are tried"),
        ("shapes", "no full-size cases are tried"),
        ("reference", "the answers come from the tuned solver alone"),
        ("strict", "cases are not checked against the judge's limits, nor shrunk"),
    ];
    for (tool, loss) in losses.iter().filter(|loss| !tools.has(loss.0)) {
        report::warn(format!("{loss}; {}", tools.advice(tool)));
    }

    let stored = fixtures::list(fixtures)?.into_iter().map(Source::Fixture);
    let random = (0..count).filter(|_| tools.has("random")).map(|index| {
        // From 3 to 100, with half of the cases at 10 or less: most faults show in small ones.
        let size = 3.0 * (100.0_f64 / 3.0).powf((f64::from(index) / f64::from(count)).powf(1.5));
        Source::Random {
            seed: seed.wrapping_mul(1_000_000).wrapping_add(index.into()),
            size: size.round() as u32,
        }
    });
    let shapes = tools.shapes.iter().map(|name| Source::Shape { seed, name: name.clone() });
    Ok(stored.chain(random).chain(shapes).collect())
}

/// Loads the cases on another thread, a little ahead of the solution that takes them.
pub fn load_ahead<'scope>(
    scope: &'scope Scope<'scope, '_>,
    plan: &'scope [Source],
    mut tools: Tools,
) -> Result<Receiver<Result<Option<Case>>>> {
    let (mut runner, (sender, cases)) = (Runner::start()?, sync_channel(1));
    scope.spawn(move || {
        plan.iter().all(|source| sender.send(source.load(&mut tools, &mut runner)).is_ok())
    });
    Ok(cases)
}

impl Source {
    /// The case, unless it is a fixture that the judge would never pose.
    fn load(&self, tools: &mut Tools, runner: &mut Runner) -> Result<Option<Case>> {
        let Self::Fixture(fixture) = self else {
            let (input, answer) = tools.case(runner, &self.generator_args())?;
            return Ok(Some(Case { input, answer }));
        };
        let Expected::Answer(answer) = fixture.expected()? else { return Ok(None) };
        Ok(tools.clean(runner, &fixture.input)?.map(|input| Case { input, answer }))
    }

    fn generator_args(&self) -> Vec<String> {
        match self {
            Self::Fixture(_) => Vec::new(),
            Self::Random { seed, size } => vec![format!("--seed={seed}"), format!("--size={size}")],
            Self::Shape { seed, name } => vec![name.clone(), format!("--seed={seed}")],
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let args = self.generator_args().join(" ");
        match self {
            Self::Fixture(fixture) => write!(f, "the fixture {}", fixture.name),
            Self::Random { .. } => write!(f, "a random case (--generate {args})"),
            Self::Shape { .. } => write!(f, "a full-size case (--generate {args})"),
        }
    }
}
