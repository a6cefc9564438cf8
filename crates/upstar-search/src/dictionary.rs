//! Numbers for values that mean the same on every thread, though each has a store of its own.

use std::sync::{Mutex, PoisonError};

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Bridge, Store, Value};

/// The number of a value in the table. 0 is the value 0.
pub(crate) type Id = u32;

/// The [`Id`]s of one store's values.
pub(crate) struct Dictionary {
    /// By id. On a helper thread, 0 is also for an id that it has not met.
    values: Vec<Value>,
    ids: HashMap<Value, Id>,
    /// On a helper thread, the pairs of equal values in its store and in the home store.
    bridge: Bridge,
}

/// The store that gives out ids while several threads search, with its dictionary.
pub(crate) type Home<'a> = Mutex<(&'a mut Dictionary, &'a mut Store)>;

impl Dictionary {
    /// The values in the order of their ids.
    pub(crate) fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline(always)]
    pub(crate) fn id(
        &mut self,
        value: Value,
        home: Option<&Home>,
        store: &Store,
    ) -> Result<Id, Stop> {
        match self.ids.get(&value) {
            Some(&id) => Ok(id),
            None => self.new_id(value, home, store),
        }
    }

    #[inline(always)]
    pub(crate) fn value(
        &mut self,
        id: Id,
        home: Option<&Home>,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        match self.values.get(id as usize) {
            Some(&value) if value != Value::ZERO || id == 0 => Ok(value),
            _ => self.fetch(id, home.ok_or(Stop::TooLarge)?, store),
        }
    }

    #[inline(never)]
    fn new_id(&mut self, value: Value, home: Option<&Home>, store: &Store) -> Result<Id, Stop> {
        let id = match home {
            Some(home) => {
                let (dictionary, home) = &mut *home.lock().unwrap_or_else(PoisonError::into_inner);
                dictionary.id(self.bridge.send(value, store, home)?, None, home)?
            }
            // A store has fewer than 2^31 values.
            None => self.values.len() as Id,
        };
        self.enter(id, value, store).map(|()| id)
    }

    #[inline(never)]
    fn fetch(&mut self, id: Id, home: &Home, store: &mut Store) -> Result<Value, Stop> {
        let (dictionary, home) = &*home.lock().unwrap_or_else(PoisonError::into_inner);
        let value = self.bridge.receive(dictionary.values[id as usize], home, store)?;
        self.enter(id, value, store).map(|()| value)
    }

    fn enter(&mut self, id: Id, value: Value, store: &Store) -> Result<(), Stop> {
        let length = self.values.len().max(id as usize + 1);
        let more = length - self.values.len();
        store.limits().reserve(&mut self.values, more)?;
        store.limits().remember(&mut self.ids, value, id)?;
        self.values.resize(length, Value::ZERO);
        self.values[id as usize] = value;
        Ok(())
    }
}

impl Default for Dictionary {
    fn default() -> Self {
        Self {
            values: vec![Value::ZERO],
            ids: [(Value::ZERO, 0)].into(),
            bridge: Bridge::default(),
        }
    }
}
