//! Misère play.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_misere::{Genus, MisereForm, MisereSum};

use super::Function;
use crate::engine::{Convention, MiserePart, Sum, misere_search_stop};
use crate::lang::call::Call;
use crate::lang::object::Object;
use crate::lang::syntax::tree::Kind;

pub(super) const MISERE: &[Function] = &[
    Function {
        name: "misere_outcome",
        parameters: &["p"],
        summary: "Who wins a position if the last player to move loses. In Hex, whoever connects loses.",
        example: ("misere_outcome(nim(1, 1, 1))", "P"),
        run: |call| {
            let outcome =
                call.position(0).and_then(|p| call.engine.who_wins(&p, Convention::Misere));
            outcome.map(Object::Outcome).map_err(|error| call.blame(0, error))
        },
    },
    Function {
        name: "genus",
        parameters: &["p"],
        summary: "The nim-value of an impartial position, then `^` and the misère nim-values of p, p + nim(2), p + nim(2, 2), … until the last two alternate. Each is one digit; if any is above 9 they are listed in brackets, as in `12^(12,14)`.",
        example: ("genus(kayles(5))", "4^146"),
        run: |call| Ok(Object::report("a genus", genus(call)?.to_string())),
    },
    Function {
        name: "tame",
        parameters: &["p"],
        summary: "Whether an impartial position is tame: its misère canonical form has the genus of some Nim position, and all the options of that form are tame. Otherwise it is wild. Sums of tame games play like misère Nim.",
        example: ("tame(kayles(5))", "false"),
        run: |call| Ok(Object::Truth(genus(call)?.is_tame())),
    },
    Function {
        name: "misere_form",
        parameters: &["p"],
        summary: "The misère canonical form of an impartial position: the simplest that has the same misère outcome in every sum with an impartial game. It is a position, and prints as itself. A long one names each shared part once, as in `_1=form(…);form(_1, …)`, and that text can be pasted wherever a position goes.",
        example: ("misere_form(nim(2, 2))", "form(nim(2), nim(3))"),
        run: |call| Ok(Object::Form(canonical_form(call)?.into())),
    },
    Function {
        name: "misere_birthday",
        parameters: &["p"],
        summary: "The height of an impartial position's misère canonical form.",
        example: ("misere_birthday(dawson(16))", "6"),
        run: |call| {
            let sum = impartial_sum(call, 0)?;
            let day = call
                .engine
                .misere
                .birthday(&sum, &mut call.engine.store)
                .map_err(misere_search_stop)?;
            Ok(Object::Value(call.store().number(dashu_int::IBig::from(day))?))
        },
    },
    Function {
        name: "form",
        parameters: &["p, …"],
        summary: "The impartial position with just these options, which prints as itself. Each is a form or one Nim heap, and a bare number stands for a Nim heap. Between two forms, `==` and `!=` ask about misère equality; `g + 0` is a form's value under normal play.",
        example: ("genus(form(form(nim(2)), 0))", "1^20"),
        run: |call| {
            let options = (0..call.count()).map(|index| option(call, index));
            Ok(Object::Form(MisereForm::with_options(options.collect::<Result<_, _>>()?).into()))
        },
    },
];

fn position(call: &mut Call, index: usize) -> Result<Sum, Error> {
    call.sum(index)?.for_misere().map_err(|error| call.blame(index, error))
}

fn impartial_sum(call: &mut Call, index: usize) -> Result<MisereSum<MiserePart>, Error> {
    position(call, index)?
        .impartial_misere_sum(call.engine)
        .map_err(|error| call.blame(index, error))
}

fn genus(call: &mut Call) -> Result<Genus, Error> {
    let sum = impartial_sum(call, 0)?;
    call.engine.misere.genus(&sum, &mut call.engine.store).map_err(misere_search_stop)
}

fn canonical_form(call: &mut Call) -> Result<MisereForm, Error> {
    let sum = impartial_sum(call, 0)?;
    call.engine.misere.canonical_form(&sum, &mut call.engine.store).map_err(misere_search_stop)
}

/// An option as it is written. Its canonical form may play otherwise beside a partizan part.
fn option(call: &mut Call, index: usize) -> Result<MisereForm, Error> {
    if let Object::Form(tree) = &call.objects[index] {
        return Ok(MisereForm::clone(tree));
    }
    let is_bare = call.exprs.get(index).is_none_or(|expr| matches!(expr.kind, Kind::Number(_)));
    let is_number = |object: &Object| match *object {
        Object::Value(value) => call.engine.store.as_number(value).is_some(),
        _ => object.is_value(),
    };
    if is_bare && is_number(&call.objects[index]) {
        return call.natural(index).map(MisereForm::Heap);
    }
    position(call, index)?.as_nim_heap().map(MisereForm::Heap).ok_or_else(|| {
        call.error(index, "an option of `form` must be a form or one Nim heap")
            .with_help("write `misere_form(p)`, which plays as `p` does beside any impartial game")
    })
}
