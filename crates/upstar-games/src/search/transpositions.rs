//! The transposition table.

use std::hash::Hash;
use std::hint::black_box;
use std::num::NonZeroU32;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use upstar_base::{Limits, Stop, hash};

/// With keys of one word, a bucket is one cache line.
const WAYS: usize = 3;
const FEWEST_BUCKETS: usize = 64;
/// Only one bucket in this many is counted, so that threads seldom contend for the counter.
const SAMPLE: usize = 8;
/// Bytes of the memory limit that the table leaves free for everything else.
const SLACK: u64 = 4 << 20;

/// A lossy map from keys to numbers below `u32::MAX`, shared by threads, with a lock for each
/// bucket.
///
/// Keys are stored whole, so a hit is never false. A full bucket evicts the entry that took the
/// least work, so a small table slows a search but never changes its answer. The table starts with
/// no buckets: call [`Self::grow`] before the first use, and whenever it [is
/// crowded](Self::is_crowded).
pub(super) struct Transpositions<K> {
    /// Their count is 0 or a power of two.
    buckets: Vec<Bucket<K>>,
    /// A key's bucket is its hash without this many low bits.
    shift: u32,
    sampled: AtomicUsize,
    /// The value of `sampled` at which to grow, or to check the free memory again.
    crowd: usize,
    stage: Stage,
    most_buckets: usize,
}

/// A key that the table stores in another form, `K`. Both forms must have the same hash.
pub(super) trait TableKey<K> {
    fn is(&self, stored: &K) -> bool;
    fn stored(&self) -> K;
}

impl<K: Clone + Eq> TableKey<K> for K {
    #[inline(always)]
    fn is(&self, stored: &K) -> bool {
        self == stored
    }

    #[inline(always)]
    fn stored(&self) -> K {
        self.clone()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Growing,
    /// There is no memory to double, but empty slots may still be filled.
    Filling,
    /// Keys may own memory, which is short, so a new key evicts one unless its bucket is empty.
    Replacing,
}

type Entries<K> = [Option<Slot<K>>; WAYS];

#[repr(align(64))]
struct Bucket<K>(Mutex<Entries<K>>);

struct Slot<K> {
    key: K,
    /// Inverted, to be non-zero.
    number: NonZeroU32,
    /// The bit length of the number of steps that the result took to find.
    work: u8,
}

impl<K: Hash> Transpositions<K> {
    #[cfg(test)]
    pub(super) fn tiny(buckets: usize) -> Self {
        Self { most_buckets: buckets, ..Self::default() }
    }

    /// Starts to bring a key's bucket into the cache.
    #[inline]
    pub(super) fn fetch(&self, hash: u64) {
        black_box(self.buckets[self.place(hash)].0.is_poisoned());
    }

    #[inline]
    pub(super) fn get(&self, hash: u64, key: &impl TableKey<K>) -> Option<u32> {
        let entries = self.lock(hash);
        entries.iter().flatten().find(|entry| key.is(&entry.key)).map(|entry| !entry.number.get())
    }

    /// Applies `change` to a key's number, which another thread may have set. `steps` is its cost.
    #[inline]
    pub(super) fn update(
        &self,
        hash: u64,
        key: &impl TableKey<K>,
        steps: u64,
        change: impl FnOnce(Option<u32>) -> u32,
    ) {
        let (mut entries, work) = (self.lock(hash), (u64::BITS - steps.leading_zeros()) as u8);
        let pack = |number: u32| NonZeroU32::new(!number).expect("it is below u32::MAX");
        if let Some(entry) = entries.iter_mut().flatten().find(|entry| key.is(&entry.key)) {
            (entry.number, entry.work) =
                (pack(change(Some(!entry.number.get()))), entry.work.max(work));
            return;
        }
        let entry = Slot { key: key.stored(), number: pack(change(None)), work };
        let taken = entries.iter().flatten().count().max(1);
        let places = &mut entries[..if self.stage == Stage::Replacing { taken } else { WAYS }];
        if put(places, entry) && self.place(hash).is_multiple_of(SAMPLE) {
            self.sampled.fetch_add(1, Relaxed);
        }
    }

    /// Whether the search should pause for [`Self::grow`].
    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.sampled.load(Relaxed) >= self.crowd
    }

    pub(super) fn has_stopped_growing(&self) -> bool {
        self.stage != Stage::Growing
    }

    /// Lets a table that has stopped growing try again, as the limits may have changed.
    pub(super) fn reconsider(&mut self) {
        if self.has_stopped_growing() {
            self.crowd = 0;
        }
    }

    /// Doubles the table, unless that would leave little memory for anything else.
    pub(super) fn grow(&mut self, limits: &Limits) -> Result<(), Stop> {
        let (count, mut buckets) =
            ((2 * self.buckets.len()).max(FEWEST_BUCKETS.min(self.most_buckets)), Vec::new());
        let bytes = (count * size_of::<Bucket<K>>()) as u64;
        let fits = count <= self.most_buckets
            && (bytes < SLACK / 16 || limits.afford(2 * bytes + SLACK).is_ok());
        let has_room = fits && buckets.try_reserve_exact(count).is_ok();
        if !has_room && !self.buckets.is_empty() {
            let step = (self.buckets.len() * WAYS / SAMPLE / 20).max(1);
            (self.stage, self.crowd) = match limits.afford(bytes / 8 + SLACK) {
                Ok(()) => (Stage::Filling, self.sampled.load(Relaxed) + step),
                Err(_) => (Stage::Replacing, usize::MAX),
            };
            return Ok(());
        }
        let (shift, mut sampled) = (u64::BITS - count.ilog2(), 0);
        let empty = || Bucket(Mutex::new([const { None }; WAYS]));
        // Buckets are in the order of their hashes, so this writes through memory in order.
        for (place, Bucket(old)) in self.buckets.iter_mut().enumerate() {
            if place % (1 << 12) == 1 << 11 {
                limits.check_time()?;
            }
            buckets.extend([empty(), empty()]);
            let old = old.get_mut().unwrap_or_else(PoisonError::into_inner);
            for entry in old.iter_mut().filter_map(Option::take) {
                let place = (hash(&entry.key) >> shift) as usize;
                put(buckets[place].0.get_mut().unwrap_or_else(PoisonError::into_inner), entry);
                sampled += usize::from(place.is_multiple_of(SAMPLE));
            }
        }
        buckets.resize_with(count, empty);
        let crowd = (count * WAYS / SAMPLE * 2 / 5).max(1);
        *self =
            Self { buckets, shift, sampled: sampled.into(), crowd, stage: Stage::Growing, ..*self };
        Ok(())
    }

    #[inline]
    fn place(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline]
    fn lock(&self, hash: u64) -> MutexGuard<'_, Entries<K>> {
        self.buckets[self.place(hash)].0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Fills the first empty slot and returns true, or else evicts the cheapest entry.
#[inline]
fn put<K>(entries: &mut [Option<Slot<K>>], entry: Slot<K>) -> bool {
    let cheapest = entries.iter_mut().min_by_key(|place| place.as_ref().map(|entry| entry.work));
    cheapest.expect("a bucket has places").replace(entry).is_none()
}

impl<K> Default for Transpositions<K> {
    fn default() -> Self {
        Self {
            buckets: Vec::new(),
            shift: 0,
            sampled: 0.into(),
            crowd: 0,
            stage: Stage::Growing,
            most_buckets: usize::MAX,
        }
    }
}
