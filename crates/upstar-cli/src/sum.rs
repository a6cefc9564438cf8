//! A sum of heaps, as it is typed and shown.

use std::fmt;

use serde::Serialize;
use upstar::misere::Classes;

use crate::error::CliError;
use crate::{quantity, text};

const SPELLING: &str =
    "write only the sizes, like 3+5+9 or 3,5,9 for kayles(3, 5, 9), or 0 for no heap";

/// Ascending heaps, none of them empty.
#[derive(Serialize)]
pub(crate) struct HeapSum(pub(crate) Vec<u64>);

impl HeapSum {
    /// Reads sizes with plus signs, commas or spaces between them. `refusal` says why the heaps
    /// so far are too large, if they are. One that is no count comes to it as `u64::MAX`.
    pub(crate) fn parse(
        text: &str,
        refusal: impl Fn(&[u64]) -> Option<String>,
    ) -> Result<Self, CliError> {
        let mut heaps = Vec::new();
        for term in text.split(['+', ',']) {
            let blank = term.trim().is_empty().then_some(term);
            for word in term.split_whitespace().chain(blank) {
                let start = word.as_ptr().addr() - text.as_ptr().addr();
                let error = |cause| CliError::new(cause).at(text, start..start + word.len());
                let is_huge =
                    word.parse().is_ok_and(|number: f64| number > quantity::LARGEST_COUNT as f64);
                let Some(heap) = quantity::count(word).ok().or(is_huge.then_some(u64::MAX)) else {
                    return Err(error("expected the size of a heap".into()).help(SPELLING));
                };
                heaps.extend((heap > 0).then_some(heap));
                if let Some(cause) = refusal(&heaps) {
                    return Err(error(cause).help("`upstar solve --misere` takes larger sums"));
                }
            }
        }
        heaps.sort_unstable();
        Ok(Self(heaps))
    }

    /// The tests in these places.
    pub(crate) fn tests(classes: &Classes, places: &[usize]) -> Vec<Self> {
        places.iter().map(|&test| Self(classes.tests()[test].clone())).collect()
    }
}

impl fmt::Display for HeapSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::sum(&self.0))
    }
}
