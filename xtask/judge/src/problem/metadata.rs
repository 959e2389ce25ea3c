//! A folder's `metadata.yaml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{ensure, Context, Result};
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::Deserialize;

use crate::files;
use crate::language::{Language, StatedLimits};
use crate::problem::settings::unknown_key;
use crate::show::{self, MIB};

const KEYS: &str =
    "timeLimitMs memoryLimitMb isSpecialJudge outputOnly codes title externalLink authors";

/// For a limit that is not known, as a `timeLimitMs` of 0 says.
pub const UNKNOWN_TIME_LIMIT: Duration = Duration::from_secs(20);

/// What a read or a write took in Baekjoon's sandbox. docs/judge-figures.md derives it.
const BAEKJOON_IO_CALL: Duration = Duration::from_micros(40);

/// The file and each of its keys are optional.
#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Metadata {
    time_limit_ms: Option<u32>,
    memory_limit_mb: Option<u32>,
    /// Where the statement is, which tells the judge.
    external_link: Option<yaml_serde::Value>,
    /// Whether an input may have several right outputs.
    pub is_special_judge: Option<bool>,
    /// Whether the problem has no input.
    pub output_only: Option<bool>,
    /// The language of each file for which its ending does not decide.
    codes: Option<BTreeMap<String, String>>,
    #[serde(flatten)]
    other_keys: BTreeMap<String, IgnoredAny>,
}

/// The value in a YAML file, or the default if the file is missing or empty.
pub fn read_yaml<T: Default + DeserializeOwned>(path: &Path) -> Result<T> {
    if !path.exists() {
        return Ok(T::default());
    }
    let value = yaml_serde::from_str::<Option<T>>(&files::read_text(path)?);
    Ok(value.with_context(|| format!("in {}", show::path(path)))?.unwrap_or_default())
}

pub fn unknown_time_limit(cause: &str) -> String {
    let seconds = UNKNOWN_TIME_LIMIT.as_secs();
    format!("{cause}, so a case may take {seconds} s; --time-limit sets another limit")
}

impl Metadata {
    pub fn read(dir: &Path) -> Result<Self> {
        let path = dir.join("metadata.yaml");
        let metadata: Self = read_yaml(&path)?;
        for (file, tag) in metadata.codes.iter().flatten() {
            // The format has C#, whose files are passed over like any of an unknown ending.
            let is_known = Language::named(tag).is_some() || tag == "csharp";
            ensure!(
                is_known,
                "in {}: {file:?} has the unknown language {tag:?}",
                show::path(&path)
            );
        }
        Ok(metadata)
    }

    pub fn limits(&self) -> StatedLimits {
        let usual = StatedLimits::default();
        let time = match self.time_limit_ms {
            None => usual.time,
            Some(0) => UNKNOWN_TIME_LIMIT,
            Some(count) => Duration::from_millis(count.into()),
        };
        let memory = match self.memory_limit_mb {
            None | Some(0) => usual.memory,
            Some(count) => u64::from(count) * MIB,
        };
        let link = self.external_link.as_ref().and_then(yaml_serde::Value::as_str);
        let is_from_baekjoon = link.is_some_and(|link| link.contains("acmicpc.net"));
        let io_call = if is_from_baekjoon { BAEKJOON_IO_CALL } else { usual.io_call };
        StatedLimits { time, memory, io_call, ..usual }
    }

    pub fn language(&self, name: &str) -> Option<&'static Language> {
        match self.codes.as_ref().and_then(|codes| codes.get(name)) {
            Some(tag) => Language::named(tag),
            None if name.ends_with(".cpp") => Language::named("cpp23"),
            None => Language::by_ending(Path::new(name)),
        }
    }

    pub fn warnings(&self, dir: &Path) -> Vec<String> {
        let known: Vec<&str> = KEYS.split(' ').collect();
        let unknown = |key: &String| unknown_key(key, &known, "in metadata.yaml");
        let mut warnings: Vec<String> = self.other_keys.keys().filter_map(unknown).collect();
        if self.time_limit_ms == Some(0) {
            warnings.push(unknown_time_limit("timeLimitMs is 0"));
        }
        if dir.join("metadata.yml").exists() {
            warnings.push("metadata.yml is ignored; name it metadata.yaml".into());
        }
        warnings
    }
}
