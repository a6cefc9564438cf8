//! Stops, means, temperatures, cooling and heating.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_value::{Player, Store};

use super::{Function, loopy};
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const TEMPERATURE: &[Function] = &[
    Function {
        name: "left_stop",
        parameters: &["g"],
        summary: "The number reached when Left starts and both play until the game is a number. In a loopy game it may be `on` or `off`, and differ between the sides.",
        example: ("left_stop({3|1||0})", "1"),
        run: |call| stop(call, Player::Left),
    },
    Function {
        name: "right_stop",
        parameters: &["g"],
        summary: "The number reached when Right starts and both play until the game is a number.",
        example: ("right_stop({3|1||0})", "0"),
        run: |call| stop(call, Player::Right),
    },
    Function {
        name: "mean",
        parameters: &["g"],
        summary: "The number that each of many copies of g is worth.",
        example: ("mean({3|1||0})", "1"),
        run: |call| call.of_value(Store::mean).and_then(|mean| call.number_object(mean)),
    },
    Function {
        name: "temperature",
        parameters: &["g"],
        summary: "How urgent it is to move in g. It is -1 for an integer, and `-1/d` for a \
            fraction with denominator d.",
        example: ("temperature({4|1})", "3/2"),
        run: |call| {
            call.of_value(Store::temperature)
                .and_then(|temperature| call.number_object(temperature))
        },
    },
    Function {
        name: "thermograph",
        parameters: &["g"],
        summary: "The corners of Left's wall and of Right's, each a value and a temperature, from \
            temperature -1 to where that wall turns vertical for good.",
        example: ("thermograph({2|0})", "L: (3, -1) (1, 1) R: (-1, -1) (1, 1)"),
        run: |call| Ok(Object::Thermograph(call.of_value(Store::thermograph)?.into())),
    },
    Function {
        name: "cool",
        parameters: &["g, t"],
        summary: "The game g with a tax of t on each move, or its mean if t is above its \
            temperature. The number t must be above -1.",
        example: ("cool({4|0}, 1)", "{3|1}"),
        run: cool,
    },
    Function {
        name: "freeze",
        parameters: &["g"],
        summary: "The game g cooled by its own temperature. An integer stays as it is.",
        example: ("freeze({4|0})", "2*"),
        run: |call| call.of_value(Store::freeze).map(Object::Value),
    },
    Function {
        name: "heat",
        parameters: &["g, t"],
        summary: "The game g with a bonus of t for each move, until a number is reached. The \
            bonus may be any game.",
        example: ("heat(^, 1)", "{1||0|-2}"),
        run: |call| call.of_two_values(Store::heat),
    },
    Function {
        name: "overheat",
        parameters: &["g, s, t"],
        summary: "The game g overheated from s to t: each move has a bonus of t until an integer \
            is reached, and that counts as so many copies of s.",
        example: ("overheat(1/2, 1*, 1)", "{1|*}"),
        run: |call| {
            let (g, s, t) = (call.value(0)?, call.value(1)?, call.value(2)?);
            Ok(Object::Value(call.store().overheat(g, s, t)?))
        },
    },
    Function {
        name: "chill",
        parameters: &["g"],
        summary: "The game g cooled by 1, as in Go endgames.",
        example: ("chill({1|*})", "1/2"),
        run: |call| {
            let chilled = call.of_value(|store, g| store.cool(g, &1.into()))?;
            Ok(Object::Value(chilled.expect("1 is above -1")))
        },
    },
    Function {
        name: "warm",
        parameters: &["g"],
        summary: "The game g overheated from `1*` to 1. For the even positions of Go this undoes `chill` (Berlekamp and Wolfe).",
        example: ("warm(1/2)", "{1|*}"),
        run: |call| {
            let (g, store) = (call.value(0)?, call.store());
            let (one, star) = (store.number(1)?, store.nimber(1u8)?);
            let unit = store.add(one, star)?;
            Ok(Object::Value(store.overheat(g, unit, one)?))
        },
    },
    Function {
        name: "is_sente",
        parameters: &["g, player, t"],
        summary: "Whether, when a move elsewhere is worth t, the player has a move in g that loses nothing and leaves it hotter than t.",
        example: ("is_sente({20|0||-1}, \"left\", 5)", "true"),
        run: |call| {
            let (g, player, t) = (call.value(0)?, call.player(1)?, call.number(2)?);
            let is_sente = call.engine.is_sente(g, player, &t);
            is_sente.map(Object::Truth).map_err(|error| call.blame(2, error))
        },
    },
    Function {
        name: "orthodox",
        parameters: &["p", "p, t"],
        summary: "The mean and the temperature of each part of a sum or of a list, the moves that lose nothing at temperature t and whether they are sente, and each player's orthodox move. By default t is that of the hottest part.",
        example: (
            "orthodox({3|-3} + 1)",
            "1. The means add up to 1. These moves lose nothing when a move elsewhere is worth 3, and one is\n   sente if it leaves its part hotter than that.\n\n     part  mean  temperature  Left             Right\n        1     0  3            gote: move to 3  gote: move to -3\n        2     1  -1           waits            waits\n\n2. Left's orthodox move is in the hottest part: in part 1, move to 3.\n3. Right's orthodox move is in the hottest part: in part 1, move to -3.",
        ),
        run: |call| {
            let position = call.positions(0)?.into_iter().sum();
            let t = call.optional(1, Call::number)?;
            Ok(Object::Explanation(call.engine.orthodox(&position, t)?.into()))
        },
    },
];

fn stop(call: &mut Call, player: Player) -> Result<Object, Error> {
    loopy::stop(call, player).and_then(|stop| Object::of_sides(stop, call.engine))
}

fn cool(call: &mut Call) -> Result<Object, Error> {
    let (g, t) = (call.value(0)?, call.number(1)?);
    call.store().cool(g, &t)?.map(Object::Value).ok_or_else(|| {
        call.error(1, "a game can be cooled only by a number above -1")
            .with_help("to make it hotter, use `heat` or `overheat`")
    })
}
