//! Misère play.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_games::rules::reason::brief;
use upstar_misere::{Genus, MisereForm, MisereSolver, Presentation, Quotient};

use super::{Function, universes};
use crate::engine::{Convention, Engine, Sum, misere_search_stop};
use crate::lang::call::Call;
use crate::lang::object::Object;
use crate::lang::syntax::tree::Kind;
use crate::questions::MisereMethod;

pub(super) const MISERE: &[Function] = &[
    Function {
        name: "misere_outcome",
        parameters: &["p"],
        summary: "Who wins a position if the last player to move loses. In Hex, whoever connects loses.",
        example: ("misere_outcome(nim(1, 1, 1))", "P"),
        run: |call| {
            call.of_position(|engine, p| engine.who_wins(p, Convention::Misere))
                .map(Object::Outcome)
        },
    },
    Function {
        name: "genus",
        parameters: &["p"],
        summary: "The nim-value of an impartial position, then `^` and the misère nim-values of p, p + nim(2), p + nim(2, 2), … until the last two alternate. Each is one digit; if any is above 9 they are listed in brackets, as in `12^(12,14)`.",
        example: ("genus(kayles(5))", "4^146"),
        run: |call| Ok(Object::readout("a genus", genus(call)?.to_string())),
    },
    Function {
        name: "tame",
        parameters: &["p"],
        summary: "Whether an impartial position is tame: its misère canonical form has the genus of some Nim position, and all the options of that form are tame. Otherwise it is wild. Sums of tame games play like misère Nim.",
        example: ("tame(kayles(5))", "false"),
        run: |call| Ok(Object::Truth(genus(call)?.is_tame())),
    },
    Function {
        name: "restive",
        parameters: &["p"],
        summary: "Whether an impartial position is wild with a nim-value of 0 or 1, though all the options of its misère canonical form are tame.",
        example: ("restive(form(0, form(2, 3)))", "true"),
        run: |call| Ok(Object::Truth(genus(call)?.is_restive())),
    },
    Function {
        name: "restless",
        parameters: &["p"],
        summary: "The same with a higher nim-value. Its misère nim-value is then 0 or 1.",
        example: ("restless(form(0, form(form(2, 3))))", "true"),
        run: |call| Ok(Object::Truth(genus(call)?.is_restless())),
    },
    Function {
        name: "mate",
        parameters: &["p"],
        summary: "The misère canonical form of an impartial position with `nim(1)` in the place of each 0 at its ends. The second player wins the sum of the two.",
        example: ("mate(kayles(2))", "nim(2)"),
        run: |call| call.of_position(Engine::mate).map(form_object),
    },
    Function {
        name: "misere_parts",
        parameters: &["p"],
        summary: "The forms that are a term of some sum equal to an impartial position, but for 0, `nim(1)` and what those leave of it. A prime game has none.",
        example: ("misere_parts(nim(2, 2))", "[nim(2),nim(3)]"),
        run: |call| {
            let parts = call.of_position(Engine::misere_parts)?;
            call.list_object(parts, form_object)
        },
    },
    Function {
        name: "distinguish",
        parameters: &["g, h", "g, h, universe"],
        summary: "A game beside which g and h have different misère outcomes: an impartial one for two impartial positions, or else one of the universe.",
        example: ("distinguish(nim(1, 1), nim(), \"all\")", "literal(\"-1\")"),
        run: distinguish,
    },
    Function {
        name: "misere_quotient",
        parameters: &["p"],
        summary: "The misère quotient of all sums of the followers of an impartial position, or of a list of them. `upstar quotient` gives its map and a certificate too.",
        example: (
            "misere_quotient(nim(2))",
            "order 6\na = nim(1)\nb = nim(2)\nrelations: a²=1, b³=b\nlosing: a, b²",
        ),
        run: quotient,
    },
    Function {
        name: "misere_form",
        parameters: &["p", "p, universe"],
        summary: "The misère canonical form of an impartial position: the simplest that has the same misère outcome in every sum with an impartial game. It is a position, and prints as itself. A long one names each shared part once, as in `_1=form(…);form(_1, …)`, and that text can be pasted wherever a position goes. Given a universe, as for `misere_geq`, it takes a partizan position too and gives a `literal`; `==` between two of those is equality in it.",
        example: ("misere_form(nim(2, 2))", "form(nim(2), nim(3))"),
        run: |call| match call.count() {
            1 => of_impartial(call, MisereSolver::canonical_form).map(form_object),
            _ => {
                let (position, universe) = (call.position(0)?, universes::universe(call, 1)?);
                let simplest = call.engine.simplest_form(&position, universe);
                simplest.map(Object::Position).map_err(|error| call.blame(0, error))
            }
        },
    },
    Function {
        name: "misere_birthday",
        parameters: &["p"],
        summary: "The height of an impartial position's misère canonical form.",
        example: ("misere_birthday(dawson(16))", "6"),
        run: |call| {
            let day = of_impartial(call, MisereSolver::birthday)?;
            call.number_object(day)
        },
    },
    Function {
        name: "form",
        parameters: &["p, …"],
        summary: "The impartial position with just these options, which prints as itself. Each is a form or one Nim heap, and a bare number stands for a Nim heap. Between two forms, `==` and `!=` ask about misère equality; `g + 0` is a form's value under normal play.",
        example: ("genus(form(form(nim(2)), 0))", "1^20"),
        run: |call| {
            let options = (0..call.count()).map(|index| option(call, index));
            Ok(form_object(MisereForm::with_options(options.collect::<Result<_, _>>()?)))
        },
    },
];

