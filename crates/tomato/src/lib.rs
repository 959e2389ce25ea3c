//! Baekjoon 7576, tomato: days until every tomato in a box is ripe, or -1 if that never happens.
//!
//! The plain solution, in `plain.rs`, takes the tomatoes from a queue one by one. This one is the
//! same breadth-first search on one bit for each cell, so that a shift ripens many at once.

mod parse;
pub mod plain;
mod solve;

pub use parse::{parse, Tomatoes};
pub use solve::days_until_ripe;

/// The bundle starts here.
pub fn main() {
    gridkit::run(parse, days_until_ripe)
}
