//! Outcomes, multiples, stops and options.

use dashu_int::ops::{BitTest, UnsignedAbs};
use upstar_base::Error;
use upstar_games::{Arguments, Leaf, Position, Shape, games};
use upstar_value::Player;

use super::{Function, loopy};
use crate::engine::{Convention, Part, Sum};
use crate::lang::call::Call;
use crate::lang::object::Object;

/// The most bits in a power, which is over a million decimal digits.
const MOST_BITS: usize = 1 << 22;
/// The most copies of a position that stay a position. More are quicker to add as values.
const MOST_COPIES: usize = 100;
/// Nimbers are quick to add, so impartial copies stay a position up to so many heaps and boards.
const MOST_IMPARTIAL_PARTS: usize = 100_000;

pub(super) const OUTCOMES: &[Function] = &[
    Function {
        name: "outcome",
        parameters: &["g"],
        summary: "Who wins: `L` (Left), `R` (Right), `N` (whoever starts) or `P` (whoever does not). Where play can go on for ever, `D` is a draw, and `win/draw` gives Left's and Right's results.",
        example: ("outcome(nim(1, 2, 3))", "P"),
        run: |call| {
            call.position(0)
                .and_then(|g| call.engine.who_wins(&g, Convention::Normal))
                .map(Object::Outcome)
        },
    },
    Function {
        name: "explain",
        parameters: &["g", "g, h"],
        summary: "The reasoning, step by step: how a form in braces reduces, why a position is won or lost, or how two games compare and which game tells them apart. It takes a comparison too, as in `explain(^ > *)`.",
        example: (
            "explain({0|*})",
            "No option of {0|*} is dominated or reversible, so it is the canonical form, written ^.",
        ),
        // The evaluator has turned the arguments, as typed, into their explanation.
        run: |call| match call.objects.swap_remove(0) {
            explanation @ Object::Explanation(_) => Ok(explanation),
            _ => Err(Error::new("`explain` needs its arguments as they were typed")),
        },
    },
    Function {
        name: "impartial",
        parameters: &["p"],
        summary: "The position with either player allowed to make either player's moves.",
        example: ("impartial(domineering(4, 5))", "*2"),
        run: |call| {
            let position = call.position(0)?;
            call.engine
                .share_moves(&position)
                .map(Object::Position)
                .map_err(|error| call.blame(0, error))
        },
    },
];

pub(super) const ARITHMETIC: &[Function] = &[
    Function {
        name: "times",
        parameters: &["n, g"],
        summary: "The sum of n copies of g, or of -g if the integer n is negative. Up to 100 copies of a position stay a position. So do more of an impartial one, up to 100,000 heaps or boards in all. Any more become a value.",
        example: ("times(3, ^*)", "^3*"),
        run: times,
    },
    Function {
        name: "pow",
        parameters: &["a, b"],
        summary: "The integer a to the power b.",
        example: ("pow(2, 20)", "1048576"),
        run: pow,
    },
];

pub(super) const STOPS: &[Function] = &[
    Function {
        name: "left_stop",
        parameters: &["g"],
        summary: "The number reached when Left starts and both play until the game is a number. In a loopy game it may be `on` or `off`, and differ between the sides.",
        example: ("left_stop({3|1||0})", "1"),
        run: |call| stop(call, Player::Left),
    },
    Function {
        name: "right_stop",
        parameters: &["g"],
        summary: "The number reached when Right starts and both play until the game is a number.",
        example: ("right_stop({3|1||0})", "0"),
        run: |call| stop(call, Player::Right),
    },
];

