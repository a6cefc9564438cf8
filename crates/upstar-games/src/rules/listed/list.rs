//! The options of numbered positions, as far as they are known.

use std::ops::Range;

use hashbrown::HashSet;
use upstar_base::{Limits, Options, Stop, unpack};
use upstar_value::Player;

/// A position's height is its size to the searches, which charge more for a move in a larger one than this.
const LARGEST_HEIGHT: u8 = 63;

/// A position gets its number when it is first seen, and its options when they are first needed. It is
/// *closed* once the options of all its followers are here. Only then may the engine search it.
#[derive(Default)]
pub(super) struct ListedPositions {
    pub(super) is_impartial: bool,
    entries: Vec<ListEntry>,
    /// The options of all positions, packed as [`Options`] are.
    words: Vec<u32>,
    /// Counts the calls of [`Self::fill`].
    fills: u32,
}

#[derive(Clone, Default)]
pub(super) struct ListEntry {
    /// Where each player's options are in `words`. An impartial game has only Left's.
    sides: [Option<Range<u32>>; 2],
    /// The last fill in which it was an option.
    last_fill: u32,
    pub(super) is_closed: bool,
    /// Whether play can go round a cycle from here. It is then closed too.
    pub(super) is_loopy: bool,
    /// Whether it stands for a value that the rules gave as an option or, once it is closed, leads to one. A value
    /// has lost its moves, so misère play refuses it.
    pub(super) is_marked: bool,
    /// The longest line of play, or [`LARGEST_HEIGHT`] if that is less.
    height: u8,
    /// Its nim-value, if it is closed, impartial and not loopy.
    pub(super) nimber: u32,
    /// Whether a player wins it alone moving first, by convention (misère second) and by player.
    pub(super) wins: [[Option<bool>; 2]; 2],
}

static UNSEEN: ListEntry = ListEntry {
    sides: [None, None],
    last_fill: 0,
    is_closed: false,
    is_loopy: false,
    is_marked: false,
    height: 0,
    nimber: 0,
    wins: [[None; 2]; 2],
};

impl ListedPositions {
    pub(super) fn new(is_impartial: bool) -> Self {
        Self { is_impartial, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub(super) fn entry(&self, position: u32) -> &ListEntry {
        self.entries.get(position as usize).unwrap_or(&UNSEEN)
    }

    #[inline]
    pub(super) fn entry_mut(&mut self, position: u32) -> &mut ListEntry {
        if position as usize >= self.entries.len() {
            self.entries.resize(position as usize + 1, UNSEEN.clone());
        }
        &mut self.entries[position as usize]
    }

    /// The players whose options are kept.
    pub(super) fn players(&self) -> &'static [Player] {
        &Player::BOTH[..if self.is_impartial { 1 } else { 2 }]
    }

    #[inline]
    pub(super) fn side(&self, position: u32, player: Player) -> Option<&[u32]> {
        let player = if self.is_impartial { Player::Left } else { player };
        let range = self.entry(position).sides[player].as_ref()?;
        Some(&self.words[range.start as usize..range.end as usize])
    }

    /// Records all of a player's options, unless another thread has. One that comes twice is one move.
    pub(super) fn fill(
        &mut self,
        position: u32,
        player: Player,
        options: &Options,
        limits: &Limits,
    ) -> Result<(), Stop> {
        if self.side(position, player).is_some() {
            return Ok(());
        }
        u32::try_from(self.words.len() + options.0.len()).map_err(|_| Stop::TooLarge)?;
        limits.reserve(&mut self.words, options.0.len())?;
        self.fills = self.fills.checked_add(1).ok_or(Stop::TooLarge)?;
        let (start, fill, mut sums) = (self.words.len() as u32, self.fills, HashSet::new());
        for parts in options.iter() {
            let is_new = match *parts {
                [only] => std::mem::replace(&mut self.entry_mut(only).last_fill, fill) != fill,
                _ => sums.insert(parts),
            };
            if is_new {
                self.words.push(parts.len() as u32);
                self.words.extend(parts.iter().copied());
            }
        }
        self.entry_mut(position).sides[player] = Some(start..self.words.len() as u32);
        Ok(())
    }

    /// The options of both players, of a position that has been filled.
    #[inline]
    pub(super) fn options(&self, position: u32) -> impl Iterator<Item = &[u32]> {
        let side = move |&player| self.side(position, player).expect("it has been filled");
        self.players().iter().map(side).flat_map(unpack)
    }

    /// Closes a position whose options are all closed, and none loopy.
    pub(super) fn close(&mut self, position: u32) {
        let (mut height, mut is_marked) = (0, self.entry(position).is_marked);
        // A position has no more options than words, and so no higher nim-value.
        let words = self.side(position, Player::Left).map_or(0, <[u32]>::len);
        let mut is_seen = smallvec::SmallVec::<[bool; 512]>::from_elem(false, words);
        self.options(position).for_each(|parts| {
            let (mut sum, mut star) = (1, 0);
            for entry in parts.iter().map(|&part| self.entry(part)) {
                (sum, star) = (sum + usize::from(entry.height), star ^ entry.nimber);
                is_marked |= entry.is_marked;
            }
            height = height.max(sum);
            is_seen.get_mut(star as usize).into_iter().for_each(|is_seen| *is_seen = true);
        });
        let nimber = is_seen.iter().take_while(|&&is_seen| is_seen).count() as u32;
        let (height, entry) = (height.min(LARGEST_HEIGHT.into()) as u8, self.entry_mut(position));
        (entry.is_closed, entry.is_marked, entry.height, entry.nimber) =
            (true, is_marked, height, nimber);
    }

    pub(super) fn height(&self, parts: &[u32]) -> usize {
        parts.iter().map(|&part| usize::from(self.entry(part).height)).sum()
    }

    /// The nim-value of a sum, if its parts have them.
    #[inline]
    pub(super) fn nimber(&self, parts: &[u32]) -> Option<u32> {
        parts.iter().map(|&part| self.entry(part)).try_fold(0, |sum, entry| {
            (self.is_impartial && entry.is_closed && !entry.is_loopy).then_some(sum ^ entry.nimber)
        })
    }
}
