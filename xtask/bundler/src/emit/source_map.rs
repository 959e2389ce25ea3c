//! Leads from a line of a finished bundle back to the file and line that it came from.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::text::{Place, Source};

/// For each line of a bundle, the place where it starts.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SourceMap(Vec<Place>);

impl SourceMap {
    pub(crate) fn new(bundle: &Source) -> Self {
        let mut end = 0;
        let place = |line: &str| {
            end += line.len();
            bundle.place(end - line.trim_start().len())
        };
        Self(bundle.text.split_inclusive('\n').map(place).collect())
    }

    /// Where a line of the bundle, counted from 1, came from.
    pub fn place(&self, line: usize) -> Option<&Place> {
        self.0.get(line.checked_sub(1)?)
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
