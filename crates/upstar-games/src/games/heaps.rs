//! Heap games. They are no `Ruleset`, since their nim-sequences are far quicker than a search.

use dashu_int::UBig;
use upstar_base::Error;
use upstar_heap::HeapRules;

use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::fractions;
use crate::{Arguments, Leaf, Position};

/// Heaps of any heap game.
pub fn heap(rules: HeapRules, sizes: impl IntoIterator<Item: Into<UBig>>) -> Position {
    Leaf::Heaps(rules, sizes.into_iter().map(Into::into).collect()).into()
}

/// Heaps of Nim.
pub fn nim(sizes: impl IntoIterator<Item: Into<UBig>>) -> Position {
    heap(named("nim"), sizes)
}

/// Rows of Kayles.
pub fn kayles(sizes: impl IntoIterator<Item: Into<UBig>>) -> Position {
    heap(named("kayles"), sizes)
}

/// Rows of Dawson's chess.
pub fn dawson(sizes: impl IntoIterator<Item: Into<UBig>>) -> Position {
    heap(named("dawson"), sizes)
}

fn named(name: &str) -> HeapRules {
    name.parse().expect("a game has this name")
}

/// The arguments from `first` on.
fn sizes(call: &mut dyn Arguments, first: usize) -> Result<Vec<UBig>, Error> {
    let sizes = (first..call.count()).map(|index| match call.is_text(index) {
        true => call.parse(index, fractions::natural),
        false => call.natural(index),
    });
    sizes.collect()
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[
    Descriptor {
        name: "nim",
        topic: Topic::Heaps,
        parameters: &["n, …"],
        summary: "Nim: take any number of counters from one heap.",
        example: ("nim(4, 6)", "*2"),
        opening: Some(("3, 5, 7", Editor::Heaps)),
        samples: Samples::Matching(r"[0-5](, [0-5]){0,2}"),
        sweep: None,
        read: |call| sizes(call, 0).map(nim),
    },
    Descriptor {
        name: "kayles",
        topic: Topic::Heaps,
        parameters: &["n, …"],
        summary: "Kayles (0.77): knock down one pin of a row, or two that stand side by side.",
        example: ("kayles(1e40)", "*"),
        opening: Some(("3, 5, 7", Editor::Heaps)),
        samples: Samples::Matching(r"[0-7](, [0-4])?"),
        sweep: None,
        read: |call| sizes(call, 0).map(kayles),
    },
    Descriptor {
        name: "dawson",
        topic: Topic::Heaps,
        parameters: &["n, …"],
        summary: "Dawson's chess (0.137): take a cell of a row, together with its neighbours.",
        example: ("dawson(9)", "*3"),
        opening: Some(("3, 5, 7", Editor::Heaps)),
        samples: Samples::Matching(r"[0-9](, [0-4])?"),
        sweep: None,
        read: |call| sizes(call, 0).map(dawson),
    },
    Descriptor {
        name: "heap",
        topic: Topic::Heaps,
        parameters: &["rules, n, …"],
        summary: "Heaps of any heap game. The rules are text (a code, a subtraction set or a name), a list of the amounts that may be taken, or a function that lists what a heap may become: each a smaller heap, or a list of them.",
        example: ("heap(\"subtract:1,3,4\", 1e12, 4)", "*3"),
        opening: Some(("\"0.07\", 3, 5, 7", Editor::Heaps)),
        samples: Samples::Matching(r#""(0\.F3|grundy|4\.7|allbut:1)", [0-8]"#),
        sweep: None,
        read: |call| Ok(heap(call.rules()?, sizes(call, 1)?)),
    },
    Descriptor {
        name: "nimber",
        topic: Topic::Values,
        parameters: &["n"],
        summary: "A nimber as a position: one Nim heap.",
        example: ("nimber(\"5\")", "*5"),
        opening: None,
        samples: Samples::Matching(r#""[0-6]""#),
        sweep: None,
        read: |call| sizes(call, 0).map(nim),
    },
];
