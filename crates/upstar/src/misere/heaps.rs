//! Single heaps as parts of misère sums.

use super::parts::Component;
use super::{Genus, Solver, Sum};
use crate::heap::HeapRules;
use crate::limits::{Limits, Stop};
use crate::value::{Player, Store};

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Heap {
    pub(crate) rules: HeapRules,
    pub(crate) size: u64,
}

/// The rules may be a set of a million numbers, and a sum has few different ones.
impl std::hash::Hash for Heap {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        state.write_u64(self.size);
    }
}

impl Component for Heap {
    fn options(&self, _: Player) -> impl Iterator<Item = Vec<Self>> {
        let heap = |size| Self { rules: self.rules.clone(), size };
        self.rules.moves(self.size).map(move |left| left.into_iter().map(heap).collect())
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn size(&self) -> usize {
        self.size.min(1 << 10) as usize
    }
}

/// The genus of each heap from 0 to `last`.
pub(crate) fn heap_genera(
    rules: &HeapRules,
    last: u64,
    limits: &Limits,
) -> Result<Vec<Genus>, Stop> {
    let (mut solver, mut store) = (Solver::default(), Store::new());
    store.set_limits(limits.clone());
    let alone = |size| Sum { nim_heaps: vec![], others: vec![Heap { rules: rules.clone(), size }] };
    (0..=last).map(|size| solver.genus(&alone(size), &mut store)).collect()
}
