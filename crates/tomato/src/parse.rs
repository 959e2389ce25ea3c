//! Reads the box straight into bits: 2 MB of text become 125 KB, and no cell is ever a byte.
//!
//! The plain parser splits a row into words and matches each. Here 64 bytes are compared at once.
//! That gives a bit for each byte, of which only those on a digit are kept:
//!
//! ```text
//! row      0 -1 1 0
//! digits   10010101
//! unripe   10000001  -> 1001   a 0
//! ripe     00000100  -> 0010   a 1 with no minus before it
//! ```
//!
//! The comparisons are in gridkit's `scan/signs`, which reads a bad row again to say what is wrong.

use gridkit::{Flood, InputError, Point, Scanner};

const MAX_SIDE: usize = 10_000;

/// The box. Its ripe tomatoes are the flood's sources, and its unripe ones the open cells.
pub struct Tomatoes {
    pub rows: usize,
    pub cols: usize,
    pub(crate) flood: Flood,
}

/// Reads `COLUMNS ROWS`, then the rows: 1 is ripe, 0 is unripe and -1 is no tomato.
pub fn parse(scanner: &mut Scanner) -> Result<Tomatoes, InputError> {
    // The longest row is 30 KB, so a line of 1 MiB is no box.
    scanner.limit_lines(1);
    let [cols, rows] = scanner.numbers([("COLUMNS", 1..=MAX_SIDE), ("ROWS", 1..=MAX_SIDE)])?;

    // The box starts with no tomatoes. Each row adds its own, so the text is never held whole.
    let mut flood = Flood::new(rows, cols);
    scanner.sign_rows(rows, cols, |row, unripe, ripe| flood.add_row(row, unripe, ripe))?;
    Ok(Tomatoes { rows, cols, flood })
}

impl Tomatoes {
    /// A cell as the input wrote it.
    pub fn cell(&self, point: Point) -> i8 {
        match (self.flood.is_source(point), self.flood.is_open(point)) {
            (true, _) => 1,
            (_, true) => 0,
            _ => -1,
        }
    }
}
