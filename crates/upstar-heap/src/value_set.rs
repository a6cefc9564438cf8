//! Sets of nim-values, one bit a value.

#[derive(Clone, Debug, Default)]
pub(super) struct ValueSet {
    words: Vec<u64>,
}

impl ValueSet {
    /// The set of the places that hold a 1, among bytes that are all 0 or 1.
    pub(super) fn from_marks(marks: &[[u8; 64]]) -> Self {
        // The product gathers the low bit of each of eight bytes in its top byte.
        let gather =
            |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080);
        let word = |marks: &[u8; 64]| {
            marks.as_chunks().0.iter().fold(0, |word, bytes| word >> 8 | gather(bytes) & 0xff << 56)
        };
        Self { words: marks.iter().map(word).collect() }
    }

    /// The members from `64 * index`, as bits.
    #[inline]
    pub(super) fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn insert(&mut self, value: usize) {
        if value / 64 >= self.words.len() {
            self.words.resize(value / 64 + 1, 0);
        }
        self.words[value / 64] |= 1 << (value % 64);
    }

    /// Adds the nim-sum of `value` with each member of `other`.
    pub(super) fn insert_sums(&mut self, other: &Self, value: usize) {
        let (high, low) = (value / 64, value % 64);
        let span = other.words.len().next_power_of_two();
        self.words.resize(self.words.len().max((high | (span - 1)) + 1), 0);
        for (index, &word) in other.words.iter().enumerate() {
            self.words[index ^ high] |= if low == 0 { word } else { xor_places(word, low) };
        }
    }

    /// The least value from `first` on that is not a member.
    pub(super) fn first_missing(&self, first: usize) -> usize {
        mex([self], &[], first)
    }
}

/// Moves the bit at each place `i` to place `i ^ by`.
fn xor_places(mut word: u64, by: usize) -> u64 {
    for step in [1, 2, 4, 8, 16, 32].into_iter().filter(|step| by & step != 0) {
        let lower = u64::MAX / ((1 << step) + 1);
        word = (word & lower) << step | word >> step & lower;
    }
    word
}

/// The least value from `first` on that is in none of the sets and is none of the `singles`.
pub(super) fn mex<'a>(
    sets: impl IntoIterator<Item = &'a ValueSet> + Clone,
    singles: &[usize],
    first: usize,
) -> usize {
    let mut index = first / 64;
    let mut word = (1 << (first % 64)) - 1;
    loop {
        word = sets.clone().into_iter().fold(word, |word: u64, set| word | set.word(index));
        for single in singles.iter().filter(|&single| single / 64 == index) {
            word |= 1 << (single % 64);
        }
        if word != u64::MAX {
            return 64 * index + word.trailing_ones() as usize;
        }
        (index, word) = (index + 1, 0);
    }
}
