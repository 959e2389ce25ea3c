//! Moves coordinates together, so that what they point at stays the same.

use std::ops::Range;

use itertools::{iproduct, Itertools};

use super::cuts::{dimensions, Dimension};
use super::format::{Format, SHORT_LINE};
use super::input::{Candidate, Input, Number};
use super::numbers::nearer_zero;
use super::stretches::stretches;
use super::table::{Axis, Row};

/// Above this many lines of coordinates, the list must get shorter first.
const FEW_LINES: usize = 30;

/// The places in a line that may hold coordinates on one axis. For instance, in `x1 y1 x2 y2` they
/// are 0 and 2, or 1 and 3, or all four if the grid is square.
const PLACES: [&[usize]; 10] =
    [&[0, 1, 2, 3], &[0, 2], &[1, 3], &[0, 1], &[1, 2], &[2, 3], &[0], &[1], &[2], &[3]];

/// Candidates that lack `length` rows or columns of a grid, with the coordinates beyond moved up.
pub fn cut_and_shift(format: &Format, length: usize) -> Vec<Candidate<'_>> {
    let input = &format.input;
    let mut candidates: Vec<Candidate> = Vec::new();
    for dimension in dimensions(format) {
        let cuts = stretches(input, dimension.length(), length);
        if cuts.is_empty() {
            continue;
        }
        for (coordinates, cut) in iproduct!(coordinates_on(input, &dimension), cuts) {
            let dimension = dimension.clone();
            candidates.push(Box::new(move || {
                let moved = coordinates.iter().map(|at| at.set(shifted(at.value, &cut)));
                input.edited(dimension.remove(input, &cut, &cut).into_iter().chain(moved))
            }));
        }
    }
    candidates
}

/// The sets of numbers that may be coordinates on a dimension of a grid.
fn coordinates_on(input: &Input, dimension: &Dimension) -> Vec<Vec<Number>> {
    let (grid, _) = dimension.axes[0];
    let is_grid = grid.is_counted(Axis::Rows) && grid.is_counted(Axis::Columns);
    let is_short = input.lines.len() - grid.lines.len() <= FEW_LINES;
    let Some(counter) = dimension.counter.filter(|_| is_grid && is_short) else {
        return Vec::new();
    };
    let outside = (0..grid.lines.start).chain(grid.lines.end..input.lines.len());
    let short = outside.filter(|&line| (2..=SHORT_LINE).contains(&input.lines[line].len()));
    // Coordinates stand either beside the grid's size or on lines of their own.
    let (beside, apart): (Vec<usize>, Vec<usize>) =
        short.partition(|&line| input.lines[line].contains(&counter.span));
    let is_coordinate = |at: &Number| at != counter && (0..=counter.value).contains(&at.value);
    let mut sets = numbers_by_places(input, &apart);
    // Two sizes and then at least two coordinates.
    if beside.iter().any(|&line| input.lines[line].len() >= 4) {
        sets.extend(numbers_by_places(input, &beside));
    }
    sets.retain(|set| set.iter().all(is_coordinate));
    sets
}

/// Where a coordinate points after a cut. One inside the cut goes to its edge.
fn shifted(coordinate: i64, cut: &Range<usize>) -> i64 {
    if coordinate >= cut.end as i64 {
        coordinate - cut.len() as i64
    } else {
        // Coordinates may count from 1, so none is moved to 0.
        coordinate.min(cut.start.max(1) as i64)
    }
}

/// Candidates in which all coordinates of a list, from some value up, are lowered by the same
/// amount. Points that touch still touch, which lowering them one by one would not keep.
pub fn close_gaps(format: &Format) -> Vec<Candidate<'_>> {
    let input = &format.input;
    let lists = format.tables().filter(|table| {
        matches!(table.row, Row::Words(..=SHORT_LINE)) && table.lines.len() <= FEW_LINES
    });
    let mut candidates: Vec<Candidate> = Vec::new();
    for coordinates in
        lists.flat_map(|list| numbers_by_places(input, &list.lines.clone().collect_vec()))
    {
        let values = coordinates.iter().map(|at| at.value).filter(|&value| value > 0);
        for (below, above) in values.chain([0]).sorted().dedup().tuple_windows() {
            let gap = above - below;
            // Between two values a gap of 1 stays: closing it would make them equal.
            for narrower in nearer_zero(gap).filter(|&narrower| narrower > 0 || below == 0) {
                let beyond =
                    coordinates.iter().filter(|at| at.value >= above).cloned().collect_vec();
                candidates.push(Box::new(move || {
                    input.edited(beyond.iter().map(|at| at.set(at.value - gap + narrower)))
                }));
            }
        }
    }
    candidates
}

/// For each entry of [`PLACES`], the numbers that these lines have there.
fn numbers_by_places(input: &Input, lines: &[usize]) -> Vec<Vec<Number>> {
    let numbers = |places: &[usize]| {
        let words = iproduct!(lines, places).filter_map(|(&line, &at)| input.lines[line].get(at));
        words.filter_map(|word| input.number(word)).collect_vec()
    };
    PLACES.into_iter().map(numbers).filter(|set| !set.is_empty()).unique().collect()
}
