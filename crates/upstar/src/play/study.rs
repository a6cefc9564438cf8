//! Questions about the present position.

use std::sync::Arc;

use upstar_base::{Limits, Stop};
use upstar_value::{Outcome, Player, Typeset};

use super::{Choice, Match};
use crate::engine::{Convention, Part};

impl Match {
    /// Lets this player move next, whoever moved last.
    pub fn give_turn(&mut self, player: Player) {
        (self.turn, self.stamp) = (player, Arc::default());
    }

    /// Whether both players always have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.position.is_impartial(&self.engine.store)
    }

    /// Whether play may go round a cycle.
    pub fn may_loop(&self) -> bool {
        self.position.may_loop()
    }

    /// The position as an expression that reads back.
    pub fn spell(&mut self, limits: &Limits) -> Result<String, Stop> {
        self.engine.store.set_limits(limits.clone());
        self.position.spell(&mut self.engine.store)
    }

    /// Who wins, whoever is to move.
    pub fn outcome(&mut self, limits: &Limits) -> Result<Outcome, Stop> {
        self.engine.store.set_limits(limits.clone());
        self.convention.outcome(&self.position, &mut self.engine)
    }

    /// A sentence on what has ended the game, if it is over.
    pub fn ending(&mut self, limits: &Limits) -> Result<Option<String>, Stop> {
        let Some(winner) = self.winner(limits)? else {
            let repetition = "This position has come for the third time.";
            return Ok(self.is_drawn().then(|| repetition.into()));
        };
        let deed = match &self.position.0[..] {
            [Part::Game(game)] => game.position.ending(),
            _ => None,
        };
        let doer = if self.convention == Convention::Misere { !winner } else { winner };
        Ok(Some(match deed {
            Some(deed) => format!("{doer} {deed}."),
            None => format!("{} has no move.", self.turn),
        }))
    }

    /// Up to `most` winning moves of the player to move.
    pub fn winning_moves(&mut self, most: usize, limits: &Limits) -> Result<Vec<Choice>, Stop> {
        let Self { engine, position, convention, turn, .. } = self;
        engine.store.set_limits(limits.clone());
        let finding = convention.decide(position, *turn, engine)?;
        let steps = convention.winning_moves(position, &finding, *turn, most, engine)?;
        Ok(steps.into_iter().map(|step| self.choice(step)).collect())
    }

    /// The value of the position, or of what a move leaves. Misère play has none, nor has Hex.
    pub fn value(
        &mut self,
        after: Option<&Choice>,
        limits: &Limits,
    ) -> Result<Option<Typeset>, Stop> {
        assert!(after.is_none_or(|choice| self.is_current(choice)), "the choice is out of date");
        let after = after.map(|choice| self.position.after(&choice.step));
        let position = after.as_ref().unwrap_or(&self.position);
        if self.convention == Convention::Misere || position.why_no_value().is_some() {
            return Ok(None);
        }
        self.engine.store.set_limits(limits.clone());
        if position.may_loop() {
            let sides = position.sides(&mut self.engine)?;
            let (form, vertex) = self.engine.loopy().export(sides)?;
            return form.typeset(vertex, &mut self.engine.store).map(Some);
        }
        let value = position.value(&mut self.engine)?;
        self.engine.store.typeset(value).map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::{Calculator, Function};

    /// The workbench keeps a game as the codes of its moves.
    #[test]
    fn a_code_names_one_move() {
        let others = [
            "{pow(10, 300), {pow(10, 300) + 2|pow(10, 300) - 1}|0}",
            "hackenbush('0-1:b 0-1:g 0-1:r 1-1:b 1-1:g 1-2:b 1-2:b')",
            "impartial(col('a-A A-b b-c')) - cutcake(2, 3, 2, 3, 3, 2)",
            "impartial(switch_game(2, -1/2) + dyadic_rational(3/8) + up_star(2))",
            "form(form(form(2), 0), form(form(3), 1), 2)",
            "kayles(4, 4) + kayles(4) + (+-1)",
        ];
        let limits = Limits::new();
        let openings = Function::all().filter_map(Function::opening);
        let openings = openings.flat_map(|opening| [format!("impartial({opening})"), opening]);
        for source in openings.chain(others.map(Into::into)) {
            let mut game = Calculator::new().play(&source, Player::Left, false, &limits).unwrap();
            for player in [Player::BOTH; 3].concat() {
                game.give_turn(player);
                let choices = game.moves(100, &limits).unwrap();
                for choice in &choices {
                    let found = game.find(choice.code(), &limits).unwrap();
                    let [meant, made] = [choice, &found]
                        .map(|choice| choice.step.after.spell(&mut game.engine.store));
                    assert_eq!(meant, made, "{} in {source}", choice.code());
                }
                assert!(choices.get(choices.len() / 2).is_none_or(|choice| game.make(choice)));
            }
        }
    }

    #[test]
    fn an_ending_names_its_cause() {
        let limits = Limits::new();
        let cases = [
            ("nim(1)", None),
            ("nim()", Some("Left has no move.")),
            ("hex('x')", Some("Left has connected two sides.")),
            ("hex('o')", Some("Right has connected two sides.")),
        ];
        for (source, expected) in cases {
            for misere in [false, true] {
                let mut game =
                    Calculator::new().play(source, Player::Left, misere, &limits).unwrap();
                assert_eq!(game.ending(&limits).unwrap().as_deref(), expected, "{source}");
            }
        }
    }

    #[test]
    fn a_position_is_studied_for_either_player() {
        let limits = Limits::new();
        let start = "domineering('..|.#|.#')";
        let mut game = Calculator::new().play(start, Player::Right, false, &limits).unwrap();
        assert_eq!(game.outcome(&limits), Ok(Outcome::Left));
        assert!(game.winning_moves(9, &limits).unwrap().is_empty());
        game.give_turn(Player::Left);
        let [winning] = &game.winning_moves(9, &limits).unwrap()[..] else { panic!("not one") };
        assert_eq!(winning.code(), "a1-a2");
        assert_eq!(game.value(Some(winning), &limits).unwrap().unwrap().text, "0");

        let mut game = Calculator::new().play("nim(1)", Player::Left, true, &limits).unwrap();
        assert_eq!(game.outcome(&limits), Ok(Outcome::Previous));
        assert_eq!(game.value(None, &limits), Ok(None));
    }
}
