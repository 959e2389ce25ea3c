//! Runs `cargo test`, and keeps of its output only what a reader needs.

use std::io::Read;

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::report::count;
use crate::workspace::Workspace;

pub struct Tests {
    pub succeeded: bool,
    /// The compiler's errors and the reports of the tests that failed.
    pub failures: String,
    passed: usize,
    ignored: usize,
    /// What tests said they could not check on this machine.
    skipped: Vec<String>,
}

/// The output of one call of cargo.
struct Transcript {
    succeeded: bool,
    text: String,
}

/// Tests the named packages, or all. With `full`, the slow tests run too.
pub fn run(workspace: &Workspace, packages: &[String], full: bool) -> Result<Tests> {
    let slow_tests: &[&str] = if full { &["--include-ignored"] } else { &[] };
    let test = |packages: &[String]| cargo_test(workspace, packages, &[], slow_tests);
    let is_quick_run = packages.is_empty() && !full;
    let first =
        if is_quick_run { cargo_test(workspace, &[], &["--tests"], &[])? } else { test(packages)? };

    let mut transcripts = Vec::new();
    if first.is_build_failure() && packages.len() != 1 {
        // Cargo tests nothing if one crate does not compile, so now each is tested by itself.
        let members = workspace.metadata.workspace_packages();
        let all = members.iter().map(|package| package.name.to_string()).collect_vec();
        for name in if packages.is_empty() { &all } else { packages } {
            transcripts.push(test(std::slice::from_ref(name))?);
        }
    } else {
        transcripts.push(first);
        if is_quick_run {
            // Each example in gridkit's docs is a program to link, so those wait for `--full`.
            transcripts.push(cargo_test(
                workspace,
                &[],
                &["--doc"],
                &["--skip", "crates/gridkit/"],
            )?);
        }
    }

    let lines = || transcripts.iter().flat_map(|transcript| transcript.text.lines());
    let total = |word: &str| lines().filter_map(|line| figure_in_result(line, word)).sum();
    let skipped = lines().filter(|line| line.starts_with("skipped: "));
    let failed = transcripts.iter().filter(|transcript| !transcript.succeeded);
    Ok(Tests {
        succeeded: transcripts.iter().all(|transcript| transcript.succeeded),
        failures: failed.map(Transcript::failures).unique().join("\n"),
        passed: total("passed"),
        ignored: total("ignored") + total("filtered"),
        skipped: skipped.unique().map(String::from).collect(),
    })
}

fn cargo_test(
    workspace: &Workspace,
    packages: &[String],
    targets: &[&str],
    filters: &[&str],
) -> Result<Transcript> {
    let mut cargo = workspace.cargo();
    cargo.args(["test", "--quiet", "--no-fail-fast"]).args(targets);
    match packages {
        // The installed `verdict` has the problems built in, and with those xtask would be built again.
        [] if !filters.contains(&"--include-ignored") => {
            cargo.args(["--workspace", "--exclude=verdict"])
        }
        [] => cargo.arg("--workspace"),
        names => cargo.args(names.iter().flat_map(|name| ["--package", name])),
    };
    cargo.args(["--", "--show-output"]).args(filters);

    // One pipe for both outputs keeps them in order.
    let (mut reader, writer) = std::io::pipe()?;
    let mut child =
        cargo.stdout(writer.try_clone()?).stderr(writer).spawn().context("cannot run cargo")?;
    drop(cargo);
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(Transcript {
        succeeded: child.wait()?.success(),
        text: String::from_utf8_lossy(&bytes).into(),
    })
}

/// The number before `word` in a line such as `test result: ok. 3 passed; 0 failed; 1 ignored`.
fn figure_in_result(line: &str, word: &str) -> Option<usize> {
    let words = line.strip_prefix("test result: ")?.split([' ', ';']);
    words.tuple_windows().find(|(_, next)| *next == word)?.0.parse().ok()
}

impl Transcript {
    fn is_build_failure(&self) -> bool {
        !self.succeeded && !self.text.lines().any(|line| line.starts_with("running "))
    }

    /// The text without the progress marks, the totals, and the output of tests that passed.
    fn failures(&self) -> String {
        let mut kept = Vec::new();
        let mut in_successes = false;
        for line in self.text.lines() {
            match line {
                "successes:" => in_successes = true,
                "failures:" => in_successes = false,
                _ if line.starts_with("test result: ") => in_successes = false,
                _ if in_successes || is_progress(line) => {}
                _ => kept.push(line),
            }
        }
        kept.into_iter().dedup_by(|a, b| a.is_empty() && b.is_empty()).join("\n").trim().into()
    }
}

/// Whether a line only says that tests are running: `running 3 tests`, `..i 3/12`.
fn is_progress(line: &str) -> bool {
    let marks = line.split(' ').next().unwrap_or_default();
    let is_marks = !marks.is_empty() && marks.chars().all(|mark| ".i".contains(mark));
    let is_count =
        line.starts_with("running ") && (line.ends_with(" test") || line.ends_with(" tests"));
    is_marks || is_count || line.starts_with("all doctests ran in")
}

impl Tests {
    pub fn summary(&self) -> String {
        let mut summary = format!("cargo test: {} passed", count(self.passed, "test"));
        if self.ignored > 0 {
            summary += &format!(", and {} more run with --full", self.ignored);
        }
        [summary].iter().chain(&self.skipped).join("\n")
    }
}
