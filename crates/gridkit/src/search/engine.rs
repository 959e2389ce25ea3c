//! The loop that every search over states runs. They differ only in their queues.

use super::bounds::{checked_index, Bounds};
use super::state::Numbered;
use super::visit::{Origin, Visit};
use crate::moves::FOLD_ME;

/// A function that takes a state and its cost, and gives any iterable of `Step`.
pub trait Successors<S, Cost, Step>: FnMut(S, Cost) -> Self::Steps {
    /// The iterable.
    type Steps: IntoIterator<Item = Step>;
}

impl<S, Cost, I: IntoIterator, F: FnMut(S, Cost) -> I> Successors<S, Cost, I::Item> for F {
    type Steps = I;
}

/// A state that waits for its visit, and how the search got there.
pub type Way<S> = (<S as Numbered>::Packed, Origin);

/// The states that were found and not yet visited.
pub trait Queue<B: Bounds> {
    type Cost: Copy + Default;
    /// What the caller's `successors` yields.
    type Step;

    /// Takes a step from a state of the last batch, unless it leads nowhere new.
    fn offer(&mut self, step: Self::Step, origin: Origin, bounds: B);

    /// Fills an empty `batch` with states of the least cost, if any are left, and gives that cost.
    fn next_batch(&mut self, batch: &mut Vec<Way<B::State>>, bounds: B) -> Self::Cost;
}

/// An iterator of [`Visit`]s. Behind an `impl Iterator`, it could not be a function's last
/// expression: the compiler would fear that dropping it uses the locals that it borrows.
#[must_use = "a search does nothing until it is asked for a visit"]
pub struct Search<B: Bounds, F, Q: Queue<B>> {
    bounds: B,
    successors: F,
    /// In one box, so that nothing needs the address of the search. The compiler can then keep its
    /// bounds in registers, see that they are the grid's size, and drop most checks.
    ways: Box<Ways<B::State, Q>>,
    cost: Q::Cost,
    /// How many of the batch were visited.
    visited: usize,
}

struct Ways<S: Numbered, Q> {
    /// Those of the current cost that the queue gave last.
    batch: Vec<Way<S>>,
    queue: Q,
}

impl<B: Bounds, F, Q: Queue<B>> Search<B, F, Q> {
    /// `step_to` makes a step to a start, which the queue must give the cost 0.
    #[inline(always)]
    pub(super) fn new(
        bounds: B,
        starts: impl IntoIterator<Item = B::State>,
        successors: F,
        queue: Q,
        step_to: impl Fn(B::State) -> Q::Step,
    ) -> Self {
        let mut ways = Box::new(Ways { batch: new_batch(), queue });
        for start in starts {
            let index = checked_index(start, bounds) as u32;
            ways.queue.offer(step_to(start), Origin { parent: index, source: index }, bounds);
        }
        Self { bounds, successors, ways, cost: Q::Cost::default(), visited: 0 }
    }
}

/// Has room from the start, so that a search of a small grid does not spend its time growing it.
pub fn new_batch<T>() -> Vec<T> {
    Vec::with_capacity(32)
}

impl<B, F, Q> Iterator for Search<B, F, Q>
where
    B: Bounds,
    F: Successors<B::State, Q::Cost, Q::Step>,
    Q: Queue<B>,
{
    type Item = Visit<B::State, Q::Cost>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let Ways { batch, queue } = &mut *self.ways;
        let bounds = self.bounds;
        let last = bounds.last_state();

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
        let &(packed, origin) = batch.get(self.visited)?;
        self.visited += 1;
        Some(Visit { state: B::State::unpack(packed), cost: self.cost, origin, last })
    }
}