fn position(call: &mut Call, index: usize) -> Result<Sum, Error> {
    call.sum(index)?.for_misere().map_err(|error| call.blame(index, error))
}

/// What the misère solver says of the impartial position that is the first argument. A limit that
/// the solver reaches points at the whole call, which [`Call::of_position`] would not do.
fn of_impartial<T>(call: &mut Call, question: MisereMethod<T>) -> Result<T, Error> {
    let sum = position(call, 0)?.impartial_misere_sum(call.engine);
    let sum = sum.map_err(|error| call.blame(0, error))?;
    question(&mut call.engine.misere, &sum, &mut call.engine.store).map_err(misere_search_stop)
}

fn genus(call: &mut Call) -> Result<Genus, Error> {
    of_impartial(call, MisereSolver::genus)
}

fn form_object(form: MisereForm) -> Object {
    Object::Form(form.into())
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

fn distinguish(call: &mut Call) -> Result<Object, Error> {
    let (g, h) = (call.position(0)?, call.position(1)?);
    let test = match call.count() {
        2 => call.engine.distinguish(&g, &h)?.map(form_object),
        _ => universes::universe(call, 2)
            .and_then(|universe| call.engine.distinguish_in(&g, &h, universe))?
            .map(Object::Position),
    };
    test.ok_or_else(|| Error::new("these games are equal, so no game tells them apart").undefined())
}

fn quotient(call: &mut Call) -> Result<Object, Error> {
    let positions = call.positions(0)?;
    let heaps = call.engine.follower_heaps(&positions).map_err(|error| call.blame(0, error))?;
    let limits = call.limits().clone();
    let mut quotient = Quotient::new(heaps.rules().clone());
    quotient.extend_to(heaps.last_heap(), &limits)?;
    let Presentation { generators, relations, words, .. } = quotient.presentation(&limits)?;
    let mut lines = vec![format!("order {}", quotient.order())];
    for (word, heap) in generators {
        let generator = brief(call.engine.spell(&heaps.positions()[heap as usize])?);
        lines.push(format!("{word} = {generator}"));
    }
    let relations = Vec::from_iter(relations.iter().map(|(left, right)| format!("{left}={right}")));
    lines.push(format!("relations: {}", relations.join(", ")));
    let losing = quotient.elements().filter(|&x| quotient.is_losing(x));
    let losing = Vec::from_iter(losing.map(|x| words[x.index()].to_string()));
    lines.push(format!("losing: {}", losing.join(", ")));
    Ok(Object::readout("a quotient", lines.join("\n")))
}
