//! [`AnyPosition`] for every game.

use std::any::Any;
use std::hash::Hash;
use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::{Limits, Stop, hash};
use upstar_loopy::FollowerGraph;
use upstar_search::{GameNumber, PositionStack};
use upstar_value::{Player, Store, Value};

use super::{
    AnyPosition, AnySerials, Erased, Many, Notation, Recorder, Searchable, Theorems, Variant,
};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{Decision, Diagram, Extent, Game, MoveName, PlainRules};
use crate::search::{Positions, Serials, representative};

/// Erases the type of any number of positions of one game. They share its rules.
pub struct Eraser<G>(Arc<GameVariant<G>>);

struct GameVariant<G> {
    game: Arc<G>,
    variant: Variant,
}

struct Concrete<G: Game> {
    eraser: Eraser<G>,
    position: G::Position,
}

impl<G: Game> Eraser<G> {
    #[inline(never)]
    pub fn new(game: G) -> Self {
        Self::of_variant(Arc::new(game), false)
    }

    #[inline(never)]
    pub fn erase(&self, position: G::Position) -> Erased {
        Arc::new(Concrete { eraser: Self(self.0.clone()), position })
    }

    /// The game and the position, if the position is one of this type of game.
    pub fn recover(position: &dyn AnyPosition) -> Option<(&G, &G::Position)> {
        let concrete = (position as &dyn Any).downcast_ref::<Concrete<G>>()?;
        Some((concrete.game(), &concrete.position))
    }

    #[inline(never)]
    fn of_variant(game: Arc<G>, shares_moves: bool) -> Self {
        let variant = Variant::new(&*game, shares_moves);
        Self(Arc::new(GameVariant { game, variant }))
    }

    /// Lists of one type share this code, as a game's options and its sensible options mostly do.
    #[inline(never)]
    fn erase_each<'a>(
        &'a self,
        mut positions: impl Iterator<Item = G::Position> + 'a,
    ) -> Many<'a, Erased> {
        std::iter::from_fn(Box::new(move || Some(self.erase(positions.next()?))))
    }

    #[inline(never)]
    fn erase_all(&self, positions: Vec<G::Position>) -> Vec<Erased> {
        let mut erased = Vec::new();
        for position in positions {
            erased.push(self.erase(position));
        }
        erased
    }
}

impl<G: Game> Concrete<G> {
    fn game(&self) -> &G {
        &self.eraser.0.game
    }

    /// The game, unless its theorems are void because all moves are shared.
    fn own_game(&self) -> Option<&G> {
        if self.variant().shares_moves { None } else { Some(self.game()) }
    }

    fn position_of(other: &dyn AnyPosition) -> &G::Position {
        Eraser::<G>::recover(other).expect("it is a position of the same game").1
    }
}

impl<G: Game> AnyPosition for Concrete<G> {
    fn variant(&self) -> &Variant {
        &self.eraser.0.variant
    }

    fn with_shared_moves(&self) -> Erased {
        Eraser::of_variant(self.eraser.0.game.clone(), true).erase(self.position.clone())
    }

    fn own_made_impartial(&self) -> Option<Erased> {
        let (game, position) = self.game().made_impartial(&self.position)?;
        Some(Eraser::new(game).erase(position))
    }

    fn afresh(&self) -> Erased {
        let game = self.game().afresh().map_or_else(|| self.eraser.0.game.clone(), Arc::new);
        Eraser::of_variant(game, self.variant().shares_moves).erase(self.position.clone())
    }
}

impl<G: Game> Notation for Concrete<G> {
    fn own_spell(&self) -> String {
        self.game().spell(&self.position)
    }

    fn own_title(&self) -> Option<String> {
        self.game().title(&self.position)
    }

    fn diagram(&self) -> Diagram {
        self.game().diagram(&self.position)
    }

    fn extent(&self) -> Extent {
        self.game().extent(&self.position)
    }

    fn own_plain_rules(&self) -> Option<PlainRules> {
        self.game().plain_rules()
    }

    fn plain_text(&self) -> String {
        self.game().plain_text(&self.position)
    }

    fn as_written(&self) -> Option<Erased> {
        Some(self.eraser.erase(self.game().as_written(&self.position)?))
    }

    fn own_name_move(&self, to: &dyn AnyPosition, player: Player) -> MoveName {
        self.game().name_move(&self.position, Self::position_of(to), player)
    }

