//! `upstar sweep`.

mod files;

use serde_json::{Value, json};

use crate::run::{Folder, Run, upstar};

fn words(line: &str) -> Vec<&str> {
    ["sweep"].into_iter().chain(line.split(' ')).collect()
}

fn sweep(folder: &Folder, line: &str) -> Run {
    folder.run(&words(line))
}

/// The rows and the summary of a sweep that finishes.
fn results(folder: &Folder, line: &str) -> (Vec<Value>, Value) {
    let mut rows = sweep(folder, &format!("{line} --json")).exits(0).objects();
    let summary = rows.pop().unwrap();
    (rows, summary)
}

#[test]
fn rows_have_the_keys_of_period_and_come_in_one_order() {
    let (folder, line) = (Folder::new(), "octal --digits 2 --also 0.137 --limit 1000");
    let (rows, summary) = results(&folder, &format!("{line} --threads 1"));
    assert_eq!(results(&folder, &format!("{line} --threads 5")), (rows.clone(), summary.clone()));
    assert_eq!((rows.len(), &summary["proved"]), (64, &json!(45)));
    let mut period = upstar(&["period", "0.137", "--limit", "1000", "--json"]).object();
    period.as_object_mut().unwrap().remove("certificate");
    for (key, value) in period.as_object().unwrap() {
        assert_eq!(rows[63].get(key), Some(value), "{key}");
    }
    assert_eq!([&rows[63]["discovery"], &rows[63]["proof"]], ["754", "7919"]);
}

#[test]
fn codes_are_grouped_only_as_far_as_they_agree() {
    let groups = |limit| {
        results(&Folder::new(), &format!("octal --also 0.161 --also 0.36 --limit {limit}")).1["groups"].take()
    };
    assert_eq!(groups(518), json!([{"codes": ["0.161", "0.36"], "through": 518}]));
    assert_eq!(groups(519), json!([]));
}

#[test]
fn a_member_that_is_cut_short_says_so_and_the_sweep_goes_on() {
    let line = "octal --also 0.007 --also 0.6 --member-timeout 50ms --threads 1";
    let (rows, summary) = results(&Folder::new(), line);
    assert!(rows.iter().all(|row| row["stopped"] == "timeout" && row["checked_to"].is_u64()));
    assert_eq!((&summary["cut_short"], &summary["stopped"]), (&json!(2), &Value::Null));
}

#[test]
fn a_member_that_outgrows_the_memory_says_so_and_the_sweep_goes_on() {
    let folder = Folder::new();
    let line = "octal --also subtract:1,100000000 --also 0.77 --also 0.156 --limit 1e9 \
        --memory 36M --threads 2 --output a.csv";
    let (rows, _) = results(&folder, line);
    let stops: Vec<_> = rows.iter().map(|row| row["stopped"].as_str()).collect();
    assert_eq!(stops, [Some("memory"), None, None]);
    let summary = sweep(&folder, line).exits(0).prints("3 codes: 2 proved");
    summary.prints("Cut short before heap 1,000,000,000: 1 code, 1 by --memory.");
}

#[test]
fn too_little_memory_for_any_code_is_blamed_on_none() {
    let run = sweep(&Folder::new(), "octal --digits 1 --limit 100 --memory 1M --json");
    run.exits(3).has(json!({"examined": 0, "stopped": "memory"}));
}

#[test]
fn a_stopped_sweep_does_not_pass_for_the_whole() {
    let stopped = |line| sweep(&Folder::new(), &format!("{line} --timeout 200ms")).exits(3);
    stopped("octal --also 0.007 --also 0.6 --limit 1e9").prints("Unfinished, after 0 of 2 codes: ");
    stopped("domineering --size 6x6").prints("6x6: unfinished, after ");
}

#[test]
fn a_board_whose_rank_is_no_number_is_kept_and_comes_last() {
    let (rows, summary) = results(&Folder::new(), "domineering --size 2x2 --rank board");
    let top = summary["top"].as_array().unwrap().iter();
    let top: Vec<_> = top.map(|row| row["rank"].as_str().unwrap_or("none")).collect();
    assert_eq!(top, ["1", "0", "0", "0", "-1", "none", "none"]);
    assert_eq!((rows.len(), &summary["unranked"]), (7, &json!(2)));
    sweep(&Folder::new(), "clobber --size 2x4 --rank atomic_weight").exits(0).prints("Ranked last");
    let (_, summary) = results(&Folder::new(), "domineering --size 2x2 --rank atomic_weight");
    assert_eq!(summary["unranked"], 3);
}

#[test]
fn filters_in_the_style_of_other_languages_get_the_right_hint() {
    for (filter, hint) in [
        ("board > 0 && board < 1", "`and`"),
        ("board = 0", "write `==`"),
        ("mean(board) = 0", "write `==`"),
        ("board == N", "`outcome(g) == N`"),
        ("(board > 0) == 'true'", "`false` without quotes"),
    ] {
        upstar(&["sweep", "cram", "--size", "2x2", "--where", filter]).exits(2).complains(hint);
    }
}

