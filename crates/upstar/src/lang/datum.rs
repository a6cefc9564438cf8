//! The language without its text: arguments and results as Rust values.

use std::sync::Arc;

use upstar_base::{Limits, Stop, deeper};
use upstar_games::Position;
use upstar_misere::MisereForm;
use upstar_value::{OwnedValue, Store, Thermograph};

use super::environment::Objects;
use super::object::Object;
use super::{Calculator, Error, Function, Table};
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
    /// A list.
    List(Vec<Datum>),
    /// A table.
    Table(Arc<Table>),
}

impl Calculator {
    /// As [`Self::eval`], but the result is not printed, and a position stays a position.
    pub fn evaluate(&mut self, source: &str, limits: &Limits) -> Result<Option<Datum>, Error> {
        self.on_result(source, limits, |result, _, scope| {
            result.map(|object| Datum::of(&object, &mut scope.engine.store)).transpose()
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
            let objects = to_objects(arguments, &mut scope.engine.store)?;
            Datum::of(&scope.run(function, &[], objects)?, &mut scope.engine.store)
        })
    }

    /// The table of some results, row by row. It has a parameter for the rows, and one for any columns.
    #[doc(hidden)]
    pub fn table(
        &mut self,
        names: (String, Vec<String>),
        (rows, columns): (&[Datum], Option<&[Datum]>),
        results: &[Option<Datum>],
        limits: &Limits,
    ) -> Result<Table, Error> {
        self.run("", limits, |scope| {
            let store = &mut scope.engine.store;
            let rows = to_objects(rows, store)?;
            let columns = columns.map(|columns| to_objects(columns, store)).transpose()?;
            let mut results = results.iter();
            Table::new(
                names.clone(),
                (&rows, columns.as_deref()),
                scope.engine,
                &mut |_, engine| {
                    let result = results.next().and_then(Option::as_ref);
                    result.map(|datum| datum.to_object(&mut engine.store)).transpose()
                },
            )
        })
    }

    /// Gives a variable a value.
    pub fn set(&mut self, name: &str, datum: &Datum, limits: &Limits) -> Result<(), Stop> {
        self.engine.set_limits(limits.clone());
        let object = datum
            .to_object(&mut self.engine.store)
            .map_err(|error| error.stop().unwrap_or(Stop::TooLarge))?;
        self.environment.assign(name, Some(object));
        self.environment.end_line(true);
        Ok(())
    }

    /// Drops the variables, and the threads of the last limits. All that was found is kept.
    pub fn clear(&mut self) {
        self.engine.set_limits(Limits::new());
        self.environment = self.environment.without_variables();
    }
}

impl Datum {
    fn of(object: &Object, store: &mut Store) -> Result<Self, Error> {
        store.step()?;
        Ok(match object {
            &Object::Integer(integer) => Self::Value(upstar_value::Dyadic::from(integer).into()),
            Object::Function(definition) => Self::Text(definition.text().into()),
            Object::BuiltIn(_) => return Err(object.is_not_a_game()),
            Object::Table(table) => Self::Table(table.clone()),
            Object::Value(value) => Self::Value(store.export(*value)?),
            Object::Position(position) => Self::Position(position.clone()),
            Object::Form(form) => Self::Form(MisereForm::clone(form)),
            Object::Truth(truth) => Self::Truth(*truth),
            Object::Outcome(outcome) => Self::Text(outcome.to_string()),
            Object::Text(text) => Self::Text(text.to_string()),
            Object::Thermograph(thermograph) => Self::Thermograph(thermograph.clone()),
            Object::Picture(picture) => Self::Picture(Picture::clone(picture)),
            Object::Explanation(explanation) => Self::Text(explanation.to_string()),
            Object::Readout(report) => Self::Text(report.text.clone()),
            Object::List(items) => {
                let data = items.iter().map(|item| deeper(|| Self::of(item, store)));
                Self::List(data.collect::<Result<_, _>>()?)
            }
        })
    }

    fn to_object(&self, store: &mut Store) -> Result<Object, Error> {
        Ok(match self {
            Self::Value(value) => Object::Value(store.import(value)?).normalised(store),
            Self::Table(table) => Object::Table(table.clone()),
            Self::Position(position) => Object::Position(position.clone()),
            Self::Form(form) => Object::Form(form.clone().into()),
            Self::Truth(truth) => Object::Truth(*truth),
            Self::Text(text) => Object::Text(text.clone().into()),
            Self::Thermograph(thermograph) => Object::Thermograph(thermograph.clone()),
            Self::Picture(picture) => Object::Picture(picture.clone().into()),
            Self::List(items) => Object::list(deeper(|| to_objects(items, store))?, store)?,
        })
    }
}

fn to_objects(data: &[Datum], store: &mut Store) -> Result<Objects, Error> {
    data.iter().map(|datum| datum.to_object(store)).collect()
}
