//! Chomp: a bite takes a square with all below it and to its right, but never the top left one.
//!
//! The first player wins any rectangle but 1×1 (Gale). If biting the last square alone loses, then
//! the answer to it would have won as the first move.

use std::hash::Hash;
use std::marker::PhantomData;

use dashu_int::UBig;
use upstar_base::{Error, Limits, Stop};
use upstar_value::{Fate, Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{
    Cells, Decision, Diagram, Game, KeyKind, Keyed, Layout, MOST_SPOTS, Method, MoveName, Ruleset,
    Symmetry, TextError, Tile,
};

/// The most rows, and the most columns.
const LONGEST_SIDE: usize = 1 << 16;
/// A rectangle is searched if its positions times its squares are no more than this, or a tenth of
/// it where the outline does not fit a word.
const MOST_SEARCHED: u128 = 3_000_000_000;

/// A position is the bar's outline from the bottom left to the top right, a bit a step from the
/// lowest: 0 across and 1 up. A square is a step across together with a later step up.
#[derive(Default)]
pub(crate) struct Chomp<C>(PhantomData<C>);

impl Chomp<UBig> {
    pub(crate) fn rectangle(rows: usize, columns: usize) -> Result<(Self, UBig), TextError> {
        Ok((Self(PhantomData), UBig::ones(checked_side(rows)?) << checked_side(columns)?))
    }

    /// Reads the lengths of the rows, from the top.
    pub(crate) fn parse(text: &str) -> Result<(Self, UBig), TextError> {
        let help = "list the lengths of the rows from the top, longest first, as in `4 4 2`";
        let (mut rows, mut end) = (Vec::new(), 0);
        let is_gap = |letter: char| letter.is_whitespace() || letter == ',' || letter == '|';
        for word in text.split(is_gap).filter(|word| !word.is_empty()) {
            end += text[end..].find(word).unwrap_or(0) + word.len();
            let error = |message| TextError::new(message, help).at(end - word.len()..end);
            if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(error("this is not the length of a row"));
            }
            let length = word.parse().unwrap_or(usize::MAX);
            if rows.last().is_some_and(|&above| above < length) {
                return Err(error("this row is longer than the one above it"));
            }
            rows.push(length);
        }
        Self::with_rows(rows)
    }

    fn with_rows(mut rows: Vec<usize>) -> Result<(Self, UBig), TextError> {
        rows.retain(|&length| length > 0);
        checked_side(rows.len()).and_then(|_| checked_side(rows[0]))?;
        Ok((
            Self(PhantomData),
            UBig::of(rows.iter().rev().enumerate().map(|(below, length)| below + length)),
        ))
    }
}

fn checked_side(length: usize) -> Result<usize, TextError> {
    let help = || format!("a bar has from 1 to {LONGEST_SIDE} rows, and as many columns");
    match length {
        0 => Err(TextError::new("the bar has no poisoned square", help())),
        1..=LONGEST_SIDE => Ok(length),
        _ => Err(TextError::new("the bar is too large", help())),
    }
}

/// The lengths of the rows, from the bottom.
fn lengths<C: Cells>(outline: &C) -> impl Iterator<Item = usize> + use<C> {
    outline.clone().cells().enumerate().map(|(below, step)| step - below)
}

fn rows_from_top<C: Cells>(outline: &C) -> Vec<usize> {
    let mut rows: Vec<usize> = lengths(outline).collect();
    rows.reverse();
    rows
}

fn bite<C: Cells>(outline: &C, across: usize, up: usize) -> C {
    bite_rows(outline, across, up, outline.and(&C::below(up + 1)).shift_down(across).len())
}

/// Between the two steps of the square, the outline now goes first up so many rows and then across.
#[inline(always)]
fn bite_rows<C: Cells>(outline: &C, across: usize, up: usize, rows: usize) -> C {
    let outside = outline.without(&C::below(up + 1 - across).shift_up(across));
    // Rows that have gone are steps up at the very start.
    outside.or(&C::below(rows).shift_up(across)).shift_down(if across == 0 { rows } else { 0 })
}

