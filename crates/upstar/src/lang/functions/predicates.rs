//! What kind of game a value is.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_loopy::short_of;
use upstar_value::{AtomicWeights, Player, Store, Value};

use super::{Function, loopy};
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const PREDICATES: &[Function] = &[
    Function {
        name: "canonical_form",
        parameters: &["g"],
        summary: "The value of a position, which has lost the position's own moves.",
        example: ("options(canonical_form(nim(1, 3)), \"left\")", "[0,*]"),
        run: |call| call.sides(0).and_then(|g| Object::of_sides(g, call.engine)),
    },
    Function {
        name: "nim_value",
        parameters: &["g"],
        summary: "The whole number n for which g is `*n`.",
        example: ("nim_value(kayles(5))", "4"),
        run: |call| {
            let g = call.value(0)?;
            let star = call.store().as_nimber(g).cloned();
            let star =
                star.ok_or_else(|| call.error(0, "this game is not worth a nimber").undefined())?;
            call.number_object(star)
        },
    },
    Function {
        name: "is_number",
        parameters: &["g"],
        summary: "Whether g is a number.",
        example: ("is_number({0|1})", "true"),
        run: |call| is_short_and(call, |store, g| store.as_number(g).is_some()),
    },
    Function {
        name: "is_integer",
        parameters: &["g"],
        summary: "Whether g is an integer.",
        example: ("is_integer({0|1})", "false"),
        run: |call| {
            is_short_and(call, |store, g| {
                store.as_number(g).is_some_and(|number| number.exponent() == 0)
            })
        },
    },
    Function {
        name: "is_nimber",
        parameters: &["g"],
        summary: "Whether g is a nimber, as 0 is.",
        example: ("is_nimber({0,*|0,*})", "true"),
        run: |call| is_short_and(call, |store, g| store.as_nimber(g).is_some()),
    },
    Function {
        name: "is_numberish",
        parameters: &["g"],
        summary: "Whether g is infinitesimally close to a number, so that its stops are equal.",
        example: ("is_numberish(3^)", "true"),
        run: |call| only_stop(call).map(|stop| Object::Truth(stop.is_some())),
    },
    Function {
        name: "is_infinitesimal",
        parameters: &["g"],
        summary: "Whether g lies between all negative and all positive numbers, as 0 does.",
        example: ("is_infinitesimal(Tiny(1))", "true"),
        run: |call| only_stop(call).map(|stop| Object::Truth(stop == Some(Value::ZERO))),
    },
    Function {
        name: "is_all_small",
        parameters: &["g"],
        summary: "Whether, in every follower of the canonical form, both players can move or neither can.",
        example: ("is_all_small(Tiny(1))", "false"),
        run: |call| {
            let weight = call.of_value(|store, g| AtomicWeights::default().of(g, store))?;
            Ok(Object::Truth(weight.is_some()))
        },
    },
    Function {
        name: "is_atomic",
        parameters: &["g"],
        summary: "Whether `atomic_weight` finds one for g.",
        example: ("is_atomic(Tiny(1))", "true"),
        run: |call| Ok(Object::Truth(call.of_value(Store::atomic_weight)?.is_some())),
    },
];

/// The number that both stops are, if they are one.
fn only_stop(call: &mut Call) -> Result<Option<Value>, Error> {
    let (left, right) = (loopy::stop(call, Player::Left)?, loopy::stop(call, Player::Right)?);
    Ok(short_of(left).filter(|_| left == right))
}

fn is_short_and(call: &mut Call, holds: fn(&Store, Value) -> bool) -> Result<Object, Error> {
    Ok(Object::Truth(short_of(call.sides(0)?).is_some_and(|g| holds(call.store(), g))))
}
