//! Breadth-first searches over states, where a step costs 1, or either 0 or 1.

use std::mem::swap;

use super::bounds::{checked_count, checked_index, Bounds};
use super::engine::{new_batch, Queue, Search, Successors, Way};
use super::state::Numbered;
use super::visit::Origin;
use crate::bits::BitSet;

/// An iterator with a [`Visit`](crate::Visit) for each state that can be reached from `starts`, in
/// the order of the fewest steps.
///
/// `successors(state, steps)` gives the states one step from a state that took `steps` to reach.
/// It is asked once for a state, at its earliest: if being there later can be better, make the
/// time part of the state. A state that is not within `bounds` (see [`Bounds`]) is a panic.
///
/// The time is linear in the steps tried. The memory is the frontier, and a bit for each state.
///
/// ```
/// let board = gridkit::Grid::new(8, 8, ());
/// let mut search = gridkit::bfs((8, 8), [(0, 0)], |at, _| board.neighbours(at, gridkit::KNIGHT));
/// assert_eq!(search.find(|visit| visit.state == (7, 7)).unwrap().cost, 6);
/// ```
#[inline(always)]
pub fn bfs<B: Bounds, F: Successors<B::State, u32, B::State>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
) -> Search<B, F, Levels<B::State>> {
    let seen = BitSet::new(checked_count(bounds));
    let queue = Levels { seen, next: new_batch(), next_cost: 0 };
    Search::new(bounds, starts, successors, queue, |start| start)
}

/// The queue of `bfs`: the states that are one step further than those being visited.
pub struct Levels<S: Numbered> {
    seen: BitSet,
    next: Vec<Way<S>>,
    next_cost: u32,
}

impl<S: Numbered> Levels<S> {
    /// Most steps lead nowhere new. Without this, their loop is small enough to be unrolled.
    #[inline(never)]
    fn add(&mut self, index: usize, way: Way<S>) {
        self.seen.insert(index);
        self.next.push(way);
    }
}

impl<B: Bounds> Queue<B> for Levels<B::State> {
    type Cost = u32;
    type Step = B::State;

    #[inline(always)]
    fn offer(&mut self, state: B::State, origin: Origin, bounds: B) {
        let index = checked_index(state, bounds);
        if !self.seen.has(index) {
            self.add(index, (state.pack(), origin));
        }
    }

    #[inline]
    fn next_batch(&mut self, batch: &mut Vec<Way<B::State>>, _: B) -> u32 {
        swap(batch, &mut self.next);
        self.next_cost += 1;
        self.next_cost - 1
    }
}

/// Like [`bfs`], where a successor comes with `true` if its step costs 1 and `false` if it is free.
///
/// The time is linear in the steps tried. The memory is the frontier, and two bits for each state.
///
/// ```
/// // Doubling is free, and adding one is not.
/// let moves = |at, _| [(at * 2, false), (at + 1, true)].into_iter().filter(|&(to, _)| to < 20);
/// let mut search = gridkit::bfs01(20, [1], moves);
/// assert_eq!(search.find(|visit| visit.state == 13).unwrap().cost, 2);
/// ```
#[inline(always)]
pub fn bfs01<B: Bounds, F: Successors<B::State, u32, (B::State, bool)>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
) -> Search<B, F, TwoLevels<B::State>> {
    let [settled, waiting] = [checked_count(bounds); 2].map(BitSet::new);
    let queue = TwoLevels { settled, waiting, cost: 0, free: new_batch(), dearer: new_batch() };
    Search::new(bounds, starts, successors, queue, |start| (start, false))
}

/// The queue of `bfs01`: states at the current cost, and those that cost one more.
pub struct TwoLevels<S: Numbered> {
    /// The states whose least cost is known.
    settled: BitSet,
    /// The states that are in `dearer`, or have been.
    waiting: BitSet,
    cost: u32,
    free: Vec<Way<S>>,
    dearer: Vec<Way<S>>,
}

impl<S: Numbered> TwoLevels<S> {
    #[inline(never)]
    fn add(&mut self, index: usize, way: Way<S>, costs_one: bool) {
        if !costs_one {
            self.settled.insert(index);
            self.free.push(way);
        } else if self.waiting.insert(index) {
            // A free way to it may still turn up, so it is not settled yet.
            self.dearer.push(way);
        }
    }
}

impl<B: Bounds> Queue<B> for TwoLevels<B::State> {
    type Cost = u32;
    type Step = (B::State, bool);

    #[inline(always)]
    fn offer(&mut self, (state, costs_one): Self::Step, origin: Origin, bounds: B) {
        let index = checked_index(state, bounds);
        if !self.settled.has(index) {
            self.add(index, (state.pack(), origin), costs_one);
        }
    }

    #[inline]
    fn next_batch(&mut self, batch: &mut Vec<Way<B::State>>, bounds: B) -> u32 {
        if self.free.is_empty() {
            let index = |packed| B::State::unpack(packed).append_to(0, bounds.last_state());
            self.dearer.retain(|way| self.settled.insert(index(way.0)));
            swap(batch, &mut self.dearer);
            self.cost += 1;
        } else {
            swap(batch, &mut self.free);
        }
        self.cost
    }
}
