//! Every figure, beside a walk of the whole game tree.

use std::collections::HashMap;

use proptest::prelude::*;
use upstar_base::{Limits, Stop};
use upstar_heap::HeapRules;
use upstar_heap::testing::{any_rules, moves};

use super::*;
use crate::lang::Calculator;

fn cost(position: &str) -> Cost {
    cost_in(&mut Calculator::new(), position, true)
}

fn cost_in(calculator: &mut Calculator, source: &str, search: bool) -> Cost {
    let position = calculator.position(source, &Limits::new()).unwrap();
    calculator.engine().cost(&position, search).unwrap()
}

fn text<const N: usize>(counts: [&Option<Count>; N]) -> String {
    counts.map(|count| count.as_ref().map_or("-".into(), Count::to_string)).join(" ")
}

fn tree(size: &TreeSize) -> String {
    text([&size.positions, &size.routes, &size.depth])
}

#[derive(Clone, Copy)]
struct Plain {
    routes: u128,
    depth: u32,
    wins: bool,
    /// With the first winning move, which is in the smallest heap.
    strategy: u128,
    smallest: u128,
}

fn plain(rules: &HeapRules, mut heaps: Vec<usize>, seen: &mut HashMap<Vec<usize>, Plain>) -> Plain {
    heaps.retain(|&heap| heap > 0);
    heaps.sort_unstable();
    if let Some(&known) = seen.get(&heaps) {
        return known;
    }
    let mut options = Vec::new();
    for (place, &heap) in heaps.iter().enumerate() {
        for left in moves(rules, heap) {
            options.push(plain(
                rules,
                [&heaps[..place], &left, &heaps[place + 1..]].concat(),
                seen,
            ));
        }
    }
    let total = |figure: fn(&Plain) -> u128| options.iter().map(figure).sum::<u128>();
    let winning = || options.iter().filter(|option| !option.wins);
    let found = Plain {
        routes: 1 + total(|option| option.routes),
        depth: options.iter().map(|option| option.depth + 1).max().unwrap_or(0),
        wins: winning().next().is_some(),
        strategy: 1 + winning().next().map_or(total(|opt| opt.strategy), |opt| opt.strategy),
        smallest: 1 + winning().map(|opt| opt.smallest).min().unwrap_or(total(|opt| opt.smallest)),
    };
    seen.insert(heaps, found);
    found
}

fn assert_plain(rules: &HeapRules, heaps: Vec<usize>) {
    let parts: Vec<_> = heaps.iter().map(|heap| format!("heap(\"{rules}\", {heap})")).collect();
    let (found, mut seen) = (cost(&parts.join(" + ")), HashMap::new());
    let Plain { routes, depth, strategy, smallest, .. } = plain(rules, heaps, &mut seen);
    assert_eq!(tree(&found.tree), format!("{} {routes} {depth}", seen.len()));
    let strategy = if rules.is_nim() { strategy } else { smallest };
    assert_eq!(text([&found.strategy, &found.smallest_strategy]), format!("{strategy} {smallest}"));
}

proptest! {
    #![proptest_config(upstar_base::seeded(60))]

    #[test]
    fn recurrences_for_heaps_agree_with_the_definitions(
        rules in any_rules(),
        heaps in prop::collection::vec(0..8usize, 1..4),
    ) {
        assert_plain(&rules, heaps);
    }

    #[test]
    fn recurrences_for_nim_agree_with_the_definitions(
        mut heaps in prop::collection::vec(0..6usize, 0..4),
        large in [0..18usize, 0..18usize],
    ) {
        heaps.extend(large);
        heaps.drain(..usize::from(heaps.iter().sum::<usize>() > 36) * (heaps.len() - 2));
        assert_plain(&"nim".parse()?, heaps);
    }
}

#[test]
fn known_figures() {
    let nim = cost("nim(7, 11, 13)");
    assert_eq!(tree(&nim.tree), "480 75707699717937900 31");
    assert_eq!(text([&nim.strategy, &nim.smallest_strategy]), "56167022 50262534");
    let board = cost("domineering(4, 4)");
    assert_eq!([tree(&board.tree), tree(&board.alternating)], ["5700 6257129 8", "2443 65081 8"]);
    let green = cost("hackenbush(\"0-1 1-2 3-4 4-5 6-7 7-8 0-3 3-6 1-4 4-7 2-5 5-8\")");
    assert_eq!(text([&green.input.edges, &green.tree.positions]), "12 1283");
    assert_eq!(green.work.map(|work| (work.edges, work.nodes)), Some((12, 0)));
    let kayles = CrossCheck::new(&"kayles".parse().unwrap(), 11, 4, &Limits::new());
    assert_eq!(text([&Some(kayles.lists), &Some(kayles.losses)]), "16105 2257");
}

