//! Counts, times and sizes, as people write them on a command line.

use std::time::Duration;

/// The largest count that every JSON reader holds exactly.
pub(crate) const LARGEST_COUNT: u64 = 1 << 53;
const MOST_THREADS: u64 = 1024;
/// The process needs about this much before it computes anything.
const LEAST_MEMORY: u64 = 1 << 20;

/// Why some text is not a count.
enum Flaw {
    Spelling,
    Negative,
    Fraction,
    TooLarge,
}

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6`, `2.5e6` or `2^20`, exactly.
pub(crate) fn count(text: &str) -> Result<u64, &'static str> {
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

pub(crate) fn threads(text: &str) -> Result<usize, String> {
    match count(text)? {
        threads @ 1..=MOST_THREADS => Ok(threads as usize),
        _ => Err(format!("use from 1 to {MOST_THREADS} threads")),
    }
}

/// Reads `30s`, `1.5s`, `500ms`, `2m`, `1h 30m`, or a bare number of seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    }
    .ok_or("write a time like 30s, 1.5s, 500ms, 2m or 12h")
}

/// Reads `4G`, `1.5GB` or `512MiB`, all in powers of 1,024.
pub(crate) fn memory(text: &str) -> Result<u64, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes @ LEAST_MEMORY..) => Ok(bytes),
        Ok(_) => Err("that is less than a megabyte: give a unit, as in 512M or 4G"),
        Err(_) => Err("write a size like 512M or 4G"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_are_read_exactly() {
        for text in ["1000000", "1_000_000", "1,000,000", "1e6", "1E+06", "10^6", "0.1e7"] {
            assert_eq!(count(text), Ok(1_000_000), "{text}");
        }
        assert_eq!(count("0"), Ok(0));
        assert_eq!(count("20.0"), Ok(20));
        assert_eq!(count("2.5e6"), Ok(2_500_000));
        assert_eq!(count("2^20"), Ok(1 << 20));
        assert_eq!(count("9.007199254740991e15"), Ok((1 << 53) - 1));
    }

    #[test]
    fn a_bad_count_names_its_flaw() {
        let flaws = [
            ("negative", &["-5", "-1e6", "−3"][..]),
            ("whole", &["1.5", "1.25e1"]),
            ("too large", &["1e16", "2^54", "1e999", "9^99999999999", &"9".repeat(50)]),
            ("write a count", &["", "ten", "1e", "e6", "2^", "2,5e6", "1e-3", "1.2.3", "_"]),
        ];
        for (flaw, texts) in flaws {
            for text in texts {
                assert!(count(text).unwrap_err().contains(flaw), "{text}");
            }
        }
    }

    #[test]
    fn times_take_a_unit_or_mean_seconds() {
        for (text, millis) in [("30s", 30_000), ("1.5s", 1500), ("500ms", 500), ("2m", 120_000)] {
            assert_eq!(duration(text), Ok(Duration::from_millis(millis)));
        }
        assert_eq!(duration("0.25"), Ok(Duration::from_millis(250)));
        for text in ["-1", "-1s", "nan", "inf", "1e30", "soon", ""] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_binary_and_need_a_unit() {
        assert_eq!(memory("4G"), Ok(4 << 30));
        assert_eq!(memory("1.5gb"), Ok(3 << 29));
        assert_eq!(memory("512MiB"), Ok(512 << 20));
        for text in ["4", "-4G", "lots", "1e30G"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
