//! Canonical forms as a list that belongs to no store: what checkpoints and exported values hold.
//!
//! The order of the fields and variants in this file is a stored format.

use dashu_int::{IBig, UBig};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use upstar_base::{Limits, Stop, deeper};

use super::{Compact, Dyadic, Player, Store, Value};

/// The limits are checked once in so many subpositions.
const STRIDE: usize = 1 << 10;

/// Many values, to be stored in a file.
#[derive(Deserialize, Serialize)]
pub struct ValueList {
    subpositions: Vec<Subposition>,
    /// The places of the values themselves.
    places: Vec<u32>,
}

/// An entry in a list of canonical forms, in which each comes once and after its options.
#[derive(Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) enum Subposition {
    Compact(Compact),
    /// The places of Left's options and of Right's.
    Form([Vec<u32>; 2]),
}

/// How a [`Compact`] is stored: with its integers as bytes, from the lowest.
#[derive(Deserialize, Serialize)]
pub(super) struct CompactBytes {
    numerator: Box<[u8]>,
    exponent: u64,
    ups: Box<[u8]>,
    star: Box<[u8]>,
}

impl Store {
    /// It ignores the limits, since a checkpoint is written after they are reached.
    #[doc(hidden)]
    pub fn list(&self, values: &[Value]) -> ValueList {
        let (mut subpositions, mut known, limits) = (Vec::new(), HashMap::new(), Limits::new());
        let place = |&value| {
            self.enlist(value, &mut subpositions, &mut known, &limits).expect("there are no limits")
        };
        let places = values.iter().map(place).collect();
        ValueList { subpositions, places }
    }

    /// The values of a list, or `None` if it is damaged.
    #[doc(hidden)]
    pub fn unlist(&mut self, list: &ValueList) -> Result<Option<Vec<Value>>, Stop> {
        Ok(self.rebuild(&list.subpositions)?.and_then(|values| at_places(&values, &list.places)))
    }

    /// The place of a value in the list. Unless it is `known`, it is added after its options.
    pub(super) fn enlist(
        &self,
        value: Value,
        list: &mut Vec<Subposition>,
        known: &mut HashMap<Value, u32>,
        limits: &Limits,
    ) -> Result<u32, Stop> {
        if let Some(&place) = known.get(&value) {
            return Ok(place);
        }
        // Counted on the way down, since a deep value grows the stack before it grows the list. No
        // value is its own follower, so nothing reads this place until it is put right.
        limits.remember(known, value, u32::MAX)?;
        if known.len().is_multiple_of(STRIDE) {
            limits.check()?;
        }
        let subposition = match self.as_compact(value) {
            Some(compact) => Subposition::Compact(compact.clone()),
            None => {
                let mut places = [Vec::new(), Vec::new()];
                for player in Player::BOTH {
                    for &option in self.stored_options(value, player) {
                        places[player].push(deeper(|| self.enlist(option, list, known, limits))?);
                    }
                }
                Subposition::Form(places)
            }
        };
        let place = list.len() as u32;
        limits.reserve(list, 1)?;
        list.push(subposition);
        known.insert(value, place);
        Ok(place)
    }

    /// The value of each entry, or `None` if a form lacks options or names one that is not before it.
    pub(super) fn rebuild(&mut self, list: &[Subposition]) -> Result<Option<Vec<Value>>, Stop> {
        let mut values = Vec::new();
        for subposition in list {
            self.step()?;
            values.push(match subposition {
                Subposition::Compact(compact) => self.compact(compact.clone())?,
                Subposition::Form([left, right]) => {
                    match [at_places(&values, left), at_places(&values, right)] {
                        [Some(mut left), Some(mut right)]
                            if !left.is_empty() && !right.is_empty() =>
                        {
                            self.intern([&mut left, &mut right])?
                        }
                        _ => return Ok(None),
                    }
                }
            });
        }
        Ok(Some(values))
    }
}

fn at_places(values: &[Value], places: &[u32]) -> Option<Vec<Value>> {
    places.iter().map(|&place| values.get(place as usize).copied()).collect()
}

impl From<Compact> for CompactBytes {
    fn from(Compact { number, ups, star }: Compact) -> Self {
        let (numerator, exponent) = (number.numerator().to_le_bytes(), number.exponent() as u64);
        Self { numerator, exponent, ups: ups.to_le_bytes(), star: star.to_le_bytes() }
    }
}

impl From<CompactBytes> for Compact {
    fn from(CompactBytes { numerator, exponent, ups, star }: CompactBytes) -> Self {
        let number = Dyadic::new(IBig::from_le_bytes(&numerator), exponent as usize);
        Self { number, ups: IBig::from_le_bytes(&ups), star: UBig::from_le_bytes(&star) }
    }
}
