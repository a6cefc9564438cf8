//! Lines through a grid, and the parts of a board that hang together along them.

use super::Cells;

/// Links between cells that are neighbours in one direction, which is called ahead.
#[derive(Clone)]
pub(crate) struct Axis<C> {
    offset: usize,
    /// The cells that are linked to the one `offset` after them.
    starts: C,
}

impl<C: Cells> Axis<C> {
    #[inline(always)]
    pub(crate) fn new(offset: usize, starts: C) -> Self {
        Self { offset, starts }
    }

    #[inline(always)]
    pub(crate) fn ahead(&self, cells: &C) -> C {
        cells.and(&self.starts).shift_up(self.offset)
    }

    #[inline(always)]
    pub(crate) fn behind(&self, cells: &C) -> C {
        cells.shift_down(self.offset).and(&self.starts)
    }

    #[inline(always)]
    pub(crate) fn step(&self, cells: &C, ahead: bool) -> C {
        if ahead { self.ahead(cells) } else { self.behind(cells) }
    }

    #[inline(always)]
    pub(crate) fn around(&self, cells: &C) -> C {
        self.ahead(cells).or(&self.behind(cells))
    }

    /// The cells that have one of these on each side.
    #[inline(always)]
    pub(crate) fn between(&self, cells: &C) -> C {
        self.ahead(cells).and(&self.behind(cells))
    }

    #[inline(always)]
    pub(crate) fn next(&self, cell: usize, ahead: bool) -> Option<usize> {
        match ahead {
            true => self.starts.contains(cell).then_some(cell + self.offset),
            false => cell.checked_sub(self.offset).filter(|&next| self.starts.contains(next)),
        }
    }

    /// The cells that follow `cell` in a line, as far as they lie `within` a set.
    #[inline(always)]
    pub(crate) fn ray(
        &self,
        mut cell: usize,
        ahead: bool,
        within: &C,
    ) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            cell = self.next(cell, ahead).filter(|&next| within.contains(next))?;
            Some(cell)
        })
    }

    /// Only the links that join a cell of one set to a cell of the other.
    #[inline(always)]
    pub(crate) fn joining(&self, a: &C, b: &C) -> Self {
        Self::new(self.offset, a.and(&self.behind(b)).or(&b.and(&self.behind(a))))
    }

    /// Only the links between these cells.
    #[inline(always)]
    pub(super) fn within(&self, cells: &C) -> Self {
        Self::new(self.offset, cells.and(&self.behind(cells)))
    }

    /// Only the links on both sides of these cells.
    #[inline(always)]
    pub(crate) fn through(&self, cells: &C) -> Self {
        Self::new(self.offset, cells.and(&self.starts).or(&self.behind(cells)))
    }

    /// The links of both, which lie along the same axis.
    #[inline(always)]
    pub(crate) fn or(&self, other: &Self) -> Self {
        Self::new(self.offset, self.starts.or(&other.starts))
    }
}

/// The sets of cells that hang together by the links and hold one of the `seeds`.
#[inline]
pub(crate) fn linked<C: Cells, const N: usize>(
    mut seeds: C,
    links: [Axis<C>; N],
) -> impl Iterator<Item = C> {
    std::iter::from_fn(move || {
        let region = flood(C::only(seeds.first()?), &links, None);
        seeds = seeds.without(&region);
        Some(region)
    })
}

/// The cells that the links lead to from these. If they lead to no more than `most`, saying so saves a round.
#[inline(always)]
pub(super) fn flood<C: Cells, const N: usize>(
    mut region: C,
    links: &[Axis<C>; N],
    most: Option<&C>,
) -> C {
    // On a large board a step of the whole set is dear, so few are tried.
    for _ in 0..if C::IS_WORD { usize::MAX } else { 8 } {
        let mut grown = region.clone();
        // Two rounds a look, for the end of the loop is a branch that is mostly missed.
        for _ in 0..2 {
            if let [Axis { offset: 1, starts: row }, ..] = &links[..] {
                // A carry runs along a row as far as its links go.
                grown = grown.or(&row.plus(&grown.and(row)).xor(row));
            }
            grown = links.iter().rev().fold(grown, |set, axis| set.or(&axis.around(&set)));
        }
        if grown == region || Some(&grown) == most {
            return grown;
        }
        region = grown;
    }
    let mut waiting = Vec::from_iter(region.clone().cells());
    while let Some(cell) = waiting.pop() {
        for next in
            links.iter().flat_map(|axis| [axis.next(cell, true), axis.next(cell, false)]).flatten()
        {
            if !region.contains(next) {
                region.insert(next);
                waiting.push(next);
            }
        }
    }
    region
}

/// Applies `grow` until the state stays as it is, and gives what it found in that last round.
/// Gives up where that takes long, as it can on a large board.
#[inline(always)]
pub(crate) fn settle<S: Clone + Eq, T>(mut state: S, grow: impl Fn(&mut S) -> T) -> Option<T> {
    const MOST_ROUNDS: usize = 200;
    (0..MOST_ROUNDS).find_map(|_| {
        let before = state.clone();
        Some(grow(&mut state)).filter(|_| state == before)
    })
}
