//! The moves that win a sum under misère play.

use std::collections::BTreeSet;

use dashu_int::UBig;
use upstar_base::{Stop, in_turns};
use upstar_games::rules::Method;
use upstar_misere::{MisereSum, TALL, Tame};
use upstar_value::{Fate, Player};

use super::decide::Finding;
use super::quotients::HeapContexts;
use super::{Engine, Heaps, MiserePart, Part, Step, Sum};

/// What is known of a whole sum, that gives winning moves in a part without trying each.
enum MoveRule {
    None,
    Quotient(HeapContexts),
    /// The sum equals a sum of Nim heaps.
    Nim(Tame),
    /// It is impartial, so a tall Nim heap has at most one winning move.
    Impartial(MisereSum<MiserePart>),
}

impl Sum {
    /// A winning move, if the finding leads to one but does not name it.
    ///
    /// The winning move that the search found is quick to prove again, but refuting another may be
    /// slow. So the moves are tried in rounds, with a growing budget for each.
    pub(super) fn best_misere_move(
        &self,
        finding: &Finding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        // A game's own theorem may give the winner but no move, in a position too large to search.
        let is_bare = finding.method == Method::Formula && matches!(self.0[..], [Part::Game(_)]);
        if finding.fate != Fate::Win || is_bare {
            return Ok(None);
        }
        let (mut rule, mut refuted) = (self.rule(engine)?, BTreeSet::new());
        in_turns(self.first_turn_of_move(), |steps| {
            let mut is_done = true;
            for part in self.distinct_parts() {
                let by_rule = engine
                    .attempt(steps, |engine| self.moves_by_rule(&rule, part, player, 1, engine))?;
                match by_rule {
                    Some(Some(mut found)) if !found.is_empty() => return Ok(Some(found.pop())),
                    Some(Some(_)) => continue,
                    Some(None) => {}
                    None => {
                        is_done = false;
                        continue;
                    }
                }
                for (index, step) in self.moves_in(part, player, &mut engine.store)?.enumerate() {
                    engine.store.step()?;
                    if refuted.contains(&(part, index)) {
                        continue;
                    }
                    match engine.attempt(steps, |engine| self.wins_by(&step, player, engine))? {
                        Some(true) => return Ok(Some(Some(step))),
                        Some(false) => drop(refuted.insert((part, index))),
                        None => is_done = false,
                    }
                }
                // Those searches may have extended the quotient, which renumbers its elements.
                rule = self.rule(engine)?;
            }
            Ok(is_done.then_some(None))
        })
    }

    /// The first `most` of the player's winning moves.
    pub(super) fn winning_misere_moves(
        &self,
        finding: &Finding,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        if finding.fate != Fate::Win {
            return Ok(Vec::new());
        }
        let (mut rule, mut winning) = (self.rule(engine)?, Vec::new());
        for part in 0..self.0.len() {
            let most = most - winning.len();
            if let Some(found) = self.moves_by_rule(&rule, part, player, most, engine)? {
                winning.extend(found);
                continue;
            }
            let wins = |step: &Step, engine: &mut Engine| self.wins_by(step, player, engine);
            winning.extend(self.try_moves(part, player, most, engine, wins)?);
            rule = self.rule(engine)?;
        }
        Ok(winning)
    }

    fn wins_by(&self, step: &Step, player: Player, engine: &mut Engine) -> Result<bool, Stop> {
        Ok(self.after(step).decide_misere(!player, engine)?.fate == Fate::Loss)
    }

    /// The one place where the search for a misère move chooses its method.
    fn rule(&self, engine: &mut Engine) -> Result<MoveRule, Stop> {
        if let Some(game) = self.heap_game(engine)? {
            return Ok(game.contexts(engine).map_or(MoveRule::None, MoveRule::Quotient));
        }
        let subtracts =
            |part: &Part| matches!(part, Part::Heaps(heaps) if heaps.rules.is_subtraction());
        if !self.0.iter().any(subtracts) || !self.is_impartial(&engine.store) {
            return Ok(MoveRule::None);
        }
        let sum = self.misere_sum(engine)?;
        Ok(match sum.others.is_empty() {
            true => MoveRule::Nim(Tame::of_heaps(&sum.nim_heaps)),
            false => MoveRule::Impartial(sum),
        })
    }

    /// Up to `most` winning moves in a part, where they are known without trying each.
    fn moves_by_rule(
        &self,
        rule: &MoveRule,
        part: usize,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Option<Vec<Step>>, Stop> {
        Ok(match (&self.0[part], rule) {
            (Part::Game(game), _) if self.0.len() == 1 => {
                let step = |option| Step::in_game(part, game, option, player);
                let options = game.position.winning_options(game.role(player), true);
                options.map(|options| options.into_iter().take(most).map(step).collect())
            }
            (Part::Heaps(heaps), MoveRule::Quotient(contexts)) => {
                contexts.winning_moves(part, heaps, most, engine)?
            }
            (Part::Heaps(heaps), _) if heaps.rules.is_subtraction() => {
                let Some(targets) = rule.nim_targets(heaps, engine)? else { return Ok(None) };
                Some(heaps.moves_to(part, targets.into_iter().enumerate(), most, engine)?)
            }
            _ => None,
        })
    }
}

impl MoveRule {
    /// For each heap of a subtraction game, the nim-value that a winning move gives it.
    fn nim_targets(&self, heaps: &Heaps, engine: &mut Engine) -> Result<Option<Vec<UBig>>, Stop> {
        let Engine { misere, store, sequences, .. } = engine;
        match self {
            Self::Nim(total) => {
                let values = heaps.nim_values(sequences, store)?;
                Ok(Some(values.iter().map(|value| total.without(value).misere_value()).collect()))
            }
            Self::Impartial(sum)
                if heaps.rules.is_nim() && heaps.sizes.iter().any(|size| *size >= TALL) =>
            {
                let target = |heap| {
                    Ok(misere.winning_size(sum, heap, store)?.unwrap_or_else(|| heap.clone()))
                };
                heaps.sizes.iter().map(target).collect::<Result<_, _>>().map(Some)
            }
            _ => Ok(None),
        }
    }
}
