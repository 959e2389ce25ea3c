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
    /// The state as it waits in a queue, with four bytes for each part.
    type Packed: Copy;

    fn pack(self) -> Self::Packed;
    fn unpack(packed: Self::Packed) -> Self;
    fn is_within(self, last: Self) -> bool;

    /// How many states there are up to this one. The bound 0 has none: its last state has wrapped
    /// around, and so does this count.
    fn count(self) -> usize;

    /// Writes this state's digits after those of `index`.
    fn append_to(self, index: usize, last: Self) -> usize;
}

macro_rules! part {
    ($($type:ty),*; $unpack:expr) => {$(
        impl Numbered for $type {
            type Packed = u32;

            #[inline]
            fn pack(self) -> u32 { self as u32 }
            #[inline]
            fn unpack(packed: u32) -> Self { $unpack(packed) }
            #[inline]
            fn is_within(self, last: Self) -> bool { (self as u128) < last.count() as u128 }
            #[inline]
            fn count(self) -> usize { self.try_into().unwrap_or(usize::MAX).wrapping_add(1) }
            #[inline]
            fn append_to(self, index: usize, last: Self) -> usize {
                index * last.count() + self as usize
            }
        }
    )*};
}

part!(bool; |packed| packed != 0);
part!(u8, u16, u32, u64, u128, usize; |packed| packed as Self);

macro_rules! tuple {
    ($($Part:ident $i:tt),*) => {
        impl<$($Part: Bounds),*> Bounds for ($($Part),*) {
            type State = ($($Part::State),*);

            #[inline]
            fn last_state(self) -> Self::State { ($(self.$i.last_state()),*) }
        }

        impl<$($Part: Numbered),*> Numbered for ($($Part),*) {
            type Packed = ($($Part::Packed),*);

            #[inline]
            fn pack(self) -> Self::Packed { ($(self.$i.pack()),*) }
            #[inline]
            fn unpack(packed: Self::Packed) -> Self { ($($Part::unpack(packed.$i)),*) }
            #[inline]
            fn is_within(self, last: Self) -> bool { $(self.$i.is_within(last.$i))&&* }
            #[inline]
            fn count(self) -> usize { 1_usize$(.saturating_mul(self.$i.count()))* }
            #[inline]
            fn append_to(self, mut index: usize, last: Self) -> usize {
                $(index = self.$i.append_to(index, last.$i);)*
                index
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
