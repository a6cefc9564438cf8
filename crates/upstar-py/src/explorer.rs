//! A user's Python functions as the source of a listed game's moves.
//!
//! All this runs on the caller's thread, so an exception keeps its traceback and Ctrl-C reaches the
//! user's code. Only whole lists of options are recorded. So an exception leaves nothing half done, and
//! neither another thread nor a call from within the user's own function needs a lock.

use std::collections::HashMap;
use std::time::Duration;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{
    PyDict, PyFrozenSet, PyInt, PyIterator, PyList, PySet, PyString, PyTuple, PyType,
};
use pyo3::{PyTraverseError, PyVisit, intern};
use upstar::listed::{ListedGame, Lister, MoveSource, Options};
use upstar::{Error, Limits, Player, Position, Stop};

use crate::budget::{CallLimits, Meter};
use crate::errors::{failed, stopped};
use crate::handle::Handle;
use crate::language::{Solved, ask, question, solved};
use crate::moves::{at, each_heap_option, items, summands, wrong};

/// The listed positions of one game.
#[pyclass(frozen, name = "Graph")]
pub(crate) struct PositionList {
    game: ListedGame,
    /// The number of each position.
    numbers: Py<PyDict>,
    /// The position with each number.
    #[pyo3(get)]
    positions: Py<PyList>,
    /// The parts of each position that has been split.
    parts: Py<PyDict>,
    /// A second number for some positions, under which their options are not split, so that a move
    /// can be named.
    written: Py<PyDict>,
    /// All those second numbers.
    unsplit: Py<PySet>,
}

#[pymethods]
impl PositionList {
    #[new]
    fn new(py: Python<'_>, is_partizan: bool) -> PyResult<Self> {
        let [numbers, parts, written] = [(); 3].map(|()| PyDict::new(py).unbind());
        let (positions, unsplit) = (PyList::empty(py).unbind(), PySet::empty(py)?.unbind());
        let game = ListedGame::new(!is_partizan, None);
        Ok(Self { game, numbers, positions, parts, written, unsplit })
    }

    #[getter]
    fn tag(&self) -> u64 {
        self.game.tag()
    }

    /// A sum of positions. Most questions need it to be listed first.
    fn at(&self, parts: Vec<u32>) -> Handle {
        Position::from(self.game.unlisted(&parts)).into()
    }

    /// Gives a sum of positions its name in pictures, and perhaps a position that it is drawn as.
    fn depict(&self, parts: Vec<u32>, name: String, look: Option<&Handle>) -> PyResult<()> {
        look.map(Handle::position).transpose().map(|look| self.game.depict(&parts, name, look))
    }

    /// Whether play can lead from these listed positions to a game that is given by its value.
    fn reaches_values(&self, parts: Vec<u32>) -> bool {
        self.game.reaches_mark(&parts)
    }

    fn number(&self, position: &Bound<'_, PyAny>, as_written: bool) -> PyResult<u32> {
        let numbers = if as_written { &self.written } else { &self.numbers }.bind(position.py());
        let number = numbers
            .get_item(position)?
            .map_or_else(|| self.add(position, numbers), |number| number.extract())?;
        if as_written {
            self.unsplit.bind(position.py()).add(number)?;
        }
        Ok(number)
    }

    /// Lists the options of some positions, and with `is_deep` those of all their followers.
    fn list_moves<'py>(
        &self,
        parts: Vec<u32>,
        is_deep: bool,
        rules: MoveFunctions<'py>,
        budget: CallLimits<'py>,
    ) -> PyResult<()> {
        let list = |lister: &mut Lister, part| match is_deep {
            true => lister.list_followers(part, u64::MAX),
            false => lister.list_options(part, u64::MAX),
        };
        self.with_lister(rules, &budget, |lister| {
            parts.iter().try_for_each(|&part| list(lister, part).map(drop))
        })
    }

    /// The nim-value of a position of an impartial game, unless it is loopy. It needs no engine.
    fn nimber<'py>(
        &self,
        position: &Bound<'py, PyAny>,
        rules: MoveFunctions<'py>,
        budget: CallLimits<'py>,
    ) -> PyResult<Option<u32>> {
        let number = self.number(position, false)?;
        self.with_lister(rules, &budget, |lister| lister.list_followers(number, u64::MAX))?;
        Ok(self.game.nimber(&[number]))
    }

    /// As `solve`, with no more of this game listed than the proof needs. It is `None` if the sum is
    /// better listed whole.
    fn solve<'py>(
        &self,
        game: &Handle,
        left_first: Option<bool>,
        misere: bool,
        needs_move: bool,
        rules: MoveFunctions<'py>,
        budget: CallLimits<'py>,
    ) -> PyResult<Option<Solved>> {
        let (position, question) = (game.position()?, question(left_first, misere));
        let solution = ask(budget.py(), None, |calculator| {
            calculator.engine().set_limits(budget.within(Duration::MAX));
            self.with_lister(rules, &budget, |lister| {
                calculator.engine().solve_on_demand(&position, question, needs_move, lister)
            })
            .map(Ok)
        })?;
        Ok(solution.map(|solution| solved(serde_json::json!(solution), solution)))
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        for table in [&self.numbers, &self.parts, &self.written] {
            visit.call(table)?;
        }
        visit.call(&self.positions)
    }
}

