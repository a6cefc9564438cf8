use proptest::prelude::*;
use upstar_base::seeded;

use crate::testing::{any_all_small_tree, any_tree};
use crate::{AtomicWeights, Dyadic, Outcome, Player, Store, Value};

fn weight(store: &mut Store, g: Value) -> Value {
    store.atomic_weight(g).unwrap().unwrap()
}

/// Whether `g` is as good as `h` for the player, infinitesimals apart.
fn is_nearly_as_good(store: &mut Store, player: Player, g: Value, h: Value) -> bool {
    let gain = store.minus(player.pick(g, h), player.pick(h, g));
    store.stop(gain, Player::Right).unwrap() >= Dyadic::ZERO
}

/// Whether no subposition is nearly a number, or has a nearly dominated or reversible option.
fn is_reduced(store: &mut Store, g: Value) -> bool {
    let [left, right] = store.stops(g);
    if left == right {
        return store.as_number(g).is_some();
    }
    Player::BOTH.into_iter().all(|player| {
        let options = store.options(g, player).unwrap();
        options.iter().all(|&option| {
            let mut others = options.iter().filter(|&&other| other != option);
            let replies = store.options(option, !player).unwrap();
            !others.any(|&other| is_nearly_as_good(store, player, other, option))
                && !replies.into_iter().any(|reply| is_nearly_as_good(store, !player, reply, g))
                && is_reduced(store, option)
        })
    })
}

#[test]
fn the_games_born_by_day_three_are_counted() {
    let store = &mut Store::new();
    let counts = [0, 1, 2, 3, 4].map(|day| store.born_by(day).unwrap().map(|values| values.len()));
    assert_eq!(counts, [Some(1), Some(4), Some(22), Some(1474), None]);
}

/// Equal weights make no difference beside a remote star, whatever else is added.
#[test]
fn every_infinitesimal_of_day_three_plays_like_its_weight_in_ups() {
    let store = &mut Store::new();
    let (up, remote, others) = (store.atom(0, 1, 0), store.atom(0, 0, 16), store.born_by(2));
    for g in store.born_by(3).unwrap().unwrap() {
        let weight = store.atomic_weight(g).unwrap();
        assert_eq!(weight.is_some(), store.stops(g) == [Dyadic::ZERO; 2]);
        let Some(weight) = weight else { continue };
        let ups = store.norton(weight, up).unwrap();
        for &other in others.iter().flatten().flatten() {
            let other = store.plus(other, remote);
            let [one, two] = [g, ups].map(|game| store.plus(game, other));
            assert_eq!(store.outcome(one), store.outcome(two));
        }
    }
}

#[test]
fn every_game_of_day_three_reduces() {
    let store = &mut Store::new();
    for g in store.born_by(3).unwrap().unwrap() {
        let reduced = store.reduced(g).unwrap();
        assert!(Player::BOTH.into_iter().all(|who| is_nearly_as_good(store, who, g, reduced)));
        assert!(is_reduced(store, reduced));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn atomic_weights_add(g in any_all_small_tree(), h in any_all_small_tree()) {
        let store = &mut Store::new();
        let (g, h) = (g.value(store), h.value(store));
        let [g, h, sum] = [g, h, store.plus(g, h)].map(|game| weight(store, game));
        prop_assert_eq!(store.plus(g, h), sum);
    }

    #[test]
    fn a_player_who_wins_the_weight_moving_first_wins_the_game_so(g in any_all_small_tree(), h in any_tree()) {
        let (store, mut weights) = (&mut Store::new(), AtomicWeights::default());
        let (g, h) = (g.value(store), h.value(store));
        let own = weight(store, g);
        prop_assert_eq!(weights.of(g, store)?, Some(own));
        prop_assert!(weights.of(h, store)?.is_none_or(|other| other == weight(store, h)));
        for player in Player::BOTH {
            prop_assert!(!store.wins_first(own, player) || store.wins_first(g, player));
        }
    }

    #[test]
    fn a_player_who_is_two_ahead_wins(g in any_all_small_tree()) {
        let store = &mut Store::new();
        let g = g.value(store);
        let weight = weight(store, g);
        for player in Player::BOTH {
            let two = store.number(player.pick(2, -2)).unwrap();
            if store.is_as_good(player, weight, two).unwrap() {
                prop_assert_eq!(store.outcome(g), player.pick(Outcome::Left, Outcome::Right));
            }
        }
    }

    /// This is the definition: a game less its weight in ups is within an up of a remote star.
    #[test]
    fn a_game_is_nearly_its_weight_in_ups(g in any_all_small_tree()) {
        let store = &mut Store::new();
        let (g, up) = (g.value(store), store.atom(0, 1, 0));
        let weight = weight(store, g);
        let ups = store.norton(weight, up).unwrap();
        let (rest, low, high) = (store.minus(g, ups), store.atom(0, -1, 16), store.atom(0, 1, 16));
        prop_assert!(store.at_most(low, rest).unwrap() && store.at_most(rest, high).unwrap());
    }

    #[test]
    fn a_reduced_form_is_reduced_and_close(g in any_tree(), h in any_tree()) {
        let store = &mut Store::new();
        let (g, h) = (g.value(store), h.value(store));
        let sum = store.plus(g, h);
        let reduced = store.reduced(sum).unwrap();
        prop_assert!(Player::BOTH.into_iter().all(|who| is_nearly_as_good(store, who, sum, reduced)));
        prop_assert!(is_reduced(store, reduced));
        let is_infinitesimal = store.stops(h) == [Dyadic::ZERO; 2];
        prop_assert_eq!(store.reduced(g) == Ok(reduced), is_infinitesimal);
    }

    #[test]
    fn incentives_are_the_greatest_gains(g in any_tree()) {
        let store = &mut Store::new();
        let g = g.value(store);
        let mut gains = Vec::new();
        for game in [g, store.negate(g).unwrap()] {
            let options = store.options(game, Player::Left).unwrap();
            gains.extend(options.into_iter().map(|option| store.minus(option, game)));
        }
        let mut greatest = store.sorted(&gains).unwrap();
        greatest.dedup();
        greatest.retain(|&a| gains.iter().all(|&b| a == b || !store.at_most(a, b).unwrap()));
        prop_assert_eq!(store.incentives(g), Ok(greatest));
    }
}
