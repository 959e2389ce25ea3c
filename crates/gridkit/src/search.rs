//! Searches over a grid's cells, and over any states that the caller defines.
//!
//! A search over states is an iterator that visits them cheapest first, and does no more work than
//! it is asked for. So `find` is an early goal, `last` the farthest state and `count` their number.

mod bfs;
mod bfs01;
mod dijkstra;
mod distances;
mod engine;
mod frontier;
mod regions;
mod state;
#[cfg(test)]
mod tests;
mod tiles;
mod visit;
mod volume;

pub use bfs::bfs;
pub use bfs01::bfs01;
pub use dijkstra::dijkstra;
pub use frontier::Frontier;
pub use state::Bounds;
pub use visit::{costs, path, Costs, Visit};
