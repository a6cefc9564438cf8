//! Lists every position that follows from one of a user's, each after all of its options.
//!
//! Only finished positions are recorded. So an exception leaves nothing half done, and neither
//! another thread nor a call from within the user's own function needs a lock. Two of them may list
//! the same position, but only the first number is ever used.

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFrozenSet, PyInt, PyList, PySet, PyTuple, PyType};
use pyo3::{PyTraverseError, PyVisit, intern};
use upstar::listed::{ListedGame, Options};

use crate::budget::{CallLimits, Meter};
use crate::errors::stopped;
use crate::handle::Handle;
use crate::moves::{at, each_heap_option, items, name, summands, wrong};

/// A message shows this many positions of a cycle.
const SHOWN_OF_CYCLE: usize = 6;

/// The listed positions of one game.
#[pyclass(frozen, name = "Graph")]
pub(crate) struct PositionList {
    game: ListedGame,
    is_partizan: bool,
    /// The number of each position.
    numbers: Py<PyDict>,
    /// The position with each number.
    #[pyo3(get)]
    positions: Py<PyList>,
    /// The parts of each position that has been split.
    parts: Py<PyDict>,
    /// The numbers of the positions from which play can reach a game given by its value.
    #[pyo3(get)]
    reach_values: Py<PySet>,
}

#[pymethods]
impl PositionList {
    #[new]
    fn new(py: Python<'_>, is_partizan: bool) -> PyResult<Self> {
        let game = if is_partizan { ListedGame::partizan() } else { ListedGame::impartial() };
        let [numbers, parts] = [(); 2].map(|()| PyDict::new(py).unbind());
        let (positions, reach_values) = (PyList::empty(py).unbind(), PySet::empty(py)?.unbind());
        Ok(Self { game, is_partizan, numbers, positions, parts, reach_values })
    }

    #[getter]
    fn tag(&self) -> u64 {
        self.game.tag()
    }

    /// A sum of listed positions.
    fn at(&self, parts: Vec<u32>) -> Handle {
        self.game.at(&parts).into()
    }

    /// Gives a sum of positions the name that it has in pictures.
    fn name(&self, parts: Vec<u32>, name: String) {
        self.game.name(&parts, name);
    }

    /// The number of a position, once it and all that follow from it are listed.
    fn explore<'py>(
        &self,
        position: Bound<'py, PyAny>,
        rules: MoveFunctions<'py>,
        budget: CallLimits<'py>,
    ) -> PyResult<u32> {
        PositionLister::new(self, rules, &budget)?.number(position)
    }

    /// The same, but the options of this one position are not split, so that a move can be named.
    fn explore_as_written<'py>(
        &self,
        position: Bound<'py, PyAny>,
        rules: MoveFunctions<'py>,
        budget: CallLimits<'py>,
    ) -> PyResult<u32> {
        let mut walk = PositionLister::new(self, rules, &budget)?;
        let mut frame = walk.expand(position, None)?;
        frame.numbers =
            frame.parts.iter().map(|part| walk.number(part.clone())).collect::<PyResult<_>>()?;
        walk.list(&frame)
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.numbers)?;
        visit.call(&self.positions)?;
        visit.call(&self.parts)
    }
}

/// Read from `upstar._rules.Moves`.
#[derive(FromPyObject)]
struct MoveFunctions<'py> {
    options: Bound<'py, PyAny>,
    split: Option<Bound<'py, PyAny>>,
    has_heaps: bool,
    /// The class of values and positions.
    game_class: Bound<'py, PyType>,
    /// The class that wraps one of those, so that it can be listed among the user's states.
    given_class: Bound<'py, PyType>,
    /// Takes a value or a position, and gives its parts: states, or wrapped games.
    adopt: Bound<'py, PyAny>,
}

impl<'py> MoveFunctions<'py> {
    fn is_given(&self, position: &Bound<'py, PyAny>) -> bool {
        position.is_exact_instance(&self.given_class)
    }

    /// The parts of `item`, if it is a game. Where the state that it came `from` is a game too,
    /// the user's states are games, and `item` is only another state.
    fn as_game(
        &self,
        item: &Bound<'py, PyAny>,
        from: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
        let is_game = |object: &Bound<'py, PyAny>| object.get_type().is_subclass(&self.game_class);
        if !is_game(item)? || is_game(from)? {
            return Ok(None);
        }
        self.adopt.call1((item,))?.extract().map(Some)
    }
}

