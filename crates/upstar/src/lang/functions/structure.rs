//! Options, followers, and what can be read from a canonical form.

use upstar_base::Error;
use upstar_games::{Arguments, Leaf, Position, Shape};
use upstar_value::{Player, Store, Value};

use super::{Function, universes};
use crate::engine::Sum;
use crate::lang::call::Call;
use crate::lang::environment::Objects;
use crate::lang::object::Object;

pub(super) const STRUCTURE: &[Function] = &[
    Function {
        name: "options",
        parameters: &["p, player"],
        summary: "The positions to which the player, `\"left\"` or `\"right\"`, can move, each once, \
            good or bad. A value has those of its canonical form. Like any position, each prints as \
            its value.",
        example: ("options(domineering(2, 3), \"left\")", "[+-1,2,+-1]"),
        run: options,
    },
    Function {
        name: "followers",
        parameters: &["p"],
        summary: "The position itself, and then all that any moves lead to, each once and the \
            nearest first. A value has those of its canonical form.",
        example: ("followers(^)", "[^,0,*]"),
        run: |call| list_of(call.sum(0)?.followers(call.store())?, call),
    },
    Function {
        name: "left_options",
        parameters: &["g"],
        summary: "Left's options in the canonical form.",
        example: ("left_options(^*)", "[0,*]"),
        run: |call| canonical_options(call, Player::Left),
    },
    Function {
        name: "right_options",
        parameters: &["g"],
        summary: "Right's options in the canonical form.",
        example: ("right_options(3/4)", "[1]"),
        run: |call| canonical_options(call, Player::Right),
    },
    Function {
        name: "birthday",
        parameters: &["g"],
        summary: "The day on which the value is born: the height of its canonical form.",
        example: ("birthday(3/4)", "3"),
        run: |call| {
            let day = call.of_value(Store::birthday)?;
            call.number_object(day)
        },
    },
    Function {
        name: "atomic_weight",
        parameters: &["g"],
        summary: "How many ups an infinitesimal is worth beside a remote star. Every all-small \
            game has one, and there a player who is two ahead wins.",
        example: ("atomic_weight({0|^})", "2"),
        run: atomic_weight,
    },
    Function {
        name: "reduced",
        parameters: &["g"],
        summary: "The reduced canonical form: the simplest game infinitesimally close to g.",
        example: ("reduced({2*|^})", "{2|0}"),
        run: |call| call.of_value(Store::reduced).map(Object::Value),
    },
    Function {
        name: "incentives",
        parameters: &["g", "g, player"],
        summary: "What a move in the canonical form gains for the player who makes it, leaving \
            out each gain that another exceeds. Given `\"left\"` or `\"right\"`, only that player's.",
        example: ("incentives(^)", "[^*]"),
        run: |call| {
            let g = call.value(0)?;
            let incentives = match call.optional(1, |call, index| call.player(index))? {
                Some(player) => call.store().incentives_for(g, player)?,
                None => call.store().incentives(g)?,
            };
            call.list_object(incentives, Object::Value)
        },
    },
    Function {
        name: "companion",
        parameters: &["g"],
        summary: "The game whose options are the companions of those of g, and in which a player who wins g moving second may also move to 0.",
        example: ("companion(^*)", "^"),
        run: |call| call.of_value(Store::companion).map(Object::Value),
    },
    Function {
        name: "stop_count",
        parameters: &["g"],
        summary: "How many ends the tree of the canonical form has, if play stops at each number.",
        example: ("stop_count(*2)", "6"),
        run: |call| call.of_value(Store::stop_count).and_then(|count| call.number_object(count)),
    },
    Function {
        name: "uptimal",
        parameters: &["g"],
        summary: "The uptimal expansion, whose nth digit counts the copies of `^<n>`. A digit \
            that is negative or above 9 is in parentheses. It is text, since it looks like a number.",
        example: ("uptimal(^^* + ^<2>)", "\"0.21*\""),
        run: uptimal,
    },
    Function {
        name: "born_by",
        parameters: &["day", "day, universe"],
        summary: "How many values are born by a day, up to day 3. Given a universe, as for `misere_geq`, how many games are under misère play: up to day 3 among dicots, and otherwise day 2.",
        example: ("born_by(2)", "22"),
        run: |call| {
            let count = match call.count() {
                1 => born_by(call)?.len(),
                _ => universes::born_by(call)?.len(),
            };
            Ok(Object::Integer(count as i64))
        },
    },
    Function {
        name: "values_born_by",
        parameters: &["day"],
        summary: "The list of those values, in the order in which options print.",
        example: ("values_born_by(1)", "[-1,0,1,*]"),
        run: |call| {
            let games = born_by(call)?;
            let sorted = call.store().sorted(&games)?;
            call.list_object(sorted, Object::Value)
        },
    },
];

fn options(call: &mut Call) -> Result<Object, Error> {
    let sum = Sum::unlisted(&call.position(0)?, call.store())?;
    let player = call.player(1)?;
    list_of(sum.options(player, call.store())?, call)
}

/// A position that is a lone value becomes that value.
fn list_of(positions: Vec<Position>, call: &mut Call) -> Result<Object, Error> {
    let object = |position: Position| match position.shape() {
        Shape::Leaf(Leaf::Value(value)) => Ok(Object::Value(call.store().import(value)?)),
        _ => Ok(Object::Position(position)),
    };
    Object::list(positions.into_iter().map(object).collect::<Result<_, Error>>()?, call.store())
}

/// The options in the canonical form: the short ones in the order of printing, then the loopy ones.
fn canonical_options(call: &mut Call, player: Player) -> Result<Object, Error> {
    let (g, mut loopy) = (call.sides(0)?, call.engine.loopy());
    let Some(g) = loopy.as_stopper(g) else {
        let error = call.error(0, "this game is equal to no stopper, and so has no canonical form");
        return Err(error.with_help("its `onside` and its `offside` have").undefined());
    };
    let options = loopy.options(g, player)?;
    let short = Vec::from_iter(options.iter().filter_map(|option| option.short()));
    let mut objects: Objects =
        call.store().sorted(&short)?.into_iter().map(Object::Value).collect();
    for option in options.into_iter().filter(|option| option.short().is_none()) {
        objects.push(Object::of_sides([option; 2], call.engine)?);
    }
    Object::list(objects, call.store())
}

fn atomic_weight(call: &mut Call) -> Result<Object, Error> {
    call.of_value(Store::atomic_weight)?.map(Object::Value).ok_or_else(|| {
        call.error(0, "found no atomic weight for this game")
            .undefined()
            .with_help("only an infinitesimal can have one, and every all-small game does")
    })
}

fn uptimal(call: &mut Call) -> Result<Object, Error> {
    let uptimal = call.of_value(Store::uptimal)?.ok_or_else(|| {
        call.error(0, "this game is not an uptimal").undefined().with_help(
            "an uptimal is a number, a nimber and multiples of `^`, `^<2>` and so on, added up",
        )
    })?;
    Ok(Object::Text(uptimal.to_string().into()))
}

fn born_by(call: &mut Call) -> Result<Vec<Value>, Error> {
    let day = call.size(0)?;
    call.store().born_by(day)?.ok_or_else(|| {
        call.error(0, "there are too many games to count after day 3")
            .with_help("day 4 has more than 10^28 of them, and the exact number is not known")
    })
}
