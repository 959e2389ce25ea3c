//! The bounds of a search, which also say what type its states have.
//!
//! `usize` is the only integer that is a bound. With a second one, the compiler could no longer
//! tell the type of a bound such as `4`, so the other types are written as ranges.

use std::fmt::Debug;
use std::ops::RangeToInclusive;

use super::state::{Numbered, Unsigned};

/// The states that a search may visit, of which there must be fewer than 2^32.
///
/// | A state that is | has the bounds |
/// |---|---|
/// | a `usize` below 10 | `10` |
/// | a `bool` | `..=true` |
/// | a `u8`, or any unsigned integer, up to 63 | `..=63` |
/// | a tuple of two or three states, which may be tuples too | the tuple of their bounds |
///
/// For a signed number, add what makes it positive. For an enum, use its `as usize`.
///
/// ```
/// let moves = |(lit, keys): (bool, u8), _| [(!lit, keys), (lit, keys.wrapping_add(1))];
/// assert_eq!(gridkit::bfs((..=true, ..=255), [(false, 0)], moves).count(), 512);
/// ```
pub trait Bounds: Copy + Debug {
    /// The type of the states.
    type State: Numbered;

    /// How many states there are, or `usize::MAX` if there are more.
    #[doc(hidden)]
    fn state_count(self) -> usize;

    #[doc(hidden)]
    fn last_state(self) -> Self::State;
}

impl Bounds for usize {
    type State = usize;

    #[inline]
    fn state_count(self) -> usize {
        self
    }

    #[inline]
    fn last_state(self) -> usize {
        self.wrapping_sub(1)
    }
}

impl<T: Unsigned> Bounds for RangeToInclusive<T> {
    type State = T;

    #[inline]
    fn state_count(self) -> usize {
        self.end.digit().saturating_add(1)
    }

    #[inline]
    fn last_state(self) -> T {
        self.end
    }
}

macro_rules! tuple_of_bounds {
    ($($Part:ident $field:tt),*) => {
        impl<$($Part: Bounds),*> Bounds for ($($Part),*) {
            type State = ($($Part::State),*);

            #[inline]
            fn state_count(self) -> usize {
                1_usize$(.saturating_mul(self.$field.state_count()))*
            }

            #[inline]
            fn last_state(self) -> Self::State {
                ($(self.$field.last_state()),*)
            }
        }
    };
}

tuple_of_bounds!(A 0, B 1);
tuple_of_bounds!(A 0, B 1, C 2);

/// How many states a search needs room for.
pub fn checked_count(bounds: impl Bounds) -> usize {
    let count = bounds.state_count();
    assert!(u32::try_from(count).is_ok(), "the bounds {bounds:?} hold 2^32 states or more");
    count
}

/// The number of a state that the caller gave, within bounds that `checked_count` took.
#[inline(always)]
pub fn checked_index<B: Bounds>(state: B::State, bounds: B) -> usize {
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
