//! Whole numbers in the text of a position or of a move.

use std::ops::Range;

use dashu_int::UBig;

use super::TextError;

/// A number in a typed move: `1000`, `1_000` or `1e3`.
pub fn read_count(text: &str) -> Option<UBig> {
    let text = text.replace('_', "");
    let (digits, zeros) = text.split_once(['e', 'E']).unwrap_or((&text, "0"));
    let zeros: u16 = zeros.parse().ok()?;
    Some(digits.parse::<UBig>().ok()? * UBig::from(10u8).pow(zeros.into()))
}

/// The numbers of a list, which commas or spaces separate, each with its place.
pub(crate) fn numbers(text: &str) -> impl Iterator<Item = Result<(i32, Range<usize>), TextError>> {
    let is_separator = |letter: char| letter == ',' || letter.is_whitespace();
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find(|letter| !is_separator(letter))?;
        end = text[start..].find(is_separator).map_or(text.len(), |length| start + length);
        let word = &text[start..end];
        Some(word.parse().map(|number| (number, start..end)).map_err(|_| {
            let message = format!("`{}` is not a number that fits here", word.escape_debug());
            let help = "write small whole numbers, separated by commas or spaces";
            TextError::new(message, help).at(start..end)
        }))
    })
}

/// Reads the numbers before the `:` that starts a board, and gives the place after it. Each has a
/// meaning, and a least and a greatest value.
pub(crate) fn parameters<const N: usize>(
    text: &str,
    wanted: [(&str, i32, i32); N],
    example: &str,
) -> Result<([usize; N], usize), TextError> {
    let meanings = wanted.map(|(meaning, ..)| meaning).join(", ");
    let help = format!("start with {meanings} and a colon, as in `{example}`");
    let Some((list, _)) = text.split_once(':') else {
        return Err(TextError::new(format!("{N} numbers must come before the cells"), help));
    };
    let given = numbers(list).collect::<Result<Vec<_>, _>>()?;
    if given.len() != N {
        let message = format!("{N} numbers must come before the colon, not {}", given.len());
        return Err(TextError::new(message, help).at(0..list.len() + 1));
    }
    for ((number, span), (meaning, least, most)) in given.iter().zip(wanted) {
        if !(least..=most).contains(number) {
            let help = match most {
                i32::MAX => format!("write {least} or more"),
                _ => format!("write a number from {least} to {most}"),
            };
            return Err(
                TextError::new(format!("{meaning} cannot be {number}"), help).at(span.clone())
            );
        }
    }
    Ok((std::array::from_fn(|index| given[index].0 as usize), list.len() + 1))
}
