//! Command lines that a user gives as one text. No shell ever sees them.

use std::ffi::OsString;

use anyhow::Result;

use crate::wrong_call;

/// Splits as a shell would, but expands nothing. `origin` names the text in an error.
pub fn split(line: &str, origin: &str) -> Result<Vec<String>> {
    // On Windows a backslash separates folders. No argument has a NUL, so that can stand in for it.
    let line = if cfg!(windows) { line.replace('\\', "\0") } else { line.into() };
    match shell_words::split(&line) {
        Ok(words) => Ok(words.iter().map(|word| word.replace('\0', "\\")).collect()),
        Err(error) => wrong_call!("cannot split {origin} into words: {error}"),
    }
}

/// Programs run in other folders, so a word that names a user's file becomes its whole path. So
/// does the folder in `-Ilib` or `-Llib`.
pub(super) fn anchor(word: &str) -> OsString {
    let flag = ["-I", "-L"].into_iter().find(|flag| word.starts_with(flag)).unwrap_or_default();
    match std::path::absolute(&word[flag.len()..]) {
        Ok(path) if path.exists() => [flag.as_ref(), path.as_os_str()].into_iter().collect(),
        _ => word.into(),
    }
}
