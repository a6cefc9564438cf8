//! The digits of an uptimal: how many of each power of up it holds.

use std::cmp::Ordering;

use dashu_int::IBig;
use smallvec::SmallVec;

/// Digits at the places 1, 2, 3 and so on, of which the last is not 0.
///
/// They are held as runs, each a last place and a digit unlike the one before. So up-nth costs
/// nothing for its `n`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Digits(SmallVec<[(usize, IBig); 1]>);

impl Digits {
    /// The digits of these runs, less the empty runs and the trailing zeros.
    pub(super) fn from_runs(runs: impl IntoIterator<Item = (usize, IBig)>) -> Self {
        let mut digits = Self::default();
        for (end, digit) in runs {
            let is_empty = end <= digits.len();
            match digits.0.last_mut() {
                _ if is_empty => {}
                Some(last) if last.1 == digit => last.0 = end,
                _ => digits.0.push((end, digit)),
            }
        }
        if digits.0.last().is_some_and(|(_, digit)| digit.is_zero()) {
            digits.0.pop();
        }
        digits
    }

    pub(super) fn runs(&self) -> &[(usize, IBig)] {
        &self.0
    }

    pub(super) fn len(&self) -> usize {
        self.0.last().map_or(0, |&(end, _)| end)
    }

    pub(super) fn at(&self, place: usize) -> IBig {
        let run = self.0.partition_point(|&(end, _)| end < place);
        self.0.get(run).map_or(IBig::ZERO, |(_, digit)| digit.clone())
    }

    /// The last place, up to the length, whose digit passes the test.
    pub(super) fn last_place(&self, test: impl Fn(&IBig) -> bool) -> Option<usize> {
        self.0.iter().rfind(|(_, digit)| test(digit)).map(|&(end, _)| end)
    }

    pub(super) fn negative(&self) -> Self {
        Self(self.0.iter().map(|(end, digit)| (*end, -digit)).collect())
    }

    pub(super) fn truncated(&self, length: usize) -> Self {
        Self::from_runs(self.0.iter().map(|(end, digit)| (length.min(*end), digit.clone())))
    }

    /// The first `length` digits, each one greater.
    pub(super) fn raised(&self, length: usize) -> Self {
        let runs = self.0.iter().map(|(end, digit)| (length.min(*end), digit + 1u8));
        Self::from_runs(runs.chain([(length, IBig::ONE)]))
    }

    /// The order of a dictionary, in which a prefix comes first. It is not the order of games.
    pub(super) fn lexical_order(&self, other: &Self) -> Ordering {
        let shorter = self.len().min(other.len());
        let starts = self.0.iter().chain(&other.0).map(|&(end, _)| end + 1).chain([1]);
        let differing = starts.filter(|&i| i <= shorter && self.at(i) != other.at(i)).min();
        match differing {
            Some(place) => self.at(place).cmp(&other.at(place)),
            None => self.len().cmp(&other.len()),
        }
    }
}
