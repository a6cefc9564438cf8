//! A solution, with whatever evidence was asked for.

use upstar_base::Stop;

use super::Error;
use super::evaluate::Scope;
use super::syntax::tree::Expr;
use crate::explain::{Explanation, Teacher};
use crate::position::{LARGEST_HEAP, Position, Question, Refusal, Solution, Strategy};

/// What to give beside a solution. The default is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Evidence {
    /// The reasoning, step by step.
    pub explanation: bool,
    /// A strategy that bears the solution out. A position that has no
    /// [`PlainRules`](crate::position::PlainRules), or a heap above a million, is refused at once.
    pub strategy: bool,
}

/// A solution with its evidence. A limit that comes once the winner is known cuts only that short.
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

impl Scope<'_> {
    /// Solves the position that `expr` gave.
    pub(super) fn answer(
        &mut self,
        expr: &Expr,
        position: &Position,
        question: Question,
        evidence: Evidence,
    ) -> Result<Answer, Error> {
        if evidence.strategy {
            position.can_be_certified().map_err(|it| refused(it).or_at(expr.span.clone()))?;
        }
        let form = if evidence.explanation { self.typed(expr)? } else { None };
        let (solution, openings) = position.solve_with_openings(question, self.engine)?;
        let explanation = evidence.explanation.then(|| {
            Teacher::explain(self.engine, |teacher| {
                form.iter().try_for_each(|form| teacher.reduction(form))?;
                teacher.solution(position, question.convention(), &openings)
            })
        });
        let strategy = evidence.strategy.then(|| {
            position.with_heaps_joined().strategy(&solution, question.convention(), self.engine)
        });
        Ok(Answer { solution, explanation, strategy })
    }
}

fn refused(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Value(part) => {
            Error::new(format!("part {} is a value, and the checker knows only games", part + 1))
                .with_help("write `nim(2)` for `*2`, or draw the game with `game_graph`")
        }
        Refusal::Rules(part) => {
            Error::new(format!("the checker does not know the rules of part {}", part + 1))
                .with_help(
                    "a strategy can be certified for heap games, `domineering`, `cram` and \
                     `game_graph`, and for their sums and negatives",
                )
        }
        Refusal::LargeHeap => Error::new(format!("the checker takes no heap above {LARGEST_HEAP}"))
            .with_help(
                "a strategy answers every move; for larger heaps, certify the game's period",
            ),
    }
}
