//! Games whose rules are the user's functions.

use std::sync::Arc;

use upstar_base::Error;
use upstar_games::{Arguments, games};

use super::Function;
use crate::lang::call::Call;
use crate::lang::defined::DefinedGame;
use crate::lang::object::Object;
use crate::lang::syntax::tree::FunctionDefinition;

pub(super) const GAMES: &[Function] = &[
    Function {
        name: "impartial_game",
        parameters: &["f, start"],
        summary: "The game in which either player moves from a state to any in the list that f gives for it. A state is an integer, a text or a list.",
        example: ("halve(n) = [k for k in 0..div(n, 2) if k < n]; impartial_game(halve, 8)", "*4"),
        run: |call| from_functions(call, 1),
    },
    Function {
        name: "partizan_game",
        parameters: &["left, right, start"],
        summary: "The same with a function for each player.",
        example: (
            "l(n) = [n - 1 for k in [1] if n >= 1]; r(n) = [n - 2 for k in [1] if n >= 2]; partizan_game(l, r, 2)",
            "{1|0}",
        ),
        run: |call| from_functions(call, 2),
    },
];

fn definition(call: &Call, index: usize) -> Result<Arc<FunctionDefinition>, Error> {
    match &call.objects[index] {
        Object::Function(definition) if definition.parameters.len() == 1 => Ok(definition.clone()),
        _ => Err(call.error(index, "a function of your own is needed here, with one parameter")
            .with_help("define one such as `f(p) = [[p[1] - 1, p[2]]]`, and give its name. A list holds several numbers.")),
    }
}

fn from_functions(call: &mut Call, count: usize) -> Result<Object, Error> {
    let functions = (0..count).map(|index| definition(call, index)).collect::<Result<_, _>>()?;
    let game = DefinedGame::of(call.function.name, functions, call.engine, call.environment)?;
    game.at(&call.objects[count..], call.limits())
        .map(Object::Position)
        .map_err(|error| call.blame(count, error))
}

/// `heap` with a function for its rules, or with a list of what may be taken.
pub(super) fn heap(call: &mut Call) -> Result<Object, Error> {
    let mut sizes = Vec::new();
    for index in 1..call.count() {
        sizes.push(call.natural(index)?);
    }
    if let Object::List(takes) = call.objects[0].clone() {
        let takes = takes.iter().map(|take| take.natural(call.engine).map(|take| take.to_string()));
        let takes =
            takes.collect::<Result<Vec<_>, _>>().map_err(|error| call.blame_member(error))?;
        call.objects[0] = Object::Text(format!("subtract:{}", takes.join(",")).into());
        return Ok(Object::Position(games::heap(call.arguments().rules()?, sizes)));
    }
    let size = |(index, size)| {
        i64::try_from(size)
            .map(Object::Integer)
            .map_err(|_| call.error(index, "this heap is too large for a function"))
    };
    let heaps = (1..).zip(sizes).map(size).collect::<Result<Vec<_>, _>>()?;
    let game = DefinedGame::of("heap", vec![definition(call, 0)?], call.engine, call.environment)?;
    game.at(&heaps, call.limits()).map(Object::Position)
}