/// A position whose options are being listed.
struct ListingFrame<'py> {
    position: Bound<'py, PyAny>,
    /// The parts of all options, one after another.
    parts: Vec<Bound<'py, PyAny>>,
    /// Where the parts of each option end, for Left and then for Right.
    ends: [Vec<usize>; 2],
    /// The numbers of the first parts.
    numbers: Vec<u32>,
}

struct PositionLister<'a, 'py> {
    graph: &'a PositionList,
    rules: MoveFunctions<'py>,
    meter: Meter<'a, 'py>,
    /// The line of play that is being followed. It is not on the call stack, so it may be deep.
    line: Vec<ListingFrame<'py>>,
    /// The positions of that line.
    open: Bound<'py, PySet>,
}

impl<'a, 'py> PositionLister<'a, 'py> {
    fn new(
        graph: &'a PositionList,
        rules: MoveFunctions<'py>,
        budget: &'a CallLimits<'py>,
    ) -> PyResult<Self> {
        let (meter, open) = (budget.meter("positions listed", None), PySet::empty(budget.py())?);
        Ok(Self { graph, rules, meter, open, line: Vec::new() })
    }

    fn number(&mut self, start: Bound<'py, PyAny>) -> PyResult<u32> {
        let numbers = self.graph.numbers.bind(start.py()).clone();
        if let Some(number) = numbers.get_item(&start)? {
            return number.extract();
        }
        self.enter(start)?;
        loop {
            self.meter.step()?;
            let frame = self.line.last_mut().expect("the start is listed last");
            if let Some(part) = frame.parts.get(frame.numbers.len()).cloned() {
                match numbers
                    .get_item(&part)
                    .map_err(|error| unhashable(error, &frame.position, &part))?
                {
                    Some(number) => frame.numbers.push(number.extract()?),
                    None => self.enter(part)?,
                }
                continue;
            }
            let frame = self.line.pop().expect("it was just looked at");
            let entry = (&frame.position, self.list(&frame)?);
            let number =
                numbers.call_method1(intern!(numbers.py(), "setdefault"), entry)?.extract()?;
            self.open.discard(&frame.position)?;
            match self.line.last_mut() {
                Some(earlier) => earlier.numbers.push(number),
                None => return Ok(number),
            }
        }
    }

    fn enter(&mut self, position: Bound<'py, PyAny>) -> PyResult<()> {
        if self.open.contains(&position)? {
            return Err(self.cycle(&position));
        }
        self.open.add(&position)?;
        let frame = self.expand(position, self.rules.split.clone())?;
        self.line.push(frame);
        Ok(())
    }

    fn expand(
        &mut self,
        position: Bound<'py, PyAny>,
        split: Option<Bound<'py, PyAny>>,
    ) -> PyResult<ListingFrame<'py>> {
        let (mut parts, mut ends, py) = (Vec::new(), [Vec::new(), Vec::new()], position.py());
        if self.rules.has_heaps {
            each_heap_option(&self.rules.options, &position, &mut self.meter, |left| {
                parts.extend(left.iter().map(|&heap| PyInt::new(py, heap).into_any()));
                ends[0].push(parts.len());
            })?;
        } else if self.rules.is_given(&position) {
            let sides: [Vec<Vec<Bound<'py, PyAny>>>; 2] =
                position.call_method0(intern!(py, "options"))?.extract()?;
            let players = if self.graph.is_partizan { 2 } else { 1 };
            for (side, ends) in sides.into_iter().zip(&mut ends).take(players) {
                for option in side {
                    parts.extend(option);
                    ends.push(parts.len());
                }
            }
            self.meter.look()?;
        } else {
            let noted = |error| at("options", &position)(error);
            let owners = if self.graph.is_partizan {
                ["Left options", "Right options"]
            } else {
                ["options"; 2]
            };
            for ((side, ends), what) in
                self.sides(&position)?.into_iter().zip(&mut ends).zip(owners)
            {
                let refuse = || wrong(what, &position, "a collection of positions", &side);
                for option in items(&side).map_err(noted)?.ok_or_else(refuse)? {
                    self.meter.step()?;
                    let option = option.map_err(noted)?;
                    let terms = self.rules.as_game(&option, &position).map_err(noted)?;
                    for term in terms.as_deref().unwrap_or(std::slice::from_ref(&option)) {
                        match split.as_ref().filter(|_| !self.rules.is_given(term)) {
                            Some(split) => parts.extend(self.split(split, &position, term)?),
                            None => parts.push(term.clone()),
                        }
                    }
                    ends.push(parts.len());
                }
            }
        }
        Ok(ListingFrame { numbers: Vec::with_capacity(parts.len()), position, parts, ends })
    }

