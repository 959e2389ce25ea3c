//! Reading and writing, with errors that name the file.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use itertools::Itertools;

use crate::report::{self, wrong_call};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A text file in UTF-8 or, with a byte-order mark, in UTF-16.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = read(path)?;
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&bytes.iter().tuples().map(|(&a, &b)| unit([a, b])).collect_vec())
    };
    let text = match bytes[..] {
        [0xFF, 0xFE, ..] => utf16(u16::from_le_bytes),
        [0xFE, 0xFF, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into(),
    };
    Ok(text.trim_start_matches('\u{FEFF}').into())
}

/// Writes a file all at once, so that nobody sees half of it.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let draft = path.with_extension(format!("{}.draft", std::process::id()));
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}

pub fn create_dir(dir: &Path) -> Result<()> {
    fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))
}

/// Refuses a name if anything, even a broken link, is at one of its paths.
pub fn check_free(paths: &[PathBuf]) -> Result<()> {
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        wrong_call!("{} exists already; choose another name", report::path(taken));
    }
    Ok(())
}
