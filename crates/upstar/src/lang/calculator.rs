//! The calculator, and how it runs one line: parse, evaluate, and keep or undo the assignments.

use std::io;
use std::sync::Arc;

use upstar_base::{Limits, Span, Stop};
use upstar_heap::Simd;
use upstar_value::Player;

use super::environment::Environment;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Expr, Kind};
use super::{Error, syntax};
use crate::cost::census::{CensusError, Pool};
use crate::engine::{Engine, Question, Solution};
use crate::play::Match;
use crate::{Answer, Evidence, Position};

type Preview<'a> = dyn FnMut(&Object, &mut Engine) -> Result<(), Stop> + 'a;

/// Evaluates the language, and keeps its variables from line to line.
///
/// ```
/// use upstar::{Calculator, Limits};
///
/// let (mut calculator, limits) = (Calculator::new(), Limits::new());
/// calculator.eval("g = {2|0}", &limits)?;
/// assert_eq!(calculator.eval("g + g", &limits)?.as_deref(), Some("2"));
///
/// let solution = calculator.solve("nim(4, 6)", Default::default(), &limits)?;
/// assert_eq!(solution.left.unwrap().best_move.unwrap().to, "nim(4, 4)");
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct Calculator {
    pub(super) engine: Engine,
    pub(super) environment: Environment,
    as_latex: bool,
}

impl Calculator {
    /// A calculator with no variables.
    pub fn new() -> Self {
        Self { engine: Engine::new(), environment: Environment::default(), as_latex: false }
    }

