//! Guessing: each heap gets the least common value that no rare heap or unsplit move gives it.

use std::ops::Range;

use rayon::prelude::*;
use upstar_base::Limits;

use super::marks::{MarkTerm, Marks};
use super::near::{Near, Resolve};
use super::plan::Plan;
use super::planes::{PLANE, Planes};
use super::sweep::{CodeTerm, SweepKernel};
use crate::rules::HeapRules;
use crate::simd::{Kernel, MOST_LANES, Vector};

/// Threads sweep this many heaps at once, for the terms that reach back past all of them.
const SPAN: usize = 512;
/// With fewer such terms, sharing the work costs more than it saves.
const FEWEST_SHARED: usize = 256;

pub(super) struct Guesser {
    plan: Plan,
    splitting_places: Vec<usize>,
    last_place: usize,
    marks: Marks,
    /// The terms that turn a common heap into a common option, by their plane, nearest first.
    terms: Vec<Vec<CodeTerm>>,
    near: Near,
}

impl Guesser {
    pub(super) fn new(
        rules: &HeapRules,
        plan: &Plan,
        rare: impl Iterator<Item = (usize, u16)>,
    ) -> Self {
        let splitting_places = rules.places_leaving(2);
        let unsplit = rules.places_leaving(1).into_iter().map(|place| MarkTerm::new(place, 0));
        let mut all: Vec<MarkTerm> = rare
            .flat_map(|(heap, value)| {
                splitting_places.iter().map(move |k| MarkTerm::new(heap + k, value))
            })
            .collect();
        let mut by_code = all.clone();
        by_code
            .extend(unsplit.clone().filter(|term| plan.mask.keeps_class_over(term.back as usize)));
        all.extend(unsplit);

        let mut terms = vec![Vec::new(); plan.codes.div_ceil(PLANE)];
        let mut near = Vec::new();
        by_code.sort_unstable();
        by_code.dedup();
        for term in by_code {
            let code = plan.mask.code(term.value.into());
            terms[code / PLANE].push(CodeTerm::new(term.back, code));
            near.extend(
                (term.back < plan.simd.lanes() as u32).then_some((term.back as usize, code)),
            );
        }
        let (marks, near) = (Marks::new(plan, all), Near::new(plan, near));
        Self {
            plan: plan.clone(),
            splitting_places,
            last_place: rules.last_place(),
            marks,
            terms,
            near,
        }
    }

    pub(super) fn follow(&mut self, plan: &Plan) {
        self.near.follow(plan);
        self.plan = plan.clone();
    }

    pub(super) fn add_rare(&mut self, heap: usize, value: u16) {
        let code = self.plan.mask.code(value.into());
        for term in self.splitting_places.iter().map(|place| MarkTerm::new(heap + place, value)) {
            self.marks.add(term);
            let (terms, term) = (&mut self.terms[code / PLANE], CodeTerm::new(term.back, code));
            terms.insert(terms.partition_point(|other| *other < term), term);
        }
    }

    /// Adds guesses up to heap `end`, or up to a heap whose guess is beyond the plan's codes.
    pub(super) fn guess(
        &mut self,
        values: &mut Vec<u16>,
        planes: &mut Planes,
        end: usize,
        last_rare: usize,
        limits: &Limits,
    ) -> Option<()> {
        // Just after a rare heap, some of its terms would need a part below 1, so go heap by heap.
        while values.len() < end.min(last_rare + self.last_place + 1) {
            values.push(self.marks.guess_one(values, &[])?);
            planes.record(values.len() - 1, &values[values.len() - 1..]);
        }
        while values.len() < end {
            let first = values.len();
            let guessed = match self.plan.width {
                0 => self.marks.guess_span(values, end, limits),
                _ => self.sweep_span(values, planes, first..end, limits),
            };
            if self.plan.width == 0 {
                planes.record(first, &values[first..]);
            }
            guessed?;
        }
        Some(())
    }

    /// Guesses the first of these heaps, sharing the work among threads where that pays.
    fn sweep_span(
        &mut self,
        values: &mut Vec<u16>,
        planes: &mut Planes,
        mut heaps: Range<usize>,
        limits: &Limits,
    ) -> Option<()> {
        let (simd, lanes) = (self.plan.simd, self.plan.simd.lanes());
        let block = self.plan.width / 8 * lanes;
        let (mut terms, distant): (Vec<_>, Vec<_>) = (self.terms.iter())
            .map(|terms| terms.split_at(terms.partition_point(|term| (term.back as usize) < SPAN)))
            .unzip();
        let shared = distant.iter().map(|terms| terms.len()).sum::<usize>() >= FEWEST_SHARED;
        let mut rows = Vec::new();
        if let Some(pool) = shared.then(|| limits.pool()).flatten() {
            heaps.end = heaps.end.min(heaps.start + SPAN);
            rows = vec![0; heaps.len().div_ceil(lanes) * block];
            let blocks =
                rows.par_chunks_mut(block).zip(heaps.clone().into_par_iter().step_by(lanes));
            let (terms, planes) = (&distant, &*planes);
            pool.install(|| {
                blocks.for_each(|(rows, first)| {
                    simd.run_shuffling(SweepKernel { terms, planes, first, rows })
                })
            });
        } else {
            terms = self.terms.iter().map(Vec::as_slice).collect();
        }
        let (near, marks) = (&self.near, &mut self.marks);
        simd.run_shuffling(Blocks {
            terms: &terms,
            swept: &rows,
            block,
            heaps,
            near,
            marks,
            values,
            planes,
        })
    }
}

/// Guesses blocks of heaps in order.
struct Blocks<'a> {
    terms: &'a [&'a [CodeTerm]],
    /// The rows of each block that other terms have given already, if any.
    swept: &'a [u8],
    /// The bytes in the rows of one block.
    block: usize,
    heaps: Range<usize>,
    near: &'a Near,
    marks: &'a mut Marks,
    values: &'a mut Vec<u16>,
    planes: &'a mut Planes,
}

impl Kernel for Blocks<'_> {
    type Output = Option<()>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Option<()> {
        let Self { terms, swept, block, heaps, near, marks, values, planes } = self;
        let mut swept = swept.chunks_exact(block);
        let mut rows = vec![0; block];
        let mut guesses = [0; MOST_LANES];
        for first in heaps.clone().step_by(V::LANES) {
            match swept.next() {
                Some(swept) => rows.copy_from_slice(swept),
                None => rows.fill(0),
            }
            SweepKernel { terms, planes, first, rows: &mut rows }.run::<V>();
            let resolve = Resolve { near, marks, values, rows: &mut rows, guesses: &mut guesses };
            let count = resolve.run::<V>();
            if count == V::LANES && first + V::LANES <= heaps.end {
                values.extend_from_slice(&guesses[..V::LANES]);
                planes.record(first, &guesses[..V::LANES]);
            } else {
                let guesses = &guesses[..count.min(heaps.end - first)];
                values.extend_from_slice(guesses);
                planes.record(first, guesses);
                return (values.len() == heaps.end).then_some(());
            }
        }
        Some(())
    }
}
