//! Pictures. Where one cannot be shown, it prints as a few words on what it holds.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_heap::LAST_PLOTTED;

use super::Function;
use crate::draw;
use crate::engine::Sum;
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const PICTURES: &[Function] = &[
    Function {
        name: "draw",
        parameters: &["g"],
        summary: "The picture of a position, of a thermograph or of a list of those on one pair of axes, or the tree of a value. \
            `upstar draw` writes any picture to a file.",
        example: ("draw(domineering(2, 3))", "a picture of domineering(\"...|...\")"),
        run: picture,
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
        name: "value_tree",
        parameters: &["g", "g, depth"],
        summary: "The same with the value of each position beneath it. The game must end.",
        example: ("value_tree(domineering(2, 2))", "a game tree of 6 positions"),
        run: |call| {
            let (position, depth) = (call.sum(0)?, call.optional(1, Call::size)?);
            call.value(0)?;
            if position.may_loop() {
                let error = call.error(0, "play may go on for ever here");
                return Err(error.with_help("draw its `tree`"));
            }
            Ok(Object::Picture(draw::value_tree(&position, depth, call.engine)?.into()))
        },
    },
    Function {
        name: "canonical_tree",
        parameters: &["g", "g, depth"],
        summary: "The tree of the canonical form of g.",
        example: ("canonical_tree(domineering(2, 2))", "a game tree of 4 positions"),
        run: |call| {
            let value = call.sides(0).and_then(|g| Object::of_sides(g, call.engine))?;
            let position = value.to_sum(call.store())?;
            tree(call, &position)
        },
    },
    Function {
        name: "plot",
        parameters: &["rules, n", "table"],
        summary: "A picture of the nim-values of heaps 0 to n, with the rare heaps and the period \
            that those heaps show. Of a table, a heat map, or a chart if it has one column.",
        example: ("plot(\"kayles\", 200)", "a plot of the nim-values of Kayles for heaps 0 to 200"),
        run: plot,
    },
];

fn picture(call: &mut Call) -> Result<Object, Error> {
    let picture = call.objects[0].picture(&mut call.engine.store);
    picture.map(|picture| Object::Picture(picture.into())).map_err(|error| call.blame(0, error))
}

fn tree(call: &mut Call, position: &Sum) -> Result<Object, Error> {
    let depth = call.optional(1, Call::size)?;
    Ok(Object::Picture(draw::tree(position, depth, call.store())?.into()))
}

fn plot(call: &mut Call) -> Result<Object, Error> {
    match call.objects[..] {
        [Object::Table(_) | Object::Thermograph(_)] => return picture(call),
        [_] => {
            let help = "write `plot(table(f, 1..9))`, or `plot(\"kayles\", 200)`";
            return Err(call.is_not(0, "a table").with_help(help));
        }
        _ => {}
    }
    let (rules, limits) = (call.arguments().rules()?, call.store().limits().clone());
    let Ok(last @ ..=LAST_PLOTTED) = u64::try_from(call.natural(1)?) else {
        let error = call.error(1, "this heap is too large to plot");
        return Err(error.with_help("a plot ends at heap 2^53"));
    };
    let sequence = call.engine.sequences.of(&rules);
    let search = sequence.find_period(Some(last), &limits);
    search.stopped.map_or(Ok(()), Err)?;
    Ok(Object::Picture(draw::scatter(&sequence.scatter(last), search.period, &limits)?.into()))
}
