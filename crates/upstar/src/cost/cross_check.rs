//! The Sprague–Grundy theorem put to the test: a search that knows no nim-values, beside the nim-sum.

use dashu_int::UBig;
use hashbrown::HashMap;
use serde::Serialize;
use upstar_base::{Limits, Stop};
use upstar_heap::{HeapRules, Sequence};
use upstar_value::Store;

use super::Count;
use crate::engine::multiset;

/// How full search and the nim-sum compare on ordered lists of heaps.
///
/// ```
/// use upstar::cost::CrossCheck;
/// use upstar::Limits;
///
/// let check = CrossCheck::new(&"kayles".parse()?, 5, 2, &Limits::new());
/// assert_eq!((check.lists.to_string(), check.disagreement), ("31".into(), None));
/// # Ok::<(), upstar::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CrossCheck {
    /// The lists on which the two agree.
    pub lists: Count,
    /// Those of them that the player to move loses.
    pub losses: Count,
    /// The distinct positions that the search expanded.
    pub nodes: u64,
    /// The list on which they differ, which ends the check.
    pub disagreement: Option<Vec<u64>>,
    /// The limit that came before the last list, if one did.
    pub stopped: Option<Stop>,
}

impl CrossCheck {
    /// Compares them on every list of up to `parts` heaps, each of 1 to `largest` counters.
    pub fn new(rules: &HeapRules, largest: u64, parts: u64, limits: &Limits) -> Self {
        let mut store = Store::new();
        store.set_limits(limits.clone());
        let sequence = Sequence::new(rules.clone());
        let (wins, lists, losses) = Default::default();
        let mut check = Check { rules, sequence, wins, lists, losses };
        let result = check.run(largest, parts, &mut store);
        Self {
            lists: Count::Exactly(check.lists),
            losses: Count::Exactly(check.losses),
            nodes: store.nodes(),
            stopped: result.as_ref().err().copied(),
            disagreement: result.ok().flatten(),
        }
    }
}

struct Check<'a> {
    rules: &'a HeapRules,
    sequence: Sequence,
    wins: HashMap<Vec<u64>, bool>,
    lists: UBig,
    losses: UBig,
}

impl Check<'_> {
    /// Each multiset is searched once, and stands for all its orders.
    fn run(
        &mut self,
        largest: u64,
        parts: u64,
        store: &mut Store,
    ) -> Result<Option<Vec<u64>>, Stop> {
        let mut heaps = Vec::new();
        loop {
            store.spend(1 + heaps.len() as u64)?;
            let mut nim_sum = UBig::ZERO;
            for &heap in &heaps {
                nim_sum ^= self.sequence.value(&UBig::from(heap), store.limits())?;
            }
            if self.wins(heaps.clone(), store)? == nim_sum.is_zero() {
                return Ok(Some(heaps));
            }
            let orders = orders(&heaps);
            self.losses += &orders * u8::from(nim_sum.is_zero());
            self.lists += orders;
            match heaps.iter().rposition(|&heap| heap < largest) {
                Some(place) => {
                    let next = heaps[place] + 1;
                    heaps[place..].fill(next);
                }
                None if largest > 0 && (heaps.len() as u64) < parts => {
                    heaps = vec![1; heaps.len() + 1]
                }
                None => return Ok(None),
            }
        }
    }

    fn wins(&mut self, heaps: Vec<u64>, store: &mut Store) -> Result<bool, Stop> {
        if let Some(&wins) = self.wins.get(&heaps) {
            return Ok(wins);
        }
        store.count_nodes(1);
        let (rules, mut wins) = (self.rules, false);
        for (place, &heap) in heaps.iter().enumerate() {
            for left in rules.moves(heap) {
                let option = multiset([&heaps[..place], &left, &heaps[place + 1..]].concat());
                wins |= !store.descend(|store| self.wins(option, store))?;
            }
        }
        store.limits().remember(&mut self.wins, heaps, wins)?;
        Ok(wins)
    }
}

/// The number of different orders of heaps that ascend.
fn orders(heaps: &[u64]) -> UBig {
    let repeats = heaps.chunk_by(|a, b| a == b).flat_map(|equals| 1..=equals.len());
    (1usize..).zip(repeats).fold(UBig::ONE, |orders, (count, repeat)| orders * count / repeat)
}
