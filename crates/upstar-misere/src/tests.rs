//! Forms, genera and searches, held against the definitions.

use std::collections::{BTreeSet, HashMap};

use proptest::prelude::*;
use upstar_base::Limits;
use upstar_heap::HeapRules;
use upstar_heap::testing::any_rules;
use upstar_value::{Player, Store};

use super::forms::{FormId, MisereStore, mex};
use super::{Classifier, Heap, MisereSolver, MisereSum};

/// Plays out heaps of one game beside Nim heaps.
struct Plain(HeapRules, HashMap<[Vec<u64>; 2], u32>);

impl Plain {
    fn misere_value(&mut self, mut sum: [Vec<u64>; 2]) -> u32 {
        sum.iter_mut().for_each(|heaps| heaps.sort_unstable());
        if let Some(&value) = self.1.get(&sum) {
            return value;
        }
        let mut values = Vec::new();
        for (side, rules) in [self.0.clone(), "nim".parse().unwrap()].iter().enumerate() {
            for (index, &heap) in sum[side].iter().enumerate() {
                for left in rules.moves(heap) {
                    let mut option = sum.clone();
                    option[side].splice(index..=index, left);
                    values.push(self.misere_value(option));
                }
            }
        }
        let value = if values.is_empty() { 1 } else { mex(values.into_iter()) };
        *self.1.entry(sum).or_insert(value)
    }
}

fn sum(rules: &HeapRules, heaps: &[u64], nim: &[u64]) -> MisereSum<Heap> {
    let others = heaps.iter().map(|&size| Heap { rules: rules.clone(), size }).collect();
    MisereSum { nim_heaps: nim.iter().map(|&heap| heap.into()).collect(), others }
}

/// The counts are Conway's, from chapter 12 of On Numbers and Games.
#[test]
fn twenty_two_forms_are_born_by_day_four() {
    let (mut forms, mut store) = (MisereStore::default(), Store::new());
    let (mut born, mut counts) = (BTreeSet::from([FormId::ZERO]), vec![1]);
    for _ in 1..=4 {
        let subset = |bits: u32| (0..).zip(&born).filter(move |entry| bits >> entry.0 & 1 == 1);
        let options = (0..1 << born.len()).map(|bits| subset(bits).map(|entry| *entry.1).collect());
        born = options.map(|options| forms.form(options, &mut store).unwrap()).collect();
        counts.push(born.len());
    }
    assert_eq!(counts, [1, 2, 3, 5, 22]);
}

/// The symbols are those of Winning Ways, chapter 13.
#[test]
fn kayles_turns_wild_at_five_pins() {
    let mut kayles = Classifier::new("kayles".parse().unwrap());
    let genus = |heap| kayles.genus(heap, u64::MAX, &Limits::new()).unwrap().unwrap();
    let genera = Vec::from_iter((0..=7).map(genus));
    let symbols: Vec<String> = genera.iter().map(ToString::to_string).collect();
    assert_eq!(symbols, ["0^120", "1^031", "2^20", "3^31", "1^031", "4^146", "3^31", "2^20"]);
    assert_eq!(genera.iter().position(|genus| !genus.is_tame()), Some(5));
}

proptest! {
    #![proptest_config(upstar_base::seeded(100))]

    #[test]
    fn searches_agree_with_plain_play_before_and_after_the_forms(
        rules in any_rules(),
        heaps in prop::collection::vec(0..9u64, 0..3),
        nim in prop::collection::vec(0..4u64, 0..3),
    ) {
        let expected = Plain(rules.clone(), HashMap::new()).misere_value([heaps.clone(), nim.clone()]);
        let (whole, store) = (sum(&rules, &heaps, &nim), &mut Store::new());
        for known in 0..9 {
            let mut solver = MisereSolver::default();
            solver.genus(&sum(&rules, &[known], &[]), store)?;
            prop_assert_eq!(solver.wins_first(&whole, Player::Left, store)?, expected != 0);
            prop_assert_eq!(solver.misere_value(&whole, store)?, expected.into());
        }
    }

    #[test]
    fn a_genus_lists_misere_nim_values(rules in any_rules(), heaps in [0..9u64, 0..6u64]) {
        let genus = MisereSolver::default().genus(&sum(&rules, &heaps, &[]), &mut Store::new())?;
        let mut plain = Plain(rules, HashMap::new());
        let mut values: Vec<u32> =
            (0..7).map(|twos| plain.misere_value([heaps.into(), vec![2; twos]])).collect();
        while matches!(values[..], [.., a, _, b] if a == b) {
            values.pop();
        }
        let entries: Vec<String> = values.iter().map(u32::to_string).collect();
        let exponents = match values.iter().all(|&value| value < 10) {
            true => format!("^{}", entries.concat()),
            false => format!("^({})", entries.join(",")),
        };
        prop_assert!(genus.to_string().ends_with(&exponents), "{} for {}", genus, exponents);
    }
}
