//! The trait that defines a game.

use std::hash::Hash;
use std::ops::Range;

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

/// The rules of a game in which the players move in turn, and no play goes on for ever.
///
/// Only [`options`](Self::options) is needed. The other methods make searches faster, and must
/// be true to the options: a search cannot tell when they are not.
///
/// ```
/// use upstar::{Evaluator, Player, Ruleset, Store};
///
/// /// Left takes one counter from a heap, and Right takes two.
/// struct OneOrTwo;
///
/// impl Ruleset for OneOrTwo {
///     type Position = u32;
///
///     fn options(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
///         heap.checked_sub(player.pick(1, 2))
///     }
/// }
///
/// let mut store = Store::new();
/// let value = Evaluator::new(OneOrTwo).value(&2, &mut store)?;
/// assert_eq!(store.print(value)?, "{1|0}");
/// # Ok::<(), upstar::Stop>(())
/// ```
#[allow(unused_variables)]
pub trait Ruleset {
    /// All that changes during play. Searches store millions, so small is fast.
    type Position: Clone + Eq + Hash;

    /// The positions that the player can move to, in any order.
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = Self::Position>;

    /// Whether both players have the same options in every position.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Parts whose sum has the same game tree as the position. Parts in which nobody can move
    /// may be left out.
    fn split(&self, position: Self::Position) -> impl IntoIterator<Item = Self::Position> {
        [position]
    }

    /// The one position that stands for this part and for those like it, such as its reflections.
    fn symmetry(&self, part: Self::Position) -> Symmetry<Self::Position> {
        Symmetry::Same(part)
    }

    /// About how many cells, vertices or counters are still in play. Searches find the values of
    /// small parts and only the outcomes of large ones, and take a move's cost to grow with this.
    fn size(&self, position: &Self::Position) -> usize {
        0
    }

    /// A number that no other part has. If most numbers up to it belong to parts that play can reach,
    /// the mex rule finds their nim-values in an array, which is several times faster.
    #[doc(hidden)]
    fn number(&self, part: &Self::Position) -> Option<u32> {
        None
    }

    /// The value of a part under normal play, where a theorem gives it. In an impartial game it
    /// is a nimber. Pass on every [`Stop`] from the store: searches use them to take turns.
    fn closed_form(&self, part: &Self::Position, store: &mut Store) -> Result<Option<Value>, Stop> {
        Ok(None)
    }

    /// Enough of the player's options to give the position its value under normal play. Those
    /// that others dominate may be left out.
    fn sensible_options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = Self::Position> {
        self.options(position, player)
    }

    /// Upper bounds on how well the player can do under normal play. Each is a sum of smaller
    /// positions. For example, cutting a Domineering board between two columns removes only
    /// horizontal moves, so the halves are at least as good for Left as the whole. No bound may lead
    /// back to the position.
    #[doc(hidden)]
    fn bounds(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl IntoIterator<Item = impl IntoIterator<Item = Self::Position>> {
        std::iter::empty::<[Self::Position; 0]>()
    }

    /// How many layers, such as rows, the position can be [cut](Self::cut) into for the player.
    /// A game that has any must implement `cut`.
    #[doc(hidden)]
    fn layers(&self, position: &Self::Position, player: Player) -> usize {
        0
    }

    /// The piece of a position that spans some of its [layers](Self::layers).
    ///
    /// Pieces that span each layer once must have a sum that is at most as good for the player as
    /// the position, under normal play. Cutting a board so that only the player loses moves gives
    /// such pieces. A move that leaves some single layers alone must leave alone the piece that
    /// spans them. A search finds the pieces' values, so they should be small, and then the best of
    /// all those sums.
    #[doc(hidden)]
    fn cut(
        &self,
        position: &Self::Position,
        player: Player,
        layers: Range<usize>,
    ) -> Self::Position {
        panic!("a ruleset that has layers must say how to cut them")
    }

    /// How many moves the player is sure to be ahead: an `n` for which the part's value is at least
    /// `n` if the player is Left, and at most `-n` if Right. For example, count the moves that the
    /// opponent cannot take away, and subtract the most that the opponent could ever make.
    #[doc(hidden)]
    fn lead(&self, part: &Self::Position, player: Player) -> Option<i32> {
        None
    }

    /// A guess at how good it is for the player to have moved to this position. Searches try the
    /// highest first. A bad guess costs only time.
    #[inline]
    #[allow(deprecated)]
    fn move_order(&self, position: &Self::Position, player: Player) -> i32 {
        self.promise(position, player)
    }

    /// The former name of [`move_order`](Self::move_order).
    #[deprecated(note = "implement `move_order`")]
    fn promise(&self, position: &Self::Position, player: Player) -> i32 {
        0
    }
}

/// How a position is related to the one that stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry<P> {
    /// They have the same game tree.
    Same(P),
    /// They have the same game tree, with Left and Right exchanged.
    Negative(P),
}

impl<P: Ord> Symmetry<P> {
    /// The lesser of a position and its negative.
    #[inline]
    pub(crate) fn least(same: P, negative: P) -> Self {
        if negative < same { Self::Negative(negative) } else { Self::Same(same) }
    }
}

impl<P> Symmetry<P> {
    #[inline]
    pub(crate) fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Symmetry<Q> {
        match self {
            Self::Same(position) => Symmetry::Same(convert(position)),
            Self::Negative(position) => Symmetry::Negative(convert(position)),
        }
    }

    /// The position, and whether it is the negative.
    #[inline]
    #[doc(hidden)]
    pub fn into_parts(self) -> (P, bool) {
        match self {
            Self::Same(position) => (position, false),
            Self::Negative(position) => (position, true),
        }
    }
}
