//! Why a game with cycles is won, lost or drawn.

use upstar_base::Stop;
use upstar_games::rules::reason::brief;
use upstar_value::{Fate, Player, PrintStyle};

use super::Explainer;
use crate::engine::{Arena, Convention, LoopyMethod, Opening, State, Sum};

/// A drawn line of play is followed for so many moves.
const LONGEST_LINE: usize = 12;

impl Explainer<'_> {
    pub(super) fn loopy(
        &mut self,
        position: &Sum,
        convention: Convention,
        openings: &[Opening],
    ) -> Result<(), Stop> {
        match position.loopy_method(convention, &self.engine.store) {
            LoopyMethod::Backward(_) => {
                let end = if convention == Convention::Misere { "won" } else { "lost" };
                self.say(format!(
                    "Play can go round a cycle, so work backward from its ends. A position with no move is {end} \
                     for the player to move. One with a move to a lost position is won, and one whose moves all \
                     lead to won positions is lost. Any position that this never reaches is a draw."
                ));
            }
            LoopyMethod::Smith => self.smith(position)?,
            LoopyMethod::Sides => self.sides(position)?,
        }
        for opening in openings {
            let mover = self.mover(position, opening);
            match opening.finding.fate {
                Fate::Win if opening.best.is_none() => {
                    self.say(format!("{mover} has no move, and so wins."))
                }
                Fate::Win => self.name_move(
                    position,
                    opening,
                    " Moves that are chosen so cannot go on for ever.",
                )?,
                Fate::Loss => self.say(format!(
                    "{mover} loses: there is no move that does not leave the opponent a win."
                )),
                Fate::Draw => self.draw(position, convention, opening)?,
            }
        }
        Ok(())
    }

    fn smith(&mut self, position: &Sum) -> Result<(), Stop> {
        let mut values = Vec::new();
        for sum in position.0.iter().map(|part| Sum::from(part.clone())).chain([position.clone()]) {
            values.push(brief(sum.smith_value(self.engine)?.expect("it is impartial")));
        }
        let total = values.pop().unwrap_or_default();
        self.say(format!(
            "Each part has Smith's value: a nimber, or ∞ with the nim-values that it can move to. They add up: {} = {total}.",
            brief(values.join(" + "))
        ));
        self.say("The player to move loses at 0, and wins at another nimber or at an ∞ that can move to 0. Any other ∞ is a draw.");
        Ok(())
    }

    fn sides(&mut self, position: &Sum) -> Result<(), Stop> {
        let mut values = Vec::new();
        for sum in position.0.iter().map(|part| Sum::from(part.clone())).chain([position.clone()]) {
            let sides = sum.sides(self.engine)?;
            let (form, vertex) = self.engine.loopy().export(sides)?;
            values.push(brief(form.print(vertex, PrintStyle::Text, &mut self.engine.store)?));
        }
        let total = values.pop().unwrap_or_default();
        self.say(format!(
            "The parts are worth {}, and their sum is {total}.",
            brief(values.join(", "))
        ));
        self.say(
            "In the onside of a game, written before any &, endless play counts for Left, and in its offside for \
             Right. To win, a player must win even the side in which it counts against her. Where each wins just \
             her own side, the game is drawn.",
        );
        Ok(())
    }

    /// Names the move that draws, and follows best play until a position comes again.
    fn draw(&mut self, start: &Sum, convention: Convention, opening: &Opening) -> Result<(), Stop> {
        let mover = self.mover(start, opening);
        let (mut position, mut player, mut line) = (start.clone(), opening.player, Vec::new());
        let mut seen = Vec::<(State, Player)>::new();
        let ending = loop {
            let state = (Arena(&position.0).start()?, player);
            if let Some(earlier) = seen.iter().position(|other| *other == state) {
                break match earlier {
                    0 => "That is the start again, with the same player to move.".to_owned(),
                    _ => format!(
                        "That is the position after move {earlier} again, with the same player to move."
                    ),
                };
            }
            seen.push(state);
            let finding = convention.decide(&position, player, self.engine)?;
            let step = convention.best_move(&position, &finding, player, self.engine)?;
            let Some(step) = step.filter(|_| line.len() < LONGEST_LINE) else {
                break "And so on, for ever.".to_owned();
            };
            line.push(format!("{player}: {}", brief(position.words(&step))));
            (position, player) = (position.after(&step), !player);
        };
        self.say(format!(
            "{mover} draws: no move wins, but one leaves the opponent no win either, and the same holds after it. Best play may go: {}. {ending}",
            line.join("; ")
        ));
        Ok(())
    }
}
