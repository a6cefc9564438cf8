//! Heaps of any size in a quotient, and their winning moves.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use upstar_base::{Limits, Stop};

use super::{Element, MapPeriod, Quotient};

/// The moves that are tried between two looks at the limits.
const MOVES_PER_CHECK: usize = 4096;

impl Quotient {
    /// The element of a heap of any size, if the quotient holds for it.
    #[doc(hidden)]
    pub fn of_large_heap(&self, heap: &UBig) -> Option<Element> {
        self.element(&[self.stand_in(heap, 0)?])
    }

    /// Up to `most` moves from a heap that leave a loss beside the element `others`, each as the
    /// heaps left, ascending. Moves that take less come first. The quotient must hold for the heap.
    #[doc(hidden)]
    pub fn winning_moves(
        &self,
        heap: &UBig,
        others: Element,
        most: usize,
        limits: &Limits,
    ) -> Result<Vec<Vec<UBig>>, Stop> {
        assert!(self.rules.list().is_none(), "listed moves are not grouped by what they take");
        let size = self.stand_in(heap, most as u64).expect("the quotient holds for the heap");
        let wins = |left: &[u64; 3]| {
            self.element(left).is_some_and(|x| self.is_losing(self.product(x, others)))
        };
        let restore = |[a, b, c]: [u64; 3]| {
            [a.into(), b.into(), heap - (size - c)]
                .into_iter()
                .filter(|part: &UBig| !part.is_zero())
        };
        let mut found = Vec::new();
        for (count, left) in self.rules.moves_by_take(size).flatten().enumerate() {
            if found.len() == most {
                break;
            }
            if count.is_multiple_of(MOVES_PER_CHECK) {
                limits.check()?;
            }
            found.extend(wins(&left).then_some(left));
        }
        limits.afford((found.len() * heap.bit_len() / 8) as u64)?;
        Ok(found.into_iter().map(|left| restore(left).collect()).collect())
    }

    /// The heap, or one whole periods smaller in which the larger part of each move still lies past
    /// the preperiod, and the smaller part can run through more than `cycles` periods.
    fn stand_in(&self, heap: &UBig, cycles: u64) -> Option<u64> {
        let small = u64::try_from(heap).ok();
        let Some(MapPeriod { period, window, .. }) = self.period else {
            return small.filter(|&heap| heap <= self.last_heap());
        };
        let enough = window + 2 * cycles * period;
        let reduced = || enough + (heap - enough) % period;
        Some(small.filter(|&heap| heap <= enough).unwrap_or_else(reduced))
    }
}
