//! Products, temperature theory and the finer structure of values.

#[cfg(test)]
mod tests;

use upstar_base::{Error, Stop};
use upstar_games::Arguments;
use upstar_value::{Dyadic, Player, Store, Value};

use super::{Function, universes};
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const ARITHMETIC: &[Function] = &[
    Function {
        name: "ordinal_sum",
        parameters: &["base, top"],
        summary: "The game in which a move in the base removes the top, as in a Hackenbush stalk. \
            The result depends on the base's moves: a position keeps all of its own, and a value has \
            those of its canonical form. The result is a value, so put three games together from the \
            top: `ordinal_sum(a, ordinal_sum(b, c))`.",
        example: ("ordinal_sum(1, -1)", "1/2"),
        run: ordinal_sum,
    },
    Function {
        name: "conjunctive_sum",
        parameters: &["g, h"],
        summary: "The game in which each move is made in both canonical forms at once.",
        example: ("conjunctive_sum(1/2, 2)", "1"),
        run: |call| of_two(call, Store::conjunctive_sum),
    },
    Function {
        name: "selective_sum",
        parameters: &["g, h"],
        summary: "The game in which each move is made in one canonical form or in both.",
        example: ("selective_sum(*, *)", "*2"),
        run: |call| of_two(call, Store::selective_sum),
    },
    Function {
        name: "product",
        parameters: &["g, h"],
        summary: "Conway's product of the canonical forms. It multiplies numbers as usual, and \
            nimbers as `nim_product` does.",
        example: ("product(3/2, 1/4)", "3/8"),
        run: |call| of_two(call, Store::product),
    },
    Function {
        name: "norton",
        parameters: &["g, unit"],
        summary: "Norton's product: g copies of the unit, where g may be any game. It is linear \
            in g when the unit is positive.",
        example: ("norton(1/2, ^)", "{^^*|v*}"),
        run: |call| of_two(call, Store::norton),
    },
    Function {
        name: "nim_product",
        parameters: &["a, b"],
        summary: "The product of two whole numbers in the field whose sum is the nim-sum.",
        example: ("nim_product(8, 8)", "13"),
        run: |call| {
            let (a, b) = (call.natural(0)?, call.natural(1)?);
            let product = call.store().nim_product(&a, &b)?;
            Ok(Object::Value(call.store().number(product)?))
        },
    },
];

pub(super) const TEMPERATURE: &[Function] = &[
    Function {
        name: "mean",
        parameters: &["g"],
        summary: "The number that each of many copies of g is worth.",
        example: ("mean({3|1||0})", "1"),
        run: |call| measure(call, Store::mean),
    },
    Function {
        name: "temperature",
        parameters: &["g"],
        summary: "How urgent it is to move in g. It is -1 for an integer, and `-1/d` for a \
            fraction with denominator d.",
        example: ("temperature({4|1})", "3/2"),
        run: |call| measure(call, Store::temperature),
    },
    Function {
        name: "thermograph",
        parameters: &["g"],
        summary: "The corners of Left's wall and of Right's, each a value and a temperature, from \
            temperature -1 to where that wall turns vertical for good.",
        example: ("thermograph({2|0})", "L: (3, -1) (1, 1) R: (-1, -1) (1, 1)"),
        run: |call| {
            let g = call.value(0)?;
            Ok(Object::Thermograph(call.store().thermograph(g)?.into()))
        },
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
        run: |call| of_one(call, Store::freeze),
    },
    Function {
        name: "heat",
        parameters: &["g, t"],
        summary: "The game g with a bonus of t for each move, until a number is reached. The \
            bonus may be any game.",
        example: ("heat(^, 1)", "{1||0|-2}"),
        run: |call| of_two(call, Store::heat),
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
        run: |call| of_one(call, |store, g| Ok(store.cool(g, &1.into())?.expect("1 is above -1"))),
    },
    Function {
        name: "warm",
        parameters: &["g"],
        summary: "The game g overheated from `1*` to 1. For the even positions of Go this undoes `chill` (Berlekamp and Wolfe).",
        example: ("warm(1/2)", "{1|*}"),
        run: |call| {
            of_one(call, |store, g| {
                let (one, star) = (store.number(1)?, store.nimber(1u8)?);
                store.add(one, star).and_then(|unit| store.overheat(g, unit, one))
            })
        },
    },
    Function {
        name: "is_sente",
        parameters: &["g, player, t"],
        summary: "Whether, when a move elsewhere is worth t, the player has a move in g that loses nothing and leaves it hotter than t.",
        example: ("is_sente({20|0||-1}, \"left\", 5)", "true"),
        run: |call| {
            let (g, player, t) = (call.value(0)?, call.player(1)?, call.number(2)?);
            call.engine
                .is_sente(g, player, &t)
                .map(Object::Truth)
                .map_err(|error| call.blame(2, error))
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
            let (position, t) = (
                call.positions(0)?.into_iter().sum(),
                (call.count() > 1).then(|| call.number(1)).transpose()?,
            );
            call.engine
                .orthodox(&position, t)
                .map(|explanation| Object::Explanation(explanation.into()))
        },
    },
];

