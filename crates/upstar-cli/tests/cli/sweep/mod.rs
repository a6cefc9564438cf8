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
        ("cram --size 2x2 --rank board", "when `board` is ..|##"),
    ] {
        sweep(&Folder::new(), line).exits(2).complains(complaint);
    }
}
