//! Games of finitely many moves that never split: the mex rule as it stands.

use upstar_base::Stop;

use super::{Unsplit, step};
use crate::rules::HeapRules;
use crate::table::ValueTable;

pub(crate) struct Subtraction {
    moves: Unsplit,
    /// For each value, the last heap that had it as an option, so nothing needs clearing.
    option_of: Vec<usize>,
}

impl Subtraction {
    pub(super) fn new(rules: &HeapRules) -> Self {
        let moves = Unsplit::new(rules);
        // A mex is at most the number of options.
        Self { option_of: vec![0; moves.leaving_one.len() + 2], moves }
    }

    pub(super) fn advance(&mut self, table: &mut ValueTable, end: usize) -> Result<(), Stop> {
        for heap in step(table, end, 4 * self.option_of.len()) {
            for value in self.moves.options(table, heap) {
                self.option_of.get_mut(value).into_iter().for_each(|last| *last = heap);
            }
            table.push(self.option_of.iter().take_while(|&&last| last == heap).count())?;
        }
        Ok(())
    }
}
