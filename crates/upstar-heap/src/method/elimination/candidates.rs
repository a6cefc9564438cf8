//! The candidates for a heap's mex, and a filter for the smallest of them.
//!
//! A *family* is sixteen values that differ only in their lowest nibble. The filter has slots for
//! eight families, each one bit of four tables that are indexed by the nibbles of a value. The
//! bitwise and of a value's four entries is non-zero exactly when it is a candidate in a slot.

use super::nibbles::nibbles;

const SLOTS: usize = 8;
/// Marks a slot with no family.
const NEVER: usize = usize::MAX;

pub(super) struct Candidates {
    /// The candidates of each family, as bits. Every value beyond these families is a candidate.
    missing: Vec<u16>,
    /// How many families the nim-sums of the scanned splits can fall in.
    reachable: usize,
    /// The first family that has not had a slot.
    next: usize,
    pub(super) tables: [[u8; 16]; 4],
    /// How many segments have been begun.
    pub(super) scanned: usize,
    /// What `scanned` was when each slot got its family. Smaller families get theirs first.
    since: [usize; SLOTS],
    /// The parts of the splits that gave a missing value.
    pub(super) finds: Vec<u32>,
}

impl Candidates {
    pub(super) fn new(missing: Vec<u16>) -> Self {
        let (reachable, tables, since) = (missing.len(), [[0; 16]; 4], [NEVER; SLOTS]);
        let finds = Vec::with_capacity(64);
        let mut candidates = Self { missing, reachable, next: 0, tables, scanned: 0, since, finds };
        (0..SLOTS).for_each(|slot| candidates.fill(slot));
        candidates
    }

    /// The value of `scanned` at which the least candidate will have survived a full pass.
    #[inline(always)]
    pub(super) fn deadline(&self, pass: usize) -> usize {
        self.since
            .iter()
            .fold(NEVER, |least, &since| least.min(since))
            .checked_add(pass)
            .unwrap_or(0)
    }

    pub(super) fn least_missing(&self) -> usize {
        let family = self.missing.iter().take_while(|&&missing| missing == 0).count();
        16 * family
            + self.missing.get(family).map_or(0, |missing| missing.trailing_zeros() as usize)
    }

    /// Eliminates the value of any option, even one beyond the reachable families.
    pub(super) fn add(&mut self, value: usize) {
        if value / 16 < self.reachable {
            self.eliminate(value);
        } else {
            self.missing.resize(self.missing.len().max(value / 16 + 1), u16::MAX);
            self.missing[value / 16] &= !(1 << (value % 16));
        }
    }

    /// Eliminates a value in a reachable family, and says whether it was still a candidate.
    #[inline(always)]
    pub(super) fn eliminate(&mut self, value: usize) -> bool {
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
        (self.next, self.since[slot]) = (family + 1, self.scanned);
        for (member, entry) in self.tables[0].iter_mut().enumerate() {
            *entry |= u8::from(self.missing[family] & 1 << member != 0) << slot;
        }
        let [_, low, middle, high] = nibbles(16 * family);
        self.tables[1][low] |= 1 << slot;
        self.tables[2][middle] |= 1 << slot;
        self.tables[3][high] |= 1 << slot;
    }
}
