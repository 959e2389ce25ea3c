//! Reads files and records what it saw, so that a later run can tell whether anything has changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fs_err as fs;
use serde::{Deserialize, Serialize};

/// The hash of each file that was asked for, or `None` if it could not be read.
#[derive(Default, Serialize, Deserialize)]
pub struct Files(RefCell<BTreeMap<PathBuf, Option<u64>>>);

impl Files {
    pub fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes = fs::read(path);
        // The first reading counts, so an edit in the middle of a run is noticed by the next.
        self.0.borrow_mut().entry(path.into()).or_insert_with(|| bytes.as_ref().ok().map(hash));
        bytes
    }

    pub fn text(&self, path: &Path) -> Result<String> {
        String::from_utf8(self.bytes(path)?)
            .with_context(|| format!("{} is not UTF-8", shown(path)))
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.bytes(path).is_ok()
    }

    /// Adds what another reader saw.
    pub fn extend(&self, other: Self) {
        let mut seen = self.0.borrow_mut();
        for (path, hash) in other.0.into_inner() {
            seen.entry(path).or_insert(hash);
        }
    }

    /// Whether every file is as it was, and every missing one is still missing.
    pub fn are_unchanged(&self) -> bool {
        self.0.borrow().iter().all(|(path, seen)| fs::read(path).ok().map(hash) == *seen)
    }
}

/// A hash that is the same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A path from the current folder, if it is inside it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}
