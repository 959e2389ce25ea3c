//! Checked input, grids and searches for grid problems.
//!
//! | To | Use |
//! |---|---|
//! | read numbers, tokens, and grids of digits, characters or integers | [`Scanner`] |
//! | hold cells, and visit their 4 or 8 neighbours | [`Grid`], [`SIDES`], [`AROUND`] |
//! | walk and turn | [`Grid::step`], [`Grid::step_wrapping`], [`Grid::ray`], [`turn_left`], [`turn_right`] |
//! | rotate a grid, let its cells fall, print it | [`Grid::rotated_clockwise`], [`Grid::slide`], [`Grid::to_text`] |
//! | find how long a spread takes, and what it misses | [`Grid::flood`], [`Scanner::signs`] |
//! | find distances from many sources | [`Grid::distances`] |
//! | spread one day at a time | [`Frontier`] |
//! | hold and search a 3-D grid | [`Layers`] |
//! | find connected regions | [`Grid::regions`], [`Grid::labels`], [`Grid::labels_by`] |
//! | search states of your own, such as a cell with keys | [`bfs`], [`bfs01`], [`dijkstra`], [`path`], [`costs`] |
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

// The examples are tested as modules, and call this crate by its name.
#[cfg(test)]
extern crate self as gridkit;

#[allow(unsafe_code)]
mod avx2;
mod bits;
#[cfg(test)]
mod example_tests;
mod flood;
mod grid;
mod layers;
#[cfg(test)]
mod literal;
pub mod local;
mod moves;
mod run;
mod scan;
pub mod search;
mod steps;
mod transform;
mod word;

pub use flood::{Flood, Flooded};
pub use grid::Grid;
pub use layers::Layers;
pub use run::run;
pub use scan::{InputError, Scanner};
pub use search::{bfs, bfs01, costs, dijkstra, path, Bounds, Costs, Frontier, Visit};
pub use steps::{turn_left, turn_right, Point, Step, AROUND, DOWN, KNIGHT, LEFT, RIGHT, SIDES, UP};
