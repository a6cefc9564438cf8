//! The latest results by their keys' hashes, few enough to stay in the processor's cache.

use std::hash::Hash;
use std::num::NonZeroU32;

use upstar_base::hash;

const BITS: u32 = 14;
/// This many first insertions are dropped, so that a short search allocates nothing.
const IGNORED: u32 = 1 << 8;

/// A direct-mapped cache from keys to numbers below `u32::MAX`.
#[derive(Clone)]
pub(super) struct Recent<K> {
    /// Empty at first. The numbers are inverted, to be non-zero.
    slots: Vec<Option<(K, NonZeroU32)>>,
    ignored: u32,
}

impl<K: Eq + Hash> Recent<K> {
    #[inline(always)]
    pub(super) fn get(&self, key: &K) -> Option<u32> {
        match self.slots.get(slot(key)) {
            Some(Some((recent, number))) if recent == key => Some(!number.get()),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn insert(&mut self, key: K, number: u32) {
        if self.ignored < IGNORED {
            self.ignored += 1;
            return;
        }
        self.slots.resize_with(1 << BITS, || None);
        let slot = slot(&key);
        self.slots[slot] = NonZeroU32::new(!number).map(|number| (key, number));
    }
}

#[inline(always)]
fn slot(key: &impl Hash) -> usize {
    (hash(key) >> (u64::BITS - BITS)) as usize
}

impl<K> Default for Recent<K> {
    fn default() -> Self {
        Self { slots: Vec::new(), ignored: 0 }
    }
}
