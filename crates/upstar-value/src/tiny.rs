//! Tinies and minies: `Tiny(G)` is `{0 || 0 | -G}`, and `Miny(G)` is its negative.

use upstar_base::Stop;

use super::thermograph::Thermographs;
use super::{Dyadic, Player, Store, Value};

/// A number plus a tiny, which favours Left, or plus a miny, which favours Right.
pub(super) struct Tiny {
    pub(super) number: Dyadic,
    pub(super) favoured: Player,
    pub(super) subscript: Value,
}

impl Store {
    /// `Tiny(g)`, which is `{0 || 0 | -g}`.
    pub fn tiny(&mut self, g: Value) -> Result<Value, Stop> {
        let threat = self.negate(g)?;
        let reply = self.form(&[Value::ZERO], &[threat])?;
        self.form(&[Value::ZERO], &[reply])
    }

    /// The value as a number plus a tiny or a miny whose subscript has a positive mean.
    pub(super) fn as_tiny(
        &mut self,
        value: Value,
        thermographs: &mut Thermographs,
    ) -> Result<Option<Tiny>, Stop> {
        for favoured in Player::BOTH {
            let sides = |game| [favoured, !favoured].map(|who| self.stored_options(game, who));
            let [&[base], &[reply]] = sides(value) else { continue };
            let [&[answer], &[threat]] = sides(reply) else { continue };
            let Some(number) = self.as_number(base).filter(|_| answer == base).cloned() else {
                continue;
            };
            // The mean lies between the stops, which are known already.
            let mut bound = self.stop(threat, favoured)?;
            if bound == number {
                bound = thermographs.mean(self, threat)?;
            }
            if favoured.pick(bound < number, bound > number) {
                let [high, low] = favoured.pick([base, threat], [threat, base]);
                return Ok(Some(Tiny { number, favoured, subscript: self.subtract(high, low)? }));
            }
        }
        Ok(None)
    }
}
