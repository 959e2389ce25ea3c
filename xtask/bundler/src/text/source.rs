//! Source code that remembers which file and line each of its parts came from.

use std::cell::OnceCell;
use std::cmp::Reverse;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{anyhow, Result};
use serde::{Deserialize, Serialize};
use syn::spanned::Spanned;

use crate::files::{shown, Files};
use crate::text::{Token, Tokens};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(from = "Stored", into = "Stored")]
pub struct Source {
    pub text: String,
    /// The offsets at which an original line starts or resumes, in order.
    origins: Vec<(usize, Origin)>,
    /// The tokens of `text`, once a pass has asked for them.
    lexed: OnceCell<Rc<[Token]>>,
}

#[derive(Clone)]
struct Origin {
    file: Rc<Path>,
    line: usize,
}

/// A line of one of the files that a bundle is made from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: PathBuf,
    /// Counted from 1.
    pub line: usize,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", shown(&self.file), self.line)
    }
}

pub struct Edit {
    pub range: Range<usize>,
    with: Source,
}

impl Edit {
    pub fn replace(range: Range<usize>, with: impl Into<Source>) -> Self {
        Self { range, with: with.into() }
    }

    pub fn insert(at: usize, text: impl Into<Source>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn remove(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

/// Where a piece of syntax stands in the text that it was parsed from.
pub fn range_of(node: &impl Spanned) -> Range<usize> {
    node.span().byte_range()
}

impl Source {
    pub fn read(path: &Path, files: &Files) -> Result<Self> {
        Ok(Self::of_file(path, &files.text(path)?))
    }

    /// A file as rustc sees it: with LF line ends, and no byte-order mark or `#!` line.
    pub fn of_file(path: &Path, text: &str) -> Self {
        let mut text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n");
        if !text.ends_with('\n') {
            text.push('\n');
        }
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.replace_range(..text.find('\n').unwrap_or(0), "");
        }
        let file = Rc::<Path>::from(path);
        let starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1));
        let origins =
            starts.zip(1..).map(|(at, line)| (at, Origin { file: file.clone(), line })).collect();
        Self { origins, ..text.into() }
    }

    pub fn parse(&self) -> Result<syn::File> {
        syn::parse_str(&self.text)
            .map_err(|error| self.error(error.span().byte_range().start, error))
    }

    pub fn tokens(&self) -> Result<Tokens<'_>> {
        if let Some(list) = self.lexed.get() {
            return Ok(Tokens { text: &self.text, list: list.clone() });
        }
        let stray = "a bracket, quote or comment is not closed here, or a character is not Rust";
        let tokens = Tokens::of(&self.text)
            .map_err(|error| self.error(error.span().byte_range().start, stray))?;
        self.lexed.get_or_init(|| tokens.list.clone());
        Ok(tokens)
    }

    /// The original file and line of an offset. Text that a pass wrote counts to the line before.
    pub fn place(&self, offset: usize) -> Place {
        let after = self.origins.partition_point(|(at, _)| *at <= offset);
        match self.origins.get(after.saturating_sub(1)) {
            Some((_, origin)) => Place { file: origin.file.to_path_buf(), line: origin.line },
            None => Place::default(),
        }
    }

    /// An error that names the original file and line of an offset.
    pub fn error(&self, offset: usize, message: impl fmt::Display) -> anyhow::Error {
        match self.origins[..] {
            [] => anyhow!("{message}"),
            _ => anyhow!("{}: {message}", self.place(offset)),
        }
    }

    fn slice(&self, range: Range<usize>) -> Self {
        let after = |offset: usize| self.origins.partition_point(|(at, _)| *at <= offset);
        let origins = self.origins[after(range.start).saturating_sub(1)..after(range.end)].iter();
        let origins =
            origins.map(|(at, origin)| (at.saturating_sub(range.start), origin.clone())).collect();
        Self { origins, ..self.text[range].into() }
    }

    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        let more = more.into();
        let length = self.text.len();
        self.lexed.take();
        self.origins.extend(more.origins.into_iter().map(|(at, origin)| (at + length, origin)));
        self.text += &more.text;
        self
    }

    /// The text after these edits. An edit inside a replaced range has no effect.
    pub fn edited(&self, edits: Vec<Edit>) -> Self {
        if edits.is_empty() {
            return self.clone();
        }
        self.edited_slice(0..self.text.len(), edits)
    }

    /// The same for a part of the text, with edits that lie inside it.
    pub fn edited_slice(&self, part: Range<usize>, mut edits: Vec<Edit>) -> Self {
        edits
            .sort_by_key(|Edit { range, .. }| (range.start, !range.is_empty(), Reverse(range.end)));
        let mut result = Self::default();
        let mut done = part.start;
        for Edit { range, with } in edits {
            if range.start >= done {
                result = result.then(self.slice(done..range.start)).then(with);
            }
            done = done.max(range.end);
        }
        result.then(self.slice(done..part.end))
    }
}

/// Source code as the cache holds it, which names a file once for each run of its lines.
#[derive(Serialize, Deserialize)]
struct Stored {
    text: String,
    /// Each file, with the offsets and the numbers of its lines.
    runs: Vec<(PathBuf, Vec<(usize, usize)>)>,
}

impl From<Source> for Stored {
    fn from(Source { text, origins, .. }: Source) -> Self {
        let runs = origins.chunk_by(|(_, one), (_, next)| Rc::ptr_eq(&one.file, &next.file));
        let store = |run: &[(usize, Origin)]| {
            let lines = run.iter().map(|(at, origin)| (*at, origin.line)).collect();
            (run[0].1.file.to_path_buf(), lines)
        };
        Self { text, runs: runs.map(store).collect() }
    }
}

impl From<Stored> for Source {
    fn from(Stored { text, runs }: Stored) -> Self {
        let mut origins = Vec::new();
        for (file, lines) in runs {
            let file = Rc::<Path>::from(file);
            origins.extend(
                lines.into_iter().map(|(at, line)| (at, Origin { file: file.clone(), line })),
            );
        }
        Self { origins, ..text.into() }
    }
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self { text, ..Self::default() }
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        text.to_string().into()
    }
}
