//! The loop that every search over states runs. They differ only in their queues.

use std::fmt::Debug;

use super::state::{Bounds, Decoder, Numbered};
use super::visit::Visit;
use crate::moves::UNROLLS;

/// The index of a state that waits for its visit, and how the search got there.
pub type Way = (u32, Origin);

/// The indices of the state before, and of the start that it all came from. A start is both itself.
#[derive(Clone, Copy)]
pub struct Origin {
    pub parent: u32,
    start: u32,
}

/// The states that were found and not yet visited.
pub trait Queue<B: Bounds> {
    type Cost: Copy + Default;
    /// What the caller's `successors` yields.
    type Step: Copy;

    /// Takes a step from a state of the last batch, unless it leads nowhere new.
    fn offer(&mut self, step: Self::Step, origin: Origin, bounds: B);

    /// Fills an empty `batch` with the cheapest states, and gives their cost.
    fn next_batch(&mut self, batch: &mut Vec<Way>) -> Self::Cost;
}

/// An iterator of [`Visit`]s. Behind an `impl Iterator`, it could not be a function's last
/// expression: the compiler would fear that dropping it uses the locals that it borrows.
#[must_use = "a search does nothing until it is asked for a visit"]
pub struct Search<B: Bounds, F, Q: Queue<B>> {
    bounds: B,
    decoder: Decoder<B::State>,
    successors: F,
    /// The states of the current cost that the queue gave last, and the queue. With these in one
    /// box, the compiler can keep the other fields in registers.
    ways: Box<(Vec<Way>, Q)>,
    cost: Q::Cost,
    /// How many of the batch were visited.
    visited: usize,
    /// The last state that was visited, and the origin of its successors.
    latest: Option<(B::State, Origin)>,
}

/// Begins a search. `queue` gets the number of states, and `step_to` makes the step to a start,
/// which the queue must give the cost 0.
#[inline(always)]
pub fn search<B: Bounds, F, Q: Queue<B>>(
    bounds: B,
    starts: impl IntoIterator<Item = B::State>,
    successors: F,
    queue: impl Fn(usize) -> Q,
    step_to: impl Fn(B::State) -> Q::Step,
) -> Search<B, F, Q> {
    let count = bounds.last_state().count();
    assert!(u32::try_from(count).is_ok(), "the bounds {bounds:?} hold 2^32 states or more");
    let mut ways = Box::new((Vec::with_capacity(32), queue(count)));
    for state in starts {
        let start = index_of(state, bounds) as u32;
        ways.1.offer(step_to(state), Origin { parent: start, start }, bounds);
    }
    let decoder = Decoder::new(bounds.last_state());
    Search { bounds, decoder, successors, ways, cost: Q::Cost::default(), visited: 0, latest: None }
}

impl<B: Bounds, F, Q: Queue<B>, I: IntoIterator<Item = Q::Step>> Iterator for Search<B, F, Q>
where
    F: FnMut(B::State, Q::Cost) -> I,
{
    type Item = Visit<B::State, Q::Cost>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (batch, queue) = &mut *self.ways;
        let (bounds, decoder) = (self.bounds, self.decoder);

        // A state's successors are asked for only when the search goes on, so a goal's never are.
        if let Some((state, origin)) = self.latest.take() {
            let mut steps = (self.successors)(state, self.cost).into_iter();
            // The steps that are sure to come go first, such as the one of `once(wait).chain(walks)`.
            for _ in 0..steps.size_hint().0 {
                let Some(step) = steps.next() else { break };
                queue.offer(step, origin, bounds);
            }
            // Unlike `fold`, `find` stays inlined in the standard `chain`. It slows other adaptors.
            if steps.size_hint() == UNROLLS {
                let _ = steps.find(
                    #[inline(always)]
                    |&step| {
                        queue.offer(step, origin, bounds);
                        false
                    },
                );
            } else {
                for step in steps {
                    queue.offer(step, origin, bounds);
                }
            }
        }
        if self.visited >= batch.len() {
            batch.clear();
            self.cost = queue.next_batch(batch);
            self.visited = 0;
        }
        let &(index, Origin { parent, start }) = batch.get(self.visited)?;
        self.visited += 1;
        let state = decoder.state(index);
        self.latest = Some((state, Origin { parent: index, start }));
        Some(Visit { state, cost: self.cost, index, parent, start, decoder })
    }
}

/// The index of a state that the caller gave. Panics unless it is within the bounds.
#[inline(always)]
pub fn index_of<B: Bounds>(state: B::State, bounds: B) -> usize {
    // As one new pair, the two are written to memory only on the way to the panic.
    #[cold]
    fn outside((state, bounds): (impl Debug, impl Debug)) -> ! {
        panic!("the state {state:?} is not within the bounds {bounds:?}")
    }
    if !state.is_within(bounds.last_state()) {
        outside((state, bounds));
    }
    state.append_to(0, bounds.last_state())
}

/// Most steps never get here. With this code apart, their loop is small enough to be unrolled.
#[inline(never)]
pub fn push(ways: &mut Vec<Way>, index: usize, origin: Origin) {
    // With the growing apart too, the usual call saves no registers.
    #[cold]
    #[inline(never)]
    fn grow(ways: &mut Vec<Way>, index: u32, origin: Origin) {
        ways.push((index, origin));
    }
    if ways.len() == ways.capacity() {
        return grow(ways, index as u32, origin);
    }
    ways.push((index as u32, origin));
}
