//! Games on boards.

use upstar_games::games::amazons::Amazons;
use upstar_games::games::clobber::{self, Clobber};
use upstar_games::games::cram::Cram;
use upstar_games::games::domineering::Domineering;
use upstar_games::games::fission::Fission;
use upstar_games::games::king_dirt::{self, KingDirt};
use upstar_games::games::konane::Konane;
use upstar_games::games::nogo::NoGo;
use upstar_games::games::sheep::{self, Sheep};
use upstar_games::rules::{Board, Layout, TextError, on_grid, on_word_or_any_grid};

use super::{Editor, Function, Playable};
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::Object;

pub(super) const BOARDS: &[Playable] = &[
    Function {
        name: "domineering",
        parameters: &["rows, columns", "grid"],
        summary: "Left covers two empty cells (`.`) of a column, and Right two of a row. `#` is blocked.",
        example: ("domineering(\"..|.#|.#\")", "1/2"),
        run: |call| {
            let board = call.board(".#", |_, _| '.')?;
            Ok(on_grid!(&board, grid => Object::of(Domineering::new(grid, &board))))
        },
    }
    .opens_with("3, 4", Editor::Grid),
    Function {
        name: "cram",
        parameters: &["rows, columns", "grid"],
        summary: "Either player covers two empty cells (`.`) that share a side. `#` is blocked.",
        example: ("cram(3, 4)", "*"),
        run: |call| {
            let board = call.board(".#", |_, _| '.')?;
            Ok(on_grid!(&board, grid => Object::of(Cram::new(grid, &board))))
        },
    }
    .opens_with("3, 4", Editor::Grid),
    Function {
        name: "clobber",
        parameters: &["rows, columns", "grid"],
        summary: "A player moves a stone (`x` for Left, `o` for Right) onto an enemy stone beside, above or below it, which is removed. `.` is empty. Rows and columns give a checkerboard with `x` at the top left.",
        example: ("clobber(\"xxo\")", "^"),
        run: |call| Ok(clobber(&call.board("xo.", checkerboard)?, clobber::Kind::Board)),
    }
    .opens_with("3, 4", Editor::Grid),
    Function {
        name: "cannibal_clobber",
        parameters: &["rows, columns", "grid"],
        summary: "As `clobber`, but the stone that is taken may be of either colour.",
        example: ("cannibal_clobber(\"xx|x.\")", "2"),
        run: |call| Ok(clobber(&call.board("xo.", checkerboard)?, clobber::Kind::Cannibal)),
    }
    .opens_with("3, 4", Editor::Grid),
    Function {
        name: "nogo",
        parameters: &["rows, columns", "grid"],
        summary: "A player puts a stone (`x` for Left, `o` for Right) on an empty cell (`.`). As in Go, stones of one colour that share sides form a block; every block must always have an empty cell beside it. `#` is a wall.",
        example: ("nogo(\"x..\")", "*"),
        run: |call| {
            let board = call.board("xo.#", |_, _| '.')?;
            nogo(call, &board, Layout::Square)
        },
    }
    .opens_with("3, 4", Editor::Grid),
    Function {
        name: "amazons",
        parameters: &["grid"],
        summary: "A player moves an amazon (`x` for Left, `o` for Right) like a chess queen, and from there shoots an arrow, also like a queen, which blocks the cell where it lands (`#`). Both pass only over empty cells (`.`).",
        example: ("amazons(\"x..o\")", "+-1"),
        run: |call| {
            let board = call.parse(0, |text| Board::parse(text, "xo.#"))?;
            Ok(on_word_or_any_grid!(&board, grid => Object::of(Amazons::new(grid, &board))))
        },
    }
    .opens_with("\"x..o\"", Editor::Grid),
    Function {
        name: "fission",
        parameters: &["grid"],
        summary: "Left replaces any stone (`x`) by two in the cells above and below it, and Right by two in the cells to its left and right. Both cells must be empty (`.`). `#` is blocked.",
        example: ("fission(\"...|.x.|...\")", "0"),
        run: |call| {
            let board = call.parse(0, |text| Board::parse(text, "x.#"))?;
            Ok(on_word_or_any_grid!(&board, grid => Object::of(Fission::new(grid, &board))))
        },
    }
    .opens_with("\"...|.x.|...\"", Editor::Grid),
    Function {
        name: "konane",
        parameters: &["grid"],
        summary: "A stone (`x` for Left, `o` for Right) jumps along a row or a column over an enemy next to it, into an empty cell (`.`), and the enemy is removed. In the same move it may go on jumping in the same direction. `#` is blocked.",
        example: ("konane(\"xo.o.\")", "1"),
        run: |call| {
            let board = call.parse(0, |text| Board::parse(text, "xo.#"))?;
            Ok(on_word_or_any_grid!(&board, grid => Object::of(Konane::new(grid, &board))))
        },
    }
    .opens_with("\"xo.o.\"", Editor::Grid),
    Function {
        name: "gen_king_dirt",
        parameters: &["text"],
        summary: "King Dirt, written `l,r,m:grid`, where Left has l kings (`x`) in hand and Right has r (`o`). A player places one on any empty cell (`.`), or steps a king to one of the eight cells round it that is empty, which blocks the cell it leaves (`#`). If m is 1 and not 0, a player who can place must.",
        example: ("gen_king_dirt(\"1,0,0:..|.#\")", "3"),
        run: |call| {
            let (numbers, board) = call.parse(0, king_dirt::parse)?;
            Ok(on_word_or_any_grid!(&board, grid => Object::of(KingDirt::new(grid, &board, numbers))))
        },
    }
    .opens_with("\"1,0,0:..|.#\"", Editor::Text),
    Function {
        name: "sheep",
        parameters: &["grid"],
        summary: "Battle Sheep, on rows of numbers: a stack of Left's sheep is positive, one of Right's negative, and 0 is empty. A player takes some but not all sheep of a stack, and slides them in a line as far as they can go over empty cells, one at least. The board is hexagonal: lines run along rows, along columns, and from the upper right to the lower left.",
        example: ("sheep(\"3,0,0|0,0,-1\")", "2"),
        run: |call| {
            let (board, counts) = call.parse(0, sheep::parse)?;
            Ok(on_word_or_any_grid!(&board, grid => Object::of(Sheep::new(grid, &board, &counts))))
        },
    }
    .opens_with("\"3,0,0|0,0,-1\"", Editor::Text),
];

fn checkerboard(row: usize, column: usize) -> char {
    ['x', 'o'][(row + column) % 2]
}

pub(super) fn clobber(board: &Board, kind: clobber::Kind) -> Object {
    on_grid!(board, grid => Object::of(Clobber::new(grid, board, kind)))
}

pub(super) fn nogo(call: &Call, board: &Board, layout: Layout) -> Result<Object, Error> {
    on_grid!(board, grid => NoGo::new(grid, board, layout).map(Object::of)).or_else(|stone| {
        let help = "in NoGo every block of stones has an empty cell beside it";
        let error = TextError::new("this stone's block has no liberty", help);
        call.parse(0, |text| Err(error.at(Board::place_in(text, stone))))
    })
}
