//! Positions of any game behind one dynamic type, and the tables of what is known about them.
//!
//! A [`Ruleset`](crate::rules::Ruleset) has its own type of position, but a sum may mix games.
//! So a position's type is erased once, in `erase`, and all code above this module sees only
//! [`AnyPosition`]. Its three traits repeat the methods of `Game` and `Ruleset`, which say what each means.

mod erase;
mod key;
mod signed;
mod tables;

use std::any::Any;
use std::iter::FromFn;
use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::{Limits, Stop};
use upstar_loopy::FollowerGraph;
use upstar_search::{GameNumber, PositionStack};
use upstar_value::{Player, Store, Value};

pub use self::erase::Eraser;
pub use self::key::RulesKey;
pub use self::signed::Signed;

pub use self::tables::{AnySerials, Tables};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{Decision, Diagram, Extent, MoveName, PlainRules};

pub type Erased = Arc<dyn AnyPosition>;
/// A boxed iterator would compile several more methods for each game.
pub type Many<'a, T> = FromFn<Box<dyn FnMut() -> Option<T> + 'a>>;

/// A position together with its rules. It never changes, and holds no handle into a store.
pub trait AnyPosition: Notation + Theorems + Searchable + Any + Send + Sync {
    /// The position with either player allowed to make any move.
    fn made_impartial(&self) -> Erased;
    /// The same position, with nothing that its game itself remembers.
    fn afresh(&self) -> Erased;
}

/// How a position and its moves are written and drawn.
pub trait Notation {
    fn spell(&self) -> String;
    /// The spelling of a part that was split off, if the game has one.
    fn spell_part(&self) -> Option<String>;
    fn title(&self) -> String;
    /// Whether either player may make any move, though the game's own rules do not allow it.
    fn shares_moves(&self) -> bool;
    fn diagram(&self) -> Diagram;
    fn extent(&self) -> Extent;
    fn plain_rules(&self) -> Option<PlainRules>;
    fn plain_text(&self) -> String;
    /// Each of the player's moves, and the position after it.
    fn moves(&self, player: Player) -> Many<'_, (MoveName, Erased)>;
    /// An option for each move of the player, or of either, with those written alike made equal.
    fn written_options(&self, player: Option<Player>) -> Many<'_, Erased>;
    fn name_move(&self, to: &dyn AnyPosition, player: Player) -> MoveName;
    fn read_move(&self, code: &str, player: Player) -> Option<Option<Erased>>;
    fn is_undirected(&self) -> bool;
    fn ending(&self) -> Option<&'static str>;
}

/// What a game's own theory says about a position, with no search.
pub trait Theorems {
    fn why_no_value(&self) -> Option<&'static str>;
    fn may_loop(&self) -> bool;
    fn follower_graph(&self, store: &mut Store) -> Option<Result<FollowerGraph, Stop>>;
    fn as_nim_heap(&self) -> Option<UBig>;
    fn closed_form(&self, store: &mut Store) -> Result<Option<Value>, Stop>;
    fn decide(
        &self,
        player: Player,
        is_misere: bool,
        store: &mut Store,
    ) -> Result<Option<Decision<Erased>>, Stop>;
    fn winning_options(&self, player: Player, is_misere: bool) -> Option<Vec<Erased>>;
    fn likely_options(
        &self,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<Erased>, Stop>;
    fn reasons(&self, claim: Claim, limits: &Limits) -> Result<Vec<Reason>, Stop>;
}

/// What searches ask of a position.
pub trait Searchable {
    fn is_impartial(&self) -> bool;
    fn options(&self, player: Player) -> Many<'_, Erased>;
    fn sensible_options(&self, player: Player) -> Many<'_, Erased>;
    fn split(&self) -> Many<'_, Erased>;
    /// The position that stands for this part, and whether it is the negative.
    fn symmetry(&self) -> (Erased, bool);
    fn size(&self) -> usize;
    fn move_order(&self, player: Player) -> i32;
    /// The sensible options, in the order in which a search for who wins would try them.
    fn ranked_options(&self, player: Player) -> Vec<Erased>;

    fn rules_key(&self) -> &RulesKey;
    /// A hash of the position alone, without its rules.
    fn hash(&self) -> u64;
    /// Whether both are the same position under the same rules, and so have the same game tree.
    fn is(&self, other: &dyn AnyPosition) -> bool;
    fn for_search(&self) -> Option<Erased>;
    /// A stack for a search, with this position on it.
    fn stack<'a>(
        &'a self,
        game: GameNumber,
        serials: &'a AnySerials,
    ) -> Box<dyn PositionStack + 'a>;
}
