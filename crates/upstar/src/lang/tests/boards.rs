//! Small positions of the games on boards and strips.

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_games::games::nogo::NoGo;
use upstar_games::games::testing::any_board;
use upstar_games::rules::{Board, Grid, Layout};

use super::games::Samples;
use crate::lang::Calculator;

type Sample = (&'static str, BoxedStrategy<String>);

fn calls(name: &'static str, texts: impl Strategy<Value = String> + 'static) -> Sample {
    (name, texts.prop_map(move |text| format!("{name}(\"{text}\")")).boxed())
}

fn boards(name: &'static str, letters: &'static str, cells: usize) -> Sample {
    calls(name, any_board(letters, cells))
}

/// The board, less stones of blocks that have no liberty.
pub(super) fn with_liberties(text: String) -> String {
    let mut board = Board::parse(&text, "xo.#").unwrap();
    while let Err(stone) = NoGo::new(Grid::<u64>::new(&board), &board, Layout::Square) {
        board.letters[stone] = '.';
    }
    board.to_string()
}

fn pasture(board: String) -> String {
    let stack = |letter| match letter {
        '|' => "|".into(),
        'a'..='e' => format!("-{} ", letter as u8 - b'a' + 1),
        _ => format!("{letter} "),
    };
    board.chars().map(stack).collect()
}

pub(super) fn samples() -> Samples {
    let king_dirt = ("(0,0|0,0|0,1|1,0|1,1|2,0),[01]", any_board("...##xo", 8));
    vec![
        boards("domineering", "....#", 12),
        boards("cram", "....#", 10),
        boards("clobber", "xxoo.", 9),
        boards("cannibal_clobber", "xxoo.", 6),
        calls("nogo", any_board("...xxoo#", 10).prop_map(with_liberties)),
        boards("amazons", "...##xo", 8),
        boards("fission", "......xx#", 20),
        boards("konane", ".....xxxooo#", 18),
        calls("gen_king_dirt", king_dirt.prop_map(|(numbers, board)| format!("{numbers}:{board}"))),
        calls("sheep", any_board("0000000123abc", 9).prop_map(pasture)),
        calls(
            "sheep",
            "[0]{0,4}(4|5|30{0,3}2)0{1,5}[bcd]0{7}".prop_map(|it| {
                pasture(
                    format!("{it:0<16}").as_bytes()[..16]
                        .chunks(4)
                        .map(String::from_utf8_lossy)
                        .collect::<Vec<_>>()
                        .join("|"),
                )
            }),
        ),
        calls("toads", "[tf.]{0,9}"),
        calls("gen_toads", "(1,[123]|2,[23]|3,3),[01239],[01]:[xo.]{0,8}"),
        calls("elephants", "[xo.]{0,10}"),
        calls("toppling_dominoes", "[xo#]{0,7}"),
        calls("clobber_1xn", "[xo]{0,5}[xo.]{0,5}"),
        calls("nogo_1xn", "[xo.]{0,11}".prop_map(with_liberties)),
    ]
}

#[test]
fn any_line_ending_ends_a_row() {
    for (function, rows) in [("domineering", ["...", "..#"]), ("sheep", ["3 0", "0 -2"])] {
        let value = |end| {
            let mut calculator = Calculator::new();
            calculator.set_text("g", rows.join(end) + end);
            calculator.evaluate(&format!("{function}(g)"), &Limits::new()).unwrap()
        };
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(value(end), value("|"));
        }
    }
}
