//! The totals of a census, with the engine's own reduction of each form.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use serde::Serialize;
use upstar_base::{Limits, Stop};
use upstar_value::{Store, Value};

use super::choices::OptionSet;
use super::pool::Pool;
use super::textbook::TextbookCost;

const DEAREST: usize = 5;

/// Sums over some forms. [Example](crate::cost::census).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many forms were counted.
    pub forms: u64,
    /// Their distinct values.
    pub values: u64,
    /// The distinct subpositions of each form, itself included.
    pub decide: u64,
    /// The distinct subpositions of each difference.
    pub reduce: u64,
    /// The distinct games among each form's comparisons.
    pub differences: u64,
    /// The tests for a dominated or a reversible option.
    pub comparisons: u64,
    /// The forms that need no comparison.
    pub free: u64,
    /// The comparisons that one [`Store`] made to reduce the forms in turn, at any depth.
    pub engine_comparisons: u64,
    /// Its steps: chiefly one a form, and one for each comparison that had to be worked out.
    pub engine_steps: u64,
}

/// One of the forms that cost most to reduce. [Example](crate::cost::census).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DearForm {
    /// The form, unsimplified.
    pub form: String,
    /// Its distinct subpositions.
    pub decide: u64,
    /// The distinct subpositions of each of its differences, added up.
    pub reduce: u64,
}

impl Totals {
    /// What reducing costs over what deciding does, if any form was counted.
    pub fn ratio(&self) -> Option<f64> {
        (self.decide > 0).then(|| self.reduce as f64 / self.decide as f64)
    }

    fn add(&mut self, cost: TextbookCost, is_new_value: bool, [comparisons, steps]: [u64; 2]) {
        self.forms += 1;
        self.values += u64::from(is_new_value);
        self.decide += cost.decide;
        self.reduce += cost.reduce;
        self.differences += cost.differences;
        self.comparisons += cost.comparisons;
        self.free += u64::from(cost.comparisons == 0);
        self.engine_comparisons += comparisons;
        self.engine_steps += steps;
    }
}

/// All that has been counted so far.
#[derive(Default)]
pub(super) struct Ledger {
    pub(super) totals: Totals,
    pub(super) by_width: BTreeMap<usize, Totals>,
    /// Each value met, with each width at which it was, and once with none.
    met: HashMap<(Value, Option<u32>), ()>,
    /// The dearest comes first, and among equals the earliest.
    dearest: Vec<(OptionSet, TextbookCost)>,
}

impl Ledger {
    /// Reduces the form in the store, whose handles for the pool are `pool`, and enters it.
    pub(super) fn enter(
        &mut self,
        choice: OptionSet,
        cost: TextbookCost,
        store: &mut Store,
        pool: &[Value],
    ) -> Result<(), Stop> {
        let [left, right] = choice.sides(pool);
        let (compared, steps) = (store.compared(), store.steps());
        let value = store.form(&left, &right)?;
        let spent = [store.compared() - compared, store.steps() - steps];

        let is_new_at_width = self.meet((value, Some(choice.width() as u32)), store.limits())?;
        let is_new = is_new_at_width && self.meet((value, None), store.limits())?;
        self.totals.add(cost, is_new, spent);
        self.by_width.entry(choice.width()).or_default().add(cost, is_new_at_width, spent);

        let rank = self.dearest.partition_point(|(_, other)| other.reduce >= cost.reduce);
        if rank < DEAREST && self.dearest.iter().all(|(other, _)| *other != choice) {
            self.dearest.insert(rank, (choice, cost));
            self.dearest.truncate(DEAREST);
        }
        Ok(())
    }

    /// Whether the key is new.
    fn meet(&mut self, key: (Value, Option<u32>), limits: &Limits) -> Result<bool, Stop> {
        let before = self.met.len();
        limits.remember(&mut self.met, key, ())?;
        Ok(self.met.len() > before)
    }

    pub(super) fn dearest(&self, pool: &Pool) -> Vec<DearForm> {
        let spell = |(choice, cost): &(OptionSet, TextbookCost)| DearForm {
            form: pool.spell(choice),
            decide: cost.decide,
            reduce: cost.reduce,
        };
        self.dearest.iter().map(spell).collect()
    }
}