fn is_within_reach(rows: usize, columns: usize) -> bool {
    let (short, long) = (rows.min(columns) as u128, rows.max(columns) as u128);
    let most = if short + long <= 64 { MOST_SEARCHED } else { MOST_SEARCHED / 10 };
    let grow = |work: u128, row| Some(work * (long + row) / row).filter(|&work| work <= most);
    (1..=short).try_fold(short * long, grow).is_some()
}

impl<C: Cells> Ruleset for Chomp<C> {
    type Position = C;
    const KEYS: KeyKind = KeyKind::Lasting("chomp", C::CAPACITY);

    fn key(&self, part: &C) -> impl Keyed {
        part
    }

    #[inline]
    fn options(&self, outline: &C, _: Player) -> impl IntoIterator<Item = C> {
        let steps_across = move |up| C::below(up).without(outline).cells().enumerate();
        let (mut rows, mut row) = (outline.clone().cells().enumerate(), None);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    if let Some((below, up, squares)) = &mut row
                        && let Some((column, across)) = Iterator::next(squares)
                    {
                        let rest = bite_rows(outline, across, *up, *below + 1 + column - across);
                        if !rest.is_empty() {
                            return Some(rest);
                        }
                    } else {
                        row = Some(rows.next().map(|(below, up)| (below, up, steps_across(up)))?);
                    }
                }
            },
        )
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// The transpose takes the steps backward, with across and up exchanged.
    #[inline]
    fn symmetry(&self, outline: C) -> Symmetry<C> {
        Symmetry::Same(outline.reversed(outline.end()).xor(&C::below(outline.end())).min(outline))
    }

    fn size(&self, outline: &C) -> usize {
        lengths(outline).sum()
    }

    #[inline]
    fn number(&self, outline: &C) -> Option<u32> {
        outline.as_u32()
    }

    /// The top row and the left column alone are two heaps of Nim.
    fn closed_form(&self, outline: &C, store: &mut Store) -> Result<Option<Value>, Stop> {
        let (rows, columns) = (outline.len(), outline.end() - outline.len());
        let is_hook = lengths(outline).take(rows - 1).all(|length| length == 1);
        is_hook.then(|| store.nimber((rows - 1) ^ (columns - 1))).transpose()
    }
}

impl<C: Cells> Game for Chomp<C> {
    const CLOSED_FORM: &str = "A top row and a left column alone are two Nim heaps, not \
        counting the corner.";

    fn parameters(&self) -> impl Hash {}

    fn spell(&self, outline: &C) -> String {
        let rows = rows_from_top(outline);
        if rows.first() == rows.last() {
            return format!("chomp({}, {})", rows.len(), rows[0]);
        }
        format!("chomp(\"{}\")", rows.iter().map(usize::to_string).collect::<Vec<_>>().join(" "))
    }

    fn reasons(&self, outline: &C, claim: Claim, _: &Limits) -> Result<Vec<Reason>, Stop> {
        let Claim::Winner { method, is_misere: false } = claim else {
            return Ok(Self::closed_form_reasons(claim));
        };
        let (rows, columns) = (outline.len(), outline.end() - outline.len());
        let text = match (method, rows.min(columns)) {
            (Method::StrategyStealing, _) => {
                "The first player wins any rectangle, by strategy stealing (Gale). Suppose that \
                 biting the last square alone loses. Then the opponent has a winning answer. But that \
                 bite takes the last square too, so the first player could have made it at once. \
                 This proves that a winning move exists, and names none."
            }
            (Method::Formula, 1) => {
                "A single line can be bitten down to the corner, which nobody may take."
            }
            (Method::Formula, 2) => {
                "Leave two lines of which the one with the corner is longer by one square. Any bite \
                 spoils that shape, and the next can restore it, until only the corner is left."
            }
            (Method::Formula, _) => {
                "A square can be bitten down to two equal arms. Then copy in one arm whatever the \
                 opponent does in the other."
            }
            _ => return Ok(Vec::new()),
        };
        Ok(vec![text.into()])
    }

