//! Parts of positions, as searches see them.

use dashu_int::UBig;
use upstar_value::Player;

use crate::stack::Place;
use crate::table::key::{GAME, Key, Kind, LONG, NEGATIVE};

/// Tells one ruleset's keys from those of the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNumber(pub(crate) u16);

impl GameNumber {
    /// For keys that are of no game, such as pairs of values.
    pub(crate) const NONE: Self = Self(0);
    /// For [aliases](crate::PositionStack::alias), which say themselves what game they are of.
    pub const ALIAS: Self = Self(1);
    pub const FIRST: Self = Self(2);
    /// How many rulesets one table can serve.
    pub const COUNT: usize = GAME as usize - 1;
}

/// A part of a position, or its negative: its key, and where the position itself is kept.
///
/// Parts with equal keys have equal values. A key does not depend on the thread or on the run.
#[derive(Clone, Copy)]
pub struct Part {
    pub(crate) words: [u64; 3],
    /// The position's place in its stack.
    pub place: Place,
    /// The index of that stack among those of the search.
    pub(crate) stack: u32,
    pub(crate) tag: u32,
    pub(crate) size: u16,
    /// Whether symmetry has yet to be applied.
    pub(crate) is_raw: bool,
    /// Whether it is known to be its own negative. It is then never marked as negative.
    pub(crate) is_own_negative: bool,
    /// Whether the part is the negative of the position on the stack. That need not be the
    /// position that the key is of.
    pub(crate) is_subtracted: bool,
}

impl Part {
    /// A part with this key. The words of a long key are appended to `long`, for the search to shorten.
    #[inline(always)]
    pub fn new(
        game: GameNumber,
        key: KeyWords,
        place: Place,
        size: usize,
        long: &mut Vec<u64>,
    ) -> Self {
        let (mut words, mut tag) = (key.first, u32::from(game.0));
        if key.count > words.len() {
            (words, tag) = ([long.len() as u64, key.count as u64, 0], tag | LONG);
            long.extend(key.first);
            long.extend(key.later);
        }
        let size = size.try_into().unwrap_or(u16::MAX);
        Self {
            words,
            place,
            stack: 0,
            tag,
            size,
            is_raw: false,
            is_own_negative: false,
            is_subtracted: false,
        }
    }

    /// The same, marked as a part to which symmetry has not been applied.
    #[inline(always)]
    pub fn raw(self) -> Self {
        Self { is_raw: true, ..self }
    }

    /// The same, marked as equal to its negative.
    #[inline(always)]
    pub fn own_negative(self) -> Self {
        Self { is_own_negative: true, tag: self.tag & !NEGATIVE, ..self }
    }

    #[inline(always)]
    pub fn negated_if(self, negates: bool) -> Self {
        let flip = if negates && !self.is_own_negative { NEGATIVE } else { 0 };
        Self { tag: self.tag ^ flip, is_subtracted: self.is_subtracted ^ negates, ..self }
    }

    /// The same, with the part itself on the stack, and not the position that its key is of.
    #[inline(always)]
    pub fn unturned(self) -> Self {
        Self { is_subtracted: false, ..self }
    }

    /// Whose moves in the position on the stack are Left's moves in the part.
    #[inline(always)]
    pub(crate) fn mover(&self) -> Player {
        if self.is_subtracted { Player::Right } else { Player::Left }
    }

    #[inline(always)]
    pub(crate) fn is_negative(&self) -> bool {
        self.tag & NEGATIVE != 0
    }

    #[inline(always)]
    pub fn is_long(&self) -> bool {
        self.tag & LONG != 0
    }

    #[inline(always)]
    pub(crate) fn game(&self) -> GameNumber {
        GameNumber((self.tag & GAME) as u16)
    }

    /// The key under which the value of the position is kept, whatever the sign.
    #[inline(always)]
    pub(crate) fn value_key(&self) -> Key {
        Key::new(Kind::Value, self.tag & !NEGATIVE, self.words, 0)
    }

    /// An order of parts in which a part and its negative are equal.
    #[inline(always)]
    pub(crate) fn rank(&self) -> (u16, u64, u64, u64, u32) {
        (self.size, self.words[0], self.words[1], self.words[2], self.tag & !NEGATIVE)
    }

    /// How many steps of the budget it costs to split one option of this part and look it up.
    #[inline(always)]
    pub(crate) fn effort(&self) -> u64 {
        1 + u64::from(self.size) / 64
    }
}

/// A key that is being written. One of up to three words is the quickest.
#[derive(Default, PartialEq, Eq)]
pub struct KeyWords {
    first: [u64; 3],
    count: usize,
    later: Vec<u64>,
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
