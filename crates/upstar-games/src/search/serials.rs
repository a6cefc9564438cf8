//! Keys for the positions of a game that gives none, such as a user's own.

use std::hash::Hash;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use upstar_base::{Limits, hash};

/// Each has a lock of its own, so that threads seldom wait.
const SHARDS: usize = 16;
/// Memory is looked at each time that a shard has given out so many numbers.
const NUMBERS_PER_LOOK: u64 = 256;

/// A serial number for each position that has been met.
///
/// When memory is short, the positions whose results took the least work are dropped. No number is
/// given twice, so what the table says of such a position is merely never read again.
pub(crate) struct Serials<P> {
    shards: [Mutex<SerialShard<P>>; SHARDS],
    /// A bit for each shard that is due to be [trimmed](Self::trim).
    due: AtomicUsize,
}

struct SerialShard<P> {
    /// Each with its number, shifted up by a byte that holds the work of its dearest result.
    positions: HashTable<(P, u64)>,
    given: u64,
    /// How many there were when memory ran short, if it is so.
    most: Option<usize>,
}

impl<P: Clone + Eq + Hash> Serials<P> {
    pub(super) fn of(&self, position: &P, work: u8) -> u64 {
        let own_hash = hash(position);
        let index = (own_hash >> 40) as usize % SHARDS;
        let SerialShard { positions, given, .. } = &mut *self.lock(index);
        let entry =
            positions.entry(own_hash, |(known, _)| known == position, |(known, _)| hash(known));
        let entry = entry.or_insert_with(|| {
            *given += 1;
            if given.is_multiple_of(NUMBERS_PER_LOOK) {
                self.due.fetch_or(1 << index, Relaxed);
            }
            (position.clone(), (*given * SHARDS as u64 + index as u64) << 8)
        });
        let (_, number) = entry.into_mut();
        *number = (*number).max(*number & !0xFF | u64::from(work));
        *number >> 8
    }

    /// Drops at least half the positions of a shard, if it has grown and memory is short.
    #[inline]
    pub(super) fn trim(&self, limits: &Limits) {
        let index = self.due.load(Relaxed).trailing_zeros() as usize;
        if index < SHARDS {
            self.due.fetch_and(!(1 << index), Relaxed);
            let SerialShard { positions, most, .. } = &mut *self.lock(index);
            // One shard looks at the memory for all, which is dear. They are about equally full.
            if index == 0 && most.is_some() != limits.is_tight() {
                *most = most.is_none().then_some(positions.len().max(1));
                (1..SHARDS).for_each(|other| self.lock(other).most = *most);
            }
            if most.is_some_and(|most| positions.len() >= most) {
                let mut works = Vec::from_iter(positions.iter().map(|&(_, number)| number as u8));
                let (_, &mut median, _) = works.select_nth_unstable(positions.len() / 2);
                positions.retain(|&mut (_, number)| number as u8 > median);
            }
        }
    }

    fn lock(&self, index: usize) -> MutexGuard<'_, SerialShard<P>> {
        self.shards[index].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<P> Default for Serials<P> {
    fn default() -> Self {
        let shard =
            |_| Mutex::new(SerialShard { positions: HashTable::new(), given: 0, most: None });
        Self { shards: std::array::from_fn(shard), due: 0.into() }
    }
}
