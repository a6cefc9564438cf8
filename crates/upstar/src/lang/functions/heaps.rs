//! Heap games.

use dashu_int::IBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;
use upstar_games::rules::{TextError, fractions};
use upstar_heap::{HeapRules, RulesError};

use super::{Editor, Function, Playable};
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::Object;
use crate::position::{Heaps, Part};

/// The operations of a heap this long have up to four times as many bits.
const MOST_BITS: usize = 1 << 20;

pub(super) const HEAPS: &[Playable] = &[
    Function {
        name: "nim",
        parameters: &["n, …"],
        summary: "Nim: take any number of counters from one heap.",
        example: ("nim(4, 6)", "*2"),
        run: |call| named_heaps(call, "nim"),
    }
    .opens_with("3, 5, 7", Editor::Heaps),
    Function {
        name: "kayles",
        parameters: &["n, …"],
        summary: "Kayles (0.77): knock down one pin of a row, or two that stand side by side.",
        example: ("kayles(1e40)", "*"),
        run: |call| named_heaps(call, "kayles"),
    }
    .opens_with("3, 5, 7", Editor::Heaps),
    Function {
        name: "dawson",
        parameters: &["n, …"],
        summary: "Dawson's chess (0.137): take a cell of a row, together with its neighbours.",
        example: ("dawson(9)", "*3"),
        run: |call| named_heaps(call, "dawson"),
    }
    .opens_with("3, 5, 7", Editor::Heaps),
    Function {
        name: "heap",
        parameters: &["rules, n, …"],
        summary: "Heaps of any heap game. The rules are text: a code, a subtraction set or a name.",
        example: ("heap(\"subtract:1,3,4\", 1e12, 4)", "*3"),
        run: |call| {
            let rules = rules(call)?;
            heaps(call, rules, 1)
        },
    }
    .opens_with("\"0.07\", 3, 5, 7", Editor::Heaps),
];

pub(super) const COST: &[Function] = &[Function {
    name: "operations",
    parameters: &["rules, n"],
    summary: "The work of finding the nim-values of heaps 1 to n by the mex rule: one mex a heap, plus all their options.",
    example: ("operations(\"0.137\", 175)", "7919"),
    run: |call| {
        let (rules, last) = (rules(call)?, call.natural(1)?);
        if last.bit_len() > MOST_BITS {
            return Err(Stop::TooLarge.into());
        }
        Ok(Object::Value(call.store().number(IBig::from(rules.operations(last)))?))
    },
}];

/// The rules that the first argument names.
pub(super) fn rules(call: &Call) -> Result<HeapRules, Error> {
    let to_text_error = |it: RulesError| TextError::new(it.to_string(), it.help()).at(it.span());
    call.parse(0, |text| text.parse().map_err(to_text_error))
}

pub(super) fn named_heaps(call: &mut Call, name: &str) -> Result<Object, Error> {
    heaps(call, name.parse().expect("a game has this name"), 0)
}

/// Heaps whose sizes are the arguments from `first` on.
fn heaps(call: &mut Call, rules: HeapRules, first: usize) -> Result<Object, Error> {
    let sizes = (first..call.count()).map(|index| match call.is_text(index) {
        true => call.parse(index, fractions::natural),
        false => call.natural(index),
    });
    let sizes = sizes.collect::<Result<_, _>>()?;
    Ok(Object::Position(Part::Heaps(Heaps { rules, sizes }).into()))
}
