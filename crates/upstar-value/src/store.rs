//! Where canonical forms live.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use dashu_int::{IBig, UBig};
use foldhash::fast::FixedState;
use hashbrown::{HashMap, HashTable};
use upstar_base::{Budget, Limits, NumberTable, Stop};

use super::cache::Cache;
use super::compact::Compact;
use super::section::{Section, SectionKey};
use super::stars::Stars;
use super::steps::{Counts, MOST_STEPS_PER_LOOK};
use super::words::sides;
use super::{Dyadic, Player};

/// A short game in canonical form: a handle that has meaning only in the [`Store`] that made it.
///
/// Two games are equal exactly when their handles are. A handle does not know its store, and
/// another store that is given it may panic or answer for some other game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value(pub(super) u32);

impl Value {
    /// The game with no options, in every store.
    pub const ZERO: Self = Self(0);

    #[doc(hidden)]
    pub fn handle(self) -> u32 {
        self.0
    }

    #[doc(hidden)]
    pub fn from_handle(handle: u32) -> Self {
        Self(handle)
    }
}

/// How a value is held.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Storage {
    /// By its options alone.
    Form,
    /// As a [`Compact`] with no options. By number avoidance, sums and comparisons need none.
    Number,
    /// As a [`Compact`], and by its options too.
    Small,
    /// As a [`Compact`] whose options are too many or too deep to store.
    Large,
}

/// Short games in canonical form, and all the arithmetic on them. Each game is held once and never
/// changes, so two games are equal exactly when their [`Value`]s are.
///
/// Every operation obeys the store's [`Limits`]. After one is stopped, all values are still good.
/// Memory is given back when the store is dropped. Each [`Value`] that a method takes must be
/// from this store, which is not checked.
///
/// ```
/// use upstar::{Outcome, Store, Value};
///
/// let mut store = Store::new();
/// let star = store.form(&[Value::ZERO], &[Value::ZERO])?;
/// let up = store.form(&[Value::ZERO], &[star])?;
/// let up_star = store.add(up, star)?;
/// assert_eq!(store.outcome(up_star), Outcome::Next);
/// assert_eq!(store.options(up_star, upstar::Player::Right)?, [Value::ZERO]);
/// # Ok::<(), upstar::Stop>(())
/// ```
pub struct Store {
    /// A handle is the index of a header. The options follow it, each side sorted by handle, so
    /// that one cache miss fetches both. A compact value ends with its index in `compacts`.
    pub(super) words: Vec<Value>,
    /// The values of kind [`Storage::Form`], by their options.
    forms: HashTable<Value>,
    compacts: Vec<Compact>,
    compact_values: HashMap<Compact, Value>,
    /// Whether `g <= h`, for recent pairs that their stops did not settle.
    pub(super) comparisons: Cache,
    /// Comparisons with the form that is being reduced.
    pub(super) form_comparisons: Cache,
    /// How many comparisons were asked for, whatever settled them.
    pub(super) compared: u64,
    /// The handle of a sum, by the handles of its terms.
    pub(super) sums: NumberTable<u64>,
    /// The sections that a key cannot hold.
    pub(super) sections: HashMap<(Value, Player), Section>,
    /// The results of [`Self::stars_as_good`].
    pub(super) star_sets: HashMap<[Value; 2], [Stars; 2]>,
    pub(super) budget: Budget,
    pub(super) counts: Counts,
    identity: Arc<()>,
}

impl Store {
    /// A store with no limits.
    pub fn new() -> Self {
        let mut store = Self {
            words: Vec::new(),
            forms: HashTable::new(),
            compacts: Vec::new(),
            compact_values: HashMap::new(),
            comparisons: Cache::new(),
            form_comparisons: Cache::new(),
            compared: 0,
            sums: NumberTable::default(),
            sections: HashMap::new(),
            star_sets: HashMap::new(),
            budget: Budget::new(Limits::new(), MOST_STEPS_PER_LOOK),
            counts: Counts::default(),
            identity: Arc::default(),
        };
        store.number(Dyadic::ZERO).expect("there are no limits yet");
        store
    }

    /// Sets the limits of all later operations.
    pub fn set_limits(&mut self, limits: Limits) {
        (self.budget, self.counts) = (Budget::new(limits, MOST_STEPS_PER_LOOK), Counts::default());
    }

    /// Tells this store from every other, for those who keep its handles.
    #[doc(hidden)]
    pub fn identity(&self) -> Weak<()> {
        Arc::downgrade(&self.identity)
    }

    #[doc(hidden)]
    pub fn limits(&self) -> &Limits {
        &self.budget.limits
    }

    /// The number as a game. Its size costs nothing.
    pub fn number(&mut self, number: impl Into<Dyadic>) -> Result<Value, Stop> {
        self.compact(number.into().into())
    }

    /// The nimber `*star`. Its size costs nothing.
    pub fn nimber(&mut self, star: impl Into<UBig>) -> Result<Value, Stop> {
        self.compact(Compact { star: star.into(), ..Compact::default() })
    }

