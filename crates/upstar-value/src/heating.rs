//! Heating, overheating and Norton's product: a bonus for every move (Siegel, II.3 and II.5).
//!
//! They differ in the bonus, and in the subpositions at which they stop.

use upstar_base::Stop;

use super::memo::Memo;
use super::{Form, Player, Store, Value};

impl Store {
    /// `g` heated by `t`: itself if it is a number, and otherwise
    /// `{g^L heated + t | g^R heated - t}`.
    pub fn heat(&mut self, g: Value, t: Value) -> Result<Value, Stop> {
        if t == Value::ZERO {
            return Ok(g);
        }
        Heating { unit: None, bonuses: &[t] }.heat(&mut Memo::new(), self, g)
    }

    /// `g` overheated from `s` to `t`: that many copies of `s` if it is an integer, and otherwise
    /// `{g^L overheated + t | g^R overheated - t}`.
    pub fn overheat(&mut self, g: Value, s: Value, t: Value) -> Result<Value, Stop> {
        if t == Value::ZERO && s == self.number(1)? {
            return Ok(g);
        }
        Heating { unit: Some(s), bonuses: &[t] }.heat(&mut Memo::new(), self, g)
    }

    /// Norton's product: `g` overheated from `unit` to `unit + i`, for every incentive `i` of the
    /// unit. It is linear in `g` when the unit is positive.
    pub fn norton(&mut self, g: Value, unit: Value) -> Result<Value, Stop> {
        if let Some(count) = self.as_integer(g) {
            return self.times(count.clone(), unit);
        }
        let incentives = self.incentives(unit)?.into_iter();
        match &incentives.map(|gain| self.add(unit, gain)).collect::<Result<Vec<_>, _>>()?[..] {
            &[bonus] => self.overheat(g, unit, bonus),
            bonuses => Heating { unit: Some(unit), bonuses }.heat(&mut Memo::new(), self, g),
        }
    }
}

struct Heating<'a> {
    /// What 1 becomes. With none, every number stays as it is.
    unit: Option<Value>,
    /// The player who moves takes any one of these.
    bonuses: &'a [Value],
}

impl Heating<'_> {
    fn heat(
        &self,
        memo: &mut Memo<Value, Value>,
        store: &mut Store,
        g: Value,
    ) -> Result<Value, Stop> {
        match (self.unit, store.as_integer(g)) {
            (None, _) if store.as_number(g).is_some() => return Ok(g),
            (Some(unit), Some(count)) => return store.times(count.clone(), unit),
            _ => {}
        }
        memo.get(store, g, |memo, store| {
            let mut form = Form::default();
            for player in Player::BOTH {
                for option in store.options(g, player)? {
                    let heated = self.heat(memo, store, option)?;
                    for &bonus in self.bonuses {
                        store.step()?;
                        let bonus = player.pick(bonus, store.negate(bonus)?);
                        let option = store.add(heated, bonus)?;
                        store.offer(&mut form, player, option)?;
                    }
                }
            }
            store.reduce(form)
        })
    }
}
