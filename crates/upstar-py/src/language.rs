//! Questions in the calculator's language.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use serde_json::json;
use upstar::lang::{Datum, Function};
use upstar::{
    Calculator, Engine, Error, Evidence, IBig, Limits, Player, Position, Question, Solution, Stop,
};
use upstar_requests::certify;
use upstar_requests::machine::SearchFolders;

use crate::budget::{CallLimits, duration};
use crate::errors::failed;
use crate::handle::{Argument, Handle, to_python};

/// Most evaluations take less than starting a thread does, so each gets this long without one.
const QUICK: Duration = Duration::from_millis(2);

/// Each call has a calculator to itself, and leaves it here with what it has found. The lock is
/// taken only with the GIL, so no fork finds it held.
static IDLE: Mutex<Vec<Calculator>> = Mutex::new(Vec::new());

fn idle(_: Python<'_>) -> MutexGuard<'static, Vec<Calculator>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `source` is the text that an error points into, if the user wrote it.
pub(crate) fn ask<T>(
    py: Python<'_>,
    source: Option<&str>,
    work: impl FnOnce(&mut Calculator) -> PyResult<Result<T, Error>>,
) -> PyResult<T> {
    let mut calculator = idle(py).pop().unwrap_or_default();
    let result = work(&mut calculator);
    calculator.clear();
    idle(py).push(calculator);
    result?.map_err(|error| failed(&error, source))
}

/// For work that is mostly done in microseconds, and has no result at all after a stop.
fn ask_quickly<T: Send>(
    budget: &CallLimits<'_>,
    source: Option<&str>,
    work: impl Fn(&mut Calculator, &Limits) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    ask(budget.py(), source, |calculator| {
        let quickly = budget.within(QUICK);
        match budget.py().detach(|| work(calculator, &quickly)) {
            Err(error) if error.stop() == Some(Stop::Timeout) => {
                budget.run(|limits| work(calculator, limits))
            }
            result => Ok(result),
        }
    })
}

fn ask_engine<T: Send>(
    budget: &CallLimits<'_>,
    work: impl Fn(&mut Engine) -> Result<T, Error> + Sync,
) -> PyResult<T> {
    ask_quickly(budget, None, |calculator, limits| {
        calculator.engine().set_limits(limits.clone());
        work(calculator.engine())
    })
}

/// Where to keep checkpoints, how many seconds apart, and where to keep small parts.
type Folders = (Option<PathBuf>, f64, Option<PathBuf>);

/// For work that may be long. With folders it has an engine of its own, which is all that they hold.
fn ask_at_length<T: Send>(
    budget: &CallLimits<'_>,
    folders: Option<Folders>,
    work: impl FnOnce(&mut Engine) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let Some((checkpoints, seconds, parts)) = folders else {
        return ask(budget.py(), None, |calculator| {
            budget.run(|limits| {
                calculator.engine().set_limits(limits.clone());
                work(calculator.engine())
            })
        });
    };
    let checkpoints = checkpoints.as_deref().zip(Some(duration(seconds)));
    let result = budget.run(|limits| {
        let engine = &mut Engine::new();
        engine.set_limits(limits.clone());
        let folders = SearchFolders::attach(checkpoints, parts.as_deref(), engine, |_| ())?;
        let result = work(engine);
        folders.close(engine).and(result)
    })?;
    result.map_err(|error| failed(&error, None))
}

fn positions(handles: &[Py<Handle>]) -> PyResult<Vec<Position>> {
    handles.iter().map(|handle| handle.get().position()).collect()
}

/// A short value, or else the simplest position that has the loopy one.
fn value_of(position: &Position, engine: &mut Engine) -> Result<Handle, Error> {
    match engine.value(position) {
        Ok(value) => Ok(Handle(Datum::Value(engine.store().export(value)?))),
        Err(error) if error.stop().is_none() => engine.loopy_value(position).map(Handle::from),
        Err(error) => Err(error),
    }
}

#[pyfunction]
pub(crate) fn free_memory(py: Python<'_>) {
    let calculators = std::mem::take(&mut *idle(py));
    py.detach(|| drop(calculators));
}

/// The result of text in the language, in which the variables `_own0`, `_own1`, … are these games.
/// With `as_position`, a sum of values keeps its terms.
#[pyfunction]
pub(crate) fn evaluate<'py>(
    text: &str,
    games: Vec<Py<Handle>>,
    as_position: bool,
    budget: CallLimits<'py>,
) -> PyResult<Option<Bound<'py, PyAny>>> {
    let result = ask_quickly(&budget, games.is_empty().then_some(text), |calculator, limits| {
        for (number, game) in games.iter().enumerate() {
            calculator.set(&format!("_own{number}"), &game.get().0, limits)?;
        }
        if as_position {
            return Ok(Some(Datum::Position(calculator.position(text, limits)?)));
        }
        calculator.evaluate(text, limits)
    })?;
    result.map(|datum| to_python(budget.py(), datum)).transpose()
}

