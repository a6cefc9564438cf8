//! The sparse space method, for finite octal games with few rare heaps.
//!
//! A split has a common value only if one part is rare (see [`crate::rarity`]), so a heap's common
//! options are cheap to list. The least common value that is not among them is the heap's *guess*.
//! It is the mex unless a smaller rare value is no option either. A batch of heaps is guessed and
//! then verified. The first heap that lacks a rare value gets it, and later guesses are dropped.
//!
//! A *term* is a move that can give a common option, as a distance back to the large part and the
//! value of the rare part, if any. A *code* is a value's index in its class, not an octal code.

mod bitmaps;
mod guess;
mod marks;
mod near;
mod partners;
mod plan;
mod planes;
mod push;
mod replay;
mod sliding;
mod sweep;
mod verify;
mod witness;

use upstar_base::{Limits, Stop};

use self::bitmaps::GROUP;
use self::guess::Guesser;
pub(super) use self::plan::Plan;
use self::planes::Planes;
pub(crate) use self::replay::{READING, Replay};
pub(crate) use self::sliding::{Doubt, Sliding};
use self::verify::Verifier;
use super::CYCLES_A_STEP;
use crate::rules::HeapRules;

/// The most heaps in a batch. Their values and codes stay in the cache until they are verified.
const LONGEST_BATCH: usize = 32 * 1024;
const SHORTEST_BATCH: usize = 64;
/// When a heap takes fewer cycles, most of them cannot be shared among threads.
const LEAST_SHARED_COST: f64 = 60.0;

/// The method's state for one mask. Between calls the values hold no unverified guess, the guesser
/// has the terms of every rare heap, and every value's code is below `plan.codes`.
pub(super) struct Sparse {
    plan: Plan,
    planes: Planes,
    guesser: Guesser,
    verifier: Verifier,
    last_place: usize,
    last_rare: usize,
    /// How many more rare heaps may turn up before the plan is given up.
    rare_allowance: usize,
}

impl Sparse {
    pub(super) fn new(rules: &HeapRules, values: &[u16], plan: Plan) -> Self {
        let rare = Vec::from_iter(rare_heaps(&plan, values));
        let mut sparse = Self {
            planes: Planes::new(&plan),
            guesser: Guesser::new(rules, &plan, rare.iter().copied()),
            verifier: Verifier::new(rules, &plan, values.len()),
            last_place: rules.last_place(),
            last_rare: rare.last().map_or(0, |&(heap, _)| heap),
            rare_allowance: 0,
            plan,
        };
        sparse.renew_allowance();
        sparse
    }

    /// Whether this plan needs the same rare heaps and planes as the present one.
    pub(super) fn suits(&self, plan: &Plan) -> bool {
        (plan.mask, plan.codes) == (self.plan.mask, self.plan.codes)
    }

    pub(super) fn is_worth_sharing(&self) -> bool {
        self.plan.cost >= LEAST_SHARED_COST
    }

    pub(super) fn follow(&mut self, plan: Plan) {
        self.guesser.follow(&plan);
        self.verifier.follow(&plan);
        self.plan = plan;
        self.renew_allowance();
    }

    /// Renumbers the heaps after so many, a multiple of 64, were dropped from the values.
    fn shift(&mut self, heaps: usize) {
        self.planes.forget();
        self.verifier.shift(heaps);
    }

    fn renew_allowance(&mut self) {
        self.rare_allowance = 64 + self.plan.rare;
    }

    /// Adds values short of heap `end`. Says `false`, and adds none, when a new plan is needed.
    pub(super) fn advance(
        &mut self,
        values: &mut Vec<u16>,
        end: usize,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        if self.rare_allowance == 0 {
            return Ok(false);
        }
        // Rare heaps come in bursts and each wastes a batch, so batches are short just after one.
        let first = values.len();
        let affordable = (CYCLES_A_STEP as f64 / self.plan.cost) as usize;
        let longest = LONGEST_BATCH.min(self.verifier.longest_batch() - 64);
        let length = ((first - self.last_rare) / 4).min(affordable);
        let end = end.min(first + length.clamp(SHORTEST_BATCH, longest));
        // Whole groups are the cheapest to verify.
        let spare = (end - first / 64 * 64) % GROUP;
        let end = if end - first > GROUP { end - spare } else { end };

        let reached = first.saturating_sub(self.last_rare + self.last_place);
        self.planes.hold(reached.min(self.verifier.first_unread(first))..end, values, limits)?;
        self.guesser.guess(values, &mut self.planes, end, self.last_rare, limits);
        let verdict = self.verifier.first_rare(values, &self.planes, first, limits);
        let certain = match verdict {
            Ok(None) => values.len(),
            Ok(Some((heap, _))) => heap,
            Err(_) => first,
        };
        values.truncate(certain);
        self.planes.confirm(certain);
        if let Some((heap, value)) = verdict? {
            values.push(value);
            self.guesser.add_rare(heap, value);
            self.last_rare = heap;
            self.rare_allowance -= 1;
        }
        Ok(values.len() > first)
    }
}

/// The rare heaps with their values, without heap 0, which is never a part.
fn rare_heaps(plan: &Plan, values: &[u16]) -> impl Iterator<Item = (usize, u16)> {
    let heaps = values.iter().copied().enumerate().skip(1);
    heaps.filter(|&(heap, value)| !plan.mask.is_common(heap, value.into()))
}

#[cfg(test)]
mod tests;
