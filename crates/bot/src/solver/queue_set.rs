//! Sets of the queues that one search is for, a bit to each.

/// A set of queues, by their places in the search's list.
///
/// It is a trait so that the search for one queue carries a `bool`, and not a whole [`Many`].
pub(super) trait QueueSet: Copy + Eq {
    const EMPTY: Self;

    fn insert(&mut self, queue: usize);
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;

    #[inline]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl QueueSet for bool {
    const EMPTY: Self = false;

    fn insert(&mut self, _: usize) {
        *self = true;
    }

    fn and(self, other: Self) -> Self {
        self && other
    }

    fn or(self, other: Self) -> Self {
        self || other
    }

    fn without(self, other: Self) -> Self {
        self && !other
    }
}

const WORDS: usize = 16;

/// A set of up to [`Many::CAPACITY`] queues.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Many([u64; WORDS]);

impl Many {
    pub const CAPACITY: usize = 64 * WORDS;

    pub fn contains(&self, queue: usize) -> bool {
        self.0[queue / 64] & (1 << (queue % 64)) != 0
    }
}

impl QueueSet for Many {
    const EMPTY: Self = Self([0; WORDS]);

    fn insert(&mut self, queue: usize) {
        self.0[queue / 64] |= 1 << (queue % 64);
    }

    #[inline]
    fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    #[inline]
    fn or(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }

    #[inline]
    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }
}
