use std::path::Path;
use std::{env, fs};

use serde_json::json;

use crate::run::{Folder, upstar};

/// The pictures that the docs show, each with the command that makes it.
pub(crate) const SHOWN: &[(&str, &[&str])] = &[
    ("sum", &["draw", "hackenbush('0-1:b 1-2:r 2-0 2-3:b 3-3:r') + nim(2, 3) - toads('t.f') + ^*"]),
    ("hex", &["draw", "hex('x...|.o..|..x.|....')"]),
    ("graph", &["draw", "game_graph('a>b b>c:left c>a a>d d>a:right d>d', 'a')"]),
    ("tree", &["draw", "tree(toads('t..f'))"]),
    ("value", &["draw", "{2|1/2||*}"]),
    ("thermograph", &["draw", "thermograph({{6|2}, {4|3} || {-1|-3}})"]),
    ("kayles", &["period", "kayles"]),
    ("classes", &["classes", "dawson", "--heaps", "9", "--parts", "4", "--staircase"]),
];

/// Runs a command that writes a picture to this file.
pub(crate) fn write(folder: &Folder, command: &[&str], file: &str) {
    let flag = if command[0] == "draw" { "--output" } else { "--plot" };
    folder.run(&[command, &[flag, file]].concat()).exits(0).prints(file);
}

/// `UPDATE_DOCS=1 cargo test` draws them again.
#[test]
fn the_pictures_in_the_docs_are_current() {
    let (folder, docs) = (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs"));
    for (name, command) in SHOWN {
        write(&folder, command, "a.svg");
        let (svg, path) = (folder.read("a.svg"), docs.join(format!("pictures/{name}.svg")));
        if env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &svg).unwrap();
        }
        assert!(
            fs::read_to_string(path).unwrap().lines().eq(svg.lines()),
            "{name}: set UPDATE_DOCS=1"
        );
    }
}

#[test]
fn the_extension_names_the_format() {
    let folder = Folder::new();
    let run = folder.run(&["draw", "-1/2", "--output", "a.SVG", "--json"]).exits(0);
    run.has(json!({"output": "a.SVG", "description": "a game tree of 3 positions"}));
    assert!(folder.read("a.SVG").starts_with("<svg "));
    folder
        .run(&["sequence", "0.6", "--to", "9", "--plot", "a.tex", "--json"])
        .has(json!({"plot": "a.tex"}));
    assert!(folder.read("a.tex").contains(r"\begin{tikzpicture}"));
    // No work is done first: this period is not known.
    folder.run(&["period", "0.6", "--plot", "a.png"]).exits(2).complains(".svg");
    folder.run(&["period", "0.6", "--plot", "no/a.svg"]).exits(2).complains("cannot write");
    assert_eq!(folder.file_count(), 2);
}

#[test]
fn what_has_no_picture_is_an_error() {
    for (source, cause) in [
        ("", "nothing to draw"),
        ("1 < 2", "has no picture"),
        ("plot('nim', 1e19)", "too large to plot"),
        ("cram(99, 99)", "too large"),
    ] {
        upstar(&["draw", source, "--output", "a.svg"]).exits(2).complains(cause);
    }
}

#[test]
fn a_plot_tells_a_proved_period_from_an_observed_one() {
    let folder = Folder::new();
    folder.run(&["period", "kayles", "--limit", "160", "--plot", "a.svg"]).exits(3);
    assert!(folder.read("a.svg").contains("period 12 from heap 71, observed but not proved"));
    write(&folder, &["sequence", "kayles", "--to", "2^53"], "a.svg");
    assert!(folder.read("a.svg").contains("proved by the heaps through 168"));
    assert!(folder.read("a.svg").contains("rare heaps: 10, the last being 70"));
}

#[test]
fn a_run_that_is_stopped_plots_what_it_knows() {
    let folder = Folder::new();
    let run = folder.run(&["period", "0.6", "--timeout", "50ms", "--plot", "a.svg", "--json"]);
    run.exits(3).has(json!({"stopped": "timeout", "plot": "a.svg"}));
    assert!(folder.read("a.svg").contains("nim-value"));
}