impl PositionList {
    /// Two threads may both add a position, but only the first number is ever used.
    fn add(&self, position: &Bound<'_, PyAny>, numbers: &Bound<'_, PyDict>) -> PyResult<u32> {
        let positions = self.positions.bind(position.py());
        let next = i32::try_from(positions.len()).map_err(|_| stopped(Stop::TooLarge))?;
        positions.append(position)?;
        numbers.call_method1(intern!(position.py(), "setdefault"), (position, next))?.extract()
    }

    fn with_lister<'py, T>(
        &self,
        rules: MoveFunctions<'py>,
        budget: &CallLimits<'py>,
        work: impl FnOnce(&mut Lister) -> Result<T, Error>,
    ) -> PyResult<T> {
        let mut source = PythonSource {
            graph: self,
            numbers: self.numbers.bind(budget.py()),
            rules,
            meter: budget.meter("positions listed", None),
            waiting: HashMap::new(),
            raised: None,
        };
        let result = work(&mut Lister::new(&self.game, &mut source));
        result.map_err(|error| source.raised.unwrap_or_else(|| failed(&error, None)))
    }
}

/// Read from `upstar._rules.Moves`.
#[derive(FromPyObject)]
struct MoveFunctions<'py> {
    options: Bound<'py, PyAny>,
    split: Option<Bound<'py, PyAny>>,
    has_heaps: bool,
    /// Gives the parts of a value or a position.
    adopt: Bound<'py, PyAny>,
    game_class: Bound<'py, PyType>,
    given_class: Bound<'py, PyType>,
}

impl<'py> MoveFunctions<'py> {
    /// Whether a state wraps a value or a position, so that it can be listed among the user's own.
    fn is_given(&self, position: &Bound<'py, PyAny>) -> bool {
        position.is_exact_instance(&self.given_class)
    }

    /// The parts of `item`, if it is a game: states, or wrapped games. Where the state that it came
    /// `from` is a game too, the user's states are games, and `item` is only another state.
    #[inline]
    fn as_game(
        &self,
        item: &Bound<'py, PyAny>,
        from: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        let is_plain = item.is_exact_instance_of::<PyTuple>()
            || item.is_exact_instance_of::<PyInt>()
            || item.is_exact_instance_of::<PyString>();
        let is_game = |object: &Bound<'py, PyAny>| object.get_type().is_subclass(&self.game_class);
        if is_plain || !is_game(item)? || is_game(from)? {
            return Ok(None);
        }
        self.adopt.call1((item,))?.extract().map(Some)
    }
}

struct PythonSource<'a, 'py> {
    graph: &'a PositionList,
    numbers: &'a Bound<'py, PyDict>,
    rules: MoveFunctions<'py>,
    meter: Meter<'a, 'py>,
    /// The options that the user's function has given, and that have not been read yet.
    waiting: HashMap<(u32, Player), Bound<'py, PyIterator>>,
    /// The exception that the engine's error stands for.
    raised: Option<PyErr>,
}

impl MoveSource for PythonSource<'_, '_> {
    fn next_options(
        &mut self,
        position: u32,
        player: Player,
        most: usize,
        options: &mut Options,
    ) -> Result<bool, Error> {
        self.read((position, player), most, options).map_err(|error| self.raise(error))
    }

    fn step(&mut self) -> Result<(), Error> {
        self.meter.step().map_err(|error| self.raise(error))
    }

    fn limits(&self) -> &Limits {
        &self.meter.limits
    }
}

