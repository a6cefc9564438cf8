//! From a syntax tree to what it stands for.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use dashu_int::{Sign, UBig};
use upstar_base::{closest, deeper};
use upstar_games::Position;
use upstar_heap::HeapRules;
use upstar_value::{Compact, Dyadic, Outcome, Value};

use super::call::{Call, Reader};
use super::object::Object;
use super::syntax::tree::{
    Expr, Kind, Name, Number, Relation, SignedExpr, Statement, UpsExpr, UptimalExpr,
};
use super::{Error, Function};
use crate::engine::{Engine, no_value};

/// The highest `n` in `^<n>` and `^[n]`, whose canonical forms are `n` levels deep.
const HIGHEST_POWER: usize = 100_000;

/// One line being evaluated.
pub(super) struct Scope<'a> {
    pub(super) source: &'a str,
    pub(super) engine: &'a mut Engine,
    pub(super) reader: Option<&'a Reader>,
    variables: &'a BTreeMap<String, Object>,
    /// The variables that this line has set so far.
    pub(super) assigned: BTreeMap<String, Object>,
    /// Whether a function was called for which equal values are not interchangeable.
    pub(super) depends_on_form: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        source: &'a str,
        engine: &'a mut Engine,
        variables: &'a BTreeMap<String, Object>,
    ) -> Self {
        Self {
            source,
            engine,
            reader: None,
            variables,
            assigned: BTreeMap::new(),
            depends_on_form: false,
        }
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
                self.assigned.insert(text.clone(), object.clone());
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

    pub(super) fn object(&mut self, expr: &Expr) -> Result<Object, Error> {
        let result = self.engine.store.step().map_err(Error::from);
        result.and_then(|()| deeper(|| self.evaluate(&expr.kind))).map_err(at(expr))
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Value, Error> {
        self.object(expr)?.value(self.engine).map_err(at(expr))
    }

    /// The game as a position, with a part for each term of a sum.
    pub(super) fn position(&mut self, expr: &Expr) -> Result<Position, Error> {
        let mut summands = Vec::new();
        self.add_term(expr, false, &mut summands)?;
        summands.iter().map(|summand| summand.to_position(&mut self.engine.store)).sum()
    }

    fn evaluate(&mut self, kind: &Kind) -> Result<Object, Error> {
        Ok(match kind {
            Kind::Number(number) => Object::Value(self.engine.store.number(dyadic(number))?),
            Kind::Uptimal(uptimal) => Object::Value(self.uptimal(uptimal)?),
            Kind::Tiny { number, subscript } => self.tiny(number, Sign::Positive, subscript)?,
            Kind::Miny { number, subscript } => self.tiny(number, Sign::Negative, subscript)?,
            Kind::Form { left, right } => {
                let (left, right) = (self.options(left)?, self.options(right)?);
                Object::Value(self.engine.store.form(&left, &right)?)
            }
            Kind::Switch(left) => {
                let (left, store) = (self.options(left)?, &mut self.engine.store);
                let right = left
                    .iter()
                    .map(|&option| store.negate(option))
                    .collect::<Result<Vec<_>, _>>()?;
                Object::Value(store.form(&left, &right)?)
            }
            Kind::Negation(expr) => {
                let mut summands = Vec::new();
                self.add_term(expr, true, &mut summands)?;
                self.total(summands)?
            }
            Kind::Sum(terms) => {
                let mut summands = Vec::new();
                self.add_terms(terms, false, &mut summands)?;
                self.total(summands)?
            }
            Kind::Comparison { left, relation, right } => {
                Object::Truth(self.holds(left, *relation, right)?)
            }
            Kind::Shared { parts, whole } => {
                self.statements(parts)?;
                self.object(whole)?
            }
            Kind::Text(text) => Object::Text(text.clone().into()),
            Kind::Name(name) => self.look_up(name)?,
            Kind::Call { name, arguments } => self.call(name, arguments)?,
            Kind::List(items) => {
                Object::List(self.spliced(items)?.into_iter().map(|(object, _)| object).collect())
            }
        })
    }

    fn uptimal(&mut self, UptimalExpr { number, ups, star }: &UptimalExpr) -> Result<Value, Error> {
        let store = &mut self.engine.store;
        let mut compact = Compact::from(number.as_ref().map_or(Dyadic::ZERO, dyadic));
        compact.star = star.clone().unwrap_or_default();
        let (sign, power) = match ups {
            Some(UpsExpr::Power(sign, n)) => (*sign, store.up_power(power(n)?)?),
            Some(UpsExpr::PowerSum(sign, n)) => (*sign, store.up_power_sum(power(n)?)?),
            Some(UpsExpr::Multiple(count)) => {
                return Ok(store.compact(Compact { ups: count.clone(), ..compact })?);
            }
            None => return Ok(store.compact(compact)?),
        };
        let (power, rest) =
            (store.times(sign * dashu_int::IBig::ONE, power)?, store.compact(compact)?);
        Ok(store.add(power, rest)?)
    }

    fn tiny(
        &mut self,
        number: &Option<Number>,
        sign: Sign,
        subscript: &Expr,
    ) -> Result<Object, Error> {
        let (subscript, store) = (self.value(subscript)?, &mut self.engine.store);
        let tiny = store.tiny(subscript)?;
        let tiny = if sign == Sign::Negative { store.negate(tiny)? } else { tiny };
        let number = store.number(number.as_ref().map_or(Dyadic::ZERO, dyadic))?;
        Ok(Object::Value(store.add(number, tiny)?))
    }

    /// The items, with each list among them replaced by its own items.
    fn spliced<'e>(&mut self, exprs: &'e [Expr]) -> Result<Vec<(Object, &'e Expr)>, Error> {
        let mut items = Vec::new();
        for expr in exprs {
            match self.object(expr)? {
                Object::List(list) => {
                    self.engine.store.limits().reserve(&mut items, list.len())?;
                    for item in &*list {
                        self.engine.store.step()?;
                        items.push((item.clone(), expr));
                    }
                }
                item => items.push((item, expr)),
            }
        }
        Ok(items)
    }

    pub(super) fn options(&mut self, exprs: &[Expr]) -> Result<Vec<Value>, Error> {
        let items = self.spliced(exprs)?.into_iter();
        items.map(|(item, expr)| item.value(self.engine).map_err(at(expr))).collect()
    }

    /// Adds a value or a position to the summands, or one for each term of a sum.
    fn add_term(
        &mut self,
        expr: &Expr,
        is_negative: bool,
        summands: &mut Vec<Object>,
    ) -> Result<(), Error> {
        if let Kind::Sum(terms) = &expr.kind {
            return deeper(|| self.add_terms(terms, is_negative, summands));
        }
        let (object, store) = (self.object(expr)?, &mut self.engine.store);
        summands.push(match object {
            Object::Value(value) if is_negative => Object::Value(store.negate(value)?),
            Object::Value(_) => object,
            _ => {
                let position = object.to_position(store).map_err(at(expr))?;
                Object::Position(if is_negative { -position } else { position })
            }
        });
        Ok(())
    }

    fn add_terms(
        &mut self,
        terms: &[SignedExpr],
        is_negative: bool,
        summands: &mut Vec<Object>,
    ) -> Result<(), Error> {
        for SignedExpr { sign, expr } in terms {
            self.add_term(expr, is_negative != (*sign == Sign::Negative), summands)?;
            if let Some(Object::Position(term)) = summands.last()
                && let Some(reason) = term.why_no_value()
            {
                return Err(no_value(reason).or_at(expr.span.clone()));
            }
        }
        Ok(())
    }

    /// A sum of values alone is a value. Any other stays a position.
    fn total(&mut self, summands: Vec<Object>) -> Result<Object, Error> {
        let store = &mut self.engine.store;
        let value =
            |summand: &Object| if let Object::Value(value) = summand { Some(*value) } else { None };
        Ok(match summands.iter().map(value).collect::<Option<Vec<_>>>() {
            Some(values) => Object::Value(store.sum(values)?),
            None => Object::Position(
                summands.iter().map(|summand| summand.to_position(store)).sum::<Result<_, _>>()?,
            ),
        })
    }

    fn holds(&mut self, left: &Expr, relation: Relation, right: &Expr) -> Result<bool, Error> {
        let (g, h) = (self.object(left)?, self.object(right)?);
        let is_equality = matches!(relation, Relation::Equal | Relation::NotEqual);
        let order = match (&g, &h) {
            (Object::Truth(g), Object::Truth(h)) if is_equality => {
                (g == h).then_some(Ordering::Equal)
            }
            (Object::Outcome(g), Object::Outcome(h)) if is_equality => {
                (g == h).then_some(Ordering::Equal)
            }
            (Object::Text(g), Object::Text(h)) if is_equality => {
                (g == h).then_some(Ordering::Equal)
            }
            (Object::Form(g), Object::Form(h)) if is_equality => {
                self.engine.are_misere_equal(g, h)?.then_some(Ordering::Equal)
            }
            (Object::Position(g), Object::Position(h))
                if g.why_no_value().or(h.why_no_value()).is_none() =>
            {
                self.engine.order(g, h)?
            }
            (Object::Outcome(_), other) | (other, Object::Outcome(_)) => {
                let message = "an outcome can only be compared with another, by `==` or `!=`";
                return Err(Error::new(message).with_help(match other {
                    Object::Text(_) => "write `L`, `R`, `N` or `P` without quotes",
                    _ => "the outcomes are `L`, `R`, `N` and `P`, as in `outcome(g) == N`",
                }));
            }
            (Object::Truth(_), Object::Text(_)) | (Object::Text(_), Object::Truth(_)) => {
                let error = Error::new("true or false cannot be compared with text");
                return Err(error.with_help("write `true` or `false` without quotes"));
            }
            (Object::Form(_), _) | (_, Object::Form(_)) => {
                let message = "a misère form can only be compared with another, by `==` or `!=`";
                return Err(Error::new(message).with_help(
                    "write `misere_form(p)` on both sides, or `g + 0` for a value under normal play",
                ));
            }
            _ => {
                let g = g.value(self.engine).map_err(at(left))?;
                let h = h.value(self.engine).map_err(at(right))?;
                self.engine.store.compare(g, h)?
            }
        };
        Ok(is_met(relation, order))
    }

    fn look_up(&mut self, name: &str) -> Result<Object, Error> {
        if let Some(object) = self.assigned.get(name).or_else(|| self.variables.get(name)) {
            return Ok(object.clone());
        }
        let truth = || name.to_lowercase().parse().ok().map(Object::Truth);
        let outcomes = [Outcome::Left, Outcome::Right, Outcome::Next, Outcome::Previous];
        let outcome = || {
            outcomes.into_iter().find(|outcome| outcome.to_string() == name).map(Object::Outcome)
        };
        truth().or_else(outcome).ok_or_else(|| self.unknown(name))
    }

    fn unknown(&self, name: &str) -> Error {
        if let Ok(function) = Function::named(name) {
            let error = Error::new(format!("`{name}` is a function, and needs arguments"));
            return error.with_help(format!("as in `{}`", function.example().0));
        }
        let variables = self.assigned.keys().chain(self.variables.keys()).map(String::as_str);
        let known = variables.chain(Function::all().map(|function| function.name()));
        let help = match (name.parse::<HeapRules>(), closest(name, known)) {
            (Ok(_), _) => format!("rules go in quotes: `heap(\"{name}\", 10)`"),
            (_, Some(known)) => format!("did you mean `{known}`?"),
            (_, None) => format!("give it a value first, as in `{name} = {{1|0}}`"),
        };
        Error::new(format!("there is no variable `{name}`")).with_help(help)
    }

    fn call(&mut self, name: &Name, exprs: &[Expr]) -> Result<Object, Error> {
        let function =
            Function::named(&name.text).map_err(|error| error.or_at(name.span.clone()))?;
        function.check_count(exprs.len())?;
        if let Some(Expr { kind: Kind::Name(rules), span, .. }) = exprs.first()
            && function.takes_rules()
            && rules.parse::<HeapRules>().is_ok()
            && self.look_up(rules).is_err()
        {
            let help = format!("write `{}(\"{rules}\", 10)`", function.name());
            return Err(Error::at(span.clone(), "rules go in quotes").with_help(help));
        }
        let objects = match function.name() {
            // Evaluating its arguments would lose the form or the comparison that was typed.
            "explain" => vec![self.explain(exprs)?],
            _ => exprs.iter().map(|expr| self.object(expr)).collect::<Result<_, _>>()?,
        };
        self.depends_on_form |= function.depends_on_form();
        let Self { source, reader, .. } = *self;
        (function.run)(&mut Call { function, engine: self.engine, reader, source, exprs, objects })
    }
}

/// The position of an expression that uses no variables but its own.
pub(crate) fn position(source: &str, engine: &mut Engine) -> Result<Position, Error> {
    let (statements, variables) = (super::syntax::parse(source)?, BTreeMap::new());
    Ok(Scope::new(source, engine, &variables).last_position(&statements)?.0)
}

pub(super) fn is_met(relation: Relation, order: Option<Ordering>) -> bool {
    match relation {
        Relation::Equal => order.is_some_and(Ordering::is_eq),
        Relation::NotEqual => order.is_none_or(Ordering::is_ne),
        Relation::Less => order.is_some_and(Ordering::is_lt),
        Relation::LessOrEqual => order.is_some_and(Ordering::is_le),
        Relation::Greater => order.is_some_and(Ordering::is_gt),
        Relation::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        Relation::Confused => order.is_none(),
    }
}

fn at(expr: &Expr) -> impl Fn(Error) -> Error {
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
