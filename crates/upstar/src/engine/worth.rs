//! The value of a sum, with its nimbers kept apart.
//!
//! A game plus a large nimber can have a huge canonical form, as a tiny plus `*1000000` does.
//! Who wins it is cheap all the same.

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_value::{Player, Stars, Store, Value};

/// `rest + *star`.
#[derive(Clone)]
pub(crate) struct Worth {
    pub(super) rest: Value,
    pub(crate) star: UBig,
}

impl Worth {
    pub(super) const ZERO: Self = Self { rest: Value::ZERO, star: UBig::ZERO };

    /// The sum of many values.
    pub(super) fn of(values: &[Value], store: &mut Store) -> Result<Self, Stop> {
        let (simple, others): (Vec<_>, Vec<_>) =
            values.iter().partition(|&&value| store.as_number_and_star(value).is_some());
        let start = Self::ZERO.plus(store.sum(simple)?, store)?;
        start.plus(store.sum(others)?, store)
    }

    pub(super) fn plus(&self, value: Value, store: &mut Store) -> Result<Self, Stop> {
        let (value, star) = match store.as_number_and_star(value) {
            Some(compact) => (store.number(compact.number)?, compact.star),
            None => (value, UBig::ZERO),
        };
        Ok(Self { rest: store.add(self.rest, value)?, star: star ^ &self.star })
    }

    pub(super) fn minus(&self, value: Value, store: &mut Store) -> Result<Self, Stop> {
        store.negate(value).and_then(|negative| self.plus(negative, store))
    }

    pub(super) fn value(&self, store: &mut Store) -> Result<Value, Stop> {
        store.nimber(self.star.clone()).and_then(|star| store.add(self.rest, star))
    }

    /// Whether the player wins the sum of this and `value`, moving second.
    pub(crate) fn wins_second_with(
        &self,
        value: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let needed = store.negate(self.rest)?;
        match self.star.is_zero() {
            true => store.is_as_good(player, value, needed),
            false => Ok(store.stars_as_good(value, needed)?[player].contains(&self.star)),
        }
    }

    /// An option of the player in `value` that wins its sum with this.
    pub(super) fn winning_option(
        &self,
        value: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Value>, Stop> {
        if let Some(compact) = store.as_number_and_star(value) {
            let number = store.number(compact.number.clone())?;
            let star = self.plus(number, store)?.winning_changes(player, store)?.least();
            let star = star.filter(|star| *star < compact.star);
            return star.map(|star| store.compact(compact.with(0, star))).transpose();
        }
        for option in store.options(value, player)? {
            if self.wins_second_with(option, player, store)? {
                return Ok(Some(option));
            }
        }
        Ok(None)
    }

    /// The nimbers that, added to this, make it a win for the player moving second.
    pub(super) fn winning_changes(&self, player: Player, store: &mut Store) -> Result<Stars, Stop> {
        Ok(store.stars_as_good(self.rest, Value::ZERO)?[player].plus(&self.star))
    }
}
