//! Stored cases: `NAME.in`, with the answer in `NAME.out` or a refusal's message in `NAME.err`.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{bail, Context, Result};
use itertools::Itertools;

use crate::files::{self, read_text};
use crate::report::wrong_call;

pub struct Fixture {
    pub name: String,
    pub input: PathBuf,
}

pub enum Expected {
    Answer(String),
    Refusal(String),
}

/// The fixtures in a folder, by name. A folder that does not exist has none.
pub fn list(dir: &Path) -> Result<Vec<Fixture>> {
    let entries = match fs::read_dir(dir) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot list {}", dir.display()))?,
    };
    let paths: Vec<PathBuf> = entries.map_ok(|entry| entry.path()).try_collect()?;
    let inputs =
        paths.into_iter().filter(|path| path.extension().is_some_and(|ending| ending == "in"));
    let fixture = |input: PathBuf| Fixture {
        name: input.file_stem().unwrap_or_default().display().to_string(),
        input,
    };
    Ok(inputs.map(fixture).sorted_by(|a, b| a.name.cmp(&b.name)).collect())
}

impl Fixture {
    pub fn expected(&self) -> Result<Expected> {
        let (answer, refusal, name) =
            (self.input.with_extension("out"), self.input.with_extension("err"), &self.name);
        match (answer.exists(), refusal.exists()) {
            (true, false) => Ok(Expected::Answer(read_text(&answer)?)),
            (false, true) => Ok(Expected::Refusal(read_text(&refusal)?)),
            (false, false) => bail!("{name}.in has no expectation: add {name}.out or {name}.err"),
            (true, true) => {
                bail!("{name}.in has two expectations: remove {name}.out or {name}.err")
            }
        }
    }
}

/// Whether two outputs are equal, line ends and trailing blanks aside.
pub fn same(a: &str, b: &str) -> bool {
    let plain = |text: &str| {
        text.trim_end().replace("\r\n", "\n").split(['\n', '\r']).map(str::trim_end).join("\n")
    };
    plain(a) == plain(b)
}

/// Refuses a name that is no plain file name, or that a fixture already has.
pub fn check_free(dir: &Path, name: &str) -> Result<()> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_. ".contains(letter);
    if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) || name.len() > 200 {
        wrong_call!("{name:?} cannot name a fixture: use letters, digits, `-` and `_`");
    }
    files::check_free(&["in", "out", "err"].map(|ending| dir.join(format!("{name}.{ending}"))))
}

/// Stores a new fixture, and never replaces a file.
pub fn save(dir: &Path, name: &str, input: &str, answer: &str) -> Result<()> {
    files::create_dir(dir)?;
    for (ending, text) in [("in", input), ("out", answer)] {
        let path = dir.join(format!("{name}.{ending}"));
        let written = File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes()));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(())
}
