use std::collections::BTreeSet;
use std::time::Duration;

use proptest::prelude::*;
use upstar_heap::testing::any_rules;

use super::*;
use crate::lang::Calculator;

fn start(source: &str) -> Match {
    Calculator::new().play(source, Player::Left, false, &Limits::new()).unwrap()
}

fn advice(game: &mut Match, time: Duration) -> Option<Advice> {
    game.advise(time, &Limits::new()).unwrap()
}

fn codes(game: &mut Match, most: usize) -> Vec<String> {
    game.moves(most, &Limits::new()).unwrap().into_iter().map(|choice| choice.code).collect()
}

/// Tries every reply to the engine's moves.
fn always_wins(game: &mut Match, engine: Player) -> bool {
    let limits = Limits::new();
    if let Some(winner) = game.winner(&limits).unwrap() {
        return winner == engine;
    }
    let typed = match game.turn() == engine {
        true => vec![advice(game, Duration::MAX).unwrap().choice.code],
        false => codes(game, usize::MAX),
    };
    typed.iter().all(|code| {
        let choice = game.find(code, &limits).unwrap();
        game.make(&choice) && always_wins(game, engine) && game.undo()
    })
}

#[test]
fn a_won_game_is_won_against_every_reply() {
    for source in [
        "nim(2, 3, 4)",
        "nim(1, 2, 3)",
        "hex(3)",
        "hex(2, 3)",
        "wythoff(3, 4) + cutcake(2, 3)",
        "game_graph('a>b b>a b>c c>d a>e e>a a>f f>g g>h', 'a')",
        "domineering(3, 3) - domineering(2, 3)",
        "kayles(5) + {1|-1} + up_star(2)",
        "impartial(domineering(2, 4)) + *2 - 1/2",
    ] {
        let mut game = start(source);
        let first = advice(&mut game, Duration::MAX).unwrap();
        assert!(first.fate.is_some() && first.fate == first.best, "{source}");
        let winner = if first.fate == Some(Fate::Win) { Player::Left } else { Player::Right };
        assert!(always_wins(&mut game, winner), "{source}");
    }
}

#[test]
fn a_game_may_be_over_from_the_start() {
    for (source, winner) in [("hex('x.|x.')", Player::Left), ("hex('oo|..')", Player::Right)] {
        assert_eq!(start(source).winner(&Limits::new()), Ok(Some(winner)));
    }
}

#[test]
fn a_draw_is_kept() {
    let mut game = start("game_graph('a>c c>d a>b b>a', 'a')");
    let advice = advice(&mut game, Duration::MAX).unwrap();
    assert_eq!((advice.choice.code(), advice.fate), ("b", Some(Fate::Draw)));
}

#[test]
fn a_win_that_names_no_move_is_a_guess() {
    let advice = advice(&mut start("hex(11)"), Duration::from_millis(50)).unwrap();
    assert_eq!((advice.fate, advice.best), (None, Some(Fate::Win)));
}

#[test]
fn with_no_time_a_move_is_guessed() {
    let mut game = start("domineering(11, 11)");
    for time in [Duration::ZERO, Duration::from_millis(30)] {
        let guess = advice(&mut game, time).unwrap();
        assert_eq!((guess.fate, guess.best), (None, None));
        assert!(game.make(&guess.choice));
    }
    let over = Limits::new().with_timeout(Duration::ZERO);
    assert_eq!(game.advise(Duration::MAX, &over).unwrap_err(), Stop::Timeout);
}

#[test]
fn a_choice_is_good_for_one_position() {
    let mut game = start("nim(3)");
    let choice = game.find("3>1", &Limits::new()).unwrap();
    assert!(!start("nim(3)").make(&choice));
    assert!(game.make(&choice) && !game.make(&choice));
    assert_eq!((game.turn(), game.moves_made()), (Player::Right, 1));
    assert!(game.undo() && !game.undo());
}

#[test]
fn every_part_has_its_share_of_a_short_list() {
    let mut game = start("*1000000000000 + domineering(2, 1) + nim(2)");
    assert_eq!(codes(&mut game, 4)[2..], ["2:a1-a2", "3:2>1"]);
}

