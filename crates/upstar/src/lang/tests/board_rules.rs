//! The games on boards and strips: known values, the names of moves, errors and large boards.

use proptest::prelude::*;
use upstar_games::rules::Board;
use upstar_games::testing::{any_board, with_liberties};
use upstar_value::Player;

use super::games::read;
use super::{error, eval};
use crate::engine::Engine;

/// The values are CGSuite's, or can be checked by hand.
#[test]
fn positions_have_their_known_values() {
    for (source, value) in [
        ("cram(4, 5)", "*2"),
        ("clobber('oooxxox')", "{0,v*|0,*}"),
        ("clobber('XOXO|XXX.')", "{^3|0}"),
        ("impartial(clobber(3, 3))", "*"),
        ("impartial(clobber_1xn('xoxoxoxo'))", "*2"),
        ("cannibal_clobber('ooo.xx')", "-1"),
        ("outcome(nogo(3, 3))", "N"),
        ("outcome(nogo_1xn('....'))", "P"),
        ("amazons('#x..|o.##')", "{2|*,+-1}"),
        ("amazons('.o#|#x.|.#.')", "1/4"),
        // A defective territory.
        ("amazons('.#.|#x#')", "1"),
        ("fission('..x..|...xx|..x..|#....')", "{2|-1v}"),
        ("konane('xo.|...')", "1"),
        ("konane('.xo.')", "*"),
        ("outcome(gen_king_dirt('1,1,1:X.O|...|..#'))", "P"),
        ("sheep('0, 3 | 0, 0')", "2"),
        ("sheep('2, 1 | 1, 0')", "0"),
        ("sheep('1, -2 | 0, 1')", "-1"),
        ("toads('t.ftttf.')", "*"),
        ("toads('.t.t.t..f')", "5"),
        ("gen_toads('1,1,2,1:xxo.')", "1"),
        ("impartial(elephants('....OXO.....X......X.XOX..O...O...O.XXO.'))", "*"),
        ("toppling_dominoes('xooxxo')", "+-{*,^}"),
        ("toppling_dominoes('oxxx#')", "{0,{2|0}|0}"),
    ] {
        assert_eq!(eval(source), value, "{source}");
    }
}

#[test]
fn moves_have_their_codes() {
    for (source, player, expected) in [
        ("cram(2, 2)", Player::Left, "a1-a2 a1-b1 a2-b2 b1-b2"),
        ("cannibal_clobber('xx|xo')", Player::Left, "a1-a2 a1-b1 a2-a1 a2-b2 b1-a1 b1-b2"),
        ("clobber_1xn('.xox')", Player::Right, "3-2 3-4"),
        ("nogo('x.|..')", Player::Right, "a2_O b1_O b2_O"),
        ("impartial(nogo_1xn('x..'))", Player::Left, "2_X 3_O 3_X"),
        ("amazons('x..')", Player::Left, "a1-b1-a1 a1-b1-c1 a1-c1-a1 a1-c1-b1"),
        ("impartial(fission('...|.x.|...'))", Player::Right, "b2_H b2_V"),
        ("konane('xo.o.')", Player::Left, "a1-c1 a1-e1"),
        ("gen_king_dirt('0,1,0:o.')", Player::Right, "a1-b1 b1_O"),
        ("gen_king_dirt('0,1,1:o.')", Player::Right, "b1_O"),
        ("sheep('-3,0,0')", Player::Right, "a1-c1-1 a1-c1-2"),
        ("gen_toads('2,3,2,0:xoo.x....')", Player::Left, "1-4 5-7 5-8"),
        ("toppling_dominoes('x#o')", Player::Left, "1L 1R 2L 2R"),
    ] {
        let mut engine = Engine::new();
        let position = read(source, &mut engine);
        let moves = position.moves(player, &mut engine.store).unwrap();
        let mut codes: Vec<String> = moves.map(|step| step.name.code).collect();
        codes.sort();
        assert_eq!(codes.join(" "), expected, "{source}");
    }
}

