//! Many values as one list, to be stored in a file.

use dashu_int::{IBig, UBig};
use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use upstar_base::{Stop, deeper};

use super::{Compact, Dyadic, Player, Store, Value};

/// Some canonical forms. The order of the fields and variants here is a stored format.
#[derive(Deserialize, Serialize)]
pub struct ValueList {
    /// Each comes after its options.
    subpositions: Vec<StoredForm>,
    /// The places of the values themselves.
    places: Vec<u32>,
}

#[derive(Deserialize, Serialize)]
enum StoredForm {
    /// A [`Compact`], with its integers as bytes from the lowest.
    Compact { numerator: Box<[u8]>, exponent: u64, ups: Box<[u8]>, star: Box<[u8]> },
    /// The places of Left's options and of Right's.
    Form([Box<[u32]>; 2]),
}

impl Store {
    #[doc(hidden)]
    pub fn list(&self, values: &[Value]) -> ValueList {
        let (mut subpositions, mut known) = (Vec::new(), HashMap::new());
        let places = values
            .iter()
            .map(|&value| self.place_in(&mut subpositions, &mut known, value))
            .collect();
        ValueList { subpositions, places }
    }

    fn place_in(
        &self,
        list: &mut Vec<StoredForm>,
        known: &mut HashMap<Value, u32>,
        value: Value,
    ) -> u32 {
        if let Some(&place) = known.get(&value) {
            return place;
        }
        let listed = match self.as_compact(value) {
            Some(Compact { number, ups, star }) => StoredForm::Compact {
                numerator: number.numerator().to_le_bytes(),
                exponent: number.exponent() as u64,
                ups: ups.to_le_bytes(),
                star: star.to_le_bytes(),
            },
            None => StoredForm::Form(Player::BOTH.map(|player| {
                let options = self.stored_options(value, player).iter();
                options.map(|&option| deeper(|| self.place_in(list, known, option))).collect()
            })),
        };
        list.push(listed);
        *known.entry(value).or_insert(list.len() as u32 - 1)
    }

    /// The values of a list, or `None` if it points to a place that it lacks.
    #[doc(hidden)]
    pub fn unlist(&mut self, list: &ValueList) -> Result<Option<Vec<Value>>, Stop> {
        let at = |values: &[Value], places: &[u32]| -> Option<Vec<Value>> {
            places.iter().map(|&place| values.get(place as usize).copied()).collect()
        };
        let mut values = Vec::new();
        for listed in &list.subpositions {
            self.step()?;
            values.push(match listed {
                StoredForm::Compact { numerator, exponent, ups, star } => {
                    self.compact(Compact {
                        number: Dyadic::new(IBig::from_le_bytes(numerator), *exponent as usize),
                        ups: IBig::from_le_bytes(ups),
                        star: UBig::from_le_bytes(star),
                    })?
                }
                StoredForm::Form(sides) => match sides.each_ref().map(|side| at(&values, side)) {
                    [Some(mut left), Some(mut right)] if !left.is_empty() && !right.is_empty() => {
                        self.intern([&mut left, &mut right])?
                    }
                    _ => return Ok(None),
                },
            });
        }
        Ok(at(&values, &list.places))
    }
}
