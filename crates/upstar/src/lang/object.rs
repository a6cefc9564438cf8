//! What an expression can stand for.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_games::Position;
use upstar_loopy::{Sides, short_of};
use upstar_misere::MisereForm;
use upstar_value::{Dyadic, Outcome, OwnedValue, Store, Thermograph, Value};

use super::list::List;
use super::syntax::tree::FunctionDefinition;
use super::{Error, Function, Table};
use crate::draw::Picture;
use crate::engine::{Engine, Part, Sum};
use crate::explain::Explanation;

/// The result of an expression: what a variable holds, and what a function takes and gives.
///
/// It takes two words, and a clone takes constant time, whatever it holds. A `Value` is a handle
/// into the calculator's store. All else is independent of the engine.
///
/// `==` says whether two objects are the same, as the arguments of a call that is remembered. The
/// language's own `==` is equality as games.
#[derive(Clone)]
pub(super) enum Object {
    /// An integer of up to 64 bits, which needs no store. See [`Self::normalised`].
    Integer(i64),
    Value(Value),
    Position(Position),
    /// An impartial misère form, which prints as itself and not as its value.
    Form(Arc<MisereForm>),
    Truth(bool),
    Outcome(Outcome),
    /// A `String` goes in without a copy, and a file may be large.
    Text(Arc<String>),
    List(Arc<List>),
    Function(Arc<FunctionDefinition>),
    BuiltIn(&'static Function),
    Table(Arc<Table>),
    Thermograph(Arc<Thermograph>),
    /// It prints as its description.
    Picture(Arc<Picture>),
    Explanation(Arc<Explanation>),
    Readout(Arc<Readout>),
}

/// A result that is only for reading.
#[derive(PartialEq)]
pub(super) struct Readout {
    /// What it is, for a message: "a genus".
    pub(super) kind: &'static str,
    pub(super) text: String,
}

impl Object {
    pub(super) fn readout(kind: &'static str, text: String) -> Self {
        Self::Readout(Readout { kind, text }.into())
    }

    /// A value that fits an `Integer` becomes one, so that equal arguments are `==`.
    #[inline]
    pub(super) fn normalised(self, store: &Store) -> Self {
        let Self::Value(value) = self else { return self };
        let integer =
            store.as_number(value).and_then(|number| number.as_integer()?.try_into().ok());
        integer.map_or(self, Self::Integer)
    }

