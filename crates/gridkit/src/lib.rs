//! Checked input, grids and searches for grid problems.
//!
//! | To | Use |
//! |---|---|
//! | read numbers, and grids of digits, characters or integers | [`Scanner`] |
//! | hold cells, and visit their 4 or 8 neighbours | [`Grid`], [`SIDES`], [`AROUND`] |
//! | find distances from many sources | [`Grid::distances`] |
//! | find connected regions | [`Grid::regions`] |
//! | be a `main` that a judge can run | [`run`] |
//! | add a command line, generators and pictures, which no bundle holds | [`local`] |
//!
//! A whole solution, which counts islands:
//!
//! ```no_run
//! use gridkit::{Grid, InputError, Scanner, AROUND};
//!
//! fn parse(scanner: &mut Scanner) -> Result<Grid<char>, InputError> {
//!     let [rows, cols] = scanner.numbers([("ROWS", 1..=50), ("COLUMNS", 1..=50)])?;
//!     scanner.symbols(rows, cols, "#.")
//! }
//!
//! fn main() {
//!     gridkit::run(parse, |map| map.regions(AROUND, |&cell| cell == '#').len())
//! }
//! ```

#![warn(missing_docs)]

mod error;
mod grid;
mod judge;
pub mod local;
mod scan;
mod search;

pub use error::InputError;
pub use grid::{Grid, Point, Step, AROUND, SIDES};
pub use judge::run;
pub use scan::Scanner;
