//! In which sense a position has been solved.

use std::fmt;

use serde::Serialize;

/// The ways to solve a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Method {
    /// A theorem gives the value or the outcome.
    Formula,
    /// A proved period gives the nim-values.
    Period,
    /// A proved misère quotient gives the outcome.
    Quotient,
    /// The value of each part was computed.
    Values,
    /// Lines of play were searched, forward or backward, with no value for the whole.
    Search,
    /// A pairing of the cells gives one player an answer to every move.
    Pairing,
    /// The first player could steal any winning strategy of the second. This names no move.
    StrategyStealing,
}

impl Method {
    /// The method of a sum or of a whole answer: the later of those of its parts.
    #[doc(hidden)]
    pub fn or_dearer(self, other: Self) -> Self {
        if other as u8 > self as u8 { other } else { self }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
