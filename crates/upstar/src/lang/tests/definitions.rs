//! Lists, conditions and functions, and CGSuite's spellings.

use std::time::Duration;

use upstar_base::{Limits, Stop};

use super::{error, eval};
use crate::Calculator;

#[test]
fn expressions_have_their_results() {
    for (source, result) in [
        ("[[a, b] for a in 1..3 for b in 1..a if a + b != 4]", "[[1,1],[2,1],[3,2],[3,3]]"),
        ("[1..2, 5..4] + [3]", "[[1,2],[],3]"),
        ("{[[0], [*]] | 0..0}", "^*"),
        (
            "xs = [3, 5, 8]; [xs[1], xs[2..3], len(xs), 5 in xs, 1/2 in xs]",
            "[3,[5,8],3,true,false]",
        ),
        (
            "s = 'xo' + '.'; [s[2], s[1..2], [c for c in s if c != 'o']]",
            "[\"o\",\"xo\",[\"x\",\".\"]]",
        ),
        (
            "[9223372036854775807 + 1, -9223372036854775807 - 2, 1 + 1/2 + 1/2 - 2]",
            "[9223372036854775808,-9223372036854775809,0]",
        ),
        (
            "[div(7, -2), mod(7, -2), div(-1e30, 7e29), xor(pow(2, 70), 1) - pow(2, 70)]",
            "[-4,-1,-2,1]",
        ),
        (
            "[times(4294967296, 4294967296), mex([1e30, 0, {0|}]), max(1, 2), sum([])]",
            "[18446744073709551616,2,2,0]",
        ),
        ("if 1 > 2 then div(1, 0) else if true or div(1, 0) > 0 then 1 else 0", "1"),
        ("not 1 == 2 and not false", "true"),
        ("n = 0; if -1 < n then 1 else 2", "1"),
        ("[outcome(*) == 'n', [1, *] == [{0|}, nim(1)], [1] == [1, 2]]", "[true,true,false]"),
        ("even(n) = n == 0 or odd(n - 1); odd(n) = n > 0 and even(n - 1); even(9)", "false"),
        ("twice(f, x) = f(f(x)); g(x) = x + x; [twice(g, 3), twice(mean, {4|0})]", "[12,2]"),
        ("mean(x) = x + 1; nim = 3; [mean(1), nim(nim)]", "[2,*3]"),
        ("f(n) =\n  if n == 0\n  then 0\n  else n +\n f(n - 1)\nf(4)", "10"),
        ("depth(n) = if n == 0 then 0 else 1 + depth(n - 1); depth(20000)", "20000"),
        ("misere_outcome(sum([nim(1) for k in 1..3]))", "P"),
    ] {
        assert_eq!(eval(source), result, "{source}");
    }
}

#[test]
fn a_new_word_may_still_be_a_variable() {
    for word in [
        "if", "then", "else", "for", "in", "and", "or", "not", "end", "where", "len", "table",
        "game", "Left",
    ] {
        let source = format!(
            "{word} = 3; [{word}, {word} - 1, {word} + {word}, {{{word}|-{word}}}, {word} == 3]"
        );
        assert_eq!(eval(&source), "[3,2,6,+-3,true]", "{word}");
    }
}

#[test]
fn the_spellings_of_cgsuite_are_read() {
    for (source, result) in [
        ("G := {2||1|0}; [G.Mean, G.LeftStop, G.Cool(1/2).temperature]", "[5/4,2,1/4]"),
        ("[*4:*5, 1:-1:1, 1:-1 + 1]", "[*9,3/4,3/2]"),
        ("[0 <| ^*, ^* |> 0, 1 <| 0, {0|} |> 2]", "[true,true,false,false]"),
        ("game.grid.Domineering(Grid.Empty(2, 3)).CanonicalForm.Options(Left)", "[2]"),
        (
            "[game.heap.DawsonsKayles(6).NimValue, game.heap.TakeAndBreak('0.77')(5), game.heap.Subtraction([1, 2])(5)]",
            "[3,*4,*2]",
        ),
        ("[game.strip.ToadsAndFrogs('t.f').OutcomeClass, 2.Tiny, [1, 2].Length]", "[N,Tiny(2),2]"),
        ("half_of(g) = product(1/2, g); 3.HalfOf", "3/2"),
    ] {
        assert_eq!(eval(source), result, "{source}");
    }
}

