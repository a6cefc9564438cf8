//! Who wins, and why.

use upstar_base::Error;

use super::Function;
use crate::engine::{Convention, Engine};
use crate::lang::object::Object;

pub(super) const OUTCOMES: &[Function] = &[
    Function {
        name: "outcome",
        parameters: &["g"],
        summary: "Who wins: `L` (Left), `R` (Right), `N` (whoever starts) or `P` (whoever does not). Where play can go on for ever, `D` is a draw, and `win/draw` gives Left's and Right's results.",
        example: ("outcome(nim(1, 2, 3))", "P"),
        run: |call| {
            let position = call.position(0)?;
            call.engine.who_wins(&position, Convention::Normal).map(Object::Outcome)
        },
    },
    Function {
        name: "explain",
        parameters: &["g", "g, h"],
        summary: "The reasoning, step by step: how a form in braces reduces, why a position is won or lost, or how two games compare and which game tells them apart. It takes a comparison too, as in `explain(^ > *)`.",
        example: (
            "explain({0|*})",
            "No option of {0|*} is dominated or reversible, so it is the canonical form, written ^.",
        ),
        // The evaluator has turned the arguments, as typed, into their explanation.
        run: |call| match call.objects.swap_remove(0) {
            explanation @ Object::Explanation(_) => Ok(explanation),
            _ => Err(Error::new("`explain` needs its arguments as they were typed")),
        },
    },
    Function {
        name: "impartial",
        parameters: &["p"],
        summary: "The position with either player allowed to make either player's moves.",
        example: ("impartial(domineering(4, 5))", "*2"),
        run: |call| call.of_position(Engine::share_moves).map(Object::Position),
    },
];
