//! Sums of parts and values, kept as simple as is cheap.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;
use upstar_base::{Stop, hash};
use upstar_value::{Store, Value};

use super::Solver;
use crate::rules::Ruleset;
use crate::search::{Term, effort, values};

/// The steps that the values of parts may take before the search has taken any.
const FIRST_CREDIT: u64 = 2_000;
/// Two values are added if neither has more subpositions than this, and if it takes few steps.
const SIMPLE: usize = 12;
const STEPS_A_SUM: u64 = 2_000;

/// Left is to move in it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct SplitSum<P> {
    /// In the order of their hashes.
    pub(super) terms: SmallVec<[Term<P>; 1]>,
    /// In the order of their handles. None is zero, and no two are cheap to add.
    pub(super) values: SmallVec<[Value; 4]>,
    /// 0, or the helper in whose store alone these handles have their meaning.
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

/// The search pays for the values of parts: they may take as many steps as it has taken itself.
#[derive(Clone, Copy)]
pub(super) struct ValueAllowance {
    /// Parts up to this size are replaced by their values.
    pub(super) small: usize,
    pub(super) knows_large_parts: bool,
    pub(super) credit: u64,
    /// The credit at which to try larger parts.
    price: u64,
}

impl Default for ValueAllowance {
    fn default() -> Self {
        Self { small: 0, knows_large_parts: false, credit: FIRST_CREDIT, price: FIRST_CREDIT }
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
            // A look-up that cannot succeed would still wait on memory.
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

    /// Adds a value or its negative, to another if that is cheap. With infinitesimals a sum's
    /// canonical form can be far larger than those of its parts together.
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
            values.insert(values.partition_point(|it| it.handle() < value.handle()), value);
        }
        Ok(())
    }

    #[inline]
    fn cheap_sum(&mut self, g: Value, h: Value, store: &mut Store) -> Result<Option<Value>, Stop> {
        const DEAR: u32 = u32::MAX - 1;
        let pair =
            u64::from(g.handle().min(h.handle())) << 32 | u64::from(g.handle().max(h.handle()));
        if let Some(sum) = self.local.sums.get(hash(&pair), &pair) {
            return Ok((sum != DEAR).then(|| Value::from_handle(sum)));
        }
        if self.local.sums.is_crowded() && self.workers.table.has_stopped_growing() {
            return Ok(None);
        }
        let is_simple = |it| store.is_simple(it, SIMPLE);
        let is_cheap = is_simple(g) && is_simple(h)
            || store.as_number(g).is_some()
            || store.as_number(h).is_some()
            || store.negate(g)? == h;
        let sum =
            if is_cheap { store.attempt(STEPS_A_SUM, |store| store.add(g, h))? } else { None };
        self.local.sums.insert(
            hash(&pair),
            pair,
            sum.map_or(DEAR, Value::handle),
            store.limits(),
        )?;
        Ok(sum)
    }

    /// Says whether it changed the sum.
    pub(super) fn replace_small_parts(
        &mut self,
        sum: &mut SplitSum<R::Position>,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        // A part that is all there is would gain nothing by it.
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
        let (size, ValueAllowance { small, credit, price, .. }) =
            (self.rules.size(part), &mut self.local.allowance);
        if *credit >= *price {
            *small += 1;
            *price = *credit + FIRST_CREDIT;
        }
        if size > *small || *credit == 0 || self.workers.table.has_stopped_growing() {
            return Ok(None);
        }
        let start = store.steps();
        let value = store.attempt(*credit, |store| {
            values::value(self.rules, self.values, None, part.clone(), store)
        })?;
        *credit = credit.saturating_sub(store.steps() - start);
        if value.is_none() {
            *small = size.saturating_sub(1);
        }
        Ok(value)
    }
}
