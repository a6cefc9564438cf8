//! The depth and the lines of heaps, each from those of smaller heaps.

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_heap::HeapRules;
use upstar_value::Store;

use super::lines::Lines;
use super::nim;
use crate::engine::Heaps;

/// The moves in the longest line.
pub(super) fn depth(heaps: &Heaps, store: &mut Store) -> Result<UBig, Stop> {
    if can_last_a_move_a_counter(&heaps.rules) {
        return Ok(heaps.sizes.iter().sum());
    }
    let depths = tabulate(heaps, 0u64, store, |depth, left, _| {
        *depth = (*depth).max(1 + left.iter().copied().sum::<u64>());
        Ok(())
    })?;
    Ok(depths.into_iter().map(UBig::from).sum())
}

/// Whether one counter can always be taken, and every move takes at least one.
fn can_last_a_move_a_counter(rules: &HeapRules) -> bool {
    let allows = |heap: u8, left: &[u8]| {
        rules.allows(&heap.into(), &left.iter().map(|&heap| heap.into()).collect::<Vec<_>>())
    };
    allows(1, &[]) && allows(2, &[1]) && !allows(3, &[1, 2]) && !allows(3, &[1, 1, 1])
}

/// The lines of each heap.
pub(super) fn lines(heaps: &Heaps, store: &mut Store) -> Result<Vec<Lines>, Stop> {
    if heaps.rules.is_nim() {
        return heaps.words()?.into_iter().map(|heap| nim::lines(heap, store)).collect();
    }
    tabulate(heaps, Lines::ended(), store, |lines, left, store| match left {
        [only] => lines.add_move(only, store),
        _ => {
            let sum =
                left.iter().try_fold(Lines::ended(), |sum, lines| lines.shuffle(&sum, store))?;
            lines.add_move(&sum, store)
        }
    })
}

/// A figure for each of the heaps. It starts as `ended`, and `add_move` is given the figures of
/// the heaps that each move leaves.
fn tabulate<T: Clone>(
    heaps: &Heaps,
    ended: T,
    store: &mut Store,
    add_move: impl Fn(&mut T, &[&T], &mut Store) -> Result<(), Stop>,
) -> Result<Vec<T>, Stop> {
    let (sizes, mut table) = (heaps.words()?, Vec::new());
    let largest = sizes.last().copied().unwrap_or(0);
    store.limits().reserve(&mut table, largest.try_into().map_err(|_| Stop::TooLarge)?)?;
    table.push(ended.clone());
    for heap in 1..=largest {
        store.count_nodes(1);
        store.step()?;
        let mut figure = ended.clone();
        for left in heaps.rules.moves(heap) {
            store.step()?;
            let left: Vec<&T> = left.iter().map(|&heap| &table[heap as usize]).collect();
            add_move(&mut figure, &left, store)?;
        }
        table.push(figure);
    }
    Ok(sizes.iter().map(|&size| table[size as usize].clone()).collect())
}