    fn own_read_move(&self, code: &str, player: Player) -> Option<Option<Erased>> {
        Some(self.game().read_move(&self.position, code, player)?.map(|to| self.eraser.erase(to)))
    }
}

impl<G: Game> Theorems for Concrete<G> {
    fn ending(&self) -> Option<&'static str> {
        self.own_game()?.ending()
    }

    fn why_no_value(&self) -> Option<&'static str> {
        self.own_game()?.why_no_value(&self.position)
    }

    fn may_loop(&self) -> bool {
        self.game().may_loop(&self.position)
    }

    fn follower_graph(&self, store: &mut Store) -> Option<Result<FollowerGraph, Stop>> {
        self.own_game()?.follower_graph(&self.position, store)
    }

    fn as_nim_heap(&self) -> Option<UBig> {
        self.game().as_nim_heap(&self.position)
    }

    fn closed_form(&self, store: &mut Store) -> Result<Option<Value>, Stop> {
        let Some(game) = self.own_game() else { return Ok(None) };
        game.closed_form(&self.position, store)
    }

    fn decide(
        &self,
        player: Player,
        is_misere: bool,
        store: &mut Store,
    ) -> Result<Option<Decision<Erased>>, Stop> {
        let Some(game) = self.own_game() else { return Ok(None) };
        let decide = if is_misere { G::decide_misere } else { G::decide };
        Ok(decide(game, &self.position, player, store)?.map(|Decision { fate, method, option }| {
            Decision { fate, method, option: option.map(|option| self.eraser.erase(option)) }
        }))
    }

    fn winning_options(&self, player: Player, is_misere: bool) -> Option<Vec<Erased>> {
        let list = if is_misere { G::misere_winning_options } else { G::winning_options };
        Some(self.eraser.erase_all(list(self.own_game()?, &self.position, player)?))
    }

    fn likely_options(
        &self,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<Erased>, Stop> {
        let Some(game) = self.own_game() else { return Ok(Vec::new()) };
        Ok(self.eraser.erase_all(game.likely_options(&self.position, player, needed, store)?))
    }

    fn reasons(&self, claim: Claim, limits: &Limits) -> Result<Vec<Reason>, Stop> {
        let Some(game) = self.own_game() else { return Ok(Vec::new()) };
        game.reasons(&self.position, claim, limits)
    }
}

impl<G: Game> Searchable for Concrete<G> {
    fn own_options(&self, player: Player) -> Many<'_, Erased> {
        self.eraser.erase_each(self.game().options(&self.position, player).into_iter())
    }

    fn own_sensible_options(&self, player: Player) -> Many<'_, Erased> {
        self.eraser.erase_each(self.game().sensible_options(&self.position, player).into_iter())
    }

    fn split(&self) -> Many<'_, Erased> {
        self.eraser.erase_each(self.game().split(self.position.clone()).into_iter())
    }

    fn symmetry(&self) -> (Erased, bool) {
        let Variant { shares_moves, is_impartial, .. } = *self.variant();
        let (part, is_negative) = representative(self.game(), shares_moves, &self.position);
        (self.eraser.erase(part), is_negative && !is_impartial)
    }

    fn size(&self) -> usize {
        self.game().size(&self.position)
    }

    fn write_parameters(&self, recorder: &mut Recorder) {
        self.game().parameters().hash(recorder);
    }

    fn hash(&self) -> u64 {
        hash(&self.position)
    }

    fn is(&self, other: &dyn AnyPosition) -> bool {
        let Some(same) = (other as &dyn Any).downcast_ref::<Self>() else { return false };
        same.position == self.position
            && (Arc::ptr_eq(&same.eraser.0, &self.eraser.0)
                || other.rules_key() == <dyn AnyPosition>::rules_key(self))
    }

    fn own_for_search(&self) -> Option<Erased> {
        self.game().for_search(&self.position)
    }

    fn stack<'a>(
        &'a self,
        game: GameNumber,
        serials: &'a AnySerials,
        others: &[Erased],
    ) -> Box<dyn PositionStack + 'a> {
        let serials = if Positions::<G>::HAS_KEYS {
            None
        } else {
            serials.get_or_init(|| Box::<Serials<G::Position>>::default()).downcast_ref()
        };
        let mut stack = Positions::new(self.game(), self.variant().shares_moves, game, serials);
        stack.push(&self.position);
        for other in others {
            stack.push(Self::position_of(&**other));
        }
        Box::new(stack)
    }
}