    /// What this is, for a message.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Integer(_) | Self::Value(_) => "a value",
            Self::Position(_) | Self::Form(_) => "a position",
            Self::Truth(_) => "true or false",
            Self::Outcome(_) => "an outcome",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Function(_) | Self::BuiltIn(_) => "a function",
            Self::Table(_) => "a table",
            Self::Thermograph(_) => "a thermograph",
            Self::Picture(_) => "a picture",
            Self::Explanation(_) => "an explanation",
            Self::Readout(report) => report.kind,
        }
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Value(_))
    }

    pub(super) fn value(&self, engine: &mut Engine) -> Result<Value, Error> {
        match *self {
            Self::Value(value) => Ok(value),
            Self::Integer(integer) => Ok(engine.store.number(integer)?),
            _ => {
                let position = self.to_position(&mut engine.store)?;
                engine.evaluate(&position)
            }
        }
    }

    /// The value of any game that has one.
    pub(super) fn sides(&self, engine: &mut Engine) -> Result<Sides, Error> {
        match self {
            Self::Position(position) => engine.sides(position),
            _ => self.value(engine).map(|value| [value.into(); 2]),
        }
    }

    /// A short value, or else a position that is the simplest game with these sides.
    pub(super) fn of_sides(sides: Sides, engine: &mut Engine) -> Result<Self, Error> {
        Ok(match short_of(sides) {
            Some(value) => Self::Value(value).normalised(&engine.store),
            None => Self::Position(engine.loopy_position(sides)?),
        })
    }

    /// Its value, or the values of all that a list holds.
    pub(super) fn values(&self, engine: &mut Engine) -> Result<Vec<Value>, Error> {
        let mut values = Vec::new();
        self.each_leaf(&mut |leaf| {
            engine.store.step()?;
            leaf.value(engine).map(|value| values.push(value))
        })?;
        Ok(values)
    }

    /// What `convert` makes of a game that is a number. `wanted` says which numbers it takes.
    pub(super) fn number_that<T>(
        &self,
        wanted: &str,
        engine: &mut Engine,
        convert: impl FnOnce(&Dyadic) -> Option<T>,
    ) -> Result<T, Error> {
        let error = || Error::new(format!("{wanted} is needed here"));
        match *self {
            Self::Integer(integer) => convert(&integer.into()).ok_or_else(error),
            Self::Value(_) | Self::Position(_) => {
                let value = self.value(engine)?;
                engine.store.as_number(value).and_then(convert).ok_or_else(error)
            }
            _ => Err(error().with_help(format!("this is {}", self.kind()))),
        }
    }

    pub(super) fn natural(&self, engine: &mut Engine) -> Result<UBig, Error> {
        self.number_that("a whole number, 0 or more,", engine, |number| {
            number.as_integer()?.clone().try_into().ok()
        })
    }

    #[inline]
    pub(super) fn small_integer(&self, engine: &mut Engine) -> Result<i64, Error> {
        match *self {
            Self::Integer(integer) => Ok(integer),
            _ => self.number_that("an integer of up to 64 bits", engine, |number| {
                number.as_integer()?.try_into().ok()
            }),
        }
    }

    #[inline]
    pub(super) fn truth(&self) -> Result<bool, Error> {
        match *self {
            Self::Truth(truth) => Ok(truth),
            _ => Err(self
                .is_not("true or false")
                .with_help("compare it with something, as in `n != 0`")),
        }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub(super) fn to_position(&self, store: &mut Store) -> Result<Position, Error> {
        match self {
            &Self::Integer(integer) => Ok(OwnedValue::from(Dyadic::from(integer)).into()),
            Self::Value(value) => Ok(store.export(*value)?.into()),
            Self::Position(position) => Ok(position.clone()),
            Self::Form(form) => Ok(MisereForm::clone(form).into()),
            _ => Err(self.is_not_a_game()),
        }
    }

    pub(super) fn to_sum(&self, store: &mut Store) -> Result<Sum, Error> {
        match self {
            Self::Value(value) => Ok(Part::Value(*value).into()),
            _ => Sum::of(&self.to_position(store)?, store),
        }
    }

    #[cold]
    pub(super) fn is_not(&self, wanted: &str) -> Error {
        if let Self::BuiltIn(function) = self {
            let error =
                Error::new(format!("`{}` is a function, and needs arguments", function.name()));
            return error.with_help(format!("as in `{}`", function.example().0));
        }
        Error::new(format!("this is {}, but {wanted} is needed here", self.kind()))
    }

    pub(super) fn is_not_a_game(&self) -> Error {
        let error = self.is_not("a game");
        let help = match self {
            Self::Text(_) => {
                "give the text to a game, as in `domineering(\"..|..\")`, or drop the quotes"
            }
            Self::BuiltIn(_) => return error,
            Self::Function(_) => "call it with its arguments, as in `f(3)`",
            Self::List(_) => "a list of games can stand for options, as in `{[0,*]|0}`",
            _ => "a game is a value such as `{1|0}`, or a position such as `nim(3, 4)`",
        };
        error.with_help(help)
    }

    /// The object with each handle that it holds replaced.
    pub(super) fn map_values(
        &self,
        new: &mut dyn FnMut(Value) -> Result<Value, Stop>,
    ) -> Result<Self, Stop> {
        Ok(match self {
            Self::Value(value) => Self::Value(new(*value)?),
            Self::List(list) => Self::List(list.map(|item| item.map_values(new))?.into()),
            _ => self.clone(),
        })
    }
}

impl PartialEq for Object {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Value(a), Self::Value(b)) => a == b,
            (Self::Position(a), Self::Position(b)) => a == b,
            (Self::Form(a), Self::Form(b)) => Arc::ptr_eq(a, b),
            (Self::Truth(a), Self::Truth(b)) => a == b,
            (Self::Outcome(a), Self::Outcome(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Function(a), Self::Function(b)) => a.text() == b.text(),
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a.name() == b.name(),
            (Self::Table(a), Self::Table(b)) => Arc::ptr_eq(a, b),
            (Self::Thermograph(a), Self::Thermograph(b)) => Arc::ptr_eq(a, b),
            (Self::Picture(a), Self::Picture(b)) => Arc::ptr_eq(a, b),
            (Self::Explanation(a), Self::Explanation(b)) => Arc::ptr_eq(a, b),
            (Self::Readout(a), Self::Readout(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Object {}

impl Hash for Object {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Integer(integer) => integer.hash(state),
            Self::Value(value) => value.hash(state),
            Self::Position(position) => position.hash(state),
            Self::Form(form) => Arc::as_ptr(form).hash(state),
            Self::Truth(truth) => truth.hash(state),
            Self::Outcome(outcome) => outcome.hash(state),
            Self::Text(text) => text.hash(state),
            Self::List(list) => list.hash(state),
            _ => {}
        }
    }
}
