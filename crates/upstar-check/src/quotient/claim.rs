//! What a quotient certificate says.

use serde::{Deserialize, Serialize};

use crate::certificate::FORMAT;

/// The claim that a monoid is the misère quotient of all sums of heaps up to a size or, with a
/// period, of the whole game. Its elements are the numbers below its order, and 0 is the identity.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct QuotientCertificate {
    format: u64,
    kind: String,
    /// The game, as canonical text: `0.137`, `0.1[37]`, `subtract:1,3,4`, `allbut:2,4` or `grundy`.
    pub rules: String,
    /// For each heap from 1, the heaps that each move leaves. If these are given, `rules` is only a name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<Vec<Vec<usize>>>>,
    /// The largest heap in the map.
    pub heaps: u64,
    /// The first heap of the map's first period, if it repeats for ever.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preperiod: Option<u64>,
    /// The least number of heaps after which it repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// The elements whose positions the player to move loses, ascending.
    pub losing: Vec<u32>,
    /// The element of each heap from 0.
    pub map: Vec<u32>,
    /// The product of each two elements.
    pub table: Vec<Vec<u32>>,
}

impl QuotientCertificate {
    pub(crate) const KIND: &str = "quotient";

    /// A claim about the heaps in the map alone.
    pub fn new(
        rules: impl Into<String>,
        table: Vec<Vec<u32>>,
        losing: Vec<u32>,
        map: Vec<u32>,
    ) -> Self {
        Self {
            format: FORMAT,
            kind: Self::KIND.into(),
            rules: rules.into(),
            heaps: map.len().saturating_sub(1) as u64,
            moves: None,
            preperiod: None,
            period: None,
            losing,
            map,
            table,
        }
    }

    /// Claims that the map repeats for ever.
    #[must_use]
    pub fn with_period(self, preperiod: u64, period: u64) -> Self {
        Self { preperiod: Some(preperiod), period: Some(period), ..self }
    }

    pub(crate) fn claim(&self) -> String {
        // The text comes from a file and goes to a terminal.
        let rules =
            if self.moves.is_some() { "the game whose moves it lists" } else { &self.rules }
                .escape_debug();
        let monoid = format!("order {} with {} losing", self.table.len(), self.losing.len());
        match self.preperiod.zip(self.period) {
            Some((preperiod, period)) => format!(
                "The misère quotient of {rules} is this monoid, of {monoid}. Its heap map has least \
                 period {period}, from heap {preperiod} on and no earlier."
            ),
            None => format!(
                "The misère quotient of {rules} for heaps up to {} is this monoid, of {monoid}.",
                self.heaps
            ),
        }
    }
}