    /// The number that a value is, if it is one.
    pub fn as_number(&self, value: Value) -> Option<&Dyadic> {
        self.as_compact(value)?.as_number()
    }

    pub(super) fn as_integer(&self, value: Value) -> Option<&IBig> {
        self.as_number(value)?.as_integer()
    }

    /// The `n` for which a value is `*n`, if it is a nimber.
    pub fn as_nimber(&self, value: Value) -> Option<&UBig> {
        self.as_compact(value)?.as_nimber()
    }

    /// Whether a value has so many ups, or so high a nimber, that its options are not stored.
    #[doc(hidden)]
    pub fn is_large(&self, value: Value) -> bool {
        self.kind(value) == Storage::Large
    }

    /// The player's options in the canonical form, in no particular order.
    pub fn options(&mut self, value: Value, player: Player) -> Result<Vec<Value>, Stop> {
        let (Storage::Number | Storage::Large, Some(compact)) =
            (self.kind(value), self.as_compact(value))
        else {
            return Ok(self.stored_options(value, player).to_vec());
        };
        let compact = compact.clone();
        if compact.ups.is_zero() {
            let count = u32::try_from(&compact.star).unwrap_or(u32::MAX);
            self.spend(count.into())?;
            if count == u32::MAX {
                return Err(Stop::TooLarge);
            }
            self.budget.limits.afford(u64::from(count) * 2 * size_of::<Compact>() as u64)?;
        }
        compact.options(player).map(|option| self.compact(option)).collect()
    }

    #[doc(hidden)]
    pub fn compact(&mut self, compact: Compact) -> Result<Value, Stop> {
        if let Some(&value) = self.compact_values.get(&compact) {
            return Ok(value);
        }
        self.step()?;
        let kind = match (compact.is_number(), compact.is_large()) {
            (true, _) => Storage::Number,
            (_, true) => Storage::Large,
            _ => Storage::Small,
        };
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH.into_iter().filter(|_| kind == Storage::Small) {
            let side = compact.options(player).map(|option| self.compact(option));
            options[player] = side.collect::<Result<_, _>>()?;
            sort_by_handle(&mut options[player]);
        }
        let keys = Player::BOTH.map(|player| SectionKey::new(&compact.section(player)));
        self.budget.limits.reserve(&mut self.compacts, 1)?;
        let value = self.append(kind, keys, [&options[0], &options[1]])?;
        self.words.push(Value(self.compacts.len() as u32));
        self.compacts.push(compact.clone());
        self.budget.limits.remember(&mut self.compact_values, compact, value)?;
        Ok(value)
    }

    pub(crate) fn as_compact(&self, value: Value) -> Option<&Compact> {
        (self.kind(value) != Storage::Form).then(|| {
            &self.compacts[self.words[self.option_places(value)[Player::Right].end].0 as usize]
        })
    }

    /// The value as a number plus a nimber other than 0, if it is one.
    #[doc(hidden)]
    pub fn as_number_and_star(&self, value: Value) -> Option<Compact> {
        self.as_compact(value)
            .filter(|compact| compact.ups.is_zero() && !compact.star.is_zero())
            .cloned()
    }

    /// The value whose canonical options these are. It must not be a number.
    pub(super) fn intern(&mut self, mut options: [&mut [Value]; 2]) -> Result<Value, Stop> {
        options.iter_mut().for_each(|side| sort_by_handle(side));
        let options = options.map(|side| &*side);
        let hash = hash(options);
        if let Some(&value) = self.forms.find(hash, |&form| sides(&self.words, form) == options) {
            return Ok(value);
        }
        if let Some(compact) = self.recognise(options) {
            return self.compact(compact);
        }
        if self.forms.len() == self.forms.capacity() {
            self.budget.limits.afford(2 * self.forms.allocation_size() as u64)?;
            let rehash = |&form: &Value| self::hash(sides(&self.words, form));
            self.forms.try_reserve(1, rehash).map_err(|_| Stop::Memory)?;
        }
        let keys = Player::BOTH.map(|player| self.best_key(options[player], player));
        let value = self.append(Storage::Form, keys, options)?;
        self.forms.insert_unique(hash, value, |&form| self::hash(sides(&self.words, form)));
        Ok(value)
    }

    fn recognise(&self, options: [&[Value]; 2]) -> Option<Compact> {
        let compacts = |side: &[Value]| -> Option<smallvec::SmallVec<[&Compact; 4]>> {
            side.iter().map(|&option| self.as_compact(option)).collect()
        };
        Compact::recognise([&compacts(options[0])?, &compacts(options[1])?])
    }

    /// How many values are held.
    pub(crate) fn len(&self) -> usize {
        self.forms.len() + self.compacts.len()
    }
}

#[inline]
fn sort_by_handle(options: &mut [Value]) {
    options.sort_unstable_by_key(|option| option.0);
}

#[inline]
fn hash(options: [&[Value]; 2]) -> u64 {
    FixedState::default().hash_one(options)
}

impl Default for Store {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Store {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Store({} values)", self.len())
    }
}