    /// What the user gives as Left's options and, in a partizan game, as Right's.
    fn sides(&mut self, position: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let noted = |error| at("options", position)(error);
        self.meter.look()?;
        let result = self.rules.options.call1((position,)).map_err(noted)?;
        if !self.graph.is_partizan {
            return Ok(vec![result]);
        }
        // A list of two tuples is likelier to be two positions than two sides.
        let is_side = |item: Bound<'py, PyAny>| {
            !item.is_instance_of::<PyTuple>() && !item.is_instance_of::<PyFrozenSet>()
        };
        match (result.cast::<PyTuple>(), result.cast::<PyList>()) {
            (Ok(pair), _) if pair.len() == 2 => Ok(pair.iter().collect()),
            (_, Ok(pair)) if pair.len() == 2 && pair.iter().all(is_side) => {
                Ok(pair.iter().collect())
            }
            _ => Err(wrong("options", position, "a tuple of Left's and Right's", &result)),
        }
    }

    fn split(
        &mut self,
        split: &Bound<'py, PyAny>,
        from: &Bound<'py, PyAny>,
        option: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let (known, noted) = (self.graph.parts.bind(from.py()), |error| at("parts", option)(error));
        if let Some(parts) =
            known.get_item(option).map_err(|error| unhashable(error, from, option))?
        {
            return Ok(parts.cast_into()?);
        }
        self.meter.look()?;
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

    /// Adds a position all of whose parts have their numbers.
    fn list(&mut self, frame: &ListingFrame<'py>) -> PyResult<u32> {
        let mut start = 0;
        let [left, right] = frame.ends.each_ref().map(|ends| {
            let parts = |&end: &usize| &frame.numbers[std::mem::replace(&mut start, end)..end];
            // An option that is given twice is one move. The order stays the user's.
            let mut distinct = Vec::from_iter(ends.iter().map(parts).zip(0usize..));
            distinct.sort_unstable();
            distinct.dedup_by_key(|(parts, _)| *parts);
            distinct.sort_unstable_by_key(|&(_, place)| place);
            let mut options = Options::default();
            distinct.iter().for_each(|(parts, _)| options.push(parts));
            options
        });
        let reach_values = self.graph.reach_values.bind(frame.position.py());
        let mut reaches_value = self.rules.is_given(&frame.position);
        if !reach_values.is_empty() {
            for number in &frame.numbers {
                reaches_value = reaches_value || reach_values.contains(number)?;
            }
        }
        // No Python code runs from here to the end, so the two lists stay in step.
        let positions = self.graph.positions.bind(frame.position.py());
        positions.append(&frame.position)?;
        self.meter.done += 1;
        let number = self.graph.game.add([&left, &right], &self.meter.limits).or_else(|stop| {
            positions.del_item(positions.len() - 1)?;
            Err(stopped(stop))
        })?;
        if reaches_value {
            reach_values.add(number)?;
        }
        Ok(number)
    }

    fn cycle(&self, position: &Bound<'py, PyAny>) -> PyErr {
        let is_it = |frame: &ListingFrame| frame.position.eq(position).unwrap_or(false);
        let cycle = &self.line[self.line.iter().rposition(is_it).unwrap_or(0)..];
        let mut names =
            Vec::from_iter(cycle.iter().take(SHOWN_OF_CYCLE).map(|frame| name(&frame.position)));
        names.extend((cycle.len() > SHOWN_OF_CYCLE).then(|| "…".into()));
        let (position, line) = (name(position), names.join(" → "));
        PyValueError::new_err(format!(
            "play can return to {position}: {line} → {position}\n\
             help: every game must end; `game_graph` takes one with cycles"
        ))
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
