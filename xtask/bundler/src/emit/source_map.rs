//! Leads from a line of a finished bundle back to the file and line that it came from.

use std::collections::HashMap;
use std::iter::zip;

use anyhow::Result;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::{Place, Source, Tokens};

/// For each line of a bundle, the place of the first word on it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SourceMap(Vec<Option<Place>>);

impl SourceMap {
    /// `text` is `linked` in another layout. That keeps the words in their order, so the third `row`
    /// of one is the third `row` of the other.
    pub(crate) fn new(linked: &Source, text: &str) -> Result<Self> {
        let originals = offsets_of_words(&linked.tokens()?);
        let mut pairs = Vec::new();
        for (word, offsets) in offsets_of_words(&Source::from(text).tokens()?) {
            // rustfmt may drop a word, as when it merges two `derive`s. Such a word tells nothing.
            let same = originals.get(word).filter(|originals| originals.len() == offsets.len());
            pairs.extend(zip(offsets, same.into_iter().flatten().copied()));
        }
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect_vec();
        let mut places = vec![None; line_ends.len() + 1];
        for (offset, original) in pairs.into_iter().sorted() {
            let line = line_ends.partition_point(|&end| end < offset);
            places[line].get_or_insert_with(|| linked.place(original));
        }
        Ok(Self(places))
    }

    /// Where a line of the bundle, counted from 1, came from.
    pub fn place(&self, line: usize) -> Option<&Place> {
        self.0.get(line.checked_sub(1)?)?.as_ref()
    }

    /// A message, such as a panic's, with each `Main.rs:LINE:COLUMN` replaced by its [`Place`].
    pub fn relocate(&self, message: &str) -> String {
        let relocate = |rest: &str| {
            let (line, rest) = rest.split_once(':')?;
            let rest = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
            Some(format!("{}{rest}", self.place(line.parse().ok()?)?))
        };
        let mut pieces = message.split("Main.rs:");
        let start = pieces.next().unwrap_or_default().to_string();
        start + &pieces.map(|rest| relocate(rest).unwrap_or(format!("Main.rs:{rest}"))).join("")
    }
}

fn offsets_of_words<'a>(tokens: &Tokens<'a>) -> HashMap<&'a str, Vec<usize>> {
    let words = tokens.all().filter(|&at| tokens.is_word(at));
    words.map(|at| (tokens.at(at), tokens.start(at))).into_group_map()
}