#[test]
fn a_sum_of_boards_counts_as_one_board_with_a_wall() {
    let sum = cost("domineering(2, 3) - domineering(\"..|.#\")");
    let board = cost("domineering(\"...#..|...#.#\")");
    assert_eq!((sum.tree, sum.alternating), (board.tree, board.alternating));
    assert_eq!(sum.strategy, board.strategy);
}

#[test]
fn a_value_is_played_as_its_canonical_form() {
    assert_eq!(cost("*5").tree, cost("nim(5)").tree);
    // {0|1} leads to 0 and to 1, and 1 to 0.
    let half = cost("1/2");
    assert_eq!([tree(&half.tree), tree(&half.alternating)], ["3 4 2", "2 2 1"]);
    // The heap's move is counted once.
    assert_eq!(tree(&cost("1 + nim(1)").tree), "4 5 2");
}

#[test]
fn a_cycle_gives_endless_routes_but_may_leave_a_finite_strategy() {
    let won = cost("game_graph(\"a>b b>a a>c\", \"a\")");
    assert_eq!(tree(&won.tree) + " " + &text([&won.strategy]), "3 infinite infinite 2");
    assert_eq!(cost("game_graph(\"a>b b>a\", \"a\")").strategy, Some(Count::Infinite));
    let blocked = cost("game_graph(\"a>b:left b>a:left\", \"a\")");
    assert_eq!(tree(&blocked.alternating), "2 2 1");
}

#[test]
fn large_heaps_keep_the_figures_that_need_no_search() {
    let quick = cost_in(&mut Calculator::new(), "nim(1000, 1000, 1000)", false);
    assert_eq!((tree(&quick.tree), quick.stopped), ("167668501 - 3000".into(), None));
    let huge = cost("kayles(1e40)");
    assert_eq!(huge.tree.depth, huge.input.counters);
    assert_eq!(
        (huge.stopped, huge.work.map(|work| work.divisions)),
        (Some(Stop::TooLarge), Some(1))
    );
}

#[test]
fn each_unit_of_input_is_summed() {
    let units = |position| {
        let InputSize { digits, counters, cells, edges, .. } = cost(position).input;
        text([&digits, &counters, &cells, &edges])
    };
    let positions =
        ["wythoff(2, 1) + nim(4)", "clobber(\"xo.\") + cram(1, 2)", "hackenbush(\"br\")"];
    assert_eq!(positions.map(units), ["6 7 - -", "- - 5 -", "- - - 2"]);
}

#[test]
fn a_move_that_is_open_to_both_players_counts_once() {
    let alike = [
        ["hackenbush(\"0-1 0-2:blue\")", "hackenbush(\"g\") + hackenbush(\"b\")"],
        ["game_graph(\"a>b:left a>b:right\", \"a\")", "game_graph(\"a>b\", \"a\")"],
        ["impartial(toppling_dominoes(\"#x\"))", "toppling_dominoes(\"##\")"],
        ["1*", "game_graph(\"a>b b>c:left\", \"a\")"],
    ];
    let routes = alike.map(|pair| text([&cost(pair[0]).tree.routes, &cost(pair[1]).tree.routes]));
    assert_eq!(routes, ["5 5", "2 2", "9 9", "3 3"]);
}

#[test]
fn a_part_with_no_move_changes_no_figure() {
    for empty in ["0", "kayles(0)", "domineering(1, 1)"] {
        assert_eq!(text([&cost(&format!("nim(7, 11, 13) + {empty}")).strategy]), "56167022");
    }
}

#[test]
fn own_work_does_not_depend_on_earlier_questions() {
    let positions = ["kayles(9)", "domineering(3, 3) + {2|0}", "game_graph(\"a>b b>c\", \"a\")"];
    for position in positions {
        let (mut calculator, limits) = (Calculator::new(), Limits::new());
        calculator.eval(&format!("kayles(1e9); g = {position}; outcome(g)"), &limits).unwrap();
        assert_eq!(cost_in(&mut calculator, "g", true).work, cost(position).work);
    }
}

#[test]
fn a_theorem_counts_as_work_and_vertices_as_input() {
    assert_eq!(cost("wythoff(3, 5)").work.map(|work| (work.theorems, work.nodes)), Some((1, 0)));
    let input = cost("col(\"a b-c\") + {0,-1|}").input;
    assert_eq!(text([&input.vertices, &input.edges, &input.values]), "3 1 1");
}

#[test]
fn a_lone_nim_heap_needs_no_table() {
    let routes = Count::Exactly(dashu_int::UBig::ONE << 1_000_000);
    assert!(cost("nim(1000000)").tree.routes == Some(routes));
}
