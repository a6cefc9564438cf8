//! Sums of parts and values, simplified wherever that is cheap.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;
use upstar_base::{Stop, hash};
use upstar_value::{Store, Value};

use super::Solver;
use crate::rules::Ruleset;
use crate::search::{Term, effort, values};

/// The steps that the values of parts may take before the search has taken any.
const FIRST_STEPS: u64 = 2_000;
/// Two values are added if neither has more subpositions than this, and if it takes few steps.
const SIMPLE: usize = 12;
const STEPS_A_SUM: u64 = 2_000;

/// Unevaluated parts plus values, with Left to move. Both are sorted, to serve as a table key.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct SplitSum<P> {
    /// In the order of their hashes.
    pub(super) terms: SmallVec<[Term<P>; 1]>,
    /// In the order of their handles. None is zero, and no two are cheap to add.
    pub(super) values: SmallVec<[Value; 4]>,
    /// The helper thread that made one of these handles, or 0 if all threads know them.
    pub(super) owner: u32,
}

impl<P> Hash for SplitSum<P> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.terms.iter().for_each(|term| state.write_u64(term.hash ^ u64::from(term.is_negative)));
        self.values.iter().for_each(|value| value.hash(state));
    }
}

impl<P: Clone> SplitSum<P> {
    pub(super) fn new() -> Self {
        Self { terms: SmallVec::new(), values: SmallVec::new(), owner: 0 }
    }

    /// The terms and their indices, without repeats.
    #[inline]
    pub(super) fn distinct_terms(&self) -> impl Iterator<Item = (usize, &Term<P>)>
    where
        P: Eq,
    {
        let is_new =
            |&(index, term): &(usize, &Term<P>)| index == 0 || self.terms[index - 1] != *term;
        self.terms.iter().enumerate().filter(is_new)
    }

    pub(super) fn negative(&self, store: &mut Store) -> Result<Self, Stop> {
        let mut negative = self.clone();
        negative.terms.iter_mut().for_each(|term| term.is_negative ^= true);
        for value in &mut negative.values {
            *value = store.negate(*value)?;
        }
        negative.values.sort_unstable_by_key(|value| value.handle());
        Ok(negative)
    }
}

/// A budget of steps for replacing small parts by their values. The search adds to it as it lists
/// moves, so evaluation stays in proportion to the search. The size limit rises while steps
/// accumulate, and falls below any part whose evaluation runs out of them.
#[derive(Clone, Copy)]
pub(super) struct ValueAllowance {
    /// Parts up to this size are replaced by their values.
    pub(super) small: usize,
    pub(super) knows_large_parts: bool,
    pub(super) steps_left: u64,
    /// When `steps_left` reaches this, `small` rises by one.
    raise_at: u64,
}

impl Default for ValueAllowance {
    fn default() -> Self {
        Self { small: 0, knows_large_parts: false, steps_left: FIRST_STEPS, raise_at: FIRST_STEPS }
    }
}

