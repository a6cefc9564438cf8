//! What a sweep asks of each board: its value, whether it passes the filters, and its rank.

use std::sync::Arc;

use hashbrown::HashMap;
use upstar_base::{Error, Limits, Stop};
use upstar_games::Position;
use upstar_value::{Dyadic, Value};

use super::SweepError;
use crate::engine::{Engine, Erased};
use crate::lang::Formula;

/// The texts of so many values are kept. Most boards have one of a few.
const MOST_PRINTED: usize = 1 << 16;

/// Evaluates, filters and ranks boards. Each thread of a sweep has its own, since values belong to
/// one engine.
pub(super) struct Judge {
    pub(super) filters: Vec<Criterion<bool>>,
    pub(super) rank: Option<Criterion<Option<Dyadic>>>,
    pub(super) engine: Engine,
    printed: HashMap<Value, String>,
}

/// The position on one board or graph. Most sweeps never need the first kind as a [`Position`], which
/// would take an allocation.
pub(super) enum Member {
    Game(Erased),
    Any(Position),
}

impl Member {
    fn position(&self) -> Position {
        match self {
            Self::Game(game) => game.clone().into(),
            Self::Any(position) => position.clone(),
        }
    }
}

/// A filter or a rank.
pub(super) enum Criterion<T> {
    Formula(Formula<T>),
    Function(CriterionFunction<T>),
}

pub(super) type CriterionFunction<T> =
    Arc<dyn Fn(&Position, Value, &mut Engine) -> Result<T, Error> + Send + Sync>;

impl<T: Clone> Criterion<T> {
    pub(super) fn formula(&self) -> Option<&Formula<T>> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }

    fn source(&self) -> &str {
        self.formula().map_or("", Formula::source)
    }

    fn of(&mut self, board: &Member, value: Value, engine: &mut Engine) -> Result<T, Error> {
        match self {
            Self::Formula(formula) => formula.of(&|| board.position(), value, engine),
            Self::Function(function) => {
                let store = engine.store.identity();
                let result = function(&board.position(), value, engine);
                assert!(
                    store.ptr_eq(&engine.store.identity()),
                    "the store of a sweep's values was replaced"
                );
                result
            }
        }
    }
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
        board: &Member,
        name: impl Fn() -> String,
    ) -> Result<Option<Passed>, SweepError> {
        let engine = &mut self.engine;
        let failure = |text: &str, error: Error| match error.stop() {
            Some(stop) => SweepError::Stopped(stop),
            None => SweepError::Expression { text: text.into(), board: name(), error },
        };
        let value = match board {
            Member::Game(game) if !game.may_loop() => {
                engine.tables.unsigned_value(game, &mut engine.store)?
            }
            _ => engine.value(&board.position()).map_err(|error| {
                let help = "a sweep takes only boards whose values are short; `table` takes any";
                failure("board", error.with_help(help))
            })?,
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
