//! The sparse space method, for finite octal games with few rare heaps.
//!
//! A split has a common value only if one part is rare (see [`crate::rarity`]), so a heap's common
//! options are cheap to list. The least common value that is not among them is the heap's *guess*.
//! It is the mex unless a smaller rare value is no option either. A batch of heaps is guessed and
//! then verified. The first heap that lacks a rare value gets it, and later guesses are dropped.
//!
//! Guesses do not wait to be verified, so with threads the next batch is guessed meanwhile.
//!
//! A [term](super::marks::Term) here is a move that can give a common option: one with a rare part,
//! or with one part only. A *code* is a value's index in its class, not an octal code.

mod alone;
mod bitmaps;
mod far;
mod guess;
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

use std::ops::Range;

use rayon::ThreadPool;
use upstar_base::{Limits, Stop};

use self::bitmaps::GROUP;
use self::guess::Guesser;
pub(super) use self::plan::Plan;
pub(crate) use self::replay::{READING, Replay};
pub(crate) use self::sliding::{Doubt, Sliding};
use self::verify::Verifier;
use super::CYCLES_PER_STEP;
use crate::rules::HeapRules;

/// The most heaps in a batch. Their values and codes stay in the cache until they are verified.
const LONGEST_BATCH: usize = 32 * 1024;
const SHORTEST_BATCH: usize = 64;
/// With threads a batch may be so many times longer, since it takes time to hand out its work.
const SHARED_BATCHES: usize = 4;
/// With fewer cycles in a batch, handing out its work costs more than it saves.
const LEAST_SHARED_CYCLES: f64 = 200_000.0;

/// The method's state for one mask. Between calls the values hold no unverified guess, the guesser
/// has the terms of every rare heap, and every value's code is below `plan.codes`.
pub(super) struct Sparse {
    plan: Plan,
    /// Guesses for the heaps after the values.
    guesses: Vec<u16>,
    guesser: Guesser,
    verifier: Verifier,
    last_rare: usize,
    /// How many more rare heaps may turn up before the plan is given up.
    rare_allowance: usize,
}

impl Sparse {
    pub(super) fn new(rules: &HeapRules, values: &[u16], plan: Plan) -> Self {
        let rare = Vec::from_iter(rare_heaps(&plan, values));
        let mut sparse = Self {
            guesses: Vec::new(),
            guesser: Guesser::new(rules, &plan, rare.iter().copied()),
            verifier: Verifier::new(rules, &plan, values.len()),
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

    pub(super) fn follow(&mut self, plan: Plan) {
        self.guesser.follow(&plan);
        self.verifier.follow(&plan);
        self.plan = plan;
        self.renew_allowance();
    }

    /// Renumbers the heaps after so many, a multiple of 64, were dropped from the values.
    fn shift(&mut self, heaps: usize) {
        self.guesser.forget_from(0);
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
        let first = values.len();
        if self.rare_allowance == 0 {
            return Ok(false);
        }
        let is_heavy = self.batch(first, 1).len() as f64 * self.plan.cost >= LEAST_SHARED_CYCLES;
        match is_heavy.then(|| limits.pool()).flatten() {
            None => self.add_batch(values, end, limits, None)?,
            // Work handed out from within the pool starts sooner than work handed to it.
            Some(pool) => pool.install(|| {
                let (end, last_rare) = (end.min(first + self.affordable()), self.last_rare);
                loop {
                    let known = values.len();
                    self.add_batch(values, end, limits, Some(pool))?;
                    if values.len() == end || values.len() == known || self.last_rare != last_rare {
                        return Ok(());
                    }
                }
            })?,
        }
        Ok(values.len() > first)
    }

    /// How many heaps may be added between looks at the limits.
    fn affordable(&self) -> usize {
        ((CYCLES_PER_STEP as f64 / self.plan.cost) as usize).max(SHORTEST_BATCH)
    }

    /// The batch from heap `first`, which may be so many times the usual length.
    fn batch(&self, first: usize, times: usize) -> Range<usize> {
        // Rare heaps come in bursts and each wastes a batch, so batches are short just after one.
        let length = ((first - self.last_rare) / 4).min(self.affordable());
        let longest = (times * LONGEST_BATCH).min(self.verifier.longest_batch() - 64);
        let end = first + length.clamp(SHORTEST_BATCH, longest);
        // Whole groups are the cheapest to verify.
        first..if end - first > GROUP { end - (end - first / 64 * 64) % GROUP } else { end }
    }

    /// Adds the values of a batch short of heap `end`, through its first rare heap.
    fn add_batch(
        &mut self,
        values: &mut Vec<u16>,
        end: usize,
        limits: &Limits,
        pool: Option<&ThreadPool>,
    ) -> Result<(), Stop> {
        let (first, times) = (values.len(), if pool.is_some() { SHARED_BATCHES } else { 1 });
        let (end, last_rare) = (end.min(self.batch(first, times).end), self.last_rare);
        self.guesser.guess((values, last_rare), &mut self.guesses, end, limits, pool)?;
        values.extend(self.guesses.drain(..self.guesses.len().min(end - first)));
        if values.len() == first {
            return Ok(());
        }

        let next = self.batch(values.len(), times);
        let Self { guesser, verifier, guesses, .. } = self;
        let mut verify = || verifier.first_rare(values, first, limits, pool);
        let verdict = match pool {
            None => verify(),
            Some(_) => {
                let guess = || guesser.guess((values, last_rare), guesses, next.end, limits, pool);
                let (guessed, verdict) = rayon::join(guess, verify);
                guessed.and(verdict)
            }
        };
        let certain = match verdict {
            Ok(None) => return Ok(()),
            Ok(Some((heap, _))) => heap,
            Err(_) => first,
        };
        values.truncate(certain);
        self.guesses.clear();
        self.guesser.forget_from(certain);
        if let Some((heap, value)) = verdict? {
            values.push(value);
            self.guesser.add_rare(heap, value);
            self.last_rare = heap;
            self.rare_allowance -= 1;
        }
        Ok(())
    }
}

/// The rare heaps with their values, without heap 0, which is never a part.
fn rare_heaps(plan: &Plan, values: &[u16]) -> impl Iterator<Item = (usize, u16)> {
    let heaps = values.iter().copied().enumerate().skip(1);
    heaps.filter(|&(heap, value)| !plan.mask.is_common(heap, value.into()))
}

#[cfg(test)]
mod tests;
