use std::collections::HashMap;

use proptest::prelude::*;

use super::*;
use crate::testing::any_board;

/// By flood fill, from the definition.
fn has_connected(board: &Board, player: Player) -> bool {
    let (rows, columns) = (board.rows as isize, board.columns as isize);
    let mut seen: Vec<(isize, isize)> =
        (-1..=rows.max(columns)).map(|place| player.pick((-1, place), (place, -1))).collect();
    let mut waiting = seen.clone();
    while let Some((r, c)) = waiting.pop() {
        for (r, c) in
            [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1), (r - 1, c + 1), (r + 1, c - 1)]
        {
            let is_own = (0..rows).contains(&r)
                && (0..columns).contains(&c)
                && board.letters[(r * columns + c) as usize] == player.pick('x', 'o');
            if is_own && !seen.contains(&(r, c)) {
                seen.push((r, c));
                waiting.push((r, c));
            }
        }
    }
    seen.iter().any(|&(r, c)| player.pick(r == rows - 1 && r >= 0, c == columns - 1 && c >= 0))
}

type Known = HashMap<(Vec<char>, Player), bool>;

/// Plays on until the board is full, which changes no winner.
fn plain_wins(board: &Board, player: Player, known: &mut Known) -> bool {
    if !board.letters.contains(&'.') {
        return has_connected(board, player);
    }
    let key = (board.letters.clone(), player);
    if !known.contains_key(&key) {
        let wins =
            (0..board.letters.len()).filter(|&cell| board.letters[cell] == '.').any(|cell| {
                let mut option = board.clone();
                option.letters[cell] = player.pick('x', 'o');
                !plain_wins(&option, !player, known)
            });
        known.insert(key.clone(), wins);
    }
    known[&key]
}

proptest! {
    #![proptest_config(upstar_base::seeded(150))]

    #[test]
    fn decisions_agree_with_plain_search(
        text in prop_oneof![any_board("..xo", 12), r"[.xo]{4}(\|[.xo]{4}){3}", r"[.xo]{3}(\|[.xo]{3}){3}"],
    ) {
        let board = Board::parse(&text, ".xo").unwrap();
        let ((hex, stones), known) = (Hex::new(&board), &mut Known::new());
        let is_over = Player::BOTH.into_iter().any(|player| has_connected(&board, player));
        for player in Player::BOTH {
            let (wins, store) = (plain_wins(&board, player, known), &mut Store::new());
            let Decision { fate, option, .. } = hex.decide(&stones, player, store)?.unwrap();
            prop_assert_eq!((fate, option.is_some()), (wins.into(), wins && !is_over));
            if let Some([x, o]) = option {
                let after = hex.field.grid.write(&[(&x, 'x'), (&o, 'o')], '.');
                prop_assert!(!plain_wins(&after, !player, known));
            }
            if !is_over {
                let cell = search::winning_cell(&hex.field, &stones, player, store)?;
                prop_assert_eq!(cell.is_some(), wins);
            }
        }
    }

    #[test]
    fn the_pairing_wins_against_any_play(
        size in [1..9usize, 1..9usize].prop_filter("oblong", |[rows, columns]| rows != columns),
        choices in prop::collection::vec(any::<prop::sample::Index>(), 32),
    ) {
        let (hex, mut stones) = Hex::new(&Board::from_fn(size, |_, _| '.').unwrap());
        let owner = if size[0] < size[1] { Player::Left } else { Player::Right };
        for choice in choices {
            let options: Vec<_> = hex.options(&stones, !owner).into_iter().collect();
            if !options.is_empty() {
                let reply = hex.decide(choice.get(&options), owner, &mut Store::new())?.unwrap();
                prop_assert_eq!((reply.fate, reply.method), (Fate::Win, Method::Pairing));
                stones = reply.option.unwrap();
            }
        }
        prop_assert_eq!(hex.winner(&stones), Some(owner));
    }
}

/// The counts guard the speed, and are the same on every machine.
#[test]
fn empty_boards_are_won_at_little_cost() {
    for (side, most_nodes) in [(4, 300), (5, 2_500)] {
        let (hex, stones) = Hex::new(&Board::from_fn([side; 2], |_, _| '.').unwrap());
        let mut store = Store::new();
        assert!(hex.search(&stones, Player::Left, &mut store).unwrap().is_some());
        assert!(store.nodes() <= most_nodes, "{side}: {}", store.nodes());
    }
}

#[test]
fn the_board_is_drawn_as_a_rhombus() {
    let (hex, stones) = Hex::new(&Board::parse("x..|.o.", ".xo").unwrap());
    assert!(hex.diagram(&stones).text(String::new).starts_with("  a b c\n1 x . .\n 2 . o .\n"));
}
