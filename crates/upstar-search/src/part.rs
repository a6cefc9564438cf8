//! Parts of positions, as searches see them.

use upstar_value::Player;

use crate::key_words::KeyWords;
use crate::stack::StackIndex;
use crate::table::key::{EntryKind, GAME, Key, LONG, NEGATIVE};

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
///
/// It has two signs. The part is the position that its key is of, or the negative of that if its tag
/// says so. It is also the position on the stack, or the negative of that if it `is_subtracted`. The
/// signs agree unless it `keeps_orientation` or `is_own_negative`.
#[derive(Clone, Copy)]
pub struct KeyedPart {
    pub(crate) words: [u64; 3],
    /// The position's place in its stack.
    pub place: StackIndex,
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
    /// Whether the position on the stack is as it lay, and not its representative.
    pub keeps_orientation: bool,
}

impl KeyedPart {
    /// A part with this key. The words of a long key are appended to `long`, for the search to shorten.
    #[inline(always)]
    pub fn new(
        game: GameNumber,
        key: KeyWords,
        place: StackIndex,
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
            keeps_orientation: false,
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
    pub fn as_it_lay(self) -> Self {
        Self { is_subtracted: false, keeps_orientation: true, ..self }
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
        Key::new(EntryKind::Value, self.tag & !NEGATIVE, self.words, 0)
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
