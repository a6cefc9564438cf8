//! Every game's cost, held against a walk that knows a position by its text.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use upstar_value::Player;

use super::games::{read, samples};
use crate::cost::{Count, survey};
use crate::engine::{Engine, Part, Sum};

fn routes(position: &Sum, engine: &mut Engine, seen: &mut HashMap<String, u128>) -> u128 {
    let text = position.spell(&mut engine.store).unwrap();
    if !seen.contains_key(&text) {
        // A move is known by its code and its result, and both players' lists may have it.
        let mut moves = HashMap::<_, (Sum, [u128; 2])>::new();
        for player in Player::BOTH {
            for step in position.moves(player, &mut engine.store).unwrap() {
                let after = position.after(&step);
                let key = (step.name.code, after.spell(&mut engine.store).unwrap());
                moves.entry(key).or_insert((after, [0; 2])).1[player] += 1;
            }
        }
        let each = moves
            .values()
            .map(|(option, [left, right])| left.max(right) * routes(option, engine, seen));
        let total = 1 + each.sum::<u128>();
        seen.insert(text.clone(), total);
    }
    seen[&text]
}

#[test]
fn positions_are_told_apart_as_they_are_written() {
    let (mut runner, mut wrong) = (TestRunner::deterministic(), Vec::new());
    for (_, calls) in samples() {
        for _ in 0..6 {
            let (text, engine) =
                (calls.new_tree(&mut runner).unwrap().current(), &mut Engine::new());
            let (position, mut seen) = (read(&text, engine), HashMap::new());
            let tree = survey(&position, true, engine).tree;
            // The text of heaps keeps their order.
            if matches!(position.0[..], [Part::Game(_)]) && tree.routes != Some(Count::Infinite) {
                let plain = [routes(&position, engine, &mut seen), seen.len() as u128];
                let found = [tree.routes, tree.positions];
                if found != plain.map(|count| Some(Count::Exactly(count.into()))) {
                    wrong.push(format!("{text}: {found:?}, not {plain:?}"));
                }
                let shared = survey(&position.made_impartial().unwrap(), true, engine).tree;
                if [shared.routes, shared.positions] != found {
                    wrong.push(format!("impartial({text}) has another tree"));
                }
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
