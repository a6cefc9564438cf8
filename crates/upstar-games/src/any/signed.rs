//! Positions of different games as one ruleset, so that the same search serves their sums.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use super::Erased;
use crate::rules::{Ruleset, Symmetry};

/// A position of any game, or its negative.
#[derive(Clone)]
pub struct Signed {
    pub position: Erased,
    pub is_negative: bool,
}

impl Signed {
    /// The player whose moves `player` makes here.
    pub fn role(&self, player: Player) -> Player {
        if self.is_negative { !player } else { player }
    }

    /// Whether each player makes the other's moves, and that makes a difference.
    pub fn is_negated(&self) -> bool {
        self.is_negative && !self.position.is_impartial()
    }

    /// Another position, with the same sign.
    pub fn at(&self, position: Erased) -> Self {
        Self { position, is_negative: self.is_negative }
    }

    pub(super) fn signed(&self, value: Value, store: &mut Store) -> Result<Value, Stop> {
        if self.is_negative { store.negate(value) } else { Ok(value) }
    }
}

impl From<Erased> for Signed {
    fn from(position: Erased) -> Self {
        Self { position, is_negative: false }
    }
}

impl PartialEq for Signed {
    fn eq(&self, other: &Self) -> bool {
        self.is_negative == other.is_negative && self.position.is(&*other.position)
    }
}

impl Eq for Signed {}

impl Hash for Signed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.position.hash());
    }
}

/// It passes on every hook but `number`: the parts of two games may have the same.
pub(super) struct Mixed {
    pub(super) is_impartial: bool,
}

impl Ruleset for Mixed {
    type Position = Signed;

    /// Only normal play is searched this way.
    fn options(&self, game: &Signed, player: Player) -> impl IntoIterator<Item = Signed> {
        game.position.sensible_options(game.role(player)).map(|option| game.at(option))
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn split(&self, game: Signed) -> impl IntoIterator<Item = Signed> {
        Vec::from_iter(game.position.split().map(|part| game.at(part)))
    }

    fn symmetry(&self, game: Signed) -> Symmetry<Signed> {
        let (position, is_negative) = game.position.symmetry();
        let part = Signed::from(position);
        if is_negative == game.is_negative {
            Symmetry::Same(part)
        } else {
            Symmetry::Negative(part)
        }
    }

    fn size(&self, game: &Signed) -> usize {
        game.position.size()
    }

    fn closed_form(&self, game: &Signed, store: &mut Store) -> Result<Option<Value>, Stop> {
        game.position.closed_form(store)?.map(|value| game.signed(value, store)).transpose()
    }

    fn bounds(
        &self,
        game: &Signed,
        player: Player,
    ) -> impl IntoIterator<Item = impl IntoIterator<Item = Signed>> {
        let bounds = game.position.bounds(game.role(player)).into_iter();
        bounds.map(|sum| sum.into_iter().map(|position| game.at(position)))
    }

    fn layers(&self, game: &Signed, player: Player) -> usize {
        game.position.layers(game.role(player))
    }

    fn cut(&self, game: &Signed, player: Player, layers: Range<usize>) -> Signed {
        game.at(game.position.cut(game.role(player), layers))
    }

    fn lead(&self, game: &Signed, player: Player) -> Option<i32> {
        game.position.lead(game.role(player))
    }

    fn move_order(&self, game: &Signed, player: Player) -> i32 {
        game.position.move_order(game.role(player))
    }
}
