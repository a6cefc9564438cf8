use serde_json::json;

use crate::run::Folder;

#[test]
fn what_solve_writes_is_valid() {
    let positions = [
        "nim(0)",
        "nim(3, 0) + kayles(4) + nim(2)",
        "heap(\"grundy\", 9) + heap(\"0.F8\", 6)",
        "heap(\"allbut:2\", 7) + dawson(6)",
        "domineering(3, 4)",
        "game_graph(\"a b>c\", \"a\")",
        "domineering(\"..#|...\") - domineering(3, 2) + nim(2)",
        "cram(2, 3) + impartial(domineering(3, 2))",
        "game_graph(\"a>b b>a a>c:left\", \"a\")",
        "-game_graph(\"a>b b>c c>a c>d:right d>e b>e:left\", \"a\")",
        "game_graph(\"a>a a>b b>c c>b\", \"a\")",
        "game_graph(\"a>b:left a>c b>c\", \"a\") + domineering(1, 2)",
    ];
    let folder = Folder::new();
    for position in positions {
        for flags in [&[][..], &["--misere"], &["--first", "right"]] {
            folder.run(&[&["solve", position, "--certificate", "s.json"], flags].concat()).exits(0);
            folder.run(&["verify", "s.json", "--json"]).exits(0).has(json!({"valid": true}));
        }
    }
}

#[test]
fn each_position_is_stored_once() {
    let folder = Folder::new();
    let run = folder.run(&["solve", "nim(7, 11, 13)", "--certificate", "s.json", "--json"]);
    let report = run.exits(0).has(json!({"outcome": "N"})).object();
    assert!(report["certificate"]["positions"].as_u64().unwrap() <= 480);
    folder
        .run(&["verify", "s.json"])
        .exits(0)
        .prints("In Nim 7, 11, 13, under normal play, whoever starts wins");
}

#[test]
fn an_unknown_game_is_refused_before_it_is_solved() {
    let folder = Folder::new();
    for (position, complaint) in [
        ("domineering(20, 20) + clobber(\"xo\")", "does not know the rules of part 2"),
        ("nim(3) + *2", "write `nim(2)` for `*2`"),
        ("heap(\"grundy\", 1e40)", "no heap above 1000000"),
    ] {
        folder.run(&["solve", position, "--certificate", "s.json"]).exits(2).complains(complaint);
    }
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn a_strategy_that_is_too_large_leaves_the_solution() {
    let folder = Folder::new();
    let run = folder.run(&[
        "solve",
        "nim(5000, 6000, 7000)",
        "--certificate",
        "s.json",
        "--timeout",
        "1s",
        "--json",
    ]);
    run.exits(3).has(json!({"outcome": "N", "certificate": {"stopped": "timeout"}}));
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn an_explanation_may_come_with_it() {
    let folder = Folder::new();
    let run = folder.run(&["solve", "nim(1, 2)", "--certificate", "s.json", "--explain", "--json"]);
    let report =
        run.exits(0).has(json!({"certificate": {"file": "s.json", "positions": 4}})).object();
    assert_eq!(report["explanation"][0]["table"][0][0], "heap");
}
