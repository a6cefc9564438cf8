//! A variable that a script adds to, line after line: `s = s + nim(3)`.
//!
//! Each line shares the terms and the value of the last, and so takes no longer than the first.
//! A line that fails still leaves the variable as it was.

use std::sync::{Arc, OnceLock};

use upstar_base::Stop;
use upstar_value::Value;

use crate::position::{Engine, Part, Position};

pub(super) struct Growing {
    earlier: Option<Arc<Self>>,
    latest: Position,
    value: OnceLock<Value>,
}

impl Growing {
    pub(super) fn new(earlier: Option<Arc<Self>>, latest: Position) -> Arc<Self> {
        Arc::new(Self { earlier, latest, value: OnceLock::new() })
    }

    /// What each line has added, in the order written.
    pub(super) fn lines(&self) -> impl Iterator<Item = &Position> {
        let lines = Vec::from_iter(std::iter::successors(Some(self), |it| it.earlier.as_deref()));
        lines.into_iter().rev().map(|it| &it.latest)
    }

    /// All the terms, in the order written.
    pub(super) fn position(&self) -> Position {
        Position(self.lines().flat_map(|it| it.0.iter().cloned()).collect())
    }

    /// As [`Position::quick_value`].
    pub(super) fn quick_value(&self, engine: &mut Engine) -> Result<Option<Value>, Stop> {
        let sum = match self.earlier.as_ref().and_then(|earlier| earlier.value.get()) {
            Some(&value) => Position([&[Part::Value(value)], &self.latest.0[..]].concat()),
            None => Position::copied(self.lines(), &mut engine.store)?,
        };
        Ok(sum.quick_value(engine)?.map(|value| *self.value.get_or_init(|| value)))
    }
}

/// One line at a time, as there may be more than the stack has room for.
impl Drop for Growing {
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Arc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}