    /// Uses these vector instructions in place of the best that the machine has.
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.engine.set_simd(simd);
        self
    }

    /// Prints results as LaTeX, for mathematics mode.
    #[must_use]
    pub fn with_latex(mut self, as_latex: bool) -> Self {
        self.as_latex = as_latex;
        self
    }

    /// Lets `read("file")` work, which otherwise is an error. The reader is given the name and the
    /// limits. To report a limit, it puts the [`Stop`] into [`io::Error::other`].
    #[must_use]
    pub fn with_reader(
        mut self,
        reader: impl Fn(&str, &Limits) -> io::Result<String> + Send + Sync + 'static,
    ) -> Self {
        self.environment.reader = Some(Arc::new(reader));
        self
    }

    /// The engine that answers its lines. Each line sets its limits anew, and one that runs out of
    /// memory replaces its store, so [export](crate::Store::export) any value that must outlast a line.
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.engine
    }

    /// The names of the variables, in order.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        let mut names = Vec::from_iter(self.environment.names());
        names.sort_unstable();
        names.into_iter()
    }

    /// Whether the text ends in the middle of a function's definition, so that a next line may finish it.
    pub fn is_unfinished(source: &str) -> bool {
        syntax::is_unfinished(source)
    }

    /// Runs the statements, and prints the result of the last, unless that is a definition. After an error the
    /// variables are as they were.
    ///
    /// A position prints as its value. One that is only being given a name prints as itself if
    /// its value would take more than a moment.
    pub fn eval(&mut self, source: &str, limits: &Limits) -> Result<Option<String>, Error> {
        let as_latex = self.as_latex;
        self.present(source, limits, &mut |_, _| Ok(()), |result, engine| {
            result.print(as_latex, engine)
        })
    }

    /// As [`Self::eval`], with `view` in the place of printing. `preview` sees the result before
    /// any search for its value.
    pub(super) fn present<T>(
        &mut self,
        source: &str,
        limits: &Limits,
        preview: &mut Preview,
        mut view: impl FnMut(&Object, &mut Engine) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let statements = syntax::parse(source)?;
        let Some(last) = statements.last() else { return Ok(None) };
        self.run(source, limits, |scope| {
            let result = scope.statements(&statements)?;
            let is_definition = matches!(last.expr.kind, Kind::Function(_));
            let Some(mut result) = result.filter(|_| !is_definition) else { return Ok(None) };
            preview(&result, scope.engine)?;
            if last.target.is_some() {
                result = result.at_a_glance(scope.engine)?;
            }
            view(&result, scope.engine).map(Some).map_err(at(&last.expr))
        })
    }

    /// Who wins the position that the last statement gives. Earlier statements may set variables,
    /// as in [`Self::eval`], but the last sets none.
    pub fn solve(
        &mut self,
        source: &str,
        question: Question,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        Ok(self.answer(source, question, Evidence::default(), limits)?.solution)
    }

    /// As [`Self::solve`], with the reasoning, a strategy or both.
    pub fn answer(
        &mut self,
        source: &str,
        question: Question,
        evidence: Evidence,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        self.on_expression(source, limits, |position, expr, scope| {
            scope.answer(expr, &position, question, evidence)
        })
    }

    /// Starts a game from the position that the last statement gives, as [`Match::new`] does.
    pub fn play(
        mut self,
        source: &str,
        first: Player,
        misere: bool,
        limits: &Limits,
    ) -> Result<Match, Error> {
        let (position, span) = self
            .on_expression(source, limits, |position, expr, _| Ok((position, expr.span.clone())))?;
        Match::new(self.engine, &position, first, misere).map_err(|error| error.or_at(span))
    }

    /// The pool of the values in the list that the last statement gives, such as `[0, 1, *]`.
    pub fn pool(&mut self, source: &str, limits: &Limits) -> Result<Pool, Error> {
        self.on_result(source, limits, |result, _, scope| {
            let Some(list @ Object::List(_)) = result else {
                return Err(Error::new("a pool is a list of values").with_help("write `[0, 1, *]`"));
            };
            let values = list.values(scope.engine)?;
            Pool::new(&mut scope.engine.store, &values).map_err(|error| match error {
                CensusError::Stopped(stop) => stop.into(),
                _ => Error::new(error.to_string()).with_help("`birthday(g)` gives a value's day"),
            })
        })
    }

    /// The position that the last statement gives, with a part for each term of a sum. Earlier
    /// statements may set variables.
    pub fn position(&mut self, source: &str, limits: &Limits) -> Result<Position, Error> {
        self.on_expression(source, limits, |position, _, _| Ok(position))
    }

    /// Does `work` on the last statement's result and its place. With no statement, the place is
    /// the whole source.
    pub(super) fn on_result<T>(
        &mut self,
        source: &str,
        limits: &Limits,
        mut work: impl FnMut(Option<Object>, Span, &mut Scope) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let statements = syntax::parse(source)?;
        let span = statements.last().map_or(0..source.len(), |last| last.expr.span.clone());
        self.run(source, limits, |scope| work(scope.statements(&statements)?, span.clone(), scope))
    }

    /// Does `work` on the last statement's position, and on the expression that gave it.
    pub(super) fn on_expression<T>(
        &mut self,
        source: &str,
        limits: &Limits,
        mut work: impl FnMut(Position, &Expr, &mut Scope) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let statements = syntax::parse(source)?;
        self.run(source, limits, |scope| {
            let (position, expr) = scope.last_position(&statements)?;
            work(position, expr, scope)
        })
    }

    /// Does `work`, and keeps the variables that it assigns if it succeeds. If memory runs out, the
    /// engine may drop its tables and do the work again.
    pub(super) fn run<T>(
        &mut self,
        source: &str,
        limits: &Limits,
        mut work: impl FnMut(&mut Scope) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut answer = None;
        self.run_line(source, limits, &mut |scope| work(scope).map(|found| answer = Some(found)))?;
        Ok(answer.expect("the work has succeeded"))
    }

    /// The part of [`Self::run`] that is compiled once for all callers.
    fn run_line(
        &mut self,
        source: &str,
        limits: &Limits,
        work: &mut dyn FnMut(&mut Scope) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (Self { engine, environment, .. }, source) = (self, Arc::<str>::from(source));
        engine.set_limits(limits.clone());
        let result = engine.ask(|engine| {
            let result = work(&mut Scope::new(source.clone(), engine, environment));
            environment.end_line(result.is_ok());
            result
        });
        // Only the calculator knows which values are still needed, so only it can shrink the store.
        if result.as_ref().is_err_and(|error| error.stop() == Some(Stop::Memory)) {
            environment.shrink(&mut engine.store);
        }
        result
    }
}

impl Default for Calculator {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Calculator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Calculator").field("variables", &Vec::from_iter(self.variables())).finish()
    }
}
