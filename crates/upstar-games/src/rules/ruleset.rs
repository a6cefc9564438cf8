//! The trait that defines a game.

use std::cmp::Ordering;
use std::hash::Hash;

use upstar_base::Stop;
use upstar_search::{KeyWords, Keyed, MarginQuery, Notes, OrderWeights};
use upstar_value::{Margin, Player, Store, Value};

/// The rules of a game in which the players move in turn.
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

    /// What kind of [key](Self::key) its parts have.
    #[doc(hidden)]
    const KEYS: KeyKind = KeyKind::Serial;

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

    /// Whether some position may come twice in play from this one. All its followers are then listed, and the
    /// methods below are not used.
    ///
    /// [`OwnGame`](crate::OwnGame) looks for cycles by itself, so only a game in which they are hard to find need say.
    /// An [`Evaluator`](crate::search::Evaluator) takes no game with cycles.
    fn may_loop(&self, position: &Self::Position) -> bool {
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

    /// A part with the same game tree when either player may make any move. Where the colour of a
    /// piece tells only who moves it, that is the part with all pieces given to Left.
    #[doc(hidden)]
    fn colourless(&self, part: Self::Position) -> Self::Position {
        part
    }

    /// About how many cells, vertices or counters are still in play. Searches find the values of
    /// small parts and only the outcomes of large ones, and take a move's cost to grow with this.
    fn size(&self, position: &Self::Position) -> usize {
        0
    }

    /// Words that only parts with this one's game tree have. It is not asked if the keys are serial.
    #[doc(hidden)]
    fn key(&self, part: &Self::Position) -> impl Keyed {
        0u64
    }

    /// A second key, which takes longer to find but which more parts share, such as a graph with its
    /// vertices relabelled. All games share the table of aliases, so each must say what game it is of.
    #[doc(hidden)]
    fn alias(&self, part: &Self::Position, notes: &mut Notes) -> Option<Symmetry<KeyWords>> {
        None
    }

    /// The nim-value of a part, if the game has a quicker method for it than a search.
    #[doc(hidden)]
    fn own_nimber(
        &self,
        part: &Self::Position,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        Ok(None)
    }

    /// A number that no other position has. If most numbers up to it belong to positions that play can reach,
    /// the mex rule finds their nim-values in an array, which is several times faster.
    #[doc(hidden)]
    fn number(&self, position: &Self::Position) -> Option<u32> {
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

    /// How many moves the player is sure to be ahead: an `n` for which the value is at least
    /// `n` if the player is Left, and at most `-n` if Right. For example, count the moves that the
    /// opponent cannot take away, and subtract the most that the opponent could ever make.
    #[doc(hidden)]
    fn lead(&self, position: &Self::Position, player: Player) -> Option<i32> {
        None
    }

    /// Left's and Right's settled margins of a part, if the game has any.
    #[doc(hidden)]
    fn margins(
        &self,
        part: &Self::Position,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<[Margin; 2]>, Stop> {
        Ok(Margin::of_leads([self.lead(part, Player::Left), self.lead(part, Player::Right)]))
    }

    /// Tells which of a part's options the margins decide. It may miss some.
    #[doc(hidden)]
    fn sure_wins(
        &self,
        part: &Self::Position,
        options: &[Self::Position],
        query: &mut MarginQuery,
        store: &mut Store,
    ) -> Result<(), Stop> {
        query.by_leads(options.len(), &|index, player| self.lead(&options[index], player));
        Ok(())
    }

    /// Gives each of the player's options of a part a rank. A search for who wins tries the lowest first.
    #[doc(hidden)]
    fn move_ranks(&self, part: &Self::Position, player: Player) -> impl Fn(&Self::Position) -> i32 {
        let before = self.move_order(part, player);
        move |option| before.saturating_sub(self.move_order(option, player))
    }

    /// What the search adds to those ranks.
    #[doc(hidden)]
    fn order_weights(&self) -> OrderWeights {
        OrderWeights::default()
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

/// What the keys of a ruleset's parts are.
#[derive(Clone, Copy)]
pub enum KeyKind {
    /// Numbers that a search gives out as it meets the parts.
    Serial,
    /// Its own, which mean nothing to another process.
    Transient,
    /// Its own, which checkpoints store under this name, and this capacity of its sets of cells. The
    /// name must change if their meaning does, or that of the game's parameters.
    Lasting(&'static str, usize),
}

/// How a position is related to the one that stands for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symmetry<P> {
    /// They have the same game tree.
    Same(P),
    /// They have the same game tree, with Left and Right exchanged.
    Negative(P),
    /// Both hold.
    #[doc(hidden)]
    OwnNegative(P),
}

impl<P: Ord> Symmetry<P> {
    /// The lesser of a position and its negative.
    #[inline]
    pub(crate) fn least(same: P, negative: P) -> Self {
        match negative.cmp(&same) {
            Ordering::Less => Self::Negative(negative),
            Ordering::Equal => Self::OwnNegative(same),
            Ordering::Greater => Self::Same(same),
        }
    }
}

impl<P> Symmetry<P> {
    #[inline]
    pub(crate) fn map<Q>(self, convert: impl FnOnce(P) -> Q) -> Symmetry<Q> {
        match self {
            Self::Same(position) => Symmetry::Same(convert(position)),
            Self::Negative(position) => Symmetry::Negative(convert(position)),
            Self::OwnNegative(position) => Symmetry::OwnNegative(convert(position)),
        }
    }

    /// The position, and whether it is the negative.
    #[inline]
    #[doc(hidden)]
    pub fn into_parts(self) -> (P, bool) {
        match self {
            Self::Same(position) | Self::OwnNegative(position) => (position, false),
            Self::Negative(position) => (position, true),
        }
    }
}
