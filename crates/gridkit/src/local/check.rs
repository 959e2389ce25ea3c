//! Comparing answers where more than one text is right: by a checker, or within a tolerance.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use toml::de::{DeTable, DeValue};

use super::compare::Rule;

/// Gets the input, an output and a right answer, and says why the output is wrong.
pub type Checker<I> = fn(&I, &str, &str) -> Result<(), String>;

/// The line that `--check` prints for the files of an output and of a right answer.
pub fn verdict<I>(checker: Checker<I>, input: &I, files: &[PathBuf; 2]) -> Result<String, String> {
    let read = |path| fs::read(path).map_err(|error| format!("cannot open {path:?}: {error}"));
    let text = |bytes: Vec<u8>| -> Result<String, String> {
        let text = String::from_utf8(bytes).map_err(|_| "the output or the answer is not UTF-8")?;
        Ok(text.replace("\r\n", "\n").trim_ascii_end().into())
    };
    let (output, answer) = (read(&files[0])?, read(&files[1])?);
    Ok(match text(output).and_then(|output| checker(input, &output, &text(answer)?)) {
        Ok(()) => "right\n".into(),
        Err(reason) => format!("wrong: {}\n", reason.lines().join(" ")),
    })
}

/// Compares two answers without a checker. The error is empty, or a line end and a line of help.
pub fn compare(output: &str, answer: &str, tolerance: Option<f64>) -> Result<(), String> {
    let rule = Rule { tolerance, joins_lines: false };
    match rule.first_difference(output.as_bytes(), answer.as_bytes()) {
        None => Ok(()),
        Some(_) if rule.lacks_a_tolerance(output.as_bytes(), answer.as_bytes()) => Err("\n\
            help: for real numbers, set `tolerance` under [package.metadata.judge], and add \
            `.tolerance_from(include_str!(\"../Cargo.toml\"))` to the problem"
            .into()),
        Some(_) => Err(String::new()),
    }
}

/// A manifest's `package.metadata.judge.tolerance`.
pub fn tolerance_in(manifest: &str) -> Option<f64> {
    let manifest = DeValue::Table(DeTable::parse(manifest).ok()?.into_inner());
    let mut keys = ["package", "metadata", "judge", "tolerance"].into_iter();
    match keys.try_fold(&manifest, |table, key| Some(table.get(key)?.get_ref()))? {
        DeValue::Float(number) => number.as_str().parse().ok(),
        DeValue::Integer(number) => number.as_str().parse().ok(),
        _ => None,
    }
}
