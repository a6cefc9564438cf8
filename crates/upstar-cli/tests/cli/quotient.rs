use serde_json::json;

use crate::run::{Folder, upstar};

#[test]
fn a_whole_game_is_complete() {
    let run = upstar(&["quotient", "0.123", "--json"]).exits(0);
    let found = run.object();
    assert_eq!(found["steps"][3], json!({"heap": 9, "order": 20, "p_size": 5}));
    assert_eq!(found["presentation"]["relations"][0], "a²=1");
    assert_eq!(found["map"].as_array().unwrap().len(), 10);
    run.has(json!({"order": 20, "p_size": 5, "complete": true, "preperiod": 5, "period": 5}));
}

#[test]
fn a_bound_on_the_heaps_may_be_huge_where_there_is_a_period() {
    upstar(&["quotient", "subtract:1,3,4", "--heaps", "1e15", "--json"])
        .exits(0)
        .has(json!({"complete": true}));
    upstar(&["quotient", "kayles", "--heaps", "12", "--json"])
        .exits(0)
        .has(json!({"complete": false, "order": 24, "period": null}));
}

#[test]
fn rules_without_a_theorem_need_a_bound() {
    for rules in ["nim", "grundy", "0.F8", "allbut:2"] {
        upstar(&["quotient", rules]).exits(2).complains("--heaps");
    }
}

#[test]
fn a_limit_leaves_the_last_proved_step_and_its_certificate() {
    let folder = Folder::new();
    let args = ["quotient", "0.354", "--timeout", "1s", "--certificate", "proof.json", "--json"];
    let run = folder.run(&args).exits(3).has(json!({"complete": false, "stopped": "timeout"}));
    assert!(run.object()["order"].as_u64().unwrap() >= 2);
    folder.run(&["verify", "proof.json"]).exits(0).prints("for heaps up to");
}

#[test]
fn what_quotient_writes_is_valid() {
    let games = [
        ("kayles", "200"),
        ("dawson", "24"),
        ("4.7", "12"),
        ("0.0", "9"),
        ("0.004", "20"),
        ("nim", "9"),
        ("grundy", "20"),
        ("0.F8", "3"),
        ("0.1[37]", "5"),
        ("allbut:2,4", "12"),
        ("subtract:2,5,7", "99"),
    ];
    for (rules, heaps) in games {
        let folder = Folder::new();
        let args = ["quotient", rules, "--heaps", heaps, "--certificate", "proof.json"];
        folder.run(&[&args[..], &["--timeout", "30s"]].concat()).exits(0).prints("proof.json");
        folder.run(&["verify", "proof.json", "--json"]).exits(0).has(json!({"valid": true}));
    }
}

#[test]
fn a_sum_of_huge_heaps_is_solved_by_look_up() {
    let solve =
        |position: &str| upstar(&["solve", position, "--misere", "--json"]).exits(0).object();
    for position in ["kayles(1e30, 77) + kayles(12)", "heap(\"0.123\", 1e20, 4, 9)"] {
        let won = solve(position);
        assert_eq!((&won["outcome"], &won["method"]), (&json!("N"), &json!("quotient")));
        assert_eq!(solve(won["left"]["to"].as_str().unwrap())["outcome"], "P");
    }
}

#[test]
fn a_sum_is_classified_and_relations_come_in_ascii() {
    let dawson = |sum: &str, flag: &str| {
        upstar(&["quotient", "dawson", "--heaps", "9", "--classify", sum, flag])
    };
    let found = dawson("5+5", "--json").exits(0).object();
    assert_eq!(found["classify"], json!({"position": [5, 5], "element": "b²", "losing": true}));
    let relations = json!(["a^2=1", "b^4=b^2", "b^2*c=a*b^3", "c^2=1"]);
    assert_eq!(found["presentation"]["ascii_relations"], relations);
    dawson("9,9", "--misere").exits(0).prints("9+9 is the element 1, which is not losing");
    dawson("1e3", "--misere").exits(0).prints("1000 has a heap for which the quotient is not");
    dawson("1e30", "--misere").exits(2).complains("2^53");
    dawson("dawson(3,5)", "--misere").exits(2).complains("only the sizes");
}

#[test]
fn a_subtraction_set_is_not_called_infinite() {
    let run = upstar(&["quotient", "subtract:1,1000000", "--timeout", "0"]).exits(3);
    assert!(!run.stdout.contains("infinite"), "{}", run.stdout);
}

#[test]
fn a_huge_heap_without_a_quotient_is_explained() {
    upstar(&["solve", "heap('0.26', 1e9)", "--misere", "--timeout", "300ms"])
        .exits(3)
        .complains("proved quotient of one game");
}
