//! What a search asks of a game.

use std::any::Any;
use std::ops::Range;

use upstar_base::Stop;
use upstar_value::{Margin, Player, Store, Value};

use crate::nimbers::Seen;
use crate::outcomes::OrderWeights;
use crate::part::{GameNumber, KeyedPart};

/// The index of a position in its [`PositionStack`].
pub type StackIndex = u32;
pub type StackRange = Range<StackIndex>;

/// A ruleset, with the positions that one thread's depth-first search is working on. Methods push
/// the positions that they make, and the search truncates the stack as it returns.
///
/// Most methods are those of `Ruleset`, which says what each means.
pub trait PositionStack {
    fn is_impartial(&self) -> bool;
    fn height(&self) -> StackIndex;
    fn truncate(&mut self, height: StackIndex);

    /// Pushes the player's sensible options.
    fn options(
        &mut self,
        part: StackIndex,
        player: Player,
        store: &mut Store,
    ) -> Result<StackRange, Stop>;
    /// The same in an impartial game, but no more than `most`. Options whose nim-values are in the
    /// notes go to `seen` instead.
    fn unseen_options(
        &mut self,
        part: StackIndex,
        most: usize,
        seen: &mut Seen,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<StackRange, Stop>;
    /// Offers a position's nim-value for the notes.
    fn note_nimber(&self, position: StackIndex, star: u32, notes: &mut Notes, store: &Store);

    /// Appends the position's parts. See [`KeyedPart::new`] for `long`.
    fn split(
        &mut self,
        position: StackIndex,
        splitting: Splitting,
        parts: &mut Vec<KeyedPart>,
        long: &mut Vec<u64>,
    );
    /// Applies symmetry to a part.
    fn normalise(&mut self, part: StackIndex, long: &mut Vec<u64>) -> KeyedPart;
    /// A part's key again, if it is long or a serial number. Such a number is now to be kept as long
    /// as a result of so much work.
    fn renew_key(&mut self, part: &KeyedPart, work: u8, long: &mut Vec<u64>) -> Option<KeyedPart>;
    /// A second key, which more parts share but which takes longer to find.
    fn alias(
        &mut self,
        part: StackIndex,
        notes: &mut Notes,
        long: &mut Vec<u64>,
    ) -> Option<KeyedPart>;

    fn size(&self, position: StackIndex) -> usize;
    fn move_order(&self, position: StackIndex, player: Player) -> i32;
    /// Replaces the places of some of the player's options by ranks: the lowest for the best.
    fn rank_moves(&self, part: StackIndex, player: Player, options: &mut [i32]) -> OrderWeights;
    /// A number that is the same for the same move in other positions.
    fn move_hash(&self, part: StackIndex, option: StackIndex) -> u32;
    fn closed_form(&self, part: StackIndex, store: &mut Store) -> Result<Option<Value>, Stop>;
    /// The nim-value of a part, if the game has a method of its own for it.
    fn own_nimber(
        &self,
        part: StackIndex,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop>;
    /// Pushes sums that are at least as good for the player as the position.
    fn bounds(&mut self, position: StackIndex, player: Player, sums: &mut Vec<StackRange>);

    /// Left's and Right's margins of a part, if the game has any.
    fn margins(
        &self,
        part: StackIndex,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<[Margin; 2]>, Stop>;
    fn sure_wins(
        &self,
        part: StackIndex,
        options: StackRange,
        query: &mut MarginQuery,
        store: &mut Store,
    ) -> Result<(), Stop>;
}

/// How far symmetry is applied to the parts of a position.
#[derive(Clone, Copy)]
pub struct Splitting {
    /// Parts of a size from 1 to this are left raw.
    pub small: u16,
    /// Whether the others stay as they lie, and only their keys are those of their representatives.
    /// A search that never turns the board answers alike in similar lines, which then transpose.
    pub keeps_orientation: bool,
}

impl Splitting {
    pub(crate) const PLAIN: Self = Self { small: 0, keeps_orientation: false };
}

/// Asks which options of a part a player is sure to win by her margins, beside the rest of a sum.
pub struct MarginQuery<'a> {
    pub player: Player,
    /// Whether the options are her own. She then moves second in them, and one win is enough.
    pub is_mover: bool,
    /// Her settled margin of the rest.
    pub rest: Margin,
    pub notes: &'a mut Notes,
    /// For the answer: the indices of those options, ascending.
    pub wins: &'a mut Vec<u32>,
}

impl MarginQuery<'_> {
    /// Answers from an integer, for each of so many options, that the player is sure to be ahead.
    pub fn by_leads(&mut self, options: usize, lead: &dyn Fn(usize, Player) -> Option<i32>) {
        for index in 0..options {
            let margin =
                lead(index, self.player).map_or(Margin::NONE, Margin::of_integer).plus(self.rest);
            if if self.is_mover { margin.wins_second() } else { margin.wins_first() } {
                self.wins.push(index as u32);
                if self.is_mover {
                    return;
                }
            }
        }
    }
}

/// A position in a sum that is to be searched. It is the only one on its stack.
pub struct SearchTerm<'a> {
    pub stack: Box<dyn PositionStack + 'a>,
    pub game: GameNumber,
    pub is_negative: bool,
}

/// What one thread keeps for a ruleset's own methods. Its values belong to that thread's store.
#[derive(Default)]
pub struct Notes(Option<Box<dyn Any + Send + Sync>>);

impl Notes {
    /// The notes, which start empty. A ruleset must always ask for the same type.
    #[inline]
    pub fn of<T: Any + Default + Send + Sync>(&mut self) -> &mut T {
        let notes = self.0.get_or_insert_with(|| Box::<T>::default());
        notes.downcast_mut().expect("notes serve one ruleset")
    }
}
