//! Orthodox play in a sum of hot games: by means and temperatures, as if many other games stood by (Siegel, VII.2).

use upstar_base::Stop;
use upstar_games::rules::reason::{MOST_ROWS, brief};
use upstar_value::{Dyadic, Player, Value};

use super::{Explainer, Reason};
use crate::engine::{Engine, Step, Sum};

/// A move in one part that loses nothing when each move elsewhere is worth some temperature.
pub(crate) struct OrthodoxMove {
    step: Step,
    /// Whether it leaves the part hotter than that, so that it must be answered.
    pub(crate) is_sente: bool,
}

impl OrthodoxMove {
    fn in_words(self) -> String {
        format!("{}: {}", if self.is_sente { "sente" } else { "gote" }, brief(self.step.name.words))
    }
}

impl Sum {
    /// The player's orthodox move in a part at temperature `t`, unless she should wait. Sente comes first.
    pub(crate) fn orthodox_move(
        &self,
        part: usize,
        player: Player,
        t: &Dyadic,
        engine: &mut Engine,
    ) -> Result<Option<OrthodoxMove>, Stop> {
        let value = self.0[part].value(engine)?;
        let wall = engine.store.thermograph(value)?.at(player, t);
        let needed = player.pick(&wall + t, &wall - t);
        let mut best: Option<(OrthodoxMove, Value)> = None;
        for step in self.distinct_moves_in(part, player, &mut engine.store)? {
            engine.store.step()?;
            let option = step.after.value(engine)?;
            let after = engine.store.thermograph(option)?;
            let (reached, is_sente) = (after.at(!player, t), after.temperature() > t);
            let is_better = match &best {
                _ if player.pick(reached < needed, reached > needed) => false,
                Some((other, value)) => {
                    is_sente && !other.is_sente
                        || option != *value && engine.store.is_as_good(player, option, *value)?
                }
                None => true,
            };
            if is_better {
                best = Some((OrthodoxMove { step, is_sente }, option));
            }
        }
        Ok(best.map(|best| best.0))
    }
}

impl Explainer<'_> {
    /// The mean and the temperature of each part, and the moves at a temperature: by default that of the hottest part.
    pub(crate) fn orthodox(&mut self, position: &Sum, ambient: Option<Dyadic>) -> Result<(), Stop> {
        let mut graphs = Vec::new();
        for part in &position.0 {
            let value = part.value(self.engine)?;
            graphs.push(self.engine.store.thermograph(value)?);
        }
        let Some(hottest) = (0..graphs.len()).rev().max_by_key(|&part| graphs[part].temperature())
        else {
            return Ok(());
        };
        let heat = graphs[hottest].temperature();
        let mean = graphs.iter().fold(Dyadic::ZERO, |mean, graph| &mean + graph.mean());
        let (t, mut rows) = (ambient.unwrap_or_else(|| heat.clone()), Vec::new());
        for (part, graph) in graphs.iter().enumerate().take(MOST_ROWS + 1) {
            let is_cold = *graph.temperature() < Dyadic::ZERO && t >= Dyadic::ZERO;
            let mut cell = |player| {
                let found = if is_cold {
                    None
                } else {
                    position.orthodox_move(part, player, &t, self.engine)?
                };
                Ok::<_, Stop>(found.map_or("waits".into(), OrthodoxMove::in_words))
            };
            let (left, right) = (cell(Player::Left)?, cell(Player::Right)?);
            let [mean, temperature] = [graph.mean(), graph.temperature()].map(brief);
            rows.push([(part + 1).to_string(), mean, temperature, left, right]);
        }
        let text = format!(
            "The means add up to {}. These moves lose nothing when a move elsewhere is worth {t}, and one is sente if it \
             leaves its part hotter than that.",
            brief(&mean)
        );
        self.say(
            Reason::from(text).with_table(["part", "mean", "temperature", "Left", "Right"], rows),
        );
        for player in Player::BOTH {
            let found = position
                .orthodox_move(hottest, player, &t, self.engine)?
                .filter(|_| t <= *heat && *heat > Dyadic::from(-1));
            self.say(match found {
                Some(found) => format!(
                    "{player}'s orthodox move is in the hottest part: {}.",
                    brief(position.words(&found.step))
                ),
                None if t > *heat => format!(
                    "No part is as hot as {t}, so {player} plays elsewhere, after any sente move."
                ),
                None => format!("Every part is an integer, so each move costs {player} one."),
            });
        }
        if *heat <= Dyadic::ZERO {
            self.say("Nothing is hot here, so who wins may turn on infinitesimals, which orthodox play ignores. `solve` does not.");
        }
        Ok(())
    }
}
