//! Every game's shortcuts, held against plain search.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use upstar_games::catalogue;
use upstar_games::testing::any_call;
use upstar_search::{GameNumber, Notes};
use upstar_value::{Fate, Margins, Player, Value};

use crate::engine::{Engine, Part, Sum};

/// Each function that makes positions, and calls of it that are small enough for plain search.
pub(super) fn all_samples() -> impl Iterator<Item = (&'static str, BoxedStrategy<String>)> {
    let is_legal = |call: &String| Engine::new().parse_position(call).is_ok();
    catalogue::all().map(move |game| {
        (game.name, any_call(game).prop_filter("the game refuses it", is_legal).boxed())
    })
}

/// The same for the games in which play ends.
pub(super) fn samples() -> impl Iterator<Item = (&'static str, BoxedStrategy<String>)> {
    all_samples().filter(|(name, _)| !["backsliding_toads", "fox_and_geese"].contains(name))
}

pub(super) fn read(text: &str, engine: &mut Engine) -> Sum {
    let position = engine.parse_position(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    Sum::of(&position, &mut engine.store).unwrap()
}

/// Uses only the moves, and knows a position by its text.
#[derive(Default)]
pub(super) struct Plain {
    values: HashMap<String, Value>,
    wins: HashMap<(String, Player), bool>,
}

impl Plain {
    pub(super) fn options(position: &Sum, player: Player, engine: &mut Engine) -> Vec<Sum> {
        position
            .moves(player, &mut engine.store)
            .unwrap()
            .map(|step| position.after(&step))
            .collect()
    }

    fn value(&mut self, position: &Sum, engine: &mut Engine) -> Value {
        let text = position.spell(&mut engine.store).unwrap();
        if !self.values.contains_key(&text) {
            let [left, right]: [Vec<Value>; 2] = Player::BOTH.map(|player| {
                Self::options(position, player, engine)
                    .iter()
                    .map(|option| self.value(option, engine))
                    .collect()
            });
            self.values.insert(text.clone(), engine.store.form(&left, &right).unwrap());
        }
        self.values[&text]
    }

    fn wins(&mut self, position: &Sum, player: Player, engine: &mut Engine) -> bool {
        let key = (position.spell(&mut engine.store).unwrap(), player);
        if !self.wins.contains_key(&key) {
            let options = Self::options(position, player, engine);
            let wins = options.iter().any(|option| !self.wins(option, !player, engine));
            self.wins.insert(key.clone(), wins);
        }
        self.wins[&key]
    }
}

/// The value, the search, the winning moves and the texts of the options.
fn check(text: &str) -> Result<(), TestCaseError> {
    let (mut engine, mut plain) = (Engine::new(), Plain::default());
    let (engine, plain) = (&mut engine, &mut plain);
    let position = read(text, engine);
    if position.why_no_value().is_none() {
        prop_assert_eq!(position.value(engine)?, plain.value(&position, engine));
    }
    if let ([Part::Game(game)], None) = (&position.0[..], position.why_no_value()) {
        for part in game.position.split() {
            let (value, serials) = (engine.value_of(&part.clone().into())?, Default::default());
            let best = Margins::default().of(value, &mut engine.store)?;
            let own = part.stack(GameNumber::FIRST, &serials, &[]).margins(
                0,
                &mut Notes::default(),
                &mut engine.store,
            )?;
            for (best, own) in best.into_iter().zip(own.into_iter().flatten()) {
                prop_assert_eq!(best.best(own), best, "a margin is too good to be true");
            }
        }
    }
    for player in Player::BOTH {
        let (wins, fresh) = (plain.wins(&position, player, engine), read(text, engine));
        engine.forget();
        prop_assert_eq!(fresh.wins_by_search(player, engine)?, wins, "{} searching", player);

        let mut winning = BTreeSet::new();
        for (index, option) in Plain::options(&position, player, engine).iter().enumerate() {
            let text = option.spell(&mut engine.store)?;
            if index < 2 && position.why_no_value().is_none() {
                prop_assert_eq!(
                    read(&text, engine).value(engine)?,
                    plain.value(option, engine),
                    "{}",
                    text
                );
            }
            winning.extend((!plain.wins(option, !player, engine)).then_some(text));
        }
        let fresh = read(text, engine);
        engine.forget();
        let finding = fresh.decide(player, engine)?;
        prop_assert_eq!(finding.fate, Fate::from(wins));
        let best = crate::engine::Convention::Normal.best_move(&fresh, &finding, player, engine)?;
        let all = fresh.winning_moves(&finding, player, usize::MAX, engine)?;
        let mut spell = |step| fresh.after(step).spell(&mut engine.store).unwrap();
        prop_assert_eq!(best.as_ref().is_some_and(|step| winning.contains(&spell(step))), wins);
        prop_assert_eq!(all.iter().map(spell).collect::<BTreeSet<_>>(), winning);
    }
    Ok(())
}

/// `GAME=clobber cargo test every_game` tries one game alone, and longer.
#[test]
fn every_game_agrees_with_plain_search() {
    let only = std::env::var("GAME").ok();
    for (name, calls) in samples().filter(|(name, _)| only.as_ref().is_none_or(|only| only == name))
    {
        let form = prop_oneof![4 => Just("@"), 1 => Just("impartial(@)"), 1 => Just("-@")];
        let mut runner =
            TestRunner::new(upstar_base::seeded(if only.is_some() { 1000 } else { 25 }));
        let result = runner.run(&(calls, form), |(call, form)| check(&form.replace('@', &call)));
        result.unwrap_or_else(|error| panic!("{name}: {error}"));
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(100))]

    #[test]
    fn sums_of_different_games_agree_with_plain_search(
        sum in r#"-?domineering\([1-3], [23]\)( [+-] (domineering\([12], [23]\)|impartial\(domineering\(2, [12]\)\)|nim\([0-3]\)|\{1\|0\}|\^|1/2|2)){1,2}"#,
    ) {
        check(&sum)?;
    }
}
