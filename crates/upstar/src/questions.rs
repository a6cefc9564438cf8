//! All that an [`Engine`] can be asked about a [`Position`].

use std::cmp::Ordering;

use upstar_base::{Error, Stop};
use upstar_games::{FormGame, Position};
use upstar_loopy::{SmithValue, short_of};
use upstar_misere::{Genus, MisereForm, MisereSolver, MisereSum};
use upstar_value::{Dyadic, Outcome, Player, PrintStyle, Store, Value};

use crate::cost::{Cost, survey};
use crate::draw::{self, Picture};
use crate::engine::{
    Convention, Engine, MiserePart, Move, Part, Question, Solution, Strategy, Sum,
    misere_search_stop, no_stopper, no_value, not_short, universe_of,
};
use crate::explain::{Explainer, Explanation, Typed};
use crate::lang;

/// What to give beside a solution. The default is nothing.
///
/// ```
/// use upstar::{Engine, Evidence, Question, games};
///
/// let mut evidence = Evidence::default();
/// (evidence.explanation, evidence.strategy) = (true, true);
/// let answer = Engine::new().answer(&games::nim([1u8, 2]), Question::default(), evidence)?;
/// assert!(answer.explanation.unwrap().to_string().contains("nim-sum"));
/// assert_eq!(answer.strategy.unwrap()?.positions[0].at, ["1 2"]);
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evidence {
    /// The reasoning, step by step.
    pub explanation: bool,
    /// A strategy that bears the solution out. A position that has no
    /// [`PlainRules`](crate::strategy::PlainRules), or a heap above a million, is refused at once.
    pub strategy: bool,
}

/// A solution with its [`Evidence`]. A limit that comes once the winner is known cuts only that short.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// Who wins.
    pub solution: Solution,
    /// Why, if that was asked.
    pub explanation: Option<Explanation>,
    /// The strategy or the limit that came first, if it was asked for.
    pub strategy: Option<Result<Strategy, Stop>>,
}

/// Reading and writing.
///
/// ```
/// let mut engine = upstar::Engine::new();
/// let value = engine.parse_value("{1 | 1, 2}")?;
/// assert_eq!(engine.print(value)?, "1*");
/// let sum = engine.parse_position("nim(1,2)")? + engine.position(value)?;
/// assert_eq!(engine.spell(&sum)?, "nim(1, 2) + 1*");
/// # Ok::<(), upstar::Error>(())
/// ```
impl Engine {
    /// The value of an expression in the calculator's language.
    pub fn parse_value(&mut self, text: &str) -> Result<Value, Error> {
        self.parse_position(text).and_then(|position| self.value(&position))
    }

    /// The position that an expression gives, with a part for each term of a sum.
    pub fn parse_position(&mut self, text: &str) -> Result<Position, Error> {
        self.ask(|engine| lang::position(text, engine))
    }

    /// The value in the notation of the books, which reads back.
    pub fn print(&mut self, value: Value) -> Result<String, Error> {
        Ok(self.store.print(value)?)
    }

    /// The position as an expression. It reads back, unless it holds a game of your own.
    pub fn spell(&mut self, position: &Position) -> Result<String, Error> {
        Ok(Sum::unlisted(position, &mut self.store)?.spell(&mut self.store)?)
    }

    /// The value as a position, whose moves are those of its canonical form.
    pub fn position(&mut self, value: Value) -> Result<Position, Error> {
        Ok(self.store.export(value)?.into())
    }
}

/// Normal play, in which the last player to move wins.
///
/// ```
/// use upstar::{Engine, Outcome, Question, games};
///
/// let (mut engine, position) = (Engine::new(), games::nim([4u8, 6]));
/// assert_eq!(engine.value(&position)?, engine.store().nimber(2u8)?);
/// assert_eq!(engine.compare(&position, &games::nim([2u8]))?, Some(std::cmp::Ordering::Equal));
/// let best = engine.solve(&position, Question::default())?.left.unwrap().best_move.unwrap();
/// assert_eq!(best.position, games::nim([4u8, 4]));
/// assert_eq!(engine.outcome(&best.position)?, Outcome::Previous);
/// # Ok::<(), upstar::Error>(())
/// ```
impl Engine {
    /// The canonical form of a game that is equal to a short one. Hex has none, and a loopy game has
    /// [another kind](Self::loopy_value).
    pub fn value(&mut self, position: &Position) -> Result<Value, Error> {
        self.ask(|engine| engine.evaluate(position))
    }

