//! The part of guessing that goes heap by heap: options that come from the heaps just before.

use super::alone::Alone;
use super::plan::Plan;
use super::planes::Planes;
use super::push::Pushes;
use super::sweep::SweptTerms;
use crate::method::marks::Term;
use crate::simd::Simd;

/// The terms that the far sets leave out, which are all that reach less than some way back.
pub(super) struct Near {
    simd: Simd,
    reach: usize,
    words: Words,
}

/// The tables for the narrowest word that holds a set of codes.
enum Words {
    U16(Box<Pushes<u16, 2>>),
    U32(Box<Pushes<u32, 4>>),
    U64(Box<Pushes<u64, 8>>),
    U128(Box<Pushes<u128, 16>>),
    None,
}

/// Some heaps to guess, with all that their guesses read.
pub(super) struct GuessedHeaps<'a> {
    pub(super) values: &'a [u16],
    /// The guesses after the values, which the new ones join.
    pub(super) guesses: &'a mut Vec<u16>,
    pub(super) count: usize,
    /// The set that the far terms give to each heap, in whole blocks; empty if no term is far.
    pub(super) far: &'a [u8],
    /// The codes that those sets cover.
    pub(super) width: usize,
    pub(super) near: &'a SweptTerms,
    pub(super) planes: &'a mut Planes,
    pub(super) alone: &'a mut Alone,
}

impl Near {
    /// `terms` are nearest first, and have codes for values.
    pub(super) fn new(plan: &Plan, terms: &[Term], reach: usize) -> Self {
        let terms = &terms[..Term::nearer_than(terms, plan.simd.lanes())];
        let words = match plan.set_bytes() {
            _ if !plan.pushes() => Words::None,
            2 => Words::U16(Pushes::new(plan, terms)),
            4 => Words::U32(Pushes::new(plan, terms)),
            8 => Words::U64(Pushes::new(plan, terms)),
            _ => Words::U128(Pushes::new(plan, terms)),
        };
        Self { simd: plan.simd, reach, words }
    }

    /// Guesses and records the heaps of a span, or those before one that is beyond the codes.
    pub(super) fn guess(&self, span: GuessedHeaps<'_>, set_bytes: usize) -> Option<()> {
        match &self.words {
            Words::U16(pushes) => self.simd.run_shuffling((&**pushes, span)),
            Words::U32(pushes) => self.simd.run_shuffling((&**pushes, span)),
            Words::U64(pushes) => self.simd.run_shuffling((&**pushes, span)),
            Words::U128(pushes) => self.simd.run_shuffling((&**pushes, span)),
            Words::None => self.mark(span, set_bytes),
        }
    }

    fn mark(&self, span: GuessedHeaps<'_>, set_bytes: usize) -> Option<()> {
        let GuessedHeaps { values, guesses, count, far, width, planes, alone, .. } = span;
        let first = values.len() + guesses.len();
        let mut latest: Vec<u16> =
            values.iter().chain(&*guesses).rev().take(self.reach).copied().collect();
        latest.reverse();
        let terms = alone.nearer_than(self.reach);
        for (heap, far) in (first..first + count).zip(far.chunks_exact(set_bytes)) {
            let code = alone.guess_near((&latest, heap), terms, (far, width));
            let code = code.or_else(|| alone.guess([values, guesses, &[]]))?;
            latest.push(alone.common[code][heap % 2]);
            guesses.push(alone.common[code][heap % 2]);
        }
        planes.record(&guesses[first - values.len()..]);
        Some(())
    }
}
