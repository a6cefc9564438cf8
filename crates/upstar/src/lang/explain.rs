//! What is to be explained, read from the expression as it was typed.

use super::Error;
use super::evaluate::{Scope, is_met};
use super::object::Object;
use super::syntax::tree::{Expr, Kind};
use crate::explain::{Explanation, Teacher, Typed};
use crate::position::{Position, Question, Solution};
use crate::value::{Player, Value};

impl Scope<'_> {
    /// The result of `explain` with these arguments, of which there are one or two.
    pub(super) fn explain(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let explanation = match (exprs, &exprs[0].kind) {
            ([g, h], _) => {
                let games = [self.value(g)?, self.value(h)?];
                Teacher::explain(self.engine, |it| it.comparison(games, None))
            }
            (_, Kind::Comparison { left, relation, right }) => {
                let games = [self.value(left)?, self.value(right)?];
                let holds = is_met(*relation, self.engine.store.compare(games[0], games[1])?);
                let statement = (&self.source[exprs[0].span.clone()], holds);
                Teacher::explain(self.engine, |it| it.comparison(games, Some(statement)))
            }
            _ => match self.typed(&exprs[0])? {
                Some(form) => Teacher::explain(self.engine, |it| it.reduction(&form)),
                None => {
                    let position = self.position(&exprs[0])?;
                    self.explain_solution(&exprs[0], &position, Question::default())?.1
                }
            },
        };
        match explanation.stopped {
            Some(stop) => Err(stop.into()),
            None => Ok(Object::Report { kind: "an explanation", text: explanation.to_string() }),
        }
    }

    /// Solves the position that `expr` gave.
    pub(super) fn explain_solution(
        &mut self,
        expr: &Expr,
        position: &Position,
        question: Question,
    ) -> Result<(Solution, Explanation), Error> {
        let form = self.typed(expr)?;
        let (solution, openings) = position.solve_with_openings(question, self.engine)?;
        let explanation = Teacher::explain(self.engine, |teacher| {
            form.iter().try_for_each(|form| teacher.reduction(form))?;
            teacher.solution(position, question.convention(), &openings)
        });
        Ok((solution, explanation))
    }

    /// The options of an expression that is written as a form.
    fn typed(&mut self, expr: &Expr) -> Result<Option<Typed>, Error> {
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
