//! The best way to [cut](Ruleset::cut) a position for one player, and each of its options.
//!
//! Each way to cut the position into pieces of consecutive layers gives a margin. Dynamic
//! programming finds the best for every prefix and every suffix of the layers. A move changes only
//! a few layers, so an option reuses the prefix before them and the suffix after them.

use std::ops::Range;

use upstar_base::{Stop, Table, hash};
use upstar_value::{Margin, Margins, Player, Store};

use crate::rules::Ruleset;
use crate::search::recent::Recent;
use crate::search::values;

/// The most layers that a piece spans.
const WIDEST: usize = 2;

/// The margins of the pieces that positions have been cut into.
#[derive(Clone)]
pub(super) struct PieceMargins<P> {
    /// For each piece, an index into `margins`.
    places: Table<P>,
    recent: Recent<P>,
    /// Left's and Right's margins, once for each distinct value. Many pieces share a value.
    margins: Vec<[Margin; 2]>,
    by_value: Table<u32>,
    pub(super) values: Margins,
}

impl<P> Default for PieceMargins<P> {
    fn default() -> Self {
        let (places, margins, by_value, values) = Default::default();
        Self { places, recent: Recent::default(), margins, by_value, values }
    }
}

/// What it takes to find the margins of pieces.
pub(super) struct Cutter<'a, R: Ruleset> {
    pub(super) rules: &'a R,
    pub(super) values: &'a mut Table<R::Position>,
    pub(super) pieces: &'a mut PieceMargins<R::Position>,
}

impl<R: Ruleset> Cutter<'_, R> {
    #[inline(always)]
    fn margin(
        &mut self,
        position: &R::Position,
        player: Player,
        layers: Range<usize>,
        store: &mut Store,
    ) -> Result<Margin, Stop> {
        let piece = self.rules.cut(position, player, layers);
        let place = match self.pieces.recent.get(&piece) {
            Some(place) => place,
            None => self.recall(piece, store)?,
        };
        Ok(self.pieces.margins[place as usize][player])
    }

    #[inline(never)]
    fn recall(&mut self, piece: R::Position, store: &mut Store) -> Result<u32, Stop> {
        let place = match self.pieces.places.get(hash(&piece), &piece) {
            Some(place) => place,
            None => self.new_piece(piece.clone(), store)?,
        };
        self.pieces.recent.insert(piece, place);
        Ok(place)
    }

    #[cold]
    fn new_piece(&mut self, piece: R::Position, store: &mut Store) -> Result<u32, Stop> {
        let PieceMargins { places, margins, by_value, values, .. } = &mut *self.pieces;
        let value = values::value(self.rules, self.values, None, piece.clone(), store)?;
        let (key, next) = (value.handle(), margins.len() as u32);
        let place = by_value.get(hash(&key), &key).unwrap_or(next);
        if place == next {
            margins.push(values.of(value, store)?.map(Margin::of_a_piece));
            by_value.insert(hash(&key), key, place, store.limits())?;
        }
        places.insert(hash(&piece), piece, place, store.limits())?;
        Ok(place)
    }
}

/// One position, cut for one player.
#[derive(Clone)]
pub(super) struct Layers<P> {
    player: Player,
    /// Each layer as a piece by itself, to tell which ones a move changes.
    singles: Vec<P>,
    /// For each layer, the margins of the pieces that end with it, from the thinnest.
    pieces: [[Margin; WIDEST]; Margin::MOST_PIECES],
    /// `before[i]` is the best margin of the layers `..i`.
    before: [Margin; Margin::MOST_PIECES + 1],
    /// `after[i]` is the best margin of the layers `i..` plus the rest of the sum.
    after: [Margin; Margin::MOST_PIECES + 1],
    /// As `before`, for an option.
    changed: [Margin; Margin::MOST_PIECES + 1],
}

impl<P> Default for Layers<P> {
    fn default() -> Self {
        let margins = [Margin::ZERO; Margin::MOST_PIECES + 1];
        let pieces = [[Margin::NONE; WIDEST]; Margin::MOST_PIECES];
        let (player, singles) = (Player::Left, Vec::new());
        Self { player, singles, pieces, before: margins, after: margins, changed: margins }
    }
}

impl<P: Eq> Layers<P> {
    /// Cuts a position, and gives its margin.
    #[inline]
    pub(super) fn lay_out<R: Ruleset<Position = P>>(
        &mut self,
        cutter: &mut Cutter<R>,
        position: &P,
        player: Player,
        store: &mut Store,
    ) -> Result<Margin, Stop> {
        let (rules, count) = (cutter.rules, cutter.rules.layers(position, player));
        let count = if count > Margin::MOST_PIECES { 0 } else { count };
        self.player = player;
        self.singles.clear();
        self.singles.extend((0..count).map(|layer| rules.cut(position, player, layer..layer + 1)));
        for end in 1..count + 1 {
            let mut best = Margin::NONE;
            for width in (1..WIDEST + 1).filter(|&width| width <= end) {
                let piece = cutter.margin(position, player, end - width..end, store)?;
                self.pieces[end - 1][width - 1] = piece;
                best = best.best(self.before[end - width].plus(piece));
            }
            self.before[end] = best;
        }
        Ok(if count == 0 { Margin::NONE } else { self.before[count].settled() })
    }

    /// Fills `after` for `of_option`, given the settled margin of the rest of the sum.
    #[inline]
    pub(super) fn set_beside(&mut self, rest: Margin) {
        let count = self.singles.len();
        self.after[count] = rest;
        for start in (0..count).rev() {
            let widths = (1..WIDEST + 1).filter(|width| start + width <= count);
            self.after[start] = widths.fold(Margin::NONE, |best, width| {
                best.best(self.after[start + width].plus(self.pieces[start + width - 1][width - 1]))
            });
        }
    }

    /// The margin of an option plus the rest of the sum.
    #[inline]
    pub(super) fn of_option<R: Ruleset<Position = P>>(
        &mut self,
        cutter: &mut Cutter<R>,
        option: &P,
        store: &mut Store,
    ) -> Result<Margin, Stop> {
        let (rules, player, count) = (cutter.rules, self.player, self.singles.len());
        if count == 0 || rules.layers(option, player) != count {
            return Ok(Margin::NONE);
        }
        let touched = self.singles.iter().enumerate().fold(0u32, |touched, (layer, single)| {
            touched | u32::from(rules.cut(option, player, layer..layer + 1) != *single) << layer
        });
        let Some(last) = touched.checked_ilog2() else { return Ok(self.after[0]) };
        let (first, end) = (touched.trailing_zeros() as usize, last as usize + 1);
        let mut margin = Margin::NONE;
        for stop in first + 1..(end + WIDEST).min(count + 1) {
            let mut best = Margin::NONE;
            for width in (1..WIDEST + 1).filter(|&width| width <= stop && stop - width < end) {
                let start = stop - width;
                let before = if start <= first { &self.before } else { &self.changed };
                best = best.best(before[start].plus(cutter.margin(
                    option,
                    player,
                    start..stop,
                    store,
                )?));
            }
            self.changed[stop] = best;
            if stop >= end {
                margin = margin.best(best.plus(self.after[stop]));
            }
        }
        Ok(margin)
    }
}
