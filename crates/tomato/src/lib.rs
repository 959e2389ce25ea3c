//! Baekjoon 7576, tomato: days until every tomato in a box is ripe, or -1 if that never happens.
//!
//! The plain solution, in `plain.rs`, splits the text into words and takes the tomatoes from a
//! queue one by one. This one is the same breadth-first search on one bit for each cell:
//!
//! | Module | Change | Gain |
//! |---|---|---|
//! | `parse` | Compares 64 bytes of text at once, and keeps bits | The box takes 125 KB, and stays in the cache |
//! | `solve` | Ripens many tomatoes with one shift, and counts days in place of distances | A cell costs a few nanoseconds in a maze, and under one on open ground |

pub mod local;
mod parse;
pub mod plain;
mod solve;

pub use parse::{parse, Tomatoes};
pub use solve::days_until_ripe;

/// The bundle starts here.
pub fn main() {
    gridkit::run(parse, days_until_ripe)
}
