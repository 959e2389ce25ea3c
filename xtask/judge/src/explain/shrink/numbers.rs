//! Brings numbers nearer to zero.

use itertools::Itertools;

use super::format::Format;
use super::input::{Candidate, Input, Number};
use super::table::{Axis, Row, FEW_CELLS};

/// Candidates with one number of a header lowered.
pub fn lower_in_headers(format: &Format) -> Vec<Candidate<'_>> {
    in_headers(format).flat_map(|number| lower(&format.input, vec![number])).collect()
}

/// Candidates with one number of a small table lowered.
pub fn lower_in_tables(format: &Format) -> Vec<Candidate<'_>> {
    in_tables(format).unique().flat_map(|number| lower(&format.input, vec![number])).collect()
}

/// Candidates with equal numbers lowered together, such as a width and a coordinate on the edge.
pub fn lower_equal(format: &Format) -> Vec<Candidate<'_>> {
    let tables = &format.readings[0].tables;
    let row_counters = tables.iter().filter_map(|table| table.counters(Axis::Rows).last());
    let row_counters = row_counters.collect_vec();
    let numbers = in_headers(format).chain(in_tables(format)).unique();
    let numbers = numbers.filter(|number| !row_counters.contains(&number));
    let numbers = numbers.sorted_by_key(|number| number.value).collect_vec();
    let groups = numbers.chunk_by(|a, b| a.value == b.value).filter(|equal| equal.len() > 1);
    groups.flat_map(|equal| lower(&format.input, equal.to_vec())).collect()
}

fn in_headers(format: &Format) -> impl Iterator<Item = Number> {
    format.headers().flat_map(|line| format.input.numbers(line))
}

fn in_tables(format: &Format) -> impl Iterator<Item = Number> {
    let input = &format.input;
    let tables = format.tables().filter(|table| !matches!(table.row, Row::Characters(_)));
    let small = tables.filter(|table| table.cell_count(input) <= FEW_CELLS);
    small.flat_map(|table| table.lines.clone()).flat_map(|line| input.numbers(line))
}

/// Candidates that give one lower value to all of these equal numbers.
fn lower(input: &Input, equal: Vec<Number>) -> Vec<Candidate<'_>> {
    let mut candidates: Vec<Candidate> = Vec::new();
    for value in nearer_zero(equal[0].value) {
        let equal = equal.clone();
        candidates
            .push(Box::new(move || input.edited(equal.iter().map(|number| number.set(value)))));
    }
    candidates
}

/// Values between 0 and `value`, boldest first: for 100 they are 0, 1, 2, 50, 75, 88, 94, 97, 98
/// and 99. Taking the first that still fails, again and again, is a binary search.
pub fn nearer_zero(value: i64) -> impl Iterator<Item = i64> {
    let sign = value.signum();
    let steps = std::iter::successors(Some(value / 2), |step| Some(step / 2));
    let steps = steps.take_while(|step| step.abs() > 2).chain([2 * sign, sign]);
    let values = [0, sign, 2 * sign].into_iter().chain(steps.map(move |step| value - step));
    let is_nearer = move |lower: &i64| lower.unsigned_abs() < value.unsigned_abs();
    values.filter(is_nearer).unique()
}
