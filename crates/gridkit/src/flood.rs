//! A breadth-first search that only counts its days, on one bit for each cell.
//!
//! The plain search takes cells from a queue and looks at their neighbours. Here the queue is the
//! frontier, the cells that were entered last, and each module changes one thing:
//!
//! | Module | Change |
//! |---|---|
//! | `plane` | A word holds 32 cells of a row, so a shift reaches the neighbours of all |
//! | `walk` | The queue holds words, and in a maze takes them without branches |
//! | `sweep` | A wide frontier needs no queue: all words near it step, eight at once |
//! | `dash` | A straight corridor takes as many days as it is long |
//!
//! Walk, sweep and dash count the same days, so a poor choice between them costs only time.

mod dash;
mod plane;
mod sweep;
#[cfg(test)]
mod tests;
mod walk;

use crate::bits::bits_where;
use crate::word::Word;
use crate::{Grid, Point};
use plane::{Plane, Strips, BLOCK};

/// Walls, open cells and sources, filled a row at a time or by [`signs`](crate::Scanner::signs).
///
/// ```
/// let mut flood = gridkit::Flood::new(1, 4);
/// flood.add_row(0, &[0b1110], &[0b0001]);
/// assert_eq!(flood.run().days, 3);
/// ```
pub struct Flood {
    strips: Strips,
    /// Three planes from `start` on: the open cells, the sources, and one more for the sweep.
    words: Vec<u32>,
    start: usize,
    /// Which blocks have sources. Pages without any are then never touched, and cost no time.
    has_sources: Vec<bool>,
}

/// How a flood ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flooded {
    /// The last day on which it entered a cell, or 0.
    pub days: u32,
    /// How many open cells it never entered.
    pub unreached: usize,
}

impl Flood {
    /// A grid of walls. Panics at 2³² cells.
    pub fn new(rows: usize, cols: usize) -> Self {
        let strips = Strips::new(rows, cols);
        let words = vec![0; 3 * strips.length + BLOCK];
        // Each block gets a cache line to itself.
        let start = words.as_ptr().align_offset(4 * BLOCK) % BLOCK;
        Self { strips, words, start, has_sources: vec![false; strips.length / BLOCK] }
    }

    /// Adds a row's open cells and sources, and panics if any is outside the grid.
    /// Column `c` is bit `c % 64` of word `c / 64`.
    pub fn add_row(&mut self, row: usize, open: &[u64], sources: &[u64]) {
        let strips = self.strips;
        let plane = &mut self.words[self.start..];
        strips.split_row(row, open, |word, cells| plane[word] |= cells);
        strips.split_row(row, sources, |word, cells| self.add_sources(word, cells));
    }

    #[inline]
    fn add_sources(&mut self, word: usize, cells: u32) {
        self.words[self.start + word] &= !cells;
        self.words[self.start + self.strips.length + word] |= cells;
        self.has_sources[word / BLOCK] = true;
    }

    /// Whether a cell is open. Panics outside the grid.
    pub fn is_open(&self, point: Point) -> bool {
        let (word, cell) = self.strips.locate(point);
        self.words[self.start + word] & cell != 0
    }

    /// Whether a cell is a source. Panics outside the grid.
    pub fn is_source(&self, point: Point) -> bool {
        let (word, cell) = self.strips.locate(point);
        self.words[self.start + self.strips.length + word] & cell != 0
    }

    /// Floods until no open cell is in reach.
    pub fn run(mut self) -> Flooded {
        let Strips { height, length, .. } = self.strips;
        let (words, rest) = self.words[self.start..].split_at_mut(length);
        let (sources, spare) = rest[..2 * length].split_at_mut(length);
        let open = &mut Plane { words, height };
        let mut sweep = sweep::Sweep::new(sources, spare);
        let mut walk = walk::Walk::default();

        let mut days = sweep.start(&self.has_sources, &mut walk.parts, open);
        while !walk.parts.is_empty() {
            let dashed = dash::dash(&mut walk.parts, open);
            days += dashed + walk.advance(dashed, open);
            days += sweep.take_over(&mut walk.parts, open);
        }

        let left = open.words.chunks_exact(BLOCK).filter(|block| plane::union(block) != 0);
        let unreached = left.flatten().map(|word| word.count_ones() as usize).sum();
        Flooded { days: days as u32, unreached }
    }
}

impl<T> Grid<T> {
    /// How many days a flood from `sources` takes, and how many `open` cells it never enters.
    ///
    /// Each day it enters the open cells that share a side with it. So `days` is the greatest of
    /// the [`distances`](Self::distances) over [`SIDES`](crate::SIDES), found many times faster.
    /// A source need not be open. The time is about linear in the cells, and the memory about
    /// three bits for each, or six in a grid of one row or column. Panics at 2³² cells.
    /// A grid of up to 64 cells takes one word. [`Flood`] needs no `Grid`.
    ///
    /// ```
    /// let field = gridkit::Scanner::new("S..#.\n.#.#.".as_bytes()).symbols(2, 5, "S.#")?;
    /// let flooded = field.flood(field.points_of('S'), |&cell| cell == '.');
    /// assert_eq!((flooded.days, flooded.unreached), (3, 2));
    /// # Ok::<(), gridkit::InputError>(())
    /// ```
    pub fn flood(
        &self,
        sources: impl IntoIterator<Item = Point>,
        open: impl Fn(&T) -> bool,
    ) -> Flooded {
        if Word::fits(self) {
            return self.flood_in_word(sources, open);
        }
        let mut flood = Flood::new(self.rows, self.cols);
        let mut bits = Vec::new();
        for row in 0..self.rows {
            bits.clear();
            bits.extend(self.row(row).chunks(64).map(|cells| bits_where(cells, &open)));
            flood.add_row(row, &bits, &[]);
        }
        for source in sources {
            let (word, cell) = flood.strips.locate(source);
            flood.add_sources(word, cell);
        }
        flood.run()
    }
}
