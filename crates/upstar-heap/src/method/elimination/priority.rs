//! Priority parts: the heaps whose splits are marked first, as they give values that others miss.
//!
//! In practice most splits give only some of the nim-sums, and the rest come from a few unusual
//! parts. A part is credited with a *find* when the scan eliminates a candidate with it. A priority
//! part is marked before the scan and so makes no finds, so each part is ranked by its finds over
//! the time for which it was not chosen. The choice affects only the speed.

use crate::method::marks::Term;
use crate::rarity::Mask;

/// Parts marked for each value up to the largest, in a code with one splitting digit.
const MARKED_PER_VALUE: f64 = 5.5;
/// No earlier heap becomes a priority part, as the edge of a batch has those.
const FIRST_ELIGIBLE: usize = 320;
/// No later heap becomes a priority part, which bounds the memory.
const LAST_ELIGIBLE: usize = 1 << 19;
/// The factor by which old counts are discounted at each choice.
const DECAY: f32 = 0.9;

#[derive(Clone, Copy, Default)]
struct HitCounts {
    finds: f32,
    /// For how many heaps it could have made finds.
    chances: f32,
    is_chosen: bool,
}

#[derive(Default)]
pub(super) struct PriorityParts {
    records: Vec<HitCounts>,
    /// Each priority part with its value, as a term of the size that is split, nearest first.
    chosen: Vec<Term>,
    /// The heap at which they were chosen.
    chosen_at: usize,
}

impl PriorityParts {
    pub(super) fn credit(&mut self, part: usize) {
        if let Some(record) = self.records.get_mut(part) {
            record.finds += 1.0;
        }
    }

    pub(super) fn chosen(&self) -> &[Term] {
        &self.chosen
    }

    /// Chooses again, if enough has been learned since the last time. A mask's rare heaps are
    /// marked already, and give all its common values.
    pub(super) fn review(
        &mut self,
        values: &[u16],
        largest: usize,
        places: usize,
        mask: Option<Mask>,
    ) {
        let round = (values.len().min(LAST_ELIGIBLE) / 16).max(128);
        let passed = values.len() - self.chosen_at;
        if passed < round {
            return;
        }
        self.chosen_at = values.len();
        for HitCounts { finds, chances, is_chosen } in &mut self.records {
            *chances += if std::mem::take(is_chosen) { 0.0 } else { passed as f32 };
            (*finds, *chances) = (DECAY * *finds, DECAY * *chances);
        }
        self.records.resize(values.len().min(LAST_ELIGIBLE), HitCounts::default());
        let rank = |heap: usize| {
            let HitCounts { finds, chances, .. } = self.records[heap];
            // Among equals, a scattered choice is best.
            let jitter = f32::from((heap as u16).wrapping_mul(40_503)) / 1e6;
            u64::from(!((finds + jitter) / (chances + round as f32)).to_bits()) << 32 | heap as u64
        };
        let is_eligible =
            |&heap: &usize| mask.is_none_or(|mask| mask.is_common(heap, values[heap].into()));
        let mut ranks: Vec<_> =
            (FIRST_ELIGIBLE..self.records.len()).filter(is_eligible).map(rank).collect();
        let sought = if mask.is_some() { largest / 2 } else { largest };
        let count = (MARKED_PER_VALUE * sought as f64 / (places as f64).sqrt()) as usize;
        let count = count.min(values.len() / 2);
        if count < ranks.len() {
            ranks.select_nth_unstable(count);
        }
        ranks
            .iter()
            .take(count)
            .for_each(|&rank| self.records[rank as u32 as usize].is_chosen = true);
        let chosen = (0..self.records.len()).filter(|&heap| self.records[heap].is_chosen);
        self.chosen = chosen.map(|heap| Term::new(heap, values[heap])).collect();
    }
}
