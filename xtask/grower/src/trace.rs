//! What goes to the stand-in and what comes back. `stand_in.cpp` is the other end.
//!
//! A number is 8 bytes in the machine's order, and a list begins with its length.

use std::collections::BTreeMap;
use std::ops::Range;

/// Names a site: a place in the validator's source that reads.
pub type Id = i64;
pub type Word = Vec<u8>;

/// The choices for one site, in the order of its reads. They repeat when they run out.
#[derive(Clone, Default, PartialEq)]
pub struct Column {
    /// Numbers, or indices into `words`.
    pub picks: Vec<i64>,
    pub words: Vec<Word>,
    /// Whether a broken rule just after this site ends the run.
    pub is_size: bool,
    /// Whether a number outside its range wraps around, or else moves to the nearer end.
    pub wraps: bool,
}

impl Column {
    /// Makes the choice at `to` the one that `source` has at `from`.
    pub fn copy(&mut self, to: usize, source: &Column, from: usize) {
        let pick = source.picks[from % source.picks.len()];
        match source.words.get(pick as usize) {
            None => self.picks[to] = pick,
            Some(word) if Some(word) == self.words.get(self.picks[to] as usize) => {}
            Some(word) => {
                self.picks[to] = self.words.len() as i64;
                self.words.push(word.clone());
            }
        }
    }
}

pub type Tape = BTreeMap<Id, Column>;

/// Once the site `head` has been read `rounds` times, the rest of the input is `text`. With no
/// rounds, the whole input is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub head: Id,
    pub rounds: i64,
    pub text: Word,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Number,
    Word,
    /// A call that asks whether the input has ended.
    End,
}

/// What the validator did at one site.
#[derive(Clone, Default)]
pub struct Site {
    pub id: Id,
    pub kind: Kind,
    pub count: usize,
    pub lines: usize,
    /// The site that was read just before it on the same line.
    pub before: Option<Id>,
    pub low: i64,
    pub high: i64,
    /// The greatest number, or the length of the longest word.
    pub greatest: i64,
    pub name: String,
    pub pattern: Word,
}

/// A broken rule, and the reads that came just before it.
pub struct Failure {
    pub rule: i64,
    pub site: Id,
    pub reads: Range<usize>,
}

/// A read that the script answered with these of its bytes.
pub struct Read {
    pub site: Id,
    pub line: i64,
    pub bytes: Range<usize>,
}

/// One run of the stand-in. The default is a run that crashed.
#[derive(Default)]
pub struct Trace {
    pub is_finished: bool,
    pub is_too_large: bool,
    pub bytes: usize,
    /// How often the validator announced a test case.
    pub cases: usize,
    /// In the order of their first reads.
    pub sites: Vec<Site>,
    pub failures: Vec<Failure>,
    pub reads: Vec<Read>,
    pub input: Vec<u8>,
}

pub fn request(tape: &Tape, script: &Script, most_bytes: usize, keeps_input: bool) -> Vec<u8> {
    fn put(bytes: &mut Vec<u8>, numbers: &[i64]) {
        bytes.extend(numbers.iter().flat_map(|number| number.to_ne_bytes()));
    }
    fn put_word(bytes: &mut Vec<u8>, word: &[u8]) {
        put(bytes, &[word.len() as i64]);
        bytes.extend(word);
    }
    let mut bytes = Vec::new();
    let head = if script.rounds > 0 { script.head } else { -1 };
    put(&mut bytes, &[most_bytes as i64, keeps_input.into(), head, script.rounds]);
    put_word(&mut bytes, &script.text);
    put(&mut bytes, &[tape.len() as i64]);
    for (&id, Column { picks, words, is_size, wraps }) in tape {
        put(&mut bytes, &[id, i64::from(*is_size), i64::from(*wraps), picks.len() as i64]);
        put(&mut bytes, picks);
        put(&mut bytes, &[words.len() as i64]);
        words.iter().for_each(|word| put_word(&mut bytes, word));
    }
    bytes
}

struct Reply<'a>(&'a [u8]);

impl Reply<'_> {
    fn number(&mut self) -> Option<i64> {
        Some(i64::from_ne_bytes(self.0.split_off(..8)?.try_into().ok()?))
    }

    fn count(&mut self) -> Option<usize> {
        self.number()?.try_into().ok()
    }

    fn word(&mut self) -> Option<Word> {
        let length = self.count()?;
        Some(self.0.split_off(..length)?.to_vec())
    }

    /// A list of records, each of two numbers and a range.
    fn records<T>(&mut self, make: fn(i64, i64, Range<usize>) -> T) -> Option<Vec<T>> {
        (0..self.count()? / 4)
            .map(|_| Some(make(self.number()?, self.number()?, self.count()?..self.count()?)))
            .collect()
    }

    fn site(&mut self) -> Option<Site> {
        Some(Site {
            id: self.number()?,
            kind: *[Kind::Number, Kind::Word, Kind::End].get(self.count()?)?,
            count: self.count()?,
            lines: self.count()?,
            before: Some(self.number()?).filter(|&id| id >= 0),
            low: self.number()?,
            high: self.number()?,
            greatest: self.number()?,
            name: String::from_utf8_lossy(&self.word()?).into(),
            pattern: self.word()?,
        })
    }
}

impl Trace {
    pub fn parse(bytes: &[u8]) -> Option<Trace> {
        let mut reply = Reply(bytes);
        let outcome = reply.number()?;
        let trace = Trace {
            is_finished: outcome == 0,
            is_too_large: outcome == 2,
            bytes: reply.count()?,
            cases: reply.count()?,
            sites: (0..reply.count()?).map(|_| reply.site()).collect::<Option<_>>()?,
            failures: reply.records(|rule, site, reads| Failure { rule, site, reads })?,
            reads: reply.records(|site, line, bytes| Read { site, line, bytes })?,
            input: reply.word()?,
        };
        // A validator that goes on after a broken rule may write over the stand-in's memory.
        let is_sound = |site: &Site| (1..=site.count).contains(&site.lines) && site.count < 1 << 30;
        let was_read = |failure: &Failure| {
            let count = find(&trace.sites, failure.site).map_or(0, |site| site.count);
            failure.reads.start <= failure.reads.end && failure.reads.end <= count
        };
        (trace.sites.iter().all(is_sound) && trace.failures.iter().all(was_read)).then_some(trace)
    }

    pub fn is_legal(&self) -> bool {
        self.is_finished && self.failures.is_empty()
    }
}

pub fn find(sites: &[Site], id: Id) -> Option<&Site> {
    sites.iter().find(|site| site.id == id)
}
