//! An explanation as plain text.

use std::fmt;

use super::Explanation;

const WIDTH: usize = 100;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut lines, digits) = (Vec::new(), self.steps.len().to_string().len());
        for (number, step) in (1..).zip(&self.steps) {
            let label =
                if self.steps.len() > 1 { format!("{number:digits$}. ") } else { "".into() };
            let indent = " ".repeat(label.len());
            let width = f.width().unwrap_or(WIDTH).saturating_sub(label.len());
            for (index, line) in wrapped(&step.text, width).into_iter().enumerate() {
                lines.push(format!("{}{line}", if index == 0 { &label } else { &indent }));
            }
            if !step.table.is_empty() {
                lines.push(String::new());
                lines.extend(aligned(&step.table).map(|row| format!("{indent}  {row}")));
                lines.push(String::new());
            }
        }
        f.write_str(lines.join("\n").trim_end())
    }
}

/// Lines break at spaces, but never inside brackets.
fn wrapped(text: &str, width: usize) -> Vec<String> {
    let (mut lines, mut depth) = (Vec::<String>::new(), 0);
    let is_gap = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == ' ' && depth <= 0
    };
    for word in text.split(is_gap) {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// Columns of numbers line up on the right, and others on the left.
fn aligned(table: &[Vec<String>]) -> impl Iterator<Item = String> {
    let is_number = |cell: &str| cell.chars().all(|ch| ch.is_ascii_digit() || "…↑".contains(ch));
    let column = |index: usize| {
        let cells = || table.iter().map(|row| &row[index]);
        let width = cells().map(|cell| cell.chars().count()).max().unwrap_or(0);
        (width, cells().skip(1).all(|cell| is_number(cell)))
    };
    let columns: Vec<_> = (0..table[0].len()).map(column).collect();
    table.iter().map(move |row| {
        let cells = row.iter().zip(&columns).map(|(cell, &(width, is_numbers))| match is_numbers {
            true => format!("{cell:>width$}"),
            false => format!("{cell:width$}"),
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().into()
    })
}
