//! `upstar solve`.

use serde_json::json;

use crate::eval::ENDLESS;
use crate::run::upstar;

#[test]
fn a_shared_answer_is_said_once() {
    let run = upstar(&["solve", "nim(4, 6)"]).exits(0).prints("The first player wins (outcome N)");
    assert_eq!(run.stdout.matches("take 2 from the heap of 6, leaving nim(4, 4)").count(), 1);
    upstar(&["solve", "nim(1, 2, 3)"]).exits(0).prints("second player").prints("starts loses");
}

#[test]
fn different_answers_name_their_players() {
    let run = upstar(&["solve", "domineering(2, 1)"]).exits(0).prints("Left wins, whoever starts");
    run.prints("Moving first, Left wins: ").prints("Moving first, Right loses.");
    upstar(&["solve", "-1"]).exits(0).prints("Right wins, whoever starts (outcome R)");
}

#[test]
fn json_has_both_players() {
    let object = upstar(&["solve", "nim(4, 6)", "--json"]).exits(0).has(json!({"outcome": "N"}));
    for player in ["left", "right"] {
        assert_eq!(object.object()[player]["to"], "nim(4, 4)");
    }
}

#[test]
fn first_picks_one_player_in_any_letter_case() {
    let object = upstar(&["solve", "nim(4, 6)", "--first", "RIGHT", "--json"]).exits(0).object();
    assert_eq!(object["right"]["wins"], true);
    assert_eq!((object.get("left"), object.get("outcome")), (None, None));
    let run = upstar(&["solve", "--first", "Left", "-1"]).exits(0).prints("Left loses");
    assert!(!run.stdout.contains("Right"));
    upstar(&["solve", "1", "--first", "me"]).exits(2).complains("left, right");
}

#[test]
fn bad_input_gets_a_caret() {
    for position in ["nim(4, -6)", "nim(4", "", "// a note", "1 < 2"] {
        assert_eq!(upstar(&["solve", position]).exits(2).complains("^").stdout, "");
    }
}

#[test]
fn a_limit_comes_before_the_answer() {
    let run = upstar(&["solve", ENDLESS, "--timeout", "50ms", "--json"]);
    run.exits(3).has(json!({"stopped": "timeout"}));
}

#[test]
fn all_moves_are_listed() {
    let object = upstar(&["solve", "nim(3, 5, 7)", "--all-moves", "--json"]).exits(0).object();
    let after: Vec<_> =
        object["left"]["moves"].as_array().unwrap().iter().map(|made| &made["to"]).collect();
    assert_eq!(after, ["nim(2, 5, 7)", "nim(3, 4, 7)", "nim(3, 5, 6)"]);
    upstar(&["solve", "nim(4, 6)", "--all-moves"]).exits(0).prints("with one move only");
    upstar(&["solve", "nim(4, 4)", "--all-moves"]).exits(0).prints("Whoever starts loses.");
    upstar(&["solve", "nim(1e9) + 1", "--all-moves"]).exits(0).prints("10,000 moves, among others");
}

#[test]
fn a_long_position_is_left_to_the_json() {
    let position = format!("nim(3{})", ", 1".repeat(1000));
    assert!(upstar(&["solve", &position]).exits(0).stdout.len() < 300);
}

#[test]
fn draws_and_proofs_without_a_move_are_explained() {
    let run = upstar(&["solve", "game_graph('a>b b>a', 'a')"]).exits(0);
    run.prints("A draw, whoever starts (outcome D)").prints("Whoever starts draws");
    let run = upstar(&["solve", "game_graph('a>b b>a a>c:left', 'a')"]).exits(0);
    run.prints("Moving first, Left wins");
    upstar(&["solve", "hex(11)"]).exits(0).prints("strategy stealing").prints("but not which");
}

#[test]
fn misere_play_has_its_own_moves_and_takes_no_values() {
    let left =
        json!({"wins": true, "result": "win", "move": "take 1 from the heap of 2", "to": "nim(1)"});
    let run = upstar(&["solve", "nim(2)", "--misere", "--first", "left", "--json"]).exits(0);
    run.has(json!({"misere": true, "left": left, "method": "formula"}));
    upstar(&["solve", "nim(2) + 1", "--misere"]).exits(2).complains("only positions");
}

#[test]
fn misere_verdicts_say_no_more_than_they_need() {
    upstar(&["solve", "nim(0)", "--misere"]).exits(0).prints("has no move, and so wins.");
    upstar(&["solve", "form(1, 2)", "--misere"]).exits(0).prints("wins: move to nim(1).");
}

#[test]
fn cram_of_even_by_odd_is_won_in_the_middle() {
    let run = upstar(&["solve", "cram(8, 9)", "--explain"]).exits(0);
    run.prints("cover e4 and e5").prints("half turn").prints("formula");
}

#[test]
fn a_stopped_search_says_how_far_it_got() {
    let run = upstar(&["solve", "domineering(10, 10)", "--timeout", "1s", "--json"]).exits(3);
    assert!(run.has(json!({"stopped": "timeout"})).object()["nodes"].as_u64() > Some(0));
}
