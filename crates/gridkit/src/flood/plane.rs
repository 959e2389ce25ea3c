//! A plane has one bit for each cell, and a word holds a diagonal.
//!
//! The grid is cut into upright strips of 32 columns, which follow each other with a row of walls
//! between them. A strip is filled with a row in each word. Then it is sheared: each column slides
//! one word further than the column to its left.
//!
//! ```text
//! filled    sheared
//! a b c     a . .
//! d e f     d b .     the word before `e` has its neighbours to the left and above,
//! g h i     g e c
//!           . h f     and the word after it those below and to the right
//!           . . i
//! ```
//!
//! So a step looks at two words, not three, and a diagonal frontier moves several cells at once.

use crate::avx2::vectorised;
use crate::bits::set_bits;
use crate::Point;

/// The columns in a strip, and the bits in a word. Cell `32 * word + c` is bit `c` of that word.
pub const STRIP: usize = 32;
/// The words in a cache line.
pub const BLOCK: usize = 16;

/// A part of the frontier: the index of a word, and its cells in that word.
pub type Part = (u32, u32);

/// Where a grid's cells are in a plane, until it is sheared.
#[derive(Clone, Copy)]
pub struct Strips {
    rows: usize,
    cols: usize,
    /// A grid narrower than a strip would waste most of each word, so it is laid on its side.
    is_transposed: bool,
    /// The words in a strip.
    pub height: usize,
    /// The words of walls before and after the strips, so that no step asks where the edge is.
    margin: usize,
    /// The words in a plane.
    pub length: usize,
}

impl Strips {
    pub fn new(rows: usize, cols: usize) -> Self {
        assert!(u32::try_from(rows.saturating_mul(cols)).is_ok(), "the grid is too large");
        let is_transposed = cols < rows.min(STRIP);
        let (down, across) = if is_transposed { (cols, rows) } else { (rows, cols) };
        // A sweep needs `sideways` to be whole blocks. A low grid would waste too much on that.
        let height = if down < BLOCK / 2 { down + 1 } else { (down + 1) | (BLOCK - 1) };
        let cells = if down == 0 { 0 } else { across.div_ceil(STRIP) * height };
        // Nothing looks further than a strip aside, and then the shear and two blocks up or down.
        let margin = (height + 2 * STRIP + 2 * BLOCK).next_multiple_of(BLOCK);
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

    /// Moves column `c` of each strip `31 - c` words back, by the powers of two in that number.
    pub fn shear(&self, plane: &mut [u32]) {
        let words = &mut plane[self.margin - STRIP..self.length - self.margin + STRIP];
        vectorised(
            #[inline(always)]
            || {
                slide::<1>(words);
                slide::<2>(words);
                slide::<4>(words);
                slide::<8>(words);
                slide::<16>(words);
            },
        );
    }
}

#[inline(always)]
fn slide<const BY: usize>(words: &mut [u32]) {
    // Runs of `BY` ones and `BY` zeros: ...01010101, ...00110011 and so on.
    let columns = u32::MAX / ((1 << BY) + 1);
    for word in BY..words.len() {
        words[word - BY] ^= (words[word - BY] ^ words[word]) & columns;
    }
}

/// The part that `shear` makes of one cell.
pub fn sheared(word: usize, col: usize) -> Part {
    ((word + col - (STRIP - 1)) as u32, bit(col))
}

/// A sheared plane.
pub struct Plane<'a> {
    pub words: &'a mut [u32],
    pub height: usize,
}

impl Plane<'_> {
    /// The words from a cell in a strip's last column to its neighbour in the next strip.
    pub fn sideways(&self) -> isize {
        self.height as isize - (STRIP as isize - 1)
    }

    pub fn has(&self, cell: usize) -> bool {
        self.words[cell / STRIP] & bit(cell) != 0
    }

    /// The cell that is so many rows down and columns to the right.
    #[inline]
    pub fn moved(&self, cell: usize, down: isize, right: isize) -> usize {
        let col = (cell % STRIP) as isize + right;
        let strips = col >> STRIP.ilog2();
        let words = down + right + strips * (self.sideways() - 1);
        (cell / STRIP).wrapping_add_signed(words) * STRIP + col as usize % STRIP
    }
}

pub fn bit(cell: usize) -> u32 {
    1 << (cell % STRIP)
}

pub fn block(words: &[u32], first: u32) -> &[u32] {
    &words[first as usize..first as usize + BLOCK]
}

pub fn count(words: &[u32]) -> usize {
    words.iter().map(|word| word.count_ones()).sum::<u32>() as usize
}

pub fn union(words: &[u32]) -> u32 {
    words.iter().fold(0, |all, word| all | word)
}
