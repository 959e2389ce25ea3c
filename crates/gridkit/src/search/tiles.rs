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
    /// Those of one tile lie together, so that a frontier writes to few pages of memory.
    distances: Vec<Option<u32>>,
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
        let mut tiles = Self {
            rows: grid.rows,
            cols: grid.cols,
            width,
            open: vec![0; count],
            reached: vec![0; count],
            reached_tiles: Vec::new(),
            day: 0,
            distances: vec![None; count * CELLS],
        };
        let (rows, cols, reached) = (grid.rows, grid.cols, &mut tiles.reached[..]);
        sources.into_iter().for_each(move |(row, col)| {
            assert!(row < rows && col < cols, "a source is outside the grid");
            reached[first_tile(row, width) + col / SIDE] |= 1 << (row % SIDE * SIDE + col % SIDE);
        });
        tiles.reached_tiles.extend((0..count).filter(|&tile| tiles.reached[tile] != 0));
        for row in 0..grid.rows {
            let (first, shift) = (first_tile(row, width), row % SIDE * SIDE);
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
        self.into_grid()
    }

    /// Moves the distances into reading order. The closed first row of tiles leaves room for that.
    fn into_grid(self) -> Grid<Option<u32>> {
        let Self { rows, cols, width, distances: mut cells, .. } = self;
        for row in 0..rows {
            let first = first_tile(row, width) * CELLS + row % SIDE * SIDE;
            let (room, tiles) = cells.split_at_mut(first);
            let room = &mut room[row * cols..][..cols.next_multiple_of(SIDE)];
            for (piece, tile) in room.chunks_exact_mut(SIDE).zip(tiles.chunks(CELLS)) {
                piece.copy_from_slice(&tile[..SIDE]);
            }
        }
        cells.truncate(rows * cols);
        cells.shrink_to_fit();
        Grid { rows, cols, cells }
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
        let (distances, day) = (&mut self.distances[tile * CELLS..][..CELLS], self.day);
        set_bits(cells).for_each(|cell| distances[cell] = Some(day));
    }

    #[inline]
    fn enter(&mut self, tile: usize, cells: u64) {
        let entered = cells & self.open[tile];
        if entered != 0 {
            self.open[tile] ^= entered;
            if self.reached[tile] == 0 {
                self.reached_tiles.push(tile);
            }
            self.reached[tile] |= entered;
        }
    }
}

/// The first tile that holds a part of `row`.
#[inline]
fn first_tile(row: usize, width: usize) -> usize {
    (row / SIDE + 1) * width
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
