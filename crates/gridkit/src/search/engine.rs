//! The loop that every search over states runs. They differ only in their queues.

use std::fmt::Debug;

use super::state::{Bounds, Numbered};
use super::visit::Visit;
use crate::moves::FOLD_ME;

/// A state that waits for its visit, and how the search got there.
pub type Way<S> = (<S as Numbered>::Packed, Origin);

#[derive(Clone, Copy)]
pub struct Origin {
    /// The index of the state before. A start is its own parent.
    pub parent: u32,
    /// Which of the starts it came from.
    start: u32,
}

/// The states that were found and not yet visited.
pub trait Queue<B: Bounds> {
    type Cost: Copy + Default;
    /// What the caller's `successors` yields.
    type Step;

    /// Takes a step from a state of the last batch, unless it leads nowhere new.
    fn offer(&mut self, step: Self::Step, origin: Origin, bounds: B);

    /// Fills an empty `batch` with the cheapest states, and gives their cost.
    fn next_batch(&mut self, batch: &mut Vec<Way<B::State>>, bounds: B) -> Self::Cost;
}

/// An iterator of [`Visit`]s. Behind an `impl Iterator`, it could not be a function's last
/// expression: the compiler would fear that dropping it uses the locals that it borrows.
#[must_use = "a search does nothing until it is asked for a visit"]
pub struct Search<B: Bounds, F, Q: Queue<B>> {
    bounds: B,
    successors: F,
    /// With these in one box, the compiler can keep the other fields in registers.
    ways: Box<Ways<B::State, Q>>,
    cost: Q::Cost,
    /// How many of the batch were visited.
    visited: usize,
}

struct Ways<S: Numbered, Q> {
    starts: Vec<S::Packed>,
    /// The states of the current cost that the queue gave last.
    batch: Vec<Way<S>>,
    queue: Q,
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
    let mut ways =
        Box::new(Ways { starts: Vec::new(), batch: Vec::with_capacity(32), queue: queue(count) });
    for state in starts {
        let (parent, start) = (index_of(state, bounds) as u32, ways.starts.len() as u32);
        ways.queue.offer(step_to(state), Origin { parent, start }, bounds);
        ways.starts.push(state.pack());
    }
    Search { bounds, successors, ways, cost: Q::Cost::default(), visited: 0 }
}

impl<B: Bounds, F, Q: Queue<B>, I: IntoIterator<Item = Q::Step>> Iterator for Search<B, F, Q>
where
    F: FnMut(B::State, Q::Cost) -> I,
{
    type Item = Visit<B::State, Q::Cost>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Ways { starts, batch, queue } = &mut *self.ways;
        let (bounds, last) = (self.bounds, self.bounds.last_state());

        // A state's successors are asked for only when the search goes on, so a goal's never are.
        if let Some(&(packed, origin)) = batch.get(self.visited.wrapping_sub(1)) {
            let state = B::State::unpack(packed);
            let origin = Origin { parent: state.append_to(0, last) as u32, ..origin };
            let steps = (self.successors)(state, self.cost).into_iter();
            // Folding unrolls the loop over `neighbours`, but slows the standard adaptors down.
            if steps.size_hint() == FOLD_ME {
                steps.fold(
                    (),
                    #[inline(always)]
                    |(), step| queue.offer(step, origin, bounds),
                );
            } else {
                for step in steps {
                    queue.offer(step, origin, bounds);
                }
            }
        }
        if self.visited == batch.len() {
            batch.clear();
            self.cost = queue.next_batch(batch, bounds);
            self.visited = 0;
        }
        let &(packed, Origin { parent, start }) = batch.get(self.visited)?;
        self.visited += 1;
        // With no panic in it, the compiler drops this line if nothing asks for the source.
        let source = Numbered::unpack(*starts.get(start as usize).unwrap_or(&packed));
        Some(Visit { state: Numbered::unpack(packed), cost: self.cost, parent, source, last })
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