    /// How two positions compare as games, or `None` if they are confused. Parts that both have
    /// are not searched. [Simplest forms](Self::simplest_form) compare in their universe.
    pub fn compare(&mut self, g: &Position, h: &Position) -> Result<Option<Ordering>, Error> {
        self.ask(|engine| engine.order(g, h))
    }

    /// Who wins. That is mostly far cheaper than the value.
    pub fn outcome(&mut self, position: &Position) -> Result<Outcome, Error> {
        self.ask(|engine| engine.who_wins(position, Convention::Normal))
    }

    /// The mean and the temperature of each part of a short sum, and the orthodox moves when a move elsewhere is worth
    /// `temperature`. By default that is the temperature of the hottest part.
    pub fn orthodox(
        &mut self,
        position: &Position,
        temperature: Option<Dyadic>,
    ) -> Result<Explanation, Error> {
        self.ask_about(position, |sum, engine| {
            check_thermography(&sum, temperature.as_ref())?;
            let explanation = Explainer::explain(engine, |explainer| {
                explainer.orthodox(&sum, temperature.clone())
            });
            explanation.stopped.map_or(Ok(explanation), |stop| Err(stop.into()))
        })
    }

    /// Whether, when a move elsewhere is worth `temperature`, the player has a move in a value that loses nothing and
    /// leaves it hotter than that.
    pub fn is_sente(
        &mut self,
        value: Value,
        player: Player,
        temperature: &Dyadic,
    ) -> Result<bool, Error> {
        let sum = Sum::from(Part::Value(value));
        check_thermography(&sum, Some(temperature))?;
        Ok(sum.orthodox_move(0, player, temperature, self)?.is_some_and(|found| found.is_sente))
    }

    /// Who wins and with which move, under normal or misère play.
    pub fn solve(&mut self, position: &Position, question: Question) -> Result<Solution, Error> {
        Ok(self.answer(position, question, Evidence::default())?.solution)
    }

    /// As [`Self::solve`], with the reasoning, a strategy or both.
    pub fn answer(
        &mut self,
        position: &Position,
        question: Question,
        evidence: Evidence,
    ) -> Result<Answer, Error> {
        self.ask(|engine| engine.answer_with_form(position, None, question, evidence))
    }
}

/// Loopy games, in which play can go round a cycle. [`Self::compare`], [`Self::outcome`] and [`Self::solve`] take them too.
///
/// ```
/// use upstar::{Board, Engine, Player, SmithValue, games};
///
/// let mut engine = Engine::new();
/// let toads = games::backsliding_toads(&"xxx..ooo".parse::<Board>()?)?;
/// let value = engine.loopy_value(&toads)?;
/// assert_eq!(engine.spell(&value)?, "{on||0|-1/2}&{1/2|0||off}");
/// assert_eq!(engine.side(&toads, Player::Left)?, engine.parse_position("{on||0|-1/2}")?);
/// assert_eq!(engine.latex(&(&toads - &toads))?, r"\mathbf{dud}");
///
/// let stuck = engine.parse_position("game_graph('a>a a>b', 'a') + nim(2)")?;
/// assert_eq!(engine.smith_value(&stuck)?, SmithValue::Infinite([2u8.into()].into()));
/// assert_eq!(engine.remoteness(&stuck)?, None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl Engine {
    /// The value of a game, loopy or short, as the simplest position that has it. That is [spelt](Self::spell)
    /// as in the books. Equal stoppers give equal text, but other equal games may not.
    pub fn loopy_value(&mut self, position: &Position) -> Result<Position, Error> {
        self.ask(|engine| engine.form_of(position).map(FormGame::position))
    }

    /// The onside for Left and the offside for Right: the stopper that the game is equal to if endless
    /// play counts for that player. It is an error if there is none.
    pub fn side(&mut self, position: &Position, favoured: Player) -> Result<Position, Error> {
        self.ask(|engine| {
            let side = engine.sides(position)?[favoured];
            if engine.loopy().is_stopper(side) {
                Ok(engine.loopy_position([side; 2])?)
            } else {
                Err(no_stopper(favoured))
            }
        })
    }

    /// The value of a game, loopy or short, for LaTeX's math mode with `amsmath`.
    pub fn latex(&mut self, position: &Position) -> Result<String, Error> {
        self.ask(|engine| engine.write_value(position, PrintStyle::Latex))
    }

    /// The value of an impartial position that may have cycles.
    pub fn smith_value(&mut self, position: &Position) -> Result<SmithValue, Error> {
        self.ask(|engine| engine.summands(position)?.smith_value(engine)?.ok_or_else(not_impartial))
    }

    /// How many moves an impartial position lasts if the winner hurries and the loser delays. A draw has `None`.
    pub fn remoteness(&mut self, position: &Position) -> Result<Option<u32>, Error> {
        self.ask_about(position, |sum, engine| {
            let is_impartial = sum.is_impartial(&engine.store) && sum.why_no_value().is_none();
            if is_impartial { Ok(sum.remoteness(&mut engine.store)?) } else { Err(not_impartial()) }
        })
    }

    pub(crate) fn write_value(
        &mut self,
        position: &Position,
        style: PrintStyle,
    ) -> Result<String, Error> {
        if !self.summands(position)?.may_loop() {
            return self.evaluate(position).and_then(|value| Ok(self.store.write(value, style)?));
        }
        let (form, vertex) = self.form_of(position)?;
        Ok(form.print(vertex, style, &mut self.store)?)
    }
}

