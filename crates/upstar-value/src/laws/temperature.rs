use proptest::prelude::*;
use upstar_base::seeded;

use crate::testing::any_tree;
use crate::{Dyadic, Player, Store, Value};

/// The walls by the definition, at each multiple of `1/2^STEP` from -1 to the last.
fn walls_plainly(store: &mut Store, g: Value, last: i32) -> Vec<[Dyadic; 2]> {
    let temperatures = (-(1 << STEP)..=last).map(|t| Dyadic::new(t, STEP));
    if let Some(integer) = store.as_number(g).filter(|number| number.exponent() == 0) {
        return temperatures.map(|_| [integer.clone(), integer.clone()]).collect();
    }
    let [left, right]: [Vec<_>; 2] = Player::BOTH.map(|player| {
        let options = store.options(g, player).unwrap().into_iter();
        options.map(|option| walls_plainly(store, option, last)).collect()
    });
    let mut mast: Option<[Dyadic; 2]> = None;
    let walls = temperatures.enumerate().map(|(index, t)| {
        let high = left.iter().map(|walls| &walls[index][1]).max().unwrap() - &t;
        let low = right.iter().map(|walls| &walls[index][0]).min().unwrap() + &t;
        let walls = mast.clone().unwrap_or([high, low]);
        mast = (walls[0] == walls[1]).then(|| walls.clone());
        walls
    });
    walls.collect()
}

/// Fine enough to fall on every corner of the games tested.
const STEP: usize = 6;

/// The walls at `t`, read off the corners.
fn walls_at(store: &mut Store, g: Value, t: &Dyadic) -> [Dyadic; 2] {
    let thermograph = store.thermograph(g).unwrap();
    Player::BOTH.map(|player| {
        let (value, from) = thermograph.corners(player).filter(|bend| bend.1 <= t).last().unwrap();
        let next = thermograph.corners(player).find(|corner| corner.1 > t);
        let slope = next.map_or(0, |(next, _)| next.cmp(value) as i8);
        value + &(&(t - from) * &slope.into())
    })
}

fn assert_walls(store: &mut Store, g: Value) {
    let plain = walls_plainly(store, g, 3 << STEP);
    for (t, walls) in (-(1 << STEP)..).zip(plain).step_by(3) {
        assert_eq!(walls_at(store, g, &Dyadic::new(t, STEP)), walls);
    }
    let thermograph = store.thermograph(g).unwrap();
    assert_eq!(thermograph.mean(), &store.mean(g).unwrap());
    assert_eq!(thermograph.temperature(), &store.temperature(g).unwrap());
}

#[test]
fn the_walls_of_numbers_ups_and_stars_follow_the_definition() {
    let store = &mut Store::new();
    let numbers = (-20..20).map(|x| (x, 0, 0));
    let others = [0, 16, -6].into_iter().flat_map(|x| (-4..=4).map(move |ups| (x, ups)));
    for (x, ups, star) in numbers.chain(others.flat_map(|(x, y)| (0..5).map(move |z| (x, y, z)))) {
        let g = store.atom(x, ups, star);
        assert_walls(store, g);
    }
}

fn cooled(store: &mut Store, g: Value, t: &Dyadic) -> Value {
    store.cool(g, t).unwrap().unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn walls_follow_the_definition(g in any_tree()) {
        let store = &mut Store::new();
        let g = g.value(store);
        assert_walls(store, g);
    }

    #[test]
    fn walls_are_the_stops_of_the_cooled_game(g in any_tree(), t in -7..24) {
        let (store, t) = (&mut Store::new(), Dyadic::new(t, 3));
        let g = g.value(store);
        let cold = cooled(store, g, &t);
        prop_assert_eq!(store.stops(cold), walls_at(store, g, &t));
    }

    #[test]
    fn cooling_is_linear_and_adds_up(g in any_tree(), h in any_tree(), t in -3..8, u in 0..8) {
        let (store, t, u) = (&mut Store::new(), Dyadic::new(t, 2), Dyadic::new(u, 2));
        let (g, h) = (g.value(store), h.value(store));
        let sum = store.plus(g, h);
        let [cold_g, cold_h, cold_sum] = [g, h, sum].map(|game| cooled(store, game, &t));
        prop_assert_eq!(store.plus(cold_g, cold_h), cold_sum);
        prop_assert_eq!(cooled(store, cold_g, &u), cooled(store, g, &(&t + &u)));
    }

    #[test]
    fn means_add_and_a_sum_is_no_hotter_than_its_parts(g in any_tree(), h in any_tree()) {
        let store = &mut Store::new();
        let (g, h) = (g.value(store), h.value(store));
        let games = [g, h, store.plus(g, h)];
        let [g, h, sum] = games.map(|game| store.mean(game).unwrap());
        prop_assert_eq!(&g + &h, sum);
        let [g, h, sum] = games.map(|game| store.temperature(game).unwrap());
        prop_assert!(sum <= g.max(h));
    }

    #[test]
    fn a_frozen_game_is_its_mean_plus_an_infinitesimal(g in any_tree()) {
        let store = &mut Store::new();
        let g = g.value(store);
        let (frozen, mean) = (store.freeze(g).unwrap(), store.mean(g).unwrap());
        prop_assert_eq!(store.stops(frozen), [mean.clone(), mean]);
        let is_integer = store.as_number(g).is_some_and(|number| number.exponent() == 0);
        prop_assert_eq!(store.as_number(frozen).is_some(), is_integer);
    }

    #[test]
    fn cooling_undoes_heating_and_overheating(g in any_tree(), t in 1..8) {
        let (store, t) = (&mut Store::new(), Dyadic::new(t, 2));
        let (g, by) = (g.value(store), store.number(t.clone()).unwrap());
        let hot = store.heat(g, by).unwrap();
        prop_assert_eq!(cooled(store, hot, &t), g);
        let (one, one_star) = (store.atom(16, 0, 0), store.atom(16, 0, 1));
        let warm = store.overheat(g, one_star, one).unwrap();
        prop_assert_eq!(cooled(store, warm, &1.into()), g);
    }
}
