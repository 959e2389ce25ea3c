//! Finds the headers that a C or C++ source includes from the user's own folders.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;

#[derive(Default)]
pub struct Headers {
    /// The headers that were found, also those that other headers include.
    pub paths: Vec<PathBuf>,
    pub texts: Vec<String>,
    /// The names that are in none of the folders, such as the standard library's.
    pub not_found: Vec<String>,
    folders: Vec<PathBuf>,
}

impl Headers {
    pub fn of(source: &Path, text: &str, include: &[PathBuf]) -> Result<Self> {
        let mut own_folder = std::path::absolute(source)?;
        own_folder.pop();
        let mut headers = Self { folders: vec![own_folder.clone()], ..Self::default() };
        for folder in include {
            headers.folders.push(std::path::absolute(folder)?);
        }
        headers.follow(&own_folder, text)?;
        Ok(headers)
    }

    /// The flags with which a compiler finds them. They never hide a header of the system that is
    /// included in angle brackets.
    pub fn flags(&self) -> Vec<OsString> {
        let flags = |folder: &PathBuf| {
            ["-iquote".into(), folder.into(), "-idirafter".into(), folder.into()]
        };
        self.folders.iter().flat_map(flags).collect()
    }

    fn follow(&mut self, here: &Path, text: &str) -> Result<()> {
        for name in text.lines().filter_map(included_name) {
            let folders = std::iter::once(here).chain(self.folders.iter().map(PathBuf::as_path));
            let Some(path) = folders.map(|folder| folder.join(name)).find(|path| path.is_file())
            else {
                self.not_found.push(name.into());
                continue;
            };
            let path = fs_err::canonicalize(path)?;
            if !self.paths.contains(&path) {
                let text = files::read_text(&path)?;
                self.paths.push(path.clone());
                self.follow(path.parent().expect("a file is in a folder"), &text)?;
                self.texts.push(text);
            }
        }
        Ok(())
    }
}

/// The name in an `#include` line.
fn included_name(line: &str) -> Option<&str> {
    let directive = line.trim_start().strip_prefix('#')?.trim_start();
    let quoted = directive.strip_prefix("include")?.trim_start().strip_prefix(['"', '<'])?;
    Some(quoted.split_once(['"', '>'])?.0)
}
