//! Games in which any amount may be taken but a few, Nim among them.
//!
//! Every earlier value is an option, unless all the heaps that have it lie an excluded amount
//! back. So a heap costs one step for each excluded amount, however large it is.

use upstar_base::Stop;

use super::step;
use crate::table::ValueTable;

pub(crate) struct AllBut {
    excluded: Vec<usize>,
    /// How many heaps have each value. The values that occur are those below the length.
    counts: Vec<u32>,
    counted: usize,
}

impl AllBut {
    pub(super) fn new(excluded: Vec<usize>) -> Self {
        Self { excluded, counts: Vec::new(), counted: 0 }
    }

    pub(super) fn advance(&mut self, table: &mut ValueTable, end: usize) -> Result<(), Stop> {
        for heap in step(table, end, 10 * self.excluded.len()) {
            for value in (self.counted..heap).map(|earlier| table.get(earlier)) {
                let more = (value + 1).saturating_sub(self.counts.len());
                self.counts.try_reserve(more).map_err(|_| Stop::Memory)?;
                self.counts.resize(self.counts.len() + more, 0);
                self.counts[value] += 1;
                self.counted += 1;
            }
            let out_of_reach = self.excluded.iter().take_while(|&&amount| amount <= heap);
            let out_of_reach = out_of_reach.map(|amount| table.get(heap - amount));
            let mut mex = self.counts.len();
            for value in out_of_reach.clone() {
                self.counts[value] -= 1;
                if self.counts[value] == 0 {
                    mex = mex.min(value);
                }
            }
            out_of_reach.for_each(|value| self.counts[value] += 1);
            table.push(mex)?;
        }
        Ok(())
    }
}
