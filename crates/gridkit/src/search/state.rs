//! Numbers the states of a search, so that arrays can stand in for hash tables.

use std::fmt::Debug;
use std::ops::RangeToInclusive;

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

    #[doc(hidden)]
    fn last_state(self) -> Self::State;
}

// With a second integer for a bound, the compiler could not tell the type of `4`.
impl Bounds for usize {
    type State = usize;

    #[inline]
    fn last_state(self) -> usize {
        self.wrapping_sub(1)
    }
}

impl<T: Numbered> Bounds for RangeToInclusive<T> {
    type State = T;

    #[inline]
    fn last_state(self) -> T {
        assert!(self.end.count() > 0, "the bounds {self:?} hold 2^32 states or more");
        self.end
    }
}

/// A state's parts are the digits of its index. If the `last` state is `(2, 9)`, their bases are 3
/// and 10, and the state `(1, 7)` has the index `1 * 10 + 7`.
pub trait Numbered: Copy + Debug {
    fn is_within(self, last: Self) -> bool;

    /// How many states there are up to this one. The bound 0 has none: its last state has wrapped
    /// around, and so does this count.
    fn count(self) -> usize;

    /// Writes this state's digits after those of `index`.
    fn append_to(self, index: usize, last: Self) -> usize;

    /// Takes a state's digits off the front of a `fraction`, which counts in units of 2^-64.
    fn take_from(fraction: &mut u64, last: Self) -> Self;
}

/// Finds the state that has an index, without a division, which would be slow.
///
/// The index divided by the number of states has the same digits after its point. So 17 of 30 is
/// 0.566…, which times 3 is 1.7, and that 0.7 times 10 is 7.
#[derive(Clone, Copy, Debug)]
pub struct Decoder<S> {
    pub last: S,
    /// The fraction of the index 1. It is rounded up, by too little to reach the next index.
    one: u64,
}

impl<S: Numbered> Decoder<S> {
    #[inline(always)]
    pub fn new(last: S) -> Self {
        Self { last, one: (u64::MAX / last.count().max(1) as u64).wrapping_add(1) }
    }

    #[inline(always)]
    pub fn state(self, index: u32) -> S {
        S::take_from(&mut self.one.wrapping_mul(index.into()), self.last)
    }
}

macro_rules! part {
    ($($type:ty),*; $from_digit:expr) => {$(
        impl Numbered for $type {
            #[inline]
            fn is_within(self, last: Self) -> bool { (self as u128) < last.count() as u128 }
            #[inline]
            fn count(self) -> usize { self.try_into().unwrap_or(usize::MAX).wrapping_add(1) }
            #[inline]
            fn append_to(self, index: usize, last: Self) -> usize {
                index * last.count() + self as usize
            }
            #[inline]
            fn take_from(fraction: &mut u64, last: Self) -> Self {
                let product = u128::from(*fraction) * last.count() as u128;
                *fraction = product as u64;
                $from_digit(product >> u64::BITS)
            }
        }
    )*};
}

part!(bool; |digit| digit != 0);
part!(u8, u16, u32, u64, u128, usize; |digit| digit as Self);

macro_rules! tuple {
    ($($Part:ident $i:tt),*) => {
        impl<$($Part: Bounds),*> Bounds for ($($Part),*) {
            type State = ($($Part::State),*);

            #[inline]
            fn last_state(self) -> Self::State { ($(self.$i.last_state()),*) }
        }

        impl<$($Part: Numbered),*> Numbered for ($($Part),*) {
            #[inline]
            fn is_within(self, last: Self) -> bool { $(self.$i.is_within(last.$i))&&* }
            #[inline]
            fn count(self) -> usize { 1_usize$(.saturating_mul(self.$i.count()))* }
            #[inline]
            fn append_to(self, mut index: usize, last: Self) -> usize {
                $(index = self.$i.append_to(index, last.$i);)*
                index
            }
            #[inline]
            fn take_from(fraction: &mut u64, last: Self) -> Self {
                ($($Part::take_from(fraction, last.$i)),*)
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
