//! A sum of heaps, as it is typed and shown.

use std::fmt;

use serde::Serialize;
use upstar::misere::{Classes, Universe};

use crate::error::Error;
use crate::text;

const SPELLING: &str = "write heap sizes like 3+5+9 or 3,5,9, or 0 for no heap";

/// Ascending heaps, none of them empty.
#[derive(Serialize)]
pub(super) struct Sum(pub(super) Vec<u64>);

impl Sum {
    /// Reads sizes with plus signs, commas or spaces between them.
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        let mut heaps = Vec::new();
        for term in text.split(['+', ',']) {
            let blank = term.trim().is_empty().then_some(term);
            for word in term.split_whitespace().chain(blank) {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                let error = |cause| Error::new(cause).at(text, start..start + word.len());
                if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_digit()) {
                    return Err(error("expected the size of a heap".into()).help(SPELLING));
                }
                heaps.extend(Some(word.parse().unwrap_or(u64::MAX)).filter(|&heap| heap > 0));
                Universe::admit(&heaps).map_err(|cause| {
                    error(cause.to_string()).help("`upstar solve --misere` takes larger sums")
                })?;
            }
        }
        heaps.sort_unstable();
        Ok(Self(heaps))
    }

    /// The tests in these places.
    pub(super) fn tests(classes: &Classes, places: &[usize]) -> Vec<Self> {
        places.iter().map(|&test| Self(classes.tests()[test].clone())).collect()
    }
}

impl fmt::Display for Sum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::sum(&self.0))
    }
}
