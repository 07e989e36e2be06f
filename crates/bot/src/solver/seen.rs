//! What a search remembers of the positions that it has met, within a bound on memory.

use rustc_hash::FxHashMap;

use super::expand::Node;

/// Past this many bytes of entries, all is forgotten. The tables take up to twice as much.
const MOST_BYTES: usize = 96 << 20;

/// `Gaps` in two halves, which need less padding than a `u128`.
type Key = (u64, u64);

pub(super) struct Seen<T> {
    /// By stage.
    tables: Vec<FxHashMap<Key, T>>,
    entries: usize,
}

impl<T> Seen<T> {
    pub fn new(stages: usize) -> Self {
        Self { tables: (0..stages).map(|_| FxHashMap::default()).collect(), entries: 0 }
    }

    /// What is known of the position of `node`, which is `unmet` if nothing is.
    #[inline]
    pub fn entry<Q>(&mut self, node: &Node<Q>, unmet: T) -> &mut T {
        if self.entries * size_of::<(Key, T)>() > MOST_BYTES {
            *self = Self::new(self.tables.len());
        }
        let key = (node.gaps as u64, (node.gaps >> 64) as u64);
        self.tables[node.stage].entry(key).or_insert_with(|| {
            self.entries += 1;
            unmet
        })
    }
}
