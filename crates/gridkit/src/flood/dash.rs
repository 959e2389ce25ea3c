//! Takes many days at once. Nothing joins or leaves a straight corridor, so only its length
//! matters. In a row, that is the length of a run of bits:
//!
//! ```text
//! above      00000010
//! open      @11111110
//! below      00000000
//! corridor   11111100   open & !above & !below: six days at once
//! ```

use super::plane::{bit, union, Part, Plane, STRIP};

/// Each is rows down and columns to the right.
const WAYS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
/// More cells than this are rarely all in corridors at once.
const MOST_CELLS: usize = 8;
/// A longer corridor takes several dashes. That limits what is measured in vain.
const MOST_DAYS: isize = 2048;
/// A row's cells in a strip: one in each of 32 words.
const ROW: [u32; STRIP] = {
    let mut cells = [1; STRIP];
    let mut col = 1;
    while col < STRIP {
        cells[col] = 1 << col;
        col += 1;
    }
    cells
};

/// Advances a few cells for as long as all stay in corridors, and counts the days.
#[inline(always)]
pub fn dash(parts: &mut [Part], open: &mut Plane) -> usize {
    let mut ways = [(0, 0, 0); MOST_CELLS];
    if parts.len() > MOST_CELLS || !parts.iter().all(|(_, cells)| cells.is_power_of_two()) {
        return 0;
    }
    // The shortest corridor decides how far all can go.
    let mut days = MOST_DAYS;
    for (&(word, cells), way) in parts.iter().zip(&mut ways) {
        let cell = word as usize * STRIP + cells.trailing_zeros() as usize;
        let is_open = |down, right| open.has(open.moved(cell, down, right));
        let mut exits = WAYS.into_iter().filter(|&(down, right)| is_open(down, right));
        // A cell in a corridor has exactly one way to go.
        let (Some((down, right)), None) = (exits.next(), exits.next()) else { return 0 };
        *way = (cell, down, right);
        let first = open.moved(cell, down, right);
        let length = if down == 0 { along(first, right, open) } else { upright(first, down, open) };
        // What looks like a dead end may be another cell of the frontier, coming this way.
        let goes_on = is_open(down * (length + 1), right * (length + 1));
        days = days.min(if goes_on { length } else { length / 2 });
    }
    // Move each cell, and close the cells that it passed.
    for (part, (cell, down, right)) in parts.iter_mut().zip(ways) {
        let end = open.moved(cell, down * days, right * days);
        close(if down + right > 0 { cell } else { end }, days as usize + 1, down == 0, open);
        *part = ((end / STRIP) as u32, bit(end));
    }
    days as usize
}

/// Measures a corridor in a row, a strip at a time.
#[inline(always)]
fn along(first: usize, right: isize, open: &Plane) -> isize {
    let mut start = first / STRIP - first % STRIP;
    // Columns are counted in the direction of travel, from the first strip's near edge.
    let behind = if right > 0 { first % STRIP } else { STRIP - 1 - first % STRIP };
    let (mut end, mut edge) = (behind, 0);
    while end >= edge && end < behind + MOST_DAYS as usize {
        // The cells above and below are in the words before and after.
        let words = &open.words[start - 1..][..STRIP + 2];
        let in_corridor = |col: usize| words[col + 1] & !words[col] & !words[col + 2] & ROW[col];
        let corridor = (0..STRIP).fold(0, |all, col| all | in_corridor(col));
        end += match right {
            1 => (corridor >> (end % STRIP)).trailing_ones() as usize,
            _ => (corridor << (end % STRIP)).leading_ones() as usize,
        };
        edge += STRIP;
        start = start.wrapping_add_signed(right * open.height as isize);
    }
    (end - behind) as isize
}

/// Measures a corridor in a column, 32 cells at a time and then one by one.
#[inline(always)]
fn upright(first: usize, down: isize, open: &Plane) -> isize {
    let mut length = 0;
    for rows in [STRIP, 1] {
        let column = |cell: usize| &open.words[cell / STRIP..][..rows];
        let is_open = |top| column(top).iter().fold(bit(top), |all, word| all & word) != 0;
        let is_closed = |top| union(column(top)) & bit(top) == 0;
        // Going up, the top of these cells is the last of them.
        let to_top = if down > 0 { 0 } else { 1 - rows as isize };
        let top = |length, right| open.moved(first, down * length + to_top, right);
        let has_walls = |length| is_closed(top(length, -1)) && is_closed(top(length, 1));
        while length < MOST_DAYS && is_open(top(length, 0)) && has_walls(length) {
            length += rows as isize;
        }
    }
    length
}

/// Closes `count` cells, from `first` to the right or down.
#[inline(always)]
fn close(first: usize, count: usize, is_row: bool, open: &mut Plane) {
    if !is_row {
        let words = &mut open.words[first / STRIP..][..count];
        return words.iter_mut().for_each(|word| *word &= !bit(first));
    }
    let mut start = first / STRIP - first % STRIP;
    let mut cols = first % STRIP..first % STRIP + count;
    while !cols.is_empty() {
        let closed = !0 << cols.start & !0 >> STRIP.saturating_sub(cols.end);
        let words = open.words[start..][..STRIP].iter_mut();
        words.zip(&ROW).for_each(|(word, cell)| *word &= !(cell & closed));
        start += open.height;
        cols = 0..cols.end.saturating_sub(STRIP);
    }
}
