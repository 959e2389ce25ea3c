//! The report of `--json`. docs/verdict.md lists its keys.

use std::path::Path;
use std::time::Duration;

use anyhow::Error;
use judge::program::compile::CompileError;
use judge::show;
use judge::trial::Verdict;
use serde_json::{json, Value};

use crate::report::say;
use crate::setup::Judged;
use crate::summary;

/// A longer input or output is cut to this many bytes.
const LONGEST_TEXT: usize = 64 << 10;

pub fn print(solutions: Vec<Value>) {
    say!("{:#}", json!({ "solutions": solutions }));
}

pub fn print_error(error: &Error) {
    say!("{:#}", json!({ "error": format!("{error:#}") }));
}

pub fn compile_error(file: Option<&Path>, error: &CompileError) -> Value {
    json!({ "file": name(file), "verdict": "Compile error", "message": error.said, "notes": error.advice() })
}

pub fn not_judged(file: &Path, error: &Error) -> Value {
    json!({ "file": name(Some(file)), "verdict": "not judged", "message": format!("{error:#}") })
}

/// `input_file` is where the failing input is kept.
pub fn judged(file: Option<&Path>, judged: &Judged, input_file: Option<&Path>) -> Value {
    let Judged { submission, plan, results, .. } = judged;
    let caveats =
        summary::caveats(plan, results).into_iter().map(|(heading, line)| match heading {
            "" => line,
            _ => format!("{heading}: {line}"),
        });
    let notes = plan.warnings.iter().chain(&submission.solution.notes).cloned().chain(caveats);
    json!({
        "file": name(file),
        "verdict": judged.failed_trial().map_or(Verdict::Accepted, |trial| trial.verdict).to_string(),
        "cases": results.counted().count(),
        "passed": results.counted().filter(|tried| tried.passed()).count(),
        "time_ms": milliseconds(results.worst_time()),
        "time_limit_ms": milliseconds(submission.time_limit),
        "memory_bytes": results.worst_memory(),
        "memory_limit_bytes": submission.memory_limit,
        "notes": notes.collect::<Vec<_>>(),
        "stderr": judged.failed_trial().map(|trial| trial.run.stderr.as_str()).or(results.stderr_of_given()),
        "failure": failure(judged, input_file),
    })
}

fn failure(judged: &Judged, input_file: Option<&Path>) -> Option<Value> {
    let Judged { results, findings, .. } = judged;
    let trial = judged.failed_trial()?;
    let texts = [&trial.case.input, &trial.case.answer, &trial.run.stdout];
    let [input, expected, actual] =
        texts.map(|text| show::decode(&text[..text.len().min(LONGEST_TEXT)]));
    let details = trial.mismatch.as_ref().and_then(|mismatch| mismatch.details(texts[2], texts[1]));
    let details = details.map(|(heading, text)| format!("{heading}\n{text}"));
    let mistake = findings.diagnosis.as_ref();
    Some(json!({
        "case": results.failure.as_ref()?.label,
        "shrunk": findings.shrunk.is_some(),
        "input": input,
        "expected": expected,
        "actual": actual,
        "truncated": texts.iter().any(|text| text.len() > LONGEST_TEXT),
        "input_file": name(input_file),
        "ending": trial.run.ending(),
        "remarks": findings.remarks.iter().chain(&details).collect::<Vec<_>>(),
        "mistake": mistake.map(|mistake| json!({ "name": mistake.name, "text": mistake.text })),
    }))
}

fn name(file: Option<&Path>) -> Option<String> {
    file.map(|file| file.display().to_string())
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
