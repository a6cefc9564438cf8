//! Counts, as people write them.

/// The largest count that every JSON reader holds exactly.
pub const LARGEST_COUNT: u64 = 1 << 53;

/// Why some text is not a count.
enum Flaw {
    Spelling,
    Negative,
    Fraction,
    TooLarge,
}

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6` or `2^20`, exactly.
pub fn count(text: &str) -> Result<u64, &'static str> {
    exact_count(text.trim()).map_err(|flaw| match flaw {
        Flaw::Spelling => "write a count like 1000000, 1_000_000, 1e6 or 2^20",
        Flaw::Negative => "a count cannot be negative",
        Flaw::Fraction => "a count must be a whole number",
        Flaw::TooLarge => "that is too large: a count is at most 2^53, about 9e15",
    })
}

fn exact_count(text: &str) -> Result<u64, Flaw> {
    if text.starts_with(['-', '−']) {
        return Err(Flaw::Negative);
    }
    let value = match text.split_once('^') {
        Some((base, exponent)) => power(integer(base)?, integer(exponent)?)?,
        None => scientific(text)?,
    };
    u64::try_from(value).ok().filter(|&value| value <= LARGEST_COUNT).ok_or(Flaw::TooLarge)
}

fn scientific(text: &str) -> Result<u128, Flaw> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits = integer(&format!("{}{fraction}", integer(whole)?))?;
    // `1e+06` is how C and Python print a million.
    let exponent = integer(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = exponent.checked_sub(fraction.len() as u128).ok_or(Flaw::Fraction)?;
    digits.checked_mul(power(10, zeros)?).ok_or(Flaw::TooLarge)
}

fn power(base: u128, exponent: u128) -> Result<u128, Flaw> {
    u32::try_from(exponent).ok().and_then(|n| base.checked_pow(n)).ok_or(Flaw::TooLarge)
}

fn integer(text: &str) -> Result<u128, Flaw> {
    // Commas must mark thousands, lest `2,5e6` be read as ten times what a European meant.
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.replace(['_', ','], "");
    if !in_thousands || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Flaw::Spelling);
    }
    digits.parse().map_err(|_| Flaw::TooLarge)
}
