//! Integers, fractions and lists, as MCGS writes them.

use dashu_int::ops::PowerOfTwo;
use dashu_int::{IBig, UBig};
use upstar_value::Dyadic;

use super::TextError;

pub fn natural(text: &str) -> Result<UBig, TextError> {
    let text = text.trim();
    let number = text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok());
    number.flatten().ok_or_else(|| {
        TextError::new(format!("`{text}` is not a whole number, 0 or more"), "write one like `7`")
    })
}

pub fn integer(text: &str) -> Result<IBig, TextError> {
    let text = text.trim();
    let number = match text.strip_prefix('-') {
        Some(digits) if digits.starts_with(char::is_whitespace) => None,
        Some(digits) => natural(digits).ok().map(|magnitude| -magnitude),
        None => natural(text).ok().map(IBig::from),
    };
    number
        .ok_or_else(|| TextError::new(format!("`{text}` is not an integer"), "write one like `-3`"))
}

pub fn fraction(text: &str) -> Result<Dyadic, TextError> {
    let (top, bottom) = text.split_once('/').unwrap_or((text, "1"));
    let power = natural(bottom).ok().filter(UBig::is_power_of_two);
    match (integer(top), power.and_then(|power| power.trailing_zeros())) {
        (Ok(top), Some(exponent)) => Ok(Dyadic::new(top, exponent)),
        _ => Err(TextError::new(
            format!("`{}` is not a dyadic fraction", text.trim()),
            "write an integer, or one over a power of two, like `-3/4`",
        )),
    }
}

/// Items separated by commas, spaces or both.
pub fn list(text: &str) -> Result<Vec<String>, TextError> {
    let text = text.split('/').map(str::trim).collect::<Vec<_>>().join("/");
    if text.split(',').any(|item| item.trim().is_empty()) {
        return Err(TextError::new("an item is missing", "a comma stands between two items"));
    }
    Ok(text.split(',').flat_map(str::split_whitespace).map(Into::into).collect())
}

/// Exactly two fractions.
pub fn pair(text: &str) -> Result<[Dyadic; 2], TextError> {
    match &list(text)?[..] {
        [first, second] => Ok([fraction(first)?, fraction(second)?]),
        _ => Err(TextError::new("two numbers are needed here", "write them like `3/4, -2`")),
    }
}
