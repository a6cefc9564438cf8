//! A position together with its rules, whatever they are. Only this layer is dynamic.

use std::any::Any;
use std::iter::FromFn;
use std::ops::Range;
use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::{Limits, Stop};
use upstar_games::rules::reason::{Claim, Reason};
use upstar_games::rules::{Decision, Diagram, Extent, MoveName, PlainRules};
use upstar_value::{Player, Store, Value};

pub(crate) type Shared = Arc<dyn Placed>;
/// A boxed iterator would compile several more methods for each game.
pub(super) type Many<'a, T> = FromFn<Box<dyn FnMut() -> Option<T> + 'a>>;

/// The methods of `Game` and `Ruleset`, and the searches, for one position.
pub(crate) trait Placed: Any + Send + Sync {
    fn spell(&self) -> String;
    /// The spelling of a part that was split off, if the game has one.
    fn spell_part(&self) -> Option<String>;
    fn title(&self) -> String;
    /// Whether either player may make any move, though the game's own rules do not allow it.
    fn shares_moves(&self) -> bool;
    fn diagram(&self) -> Diagram;
    fn extent(&self) -> Extent;
    fn as_nim_heap(&self) -> Option<UBig>;
    fn plain_rules(&self) -> Option<PlainRules>;
    fn plain_text(&self) -> String;
    fn reasons(&self, claim: Claim, limits: &Limits) -> Result<Vec<Reason>, Stop>;
    /// Each of the player's moves, and the position after it.
    fn moves(&self, player: Player) -> Many<'_, (MoveName, Shared)>;
    fn name_move(&self, to: &dyn Placed, player: Player) -> MoveName;
    fn read_move(&self, code: &str, player: Player) -> Option<Option<Shared>>;
    fn is_undirected(&self) -> bool;
    fn why_no_value(&self) -> Option<&'static str>;
    fn ending(&self) -> Option<&'static str>;
    fn decide(&self, player: Player, store: &mut Store) -> Result<Option<Decision<Shared>>, Stop>;
    fn likely_options(
        &self,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<Shared>, Stop>;
    fn winning_options(&self, player: Player) -> Option<Vec<Shared>>;
    fn decide_misere(
        &self,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Decision<Shared>>, Stop>;
    fn misere_winning_options(&self, player: Player) -> Option<Vec<Shared>>;
    fn made_impartial(&self) -> Shared;

    fn is_impartial(&self) -> bool;
    fn options(&self, player: Player) -> Many<'_, Shared>;
    /// An option for each move of the player, or of either, with those written alike made equal.
    fn written_options(&self, player: Option<Player>) -> Many<'_, Shared>;
    fn sensible_options(&self, player: Player) -> Many<'_, Shared>;
    fn split(&self) -> Many<'_, Shared>;
    /// The position that stands for this part, and whether it is the negative.
    fn symmetry(&self) -> (Shared, bool);
    fn size(&self) -> usize;
    fn closed_form(&self, store: &mut Store) -> Result<Option<Value>, Stop>;
    fn promise(&self, player: Player) -> i32;
    fn bounds(&self, player: Player) -> Vec<Vec<Shared>>;
    fn layers(&self, player: Player) -> usize;
    fn cut(&self, player: Player, layers: Range<usize>) -> Shared;
    fn lead(&self, player: Player) -> Option<i32>;
    fn hash(&self) -> u64;
    /// Whether both are the same position, and follow from the same one that the user wrote.
    fn is(&self, other: &dyn Placed) -> bool;

    fn value(&self, store: &mut Store) -> Result<Value, Stop>;
    /// Whether the player, moving first, wins the sum of this position and a value.
    fn wins_first(&self, plus: Value, player: Player, store: &mut Store) -> Result<bool, Stop>;
    /// Whether values in this game have needed more than closed forms.
    fn has_been_searched(&self) -> bool;
    /// Drops all that searches have found.
    fn forget(&self);
    /// The same position, sharing nothing that has been found.
    fn afresh(&self) -> Shared;
}