impl<R: Ruleset> Solver<'_, R> {
    /// Adds a position or its negative to the sum, part by part.
    #[inline]
    pub(super) fn add(
        &mut self,
        sum: &mut SplitSum<R::Position>,
        position: R::Position,
        is_negative: bool,
        store: &mut Store,
    ) -> Result<(), Stop> {
        for part in self.rules.split(position) {
            store.spend(effort(self.rules, &part))?;
            let mut term = Term::new(self.rules, part);
            term.is_negative ^= is_negative;
            // A large part is unlikely to have a known value, and looking would cost a cache miss.
            let ValueAllowance { small, knows_large_parts, .. } = self.local.allowance;
            if (knows_large_parts || self.rules.size(&term.part) <= small + 2)
                && let Some(handle) = self.values.get(term.hash, &term.part)
            {
                self.add_value(
                    &mut sum.values,
                    Value::from_handle(handle),
                    term.is_negative,
                    store,
                )?;
                continue;
            }
            let place = sum.terms.partition_point(|other| other.hash < term.hash);
            match sum.terms.get(place) {
                Some(other) if other.is_negative != term.is_negative && other.part == term.part => {
                    sum.terms.remove(place);
                }
                _ => sum.terms.insert(place, term),
            }
        }
        Ok(())
    }

    /// Adds a value or its negative to the list, merging it with others where that is cheap. With
    /// infinitesimals, the canonical form of a sum can be far larger than those of its summands.
    pub(super) fn add_value(
        &mut self,
        values: &mut SmallVec<[Value; 4]>,
        value: Value,
        is_negative: bool,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let (mut value, mut index) = (if is_negative { store.negate(value)? } else { value }, 0);
        while value != Value::ZERO && index < values.len() {
            match self.cheap_sum(value, values[index], store)? {
                Some(sum) => {
                    values.remove(index);
                    (value, index) = (sum, 0);
                }
                None => index += 1,
            }
        }
        if value != Value::ZERO {
            values.insert(values.partition_point(|other| other.handle() < value.handle()), value);
        }
        Ok(())
    }

    #[inline]
    fn cheap_sum(&mut self, g: Value, h: Value, store: &mut Store) -> Result<Option<Value>, Stop> {
        const TOO_COSTLY: u32 = u32::MAX - 1;
        let pair =
            u64::from(g.handle().min(h.handle())) << 32 | u64::from(g.handle().max(h.handle()));
        if let Some(sum) = self.local.sums.get(hash(&pair), &pair) {
            return Ok((sum != TOO_COSTLY).then(|| Value::from_handle(sum)));
        }
        if self.local.sums.is_crowded() && self.workers.table.has_stopped_growing() {
            return Ok(None);
        }
        let is_simple = |value| store.is_simple(value, SIMPLE);
        let is_cheap = is_simple(g) && is_simple(h)
            || store.as_number(g).is_some()
            || store.as_number(h).is_some()
            || store.negate(g)? == h;
        let sum =
            if is_cheap { store.attempt(STEPS_A_SUM, |store| store.add(g, h))? } else { None };
        self.local.sums.insert(
            hash(&pair),
            pair,
            sum.map_or(TOO_COSTLY, Value::handle),
            store.limits(),
        )?;
        Ok(sum)
    }

    /// Replaces small parts, and those with closed forms, by values. Returns whether any was.
    pub(super) fn replace_small_parts(
        &mut self,
        sum: &mut SplitSum<R::Position>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        // Evaluating the only summand would be harder than finding who wins it.
        let (count, is_alone) = (sum.terms.len(), sum.terms.len() + sum.values.len() == 1);
        for index in (0..count).rev() {
            let Term { part, is_negative, .. } = &sum.terms[index];
            let value = match self.rules.closed_form(part, store)? {
                None if !is_alone => self.small_value(part, store)?,
                value => value,
            };
            if let Some(value) = value {
                self.add_value(&mut sum.values, value, *is_negative, store)?;
                sum.terms.remove(index);
            }
        }
        Ok(sum.terms.len() < count)
    }

    /// The value of a part, if the search can afford its time and its memory.
    fn small_value(
        &mut self,
        part: &R::Position,
        store: &mut Store,
    ) -> Result<Option<Value>, Stop> {
        let (size, ValueAllowance { small, steps_left, raise_at, .. }) =
            (self.rules.size(part), &mut self.local.allowance);
        if *steps_left >= *raise_at {
            *small += 1;
            *raise_at = *steps_left + FIRST_STEPS;
        }
        if size > *small || *steps_left == 0 || self.workers.table.has_stopped_growing() {
            return Ok(None);
        }
        let start = store.steps();
        let value = store.attempt(*steps_left, |store| {
            values::value(self.rules, self.values, None, part.clone(), store)
        })?;
        *steps_left = steps_left.saturating_sub(store.steps() - start);
        if value.is_none() {
            *small = size.saturating_sub(1);
        }
        Ok(value)
    }
}
