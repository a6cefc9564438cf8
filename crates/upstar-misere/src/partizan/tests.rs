use proptest::prelude::*;

use super::*;

const UNIVERSES: [MisereUniverse; 3] =
    [MisereUniverse::All, MisereUniverse::Dicot, MisereUniverse::DeadEnding];

/// Forms of the universe, each with options from among the earlier ones as the numbers choose.
fn forms(
    choices: &[[Vec<usize>; 2]],
    universe: MisereUniverse,
    literals: &mut Literals,
) -> Vec<Literal> {
    let mut forms = vec![Literal::ZERO];
    for sides in choices {
        let options = sides
            .each_ref()
            .map(|side| side.iter().map(|choice| forms[choice % forms.len()]).collect());
        let form = literals.form(options, &mut Store::new()).unwrap();
        forms.extend(literals.holds(universe, form).then_some(form));
    }
    forms
}

proptest! {
    #![proptest_config(upstar_base::seeded(150))]

    /// Where the test says yes, no game at hand refutes it. Where it says no, play beside the game that is built agrees.
    #[test]
    fn the_order_is_that_of_the_definition(
        choices in prop::collection::vec([prop::collection::vec(0..9usize, 0..3), prop::collection::vec(0..9usize, 0..3)], 4..14),
        universe in prop::sample::select(UNIVERSES.to_vec()),
    ) {
        let (literals, store) = (&mut Literals::default(), &mut Store::new());
        let forms = forms(&choices, universe, literals);
        let tests = [forms.clone(), literals.born_by(2, universe, store)?.unwrap()].concat();
        for pair @ [g, h] in forms.iter().flat_map(|&g| forms.iter().map(move |&h| [g, h])) {
            if literals.is_at_least(pair, universe, store)? {
                for &test in &tests {
                    prop_assert!(literals.wins([g, test], Player::Left, store)? >= literals.wins([h, test], Player::Left, store)?);
                    prop_assert!(literals.wins([g, test], Player::Right, store)? <= literals.wins([h, test], Player::Right, store)?);
                }
            } else {
                let test = literals.build_test(pair, universe, store)?;
                prop_assert!(literals.holds(universe, test));
                prop_assert!(!literals.wins([g, test], Player::Left, store)? && literals.wins([h, test], Player::Left, store)?);
            }
            let [a, b] = [literals.simplest(g, universe, store)?, literals.simplest(h, universe, store)?];
            prop_assert!(literals.holds(universe, a) && literals.are_equal([a, g], universe, store)?);
            prop_assert_eq!(a == b, literals.are_equal(pair, universe, store)?);
        }
    }
}

#[test]
fn the_games_born_by_a_day_are_as_many_as_published() {
    let (literals, store) = (&mut Literals::default(), &mut Store::new());
    for (universe, counts) in
        UNIVERSES.into_iter().zip([[Some(256), None], [Some(9), Some(1268)], [Some(196), None]])
    {
        assert_eq!(
            [2, 3].map(|day| literals
                .born_by(day, universe, store)
                .unwrap()
                .map(|games| games.len())),
            counts
        );
    }
}

/// Equal games are rare among random ones, but these come from few options and so often meet.
#[test]
fn equal_dead_ending_games_of_day_three_have_one_simplest_form() {
    let (literals, store, universe) =
        (&mut Literals::default(), &mut Store::new(), MisereUniverse::DeadEnding);
    let earlier = literals.born_by(2, universe, store).unwrap().unwrap();
    let mut simplest = std::collections::BTreeSet::new();
    for seed in 0..1500u64 {
        let side = |side: u64| {
            (0..upstar_base::hash(&(seed, side)) % 3)
                .map(|place| earlier[upstar_base::hash(&(seed, side, place)) as usize % 24])
                .collect()
        };
        let form = literals.form([side(0), side(1)], store).unwrap();
        simplest.extend(
            literals
                .holds(universe, form)
                .then(|| literals.simplest(form, universe, store).unwrap()),
        );
    }
    for (place, &g) in simplest.iter().enumerate() {
        assert!(
            simplest
                .iter()
                .take(place)
                .all(|&h| !literals.are_equal([g, h], universe, store).unwrap())
        );
    }
}
