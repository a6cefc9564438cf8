//! Identifies heaps that are equal in misère play, so that a search meets fewer distinct sums.
//!
//! Only three facts are used, each true in any impartial sum: a heap with no move is 0, heaps with
//! the same options are equal, and `* + * = 0` (Conway, *On Numbers and Games*, chapter 12).

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::{Limits, Stop};
use upstar_heap::HeapRules;

/// Ascending heaps, each the least that is known to equal it, with no 0 and at most one `*`.
pub(super) type ReducedSum = SmallVec<[u16; 12]>;

pub(super) struct ReducedHeaps {
    rules: HeapRules,
    /// For each heap, the least that is the same game.
    least: Vec<u16>,
    /// The options of each heap that is its own `least`, with the smallest first.
    options: Vec<Vec<ReducedSum>>,
    by_options: HashMap<Vec<ReducedSum>, u16>,
    /// The least heap whose only option is 0.
    star: Option<u16>,
}

impl ReducedHeaps {
    pub(super) fn new(rules: HeapRules) -> Self {
        let by_options = HashMap::new();
        Self { rules, least: Vec::new(), options: Vec::new(), by_options, star: None }
    }

    pub(super) fn extend_to(&mut self, last: u64, limits: &Limits) -> Result<(), Stop> {
        for heap in self.least.len() as u64..=last {
            let options = self.find_options(heap, limits)?;
            let heap = u16::try_from(heap).map_err(|_| Stop::TooLarge)?;
            if matches!(&options[..], [only] if only.is_empty()) {
                self.star.get_or_insert(heap);
            }
            limits.afford(size_of_val(&options[..]) as u64)?;
            let least = *self.by_options.entry(options.clone()).or_insert(heap);
            self.least.push(least);
            self.options.push(if least == heap { options } else { Vec::new() });
        }
        Ok(())
    }

    fn find_options(&self, heap: u64, limits: &Limits) -> Result<Vec<ReducedSum>, Stop> {
        let mut options = HashMap::new();
        for (count, left) in self.rules.moves(heap).enumerate() {
            if count % 1024 == 0 {
                limits.check()?;
            }
            limits.remember(&mut options, self.sum(&left), ())?;
        }
        let mut options: Vec<ReducedSum> = options.into_keys().collect();
        options.sort_unstable_by(|a, b| a.iter().rev().cmp(b.iter().rev()));
        Ok(options)
    }

    pub(super) fn sum(&self, heaps: &[u64]) -> ReducedSum {
        let least = heaps.iter().map(|&heap| self.least[heap as usize]);
        self.add(&[], &least.filter(|&heap| heap > 0).collect::<ReducedSum>())
    }

    /// A reduced sum plus more heaps, each of which is its own `least` and has a move.
    pub(super) fn add(&self, sum: &[u16], more: &[u16]) -> ReducedSum {
        let mut total = ReducedSum::from_slice(sum);
        for &heap in more {
            match total.binary_search(&heap) {
                Ok(place) if self.star == Some(heap) => drop(total.remove(place)),
                Ok(place) | Err(place) => total.insert(place, heap),
            }
        }
        total
    }

    pub(super) fn options(&self, heap: u16) -> &[ReducedSum] {
        &self.options[usize::from(heap)]
    }
}
