//! All that is written for LaTeX must compile. These tests need `pdflatex` with TikZ.

use std::env;
use std::io::{ErrorKind, Write, stderr};
use std::process::Command;

use crate::pictures::{SHOWN, write};
use crate::run::Folder;

/// Compiles a file, and gives its log, unless there is no `pdflatex`.
fn compile(folder: &Folder, name: &str) -> Option<String> {
    let mut command = Command::new("pdflatex");
    command.args(["-interaction=nonstopmode", "-halt-on-error", name]).current_dir(folder.path(""));
    let output = match command.output() {
        Err(error)
            if error.kind() == ErrorKind::NotFound && env::var_os("SKIP_NOTHING").is_none() =>
        {
            // The test harness would hide `eprintln!`.
            _ = writeln!(stderr(), "skipped compiling {name}: pdflatex is not installed");
            return None;
        }
        output => output.unwrap(),
    };
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    let log = std::fs::read(folder.path(name).with_extension("log")).unwrap();
    let log = String::from_utf8_lossy(&log).replace('\n', "");
    assert!(!log.contains("Missing character"), "{log}");
    Some(log)
}

fn document(package: &str, body: &str) -> String {
    format!(
        "\\documentclass{{article}}\\usepackage{{{package}}}\\begin{{document}}\n{body}\\end{{document}}"
    )
}

#[test]
fn pictures_compile_alone_and_in_a_document() {
    let (folder, mut body) = (Folder::new(), String::new());
    let letters = ('À'..='ſ').chain('Α'..='ω').chain(['Ж', '中', '𝔸', '_']);
    let letters = Vec::from_iter(letters.filter(|&letter| letter.is_alphabetic() || letter == '_'));
    let names =
        format!("col('{}')", Vec::from_iter(letters.chunks(8).map(String::from_iter)).join(" "));
    let more: [&[&str]; 3] = [
        &["draw", &names],
        &["draw", "amazons('x#o') + chomp(2, 2) + Tiny(1/2) + Miny(2) + up_star(2) + nim(1e40)"],
        &["sequence", "kayles", "--to", "1e12"],
    ];
    for (index, command) in SHOWN.iter().map(|shown| shown.1).chain(more).enumerate() {
        write(&folder, command, &format!("p{index}.tex"));
        body += &format!("\\input{{p{index}}}\\newpage\n");
    }
    folder.write("all.tex", document("tikz", &body));
    if let Some((all, alone)) = compile(&folder, "all.tex").zip(compile(&folder, "p0.tex")) {
        assert!(all.contains(&format!("({} pages", SHOWN.len() + more.len())), "{all}");
        assert!(alone.contains("(1 page") && !alone.contains("Overfull"), "{alone}");
    }
}

#[test]
fn what_eval_prints_compiles() {
    let sources = [
        "[1/2 + ^*, -3/4 + vv*2, ^<2> + *, v[3], 5^4, +-1, +-(1/2 + *), +-{2, {3|1}}]",
        "[1Tiny(Tiny(1)), Miny(1/2), {5|4||3|||2||||1}, domineering(4, 4)]",
        "[outcome(*), 1 < 2, genus(kayles(5)), misere_form(kayles(5)), tree(1)]",
        "outcome(game_graph('a>b:left a>c:right c>c', 'a'))",
        "thermograph({2|0})",
        "g = hex(9)",
        "'#$%&_{}\\^^5c~ é ą β 中 \u{7}'",
        "g = {1|0}; g = {3|g}; times(3, {g, 2*|-g})",
    ];
    let folder = Folder::new();
    let run = folder
        .run(&[&["eval", "--latex"][..], &sources].concat())
        .exits(0)
        .prints(r"\texttt{win/draw}");
    let mut body = String::from_iter(run.stdout.lines().map(|line| format!("${line}$\n\n")));
    // These are for text mode.
    let prose = ["explain({0, *|1})", "explain(nim(4, 6))", "f(n) = {n|*}; table(f, 1..3)"];
    body += &folder.run(&[&["eval", "--latex"][..], &prose].concat()).exits(0).stdout;
    folder.write("values.tex", document("amsmath", &body));
    compile(&folder, "values.tex");
}

#[cfg(unix)]
#[test]
fn the_paper_of_the_guide_compiles() {
    let page = include_str!("../../../../docs/pictures.md");
    let block = |fence| page.split(fence).nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    let folder = Folder::new();
    folder.write("paper.tex", block("```latex\n"));
    // The last line of the block is left to `compile`, which may have to skip it.
    let script =
        format!("upstar() {{ \"$0\" \"$@\"; }}; pdflatex() {{ :; }}\n{}", block("```sh\n"));
    let mut shell = Command::new("sh");
    shell.args(["-ec", &script, env!("CARGO_BIN_EXE_upstar")]).current_dir(folder.path(""));
    assert!(shell.output().unwrap().status.success());
    assert!(folder.read("values.tex").contains("tabular"));
    compile(&folder, "paper.tex");
}
