//! Which notation each part of a value takes, and which parts get names.

use std::rc::Rc;

use dashu_int::ops::BitTest;
use dashu_int::{IBig, UBig};
use hashbrown::HashMap;
use upstar_base::Stop;

use super::listing::Listing;
use super::notation::PrintStyle;
use super::thermograph::Thermographs;
use super::tiny::Tiny;
use super::uptimal::Uptimal;
use super::{Dyadic, Player, Store, Value};

/// No printed statement nests deeper than this, which is well within what the parser accepts.
pub(super) const MOST_LEVELS: usize = 500;
/// A number of more bits than this is longer than a name, and worth sharing.
const LONG_NUMBER: usize = 64;

/// A value as a graph of parts. Each refers to earlier ones by index, and the last is the whole.
pub(super) struct PrintLayout(pub(super) Vec<PrintedPart>);

pub enum PrintedPart {
    /// Text as it stands. A compound one is a sum, and takes parentheses after a sign.
    Word {
        text: String,
        is_compound: bool,
    },
    /// Parts between pieces of text, of which there is one more.
    Between(Vec<String>, Vec<usize>),
    /// An uptimal with a spelling of its own.
    Atom(Rc<Uptimal>, Ups),
    /// A game that is its own negative, by its Left options.
    Switch(Vec<usize>),
    Tiny {
        number: Dyadic,
        favoured: Player,
        subscript: usize,
    },
    Form([Vec<usize>; 2]),
}

/// The up part of an atom. Ups favour Left, and downs Right.
pub enum Ups {
    None,
    Multiple(Player, UBig),
    Power(Player, String),
    PowerSum(Player, String),
}

impl Ups {
    fn of(uptimal: &Uptimal) -> Option<Self> {
        let [earlier @ .., (place, digit)] = uptimal.digits.runs() else { return Some(Self::None) };
        let favoured = if *digit > IBig::ZERO { Player::Left } else { Player::Right };
        let count = digit.clone().into_parts().1;
        match earlier {
            [] if *place == 1 => Some(Self::Multiple(favoured, count)),
            [] if count.is_one() => Some(Self::PowerSum(favoured, place.to_string())),
            [(end, zero)] if count.is_one() && zero.is_zero() && end + 1 == *place => {
                Some(Self::Power(favoured, place.to_string()))
            }
            _ => None,
        }
    }
}

impl PrintedPart {
    fn inner(&self) -> impl Iterator<Item = usize> {
        let [first, second]: [&[usize]; 2] = match self {
            Self::Atom(..) | Self::Word { .. } => [&[], &[]],
            Self::Switch(options) | Self::Between(_, options) => [options, &[]],
            Self::Tiny { subscript, .. } => [std::slice::from_ref(subscript), &[]],
            Self::Form([left, right]) => [left, right],
        };
        first.iter().chain(second).copied()
    }

    /// How deeply it nests, given the same of all earlier parts.
    fn level(&self, levels: &[usize]) -> usize {
        self.inner().map(|inner| levels[inner] + 1).max().unwrap_or(0)
    }

    /// Without braces, the bars of such a form would run into those beside it.
    pub(super) fn has_empty_side(&self) -> bool {
        matches!(self, Self::Form(sides) if sides.iter().any(Vec::is_empty))
    }

    fn is_short_atom(&self) -> bool {
        let Self::Atom(uptimal, _) = self else {
            return matches!(self, Self::Word { text, .. } if text.len() <= LONG_NUMBER);
        };
        let number = uptimal.number.numerator().bit_len() + uptimal.number.exponent();
        number + uptimal.digits.at(1).bit_len() + uptimal.star.bit_len() <= LONG_NUMBER
    }
}

impl PrintLayout {
    /// How deeply the parts nest when none has a name.
    pub(super) fn levels(&self) -> usize {
        let mut levels = Vec::new();
        for part in &self.0 {
            levels.push(part.level(&levels));
        }
        levels[levels.len() - 1]
    }

    /// For each part, the number of its name, if it is shared or would nest too deeply.
    pub(super) fn names(&self) -> Vec<Option<usize>> {
        let mut uses = vec![0u8; self.0.len()];
        for inner in self.0.iter().flat_map(PrintedPart::inner) {
            uses[inner] = uses[inner].saturating_add(1);
        }
        let (mut names, mut levels, mut count) = (Vec::new(), Vec::new(), 0);
        for (part, uses) in self.0.iter().zip(uses) {
            let level = part.level(&levels);
            let is_named = uses > 1 && !part.is_short_atom() || uses > 0 && level == MOST_LEVELS;
            count += usize::from(is_named);
            names.push(is_named.then_some(count));
            levels.push(if is_named { 0 } else { level });
        }
        names
    }
}

/// Gathers the parts of a text, each after those within it.
#[derive(Default)]
pub struct LayoutBuilder {
    parts: Vec<PrintedPart>,
    /// The part of each value that has been added.
    indices: HashMap<Value, usize>,
    listing: Listing,
    thermographs: Thermographs,
}

impl LayoutBuilder {
    /// The index of the part that is this value.
    pub fn value(&mut self, value: Value, store: &mut Store) -> Result<usize, Stop> {
        if let Some(&index) = self.indices.get(&value) {
            return Ok(index);
        }
        let part = store.descend(|store| self.part(store, value))?;
        let index = self.add(part, store)?;
        store.limits().remember(&mut self.indices, value, index)?;
        Ok(index)
    }

    pub fn add(&mut self, part: PrintedPart, store: &Store) -> Result<usize, Stop> {
        store.budget.limits.reserve(&mut self.parts, 1)?;
        self.parts.push(part);
        Ok(self.parts.len() - 1)
    }

    /// The text of the last part.
    pub fn write(self, style: PrintStyle, store: &mut Store) -> Result<String, Stop> {
        PrintLayout(self.parts).write(style, store)
    }

    /// The first notation that fits.
    fn part(&mut self, store: &mut Store, value: Value) -> Result<PrintedPart, Stop> {
        let place = self.listing.place(store, value)?;
        if let Some(uptimal) = &self.listing.entries[place].uptimal {
            if let Some(ups) = Ups::of(uptimal) {
                return Ok(PrintedPart::Atom(uptimal.clone(), ups));
            }
        } else if is_own_negative(store, value)? {
            return Ok(PrintedPart::Switch(self.side(store, place, Player::Left)?));
        } else if let Some(Tiny { number, favoured, subscript }) =
            store.as_tiny(value, &mut self.thermographs)?
        {
            let subscript = self.value(subscript, store)?;
            return Ok(PrintedPart::Tiny { number, favoured, subscript });
        }
        let left = self.side(store, place, Player::Left)?;
        Ok(PrintedPart::Form([left, self.side(store, place, Player::Right)?]))
    }

    fn side(
        &mut self,
        store: &mut Store,
        place: usize,
        player: Player,
    ) -> Result<Vec<usize>, Stop> {
        let mut side = self.listing.entries[place].options[player].clone();
        for option in &mut side {
            *option = self.value(self.listing.entries[*option].value, store)?;
        }
        Ok(side)
    }
}

/// Most games fail by their shape, before their negatives are made.
fn is_own_negative(store: &mut Store, value: Value) -> Result<bool, Stop> {
    let [left, right] = store.option_places(value);
    Ok(left.len() == right.len()
        && store.stop(value, Player::Left)? == -&store.stop(value, Player::Right)?
        && store.negate(value)? == value)
}
