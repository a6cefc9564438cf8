//! Positions of any game behind one dynamic type, and the tables of what is known about them.
//!
//! A [`Ruleset`](crate::rules::Ruleset) has its own type of position, but a sum may mix games.
//! So a position's type is erased once, in `erase`, and all code above this module sees only
//! [`AnyPosition`]. Its three traits repeat methods of `Game` and `Ruleset`, which say what each means.
//!
//! Each of those is compiled for every game and every kind of bit set, some sixty times. So they only
//! forward, and all that can be built on them is written once, in `variant`.

mod erase;
mod key;
mod signed;
mod tables;
mod variant;

use std::any::Any;
use std::iter::FromFn;
use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::{Limits, Stop};
use upstar_loopy::FollowerGraph;
use upstar_search::{GameNumber, PositionStack};
use upstar_value::{Player, Store, Value};

pub use self::erase::Eraser;
pub use self::key::{Recorder, RulesKey};
pub use self::signed::Signed;
pub use self::tables::{AnySerials, Tables};
pub use self::variant::Variant;
use crate::rules::reason::{Claim, Reason};
use crate::rules::{Decision, Diagram, Extent, MoveName, PlainRules};

pub type Erased = Arc<dyn AnyPosition>;
/// A boxed iterator would compile several more methods for each game.
pub type Many<'a, T> = FromFn<Box<dyn FnMut() -> Option<T> + 'a>>;

/// A position together with its rules. It never changes, and holds no handle into a store.
///
/// A method whose name begins with `own_` speaks of the game's own rules, even in a [`Variant`] that
/// shares all moves. Callers want the method without that prefix.
pub trait AnyPosition: Notation + Theorems + Searchable + Any + Send + Sync {
    fn variant(&self) -> &Variant;
    /// The same position in the variant that shares all moves.
    fn with_shared_moves(&self) -> Erased;
    fn own_made_impartial(&self) -> Option<Erased>;
    /// The same position, with nothing that its game itself remembers.
    fn afresh(&self) -> Erased;
}

/// How a position and its moves are written and drawn.
pub trait Notation {
    fn own_spell(&self) -> String;
    fn own_title(&self) -> Option<String>;
    fn diagram(&self) -> Diagram;
    fn extent(&self) -> Extent;
    fn own_plain_rules(&self) -> Option<PlainRules>;
    fn plain_text(&self) -> String;
    fn as_written(&self) -> Option<Erased>;
    fn own_name_move(&self, to: &dyn AnyPosition, player: Player) -> MoveName;
    fn own_read_move(&self, code: &str, player: Player) -> Option<Option<Erased>>;
}

/// What a game's own theory says about a position, with no search.
pub trait Theorems {
    fn ending(&self) -> Option<&'static str>;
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
    fn own_options(&self, player: Player) -> Many<'_, Erased>;
    fn own_sensible_options(&self, player: Player) -> Many<'_, Erased>;
    fn split(&self) -> Many<'_, Erased>;
    /// The position that stands for this part, and whether it is the negative.
    fn symmetry(&self) -> (Erased, bool);
    fn size(&self) -> usize;

    fn write_parameters(&self, recorder: &mut Recorder);
    /// A hash of the position alone, without its rules.
    fn hash(&self) -> u64;
    /// Whether both are the same position under the same rules, and so have the same game tree.
    fn is(&self, other: &dyn AnyPosition) -> bool;
    fn own_for_search(&self) -> Option<Erased>;
    /// A stack for a search, with this position on it, and above that some others under its rules.
    fn stack<'a>(
        &'a self,
        game: GameNumber,
        serials: &'a AnySerials,
        others: &[Erased],
    ) -> Box<dyn PositionStack + 'a>;
}
