//! `upstar play`, with the lines piped in.

use serde_json::Value;

use crate::run::{Folder, Run};

fn play(args: &[&str], lines: &str) -> Run {
    Folder::new().run_on(&[&["play"], args].concat(), lines)
}

fn events(run: &Run, kind: &str) -> Vec<Value> {
    run.objects().into_iter().filter(|line| line["event"] == kind).collect()
}

#[test]
fn either_side_can_win() {
    play(&["nim(1, 2)"], "2>1\n1\n").exits(0).prints("Every move loses").prints("You win!");
    play(&["nim(1, 2)"], "1\n").exits(0).prints("That wins").prints("The engine wins.");
    play(&["0"], "").exits(0).prints("Left has no move. The engine wins.");
    play(&["hex('oo|..')"], "").exits(0).prints("Right has connected two sides. The engine wins.");
}

#[test]
fn flags_choose_the_side_and_the_start() {
    play(&["domineering(1, 2)", "--side", "right"], "A1-B1").exits(0).prints("You win!");
    play(&["nim(1)", "--first", "engine"], "").exits(0).prints("The engine wins.");
    play(&["nim(1)", "--side", "right", "--first", "left"], "").exits(0).prints("The engine wins.");
}

#[test]
fn a_mistake_costs_no_move() {
    let run = play(&["nim(2)"], "undo\n0\n3\n2>2\né\n\nhelp\r\n2>0\n").exits(0).prints("You win!");
    run.complains("no move to take back").complains("from 1 to 2").complains("no move `2>2`");
}

#[test]
fn undo_returns_to_your_turn_and_a_hint_wins() {
    let run = play(&["nim(4, 6)", "--json"], "4>3\nundo\nhint\nquit\n6>4\n").exits(0);
    let positions = events(&run, "position");
    assert_eq!((positions.len(), &positions[3]), (4, &positions[0]));
    let hint = &events(&run, "hint")[0];
    assert_eq!((&hint["code"], &hint["result"]), (&"6>4".into(), &"win".into()));
}

#[test]
fn a_huge_heap_is_played_by_typing() {
    let run = play(&["nim(1e30, 7)"], "1e30>7\n7-7\n").exits(0).prints("There are more moves");
    assert!(run.stdout.len() < 10_000);
    run.prints("The engine plays 7>6").prints("The engine plays 6>0");
}

#[test]
fn moves_that_are_numbers_are_not_numbered() {
    let run = play(&["3 + nim()", "--json"], "").exits(0);
    assert_eq!(events(&run, "moves")[0]["numbered"], true);
    let run = play(&["3", "--json"], "2\n").exits(0);
    assert_eq!(events(&run, "moves")[0]["numbered"], false);
    assert_eq!(events(&run, "end")[0]["winner"], "left");
}

#[test]
fn a_guess_is_called_one() {
    let args = ["domineering(11, 11)", "--first", "engine", "--think", "50ms"];
    play(&args, "").exits(0).prints("That is a guess");
    play(&[&args[..3], &["--timeout", "50ms"]].concat(), "").exits(3);
}

#[test]
fn under_misere_play_the_last_move_loses() {
    let run = play(&["nim(2)", "--misere"], "2>1").exits(0).prints("last player to move loses");
    run.prints("Every move loses").prints("Left has no move. You win!");
    play(&["nim(2)", "--misere", "--first", "engine"], "1").exits(0).prints("The engine wins.");
    play(&["hex(1)", "--misere"], "a1").exits(0).prints("The engine wins.");
    play(&["*2", "--misere"], "").exits(2).complains("only positions");
}
