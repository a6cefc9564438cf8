//! Sets of nimbers that are finite or lack only finitely many.

use std::collections::BTreeSet;

use dashu_int::UBig;

/// The nimbers `*k` for the listed `k`, or for all others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stars {
    pub listed: BTreeSet<UBig>,
    pub all_others: bool,
}

impl Stars {
    pub fn only(star: UBig) -> Self {
        Self { listed: [star].into(), all_others: false }
    }

    pub(super) fn complement(self) -> Self {
        Self { all_others: !self.all_others, ..self }
    }

    pub fn contains(&self, star: &UBig) -> bool {
        self.listed.contains(star) != self.all_others
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        let all_others = self.all_others || other.all_others;
        let is_listed = |star: &&UBig| (self.contains(star) || other.contains(star)) != all_others;
        let listed = self.listed.union(&other.listed).filter(is_listed).cloned().collect();
        Self { listed, all_others }
    }

    /// Each member plus `*star`.
    pub fn plus(&self, star: &UBig) -> Self {
        Self { listed: self.listed.iter().map(|listed| listed ^ star).collect(), ..*self }
    }

    pub fn least(&self) -> Option<UBig> {
        match self.all_others {
            true => (0u64..).map(UBig::from).find(|star| self.contains(star)),
            false => self.listed.first().cloned(),
        }
    }
}
