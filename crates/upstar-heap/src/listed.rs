//! Heap games that no code describes, whose moves are given heap by heap.

use std::sync::Arc;

use upstar_base::{Limits, Options, Stop};

use super::period::{self, Period};
use super::rules::{HeapRules, RulesFamily};
use super::table::ValueTable;

impl HeapRules {
    /// The game in which heaps 1, 2, 3, … have these options, and larger ones have no move.
    ///
    /// # Panics
    ///
    /// If a move leaves a heap that is empty, or not smaller.
    pub fn listed(heaps: Vec<Options>) -> Self {
        Self::listed_as("", heaps)
    }

    /// The same, for rules that display as a name.
    #[doc(hidden)]
    pub fn listed_as(name: &str, heaps: Vec<Options>) -> Self {
        (1..).zip(&heaps).for_each(|(heap, options)| assert_smaller(options, heap));
        Self(Arc::new(RulesFamily::Listed(heaps, name.into())))
    }

    /// The options of heaps 1, 2, 3, …, if the rules are a list of them.
    #[doc(hidden)]
    pub fn list(&self) -> Option<&[Options]> {
        if let RulesFamily::Listed(heaps, _) = &*self.0 { Some(heaps) } else { None }
    }

    /// The moves from a heap that the list has. Other rules have none.
    #[doc(hidden)]
    pub fn listed_moves(&self, heap: u64) -> impl Iterator<Item = &[u32]> {
        let options = || self.list()?.get(usize::try_from(heap.checked_sub(1)?).ok()?);
        options().into_iter().flat_map(Options::iter)
    }
}

fn assert_smaller(options: &Options, heap: usize) {
    options.assert_below(heap);
    assert!(options.iter().flatten().all(|&part| part > 0), "a move leaves an empty heap");
}

/// The nim-value of a heap with these options.
pub(super) fn mex<'a>(table: &ValueTable, options: impl Iterator<Item = &'a [u32]>) -> usize {
    let nim_sum = |heaps: &[u32]| heaps.iter().fold(0, |sum, &heap| sum ^ table.get(heap as usize));
    let values: Vec<usize> = options.map(nim_sum).collect();
    let mut seen = vec![false; values.len()];
    values.iter().filter(|&&value| value < values.len()).for_each(|&value| seen[value] = true);
    seen.iter().take_while(|&&seen| seen).count()
}

/// The nim-values of a heap game, from the options of each heap in turn. These are not kept, so
/// it reaches further than a [`Sequence`](super::Sequence) of [listed](HeapRules::listed) rules.
///
/// ```
/// use upstar::{Limits, listed::{ListedSequence, Options}};
/// let (mut sequence, mut options) = (ListedSequence::default(), Options::default());
/// options.push(&[]); // The one move from heap 1 leaves nothing.
/// sequence.push(&options, &Limits::new())?;
/// assert!(sequence.iter().eq([0, 1]));
/// # Ok::<(), upstar::Stop>(())
/// ```
#[derive(Debug)]
pub struct ListedSequence(ValueTable);

impl Default for ListedSequence {
    /// The sequence with only heap 0, which has no move.
    fn default() -> Self {
        Self(ValueTable::Narrow(vec![0]))
    }
}

impl ListedSequence {
    /// Adds the next heap.
    ///
    /// # Panics
    ///
    /// If a move leaves a heap that is empty, or not smaller.
    pub fn push(&mut self, options: &Options, limits: &Limits) -> Result<(), Stop> {
        assert_smaller(options, self.0.len());
        self.0.reserve(1, limits)?;
        self.0.push(mex(&self.0, options.iter()))
    }

    #[doc(hidden)]
    pub fn last(&self) -> usize {
        self.0.get(self.0.len() - 1)
    }

    /// The values, from heap 0.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = u64> + '_ {
        self.0.iter()
    }

    /// A period that spans two cycles and half of the heaps. No theorem can prove it.
    pub fn observed_period(&self, limits: &Limits) -> Result<Option<Period>, Stop> {
        let any_rules = HeapRules::listed(Vec::new());
        period::observe(&any_rules, &self.0, self.0.len(), &limits.memory_only())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Sequence;
    use crate::testing::{any_rules, listed};

    proptest! {
        #![proptest_config(upstar_base::seeded(32))]

        #[test]
        fn a_list_has_the_values_of_its_code(rules in any_rules()) {
            let (heaps, limits) = (listed(&rules, 40), &Limits::new());
            let mut streamed = ListedSequence::default();
            heaps.iter().try_for_each(|options| streamed.push(options, limits))?;
            let list = HeapRules::listed(heaps);
            prop_assert_eq!(list.operations(40u8), rules.operations(40u8));
            for rules in [rules, list] {
                let mut sequence = Sequence::new(rules);
                sequence.extend_to(40, limits)?;
                prop_assert!(sequence.iter().eq(streamed.iter()));
            }
        }
    }
}
