//! What the search needs to know of a value, by its id.

use std::ops::Range;

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::dictionary::Id;
use crate::part::GameNumber;
use crate::searcher::Searcher;
use crate::table::key::{EntryKind, Key, work_of};

/// Two values are added if neither has more subpositions than this, and if it takes few steps.
const SIMPLE: usize = 8;
const STEPS_PER_SUM: u64 = 2_000;
const TOO_COSTLY: Id = Id::MAX;

/// All 0 until they are needed.
#[derive(Clone, Default)]
pub(super) struct ValueFacts {
    negative: Id,
    is_simple: Option<bool>,
    /// Where the negatives of Left's options are listed.
    replies: Option<Range<u32>>,
}

impl Searcher<'_, '_> {
    #[inline(always)]
    pub(super) fn negative(&mut self, id: Id, store: &mut Store) -> Result<Id, Stop> {
        match self.local.outcomes.facts.get(id as usize) {
            Some(facts) if facts.negative != 0 => Ok(facts.negative),
            _ => self.find_negative(id, store),
        }
    }

    #[inline(never)]
    fn find_negative(&mut self, id: Id, store: &mut Store) -> Result<Id, Stop> {
        let negative = self.value(id, store).and_then(|value| store.negate(value))?;
        let negative = self.id(negative, store)?;
        self.facts(id, store)?.negative = negative;
        Ok(negative)
    }

    fn facts(&mut self, id: Id, store: &Store) -> Result<&mut ValueFacts, Stop> {
        let facts = &mut self.local.outcomes.facts;
        if let Some(more) = (id as usize + 1).checked_sub(facts.len()) {
            store.limits().reserve(facts, more)?;
            facts.resize(id as usize + 1, ValueFacts::default());
        }
        Ok(&mut facts[id as usize])
    }

    /// Where the negatives of Left's options of a value are in `options`.
    #[inline]
    pub(super) fn replies_in(&mut self, id: Id, store: &mut Store) -> Result<Range<u32>, Stop> {
        if let Some(ValueFacts { replies: Some(replies), .. }) =
            self.local.outcomes.facts.get(id as usize)
        {
            return Ok(replies.clone());
        }
        let (value, start) = (self.value(id, store)?, self.local.outcomes.options.len() as u32);
        for option in store.options(value, Player::Left)? {
            let negative = store.negate(option)?;
            let negative = self.id(negative, store)?;
            self.local.outcomes.options.push(negative);
        }
        let replies = start..self.local.outcomes.options.len() as u32;
        Ok(self.facts(id, store)?.replies.insert(replies).clone())
    }

    /// The sum of two values, unless it is costly. With infinitesimals, the canonical form of a sum
    /// can be far larger than those of its summands.
    #[inline(always)]
    pub(super) fn cheap_sum(
        &mut self,
        g: Id,
        h: Id,
        store: &mut Store,
    ) -> Result<Option<Id>, Stop> {
        let pair = [g.min(h).into(), g.max(h).into(), 0];
        let sum = match self.local.recent.get(GameNumber::NONE.0.into(), pair) {
            Some(sum) => sum,
            None => self.find_sum(pair, store)?,
        };
        Ok((sum != TOO_COSTLY).then_some(sum))
    }

    #[inline(never)]
    fn find_sum(&mut self, pair: [u64; 3], store: &mut Store) -> Result<Id, Stop> {
        let tag = GameNumber::NONE.0.into();
        let key = Key::new(EntryKind::Value, tag, pair, 0);
        let sum = match self.table.get(&key) {
            Some(sum) => sum,
            None => {
                let (g, h) = (self.value(pair[0] as Id, store)?, self.value(pair[1] as Id, store)?);
                let is_cheap = self.is_simple(pair[0] as Id, g, store)?
                    && self.is_simple(pair[1] as Id, h, store)?
                    || store.as_number(g).is_some()
                    || store.as_number(h).is_some()
                    || store.negate(g)? == h;
                // The store can give no memory back, so once the table is full it gets no more for speed.
                let (start, is_tried) = (store.steps(), is_cheap && !self.table.is_full());
                let sum = if is_tried {
                    store.attempt(STEPS_PER_SUM, |store| store.add(g, h))?
                } else {
                    None
                };
                let sum = sum.map_or(Ok(TOO_COSTLY), |sum| self.id(sum, store))?;
                self.table.update(&key, work_of(store.steps() - start), |_| sum);
                sum
            }
        };
        self.local.recent.insert(tag, pair, sum);
        Ok(sum)
    }

    fn is_simple(&mut self, id: Id, value: Value, store: &Store) -> Result<bool, Stop> {
        Ok(*self.facts(id, store)?.is_simple.get_or_insert_with(|| store.is_simple(value, SIMPLE)))
    }
}
