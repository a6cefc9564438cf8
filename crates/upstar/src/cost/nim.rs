//! Recurrences for Nim, which visit few of its positions or none.

use dashu_int::{IBig, UBig};
use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::Store;

use super::lines::{Lines, effort};
use crate::engine::multiset;

/// Blocks of fewer moves than two to this power are summed again rather than stored.
const STORED_BITS: u32 = 3;
/// A longer count takes too long to print.
const MOST_BITS: usize = 1 << 20;

/// The multisets that can be reached from these heaps, which ascend.
///
/// They are the ascending lists with `x[i] ≤ heaps[i]`. Inclusion and exclusion over a falling
/// run at the end gives `N(m) = Σ (−1)^(j−1) C(heaps[m − j] + 1, j) N(m − j)` for the first `m`.
pub(super) fn positions(heaps: &[UBig], store: &mut Store) -> Result<UBig, Stop> {
    let (mut count, mut terms) = (IBig::ONE, Vec::new());
    for (m, heap) in (1usize..).zip(heaps) {
        terms.push((m - 1, IBig::from(heap + 1u8), -count));
        for (start, choices, term) in &mut terms {
            store.spend(effort(heap) * (1 + m as u64 / 64))?;
            let j = m - *start;
            *term = &*term * (IBig::from(j - 1) - &*choices) / j;
        }
        terms.retain(|(.., term)| !term.is_zero());
        count = terms.iter().map(|(.., term)| term).sum();
    }
    Ok(count.into_parts().1)
}

/// A line in a lone heap is a set of smaller sizes.
pub(super) fn routes_of_one(heap: &UBig, store: &mut Store) -> Result<UBig, Stop> {
    let bits =
        usize::try_from(heap).ok().filter(|&size| size <= MOST_BITS).ok_or(Stop::TooLarge)?;
    store.spend(bits as u64)?;
    Ok(UBig::ONE << bits)
}

/// A line of `k` moves in one heap is a choice of `k` of the smaller sizes.
pub(super) fn lines(heap: u64, store: &mut Store) -> Result<Lines, Stop> {
    store.limits().afford(heap.saturating_mul(heap) / 8)?;
    let mut lines = Lines::ended();
    for k in 0..heap {
        let next = &lines.0[k as usize] * (heap - k) / (k + 1);
        store.spend(effort(&next))?;
        lines.0.push(next);
    }
    Ok(lines)
}

/// The sizes of strategies whose winner replies in the smallest heap that has a winning move.
#[derive(Default)]
pub(super) struct Strategies {
    losses: HashMap<Vec<u64>, UBig>,
    blocks: HashMap<(Vec<u64>, u64, u32), UBig>,
}

impl Strategies {
    /// The size after each winning first move, from the smallest heap up. In a lost position, the
    /// one size. With up to three heaps no later move is a choice, so the least is the smallest.
    pub(super) fn sizes(
        &mut self,
        heaps: &[u64],
        most: usize,
        store: &mut Store,
    ) -> Result<Vec<UBig>, Stop> {
        let sum = nim_sum(heaps);
        if sum == 0 {
            return Ok(vec![self.loss(heaps.to_vec(), store)?]);
        }
        let winning = (0..heaps.len()).filter(|&index| heaps[index] ^ sum < heaps[index]);
        let size = |index: usize| {
            let mut after = heaps.to_vec();
            after[index] ^= sum;
            Ok(self.loss(multiset(after), store)? + 1u8)
        };
        winning.take(most).map(size).collect()
    }

    /// The highest bit that the loser clears decides in which heap the winner replies. So the
    /// moves of a heap fall into a block for each of its bits.
    fn loss(&mut self, heaps: Vec<u64>, store: &mut Store) -> Result<UBig, Stop> {
        if let Some(size) = self.losses.get(&heaps) {
            return store.spend(effort(size)).map(|()| size.clone());
        }
        // Two heaps this large have as many positions, with sizes of up to as many bits.
        store.limits().afford(heaps.last().map_or(0, |&heap| heap.saturating_mul(heap) / 8))?;
        store.count_nodes(1);
        let mut size = UBig::ONE;
        for (moved, &heap) in heaps.iter().enumerate() {
            for bit in (0..u64::BITS).rev().filter(|bit| heap >> bit & 1 == 1) {
                let others = (0..heaps.len()).filter(|&index| index != moved);
                let reply = others.clone().find(|&index| heaps[index] >> bit & 1 == 1);
                let rest: Vec<u64> =
                    others.filter(|&i| Some(i) != reply).map(|i| heaps[i]).collect();
                size += self.block(&rest, (heap >> bit ^ 1) << bit, bit, store)? + (1u64 << bit);
            }
        }
        store.limits().remember(&mut self.losses, heaps, size.clone())?;
        Ok(size)
    }

    /// The total over the `2^bits` heaps from `first`, each with `rest` and the heap that brings
    /// the nim-sum to zero.
    fn block(
        &mut self,
        rest: &[u64],
        first: u64,
        bits: u32,
        store: &mut Store,
    ) -> Result<UBig, Stop> {
        let Some(half) = bits.checked_sub(1) else {
            let heaps = multiset([rest, &[first, first ^ nim_sum(rest)]].concat());
            return store.descend(|store| self.loss(heaps, store));
        };
        let key = (bits >= STORED_BITS).then(|| (rest.to_vec(), first, bits));
        if let Some(total) = key.as_ref().and_then(|key| self.blocks.get(key)) {
            return Ok(total.clone());
        }
        let mut block = |first| store.descend(|store| self.block(rest, first, half, store));
        let total = block(first)? + block(first + (1 << half))?;
        if let Some(key) = key {
            store.limits().remember(&mut self.blocks, key, total.clone())?;
        }
        Ok(total)
    }
}

fn nim_sum(heaps: &[u64]) -> u64 {
    heaps.iter().fold(0, |sum, heap| sum ^ heap)
}
