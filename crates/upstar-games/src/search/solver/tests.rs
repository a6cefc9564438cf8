use std::fmt::Debug;

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_value::Margin;
use upstar_value::testing::{Tree, any_tree};

use super::layers::Cutter;
use super::*;
use crate::games::clobber::{Clobber, ClobberKind};
use crate::games::domineering::Domineering;
use crate::games::nogo::NoGo;
use crate::rules::{Board, Grid, Layout};
use crate::testing::{any_board, plain_value};

/// Holds each way to search against the definition: with room or none, and on one thread or two.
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
    for (is_tiny, threads) in [(false, 1), (true, 1), (false, 2), (true, 2)] {
        store.set_limits(Limits::new().with_threads(threads));
        let (mut solved, mut values) = (Solved::default(), Table::default());
        if is_tiny {
            solved.wins = Transpositions::tiny(16);
        }
        for (plus, player) in
            sums.into_iter().flat_map(|sum| Player::BOTH.map(|player| (sum, player)))
        {
            let positions = vec![position.clone()];
            let question = SumQuestion { positions, plus, player, knows_large_parts: false };
            // It is stopped and goes on, as when it takes turns with other methods.
            let wins = (4..).find_map(|turn| {
                let search = |store: &mut Store| {
                    solved.wins_first_together(rules, &mut values, &question, store)
                };
                store.attempt(1 << turn, search).unwrap()
            });
            let sum = store.add(value, plus).unwrap();
            assert_eq!(wins, Some(store.wins_first(sum, player)), "{name:?}, {player} first");
        }
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(40))]

    #[test]
    fn domineering_agrees_with_plain_search(text in any_board("......#", 20), beside in any_tree()) {
        let board = Board::parse(&text, ".#").unwrap();
        let (rules, position) = Domineering::new(Grid::<u64>::new(&board), &board);
        check(&rules, position, &beside, text);
    }

    /// Only one player has layers, and the other has a lead.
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

    #[test]
    fn margins_from_cuts_are_true_and_an_option_gets_the_same_as_afresh(
        text in any_board("......#", 20),
    ) {
        let (board, store) = (Board::parse(&text, ".#").unwrap(), &mut Store::new());
        let (rules, position) = Domineering::new(Grid::<u64>::new(&board), &board);
        let (mut values, mut pieces, mut plain) = Default::default();
        let cutter = &mut Cutter { rules: &rules, values: &mut values, pieces: &mut pieces };
        for player in Player::BOTH {
            let [mut layers, mut afresh] = <[Layers<u64>; 2]>::default();
            layers.lay_out(cutter, &position, player, store)?;
            layers.set_beside(Margin::ZERO);
            for option in Player::BOTH.into_iter().flat_map(|who| rules.options(&position, who)) {
                let margin = layers.of_option(cutter, &option, store)?.settled();
                prop_assert_eq!(margin, afresh.lay_out(cutter, &option, player, store)?);
                let value = plain_value(&rules, &option, store, &mut plain);
                let best = cutter.pieces.values.of(value, store)?[player];
                prop_assert_eq!(best.best(margin), best);
            }
        }
    }
}

fn nodes<R: Ruleset>(rules: R, position: R::Position, left_wins: bool) -> u64 {
    let (store, positions) = (&mut Store::new(), vec![position]);
    let question = SumQuestion {
        positions,
        plus: Value::ZERO,
        player: Player::Left,
        knows_large_parts: false,
    };
    let wins = Solved::default().wins_first(&rules, &mut Table::default(), &question, store);
    assert_eq!(wins, Ok(left_wins));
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
        [([4, 5], true, 8_000), ([3, 7], true, 12_000), ([1, 44], true, 4_300)]
    {
        let board = Board::from_fn(size, |row, column| ['x', 'o'][(row + column) % 2]).unwrap();
        let (rules, position) = Clobber::new(Grid::<u64>::new(&board), &board, ClobberKind::Board);
        let nodes = nodes(rules, position, wins);
        assert!(nodes <= most, "Clobber {size:?}: {nodes}");
    }
    let strip = empty([1, 20]);
    let (rules, position) = NoGo::new(Grid::<u64>::new(&strip), &strip, Layout::Square).unwrap();
    let nodes = nodes(rules, position, true);
    assert!(nodes <= 4_800, "NoGo: {nodes}");
}
