//! Long counts, for people to read.

use std::fmt::Display;

/// A count with its digits in threes: `1,000,000`.
pub fn grouped(count: impl Display) -> String {
    let digits = count.to_string();
    Vec::from_iter(digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}
