//! What the language needs of a ruleset.

use std::hash::Hash;

use dashu_int::UBig;
use upstar_base::{Limits, Stop};
use upstar_loopy::FollowerGraph;
use upstar_value::{Fate, Player, Store, Value};

use super::reason::{Claim, Reason};
use super::{Diagram, Method, PlainRules, Ruleset};
use crate::any::Erased;

/// A ruleset whose positions and moves can be written down.
///
/// The methods are asked only about a position as the user wrote it, and about those that
/// moves lead to from there, never about a split or reflected one.
#[allow(unused_variables)]
pub trait Game: Ruleset<Position: Send + Sync> + Sized + Send + Sync + 'static {
    /// Why [`Ruleset::closed_form`] holds, in a sentence or two.
    const CLOSED_FORM: &str = "";

    /// Whether [`Self::spell`] may also be asked about a part that was split off.
    const SPELLS_PARTS: bool = false;

    /// Whether a move of Left's and another of Right's may have one code, as when it is only a place.
    const SHARES_CODES: bool = false;

    /// Whether the places in a move's code may come in any order: `a2-a1` for `a1-a2`.
    const IS_UNDIRECTED: bool = false;

    /// All that the rules depend on, beside their type. Rules with equal parameters must give equal
    /// positions the same game tree, for they share one table. The size of a board is no parameter
    /// where the cells beyond it are simply out of play, and so a small board profits from a large one.
    fn parameters(&self) -> impl Hash;

    /// The position as an expression that reads back, such as `domineering("..|.#")`.
    fn spell(&self, position: &Self::Position) -> String;

    /// What a picture calls the game, if not by the name of its function.
    fn title(&self, position: &Self::Position) -> Option<String> {
        None
    }

    /// The player's move between two positions.
    fn name_move(&self, from: &Self::Position, to: &Self::Position, player: Player) -> MoveName;

    /// The option that a move's code leads to, in a game whose moves may be too many to look
    /// through. The outer `None` says to look.
    fn read_move(
        &self,
        from: &Self::Position,
        code: &str,
        player: Player,
    ) -> Option<Option<Self::Position>> {
        None
    }

    /// How the position looks. A move is made by pointing at the spots that its code names.
    fn diagram(&self, position: &Self::Position) -> Diagram {
        Diagram::Spelling
    }

    /// The Nim heap that has this very game tree, if the position is known to be one.
    fn as_nim_heap(&self, _: &Self::Position) -> Option<UBig> {
        None
    }

    /// How much there is to read in the position.
    fn extent(&self, position: &Self::Position) -> Extent {
        Extent::Cells(self.size(position).into())
    }

    /// The one position that stands for all that are written like this one, if there may be several.
    fn as_written(&self, position: &Self::Position) -> Option<Self::Position> {
        None
    }

    /// The same rules with nothing remembered, if the game keeps tables of its own.
    fn afresh(&self) -> Option<Self> {
        None
    }

    /// The rules as a certificate states them, if the checker knows the game.
    fn plain_rules(&self) -> Option<PlainRules> {
        None
    }

    /// The position as a certificate writes it.
    fn plain_text(&self, position: &Self::Position) -> String {
        self.spell(position)
    }

    /// Why the position has no value and cannot be part of a sum, if that is so.
    fn why_no_value(&self, position: &Self::Position) -> Option<&'static str> {
        None
    }

    /// All the followers of a position that [may loop](Ruleset::may_loop), if the game lists them more quickly
    /// than by its options. The moves of vertex 0 must be in the order of those.
    fn follower_graph(
        &self,
        position: &Self::Position,
        store: &mut Store,
    ) -> Option<Result<FollowerGraph, Stop>> {
        None
    }

    /// What a player has done to end the game, where that is not just to make the last move.
    fn ending(&self) -> Option<&'static str> {
        None
    }

    /// How the player fares moving first in this position alone, where that needs no search.
    fn decide(
        &self,
        position: &Self::Position,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Decision<Self::Position>>, Stop> {
        Ok(None)
    }

    /// The game's own reasons for a claim. One about a value is made of a part that was split off.
    fn reasons(
        &self,
        position: &Self::Position,
        claim: Claim,
        limits: &Limits,
    ) -> Result<Vec<Reason>, Stop> {
        Ok(Self::closed_form_reasons(claim))
    }

    /// [`Self::CLOSED_FORM`], for a claim about a value.
    fn closed_form_reasons(claim: Claim) -> Vec<Reason> {
        (claim == Claim::Value).then(|| Self::CLOSED_FORM.into()).into_iter().collect()
    }

    /// Every option that wins this position alone, where a theorem lists them.
    fn winning_options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> Option<Vec<Self::Position>> {
        None
    }

    /// As [`Self::decide`], under misère play. A game must answer wherever play is over for
    /// another reason than the last move.
    fn decide_misere(
        &self,
        position: &Self::Position,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Decision<Self::Position>>, Stop> {
        Ok(None)
    }

    /// As [`Self::winning_options`], under misère play.
    fn misere_winning_options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> Option<Vec<Self::Position>> {
        None
    }

    /// Options of the player that are likely to be as good as `needed`, where there are too many
    /// to try them all. Each is checked.
    fn likely_options(
        &self,
        position: &Self::Position,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<Self::Position>, Stop> {
        Ok(Vec::new())
    }

    /// A position with the same game tree, under rules that are quicker to search.
    fn for_search(&self, position: &Self::Position) -> Option<Erased> {
        None
    }

    /// The position when either player may make any move, if this game can express that itself.
    fn made_impartial(&self, position: &Self::Position) -> Option<(Self, Self::Position)> {
        None
    }
}

/// The size of a position as input.
pub enum Extent {
    Heaps(Vec<UBig>),
    Cells(UBig),
    Graph {
        vertices: usize,
        edges: usize,
    },
    /// A game that is given by its options has no unit.
    Form,
}

/// A move, as people say it and as they type it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveName {
    /// An order: `cover a1 and a2`.
    pub words: String,
    /// Short, with no spaces, and as MCGS writes it if it has the game: `a1-a2`.
    pub code: String,
}

impl MoveName {
    /// The name of a move that is known only by the position that it leads to.
    pub(crate) fn to(position: String) -> Self {
        Self { words: format!("move to {position}"), code: position }
    }
}

/// How a player fares moving first.
#[derive(Clone)]
pub struct Decision<P> {
    pub fate: Fate,
    pub method: Method,
    /// An option that wins, or else one that draws, if the method names one.
    pub option: Option<P>,
}