fn check_thermography(sum: &Sum, temperature: Option<&Dyadic>) -> Result<(), Error> {
    match sum.why_no_value() {
        Some(reason) => Err(no_value(reason)),
        None if sum.may_loop() => Err(not_short()),
        None if temperature.is_some_and(|t| *t < Dyadic::from(-1)) => {
            Err(Error::new("no temperature is below -1"))
        }
        None => Ok(()),
    }
}

fn not_impartial() -> Error {
    Error::new("this position is partizan, but an impartial one is needed")
        .with_help("`impartial(p)` shares the moves")
        .undefined()
}

/// Misère play, in which the last player to move loses. It takes no position that holds a value,
/// since a value has lost the moves that misère play depends on.
///
/// ```
/// use upstar::{Engine, Outcome, games};
///
/// let mut engine = Engine::new();
/// assert_eq!(engine.misere_outcome(&games::nim([1u8, 1, 1]))?, Outcome::Previous);
/// assert_eq!(engine.genus(&games::kayles([5u8]))?.to_string(), "4^146");
/// let form = engine.misere_form(&games::nim([2u8, 2]))?;
/// assert_eq!(form.to_string(), "form(nim(2), nim(3))");
/// assert!(engine.are_misere_equal(&form, &form)?);
/// # Ok::<(), upstar::Error>(())
/// ```
impl Engine {
    /// Who wins.
    pub fn misere_outcome(&mut self, position: &Position) -> Result<Outcome, Error> {
        self.ask(|engine| engine.who_wins(position, Convention::Misere))
    }

    /// The genus of an impartial position.
    pub fn genus(&mut self, position: &Position) -> Result<Genus, Error> {
        self.ask_impartial(position, MisereSolver::genus)
    }

    /// The misère canonical form of an impartial position.
    pub fn misere_form(&mut self, position: &Position) -> Result<MisereForm, Error> {
        self.ask_impartial(position, MisereSolver::canonical_form)
    }

    /// The mate of an impartial position's canonical form: that with `*` in the place of each 0 at its ends.
    pub fn mate(&mut self, position: &Position) -> Result<MisereForm, Error> {
        self.ask_impartial(position, MisereSolver::mate)
    }

    /// The forms that are a term of some sum equal to an impartial position, but for `0`, `*` and what those leave of it.
    pub fn misere_parts(&mut self, position: &Position) -> Result<Vec<MisereForm>, Error> {
        self.ask_impartial(position, MisereSolver::proper_parts)
    }

