//! Cooling: a tax on every move, until the game is frozen to its mean.
//!
//! It is linear and keeps the order, and to cool by `t` and then by `u >= 0` is to cool by `t + u`.

use upstar_base::Stop;

use super::memo::Memo;
use super::thermograph::Thermographs;
use super::{Dyadic, Store, Value};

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
        let mut cooling = Cooling { t, taxes, thermographs: Thermographs::from_zero() };
        cooling.cool(&mut Memo::new(), self, g).map(Some)
    }

    /// `g` cooled by its own temperature. An integer stays as it is.
    pub fn freeze(&mut self, g: Value) -> Result<Value, Stop> {
        let temperature = self.temperature(g)?;
        Ok(self.cool(g, &temperature)?.unwrap_or(g))
    }
}

struct Cooling<'a> {
    t: &'a Dyadic,
    /// What is added to each player's options.
    taxes: [Value; 2],
    thermographs: Thermographs,
}

impl Cooling<'_> {
    fn cool(
        &mut self,
        memo: &mut Memo<Value, Value>,
        store: &mut Store,
        g: Value,
    ) -> Result<Value, Stop> {
        memo.get(store, g, |memo, store| {
            if self.thermographs.temperature(store, g)? < *self.t {
                let mean = self.thermographs.mean(store, g)?;
                return store.number(mean);
            }
            store.form_of_images(g, |store, player, option| {
                let cooled = self.cool(memo, store, option)?;
                store.add(cooled, self.taxes[player])
            })
        })
    }
}
