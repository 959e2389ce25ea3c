//! Baekjoon 1888, mold: days until the mold on a wall is one clump.
//!
//! The plain solution, in `plain.rs`, simulates every day and counts the clumps. This one tries 13
//! days in place of 50, and handles 64 cells at a time. Read it in this order:
//!
//! | Module | Idea |
//! |---|---|
//! | `solve` | Any day can be drawn directly, so the day is found by binary search |
//! | `bits` | A cell is one bit |
//! | `grow` | A few shifts grow every cell into a large square |
//! | `clump` | One addition fills a whole run of cells |

mod bits;
mod clump;
mod grow;
pub mod local;
mod parse;
pub mod plain;
mod solve;

pub use parse::{parse, Wall, MAX_SPEED};
pub use solve::days_until_joined;

/// The bundle starts here.
pub fn main() {
    gridkit::run(parse, days_until_joined)
}
