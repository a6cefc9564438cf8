//! The rows and the summary of a sweep of codes.

use std::fmt;

use serde::{Deserialize, Serialize};
use upstar::sweep::{Digests, Examined, Group, Likeness};
use upstar::{HeapRules, Stop};
use upstar_requests::period::{Keys, PeriodStatus};

use crate::commands::sweep::Ending;
use crate::commands::sweep::format::Row;
use crate::text::{self, STRONG, counted, grouped};

/// The text names this many groups, and this many codes of each.
const SHOWN: usize = 8;

#[derive(Deserialize, Serialize)]
pub(super) struct CodeRow {
    #[serde(flatten)]
    keys: Keys,
    stopped: Option<Stop>,
    discovery: Option<String>,
    proof: Option<String>,
    largest: u64,
    rare: Option<u64>,
    last_rare: Option<u64>,
    mask: Option<u64>,
    parity: Option<bool>,
    #[serde(flatten)]
    digests: Digests,
}

impl Row for CodeRow {
    const COLUMNS: &str = "rules status preperiod period saltus window exceptions theorem \
        checked_to stopped discovery proof largest rare last_rare mask parity digest prefixes";
    const TEXTS: &str = "rules status theorem stopped discovery proof digest prefixes";
}

impl CodeRow {
    pub(super) fn new(rules: &HeapRules, found: Examined) -> Self {
        let (keys, rarity) = (Keys::new(rules, &found.search), found.summary.rarity);
        let price = |last: Option<u64>| last.map(|last| rules.operations(last).to_string());
        Self {
            stopped: found.search.stopped,
            discovery: price(keys.preperiod),
            proof: price(keys.window),
            largest: found.summary.largest,
            rare: rarity.map(|rarity| rarity.count),
            last_rare: rarity.and_then(|rarity| rarity.last),
            mask: rarity.map(|rarity| rarity.mask),
            parity: rarity.map(|rarity| rarity.parity),
            digests: found.digests,
            keys,
        }
    }

    pub(super) fn rules(&self) -> &HeapRules {
        &self.keys.rules.0
    }

    /// The row for people.
    pub(super) fn line(&self) -> String {
        let Keys { status, preperiod, period, saltus, checked_to, .. } = self.keys;
        let mut parts = Vec::from_iter(period_phrase(period, saltus, preperiod));
        if status != PeriodStatus::Proved {
            let cut = match self.stopped {
                Some(Stop::Memory) => "out of memory at",
                Some(_) => "cut short at",
                None => "to",
            };
            parts.push(format!("{cut} heap {}", grouped(checked_to)));
        }
        parts.push(format!("largest {}", grouped(self.largest)));
        if status == PeriodStatus::None {
            parts.extend(rare_phrase(self.rare, self.last_rare, checked_to));
        }
        let status = ["proved", "observed", "none"][status as usize];
        format!("{:7} {status:8}  {}\n", self.rules().to_string(), parts.join("; "))
    }
}

/// `period 34 from 52`, if one was found.
pub(super) fn period_phrase(
    period: Option<u64>,
    saltus: Option<u64>,
    preperiod: Option<u64>,
) -> Option<String> {
    let (period, preperiod) = (grouped(period?), grouped(preperiod?));
    Some(match saltus {
        Some(saltus @ 1..) => format!("period {period} with saltus {saltus} from {preperiod}"),
        _ => format!("period {period} from {preperiod}"),
    })
}

/// `1,584 rare, none since 20,627`, in a game that has rare heaps.
pub(super) fn rare_phrase(rare: Option<u64>, last: Option<u64>, checked_to: u64) -> Option<String> {
    Some(format!("{} rare{}", grouped(rare?), text::last_rare(last?, checked_to)))
}

#[derive(Default, Serialize)]
pub(super) struct OctalTally {
    pub(super) members: u64,
    examined: u64,
    proved: u64,
    observed: u64,
    none: u64,
    cut_short: u64,
    /// Those of them that the memory limit cut short.
    out_of_memory: u64,
    limit: Option<u64>,
    #[serde(skip)]
    likeness: Likeness,
}

impl OctalTally {
    pub(super) fn new(members: u64, limit: Option<u64>) -> Self {
        Self { members, limit, ..Self::default() }
    }

    pub(super) fn add(&mut self, row: &CodeRow) {
        self.examined += 1;
        self.cut_short += u64::from(row.stopped.is_some());
        self.out_of_memory += u64::from(row.stopped == Some(Stop::Memory));
        *match row.keys.status {
            PeriodStatus::Proved => &mut self.proved,
            PeriodStatus::Observed => &mut self.observed,
            PeriodStatus::None => &mut self.none,
        } += 1;
        let limit = self.limit.unwrap_or(row.keys.checked_to);
        self.likeness.add(row.rules().to_string(), &row.digests, limit);
    }

    pub(super) fn note(&self) -> String {
        format!("{} proved", grouped(self.proved))
    }
}

#[derive(Serialize)]
pub(super) struct OctalSummary {
    #[serde(flatten)]
    tally: OctalTally,
    groups: Vec<Group>,
    #[serde(flatten)]
    pub(super) ending: Ending,
}

impl OctalSummary {
    pub(super) fn new(tally: OctalTally, ending: Ending) -> Self {
        Self { groups: tally.likeness.groups(), tally, ending }
    }

    fn write_groups(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = counted(self.groups.len() as u64, "group");
        writeln!(f, "In {count} the values agree as far as compared, and may yet differ later:")?;
        for Group { codes, through, .. } in self.groups.iter().take(SHOWN) {
            write!(f, "  through heap {}: ", grouped(*through))?;
            write!(f, "{}", codes[..codes.len().min(SHOWN)].join(", "))?;
            match codes.len().saturating_sub(SHOWN) {
                0 => writeln!(f),
                more => writeln!(f, " and {} more", grouped(more as u64)),
            }?;
        }
        match self.groups.len().saturating_sub(SHOWN) {
            0 => Ok(()),
            more => writeln!(f, "  and {} more, which --json lists", grouped(more as u64)),
        }
    }
}

impl fmt::Display for OctalSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let OctalTally { members, examined, proved, observed, none, cut_short, limit, .. } =
            self.tally;
        if examined < members {
            write!(f, "Unfinished, after {} of ", grouped(examined))?;
        }
        write!(f, "{}", counted(members, "code"))?;
        if let Some(limit) = limit.filter(|_| examined == members && cut_short == 0) {
            write!(f, " to heap {}", grouped(limit))?;
        }
        let [proved, observed, none] = [proved, observed, none].map(grouped);
        write!(f, ": {STRONG}{proved} proved{STRONG:#}, {observed} observed, ")?;
        writeln!(f, "{none} with no period found.")?;
        if cut_short > 0 {
            let before =
                limit.map(|heap| format!(" before heap {}", grouped(heap))).unwrap_or_default();
            write!(f, "Cut short{before}: {}", counted(cut_short, "code"))?;
            match self.tally.out_of_memory {
                0 => writeln!(f, "."),
                count => writeln!(f, ", {} by --memory.", grouped(count)),
            }?;
        }
        if !self.groups.is_empty() {
            self.write_groups(f)?;
        }
        self.ending.fmt(f)
    }
}
