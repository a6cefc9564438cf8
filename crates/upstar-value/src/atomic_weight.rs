//! Atomic weight: how many ups a game is worth, beside a remote star.
//!
//! It is `{weight(G^L) - 2 | weight(G^R) + 2}`, unless that is an integer. Then it is 0 if the
//! game is confused with remote stars, and otherwise the integer between those options that is
//! best for the player who is ahead of them (Conway and Norton).
//!
//! That is a theorem for all-small games. In any other infinitesimal we count each number but 0 as
//! very many ups, and check the result against the definition.

use dashu_int::{IBig, UBig};
use upstar_base::Stop;

use super::memo::Memo;
use super::{Compact, Dyadic, Player, Store, Value};

impl Store {
    /// The atomic weight: the `w` for which the game, beside a remote star, plays like `w` ups.
    /// Every all-small game has one. It is `None` for a game that is not infinitesimal, and where
    /// the calculus of atomic weights gives no such `w`.
    pub fn atomic_weight(&mut self, g: Value) -> Result<Option<Value>, Stop> {
        for player in Player::BOTH {
            if self.stop(g, player)? != Dyadic::ZERO {
                return Ok(None);
            }
        }
        let mut calculus = Calculus { game: g, weight_of_number: None };
        let weight = calculus.weight(&mut Memo::new(), self, g)?;
        let is_all_small = calculus.weight_of_number.is_none();
        Ok((is_all_small || self.has_atomic_weight(g, weight)?).then_some(weight))
    }

    /// The definition: beside a remote star, the game is within one up of that many ups.
    fn has_atomic_weight(&mut self, g: Value, weight: Value) -> Result<bool, Stop> {
        let up = self.compact(Compact::default().with(1, 0u8))?;
        let (down, ups) = (self.negate(up)?, self.norton(weight, up)?);
        let rest = self.subtract(g, ups)?;
        Ok(self.stars_as_good(rest, down)?[Player::Left].all_others
            && self.stars_as_good(rest, up)?[Player::Right].all_others)
    }

    /// One step of the calculus, given the weights of each player's options.
    fn weight_from_options(&mut self, g: Value, mut sides: [Vec<Value>; 2]) -> Result<Value, Stop> {
        for player in Player::BOTH {
            let cost = self.number(player.pick(-2, 2))?;
            for weight in &mut sides[player] {
                *weight = self.add(*weight, cost)?;
            }
        }
        let weight = self.form(&sides[0], &sides[1])?;
        if self.as_integer(weight).is_none() {
            return Ok(weight);
        }
        let stars = self.stars_as_good(g, Value::ZERO)?;
        match Player::BOTH.into_iter().find(|&player| stars[player].all_others) {
            Some(ahead) => self.best_integer(ahead, &sides[!ahead]),
            None => Ok(Value::ZERO),
        }
    }

    /// The integer best for the player among those that no option of the opponent matches.
    fn best_integer(&mut self, player: Player, replies: &[Value]) -> Result<Value, Stop> {
        let mut bounds = Vec::new();
        for &reply in replies {
            let section = self.section(reply, player)?;
            let is_just_below = section.stop.exponent() == 0 && !section.above;
            let below = section.stop.floor_scaled(0) - u8::from(is_just_below);
            bounds.push(below + player.pick(IBig::ZERO, IBig::ONE));
        }
        let best = player.pick(bounds.iter().min(), bounds.iter().max());
        self.number(best.expect("both players can move").clone())
    }
}

/// The atomic weights of the all-small values of one store.
#[derive(Default)]
pub struct AtomicWeights(Memo<Value, Option<Value>>);

impl AtomicWeights {
    /// The atomic weight of a value, unless it is not all-small.
    pub fn of(&mut self, g: Value, store: &mut Store) -> Result<Option<Value>, Stop> {
        all_small_weight(&mut self.0, store, g)
    }
}

fn all_small_weight(
    memo: &mut Memo<Value, Option<Value>>,
    store: &mut Store,
    g: Value,
) -> Result<Option<Value>, Stop> {
    memo.get(store, g, |memo, store| {
        if let Some(compact) = store.as_compact(g).cloned() {
            return compact.number.is_zero().then(|| store.number(compact.ups)).transpose();
        }
        let mut weights = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for option in store.stored_options(g, player).to_vec() {
                let Some(weight) = all_small_weight(memo, store, option)? else { return Ok(None) };
                weights[player].push(weight);
            }
        }
        store.weight_from_options(g, weights).map(Some)
    })
}

/// The recursion over the subpositions of one game.
struct Calculus {
    game: Value,
    /// The ups that a positive number counts as, once any number but 0 has been met.
    weight_of_number: Option<UBig>,
}

impl Calculus {
    fn weight(
        &mut self,
        memo: &mut Memo<Value, Value>,
        store: &mut Store,
        g: Value,
    ) -> Result<Value, Stop> {
        if let Some(compact) = store.as_compact(g) {
            let ups = match compact.number.cmp(&Dyadic::ZERO) as i8 {
                0 => compact.ups.clone(),
                sign => IBig::from(sign) * IBig::from(self.weight_of_number(store)?),
            };
            return store.number(ups);
        }
        memo.get(store, g, |memo, store| {
            let mut weights = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in store.stored_options(g, player).to_vec() {
                    weights[player].push(self.weight(memo, store, option)?);
                }
            }
            store.weight_from_options(g, weights)
        })
    }

    /// Each move costs two ups, so this many outweigh all that play from the game can gain or lose.
    fn weight_of_number(&mut self, store: &mut Store) -> Result<UBig, Stop> {
        let ups = match self.weight_of_number.take() {
            Some(ups) => ups,
            None => store.birthday(self.game)? * 4u8 + 8u8,
        };
        Ok(self.weight_of_number.insert(ups).clone())
    }
}