#[test]
fn errors_name_the_place_and_show_our_way() {
    for (source, place, words) in [
        ("[1, 2][3]", "3", "counted from 1"),
        ("1 + [2]", "[2]", "a game is needed"),
        ("[1] + 2", "[1] + 2", "xs + [x]"),
        ("if 1 then 2 else 3", "1", "true or false"),
        ("if 1 > 0 then 2", "", "both branches"),
        ("f(0) = 1", "0", "define cases"),
        ("[1 for v in 1..2]", "v", "`v` is down"),
        ("f(n) = n; f(1, 2)", "f(1, 2)", "`f(n)`"),
        ("f(n) = f(n); f(1)", "f(1)", "`f(1)` needs its own result"),
        ("outcome(1) == 'left'", "outcome(1) == 'left'", "is no outcome"),
        ("max([*, 0])", "max([*, 0])", "confused"),
        ("class Foo extends Game end", "class", "pattern_game"),
        ("for n from 1 to 3 do n end", "for", "[f(n) for n in"),
        ("def f(n) := n", "def", "f(n) = "),
        ("f := n -> n + 1", "->", "f(n) = "),
        (
            "nest(n) = if n == 0 then 0 else [nest(n - 1)]; nest(2000)",
            "nest(2000)",
            "nested more than",
        ),
    ] {
        let (at, text) = error(source);
        assert!(at == place && text.contains(words), "{source}: {at}: {text}");
    }
}

#[test]
fn an_error_in_a_function_points_at_its_place_and_at_the_call() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    calculator.eval("k = 1\nf(n) = if n > 2 then f(n - 1) else [1][n]", &limits).unwrap();
    let error = calculator.eval("1 + f(9)", &limits).unwrap_err();
    let (line, place) = error.origin().unwrap();
    assert_eq!((error.span(), line.len() - place.start, place.len()), (Some(4..8), 2, 1));
    assert_eq!(error.message(), "in `f(2)`, on line 2: the list has no member 2");
}

#[test]
fn results_are_remembered_only_while_they_hold() {
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    let mut run = |source| calculator.eval(source, &limits).ok().flatten().unwrap_or_default();
    assert_eq!(run("k = 1; g(n) = n + k; f(n) = g(n); [f(1), f(1)]"), "[2,2]");
    assert_eq!(run("k = 2; f(1)"), "3");
    assert_eq!(run("k = 5; f(1); nope"), "");
    assert_eq!(run("f(1)"), "3");
    assert_eq!(run("g(n) = 0"), "");
    assert_eq!(run("f(1)"), "0");
    assert_eq!(run("h(n) = mean(n); h({2|0})"), "1");
    assert_eq!(run("mean(n) = 7; h({2|0})"), "7");
    assert_eq!(
        run(
            "moves(n) = [n - k for t in [1] if n >= k]; p = heap(moves, 2); k = 3; [p, heap(moves, 2)]"
        ),
        "[*,0]"
    );
}

#[test]
fn endless_work_meets_the_limits() {
    for source in [
        "f(n) = f(n + 1); f(0)",
        "any([false for n in 1..1e18])",
        "f(n) = [n + 1]; impartial_game(f, 0)",
    ] {
        let limits = Limits::new().with_timeout(Duration::from_millis(30));
        assert_eq!(
            Calculator::new().eval(source, &limits).unwrap_err().stop(),
            Some(Stop::Timeout),
            "{source}"
        );
    }
    let (mut calculator, limits) = (Calculator::new(), Limits::new());
    calculator.eval("xs = [[{3|1||0}], 2]; f(n) = xs[1][1] + n; f(1)", &limits).unwrap();
    let stopped = calculator.eval("1..1e12", &Limits::new().with_memory(1 << 30));
    assert_eq!(stopped.unwrap_err().stop(), Some(Stop::Memory));
    assert_eq!(calculator.eval("f(1)", &limits).unwrap().unwrap(), "{4|2||1}");
}

#[test]
fn only_a_definition_goes_on_after_its_line() {
    for (source, goes_on) in [
        ("f(n) =", true),
        ("f(n) = [1,", true),
        ("f(n) = if n > 0 then 1", true),
        ("f(n) = 1", false),
        ("[1,", false),
        ("f(n) = 1 2", false),
    ] {
        assert_eq!(Calculator::is_unfinished(source), goes_on, "{source}");
    }
}