#[test]
fn moves_are_typed_freely() {
    let mut game = start("nim(1e30, 5) + domineering(2, 2) + kayles(5)");
    let mut find = |typed| game.find(typed, &Limits::new()).map(|choice| choice.code).ok();
    assert_eq!(find("A1 - a2").unwrap(), "2:a1-a2");
    assert_eq!(find("1e30>7").unwrap(), format!("1:1{}>7", "0".repeat(30)));
    assert_eq!(find("3:5-2").unwrap(), "3:5>3");
    assert_eq!(find("5>3+1").unwrap(), "3:5>1+3");
    for wrong in ["5>4", "3:5>2", "5>5", "5-6", "4>3", "a1-b1", "4:5>4", "0:5>4", "", ">", "5>é"] {
        assert_eq!(find(wrong), None, "{wrong}");
    }
}

#[test]
fn places_come_in_any_order_where_a_move_has_no_direction() {
    for (source, typed, code) in [
        ("domineering(2, 2)", "A2-a1", Some("a1-a2")),
        ("nim(1) + cram(2, 2)", "2:b1-a1", Some("2:a1-b1")),
        ("arc_kayles('a-b A-b')", "b-A", Some("A-b")),
        ("hackenbush('0-1:r 0-1:b')", "1-0:b", Some("0-1:b")),
        ("coins('mock-turtles', 'tth')", "3,1,2", Some("1,2,3")),
        ("coins('ruler', 'tth')", "3-1", Some("1-3")),
        ("coins('ruler', 'tth')", "1,3", None),
        ("clobber('xo')", "b1-a1", None),
        ("chomp(1, 2)", "2,1", None),
    ] {
        let found = start(source).find(typed, &Limits::new()).ok();
        assert_eq!(found.as_ref().map(Choice::code), code, "{source}");
    }
}

#[test]
fn just_the_legal_moves_can_be_typed_where_they_may_be_countless() {
    let pairs = (0..6).flat_map(|a| (0..6).map(move |b| (a, b)));
    let typed: Vec<String> = pairs
        .flat_map(|(a, b)| [format!("{a},{b}"), format!("{a}C{b}"), format!("{a}r{b}")])
        .collect();
    for source in
        ["wythoff(3, 4)", "cutcake(3, 4)", "-cutcake(3, 4, 2, 5)", "impartial(cutcake(3, 4))"]
    {
        let mut game = start(source);
        let found = typed.iter().filter_map(|code| game.find(code, &Limits::new()).ok());
        let found: BTreeSet<String> = found.map(|choice| choice.code).collect();
        assert_eq!(found, BTreeSet::from_iter(codes(&mut game, usize::MAX)), "{source}");
    }
    assert!(start("wythoff(1e30, 1e20)").find("1e19,1e19", &Limits::new()).is_ok());
}

proptest! {
    #![proptest_config(upstar_base::seeded(100))]

    #[test]
    fn just_the_legal_heap_moves_can_be_typed(rules in any_rules(), heap in 0..9u64) {
        let mut game = start(&format!("heap(\"{rules}\", {heap})"));
        let typed = (0..1000).map(|n| format!("{heap}>{}+{}+{}", n / 100, n / 10 % 10, n % 10));
        let found = typed.filter_map(|code| game.find(&code, &Limits::new()).ok());
        let found: BTreeSet<String> = found.map(|choice| choice.code).collect();
        prop_assert_eq!(found, BTreeSet::from_iter(codes(&mut game, usize::MAX)));
    }
}

#[test]
fn equal_heaps_are_listed_once_and_errors_quote_what_was_typed() {
    let limits = Limits::new();
    let mut game = Calculator::new().play("nim(2, 2, 1)", Player::Left, false, &limits).unwrap();
    let moves = game.moves(9, &limits).unwrap();
    assert_eq!(Vec::from_iter(moves.iter().map(|choice| choice.code())), ["2>1", "2>0", "1>0"]);
    assert_eq!(game.find(" 3 1", &limits).unwrap_err().message(), "Left has no move `3 1`");
}

#[test]
fn a_picture_shows_whose_each_domino_is() {
    let limits = Limits::new();
    let mut game =
        Calculator::new().play("nim(2) + cram('...|..#')", Player::Left, false, &limits).unwrap();
    let (left, right) = ("fill=\"#17418c\"", "fill=\"#ffe9e6\"");
    let mut counts = Vec::new();
    for code in ["2:a1-a2", "1:2>1", "2:b1-c1"] {
        let choice = game.find(code, &limits).unwrap();
        assert!(game.make(&choice));
        game.give_turn(Player::Right);
        let svg = game.picture(&limits).unwrap().unwrap().svg();
        counts.push([left, right].map(|fill| svg.matches(fill).count()));
    }
    assert_eq!(counts, [[1, 0], [1, 0], [1, 1]]);
    assert!(game.undo() && game.turn() == Player::Right);
}
