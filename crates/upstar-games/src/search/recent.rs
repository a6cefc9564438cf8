//! The latest results by their keys' hashes, few enough to stay in the processor's cache.

use std::hash::Hash;
use std::num::NonZeroU32;

use upstar_base::hash;

const BITS: u32 = 14;
/// A search that ends within so many insertions is not worth the slots, and a sum may have thousands.
const IGNORED: u32 = 1 << 8;

/// A number below `u32::MAX` for some keys. A new key takes the slot of an older one.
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
