//! Lines in, results out.

use std::collections::BTreeMap;
use std::io;

use upstar_base::{Limits, Stop};
use upstar_heap::Simd;
use upstar_value::Player;

use super::call::Reader;
use super::embed::Tables;
use super::evaluate::Scope;
use super::object::{Object, for_misere, misere_stop};
use super::syntax::tree::Expr;
use super::{Answer, Error, Evidence, syntax};
use crate::cost::census::{CensusError, Pool};
use crate::cost::{Cost, survey};
use crate::play::Match;
use crate::position::{Convention, Engine, Position, Question, Solution};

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
    pub(super) variables: BTreeMap<String, Object>,
    pub(super) tables: Tables,
    as_latex: bool,
    reader: Option<Box<Reader>>,
}

impl Calculator {
    /// A calculator with no variables.
    pub fn new() -> Self {
        let (variables, tables) = Default::default();
        Self { engine: Engine::new(), variables, tables, as_latex: false, reader: None }
    }

    /// Uses these vector instructions in place of the best that the machine has.
    #[doc(hidden)]
    #[must_use]
    pub fn with_simd(mut self, simd: Simd) -> Self {
        self.engine.sequences.simd = simd;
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
        self.reader = Some(Box::new(reader));
        self
    }

    /// The names of the variables, in order.
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        self.variables.keys().map(String::as_str)
    }

    /// Runs the statements, and prints the result of the last, if there is one. After an error the
    /// variables are as they were.
    ///
    /// A position prints as its value. One that is only being given a name prints as itself if
    /// its value would take more than a moment.
    pub fn eval(&mut self, source: &str, limits: &Limits) -> Result<Option<String>, Error> {
        let as_latex = self.as_latex;
        self.present(source, limits, |_, _| Ok(()), |result, engine| result.print(as_latex, engine))
    }

    /// As [`Self::eval`], with `view` in the place of printing. `preview` sees the result before
    /// any search for its value.
    pub(super) fn present<T>(
        &mut self,
        source: &str,
        limits: &Limits,
        preview: impl FnOnce(&Object, &mut Engine) -> Result<(), Stop>,
        view: impl FnOnce(Object, &mut Engine) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let statements = syntax::parse(source)?;
        let Some(last) = statements.last() else { return Ok(None) };
        self.run(source, limits, |scope| {
            let mut result = scope.assignments(&statements)?;
            result.as_ref().map_or(Ok(()), |result| preview(result, scope.engine))?;
            if last.target.is_some() {
                result = result.map(|it| it.at_a_glance(scope.engine)).transpose()?;
            }
            let view = result.map(|result| view(result, scope.engine)).transpose();
            view.map_err(|error| error.or_at(last.expr.span.clone()))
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
        self.on_position(source, question.convention(), limits, |position, engine| {
            position.solve(question, engine)
        })
    }

    /// As [`Self::solve`], with the reasoning, a strategy or both.
    #[doc(hidden)]
    pub fn answer(
        &mut self,
        source: &str,
        question: Question,
        evidence: Evidence,
        limits: &Limits,
    ) -> Result<Answer, Error> {
        self.on_expression(source, question.convention(), limits, |position, expr, scope| {
            scope.answer(expr, &position, question, evidence)
        })
    }

    /// How many positions the last call expanded, even if a limit stopped it.
    #[doc(hidden)]
    pub fn nodes(&self) -> u64 {
        self.engine.store.nodes()
    }

    /// The pool of the values in the list that the last statement gives, such as `[0, 1, *]`.
    #[doc(hidden)]
    pub fn pool(&mut self, source: &str, limits: &Limits) -> Result<Pool, Error> {
        let statements = syntax::parse(source)?;
        self.run(source, limits, |scope| {
            let Some(Object::List(items)) = scope.statements(&statements)? else {
                return Err(Error::new("a pool is a list of values").with_help("write `[0, 1, *]`"));
            };
            let values = items.iter().map(|item| item.value(scope.engine));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            Pool::new(&mut scope.engine.store, &values).map_err(|error| match error {
                CensusError::Stopped(stop) => stop.into(),
                _ => Error::new(error.to_string()).with_help("`birthday(g)` gives a value's day"),
            })
        })
    }

    /// The size of the position that the last statement gives, and of its search. A limit leaves
    /// out only the figures that it keeps from being counted.
    #[doc(hidden)]
    pub fn cost(&mut self, source: &str, limits: &Limits) -> Result<Cost, Error> {
        self.on_position(source, Convention::Normal, limits, |it, engine| {
            Ok(survey(&it, true, engine))
        })
    }

    /// As [`Self::cost`], with only the figures that a formula gives in a moment.
    #[doc(hidden)]
    pub fn cost_without_search(&mut self, source: &str, limits: &Limits) -> Result<Cost, Error> {
        self.on_position(source, Convention::Normal, limits, |it, engine| {
            Ok(survey(&it, false, engine))
        })
    }

    /// Starts a game from the position that the last statement gives.
    #[doc(hidden)]
    pub fn play(self, source: &str, first: Player, limits: &Limits) -> Result<Match, Error> {
        self.start(source, Convention::Normal, first, limits)
    }

    /// As [`Self::play`], but the last player to move loses.
    #[doc(hidden)]
    pub fn play_misere(self, source: &str, first: Player, limits: &Limits) -> Result<Match, Error> {
        self.start(source, Convention::Misere, first, limits)
    }

    fn start(
        mut self,
        source: &str,
        convention: Convention,
        first: Player,
        limits: &Limits,
    ) -> Result<Match, Error> {
        let position = self.on_position(source, convention, limits, |position, _| Ok(position))?;
        Ok(Match::new(self.engine, position, convention, first))
    }

    fn on_position<T>(
        &mut self,
        source: &str,
        convention: Convention,
        limits: &Limits,
        work: impl FnOnce(Position, &mut Engine) -> Result<T, Stop>,
    ) -> Result<T, Error> {
        self.on_expression(source, convention, limits, |it, _, scope| Ok(work(it, scope.engine)?))
    }

    /// Does `work` on the last statement's position, and on the expression that gave it.
    pub(super) fn on_expression<T>(
        &mut self,
        source: &str,
        convention: Convention,
        limits: &Limits,
        work: impl FnOnce(Position, &Expr, &mut Scope) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let statements = syntax::parse(source)?;
        let Some((last, earlier)) = statements.split_last() else {
            let error = Error::at(0..source.len(), "there is no position here");
            return Err(error.with_help("give one, such as `nim(4, 6)`"));
        };
        self.run(source, limits, |scope| {
            scope.statements(earlier)?;
            let mut position = scope.position(&last.expr)?;
            if convention == Convention::Misere {
                position = for_misere(position).map_err(|it| it.or_at(last.expr.span.clone()))?;
                let explain = misere_stop(&position);
                let result = work(position, &last.expr, scope);
                return result.map_err(|error| error.stop().map_or(error, explain));
            }
            work(position, &last.expr, scope)
        })
    }

    /// Does `work`, and keeps the variables that it assigns if it succeeds.
    pub(super) fn run<T>(
        &mut self,
        source: &str,
        limits: &Limits,
        work: impl FnOnce(&mut Scope) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.engine.store.set_limits(limits.clone());
        let mut scope = Scope::new(source, &mut self.engine, &self.variables);
        scope.reader = self.reader.as_deref();
        let result = work(&mut scope);
        let assigned = scope.assigned;
        self.engine.forget_sums();
        match &result {
            Ok(_) => self.variables.extend(assigned),
            Err(error) if error.stop() == Some(Stop::Memory) => {
                drop(assigned);
                self.free_memory();
            }
            Err(_) => {}
        }
        result
    }

    /// Drops all that the variables do not need, or the next line would stop at once too.
    fn free_memory(&mut self) {
        self.engine.sequences.clear();
        self.tables.clear();
        self.engine.store.keep_only(self.variables.values_mut().flat_map(Object::forget).collect());
    }
}

impl Default for Calculator {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Calculator {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Calculator").field("variables", &self.variables.keys()).finish()
    }
}
