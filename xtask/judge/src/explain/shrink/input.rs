//! An input as lines of words, and the edits that turn it into a candidate.

use std::cmp::Reverse;
use std::ops::Range;

/// Above this many bytes, runs are so slow that only large cuts are worth one.
const LARGE: usize = 40_000;

/// A range of the input's bytes.
pub type Span = Range<usize>;

/// Writes a smaller input. Most candidates are never reached, so the text is made only on demand.
pub type Candidate<'a> = Box<dyn Fn() -> String + 'a>;

pub struct Input {
    text: String,
    /// The words of each line. Blank lines are left out: they count as space between the others.
    pub lines: Vec<Vec<Span>>,
}

/// A word that is an integer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number {
    pub span: Span,
    pub value: i64,
}

/// New text for a span.
pub struct Edit {
    span: Span,
    text: String,
}

impl Input {
    pub fn new(text: String) -> Self {
        let bytes = text.as_bytes();
        let mut lines = Vec::new();
        let mut words = Vec::new();
        let mut start = text.len() - text.trim_start_matches('\u{feff}').len();
        // A plain loop, because this crate is not optimised and an input may have a million words.
        let mut at = start;
        while at <= bytes.len() {
            let byte = if at < bytes.len() { bytes[at] } else { b'\n' };
            if matches!(byte, b' ' | b'\t' | b'\r' | b'\n') {
                if start < at {
                    words.push(start..at);
                }
                start = at + 1;
            }
            if byte == b'\n' && !words.is_empty() {
                lines.push(std::mem::take(&mut words));
            }
            at += 1;
        }
        Self { text, lines }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn at(&self, span: &Span) -> &str {
        &self.text[span.clone()]
    }

    pub fn is_large(&self) -> bool {
        self.text.len() > LARGE
    }

    /// The integer in a span. A word such as `0010` is none: it is a row of cells.
    pub fn number(&self, span: &Span) -> Option<Number> {
        let word = self.at(span);
        let value = word.parse().ok().filter(|_| word == "0" || !word.starts_with('0'))?;
        Some(Number { span: span.clone(), value })
    }

    pub fn numbers(&self, line: usize) -> impl Iterator<Item = Number> {
        self.lines[line].iter().filter_map(|word| self.number(word))
    }

    /// Removes the lines `cut` from the lines `block`, and keeps the blank lines around the block.
    pub fn remove_lines(&self, block: Range<usize>, cut: Range<usize>) -> Edit {
        Edit::remove(cut, block.end, |line| {
            let words = &self.lines[line];
            words[0].start..words[words.len() - 1].end
        })
    }

    /// The text after these edits. An edit inside what another removes has no effect.
    pub fn edited(&self, edits: impl IntoIterator<Item = Edit>) -> String {
        let mut edits = Vec::from_iter(edits);
        edits.sort_by_key(|edit| (edit.span.start, Reverse(edit.span.end)));
        let mut text = String::with_capacity(self.text.len());
        let mut copied = 0;
        for edit in edits {
            if copied <= edit.span.start {
                text += &self.text[copied..edit.span.start];
                text += &edit.text;
            }
            copied = copied.max(edit.span.end);
        }
        text + &self.text[copied..]
    }
}

impl Number {
    pub fn counts(&self, count: usize) -> bool {
        usize::try_from(self.value) == Ok(count)
    }

    pub fn set(&self, value: i64) -> Edit {
        Edit::write(&self.span, &value.to_string())
    }

    pub fn lower_by(&self, count: usize) -> Edit {
        self.set(self.value - count as i64)
    }
}

impl Edit {
    pub fn write(span: &Span, text: &str) -> Self {
        Self { span: span.clone(), text: text.to_string() }
    }

    /// Removes the items `cut` of `count` items, each with the space after it. At the end of the
    /// items it takes the space before instead, so whatever follows the last item stays.
    pub fn remove(cut: Range<usize>, count: usize, item: impl Fn(usize) -> Span) -> Self {
        let span = if cut.end < count {
            item(cut.start).start..item(cut.end).start
        } else {
            item(cut.start - 1).end..item(cut.end - 1).end
        };
        Self::write(&span, "")
    }
}
