//! Cutcake: Left cuts a cake between two columns, and Right between two rows.
//!
//! A cake's value is an integer (Winning Ways). Halve both sides, rounding down, until one is 1.
//! Then only one player can cut, and has one move fewer than the length that is left.

use std::hash::Hash;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use upstar_base::{Error, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::{Diagram, Extent, Game, MoveName, Ruleset, Symmetry, read_count};

pub(crate) struct Cutcake;

/// The length that each player cuts: the columns, and then the rows. Neither is 0.
pub(crate) type Cake = [UBig; 2];

/// The narrowest piece that the player can cut off without giving the opponent a move.
fn unit(cake: &Cake, player: Player) -> UBig {
    UBig::ONE << (cake[!player].bit_len() - 1)
}

fn spare_moves(cake: &Cake, player: Player) -> UBig {
    (&cake[player] >> (cake[!player].bit_len() - 1)).max(UBig::ONE) - UBig::ONE
}

fn cut(cakes: &[Cake], index: usize, player: Player, at: UBig) -> Vec<Cake> {
    let (mut cakes, mut piece) = (cakes.to_vec(), cakes[index].clone());
    cakes[index][player] -= &at;
    piece[player] = at;
    cakes.insert(index, piece);
    cakes
}

impl Ruleset for Cutcake {
    type Position = Vec<Cake>;

    fn options(&self, cakes: &Vec<Cake>, player: Player) -> impl IntoIterator<Item = Vec<Cake>> {
        cakes.iter().enumerate().flat_map(move |(index, cake)| {
            let places = std::iter::successors(Some(UBig::ONE), |at| Some(at + UBig::ONE));
            let places = places.take_while(move |at| *at < cake[player]);
            places.map(move |at| cut(cakes, index, player, at))
        })
    }

    fn split(&self, cakes: Vec<Cake>) -> impl IntoIterator<Item = Vec<Cake>> {
        cakes.into_iter().map(|cake| vec![cake])
    }

    fn symmetry(&self, cakes: Vec<Cake>) -> Symmetry<Vec<Cake>> {
        let turned = cakes.iter().map(|[columns, rows]| [rows.clone(), columns.clone()]).collect();
        Symmetry::least(cakes, turned)
    }

    fn size(&self, cakes: &Vec<Cake>) -> usize {
        let area: UBig = cakes.iter().map(|[columns, rows]| columns * rows).sum();
        area.try_into().unwrap_or(usize::MAX)
    }

    fn closed_form(&self, cakes: &Vec<Cake>, store: &mut Store) -> Result<Option<Value>, Stop> {
        let moves =
            |player| cakes.iter().map(|cake| IBig::from(spare_moves(cake, player))).sum::<IBig>();
        store.number(moves(Player::Left) - moves(Player::Right)).map(Some)
    }

    /// An integer has one option, for its owner, which spends one move.
    fn sensible_options(
        &self,
        cakes: &Vec<Cake>,
        player: Player,
    ) -> impl IntoIterator<Item = Vec<Cake>> {
        let index = cakes.iter().position(|cake| !spare_moves(cake, player).is_zero());
        index.map(|index| cut(cakes, index, player, unit(&cakes[index], player)))
    }
}

impl Game for Cutcake {
    const CLOSED_FORM: &str = "A cake is an integer (Winning Ways). Halve both sides, rounding \
        down, until one is 1. Then only one player can cut, and has one move fewer than the \
        length that is left.";

    fn parameters(&self) -> impl Hash {}

    fn spell(&self, cakes: &Vec<Cake>) -> String {
        let sides: Vec<_> =
            cakes.iter().map(|[columns, rows]| format!("{rows}, {columns}")).collect();
        format!("cutcake({})", sides.join(", "))
    }

    fn extent(&self, cakes: &Self::Position) -> Extent {
        Extent::Cells(cakes.iter().map(|[columns, rows]| columns * rows).sum())
    }

    fn name_move(&self, from: &Vec<Cake>, to: &Vec<Cake>, player: Player) -> MoveName {
        let index = from.iter().zip(to).take_while(|(before, after)| before == after).count();
        let (at, line, number) = (&to[index][player], player.pick("column", "row"), index + 1);
        let code = format!("{}{at}", player.pick('c', 'r'));
        match from.len() {
            1 => MoveName { words: format!("cut after {line} {at}"), code },
            _ => MoveName {
                words: format!("cut cake {number} after {line} {at}"),
                code: format!("{number}{code}"),
            },
        }
    }

    fn diagram(&self, cakes: &Vec<Cake>) -> Diagram {
        Diagram::Cakes(cakes.clone())
    }

    fn read_move(
        &self,
        cakes: &Vec<Cake>,
        code: &str,
        player: Player,
    ) -> Option<Option<Vec<Cake>>> {
        let letters = player.pick(['c', 'C'], ['r', 'R']);
        Some(code.split_once(letters).and_then(|(number, at)| {
            let number =
                if number.is_empty() && cakes.len() == 1 { 1 } else { number.parse().ok()? };
            let (index, at) = (usize::checked_sub(number, 1)?, read_count(at)?);
            (!at.is_zero() && at < cakes.get(index)?[player]).then(|| cut(cakes, index, player, at))
        }))
    }

    fn likely_options(
        &self,
        cakes: &Vec<Cake>,
        player: Player,
        _: Value,
        _: &mut Store,
    ) -> Result<Vec<Vec<Cake>>, Stop> {
        Ok(self.sensible_options(cakes, player).into_iter().collect())
    }
}

/// Cutcake, with cakes of so many rows and columns.
pub fn cutcake(cakes: impl IntoIterator<Item = [impl Into<UBig>; 2]>) -> Result<Position, Error> {
    let cakes: Vec<Cake> =
        cakes.into_iter().map(|[rows, columns]| [columns.into(), rows.into()]).collect();
    if cakes.is_empty() || cakes.iter().flatten().any(UBig::is_zero) {
        return Err(Error::new("a cake has no squares").with_help("a side is 1 or more"));
    }
    Ok(Position::of((Cutcake, cakes)))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "cutcake",
    topic: Topic::Classics,
    parameters: &["rows, columns, …"],
    summary: "Left cuts a cake in two between columns, and Right between rows. Each further \
            pair of arguments is another cake.",
    example: ("cutcake(5, 12)", "2"),
    opening: Some(("3, 4", Editor::Pair)),
    samples: Samples::Matching(r"(1, [1-6]|[1-5], 1|2, [23]|3, 2|[12], [12], [12], [1-2])"),
    sweep: None,
    read: |call| cutcake(call.cakes()?),
}];