impl<'py> PythonSource<'_, 'py> {
    fn raise(&mut self, error: PyErr) -> Error {
        self.raised = Some(error);
        Error::new("the rules have raised an exception")
    }

    #[inline]
    fn number(&self, part: &Bound<'py, PyAny>, from: &Bound<'py, PyAny>) -> PyResult<u32> {
        if let Some(number) =
            self.numbers.get_item(part).map_err(|error| unhashable(error, from, part))?
        {
            return number.extract();
        }
        let number = self.graph.add(part, self.numbers)?;
        if self.rules.is_given(part) {
            self.graph.game.mark(number);
        }
        Ok(number)
    }

    fn read(
        &mut self,
        key @ (number, _): (u32, Player),
        most: usize,
        options: &mut Options,
    ) -> PyResult<bool> {
        let py = self.numbers.py();
        let position = self.graph.positions.bind(py).get_item(number as usize)?;
        let mut numbers = Vec::new();
        if self.rules.has_heaps {
            let mut all = Vec::new();
            each_heap_option(&self.rules.options, &position, &mut self.meter, |left| {
                all.push(left.to_vec())
            })?;
            for left in all {
                numbers.clear();
                for heap in left {
                    numbers.push(self.number(PyInt::new(py, heap).as_any(), &position)?);
                }
                options.push(&numbers);
            }
            return Ok(true);
        }
        let mut side = self.waiting.remove(&key).map_or_else(|| self.begin(key, &position), Ok)?;
        let is_given = self.rules.is_given(&position);
        let is_split =
            self.rules.split.is_some() && !self.graph.unsplit.bind(py).contains(number)?;
        let noted = |error| at("options", &position)(error);
        for _ in 0..most {
            let Some(option) = side.next().transpose().map_err(noted)? else { return Ok(true) };
            self.meter.step()?;
            let terms = if is_given {
                Some(option.extract()?)
            } else {
                self.rules.as_game(&option, &position).map_err(noted)?
            };
            numbers.clear();
            for term in terms.as_deref().unwrap_or(std::slice::from_ref(&option)) {
                if is_split && !self.rules.is_given(term) {
                    for part in self.split(&position, term)? {
                        numbers.push(self.number(&part, &position)?);
                    }
                } else {
                    numbers.push(self.number(term, &position)?);
                }
            }
            options.push(&numbers);
        }
        self.waiting.insert(key, side);
        Ok(false)
    }

    /// Calls the user's function, and gives the player's options. The opponent's wait for their turn.
    fn begin(
        &mut self,
        (number, player): (u32, Player),
        position: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyIterator>> {
        let noted = |error| at("options", position)(error);
        self.meter.done += 1;
        self.meter.check()?;
        let is_given = self.rules.is_given(position);
        let result = match is_given {
            true => position.call_method0(intern!(position.py(), "options"))?,
            false => self.rules.options.call1((position,)).map_err(noted)?,
        };
        let iterate = |what, side: &Bound<'py, PyAny>| {
            items(side)
                .map_err(noted)?
                .ok_or_else(|| wrong(what, position, "a collection of positions", side))
        };
        if self.graph.game.is_impartial() {
            return iterate("options", &if is_given { result.get_item(0)? } else { result });
        }
        // A list of two tuples is likelier to be two positions than two sides.
        let is_side = |item: Bound<'py, PyAny>| {
            !item.is_instance_of::<PyTuple>() && !item.is_instance_of::<PyFrozenSet>()
        };
        let is_pair = match (result.cast::<PyTuple>(), result.cast::<PyList>()) {
            (Ok(pair), _) => pair.len() == 2,
            (_, Ok(pair)) => pair.len() == 2 && pair.iter().all(is_side),
            _ => false,
        };
        if !is_pair {
            return Err(wrong("options", position, "a tuple of Left's and Right's", &result));
        }
        let left = iterate("Left options", &result.get_item(0)?)?;
        let right = iterate("Right options", &result.get_item(1)?)?;
        // Both players may have been given one iterator, which would give each only some of its items.
        let [own, other] = match left.is(&right) {
            true => {
                let all = left.collect::<PyResult<Vec<_>>>().map_err(noted)?;
                let all = PyTuple::new(position.py(), all)?;
                [all.try_iter()?, all.try_iter()?]
            }
            false => player.pick([left.clone(), right.clone()], [right, left]),
        };
        self.waiting.entry((number, !player)).or_insert(other);
        Ok(own)
    }

    fn split(
        &mut self,
        from: &Bound<'py, PyAny>,
        option: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (known, noted) = (self.graph.parts.bind(from.py()), |error| at("parts", option)(error));
        if let Some(parts) =
            known.get_item(option).map_err(|error| unhashable(error, from, option))?
        {
            return Ok(parts.cast_into()?);
        }
        self.meter.check()?;
        let split = self.rules.split.as_ref().expect("the game has parts");
        let (result, mut parts) = (split.call1((option,)).map_err(noted)?, Vec::new());
        let refuse = || wrong("parts", option, "a list of positions", &result);
        for part in summands(&result).map_err(noted)?.ok_or_else(refuse)? {
            self.meter.step()?;
            let part = part.map_err(noted)?;
            match self.rules.as_game(&part, option).map_err(noted)? {
                Some(terms) => parts.extend(terms),
                None => parts.push(part),
            }
        }
        let parts = PyTuple::new(from.py(), parts)?;
        known.set_item(option, &parts)?;
        Ok(parts)
    }
}

fn unhashable(error: PyErr, from: &Bound<'_, PyAny>, option: &Bound<'_, PyAny>) -> PyErr {
    if !error.is_instance_of::<PyTypeError>(from.py()) {
        return at("options", from)(error);
    }
    let refusal = wrong("options", from, "hashable, as tuples and frozensets are", option);
    refusal.set_cause(from.py(), Some(error));
    refusal
}
