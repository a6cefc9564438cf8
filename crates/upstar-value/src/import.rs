//! Moving values to another store, so that the old one can be dropped.

use upstar_base::Stop;

use super::memo::Memo;
use super::{Player, Store, Value};

impl Store {
    /// Replaces this store by one that holds only these values, and renews their handles.
    #[doc(hidden)]
    pub fn keep_only(&mut self, values: Vec<&mut Value>) {
        if let Ok((fresh, copies)) = self.extract(&Vec::from_iter(values.iter().map(|g| **g))) {
            values.into_iter().zip(copies).for_each(|(value, copy)| *value = copy);
            *self = fresh;
        }
    }

    /// A new store that holds only these values, with their handles in it.
    #[doc(hidden)]
    pub fn extract(&self, values: &[Value]) -> Result<(Self, Vec<Value>), Stop> {
        let (mut fresh, mut memo) = (Store::new(), Memo::new());
        let copies = values.iter().map(|&value| import(&mut memo, &mut fresh, self, value));
        let copies = copies.collect::<Result<_, _>>()?;
        Ok((fresh, copies))
    }
}

fn import(
    memo: &mut Memo<Value, Value>,
    to: &mut Store,
    from: &Store,
    value: Value,
) -> Result<Value, Stop> {
    if let Some(compact) = from.as_compact(value) {
        return to.compact(compact.clone());
    }
    memo.get(to, value, |memo, to| {
        let [left, right] = Player::BOTH.map(|player| {
            let options = from.stored_options(value, player).iter();
            options.map(|&option| import(memo, to, from, option)).collect::<Result<Vec<_>, _>>()
        });
        to.intern([&mut left?, &mut right?])
    })
}
