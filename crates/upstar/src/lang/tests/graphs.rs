//! Small positions of the games on graphs, and of those that a theorem solves.

use std::time::Duration;

use upstar_base::{Limits, Stop};

use super::{error, eval};
use crate::engine::{Method, Question, Solution};
use crate::lang::Calculator;

fn solve(text: &str) -> Solution {
    Calculator::new().solve(text, Question::default(), &Limits::new()).unwrap()
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join("\n")
}

#[test]
fn known_positions_have_their_values() {
    for (source, result) in [
        ("hackenbush('brrbbrbb')", "55/128"),
        ("hackenbush('0-1 1-2 2-0 2-3')", "0"),
        ("hackenbush('0-1:b 2-3:r')", "1"),
        ("impartial(hackenbush('brb'))", "*3"),
        ("cutcake(1, 1e12)", "999999999999"),
        ("cutcake(12, 2, 3, 3)", "-5"),
        ("coins('ruler', 'tttttthhh')", "*8"),
        ("coins('Mock Turtles', 'tttttttth')", "*16"),
        ("[wythoff(4, 7), wythoff(3, 3), wythoff(6, 4)]", "[0,*6,*9]"),
        ("chomp(3, 20)", "*41"),
        ("[node_kayles('DUW'), snort('CF'), hackenbush(graph6('DUW'))]", "[0,+-3,*]"),
        (
            "[outcome(geography(grid_graph(9, 9), 0)), outcome(geography(grid_graph(9, 9), 1))]",
            "[P,N]",
        ),
        ("col('a-b a-c a-f a-g b-d b-f b-g a:right c:left')", "1*"),
        ("snort('a-b b-c b-d b-f c-d d:right')", "{3|-4}"),
        ("geography('b>a b>c b>f c>a c>d d>e e>c f>a f>b f>e', 'b')", "*3"),
        ("game_graph('a>b:left b>c:left x>x', 'a') + 1", "3"),
        ("outcome(game_graph('a>b b>a', 'a'))", "D"),
        ("outcome(impartial(game_graph('a>a:left', 'a')))", "D"),
        ("[outcome(hex('x.|x.')), outcome(hex('oo|..')), outcome(-hex(2, 3))]", "[L,R,R]"),
    ] {
        assert_eq!(eval(source), result, "{source}");
    }
}

/// Node Kayles on a path is Dawson's chess, and Arc Kayles is Dawson's Kayles.
#[test]
fn long_paths_are_heaps() {
    for vertices in [64, 70] {
        let path = joined(vertices - 1, |n| format!("{n}-{}", n + 1));
        // The two halves keep the search short, and the sets still pass a word.
        let halves = path.replace("\n9-10\n", "\n").replace("\n34-35\n", "\n");
        let heaps = format!("10, 25, {}", vertices - 35);
        assert_eq!(eval(&format!("node_kayles('{halves}') == dawson({heaps})")), "true");
        assert_eq!(eval(&format!("arc_kayles('{halves}') == heap('0.07', {heaps})")), "true");
    }
    let pairs = joined(150, |n| format!("a{n}-b{n} b{n}:left"));
    assert_eq!(eval(&format!("col('{pairs}') == times(150, col('a-b b:left'))")), "true");
}

#[test]
fn untidy_text_reads_as_clean_text() {
    let clean = eval("geography('a>b b>c c>a a>c', 'a')");
    assert_eq!(eval("geography('\u{feff}a → b,\r\n\r\n\tb->c , c–>a\u{a0}a>c\r\n', ' a')"), clean);
    assert_eq!(eval("hackenbush('0–1 : Blue, 1 − 2:R')"), "1/2");
    assert_eq!(eval("node_kayles('7 07')"), "0");
}

#[test]
fn bad_text_is_pointed_at() {
    for (source, place, words) in [
        ("hackenbush('0-1:purple')", ":purple", "not a colour"),
        ("hackenbush('brx')", "x", "`g` for both"),
        ("hackenbush('a-b')", "'a-b'", "vertex `0`"),
        ("col('a>b')", ">", "no direction"),
        ("col('a-b:left')", ":left", "only a vertex"),
        ("col('a:left a:right')", ":right", "both players"),
        ("snort('a-b\nb-(c)')", "(", "name of a vertex"),
        ("node_kayles('a-b-c')", "-", "two ends"),
        ("arc_kayles('a-')", "", "missing"),
        ("game_graph('a-b', 'a')", "-", "a>b b>a"),
        ("game_graph('a>b', 'A')", "'A'", "did you mean `a`?"),
        ("coins('turtle', 'h')", "'turtle'", "`turtles`"),
        ("chomp('2 3')", "3", "longer"),
        ("cutcake(2, 3, 4)", "4", "no columns"),
        ("hex(0)", "hex(0)", "no cells"),
    ] {
        let (at, text) = error(source);
        assert!(at == place && text.contains(words), "{source}: {at}: {text}");
    }
}

