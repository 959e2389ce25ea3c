//! Turns a plan into choices, for as many reads as the validator made when the plan last ran.

use std::collections::BTreeSet;

use crate::dice::Dice;
use crate::pattern::{self, Part};
use crate::plan::{Law, Plan, Pool, Shape, Source, ROUNDS};
use crate::samples::{number, Samples, Seen};
use crate::table::{self, Values};
use crate::trace::{find, Column, Id, Kind, Site, Tape, Word};

/// The values that a law allows at a site: numbers, or the characters of a word.
pub fn values(site: &Site, law: &Law) -> Values {
    let trim = i64::from(law.pool == Pool::Trimmed);
    if let Pool::Only(list) = &law.pool {
        return Values::List(list.clone());
    }
    if let Some((_, body)) = pattern::body(&pattern::parse(&site.pattern)) {
        if trim == 1 && body.is_vague {
            return Values::Range(b'1'.into(), b'9'.into());
        }
        return Values::List(body.symbols.iter().map(|&symbol| symbol.into()).collect());
    }
    let high = site.high.min(site.low.max(0).saturating_add(law.extent));
    let low = if law.extent < i64::MAX { site.low.max(-law.extent) } else { site.low };
    Values::Range(low.saturating_add(trim).min(high), high)
}

pub fn write(plan: &Plan, samples: &Samples, most_bytes: usize, dice: Dice) -> Tape {
    let mut tape = Tape::new();
    for site in plan.sites.iter().filter(|site| site.kind != Kind::End && site.id != ROUNDS) {
        let (law, seen, dice) =
            (&plan.laws[&site.id], samples.at(site.id), dice.fork(site.id as u64));
        let column = Writer { plan, site, law, seen, most_bytes, dice }.column(&mut tape);
        let Some(mut column) = column.filter(|column| !column.picks.is_empty()) else { continue };
        column.is_size = law.source == Source::Size;
        column.wraps = !column.is_size && matches!(law.shape, Shape::Shuffled | Shape::Random);
        if let Some(ending) = plan.ending.as_ref().filter(|ending| ending.head == site.id) {
            avoid(&mut column, ending.text.trim_ascii_end());
        }
        tape.insert(site.id, column);
    }
    tape
}

/// Changes the choices that happen to begin the end marker, which would cut the input short.
fn avoid(Column { picks, words, .. }: &mut Column, marker: &[u8]) {
    let start = marker.split(|&byte| byte == b' ').next().unwrap_or_default();
    let other = words.iter().position(|word| word != marker && word != start).unwrap_or(0);
    for pick in picks {
        match words.get(*pick as usize) {
            Some(word) if word == marker || word == start => *pick = other as i64,
            None if Some(*pick) == number(start) => *pick = pick.saturating_add(1),
            _ => {}
        }
    }
}

struct Writer<'a> {
    plan: &'a Plan,
    site: &'a Site,
    law: &'a Law,
    seen: &'a Seen,
    most_bytes: usize,
    dice: Dice,
}

