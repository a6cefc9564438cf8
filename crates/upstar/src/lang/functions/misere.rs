//! Misère play.

use super::Function;
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::{Object, for_misere};
use crate::misere::{Genus, Sum, Tree};
use crate::position::{Convention, Piece, Position};

pub(super) const MISERE: &[Function] = &[
    Function {
        name: "misere_outcome",
        parameters: &["p"],
        summary: "Who wins a position if the last player to move loses. In Hex, whoever connects loses.",
        example: ("misere_outcome(nim(1, 1, 1))", "P"),
        run: |call| {
            let position = position(call, 0)?;
            Ok(Object::Outcome(Convention::Misere.outcome(&position, call.engine)?))
        },
    },
    Function {
        name: "genus",
        parameters: &["p"],
        summary: "The nim-value of an impartial position, then `^` and the misère nim-values of p, p + nim(2), p + nim(2, 2), … until the last two alternate.",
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
        summary: "The misère canonical form of an impartial position: the simplest that has the same misère outcome in every sum with an impartial game. It is a position, and prints as itself.",
        example: ("misere_form(nim(2, 2))", "form(nim(2), nim(3))"),
        run: |call| Ok(Object::Form(canonical_form(call, 0)?)),
    },
    Function {
        name: "misere_birthday",
        parameters: &["p"],
        summary: "The height of an impartial position's misère canonical form.",
        example: ("misere_birthday(dawson(16))", "6"),
        run: |call| {
            let sum = impartial_sum(call, 0)?;
            let day = call.engine.misere.birthday(&sum, &mut call.engine.store)?;
            Ok(Object::Value(call.store().number(dashu_int::IBig::from(day))?))
        },
    },
    Function {
        name: "form",
        parameters: &["p, …"],
        summary: "The impartial position with these options, which prints as itself. An option that is not itself a `form` is replaced by its misère canonical form.",
        example: ("genus(form(form(nim(2)), nim(0)))", "1^20"),
        run: |call| {
            let options = (0..call.count()).map(|index| match &call.objects[index] {
                Object::Form(tree) => Ok(tree.clone()),
                _ => canonical_form(call, index),
            });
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
    Ok(position.misere_sum(call.engine)?)
}

fn genus(call: &mut Call) -> Result<Genus, Error> {
    let sum = impartial_sum(call, 0)?;
    Ok(call.engine.misere.genus(&sum, &mut call.engine.store)?)
}

fn canonical_form(call: &mut Call, index: usize) -> Result<Tree, Error> {
    let sum = impartial_sum(call, index)?;
    Ok(call.engine.misere.canonical_form(&sum, &mut call.engine.store)?)
}
