use serde_json::json;

use crate::run::upstar;

#[test]
fn trees_are_counted_in_text_and_the_rest_in_numbers() {
    upstar(&["cost", "nim(7, 11, 13)", "--json"]).exits(0).has(json!({
        "digits": 11, "counters": 31, "positions": 480, "routes": "75707699717937900",
        "depth": 31, "strategy": "56167022", "smallest_strategy": "50262534", "stopped": null,
    }));
}

#[test]
fn leaving_out_the_search_is_no_failure() {
    let run = upstar(&["cost", "nim(1048576, 1048576, 1048576)", "--no-search", "--json"]);
    run.exits(0).has(json!({"digits": 63, "counters": 3_145_728, "routes": null}));
    let run = upstar(&["cost", "domineering(9, 9)", "--no-search", "--json"]);
    run.exits(0).has(json!({"cells": 81, "positions": null, "work": null}));
}

#[test]
fn a_limit_leaves_the_other_figures() {
    upstar(&["cost", "kayles(1e40)"]).exits(3).prints("not reached").prints("1 division");
    let run = upstar(&["cost", "domineering(9, 9)", "--timeout", "100ms", "--json"]);
    run.exits(3).has(json!({"cells": 81, "routes": null, "stopped": "timeout"}));
}

#[test]
fn a_cross_check_counts_ordered_lists() {
    let run = upstar(&["crosscheck", "nim", "--heaps", "3", "--parts", "3", "--json"]);
    run.exits(0).has(json!({"lists": 40, "losses": 10, "disagreement": null}));
}

#[test]
fn a_partizan_game_keeps_both_headings_without_its_counts() {
    upstar(&["cost", "domineering(9, 9)", "--no-search"]).exits(0).prints("turns alternating");
}

#[test]
fn likely_mistakes_get_a_tip() {
    for (args, tip) in [
        (&["cost", "nim(3)", "--misere"][..], "solve --misere"),
        (&["eval", "operations(kayles, 10)"], "operations(\"kayles\", 10)"),
        (&["eval", "grundy(9)"], "heap(\"grundy\", 9)"),
        (&["census", "--pool", "0 1 *"], "commas"),
    ] {
        upstar(args).exits(2).complains(tip);
    }
}

#[test]
fn an_observed_period_has_no_proof_to_price() {
    let run = upstar(&["period", "0.137", "--limit", "150", "--cost", "--json"]);
    let report = run.exits(3).has(json!({"status": "observed"})).object();
    assert!(report["cost"]["discovery"].is_string() && report["cost"]["proof"].is_null());
}
