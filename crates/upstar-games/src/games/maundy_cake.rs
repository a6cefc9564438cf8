//! Maundy Cake: Left cuts a cake into equal pieces between columns, and Right between rows.
//!
//! A cake's value is an integer (Winning Ways, chapter 2). Divide each side by its least prime factor,
//! again and again. Once one side is 1, the quotients that the other has yet to pass through add up
//! to the moves that its owner has to spare.

use std::hash::Hash;
use std::iter::{repeat_n, successors};

use upstar_base::{Error, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::{Diagram, Extent, Game, MoveName, Ruleset, Symmetry};

/// A move lists every piece that it leaves, so there must not be too many.
const LONGEST_SIDE: u32 = 1 << 16;

struct MaundyCake;

/// The length that each player cuts: the columns, and then the rows.
type CakeSides = [u32; 2];

/// The widths of the equal pieces into which a length can be cut, the widest first.
fn widths(length: u32) -> impl Iterator<Item = u32> {
    (2..=length)
        .filter(move |pieces| length.is_multiple_of(*pieces))
        .map(move |pieces| length / pieces)
}

fn spare_moves(cake: &CakeSides, player: Player) -> i64 {
    let quotients = |length| successors(widths(length).next(), |&width| widths(width).next());
    quotients(cake[player]).skip(quotients(cake[!player]).count()).map(i64::from).sum()
}

fn cuts(cakes: &[CakeSides], index: usize, player: Player) -> impl Iterator<Item = Vec<CakeSides>> {
    widths(cakes[index][player]).map(move |width| {
        let (mut cakes, mut piece) = (cakes.to_vec(), cakes[index]);
        let pieces = std::mem::replace(&mut piece[player], width) / width;
        cakes.splice(index..=index, repeat_n(piece, pieces as usize));
        cakes
    })
}

impl Ruleset for MaundyCake {
    type Position = Vec<CakeSides>;

    fn options(
        &self,
        cakes: &Vec<CakeSides>,
        player: Player,
    ) -> impl IntoIterator<Item = Vec<CakeSides>> {
        (0..cakes.len()).flat_map(move |index| cuts(cakes, index, player))
    }

    fn split(&self, cakes: Vec<CakeSides>) -> impl IntoIterator<Item = Vec<CakeSides>> {
        cakes.into_iter().filter(|&cake| cake != [1, 1]).map(|cake| vec![cake])
    }

    fn symmetry(&self, cakes: Vec<CakeSides>) -> Symmetry<Vec<CakeSides>> {
        let turned = cakes.iter().map(|&[columns, rows]| [rows, columns]).collect();
        Symmetry::least(cakes, turned)
    }

    fn size(&self, cakes: &Vec<CakeSides>) -> usize {
        cakes.iter().flatten().map(|&side| side as usize).sum()
    }

    fn closed_form(
        &self,
        cakes: &Vec<CakeSides>,
        store: &mut Store,
    ) -> Result<Option<Value>, Stop> {
        let lead = |cake| spare_moves(cake, Player::Left) - spare_moves(cake, Player::Right);
        store.number(cakes.iter().map(lead).sum::<i64>()).map(Some)
    }
}

impl Game for MaundyCake {
    const CLOSED_FORM: &str = "A cake is an integer (Winning Ways). Divide each side by its least \
        prime factor, again and again. Once one side is 1, the quotients that the other has yet to \
        pass through add up to its owner's spare moves.";

    fn parameters(&self) -> impl Hash {}

    fn spell(&self, cakes: &Vec<CakeSides>) -> String {
        let sides = cakes.iter().map(|[columns, rows]| format!("{rows}, {columns}"));
        format!("maundy_cake({})", Vec::from_iter(sides).join(", "))
    }

    fn name_move(&self, from: &Vec<CakeSides>, to: &Vec<CakeSides>, player: Player) -> MoveName {
        let index = from.iter().zip(to).take_while(|(before, after)| before == after).count();
        let (width, pieces) = (to[index][player], to.len() - from.len() + 1);
        let number = if from.len() > 1 { (index + 1).to_string() } else { String::new() };
        let cake = if from.len() > 1 { format!("cake {number}") } else { "the cake".into() };
        let words =
            format!("cut {cake} into {pieces} pieces between {}", player.pick("columns", "rows"));
        MoveName { words, code: format!("{number}{}{width}", player.pick('c', 'r')) }
    }

    fn diagram(&self, cakes: &Vec<CakeSides>) -> Diagram {
        Diagram::Cakes(cakes.iter().map(|cake| cake.map(Into::into)).collect())
    }

    fn extent(&self, cakes: &Vec<CakeSides>) -> Extent {
        Extent::Cells(
            cakes
                .iter()
                .map(|&[columns, rows]| u128::from(columns) * u128::from(rows))
                .sum::<u128>()
                .into(),
        )
    }

    /// A cake in which the player has moves to spare has a cut that spends only one.
    fn likely_options(
        &self,
        cakes: &Vec<CakeSides>,
        player: Player,
        _: Value,
        _: &mut Store,
    ) -> Result<Vec<Vec<CakeSides>>, Stop> {
        let index = cakes.iter().position(|cake| spare_moves(cake, player) > 0);
        Ok(index.into_iter().flat_map(|index| cuts(cakes, index, player)).collect())
    }
}

/// Maundy Cake, with cakes of so many rows and columns, each from 1 to 65,536.
///
/// ```
/// let mut engine = upstar::Engine::new();
/// assert_eq!(engine.value(&upstar::games::maundy_cake([[1, 12]])?)?, engine.parse_value("10")?);
/// # Ok::<(), upstar::Error>(())
/// ```
pub fn maundy_cake(cakes: impl IntoIterator<Item = [u32; 2]>) -> Result<Position, Error> {
    let cakes = Vec::from_iter(cakes.into_iter().map(|[rows, columns]| [columns, rows]));
    if cakes.is_empty() || cakes.iter().flatten().any(|side| !(1..=LONGEST_SIDE).contains(side)) {
        return Err(Error::new(format!("a Maundy cake needs two sides from 1 to {LONGEST_SIDE}")));
    }
    Ok(Position::of((MaundyCake, cakes)))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "maundy_cake",
    topic: Topic::Classics,
    parameters: &["rows, columns, …"],
    summary: "Left cuts a cake into any number of equal pieces between columns, and Right between \
        rows. Each further pair of arguments is another cake. A side is at most 65,536.",
    example: ("maundy_cake(999, 1000)", "6"),
    opening: Some(("4, 6", Editor::Pair)),
    samples: Samples::Matching("1, [1-8]|[1-6], 1|[23], [23]|2, 4|[12], [13], [12], [12]"),
    sweep: None,
    read: |call| {
        let cakes = call.cakes()?.into_iter();
        maundy_cake(cakes.map(|cake| cake.map(|side| side.try_into().unwrap_or(u32::MAX))))
    },
}];

#[cfg(test)]
mod tests {
    use super::*;

    /// By the definition, but for adding up equal pieces. The shared tests reach only small cakes.
    #[test]
    fn the_formula_agrees_with_the_simplicity_rule() {
        let (mut store, mut values) = (Store::new(), std::collections::HashMap::new());
        for cake in (1..=48).flat_map(|columns| (1..=48).map(move |rows| [columns, rows])) {
            let [left, right] = Player::BOTH.map(|player| {
                let sum =
                    |pieces: Vec<CakeSides>| store.times(pieces.len(), values[&pieces[0]]).unwrap();
                Vec::from_iter(cuts(&[cake], 0, player).map(sum))
            });
            values.insert(cake, store.form(&left, &right).unwrap());
            assert_eq!(MaundyCake.closed_form(&vec![cake], &mut store), Ok(Some(values[&cake])));
        }
    }
}
