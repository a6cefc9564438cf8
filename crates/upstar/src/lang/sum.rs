//! What `+` and `-` make of their terms: an integer, a value, a position, a list or a text.

use dashu_int::Sign;
use upstar_base::deeper;
use upstar_games::Position;

use super::Error;
use super::environment::Objects;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Expr, Kind, SignedExpr};
use crate::engine::no_value;

impl Scope<'_> {
    /// The game as a position, with a part for each term of a sum.
    pub(super) fn position(&mut self, expr: &Expr) -> Result<Position, Error> {
        let mut summands = Objects::new();
        self.add_term(expr, false, &mut summands)?;
        let terms = summands.iter().map(|summand| summand.to_position(&mut self.engine.store));
        terms.sum::<Result<_, _>>().map_err(at(expr))
    }

    /// Small integers are added as they come, until a term is anything else.
    #[inline(never)]
    pub(super) fn sum(&mut self, terms: &[SignedExpr]) -> Result<Object, Error> {
        let mut total = 0i64;
        for (index, SignedExpr { sign, expr }) in terms.iter().enumerate() {
            let object = self.object(expr)?;
            let next = match (&object, sign) {
                (&Object::Integer(term), Sign::Positive) => total.checked_add(term),
                (&Object::Integer(term), Sign::Negative) => total.checked_sub(term),
                _ => None,
            };
            let Some(next) = next else { return self.rest_of_sum(terms, index, total, object) };
            total = next;
        }
        Ok(Object::Integer(total))
    }

    /// The sum whose terms before `index` add up to `total`, and whose next term has given `object`.
    #[inline(never)]
    fn rest_of_sum(
        &mut self,
        terms: &[SignedExpr],
        index: usize,
        total: i64,
        object: Object,
    ) -> Result<Object, Error> {
        let (mut summands, SignedExpr { sign, expr }) = (Objects::new(), &terms[index]);
        summands.extend((index > 0).then_some(Object::Integer(total)));
        summands.push(self.term(object, *sign == Sign::Negative, expr)?);
        check_summand(&summands, expr)?;
        self.add_terms(&terms[index + 1..], false, &mut summands)?;
        self.total(&summands)
    }

    pub(super) fn negation(&mut self, expr: &Expr) -> Result<Object, Error> {
        let mut summands = Objects::new();
        self.add_term(expr, true, &mut summands)?;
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
            let values = summands.iter().map(|summand| summand.value(self.engine));
            let values = values.collect::<Result<Vec<_>, _>>()?;
            return Ok(Object::Value(self.engine.store.sum(values)?).normalised(&self.engine.store));
        }
        let terms = summands.iter().map(|summand| summand.to_position(&mut self.engine.store));
        Position::checked_sum(terms.collect::<Result<_, _>>()?).map(Object::Position)
    }
}

/// Refuses the last summand, which `expr` gave, if it cannot be added to the others.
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
