//! The part of guessing that goes heap by heap: options that come from heaps in the same block.

use super::marks::{Marks, common_values};
use super::plan::Plan;
use super::push::{MOST_CODES, Pushes};
use crate::simd::{MOST_LANES, Vector};

/// The terms that reach less than a block back.
pub(super) struct Near {
    /// How far back each reaches, nearest first, and its code.
    terms: Vec<(usize, usize)>,
    width: usize,
    /// The common value of each code, in even heaps and in odd ones.
    values: Vec<[u16; 2]>,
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

impl Near {
    pub(super) fn new(plan: &Plan, terms: Vec<(usize, usize)>) -> Self {
        let [even, odd] = common_values(plan.mask, plan.codes);
        let values = even.into_iter().zip(odd).map(Into::into).collect();
        let mut near = Self { terms, width: 0, values, words: Words::None };
        near.follow(plan);
        near
    }

    pub(super) fn follow(&mut self, plan: &Plan) {
        if std::mem::replace(&mut self.width, plan.width.min(plan.codes)) == self.width {
            return;
        }
        self.words = match plan.width {
            _ if plan.codes > MOST_CODES => Words::None,
            1..=16 => Words::U16(Pushes::new(&self.terms, &self.values)),
            17..=32 => Words::U32(Pushes::new(&self.terms, &self.values)),
            33..=64 => Words::U64(Pushes::new(&self.terms, &self.values)),
            65..=128 => Words::U128(Pushes::new(&self.terms, &self.values)),
            _ => Words::None,
        };
    }
}

/// Turns the swept rows of the block after `values` into guesses.
pub(super) struct Resolve<'a> {
    pub(super) near: &'a Near,
    pub(super) marks: &'a mut Marks,
    pub(super) values: &'a [u16],
    pub(super) rows: &'a mut [u8],
    pub(super) guesses: &'a mut [u16; MOST_LANES],
}

impl Resolve<'_> {
    /// Says how many lanes were guessed: all, unless one is beyond the plan's codes.
    #[inline(always)]
    pub(super) fn run<V: Vector>(self) -> usize {
        let Near { words, width, .. } = self.near;
        match words {
            Words::U16(pushes) => pushes.resolve::<V>(self, *width),
            Words::U32(pushes) => pushes.resolve::<V>(self, *width),
            Words::U64(pushes) => pushes.resolve::<V>(self, *width),
            Words::U128(pushes) => pushes.resolve::<V>(self, *width),
            Words::None => self.pull::<V>(),
        }
    }

    #[inline(always)]
    fn pull<V: Vector>(mut self) -> usize {
        let width = self.near.width;
        let mut codes = [0; MOST_LANES];
        for lane in 0..V::LANES {
            for &(back, other) in self.near.terms.iter().take_while(|(back, _)| *back <= lane) {
                let option = codes[lane - back] ^ other;
                if let Some(byte) = self.rows.get_mut(option / 8 * V::LANES + lane) {
                    *byte |= 1 << (option % 8);
                }
            }
            let column = self.rows[lane..].iter().step_by(V::LANES).enumerate();
            let mut open = column.filter(|&(_, &byte)| byte != u8::MAX);
            let code = open.next().map(|(row, byte)| 8 * row + byte.trailing_ones() as usize);
            let code = code.filter(|&code| code < width).or_else(|| self.guess_alone(lane));
            let Some(code) = code else { return lane };
            codes[lane] = code;
            self.guesses[lane] = self.near.values[code][(self.values.len() + lane) % 2];
        }
        V::LANES
    }

    /// The code of a heap whose guess lies beyond the codes that the sweep collects.
    #[cold]
    pub(super) fn guess_alone(&mut self, lane: usize) -> Option<usize> {
        let value = self.marks.guess_one(self.values, &self.guesses[..lane])?;
        let parity = (self.values.len() + lane) % 2;
        Some(self.near.values.partition_point(|values| values[parity] < value))
    }
}
