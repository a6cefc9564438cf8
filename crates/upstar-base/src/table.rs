//! A hash table whose look-ups can be started early.
//!
//! A large search waits on memory more than it computes. Here a look-up costs one cache miss, and
//! [`NumberTable::fetch`] lets the misses of a whole batch overlap.

use std::hash::{BuildHasher, Hash};
use std::hint::black_box;
use std::num::NonZeroU32;

use foldhash::fast::FixedState;

use crate::limits::{Limits, Stop};

const FEWEST_SLOTS: usize = 16;

/// A number below `u32::MAX` for each key, by linear probing.
#[derive(Clone)]
pub struct NumberTable<K> {
    /// A power of two in length, and never full. The numbers are inverted, to be non-zero.
    slots: Vec<Option<(K, NonZeroU32)>>,
    len: usize,
    /// A key's first slot is its hash without this many low bits.
    shift: u32,
}

#[inline]
pub fn hash(key: &impl Hash) -> u64 {
    FixedState::default().hash_one(key).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<K: Eq + Hash> NumberTable<K> {
    #[allow(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.slots[..]) as u64
    }

    /// Brings the slots of these hashes into the cache.
    #[inline]
    pub fn fetch(&self, hashes: impl Iterator<Item = u64>) {
        black_box(hashes.filter(|&hash| self.slots[self.home(hash)].is_some()).count());
    }

    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Option<u32> {
        self.slots[self.place(hash, key)].as_ref().map(|(_, number)| !number.get())
    }

    #[inline]
    pub fn insert(&mut self, hash: u64, key: K, number: u32, limits: &Limits) -> Result<(), Stop> {
        if self.is_crowded() {
            self.grow(limits)?;
        }
        let (place, number) = (self.place(hash, &key), NonZeroU32::new(!number));
        let replaced = self.slots[place].replace((key, number.expect("it is below u32::MAX")));
        self.len += usize::from(replaced.is_none());
        Ok(())
    }

    /// Whether the next insertion makes it grow.
    #[inline]
    pub fn is_crowded(&self) -> bool {
        3 * self.len >= 2 * self.slots.len()
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    /// The slot that has the key, or the empty one in which it belongs.
    #[inline]
    fn place(&self, hash: u64, key: &K) -> usize {
        let mut place = self.home(hash);
        while self.slots[place].as_ref().is_some_and(|(other, _)| other != key) {
            place = (place + 1) & (self.slots.len() - 1);
        }
        place
    }

    /// Slots are in the order of their hashes, so this writes through memory in order.
    #[cold]
    fn grow(&mut self, limits: &Limits) -> Result<(), Stop> {
        let mut slots = Vec::new();
        limits.reserve(&mut slots, 2 * self.slots.len())?;
        slots.resize_with(2 * self.slots.len(), || None);
        self.shift -= 1;
        for entry in std::mem::replace(&mut self.slots, slots).into_iter().flatten() {
            let place = self.place(hash(&entry.0), &entry.0);
            self.slots[place] = Some(entry);
        }
        Ok(())
    }
}

impl<K> Default for NumberTable<K> {
    fn default() -> Self {
        let slots = (0..FEWEST_SLOTS).map(|_| None).collect();
        Self { slots, len: 0, shift: u64::BITS - FEWEST_SLOTS.ilog2() }
    }
}
