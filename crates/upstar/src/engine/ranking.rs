//! Which of the winning moves is best: the one after which play stops at the best number.

use upstar_base::Stop;
use upstar_base::sort::sort_by;
use upstar_value::{Dyadic, Player, Value};

use super::{Engine, FirstPlayerFinding, Step, Sum};

/// Who wins is known already, so the moves are ranked only if that takes no more steps than this.
const STEPS_TO_RANK: u64 = 300_000;

impl Sum {
    /// A winning move that no other beats, by its stop or as a game. It is `known` if no other beats that.
    pub(super) fn best_by_stop(
        &self,
        known: Step,
        finding: &FirstPlayerFinding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Step, Stop> {
        let best = self.with_value(finding, engine, |total, engine| {
            let mut best = None;
            let (mut best_stop, mut best_value) =
                self.stop_and_value_after(&known, total, player, engine)?;
            for part in self.distinct_parts() {
                for step in self.distinct_moves_in(part, player, &mut engine.store)? {
                    let (stop, value) = self.stop_and_value_after(&step, total, player, engine)?;
                    let is_better = player.pick(stop > best_stop, stop < best_stop)
                        || value != best_value
                            && engine.store.is_as_good(player, value, best_value)?;
                    if is_better {
                        (best, best_stop, best_value) = (Some(step), stop, value);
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
        finding: &FirstPlayerFinding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Vec<Dyadic>, Stop> {
        let stops = self.with_value(finding, engine, |total, engine| {
            let stop = |step| Ok(self.stop_and_value_after(step, total, player, engine)?.0);
            steps.iter().map(stop).collect::<Result<Vec<_>, _>>()
        })?;
        let Some(mut stops) = stops else { return Ok(Vec::new()) };
        let mut ranked = Vec::from_iter(stops.drain(..).zip(steps.drain(..)));
        sort_by(&mut ranked, |a, b| player.pick(b.0.cmp(&a.0), a.0.cmp(&b.0)));
        (stops, *steps) = ranked.into_iter().unzip();
        Ok(stops)
    }

    /// Does some work with the sum's value, if that is at hand. In an impartial sum every stop is 0.
    fn with_value<T>(
        &self,
        finding: &FirstPlayerFinding,
        engine: &mut Engine,
        work: impl FnOnce(Value, &mut Engine) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Some(total) = &finding.worth else { return Ok(None) };
        if self.is_impartial(&engine.store) || self.without_pairs().is_some() {
            return Ok(None);
        }
        match engine.attempt(STEPS_TO_RANK, |engine| work(total.value(&mut engine.store)?, engine))
        {
            Err(Stop::TooLarge) => Ok(None),
            found => found,
        }
    }

    /// The opponent's stop after a move, and the value then.
    fn stop_and_value_after(
        &self,
        step: &Step,
        total: Value,
        player: Player,
        engine: &mut Engine,
    ) -> Result<(Dyadic, Value), Stop> {
        let (after, before) = (step.after.value(engine)?, self.0[step.part].value(engine)?);
        let size = step.after.as_game().map_or(0, |game| game.position.size());
        let store = &mut engine.store;
        store.spend(16 + size.min(1 << 20) as u64)?;
        let value = match self.0.len() {
            1 => after,
            _ => store.subtract(total, before).and_then(|others| store.add(others, after))?,
        };
        Ok((store.stop(value, !player)?, value))
    }
}
