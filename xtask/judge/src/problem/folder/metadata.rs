//! A folder's `metadata.yaml`.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use anyhow::{bail, Context, Result};
use yaml_rust2::{Yaml, YamlLoader};

use crate::files;
use crate::problem::settings::unknown_key;
use crate::program::language::{Language, StatedLimits};
use crate::show::{self, MIB};

const KEYS: [&str; 8] = [
    "timeLimitMs",
    "memoryLimitMb",
    "isSpecialJudge",
    "outputOnly",
    "codes",
    "title",
    "externalLink",
    "authors",
];

/// For a `timeLimitMs` of 0, which stands for a limit that is not known.
const UNKNOWN_TIME_LIMIT: Duration = Duration::from_secs(20);

#[derive(Clone, Default)]
pub struct Metadata {
    pub limits: StatedLimits,
    /// Whether an input may have several right outputs.
    pub is_special_judge: bool,
    /// Whether the problem has no input.
    pub output_only: bool,
    /// The language of each file for which its ending does not decide.
    pub languages: HashMap<String, String>,
    pub warnings: Vec<String>,
}

impl Metadata {
    /// The file and each of its keys are optional.
    pub fn read(path: &Path) -> Result<Self> {
        if !path.exists() {
            let mut metadata = Self::default();
            if path.with_extension("yml").exists() {
                metadata.warnings.push("metadata.yml is ignored; name it metadata.yaml".into());
            }
            return Ok(metadata);
        }
        Self::parse(&files::read_text(path)?).with_context(|| format!("in {}", show::path(path)))
    }

    fn parse(text: &str) -> Result<Self> {
        let mut metadata = Self::default();
        let Some(keys) = YamlLoader::load_from_str(text)?.into_iter().next() else {
            return Ok(metadata);
        };
        if !keys.is_hash() && !keys.is_null() {
            bail!("expected lines such as `timeLimitMs: 2000`");
        }
        for key in keys.as_hash().into_iter().flat_map(|keys| keys.keys()) {
            let key = key.as_str().map_or(format!("{key:?}"), String::from);
            metadata.warnings.extend(unknown_key(&key, &KEYS, "in metadata.yaml"));
        }
        if keys["timeLimitMs"] == Yaml::Integer(0) {
            metadata.limits.time = UNKNOWN_TIME_LIMIT;
            metadata.warnings.push(format!(
                "timeLimitMs is 0, so a case may take {} s; --time-limit sets another limit",
                UNKNOWN_TIME_LIMIT.as_secs()
            ));
        }
        if let Some(milliseconds) = limit(&keys, "timeLimitMs")? {
            metadata.limits.time = Duration::from_millis(milliseconds);
        }
        if let Some(mebibytes) = limit(&keys, "memoryLimitMb")? {
            metadata.limits.memory = mebibytes * MIB;
        }
        metadata.is_special_judge = flag(&keys, "isSpecialJudge")?;
        metadata.output_only = flag(&keys, "outputOnly")?;
        for (file, tag) in keys["codes"].as_hash().into_iter().flatten() {
            let file = file.as_str().unwrap_or_default();
            let tag = tag.as_str().unwrap_or_default();
            // The format has C#, whose files are passed over like any of an unknown ending.
            if Language::named(tag).is_none() && tag != "csharp" {
                bail!("{file:?} has the unknown language {tag:?}");
            }
            metadata.languages.insert(file.into(), tag.into());
        }
        Ok(metadata)
    }
}

/// A limit of 0 is none.
fn limit(keys: &Yaml, key: &str) -> Result<Option<u64>> {
    match keys[key] {
        Yaml::BadValue | Yaml::Null | Yaml::Integer(0) => Ok(None),
        Yaml::Integer(value @ 1..=10_000_000) => Ok(Some(value as u64)),
        _ => bail!("{key} must be a whole number from 0 to 10000000"),
    }
}

fn flag(keys: &Yaml, key: &str) -> Result<bool> {
    match keys[key] {
        Yaml::BadValue | Yaml::Null => Ok(false),
        Yaml::Boolean(value) => Ok(value),
        _ => bail!("{key} must be true or false"),
    }
}
