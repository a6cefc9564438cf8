//! What is to be explained, read from the expression as it was typed.

use super::evaluate::{Scope, is_met};
use super::object::Object;
use super::syntax::tree::{Expr, Kind};
use super::{Error, Evidence};
use crate::explain::{Teacher, Typed};
use crate::position::Question;
use crate::value::{Player, Value};

impl Scope<'_> {
    /// The result of `explain` with these arguments, of which there are one or two.
    pub(super) fn explain(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let explanation = match (exprs, &exprs[0].kind) {
            ([g, h], _) => {
                let games = [self.compared(g)?, self.compared(h)?];
                Teacher::explain(self.engine, |it| it.comparison(games, None))
            }
            (_, Kind::Comparison { left, relation, right }) => {
                let games = [self.compared(left)?, self.compared(right)?];
                let holds = is_met(*relation, self.engine.store.compare(games[0], games[1])?);
                let statement = (&self.source[exprs[0].span.clone()], holds);
                Teacher::explain(self.engine, |it| it.comparison(games, Some(statement)))
            }
            _ => match self.typed(&exprs[0])? {
                Some(form) => Teacher::explain(self.engine, |it| it.reduction(&form)),
                None => {
                    let position = self.position(&exprs[0])?;
                    let evidence = Evidence { explanation: true, strategy: false };
                    let answer =
                        self.answer(&exprs[0], &position, Question::default(), evidence)?;
                    answer.explanation.expect("it was asked for")
                }
            },
        };
        match explanation.stopped {
            Some(stop) => Err(stop.into()),
            None => Ok(Object::Report { kind: "an explanation", text: explanation.to_string() }),
        }
    }

    /// One side of a comparison. Misère forms are compared by another rule than is explained.
    fn compared(&mut self, expr: &Expr) -> Result<Value, Error> {
        let value = match self.object(expr)? {
            Object::Form(_) => {
                Err(Error::new("`explain` compares under normal play, but this is a misère form")
                    .with_help("compare forms without `explain`, or write `g + 0` for the value"))
            }
            object => object.value(self.engine),
        };
        value.map_err(|error| error.or_at(expr.span.clone()))
    }

    /// The options of an expression that is written as a form.
    pub(super) fn typed(&mut self, expr: &Expr) -> Result<Option<Typed>, Error> {
        let mut typed = Typed::default();
        match &expr.kind {
            Kind::Form { left, right } => {
                typed.options = [self.side(left, &mut typed)?, self.side(right, &mut typed)?];
            }
            Kind::Switch(left) => {
                for option in self.side(left, &mut typed)? {
                    typed.options[Player::Left].push(option);
                    typed.options[Player::Right].push(self.engine.store.negate(option)?);
                }
            }
            _ => return Ok(None),
        }
        Ok(Some(typed))
    }

    fn side(&mut self, exprs: &[Expr], typed: &mut Typed) -> Result<Vec<Value>, Error> {
        let mut options = Vec::new();
        for expr in exprs {
            let values = self.options(std::slice::from_ref(expr))?;
            let is_plain = matches!(expr.kind, Kind::Number(_) | Kind::Uptimal(_) | Kind::List(_));
            if let (&[value], false) = (&values[..], is_plain) {
                typed.compounds.push((self.source[expr.span.clone()].into(), value));
            }
            options.extend(values);
        }
        Ok(options)
    }
}
