//! The ups and the star of a compact uptimal such as `-1/2v*3`.

use dashu_int::{IBig, Sign, UBig};
use upstar_base::Error;
use upstar_loopy::Infinitesimal;
use upstar_value::Player;

use super::cursor::{Cursor, continues_name};
use super::mistakes::{POW, TIMES};
use super::number::{Numbers, Numeral};
use super::tree::UpsExpr;

/// Reads `^`, `^^`, `^3`, `^<2>`, `^[2]` or the same of downs, if they come next.
pub(super) fn ups(cursor: &mut Cursor, numbers: &mut Numbers) -> Result<Option<UpsExpr>, Error> {
    let Some((sign, mut count)) = cursor.attempt(arrow) else { return Ok(None) };
    while let Some((_, more)) = cursor.attempt(|ahead| arrow(ahead).filter(|next| next.0 == sign)) {
        count += more;
    }
    let multiple = |count| UpsExpr::Multiple(IBig::from_parts(sign, count));
    Ok(Some(if count > 1 {
        multiple(count.into())
    } else if let Some(numeral) = cursor.attempt(Numeral::scan) {
        multiple(whole(&numeral, numbers, "the count of ups or downs", POW)?)
    } else if let Some(numeral) = enclosed(cursor, '<', '>') {
        // Comparisons do not chain, so `^<2>` can be nothing else. `^<2` is left to be one.
        UpsExpr::Power(sign, power(&numeral, numbers)?)
    } else if let Some(numeral) = enclosed(cursor, '[', ']') {
        UpsExpr::PowerSum(sign, power(&numeral, numbers)?)
    } else if let Some(kind) = cursor.attempt(endless_power) {
        UpsExpr::Loopy(kind, if sign == Sign::Positive { Player::Left } else { Player::Right })
    } else {
        multiple(UBig::ONE)
    }))
}

/// Reads the `[on]` or the `<on>` after an arrow.
fn endless_power(cursor: &mut Cursor) -> Option<Infinitesimal> {
    let (kind, close) = if cursor.eat('[') {
        (Infinitesimal::Upon, ']')
    } else {
        cursor.eat('<').then_some((Infinitesimal::UpOnth, '>'))?
    };
    (cursor.eat_while(continues_name).eq_ignore_ascii_case("on") && cursor.eat(close))
        .then_some(kind)
}

/// Reads the word in `1/2over` or `3 under`.
pub(super) fn loopy_word(cursor: &mut Cursor) -> Option<UpsExpr> {
    cursor.skip_space();
    match &*cursor.eat_while(continues_name).to_ascii_lowercase() {
        "over" => Some(UpsExpr::Loopy(Infinitesimal::Over, Player::Left)),
        "under" => Some(UpsExpr::Loopy(Infinitesimal::Over, Player::Right)),
        _ => None,
    }
}

/// Reads `*` or `*2`, if it comes next.
pub(super) fn star(cursor: &mut Cursor, numbers: &mut Numbers) -> Result<Option<UBig>, Error> {
    if !cursor.eat_spaced('*') {
        return Ok(None);
    }
    match cursor.attempt(Numeral::scan) {
        Some(numeral) => whole(&numeral, numbers, "the size of a nimber", TIMES).map(Some),
        None => Ok(Some(UBig::ONE)),
    }
}

/// One symbol or word: its direction, and how many ups or downs it stands for.
fn arrow(cursor: &mut Cursor) -> Option<(Sign, usize)> {
    match cursor.advance()? {
        '^' => Some((Sign::Positive, 1)),
        '⇑' => Some((Sign::Positive, 2)),
        '↓' => Some((Sign::Negative, 1)),
        '⇓' => Some((Sign::Negative, 2)),
        'v' => {
            let count = 1 + cursor.eat_while(|c| c == 'v').len();
            // `vv` and `v3` are downs only as whole words: `value` and `v3x` are names.
            let mut end = *cursor;
            if count == 1 {
                Numeral::scan(&mut end);
            }
            (!end.peek().is_some_and(continues_name)).then_some((Sign::Negative, count))
        }
        _ => None,
    }
}

fn enclosed<'a>(cursor: &mut Cursor<'a>, open: char, close: char) -> Option<Numeral<'a>> {
    cursor.attempt(|ahead| {
        let numeral = ahead.eat(open).then(|| ahead.attempt(Numeral::scan))??;
        ahead.eat_spaced(close).then_some(numeral)
    })
}

fn whole(numeral: &Numeral, numbers: &mut Numbers, what: &str, help: &str) -> Result<UBig, Error> {
    numbers.whole(numeral)?.ok_or_else(|| {
        Error::at(numeral.span.clone(), format!("{what} must be a whole number")).with_help(help)
    })
}

fn power(numeral: &Numeral, numbers: &mut Numbers) -> Result<UBig, Error> {
    numbers.whole(numeral)?.filter(|n| !n.is_zero()).ok_or_else(|| {
        Error::at(numeral.span.clone(), "the powers of up are numbered 1, 2, 3 and so on")
            .with_help("`^<2>` is up-second, and `^[2]` is up plus up-second")
    })
}
