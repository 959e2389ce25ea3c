//! The report of `--json`. docs/verdict.md lists its keys.

use std::path::Path;
use std::time::Duration;

use anyhow::Error;
use itertools::Itertools;
use judge::report::{Coverage, Failure, Judged, Note, Outcome, Report};
use judge::show;
use serde_json::{json, Value};

use crate::say;

/// A longer input or output is cut to this many bytes.
const LONGEST_TEXT: usize = 64 << 10;

pub fn print(report: &Report) {
    say!("{:#}", json!({ "solutions": report.solutions.iter().map(solution).collect_vec() }));
}

pub fn print_error(error: &Error) {
    say!("{:#}", json!({ "error": format!("{error:#}") }));
}

fn solution(judged: &Judged) -> Value {
    let mut value = match &judged.outcome {
        Outcome::NotJudged(error) => json!({ "message": format!("{error:#}") }),
        Outcome::CompileError(said) => json!({ "message": said }),
        Outcome::Ran(results) => json!({
            "cases": results.counted().count(),
            "passed": results.counted().filter(|tried| tried.passed()).count(),
            "left_out": results.left_out,
            "coverage": match results.coverage {
                Coverage::Full => "full",
                Coverage::Small => "small",
                Coverage::Stored => "stored",
                Coverage::Examples => "examples",
                Coverage::Given => "given",
            },
            "time_ms": milliseconds(results.worst_time()),
            "time_limit_ms": milliseconds(results.time_limit),
            "memory_bytes": results.worst_memory(),
            "memory_limit_bytes": results.memory_limit,
            "stderr": results.stderr(),
            "failure": results.failure.as_ref().map(failure),
        }),
    };
    value["file"] = json!(judged.file.as_deref().map(name));
    value["verdict"] = json!(judged.verdict());
    value["notes"] = judged.notes.iter().map(Note::to_string).collect();
    value
}

fn failure(failure: &Failure) -> Value {
    let trial = &failure.trial;
    let texts = [&trial.case.input, &trial.case.answer, &trial.run.stdout];
    let [input, expected, actual] =
        texts.map(|text| show::decode(&text[..text.len().min(LONGEST_TEXT)]));
    let difference = failure.difference().map(|(heading, text)| format!("{heading}\n{text}"));
    let mistake = failure.diagnosis.as_ref();
    json!({
        "case": failure.label,
        "shrunk": failure.shrunk_from.is_some(),
        "input": input,
        "expected": expected,
        "expected_from": failure.expected_from,
        "actual": actual,
        "truncated": texts.iter().any(|text| text.len() > LONGEST_TEXT),
        "input_file": name(&failure.input_file),
        "ending": trial.run.ending(),
        "remarks": failure.remarks.iter().chain(&difference).collect_vec(),
        "mistake": mistake.map(|mistake| json!({ "name": mistake.name, "text": mistake.text })),
    })
}

fn name(file: &Path) -> String {
    file.display().to_string()
}

fn milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}
