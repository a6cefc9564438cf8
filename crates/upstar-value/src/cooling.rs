//! Cooling: a tax on every move, until the game is frozen to its mean.
//!
//! It is linear and keeps the order, and to cool by `t` and then by `u >= 0` is to cool by `t + u`.

use upstar_base::Stop;

use super::memo::Memo;
use super::thermograph::Thermographs;
use super::{Dyadic, Form, Player, Store, Value};

impl Store {
    /// `g` cooled by `t`: its mean if `t` is above its temperature, and otherwise
    /// `{g^L cooled - t | g^R cooled + t}`. It is `None` unless `t` is above -1.
    pub fn cool(&mut self, g: Value, t: &Dyadic) -> Result<Option<Value>, Stop> {
        if *t <= Dyadic::from(-1) {
            return Ok(None);
        }
        if t.is_zero() {
            return Ok(Some(g));
        }
        let taxes = [self.number(-t)?, self.number(t.clone())?];
        let mut thermographs = Thermographs::default();
        let mut frozen = |store: &mut Self, g| match thermographs.temperature(store, g)? < *t {
            true => thermographs.mean(store, g).map(Some),
            false => Ok(None),
        };
        taxed(&mut Memo::new(), self, g, taxes, &mut frozen).map(Some)
    }

    /// `g` cooled by its own temperature. An integer stays as it is.
    pub fn freeze(&mut self, g: Value) -> Result<Value, Stop> {
        let temperature = self.temperature(g)?;
        Ok(self.cool(g, &temperature)?.unwrap_or(g))
    }
}

/// The number to which a subposition is frozen, or `None` if play goes on in it.
type Frozen<'a> = dyn FnMut(&mut Store, Value) -> Result<Option<Dyadic>, Stop> + 'a;

/// `g` with a number for each frozen subposition, and the player's tax added to each move elsewhere.
pub(super) fn taxed(
    memo: &mut Memo<Value, Value>,
    store: &mut Store,
    g: Value,
    taxes: [Value; 2],
    frozen: &mut Frozen,
) -> Result<Value, Stop> {
    memo.get(store, g, |memo, store| {
        if let Some(number) = frozen(store, g)? {
            return store.number(number);
        }
        let mut form = Form::default();
        for player in Player::BOTH {
            for option in store.options(g, player)? {
                store.step()?;
                let option = taxed(memo, store, option, taxes, frozen)?;
                let option = store.add(option, taxes[player])?;
                store.offer(&mut form, player, option)?;
            }
        }
        store.reduce(form)
    })
}
