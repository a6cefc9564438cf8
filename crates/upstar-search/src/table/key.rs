//! The keys of the table, and how an entry's first word is laid out.
//!
//! An entry is four words: a *head*, and the three words of its key. From the lowest bit, a head
//! has a number (32 bits), a tag (17), a result (1), the work (6) and a version (8). The tag says
//! what the three words mean. Checkpoints store all but the version, so this layout is their format.

/// The bits of a tag that number its game.
pub(crate) const GAME: u32 = (1 << 10) - 1;
/// The part's key was longer than three words, and these hold names for its pieces.
pub(crate) const LONG: u32 = 1 << 10;
/// The key is of the part's negative.
pub(crate) const NEGATIVE: u32 = 1 << 11;
/// Times the number of the last words that the part left 0, and that hold other summands instead.
pub(crate) const BORROWED: u32 = 1 << 12;
/// Some of those other summands are names.
pub(crate) const NAMED: u32 = 1 << 14;
const KIND_SHIFT: u32 = 15;

const NUMBER: u64 = u32::MAX as u64;
const TAG: u64 = ((1 << 17) - 1) << 32;
const RESULT_SHIFT: u32 = 49;
const WORK_SHIFT: u32 = 50;
const VERSION: u64 = 0xFF << 56;

/// What an entry says of its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum EntryKind {
    /// A number that stands for it in other keys.
    Name = 1,
    /// Its value, or what is known of its nim-value.
    Value = 2,
    /// Whether Left wins it moving first. The head's number is a part of such a key.
    Outcome = 3,
}

/// The bit length of the number of steps that a result took to find.
pub(crate) type WorkBits = u8;

#[inline(always)]
pub(crate) fn work_of(steps: u64) -> WorkBits {
    (u64::BITS - (steps >> 1).leading_zeros()) as WorkBits
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub(super) words: [u64; 3],
    /// The bits of a head that belong to the key.
    pub(super) head: u64,
    pub(crate) hash: u64,
}

impl Key {
    /// `number` must be 0 unless the kind is [`EntryKind::Outcome`].
    #[inline(always)]
    pub(crate) fn new(kind: EntryKind, tag: u32, words: [u64; 3], number: u32) -> Self {
        let tag = tag | (kind as u32) << KIND_SHIFT;
        Self::with_head(u64::from(tag) << 32 | u64::from(number), words)
    }

    #[inline(always)]
    pub(super) fn of_entry(head: Head, words: [u64; 3]) -> Self {
        Self::with_head(head.0 & head.key_bits(), words)
    }

    #[inline(always)]
    fn with_head(head: u64, words: [u64; 3]) -> Self {
        let fold = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            product as u64 ^ (product >> 64) as u64
        };
        // The constants are digits of π.
        let first = fold(words[0] ^ 0x243F_6A88_85A3_08D3, words[1] ^ 0x1319_8A2E_0370_7344);
        let second = fold(words[2] ^ 0xA409_3822_299F_31D0, head ^ 0x082E_FA98_EC4E_6C89);
        Self { words, head, hash: (first ^ second).wrapping_mul(0x4528_21E6_38D0_1377) }
    }

    /// The head of an entry that gives this answer for the key.
    #[inline(always)]
    pub(super) fn head_with(&self, answer: u32, work: WorkBits) -> Head {
        let shift = if Head(self.head).is(EntryKind::Outcome) { RESULT_SHIFT } else { 0 };
        Head(self.head | u64::from(answer) << shift | u64::from(work) << WORK_SHIFT)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Head(pub(crate) u64);

impl Head {
    pub(super) const EMPTY: Self = Self(0);
    /// An entry that is being written has no kind, and so matches no key.
    pub(super) const BUSY: Self = Self(1);

    #[inline(always)]
    pub(crate) fn is(self, kind: EntryKind) -> bool {
        self.tag() >> KIND_SHIFT == kind as u32
    }

    #[inline(always)]
    pub(crate) fn tag(self) -> u32 {
        ((self.0 & TAG) >> 32) as u32
    }

    #[inline(always)]
    pub(super) fn key_bits(self) -> u64 {
        if self.is(EntryKind::Outcome) { TAG | NUMBER } else { TAG }
    }

    #[inline(always)]
    pub(crate) fn answer(self) -> u32 {
        if self.is(EntryKind::Outcome) {
            (self.0 >> RESULT_SHIFT) as u32 & 1
        } else {
            self.0 as u32
        }
    }

    #[inline(always)]
    pub(crate) fn work(self) -> WorkBits {
        (self.0 >> WORK_SHIFT) as WorkBits & 63
    }

    /// Whether the entry gives a name, or has one in its key.
    pub(crate) fn involves_names(self) -> bool {
        self.is(EntryKind::Name) || self.tag() & (LONG | NAMED) != 0
    }

    pub(crate) fn with_number(self, number: u32) -> Self {
        Self(self.0 & !NUMBER | u64::from(number))
    }

    pub(crate) fn with_game(self, game: u16) -> Self {
        Self(self.0 & !(u64::from(GAME) << 32) | u64::from(game) << 32)
    }

    /// This head with the version that follows that of `old`.
    #[inline(always)]
    pub(super) fn after(self, old: Self) -> Self {
        Self(self.0 | (old.0 | !VERSION).wrapping_add(1))
    }

    pub(super) fn without_version(self) -> Self {
        Self(self.0 & !VERSION)
    }
}
