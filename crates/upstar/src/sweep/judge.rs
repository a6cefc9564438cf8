//! What a sweep asks of each board: its value, whether it passes the filters, and its rank.

use hashbrown::HashMap;
use upstar_base::{Error, Limits, Stop};
use upstar_value::{Dyadic, Value};

use super::SweepError;
use crate::engine::{Engine, Erased};
use crate::lang::Formula;

/// The texts of so many values are kept. Most boards have one of a few.
const MOST_PRINTED: usize = 1 << 16;

/// Evaluates, filters and ranks boards. Each thread of a sweep has its own, since values belong to
/// one engine.
pub(super) struct Judge {
    pub(super) filters: Vec<Formula<bool>>,
    pub(super) rank: Option<Formula<Option<Dyadic>>>,
    pub(super) engine: Engine,
    printed: HashMap<Value, String>,
}

/// The value and the rank of a board that passes the filters.
pub(super) type Passed = (Value, Option<Dyadic>);

impl Judge {
    pub(super) fn new(limits: Limits) -> Self {
        let mut engine = Engine::new();
        engine.store.set_limits(limits);
        Self { filters: Vec::new(), rank: None, engine, printed: HashMap::new() }
    }

    /// An error names the board by `name`.
    pub(super) fn examine(
        &mut self,
        board: &Erased,
        name: impl Fn() -> String,
    ) -> Result<Option<Passed>, SweepError> {
        let engine = &mut self.engine;
        let failure = |text: &str, error: Error| match error.stop() {
            Some(stop) => SweepError::Stopped(stop),
            None => SweepError::Expression { text: text.into(), board: name(), error },
        };
        let value = match board.may_loop() {
            true => engine.evaluate(&board.clone().into()).map_err(|error| {
                let help = "a sweep takes only boards whose values are short; `table` takes any";
                failure("board", error.with_help(help))
            })?,
            false => engine.tables.unsigned_value(board, &mut engine.store)?,
        };
        for filter in &mut self.filters {
            if !filter.of(board, value, engine).map_err(|error| failure(filter.source(), error))? {
                return Ok(None);
            }
        }
        let rank = self.rank.as_mut().map(|rank| {
            rank.of(board, value, engine).map_err(|error| failure(rank.source(), error))
        });
        Ok(Some((value, rank.transpose()?.flatten())))
    }

    pub(super) fn print(&mut self, value: Value) -> Result<String, Stop> {
        if !self.printed.contains_key(&value) {
            let text = self.engine.store.print(value)?;
            if self.printed.len() == MOST_PRINTED {
                self.printed.clear();
            }
            self.printed.insert(value, text);
        }
        Ok(self.printed[&value].clone())
    }
}
