//! Baekjoon 17142, lab3: seconds until the best choice of viruses leaves no cell empty, or -1.
//!
//! The plain solution, in `plain.rs`, runs a breadth-first search for each choice, up to 252 of
//! them. This one most often does the work of about three. Read it in this order:
//!
//! | Module | Idea |
//! |---|---|
//! | `solve` | A greedy guess that ties with all viruses together is the answer |
//! | `search` | A search needs no test for the edge, and no branch for a neighbour |
//! | `finish` | One map of times for each virus serves every choice |
//! | `choices` | The cell that one choice fills last rules out most other choices |

mod choices;
mod finish;
pub mod local;
mod parse;
pub mod plain;
mod search;
mod solve;

pub use parse::{parse, Cell, Lab};
pub use solve::least_time;

/// The bundle starts here.
pub fn main() {
    gridkit::run(parse, least_time)
}
