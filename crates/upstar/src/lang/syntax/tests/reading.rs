//! How good input is read.

use super::{Kind, outline, parse};

/// Each row is an outline, then the spellings that must give it.
#[track_caller]
fn check(rows: &[(&str, &[&str])]) {
    for (expected, sources) in rows {
        for source in *sources {
            assert_eq!(outline(source), *expected, "{source}");
        }
    }
}

#[test]
fn numbers_are_in_lowest_terms() {
    check(&[
        ("1000000", &["1000000", "1_000_000", "1e6", "1E+6", "2e6/2"]),
        ("2500", &["2.5e3", "02500", "2500.00"]),
        ("1/2", &["1/2", "1 / 2", "3/6", ".5", "5e-1", "½", "1⁄2", "0.1/0.2"]),
        ("3/4", &["0.75", "¾", "6/8"]),
        ("-3/2", &["-3/2", "−1½", "- 1 ½"]),
        ("0", &["0", "-0", "0/3", "0.0"]),
        ("2", &["6/3", "8/4", "+2", "(2)"]),
        (
            "123456789012345678901234567890123456789012",
            &["123456789012345678901234567890123456789012"],
        ),
    ]);
}

#[test]
fn uptimals_keep_the_parts_that_were_written() {
    check(&[
        ("<ups 2>", &["^^", "^2", "^ 2", "⇑", "↑↑", "^ ^"]),
        ("<ups -2 star 1>", &["vv*", "v2*", "⇓∗", "↓↓ *"]),
        ("<ups 1 star 1>", &["^*", "^ *"]),
        ("<1 star 2>", &["1*2", "1 * 2"]),
        ("<2 ups 20>", &["2^20"]),
        ("<0 ups 0 star 0>", &["0^0*0"]),
        ("<-1/2 ups -1 star 3>", &["-1/2v*3", "- 1 / 2 v * 3"]),
        ("<1 -power 3>", &["1v<3>", "1 v < 3 >"]),
        ("<-powers 2 star 2>", &["v[2]*2", "v [ 2 ] * 2"]),
        ("<ups -1000 star 1000>", &["v1e3*1e3", "v1_000*1_000"]),
        ("<star 100000000000000000000>", &["*1e20"]),
    ]);
}

#[test]
fn an_angle_bracket_is_a_power_only_if_it_closes() {
    check(&[
        ("<+power 2>", &["^<2>"]),
        ("(<ups 1> Less 2)", &["^<2", "^ < 2"]),
        ("(<ups 1> Confused <star 1>)", &["^<>*"]),
        ("(<ups -1> LessOrEqual 2)", &["v<=2"]),
        ("(<+power 2> Equal <+power 2>)", &["^<2>==^<2>"]),
        ("(<+power 2> Greater 0)", &["^<2>>0"]),
        ("(<+power 2> GreaterOrEqual 0)", &["^<2>>=0", "^<2>≥0"]),
        ("[(<ups 1> Less 2),(3 Greater 1)]", &["[^<2,3>1]"]),
        ("($a NotEqual (sum + $b + 1))", &["a != b + 1", "a≠b+1"]),
    ]);
}

#[test]
fn downs_are_whole_words() {
    check(&[("<ups -1>", &["v"]), ("<ups -3>", &["v3", "vvv", "v 3"])]);
    for name in ["value", "v_1", "v3x", "vv3", "V", "e6", "tiny", "_g", "α"] {
        assert_eq!(outline(name), format!("${name}"));
    }
}

#[test]
fn a_leading_minus_belongs_to_the_number() {
    check(&[
        ("<-2 ups 1>", &["-2^", "− 2↑"]),
        ("(neg <2 ups 1>)", &["-(2^)"]),
        ("(neg <-2 ups 1>)", &["--2^"]),
        ("(sum + 1 - <2 ups 1>)", &["1-2^", "1 -2^"]),
        ("(sum + 1 - <-2 ups 1>)", &["1 - -2^", "1--2^"]),
        ("(sum + <2 star 1> - 1)", &["2*-1"]),
        ("(neg <ups 1>)", &["-^"]),
        ("(neg <star 2>)", &["-*2"]),
        ("(sum + (neg $g) + $h)", &["-g + h"]),
    ]);
}

