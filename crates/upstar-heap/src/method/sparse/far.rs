//! The part of guessing that any thread can do: options that come from heaps some way back.

use super::plan::Plan;
use super::planes::Planes;
use super::sweep::{SweptTerms, TermSweep, to_columns};
use crate::method::marks::{self, Marks, Term};
use crate::simd::{Kernel, MOST_LANES, Vector};

/// What one thread keeps from one batch to the next.
pub(super) struct FarWorker {
    pub(super) planes: Planes,
    marks: Option<Marks>,
    /// Twice the room for a block of the sweep's rows.
    rows: Vec<u8>,
}

/// Terms that are collected together, in the form that the plan reads.
pub(super) enum Tier<'a> {
    Marked(&'a [Term]),
    Swept(SweptTerms),
}

impl<'a> Tier<'a> {
    pub(super) fn new(plan: &Plan, terms: &'a [Term]) -> Self {
        if plan.width == 0 { Self::Marked(terms) } else { Self::Swept(SweptTerms::new(terms)) }
    }
}

impl FarWorker {
    pub(super) fn new(plan: &Plan) -> Self {
        Self { planes: Planes::new(plan), marks: None, rows: Vec::new() }
    }

    /// The set of codes that a tier gives to each of so many heaps, which are whole blocks.
    pub(super) fn sets(&mut self, plan: &Plan, tier: &Tier, first: usize, count: usize) -> Vec<u8> {
        let (planes, bytes) = (&self.planes, plan.set_bytes());
        let mut sets = vec![0; count * bytes];
        match tier {
            Tier::Marked(terms) => {
                let marks = self.marks.get_or_insert_with(Marks::new);
                let blocks = sets.chunks_exact_mut(marks::LANES * bytes);
                for (sets, first) in blocks.zip((first..).step_by(marks::LANES)) {
                    marks.mark(planes.codes(), planes.index(first), terms);
                    marks.take(plan.simd, sets);
                }
            }
            Tier::Swept(terms) => {
                self.rows.resize(2 * MOST_LANES * bytes, 0);
                let sweep = TermSweep { terms, planes, width: plan.width };
                let (rows, sets) = (&mut self.rows[..], &mut sets[..]);
                plan.simd.run_shuffling(SweptSets { sweep, first, bytes, rows, sets });
            }
        }
        sets
    }
}

struct SweptSets<'a> {
    sweep: TermSweep<'a>,
    first: usize,
    bytes: usize,
    rows: &'a mut [u8],
    sets: &'a mut [u8],
}

impl Kernel for SweptSets<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        let block = self.bytes * V::LANES;
        let (rows, spare) = self.rows[..2 * block].split_at_mut(block);
        for (index, sets) in self.sets.chunks_exact_mut(block).enumerate() {
            self.sweep.rows::<V>(self.first + index * V::LANES, rows);
            sets.copy_from_slice(to_columns::<V>(rows, spare));
        }
    }
}
