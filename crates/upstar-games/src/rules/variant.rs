//! A game as it is, or with either player allowed to make any move.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_search::{KeyWords, Keyed, MarginQuery, Notes, OrderWeights};
use upstar_value::{Margin, Player, Store, Value};

use super::{Game, KeyKind, MoveName, Ruleset, Symmetry};

/// One type serves both, so that less is compiled for each game.
pub struct Variant<G> {
    pub game: Arc<G>,
    /// Game trees stay alike when all moves are shared, but theorems about values do not hold.
    pub shares_moves: bool,
}

impl<G> Variant<G> {
    /// The players whose moves `player` may make.
    #[inline]
    pub fn movers(&self, player: Player) -> impl Iterator<Item = Player> + use<G> {
        [player, !player].into_iter().take(1 + usize::from(self.shares_moves))
    }
}

impl<G: Game> Variant<G> {
    /// The name of one of `mover`'s moves, which says whose it is if the other's could be meant.
    pub fn name_move(&self, from: &G::Position, to: &G::Position, mover: Player) -> MoveName {
        let mut name = self.game.name_move(from, to, mover);
        if G::SHARES_CODES && self.shares_moves && !self.game.is_impartial() {
            name.code += mover.pick("_L", "_R");
            name.words += mover.pick(", as Left", ", as Right");
        }
        name
    }

    /// An option for each move of the player, or of either player. A move that is open to both, with
    /// the same name and the same result, comes once.
    pub fn each_move_once<'a>(
        &'a self,
        from: &'a G::Position,
        player: Option<Player>,
    ) -> impl Iterator<Item = G::Position> + 'a {
        let first = player.unwrap_or(Player::Left);
        let is_joint = (player.is_none() || self.shares_moves) && !self.game.is_impartial();
        let moves = [first, !first].into_iter().take(1 + usize::from(is_joint)).flat_map(|mover| {
            self.game.options(from, mover).into_iter().map(move |to| (mover, to))
        });
        // Equal positions may remember different moves.
        let mut unmatched = HashMap::<_, SmallVec<[G::Position; 1]>>::new();
        moves.filter_map(move |(mover, to)| {
            let code = |to, mover| self.game.name_move(from, to, mover).code;
            if is_joint && mover == first {
                unmatched.entry(to.clone()).or_default().push(to.clone());
            } else if let Some(alike) = unmatched.get_mut(&to)
                && let Some(same) =
                    alike.iter().position(|pos| code(pos, first) == code(&to, mover))
            {
                alike.swap_remove(same);
                return None;
            }
            Some(to)
        })
    }
}

impl<G: Game> Ruleset for Variant<G> {
    type Position = G::Position;
    const KEYS: KeyKind = G::KEYS;

    #[inline]
    fn options(
        &self,
        position: &G::Position,
        player: Player,
    ) -> impl IntoIterator<Item = G::Position> {
        self.movers(player).flat_map(|mover| self.game.options(position, mover))
    }

    fn is_impartial(&self) -> bool {
        self.shares_moves || self.game.is_impartial()
    }

    #[inline]
    fn split(&self, position: G::Position) -> impl IntoIterator<Item = G::Position> {
        self.game.split(position)
    }

    #[inline]
    fn symmetry(&self, part: G::Position) -> Symmetry<G::Position> {
        self.game.symmetry(if self.shares_moves { self.game.colourless(part) } else { part })
    }

    #[inline]
    fn size(&self, part: &G::Position) -> usize {
        self.game.size(part)
    }

    #[inline]
    fn number(&self, part: &G::Position) -> Option<u32> {
        self.game.number(part)
    }

    #[inline]
    fn closed_form(&self, part: &G::Position, store: &mut Store) -> Result<Option<Value>, Stop> {
        if self.shares_moves { Ok(None) } else { self.game.closed_form(part, store) }
    }

    #[inline]
    fn sensible_options(
        &self,
        position: &G::Position,
        player: Player,
    ) -> impl IntoIterator<Item = G::Position> {
        match self.shares_moves {
            true => either::Left(self.options(position, player).into_iter()),
            false => either::Right(self.game.sensible_options(position, player).into_iter()),
        }
    }

    #[inline(always)]
    fn visit_options<E>(
        &self,
        position: &G::Position,
        player: Player,
        mut visit: impl FnMut(G::Position) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.shares_moves {
            return self.game.visit_options(position, player, visit);
        }
        self.movers(player).try_for_each(|mover| {
            self.game.options(position, mover).into_iter().try_for_each(&mut visit)
        })
    }

    fn order_weights(&self) -> OrderWeights {
        self.game.order_weights()
    }

    #[inline]
    fn bounds(
        &self,
        position: &G::Position,
        player: Player,
    ) -> impl IntoIterator<Item = impl IntoIterator<Item = G::Position>> {
        (!self.shares_moves).then(|| self.game.bounds(position, player)).into_iter().flatten()
    }

    #[inline]
    fn key(&self, part: &G::Position) -> impl Keyed {
        self.game.key(part)
    }

    #[inline]
    fn alias(&self, part: &G::Position, notes: &mut Notes) -> Option<Symmetry<KeyWords>> {
        let mut alias = self.game.alias(part, notes)?;
        if self.shares_moves {
            alias = alias.map(KeyWords::with_shared_moves);
        }
        Some(alias)
    }

    #[inline]
    fn own_nimber(
        &self,
        part: &G::Position,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        if self.shares_moves { Ok(None) } else { self.game.own_nimber(part, notes, store) }
    }

    #[inline]
    fn margins(
        &self,
        part: &G::Position,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<[Margin; 2]>, Stop> {
        if self.shares_moves { Ok(None) } else { self.game.margins(part, notes, store) }
    }

    #[inline]
    fn sure_wins(
        &self,
        part: &G::Position,
        options: &[G::Position],
        query: &mut MarginQuery,
        store: &mut Store,
    ) -> Result<(), Stop> {
        if self.shares_moves { Ok(()) } else { self.game.sure_wins(part, options, query, store) }
    }

    #[inline]
    fn move_ranks(&self, part: &G::Position, player: Player) -> impl Fn(&G::Position) -> i32 {
        let rank = (!self.shares_moves).then(|| self.game.move_ranks(part, player));
        move |option| rank.as_ref().map_or(0, |rank| rank(option))
    }

    #[inline]
    fn move_order(&self, position: &G::Position, player: Player) -> i32 {
        if self.shares_moves { 0 } else { self.game.move_order(position, player) }
    }
}