#[test]
fn tinies_and_minies() {
    check(&[
        ("(tiny 2)", &["Tiny(2)", "tiny(2)", "TINY (2)"]),
        ("(-2 tiny 1)", &["-2Tiny(1)", "-2 tiny(1)"]),
        ("(neg (tiny 2))", &["-Tiny(2)"]),
        ("(sum + 1 - (1/2 miny {1|0}))", &["1-1/2Miny({1|0})"]),
    ]);
}

#[test]
fn switches() {
    check(&[
        ("(switch 1/2)", &["+-1/2", "+- 1/2", "±½", "+−1/2", "+-{1/2}"]),
        ("(switch <1 star 1>)", &["+-(1*)", "+-1*"]),
        ("(switch -1)", &["+--1"]),
        ("(switch {2|1})", &["+-{2|1}"]),
        ("(switch 1,{2|0})", &["+-{1,{2|0}}"]),
        ("(sum + 1 + (switch 2))", &["1+-2", "1 ± 2", "1 + +-2"]),
        ("(sum + 1 + -2)", &["1 + -2"]),
        ("(sum + (switch 1) + 2)", &["+-1+2"]),
    ]);
}

#[test]
fn the_longest_run_of_bars_splits_first() {
    check(&[
        ("{|}", &["{|}", "{ | }", "{||}"]),
        ("{0,<star 1>|}", &["{0,*|}"]),
        ("{{{2|1}|0}|-1}", &["{2|1||0|||-1}", "{2|1‖0‖|−1}", "{2|1||0||||||-1}"]),
        ("{1|{2|{3|4}}}", &["{1|||2||3|4}"]),
        ("{{1,2|3}|{4|5,6}}", &["{1,2|3||4|5,6}"]),
        ("{{1|}|{|}}", &["{1| || |}"]),
        ("{(sum + 1 + $g)|f(2)}", &["{1+g|f(2)}"]),
    ]);
}

#[test]
fn texts_calls_and_lists() {
    check(&[
        ("'.|x'", &["\".|x\"", "'.|x'", "“.|x”", "‘.|x’", "”.|x\""]),
        ("'a−b; // it’s\n\\'", &["\"a−b; // it’s\n\\\""]),
        ("NIM()", &["NIM()", "NIM ( )"]),
        ("heap('0.137',[1,[]])", &["heap('0.137', [1, []])"]),
    ]);
}

#[test]
fn statements() {
    check(&[
        ("", &["", " ;;\n", "// nothing"]),
        ("g := 1; $g", &["g=1;g", "g = 1 // one; two\r\n\r\ng;", "\u{feff}g\u{a0}=\u{2009}1\ng"]),
        ("1; <star 2>; -3", &["1\n*2\n-3"]),
        ("$f; 1", &["f\n(1)"]),
        ("{<1 star 2>|0}", &["{1\n*2 // left\n|0\n}"]),
        ("1", &["1//2"]),
    ]);
}

#[test]
fn spans_cover_what_was_written() {
    let source = "g = nim( (1+2) , −2↑ , {1|0||*} ) // note";
    let statement = parse(source).unwrap().remove(0);
    assert_eq!(&source[statement.target.unwrap().span], "g");
    let Kind::Call { name, arguments, .. } = statement.expr.kind else { panic!("not a call") };
    assert_eq!(&source[name.span], "nim");
    let texts: Vec<_> = arguments.iter().map(|expr| &source[expr.span.clone()]).collect();
    assert_eq!(texts, ["(1+2)", "−2↑", "{1|0||*}"]);
    let Kind::Form { left, .. } = &arguments[2].kind else { panic!("not a form") };
    assert_eq!(&source[left[0].span.clone()], "1|0");
}