pub(super) const STRUCTURE: &[Function] = &[
    Function {
        name: "atomic_weight",
        parameters: &["g"],
        summary: "How many ups an infinitesimal is worth beside a remote star. Every all-small \
            game has one, and there a player who is two ahead wins.",
        example: ("atomic_weight({0|^})", "2"),
        run: atomic_weight,
    },
    Function {
        name: "reduced",
        parameters: &["g"],
        summary: "The reduced canonical form: the simplest game infinitesimally close to g.",
        example: ("reduced({2*|^})", "{2|0}"),
        run: |call| of_one(call, Store::reduced),
    },
    Function {
        name: "incentives",
        parameters: &["g", "g, player"],
        summary: "What a move in the canonical form gains for the player who makes it, leaving \
            out each gain that another exceeds. Given `\"left\"` or `\"right\"`, only that player's.",
        example: ("incentives(^)", "[^*]"),
        run: |call| {
            let (g, player) =
                (call.value(0)?, (call.count() > 1).then(|| call.player(1)).transpose()?);
            let all = match player {
                Some(player) => call.store().incentives_for(g, player),
                None => call.store().incentives(g),
            };
            call.values_object(all?)
        },
    },
    Function {
        name: "companion",
        parameters: &["g"],
        summary: "The game whose options are the companions of those of g, and in which a player who wins g moving second may also move to 0.",
        example: ("companion(^*)", "^"),
        run: |call| of_one(call, Store::companion),
    },
    Function {
        name: "stop_count",
        parameters: &["g"],
        summary: "How many ends the tree of the canonical form has, if play stops at each number.",
        example: ("stop_count(*2)", "6"),
        run: |call| {
            let count = call.value(0).and_then(|g| Ok(call.store().stop_count(g)?))?;
            call.integer_object(count.into())
        },
    },
    Function {
        name: "uptimal",
        parameters: &["g"],
        summary: "The uptimal expansion, whose nth digit counts the copies of `^<n>`. A digit \
            that is negative or above 9 is in parentheses. It is text, since it looks like a number.",
        example: ("uptimal(^^* + ^<2>)", "\"0.21*\""),
        run: uptimal,
    },
    Function {
        name: "born_by",
        parameters: &["day", "day, universe"],
        summary: "How many values are born by a day, up to day 3. Given a universe, as for `misere_geq`, how many games are under misère play: up to day 3 among dicots, and otherwise day 2.",
        example: ("born_by(2)", "22"),
        run: |call| {
            let count = if call.count() > 1 {
                universes::born_by(call)?.len()
            } else {
                born_by(call)?.len()
            };
            Ok(Object::Integer(count as i64))
        },
    },
    Function {
        name: "values_born_by",
        parameters: &["day"],
        summary: "The list of those values, in the order in which options print.",
        example: ("values_born_by(1)", "[-1,0,1,*]"),
        run: |call| {
            let games = born_by(call)?;
            call.store().sorted(&games).map(|sorted| call.values_object(sorted))?
        },
    },
];

fn of_one(
    call: &mut Call,
    operation: fn(&mut Store, Value) -> Result<Value, Stop>,
) -> Result<Object, Error> {
    let g = call.value(0)?;
    Ok(Object::Value(operation(call.store(), g)?))
}

fn of_two(
    call: &mut Call,
    operation: fn(&mut Store, Value, Value) -> Result<Value, Stop>,
) -> Result<Object, Error> {
    let (g, h) = (call.value(0)?, call.value(1)?);
    Ok(Object::Value(operation(call.store(), g, h)?))
}

fn measure(
    call: &mut Call,
    measure: fn(&mut Store, Value) -> Result<Dyadic, Stop>,
) -> Result<Object, Error> {
    let g = call.value(0)?;
    let number = measure(call.store(), g)?;
    Ok(Object::Value(call.store().number(number)?))
}

fn ordinal_sum(call: &mut Call) -> Result<Object, Error> {
    let (base, top, position) = (call.value(0)?, call.value(1)?, call.sum(0)?);
    if position.may_loop() {
        return Err(call
            .error(0, "play may go round a cycle in this base")
            .with_help("`canonical_form` gives its value")
            .undefined());
    }
    // A Nim heap is in canonical form, and may have too many moves to list.
    if call.objects[0].is_value() || position.as_nim_heap().is_some() {
        return Ok(Object::Value(call.store().ordinal_sum(base, top)?));
    }
    let [left, right] = Player::BOTH.map(|player| position.option_values(player, call.engine));
    Ok(Object::Value(call.store().ordinal_sum_on(&[left?, right?], top)?))
}

fn cool(call: &mut Call) -> Result<Object, Error> {
    let (g, t) = (call.value(0)?, call.number(1)?);
    call.store().cool(g, &t)?.map(Object::Value).ok_or_else(|| {
        call.error(1, "a game can be cooled only by a number above -1")
            .with_help("to make it hotter, use `heat` or `overheat`")
    })
}

fn atomic_weight(call: &mut Call) -> Result<Object, Error> {
    let g = call.value(0)?;
    call.store().atomic_weight(g)?.map(Object::Value).ok_or_else(|| {
        call.error(0, "found no atomic weight for this game")
            .undefined()
            .with_help("only an infinitesimal can have one, and every all-small game does")
    })
}

fn uptimal(call: &mut Call) -> Result<Object, Error> {
    let g = call.value(0)?;
    let uptimal = call.store().uptimal(g)?.ok_or_else(|| {
        call.error(0, "this game is not an uptimal").undefined().with_help(
            "an uptimal is a number, a nimber and multiples of `^`, `^<2>` and so on, added up",
        )
    })?;
    Ok(Object::Text(uptimal.to_string().into()))
}

fn born_by(call: &mut Call) -> Result<Vec<Value>, Error> {
    let day = call.size(0)?;
    call.store().born_by(day)?.ok_or_else(|| {
        call.error(0, "there are too many games to count after day 3")
            .with_help("day 4 has more than 10^28 of them, and the exact number is not known")
    })
}
