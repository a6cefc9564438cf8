//! Who wins a sum and with which moves, put together as the user asked.

use upstar_base::Stop;
use upstar_games::Position;
use upstar_games::rules::Method;
use upstar_value::{Fate, Outcome, Player, Store};

use super::decide::Finding;
use super::moves::{LONGEST_VALUE, Step};
use super::{Engine, Question, Solution, Sum, Verdict, Worth};

/// The most winning moves that are listed. A huge heap can have countless.
const MOST_MOVES: usize = 10_000;
/// A solution does not need the value, so leaves it out if it takes more steps than this.
const STEPS_TO_PRINT: u64 = 100_000;

/// What was found for one player moving first.
#[derive(Clone)]
pub(crate) struct Opening {
    pub(crate) player: Player,
    pub(crate) finding: Finding,
    pub(crate) best: Option<Step>,
}

impl Sum {
    /// The solution, and what it rests on.
    pub(crate) fn solve_with_openings(
        &self,
        question: Question,
        engine: &mut Engine,
    ) -> Result<(Solution, Vec<Opening>), Stop> {
        let (nodes, openings) = (engine.nodes(), self.openings(question, engine)?);
        let solution = self.solution(question, &openings, engine)?;
        Ok((Solution { nodes: solution.nodes - nodes, ..solution }, openings))
    }

    /// What each player who is asked about can do. In an impartial sum that is the same for both.
    fn openings(&self, question: Question, engine: &mut Engine) -> Result<Vec<Opening>, Stop> {
        let (mut openings, convention) = (Vec::<Opening>::new(), question.convention());
        for player in Player::BOTH
            .into_iter()
            .filter(|&player| question.first.is_none_or(|first| first == player))
        {
            openings.push(match openings.first() {
                Some(first) if self.is_impartial(&engine.store) => {
                    Opening { player, ..first.clone() }
                }
                _ => {
                    let finding = convention.decide(self, player, engine)?;
                    let best = convention.best_move(self, &finding, player, engine)?;
                    Opening { player, finding, best }
                }
            });
        }
        Ok(openings)
    }

    pub(super) fn solution(
        &self,
        question: Question,
        openings: &[Opening],
        engine: &mut Engine,
    ) -> Result<Solution, Stop> {
        let terms = self.terms(&mut engine.store)?;
        let (mut verdicts, mut method, mut value) = ([None, None], Method::Formula, None);
        for &Opening { player, ref finding, ref best } in openings {
            let best_move = best
                .as_ref()
                .map(|step| self.present(step, &terms, &mut engine.store))
                .transpose()?;
            let (wins, result) = (finding.fate == Fate::Win, finding.fate);
            let no_move = question.misere
                && self.why_no_value().is_none()
                && wins
                && best.is_none()
                && !self.0.iter().any(|part| part.has_move(player));
            verdicts[player] =
                Some(Verdict { wins, result, best_move, moves: None, more_moves: false, no_move });
            (method, value) = (method.or_dearer(finding.method), value.or(finding.worth.clone()));
        }
        let outcome = (verdicts[0].as_ref().zip(verdicts[1].as_ref()))
            .map(|(l, r)| Outcome::from_fates([l.result, r.result]));
        // A search finds no value, but an impartial game that the second player wins is 0.
        let is_zero = outcome == Some(Outcome::Previous)
            && !question.misere
            && self.is_impartial(&engine.store)
            && self.why_no_value().is_none();
        let value = value.or(is_zero.then_some(Worth::ZERO));
        let print = |store: &mut Store| {
            value.map(|worth| worth.value(store).and_then(|value| store.print(value))).transpose()
        };
        let value = engine.store.attempt(STEPS_TO_PRINT, print)?.flatten();
        let value = value.filter(|text| text.len() <= LONGEST_VALUE);
        // Who wins is known by now, so a limit only leaves the lists out.
        let (mut stopped, convention) = (None, question.convention());
        for Opening { player, finding, .. } in openings.iter().filter(|_| question.all_moves) {
            let verdict = verdicts[*player].as_mut().expect("each finding has its verdict");
            stopped = stopped.or_else(|| {
                let steps =
                    convention.winning_moves(self, finding, *player, MOST_MOVES + 1, engine);
                let list = |mut steps| {
                    let stops = self.rank_by_stop(&mut steps, finding, *player, engine)?;
                    self.list_moves(verdict, &steps, &terms, engine)?;
                    verdict
                        .moves
                        .iter_mut()
                        .flatten()
                        .zip(stops)
                        .for_each(|(made, stop)| made.stop = Some(stop.to_string()));
                    Ok(())
                };
                steps.and_then(list).err()
            });
        }
        let [left, right] = verdicts;
        let (misere, nodes) = (question.misere, engine.store.nodes());
        Ok(Solution { misere, outcome, left, right, value, method, nodes, stopped })
    }

    fn list_moves(
        &self,
        verdict: &mut Verdict,
        steps: &[Step],
        terms: &[Position],
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        let present = |step| {
            engine
                .store
                .limits()
                .check()
                .and_then(|()| self.present(step, terms, &mut engine.store))
        };
        verdict.moves = Some(steps.iter().take(MOST_MOVES).map(present).collect::<Result<_, _>>()?);
        verdict.more_moves = steps.len() > MOST_MOVES;
        Ok(())
    }
}
