//! Recent comparisons, in a table that overwrites.

use upstar_base::Limits;

const FEWEST_SLOTS: usize = 1 << 10;
const MOST_SLOTS: usize = 1 << 24;
/// The table doubles once it has been written this many times over.
const ROUNDS: usize = 2;
const EMPTY: u64 = u64::MAX;

/// One bit for each of some pairs of numbers below 2^31. A slot holds the whole pair.
pub(super) struct Cache {
    /// A power of two in length.
    slots: Vec<u64>,
    writes: usize,
    serial: u32,
}

impl Cache {
    pub(super) fn new() -> Self {
        Self { slots: vec![EMPTY; FEWEST_SLOTS], writes: 0, serial: 0 }
    }

    #[inline]
    pub(super) fn get(&self, a: u32, b: u32) -> Option<bool> {
        let pair = pair(a, b);
        let slot = self.slots[self.place(pair)];
        (slot >> 1 == pair).then_some(slot & 1 == 1)
    }

    #[inline]
    pub(super) fn set(&mut self, a: u32, b: u32, bit: bool, limits: &Limits) {
        if self.writes > ROUNDS * self.slots.len() {
            self.grow(limits);
        }
        let pair = pair(a, b);
        let place = self.place(pair);
        self.slots[place] = pair << 1 | u64::from(bit);
        self.writes += 1;
    }

    /// A fresh serial number below 2^30, under which to cache comparisons with the next form. Those
    /// with earlier forms are dead, so they no longer count toward growth.
    #[inline]
    pub(super) fn begin(&mut self) -> u32 {
        self.writes = 0;
        self.serial = (self.serial + 1) % (1 << 30);
        if self.serial == 0 {
            self.slots.fill(EMPTY);
        }
        self.serial
    }

    /// Doubles the table if memory is plentiful. A table that is too small costs only time.
    #[cold]
    fn grow(&mut self, limits: &Limits) {
        self.writes = 0;
        let length = 2 * self.slots.len();
        let mut slots = Vec::new();
        if length <= MOST_SLOTS
            && limits.afford(4 * size_of::<u64>() as u64 * length as u64).is_ok()
            && slots.try_reserve_exact(length).is_ok()
        {
            slots.resize(length, EMPTY);
            for slot in std::mem::replace(&mut self.slots, slots) {
                let place = self.place(slot >> 1);
                self.slots[place] = slot.min(self.slots[place]);
            }
        }
    }

    #[inline]
    fn place(&self, pair: u64) -> usize {
        (pair.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 36) as usize & (self.slots.len() - 1)
    }
}

#[inline]
fn pair(a: u32, b: u32) -> u64 {
    u64::from(a) << 31 | u64::from(b)
}
