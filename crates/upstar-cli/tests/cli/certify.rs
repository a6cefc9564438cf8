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
    folder.run(&["verify", "s.json"]).exits(0).prints("Left wins and Right wins moving first");
}

#[test]
fn an_unknown_game_is_refused_before_it_is_solved() {
    let folder = Folder::new();
    for position in ["domineering(20, 20) + clobber(\"xo\")", "nim(2) + 1/2"] {
        let run = folder.run(&["solve", position, "--certificate", "s.json"]);
        run.exits(2).complains("does not know the rules of part 2");
    }
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn a_strategy_that_is_too_large_leaves_the_solution() {
    let folder = Folder::new();
    let run = folder.run(&["solve", "kayles(1e40)", "--certificate", "s.json", "--json"]);
    run.exits(3).has(json!({"outcome": "N", "certificate": {"stopped": "too_large"}}));
    assert_eq!(folder.file_count(), 0);
}
