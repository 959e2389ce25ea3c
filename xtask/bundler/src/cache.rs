//! Keeps results between runs, each with the files that it was made from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err as fs;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::Files;

/// The entries for one executable, which are files beside it.
#[derive(Clone, Copy)]
pub struct Cache<'a> {
    pub executable: &'a Path,
    /// A hash of the programs that make the values, and their settings. Entries of other tools are ignored.
    pub tools: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Entry<T> {
    /// A hash of all else that the value depends on, unless that cannot be known.
    pub key: Option<u64>,
    pub files: Files,
    pub value: T,
}

impl<T> Entry<T> {
    pub fn is_fresh(&self, key: u64) -> bool {
        self.key == Some(key) && self.files.are_unchanged()
    }
}

impl Cache<'_> {
    /// A missing, damaged or half-written entry only means that the work is done again.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<Entry<T>> {
        let (tools, entry): (u64, _) =
            serde_json::from_slice(&fs::read(self.path(name)).ok()?).ok()?;
        (tools == self.tools).then_some(entry)
    }

    pub fn write<T: Serialize>(&self, name: &str, entry: &Entry<T>) -> Result<()> {
        Ok(fs::write(self.path(name), serde_json::to_vec(&(self.tools, entry))?)?)
    }

    pub fn remove(&self, name: &str) {
        let _ = fs::remove_file(self.path(name));
    }

    fn path(&self, name: &str) -> PathBuf {
        self.executable.with_added_extension(format!("{name}.json"))
    }
}
