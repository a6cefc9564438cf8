//! The outcomes of classes on tests, with each test's heaps stacked above its column.

use std::fmt;

use upstar::misere::Classes;

use crate::text;
use crate::text::{FAINT, MARKED};

const CORNER: &str = "class";

pub(super) struct ClassGrid<'a> {
    pub(super) classes: &'a Classes,
    /// The tests to show, by their places.
    pub(super) tests: &'a [usize],
    /// The characters that a line may take.
    pub(super) width: usize,
}

impl ClassGrid<'_> {
    fn write_block(
        &self,
        f: &mut fmt::Formatter<'_>,
        tests: &[usize],
        label: usize,
        cell: usize,
    ) -> fmt::Result {
        let heaps = |test: usize| match &self.classes.tests()[test][..] {
            [] => &[0],
            heaps => heaps,
        };
        let height = tests.iter().map(|&test| heaps(test).len()).max().unwrap_or(0);
        for level in (0..height).rev() {
            let corner = if level == 0 { CORNER } else { "" };
            let mut line = format!("{corner:label$} |");
            for &test in tests {
                let heap = heaps(test).iter().nth_back(level).map(u64::to_string);
                line += &format!(" {:>cell$}", heap.unwrap_or_default());
            }
            writeln!(f, "{FAINT}{}{FAINT:#}", line.trim_end())?;
        }
        for (class, name) in self.classes.names().iter().enumerate() {
            write!(f, "{:label$} {FAINT}|{FAINT:#}", text::sum(name))?;
            for &test in tests {
                match self.classes.is_loss(class, test) {
                    true => write!(f, " {MARKED}{:>cell$}{MARKED:#}", 'P'),
                    false => write!(f, " {:>cell$}", '.'),
                }?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl fmt::Display for ClassGrid<'_> {
    /// A grid that is too wide is cut into blocks of columns.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.classes.names().iter().map(|name| text::sum(name).len());
        let label = names.fold(CORNER.len(), usize::max);
        let largest = self.tests.iter().flat_map(|&test| &self.classes.tests()[test]).max();
        let cell = largest.map_or(1, |heap| heap.to_string().len());
        let columns = self.width.saturating_sub(label + " |".len()) / (cell + 1);
        self.tests.chunks(columns.max(1)).try_for_each(|tests| {
            writeln!(f)?;
            self.write_block(f, tests, label, cell)
        })
    }
}
