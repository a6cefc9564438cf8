//! The explanation that goes with each method.

use upstar_base::Stop;
use upstar_games::rules::reason::{Claim, brief};

use super::Explainer;
use crate::engine::{Convention, Method, Opening, Part, Sum};

impl Explainer<'_> {
    /// Explains each opening, by the method that decided it.
    pub(crate) fn solution(
        &mut self,
        position: &Sum,
        convention: Convention,
        openings: &[Opening],
    ) -> Result<(), Stop> {
        if position.may_loop() {
            let count = if position.is_impartial(&self.engine.store) { 1 } else { openings.len() };
            return self.loopy(position, convention, &openings[..count]);
        }
        if convention == Convention::Normal
            && let Some(rest) = position.without_pairs()
        {
            self.say(
                "A game and its negative cancel, as do two copies of an impartial game: a move in \
                 one is answered by the same move in the other.",
            );
            if rest.position.0.is_empty() {
                self.say("All the parts cancel. So the sum is 0, and the second player wins.");
                return Ok(());
            }
            let text = brief(rest.position.spell(&mut self.engine.store)?);
            self.say(format!("That leaves {text}. The steps below are about this alone."));
            let openings = Vec::from_iter(openings.iter().map(|opening| rest.opening(opening)));
            return self.solution(&rest.position, convention, &openings);
        }
        let is_impartial = position.is_impartial(&self.engine.store);
        let openings = if is_impartial { &openings[..1] } else { openings };
        if let Some(worth) = openings.iter().find_map(|opening| opening.finding.worth.as_ref()) {
            return self.values(position, worth, openings);
        }
        let is_by_means = |opening: &Opening| {
            opening.finding.method == Method::Values
                && convention == Convention::Normal
                && position.0.len() > 1
        };
        if openings.iter().any(is_by_means) {
            self.say(
                "The sum is too large to add. But means add, and both stops of a sum are within \
                 the temperature of its hottest part of its mean (Milnor, Hanner).",
            );
        }
        for opening in openings {
            let method = opening.finding.method;
            let has_theorem = self.own_theorem(position, method, convention)?;
            match method {
                Method::Search | Method::Pairing => {
                    if !has_theorem && method == Method::Search {
                        self.search(convention);
                    }
                    self.lines_of_play(position, convention, opening)?;
                }
                _ if has_theorem => self.name_move(position, opening, "")?,
                _ if is_by_means(opening) => self.by_means(position, opening)?,
                Method::Quotient => self.quotient(position, opening)?,
                _ if convention == Convention::Misere
                    && position.why_no_value().is_none()
                    && position.misere_sum(self.engine)?.others.is_empty() =>
                {
                    self.misere_nim(position, opening)?
                }
                _ => {
                    self.say("A theorem about this game gives the winner. It is not retold here.");
                    self.name_move(position, opening, "")?;
                }
            }
        }
        Ok(())
    }

    /// The lead in the mean that the opponent has, or that the player has after a move.
    fn by_means(&mut self, position: &Sum, opening: &Opening) -> Result<(), Stop> {
        let player = opening.player;
        let (start, decisive, winner) = match &opening.best {
            Some(step) => {
                let start = format!("wins: {}. Then the", brief(position.words(step)));
                (start, &position.after(step), player)
            }
            None => ("loses. The".into(), position, !player),
        };
        let mast = decisive.mast(self.engine)?;
        self.say(format!(
            "Moving first, {player} {start} mean is {}, and no part is hotter than {}. So both \
             stops favour {winner}.",
            brief(mast.mean),
            brief(mast.heat),
        ));
        Ok(())
    }

    /// Gives a lone game's own reasons for its winner, if it has any.
    fn own_theorem(
        &mut self,
        position: &Sum,
        method: Method,
        convention: Convention,
    ) -> Result<bool, Stop> {
        let [Part::Game(game)] = &position.0[..] else { return Ok(false) };
        let claim = Claim::Winner { method, is_misere: convention == Convention::Misere };
        let reasons = game.position.reasons(claim, self.engine.store.limits())?;
        let has_any = !reasons.is_empty();
        if has_any && game.is_negated() {
            self.say(
                "The minus sign swaps the players: below, the rules are those before the swap.",
            );
        }
        self.say_all(reasons);
        Ok(has_any)
    }

    /// Names the opening's move, if it has one, with a remark on where it leads.
    pub(super) fn name_move(
        &mut self,
        position: &Sum,
        opening: &Opening,
        remark: &str,
    ) -> Result<(), Stop> {
        let Some(step) = &opening.best else { return Ok(()) };
        let (mover, words) = (self.mover(position, opening), brief(position.words(step)));
        let after = brief(position.after(step).spell(&mut self.engine.store)?);
        self.say(format!("{mover} wins: {words}, leaving {after}.{remark}"));
        Ok(())
    }

    /// The player who starts, as the subject of a sentence.
    pub(super) fn mover(&self, position: &Sum, opening: &Opening) -> String {
        match position.is_impartial(&self.engine.store) {
            true => "The first player".into(),
            false => format!("Moving first, {}", opening.player),
        }
    }
}
