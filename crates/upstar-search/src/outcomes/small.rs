//! Replacing small parts by their values.

use upstar_base::Stop;
use upstar_value::Store;

use super::sum::{SumNode, Tops};
use crate::dictionary::Id;
use crate::nimbers::found;
use crate::part::KeyedPart;
use crate::recent::OF_ID;
use crate::searcher::Searcher;

/// The steps that the values of parts may take before the search has taken any.
const FIRST_STEPS: u64 = 2_000;
/// A step of evaluation counts as so many, for it fills the store with what can never be evicted.
const VALUE_COST: u64 = 2;

/// A budget of steps for replacing small parts by their values. The search adds to it as it lists
/// moves, so evaluation stays in proportion to the search. The size limit rises while steps
/// accumulate, and falls below any part whose evaluation runs out of them.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    /// Parts up to this size are replaced by their values.
    pub(crate) small: u16,
    pub(super) steps_left: u64,
    /// When `steps_left` reaches this, `small` rises by one.
    raise_at: u64,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { small: 0, steps_left: FIRST_STEPS, raise_at: FIRST_STEPS }
    }
}

impl Searcher<'_, '_> {
    /// Replaces the parts from `starts` on whose values are known, and leaves no part raw.
    #[inline(always)]
    pub(super) fn take_known_values(
        &mut self,
        starts: Tops,
        store: &mut Store,
    ) -> Result<(), Stop> {
        // A large part is unlikely to have a known value, and looking would cost a cache miss.
        let largest = match self.outcomes.knows_large_parts {
            true => u16::MAX,
            false => self.local.outcomes.allowance.small,
        };
        for index in (starts.parts as usize..self.parts.len()).rev() {
            if self.parts[index].size <= largest
                && let Some(id) = self.known_value(index, store)?
            {
                self.parts.swap_remove(index);
                self.add_value(starts.ids, id, store)?;
            }
        }
        Ok(())
    }

    /// The value of the part with this index, with its sign. If there is none, it is normalised.
    #[inline(always)]
    fn known_value(&mut self, index: usize, store: &mut Store) -> Result<Option<Id>, Stop> {
        let part = &self.parts[index];
        match part.is_raw.then(|| self.local.recent.get(part.tag | OF_ID, part.words)).flatten() {
            Some(id) => Ok(Some(id)),
            None => self.value_in_table(index, store),
        }
    }

    #[inline(never)]
    fn value_in_table(&mut self, index: usize, store: &mut Store) -> Result<Option<Id>, Stop> {
        let raw = self.parts[index];
        let part = if raw.is_raw { self.normalise(&raw) } else { raw };
        self.parts[index] = part;
        let id = match self.table.get(&part.value_key()) {
            Some(entry) if self.stack(&part).is_impartial() => match found(entry) {
                Some(star) => store.nimber(star).and_then(|value| self.id(value, store))?,
                None => return Ok(None),
            },
            Some(id) if part.is_negative() => self.negative(id, store)?,
            Some(id) => id,
            None => return Ok(None),
        };
        if raw.is_raw {
            self.local.recent.insert(raw.tag | OF_ID, raw.words, id);
        }
        Ok(Some(id))
    }

    /// Replaces a node's small parts, and those with closed forms, by values.
    #[inline(always)]
    pub(super) fn evaluate_small_parts(
        &mut self,
        node: &mut SumNode,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let mut index = node.parts().len();
        while index > 0 {
            index -= 1;
            let part = self.parts[node.parts().start + index];
            // Evaluating the only summand would be harder than finding who wins it.
            let is_alone = node.parts().len() + node.ids().len() == 1;
            let value = match self.stack(&part).closed_form(part.place, store)? {
                Some(value) if part.is_subtracted => store.negate(value)?,
                Some(value) => value,
                None if is_alone || !self.is_affordable(&part) => continue,
                None => {
                    let Some(value) = self.small_value(&part, store)? else { continue };
                    value
                }
            };
            let (id, starts) = (self.id(value, store)?, self.tops());
            self.parts.extend_from_within(node.parts());
            self.parts.remove(starts.parts as usize + index);
            self.outcomes.ids.extend_from_within(node.ids());
            self.add_value(starts.ids, id, store)?;
            *node = self.seal(starts);
        }
        Ok(())
    }

    /// Whether to try to find a part's value.
    #[inline(always)]
    fn is_affordable(&mut self, part: &KeyedPart) -> bool {
        let Allowance { small, steps_left, raise_at } = &mut self.local.outcomes.allowance;
        if part.size > *small && *steps_left >= *raise_at {
            (*small, *raise_at) = (*small + 1, *steps_left + FIRST_STEPS);
        }
        part.size <= *small && *steps_left > 0 && !self.table.is_full()
    }

    /// The value of a part, if it is found within the allowance.
    #[inline(never)]
    fn small_value(
        &mut self,
        part: &KeyedPart,
        store: &mut Store,
    ) -> Result<Option<upstar_value::Value>, Stop> {
        let (steps, part) = (self.local.outcomes.allowance.steps_left, &self.normalise(part));
        let (start, asks_outcomes) =
            (store.steps(), std::mem::replace(&mut self.asks_outcomes, false));
        let value =
            self.attempt(part, steps, store, |own, store| match own.stack(part).is_impartial() {
                true => own.nimber(part, store).and_then(|star| store.nimber(star)),
                false => own.sum_of_parts(&[*part], store),
            })?;
        self.asks_outcomes = asks_outcomes;
        let allowance = &mut self.local.outcomes.allowance;
        allowance.steps_left = steps.saturating_sub(VALUE_COST * (store.steps() - start));
        if value.is_none() {
            allowance.small = part.size.saturating_sub(1);
        }
        Ok(value)
    }
}
