//! Tests that tell all the elements of a quotient apart.

use upstar_base::{Limits, Stop};

use super::Quotient;
use super::monoid::ElementId;
use crate::bits::Bits;
use crate::greedy::greedy;

impl Quotient {
    /// Sums of ascending heaps, chosen greedily, such that the outcomes of any sum beside them
    /// tell its element.
    pub fn witnesses(&self, limits: &Limits) -> Result<Vec<Vec<u64>>, Stop> {
        let members = self.shortest_members(limits)?;
        let losses =
            |(x, _): &(ElementId, _)| Bits::from(self.proved.contexts.losses.row(x.index()));
        let chosen = greedy(self.order(), &Vec::from_iter(members.iter().map(losses)), limits)?;
        Ok(chosen.into_iter().map(|test| members[test].1.clone()).collect())
    }

    /// Each element with a member of fewest heaps, by breadth-first search.
    fn shortest_members(&self, limits: &Limits) -> Result<Vec<(ElementId, Vec<u64>)>, Stop> {
        // Only the first heap of each element is needed.
        let mut has_heap = vec![false; self.order()];
        let mut is_first = |x: ElementId| !std::mem::replace(&mut has_heap[x.index()], true);
        let firsts =
            Vec::from_iter((0..).zip(&self.proved.monoid.map).filter(|&(_, &x)| is_first(x)));
        let (mut members, mut is_met) =
            (vec![(ElementId::IDENTITY, vec![])], vec![false; self.order()]);
        is_met[0] = true;
        for next in 0..self.order() {
            limits.check()?;
            for &(heap, &element) in &firsts {
                let product = self.proved.monoid.product(members[next].0, element);
                if !std::mem::replace(&mut is_met[product.index()], true) {
                    let mut heaps = [&members[next].1[..], &[heap]].concat();
                    heaps.sort_unstable();
                    members.push((product, heaps));
                }
            }
        }
        Ok(members)
    }
}
