//! Comparisons, and conditions.

use std::cmp::Ordering;

use upstar_base::deeper;
use upstar_value::{Fate, Outcome};

use super::Error;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::tree::{Connective, Expr, Kind, Relation};
use crate::engine::{other_universe, universe_of};

impl Scope<'_> {
    #[inline]
    pub(super) fn truth(&mut self, expr: &Expr) -> Result<bool, Error> {
        if let Kind::Comparison { left, relation, right } = &expr.kind {
            return self.holds(left, *relation, right).map_err(at(expr));
        }
        self.object(expr)?.truth().map_err(at(expr))
    }

    pub(super) fn joined(
        &mut self,
        connective: Connective,
        operands: &[Expr],
    ) -> Result<bool, Error> {
        let decisive = connective == Connective::Or;
        for operand in operands {
            if self.truth(operand)? == decisive {
                return Ok(decisive);
            }
        }
        Ok(!decisive)
    }

    #[inline]
    pub(super) fn holds(
        &mut self,
        left: &Expr,
        relation: Relation,
        right: &Expr,
    ) -> Result<bool, Error> {
        match (self.object(left)?, self.object(right)?) {
            (Object::Integer(g), Object::Integer(h)) if relation != Relation::In => {
                Ok(is_met(relation, Some(g.cmp(&h))))
            }
            (g, h) => self.relates([(&g, left), (&h, right)], relation),
        }
    }

    #[inline(never)]
    fn relates(
        &mut self,
        sides @ [(g, left), (h, right)]: [(&Object, &Expr); 2],
        relation: Relation,
    ) -> Result<bool, Error> {
        match (relation, g, h) {
            (Relation::In, Object::Text(part), Object::Text(whole)) => Ok(whole.contains(&**part)),
            (Relation::In, _, Object::List(list)) => {
                for member in list.iter() {
                    if self.are_equal([(g, left), (member, right)])? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            (Relation::In, ..) => Err(h.is_not("a list").or_at(right.span.clone())),
            (Relation::Equal, ..) => self.are_equal(sides),
            (Relation::NotEqual, ..) => Ok(!self.are_equal(sides)?),
            _ => Ok(is_met(relation, self.order(sides, false)?)),
        }
    }

    /// How two objects compare as games. If `is_equality`, objects that are no games may be given
    /// too, and are `None` when they differ.
    fn order(
        &mut self,
        sides @ [(g, left), (h, right)]: [(&Object, &Expr); 2],
        is_equality: bool,
    ) -> Result<Option<Ordering>, Error> {
        self.engine.store.step()?;
        if let (Object::Integer(g), Object::Integer(h)) = (g, h) {
            return Ok(Some(g.cmp(h)));
        }
        if is_equality && let Some(is_equal) = self.equality_without_order(sides)? {
            return Ok(is_equal.then_some(Ordering::Equal));
        }
        match (g, h) {
            (Object::Position(form), other) | (other, Object::Position(form))
                if universe_of(form).is_some() && other.is_value() =>
            {
                Err(other_universe())
            }
            (Object::Position(g), Object::Position(h))
                if g.why_no_value().or(h.why_no_value()).is_none() =>
            {
                self.engine.order(g, h)
            }
            (Object::Outcome(_), _) | (_, Object::Outcome(_)) => {
                Err(Error::new("an outcome can only be compared with another, by `==` or `!=`")
                    .with_help("the outcomes are `L`, `R`, `N` and `P`, as in `outcome(g) == N`"))
            }
            (Object::Truth(_), Object::Text(_)) | (Object::Text(_), Object::Truth(_)) => {
                Err(Error::new("true or false cannot be compared with text")
                    .with_help("write `true` or `false` without quotes"))
            }
            (Object::Form(_), _) | (_, Object::Form(_)) => Err(Error::new(
                "a misère form can only be compared with another, by `==` or `!=`",
            )
            .with_help(
                "write `misere_form(p)` on both sides, or `g + 0` for a value under normal play",
            )),
            _ => {
                let g = g.sides(self.engine).map_err(at(left))?;
                let h = h.sides(self.engine).map_err(at(right))?;
                Ok(self.engine.loopy().compare(g, h)?)
            }
        }
    }

    /// Whether two objects are equal, if they are of kinds that have equality but no order.
    fn equality_without_order(
        &mut self,
        [(g, left), (h, right)]: [(&Object, &Expr); 2],
    ) -> Result<Option<bool>, Error> {
        use Object::{Form, List, Outcome, Readout, Text, Truth};
        Ok(Some(match (g, h) {
            (Truth(_), Truth(_))
            | (Outcome(_), Outcome(_))
            | (Text(_), Text(_))
            | (Readout(_), Readout(_)) => g == h,
            (Outcome(outcome), Text(text)) | (Text(text), Outcome(outcome)) => {
                *outcome == outcome_named(text)?
            }
            (Readout(report), Text(text)) | (Text(text), Readout(report)) => report.text == **text,
            // An infinite Smith value is no nimber.
            (Readout(report), other) | (other, Readout(report))
                if other.is_value() && report.text.starts_with('∞') =>
            {
                false
            }
            (List(gs), List(hs)) if gs.len() != hs.len() => false,
            (List(gs), List(hs)) => {
                for (g, h) in gs.iter().zip(hs.iter()) {
                    if !deeper(|| self.are_equal([(g, left), (h, right)]))? {
                        return Ok(Some(false));
                    }
                }
                true
            }
            (Form(g), Form(h)) => self.engine.are_misere_equal(g, h)?,
            _ => return Ok(None),
        }))
    }

    fn are_equal(&mut self, sides: [(&Object, &Expr); 2]) -> Result<bool, Error> {
        Ok(self.order(sides, true)? == Some(Ordering::Equal))
    }
}

/// A text that is no outcome would never be equal to one, and so is surely a slip.
fn outcome_named(text: &str) -> Result<Outcome, Error> {
    let fates = [Fate::Loss, Fate::Draw, Fate::Win];
    let all = fates.map(|left| fates.map(|right| Outcome::from_fates([left, right])));
    all.concat().into_iter().find(|outcome| outcome.to_string().eq_ignore_ascii_case(text.trim())).ok_or_else(|| {
        Error::new(format!("\"{text:.24}\" is no outcome"))
            .with_help("the outcomes are `L`, `R`, `N` and `P`, and with cycles `D` and the likes of `win/draw`")
    })
}

#[inline]
pub(super) fn is_met(relation: Relation, order: Option<Ordering>) -> bool {
    match relation {
        Relation::Equal | Relation::In => order.is_some_and(Ordering::is_eq),
        Relation::NotEqual => order.is_none_or(Ordering::is_ne),
        Relation::Less => order.is_some_and(Ordering::is_lt),
        Relation::LessOrEqual => order.is_some_and(Ordering::is_le),
        Relation::LessOrConfused => order.is_none_or(Ordering::is_lt),
        Relation::Greater => order.is_some_and(Ordering::is_gt),
        Relation::GreaterOrEqual => order.is_some_and(Ordering::is_ge),
        Relation::GreaterOrConfused => order.is_none_or(Ordering::is_gt),
        Relation::Confused => order.is_none(),
    }
}
