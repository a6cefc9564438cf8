//! Sets of nimbers that are finite or lack only finitely many.

use dashu_int::UBig;

/// The nimbers `*k` for the listed `k`, or for all others.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stars {
    /// Ascending, with no repeats.
    pub listed: Vec<UBig>,
    pub all_others: bool,
}

impl Stars {
    pub(super) fn new(mut listed: Vec<UBig>, all_others: bool) -> Self {
        // The stable sort merges the two ascending runs of a union in linear time.
        listed.sort();
        listed.dedup();
        Self { listed, all_others }
    }

    pub fn only(star: UBig) -> Self {
        Self { listed: vec![star], all_others: false }
    }

    pub(super) fn complement(self) -> Self {
        Self { all_others: !self.all_others, ..self }
    }

    pub fn contains(&self, star: &UBig) -> bool {
        self.listed.binary_search(star).is_ok() != self.all_others
    }

    pub(super) fn union(&self, other: &Self) -> Self {
        let all_others = self.all_others || other.all_others;
        let is_listed = |star: &&UBig| (self.contains(star) || other.contains(star)) != all_others;
        let listed = self.listed.iter().chain(&other.listed).filter(is_listed);
        Self::new(listed.cloned().collect(), all_others)
    }

    /// Each member plus `*star`.
    pub fn plus(&self, star: &UBig) -> Self {
        Self::new(self.listed.iter().map(|listed| listed ^ star).collect(), self.all_others)
    }

    pub fn least(&self) -> Option<UBig> {
        match self.all_others {
            true => (0u64..).map(UBig::from).find(|star| self.contains(star)),
            false => self.listed.first().cloned(),
        }
    }
}
