//! Copying values straight from one store to another. An [`OwnedValue`](super::OwnedValue) serves
//! where the two stores are not at hand together.

use hashbrown::HashMap;
use upstar_base::Stop;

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
        let (mut fresh, mut bridge) = (Store::new(), Bridge::default());
        let copies = values.iter().map(|&value| bridge.send(value, self, &mut fresh));
        let copies = copies.collect::<Result<_, _>>()?;
        Ok((fresh, copies))
    }
}

/// The pairs of equal values in one's own store and in another, as far as they have been copied.
#[derive(Default)]
pub struct Bridge {
    sent: HashMap<Value, Value>,
    received: HashMap<Value, Value>,
}

impl Bridge {
    pub fn send(&mut self, value: Value, own: &Store, other: &mut Store) -> Result<Value, Stop> {
        copy(value, own, other, [&mut self.sent, &mut self.received])
    }

    pub fn receive(&mut self, value: Value, other: &Store, own: &mut Store) -> Result<Value, Stop> {
        copy(value, other, own, [&mut self.received, &mut self.sent])
    }
}

fn copy(
    value: Value,
    from: &Store,
    to: &mut Store,
    [there, back]: [&mut HashMap<Value, Value>; 2],
) -> Result<Value, Stop> {
    if let Some(&known) = there.get(&value) {
        return Ok(known);
    }
    let image = match from.as_compact(value) {
        Some(compact) => to.compact(compact.clone())?,
        None => to.descend(|to| {
            let mut sides = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for &option in from.stored_options(value, player) {
                    sides[player].push(copy(option, from, to, [there, back])?);
                }
            }
            to.intern(sides.each_mut().map(Vec::as_mut_slice))
        })?,
    };
    to.limits().remember(there, value, image)?;
    to.limits().remember(back, image, value).map(|()| image)
}
