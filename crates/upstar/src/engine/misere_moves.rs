//! The moves that win a sum under misère play.

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_games::rules::Method;
use upstar_misere::{MisereSum, TALL, Tame};
use upstar_value::{Fate, Player};

use super::move_search::MoveSearch;
use super::quotients::HeapContexts;
use super::{Convention, Engine, FirstPlayerFinding, Heaps, MiserePart, Part, Step, Sum};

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
    /// A winning move, if a finding that the player wins leads to one but does not name it.
    pub(super) fn best_misere_move(
        &self,
        finding: &FirstPlayerFinding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        // A game's own theorem may give the winner but no move, in a position too large to search.
        if finding.method == Method::Formula && matches!(self.0[..], [Part::Game(_)]) {
            return Ok(None);
        }
        let mut rule = self.rule(engine)?;
        MoveSearch::new(self, Convention::Misere, player).run(|search| {
            for part in self.distinct_parts() {
                let by_rule =
                    |engine: &mut Engine| self.moves_by_rule(&rule, part, player, 1, engine);
                match engine.attempt(search.steps, by_rule)? {
                    None => search.is_open = true,
                    Some(Some(found)) if found.is_empty() => {}
                    Some(Some(mut found)) => return Ok(found.pop()),
                    // No rule covers this part.
                    Some(None) => {
                        let steps = self.moves_in(part, player, &mut engine.store)?;
                        for (index, step) in steps.enumerate() {
                            engine.store.step()?;
                            if search.proves(index, &step, engine)? {
                                return Ok(Some(step));
                            }
                        }
                        // Those searches may have extended the quotient, which renumbers its elements.
                        rule = self.rule(engine)?;
                    }
                }
            }
            Ok(None)
        })
    }

    /// The first `most` of the player's winning moves.
    pub(super) fn winning_misere_moves(
        &self,
        finding: &FirstPlayerFinding,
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
            let wins = |step: &Step, engine: &mut Engine| {
                Convention::Misere.wins_by(self, step, player, engine)
            };
            winning.extend(self.try_moves(part, player, most, engine, &wins)?);
            rule = self.rule(engine)?;
        }
        Ok(winning)
    }

    /// The one place where the search for a misère move chooses its method.
    fn rule(&self, engine: &mut Engine) -> Result<MoveRule, Stop> {
        if let Some(game) = self.heap_game(engine)? {
            return Ok(game.contexts(engine).map_or(MoveRule::None, MoveRule::Quotient));
        }
        let has_subtraction = self.heaps().any(|heaps| heaps.rules.is_subtraction());
        if !has_subtraction || !self.is_impartial(&engine.store) {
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
            (Part::Game(_), _) => Convention::Misere.moves_by_theorem(self, player, most),
            (Part::Heaps(heaps), MoveRule::Quotient(contexts)) => {
                contexts.winning_moves(part, heaps, most, engine)?
            }
            (Part::Heaps(heaps), _) if heaps.rules.is_subtraction() => {
                let Some(targets) = rule.nim_targets(heaps, engine)? else { return Ok(None) };
                Some(heaps.moves_to(part, &mut targets.into_iter().enumerate(), most, engine)?)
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
