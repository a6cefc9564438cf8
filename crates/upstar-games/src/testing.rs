//! Searches straight from the definition, to hold each game's shortcuts against.

use std::collections::HashMap;

use proptest::prelude::*;
use upstar_value::{Player, Store, Value};

use crate::any::Tables;
use crate::catalogue::{Descriptor, Samples};
use crate::games::nogo::NoGo;
use crate::rules::{Board, Game, Grid, Layout, Ruleset};

/// The value from the options alone: no splitting, no symmetry and no theorem.
pub fn plain_value<R: Ruleset>(
    rules: &R,
    position: &R::Position,
    store: &mut Store,
    known: &mut HashMap<R::Position, Value>,
) -> Value {
    if !known.contains_key(position) {
        let [left, right]: [Vec<Value>; 2] = Player::BOTH.map(|player| {
            let options = rules.options(position, player).into_iter();
            options.map(|option| plain_value(rules, &option, store, known)).collect()
        });
        known.insert(position.clone(), store.form(&left, &right).unwrap());
    }
    known[position]
}

/// Boards of any shape with up to `cells` cells, whose letters are drawn evenly from `letters`.
pub fn any_board(letters: &'static str, cells: usize) -> impl Strategy<Value = String> {
    let letter = prop::sample::select(letters.chars().collect::<Vec<_>>());
    (1..=cells.min(10), prop::collection::vec(letter, cells)).prop_map(|(columns, letters)| {
        letters.chunks_exact(columns).map(String::from_iter).collect::<Vec<_>>().join("|")
    })
}

/// The board, less stones of blocks that have no liberty.
pub fn with_liberties(text: String) -> String {
    let mut board = Board::parse(&text, "xo.#").unwrap();
    while let Err(stone) = NoGo::new(Grid::<u64>::new(&board), &board, Layout::Square) {
        board.letters[stone] = '.';
    }
    board.to_string()
}

/// Calls of a game's function on its samples. The game may refuse some.
pub fn any_call(game: &'static Descriptor) -> BoxedStrategy<String> {
    let arguments = match game.samples {
        Samples::Matching(pattern) => pattern.boxed(),
        Samples::Boards(letters, cells) => {
            any_board(letters, cells).prop_map(|rows| format!("\"{rows}\"")).boxed()
        }
    };
    arguments.prop_map(|arguments| format!("{}({arguments})", game.name)).boxed()
}

/// A game by its options alone, perhaps with either player allowed to make any move.
struct PlainVariant<'a, R> {
    rules: &'a R,
    shares_moves: bool,
}

impl<R: Ruleset> Ruleset for PlainVariant<'_, R> {
    type Position = R::Position;

    fn options(&self, from: &R::Position, player: Player) -> impl IntoIterator<Item = R::Position> {
        let movers =
            Player::BOTH.into_iter().filter(move |&mover| self.shares_moves || mover == player);
        movers.flat_map(|mover| self.rules.options(from, mover))
    }
}

/// Holds the rules that stand in for a position's own against its definition, with moves shared or not.
pub fn check_stand_in<G: Game>(game: G, position: G::Position) {
    let store = &mut Store::new();
    let stand_in = game.for_search(&position).expect("the position has a stand-in");
    for (shares_moves, stand_in) in [(true, stand_in.made_impartial()), (false, stand_in)] {
        let rules = PlainVariant { rules: &game, shares_moves };
        let expected = plain_value(&rules, &position, store, &mut HashMap::new());
        assert_eq!(
            Tables::default().unsigned_value(&stand_in, store),
            Ok(expected),
            "{}",
            stand_in.spell()
        );
        // Only a sum that is close to 0 is searched to any depth.
        let (games, negative) = ([stand_in.into()], store.negate(expected).unwrap());
        for player in Player::BOTH {
            assert_eq!(Tables::default().wins_first(&games, negative, player, store), Ok(false));
            let wins = Tables::default().wins_first(&games, Value::ZERO, player, store);
            assert_eq!(wins, Ok(store.wins_first(expected, player)));
        }
    }
}