impl Writer<'_> {
    fn column(&self, tape: &mut Tape) -> Option<Column> {
        let Writer { site, law, dice, .. } = *self;
        let reads = 0..site.count as u64;
        let picks = match law.source {
            Source::Size => vec![law.extent],
            Source::Replay if site.kind == Kind::Number => self.seen.tables.concat().concat(),
            Source::Replay => return Some(each_once(self.seen.tokens.clone())),
            Source::Vocabulary => return self.among(each_once(self.vocabulary()), law.extent),
            Source::Among(other) => return self.among(tape.get(&other)?.clone(), i64::MAX),
            Source::Lookalike => {
                let model = self.seen.tokens.iter().max_by_key(|token| token.len())?;
                return Some(each_once(reads.map(|at| lookalike(model, dice.fork(at))).collect()));
            }
            Source::Above(other) | Source::Below(other) => {
                let end = if law.source == Source::Above(other) { site.high } else { site.low };
                let others = &tape.get(&other)?.picks;
                let between = |at: u64| {
                    let from = others[at as usize * others.len() / site.count];
                    let step = dice.roll(at, end.abs_diff(from).saturating_sub(1)) as i64;
                    if end > from {
                        end.wrapping_sub(step)
                    } else {
                        end.wrapping_add(step)
                    }
                };
                reads.map(between).collect()
            }
            Source::Edge(other) | Source::Cell(other) => self.pairs(other, tape)?,
            _ if site.kind == Kind::Word => return self.words().map(each_once),
            _ => self.tables(&values(site, law), site.count / site.lines),
        };
        Some(Column { picks, ..Column::default() })
    }

    /// Chooses among a column's choices, up to the one at `last`.
    fn among(&self, column: Column, last: i64) -> Option<Column> {
        let count = column.picks.len();
        let places = self.tables(&Values::Range(0, last.min(count.checked_sub(1)? as i64)), 1);
        let picks = places.iter().map(|&place| column.picks[place as usize % count]).collect();
        Some(Column { picks, ..column })
    }

    /// One table for each of the site's lists, with rows of this many cells.
    fn tables(&self, values: &Values, columns: usize) -> Vec<i64> {
        let lists = self.plan.lists(self.site);
        let is_spelled = matches!(self.law.source, Source::Drawn | Source::Row(_));
        let rows = match self.site.kind {
            Kind::Word if is_spelled => self.site.count.min(self.most_bytes / columns + 1),
            _ => self.site.count.div_ceil(columns),
        };
        let size = [rows.div_ceil(lists), columns];
        let fill =
            |list| table::fill(self.law, values, size, &self.seen.tables, self.dice.fork(list));
        (0..lists.min(rows) as u64).map(fill).collect::<Vec<_>>().concat()
    }

    /// Chooses for this site and for the `other` before it.
    fn pairs(&self, other: Id, tape: &mut Tape) -> Option<Vec<i64>> {
        let firsts = values(find(&self.plan.sites, other)?, self.plan.laws.get(&other)?);
        let seconds = values(self.site, self.law);
        let lists = self.plan.lists(self.site);
        let count = self.site.count.div_ceil(lists);
        let is_graph = self.law.source == Source::Edge(other);
        let list = |list: u64| match self.dice.fork(list) {
            dice if is_graph => {
                let last = seconds.get(seconds.last()).abs_diff(firsts.get(0));
                table::edges(self.law.shape, count, last, dice)
            }
            dice => {
                table::cells([firsts.last(), seconds.last()], dice).cycle().take(count).collect()
            }
        };
        let starts = [firsts.get(0), if is_graph { firsts.get(0) } else { seconds.get(0) }];
        let pairs = (0..lists as u64).flat_map(list);
        let (picks, own) = pairs
            .map(|(a, b)| (starts[0].wrapping_add_unsigned(a), starts[1].wrapping_add_unsigned(b)))
            .unzip();
        tape.get_mut(&other)?.picks = picks;
        Some(own)
    }

    /// Words whose longest part follows the law, and whose other parts are random.
    fn words(&self) -> Option<Vec<Word>> {
        let alternatives = pattern::parse(&self.site.pattern);
        let (place, body) = pattern::body(&alternatives)?;
        let (before, after) = (&alternatives[0][..place], &alternatives[0][place + 1..]);
        let length = match self.law.source {
            Source::Row(size) => find(&self.plan.sites, size)?.greatest,
            _ => self.law.extent,
        };
        let others = pattern::lengths(&self.site.pattern).0 - body.least;
        let length =
            (length.clamp(0, self.most_bytes as i64) - others).max(1).clamp(body.least, body.most);
        let symbols = values(self.site, self.law);
        let cells = self.tables(&symbols, length.max(1) as usize);
        let is_ragged = self.law.source == Source::Drawn && self.law.shape == Shape::Random;
        let word = |(at, row): (u64, &[i64])| {
            let dice = self.dice.fork(!at);
            let slack = if is_ragged && at > 0 { (length - body.least.max(1)).max(0) } else { 0 };
            let row = &row[..length as usize - dice.roll(0, slack as u64) as usize];
            let mut word = spell(before, dice.fork(1));
            word.extend(row.iter().map(|&symbol| symbol as u8));
            word.extend(spell(after, dice.fork(2)));
            if self.law.source == Source::Drawn {
                fill_blank_ends(&mut word, symbols.get(symbols.last()) as u8);
            }
            word
        };
        Some((0..).zip(cells.chunks(length.max(1) as usize)).map(word).collect())
    }

    fn vocabulary(&self) -> Vec<Word> {
        let alternatives = pattern::parse(&self.site.pattern);
        let is_literal = alternatives.iter().flatten().all(|part| part.symbols.len() == 1);
        if alternatives.len() > 1 && (is_literal || self.seen.tokens.is_empty()) {
            return alternatives.iter().map(|parts| spell(parts, self.dice)).collect();
        }
        BTreeSet::from_iter(&self.seen.tokens).into_iter().cloned().collect()
    }
}

/// Validators allow a line to begin or end with a blank far more often than real tests have one.
fn fill_blank_ends(word: &mut [u8], symbol: u8) {
    for end in [0, word.len().saturating_sub(1)] {
        if word.get(end) == Some(&b' ') {
            word[end] = symbol;
        }
    }
}

fn lookalike(model: &[u8], dice: Dice) -> Word {
    let like = |(place, &symbol): (u64, &u8)| match symbol {
        b'1'..=b'9' => b'1' + dice.roll(place, 8) as u8,
        b'a'..=b'z' => b'a' + dice.roll(place, 25) as u8,
        b'A'..=b'Z' => b'A' + dice.roll(place, 25) as u8,
        _ => symbol,
    };
    (0..).zip(model).map(like).collect()
}

fn each_once(words: Vec<Word>) -> Column {
    Column { picks: (0..words.len() as i64).collect(), words, ..Column::default() }
}

/// A random word, in which no part is much longer than it must be.
fn spell(parts: &[Part], dice: Dice) -> Word {
    let part = |(place, part): (u64, &Part)| {
        let dice = dice.fork(place);
        let length = part.least as u64 + dice.roll(0, (part.most - part.least).min(8) as u64);
        (1..=length).map(|at| *dice.choose(at, &part.symbols)).collect::<Word>()
    };
    (0..).zip(parts).flat_map(part).collect()
}
