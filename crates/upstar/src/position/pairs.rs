//! Under normal play a game and its negative add up to 0, and an impartial game is its own negative.
//! So such a pair of parts needs no search: whoever wins the rest answers each move in it by its image.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::Store;

use super::twins::address;
use super::{Opening, Part, Position};

/// What is left of a sum without the parts that cancel.
pub(crate) struct Rest {
    /// It may have no parts.
    pub(crate) position: Position,
    /// The index of each of its parts in the sum, ascending.
    pub(super) places: Vec<usize>,
}

impl Rest {
    /// An opening of the sum, as one of the rest.
    pub(crate) fn opening(&self, opening: &Opening) -> Opening {
        let mut opening = opening.clone();
        let best = opening.best.as_mut().map(|step| &mut step.part);
        for part in best.into_iter().chain(opening.finding.option.as_mut().map(|it| &mut it.0)) {
            *part = self.places.binary_search(part).expect("no move is sought in a pair");
        }
        opening
    }
}

impl Position {
    /// The rest, if any parts cancel. Heaps and values stay, as they are not searched.
    pub(crate) fn without_pairs(&self) -> Option<Rest> {
        self.0.iter().filter(|part| matches!(part, Part::Game(_))).nth(1)?;
        let (shared, mut is_kept) = (self.with_twins_shared(), vec![true; self.0.len()]);
        let mut unpaired = HashMap::<_, Vec<usize>>::new();
        for (index, part) in shared.0.iter().enumerate() {
            let Part::Game(game) = part else { continue };
            let (place, sign) = (address(&game.placed), part.is_negated());
            let opposite = !sign && !game.placed.is_impartial();
            match unpaired.get_mut(&(place, opposite)).and_then(Vec::pop) {
                Some(twin) if game.placed.why_no_value().is_none() => {
                    (is_kept[twin], is_kept[index]) = (false, false);
                }
                _ => unpaired.entry((place, sign)).or_default().push(index),
            }
        }
        let places = Vec::from_iter((0..self.0.len()).filter(|&index| is_kept[index]));
        (places.len() < self.0.len()).then(|| Rest { position: self.parts_at(&places), places })
    }

    /// Drops the parts that make no difference to a comparison of two sums.
    pub(crate) fn drop_common_parts(
        &mut self,
        other: &mut Self,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let (mut negative, length) = (other.clone(), self.0.len());
        negative.negate(store)?;
        if let Some(rest) = Self([&self.0[..], &negative.0].concat()).without_pairs() {
            let (own, others) =
                rest.places.split_at(rest.places.partition_point(|&it| it < length));
            *other = other.parts_at(&Vec::from_iter(others.iter().map(|it| it - length)));
            *self = self.parts_at(own);
        }
        Ok(())
    }

    fn parts_at(&self, places: &[usize]) -> Self {
        Self(places.iter().map(|&index| self.0[index].clone()).collect())
    }
}
