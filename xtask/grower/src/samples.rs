//! What the legal samples hold at each site.

use std::collections::BTreeMap;

use crate::trace::{find, Id, Kind, Site, Trace, Word};

/// Rows of numbers, or of the characters of words.
pub type Table = Vec<Vec<i64>>;

#[derive(Clone, Default)]
pub struct Seen {
    /// Every token, in the order of the samples.
    pub tokens: Vec<Word>,
    /// The tokens of each stretch of neighbouring lines.
    pub tables: Vec<Table>,
    /// The sites whose latest number was always the length of the token.
    pub lengths: Vec<Id>,
}

impl Seen {
    pub fn numbers(&self) -> impl Iterator<Item = i64> {
        self.tokens.iter().filter_map(|token| number(token))
    }

    /// The numbers or characters in the tables, the commonest first.
    pub fn symbols(&self) -> Vec<i64> {
        let mut counts = BTreeMap::new();
        for &symbol in self.tables.iter().flatten().flatten() {
            *counts.entry(symbol).or_insert(0) += 1;
        }
        let mut symbols: Vec<i64> = counts.keys().copied().collect();
        symbols.sort_by_key(|symbol| -counts[symbol]);
        symbols
    }
}

pub fn number(token: &[u8]) -> Option<i64> {
    str::from_utf8(token).ok()?.parse().ok()
}

/// The input as testlib wants it: no byte order mark, and a plain line break after each line.
pub fn clean(sample: &[u8]) -> Vec<u8> {
    let text = sample.strip_prefix("\u{feff}".as_bytes()).unwrap_or(sample);
    let mut text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    text.extend((text.last() != Some(&b'\n')).then_some(b'\n'));
    text
}

/// Adds the reads of one sample that lie in `text`, which is the sample without its end marker.
pub fn gather(all: &mut BTreeMap<Id, Seen>, text: &[u8], trace: &Trace) {
    let (mut lines, mut numbers) = (BTreeMap::new(), BTreeMap::new());
    for read in &trace.reads {
        let Some(token) = text.get(read.bytes.clone()) else { break };
        let is_word = matches!(find(&trace.sites, read.site), Some(Site { kind: Kind::Word, .. }));
        let seen = all.entry(read.site).or_default();
        if seen.tokens.is_empty() {
            seen.lengths = numbers.keys().copied().collect();
        }
        seen.lengths.retain(|id| numbers.get(id) == Some(&(token.len() as i64)));
        seen.tokens.push(token.to_vec());

        let gap = lines.insert(read.site, read.line).map_or(i64::MAX, |line| read.line - line);
        let mut table = seen.tables.pop_if(|_| gap <= 1).unwrap_or_default();
        let mut row = table.pop_if(|_| gap == 0 && !is_word).unwrap_or_default();
        if is_word {
            row.extend(token.iter().map(|&byte| i64::from(byte)));
        } else if let Some(number) = number(token) {
            row.push(number);
            numbers.insert(read.site, number);
        }
        table.push(row);
        seen.tables.push(table);
    }
}
