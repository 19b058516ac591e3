use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of cells in one integer.
pub(crate) trait Bits:
    Copy
    + Default
    + Eq
    + Ord
    + Send
    + Sync
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + 'static
{
    const NONE: Self;
    const ONE: Self;
    const SIZE: u32;

    fn up(self, places: u32) -> Self;
    fn down(self, places: u32) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn count(self) -> i32;
    fn first_index(self) -> u32;

    #[inline(always)]
    fn wide_count(self) -> u64 {
        self.count() as u64
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.minus(Self::ONE)
    }

    #[inline(always)]
    fn first(self) -> Self {
        self & Self::NONE.minus(self)
    }

    /// The set if the condition holds, and otherwise nothing.
    #[inline(always)]
    fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }
}

macro_rules! impl_bits {
    ($($integer:ty),*) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;
            const ONE: Self = 1;
            const SIZE: u32 = Self::BITS;

            #[inline(always)]
            fn up(self, places: u32) -> Self {
                self.unbounded_shl(places)
            }

            #[inline(always)]
            fn down(self, places: u32) -> Self {
                self.unbounded_shr(places)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn first_index(self) -> u32 {
                self.trailing_zeros()
            }
        }
    )*};
}

impl_bits!(u64, u128);
