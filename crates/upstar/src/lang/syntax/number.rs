//! Numbers: `12`, `1_000`, `2.5e3`, `.5`, `6/8` and `1½`.

use dashu_int::UBig;
use dashu_int::ops::DivRem;
use upstar_base::{Error, Span};
use upstar_value::Dyadic;

use super::cursor::Cursor;
use super::mistakes::quoted;

const MAX_EXPONENT: usize = 1_000_000;
/// A few characters can ask for megabytes, so one source's large exponents share a budget.
const EXPONENT_BUDGET: usize = 20 * MAX_EXPONENT;
const LARGE_EXPONENT: usize = 1000;

/// The pieces of a decimal numeral. Finding them is cheap, so it can be done to look ahead.
pub(super) struct Numeral<'a> {
    pub(super) span: Span,
    whole: &'a str,
    decimals: &'a str,
    negative_exponent: bool,
    /// Saturated, if it does not fit.
    exponent: usize,
}

impl<'a> Numeral<'a> {
    /// Reads a numeral that starts right here, or consumes nothing.
    pub(super) fn scan(cursor: &mut Cursor<'a>) -> Option<Self> {
        let start = cursor.position();
        let whole = digits(cursor).unwrap_or("");
        let mut decimals = "";
        let mut ahead = *cursor;
        if ahead.eat('.')
            && let Some(found) = digits(&mut ahead)
        {
            (decimals, *cursor) = (found, ahead);
        }
        if whole.is_empty() && decimals.is_empty() {
            return None;
        }
        let (negative_exponent, exponent) = exponent(cursor).unwrap_or((false, 0));
        Some(Self { span: cursor.span_from(start), whole, decimals, negative_exponent, exponent })
    }
}

/// Digits, with single underscores between them.
fn digits<'a>(cursor: &mut Cursor<'a>) -> Option<&'a str> {
    let start = cursor.position();
    let mut ahead = *cursor;
    while !ahead.eat_while(|c| c.is_ascii_digit()).is_empty() {
        *cursor = ahead;
        ahead.eat('_');
    }
    Some(cursor.text_from(start)).filter(|text| !text.is_empty())
}

fn without_underscores(digits: &str) -> String {
    digits.replace('_', "")
}

/// `e6`, `e+6` or `e-6`: whether it is negative, and its size.
fn exponent(cursor: &mut Cursor) -> Option<(bool, usize)> {
    let mut ahead = *cursor;
    if !(ahead.eat('e') || ahead.eat('E')) {
        return None;
    }
    let negative = !ahead.eat('+') && ahead.eat('-');
    let size = without_underscores(digits(&mut ahead)?).parse().unwrap_or(usize::MAX);
    *cursor = ahead;
    Some((negative, size))
}

/// The numerator and denominator of a fraction that is one character.
fn vulgar_fraction(cursor: &mut Cursor) -> Option<Ratio> {
    let (numerator, denominator): (u8, u8) = match cursor.advance()? {
        '½' => (1, 2),
        '¼' => (1, 4),
        '¾' => (3, 4),
        '⅛' => (1, 8),
        '⅜' => (3, 8),
        '⅝' => (5, 8),
        '⅞' => (7, 8),
        // Read only to be told why they are refused.
        '⅓' => (1, 3),
        '⅔' => (2, 3),
        _ => return None,
    };
    Some(Ratio { numerator: numerator.into(), denominator: denominator.into() })
}

/// A fraction, not yet in lowest terms. The denominator is not zero.
struct Ratio {
    numerator: UBig,
    denominator: UBig,
}

impl Ratio {
    fn plus(self, other: Self) -> Self {
        Self {
            numerator: self.numerator * &other.denominator + other.numerator * &self.denominator,
            denominator: self.denominator * other.denominator,
        }
    }

    fn over(self, divisor: Self) -> Option<Self> {
        (!divisor.numerator.is_zero()).then(|| Self {
            numerator: self.numerator * divisor.denominator,
            denominator: self.denominator * divisor.numerator,
        })
    }

