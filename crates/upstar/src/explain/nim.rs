//! Nim-values in binary, and the column that decides (Bouton).

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use upstar_base::Stop;
use upstar_games::rules::reason::{MOST_ROWS, brief};

use super::{Explainer, Reason};
use crate::engine::{Heaps, Opening, Part, Step, Sum};

const MOST_COLUMNS: usize = 10;
/// Of too many rows, so many are shown, and one more adds up the others.
const SHOWN_OF_MANY: usize = MOST_ROWS - 1;

/// A heap or a part, with its nim-value.
pub(super) struct NimRow {
    label: String,
    value: UBig,
    /// Whether the winning move is made in it.
    is_moved: bool,
}

impl Explainer<'_> {
    /// Why an impartial sum of these rows is won or lost.
    pub(super) fn nim_sum(
        &mut self,
        position: &Sum,
        rows: &[NimRow],
        total: &UBig,
        opening: &Opening,
    ) -> Result<(), Stop> {
        let is_nim = position.is_nim();
        if rows.len() < 2 {
            self.say(match (total.is_zero(), is_nim) {
                (true, true) => "There is nothing to take, so the first player loses.".into(),
                (false, true) => "A lone Nim heap can be taken at once.".into(),
                (true, _) => "The nim-value is 0, so no move leads to 0, and whatever the first \
                    player does, the second can return to 0. The second player wins."
                    .into(),
                _ => format!(
                    "The nim-value {} is not 0, so some move leads to nim-value 0, where the player \
                     to move loses.",
                    brief(total)
                ),
            });
            return self.name_move(position, opening, "");
        }
        let lead = match is_nim {
            true => "Write the heaps",
            false => {
                "Each part plays like a Nim heap of its nim-value (Sprague–Grundy). Write these"
            }
        };
        self.say(binary(lead, if is_nim { "heap" } else { "part" }, rows, total));
        if total.is_zero() {
            self.say(
                "Every column has an even number of ones. A move changes just one row, and so makes \
                 some column odd. The second player can always make them all even again, and wins.",
            );
            return Ok(());
        }
        let column = place_value(total.bit_len() - 1);
        let mut text =
            format!("The leftmost column with an odd number of ones is that of {column}.");
        if let Some(NimRow { value, .. }) = rows.iter().find(|row| row.is_moved) {
            let target = value ^ total;
            let how = if target < *value { "has a 1 there, and so shrinks" } else { "grows" };
            let [value, total, target] = [value, total, &target].map(brief);
            text += &format!(
                " The row of {value} {how} when it is flipped in every odd column: \
                 {value} ⊕ {total} = {target}."
            );
        }
        self.say(text);
        self.name_move(position, opening, " Now every column is even, and the opponent loses.")
    }

    /// A row for each heap and each other part. Only those that can be shown have labels, and the
    /// one in which the `best` move is made is brought among them.
    pub(super) fn nim_rows(
        &mut self,
        position: &Sum,
        best: Option<&Step>,
    ) -> Result<Vec<NimRow>, Stop> {
        let (is_nim, mut rows) = (position.is_nim(), Vec::new());
        for (number, part) in position.0.iter().enumerate() {
            let moved = best.filter(|step| step.part == number).map(|step| row_moved(part, step));
            for (index, value) in self.nim_values(part)?.into_iter().enumerate() {
                let is_moved = moved == Some(index);
                let with_value = |text| format!("{} → {}", brief(text), brief(&value));
                let label = match part {
                    _ if rows.len() >= MOST_ROWS && !is_moved => String::new(),
                    _ if is_nim => brief(&value),
                    Part::Heaps(Heaps { rules, sizes }) => {
                        let heap =
                            Heaps { rules: rules.clone(), sizes: vec![sizes[index].clone()] };
                        with_value(heap.to_string())
                    }
                    _ => with_value(part.spell(&mut self.engine.store)?),
                };
                rows.push(NimRow { label, value, is_moved });
            }
        }
        let hidden = rows.iter().position(|row| row.is_moved).filter(|&row| row >= SHOWN_OF_MANY);
        if let Some(hidden) = hidden.filter(|_| rows.len() > MOST_ROWS) {
            rows.swap(hidden, SHOWN_OF_MANY - 1);
        }
        Ok(rows)
    }

    /// The nim-value of each heap of an impartial part, or of the part as a whole.
    pub(super) fn nim_values(&mut self, part: &Part) -> Result<Vec<UBig>, Stop> {
        let (sequences, store) = (&mut self.engine.sequences, &mut self.engine.store);
        if let Part::Heaps(heaps) = part {
            return heaps.nim_values(sequences, store);
        }
        let value = part.value(self.engine)?;
        Ok(vec![self.engine.store.as_nimber(value).expect("an impartial game is a nimber").clone()])
    }
}

