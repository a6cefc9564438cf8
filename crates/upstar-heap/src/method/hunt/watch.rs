//! The values that a heap has not been seen to reach, and a filter for the smallest of them.
//!
//! A *family* is sixteen values that differ only in their lowest nibble. Eight families are
//! watched, each in one bit of four tables that are indexed by the nibbles of a value. The and of
//! a value's four entries is not 0 exactly when it is watched and still missing.

use super::nibbles::nibbles;

const SLOTS: usize = 8;
/// Marks a slot with no family.
const NEVER: usize = usize::MAX;

pub(super) struct Watch {
    /// The missing values of each family, as bits. All those of later families are missing.
    missing: Vec<u16>,
    /// The families that the pairs being scanned can reach.
    reachable: usize,
    /// The first family that has not had a slot.
    next: usize,
    pub(super) tables: [[u8; 16]; 4],
    /// How many segments have been begun.
    pub(super) clock: usize,
    /// The clock when each slot got its family. Smaller families get theirs first.
    since: [usize; SLOTS],
    /// The parts of the splits that gave a missing value.
    pub(super) finds: Vec<u32>,
}

impl Watch {
    pub(super) fn new(missing: Vec<u16>) -> Self {
        let (reachable, tables, since) = (missing.len(), [[0; 16]; 4], [NEVER; SLOTS]);
        let finds = Vec::with_capacity(64);
        let mut watch = Self { missing, reachable, next: 0, tables, clock: 0, since, finds };
        (0..SLOTS).for_each(|slot| watch.fill(slot));
        watch
    }

    /// The clock at which the least missing value will have been watched for a whole lap.
    #[inline(always)]
    pub(super) fn deadline(&self, lap: usize) -> usize {
        self.since
            .iter()
            .fold(NEVER, |least, &since| least.min(since))
            .checked_add(lap)
            .unwrap_or(0)
    }

    pub(super) fn least_missing(&self) -> usize {
        let family = self.missing.iter().take_while(|&&missing| missing == 0).count();
        16 * family
            + self.missing.get(family).map_or(0, |missing| missing.trailing_zeros() as usize)
    }

    /// Notes that the heap reaches this value, whatever it is.
    pub(super) fn add(&mut self, value: usize) {
        if value / 16 < self.reachable {
            self.strike(value);
        } else {
            self.missing.resize(self.missing.len().max(value / 16 + 1), u16::MAX);
            self.missing[value / 16] &= !(1 << (value % 16));
        }
    }

    /// Notes a value that the pairs can reach, and says whether it was missing.
    #[inline(always)]
    pub(super) fn strike(&mut self, value: usize) -> bool {
        let [member, low, middle, high] = nibbles(value);
        if self.missing[value / 16] & 1 << member == 0 {
            return false;
        }
        let tables = &mut self.tables;
        let slot = tables[1][low] & tables[2][middle] & tables[3][high];
        tables[0][member] &= !slot;
        let missing = &mut self.missing[value / 16];
        *missing &= !(1 << member);
        if *missing == 0 && slot != 0 {
            tables[1][low] &= !slot;
            tables[2][middle] &= !slot;
            tables[3][high] &= !slot;
            self.fill(slot.trailing_zeros() as usize);
        }
        true
    }

    /// Gives an empty slot to the next family that has a missing value.
    #[inline(always)]
    fn fill(&mut self, slot: usize) {
        let waiting = &self.missing[self.next..self.reachable];
        let Some(skipped) = waiting.iter().position(|&missing| missing != 0) else {
            (self.next, self.since[slot]) = (self.reachable, NEVER);
            return;
        };
        let family = self.next + skipped;
        (self.next, self.since[slot]) = (family + 1, self.clock);
        for (member, entry) in self.tables[0].iter_mut().enumerate() {
            *entry |= u8::from(self.missing[family] & 1 << member != 0) << slot;
        }
        let [_, low, middle, high] = nibbles(16 * family);
        self.tables[1][low] |= 1 << slot;
        self.tables[2][middle] |= 1 << slot;
        self.tables[3][high] |= 1 << slot;
    }
}
