//! Nim-values in binary, and the column that decides (Bouton).

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{Reason, Teacher};
use crate::limits::Stop;
use crate::position::{Opening, Part, Position, Step};
use crate::rules::reason::{MOST_ROWS, brief};

const MOST_COLUMNS: usize = 10;

/// A heap or a part, with its nim-value.
pub(super) struct Row {
    pub(super) label: String,
    pub(super) value: UBig,
}

impl Teacher<'_> {
    /// Why an impartial sum of these rows is won or lost.
    pub(super) fn nim_sum(
        &mut self,
        position: &Position,
        rows: &[Row],
        total: &UBig,
        opening: &Opening,
    ) -> Result<(), Stop> {
        let is_nim = position.0.iter().all(|it| matches!(it, Part::Heaps(it) if it.rules.is_nim()));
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
        if let Some(step) = &opening.best {
            let value = self.value_moved(position, step)?;
            let target = &value ^ total;
            let how = if target < value { "has a 1 there, and so shrinks" } else { "grows" };
            let [value, total, target] = [&value, total, &target].map(brief);
            text += &format!(
                " The row of {value} {how} when it is flipped in every odd column: \
                 {value} ⊕ {total} = {target}."
            );
        }
        self.say(text);
        self.name_move(position, opening, " Now every column is even, and the opponent loses.")
    }

    /// The nim-value of the heap or part in which a move is made.
    fn value_moved(&mut self, position: &Position, step: &Step) -> Result<UBig, Stop> {
        let index = match (&position.0[step.part], &step.after) {
            (Part::Heaps(before), Part::Heaps(after)) => {
                before.sizes.iter().zip(&after.sizes).take_while(|(a, b)| a == b).count()
            }
            _ => 0,
        };
        Ok(self.nim_values(&position.0[step.part])?.swap_remove(index))
    }

    /// The nim-value of each heap of an impartial part, or of the part as a whole.
    pub(super) fn nim_values(&mut self, part: &Part) -> Result<Vec<UBig>, Stop> {
        let (sequences, store) = (&mut self.engine.sequences, &mut self.engine.store);
        if let Part::Heaps(heaps) = part {
            return heaps.nim_values(sequences, store);
        }
        let value = part.value(sequences, store)?;
        Ok(vec![store.as_nimber(value).expect("an impartial game is a nimber").clone()])
    }
}

/// The rows in binary over their nim-sum, with an arrow at its highest one.
pub(super) fn binary(lead: &str, heading: &str, rows: &[Row], total: &UBig) -> Reason {
    let bits = rows.iter().map(|row| row.value.bit_len()).max().unwrap_or(0).max(1);
    let deciding = total.bit_len().checked_sub(1);
    let end = deciding.map_or(bits, |bit| (bit + 3).max(MOST_COLUMNS).min(bits));
    let start = end.saturating_sub(MOST_COLUMNS);
    let line = |label: String, cell: &dyn Fn(usize) -> String, gap: &str| {
        let [above, below] = [end < bits, start > 0].map(|is_cut| is_cut.then(|| gap.to_owned()));
        let cells = above.into_iter().chain((start..end).rev().map(cell)).chain(below);
        std::iter::once(label).chain(cells).collect::<Vec<_>>()
    };
    let digits =
        |label, value: &UBig| line(label, &|bit| u8::from(value.bit(bit)).to_string(), "…");
    let shown = if rows.len() > MOST_ROWS { MOST_ROWS - 1 } else { rows.len() };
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
        true => format!(" Here are {MOST_COLUMNS} of the {bits} columns."),
        false => String::new(),
    };
    let total = brief(total);
    let text = format!("{lead} in binary, and add without carrying. The nim-sum is {total}.{cut}");
    Reason { text, table }
}

fn place_value(bit: usize) -> String {
    if bit < 14 { (1 << bit).to_string() } else { format!("2^{bit}") }
}