    /// A fraction is dyadic exactly when the odd part of its denominator divides its numerator.
    fn dyadic(self) -> Option<Dyadic> {
        let twos = self.denominator.trailing_zeros()?;
        let (numerator, remainder) = self.numerator.div_rem(self.denominator >> twos);
        remainder.is_zero().then(|| Dyadic::new(numerator, twos))
    }
}

/// Converts the numerals of one source.
#[derive(Clone, Default)]
pub(super) struct Numbers {
    budget_spent: usize,
}

impl Numbers {
    /// Reads a number without a sign, if one starts here.
    pub(super) fn read(&mut self, cursor: &mut Cursor) -> Result<Option<Dyadic>, Error> {
        let start = cursor.position();
        let Some(ratio) = self.fraction(cursor)? else { return Ok(None) };
        let number = ratio.dyadic().ok_or_else(|| not_dyadic(cursor, start))?;
        Ok(Some(number))
    }

    /// The numeral's value, or `None` if it is not whole.
    pub(super) fn whole(&mut self, numeral: &Numeral) -> Result<Option<UBig>, Error> {
        let ratio = self.convert(numeral)?;
        let (quotient, remainder) = ratio.numerator.div_rem(ratio.denominator);
        Ok(remainder.is_zero().then_some(quotient))
    }

    fn fraction(&mut self, cursor: &mut Cursor) -> Result<Option<Ratio>, Error> {
        let start = cursor.position();
        let Some(numeral) = Numeral::scan(cursor) else {
            return Ok(cursor.attempt(vulgar_fraction));
        };
        let first = self.convert(&numeral)?;
        if let Some(part) = cursor.attempt(vulgar_fraction) {
            return Ok(Some(first.plus(part)));
        }
        let divisor =
            cursor.attempt(|ahead| ahead.eat('/').then(|| ahead.attempt(Numeral::scan))?);
        let Some(divisor) = divisor else { return Ok(Some(first)) };
        let quotient = first.over(self.convert(&divisor)?).ok_or_else(|| {
            Error::at(cursor.span_from(start), "a fraction cannot have denominator 0")
                .with_help("use a power of two, as in `1/2` or `3/8`")
        })?;
        Ok(Some(quotient))
    }

    fn convert(&mut self, numeral: &Numeral) -> Result<Ratio, Error> {
        self.afford(numeral)?;
        let decimals = without_underscores(numeral.decimals);
        let digits = without_underscores(numeral.whole) + &decimals;
        let mantissa: UBig = digits.parse().expect("a numeral has digits, and only digits");
        let (up, down) = if numeral.negative_exponent {
            (0, decimals.len() + numeral.exponent)
        } else {
            (numeral.exponent, decimals.len())
        };
        let ten = UBig::from(10u8);
        Ok(Ratio { numerator: mantissa * ten.pow(up), denominator: ten.pow(down) })
    }

    fn afford(&mut self, numeral: &Numeral) -> Result<(), Error> {
        if numeral.exponent > MAX_EXPONENT {
            return Err(Error::at(numeral.span.clone(), "this exponent is too large")
                .with_help(format!("the largest exponent is that of `1e{MAX_EXPONENT}`")));
        }
        if numeral.exponent >= LARGE_EXPONENT {
            self.budget_spent += numeral.exponent;
        }
        if self.budget_spent > EXPONENT_BUDGET {
            return Err(Error::at(numeral.span.clone(), "there are too many huge numbers")
                .with_help("write each once and give it a name, as in `n = 1e1000000`"));
        }
        Ok(())
    }
}

fn not_dyadic(cursor: &Cursor, start: usize) -> Error {
    let text = cursor.text_from(start);
    let message = format!(
        "{} is not dyadic: in lowest terms, its denominator is not a power of two",
        quoted(text)
    );
    let mut help = "only numbers such as `3/8` and `0.75` are values of short games".to_owned();
    if text.contains('.') && !text.contains('/') {
        help += "; an octal code goes in quotes, as in `heap(\"0.137\", 5)`";
    }
    Error::at(cursor.span_from(start), message).with_help(help)
}
