//! Tables, their plots, and the periods of partizan heap games.

use upstar_base::Limits;

use super::eval;
use crate::Calculator;

#[test]
fn a_table_is_aligned_and_keeps_text_as_text() {
    let table =
        "f(a, b) = if a == 1 then atomic_weight(b) else '=$a,b'; t = table(f, 1..2, [^, 1/2])";
    assert_eq!(eval(table), "a\\b      ^    1/2\n  1      1       \n  2  =$a,b  =$a,b");
    assert_eq!(eval(&format!("{table}; csv(t)")), "a\\b,^,\" 1/2\"\n1,1,\n2,\" =$a,b\",\" =$a,b\"");
    let latex = eval(&format!("{table}; latex(t)"));
    assert!(
        latex.starts_with(r"\begin{tabular}{r|cc}") && latex.contains(r"=\texttt{\symbol{36}}a,b"),
        "{latex}"
    );
}

#[test]
fn every_kind_of_table_has_a_plot() {
    for (table, kind) in [
        ("table(wythoff, 0..60, 0..60)", "a heat map of wythoff"),
        ("table(domineering, 1..3, 1..4)", "a heat map of domineering"),
        ("table(outcome, values_born_by(2))", "a chart of outcome"),
        ("table(pow, [1e400, 2], 1..1)", "a heat map of pow"),
        ("table(nim, [], [])", "a heat map of nim"),
        ("table(nim, [])", "a chart of nim"),
    ] {
        let picture = Calculator::new().draw(&format!("plot({table})"), &Limits::new()).unwrap();
        assert_eq!(picture.description(), kind);
        assert!(!picture.svg().contains("NaN") && !picture.tikz().contains("inf"), "{table}");
    }
}

#[test]
fn a_partizan_heap_game_shows_its_periods() {
    let periods = |body| eval(&format!("s(n) = {body}; observed_period(s, 40)"));
    // Fraenkel and Kotzig's partizan subtraction games have periodic outcomes.
    let subtraction =
        periods("{[s(n - k) for k in [1, 3] if k <= n] | [s(n - k) for k in [2, 3] if k <= n]}");
    assert!(
        subtraction.starts_with("Outcomes: period 1 from heap 4: L\nValues: no period"),
        "{subtraction}"
    );
    assert!(periods("kayles(mod(n, 3))").contains("Values: period 3 from heap 0: 0 * *2"));
    assert!(
        periods("if n < 3 then 9 else times(div(n, 2), ^)")
            .contains("Values: period 2 with saltus ^ from heap 3: ^ ^^")
    );
}

#[test]
fn an_explanation_is_set_as_paragraphs_and_tables() {
    let latex = eval("latex(explain(nim(4, 6)))");
    assert!(
        latex.contains("\n\n")
            && latex.contains(r"\begin{tabular}")
            && !latex.starts_with(r"\texttt"),
        "{latex}"
    );
    assert!(eval("latex(explain({0,*|0}))").contains(r"$\{0,{\ast}\mid 0\}$"));
}