#[pyfunction]
pub(crate) fn call<'py>(
    name: &str,
    arguments: Vec<Argument>,
    budget: CallLimits<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    let arguments = Vec::from_iter(arguments.into_iter().map(Datum::from));
    let call =
        |calculator: &mut Calculator, limits: &Limits| calculator.call(name, &arguments, limits);
    to_python(budget.py(), ask_quickly(&budget, None, call)?)
}

#[pyfunction]
pub(crate) fn value(game: &Handle, budget: CallLimits<'_>) -> PyResult<Handle> {
    let position = game.position()?;
    ask_engine(&budget, |engine| value_of(&position, engine))
}

#[pyfunction]
pub(crate) fn saved_value(
    game: &Handle,
    folders: Option<Folders>,
    budget: CallLimits<'_>,
) -> PyResult<Handle> {
    let position = game.position()?;
    ask_at_length(&budget, folders, |engine| value_of(&position, engine))
}

/// The words of each move that a shared search must try, and the position that it leads to.
#[pyfunction]
pub(crate) fn opening_moves(
    game: &Handle,
    is_left: bool,
    budget: CallLimits<'_>,
) -> PyResult<Option<Vec<(String, Handle)>>> {
    let position = game.position()?;
    let moves = ask_engine(&budget, |engine| engine.opening_moves(&position, player(is_left)))?;
    Ok(moves
        .map(|moves| moves.into_iter().map(|made| (made.words, made.position.into())).collect()))
}

/// The value of the game with these options.
#[pyfunction]
pub(crate) fn form(
    left: Vec<Py<Handle>>,
    right: Vec<Py<Handle>>,
    budget: CallLimits<'_>,
) -> PyResult<Handle> {
    let sides = [positions(&left)?, positions(&right)?];
    ask_engine(&budget, |engine| {
        upstar::lang::form(&sides, engine).and_then(|form| value_of(&form, engine))
    })
}

/// The options of each heap from 1, and each follower of some positions with its heap. The
/// followers that name the heaps come before the others.
#[pyfunction]
#[allow(clippy::type_complexity)]
pub(crate) fn follower_heaps(
    games: Vec<Py<Handle>>,
    budget: CallLimits<'_>,
) -> PyResult<(Vec<Vec<Vec<u32>>>, Vec<(Handle, u64)>)> {
    let positions = positions(&games)?;
    let heaps = ask_engine(&budget, |engine| engine.follower_heaps(&positions))?;
    let options = (1..=heaps.last_heap())
        .map(|heap| heaps.rules().listed_moves(heap).map(Vec::from).collect());
    let followers = heaps.positions().iter().zip(0..).chain(heaps.followers());
    let followers = followers.map(|(position, heap)| (position.clone().into(), heap));
    Ok((options.collect(), followers.collect()))
}

/// -1, 0 or 1, or `None` if the games are confused.
#[pyfunction]
pub(crate) fn compare(g: &Handle, h: &Handle, budget: CallLimits<'_>) -> PyResult<Option<i8>> {
    let (g, h) = (g.position()?, h.position()?);
    Ok(ask_engine(&budget, |engine| engine.compare(&g, &h))?.map(|order| order as i8))
}

#[pyfunction]
pub(crate) fn are_misere_equal(g: &Handle, h: &Handle, budget: CallLimits<'_>) -> PyResult<bool> {
    let (Datum::Form(g), Datum::Form(h)) = (&g.0, &h.0) else { return Ok(false) };
    ask_engine(&budget, |engine| engine.are_misere_equal(g, h))
}

/// Text that reads back.
#[pyfunction]
pub(crate) fn spell(game: &Handle, budget: CallLimits<'_>) -> PyResult<String> {
    if let Datum::Form(form) = &game.0 {
        return Ok(form.to_string());
    }
    let position = game.position()?;
    ask_engine(&budget, |engine| engine.spell(&position))
}

#[pyfunction]
pub(crate) fn latex(game: &Handle, budget: CallLimits<'_>) -> PyResult<String> {
    let position = game.position()?;
    ask_engine(&budget, |engine| engine.latex(&position))
}

/// The SVG that goes beside a position, if it has one.
#[pyfunction]
pub(crate) fn illustrate(game: &Handle, budget: CallLimits<'_>) -> PyResult<Option<String>> {
    let picture = ask_quickly(&budget, None, |calculator, limits| {
        calculator.set("game", &game.0, limits)?;
        calculator.illustrate("game", limits)
    })?;
    Ok(picture.map(|picture| picture.svg()))
}

