//! The sides of loopy games, and Smith's values.

use upstar_base::Error;
use upstar_loopy::{Node, Sides, SmithValue};
use upstar_value::Player;

use super::Function;
use crate::engine::{Engine, no_stopper};
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const LOOPY: &[Function] = &[
    Function {
        name: "onside",
        parameters: &["g"],
        summary: "The stopper that g is equal to when endless play counts as a win for Left. A rare game has none.",
        example: ("onside(a{{|a}|})", "1"),
        run: |call| call.sides(0).and_then(|g| side(call, g, Player::Left)),
    },
    Function {
        name: "offside",
        parameters: &["g"],
        summary: "The same when it counts for Right.",
        example: ("offside(a{{|a}|})", "0"),
        run: |call| call.sides(0).and_then(|g| side(call, g, Player::Right)),
    },
    Function {
        name: "upsum",
        parameters: &["g, h"],
        summary: "The onside of g + h.",
        example: ("upsum(over, under)", "over"),
        run: |call| side_of_sum(call, Player::Left),
    },
    Function {
        name: "downsum",
        parameters: &["g, h"],
        summary: "The offside of g + h.",
        example: ("downsum(over, under)", "under"),
        run: |call| side_of_sum(call, Player::Right),
    },
    Function {
        name: "degree",
        parameters: &["g"],
        summary: "How loopy g is: the onside of g - g. That of a short game is 0.",
        example: ("degree(upon)", "^<on>"),
        run: |call| {
            let (g, mut loopy) = (call.sides(0)?, call.engine.loopy());
            let difference = loopy.negate(g).and_then(|negative| loopy.add(g, negative))?;
            side(call, difference, Player::Left)
        },
    },
    Function {
        name: "is_stopper",
        parameters: &["g"],
        summary: "Whether g is equal to a game from no follower of which the players can go on moving in turn for ever.",
        example: ("is_stopper(over + under)", "false"),
        run: |call| {
            call.sides(0).map(|g| Object::Truth(call.engine.loopy().as_stopper(g).is_some()))
        },
    },
    Function {
        name: "smith_value",
        parameters: &["p"],
        summary: "The value of an impartial position that may have cycles: a nimber, or else ∞ with the nim-values that it can move to.",
        example: ("smith_value(game_graph(\"a>a a>b\", \"a\") + nim(2))", "∞{2}"),
        run: |call| match call.of_position(Engine::smith_value)? {
            SmithValue::Finite(star) => Ok(Object::Value(call.store().nimber(star)?)),
            infinite => Ok(Object::readout("an infinite Smith value", infinite.to_string())),
        },
    },
    Function {
        name: "remoteness",
        parameters: &["p"],
        summary: "How many moves an impartial position lasts if the winner hurries and the loser delays. It is odd if the first player wins, and `on` for a draw.",
        example: ("remoteness(nim(1, 2, 3))", "6"),
        run: |call| match call.of_position(Engine::remoteness)? {
            Some(moves) => Ok(Object::Integer(moves.into())),
            None => Object::of_sides([Node::endless(Player::Left); 2], call.engine),
        },
    },
];

fn side(call: &mut Call, sides: Sides, favoured: Player) -> Result<Object, Error> {
    if !call.engine.loopy().is_stopper(sides[favoured]) {
        return Err(no_stopper(favoured));
    }
    Object::of_sides([sides[favoured]; 2], call.engine)
}

fn side_of_sum(call: &mut Call, favoured: Player) -> Result<Object, Error> {
    let (g, h) = (call.sides(0)?, call.sides(1)?);
    let sum = call.engine.loopy().add(g, h)?;
    side(call, sum, favoured)
}

/// The stop of each side, which is a number, `on` or `off`.
pub(super) fn stop(call: &mut Call, player: Player) -> Result<Sides, Error> {
    let (mut sides, mut loopy) = (call.sides(0)?, call.engine.loopy());
    for favoured in Player::BOTH {
        if !loopy.is_stopper(sides[favoured]) {
            return Err(no_stopper(favoured));
        }
        sides[favoured] = loopy.stop(sides[favoured], player)?;
    }
    Ok(sides)
}
