//! Who wins a sum and with which moves, put together as the user asked.

use upstar_base::Stop;
use upstar_games::Position;
use upstar_games::rules::Method;
use upstar_value::{Dyadic, Fate, Outcome, Player, Store};

use super::moves::{LONGEST_VALUE, Step};
use super::{
    Convention, Engine, FirstPlayerFinding, Move, Question, Solution, Sum, Verdict, Worth,
};

/// The most winning moves that are listed. A huge heap can have countless.
const MOST_MOVES: usize = 10_000;
/// A solution does not need the value, so leaves it out if it takes more steps than this.
const STEPS_TO_PRINT: u64 = 100_000;

/// What was found for one player moving first.
#[derive(Clone)]
pub(crate) struct Opening {
    pub(crate) player: Player,
    pub(crate) finding: FirstPlayerFinding,
    pub(crate) best: Option<Step>,
}

impl Sum {
    /// The solution, and what it rests on.
    pub(crate) fn solve_with_openings(
        &self,
        question: Question,
        engine: &mut Engine,
    ) -> Result<(Solution, Vec<Opening>), Stop> {
        let nodes = engine.nodes();
        let openings = self.openings(question, engine)?;
        let solution = self.solution(question, &openings, engine)?;
        Ok((Solution { nodes: solution.nodes - nodes, ..solution }, openings))
    }

    /// What each player who is asked about can do. In an impartial sum that is the same for both.
    fn openings(&self, question: Question, engine: &mut Engine) -> Result<Vec<Opening>, Stop> {
        let (mut openings, convention) = (Vec::<Opening>::new(), question.convention());
        for player in question.players() {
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

    /// The openings as the user sees them. Its count of nodes is that of the engine.
    pub(super) fn solution(
        &self,
        question: Question,
        openings: &[Opening],
        engine: &mut Engine,
    ) -> Result<Solution, Stop> {
        let (terms, misere) = (self.terms(&mut engine.store)?, question.misere);
        let has_value = self.why_no_value().is_none();
        let (mut verdicts, mut method, mut worth) = ([None, None], Method::Formula, None);
        for &Opening { player, ref finding, ref best } in openings {
            let present = |step| self.present(step, &terms, &mut engine.store);
            let best_move = best.as_ref().map(present).transpose()?;
            let (wins, result) = (finding.fate == Fate::Win, finding.fate);
            let no_move = misere
                && has_value
                && wins
                && best.is_none()
                && !self.0.iter().any(|part| part.has_move(player));
            verdicts[player] =
                Some(Verdict { wins, result, best_move, moves: None, more_moves: false, no_move });
            (method, worth) = (method.or_dearer(finding.method), worth.or(finding.worth.clone()));
        }
        let outcome = match &verdicts {
            [Some(left), Some(right)] => Some(Outcome::from_fates([left.result, right.result])),
            _ => None,
        };
        // A search finds no value, but an impartial game that the second player wins is 0.
        if outcome == Some(Outcome::Previous)
            && !misere
            && has_value
            && self.is_impartial(&engine.store)
        {
            worth.get_or_insert(Worth::ZERO);
        }
        let print = |store: &mut Store| {
            worth.map(|worth| worth.value(store).and_then(|value| store.print(value))).transpose()
        };
        let value = engine.store.attempt(STEPS_TO_PRINT, print)?.flatten();
        let value = value.filter(|text| text.len() <= LONGEST_VALUE);
        // Who wins is known by now, so a limit only leaves the lists out.
        let stopped = openings.iter().filter(|_| question.all_moves).find_map(|opening| {
            let verdict = verdicts[opening.player].as_mut().expect("each opening has its verdict");
            self.list_moves(verdict, opening, question.convention(), &terms, engine).err()
        });
        let [left, right] = verdicts;
        Ok(Solution { misere, outcome, left, right, value, method, nodes: engine.nodes(), stopped })
    }

    /// Adds all winning moves to a verdict.
    fn list_moves(
        &self,
        verdict: &mut Verdict,
        &Opening { player, ref finding, .. }: &Opening,
        convention: Convention,
        terms: &[Position],
        engine: &mut Engine,
    ) -> Result<(), Stop> {
        let mut steps = convention.winning_moves(self, finding, player, MOST_MOVES + 1, engine)?;
        let stops = self.rank_by_stop(&mut steps, finding, player, engine)?;
        let mut moves = Vec::new();
        for (index, step) in steps.iter().take(MOST_MOVES).enumerate() {
            engine.store.limits().check()?;
            let stop = stops.get(index).map(Dyadic::to_string);
            moves.push(Move { stop, ..self.present(step, terms, &mut engine.store)? });
        }
        (verdict.moves, verdict.more_moves) = (Some(moves), steps.len() > MOST_MOVES);
        Ok(())
    }
}
