//! An explanation being written.

use upstar_base::Stop;
use upstar_games::rules::reason::{MOST_ROWS, brief, joined};
use upstar_value::{Outcome, Value};

use super::{Explanation, Reason};
use crate::engine::{Engine, Sum};

/// The steps that a detail may take before it is left out: a few hundredths of a second.
pub(super) const QUICK_STEPS: u64 = 300_000;

/// Writes an [`Explanation`] step by step, asking the engine that found the answer for the details.
/// No step appears twice, and those already written are kept if a limit stops it.
pub(crate) struct Explainer<'a> {
    pub(super) engine: &'a mut Engine,
    steps: Vec<Reason>,
}

impl<'a> Explainer<'a> {
    /// What `write` says, as far as the limits let it get.
    pub(crate) fn explain(
        engine: &'a mut Engine,
        write: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Explanation {
        let mut explainer = Self { engine, steps: Vec::new() };
        let stopped = write(&mut explainer).err();
        Explanation { steps: explainer.steps, stopped }
    }

    /// Adds a step, unless it has been said before.
    pub(super) fn say(&mut self, step: impl Into<Reason>) {
        let step = step.into();
        if !self.steps.contains(&step) {
            self.steps.push(step);
        }
    }

    pub(super) fn say_all(&mut self, steps: Vec<Reason>) {
        for step in steps {
            self.say(step);
        }
    }

    /// The value, short enough for a sentence.
    pub(super) fn name(&mut self, value: Value) -> Result<String, Stop> {
        let text = self.engine.store.attempt(QUICK_STEPS, |store| store.print(value))?;
        Ok(text.filter(|text| !text.starts_with('_')).map_or("(a long value)".into(), brief))
    }

    /// The name of a sum's value, unless that takes long to find.
    pub(super) fn name_of_sum(&mut self, position: &Sum) -> Result<Option<String>, Stop> {
        let value = self.engine.attempt(QUICK_STEPS, |engine| position.value(engine))?;
        value.map(|value| self.name(value)).transpose()
    }

    /// The first of the values, with commas between them.
    pub(super) fn names(&mut self, values: &[Value]) -> Result<String, Stop> {
        let names = values.iter().take(MOST_ROWS + 1).map(|&value| self.name(value));
        Ok(joined(names.collect::<Result<Vec<_>, _>>()?, ","))
    }
}

/// How a value with this outcome stands to 0.
pub(super) fn sign(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Left => "positive",
        Outcome::Right => "negative",
        Outcome::Previous => "zero",
        _ => "confused with 0 (neither above, below nor equal to it)",
    }
}
