//! Games about which a classic theorem says who wins.

use upstar_games::games::chomp::Chomp;
use upstar_games::games::coins::{Coins, Rule};
use upstar_games::games::cutcake::Cutcake;
use upstar_games::games::hex::Hex;
use upstar_games::games::wythoff::Wythoff;
use upstar_games::rules::Board;

use super::{Editor, Function, Playable};
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const CLASSICS: &[Playable] = &[
    Function {
        name: "wythoff",
        parameters: &["a, b"],
        summary: "Wythoff's game: take any number from one of two heaps, or the same number from \
            both. Outcomes and winning moves come from the golden ratio at any size, and values \
            from search.",
        example: ("outcome(wythoff(1618033, 2618033))", "P"),
        run: |call| Ok(Object::of((Wythoff, [call.natural(0)?, call.natural(1)?]))),
    }
    .opens_with("5, 7", Editor::Pair),
    Function {
        name: "cutcake",
        parameters: &["rows, columns, …"],
        summary: "Left cuts a cake in two between columns, and Right between rows. Each further \
            pair of arguments is another cake.",
        example: ("cutcake(5, 12)", "2"),
        run: cutcake,
    }
    .opens_with("3, 4", Editor::Pair),
    Function {
        name: "coins",
        parameters: &["rule, row"],
        summary: "Either player turns over some of a row of heads (`h`) and tails (`t`), and the \
            rightmost of those must go from heads to tails. In `turtles` a move turns one or two \
            coins, in `mock-turtles` up to three, and in `ruler` any unbroken run.",
        example: ("coins(\"turtles\", \"thhtth\")", "*7"),
        run: |call| {
            let rule = call.parse(0, Rule::parse)?;
            Ok(Object::of(call.parse(1, |text| Coins::parse(rule, text))?))
        },
    }
    .opens_with("\"turtles\", \"thhtth\"", Editor::Strip),
    Function {
        name: "chomp",
        parameters: &["rows, columns", "lengths"],
        summary: "Either player eats a square of a bar with all that are below it and to its \
            right, but never the poisoned square at the top left. A bitten bar is given by the \
            lengths of its rows from the top, as in `\"4 4 2\"`.",
        example: ("chomp(\"3 2\")", "0"),
        run: |call| {
            let bar = match call.count() {
                1 => call.parse(0, Chomp::parse)?,
                _ => Chomp::rectangle(call.size(0)?, call.size(1)?)?,
            };
            Ok(Chomp::in_word(&bar.1).map_or_else(|| Object::of(bar), Object::of))
        },
    }
    .opens_with("3, 4", Editor::Pair),
    Function {
        name: "hex",
        parameters: &["n", "rows, columns", "grid"],
        summary: "The players claim empty cells (`.`): Left (`x`) to join top to bottom, and Right \
            (`o`) to join the sides. A cell touches the four beside it, and those to its upper \
            right and lower left. Hex has outcomes, but no values and no sums. Under \
            `impartial` it has both: whoever completes either connection has moved last.",
        example: ("outcome(hex(\"...|.o.|..x\"))", "R"),
        run: hex,
    }
    .opens_with("3", Editor::Grid),
];

fn cutcake(call: &mut Call) -> Result<Object, Error> {
    let count = call.count();
    if count % 2 == 1 {
        let error = call.error(count - 1, "this cake has rows but no columns");
        return Err(error.with_help("give two sides for each cake, as in `cutcake(5, 12)`"));
    }
    let mut side = |index| match call.natural(index)? {
        side if side.is_zero() => {
            Err(call.error(index, "this cake has no squares").with_help("a side is 1 or more"))
        }
        side => Ok(side),
    };
    let mut cakes = Vec::new();
    for index in (0..count).step_by(2) {
        let (rows, columns) = (side(index)?, side(index + 1)?);
        cakes.push([columns, rows]);
    }
    Ok(Object::of((Cutcake, cakes)))
}

fn hex(call: &mut Call) -> Result<Object, Error> {
    let board = match call.objects[..] {
        [Object::Value(_)] => Board::from_fn([call.size(0)?; 2], |_, _| '.')?,
        _ => call.board(".xo", |_, _| '.')?,
    };
    if board.letters.is_empty() {
        let error = Error::new("the board has no cells");
        return Err(error.with_help("a Hex board has at least one row and one column"));
    }
    Ok(Object::of(Hex::new(&board)))
}
