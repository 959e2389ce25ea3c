//! Stored cases: `NAME.in`, with the answer in `NAME.out` or a refusal's message in `NAME.err`.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{bail, Result};
use fs_err::File;

use crate::files::{self, read_decoded};
use crate::{show, wrong_call};

const ENDINGS: [&str; 3] = ["in", "out", "err"];

pub struct Fixture {
    pub name: String,
    pub input: PathBuf,
}

pub enum Expected {
    Answer(Vec<u8>),
    Refusal(Vec<u8>),
}

/// The fixtures in a folder, by name. A folder that does not exist has none.
pub fn list(dir: &Path) -> Result<Vec<Fixture>> {
    let fixture = |file: &String| {
        Some(Fixture { name: file.strip_suffix(".in")?.into(), input: dir.join(file) })
    };
    let mut fixtures: Vec<Fixture> = names_in(dir)?.iter().filter_map(fixture).collect();
    fixtures.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(fixtures)
}

/// A warning for each file in a folder of fixtures that belongs to no fixture.
pub fn strays(dir: &Path) -> Result<Vec<String>> {
    let names = names_in(dir)?;
    let warning = |file: &String| {
        let cause = match file.rsplit_once('.') {
            Some((_, "in" | "md")) => return None,
            Some((name, "out" | "err")) if names.contains(&format!("{name}.in")) => return None,
            Some((name, "out" | "err")) => format!("there is no {}.in", show::escape(name)),
            _ => "a fixture's name ends in .in, .out or .err".into(),
        };
        Some(format!("{} is not used: {cause}", show::path(&dir.join(file))))
    };
    Ok(names.iter().filter_map(warning).collect())
}

fn names_in(dir: &Path) -> Result<Vec<String>> {
    if dir.exists() {
        files::names_in(dir)
    } else {
        Ok(Vec::new())
    }
}

impl Fixture {
    pub fn expected(&self) -> Result<Expected> {
        let name = &self.name;
        let answer = self.input.with_extension("out");
        let refusal = self.input.with_extension("err");
        match (answer.exists(), refusal.exists()) {
            (true, false) => Ok(Expected::Answer(read_decoded(&answer)?)),
            (false, true) => Ok(Expected::Refusal(read_decoded(&refusal)?)),
            (false, false) => bail!("{name}.in has no expectation: add {name}.out or {name}.err"),
            (true, true) => {
                bail!("{name}.in has two expectations: remove {name}.out or {name}.err")
            }
        }
    }
}

/// Refuses a name that is no plain file name, or that a fixture already has.
pub fn check_free(dir: &Path, name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) || name.len() > 200 {
        wrong_call!("{name:?} cannot name a fixture: use letters, digits, `-` and `_`");
    }
    files::check_free(&ENDINGS.map(|ending| dir.join(format!("{name}.{ending}"))))
}

/// Stores a new fixture, and never replaces a file.
pub fn save(dir: &Path, name: &str, input: &[u8], answer: &[u8]) -> Result<()> {
    fs_err::create_dir_all(dir)?;
    for (ending, text) in [("in", input), ("out", answer)] {
        let path = dir.join(format!("{name}.{ending}"));
        File::create_new(path)?.write_all(text)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_belong_to_no_fixture_are_named() {
        let dir = tempfile::tempdir().unwrap();
        for file in ["a.in", "a.out", "b.IN", "c.in.txt", "d.out", "README.md", ".gitkeep"] {
            File::create(dir.path().join(file)).unwrap();
        }
        assert_eq!(list(dir.path()).unwrap().len(), 1);
        let warnings = strays(dir.path()).unwrap();
        assert_eq!(warnings.len(), 3, "{warnings:?}");
        assert!(warnings[0].contains("b.IN is not used") && warnings[1].contains("c.in.txt"));
        assert!(warnings[2].ends_with("d.out is not used: there is no d.in"));
    }
}
