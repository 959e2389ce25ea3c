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
/// let jumps = |at, _| board.neighbours(at, gridkit::KNIGHT);
/// let mut search = gridkit::bfs((8, 8), [(0, 0)], jumps);
/// assert_eq!(search.find(|visit| visit.state == (7, 7)).unwrap().cost, 6);
/// ```
#[inline(always)]
pub fn bfs<B: Bounds, F: Successors<B::State, u32, B::State>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
) -> Search<B, F, OneLevel<B::State>> {
    let queue = OneLevel { next: Level::new(bounds), next_cost: 0 };
    Search::new(bounds, starts, successors, queue, |start| start)
}

/// The queue of `bfs`: the states that are one step further than those being visited.
pub struct OneLevel<S: Numbered> {
    next: Level<S>,
    next_cost: u32,
}

impl<S: Numbered> OneLevel<S> {
    /// Most steps never get here. With this code apart, their loop is small enough to be unrolled.
    #[inline(never)]
    fn add_new(&mut self, index: usize, way: Way<S>) {
        self.next.add(index, way);
    }
}

impl<B: Bounds> Queue<B> for OneLevel<B::State> {
    type Cost = u32;
    type Step = B::State;

    #[inline(always)]
    fn offer(&mut self, state: B::State, origin: Origin, bounds: B) {
        let index = checked_index(state, bounds);
        if !self.next.seen.has(index) {
            self.add_new(index, (state.pack(), origin));
        }
    }

    #[inline]
    fn next_batch(&mut self, batch: &mut Vec<Way<B::State>>, _: B) -> u32 {
        swap(batch, &mut self.next.ways);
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
    let queue = TwoLevels { cost: 0, free: Level::new(bounds), dearer: Level::new(bounds) };
    Search::new(bounds, starts, successors, queue, |start| (start, false))
}

/// The queue of `bfs01`.
pub struct TwoLevels<S: Numbered> {
    cost: u32,
    /// The states at this cost. What it has seen is settled.
    free: Level<S>,
    /// Those that cost one more, unless a free way to them still turns up.
    dearer: Level<S>,
}

impl<B: Bounds> Queue<B> for TwoLevels<B::State> {
    type Cost = u32;
    type Step = (B::State, bool);

    #[inline(always)]
    fn offer(&mut self, (state, costs_one): Self::Step, origin: Origin, bounds: B) {
        let index = checked_index(state, bounds);
        if self.free.seen.has(index) {
            return;
        }
        let way = (state.pack(), origin);
        if costs_one {
            self.dearer.add(index, way);
        } else {
            self.free.add(index, way);
        }
    }

    #[inline]
    fn next_batch(&mut self, batch: &mut Vec<Way<B::State>>, bounds: B) -> u32 {
        let Self { free, dearer, .. } = self;
        if free.ways.is_empty() {
            let index = |packed| B::State::unpack(packed).append_to(0, bounds.last_state());
            dearer.ways.retain(|way| free.seen.insert(index(way.0)));
            swap(batch, &mut dearer.ways);
            self.cost += 1;
        } else {
            swap(batch, &mut free.ways);
        }
        self.cost
    }
}

/// States of one cost that wait for their visit.
struct Level<S: Numbered> {
    ways: Vec<Way<S>>,
    /// The states that are among the `ways`, or ever were.
    seen: BitSet,
}

impl<S: Numbered> Level<S> {
    #[inline]
    fn new(bounds: impl Bounds) -> Self {
        Self { ways: new_batch(), seen: BitSet::new(checked_count(bounds)) }
    }

    #[inline(always)]
    fn add(&mut self, index: usize, way: Way<S>) {
        if self.seen.insert(index) {
            self.ways.push(way);
        }
    }
}
