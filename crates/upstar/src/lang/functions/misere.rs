//! Misère play.

use upstar_misere::{Genus, Sum, Tree};

use super::Function;
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::{Object, for_misere, misere_search_stop, misere_stop};
use crate::lang::syntax::tree::Kind;
use crate::position::{Convention, Piece, Position};

pub(super) const MISERE: &[Function] = &[
    Function {
        name: "misere_outcome",
        parameters: &["p"],
        summary: "Who wins a position if the last player to move loses. In Hex, whoever connects loses.",
        example: ("misere_outcome(nim(1, 1, 1))", "P"),
        run: |call| {
            let position = position(call, 0)?;
            let outcome = Convention::Misere.outcome(&position, call.engine);
            outcome.map(Object::Outcome).map_err(misere_stop(&position))
        },
    },
    Function {
        name: "genus",
        parameters: &["p"],
        summary: "The nim-value of an impartial position, then `^` and the misère nim-values of p, p + nim(2), p + nim(2, 2), … until the last two alternate. Each is one digit; if any is above 9 they are listed in brackets, as in `12^(12,14)`.",
        example: ("genus(kayles(5))", "4^146"),
        run: |call| Ok(Object::Report { kind: "a genus", text: genus(call)?.to_string() }),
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
        run: |call| Ok(Object::Form(canonical_form(call)?)),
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
            Ok(Object::Form(Tree::with_options(options.collect::<Result<_, _>>()?)))
        },
    },
];

fn position(call: &Call, index: usize) -> Result<Position, Error> {
    for_misere(call.position(index)?).map_err(|it| it.or_at(call.exprs[index].span.clone()))
}

fn impartial_sum(call: &mut Call, index: usize) -> Result<Sum<Piece>, Error> {
    let position = position(call, index)?;
    if let Some(reason) = position.why_no_value() {
        let error = call.error(index, format!("this position has no misère form: {reason}"));
        return Err(error.with_help("ask for `misere_outcome` of it"));
    }
    if !position.is_impartial(call.store()) {
        let error = call.error(index, "this position is partizan, but an impartial one is needed");
        return Err(error.with_help(
            "`misere_outcome` takes any position, and `impartial(p)` shares the moves",
        ));
    }
    position.misere_sum(call.engine).map_err(misere_search_stop)
}

fn genus(call: &mut Call) -> Result<Genus, Error> {
    let sum = impartial_sum(call, 0)?;
    call.engine.misere.genus(&sum, &mut call.engine.store).map_err(misere_search_stop)
}

fn canonical_form(call: &mut Call) -> Result<Tree, Error> {
    let sum = impartial_sum(call, 0)?;
    call.engine.misere.canonical_form(&sum, &mut call.engine.store).map_err(misere_search_stop)
}

/// An option as it is written. Its canonical form may play otherwise beside a partizan part.
fn option(call: &mut Call, index: usize) -> Result<Tree, Error> {
    if let Object::Form(tree) = &call.objects[index] {
        return Ok(tree.clone());
    }
    if let Kind::Number(_) = call.exprs[index].kind {
        return call.natural(index).map(Tree::Heap);
    }
    position(call, index)?.as_nim_heap().map(Tree::Heap).ok_or_else(|| {
        call.error(index, "an option of `form` must be a form or one Nim heap")
            .with_help("write `misere_form(p)`, which plays as `p` does beside any impartial game")
    })
}
