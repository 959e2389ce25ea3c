//! A plane has one bit for each cell, in upright strips of 32 columns.
//!
//! A word is one row of a strip, and cell `32 * word + c` is its bit `c`:
//!
//! ```text
//! |               | word - 1 |               |
//! | word - height |   word   | word + height |
//! |               | word + 1 |               |
//! ```
//!
//! So a block of 16 words is a patch of 32 by 16 cells. Walls follow each strip and surround them
//! all, so that no step asks where the edge is.

use crate::bits::set_bits;
use crate::Point;

pub const STRIP: usize = 32;
/// The words in a cache line.
pub const BLOCK: usize = 16;

/// A part of the frontier: the index of a word, and its cells in that word.
pub type Part = (u32, u32);

/// Where a grid's cells are in a plane.
#[derive(Clone, Copy)]
pub struct Strips {
    rows: usize,
    cols: usize,
    /// A grid narrower than a strip would waste most of each word, so it is laid on its side.
    is_transposed: bool,
    /// The words in a strip.
    pub height: usize,
    /// The words of walls before and after the strips.
    margin: usize,
    /// The words in a plane.
    pub length: usize,
}

impl Strips {
    pub fn new(rows: usize, cols: usize) -> Self {
        assert!(u32::try_from(rows.saturating_mul(cols)).is_ok(), "the grid is too large");
        let is_transposed = cols < rows.min(STRIP);
        let (down, across) = if is_transposed { (cols, rows) } else { (rows, cols) };
        let height = match down {
            // A sweep needs strips of whole blocks. A low grid would waste too much on that.
            0..=7 => down + 1,
            8..=255 => (down + 1).next_multiple_of(BLOCK),
            // An odd number, as words a power of two apart compete for one place in the cache.
            _ => (down + 1).next_multiple_of(BLOCK) | BLOCK,
        };
        let cells = if down == 0 { 0 } else { across.div_ceil(STRIP) * height };
        // Nothing looks further than a strip aside, and then two blocks up or down.
        let margin = (height + 3 * BLOCK).next_multiple_of(BLOCK);
        let length = cells.next_multiple_of(BLOCK) + 2 * margin;
        Self { rows, cols, is_transposed, height, margin, length }
    }

    /// The index of a point's word, and its bit.
    pub fn locate(&self, (row, col): Point) -> (usize, u32) {
        assert!(row < self.rows && col < self.cols, "the point is outside the grid");
        let (row, col) = if self.is_transposed { (col, row) } else { (row, col) };
        (self.margin + col / STRIP * self.height + row, bit(col))
    }

    /// Hands over the words that a row's bits belong to, each with its share of them.
    #[inline]
    pub fn split_row(&self, row: usize, bits: &[u64], mut each: impl FnMut(usize, u32)) {
        let Some(last) = bits.iter().rposition(|&bits| bits != 0) else { return };
        // If the last cell is in the grid, all are.
        self.locate((row, 64 * last + bits[last].ilog2() as usize));
        for (index, &bits) in bits.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            if self.is_transposed {
                let points = set_bits(bits).map(|col| self.locate((row, 64 * index + col)));
                points.for_each(|(word, cell)| each(word, cell));
            } else {
                let word = self.margin + 2 * index * self.height + row;
                each(word, bits as u32);
                each(word + self.height, (bits >> STRIP) as u32);
            }
        }
    }
}

pub struct Plane<'a> {
    pub words: &'a mut [u32],
    pub height: usize,
}

impl Plane<'_> {
    pub fn has(&self, cell: usize) -> bool {
        self.words[cell / STRIP] & bit(cell) != 0
    }

    /// The cell that is so many rows down and columns to the right.
    #[inline]
    pub fn moved(&self, cell: usize, down: isize, right: isize) -> usize {
        let col = (cell % STRIP) as isize + right;
        let strips = col >> STRIP.ilog2();
        let words = down + strips * self.height as isize;
        (cell / STRIP).wrapping_add_signed(words) * STRIP + col as usize % STRIP
    }
}

pub fn bit(cell: usize) -> u32 {
    1 << (cell % STRIP)
}

pub fn block(words: &[u32], first: u32) -> &[u32] {
    &words[first as usize..first as usize + BLOCK]
}

pub fn union(words: &[u32]) -> u32 {
    words.iter().fold(0, |all, word| all | word)
}
