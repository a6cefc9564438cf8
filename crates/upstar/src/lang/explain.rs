//! What is to be explained, read from the expression as it was typed.

use upstar_base::Span;
use upstar_value::{Player, Value};

use super::Error;
use super::compare::is_met;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Expr, Kind, Relation};
use crate::engine::Question;
use crate::explain::{Explainer, Explanation, Typed};
use crate::{Answer, Evidence, Position};

impl Scope<'_> {
    /// The result of `explain` with these arguments, of which there are one or two.
    pub(super) fn explain(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let explanation = match exprs {
            [g, h] => self.explain_comparison([g, h], None)?,
            [Expr { span, kind: Kind::Comparison { left, relation, right } }]
                if *relation != Relation::In =>
            {
                self.explain_comparison([left, right], Some((span, *relation)))?
            }
            _ => self.explain_game(&exprs[0])?,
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

    /// `statement` is the place and the relation of a comparison, if one was typed.
    fn explain_comparison(
        &mut self,
        exprs: [&Expr; 2],
        statement: Option<(&Span, Relation)>,
    ) -> Result<Explanation, Error> {
        let mut value = |expr| self.under_normal_play(expr)?.value(self.engine).map_err(at(expr));
        let [g, h] = [value(exprs[0])?, value(exprs[1])?];
        let statement = match statement {
            Some((span, relation)) => Some((
                &self.source[span.clone()],
                is_met(relation, self.engine.store.compare(g, h)?),
            )),
            None => None,
        };
        Ok(Explainer::explain(self.engine, |explainer| explainer.comparison([g, h], statement)))
    }

    /// How a typed form reduces, or else who wins.
    fn explain_game(&mut self, expr: &Expr) -> Result<Explanation, Error> {
        if let Some(form) = self.typed(expr)? {
            return Ok(Explainer::explain(self.engine, |explainer| explainer.reduction(&form)));
        }
        let position = match expr.kind {
            Kind::Sum(_) => self.position(expr)?,
            _ => self
                .under_normal_play(expr)?
                .to_position(&mut self.engine.store)
                .map_err(at(expr))?,
        };
        let evidence = Evidence { explanation: true, strategy: false };
        let answer = self.answer(expr, &position, Question::default(), evidence)?;
        Ok(answer.explanation.expect("it was asked for"))
    }

    /// Evaluates a game, but refuses a misère form, which follows other rules than are explained.
    fn under_normal_play(&mut self, expr: &Expr) -> Result<Object, Error> {
        let object = self.object(expr)?;
        if let Object::Form(_) = object {
            let message = "`explain` reasons under normal play, but this is a misère form";
            return Err(Error::at(expr.span.clone(), message)
                .with_help("use `solve --misere --explain`, or write `g + 0` for normal play"));
        }
        Ok(object)
    }

    /// The options of an expression that is written as a form.
    fn typed(&mut self, expr: &Expr) -> Result<Option<Typed>, Error> {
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
