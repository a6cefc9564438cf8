use std::fmt::Debug;

use proptest::prelude::*;
use upstar_value::testing::{Tree, any_tree};
use upstar_value::{Player, Value};

use super::*;
use crate::games::clobber::{Clobber, ClobberKind};
use crate::games::colouring::{Colouring, Rule};
use crate::games::domineering::Domineering;
use crate::games::nogo::NoGo;
use crate::rules::graph::Graph;
use crate::rules::{Board, Grid, Layout, Symmetry, Wide};
use crate::search::Evaluator;
use crate::testing::{any_board, plain_value};

fn check<R: Ruleset<Position: Send + Sync> + Sync>(
    rules: &R,
    position: R::Position,
    beside: &Tree,
    name: impl Debug,
) {
    let store = &mut Store::new();
    let value = plain_value(rules, &position, store, &mut Default::default());
    // Only a sum that is close to 0 is searched to any depth.
    let (negative, beside) = (store.negate(value).unwrap(), beside.value(store));
    let sums = [Value::ZERO, negative, store.add(negative, beside).unwrap()];
    Trial::each_way(rules, store, |fresh, store| {
        let mut trial = fresh();
        for (plus, player) in
            sums.into_iter().flat_map(|sum| Player::BOTH.map(|player| (sum, player)))
        {
            let wins = trial.ask(&position, SearchQuestion::WinsFirst { plus, player }, store);
            let sum = store.add(value, plus).unwrap();
            assert_eq!(
                wins,
                Ok(SearchAnswer::Wins(store.wins_first(sum, player))),
                "{name:?}, {player} first"
            );
        }
        assert_eq!(
            fresh().ask(&position, SearchQuestion::Value, store),
            Ok(SearchAnswer::Value(value)),
            "{name:?}"
        );
    });
}

proptest! {
    #![proptest_config(upstar_base::seeded(40))]

    #[test]
    fn domineering_agrees_with_plain_search(text in any_board("......#", 20), beside in any_tree()) {
        let board = Board::parse(&text, ".#").unwrap();
        let (rules, position) = Domineering::new(Grid::<u64>::new(&board), &board);
        check(&rules, position, &beside, text);
    }

    /// Only one player can cut the board, and the other has a lead.
    #[test]
    fn long_strips_of_domineering_agree_with_plain_search(
        text in r"([.#][.]{2}){4}\|(#[.#]{2}##[.]){2}",
        beside in any_tree(),
    ) {
        let board = Board::parse(&text, ".#").unwrap();
        let (rules, position) = Domineering::new(Grid::<u64>::new(&board), &board);
        check(&rules, position, &beside, text);
    }

    #[test]
    fn clobber_agrees_with_plain_search(text in any_board("xxxooo.", 10), beside in any_tree()) {
        let board = Board::parse(&text, "xo.").unwrap();
        let (rules, position) = Clobber::new(Grid::<u64>::new(&board), &board, ClobberKind::Board);
        check(&rules, position, &beside, text);
    }

    #[test]
    fn nogo_agrees_with_plain_search(text in any_board("......xo", 8), beside in any_tree()) {
        let board = Board::parse(&text, "xo.").unwrap();
        if let Ok((rules, position)) = NoGo::new(Grid::<u64>::new(&board), &board, Layout::Square) {
            check(&rules, position, &beside, text);
        }
    }

    /// Its keys are long, and its parts have aliases.
    #[test]
    fn col_and_snort_agree_with_plain_search(
        edges in prop::collection::vec([0..8u32, 0..8u32], 0..12),
        owners in prop::collection::vec((0..8usize, any::<bool>()), 0..4),
        is_col in any::<bool>(),
        beside in any_tree(),
    ) {
        let mut graph = Graph::undirected(8, edges)?;
        for (vertex, is_left) in owners {
            graph = graph.with_vertex_owner(vertex, if is_left { Player::Left } else { Player::Right })?;
        }
        let (rule, name) = (if is_col { Rule::Col } else { Rule::Snort }, graph.text());
        let (rules, position) = Colouring::<Wide>::new(rule, graph, &Limits::new())?;
        check(&rules, position, &beside, name);
    }
}

/// A subtraction game, with the players exchanged if the flag is set. Its symmetry is true, but the
/// representative of a representative is its negative.
struct Flipping;

impl Ruleset for Flipping {
    type Position = (u32, bool);

    fn options(
        &self,
        &(heap, flag): &(u32, bool),
        player: Player,
    ) -> impl IntoIterator<Item = (u32, bool)> {
        let moves = if flag { !player } else { player }.pick([1, 4], [2, 3]);
        moves.into_iter().filter_map(move |taken| Some((heap.checked_sub(taken)?, flag)))
    }

    fn symmetry(&self, (heap, flag): (u32, bool)) -> Symmetry<(u32, bool)> {
        Symmetry::Negative((heap, !flag))
    }

    fn size(&self, &(heap, _): &(u32, bool)) -> usize {
        heap as usize
    }
}

#[test]
fn a_symmetry_need_not_keep_its_own_representatives() {
    let (store, known) = (&mut Store::new(), &mut Default::default());
    let (mut values, mut outcomes) = (Evaluator::new(Flipping), Evaluator::new(Flipping));
    for position in (0..200).rev().flat_map(|heap| [(heap, false), (heap, true)]) {
        let value = plain_value(&Flipping, &position, store, known);
        assert_eq!(values.value(&position, store), Ok(value));
        assert_eq!(
            outcomes.wins_first(&position, Player::Left, store),
            Ok(store.wins_first(value, Player::Left))
        );
    }
}

fn nodes<R: Ruleset>(rules: R, position: R::Position, left_wins: bool) -> u64 {
    let store = &mut Store::new();
    assert_eq!(Evaluator::new(rules).wins_first(&position, Player::Left, store), Ok(left_wins));
    store.nodes()
}

/// The counts guard the speed, and are the same on every machine.
#[test]
fn full_boards_take_few_nodes() {
    let empty = |size| Board::from_fn(size, |_, _| '.').unwrap();
    for (size, wins, most) in
        [([6, 6], true, 30), ([7, 7], true, 3_300), ([5, 9], false, 200), ([6, 10], true, 14_000)]
    {
        let (rules, position) = Domineering::new(Grid::<u64>::new(&empty(size)), &empty(size));
        let nodes = nodes(rules, position, wins);
        assert!(nodes <= most, "Domineering {size:?}: {nodes}");
    }
    for (size, wins, most) in
        [([4, 5], true, 23_000), ([3, 7], true, 15_000), ([2, 12], false, 45_000)]
    {
        let board = Board::from_fn(size, |row, column| ['x', 'o'][(row + column) % 2]).unwrap();
        let (rules, position) = Clobber::new(Grid::<u64>::new(&board), &board, ClobberKind::Board);
        let nodes = nodes(rules, position, wins);
        assert!(nodes <= most, "Clobber {size:?}: {nodes}");
    }
    let strip = empty([1, 20]);
    let (rules, position) = NoGo::new(Grid::<u64>::new(&strip), &strip, Layout::Square).unwrap();
    let nodes = nodes(rules, position, true);
    assert!(nodes <= 7_000, "NoGo: {nodes}");
}
