//! A sum that was decided by the values of its parts.

use upstar_base::Stop;
use upstar_games::rules::reason::{MOST_ROWS, brief};
use upstar_value::{Fate, Outcome, Player, Value};

use super::explainer::sign;
use super::{Explainer, Reason};
use crate::engine::{Opening, Part, Sum, Worth};

/// The parts that are explained one by one.
const MOST_PARTS: usize = 4;

impl Explainer<'_> {
    pub(super) fn values(
        &mut self,
        position: &Sum,
        worth: &Worth,
        openings: &[Opening],
    ) -> Result<(), Stop> {
        for (number, part) in (1..).zip(position.0.iter().take(MOST_PARTS)) {
            match part {
                Part::Value(_) => {}
                Part::Heaps(heaps) => self.nim_values(part).map(|nims| self.heaps(heaps, &nims))?,
                Part::Game(game) if position.0.len() == 1 => self.game(game, "the position")?,
                Part::Game(game) => self.game(game, &format!("part {number}"))?,
            }
        }
        if position.is_impartial(&self.engine.store) {
            let rows = self.nim_rows(position, openings[0].best.as_ref())?;
            return self.nim_sum(position, &rows, &worth.star, &openings[0]);
        }
        if position.0.len() > 1 {
            self.table_of_parts(position)?;
        }
        self.total(position, worth, openings)?;
        openings.iter().try_for_each(|opening| self.move_by_values(position, opening))
    }

    fn table_of_parts(&mut self, position: &Sum) -> Result<(), Stop> {
        let mut rows = Vec::new();
        for (number, part) in (1..).zip(position.0.iter().take(MOST_ROWS + 1)) {
            let value = self.name_of_sum(&part.clone().into())?.unwrap_or_else(|| "…".into());
            let text = match part {
                Part::Value(_) => value.clone(),
                _ => brief(part.spell(&mut self.engine.store)?),
            };
            rows.push([format!("{number}"), text, value]);
        }
        let text = "Each move is made in one part, so the value of the whole is the sum of theirs.";
        self.say(Reason::from(text).with_table(["part", "position", "value"], rows));
        Ok(())
    }

    fn total(&mut self, position: &Sum, worth: &Worth, openings: &[Opening]) -> Result<(), Stop> {
        let (mut fates, store) = ([Fate::Loss; 2], &mut self.engine.store);
        for player in Player::BOTH {
            fates[player] = match openings.iter().find(|opening| opening.player == player) {
                Some(opening) => opening.finding.fate,
                None => Fate::from(!worth.wins_second_with(Value::ZERO, !player, store)?),
            };
        }
        let outcome = Outcome::from_fates(fates);
        let noun = if position.0.len() > 1 { "total" } else { "value" };
        let name = self.name_of_sum(position)?.filter(|_| outcome != Outcome::Previous);
        let name = name.map_or(String::new(), |name| format!(", {name},"));
        self.say(format!("The {noun}{name} is {}. So {}.", sign(outcome), outcome.in_words()));
        Ok(())
    }

    fn move_by_values(&mut self, position: &Sum, opening: &Opening) -> Result<(), Stop> {
        let Some(step) = &opening.best else { return Ok(()) };
        let (player, words) = (opening.player, brief(position.words(step)));
        let mut effect = "That leaves a value".to_owned();
        if position.0.len() > 1 {
            let before = self.name_of_sum(&position.0[step.part].clone().into())?;
            if let Some((before, after)) = before.zip(self.name_of_sum(&step.after.clone().into())?)
            {
                effect = format!("That part goes from {before} to {after}, which leaves a total");
            }
        }
        let total = self.name_of_sum(&position.after(step))?;
        let total = total.map_or(String::new(), |total| format!(" of {total}"));
        self.say(format!(
            "Moving first, {player} wins: {words}. {effect}{total}. As that is at {} 0, {} moves \
             next and loses.",
            player.pick("least", "most"),
            !player
        ));
        Ok(())
    }
}