    /// An impartial game beside which two impartial positions have different outcomes, unless they are equal.
    pub fn distinguish(&mut self, g: &Position, h: &Position) -> Result<Option<MisereForm>, Error> {
        self.ask(|engine| {
            let hint = |error: Error| match error.stop() {
                Some(_) => error,
                None => error.with_help("for partizan games, name a universe too"),
            };
            let [g, h] = [g, h].map(|position| engine.impartial_parts(position).map_err(hint));
            engine.misere.distinguish([&g?, &h?], &mut engine.store).map_err(misere_search_stop)
        })
    }

    /// Whether two forms have the same misère outcome in every sum with an impartial game.
    pub fn are_misere_equal(&mut self, g: &MisereForm, h: &MisereForm) -> Result<bool, Error> {
        let g = Sum::of(&g.clone().into(), &mut self.store)?.misere_sum(self)?;
        let h = Sum::of(&h.clone().into(), &mut self.store)?.misere_sum(self)?;
        Ok(self.misere.are_equal(&g, &h, &mut self.store)?)
    }
}

/// The moves themselves, their pictures and their cost.
///
/// ```
/// use upstar::{Board, Engine, Player, games};
///
/// let (mut engine, board) = (Engine::new(), games::domineering(&Board::empty(2, 2)?)?);
/// assert_eq!(engine.options(&board, Player::Left)?.len(), 2);
/// assert_eq!(engine.followers(&board)?.len(), 6);
/// let shared = engine.share_moves(&board)?;
/// assert_eq!(engine.options(&shared, Player::Left)?.len(), 4);
/// assert!(engine.picture(&board)?.svg().starts_with("<svg"));
/// assert!(engine.tree(&board, Some(1))?.tikz().contains("tikzpicture"));
/// assert!(engine.cost(&board, true)?.work.is_some());
/// # Ok::<(), upstar::Error>(())
/// ```
impl Engine {
    /// The positions to which the player can move, each once, good or bad.
    pub fn options(&mut self, position: &Position, player: Player) -> Result<Vec<Position>, Error> {
        self.ask(|engine| {
            Sum::unlisted(position, &mut engine.store)?.options(player, &mut engine.store)
        })
    }

    /// Enough of the player's moves to tell whether she wins, the most promising first, for a
    /// search that is shared out among machines.
    #[doc(hidden)]
    pub fn opening_moves(
        &mut self,
        position: &Position,
        player: Player,
    ) -> Result<Option<Vec<Move>>, Error> {
        self.ask_about(position, |sum, engine| Ok(sum.opening_moves(player, engine)?))
    }

    /// The position itself, and then all that any moves lead to, each once and the nearest first.
    pub fn followers(&mut self, position: &Position) -> Result<Vec<Position>, Error> {
        self.ask_about(position, |sum, engine| Ok(sum.followers(&mut engine.store)?))
    }

    /// The position with either player allowed to make any move: `impartial` in the calculator.
    pub fn share_moves(&mut self, position: &Position) -> Result<Position, Error> {
        let sum = Sum::unlisted(position, &mut self.store)?.made_impartial().ok_or_else(|| {
            Error::new("a value has lost the moves that it was made from")
                .with_help("give a position, as in `impartial(domineering(3, 3))`")
        })?;
        Ok(sum.to_position(&mut self.store)?)
    }

    /// The position as it stands. A value, or a game that has no look of its own, is drawn as its tree.
    pub fn picture(&mut self, position: &Position) -> Result<Picture, Error> {
        draw::position_or_tree(Sum::unlisted(position, &mut self.store)?, &mut self.store)
    }

    /// The game tree, to this depth or as far as fits.
    pub fn tree(&mut self, position: &Position, depth: Option<usize>) -> Result<Picture, Error> {
        Ok(draw::tree(&Sum::of(position, &mut self.store)?, depth, &mut self.store)?)
    }

    /// The size of the position and of its search. A limit leaves out only the figures that it keeps
    /// from being counted. Without `search`, there are only those that a formula gives in a moment.
    pub fn cost(&mut self, position: &Position, search: bool) -> Result<Cost, Error> {
        self.ask_about(position, |sum, engine| Ok(survey(&sum, search, engine)))
    }
}

pub(crate) type MisereMethod<T> =
    fn(&mut MisereSolver<MiserePart>, &MisereSum<MiserePart>, &mut Store) -> Result<T, Stop>;

