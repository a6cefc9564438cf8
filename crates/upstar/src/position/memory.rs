//! What is known of a game, shared by a position and all that follow from it.

use std::any::Any;

use upstar_base::Stop;
use upstar_games::search::Known;
use upstar_value::{Player, Store, Value};

use super::mixed::{Mixed, Signed};
use super::placed::Shared;

#[derive(Default)]
pub(super) struct Memory {
    /// For a game with searches of its own. Its type is hidden, so that no other game compiles it.
    own: Option<Box<dyn Any + Send>>,
    /// For the others.
    shared: Option<Box<Known<Signed>>>,
    pub(super) has_been_searched: bool,
}

impl Memory {
    pub(super) fn own<P: Send + 'static>(&mut self) -> &mut Known<P> {
        let own = self.own.get_or_insert_with(|| Box::<Known<P>>::default());
        own.downcast_mut().expect("a memory serves one game")
    }

    pub(super) fn shared_value(
        &mut self,
        placed: Shared,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        let (known, rules, position) = self.shared(placed);
        match rules.is_impartial {
            true => known.impartial_value(&rules, position, store),
            false => known.partizan_value(&rules, position, store),
        }
    }

    pub(super) fn wins_shared(
        &mut self,
        placed: Shared,
        plus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let (known, rules, position) = self.shared(placed);
        match rules.is_impartial {
            true => known.wins_impartial(&rules, (vec![position], plus), player, store),
            false => known.wins_partizan(&rules, (vec![position], plus), player, store),
        }
    }

    pub(super) fn forget(&mut self) {
        (self.own, self.shared) = (None, None);
    }

    fn shared(&mut self, placed: Shared) -> (&mut Known<Signed>, Mixed, Signed) {
        let rules = Mixed { is_impartial: placed.is_impartial() };
        (self.shared.get_or_insert_default(), rules, Signed { placed, is_negative: false })
    }
}
