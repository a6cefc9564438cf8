//! Operations that go by the moves of canonical forms, and so do not respect sums.

use dashu_int::UBig;
use upstar_base::Stop;

use super::memo::Memo;
use super::{Compact, Outcome, Player, Store, Value};

impl Store {
    /// The game in which a move is made in both `g` and `h`, each in canonical form.
    pub fn conjunctive_sum(&mut self, g: Value, h: Value) -> Result<Value, Stop> {
        self.compound([g, h], false, &mut Memo::new())
    }

    /// The game in which a move is made in `g`, in `h` or in both, each in canonical form.
    pub fn selective_sum(&mut self, g: Value, h: Value) -> Result<Value, Stop> {
        self.compound([g, h], true, &mut Memo::new())
    }

    fn compound(
        &mut self,
        pair: [Value; 2],
        may_stay: bool,
        memo: &mut Memo<[Value; 2], Value>,
    ) -> Result<Value, Stop> {
        memo.get(self, pair, |memo, store| {
            let mut options = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                let [mut gs, mut hs] =
                    [store.options(pair[0], player)?, store.options(pair[1], player)?];
                gs.extend(may_stay.then_some(pair[0]));
                hs.extend(may_stay.then_some(pair[1]));
                for &g in &gs {
                    for &h in hs.iter().filter(|&&h| [g, h] != pair) {
                        store.step()?;
                        options[player].push(store.compound([g, h], may_stay, memo)?);
                    }
                }
            }
            store.form(&options[0], &options[1])
        })
    }

    /// The game whose options are the companions of those of the canonical form `g`, and in which a player who wins `g` moving
    /// second may also move to 0.
    pub fn companion(&mut self, g: Value) -> Result<Value, Stop> {
        self.companion_with(g, &mut Memo::new())
    }

    fn companion_with(&mut self, g: Value, memo: &mut Memo<Value, Value>) -> Result<Value, Stop> {
        // With ups, as without, the rule exchanges 0 and `*` and keeps the other nimbers.
        if let Some(compact) = self.as_compact(g).filter(|compact| compact.number.is_zero()) {
            let star = if compact.star < UBig::from(2u8) {
                &compact.star ^ UBig::ONE
            } else {
                compact.star.clone()
            };
            return self.compact(Compact { star, ..compact.clone() });
        }
        memo.get(self, g, |memo, store| {
            let mut options = [store.options(g, Player::Left)?, store.options(g, Player::Right)?];
            for player in Player::BOTH {
                for option in &mut options[player] {
                    *option = store.companion_with(*option, memo)?;
                }
                if store.outcome(g) == player.pick(Outcome::Left, Outcome::Right) {
                    options[player].push(Value::ZERO);
                }
            }
            store.form(&options[0], &options[1])
        })
    }

    /// How many ends the tree of the canonical form has, if play stops at each number.
    pub fn stop_count(&mut self, g: Value) -> Result<UBig, Stop> {
        self.stop_count_with(g, &mut Memo::new())
    }

    fn stop_count_with(&mut self, g: Value, memo: &mut Memo<Value, UBig>) -> Result<UBig, Stop> {
        if self.as_number(g).is_some() {
            return Ok(UBig::ONE);
        }
        memo.get(self, g, |memo, store| {
            let options =
                [store.options(g, Player::Left)?, store.options(g, Player::Right)?].concat();
            store.spend(options.len() as u64)?;
            options.into_iter().map(|option| store.stop_count_with(option, memo)).sum()
        })
    }
}
