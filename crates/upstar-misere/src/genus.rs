//! The genus of an impartial game: how it behaves beside any number of Nim heaps of two.

use std::fmt;

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::Store;

use super::forms::{FormId, MisereStore, mex};
use super::nim::Tame;

/// The nim-value of a game `G`, and the misère nim-values of `G`, `G + *2`, `G + *2 + *2`, …
///
/// It prints like `4^146`, up to the point from which the last two alternate. With an entry above
/// 9 it prints like `4^(4,6,8,10)`.
///
/// ```
/// use upstar::{Engine, games};
/// let genus = Engine::new().genus(&games::kayles([5u8]))?;
/// assert_eq!((genus.to_string().as_str(), genus.is_tame()), ("4^146", false));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct Genus {
    nim_value: UBig,
    exponents: Vec<UBig>,
    is_tame: bool,
    /// Whether the canonical form is wild, though all its options are tame.
    is_barely_wild: bool,
}

impl Genus {
    /// Whether the game's misère canonical form, and every position that follows from that, has the
    /// genus of some position of Nim. The printed symbol alone does not tell.
    pub fn is_tame(&self) -> bool {
        self.is_tame
    }

    /// Whether the canonical form is wild, with only tame options and a nim-value of 0 or 1.
    pub fn is_restive(&self) -> bool {
        self.is_barely_wild && self.nim_value <= UBig::ONE
    }

    /// The same with a higher nim-value. Its misère nim-value is then 0 or 1.
    pub fn is_restless(&self) -> bool {
        self.is_barely_wild && self.nim_value > UBig::ONE
    }

    pub(super) fn of_tame(tame: &Tame) -> Self {
        let nim_value = tame.nim_value.clone();
        let first = tame.misere_value();
        let mut exponents = vec![first, &nim_value ^ UBig::from(2u8)];
        exponents.extend((!tame.is_firm()).then(|| nim_value.clone()));
        Self { nim_value, exponents, is_tame: true, is_barely_wild: false }
    }
}

/// Two wild games with one symbol have the same genus, whatever their options.
impl PartialEq for Genus {
    fn eq(&self, other: &Self) -> bool {
        (&self.nim_value, &self.exponents, self.is_tame)
            == (&other.nim_value, &other.exponents, other.is_tame)
    }
}

impl std::hash::Hash for Genus {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (&self.nim_value, &self.exponents).hash(state);
    }
}

impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries: Vec<String> = self.exponents.iter().map(UBig::to_string).collect();
        f.pad(&match entries.iter().all(|entry| entry.len() == 1) {
            true => format!("{}^{}", self.nim_value, entries.concat()),
            false => format!("{}^({})", self.nim_value, entries.join(",")),
        })
    }
}

/// The misère nim-values of a game plus more and more heaps of two. The last two alternate.
struct Exponents(Vec<u32>);

impl Exponents {
    fn at(&self, twos: usize) -> u32 {
        let cycle = self.0.len() - 2;
        self.0[if twos < cycle { twos } else { cycle + (twos - cycle) % 2 }]
    }

    /// A heap of two can be taken, or cut to one, which flips the last bit of a misère nim-value.
    fn from_options(options: &[&Self]) -> Self {
        let settled = options.iter().map(|option| option.0.len()).max().unwrap_or(2);
        let mut values: Vec<u32> = Vec::new();
        let repeats = |values: &[u32]| matches!(values, [.., a, _, b] if a == b);
        while values.len() <= settled || !repeats(&values) {
            let by_heap = values.last().into_iter().flat_map(|&last| [last, last ^ 1]);
            values.push(mex(options.iter().map(|option| option.at(values.len())).chain(by_heap)));
        }
        while repeats(&values) {
            values.pop();
        }
        Self(values)
    }
}

impl MisereStore {
    pub(super) fn genus(&self, form: FormId, store: &mut Store) -> Result<Genus, Stop> {
        let facts = self.facts(form);
        if let Some(tame) = facts.tame() {
            return Ok(Genus::of_tame(&tame));
        }
        let mut known = HashMap::new();
        for follower in self.followers(form, store)? {
            store.step()?;
            let exponents = match (follower.as_heap(), self.facts(follower).misere_value) {
                (Some(size @ ..2), first) => Exponents(vec![first, size ^ 2, size]),
                (Some(size), _) => Exponents(vec![size, size ^ 2]),
                _ => Exponents::from_options(&Vec::from_iter(
                    self.options(follower).map(|option| &known[&option]),
                )),
            };
            store.limits().remember(&mut known, follower, exponents)?;
        }
        let exponents = known[&form].0.iter().map(|&exponent| exponent.into()).collect();
        let is_barely_wild = self.options(form).all(|option| self.facts(option).is_tame);
        Ok(Genus { nim_value: facts.nim_value.into(), exponents, is_tame: false, is_barely_wild })
    }
}
