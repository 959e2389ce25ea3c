//! Lays a small grid out as one row, which may then get shorter than any cut made the grid.

use itertools::iproduct;

use super::format::Format;
use super::input::{Candidate, Edit};
use super::table::{Axis, Row};

/// A longer row would be harder to read than the grid.
const LONGEST_ROW: usize = 40;

/// Candidates in which the rows of a grid of characters are joined.
pub fn flatten(format: &Format) -> Vec<Candidate<'_>> {
    let input = &format.input;
    let mut candidates: Vec<Candidate> = Vec::new();
    for grid in format.tables().filter(|table| matches!(table.row, Row::Characters(_))) {
        let cell_count = grid.cell_count(input);
        if grid.lines.len() <= 2 || cell_count > LONGEST_ROW {
            continue;
        }
        let heights = grid.counters(Axis::Rows);
        let widths = Vec::from_iter(grid.counters(Axis::Columns));
        for (height, width) in iproduct!(heights, widths).filter(|(a, b)| a != b) {
            candidates.push(Box::new(move || {
                let pairs = input.lines[grid.lines.clone()].windows(2);
                let joins = pairs.map(|rows| Edit::write(&(rows[0][0].end..rows[1][0].start), ""));
                input.edited(joins.chain([height.set(1), width.set(cell_count as i64)]))
            }));
        }
    }
    candidates
}
