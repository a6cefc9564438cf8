//! Heap games as rulesets, to hold the searches and the nim-sequences against each other.

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_heap::testing::{any_rules, moves};
use upstar_heap::{HeapRules, Sequence};
use upstar_value::{Player, Store};

use crate::rules::{Ruleset, Symmetry};
use crate::search::Evaluator;

/// A position is a list of heaps.
impl Ruleset for HeapRules {
    type Position = Vec<u64>;

    fn options(&self, heaps: &Vec<u64>, _: Player) -> impl IntoIterator<Item = Vec<u64>> {
        heaps.iter().enumerate().flat_map(move |(index, &heap)| {
            self.moves(heap).map(move |left| [&heaps[..index], &left, &heaps[index + 1..]].concat())
        })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn split(&self, heaps: Vec<u64>) -> impl IntoIterator<Item = Vec<u64>> {
        heaps.into_iter().filter(|&heap| heap > 0).map(|heap| vec![heap])
    }

    fn symmetry(&self, mut heaps: Vec<u64>) -> Symmetry<Vec<u64>> {
        heaps.sort_unstable();
        Symmetry::Same(heaps)
    }
}

proptest! {
    #![proptest_config(upstar_base::seeded(100))]

    #[test]
    fn a_search_finds_the_nim_value(rules in any_rules(), heap in 0..25u64) {
        let found = rules.moves(heap).map(|left| left.iter().map(|&heap| heap as usize).collect());
        prop_assert_eq!(found.collect::<Vec<Vec<_>>>(), moves(&rules, heap as usize));
        let mut store = Store::new();
        let value = Evaluator::new(rules.clone()).value(&vec![heap], &mut store)?;
        let expected = Sequence::new(rules).value(&heap.into(), &Limits::new())?;
        prop_assert_eq!(store.as_nimber(value), Some(&expected));
    }
}