#[test]
fn theorems_solve_large_positions_with_a_move() {
    let lattice = joined(101 * 100, |n| format!("{n}-{} {n}-{}", n + 1, n + 101)) + " 0-0";
    let tree = joined(2_000, |n| format!("{}-{}:{}", n * 9 / 10, n + 1, ["b", "r"][n % 3 / 2]));
    for position in [
        format!("hackenbush('{lattice}')"),
        format!("hackenbush('{tree}')"),
        format!("hackenbush('b{}')", "rrb".repeat(1_000)),
        format!("coins('ruler', '{}')", "htt".repeat(5_000)),
        "cutcake(1e30, 1e40)".into(),
        "wythoff(1e50, 1e40)".into(),
        "wythoff(0, 1e40) + nim(5)".into(),
        "chomp(1000, 1000)".into(),
        "chomp('5000 1 1') + nim(7)".into(),
    ] {
        let Solution { left, method, nodes, .. } = solve(&position);
        let to = left.unwrap().best_move.unwrap_or_else(|| panic!("{position:.40}")).to;
        assert_eq!((method, nodes), (Method::Formula, 0), "{position:.40}");
        assert_eq!(eval(&format!("{to} >= 0")), "true", "{position:.40}");
    }
}

#[test]
fn proofs_stand_in_for_search_only_on_large_boards() {
    for (position, method, has_move) in [
        ("chomp(4, 5)", Method::Values, true),
        ("chomp(30, 40)", Method::StrategyStealing, false),
        ("hex(4)", Method::Search, true),
        ("hex(19)", Method::StrategyStealing, false),
        ("hex(18, 19)", Method::Pairing, true),
    ] {
        let solution = solve(position);
        assert_eq!(
            solution.method.or_dearer(Method::Search),
            method.or_dearer(Method::Search),
            "{position}"
        );
        assert_eq!(solution.left.unwrap().best_move.is_some(), has_move, "{position}");
    }
}

#[test]
fn long_games_need_no_stack_and_heed_the_limits() {
    let path = joined(50_001, |n| format!("v{n}>v{}", n + 1));
    let game = format!("game_graph('{path}', 'v0')");
    assert_eq!(eval(&game), "*");
    assert_eq!(eval(&format!("game_graph('{} z', 'v0')", path.replace('\n', ":left "))), "49999");
    let stopped = Calculator::new().eval(&game, &Limits::new().with_timeout(Duration::ZERO));
    assert_eq!(stopped.unwrap_err().stop(), Some(Stop::Timeout));
}

#[test]
fn other_formats_are_not_read_as_lone_vertices() {
    let message = |graph: &str| {
        let mut calculator = Calculator::new();
        calculator.set("g", &super::Datum::Text(graph.into()), &Limits::new()).unwrap();
        calculator.eval("snort(g)", &Limits::new()).map_err(|error| error.message().to_owned())
    };
    for list in ["0 1\n1 2\n", "0,1\r\n1,2", "0\t1\r1\t2", "p edge 3 2\ne 1 2\ne 2 3"] {
        assert_eq!(message(list), message("a-b b-c"), "{list}");
    }
    assert!(message("1 2 2 3 3 4").unwrap_err().contains("list of edges"));
    assert!(message("path.txt").unwrap_err().contains("name of a file"));
    let to = solve("arc_kayles('a-b path.txt')").left.unwrap().best_move.unwrap().to;
    assert_eq!(eval(&to), "0");
    for (graph, value) in
        [("a a", "*"), ("a\na\nb", "0"), ("v.1", "*"), ("// A path\ra-b // c-d\r\nb-c", "+-2")]
    {
        assert_eq!(message(graph), Ok(Some(value.into())), "{graph}");
    }
}

/// A search of the whole board would list all its regions for each move.
#[test]
fn a_board_of_many_regions_is_solved_by_their_values() {
    let lone = joined(300, |n| format!("v{n},")).replace('\n', " ");
    for position in [
        format!("clobber_1xn('{}xoxo')", "xo.".repeat(300)),
        format!("node_kayles('{lone} a-b b-c')"),
        format!("-col('{lone} a:right') + *"),
    ] {
        let Solution { left, nodes, .. } = solve(&position);
        let to = left.unwrap().best_move.unwrap().to;
        assert_eq!((eval(&format!("{to} >= 0")).as_str(), nodes < 1_000), ("true", true));
    }
}

#[test]
fn a_sum_or_list_that_doubles_meets_the_limits() {
    for doubling in ["p = p + p;", "q = p + p; p = q + q;", "p = [p, p];"] {
        let source = format!("p = nim(1); {} outcome(p)", doubling.repeat(60));
        let stopped =
            Calculator::new().eval(&source, &Limits::new().with_timeout(Duration::from_millis(20)));
        assert!(matches!(stopped.unwrap_err().stop(), Some(Stop::Timeout | Stop::TooLarge)));
    }
}
