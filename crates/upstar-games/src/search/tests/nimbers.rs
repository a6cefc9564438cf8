use std::fmt::Debug;

use proptest::prelude::*;
use upstar_value::{Player, Value};

use super::*;
use crate::games::arc_kayles::ArcKayles;
use crate::games::chomp::Chomp;
use crate::games::colouring::{Colouring, Rule};
use crate::games::cram::Cram;
use crate::rules::graph::Graph;
use crate::rules::{Board, Game, Grid, Wide, on_grid};
use crate::search::Evaluator;
use crate::testing::{any_board, plain_value};

fn check<R: Ruleset<Position: Send + Sync> + Sync>(
    rules: &R,
    position: R::Position,
    name: impl Debug,
) {
    let store = &mut Store::new();
    let expected = plain_value(rules, &position, store, &mut Default::default());
    Trial::each_way(rules, store, |fresh, store| {
        assert_eq!(
            fresh().ask(&position, SearchQuestion::Value, store),
            Ok(SearchAnswer::Value(expected)),
            "{name:?}"
        );
        let mut trial = fresh();
        for star in [2u8, 0, 9, 3, 1] {
            let plus = store.nimber(star).unwrap();
            let wins = trial.ask(
                &position,
                SearchQuestion::WinsFirst { plus, player: Player::Left },
                store,
            );
            assert_eq!(wins, Ok(SearchAnswer::Wins(plus != expected)), "{name:?} + *{star}");
        }
    });
}

/// Kayles, with any sizes and move orders at all.
struct Misleading(Vec<(usize, i32)>);

impl Ruleset for Misleading {
    type Position = [usize; 2];

    fn options(&self, rows: &[usize; 2], _: Player) -> impl IntoIterator<Item = [usize; 2]> {
        assert_eq!(rows[1], 0, "it is split first");
        let left = [1, 2].into_iter().filter_map(|taken| rows[0].checked_sub(taken));
        left.flat_map(|left| (0..=left).map(move |first| [first, left - first]))
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn split(&self, rows: [usize; 2]) -> impl IntoIterator<Item = [usize; 2]> {
        rows.map(|row| [row, 0])
    }

    fn size(&self, rows: &[usize; 2]) -> usize {
        self.0[rows[0]].0
    }

    fn move_order(&self, rows: &[usize; 2], _: Player) -> i32 {
        self.0[rows[0]].1
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(60))]

    #[test]
    fn sizes_and_move_orders_change_no_value(
        hints in prop::collection::vec((prop::sample::select(vec![0, 5, 13, 99]), any::<i32>()), 13),
    ) {
        let (mut evaluator, store) = (Evaluator::new(Misleading(hints)), &mut Store::new());
        for (row, star) in [0u8, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6, 4].into_iter().enumerate() {
            let value = evaluator.value(&[row, 0], store);
            prop_assert_eq!(value, store.nimber(star));
        }
    }

    #[test]
    fn cram_agrees_with_plain_search(text in any_board(".....#", 16)) {
        let board = Board::parse(&text, ".#").unwrap();
        let (rules, position) = Cram::new(Grid::<u64>::new(&board), &board);
        check(&rules, position, text);
    }

    #[test]
    fn cram_that_a_half_turn_keeps_agrees_with_plain_search(
        half in "[.][.#]?[.]{0,2}[.#]{0,2}[.]{2}[.#]{0,2}",
        size in [1..5usize, 1..6usize],
        margin in prop::sample::select(vec![0, 1, 6, 14, 40, 70]),
    ) {
        let (half, [rows, columns]) = (Vec::from_iter(half.chars()), size);
        let letter = |cell: usize| half[cell.min(rows * columns - 1 - cell) % half.len()];
        let framed = |margin| {
            let at = |row, column: usize| column.checked_sub(margin).map_or('#', |col| letter(row * columns + col));
            Board::from_fn([rows, margin + columns], at).unwrap()
        };
        let (board, store) = (framed(0), &mut Store::new());
        let (rules, position) = Cram::new(Grid::<u64>::new(&board), &board);
        let (expected, board) = (plain_value(&rules, &position, store, &mut Default::default()), framed(margin));
        let value = on_grid!(&board, [u64, u128, Wide], grid => {
            let (rules, position) = Cram::new(grid, &board);
            if let Some(decision) = rules.decide(&position, Player::Left, store)? {
                let option = decision.option.unwrap();
                prop_assert!(rules.options(&position, Player::Left).into_iter().any(|other| other == option));
                prop_assert_eq!(plain_value(&rules, &option, store, &mut Default::default()), Value::ZERO);
            }
            Evaluator::new(rules).value(&position, store)?
        });
        prop_assert_eq!(value, expected, "{}", board);
    }

    /// Most of these graphs are long and thin, so that paths and aliases both occur.
    #[test]
    fn games_on_graphs_agree_with_plain_search(
        order in 13..17u32,
        more in prop::collection::vec([0..13u32, 0..13u32], 0..3),
    ) {
        let (path, limits) = ((1..order).map(|vertex| [vertex - 1, vertex]), &Limits::new());
        let graph = Graph::undirected(order, path.chain(more))?;
        let (rules, position) = Colouring::<u64>::new(Rule::NodeKayles, graph.clone(), limits)?;
        check(&rules, position, graph.text());
        let (rules, position) = ArcKayles::<dashu_int::UBig>::new(graph.clone(), limits)?;
        check(&rules, position, graph.text());
    }

    #[test]
    fn thin_boards_of_cram_agree_with_plain_search(text in r"\.{16}\|[.#]#{3}[.#]#{9}[.#]{2}") {
        let board = Board::parse(&text, ".#").unwrap();
        let (rules, position) = Cram::new(Grid::<u64>::new(&board), &board);
        check(&rules, position, text);
    }

    #[test]
    fn chomp_agrees_with_plain_search(mut rows in prop::collection::vec(1..6usize, 1..5)) {
        rows.sort_unstable_by(|a, b| b.cmp(a));
        let text = Vec::from_iter(rows.iter().map(usize::to_string)).join(" ");
        let (_, outline) = Chomp::parse(&text).unwrap();
        let (rules, position) = (Chomp::default(), u64::try_from(&outline).unwrap());
        assert_eq!(rules.options(&position, Player::Left).into_iter().count() + 1, rows.iter().sum());
        check(&rules, position, text);
    }
}

/// The counts guard the speed, and are the same on every machine.
#[test]
fn empty_boards_of_cram_take_few_nodes() {
    for (size, star, most_nodes) in
        [([4, 5], 2u8, 1_100), ([3, 9], 1, 4_000), ([5, 5], 0, 2_500), ([4, 7], 3, 9_500)]
    {
        let (board, store) = (Board::from_fn(size, |_, _| '.').unwrap(), &mut Store::new());
        let (rules, position) = Cram::new(Grid::<u64>::new(&board), &board);
        let value = Evaluator::new(rules).value(&position, store);
        assert_eq!(value, store.nimber(star));
        assert!(store.nodes() <= most_nodes, "{size:?}: {}", store.nodes());
    }
}