#[test]
fn lists_are_read_as_people_save_them() {
    let folder = Folder::new();
    folder.write(
        "list",
        "\u{feff}# mine\r\n0.77, .137;\"0.07\",\r\n\r\nkayles // again\rsubtract:1, 3,4,0.30",
    );
    let (rows, _) = results(&folder, "octal --file list --limit 50");
    let names: Vec<_> = rows.iter().map(|row| &row["rules"]).collect();
    assert_eq!(names, ["0.77", "0.137", "0.07", "subtract:1,3,4", "0.3"]);
    folder.write("bad", "0.77\n\n0.3, 0.1z\n");
    sweep(&folder, "octal --file bad --limit 50 --output a.csv").exits(2).complains("bad:3");
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn the_shards_together_equal_the_whole() {
    let folder = Folder::new();
    for line in ["octal --digits 2 --limit 100", "cram --size 3x3 --where board==0"] {
        let shards = (1..=3).flat_map(|i| results(&folder, &format!("{line} --shard {i}/3")).0);
        let mut both = [shards.collect(), results(&folder, line).0];
        both.iter_mut().for_each(|rows| rows.sort_by_key(Value::to_string));
        assert_eq!(both[0], both[1]);
    }
}

#[test]
fn the_top_is_the_start_of_the_rows_in_order_of_rank() {
    let (mut rows, summary) =
        results(&Folder::new(), "domineering --size 3x3 --rank birthday --top 7");
    rows.sort_by_key(|row| -row["rank"].as_str().unwrap().parse::<i32>().unwrap());
    assert_eq!((&summary["top"], &summary["examined"]), (&json!(rows[..7]), &json!(168)));
}

#[test]
fn bad_input_is_named() {
    for (line, complaint) in [
        ("octal --limit 9", "--digits D or --file LIST"),
        ("octal --digits 2", "--limit N"),
        ("octal --digits 40 --limit 9", "too many codes"),
        ("octal --digits 2 --limit 9 --size 2x2", "cannot be used with"),
        ("octal --digits 2 --limit 9 --shard 0/4", "from 1 to N"),
        ("octal --digits 2 --limit 9 --output a.txt", ".jsonl or .csv"),
        ("domineerin --size 2x2", "did you mean `domineering`"),
        ("cram", "--size"),
        ("cram --size 0x3", "no cells"),
        ("cram --size 8x8", "too many boards"),
        ("cram --size 2x2 --where mean", "true or false"),
        ("cram --size 2x2 --where bored>0", "no variable `bored`"),
        ("domineering --size 2x2 --where birthday(genus(board))>0", "when `board` is"),
    ] {
        sweep(&Folder::new(), line).exits(2).complains(complaint);
    }
}

#[test]
fn a_filter_drops_a_board_for_which_it_is_undefined() {
    let line = "domineering --size 2x2 --where atomic_weight(board)==0";
    let (rows, summary) = results(&Folder::new(), line);
    assert!(!rows.is_empty() && rows.iter().all(|row| row["value"] == "0" || row["value"] == "*"));
    assert_eq!(summary["examined"], 7);
}

/// The connected graphs on four vertices, as nauty's `geng -c 4` lists them.
const GRAPHS: &str = "CF\nCU\nCV\nC]\nC^\nC~\n";

#[test]
fn each_graph_has_the_value_that_eval_gives_on_any_number_of_threads() {
    let folder = Folder::new();
    folder.write("four.g6", GRAPHS.repeat(9));
    for game in ["col", "snort", "node_kayles", "arc_kayles", "geography", "hackenbush"] {
        let (rows, summary) = results(&folder, &format!("{game} --graphs four.g6 --threads 1"));
        let together = results(&folder, &format!("{game} --graphs four.g6 --threads 3"));
        assert_eq!((&together.0, &summary["examined"]), (&rows, &json!(54)));
        let start = if game == "geography" { ", 0" } else { "" };
        let claims = rows[..6].iter().map(|row| {
            format!(
                "{game}(graph6({}){start}) == ({})",
                row["board"],
                row["value"].as_str().unwrap()
            )
        });
        let claims = format!("[{}]", Vec::from_iter(claims).join(","));
        upstar(&["eval", &claims]).exits(0).prints("[true,true,true,true,true,true]");
    }
}

#[test]
fn graphs_come_from_a_pipe_and_a_bad_line_is_named() {
    let run = |game: &str, input: &str| {
        Folder::new().run_on(&words(&format!("{game} --graphs - --rank temperature")), input)
    };
    let untidy = format!("\u{feff}>>graph6<<{}\n", GRAPHS.replace('\n', " \r\n"));
    run("snort", &untidy).exits(0).prints("snort: 6 graphs.").prints("3  CF     +-3");
    run("snort", "CF\n\nC\n").exits(2).complains("line 3: this is not graph6");
    run("snort", "").exits(2).complains("no graphs");
    run("cram", GRAPHS).exits(2).complains("not a game on graphs");
    run("game_graph", GRAPHS).exits(2).complains("on the graph CF");
}

#[test]
fn a_sweep_of_graphs_resumes_only_on_the_same_list() {
    let (folder, line) = (Folder::new(), "snort --graphs four.g6 --output rows.csv");
    folder.write("four.g6", GRAPHS);
    sweep(&folder, line).exits(0);
    let whole = folder.read("rows.csv");
    folder.write("rows.csv", String::from_iter(whole.split_inclusive('\n').take(3)));
    sweep(&folder, line).exits(0).prints("6 graphs").prints("held 2 already");
    assert_eq!(folder.read("rows.csv"), whole);
    folder.write("four.g6", &GRAPHS[3..]);
    sweep(&folder, line).exits(2).complains("another sweep");
}

#[test]
fn boards_of_one_value_may_differ_in_an_ordinal_sum() {
    let line = "cram --size 1x5 --where board==0 --where ordinal_sum(board,*)==*2";
    let boards = results(&Folder::new(), line).0.into_iter().map(|row| row["board"].clone());
    assert_eq!(Vec::from_iter(boards).len(), 2, "two dominoes apart, and five cells in a row");
}