/// Parts of a larger question.
impl Engine {
    pub(crate) fn evaluate(&mut self, position: &Position) -> Result<Value, Error> {
        let sum = self.summands(position)?;
        let value = if sum.may_loop() {
            short_of(sum.sides(self)?).ok_or_else(not_short)?
        } else {
            sum.value(self)?
        };
        Ok(position.known_value().set(&self.store, value))
    }

    pub(crate) fn who_wins(
        &mut self,
        position: &Position,
        convention: Convention,
    ) -> Result<Outcome, Error> {
        let question = Question { misere: convention == Convention::Misere, ..Question::default() };
        if let Some(solution) = self.solve_defined(position, question, false)? {
            return Ok(solution.outcome.expect("both players were asked about"));
        }
        match (self.parts(position)?, convention) {
            (sum, Convention::Normal) => Ok(sum.outcome(self)?),
            (sum, Convention::Misere) => sum.for_misere()?.misere_outcome(self),
        }
    }

    pub(crate) fn order(&mut self, g: &Position, h: &Position) -> Result<Option<Ordering>, Error> {
        if universe_of(g).or(universe_of(h)).is_some() {
            return self.misere_order(g, h);
        }
        let (mut g, mut h) = (self.summands(g)?, self.summands(h)?);
        g.drop_common_parts(&mut h);
        if g.may_loop() || h.may_loop() {
            let (g, h) = (g.sides(self)?, h.sides(self)?);
            return Ok(self.loopy().compare(g, h)?);
        }
        let (g, h) = (g.value(self)?, h.value(self)?);
        Ok(self.store.compare(g, h)?)
    }

    pub(crate) fn answer_with_form(
        &mut self,
        position: &Position,
        form: Option<Typed>,
        question: Question,
        evidence: Evidence,
    ) -> Result<Answer, Error> {
        if evidence == Evidence::default()
            && let Some(solution) = self.solve_defined(position, question, true)?
        {
            return Ok(Answer { solution, explanation: None, strategy: None });
        }
        let convention = question.convention();
        let sum = self.parts(position)?.under(convention)?;
        if evidence.strategy {
            sum.check_certifiable()?;
        }
        let explain_stop =
            |stop: Stop| if question.misere { sum.misere_stop()(stop) } else { stop.into() };
        let (solution, openings) = sum.solve_with_openings(question, self).map_err(explain_stop)?;
        let explanation = evidence.explanation.then(|| {
            Explainer::explain(self, |explainer| {
                form.iter().try_for_each(|form| explainer.reduction(form))?;
                explainer.solution(&sum, convention, &openings)
            })
        });
        let strategy = evidence
            .strategy
            .then(|| sum.with_heaps_joined().strategy(&solution, convention, self));
        Ok(Answer { solution, explanation, strategy })
    }

    /// The parts of a position, unless it is a sum in which one has no value.
    pub(crate) fn parts(&mut self, position: &Position) -> Result<Sum, Error> {
        let sum = Sum::of(position, &mut self.store)?;
        let reason = sum.why_no_value().filter(|_| sum.0.len() > 1);
        reason.map_or(Ok(sum), |reason| Err(no_value(reason)))
    }

    /// Parts that add up to the value of a position, if it has one.
    pub(crate) fn summands(&mut self, position: &Position) -> Result<Sum, Error> {
        let sum = Sum::with_known_values(position, &mut self.store)?.listed(&mut self.store)?;
        sum.why_no_value().map_or(Ok(sum), |reason| Err(no_value(reason)))
    }

    /// The parts of an impartial position, as misère searches take them.
    fn impartial_parts(&mut self, position: &Position) -> Result<MisereSum<MiserePart>, Error> {
        self.parts(position)?.for_misere()?.impartial_misere_sum(self)
    }

    /// Asks the misère solver about an impartial position.
    fn ask_impartial<T>(
        &mut self,
        position: &Position,
        method: MisereMethod<T>,
    ) -> Result<T, Error> {
        self.ask(|engine| {
            let sum = engine.impartial_parts(position)?;
            method(&mut engine.misere, &sum, &mut engine.store).map_err(misere_search_stop)
        })
    }

    /// Asks about the [parts](Self::parts) of a position.
    fn ask_about<T>(
        &mut self,
        position: &Position,
        mut work: impl FnMut(Sum, &mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.ask(|engine| work(engine.parts(position)?, engine))
    }
}
