//! Why a game with cycles is won, lost or drawn.

use upstar_base::Stop;
use upstar_games::rules::reason::brief;
use upstar_value::{Fate, Player, PrintStyle};

use super::Explainer;
use crate::engine::{Arena, Convention, Engine, LoopyMethod, Opening, State, Sum};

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
                Fate::Draw => self.drawn_line(position, convention, opening)?,
            }
        }
        Ok(())
    }

    fn smith(&mut self, position: &Sum) -> Result<(), Stop> {
        let (values, total) = self.of_parts_and_whole(position, |sum, engine| {
            Ok(sum.smith_value(engine)?.expect("it is impartial").to_string())
        })?;
        self.say(format!(
            "Each part has Smith's value: a nimber, or ∞ with the nim-values that it can move to. They add up: {} = {total}.",
            brief(values.join(" + "))
        ));
        self.say("The player to move loses at 0, and wins at another nimber or at an ∞ that can move to 0. Any other ∞ is a draw.");
        Ok(())
    }

    fn sides(&mut self, position: &Sum) -> Result<(), Stop> {
        let (values, total) = self.of_parts_and_whole(position, |sum, engine| {
            let sides = sum.sides(engine)?;
            let (form, vertex) = engine.loopy().export(sides)?;
            form.print(vertex, PrintStyle::Text, &mut engine.store)
        })?;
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

    /// What `describe` says of each part, and of their sum.
    fn of_parts_and_whole(
        &mut self,
        position: &Sum,
        describe: fn(&Sum, &mut Engine) -> Result<String, Stop>,
    ) -> Result<(Vec<String>, String), Stop> {
        let mut parts = Vec::new();
        for part in &position.0 {
            parts.push(brief(describe(&part.clone().into(), self.engine)?));
        }
        Ok((parts, brief(describe(position, self.engine)?)))
    }

    /// Names the move that draws, and follows best play until a position comes again.
    fn drawn_line(
        &mut self,
        start: &Sum,
        convention: Convention,
        opening: &Opening,
    ) -> Result<(), Stop> {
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
