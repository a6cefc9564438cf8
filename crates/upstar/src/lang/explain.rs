//! What is to be explained, read from the expression as it was typed.

use upstar_value::{Player, Value};

use super::Error;
use super::compare::is_met;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Expr, Kind, Relation};
use crate::engine::{Engine, Question};
use crate::explain::{Explainer, Typed};
use crate::{Answer, Evidence, Position};

impl Scope<'_> {
    /// The result of `explain` with these arguments, of which there are one or two.
    pub(super) fn explain(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let explanation = match (exprs, &exprs[0].kind) {
            ([g, h], _) => {
                let games = [self.compared(g)?, self.compared(h)?];
                Explainer::explain(self.engine, |explainer| explainer.comparison(games, None))
            }
            (_, Kind::Comparison { left, relation, right }) if *relation != Relation::In => {
                let games = [self.compared(left)?, self.compared(right)?];
                let holds = is_met(*relation, self.engine.store.compare(games[0], games[1])?);
                let statement = (&self.source[exprs[0].span.clone()], holds);
                Explainer::explain(self.engine, |explainer| {
                    explainer.comparison(games, Some(statement))
                })
            }
            _ => match self.typed(&exprs[0])? {
                Some(form) => {
                    Explainer::explain(self.engine, |explainer| explainer.reduction(&form))
                }
                None => {
                    let position = match exprs[0].kind {
                        Kind::Sum(_) => self.position(&exprs[0])?,
                        _ => self.normal(&exprs[0], |object, engine| {
                            object.to_position(&mut engine.store)
                        })?,
                    };
                    let evidence = Evidence { explanation: true, strategy: false };
                    let answer =
                        self.answer(&exprs[0], &position, Question::default(), evidence)?;
                    answer.explanation.expect("it was asked for")
                }
            },
        };
        match explanation.stopped {
            Some(stop) => Err(stop.into()),
            None => Ok(Object::Explanation(explanation.into())),
        }
    }

    /// Solves the position that `expr` gave. An explanation starts with how a typed form reduces.
    pub(super) fn answer(
        &mut self,
        expr: &Expr,
        position: &Position,
        question: Question,
        evidence: Evidence,
    ) -> Result<Answer, Error> {
        let form = if evidence.explanation { self.typed(expr)? } else { None };
        let answer = self.engine.answer_with_form(position, form, question, evidence);
        answer.map_err(
            |error| if error.stop().is_some() { error } else { error.or_at(expr.span.clone()) },
        )
    }

    fn compared(&mut self, expr: &Expr) -> Result<Value, Error> {
        self.normal(expr, |object, engine| object.value(engine))
    }

    /// Reads a game, but refuses a misère form, which follows other rules than are explained.
    fn normal<T>(
        &mut self,
        expr: &Expr,
        read: fn(Object, &mut Engine) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let game = match self.object(expr)? {
            Object::Form(_) => {
                Err(Error::new("`explain` reasons under normal play, but this is a misère form")
                    .with_help("use `solve --misere --explain`, or write `g + 0` for normal play"))
            }
            object => read(object, self.engine),
        };
        game.map_err(|error| error.or_at(expr.span.clone()))
    }

    /// The options of an expression that is written as a form.
    pub(super) fn typed(&mut self, expr: &Expr) -> Result<Option<Typed>, Error> {
        // A loopy form has no reduction to tell. Any other error comes again when the whole is read.
        self.short_form(expr)
            .or_else(|error| if error.stop().is_some() { Err(error) } else { Ok(None) })
    }

    fn short_form(&mut self, expr: &Expr) -> Result<Option<Typed>, Error> {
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
            let values = self.object(expr)?.values(self.engine).map_err(at(expr))?;
            let is_plain = matches!(expr.kind, Kind::Number(_) | Kind::Uptimal(_) | Kind::List(_));
            if let (&[value], false) = (&values[..], is_plain) {
                typed.compounds.push((self.source[expr.span.clone()].into(), value));
            }
            options.extend(values);
        }
        Ok(options)
    }
}
