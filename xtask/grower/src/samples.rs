//! What the legal samples hold at each site.

use std::collections::{BTreeMap, BTreeSet};

use crate::trace::{find, Id, Kind, Script, Site, Trace, Word};

/// Rows of numbers, or of the characters of words.
pub type Table = Vec<Vec<i64>>;

#[derive(Default)]
pub struct Samples {
    pub sites: Vec<Site>,
    /// The last line of a sample, which may be an end marker.
    pub last_line: Option<Script>,
    seen: BTreeMap<Id, Seen>,
}

#[derive(Default)]
pub struct Seen {
    /// Every token, in the order of the samples.
    pub tokens: Vec<Word>,
    /// The tokens of each stretch of neighbouring lines.
    pub tables: Vec<Table>,
    /// The sites whose latest number was always the length of the token.
    pub lengths: Vec<Id>,
}

impl Samples {
    pub fn at(&self, id: Id) -> &Seen {
        static NOTHING: Seen = Seen { tokens: Vec::new(), tables: Vec::new(), lengths: Vec::new() };
        self.seen.get(&id).unwrap_or(&NOTHING)
    }

    /// Adds a sample, with the trace of the validator reading it.
    pub fn add(&mut self, text: &[u8], trace: &Trace) -> Option<()> {
        let (mut lines, mut numbers) = (BTreeMap::new(), BTreeMap::new());
        for read in &trace.reads {
            let (site, token) = (find(&trace.sites, read.site)?, text.get(read.bytes.clone())?);
            let seen = self.seen.entry(site.id).or_default();
            if seen.tokens.is_empty() {
                seen.lengths = numbers.keys().copied().collect();
                self.sites.push(site.clone());
            }
            seen.lengths.retain(|id| numbers.get(id) == Some(&(token.len() as i64)));
            seen.tokens.push(token.to_vec());

            let gap = lines.insert(site.id, read.line).map_or(i64::MAX, |line| read.line - line);
            let mut table = seen.tables.pop_if(|_| gap <= 1).unwrap_or_default();
            if site.kind == Kind::Word {
                table.push(token.iter().map(|&byte| byte.into()).collect());
            } else {
                numbers.insert(site.id, number(token)?);
                let row = table.pop_if(|_| gap == 0).unwrap_or_default();
                table.push(row.into_iter().chain(number(token)).collect());
            }
            seen.tables.push(table);
        }
        let first = &trace.reads.chunk_by(|a, b| a.line == b.line).last()?[0];
        let text = text[first.bytes.start..].to_vec();
        self.last_line = Some(Script { head: first.site, rounds: 0, text });
        Some(())
    }
}

impl Seen {
    /// Whether some lists have several rows, and none has the same row twice.
    pub fn never_repeats(&self) -> bool {
        let has_lists = self.tables.iter().any(|table| table.len() > 1);
        has_lists && self.tables.iter().all(|table| BTreeSet::from_iter(table).len() == table.len())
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
