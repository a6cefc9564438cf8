//! Games from the user's functions, and tables of their results.

use std::sync::Arc;

use upstar_base::Error;
use upstar_games::{Arguments, games};

use super::Function;
use crate::lang::call::Call;
use crate::lang::defined::DefinedGame;
use crate::lang::object::Object;
use crate::lang::syntax::tree::Definition;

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

pub(super) const TABLES: &[Function] = &[
    Function {
        name: "table",
        parameters: &["f, xs", "f, xs, ys"],
        summary: "The results of a function for each member of a list, or for each pair from two. `csv`, `latex` and `plot` take it. A result that is undefined is left blank.",
        example: ("table(kayles, 3..5)", "n  kayles\n3      *3\n4       *\n5      *4"),
        run: |call| {
            let (function, rows) = (call.function_at(0)?, call.list(1)?);
            let columns = (call.count() > 2).then(|| call.list(2)).transpose()?;
            let table =
                call.scope().table(&function, &rows, columns.as_ref().map(|list| &***list))?;
            Ok(Object::Table(table.into()))
        },
    },
    Function {
        name: "csv",
        parameters: &["table"],
        summary: "A table as comma-separated values. One that a spreadsheet would take for a formula or a date is quoted, with a space first.",
        example: ("csv(table(nim, 1..2, 1..2))", "a\\b,1,2\n1,0,*3\n2,*3,0"),
        run: |call| match &call.objects[0] {
            Object::Table(table) => {
                Ok(Object::report("the text of a file", table.csv().trim_end_matches('\n').into()))
            }
            other => Err(call.blame(0, other.is_not("a table"))),
        },
    },
    Function {
        name: "latex",
        parameters: &["g"],
        summary: "The LaTeX of a value for mathematics mode, of a table as a `tabular`, or of an explanation as paragraphs and tables. It needs `amsmath`.",
        example: ("latex({1/2|^})", r"\{\frac{1}{2} \mid {\uparrow}\}"),
        run: |call| Ok(Object::report("LaTeX", call.objects[0].print(true, call.engine)?)),
    },
    Function {
        name: "observed_period",
        parameters: &["f, n"],
        summary: "The periods that the outcomes and the values of f(0) to f(n) show over the last half of them. Values may climb by a fixed game, the saltus. Nothing is proved.",
        example: (
            "s(n) = {[s(n - 1) for k in [1] if n >= 1] | [s(n - 2) for k in [1] if n >= 2]}; observed_period(s, 9)",
            "Outcomes: period 3 from heap 0: P L N\nValues: period 3 from heap 0: 0 1 {1|0}\nObserved through heap 9, but not proved.",
        ),
        run: |call| {
            let (function, last) = (call.function_at(0)?, call.size(1)?);
            Ok(Object::report(
                "a period",
                call.scope().periods(&function, last as u64)?.to_string(),
            ))
        },
    },
];

fn definition(call: &Call, index: usize) -> Result<Arc<Definition>, Error> {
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
