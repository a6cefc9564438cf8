//! Long sums and scripts take work in proportion to their length.

use super::*;

fn sum(terms: &[&str], length: usize) -> String {
    Vec::from_iter(terms.iter().copied().cycle().take(length)).join(" + ")
}

/// The solution, and the steps that it took.
fn solve(source: &str, misere: bool) -> (crate::engine::Solution, u64) {
    let (mut calculator, question) =
        (Calculator::new(), Question { misere, ..Question::default() });
    let solution = calculator.solve(source, question, &Limits::new()).unwrap();
    (solution, calculator.engine.store.steps())
}

#[test]
fn four_times_the_parts_take_about_four_times_the_steps() {
    let sums: [(&[&str], bool); 3] = [
        (&["domineering(2, 4)", "domineering(2, 3)", "domineering(3, 3)"], false),
        (&["domineering(2, 4)", "nim(1e20)", "domineering(4, 2)", "Tiny(1)", "Miny(1)"], false),
        (&["nim(1)", "nim(2)", "nim(3)", "nim(6)", "nim(6)"], true),
    ];
    for (terms, misere) in sums {
        let steps = |length| solve(&format!("{} + nim(8)", sum(terms, length)), misere).1;
        let (short, long) = (steps(600), steps(2400));
        assert!(long < 5 * short, "{terms:?}: {short}, {long}");
    }
}

#[test]
fn a_long_sum_too_large_to_add_is_won_by_its_mean() {
    let source =
        sum(&["domineering(2, 4)", "domineering('...|...|..#')", "-domineering(2, 3)"], 900);
    let (solution, _) = solve(&source, false);
    assert_eq!((solution.method, solution.value), (Method::Values, None));
    assert!(!solution.left.unwrap().wins);
    let to = solution.right.unwrap().best_move.unwrap().to;
    assert_eq!(eval(&format!("outcome({to})")), "R");
}

#[test]
fn a_board_that_is_written_many_times_is_searched_once() {
    let nodes = |length| {
        let mut calculator = Calculator::new();
        calculator.eval(&sum(&["domineering(3, 4)"], length), &Limits::new()).unwrap();
        calculator.engine.nodes()
    };
    assert_eq!(nodes(50), nodes(1));
}

#[test]
fn a_line_that_adds_to_a_sum_takes_no_longer_than_the_last() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    calculator.eval("s = nim(4)", &limits).unwrap();
    let steps = Vec::from_iter((0..100).map(|line| {
        let source = ["s = s + cram(2, 3) - nim(2)", "s = nim(2) - (cram(2, 3) + s)"][line % 2];
        let value = calculator.eval(source, &limits).unwrap();
        assert_eq!(value.unwrap(), ["*7", "*4"][line % 2]);
        calculator.engine.store.steps()
    }));
    assert_eq!(steps[98..], steps[10..12]);
}

#[test]
fn a_growing_sum_keeps_its_terms_through_errors_and_limits() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    for line in ["s = nim(1)", "s = s + {3|1||0}", "t = s", "s = s - domineering(1, 2) + s"] {
        calculator.eval(line, &limits).unwrap();
    }
    calculator.eval("s = s + nim(7); s = s + nope", &limits).unwrap_err();
    calculator.eval("s = s + 1; domineering(9, 9)", &Limits::new().with_memory(1)).unwrap_err();
    let written = "nim(1) + {3|1||0} - domineering(\"..\") + nim(1) + {3|1||0} + nim(2)";
    assert_eq!(calculator.eval("s = s + nim(2)", &limits), Ok(Some(eval(written))));
    let sum = calculator.position("s", &limits).unwrap();
    assert_eq!(calculator.engine.spell(&sum).unwrap(), written);
    assert_eq!(calculator.eval("t", &limits), Ok(Some(eval("{3|1||0} + *"))));
    assert_eq!(eval(&format!("s = nim(2); {}s", "s = s + nim(1); ".repeat(30_001))), "*3");
}

#[test]
fn a_long_run_of_forced_moves_keeps_its_value() {
    let path = Vec::from_iter((0..3000).map(|n| format!("{n}>{}", n + 1))).join(" ");
    assert_eq!(eval(&format!("geography('{path}', '0')")), "0");
    assert_eq!(eval(&format!("geography('{path} 0>2', '0')")), "*2");
}

#[test]
fn wythoff_values_agree_with_a_plain_table() {
    let mut table = [[0; 31]; 31];
    for (a, b) in (0..31).flat_map(|a| (0..31).map(move |b| (a, b))) {
        let both = (1..=a.min(b)).map(|taken| table[a - taken][b - taken]);
        let one = (0..a).map(|left| table[left][b]).chain((0..b).map(|left| table[a][left]));
        let seen = Vec::from_iter(one.chain(both));
        table[a][b] = (0..=seen.len()).find(|value| !seen.contains(value)).unwrap();
    }
    for (a, b) in [(30, 30), (17, 30), (29, 4)] {
        assert_eq!(eval(&format!("wythoff({a}, {b}) == *{}", table[a][b])), "true");
    }
}
