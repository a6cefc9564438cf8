//! What is said about the period of a heap game.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use upstar::heap::Run;
use upstar::{HeapRules, Limits, Period, PeriodSearch, Picture, Sequence, Stop, draw};

use crate::grace::{GRACE, with_grace};
use crate::table::{TableCell, TextTable};
use crate::text::{MARKED, STRONG, counted, grouped};

pub const RULES_HELP: &str = "\
A code (0.137, 4.7, 0.F8, 0.[3]), a set (subtract:1,3,4, allbut:2,4, 'take 1 to 3'), a name (nim, kayles, \
dawson, dawsons-kayles, officers, treblecross, grundy), or a file or text that ends with a function of a heap's size";

/// No longer period is shown as a table.
const SHORT_PERIOD: u64 = 150;
/// A table is kept to about this many values, and this many rows.
const MOST_CELLS: u64 = 900;
const MOST_ROWS: u64 = 30;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum PeriodStatus {
    Proved,
    Observed,
    None,
}

/// The keys with which every report of a period starts.
#[derive(Deserialize, Serialize)]
pub struct Keys {
    pub rules: Named,
    pub status: PeriodStatus,
    pub preperiod: Option<u64>,
    pub period: Option<u64>,
    pub saltus: Option<u64>,
    pub window: Option<u64>,
    pub exceptions: Option<u64>,
    pub theorem: Option<String>,
    pub checked_to: u64,
}

impl Keys {
    pub fn new(rules: &HeapRules, search: &PeriodSearch) -> Self {
        Self::of(rules, search.period, search.checked_to)
    }

    pub fn of(rules: &HeapRules, found: Option<Period>, checked_to: u64) -> Self {
        let proof = found.and_then(|period| period.proof);
        let window = proof.map(|proof| proof.window).or_else(|| rules.window(&found?));
        Self {
            rules: Named(rules.clone()),
            status: match (found, proof) {
                (_, Some(_)) => PeriodStatus::Proved,
                (Some(_), None) => PeriodStatus::Observed,
                (None, None) => PeriodStatus::None,
            },
            preperiod: found.map(|period| period.preperiod),
            period: found.map(|period| period.period),
            saltus: found.map(|period| period.saltus),
            window,
            exceptions: found.and_then(|period| period.exceptions),
            theorem: proof.map(|proof| proof.theorem.to_string()),
            checked_to,
        }
    }

    /// The finding, in words that may follow a colon.
    pub fn headline(&self) -> String {
        let (Some(period), Some(preperiod)) = (self.period, self.preperiod) else {
            return format!("{STRONG}no period found{STRONG:#}");
        };
        let apparent = if self.status == PeriodStatus::Proved { "" } else { "apparent " };
        let mut text = format!("{STRONG}{apparent}period {}", grouped(period));
        if let Some(saltus @ 1..) = self.saltus {
            text += &format!(" with saltus {}", grouped(saltus));
        }
        text += &format!(" from heap {}{STRONG:#}", grouped(preperiod));
        if let Some(exceptions @ 1..) = self.exceptions {
            text += &format!(", after {}", counted(exceptions, "exception"));
        }
        text
    }

    /// What the status means.
    pub fn standing(&self, stopped: Option<Stop>) -> String {
        let last = grouped(self.checked_to);
        let observed = format!("{MARKED}Observed{MARKED:#} through heap {last}, but not proved");
        match (&self.theorem, self.window.map(grouped)) {
            (Some(theorem), Some(window)) => {
                format!("Proved: it holds through heap {window}, so for ever by {theorem}.")
            }
            // The last look for a cycle may have been cut short too.
            _ if self.status == PeriodStatus::None && stopped.is_some() => {
                format!("No cycle was found in heaps 0 to {last}.")
            }
            _ if self.status == PeriodStatus::None => format!(
                "No cycle repeats over the last half of heaps 0 to {last}. One may set in later."
            ),
            (_, Some(window)) => format!("{observed}: a proof needs it to hold through {window}."),
            (_, None) => format!("{observed}: it may break later."),
        }
    }
}

/// Whether rules that do not parse are meant as statements that define a function.
pub fn is_definition(text: &str) -> bool {
    text.contains('=') && text.contains('(')
}

/// The values up to the first whole row that repeats, or the second if they climb.
pub fn table(sequence: &Sequence, period: &Period, width: usize) -> Option<TextTable> {
    let columns = Some(period.period).filter(|&columns| columns <= SHORT_PERIOD)?;
    let rows = period.preperiod.div_ceil(columns) + if period.saltus > 0 { 2 } else { 1 };
    let most_rows = MOST_ROWS.min(MOST_CELLS / columns);
    Some(TextTable::fold(rows, columns, most_rows, width, |heap| {
        Some(TableCell { value: sequence.get(heap)?, marked: sequence.is_exception(period, heap) })
    }))
}

/// The plot of heaps 0 to `last`. After a limit it shows what is known, if that is quick.
pub fn plot(
    run: &Run,
    last: u64,
    period: Option<Period>,
    limits: &Limits,
) -> Result<Picture, Stop> {
    with_grace(limits, GRACE, |limits| draw::plot(run, last, period, limits))
}

/// The canonical spelling in JSON, with the game's title added in text.
pub struct Named(pub HeapRules);

impl Serialize for Named {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for Named {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(de::Error::custom)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.title() {
            Some(title) => write!(f, "{title} ({})", self.0),
            None => self.0.fmt(f),
        }
    }
}
