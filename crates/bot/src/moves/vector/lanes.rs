//! One row of many boards.

use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Shl, Shr};

use fearless_simd::prelude::*;

/// One row of each board of a batch. Bit `x` of a lane is column `x`.
///
/// It is two of the processor's vectors. They share the search's branches and bookkeeping, and
/// one can be worked on while the other waits for a result.
#[derive(Clone, Copy)]
pub(super) struct Lanes<S: Simd>(S::u16s, S::u16s);

impl<S: Simd> Lanes<S> {
    const HALF: usize = S::u16s::LEN;
    pub const LEN: usize = 2 * Self::HALF;

    #[inline(always)]
    pub fn splat(simd: S, row: u16) -> Self {
        Self(S::u16s::splat(simd, row), S::u16s::splat(simd, row))
    }

    /// The first lanes of `from`.
    #[inline(always)]
    pub fn read(simd: S, from: &[u16]) -> Self {
        let (low, high) = from[..Self::LEN].split_at(Self::HALF);
        Self(S::u16s::from_slice(simd, low), S::u16s::from_slice(simd, high))
    }

    #[inline(always)]
    pub fn write(self, to: &mut [u16]) {
        let (low, high) = to[..Self::LEN].split_at_mut(Self::HALF);
        self.0.store_slice(low);
        self.1.store_slice(high);
    }

    /// Whether any bit is set.
    #[inline(always)]
    pub fn any(self) -> bool {
        (self.0 | self.1).simd_ne(0).any_true()
    }

    #[inline(always)]
    pub fn count_ones(self) -> Self {
        Self(self.0.count_ones(), self.1.count_ones())
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident($other:ident: $type:ty => $low:expr, $high:expr);)*) => {$(
        impl<S: Simd> $name<$type> for Lanes<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $type) -> Self {
                Self(self.0.$method($low), self.1.$method($high))
            }
        }
    )*};
}

operators! {
    Add::add(other: Self => other.0, other.1);
    BitAnd::bitand(other: Self => other.0, other.1);
    BitOr::bitor(other: Self => other.0, other.1);
    BitXor::bitxor(other: Self => other.0, other.1);
    Shl::shl(bits: u32 => bits, bits);
    Shr::shr(bits: u32 => bits, bits);
}

impl<S: Simd> Not for Lanes<S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0, !self.1)
    }
}

impl<S: Simd> BitAndAssign for Lanes<S> {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<S: Simd> BitOrAssign for Lanes<S> {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
