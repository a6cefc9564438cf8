//! The canonical forms from which a census takes its options.

use hashbrown::HashMap;
use upstar_base::{Limits, Stop};
use upstar_value::{Player, Store, Value};

use super::CensusError;
use super::choices::OptionSet;
use super::forms::{CensusForms, CensusId, CensusSides};

/// Every subposition is written out, even those of a number or a nimber.
pub(super) const LATEST_BIRTHDAY: u32 = 1000;

/// A set of values, in the order in which options print. [Example](crate::cost::census).
///
/// [`Calculator::pool`](crate::lang::Calculator::pool) reads one from text.
#[derive(Debug)]
pub struct Pool {
    store: Store,
    values: Vec<Value>,
    names: Vec<String>,
}

impl Pool {
    /// The values born by a day, up to day 3.
    pub fn born_by(day: usize, limits: &Limits) -> Result<Self, CensusError> {
        let mut store = Store::new();
        store.set_limits(limits.clone());
        let values = store.born_by(day)?.ok_or(CensusError::Day)?;
        Self::new(&mut store, &values)
    }

    pub(crate) fn new(store: &mut Store, values: &[Value]) -> Result<Self, CensusError> {
        for &value in values {
            if store.birthday(value)? > LATEST_BIRTHDAY.into() {
                return Err(CensusError::Birthday);
            }
        }
        let mut values = store.sorted(values)?;
        values.dedup();
        let names = values.iter().map(|&value| store.print(value)).collect::<Result<_, _>>()?;
        let (store, values) = store.extract(&values)?;
        Ok(Self { store, values, names })
    }

    /// The values, as they print.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// A store that holds the values and remembers no comparison, with their handles in it.
    pub(super) fn fresh_store(&self, limits: &Limits) -> Result<(Store, Vec<Value>), Stop> {
        let (mut store, values) = self.store.extract(&self.values)?;
        store.set_limits(limits.clone());
        Ok((store, values))
    }

    /// The canonical forms written out in full.
    pub(super) fn forms(&self, limits: &Limits) -> Result<(CensusForms, Vec<CensusId>), Stop> {
        let (mut store, values) = self.fresh_store(limits)?;
        let (mut forms, mut written) = (CensusForms::new(), HashMap::new());
        let write = |value| write_out(value, &mut store, &mut forms, &mut written);
        let ids = values.into_iter().map(write).collect::<Result<_, _>>()?;
        Ok((forms, ids))
    }

    /// The form as one would type it.
    pub(super) fn spell(&self, choice: &OptionSet) -> String {
        let names: Vec<_> = self.names.iter().map(String::as_str).collect();
        let [left, right] = choice.sides(&names).map(|side| side.join(","));
        format!("{{{left}|{right}}}")
    }
}

fn write_out(
    value: Value,
    store: &mut Store,
    forms: &mut CensusForms,
    written: &mut HashMap<Value, CensusId>,
) -> Result<CensusId, Stop> {
    if let Some(&form) = written.get(&value) {
        return Ok(form);
    }
    let mut sides = CensusSides::default();
    for player in Player::BOTH {
        for option in store.options(value, player)? {
            sides[player].push(store.descend(|store| write_out(option, store, forms, written))?);
        }
    }
    let form = forms.form(sides, store.limits())?;
    store.limits().remember(written, value, form)?;
    Ok(form)
}
