//! The `[package.metadata.judge]` table of a problem crate's manifest.

use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde::Deserialize;
use serde_json::Value;

use crate::language::StatedLimits;
use crate::show::MIB;

const KEYS: [&str; 7] = [
    "number",
    "url",
    "time-limit-ms",
    "memory-limit-mb",
    "python-time-limit-ms",
    "java-time-limit-ms",
    "tolerance",
];

/// The rule of [`is_a_tolerance`], for a message.
pub const TOLERANCES: &str = "a tolerance is at least 0 and below 1, such as 1e-6";

#[derive(Clone)]
pub struct Settings {
    pub name: String,
    pub limits: StatedLimits,
    pub tolerance: Option<f64>,
    /// One for each key that has no meaning.
    pub warnings: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
struct LimitKeys {
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    python_time_limit_ms: Option<u32>,
    java_time_limit_ms: Option<u32>,
}

impl Settings {
    /// `metadata` is all of `[package.metadata]`, and `manifest` names its file in messages.
    pub fn read(name: &str, metadata: &Value, manifest: &str) -> Result<Self> {
        let place = format!("under [package.metadata.judge] in {manifest}");
        let table = metadata.get("judge");
        let given = table.map_or(Ok(LimitKeys::default()), LimitKeys::deserialize);
        let given = given.with_context(|| format!("the limits {place} must be whole numbers"))?;
        let milliseconds = |count: u32| Duration::from_millis(count.into());
        let usual = StatedLimits::default();
        let limits = StatedLimits {
            time: given.time_limit_ms.map_or(usual.time, milliseconds),
            memory: given.memory_limit_mb.map_or(usual.memory, |count| u64::from(count) * MIB),
            python_time: given.python_time_limit_ms.map(milliseconds),
            java_time: given.java_time_limit_ms.map(milliseconds),
            ..usual
        };

        let mut tolerance = None;
        if let Some(value) = metadata.pointer("/judge/tolerance") {
            tolerance = value.as_f64().filter(|&tolerance| is_a_tolerance(tolerance));
            ensure!(tolerance.is_some(), "tolerance {place} is {value}, but {TOLERANCES}");
        }

        let keys = table.and_then(Value::as_object).into_iter().flat_map(|table| table.keys());
        let warnings = keys.filter_map(|key| unknown_key(key, &KEYS, &place)).collect();
        Ok(Self { name: name.into(), limits, tolerance, warnings })
    }
}

/// An error of 1 or more is relative too, so it would accept 0 for every answer.
pub fn is_a_tolerance(error: f64) -> bool {
    (0.0..1.0).contains(&error)
}

/// The problem's number at its judge.
pub fn number(metadata: &Value) -> Option<u64> {
    metadata.pointer("/judge/number")?.as_u64()
}

/// A warning, unless the key is known. A limit that is ignored in silence would change verdicts.
pub(super) fn unknown_key(key: &str, known: &[&str], place: &str) -> Option<String> {
    let warning = || format!("{key:?} {place} is ignored; the keys are {}", known.join(", "));
    (!known.contains(&key)).then(warning)
}
