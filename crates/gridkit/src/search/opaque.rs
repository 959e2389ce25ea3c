//! The searches of the crate's root, whose second type is that of the steps.
//!
//! Programs may name that type, as in `bfs::<Point, Vec<Point>>`. That leaves no name for the
//! closure's type, so these give an `impl Iterator`, which cannot be a function's last expression
//! while it borrows the function's locals.

use super::{Bounds, Visit};

/// [`search::bfs`](super::bfs()), as an `impl Iterator`.
#[inline(always)]
pub fn bfs<B: Bounds, I: IntoIterator<Item = B::State>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: impl FnMut(B::State, u32) -> I,
) -> impl Iterator<Item = Visit<B::State>> {
    super::bfs(bounds, starts, successors)
}

/// [`search::bfs01`](super::bfs01), as an `impl Iterator`.
#[inline(always)]
pub fn bfs01<B: Bounds, I: IntoIterator<Item = (B::State, bool)>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: impl FnMut(B::State, u32) -> I,
) -> impl Iterator<Item = Visit<B::State>> {
    super::bfs01(bounds, starts, successors)
}

/// [`search::dijkstra`](super::dijkstra()), as an `impl Iterator`.
#[inline(always)]
pub fn dijkstra<B: Bounds, I: IntoIterator<Item = (B::State, u64)>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: impl FnMut(B::State, u64) -> I,
) -> impl Iterator<Item = Visit<B::State, u64>> {
    super::dijkstra(bounds, starts, successors)
}
