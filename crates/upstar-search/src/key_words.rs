//! Writing a position as the words of a key.

use dashu_int::UBig;

/// A key that is being written. One of up to three words is the quickest.
#[derive(Default, PartialEq, Eq)]
pub struct KeyWords {
    pub(crate) first: [u64; 3],
    pub(crate) count: usize,
    pub(crate) later: Vec<u64>,
    /// How many of the last word's highest bits [`Self::push_bits`] has yet to fill.
    free: u32,
}

impl KeyWords {
    #[inline(always)]
    pub fn of(item: impl Keyed) -> Self {
        let mut key = Self::default();
        item.write(&mut key);
        key
    }

    /// A hash of the bits in which two keys start to differ. In most games that tells a move.
    #[inline]
    pub fn hash_of_change(&self, other: &Self) -> u32 {
        (upstar_base::hash(&[0, 1, 2].map(|index| self.first[index] ^ other.first[index])) >> 32)
            as u32
    }

    /// The start of an alias, for the game with this number below 128.
    pub fn alias(game: u8) -> Self {
        let mut key = Self::default();
        key.push_bits(u64::from(game) << 1, 8);
        key
    }

    /// The alias of the same part when either player may make any move.
    pub fn with_shared_moves(mut self) -> Self {
        self.first[0] |= 1;
        self
    }

    /// Appends a number of so many bits, from 1 to 64, with no gap after the last such number.
    #[inline(always)]
    pub fn push_bits(&mut self, number: u64, bits: u32) {
        let free = self.free;
        if free > 0 {
            let last = self.later.last_mut().unwrap_or(&mut self.first[(self.count - 1).min(2)]);
            *last |= number << (64 - free);
        }
        if bits > free {
            self.push(number >> free);
        }
        self.free = free.wrapping_sub(bits) % 64;
    }

    #[inline(always)]
    pub fn push(&mut self, word: u64) {
        match self.first.get_mut(self.count) {
            Some(place) => *place = word,
            None => self.later.push(word),
        }
        self.count += 1;
    }
}

/// Something that can be written into a key. No item's words may be another's followed by zeros.
/// Checkpoints store these words, so what they mean must never change.
pub trait Keyed {
    fn write(&self, key: &mut KeyWords);
}

impl Keyed for u64 {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        key.push(*self);
    }
}

impl Keyed for u128 {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        [*self as u64, (self >> 64) as u64].write(key);
    }
}

impl Keyed for UBig {
    fn write(&self, key: &mut KeyWords) {
        let pieces = self.as_words().chunks(8 / size_of::<dashu_int::Word>());
        key.push(pieces.len() as u64);
        for piece in pieces {
            #[allow(clippy::useless_conversion)]
            key.push(piece.iter().rev().fold(0, |high, &low| high << 32 | u64::from(low)));
        }
    }
}

impl<T: Keyed, const N: usize> Keyed for [T; N] {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        for item in self {
            item.write(key);
        }
    }
}

impl<T: Keyed + ?Sized> Keyed for &T {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        (*self).write(key);
    }
}

/// Whether it is there must depend on the ruleset alone.
impl<T: Keyed> Keyed for Option<T> {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        self.iter().for_each(|item| item.write(key));
    }
}

impl<A: Keyed, B: Keyed> Keyed for (A, B) {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        self.0.write(key);
        self.1.write(key);
    }
}
