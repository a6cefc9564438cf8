use proptest::prelude::*;

use super::*;

fn cases(body: &str) -> Vec<Case> {
    let mut file = TestFile::parse(&format!("{{version 1.7}}\n{body}"), &Limits::new()).unwrap();
    std::iter::from_fn(|| file.run_next(Duration::MAX, &Limits::new())).collect()
}

#[track_caller]
fn passes(body: &str) {
    let cases = cases(body);
    assert!(!cases.is_empty());
    for case in cases {
        assert_eq!(case.passed(), Some(true), "{case:?}");
    }
}

#[test]
fn every_command_is_answered() {
    passes("[domineering] ..|.# {B win, W win} .|. {B win, W loss} {B loss, W loss}");
    passes("[kayles] 4 [impartial domineering] .. {N 00, winning moves N None}");
    passes("[switch_game] (1, -1) {thermograph L: (4/2, -1)(0, 1) R: (-2 -1) (0, 1)}");
    passes("[domineering] ..|.# {winning moves B a1-a2 a1-a2, winning moves W a1-b1}");
}

#[test]
fn every_section_is_a_function() {
    for name in sum::SECTIONS {
        assert_eq!(crate::lang::Function::named(name).unwrap().name(), name);
    }
}

#[test]
fn heaps_and_values_have_their_own_move_texts() {
    passes("[kayles] 2 {winning moves N 2-0-0} 5 {winning moves B 1-2-2}");
    passes("[kayles] 3 [nimber] 2 {winning moves W 0:1-0-2} 9 {winning moves N *0}");
    passes("[integer_game] 2 [dyadic_rational] -1/2 {winning moves B 0:INT 1:DEC}");
    passes("[impartial switch_game] (2 2) {winning moves N SWITCH_R SWITCH_L}");
    passes("[up_star] (1 *) [nimber] 1 {winning moves B 0:0*}");
}

#[test]
fn large_values_cost_nothing() {
    passes("[impartial integer_game] 2000000001 [impartial up_star] -2000000001 {N 3}");
    passes("[impartial switch_game] (2000000000, -2000000001) [nimber] 2000000000 {N 2000000002}");
    passes("[up_star] (2000000000 *) [nimber] 2000000000 {B win, W loss}");
}

#[test]
fn comments_label_the_next_block() {
    let cases = cases("/* all\n of */ /*_ hidden */ /*#1 second*/ {version 1.6} {B,\nW} /**/ {B}");
    let labels: Vec<_> = cases.iter().map(|case| (case.line, case.label.as_deref())).collect();
    assert_eq!(labels, [(3, Some("all of")), (4, Some("all of second")), (4, None)]);
    assert_eq!((cases[0].passed(), cases[0].answer.as_deref()), (None, Some("loss")));
}

#[test]
fn an_empty_block_clears_the_sum_and_a_title_lasts() {
    passes("[nimber] 3 {} 1 1 {N 0} 5");
    passes("[domineering] (..|\r\n..) {B win}");
}

#[test]
fn errors_point_at_their_cause() {
    let mistakes = [
        ("[nimber]3 {N}", "[nimber]3"),
        ("[nimber] 3(4) {N}", "("),
        ("3 {N}", "3"),
        ("[nim] 3 {N}", "nim"),
        ("[impartial  nimber] 3 {N}", "impartial  nimber"),
        ("[nimber] -3 {N}", "-3"),
        ("[dyadic_rational] 1/3 {B}", "1/3"),
        ("[switch_game] (1, 2,) {B}", "1, 2,"),
        ("[up_star] (* *) {B}", "* *"),
        ("[domineering] ..|.X {B}", "X"),
        ("[domineering] .. {B, N 1}", "N 1"),
        ("{B win W win}", "win W win"),
        ("{b}", "b"),
        ("{B,}", ""),
        ("{winning moves B None 1}", "None 1"),
        ("{thermograph L: (0, -1)}", "L: (0, -1)"),
        ("/*#1 */ {B}", "#1"),
        ("/*_x */ {B}", "_x"),
        ("/*/ {B}", "/*/"),
    ];
    for (body, cause) in mistakes {
        let text = format!("{{version 1.7}} {body}");
        assert_eq!(
            &text[TestFile::parse(&text, &Limits::new()).unwrap_err().span().unwrap()],
            cause,
            "{body}"
        );
    }
    assert!(TestFile::parse("/* first */ {version 1.7}", &Limits::new()).is_err());
}

proptest! {
    #![proptest_config(upstar_base::seeded(500))]

    #[test]
    fn no_text_panics(
        body in r"(\[(impartial )?(up_star|kayles|switch_game|domineering)\] |\{[BN]\} |[-1-3/*#_.|é,(){} \n]|thermograph L:|R:){0,12}",
    ) {
        let text = format!("{{version 1.7}} {body}");
        match TestFile::parse(&text, &Limits::new()) {
            Ok(mut file) => while file.run_next(Duration::from_millis(50), &Limits::new()).is_some() {},
            Err(error) => prop_assert!(text.get(error.span().unwrap()).is_some()),
        }
    }
}
