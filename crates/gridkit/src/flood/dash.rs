//! Takes many days at once. Nothing joins or leaves a straight corridor, so only its length
//! matters. In a row, that is the length of a run of bits:
//!
//! ```text
//! above      00000010
//! open      @11111110
//! below      00000000
//! corridor   11111100   open & !above & !below: six days at once
//! ```

use super::plane::{bit, union, Part, Plane, BLOCK, STRIP};

/// Each is rows down and columns to the right.
const WAYS: [(isize, isize); 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];

/// More cells than this are rarely all in corridors at once.
const MOST_CELLS: usize = 8;
/// A longer corridor takes several dashes. That limits what is measured in vain.
const MOST_DAYS: isize = 2048;

/// Advances a few cells for as long as all stay in corridors, and counts the days.
pub fn dash(parts: &mut [Part], open: &mut Plane) -> usize {
    let mut ways = [(0, 0, 0); MOST_CELLS];
    let is_one_cell = |&(_, cells): &Part| cells.is_power_of_two();
    if parts.len() > MOST_CELLS || !parts.iter().all(is_one_cell) {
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
        if days == 0 {
            return 0;
        }
    }
    // Move each cell, and close the cells that it passed.
    for (part, (cell, down, right)) in parts.iter_mut().zip(ways) {
        let end = open.moved(cell, down * days, right * days);
        close(end.min(cell), end.max(cell), down == 0, open);
        *part = ((end / STRIP) as u32, bit(end));
    }
    days as usize
}

/// Measures a corridor in a row, a word at a time.
fn along(first: usize, right: isize, open: &Plane) -> isize {
    let mut word = first / STRIP;
    // Columns are counted in the direction of travel, from the first strip's near edge.
    let behind = if right > 0 { first % STRIP } else { STRIP - 1 - first % STRIP };
    let mut end = behind;
    let mut edge = STRIP;
    loop {
        let corridor = open.words[word] & !open.words[word - 1] & !open.words[word + 1];
        let run = match right {
            1 => (corridor >> (end % STRIP)).trailing_ones(),
            _ => (corridor << (end % STRIP)).leading_ones(),
        };
        end += run as usize;
        if end < edge || end > MOST_DAYS as usize {
            return (end - behind) as isize;
        }
        edge += STRIP;
        word = word.wrapping_add_signed(right * open.height as isize);
    }
}

/// Measures a corridor in a column, by blocks and then by rows.
fn upright(first: usize, down: isize, open: &Plane) -> isize {
    // Going up, a block's top is its last cell.
    let to_top = if down > 0 { 0 } else { 1 - BLOCK as isize };
    let mut length = 0;
    while is_upright_corridor::<BLOCK>(open.moved(first, down * length + to_top, 0), open) {
        length += BLOCK as isize;
        if length >= MOST_DAYS {
            return length;
        }
    }
    while is_upright_corridor::<1>(open.moved(first, down * length, 0), open) {
        length += 1;
    }
    length
}

/// Whether so many cells from `top` down are open, with nothing open beside them.
fn is_upright_corridor<const ROWS: usize>(top: usize, open: &Plane) -> bool {
    let word = top / STRIP;
    let cell = bit(top);
    // A flaw is a closed cell in this column, or an open one in another.
    let flaws = open.words[word..word + ROWS].iter().fold(0, |all, row| all | (row ^ cell));
    let within_reach = cell << 1 | cell | cell >> 1;
    // At a strip's edge, one side is in the next strip.
    let far = if cell == 1 { word - open.height } else { word + open.height };
    let far_side = cell << (STRIP - 1) | cell >> (STRIP - 1);
    let is_far_side_open = || far_side != 0 && union(&open.words[far..far + ROWS]) & far_side != 0;
    flaws & within_reach == 0 && !is_far_side_open()
}

/// Closes the cells from `first` to `last`, in one row or one column.
fn close(first: usize, last: usize, is_row: bool, open: &mut Plane) {
    if !is_row {
        let words = &mut open.words[first / STRIP..last / STRIP + 1];
        return words.iter_mut().for_each(|word| *word &= !bit(first));
    }
    // The first word keeps the cells before `first`, and the last word those after `last`.
    let mut kept = bit(first) - 1;
    for word in (first / STRIP..last / STRIP).step_by(open.height) {
        open.words[word] &= kept;
        kept = 0;
    }
    open.words[last / STRIP] &= kept | !1 << (last % STRIP);
}
