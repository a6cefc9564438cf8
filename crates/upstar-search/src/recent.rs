//! The latest values that one thread has read, few enough to stay in the processor's cache.

/// The most entries, as a power of two.
const MOST_BITS: u32 = 14;
const FEWEST_BITS: u32 = 6;

/// A bit that no part's tag has. It tells the id of a part's value from its nim-value.
pub(crate) const OF_ID: u32 = 1 << 15;

/// A direct-mapped cache from a tag and three words to a number. The tag 0 with the words 0 is
/// taken to have the number 0.
pub(crate) struct Recent {
    slots: Vec<Slot>,
    shift: u32,
    writes: usize,
}

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Slot {
    words: [u64; 3],
    tag: u32,
    number: u32,
}

impl Recent {
    fn with_bits(bits: u32) -> Self {
        Self { slots: vec![Slot::default(); 1 << bits], shift: u64::BITS - bits, writes: 0 }
    }

    #[inline(always)]
    pub(crate) fn get(&self, tag: u32, words: [u64; 3]) -> Option<u32> {
        let slot = &self.slots[self.place(tag, words)];
        let differences = (0..3).fold(0, |all, index| all | slot.words[index] ^ words[index]);
        (differences == 0 && slot.tag == tag).then_some(slot.number)
    }

    #[inline]
    pub(crate) fn insert(&mut self, tag: u32, words: [u64; 3], number: u32) {
        self.writes += 1;
        // It starts small, so that a short search pays little for it.
        if self.writes > self.slots.len() && self.slots.len() < 1 << MOST_BITS {
            *self = Self::with_bits(self.slots.len().ilog2() + 2);
        }
        let place = self.place(tag, words);
        self.slots[place] = Slot { words, tag, number };
    }

    #[inline(always)]
    fn place(&self, tag: u32, [a, b, c]: [u64; 3]) -> usize {
        let mixed = (a ^ u64::from(tag) << 48).wrapping_mul(0x9E37_79B9_7F4A_7C15)
            ^ b.wrapping_mul(0xA409_3822_299F_31D1)
            ^ c.wrapping_mul(0x4528_21E6_38D0_1377);
        (mixed >> self.shift) as usize
    }
}

impl Default for Recent {
    fn default() -> Self {
        Self::with_bits(FEWEST_BITS)
    }
}
