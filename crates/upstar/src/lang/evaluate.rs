//! From a syntax tree to what it stands for.

use std::sync::Arc;

use dashu_int::{Sign, UBig};
use upstar_base::deeper;
use upstar_games::Position;
use upstar_heap::HeapRules;
use upstar_value::{Compact, Dyadic, Fate, Outcome, Player};

use super::environment::{Environment, Objects};
use super::object::Object;
use super::syntax::tree::{Expr, Kind, Name, Number, SignedExpr, Statement, UpsExpr, UptimalExpr};
use super::{Error, Function};
use crate::engine::{Engine, no_value, short_of};

/// The highest `n` in `^<n>` and `^[n]`, whose canonical forms are `n` levels deep.
const HIGHEST_POWER: usize = 100_000;

/// One line being evaluated.
pub(super) struct Scope<'a> {
    /// The text that the present expression is from: the line, or that of a definition.
    pub(super) source: Arc<str>,
    pub(super) engine: &'a mut Engine,
    pub(super) environment: &'a mut Environment,
    /// The parameters of all the calls and comprehensions under way.
    pub(super) locals: Vec<Object>,
    /// Where those of the innermost call start.
    pub(super) base: usize,
    pub(super) is_in_function: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        source: Arc<str>,
        engine: &'a mut Engine,
        environment: &'a mut Environment,
    ) -> Self {
        Self { source, engine, environment, locals: Vec::new(), base: 0, is_in_function: false }
    }

    /// Runs the statements, and gives the result of the last.
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<Option<Object>, Error> {
        let mut result = None;
        for Statement { target, expr } in statements {
            let object = result.insert(self.object(expr)?);
            if let Some(Name { span, text }) = target {
                if text.to_lowercase().parse::<bool>().is_ok() {
                    let error = Error::at(span.clone(), format!("`{text}` cannot be changed"));
                    return Err(error.with_help("choose another name"));
                }
                self.environment.assign(text, Some(object.clone()));
            }
        }
        Ok(result)
    }

    /// Runs the statements, and gives the position of the last and its expression.
    pub(super) fn last_position<'e>(
        &mut self,
        statements: &'e [Statement],
    ) -> Result<(Position, &'e Expr), Error> {
        let Some((last, earlier)) = statements.split_last() else {
            let error = Error::at(0..self.source.len(), "there is no position here");
            return Err(error.with_help("give one, such as `nim(4, 6)`"));
        };
        self.statements(earlier)?;
        Ok((self.position(&last.expr)?, &last.expr))
    }

    /// Most expressions are a parameter or a small integer, and those take no call.
    #[inline(always)]
    pub(super) fn object(&mut self, expr: &Expr) -> Result<Object, Error> {
        match &expr.kind {
            &Kind::Local(slot) => Ok(self.local(slot).clone()),
            Kind::Number(Number { numerator, exponent: 0 }) => numerator
                .try_into()
                .map_or_else(|_| self.compound(expr), |small| Ok(Object::Integer(small))),
            _ => self.compound(expr),
        }
    }

    #[inline(always)]
    pub(super) fn local(&self, slot: usize) -> &Object {
        &self.locals[self.base + slot]
    }

    fn compound(&mut self, expr: &Expr) -> Result<Object, Error> {
        let result = self.engine.store.step().map_err(Error::from);
        result.and_then(|()| deeper(|| self.evaluate(&expr.kind))).map_err(at(expr))
    }

    /// The game as a position, with a part for each term of a sum.
    pub(super) fn position(&mut self, expr: &Expr) -> Result<Position, Error> {
        let mut summands = Objects::new();
        self.add_term(expr, false, &mut summands)?;
        summands
            .iter()
            .map(|summand| summand.to_position(&mut self.engine.store))
            .sum::<Result<_, _>>()
            .map_err(at(expr))
    }

    /// The frames of a deep recursion hold little, since the larger cases are kept out of line.
    #[inline(always)]
    fn evaluate(&mut self, kind: &Kind) -> Result<Object, Error> {
        match kind {
            Kind::Call { name, callee, arguments } => self.call(name, callee, arguments),
            Kind::Sum(terms) => self.sum(terms),
            Kind::If(branches) => {
                let holds = self.truth(&branches[0])?;
                self.object(&branches[if holds { 1 } else { 2 }])
            }
            Kind::Comparison { left, relation, right } => {
                self.holds(left, *relation, right).map(Object::Truth)
            }
            Kind::Joined(connective, operands) => {
                self.joined(*connective, operands).map(Object::Truth)
            }
            Kind::Not(operand) => self.truth(operand).map(|truth| Object::Truth(!truth)),
            Kind::Index(pair) => self.index(pair),
            Kind::Comprehension { item, clauses } => self.comprehension(item, clauses),
            Kind::Range(ends) => self.range(ends),
            Kind::List(items) => self.list(items),
            Kind::Name(name) => self.look_up(name),
            &Kind::Local(slot) => Ok(self.local(slot).clone()),
            Kind::Text(text) => Ok(Object::Text(text.clone())),
            Kind::Function(definition) => Ok(Object::Function(definition.clone())),
            _ => self.game(kind),
        }
    }

    /// A game in the notation of the books.
    #[inline(never)]
    fn game(&mut self, kind: &Kind) -> Result<Object, Error> {
        let value = match kind {
            Kind::Number(number) => self.engine.store.number(dyadic(number))?,
            Kind::Uptimal(uptimal) => return self.uptimal(uptimal),
            Kind::Tiny { number, favoured, subscript } => {
                return self.tiny(number, *favoured, subscript);
            }
            Kind::Form { .. } | Kind::Labelled { .. } => return self.form(kind),
            Kind::Switch(left) => return self.switch(left),
            Kind::Sided(sides) => return self.sided(sides),
            Kind::Negation(expr) => {
                let mut summands = Objects::new();
                self.add_term(expr, true, &mut summands)?;
                return self.total(&summands);
            }
            Kind::Shared { parts, whole } => {
                return self.statements(parts).and_then(|_| self.object(whole));
            }
            _ => unreachable!("it is no game"),
        };
        Ok(Object::Value(value).normalised(&self.engine.store))
    }

    #[inline(never)]
    fn list(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let mut items = Objects::with_capacity(exprs.len());
        for expr in exprs {
            items.push(self.object(expr)?);
        }
        Object::list(items, &self.engine.store)
    }

    fn uptimal(
        &mut self,
        UptimalExpr { number, ups, star }: &UptimalExpr,
    ) -> Result<Object, Error> {
        let store = &mut self.engine.store;
        let mut compact = Compact::from(number.as_ref().map_or(Dyadic::ZERO, dyadic));
        compact.star = star.clone().unwrap_or_default();
        let (sign, power) = match ups {
            Some(UpsExpr::Power(sign, n)) => (*sign, store.up_power(power(n)?)?),
            Some(UpsExpr::PowerSum(sign, n)) => (*sign, store.up_power_sum(power(n)?)?),
            Some(UpsExpr::Multiple(count)) => {
                return Ok(Object::Value(
                    store.compact(Compact { ups: count.clone(), ..compact })?,
                )
                .normalised(store));
            }
            &Some(UpsExpr::Loopy(kind, favoured)) => {
                return Object::near(store.compact(compact)?, kind, favoured, self.engine);
            }
            None => return Ok(Object::Value(store.compact(compact)?).normalised(store)),
        };
        let (power, rest) =
            (store.times(sign * dashu_int::IBig::ONE, power)?, store.compact(compact)?);
        Ok(Object::Value(store.add(power, rest)?))
    }

    /// A number plus `{0||0|-g}`, or less that if it favours Right.
    fn tiny(
        &mut self,
        number: &Option<Number>,
        favoured: Player,
        subscript: &Expr,
    ) -> Result<Object, Error> {
        let (g, engine) = (self.object(subscript)?, &mut *self.engine);
        let g = g.sides(engine).map_err(at(subscript))?;
        let number = engine.store.number(number.as_ref().map_or(Dyadic::ZERO, dyadic))?;
        let loopy = &mut engine.loopy();
        let tiny = match short_of(g) {
            Some(g) => [loopy.store.tiny(g)?.into(); 2],
            None => loopy.tiny(g)?,
        };
        let tiny = if favoured == Player::Right { loopy.negate(tiny)? } else { tiny };
        Object::of_sides(loopy.add(tiny, [number.into(); 2])?, engine)
    }

    /// Small integers are added as they come, until a term is anything else.
    #[inline(never)]
    fn sum(&mut self, terms: &[SignedExpr]) -> Result<Object, Error> {
        let mut total = 0i64;
        for (index, SignedExpr { sign, expr }) in terms.iter().enumerate() {
            let object = self.object(expr)?;
            let next = match (&object, sign) {
                (&Object::Integer(term), Sign::Positive) => total.checked_add(term),
                (&Object::Integer(term), Sign::Negative) => total.checked_sub(term),
                _ => None,
            };
            let Some(next) = next else { return self.rest_of_sum(terms, index, (total, object)) };
            total = next;
        }
        Ok(Object::Integer(total))
    }

    #[inline(never)]
    fn rest_of_sum(
        &mut self,
        terms: &[SignedExpr],
        index: usize,
        (total, object): (i64, Object),
    ) -> Result<Object, Error> {
        let (mut summands, SignedExpr { sign, expr }) = (Objects::new(), &terms[index]);
        summands.extend((index > 0).then_some(Object::Integer(total)));
        summands.push(self.term(object, *sign == Sign::Negative, expr)?);
        check_summand(&summands, expr)?;
        self.add_terms(&terms[index + 1..], false, &mut summands)?;
        self.total(&summands)
    }

    /// Adds a term to the summands, or each term of a sum.
    fn add_term(
        &mut self,
        expr: &Expr,
        is_negative: bool,
        summands: &mut Objects,
    ) -> Result<(), Error> {
        if let Kind::Sum(terms) = &expr.kind {
            return deeper(|| self.add_terms(terms, is_negative, summands));
        }
        let object = self.object(expr)?;
        self.term(object, is_negative, expr).map(|term| summands.push(term))
    }

    fn add_terms(
        &mut self,
        terms: &[SignedExpr],
        is_negative: bool,
        summands: &mut Objects,
    ) -> Result<(), Error> {
        for SignedExpr { sign, expr } in terms {
            self.add_term(expr, is_negative != (*sign == Sign::Negative), summands)?;
            check_summand(summands, expr)?;
        }
        Ok(())
    }

    /// A game with its sign, or a list or a text that is to be joined.
    fn term(&mut self, object: Object, is_negative: bool, expr: &Expr) -> Result<Object, Error> {
        Ok(match object {
            Object::Integer(_) | Object::Value(_) | Object::List(_) | Object::Text(_)
                if !is_negative =>
            {
                object
            }
            Object::Integer(number) if number != i64::MIN => Object::Integer(-number),
            Object::Integer(_) | Object::Value(_) => {
                let value = object.value(self.engine)?;
                Object::Value(self.engine.store.negate(value)?)
            }
            _ => {
                let position = object.to_position(&mut self.engine.store).map_err(at(expr))?;
                Object::Position(if is_negative { -position } else { position })
            }
        })
    }

    /// A sum of values alone is a value, and any other sum of games stays a position.
    pub(super) fn total(&mut self, summands: &[Object]) -> Result<Object, Error> {
        let add = |total: i64, term: &Object| {
            if let Object::Integer(term) = term { total.checked_add(*term) } else { None }
        };
        if let Some(total) = summands.iter().try_fold(0, add) {
            return Ok(Object::Integer(total));
        }
        if let Object::List(_) | Object::Text(_) = summands[0] {
            return self.join(summands);
        }
        if summands.iter().all(Object::is_value) {
            let values = summands
                .iter()
                .map(|summand| summand.value(self.engine))
                .collect::<Result<Vec<_>, _>>()?;
            return Ok(Object::Value(self.engine.store.sum(values)?).normalised(&self.engine.store));
        }
        let terms = summands.iter().map(|summand| summand.to_position(&mut self.engine.store));
        Position::checked_sum(terms.collect::<Result<_, _>>()?).map(Object::Position)
    }

    #[inline(never)]
    fn look_up(&mut self, name: &str) -> Result<Object, Error> {
        if let Some(object) = self.environment.get(name) {
            return Ok(object.clone());
        }
        Ok(match name {
            "L" => Object::Outcome(Outcome::Left),
            "R" => Object::Outcome(Outcome::Right),
            "N" => Object::Outcome(Outcome::Next),
            "P" => Object::Outcome(Outcome::Previous),
            "D" => Object::Outcome(Outcome::from_fates([Fate::Draw; 2])),
            "Left" | "Right" => Object::Text(name.to_lowercase().into()),
            _ if name.eq_ignore_ascii_case("true") => Object::Truth(true),
            _ if name.eq_ignore_ascii_case("false") => Object::Truth(false),
            _ => match Object::constant(name, self.engine)? {
                Some(game) => game,
                None => Object::BuiltIn(Function::find(name).ok_or_else(|| self.unknown(name))?),
            },
        })
    }

    fn unknown(&self, name: &str) -> Error {
        let variables = Vec::from_iter(self.environment.names());
        let help = match (name.parse::<HeapRules>(), Function::closest(name, &variables)) {
            _ if name == "pass" => "`pass` is a whole option in braces, as in `{0|pass}`".into(),
            (Ok(_), _) => format!("rules go in quotes: `heap(\"{name}\", 10)`"),
            (_, Some(known)) => format!("did you mean `{known}`?"),
            (_, None) => format!("give it a value first, as in `{name} = {{1|0}}`"),
        };
        Error::new(format!("there is no variable `{name}`")).with_help(help)
    }
}

