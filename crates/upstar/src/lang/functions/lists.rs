//! Lists and texts.

use upstar_base::{Error, Stop};
use upstar_games::Arguments;
use upstar_games::rules::Board;

use super::Function;
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const LISTS: &[Function] = &[
    Function {
        name: "len",
        parameters: &["xs"],
        summary: "How many members a list has, or letters a text.",
        example: ("len(3..7)", "5"),
        run: |call| match &call.objects[0] {
            Object::Text(text) => Ok(Object::Integer(text.chars().count() as i64)),
            _ => Ok(Object::Integer(call.list(0)?.len() as i64)),
        },
    },
    Function {
        name: "sum",
        parameters: &["xs"],
        summary: "The members joined by `+`, or 0 if there are none. A sum of positions is a position, and one of lists a list.",
        example: ("sum([nim(n) for n in 1..4])", "*4"),
        run: |call| call.list(0).and_then(|list| call.scope().total(&list)),
    },
    Function {
        name: "min",
        parameters: &["xs", "g, h, …"],
        summary: "The member of a list, or the argument, that is at most all the others.",
        example: ("min([3, 1/2, ^])", "^"),
        run: |call| extreme(call, false),
    },
    Function {
        name: "max",
        parameters: &["xs", "g, h, …"],
        summary: "The member of a list, or the argument, that is at least all the others.",
        example: ("max([1, 7/2, 3])", "7/2"),
        run: |call| extreme(call, true),
    },
    Function {
        name: "all",
        parameters: &["xs"],
        summary: "Whether every member is true. A comprehension here stops at the first that is not.",
        example: ("all([outcome(nim(n, n)) == P for n in 0..9])", "true"),
        run: |call| Ok(Object::Truth(!truths(call)?.contains(&false))),
    },
    Function {
        name: "any",
        parameters: &["xs"],
        summary: "Whether some member is true. A comprehension here stops at the first that is.",
        example: ("any([kayles(n) == *8 for n in 1..1e9])", "true"),
        run: |call| Ok(Object::Truth(truths(call)?.contains(&true))),
    },
    Function {
        name: "mex",
        parameters: &["xs"],
        summary: "The least whole number that is not in the list.",
        example: ("mex([0, 1, 3])", "2"),
        run: mex,
    },
    Function {
        name: "repeat",
        parameters: &["text, n"],
        summary: "So many copies of a text or of a list, joined.",
        example: ("clobber(repeat(\"xxo\", 5))", "^3"),
        run: repeat,
    },
    Function {
        name: "empty_grid",
        parameters: &["rows, columns"],
        summary: "The text of a board whose cells are all empty.",
        example: ("empty_grid(2, 3)", "\"...|...\""),
        run: |call| {
            Ok(Object::Text(Board::empty(call.size(0)?, call.size(1)?)?.to_string().into()))
        },
    },
];

fn truths(call: &mut Call) -> Result<Vec<bool>, Error> {
    let truths = call.list(0)?.iter().map(Object::truth).collect::<Result<_, _>>();
    truths.map_err(|error| call.blame_member(error))
}

fn mex(call: &mut Call) -> Result<Object, Error> {
    let list = call.list(0)?;
    let mut is_seen = smallvec::SmallVec::<[bool; 256]>::from_elem(false, list.len());
    for member in list.iter() {
        let number = match *member {
            Object::Integer(number @ 0..) => usize::try_from(number).ok(),
            _ => {
                let natural = member.natural(call.engine);
                natural.map_err(|error| call.blame_member(error))?.try_into().ok()
            }
        };
        if let Some(is_seen) = number.and_then(|number| is_seen.get_mut(number)) {
            *is_seen = true;
        }
    }
    Ok(Object::Integer(is_seen.iter().take_while(|&&is_seen| is_seen).count() as i64))
}

/// Games are only partly ordered, so a second pass checks what the first has found.
fn extreme(call: &mut Call, is_greatest: bool) -> Result<Object, Error> {
    let list = (call.count() == 1).then(|| call.list(0)).transpose()?;
    let members: &[Object] = list.as_ref().map_or(&call.objects, |list| list);
    let Some(mut best) = members.first() else {
        return Err(call.error(0, "this list is empty").undefined());
    };
    let engine = &mut *call.engine;
    let mut is_as_good = |g: &Object, h: &Object| match if is_greatest { (h, g) } else { (g, h) } {
        (Object::Integer(low), Object::Integer(high)) => Ok::<_, Error>(low <= high),
        (Object::Position(low), Object::Position(high)) => {
            Ok(engine.order(low, high)?.is_some_and(|order| order.is_le()))
        }
        (low, high) => {
            let (low, high) = (low.sides(engine)?, high.sides(engine)?);
            Ok(engine.loopy().compare(low, high)?.is_some_and(|order| order.is_le()))
        }
    };
    for member in members {
        best = if is_as_good(best, member)? { best } else { member };
    }
    for member in members {
        if !is_as_good(best, member)? {
            let superlative = if is_greatest { "greatest" } else { "least" };
            let error = Error::new(format!("none of these games is the {superlative}"));
            return Err(error.undefined().with_help(
                "some are confused with each other; compare their `mean` or their stops",
            ));
        }
    }
    Ok(best.clone())
}

fn repeat(call: &mut Call) -> Result<Object, Error> {
    let count = call.size(1)?;
    let bytes = match &call.objects[0] {
        Object::List(list) => size_of_val::<[Object]>(list),
        _ => call.text(0)?.len(),
    };
    let total = bytes.checked_mul(count).and_then(|total| u32::try_from(total).ok());
    call.limits().afford(total.ok_or(Stop::TooLarge)?.into())?;
    match &call.objects[0] {
        Object::List(list) => Object::list(
            list.iter().cycle().take(list.len() * count).cloned().collect(),
            &call.engine.store,
        ),
        _ => Ok(Object::Text(call.text(0)?.repeat(if bytes == 0 { 0 } else { count }).into())),
    }
}
