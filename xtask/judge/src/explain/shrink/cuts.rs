//! Removes layers, rows and columns from tables, and lowers the numbers that count them.

use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::format::{Format, Reading, SHORT_LINE};
use super::input::{Candidate, Edit, Input, Number};
use super::stretches::{every_stretch, stretches};
use super::table::{Axis, Row, Table};

/// Up to this length, a fine cut may take several lines. Longer axes lose one line at a time.
const SHORT_AXIS: usize = 24;
/// The most lines that a fine cut takes.
const LONGEST_FINE_CUT: usize = 6;
/// Up to this side, a square may lose any of its rows together with any of its columns.
const SMALL_SQUARE: usize = 8;

/// A guess that these axes have one length, which this number gives. A square grid has one
/// dimension with two axes, and so have two grids of the same height.
#[derive(Clone)]
pub struct Dimension<'a> {
    pub counter: Option<&'a Number>,
    pub axes: Vec<(&'a Table, Axis)>,
}

/// Candidates that lack the first or the last half of a dimension.
pub fn halve(format: &Format) -> Vec<Candidate<'_>> {
    cut_ends(format, &[2])
}

/// Candidates that lack a half, a quarter or an eighth at either end of a dimension.
pub fn trim(format: &Format) -> Vec<Candidate<'_>> {
    cut_ends(format, &[2, 4, 8])
}

/// The shortest dimension comes first, so a fault that needs a long way ends in a thin grid, which
/// has the fewest cells.
fn cut_ends<'a>(format: &'a Format, divisors: &[usize]) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::new();
    for dimension in dimensions(format).into_iter().sorted_by_key(Dimension::length) {
        let total = dimension.length();
        let lengths = divisors.iter().map(|&divisor| total.div_ceil(divisor)).dedup();
        for length in lengths.filter(|&length| length < total) {
            let ends = [total - length..total, 0..length];
            candidates.extend(dimension.candidates(&format.input, &ends, false));
        }
    }
    candidates
}

/// Candidates that lack `length` layers, rows or columns.
pub fn coarse(format: &Format, length: usize) -> Vec<Candidate<'_>> {
    let mut candidates = Vec::new();
    for dimension in dimensions(format) {
        let mut cuts = stretches(&format.input, dimension.length(), length);
        if length == 1 && dimension.is_last_item_of_a_list() {
            cuts.push(0..1);
        }
        candidates.extend(dimension.candidates(&format.input, &cuts, false));
    }
    candidates
}

/// Candidates for the short cuts that [`coarse`] skips.
pub fn fine(format: &Format) -> Vec<Candidate<'_>> {
    if format.input.is_large() {
        return Vec::new();
    }
    let mut candidates = Vec::new();
    for (length, dimension) in iproduct!((1..=LONGEST_FINE_CUT).rev(), dimensions(format)) {
        let total = dimension.length();
        let cuts = match length {
            _ if total <= SHORT_AXIS => every_stretch(total, length),
            1 => every_stretch(total, length),
            _ => stretches(&format.input, total, length),
        };
        candidates.extend(dimension.candidates(&format.input, &cuts, true));
    }
    candidates
}

/// The dimensions of all readings.
pub fn dimensions(format: &Format) -> Vec<Dimension<'_>> {
    format.readings.iter().flat_map(dimensions_of).collect()
}

fn dimensions_of(reading: &Reading) -> Vec<Dimension<'_>> {
    let axes = iproduct!(&reading.tables, [Axis::Layers, Axis::Rows, Axis::Columns])
        .filter(|&(table, axis)| axis == Axis::Rows || table.length(axis) > 1)
        .collect_vec();
    let mut dimensions = Vec::new();
    for counter in axes.iter().flat_map(|&(table, axis)| table.counters(axis)).unique() {
        let is_equal = |&(table, axis): &(&Table, Axis)| table.counters(axis).contains(counter);
        let equal = axes.iter().copied().filter(is_equal).collect_vec();
        // Lengths can be equal by chance, so the number may count one axis, two or all.
        let sizes = [1, 2, equal.len()].into_iter().unique();
        let choices = sizes.flat_map(|size| equal.iter().copied().combinations(size));
        // An axis that is left out needs another counter, unless it is short enough to be fixed.
        let may_be_left_out = |&(table, axis): &(&Table, Axis)| {
            table.length(axis) <= SHORT_LINE || table.counters(axis).count() > 1
        };
        let needed = |axes: &[(&Table, Axis)]| axes.iter().filter(|a| !may_be_left_out(a)).count();
        let choices = choices.filter(|axes| needed(axes) == needed(&equal));
        dimensions.extend(choices.map(|axes| Dimension { counter: Some(counter), axes }));
    }
    for (table, axis) in axes {
        let length = table.length(axis);
        if length == 1 || table.is_counted(axis) {
            continue;
        }
        // A tree has one edge fewer than its count says, and a polynomial has one term more.
        let off_by_one = |size: &&Number| size.counts(length + 1) || size.counts(length - 1);
        let counters = table.sizes.iter().filter(off_by_one).map(Some).chain([None]);
        // The items of a list, such as coordinates, need all their words.
        let is_list = matches!(table.row, Row::Words(_)) && table.is_counted(Axis::Rows);
        if !is_list || table.lines.len() == 1 {
            let axes = vec![(table, axis)];
            dimensions.extend(counters.map(|counter| Dimension { counter, axes: axes.clone() }));
        }
    }
    dimensions
}

impl<'a> Dimension<'a> {
    pub fn length(&self) -> usize {
        let (table, axis) = self.axes[0];
        table.length(axis)
    }

    /// Removes one stretch from the first axis and another, as long, from the other axes.
    pub fn remove(&self, input: &Input, first: &Range<usize>, others: &Range<usize>) -> Vec<Edit> {
        let cuts = std::iter::once(first).chain(std::iter::repeat(others));
        let removals = self.axes.iter().zip(cuts);
        let removals = removals.flat_map(|(&(table, axis), cut)| table.remove(input, axis, cut));
        removals.chain(self.counter.map(|counter| counter.lower_by(first.len()))).collect()
    }

    /// A list may be empty, unlike a grid.
    fn is_last_item_of_a_list(&self) -> bool {
        self.length() == 1 && self.axes.len() == 1
    }

    fn is_square(&self) -> bool {
        matches!(self.axes[..], [(a, Axis::Rows), (b, Axis::Columns)] if a.lines == b.lines)
    }

    /// A candidate for each cut. A square need not lose the same rows as columns, so it has more.
    fn candidates(
        &self,
        input: &'a Input,
        cuts: &[Range<usize>],
        fine: bool,
    ) -> Vec<Candidate<'a>> {
        let mut pairs = cuts.iter().map(|cut| (cut, cut)).collect_vec();
        if self.is_square() {
            let is_outer = |cut: &Range<usize>| cut.start == 0 || cut.end == self.length();
            pairs.extend(iproduct!(cuts, cuts).filter(|&(rows, columns)| match fine {
                true => self.length() <= SMALL_SQUARE || is_outer(rows) || is_outer(columns),
                false => is_outer(rows) && is_outer(columns) && rows != columns,
            }));
        }
        let candidate = |(first, others): (&Range<usize>, &Range<usize>)| -> Candidate<'a> {
            let dimension = self.clone();
            let first = first.clone();
            let others = others.clone();
            Box::new(move || input.edited(dimension.remove(input, &first, &others)))
        };
        pairs.into_iter().map(candidate).collect()
    }
}
