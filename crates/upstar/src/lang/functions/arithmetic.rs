//! Multiples, the arithmetic of integers, and other sums and products of games.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, DivRemEuclid, UnsignedAbs};
use upstar_base::Error;
use upstar_games::{Arguments, games};
use upstar_value::{Player, Store};

use super::Function;
use crate::engine::{Part, Sum};
use crate::lang::call::Call;
use crate::lang::object::Object;

/// The most bits in a power, which is over a million decimal digits.
const MOST_BITS: usize = 1 << 22;
/// The most copies of a position that stay a position. More are quicker to add as values.
const MOST_COPIES: usize = 100;
/// Nimbers are quick to add, so impartial copies stay a position up to so many heaps and boards.
const MOST_IMPARTIAL_PARTS: usize = 100_000;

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
    Function {
        name: "div",
        parameters: &["a, b"],
        summary: "The integer a divided by b, rounded down.",
        example: ("div(-7, 2)", "-4"),
        run: |call| match call.objects[..] {
            [Object::Integer(a), Object::Integer(b @ 1..)] => Ok(Object::Integer(a.div_euclid(b))),
            _ => divide(call).and_then(|[quotient, _]| call.number_object(quotient)),
        },
    },
    Function {
        name: "mod",
        parameters: &["a, b"],
        summary: "The remainder of that division, which has the sign of b.",
        example: ("mod(-7, 2)", "1"),
        run: |call| match call.objects[..] {
            [Object::Integer(a), Object::Integer(b @ 1..)] => Ok(Object::Integer(a.rem_euclid(b))),
            _ => divide(call).and_then(|[_, remainder]| call.number_object(remainder)),
        },
    },
    Function {
        name: "xor",
        parameters: &["a, b"],
        summary: "The nim-sum of two whole numbers.",
        example: ("xor(5, 3)", "6"),
        run: |call| match call.objects[..] {
            [Object::Integer(a @ 0..), Object::Integer(b @ 0..)] => Ok(Object::Integer(a ^ b)),
            _ => {
                let sum = call.natural(0)? ^ call.natural(1)?;
                call.number_object(sum)
            }
        },
    },
    Function {
        name: "ordinal_sum",
        parameters: &["base, top"],
        summary: "The game in which a move in the base removes the top, as in a Hackenbush stalk. \
            The result depends on the base's moves: a position keeps all of its own, and a value has \
            those of its canonical form. The result is a value, so put three games together from the \
            top: `ordinal_sum(a, ordinal_sum(b, c))`.",
        example: ("ordinal_sum(1, -1)", "1/2"),
        run: ordinal_sum,
    },
    Function {
        name: "conjunctive_sum",
        parameters: &["g, h"],
        summary: "The game in which each move is made in both canonical forms at once.",
        example: ("conjunctive_sum(1/2, 2)", "1"),
        run: |call| call.of_two_values(Store::conjunctive_sum),
    },
    Function {
        name: "selective_sum",
        parameters: &["g, h"],
        summary: "The game in which each move is made in one canonical form or in both.",
        example: ("selective_sum(*, *)", "*2"),
        run: |call| call.of_two_values(Store::selective_sum),
    },
    Function {
        name: "product",
        parameters: &["g, h"],
        summary: "Conway's product of the canonical forms. It multiplies numbers as usual, and \
            nimbers as `nim_product` does.",
        example: ("product(3/2, 1/4)", "3/8"),
        run: |call| call.of_two_values(Store::product),
    },
    Function {
        name: "norton",
        parameters: &["g, unit"],
        summary: "Norton's product: g copies of the unit, where g may be any game. It is linear \
            in g when the unit is positive.",
        example: ("norton(1/2, ^)", "{^^*|v*}"),
        run: |call| call.of_two_values(Store::norton),
    },
    Function {
        name: "nim_product",
        parameters: &["a, b"],
        summary: "The product of two whole numbers in the field whose sum is the nim-sum.",
        example: ("nim_product(8, 8)", "13"),
        run: |call| {
            let (a, b) = (call.natural(0)?, call.natural(1)?);
            let product = call.store().nim_product(&a, &b)?;
            call.number_object(product)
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
    call.number_object(base.pow(exponent))
}

fn divide(call: &mut Call) -> Result<[IBig; 2], Error> {
    let (a, b) = (call.integer(0)?, call.integer(1)?);
    if b.is_zero() {
        return Err(call.error(1, "nothing can be divided by 0"));
    }
    let sign = b.sign();
    let (quotient, remainder) = (a * sign).div_rem_euclid(b * sign);
    Ok([quotient, IBig::from(remainder) * sign])
}

fn ordinal_sum(call: &mut Call) -> Result<Object, Error> {
    let (base, top, position) = (call.value(0)?, call.value(1)?, call.sum(0)?);
    if position.may_loop() {
        let error = call.error(0, "play may go round a cycle in this base");
        return Err(error.with_help("`canonical_form` gives its value").undefined());
    }
    // A Nim heap is in canonical form, and may have too many moves to list.
    if call.objects[0].is_value() || position.as_nim_heap().is_some() {
        return Ok(Object::Value(call.store().ordinal_sum(base, top)?));
    }
    let [left, right] = Player::BOTH.map(|player| position.option_values(player, call.engine));
    Ok(Object::Value(call.store().ordinal_sum_on(&[left?, right?], top)?))
}
