//! Guesses which lines of an input are headers and which are tables.
//!
//! ```text
//! 3 4        header
//! ..#.       table: the 3 counts its rows and the 4 its columns
//! .#..
//! ....
//! 2          header
//! 1 1        table: the 2 counts its rows
//! 3 4
//! ```
//!
//! A reading goes from the first line to the last in such steps. Each step has a cost, which is
//! low if the headers above explain it. A shortest-path search finds the cheapest readings.

use std::collections::BTreeMap;

use itertools::{iproduct, Itertools};

use super::input::{Input, Number};
use super::table::{Axis, Row, Table};

/// A small input can be read in several ways. At most this many are kept.
const READINGS: usize = 6;
/// A reading is dropped if it costs this much more than the best.
const COST_MARGIN: usize = 3;
/// The search gives up after this many steps, as it does on an input of very many cases.
const MOST_STEPS: usize = 600;
/// A longer line is no header, and no item of a list of coordinates.
pub const SHORT_LINE: usize = 8;
/// A table's size is looked for in the first header and in this many just above the table.
const NEAR_HEADERS: usize = 3;

/// An input, and the likely ways to read it.
pub struct Format {
    pub input: Input,
    /// The best comes first, and there is always one.
    pub readings: Vec<Reading>,
}

#[derive(Clone, Default)]
pub struct Reading {
    pub headers: Vec<usize>,
    pub tables: Vec<Table>,
    /// The first line that is not read yet.
    end: usize,
}

impl Format {
    pub fn guess(text: String) -> Self {
        let input = Input::new(text);
        let readings = Reader::new(&input).cheapest_readings();
        Self { input, readings }
    }

    /// The header lines of all readings.
    pub fn headers(&self) -> impl Iterator<Item = usize> {
        self.readings.iter().flat_map(|reading| reading.headers.iter().copied()).unique()
    }

    /// The tables of all readings.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        let tables = self.readings.iter().flat_map(|reading| &reading.tables);
        tables.unique_by(|table| (table.lines.clone(), table.row))
    }
}

struct Reader<'a> {
    input: &'a Input,
    /// For each line, how many lines from it on have as many words as it has.
    same_words: Vec<usize>,
    /// For each line, how many lines from it on are one ASCII word of the same length, if it is.
    same_characters: Vec<usize>,
}

impl<'a> Reader<'a> {
    fn new(input: &'a Input) -> Self {
        let lines = &input.lines;
        let mut same_words = vec![0; lines.len()];
        let mut same_characters = vec![0; lines.len()];
        for (line, words) in lines.iter().enumerate().rev() {
            let next = lines.get(line + 1).filter(|next| next.len() == words.len());
            same_words[line] = 1 + next.map_or(0, |_| same_words[line + 1]);
            if words.len() == 1 && input.at(&words[0]).is_ascii() {
                let next = next.filter(|next| next[0].len() == words[0].len());
                same_characters[line] = 1 + next.map_or(0, |_| same_characters[line + 1]);
            }
        }
        Self { input, same_words, same_characters }
    }

    fn cheapest_readings(&self) -> Vec<Reading> {
        let line_count = self.input.lines.len();
        // The key is the cost, then a serial number that keeps equal costs apart.
        let mut queue = BTreeMap::from([((0, 0), Reading::default())]);
        let mut serial = 0;
        let mut visits = vec![0; line_count];
        let mut finished = Vec::new();
        let mut furthest = Reading::default();
        let mut too_costly = usize::MAX;
        for _ in 0..MOST_STEPS {
            let Some(((cost, _), reading)) = queue.pop_first() else { break };
            if cost >= too_costly || finished.len() == READINGS {
                break;
            }
            if reading.end == line_count {
                too_costly = too_costly.min(cost + COST_MARGIN);
                finished.push(reading);
                continue;
            }
            visits[reading.end] += 1;
            if visits[reading.end] > READINGS {
                continue;
            }
            for (step_cost, longer) in self.steps(&reading) {
                serial += 1;
                queue.insert((cost + step_cost, serial), longer);
            }
            if reading.end > furthest.end {
                furthest = reading;
            }
        }
        if finished.is_empty() {
            finished.push(furthest);
        }
        finished
    }

