//! Variables, and the results that functions remember.

use std::sync::Arc;

use hashbrown::{HashMap, HashSet};
use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::Store;

use super::Function;
use super::call::Reader;
use super::defined::DefinedGame;
use super::object::Object;
use super::syntax::tree::FunctionDefinition;

/// What a function gives for each list of arguments. A result is `None` while it is being computed.
type Results = HashMap<Objects, Option<Object>>;

/// Arguments or list items. Most calls have one or two, which then need no allocation.
pub(super) type Objects = SmallVec<[Object; 2]>;

/// What lasts from one line to the next, beside the engine.
///
/// A function looks up the names in its body when it is called, so functions may call each other in any
/// order. All results are forgotten when a name changes that one of them has used.
#[derive(Default)]
pub(super) struct Environment {
    variables: HashMap<String, Object>,
    /// What each assignment of the present line has replaced.
    replaced: Vec<(String, Option<Object>)>,
    pub(super) memo: FunctionMemo,
    /// Whether a user's function has had the name of a built-in one. Until then, a call of a
    /// built-in function needs no look-up among the variables.
    pub(super) hides_built_in: bool,
    pub(super) reader: Option<Arc<Reader>>,
    /// Whether a function was called for which equal values are not interchangeable.
    pub(super) depends_on_form: bool,
}

/// What has been computed from the user's functions. It holds while no name in `uses` changes.
#[derive(Default)]
pub(super) struct FunctionMemo {
    /// By the address of the definition, which is kept alive so that no other can take that address.
    results: HashMap<usize, (Arc<FunctionDefinition>, Results)>,
    /// By the built-in function that made each, and the user's functions that it was given.
    pub(super) games: HashMap<(&'static str, Objects), DefinedGame>,
    /// The names that those functions mention.
    uses: HashSet<String>,
}

impl Environment {
    /// A new environment that can read the same files.
    pub(super) fn without_variables(&self) -> Self {
        Self { reader: self.reader.clone(), ..Self::default() }
    }

    pub(super) fn get(&self, name: &str) -> Option<&Object> {
        self.variables.get(name)
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    /// Sets or drops a variable, until the line is [rolled back](Self::end_line).
    pub(super) fn assign(&mut self, name: &str, object: Option<Object>) {
        let old = self.replace(name, object);
        self.replaced.push((name.into(), old));
    }

    fn replace(&mut self, name: &str, new: Option<Object>) -> Option<Object> {
        let old = self.variables.get(name);
        let is_function = matches!(new, Some(Object::Function(_)));
        // A worksheet sends the same definitions again with each line.
        if is_function && old == new.as_ref() {
            return old.cloned();
        }
        if self.memo.uses.contains(name) && old != new.as_ref() {
            self.memo = FunctionMemo::default();
        }
        if let Some(Object::Function(old)) = old {
            self.memo.results.remove(&Arc::as_ptr(old).addr());
        }
        self.hides_built_in |= is_function && Function::find(name).is_some();
        match new {
            Some(new) => self.variables.insert(name.into(), new),
            None => self.variables.remove(name),
        }
    }

    /// Keeps the line's assignments, or takes them back.
    pub(super) fn end_line(&mut self, is_kept: bool) {
        let replaced = std::mem::take(&mut self.replaced);
        if !is_kept {
            for (name, old) in replaced.into_iter().rev() {
                self.replace(&name, old);
            }
        }
    }

    /// Forgets all results, and replaces the store by one with only the values of the variables.
    pub(super) fn shrink(&mut self, store: &mut Store) {
        self.memo = FunctionMemo::default();
        let (objects, mut values) = (Vec::from_iter(self.variables.values_mut()), Vec::new());
        for object in &objects {
            _ = object.map_values(&mut |value| {
                values.push(value);
                Ok(value)
            });
        }
        store.keep_only(values.iter_mut().collect());
        // A second walk meets the values in the same order.
        let mut renewed = values.into_iter();
        for object in objects {
            let next = &mut |_| Ok(renewed.next().expect("the first walk met it"));
            *object = object.map_values(next).expect("nothing can stop it");
        }
    }

    /// A copy, for another store, of all that some functions can reach.
    pub(super) fn extract(
        &mut self,
        functions: &[Object],
        [own, other]: [&mut Store; 2],
    ) -> Result<Self, Stop> {
        let (mut copy, mut waiting) = (self.without_variables(), functions.to_vec());
        while let Some(object) = waiting.pop() {
            own.step()?;
            match object {
                Object::List(list) => waiting.extend(list.iter().cloned()),
                Object::Function(definition) => {
                    self.memo.uses.extend(definition.uses.iter().cloned());
                    for name in &definition.uses {
                        if let (Some(object), None) = (self.variables.get(name), copy.get(name)) {
                            let moved = object
                                .map_values(&mut |value| other.import(&own.export(value)?))?;
                            copy.replace(name, Some(moved));
                            waiting.push(object.clone());
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(copy)
    }
}

impl FunctionMemo {
    /// The results of one function.
    #[inline]
    pub(super) fn of(&mut self, definition: &Arc<FunctionDefinition>) -> &mut Results {
        let first_call = || {
            self.uses.extend(definition.uses.iter().cloned());
            (definition.clone(), HashMap::new())
        };
        &mut self.results.entry(Arc::as_ptr(definition).addr()).or_insert_with(first_call).1
    }
}
