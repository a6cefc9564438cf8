//! Wythoff's game: take any number from one of two heaps, or the same number from both.
//!
//! The second player wins exactly the pairs `⌊nφ⌋` and `⌊nφ⌋ + n`, where φ is the golden ratio, and
//! each number is in just one such pair (Wythoff). No formula is known for other nim-values.

mod sieve;

use std::hash::Hash;

use dashu_int::UBig;
use dashu_int::ops::SquareRoot;
use upstar_base::{Limits, Stop};
use upstar_search::Notes;
use upstar_value::{Player, Store, Value};

use self::sieve::Sieve;
use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::reason::{Claim, Reason, brief};
use crate::rules::{
    Decision, Diagram, Extent, Game, Method, MoveName, Ruleset, Symmetry, read_count,
};

pub(crate) struct Wythoff;

type HeapPair = [UBig; 2];

/// `⌊nφ⌋`, which is `⌊(n + √(5n²)) / 2⌋`.
fn golden(n: &UBig) -> UBig {
    (n + (n.sqr() * 5u8).sqrt()) >> 1
}

/// The other number of the pair that this one is in.
fn partner(heap: &UBig) -> UBig {
    let over_phi = golden(heap) - heap;
    let index = &over_phi + UBig::ONE;
    if golden(&index) == *heap { heap + index } else { over_phi }
}

/// The options that the second player wins: at most one for each kind of move.
fn cold_options([a, b]: &HeapPair) -> Vec<HeapPair> {
    let excess = a.min(b) - golden(&(a.max(b) - a.min(b))).min(a.min(b).clone());
    let options = [[a - &excess, b - &excess], [a.clone(), partner(a)], [partner(b), b.clone()]];
    options.into_iter().filter(|[x, y]| x + y < a + b).collect()
}

/// The same under misère play, where `(0, 1)` and `(2, 2)` take the place of `(0, 0)` and `(1, 2)`.
/// They fill the same rows and diagonals, so all the other pairs stay.
fn misere_cold_options(heaps @ [a, b]: &HeapPair) -> Vec<HeapPair> {
    let small = [[0u8, 1], [1, 0], [2, 2]].map(|pair| pair.map(UBig::from));
    let is_option = |[x, y]: &HeapPair| {
        x <= a && y <= b && x + y < a + b && (x == a || y == b || a - x == b - y)
    };
    let large = cold_options(heaps).into_iter().filter(|[x, y]| *x.max(y) > UBig::from(2u8));
    large.chain(small.into_iter().filter(is_option)).collect()
}

impl Ruleset for Wythoff {
    type Position = HeapPair;

    fn options(&self, [a, b]: &HeapPair, _: Player) -> impl IntoIterator<Item = HeapPair> {
        let counts = std::iter::successors(Some(UBig::ONE), |taken| Some(taken + UBig::ONE));
        counts.take_while(move |taken| taken <= a.max(b)).flat_map(move |taken| {
            let [less_a, less_b] = [a, b].map(|heap| (*heap >= taken).then(|| heap - &taken));
            let both = less_a.clone().zip(less_b.clone()).map(HeapPair::from);
            let (first, second) = (less_a.map(|a| [a, b.clone()]), less_b.map(|b| [a.clone(), b]));
            [first, second, both].into_iter().flatten()
        })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn symmetry(&self, [a, b]: HeapPair) -> Symmetry<HeapPair> {
        Symmetry::Same(if a <= b { [a, b] } else { [b, a] })
    }

    fn size(&self, [a, b]: &HeapPair) -> usize {
        (a + b).try_into().unwrap_or(usize::MAX)
    }

    fn own_nimber(
        &self,
        [a, b]: &HeapPair,
        notes: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        // A nim-value is at most the sum of the heaps, and a search holds it in 30 bits.
        let small = |heap| u32::try_from(heap).ok().filter(|&heap| heap < 1 << 29);
        let Some((low, high)) = small(a.min(b)).zip(small(a.max(b))) else { return Ok(None) };
        notes.of::<Sieve>().value(low as usize, high as usize, store).map(Some)
    }

    fn closed_form(&self, [a, b]: &HeapPair, store: &mut Store) -> Result<Option<Value>, Stop> {
        let (low, high) = (a.min(b), a.max(b));
        if low.is_zero() {
            return store.nimber(high.clone()).map(Some);
        }
        Ok((*low == golden(&(high - low))).then_some(Value::ZERO))
    }
}

impl Game for Wythoff {
    const CLOSED_FORM: &str = "With one heap empty the game is Nim, and a pair ⌊nφ⌋, ⌊nφ⌋ + n \
        is worth 0 (Wythoff).";

    fn parameters(&self) -> impl Hash {}

    fn spell(&self, [a, b]: &HeapPair) -> String {
        format!("wythoff({a}, {b})")
    }

