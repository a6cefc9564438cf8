//! Pictures. Where one cannot be shown, it prints as a few words on what it holds.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_heap::LAST_PLOTTED;

use super::Function;
use crate::draw;
use crate::engine::{Part, Sum};
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const PICTURES: &[Function] = &[
    Function {
        name: "draw",
        parameters: &["g"],
        summary: "The picture of a position or of a thermograph, or the tree of a value. \
            `upstar draw` writes any picture to a file.",
        example: ("draw(domineering(2, 3))", "a picture of domineering(\"...|...\")"),
        run: |call| {
            let picture = call.objects.swap_remove(0).picture(call.store());
            picture.map(Object::Picture).map_err(|error| call.blame(0, error))
        },
    },
    Function {
        name: "tree",
        parameters: &["g", "g, depth"],
        summary: "A picture of the game tree, with each position once. It goes as many moves deep \
            as fit, or as the depth says.",
        example: ("tree(nim(1, 2))", "a game tree of 5 positions"),
        run: |call| {
            let position = call.sum(0)?;
            tree(call, &position)
        },
    },
    Function {
        name: "canonical_tree",
        parameters: &["g", "g, depth"],
        summary: "The same for the canonical form of g.",
        example: ("canonical_tree(domineering(2, 2))", "a game tree of 4 positions"),
        run: |call| {
            let position = Part::Value(call.value(0)?).into();
            tree(call, &position)
        },
    },
    Function {
        name: "plot",
        parameters: &["rules, n"],
        summary: "A picture of the nim-values of heaps 0 to n, with the rare heaps and the period \
            that those heaps show.",
        example: ("plot(\"kayles\", 200)", "a plot of the nim-values of Kayles for heaps 0 to 200"),
        run: plot,
    },
];

fn tree(call: &mut Call, position: &Sum) -> Result<Object, Error> {
    let depth = (call.count() > 1).then(|| call.size(1)).transpose()?;
    Ok(Object::Picture(draw::tree(position, depth, call.store())?))
}

fn plot(call: &mut Call) -> Result<Object, Error> {
    let (rules, limits) = (call.arguments().rules()?, call.store().limits().clone());
    let last = u64::try_from(call.natural(1)?)
        .ok()
        .filter(|&last| last <= LAST_PLOTTED)
        .ok_or_else(|| {
            call.error(1, "this heap is too large to plot").with_help("a plot ends at heap 2^53")
        })?;
    let sequence = call.engine.sequences.of(&rules);
    let search = sequence.find_period(Some(last), &limits);
    search.stopped.map_or(Ok(()), Err)?;
    Ok(Object::Picture(draw::scatter(&sequence.scatter(last), search.period, &limits)?))
}
