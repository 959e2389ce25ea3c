//! Distances by steps to the four sides, found for 64 cells at once.
//!
//! A tile of 8 by 8 cells is one `u64`, in which row `r` is byte `r`, so a few shifts move a tile's
//! whole frontier. With 4 by 4 cells:
//!
//! ```text
//! frontier   beside it   open      reached next
//! . . . .    . # . .     # . # #   . . . .
//! . # . .    # . # .     # . # .   # . # .
//! . . . .    . # . .     . # # #   . # . .
//! . . . .    . . . .     # # . #   . . . .
//! ```
//!
//! A plain search waits for memory, since it reads each neighbour's distance, and those of one
//! frontier lie far apart. This one only writes them.

use crate::bits::{gather, set_bits};
use crate::{Grid, Point};

/// The rows of a tile, and its columns.
pub const SIDE: usize = 8;
const CELLS: usize = SIDE * SIDE;

const LEFT_COLUMN: u64 = u64::from_le_bytes([1; SIDE]);
const RIGHT_COLUMN: u64 = LEFT_COLUMN << (SIDE - 1);

pub struct Tiles {
    rows: usize,
    cols: usize,
    /// How many tiles a row of tiles has. Its last one is closed, and so are the first and the last
    /// row of tiles, so no step needs to ask where the edge is.
    width: usize,
    /// The cells that may still be entered.
    open: Vec<u64>,
    /// The cells that the last day reached, and the tiles that have any.
    reached: Vec<u64>,
    reached_tiles: Vec<usize>,
    day: u32,
    distances: Vec<Option<u32>>,
    /// Where each tile's top left cell is in `distances`.
    corners: Vec<usize>,
}

impl Tiles {
    /// Asks `open` about every cell but the sources.
    pub fn new<T>(
        grid: &Grid<T>,
        sources: impl IntoIterator<Item = Point>,
        open: impl Fn(&T) -> bool,
    ) -> Self {
        let width = grid.cols.div_ceil(SIDE) + 1;
        let count = width * (grid.rows.div_ceil(SIDE) + 2);
        let corner = |tile| usize::saturating_sub(tile / width, 1) * grid.cols + tile % width;
        let mut tiles = Self {
            rows: grid.rows,
            cols: grid.cols,
            width,
            open: vec![0; count],
            reached: vec![0; count],
            reached_tiles: Vec::new(),
            day: 0,
            distances: vec![None; grid.cells.len()],
            corners: (0..count).map(|tile| corner(tile) * SIDE).collect(),
        };
        sources.into_iter().for_each(|(row, col)| {
            assert!(row < grid.rows && col < grid.cols, "a source is outside the grid");
            tiles.reach(tiles.first_of(row) + col / SIDE, 1 << (row % SIDE * SIDE + col % SIDE));
        });
        for row in 0..grid.rows {
            let (first, shift) = (tiles.first_of(row), row % SIDE * SIDE);
            let words = tiles.open[first..].iter_mut().zip(&tiles.reached[first..]);
            for (cells, (word, sources)) in grid.row(row).chunks(SIDE).zip(words) {
                *word |= open_bits(cells, (sources >> shift) as u8, &open) << shift;
            }
        }
        tiles
    }

    /// Spreads until nothing is left to reach, and gives each cell's distance.
    pub fn distances(mut self) -> Grid<Option<u32>> {
        let mut frontier = Vec::new();
        while !self.reached_tiles.is_empty() {
            if let [tile] = self.reached_tiles[..] {
                self.stay_within(tile);
            }
            frontier.clear();
            for &tile in &self.reached_tiles {
                frontier.push((tile, std::mem::take(&mut self.reached[tile])));
            }
            self.reached_tiles.clear();
            for &(tile, cells) in &frontier {
                self.mark(tile, cells);
                self.enter(tile, beside(cells));
                // A cell at a tile's edge steps to the opposite edge of the next tile.
                self.enter(tile - self.width, cells << (CELLS - SIDE));
                self.enter(tile + self.width, cells >> (CELLS - SIDE));
                self.enter(tile - 1, (cells & LEFT_COLUMN) << (SIDE - 1));
                self.enter(tile + 1, (cells & RIGHT_COLUMN) >> (SIDE - 1));
            }
            self.day += 1;
        }
        Grid { rows: self.rows, cols: self.cols, cells: self.distances }
    }

    /// Runs the days on which a frontier of one tile cannot leave it, as in a corridor.
    #[inline]
    fn stay_within(&mut self, tile: usize) {
        let exits = self.open[tile - self.width] >> (CELLS - SIDE)
            | self.open[tile + self.width] << (CELLS - SIDE)
            | (self.open[tile - 1] & RIGHT_COLUMN) >> (SIDE - 1)
            | (self.open[tile + 1] & LEFT_COLUMN) << (SIDE - 1);
        let mut cells = self.reached[tile];
        let mut open = self.open[tile];
        while cells != 0 && cells & exits == 0 {
            self.mark(tile, cells);
            self.day += 1;
            cells = beside(cells) & open;
            open ^= cells;
        }
        self.reached[tile] = cells;
        self.open[tile] = open;
    }

    /// Gives these cells of a tile today as their distance.
    #[inline(always)]
    fn mark(&mut self, tile: usize, cells: u64) {
        let corner = self.corners[tile];
        for bit in set_bits(cells) {
            self.distances[corner + bit / SIDE * self.cols + bit % SIDE] = Some(self.day);
        }
    }

    /// The first tile that holds a part of `row`.
    #[inline]
    fn first_of(&self, row: usize) -> usize {
        (row / SIDE + 1) * self.width
    }

    #[inline]
    fn enter(&mut self, tile: usize, cells: u64) {
        let entered = cells & self.open[tile];
        if entered != 0 {
            self.open[tile] ^= entered;
            self.reach(tile, entered);
        }
    }

    #[inline]
    fn reach(&mut self, tile: usize, cells: u64) {
        if self.reached[tile] == 0 {
            self.reached_tiles.push(tile);
        }
        self.reached[tile] |= cells;
    }
}

/// The cells of the same tile that share a side with any of `cells`.
#[inline]
fn beside(cells: u64) -> u64 {
    let sideways = (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1;
    sideways | cells << SIDE | cells >> SIDE
}

/// A bit for each of up to eight cells that is open and not among the `sources`.
#[inline]
fn open_bits<T>(cells: &[T], sources: u8, open: impl Fn(&T) -> bool) -> u64 {
    if let (Ok(cells), 0) = (<&[T; SIDE]>::try_from(cells), sources) {
        return gather(std::array::from_fn(|col| u8::from(open(&cells[col])))).into();
    }
    let others = !u64::from(sources) & ((1 << cells.len()) - 1);
    set_bits(others).map(|col| u64::from(open(&cells[col])) << col).sum()
}