pub(super) const STRUCTURE: &[Function] = &[
    Function {
        name: "options",
        parameters: &["p, player"],
        summary: "The positions to which the player, `\"left\"` or `\"right\"`, can move, each once, \
            good or bad. A value has those of its canonical form. Like any position, each prints as \
            its value.",
        example: ("options(domineering(2, 3), \"left\")", "[+-1,2,+-1]"),
        run: options_of,
    },
    Function {
        name: "followers",
        parameters: &["p"],
        summary: "The position itself, and then all that any moves lead to, each once and the \
            nearest first. A value has those of its canonical form.",
        example: ("followers(^)", "[^,0,*]"),
        run: |call| call.sum(0)?.followers(call.store()).map(|all| list_of(all, call))?,
    },
    Function {
        name: "left_options",
        parameters: &["g"],
        summary: "Left's options in the canonical form.",
        example: ("left_options(^*)", "[0,*]"),
        run: |call| options(call, Player::Left),
    },
    Function {
        name: "right_options",
        parameters: &["g"],
        summary: "Right's options in the canonical form.",
        example: ("right_options(3/4)", "[1]"),
        run: |call| options(call, Player::Right),
    },
    Function {
        name: "birthday",
        parameters: &["g"],
        summary: "The day on which the value is born: the height of its canonical form.",
        example: ("birthday(3/4)", "3"),
        run: |call| {
            let g = call.value(0)?;
            let day = call.store().birthday(g)?;
            Ok(Object::Value(call.store().number(day)?))
        },
    },
];

fn times(call: &mut Call) -> Result<Object, Error> {
    if let [Object::Integer(a), Object::Integer(b)] = call.objects[..]
        && let Some(product) = a.checked_mul(b)
    {
        return Ok(Object::Integer(product));
    }
    let (count, position) = (call.integer(0)?, call.position(1)?);
    let sum = Sum::unlisted(&position, call.store())?;
    let is_kept = !call.objects[1].is_value() && sum.why_no_value().is_none();
    let copies = usize::try_from((&count).unsigned_abs()).ok();
    let parts =
        sum.0.iter().map(|part| if let Part::Heaps(heaps) = part { heaps.sizes.len() } else { 1 });
    let most = match sum.is_impartial(call.store()) {
        true => MOST_IMPARTIAL_PARTS / parts.sum::<usize>().max(sum.0.len()).max(1),
        false => 0,
    };
    let Some(copies) = copies.filter(|&copies| is_kept && copies <= most.max(MOST_COPIES)) else {
        let (g, mut loopy) = (call.sides(1)?, call.engine.loopy());
        return Object::of_sides(loopy.times(&count, g)?, call.engine);
    };
    let term = if count < 0.into() { -position } else { position };
    Ok(Object::Position(if copies == 0 {
        games::nim([0u8])
    } else {
        std::iter::repeat_n(term, copies).sum()
    }))
}

fn options_of(call: &mut Call) -> Result<Object, Error> {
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

fn pow(call: &mut Call) -> Result<Object, Error> {
    let (base, exponent) = (call.integer(0)?, call.natural(1)?);
    let bits = (&base).unsigned_abs().bit_len().saturating_sub(1);
    // The powers of 0, 1 and -1 repeat.
    let exponent = if bits == 0 && exponent > 2u8.into() {
        2 - usize::from(exponent.bit(0))
    } else {
        call.size(1)?
    };
    if bits.saturating_mul(exponent) > MOST_BITS {
        let error = Error::new("this power is too large");
        return Err(error.with_help(format!("the largest is about 2 to the power {MOST_BITS}")));
    }
    Ok(Object::Value(call.store().number(base.pow(exponent))?))
}

fn stop(call: &mut Call, player: Player) -> Result<Object, Error> {
    loopy::stop(call, player).and_then(|stop| Object::of_sides(stop, call.engine))
}

fn options(call: &mut Call, player: Player) -> Result<Object, Error> {
    let (g, mut loopy) = (call.sides(0)?, call.engine.loopy());
    let Some(g) = loopy.as_stopper(g) else {
        let error = call.error(0, "this game is equal to no stopper, and so has no canonical form");
        return Err(error.with_help("its `onside` and its `offside` have").undefined());
    };
    let options = loopy.options(g, player)?;
    let short =
        call.store().sorted(&Vec::from_iter(options.iter().filter_map(|option| option.short())))?;
    let options = short
        .into_iter()
        .map(Into::into)
        .chain(options.into_iter().filter(|option| option.short().is_none()));
    let objects = options
        .map(|option| Object::of_sides([option; 2], call.engine))
        .collect::<Result<_, _>>()?;
    Object::list(objects, call.store())
}
