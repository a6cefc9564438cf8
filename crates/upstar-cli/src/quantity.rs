//! Counts, times and sizes, as people write them on a command line.

use std::time::Duration;

pub(crate) use upstar_requests::count::{LARGEST_COUNT, count};

const MOST_THREADS: u64 = 1024;
/// The process needs about this much before it computes anything.
const LEAST_MEMORY: u64 = 1 << 20;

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