/// Which of a part's rows a move changes.
fn row_moved(part: &Part, step: &Step) -> usize {
    let (Part::Heaps(before), Part::Heaps(after)) = (part, &step.after) else { return 0 };
    before.sizes.iter().zip(&after.sizes).take_while(|(a, b)| a == b).count()
}

/// The rows in binary over their nim-sum, with an arrow at its highest one.
pub(super) fn binary(lead: &str, heading: &str, rows: &[NimRow], total: &UBig) -> Reason {
    let bits = rows.iter().map(|row| row.value.bit_len()).max().unwrap_or(0).max(1);
    let deciding = total.bit_len().checked_sub(1);
    let columns = columns(bits, total);
    let line = |label: String, cell: &dyn Fn(usize) -> String, gap: &str| {
        let cells = columns.iter().map(|column| column.map_or_else(|| gap.into(), cell));
        std::iter::once(label).chain(cells).collect::<Vec<_>>()
    };
    let digits =
        |label, value: &UBig| line(label, &|bit| u8::from(value.bit(bit)).to_string(), "…");
    let shown = if rows.len() > MOST_ROWS { SHOWN_OF_MANY } else { rows.len() };
    let mut table = vec![line(heading.into(), &place_value, "…")];
    table.extend(rows[..shown].iter().map(|row| digits(row.label.clone(), &row.value)));
    if shown < rows.len() {
        let others = rows[shown..].iter().fold(UBig::ZERO, |sum, row| sum ^ &row.value);
        table.push(digits(format!("{} more, added", rows.len() - shown), &others));
    }
    table.push(digits("nim-sum".into(), total));
    let arrow = |bit| if Some(bit) == deciding { "↑".into() } else { String::new() };
    table.extend(deciding.map(|_| line(String::new(), &arrow, "")));
    let cut = match bits > MOST_COLUMNS {
        true => format!(
            " Here are {MOST_COLUMNS} of the {bits} columns, with as many of the odd ones as fit."
        ),
        false => String::new(),
    };
    let total = brief(total);
    let text = format!("{lead} in binary, and add without carrying. The nim-sum is {total}.{cut}");
    Reason { text, table }
}

/// The bits to show, from the highest, with `None` for each gap. Odd columns have the first claim.
fn columns(bits: usize, total: &UBig) -> Vec<Option<usize>> {
    let [odd, even] =
        [true, false].map(|is_odd| (0..bits).rev().filter(move |&bit| total.bit(bit) == is_odd));
    let mut shown = Vec::from_iter(odd.chain(even).take(MOST_COLUMNS));
    shown.sort_unstable();
    let (mut columns, mut above) = (Vec::new(), bits);
    for bit in shown.into_iter().rev() {
        columns.extend((bit + 1 < above).then_some(None));
        columns.push(Some(bit));
        above = bit;
    }
    columns.extend((above > 0).then_some(None));
    columns
}

fn place_value(bit: usize) -> String {
    if bit < 14 { (1 << bit).to_string() } else { format!("2^{bit}") }
}
