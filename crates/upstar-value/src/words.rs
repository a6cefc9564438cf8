//! How the store lays a value out: a header of four words, and then its options.

use std::ops::Range;

use upstar_base::Stop;

use super::section::SectionKey;
use super::store::Storage;
use super::{Player, Store, Value};

/// The words that come before a value's options.
const KEYS: usize = 0;
const NEGATIVE: usize = 2;
const SHAPE: usize = 3;
const HEADER: usize = 4;
/// The shape holds the two counts of options in this many bits each, and then the kind.
const COUNT_BITS: u32 = 15;
const MOST_OPTIONS: usize = (1 << COUNT_BITS) - 1;
/// The cache of comparisons packs two handles and a bit into 64 bits.
const MOST_WORDS: usize = 1 << 31;

impl Store {
    /// Adds a header and options, and leaves room for one word more.
    pub(super) fn append(
        &mut self,
        kind: Storage,
        keys: [SectionKey; 2],
        options: [&[Value]; 2],
    ) -> Result<Value, Stop> {
        let [left, right] = options.map(<[Value]>::len);
        let (start, length) = (self.words.len(), HEADER + left + right + 1);
        if left.max(right) > MOST_OPTIONS || start + length >= MOST_WORDS {
            return Err(Stop::TooLarge);
        }
        self.budget.limits.reserve(&mut self.words, length)?;
        let shape = left as u32 | (right as u32) << COUNT_BITS | (kind as u32) << (2 * COUNT_BITS);
        self.words.extend([keys[0].0 as u32, keys[1].0 as u32, 0, shape].map(Value));
        options.into_iter().for_each(|side| self.words.extend_from_slice(side));
        Ok(Value(start as u32))
    }

    #[inline]
    pub(super) fn kind(&self, value: Value) -> Storage {
        let shape = self.words[value.0 as usize + SHAPE].0;
        [Storage::Form, Storage::Number, Storage::Small, Storage::Large]
            [(shape >> (2 * COUNT_BITS)) as usize]
    }

    /// The keys of the Left section and the Right one.
    #[inline]
    pub(super) fn keys(&self, value: Value) -> [SectionKey; 2] {
        let words = &self.words[value.0 as usize + KEYS..][..2];
        [SectionKey(words[0].0 as i32), SectionKey(words[1].0 as i32)]
    }

    /// The player's options, of which a number or a large compact value has none stored.
    #[inline]
    pub(crate) fn stored_options(&self, value: Value, player: Player) -> &[Value] {
        sides(&self.words, value)[player]
    }

    /// Where each side's stored options are, for a loop that changes the store as it goes.
    #[inline]
    pub(super) fn option_places(&self, value: Value) -> [Range<usize>; 2] {
        places(&self.words, value)
    }

    #[inline]
    pub(super) fn option_at(&self, place: usize) -> Value {
        self.words[place]
    }

    #[inline]
    pub(super) fn known_negative(&self, value: Value) -> Option<Value> {
        let negative = self.words[value.0 as usize + NEGATIVE];
        (negative != Value::ZERO || value == Value::ZERO).then_some(negative)
    }

    pub(super) fn set_negatives(&mut self, a: Value, b: Value) {
        self.words[a.0 as usize + NEGATIVE] = b;
        self.words[b.0 as usize + NEGATIVE] = a;
    }
}

#[inline]
fn places(words: &[Value], value: Value) -> [Range<usize>; 2] {
    let shape = words[value.0 as usize + SHAPE].0 as usize;
    let start = value.0 as usize + HEADER;
    let middle = start + (shape & MOST_OPTIONS);
    [start..middle, middle..middle + (shape >> COUNT_BITS & MOST_OPTIONS)]
}

#[inline]
pub(super) fn sides(words: &[Value], value: Value) -> [&[Value]; 2] {
    places(words, value).map(|side| &words[side])
}