    /// The ways to read on by one header or one table, each with its cost.
    fn steps(&self, reading: &Reading) -> Vec<(usize, Reading)> {
        let line = reading.end;
        let mut steps = Vec::new();
        for table in self.tables(line, &self.sizes(reading)) {
            let Some(cost) = cost(&table) else { continue };
            let mut longer = reading.clone();
            longer.end = table.lines.end;
            longer.tables.push(table);
            steps.push((cost, longer));
        }
        // The header comes last, so at equal cost a table is preferred.
        if self.input.lines[line].len() <= SHORT_LINE && self.input.numbers(line).next().is_some() {
            let mut longer = reading.clone();
            longer.headers.push(line);
            longer.end += 1;
            steps.push((1, longer));
        }
        steps
    }

    /// The numbers that may give the size of the next table.
    fn sizes(&self, reading: &Reading) -> Vec<Number> {
        let near = reading.headers.iter().rev().take(NEAR_HEADERS);
        let headers = near.chain(reading.headers.first()).dedup();
        headers.flat_map(|&line| self.input.numbers(line)).collect()
    }

    /// The tables that may start at line `top`.
    fn tables(&self, top: usize, sizes: &[Number]) -> Vec<Table> {
        let lines_left = self.input.lines.len() - top;
        let counts = sizes.iter().filter_map(|number| usize::try_from(number.value).ok());
        let counts = counts.filter(|&count| count <= lines_left).sorted().dedup().collect_vec();

        let uncounted = [1, self.same_words[top], self.same_characters[top]];
        let flat = counts.iter().copied().chain(uncounted).sorted().dedup().map(|rows| (1, rows));
        let layered = iproduct!(counts.iter().copied(), counts.iter().copied())
            .filter(|&(layers, rows)| layers > 1 && rows > 1)
            .filter(|&(layers, rows)| layers * rows <= self.same_words[top]);
        let shapes = flat.chain(layered).filter(|&(_, rows)| rows > 0);
        let table = |(layers, rows): (usize, usize)| Table {
            lines: top..top + layers * rows,
            layers,
            row: self.row(top, layers * rows, sizes),
            sizes: sizes.to_vec(),
        };
        shapes.map(table).collect()
    }

    /// What the `height` lines from `top` on hold.
    fn row(&self, top: usize, height: usize, sizes: &[Number]) -> Row {
        let words = &self.input.lines[top];
        if height > self.same_words[top] {
            return Row::Ragged;
        }
        let width = words[0].len();
        // Lines such as `101` are numbers, unless a header gives their length.
        let is_text = || {
            self.input.number(&words[0]).is_none() || sizes.iter().any(|size| size.counts(width))
        };
        if height <= self.same_characters[top] && width > 1 && is_text() {
            Row::Characters(width)
        } else {
            Row::Words(words.len())
        }
    }
}

/// How unlikely a table is, on a scale where a header line costs 1. `None` rules it out.
fn cost(table: &Table) -> Option<usize> {
    let has_height = table.is_counted(Axis::Rows);
    let has_width = table.is_counted(Axis::Columns);
    if table.layers > 1 {
        // Each of the three lengths needs a number of its own.
        let axes = [Axis::Layers, Axis::Rows, Axis::Columns];
        let counters = axes.into_iter().flat_map(|axis| table.counters(axis)).unique().count();
        return (has_width && counters >= axes.len()).then_some(1);
    }
    Some(match table.row {
        Row::Ragged => 4,
        _ if table.lines.len() == 1 && has_width => 1,
        _ if table.lines.len() == 1 => 2,
        _ if has_height => 1,
        _ if has_width => 3,
        _ => 5,
    })
}