fn check_summand(summands: &[Object], expr: &Expr) -> Result<(), Error> {
    match summands {
        [.., Object::Position(term)] => {
            term.why_no_value().map_or(Ok(()), |reason| Err(no_value(reason)))
        }
        [first, .., last @ (Object::List(_) | Object::Text(_))] if first.kind() != last.kind() => {
            Err(last.is_not_a_game())
        }
        _ => Ok(()),
    }
    .map_err(at(expr))
}

/// The position of an expression that uses no variables but its own.
pub(crate) fn position(source: &str, engine: &mut Engine) -> Result<Position, Error> {
    let statements = super::syntax::parse(source)?;
    Ok(Scope::new(source.into(), engine, &mut Environment::default()).last_position(&statements)?.0)
}

#[inline(always)]
pub(super) fn at(expr: &Expr) -> impl Fn(Error) -> Error {
    |error| error.or_at(expr.span.clone())
}

fn dyadic(number: &Number) -> Dyadic {
    Dyadic::new(number.numerator.clone(), number.exponent)
}

fn power(n: &UBig) -> Result<usize, Error> {
    usize::try_from(n).ok().filter(|&n| n <= HIGHEST_POWER).ok_or_else(|| {
        Error::new("this power of up is too high")
            .with_help(format!("the highest is {HIGHEST_POWER}"))
    })
}
