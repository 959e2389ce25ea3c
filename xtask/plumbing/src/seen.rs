//! Reads files and records what it saw, so that a later run can tell whether anything has changed.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files::shown;
use crate::hash;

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
        let read = || anyhow::Ok(String::from_utf8(self.bytes(path)?)?);
        read().with_context(|| format!("cannot read {}", shown(path)))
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

    /// A hash of all that was read.
    pub fn fingerprint(&self) -> u64 {
        hash(self.0.borrow().values().collect::<Vec<_>>())
    }

    /// Whether every file is as it was, and every missing one is still missing.
    pub fn are_unchanged(&self) -> bool {
        self.0.borrow().iter().all(|(path, seen)| fs::read(path).ok().map(hash) == *seen)
    }
}
