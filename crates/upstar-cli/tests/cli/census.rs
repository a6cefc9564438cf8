use serde_json::json;

use crate::run::upstar;

#[test]
fn one_width_is_counted_in_full() {
    let run = upstar(&["census", "--day", "2", "--width", "2", "--json"]).exits(0).has(json!({
        "forms": 946, "population": "946", "decide": 5228, "reduce": 22941, "sample": null,
    }));
    assert_eq!(run.object()["by_width"][0]["width"], 2);
}

#[test]
fn a_pool_may_start_with_a_minus_sign() {
    upstar(&["census", "--pool", "-1, 0, {0|0}, 1", "--json"]).has(json!({"reduce": 4396}));
}

#[test]
fn bad_questions_are_refused() {
    for (args, complaint) in [
        (&["--day", "2"][..], "--sample"),
        (&["--day", "4"], "day 3"),
        (&["--day", "1", "--width", "9"], "at most 8"),
        (&["--day", "1", "--sample", "0"], "at least one"),
        (&["--day", "1", "--sample", "1e12"], "lower --sample"),
        (&["--day", "1", "--seed", "3"], "--sample"),
        (&["--pool", "0, 1e30"], "born by day"),
        (&["--pool", "0, true"], "a game is needed"),
        (&[], "--day"),
    ] {
        upstar(&[&["census"], args].concat()).exits(2).complains(complaint);
    }
}

#[test]
fn a_stop_keeps_the_forms_counted() {
    let run = upstar(&["census", "--day", "1", "--sample", "1e8", "--timeout", "1s", "--json"]);
    let report = run.exits(3).has(json!({"stopped": "timeout"})).object();
    assert!(report["forms"].as_u64().unwrap() > 0);
}
