//! Positions of different games as one ruleset, so that the same search serves their sums.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use upstar_base::Stop;
use upstar_games::rules::{Ruleset, Symmetry};
use upstar_value::{Player, Store, Value};

use super::placed::Shared;

/// A position of any game, or its negative.
#[derive(Clone)]
pub(crate) struct Signed {
    pub(crate) placed: Shared,
    pub(crate) is_negative: bool,
}

impl Signed {
    /// The player whose moves `player` makes here.
    pub(crate) fn role(&self, player: Player) -> Player {
        if self.is_negative { !player } else { player }
    }

    /// Another position, with the same sign.
    pub(crate) fn at(&self, placed: Shared) -> Self {
        Self { placed, is_negative: self.is_negative }
    }

    pub(super) fn signed(&self, value: Value, store: &mut Store) -> Result<Value, Stop> {
        if self.is_negative { store.negate(value) } else { Ok(value) }
    }

    pub(crate) fn value(&self, store: &mut Store) -> Result<Value, Stop> {
        self.placed.value(store).and_then(|value| self.signed(value, store))
    }
}

impl PartialEq for Signed {
    fn eq(&self, other: &Self) -> bool {
        self.is_negative == other.is_negative && self.placed.is(&*other.placed)
    }
}

impl Eq for Signed {}

impl Hash for Signed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.placed.hash());
    }
}

/// It passes on every hook but `number`: the parts of two games may have the same.
pub(super) struct Mixed {
    pub(super) is_impartial: bool,
}

impl Ruleset for Mixed {
    type Position = Signed;

    /// Only normal play is searched this way.
    fn options(&self, it: &Signed, player: Player) -> impl IntoIterator<Item = Signed> {
        it.placed.sensible_options(it.role(player)).map(|option| it.at(option))
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn split(&self, it: Signed) -> impl IntoIterator<Item = Signed> {
        Vec::from_iter(it.placed.split().map(|part| it.at(part)))
    }

    fn symmetry(&self, it: Signed) -> Symmetry<Signed> {
        let (placed, is_negative) = it.placed.symmetry();
        let part = Signed { placed, is_negative: false };
        if is_negative == it.is_negative { Symmetry::Same(part) } else { Symmetry::Negative(part) }
    }

    fn size(&self, it: &Signed) -> usize {
        it.placed.size()
    }

    fn closed_form(&self, it: &Signed, store: &mut Store) -> Result<Option<Value>, Stop> {
        it.placed.closed_form(store)?.map(|value| it.signed(value, store)).transpose()
    }

    fn bounds(
        &self,
        it: &Signed,
        player: Player,
    ) -> impl IntoIterator<Item = impl IntoIterator<Item = Signed>> {
        let bounds = it.placed.bounds(it.role(player)).into_iter();
        bounds.map(|sum| sum.into_iter().map(|position| it.at(position)))
    }

    fn layers(&self, it: &Signed, player: Player) -> usize {
        it.placed.layers(it.role(player))
    }

    fn cut(&self, it: &Signed, player: Player, layers: Range<usize>) -> Signed {
        it.at(it.placed.cut(it.role(player), layers))
    }

    fn lead(&self, it: &Signed, player: Player) -> Option<i32> {
        it.placed.lead(it.role(player))
    }

    fn promise(&self, it: &Signed, player: Player) -> i32 {
        it.placed.promise(it.role(player))
    }
}
