//! A spread by steps to the four sides, on a grid whose cells fit the bits of one word.
//!
//! Bit `i` is cell `i` in reading order, so a shift by 1 is a step sideways, and a shift by the
//! columns is a step up or down. Nothing is allocated, which is most of the work on so few cells.

use crate::bits::bits_where;
use crate::{Flooded, Grid, Point};

pub struct Word {
    cols: u32,
    /// The cells with a neighbour on their left.
    inner: u64,
    /// The cells that may still be entered.
    pub open: u64,
    /// The cells that were entered last.
    pub frontier: u64,
}

impl Word {
    pub fn fits<T>(grid: &Grid<T>) -> bool {
        (1..=u64::BITS as usize).contains(&grid.cells.len())
    }

    /// `open` gets the sources' bits, and gives those of the open cells.
    #[inline]
    pub fn new(
        (rows, cols): (usize, usize),
        sources: impl IntoIterator<Item = Point>,
        open: impl FnOnce(u64) -> u64,
    ) -> Self {
        let mut frontier = 0;
        for (row, col) in sources {
            assert!(row < rows && col < cols, "a source is outside the grid");
            frontier |= 1 << (row * cols + col);
        }
        let first_column = (0..rows).fold(0, |column, row| column | 1 << (row * cols));
        Self { cols: cols as u32, inner: !first_column, open: open(frontier) & !frontier, frontier }
    }

    /// Spreads for one day, and says whether that entered a cell.
    #[inline]
    pub fn spread_once(&mut self) -> bool {
        let Self { cols, inner, frontier, .. } = *self;
        let sideways = (frontier << 1) & inner | (frontier & inner) >> 1;
        let up = frontier.checked_shr(cols).unwrap_or(0);
        let down = frontier.checked_shl(cols).unwrap_or(0);
        self.frontier = (sideways | up | down) & self.open;
        self.open ^= self.frontier;
        self.frontier != 0
    }
}

impl<T> Grid<T> {
    /// What [`Grid::flood`] gives, for a grid that `Word::fits`.
    #[inline]
    pub(crate) fn flood_in_word(
        &self,
        sources: impl IntoIterator<Item = Point>,
        open: impl Fn(&T) -> bool,
    ) -> Flooded {
        let mut word = Word::new(self.size(), sources, |_| bits_where(&self.cells, open));
        let mut days = 0;
        while word.spread_once() {
            days += 1;
        }
        Flooded { days, unreached: word.open.count_ones() as usize }
    }
}