    fn extent(&self, heaps: &Self::Position) -> Extent {
        Extent::Heaps(heaps.to_vec())
    }

    fn reasons(&self, [a, b]: &HeapPair, claim: Claim, _: &Limits) -> Result<Vec<Reason>, Stop> {
        let Claim::Winner { is_misere, .. } = claim else {
            return Ok(Self::closed_form_reasons(claim));
        };
        let (low, high) = (a.min(b), a.max(b));
        let theorem = "The player to move loses just the pairs ⌊nφ⌋ and ⌊nφ⌋ + n, where φ is the golden \
            ratio: (0, 0), (1, 2), (3, 5), (4, 7) and so on (Wythoff).";
        let mut reasons = vec![theorem.into()];
        if is_misere {
            reasons.push(
                "Under misère play, (0, 1) and (2, 2) take the place of the first two.".into(),
            );
        }
        if !is_misere || *high > UBig::from(2u8) {
            let (gap, cold) = (high - low, golden(&(high - low)));
            let verdict = match *low == cold {
                true => "is the smaller heap, so the player to move loses",
                false => "is not the smaller heap, so this is no such pair",
            };
            let [gap, cold] = [gap, cold].map(brief);
            reasons.push(
                format!("These heaps differ by n = {gap}, and ⌊nφ⌋ = {cold} {verdict}.").into(),
            );
        }
        Ok(reasons)
    }

    fn name_move(&self, from: &HeapPair, to: &HeapPair, _: Player) -> MoveName {
        let [a, b] = [0, 1].map(|heap: usize| &from[heap] - &to[heap]);
        let words = match (a.is_zero(), b.is_zero()) {
            (_, true) => format!("take {a} from the first heap"),
            (true, _) => format!("take {b} from the second heap"),
            _ => format!("take {a} from both heaps"),
        };
        MoveName { words, code: format!("{a},{b}") }
    }

    fn diagram(&self, heaps: &HeapPair) -> Diagram {
        Diagram::Heaps(heaps.into())
    }

    fn read_move(&self, [a, b]: &HeapPair, code: &str, _: Player) -> Option<Option<HeapPair>> {
        let taken = code.split_once(',').and_then(|(x, y)| read_count(x).zip(read_count(y)));
        let is_legal = |(x, y): &(UBig, UBig)| {
            x <= a && y <= b && if x == y { !x.is_zero() } else { x.is_zero() || y.is_zero() }
        };
        Some(taken.filter(is_legal).map(|(x, y)| [a - x, b - y]))
    }

    fn misere_winning_options(&self, heaps: &HeapPair, _: Player) -> Option<Vec<HeapPair>> {
        Some(misere_cold_options(heaps))
    }

    fn decide_misere(
        &self,
        heaps: &HeapPair,
        _: Player,
        _: &mut Store,
    ) -> Result<Option<Decision<HeapPair>>, Stop> {
        let option = misere_cold_options(heaps).into_iter().next();
        let wins = option.is_some() || heaps.iter().all(UBig::is_zero);
        Ok(Some(Decision { fate: wins.into(), method: Method::Formula, option }))
    }

    fn decide(
        &self,
        heaps: &HeapPair,
        _: Player,
        _: &mut Store,
    ) -> Result<Option<Decision<HeapPair>>, Stop> {
        let option = cold_options(heaps).into_iter().next();
        Ok(Some(Decision { fate: option.is_some().into(), method: Method::Formula, option }))
    }

    fn winning_options(&self, heaps: &HeapPair, _: Player) -> Option<Vec<HeapPair>> {
        Some(cold_options(heaps))
    }

    /// A lone heap is Nim.
    fn likely_options(
        &self,
        [a, b]: &HeapPair,
        _: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<HeapPair>, Stop> {
        let star = store.as_nimber(needed).filter(|&star| a.min(b).is_zero() && star < a.max(b));
        Ok(star.map(|star| [a.min(star).clone(), b.min(star).clone()]).into_iter().collect())
    }
}

/// Wythoff's game, on two heaps.
pub fn wythoff(a: impl Into<UBig>, b: impl Into<UBig>) -> Position {
    Position::of((Wythoff, [a.into(), b.into()]))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "wythoff",
    topic: Topic::Classics,
    parameters: &["a, b"],
    summary: "Wythoff's game: take any number from one of two heaps, or the same number from \
            both. Outcomes and winning moves come from the golden ratio at any size, and values \
            from a sieve.",
    example: ("outcome(wythoff(1618033, 2618033))", "P"),
    opening: Some(("5, 7", Editor::Pair)),
    samples: Samples::Matching(r"[0-9], [0-9]"),
    sweep: None,
    read: |call| Ok(wythoff(call.natural(0)?, call.natural(1)?)),
}];
