//! A breadth-first search over states, where some steps are free.

use std::mem::swap;

use super::engine::{index_of, push, search, Origin, Queue, Search, Way};
use super::state::Bounds;
use crate::bits::BitSet;

/// Like [`bfs`](super::bfs()), where a successor comes with `true` if its step costs 1 and `false` if it is free.
///
/// The time is linear in the steps tried. It keeps the starts, the frontier, and two bits a state.
///
/// ```
/// // Doubling is free, and adding one is not.
/// let moves = |at, _| [(at * 2, false), (at + 1, true)].into_iter().filter(|&(to, _)| to < 20);
/// let mut search = gridkit::bfs01(20, [1], moves);
/// assert_eq!(search.find(|visit| visit.state == 13).unwrap().cost, 2);
/// ```
#[inline(always)]
pub fn bfs01<B: Bounds, F: FnMut(B::State, u32) -> I, I: IntoIterator<Item = (B::State, bool)>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
) -> Search<B, F, TwoLevels> {
    let queue = |count| TwoLevels {
        cost: 0,
        free: Vec::new(),
        beside: Vec::new(),
        settled: BitSet::new(count),
        dearer: Vec::new(),
        was_dearer: BitSet::new(count),
    };
    search(bounds, starts, successors, queue, |start| (start, false))
}

/// The states of this cost and of the next.
pub struct TwoLevels {
    cost: u32,
    /// The states at this cost.
    free: Vec<Way>,
    /// More of those, whose indices are next to their parents'. They go first, so that the search
    /// crosses a grid row by row, in the order of its memory.
    beside: Vec<Way>,
    settled: BitSet,
    /// The states that cost one more, unless a free way to them still turns up.
    dearer: Vec<Way>,
    was_dearer: BitSet,
}

impl<B: Bounds> Queue<B> for TwoLevels {
    type Cost = u32;
    type Step = (B::State, bool);

    #[inline(always)]
    fn offer(&mut self, (state, costs_one): Self::Step, origin: Origin, bounds: B) {
        let index = index_of(state, bounds);
        if self.settled.has(index) {
            return;
        }
        let seen = if costs_one { &mut self.was_dearer } else { &mut self.settled };
        if seen.insert(index) {
            let is_beside = index.abs_diff(origin.parent as usize) == 1;
            let free = if is_beside { &mut self.beside } else { &mut self.free };
            let ways = if costs_one { &mut self.dearer } else { free };
            push(ways, index, origin);
        }
    }

    #[inline]
    fn next_batch(&mut self, batch: &mut Vec<Way>) -> u32 {
        if !self.beside.is_empty() {
            swap(batch, &mut self.beside);
        } else if !self.free.is_empty() {
            swap(batch, &mut self.free);
        } else {
            swap(batch, &mut self.dearer);
            batch.retain(|way| self.settled.insert(way.0 as usize));
            self.cost += 1;
        }
        self.cost
    }
}
