//! The mex rule of misère play.
//!
//! Call the heaps up to some size *small*, and fix a sum K. The *context* of K is the set of sums X
//! of small heaps for which K + X is a loss for the player to move (a P-position). A context
//! *needs* each X for which K + X is a win, but by no move in X.
//!
//! By induction on X, a sum has a given context exactly when the union of its options' contexts is
//! disjoint from that context and contains all that it needs.

use upstar_base::Stop;

use super::budget::QuotientBudget;
use super::monoid::{ElementId, Monoid};
use crate::bit_matrix::BitMatrix;
use crate::bits;

/// A row for each context, and a column for each element.
#[derive(Clone, Default)]
pub(super) struct Contexts {
    pub(super) losses: BitMatrix,
    /// The elements of the sums that each context needs.
    pub(super) needs: BitMatrix,
}

/// A heap that is to count as small, and what it does.
pub(super) struct NewHeap<'a> {
    pub(super) element: ElementId,
    pub(super) options: &'a [ElementId],
    /// What each context becomes when K gains this heap.
    pub(super) next: &'a [u32],
}

impl Contexts {
    /// The context of a sum, if it is one of these, from the union `held` of its options' contexts.
    pub(super) fn find(&self, held: &[u64]) -> Option<usize> {
        (0..self.losses.rows()).find(|&context| self.fits(context, held))
    }

    #[inline]
    pub(super) fn fits(&self, context: usize, held: &[u64]) -> bool {
        bits::is_disjoint(self.losses.row(context), held)
            && bits::is_subset(self.needs.row(context), held)
    }
}

/// Adds to the needs of each context the sums that contain the heap h. So far they are all among
/// the first `order` elements. `columns` is the losses, transposed.
///
/// K needs X + h + (k copies of h) when K + (k + 1 copies) needs X, and no option of h is a loss
/// beside K + X + (k copies).
pub(super) fn admit(
    needs: &mut BitMatrix,
    heap: &NewHeap,
    columns: &BitMatrix,
    (monoid, order): (&Monoid, usize),
    budget: &mut QuotientBudget,
) -> Result<(), Stop> {
    let mut won = BitMatrix::new(order, heap.next.len());
    for x in monoid.elements().take(order) {
        let (row, times) = (won.row_mut(x.index()), monoid.times(x));
        for option in heap.options {
            bits::include(row, columns.row(times[option.index()].index()));
        }
        budget.spend(heap.options.len() * (2 + row.len() / 2) + row.len() * 8)?;
    }
    let mut unmet = won.transposed();
    for (context, &next) in heap.next.iter().enumerate() {
        let pairs = unmet.row_mut(context).iter_mut().zip(needs.row(next as usize));
        pairs.for_each(|(won, needed)| *won = needed & !*won);
    }
    let powers = monoid.powers(heap.element);
    for context in 0..heap.next.len() {
        let (row, mut with_copies) = (needs.row_mut(context), context);
        for &power in &powers {
            let times = monoid.times(monoid.product(power, heap.element));
            bits::members(unmet.row(with_copies)).for_each(|x| bits::insert(row, times[x].index()));
            with_copies = heap.next[with_copies] as usize;
        }
        budget.spend(powers.len() * (4 + order / 16))?;
    }
    Ok(())
}
