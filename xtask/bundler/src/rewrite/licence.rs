//! The notice that goes with other people's code.

use std::fs;

use anyhow::Result;
use itertools::Itertools;

use crate::files::Files;
use crate::package::Crate;

/// A comment with the crate's name and licence, and the shortest licence text that it offers.
pub fn notice(krate: &Crate, files: &Files) -> Result<String> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(&krate.dir)?.flatten().sorted_by_key(fs::DirEntry::file_name) {
        let name = entry.file_name().to_string_lossy().to_uppercase();
        let is_licence =
            ["LICENSE", "LICENCE", "COPYING"].iter().any(|start| name.starts_with(start));
        if is_licence && entry.path().is_file() {
            texts.push(String::from_utf8_lossy(&files.bytes(&entry.path())?).into_owned());
        }
    }
    let licence = krate.licence.as_deref().unwrap_or("its authors' terms");
    if !licence.contains(" AND ") {
        texts = texts.into_iter().min_by_key(String::len).into_iter().collect();
    }
    let Crate { package, version, .. } = krate;
    let notice = format!("Parts of {package} {version}, under {licence}.\n\n{}", texts.join("\n"));
    let comment = |line: &str| format!("// {line}").trim_end().to_string() + "\n";
    Ok(notice.trim_end().lines().map(comment).collect())
}
