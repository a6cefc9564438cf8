//! The language without its text: arguments and results as Rust values.

use std::sync::Arc;

use upstar_base::{Limits, Stop};
use upstar_games::Position;
use upstar_misere::MisereForm;
use upstar_value::{OwnedValue, Store, Thermograph};

use super::call::Call;
use super::object::Object;
use super::{Calculator, Error, Function, syntax};
use crate::draw::Picture;

/// An argument or a result. It belongs to no calculator.
///
/// ```
/// use upstar::lang::Datum;
/// use upstar::{Calculator, Limits, games};
///
/// let kayles = Datum::Position(games::kayles([5u8]));
/// let genus = Calculator::new().call("genus", &[kayles], &Limits::new())?;
/// assert!(matches!(genus, Datum::Text(text) if text == "4^146"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Datum {
    /// A canonical form. Every number is one.
    Value(OwnedValue),
    /// A position, with no value computed.
    Position(Position),
    /// A position that is a misère form.
    Form(MisereForm),
    /// True or false.
    Truth(bool),
    /// Text, an outcome or a report, with no quotes.
    Text(String),
    /// A thermograph.
    Thermograph(Arc<Thermograph>),
    /// A picture.
    Picture(Picture),
    /// A list. Any list in an argument is spliced into it.
    List(Vec<Datum>),
}

impl Calculator {
    /// As [`Self::eval`], but the result is not printed, and a position stays a position.
    pub fn evaluate(&mut self, source: &str, limits: &Limits) -> Result<Option<Datum>, Error> {
        let statements = syntax::parse(source)?;
        self.run(source, limits, |scope| {
            let result = scope.statements(&statements)?;
            Ok(result.map(|object| Datum::of(&object, &mut scope.engine.store)).transpose()?)
        })
    }

    /// The result of any function but `explain`, which needs its arguments as they were typed.
    pub fn call(
        &mut self,
        name: &str,
        arguments: &[Datum],
        limits: &Limits,
    ) -> Result<Datum, Error> {
        let function = Function::named(name)?;
        function.check_count(arguments.len())?;
        self.run("", limits, |scope| {
            let objects =
                arguments.iter().map(|argument| argument.to_object(&mut scope.engine.store));
            let objects = objects.collect::<Result<_, _>>()?;
            let (engine, reader) = (&mut *scope.engine, scope.reader);
            let mut call = Call { function, engine, reader, source: "", exprs: &[], objects };
            Ok(Datum::of(&(function.run)(&mut call)?, call.store())?)
        })
    }

    /// Gives a variable a value.
    pub fn set(&mut self, name: &str, datum: &Datum, limits: &Limits) -> Result<(), Stop> {
        self.engine.set_limits(limits.clone());
        self.variables.insert(name.into(), datum.to_object(&mut self.engine.store)?);
        Ok(())
    }

    /// Drops the variables, and the threads of the last limits. All that was found is kept.
    pub fn clear(&mut self) {
        self.engine.set_limits(Limits::new());
        self.variables.clear();
    }
}

impl Datum {
    fn of(object: &Object, store: &mut Store) -> Result<Self, Stop> {
        store.step()?;
        Ok(match object {
            Object::Value(value) => Self::Value(store.export(*value)?),
            Object::Position(position) => Self::Position(position.clone()),
            Object::Form(form) => Self::Form(form.clone()),
            Object::Truth(truth) => Self::Truth(*truth),
            Object::Outcome(outcome) => Self::Text(outcome.to_string()),
            Object::Text(text) => Self::Text(text.to_string()),
            Object::Thermograph(thermograph) => Self::Thermograph(thermograph.clone()),
            Object::Picture(picture) => Self::Picture(picture.clone()),
            Object::Explanation(explanation) => Self::Text(explanation.to_string()),
            Object::Report { text, .. } => Self::Text(text.to_string()),
            Object::List(items) => Self::List(
                items.iter().map(|item| Self::of(item, store)).collect::<Result<_, _>>()?,
            ),
        })
    }

    fn to_object(&self, store: &mut Store) -> Result<Object, Stop> {
        Ok(match self {
            Self::Value(value) => Object::Value(store.import(value)?),
            Self::Position(position) => Object::Position(position.clone()),
            Self::Form(form) => Object::Form(form.clone()),
            Self::Truth(truth) => Object::Truth(*truth),
            Self::Text(text) => Object::Text(text.clone().into()),
            Self::Thermograph(thermograph) => Object::Thermograph(thermograph.clone()),
            Self::Picture(picture) => Object::Picture(picture.clone()),
            Self::List(items) => {
                let mut objects = Vec::new();
                for item in items {
                    match item.to_object(store)? {
                        Object::List(inner) => objects.extend_from_slice(&inner),
                        object => objects.push(object),
                    }
                }
                Object::List(objects.into())
            }
        })
    }
}
