//! Single heaps as parts of misère sums.

use either::Either;
use upstar_base::{Limits, Stop};
use upstar_heap::HeapRules;
use upstar_value::{Player, Store};

use super::parts::Component;
use super::{MisereSolver, MisereSum};

/// Canonical forms soon grow huge, so the search for heaps that equal Nim heaps is bounded.
const MOST_HEAPS_TRIED: u64 = 64;
const MOST_STEPS: u64 = 20_000;

#[derive(Clone, PartialEq, Eq)]
pub struct Heap {
    pub rules: HeapRules,
    pub size: u64,
}

/// Hashes only the size: the rules may be a million numbers, and few differ within one sum.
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

impl Heap {
    pub(super) fn alone(self) -> MisereSum<Self> {
        MisereSum { nim_heaps: Vec::new(), others: vec![self] }
    }
}

/// For the Nim heaps of 0, 1, 2, … in turn, a small heap of this game with the same canonical form.
pub fn nim_like_heaps(rules: &HeapRules, limits: &Limits) -> Result<Vec<u64>, Stop> {
    let (mut solver, mut store) = (MisereSolver::default(), Store::new());
    store.set_limits(limits.clone());
    let mut firsts = [None; MOST_HEAPS_TRIED as usize];
    store.attempt(MOST_STEPS, |store| {
        for size in 0..MOST_HEAPS_TRIED {
            let alone = Heap { rules: rules.clone(), size }.alone();
            if let Either::Left(nim_heap) = solver.canonical(&alone, store)?
                && let Some(first) = usize::try_from(nim_heap).ok().and_then(|n| firsts.get_mut(n))
            {
                first.get_or_insert(size);
            }
        }
        Ok(())
    })?;
    Ok(firsts.into_iter().map_while(|first| first).collect())
}
