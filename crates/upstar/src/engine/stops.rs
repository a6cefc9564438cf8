//! Which of the winning moves is best: the one after which play stops at the best number.

use upstar_base::Stop;
use upstar_value::{Dyadic, Player, Value};

use super::decide::Finding;
use super::{Engine, Part, Step, Sum};

/// Who wins is known already, so the moves are ranked only if that takes no more steps than this.
const STEPS_TO_RANK: u64 = 300_000;

impl Sum {
    /// A winning move that no other beats, by its stop or as a game. It is `known` if no other beats that.
    pub(super) fn best_by_stop(
        &self,
        known: Step,
        finding: &Finding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Step, Stop> {
        let best = self.within_reach(finding, engine, |total, engine| {
            let (mut best, mut worth) = (None, self.worth_after(&known, total, player, engine)?);
            for part in self.distinct_parts() {
                for step in self.distinct_moves_in(part, player, &mut engine.store)? {
                    let (stop, value) = self.worth_after(&step, total, player, engine)?;
                    let is_better = player.pick(stop > worth.0, stop < worth.0)
                        || value != worth.1 && engine.store.is_as_good(player, value, worth.1)?;
                    if is_better {
                        (best, worth) = (Some(step), (stop, value));
                    }
                }
            }
            Ok(best)
        })?;
        Ok(best.flatten().unwrap_or(known))
    }

    /// Sorts some moves, the best first, and gives their stops.
    pub(super) fn rank_by_stop(
        &self,
        steps: &mut Vec<Step>,
        finding: &Finding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Vec<Dyadic>, Stop> {
        let stops = self.within_reach(finding, engine, |total, engine| {
            steps
                .iter()
                .map(|step| Ok(self.worth_after(step, total, player, engine)?.0))
                .collect::<Result<Vec<_>, _>>()
        })?;
        let Some(mut stops) = stops else { return Ok(Vec::new()) };
        let mut ranked = Vec::from_iter(stops.drain(..).zip(steps.drain(..)));
        ranked.sort_by(|a, b| player.pick(b.0.cmp(&a.0), a.0.cmp(&b.0)));
        (stops, *steps) = ranked.into_iter().unzip();
        Ok(stops)
    }

    /// Does some work with the sum's value, if that is at hand. In an impartial sum every stop is 0.
    fn within_reach<T>(
        &self,
        finding: &Finding,
        engine: &mut Engine,
        work: impl FnOnce(Value, &mut Engine) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Some(total) = finding
            .worth
            .as_ref()
            .filter(|_| !self.is_impartial(&engine.store) && self.without_pairs().is_none())
        else {
            return Ok(None);
        };
        let found =
            engine.attempt(STEPS_TO_RANK, |engine| work(total.value(&mut engine.store)?, engine));
        if found.as_ref().is_err_and(|&stop| stop == Stop::TooLarge) { Ok(None) } else { found }
    }

    /// The opponent's stop after a move, and the value then.
    fn worth_after(
        &self,
        step: &Step,
        total: Value,
        player: Player,
        engine: &mut Engine,
    ) -> Result<(Dyadic, Value), Stop> {
        let (mut value, store) =
            ([step.after.value(engine)?, self.0[step.part].value(engine)?], &mut engine.store);
        store.spend(if let Part::Game(game) = &step.after {
            16 + game.position.size().min(1 << 20) as u64
        } else {
            16
        })?;
        if self.0.len() > 1 {
            value[0] =
                store.subtract(total, value[1]).and_then(|others| store.add(others, value[0]))?;
        }
        Ok((store.stop(value[0], !player)?, value[0]))
    }
}