    fn name_move(&self, from: &C, to: &C, _: Player) -> MoveName {
        let (from, to) = (rows_from_top(from), rows_from_top(to));
        let whole = from.iter().zip(&to).take_while(|(before, after)| before == after).count();
        let (row, column) = (whole + 1, to.get(whole).unwrap_or(&0) + 1);
        MoveName {
            words: format!("bite at row {row}, column {column}"),
            code: format!("{row},{column}"),
        }
    }

    fn diagram(&self, outline: &C) -> Diagram {
        let rows = rows_from_top(outline);
        if rows.len().saturating_mul(rows[0]) > MOST_SPOTS {
            return Diagram::TooLarge;
        }
        let row = |&length: &usize| {
            (0..rows[0])
                .map(move |column| if column < length { Tile::Chocolate } else { Tile::Gone })
        };
        let mut tiles = Vec::from_iter(rows.iter().flat_map(row));
        tiles[0] = Tile::Poison;
        Layout::Numbered.tiles(tiles, rows[0]).into()
    }

    fn decide(&self, outline: &C, _: Player, _: &mut Store) -> Result<Option<Decision<C>>, Stop> {
        let (rows, columns) = (outline.len(), outline.end() - outline.len());
        if outline.first() != Some(columns) || rows * columns == 1 {
            return Ok(None);
        }
        // The second player wins two equal arms, and two rows or columns that differ by one.
        let option = match rows.min(columns) {
            1 => Some(C::only(1)),
            2 => Some(bite(outline, columns - 1, columns)),
            _ if rows == columns => Some(bite(outline, 1, outline.end() - 2)),
            _ if is_within_reach(rows, columns) => return Ok(None),
            _ => None,
        };
        let method = if option.is_some() { Method::Formula } else { Method::StrategyStealing };
        Ok(Some(Decision { fate: Fate::Win, method, option }))
    }

    fn likely_options(
        &self,
        outline: &C,
        _: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<C>, Stop> {
        // Each arm of a hook, cut to the length that gives the nim-value.
        let (rows, columns) = (outline.len(), outline.end() - outline.len());
        let star = store.as_nimber(needed).and_then(|star| usize::try_from(star).ok());
        let (Some(star), Some(_)) = (star, self.closed_form(outline, store)?) else {
            return Ok(Vec::new());
        };
        let (across, down) = ((rows - 1) ^ star, (columns - 1) ^ star);
        let top = (across < columns - 1).then(|| bite(outline, rows + across, outline.end() - 1));
        let left = (down < rows - 1).then(|| bite(outline, 0, rows - 1 - down));
        Ok(top.into_iter().chain(left).collect())
    }
}

/// Chomp, on a bar whose rows have these lengths from the top.
pub fn chomp(rows: &[usize]) -> Result<Position, Error> {
    if !rows.is_sorted_by(|above, below| above >= below) {
        return Err(Error::new("a row is longer than the one above it"));
    }
    Ok(position(Chomp::with_rows(rows.into())?))
}

fn position((rules, outline): (Chomp<UBig>, UBig)) -> Position {
    match u64::try_from(&outline) {
        Ok(word) => Position::of((Chomp(PhantomData), word)),
        Err(_) => Position::of((rules, outline)),
    }
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "chomp",
    topic: Topic::Classics,
    parameters: &["rows, columns", "lengths"],
    summary: "Either player eats a square of a bar with all that are below it and to its \
            right, but never the poisoned square at the top left. A bitten bar is given by the \
            lengths of its rows from the top, as in `\"4 4 2\"`.",
    example: ("chomp(\"3 2\")", "0"),
    opening: Some(("3, 4", Editor::Pair)),
    samples: Samples::Matching(r#"([1-4], [1-4]|"[4-6]( [34])?( [23])?( 1){0,3}")"#),
    sweep: None,
    read: |call| match call.count() {
        1 => call.parse(0, Chomp::parse).map(position),
        _ => Ok(position(Chomp::rectangle(call.size(0)?, call.size(1)?)?)),
    },
}];
