//! Partizan misère play.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_games::rules::TextError;
use upstar_misere::MisereUniverse;

use super::Function;
use crate::lang::call::Call;
use crate::lang::literal;
use crate::lang::object::Object;

pub(super) const UNIVERSES: &[Function] = &[
    Function {
        name: "literal",
        parameters: &["text"],
        summary: "The position with just the options that are written, which prints as itself. A leaf such as `*` or `2` is its canonical form.",
        example: ("misere_outcome(literal(\"{0,*|0}\"))", "L"),
        run: literal_form,
    },
    Function {
        name: "misere_geq",
        parameters: &["g, h, universe"],
        summary: "Whether Left does at least as well in g as in h under misère play, beside every game of the universe: `\"all\"`, `\"dicot\"` or `\"dead-ending\"`.",
        example: ("misere_geq(nim(1, 1), nim(), \"dicot\")", "true"),
        run: |call| {
            let (g, h, universe) = (call.position(0)?, call.position(1)?, universe(call, 2)?);
            call.engine.is_misere_at_least(&g, &h, universe).map(Object::Truth)
        },
    },
    Function {
        name: "is_dicot",
        parameters: &["p"],
        summary: "Whether, in every follower of a position, both players can move or neither can.",
        example: ("is_dicot(clobber(2, 2))", "true"),
        run: |call| is_in(call, MisereUniverse::Dicot),
    },
    Function {
        name: "is_dead_ending",
        parameters: &["p"],
        summary: "Whether a player who has no move, in any follower of a position, never has one again.",
        example: ("is_dead_ending(toads(\".ftt\"))", "true"),
        run: |call| is_in(call, MisereUniverse::DeadEnding),
    },
    Function {
        name: "forms_born_by",
        parameters: &["day, universe"],
        summary: "The simplest forms that `born_by(day, universe)` counts.",
        example: ("forms_born_by(1, \"dicot\")", "[literal(\"0\"),literal(\"*\")]"),
        run: |call| born_by(call).and_then(|forms| call.list_object(forms, Object::Position)),
    },
];

fn literal_form(call: &mut Call) -> Result<Object, Error> {
    let text = call.text(0)?.to_owned();
    match literal::read(&text, call.engine) {
        Ok(form) => Ok(Object::Position(call.engine.literal_position(form, None)?)),
        Err(error) if error.stop().is_some() => Err(error),
        Err(error) => {
            let mistake = TextError::new(error.message(), error.help().unwrap_or_default());
            Err(call.blame_text(0, mistake.at(error.span().unwrap_or(0..text.len()))))
        }
    }
}

pub(super) fn universe(call: &Call, index: usize) -> Result<MisereUniverse, Error> {
    call.text(index)?.parse().map_err(|error| call.blame(index, error))
}

pub(super) fn born_by(call: &mut Call) -> Result<Vec<upstar_games::Position>, Error> {
    let (day, universe) = (call.size(0)?, universe(call, 1)?);
    call.engine.forms_born_by(day, universe).map_err(|error| call.blame(0, error))
}

fn is_in(call: &mut Call, universe: MisereUniverse) -> Result<Object, Error> {
    call.of_position(|engine, p| engine.is_in_universe(p, universe)).map(Object::Truth)
}
