//! Under normal play a short game and its negative add up to 0, and an impartial game is its own negative.
//! So such a pair of parts needs no search: whoever wins the rest answers each move in it by its image.

use hashbrown::HashMap;

use super::{Opening, Part, Signed, Sum};

/// What is left of a sum without the parts that cancel.
pub(crate) struct Rest {
    /// It may have no parts.
    pub(crate) position: Sum,
    /// The index of each of its parts in the sum, ascending.
    pub(super) places: Vec<usize>,
}

impl Rest {
    /// The same opening, with its parts numbered as in the rest instead of the whole sum.
    pub(crate) fn opening(&self, opening: &Opening) -> Opening {
        let mut opening = opening.clone();
        let best = opening.best.as_mut().map(|step| &mut step.part);
        for part in best.into_iter().chain(opening.finding.option.as_mut().map(|(part, _)| part)) {
            *part = self.places.binary_search(part).expect("no move is sought in a pair");
        }
        opening
    }
}

impl Sum {
    /// The rest, if any parts cancel. Heaps and values stay, as they are not searched.
    pub(crate) fn without_pairs(&self) -> Option<Rest> {
        self.games().nth(1)?;
        let mut unpaired = HashMap::<_, Vec<usize>>::new();
        let mut is_kept = vec![true; self.0.len()];
        for (index, part) in self.0.iter().enumerate() {
            let Part::Game(game) = part else { continue };
            let unsigned = (game.position.rules_key(), Signed::from(game.position.clone()));
            let opposite = !game.is_negated() && !game.position.is_impartial();
            match unpaired.get_mut(&(unsigned.clone(), opposite)).and_then(Vec::pop) {
                Some(other)
                    if game.position.why_no_value().is_none() && !game.position.may_loop() =>
                {
                    (is_kept[other], is_kept[index]) = (false, false);
                }
                _ => unpaired.entry((unsigned, game.is_negated())).or_default().push(index),
            }
        }
        let places = Vec::from_iter((0..self.0.len()).filter(|&index| is_kept[index]));
        (places.len() < self.0.len()).then(|| Rest { position: self.parts_at(&places), places })
    }

    /// Drops the parts that make no difference to a comparison of two sums.
    pub(crate) fn drop_common_parts(&mut self, other: &mut Self) {
        // Only positions of games are paired, so the signs of the other parts do not matter.
        let negated = other.0.iter().map(|part| match part {
            Part::Game(game) => {
                Part::Game(Signed { is_negative: !game.is_negative, ..game.clone() })
            }
            _ => part.clone(),
        });
        let length = self.0.len();
        if let Some(rest) = Self(self.0.iter().cloned().chain(negated).collect()).without_pairs() {
            let (own, others) =
                rest.places.split_at(rest.places.partition_point(|&place| place < length));
            *other = other.parts_at(&Vec::from_iter(others.iter().map(|place| place - length)));
            *self = self.parts_at(own);
        }
    }

    fn parts_at(&self, places: &[usize]) -> Self {
        Self(places.iter().map(|&index| self.0[index].clone()).collect())
    }
}
