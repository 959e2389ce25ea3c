//! Numbers the states of a search, so that arrays can stand in for hash tables.

use std::fmt::Debug;

/// A part of a state: `bool`, or an unsigned integer.
pub trait Unsigned: Copy + Debug + TryInto<usize> {
    fn from_digit(digit: u32) -> Self;

    #[inline]
    fn digit(self) -> usize {
        self.try_into().unwrap_or(usize::MAX)
    }
}

impl Unsigned for bool {
    #[inline]
    fn from_digit(digit: u32) -> Self {
        digit != 0
    }
}

macro_rules! unsigned {
    ($($type:ty),*) => {$(
        impl Unsigned for $type {
            #[inline]
            fn from_digit(digit: u32) -> Self {
                digit as Self
            }
        }
    )*};
}

unsigned!(u8, u16, u32, u64, u128, usize);

/// A state's parts are the digits of its index. If the `last` state is `((1, 2), 9)`, their bases
/// are 2, 3 and 10, and the state `((1, 2), 7)` has the index `(1 * 3 + 2) * 10 + 7`.
pub trait Numbered: Copy + Debug {
    /// The state with four bytes for each part, as it waits in a queue.
    type Packed: Copy;

    fn pack(self) -> Self::Packed;

    fn unpack(packed: Self::Packed) -> Self;

    fn is_within(self, last: Self) -> bool;

    /// Writes this state's digits after those of `index`.
    fn append_to(self, index: usize, last: Self) -> usize;

    /// Takes a state's digits off the end of `index`.
    fn split_from(index: &mut usize, last: Self) -> Self;
}

/// The bound 0 has no state, and its `last` has wrapped around.
#[inline]
fn base(last: impl Unsigned) -> usize {
    last.digit().wrapping_add(1)
}

impl<T: Unsigned> Numbered for T {
    type Packed = u32;

    #[inline]
    fn pack(self) -> u32 {
        self.digit() as u32
    }

    #[inline]
    fn unpack(packed: u32) -> Self {
        Self::from_digit(packed)
    }

    #[inline]
    fn is_within(self, last: Self) -> bool {
        self.digit() < base(last)
    }

    #[inline]
    fn append_to(self, index: usize, last: Self) -> usize {
        index * base(last) + self.digit()
    }

    #[inline]
    fn split_from(index: &mut usize, last: Self) -> Self {
        let digit = *index % base(last);
        *index /= base(last);
        Self::from_digit(digit as u32)
    }
}

/// Gives the tuple's fields, and then the same in reverse.
macro_rules! tuple {
    ($($Part:ident $field:tt),*; $($reversed:tt),*) => {
        impl<$($Part: Numbered),*> Numbered for ($($Part),*) {
            type Packed = ($($Part::Packed),*);

            #[inline]
            fn pack(self) -> Self::Packed {
                ($(self.$field.pack()),*)
            }

            #[inline]
            fn unpack(packed: Self::Packed) -> Self {
                ($($Part::unpack(packed.$field)),*)
            }

            #[inline]
            fn is_within(self, last: Self) -> bool {
                $(self.$field.is_within(last.$field))&&*
            }

            #[inline]
            fn append_to(self, mut index: usize, last: Self) -> usize {
                $(index = self.$field.append_to(index, last.$field);)*
                index
            }

            #[inline]
            fn split_from(index: &mut usize, last: Self) -> Self {
                let mut state = last;
                $(state.$reversed = Numbered::split_from(index, last.$reversed);)*
                state
            }
        }
    };
}

tuple!(A 0, B 1; 1, 0);
tuple!(A 0, B 1, C 2; 2, 1, 0);
