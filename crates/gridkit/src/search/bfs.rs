//! A breadth-first search over states.

use super::engine::{index_of, push, search, Origin, Queue, Search, Way};
use super::state::Bounds;
use crate::bits::BitSet;

/// An iterator with a [`Visit`](crate::Visit) for each state that can be reached from `starts`, in
/// the order of the fewest steps.
///
/// `successors(state, steps)` gives the states one step from a state that took `steps` to reach.
/// It is asked once for a state, at its earliest: if being there later can be better, make the
/// time part of the state. A state that is not within `bounds` (see [`Bounds`]) is a panic.
///
/// The time is linear in the steps tried. It keeps the starts, the frontier, and a bit a state.
///
/// ```
/// let board = gridkit::Grid::new(8, 8, ());
/// let jumps = |at, _| board.neighbours(at, gridkit::KNIGHT);
/// let mut search = gridkit::bfs((8, 8), [(0, 0)], jumps);
/// assert_eq!(search.find(|visit| visit.state == (7, 7)).unwrap().cost, 6);
/// ```
#[inline(always)]
pub fn bfs<B: Bounds, F: FnMut(B::State, u32) -> I, I: IntoIterator<Item = B::State>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
) -> Search<B, F, Level> {
    let queue = |count| Level { ways: Vec::with_capacity(32), seen: BitSet::new(count), cost: 0 };
    search(bounds, starts, successors, queue, |start| start)
}

/// The states that are one step further than those being visited.
pub struct Level {
    ways: Vec<Way>,
    seen: BitSet,
    cost: u32,
}

impl<B: Bounds> Queue<B> for Level {
    type Cost = u32;
    type Step = B::State;

    #[inline(always)]
    fn offer(&mut self, state: B::State, origin: Origin, bounds: B) {
        let index = index_of(state, bounds);
        if self.seen.insert(index) {
            push(&mut self.ways, index, origin);
        }
    }

    #[inline]
    fn next_batch(&mut self, batch: &mut Vec<Way>) -> u32 {
        std::mem::swap(batch, &mut self.ways);
        self.cost += 1;
        self.cost - 1
    }
}
