//! Makes the cells of tables simpler.

use std::ops::Range;
use std::rc::Rc;

use itertools::{iproduct, Itertools};

use super::cuts;
use super::format::Format;
use super::input::{Candidate, Edit, Input, Span};
use super::stretches::stretches;
use super::table::{Axis, Table, FEW_CELLS};

/// Above this many cells, there are too many pairs of edits to try.
const VERY_FEW_CELLS: usize = 12;
/// With more kinds of cells than this, as in a table of heights, kinds are not told apart.
const FEW_KINDS: usize = 7;

/// A table's cells, and the replacements that would make them simpler.
struct Cells<'a> {
    input: &'a Input,
    spans: Rc<[Span]>,
    replacements: Vec<Replacement<'a>>,
}

#[derive(Clone, Copy)]
struct Replacement<'a> {
    /// `None` stands for every cell that is less simple than `to`.
    from: Option<&'a str>,
    to: &'a str,
}

/// Candidates with one replacement made in a stretch of `length` cells, or in a whole table.
pub fn replace(format: &Format, length: usize) -> Vec<Candidate<'_>> {
    let input = &format.input;
    let mut candidates = Vec::new();
    for table in format.tables().filter(|_| !input.is_large()) {
        let total = table.cell_count(input);
        let parts = match length {
            _ if length == total.next_power_of_two() => vec![Range { start: 0, end: total }],
            _ => stretches(input, total, length),
        };
        if !parts.is_empty() {
            let cells = Cells::of(input, table);
            candidates.extend(parts.into_iter().flat_map(|part| cells.replace_in(part)));
        }
    }
    candidates
}

/// Candidates with one cell replaced, alone or with a number lowered that may count such cells.
pub fn replace_and_count(format: &Format) -> Vec<Candidate<'_>> {
    let input = &format.input;
    let mut candidates: Vec<Candidate> = Vec::new();
    for table in small_tables(format) {
        let cells = Cells::of(input, table);
        let counters = table.sizes.iter().filter(|size| size.value > 0).map(Some);
        let counters = std::iter::once(None).chain(counters);
        for (span, replacement) in iproduct!(cells.spans.iter(), &cells.replacements) {
            for counter in counters.clone().filter(|_| replacement.applies_to(input.at(span))) {
                let span = span.clone();
                let to = replacement.to;
                candidates.push(Box::new(move || {
                    let lowered = counter.map(|count| count.lower_by(1));
                    input.edited(lowered.into_iter().chain([Edit::write(&span, to)]))
                }));
            }
        }
    }
    candidates
}

/// Candidates in which a cell changes places with a simpler one above it or to its left.
pub fn move_up_and_left(format: &Format) -> Vec<Candidate<'_>> {
    let input = &format.input;
    let mut candidates: Vec<Candidate> = Vec::new();
    for table in small_tables(format) {
        let spans = table.cells(input);
        let width = table.length(Axis::Columns);
        for at in (0..spans.len()).filter(|_| width > 0) {
            let above = at.checked_sub(width);
            let left = (at % width > 0).then(|| at - 1);
            for other in [above, left].into_iter().flatten() {
                let here = spans[at].clone();
                let there = spans[other].clone();
                if complexity(input.at(&there)) < complexity(input.at(&here)) {
                    candidates.push(Box::new(move || {
                        let moved = Edit::write(&there, input.at(&here));
                        input.edited([moved, Edit::write(&here, input.at(&there))])
                    }));
                }
            }
        }
    }
    candidates
}

/// Candidates with a replacement and a cut, which may keep the fault only together, such as a
/// slower speed and a shorter way.
pub fn replace_and_cut(format: &Format) -> Vec<Candidate<'_>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    if format.readings[0].tables.iter().any(|t| t.cell_count(&format.input) > VERY_FEW_CELLS) {
        return candidates;
    }
    for table in &format.readings[0].tables {
        let cells = Cells::of(&format.input, table);
        for replaced in cells.replace_in(0..cells.spans.len()) {
            let replaced = Format::guess(replaced());
            for cut in cuts::fine(&replaced) {
                let text = cut();
                candidates.push(Box::new(move || text.clone()));
            }
        }
    }
    candidates
}

fn small_tables(format: &Format) -> impl Iterator<Item = &Table> {
    let input = &format.input;
    format.tables().filter(move |table| !input.is_large() && table.cell_count(input) <= FEW_CELLS)
}

impl<'a> Cells<'a> {
    fn of(input: &'a Input, table: &Table) -> Self {
        let spans: Rc<[Span]> = table.cells(input).into();
        let mut kinds = spans.iter().map(|span| input.at(span)).unique().collect_vec();
        if kinds.iter().any(|kind| kind.parse::<i64>().is_ok()) {
            kinds.extend(["0", "1"]);
        }
        kinds.sort_by_key(|kind| complexity(kind));
        kinds.dedup();
        let replacements = if kinds.len() <= FEW_KINDS {
            let pairs =
                kinds.iter().enumerate().flat_map(|(at, from)| iproduct!([from], &kinds[..at]));
            pairs.map(|(&from, &to)| Replacement { from: Some(from), to }).collect()
        } else {
            // The simplest kind may be illegal, as 0 is among heights that start at 1.
            kinds[..3].iter().map(|&to| Replacement { from: None, to }).collect()
        };
        Self { input, spans, replacements }
    }

    /// A candidate for each replacement, made in this stretch of cells.
    fn replace_in(&self, part: Range<usize>) -> Vec<Candidate<'a>> {
        let input = self.input;
        let candidate = |&replacement: &Replacement<'a>| -> Candidate<'a> {
            let spans = Rc::clone(&self.spans);
            let part = part.clone();
            Box::new(move || {
                let cells = spans[part.clone()].iter();
                let replaced = cells.filter(|span| replacement.applies_to(input.at(span)));
                input.edited(replaced.map(|span| Edit::write(span, replacement.to)))
            })
        };
        self.replacements.iter().map(candidate).collect()
    }
}

impl Replacement<'_> {
    fn applies_to(&self, cell: &str) -> bool {
        match self.from {
            Some(from) => cell == from,
            None => complexity(cell) > complexity(self.to),
        }
    }
}

/// Orders cells from simple to complex.
fn complexity(cell: &str) -> (bool, usize, &str) {
    (!matches!(cell, "0" | "."), cell.len(), cell)
}
