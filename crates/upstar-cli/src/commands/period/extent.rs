//! What a search that proved no period has to show for itself.

use std::fmt;

use serde::Serialize;
use upstar::heap::Summary;

use crate::text::{counted, grouped, last_rare};

#[derive(Serialize)]
pub(super) struct Unproved {
    #[serde(skip)]
    heap: u64,
    largest: u64,
    rare: Option<u64>,
    last_rare: Option<u64>,
}

impl From<Summary> for Unproved {
    fn from(Summary { heap, largest, rarity, .. }: Summary) -> Self {
        Self {
            heap,
            largest,
            rare: rarity.map(|rarity| rarity.count),
            last_rare: rarity.and_then(|rarity| rarity.last),
        }
    }
}

impl fmt::Display for Unproved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Largest value {}", grouped(self.largest))?;
        if let (Some(rare), Some(last)) = (self.rare, self.last_rare) {
            write!(f, "; {}{}", counted(rare, "rare heap"), last_rare(last, self.heap))?;
        }
        writeln!(f, ".")
    }
}
