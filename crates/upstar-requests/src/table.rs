//! Nim-values in rows, as the books print them: a heap is its row's label plus its column's.

use std::fmt;
use std::ops::Range;

use serde::Serialize;

use crate::text::{FAINT, MARKED};

/// Follows an exception. Unlike a colour, it survives pipes and `NO_COLOR`.
pub const MARK: char = '*';
const GAP: &str = "...";
/// The rows shown on either side of a gap.
const KEPT_AT_EACH_END: u64 = 4;

/// A value, and whether it is an exception.
#[derive(Clone, Copy, Serialize)]
pub struct TableCell {
    pub value: u64,
    pub marked: bool,
}

#[derive(Serialize)]
struct TableRow {
    first_heap: u64,
    cells: Vec<TableCell>,
}

#[derive(Serialize)]
pub struct TextTable {
    columns: u64,
    rows: Vec<TableRow>,
    /// The characters that a line may take.
    #[serde(skip)]
    width: usize,
}

impl TextTable {
    /// Lays out the heaps from 0, as far as `cell` knows them. If there are more than `most_rows`
    /// rows, the middle ones are left out.
    pub fn fold(
        rows: u64,
        columns: u64,
        most_rows: u64,
        width: usize,
        cell: impl Fn(u64) -> Option<TableCell>,
    ) -> Self {
        let kept = KEPT_AT_EACH_END.min(most_rows / 2);
        let left_out = if rows > most_rows { kept..rows - kept } else { 0..0 };
        let row = |index: u64| {
            let first_heap = index * columns;
            TableRow {
                first_heap,
                cells: (first_heap..first_heap + columns).map_while(&cell).collect(),
            }
        };
        let rows = (0..left_out.start).chain(left_out.end..rows).map(row).collect();
        Self { columns, rows, width }
    }

    /// The values of the heaps from `first`, twenty to a row if they fit and otherwise ten.
    pub fn list(first: u64, values: &[u64], width: usize) -> Self {
        let cell =
            |heap| values.get(heap as usize).map(|&value| TableCell { value, marked: false });
        let in_rows_of = |columns: u64| {
            let heaps = values.len() as u64;
            let mut table =
                Self::fold(heaps.div_ceil(columns), columns.min(heaps), u64::MAX, width, cell);
            table.rows.iter_mut().for_each(|row| row.first_heap += first);
            table
        };
        Some(in_rows_of(20)).filter(|table| table.blocks() == 1).unwrap_or_else(|| in_rows_of(10))
    }

    pub fn has_marks(&self) -> bool {
        self.cells().any(|cell| cell.marked)
    }

    fn cells(&self) -> impl Iterator<Item = &TableCell> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    fn write_block(&self, f: &mut fmt::Formatter<'_>, columns: Range<usize>) -> fmt::Result {
        let Widths { label, value } = self.widths();
        let header: String = columns.clone().map(|column| format!(" {column:value$}")).collect();
        writeln!(f, "{FAINT}{:>label$} |{header}{FAINT:#}", "heap")?;
        let mut next_heap = self.rows.first().map_or(0, |row| row.first_heap);
        for row in self.rows.iter().filter(|row| row.cells.len() > columns.start) {
            if row.first_heap != next_heap {
                writeln!(f, "{FAINT}{GAP:>label$} |{FAINT:#}")?;
            }
            next_heap = row.first_heap + self.columns;
            let mut line = format!("{FAINT}{:label$} |{FAINT:#} ", row.first_heap);
            for cell in row.cells.iter().take(columns.end).skip(columns.start) {
                line += &match cell.marked {
                    true => format!("{MARKED}{:value$}{MARK}{MARKED:#}", cell.value),
                    false => format!("{:value$} ", cell.value),
                };
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        Ok(())
    }

    fn blocks(&self) -> usize {
        let Widths { label, value } = self.widths();
        let room = self.width.saturating_sub(label + " | ".len());
        (self.columns as usize).div_ceil((room / (value + 1)).max(1))
    }

    fn widths(&self) -> Widths {
        let largest = self.cells().map(|cell| cell.value).max().unwrap_or(0);
        let last_label = self.rows.last().map_or(0, |row| row.first_heap);
        // The spare place keeps a mark from touching the next value.
        let value = digits(self.columns.saturating_sub(1)).max(digits(largest) + 1);
        Widths { label: digits(last_label).max("heap".len()), value }
    }
}

struct Widths {
    label: usize,
    value: usize,
}

fn digits(number: u64) -> usize {
    number.checked_ilog10().unwrap_or(0) as usize + 1
}

impl fmt::Display for TextTable {
    /// A table that is too wide is cut into blocks of columns, of nearly equal size.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (columns, blocks) = (self.columns as usize, self.blocks());
        for block in 0..blocks {
            writeln!(f)?;
            let start = |block: usize| (block * columns).div_ceil(blocks);
            self.write_block(f, start(block)..start(block + 1))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(heaps: u64, columns: u64, most_rows: u64, width: usize) -> String {
        let cell =
            |heap| (heap < heaps).then_some(TableCell { value: heap % columns, marked: heap == 1 });
        let table = TextTable::fold(heaps.div_ceil(columns), columns, most_rows, width, cell);
        anstream::adapter::strip_str(&table.to_string()).to_string()
    }

    #[test]
    fn a_long_table_loses_its_middle() {
        let expected = "
 heap |  0  1  2
    0 |  0  1* 2
  ... |
29997 |  0  1
";
        assert_eq!(plain(29_999, 3, 2, 80), expected);
    }

    #[test]
    fn a_wide_table_is_cut_into_blocks() {
        let expected = "
heap |  0  1  2
   0 |  0  1* 2
   5 |  0  1

heap |  3  4
   0 |  3  4
";
        assert_eq!(plain(7, 5, 10, 20), expected);
    }

    #[test]
    fn no_line_is_wider_than_the_terminal() {
        for width in 12..120 {
            assert!(plain(500, 120, 10, width).lines().all(|line| line.len() <= width), "{width}");
        }
    }
}