#[test]
fn errors_point_at_the_place() {
    for (source, place, words) in [
        ("nogo('x. | oX | xx')", "o", "no liberty"),
        ("nogo_1xn('…ox')", "x", "no liberty"),
        ("toads('tx.f')", "x", "one of `t`, `f`, `.`"),
        ("elephants('x.|.o')", "|", "only one row"),
        ("gen_toads('x..o')", "'x..o'", "4 numbers"),
        ("gen_toads('1,1:x..o')", "1,1:", "not 2"),
        ("gen_toads('3,2,1,0:x..o')", "3,2,1,0", "shortest first"),
        ("gen_toads('1,1,1,0:x.#o')", "#", "not a cell"),
        ("gen_king_dirt('1,1,7:..')", "7", "from 0 to 1"),
        ("gen_king_dirt('1,é,0:..')", "é", "not a number"),
        ("sheep('0,2|0,-51')", "-51", "at most 50"),
        ("sheep('0,2|0,1,1')", "0,1,1", "row 2 has length 3"),
    ] {
        let (found, message) = error(source);
        assert!(found == place && message.contains(words), "{source}: {found}: {message}");
    }
}

/// The board with margins of `filler`: above, to the left, below and to the right.
fn framed(text: &str, [top, left, bottom, right]: [usize; 4], filler: char) -> Board {
    let board = Board::parse(text, "xo.#").unwrap();
    let size = [top + board.rows + bottom, left + board.columns + right];
    let letter = |row: usize, column: usize| {
        let (row, column) = (row.wrapping_sub(top), column.wrapping_sub(left));
        let inside = row < board.rows && column < board.columns;
        if inside { board.letters[row * board.columns + column] } else { filler }
    };
    Board::from_fn(size, letter).unwrap()
}

proptest! {
    #![proptest_config(upstar_base::seeded(40))]

    /// Larger boards have other strides, and other kinds of sets.
    #[test]
    fn a_frame_changes_no_value(
        text in any_board("....xxoo#", 9).prop_map(with_liberties),
        margins in [0..6usize, 0..6usize, 0..6usize, 0..6usize],
    ) {
        let stones = text.replace('#', ".");
        let sheep = |board: &str| board.replace('.', "0 ").replace('#', "1 ").replace('x', "3 ").replace('o', "-2 ");
        let large = framed(&text, margins, '#').to_string();
        for (start, small, large) in [
            ("nogo('", text.clone(), large.clone()),
            ("amazons('", text.clone(), large.clone()),
            ("konane('", text.clone(), large.clone()),
            ("gen_king_dirt('1,0,1:", text.clone(), large.clone()),
            ("fission('", text.replace('o', "."), large.replace('o', ".")),
            ("sheep('", sheep(&text), sheep(&large)),
            ("cannibal_clobber('", stones.clone(), framed(&stones, margins, '.').to_string()),
        ] {
            prop_assert_eq!(eval(&format!("{start}{small}')")), eval(&format!("{start}{large}')")), "{}", start);
        }
    }

    /// Pieces that face the near end of the strip, packed, never move.
    #[test]
    fn stuck_pieces_change_no_value(
        start in r"gen_toads\('1,[12],[0129],0:",
        strip in r"[xo.]{0,8}",
        stuck in 50..70usize,
    ) {
        let long = format!("{start}{}{strip}')", "o".repeat(stuck));
        prop_assert_eq!(eval(&format!("{start}{strip}')")), eval(&long));
    }
}

#[test]
fn any_line_ending_ends_a_row() {
    for (function, rows) in [("domineering", ["...", "..#"]), ("sheep", ["3 0", "0 -2"])] {
        let position = |end| {
            let text = super::Datum::Text(rows.join(end) + end);
            format!(
                "{:?}",
                super::Calculator::new().call(function, &[text], &Default::default()).unwrap()
            )
        };
        for end in ["\n", "\r\n", "\r"] {
            assert_eq!(position(end), position("|"));
        }
    }
}