/// A solution as JSON, and for Left and then Right the positions after the best move and after
/// each winning move.
pub(crate) type Solved = (String, Vec<Handle>);

pub(crate) fn solved(json: serde_json::Value, solution: Solution) -> Solved {
    let verdicts = [solution.left, solution.right].into_iter().flatten();
    let moves = verdicts
        .flat_map(|verdict| verdict.best_move.into_iter().chain(verdict.moves.unwrap_or_default()));
    (json.to_string(), moves.map(|made| made.position.into()).collect())
}

fn player(is_left: bool) -> Player {
    if is_left { Player::Left } else { Player::Right }
}

pub(crate) fn question(left_first: Option<bool>, misere: bool) -> Question {
    let mut question = Question::default();
    question.first = left_first.map(player);
    question.misere = misere;
    question
}

#[pyfunction]
pub(crate) fn solve(
    game: &Handle,
    left_first: Option<bool>,
    misere: bool,
    all_moves: bool,
    certificate: bool,
    folders: Option<Folders>,
    budget: CallLimits<'_>,
) -> PyResult<Solved> {
    let position = game.position()?;
    let (mut question, mut evidence) = (question(left_first, misere), Evidence::default());
    question.all_moves = all_moves;
    evidence.strategy = certificate;
    ask_at_length(&budget, folders, |engine| {
        let answer = engine.answer(&position, question, evidence)?;
        let mut result = json!(answer.solution);
        match answer.strategy {
            Some(Ok(strategy)) => {
                let certificate = certify::strategy(&answer.solution, strategy);
                result["certificate"] = json!(certificate.map(|certificate| certificate.to_json()));
            }
            Some(Err(stop)) => result["stopped"] = json!(stop),
            None => {}
        }
        Ok(solved(result, answer.solution))
    })
}

#[pyfunction]
pub(crate) fn cost(game: &Handle, search: bool, budget: CallLimits<'_>) -> PyResult<String> {
    let position = game.position()?;
    ask_at_length(&budget, None, |engine| Ok(json!(engine.cost(&position, search)?).to_string()))
}

/// A table of some results, row by row, with the name of their function and those of its parameters.
#[pyfunction]
pub(crate) fn table(
    names: (String, Vec<String>),
    rows: Vec<Option<Argument>>,
    columns: Option<Vec<Option<Argument>>>,
    results: Vec<Option<Argument>>,
    budget: CallLimits<'_>,
) -> PyResult<Handle> {
    let label = |label: Option<Argument>| label.map_or(Datum::Text("None".into()), Datum::from);
    let labels = |labels: Vec<_>| Vec::from_iter(labels.into_iter().map(label));
    let (rows, columns) = (labels(rows), columns.map(labels));
    let results = Vec::from_iter(results.into_iter().map(|result| result.map(Datum::from)));
    let table = ask_quickly(&budget, None, |calculator, limits| {
        calculator.table(names.clone(), (&rows, columns.as_deref()), &results, limits)
    })?;
    Ok(Handle(Datum::Table(table.into())))
}

/// The periods of some values, in words and as JSON.
#[pyfunction]
pub(crate) fn observed_periods(
    values: Vec<Py<Handle>>,
    budget: CallLimits<'_>,
) -> PyResult<(String, String)> {
    let positions = positions(&values)?;
    ask_at_length(&budget, None, |engine| {
        let values = positions.iter().map(|position| engine.value(position));
        let values = values.collect::<Result<Vec<_>, _>>()?;
        let periods = engine.observed_periods(&values)?;
        Ok((periods.to_string(), json!(periods).to_string()))
    })
}

type Example = (&'static str, &'static str);

/// The name, the signature, the summary, the example and the topic of each function.
#[pyfunction]
pub(crate) fn functions() -> Vec<(&'static str, String, &'static str, Example, &'static str)> {
    Function::all()
        .map(|row| (row.name(), row.signature(), row.summary(), row.example(), row.topic()))
        .collect()
}

/// An integer in another base. Python refuses long decimals, which take it quadratic time.
#[pyfunction]
pub(crate) fn rebase(py: Python<'_>, digits: &str, is_decimal: bool) -> PyResult<String> {
    let convert = || match is_decimal {
        true => IBig::from_str_radix(digits, 10).map(|number| format!("{number:x}")),
        false => IBig::from_str_radix(digits, 16).map(|number| number.to_string()),
    };
    py.detach(convert).map_err(|error| PyValueError::new_err(error.to_string()))
}
