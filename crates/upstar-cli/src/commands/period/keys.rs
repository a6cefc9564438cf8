//! What `period` and each row of `sweep octal` say about a period.

use serde::{Deserialize, Serialize};
use upstar::{HeapRules, PeriodSearch, Stop};

use crate::rules::Named;
use crate::text::{MARKED, STRONG, counted, grouped};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Finding {
    Proved,
    Observed,
    None,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct Keys {
    pub(crate) rules: Named,
    pub(crate) status: Finding,
    pub(crate) preperiod: Option<u64>,
    pub(crate) period: Option<u64>,
    pub(crate) saltus: Option<u64>,
    pub(crate) window: Option<u64>,
    pub(crate) exceptions: Option<u64>,
    pub(crate) theorem: Option<String>,
    pub(crate) checked_to: u64,
}

impl Keys {
    pub(crate) fn new(rules: &HeapRules, search: &PeriodSearch) -> Self {
        let found = search.period;
        let proof = found.and_then(|period| period.proof);
        let window = proof.map(|proof| proof.window).or_else(|| rules.window(&found?));
        Self {
            rules: Named(rules.clone()),
            status: match (found, proof) {
                (_, Some(_)) => Finding::Proved,
                (Some(_), None) => Finding::Observed,
                (None, None) => Finding::None,
            },
            preperiod: found.map(|period| period.preperiod),
            period: found.map(|period| period.period),
            saltus: found.map(|period| period.saltus),
            window,
            exceptions: found.and_then(|period| period.exceptions),
            theorem: proof.map(|proof| proof.theorem.to_string()),
            checked_to: search.checked_to,
        }
    }

    /// The finding, in words that may follow a colon.
    pub(crate) fn headline(&self) -> String {
        let (Some(period), Some(preperiod)) = (self.period, self.preperiod) else {
            return format!("{STRONG}no period found{STRONG:#}");
        };
        let apparent = if self.status == Finding::Proved { "" } else { "apparent " };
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
    pub(crate) fn standing(&self, stopped: Option<Stop>) -> String {
        let last = grouped(self.checked_to);
        let observed = format!("{MARKED}Observed{MARKED:#} through heap {last}, but not proved");
        match (&self.theorem, self.window.map(grouped)) {
            (Some(theorem), Some(window)) => {
                format!("Proved: it holds through heap {window}, so for ever by {theorem}.")
            }
            // The last look for a cycle may have been cut short too.
            _ if self.status == Finding::None && stopped.is_some() => {
                format!("No cycle was found in heaps 0 to {last}.")
            }
            _ if self.status == Finding::None => format!(
                "No cycle repeats over the last half of heaps 0 to {last}. One may set in later."
            ),
            (_, Some(window)) => format!("{observed}: a proof needs it to hold through {window}."),
            (_, None) => format!("{observed}: it may break later."),
        }
    }
}
