//! Values as games, with the moves of a fixed form.

use dashu_int::IBig;
use upstar_games::games::forms::{Form, Forms};
use upstar_games::rules::{TextError, fractions};

use super::Function;
use crate::lang::Error;
use crate::lang::object::Object;

pub(super) const FORMS: &[Function] = &[
    Function {
        name: "integer_game",
        parameters: &["n"],
        summary: "An integer as a position: only its owner moves, one step toward 0.",
        example: ("impartial(integer_game(-5))", "*"),
        run: |call| {
            let n =
                if call.is_text(0) { call.parse(0, fractions::integer) } else { call.integer(0) };
            placed(Form::Integer(n?))
        },
    },
    Function {
        name: "dyadic_rational",
        parameters: &["x"],
        summary: "A number p/q in lowest terms as a position: Left moves to (p-1)/q, and Right to (p+1)/q. In an integer only the owner moves.",
        example: ("dyadic_rational(\"6/4\")", "3/2"),
        run: |call| {
            let x =
                if call.is_text(0) { call.parse(0, fractions::fraction) } else { call.number(0) };
            placed(Form::Number(x?))
        },
    },
    Function {
        name: "switch_game",
        parameters: &["x, y", "text"],
        summary: "The position in which Left moves to the number x, and Right to the number y.",
        example: ("switch_game(\"2, -1/2\")", "{2|-1/2}"),
        run: |call| match call.count() {
            1 => placed(Form::Switch(call.parse(0, fractions::pair)?)),
            _ => placed(Form::Switch([call.number(0)?, call.number(1)?])),
        },
    },
    Function {
        name: "up_star",
        parameters: &["n", "text"],
        summary: "So many ups as a position, with a star if the text has one. Its moves are those of the canonical form.",
        example: ("up_star(\"-3 *\")", "v3*"),
        run: |call| match call.is_text(0) {
            true => placed(call.parse(0, ups_and_star)?),
            false => placed(Form::Ups(call.integer(0)?, false)),
        },
    },
    Function {
        name: "nimber",
        parameters: &["n"],
        summary: "A nimber as a position: one Nim heap.",
        example: ("nimber(\"5\")", "*5"),
        run: |call| super::heaps::named_heaps(call, "nim"),
    },
];

fn placed(form: Form) -> Result<Object, Error> {
    Ok(Object::of((Forms::default(), form)))
}

fn ups_and_star(text: &str) -> Result<Form, TextError> {
    let (stars, counts): (Vec<_>, _) = fractions::list(text)?.into_iter().partition(|it| it == "*");
    match (&counts[..], stars.len()) {
        ([], 1) => Ok(Form::Ups(IBig::ZERO, true)),
        ([count], 0 | 1) => Ok(Form::Ups(fractions::integer(count)?, !stars.is_empty())),
        _ => Err(TextError::new("there is more than one count or star", "write `3`, `*` or `3 *`")),
    }
}
