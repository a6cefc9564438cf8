//! An expression that is parsed once, and asked of many boards.

use std::sync::Arc;

use hashbrown::HashMap;
use upstar_games::Position;
use upstar_value::{Dyadic, Value};

use super::environment::Environment;
use super::evaluate::Scope;
use super::object::Object;
use super::syntax::tree::{Expr, Kind, Statement};
use super::{Error, Function, syntax};
use crate::engine::Engine;

/// The variable that holds the board.
const BOARD: &str = "board";

type Reading<T> = fn(Object, &mut Engine) -> Result<T, Error>;

/// An expression in the variable `board`, whose results are cached by the board's value.
///
/// A function that needs a position's moves refuses a value, or says that it depends on the form.
/// Otherwise, whatever a formula gives for a value, it gives for every board of that value.
pub(crate) struct Formula<T> {
    source: Arc<str>,
    read: Reading<T>,
    /// What stands for a result that is undefined.
    undefined: T,
    statements: Vec<Statement>,
    /// `None` once the formula has needed more than a value.
    by_value: Option<HashMap<Value, T>>,
}

impl Formula<bool> {
    pub(crate) fn condition(source: &str) -> Result<Self, Error> {
        Self::new(source, false, |object, _| match object {
            Object::Truth(truth) => Ok(truth),
            _ => Err(Error::new(format!("this is {}, but true or false is needed", object.kind()))
                .with_help("compare it with something, as in `temperature(board) >= 1`")),
        })
    }
}

impl Formula<Option<Dyadic>> {
    /// It gives `None` for a game that is not a number, and for an undefined result.
    pub(crate) fn number(source: &str) -> Result<Self, Error> {
        Self::new(source, None, |object, engine| {
            let value = object.value(engine)?;
            Ok(engine.store.as_number(value).cloned())
        })
    }
}

impl<T: Clone> Formula<T> {
    /// A function's name alone stands for that function of the board.
    fn new(source: &str, undefined: T, read: Reading<T>) -> Result<Self, Error> {
        let source = match Function::named(source.trim()) {
            Ok(function) => format!("{}({BOARD})", function.name()),
            Err(_) => source.into(),
        };
        let statements = syntax::parse(&source)?;
        if statements.is_empty() {
            let error = Error::new("there is no expression here");
            return Err(error.with_help("write one about `board`, such as `temperature(board)`"));
        }
        if let Some(Statement { target: Some(name), expr }) = statements.last() {
            let error = Error::at(
                name.span.end..expr.span.start.max(name.span.end),
                "`=` assigns, and asks nothing",
            );
            return Err(error.with_help("write `==` to compare"));
        }
        Ok(Self {
            source: source.into(),
            read,
            undefined,
            statements,
            by_value: Some(HashMap::new()),
        })
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    /// The text, or the function's name alone where that stands for it.
    pub(crate) fn short_text(&self) -> &str {
        if let [Statement { expr, .. }] = &self.statements[..]
            && let Kind::Call { name, arguments, .. } = &expr.kind
            && matches!(&arguments[..], [Expr { kind: Kind::Name(word), .. }] if word == BOARD)
            && let Ok(function) = Function::named(&name.text)
        {
            return function.name();
        }
        self.source.trim()
    }

    /// The result for a board that has this value.
    pub(crate) fn of(
        &mut self,
        board: &dyn Fn() -> Position,
        value: Value,
        engine: &mut Engine,
    ) -> Result<T, Error> {
        if let Some(known) = self.by_value.as_ref().and_then(|known| known.get(&value)) {
            return Ok(known.clone());
        }
        if self.by_value.is_some() {
            match (self.evaluate(Object::Value(value), engine), &mut self.by_value) {
                (Ok(result), Some(known)) => {
                    engine.store.limits().remember(known, value, result.clone())?;
                    return Ok(result);
                }
                (Err(error), _) if error.stop().is_some() => return Err(error),
                _ => self.by_value = None,
            }
        }
        self.evaluate(Object::Position(board()), engine)
    }

    fn evaluate(&mut self, board: Object, engine: &mut Engine) -> Result<T, Error> {
        let mut environment = Environment::default();
        environment.assign(BOARD, Some(board.normalised(&engine.store)));
        let result =
            Scope::new(self.source.clone(), engine, &mut environment).statements(&self.statements);
        self.by_value.take_if(|_| environment.depends_on_form);
        match result {
            Ok(result) => (self.read)(result.expect("a formula has a statement"), engine),
            Err(error) if error.is_undefined() => Ok(self.undefined.clone()),
            Err(error) => Err(error),
        }
    }
}
