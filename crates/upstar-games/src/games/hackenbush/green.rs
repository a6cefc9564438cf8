//! Green Hackenbush, in time linear in the edges.
//!
//! The fusion principle: the vertices of a cycle may be fused into one, and a loop is worth `*`.
//! That leaves a tree of bridges. The colon principle: a bridge that carries `*n` is worth `*(n+1)`.

use dashu_int::UBig;
use upstar_base::sort::sort_by_key;
use upstar_base::{Limits, Stop, hash};

use super::picture::{GroundedGraph, Walk};
use crate::rules::Cells;
use crate::rules::graph::{filled, pace};

/// The cuts of a ring are tried until this many edges have been walked.
const MOST_WALKED: usize = 1 << 26;

/// A picture after fusion, by the places of its walk.
pub(super) struct Fused {
    pub(super) walk: Walk,
    /// Whether the branch up to each place is on no cycle.
    pub(super) is_bridged: Vec<bool>,
    /// The nim-value of all that stands on each bridge, and on the ground.
    pub(super) stars: Vec<u32>,
}

impl Fused {
    pub(super) fn new(
        picture: &GroundedGraph,
        edges: &UBig,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let walk = picture.walk(edges, limits)?;
        let mut stars = filled(0u32, walk.places(), limits)?;
        // Summed over all that a branch carries, the number of returns that pass it.
        let mut cycles = filled(0i32, walk.places(), limits)?;
        for &(met, to) in &walk.returns {
            stars[met.from as usize] ^= 1;
            cycles[met.from as usize] += 1;
            cycles[to as usize] -= 1;
        }
        for (_, top, foot) in walk.upward().rev() {
            pace(top, limits)?;
            stars[foot] ^= if cycles[top] == 0 { stars[top] + 1 } else { stars[top] ^ 1 };
            cycles[foot] += cycles[top];
        }
        Ok(Self { walk, is_bridged: cycles.iter().map(|&count| count == 0).collect(), stars })
    }

    /// For each place, the first of those with which it is fused.
    pub(super) fn knots(&self) -> Vec<u32> {
        let mut knots = vec![0];
        for (_, top, foot) in self.walk.upward() {
            knots.push(if self.is_bridged[top] { top as u32 } else { knots[foot] });
        }
        knots
    }

    /// The edges of a knot's smallest ring of odd length, in their order round it.
    ///
    /// A ring is a class of edges that lie on the same cycles. These are told by hashes, so the
    /// answer is only likely.
    fn odd_ring(
        &self,
        is_in_knot: impl Fn(usize) -> bool,
        limits: &Limits,
    ) -> Result<Vec<u32>, Stop> {
        let (mut marks, mut edges) = (filled(0u64, self.walk.places(), limits)?, Vec::new());
        limits.reserve(&mut edges, self.walk.branches.len() + self.walk.returns.len())?;
        for &(met, to) in self.walk.returns.iter().filter(|&&(_, to)| is_in_knot(to as usize)) {
            let mark = hash(&hash(&met.edge));
            marks[met.from as usize] ^= mark;
            marks[to as usize] ^= mark;
            edges.push((mark, u32::MAX, met.edge));
        }
        for (edge, top, foot) in self.walk.upward().rev() {
            if is_in_knot(top) && !self.is_bridged[top] {
                marks[foot] ^= marks[top];
                edges.push((marks[top], top as u32, edge as u32));
            }
        }
        edges.sort_unstable();
        let rings = edges.chunk_by(|a, b| a.0 == b.0).filter(|ring| ring.len() % 2 == 1);
        Ok(rings
            .min_by_key(|ring| ring.len())
            .unwrap_or(&[])
            .iter()
            .map(|&(_, _, edge)| edge)
            .collect())
    }
}

pub(super) fn nim_value(
    picture: &GroundedGraph,
    edges: &UBig,
    limits: &Limits,
) -> Result<u32, Stop> {
    Ok(Fused::new(picture, edges, limits)?.stars[0])
}

/// An edge whose cut lowers the nim-value to `star`, if one is found.
pub(super) fn cut_to(
    picture: &GroundedGraph,
    edges: &UBig,
    star: u32,
    limits: &Limits,
) -> Result<Option<usize>, Stop> {
    let fused = Fused::new(picture, edges, limits)?;
    if star >= fused.stars[0] {
        return Ok(None);
    }
    // 1. As in Nim, climb a bridge whose value the change would lower, for as long as there is one.
    let (knots, mut knot, mut change) = (fused.knots(), 0, fused.stars[0] ^ star);
    for (edge, top, foot) in fused.walk.upward() {
        let (carried, bridge) = (fused.stars[top], fused.stars[top] + 1);
        if fused.is_bridged[top] && knots[foot] == knot && bridge ^ change < bridge {
            let Some(wanted) = (bridge ^ change).checked_sub(1) else { return Ok(Some(edge)) };
            (knot, change) = (top as u32, carried ^ wanted);
        }
    }
    // 2. Only the parity of this knot's edges is left to change. Some cut in an odd ring does
    // that, and in a bare ring it is the middle one.
    let ring = fused.odd_ring(|place| knots[place] == knot, limits)?;
    let mut cuts: Vec<usize> = (0..ring.len()).collect();
    sort_by_key(&mut cuts, |index| index.abs_diff(ring.len() / 2));
    for edge in cuts.into_iter().map(|cut| ring[cut] as usize).take(MOST_WALKED / edges.len() + 1) {
        limits.check()?;
        if ring.len() == 1 || nim_value(picture, &edges.xor(&UBig::only(edge)), limits)? == star {
            return Ok(Some(edge));
        }
    }
    Ok(None)
}
