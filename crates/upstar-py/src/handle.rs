//! What Python holds of a value, a position or a misère form.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use upstar::lang::Datum;
use upstar::listed::{ListedGame, ListedTerm};
use upstar::{Dyadic, IBig, OwnedValue, Picture, Position};

use crate::errors::failed;

/// It belongs to no engine, so any call on any thread may be given it.
#[pyclass(frozen)]
pub(crate) struct Handle(pub(crate) Datum);

/// A numerator in two's complement from its lowest byte, and the exponent of its denominator.
type NumberBytes = (Vec<u8>, usize);

#[pymethods]
impl Handle {
    #[staticmethod]
    fn of_number(numerator: &[u8], exponent: usize) -> Self {
        Self(Datum::Value(Dyadic::new(IBig::from_le_bytes(numerator), exponent).into()))
    }

    /// The sum as a position, with nothing computed.
    #[staticmethod]
    fn sum(terms: Vec<Py<Self>>) -> PyResult<Self> {
        let terms = terms.iter().map(|term| term.get().position()).collect::<PyResult<_>>()?;
        Position::checked_sum(terms).map(Self::from).map_err(|error| failed(&error, None))
    }

    fn negative(&self) -> PyResult<Self> {
        Ok((-self.position()?).into())
    }

    /// A handle for each term, or for a user's position its tag, its parts, whether it is subtracted
    /// and whether its moves are shared.
    fn terms<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let convert = |term| match term {
            ListedTerm::Other(position) => Self::from(position).into_bound_py_any(py),
            ListedTerm::Listed { tag, parts, is_negative, shares_moves, .. } => {
                (tag, parts, is_negative, shares_moves).into_bound_py_any(py)
            }
            _ => unreachable!("the engine has this very version"),
        };
        ListedTerm::all_in(&self.position()?).into_iter().map(convert).collect()
    }

    #[getter]
    fn kind(&self) -> &'static str {
        match self.0 {
            Datum::Value(_) => "value",
            Datum::Form(_) => "form",
            _ => "position",
        }
    }

    #[getter]
    fn number(&self) -> Option<NumberBytes> {
        self.value()?.as_number().map(number)
    }

    #[getter]
    fn nimber(&self) -> Option<Vec<u8>> {
        Some(self.value()?.as_nimber()?.to_le_bytes().into())
    }

    /// A table as it prints, and the text of each of its entries.
    fn table_text(&self) -> Option<(String, Vec<Vec<&str>>)> {
        let Datum::Table(table) = &self.0 else { return None };
        Some((table.to_string(), table.texts()))
    }

    /// Whether it holds a game whose rules are functions of the language.
    #[getter]
    fn is_defined(&self) -> bool {
        matches!(&self.0, Datum::Position(position) if ListedGame::defines_part_of(position))
    }

    /// Whether both are the same value.
    fn equals(&self, py: Python<'_>, other: &Self) -> bool {
        py.detach(|| self.value() == other.value())
    }

    fn digest(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(self.value())
    }
}

impl Handle {
    pub(crate) fn value(&self) -> Option<&OwnedValue> {
        if let Datum::Value(value) = &self.0 { Some(value) } else { None }
    }

    pub(crate) fn position(&self) -> PyResult<Position> {
        match &self.0 {
            Datum::Value(value) => Ok(value.clone().into()),
            Datum::Position(position) => Ok(position.clone()),
            Datum::Form(form) => Ok(form.clone().into()),
            _ => Err(PyTypeError::new_err("a game is needed here")),
        }
    }
}

impl From<Position> for Handle {
    fn from(position: Position) -> Self {
        Self(Datum::Position(position))
    }
}

fn number(number: &Dyadic) -> NumberBytes {
    (number.numerator().to_le_bytes().into(), number.exponent())
}

/// An argument of a function of the language.
#[derive(FromPyObject)]
pub(crate) enum Argument {
    Handle(Py<Handle>),
    Truth(bool),
    Text(String),
    List(Vec<Argument>),
}

impl From<Argument> for Datum {
    fn from(argument: Argument) -> Self {
        match argument {
            Argument::Handle(handle) => handle.get().0.clone(),
            Argument::Truth(truth) => Self::Truth(truth),
            Argument::Text(text) => Self::Text(text),
            Argument::List(items) => Self::List(items.into_iter().map(Self::from).collect()),
        }
    }
}

pub(crate) fn to_python(py: Python<'_>, datum: Datum) -> PyResult<Bound<'_, PyAny>> {
    match datum {
        Datum::Truth(truth) => truth.into_bound_py_any(py),
        Datum::Text(text) => text.into_bound_py_any(py),
        Datum::Picture(picture) => picture_texts(&picture).into_bound_py_any(py),
        Datum::Thermograph(thermograph) => thermograph.to_string().into_bound_py_any(py),
        Datum::Table(table) => table.to_string().into_bound_py_any(py),
        Datum::List(items) => {
            let items =
                items.into_iter().map(|item| py.check_signals().and_then(|()| to_python(py, item)));
            PyList::new(py, items.collect::<PyResult<Vec<_>>>()?).map(Bound::into_any)
        }
        game => Handle(game).into_bound_py_any(py),
    }
}

/// The description, the SVG and the TikZ of a picture.
pub(crate) type PictureTexts = (String, String, String);

pub(crate) fn picture_texts(picture: &Picture) -> PictureTexts {
    (picture.description().into(), picture.svg(), picture.tikz())
}
