//! A problem as the Competitive Companion browser extension describes it.

use std::path::Path;

use anyhow::{ensure, Context, Result};
use judge::files;
use judge::language::StatedLimits;
use judge::show::MIB;
use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Statement {
    pub name: String,
    pub url: Option<String>,
    time_limit: Option<f64>,
    memory_limit: Option<f64>,
    pub tests: Vec<Example>,
    // These three lead only to warnings, so no form of theirs is refused.
    #[serde(default)]
    interactive: Value,
    #[serde(default)]
    input: Value,
    #[serde(default)]
    output: Value,
}

#[derive(Deserialize)]
pub struct Example {
    pub input: String,
    pub output: String,
}

impl Statement {
    pub fn read(path: &Path) -> Result<Self> {
        let parsed = serde_json::from_str(&files::read_text(path)?);
        let mut statement: Self = parsed.with_context(|| {
            format!("{} is not a problem from Competitive Companion", path.display())
        })?;
        // A page without examples may still have their empty boxes.
        let is_blank = |text: &str| text.trim().is_empty();
        statement.tests.retain(|test| !is_blank(&test.input) || !is_blank(&test.output));
        Ok(statement)
    }

    pub fn of_the_template() -> Self {
        let example =
            |input: &str, output: &str| Example { input: input.into(), output: output.into() };
        Self {
            name: "Minutes until a fire stops spreading".into(),
            tests: vec![example("2 4\n*.#.\n....\n", "5\n"), example("1 3\n*#.\n", "0\n")],
            ..Self::default()
        }
    }

    /// The time in milliseconds and the memory in MiB, with the usual one for each that is unknown.
    pub fn limits(&self) -> Result<(f64, f64)> {
        let limit = |value: Option<f64>, key: &str, default: f64| {
            let value = known(value).unwrap_or(default);
            ensure!(
                (1.0..=1e7).contains(&value),
                "{key} is {value}, but must be from 1 to 10000000"
            );
            Ok(value.round())
        };
        let (usual_time, usual_memory) = usual_limits();
        let time = limit(self.time_limit, "timeLimit", usual_time)?;
        let memory = limit(self.memory_limit, "memoryLimit", usual_memory)?;
        Ok((time, memory))
    }

    /// Each way in which the new crate would be judged differently here than at the judge.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.interactive == true {
            warnings.push(
                "this problem is interactive, but `gridkit::run` reads all input before it answers, \
                 and no command here plays the judge's side"
                    .into(),
            );
        }
        if let Some(file) = file_of(&self.input, "stdin") {
            warnings.push(format!(
                "this problem's input is in {file}, but `gridkit::run` and every command here use \
                 standard input"
            ));
        }
        if let Some(file) = file_of(&self.output, "stdout") {
            warnings.push(format!(
                "this problem's output goes to {file}, but `gridkit::run` and every command here use \
                 standard output"
            ));
        }
        let (time, memory) = usual_limits();
        if known(self.time_limit).is_none() {
            warnings.push(format!("this problem states no time limit, so it gets {time} ms"));
        }
        if known(self.memory_limit).is_none() {
            warnings.push(format!("this problem states no memory limit, so it gets {memory} MiB"));
        }
        warnings
    }
}

/// In milliseconds and MiB.
fn usual_limits() -> (f64, f64) {
    let usual = StatedLimits::default();
    (usual.time.as_millis() as f64, (usual.memory / MIB) as f64)
}

/// A limit of 0 stands for one that the page does not state.
fn known(limit: Option<f64>) -> Option<f64> {
    limit.filter(|&limit| limit != 0.0)
}

/// The file that takes the place of a `standard` stream, if any does.
fn file_of(stream: &Value, standard: &str) -> Option<String> {
    if stream["type"].as_str()? == standard {
        return None;
    }
    Some(match (stream["fileName"].as_str(), stream["pattern"].as_str()) {
        (Some(name), _) => format!("the file {name:?}"),
        (None, Some(pattern)) => format!("a file whose name matches {pattern:?}"),
        (None, None) => "a file".into(),
    })
}
