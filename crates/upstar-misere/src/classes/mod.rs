//! Misère classes in a bounded universe, and the tests that tell them apart.
//!
//! Two positions share a class when their sums with every test have the same outcome. A witness
//! set is a set of tests on which all classes differ. Both hold only for their own universe: a
//! larger one may split a class, and the true quotient is the limit of that.

mod cover;
mod matrix;
mod minimum;
mod oracle;
mod reduced;
#[cfg(test)]
mod tests;
mod universe;

use hashbrown::HashSet;
pub use minimum::Minimum;
pub use universe::{Universe, UniverseError};
use upstar_base::{Limits, Stop};
use upstar_heap::HeapRules;
use upstar_value::Store;

use self::matrix::Matrix;
use self::oracle::Oracle;
use super::greedy::greedy;
use super::{Genus, Heap, MisereSolver};

/// Finds the misère [`Classes`] of one heap game in bounded universes.
///
/// It keeps the outcomes that it learns. They are exact and depend on no universe, so they serve
/// every later question, also after a stop.
///
/// ```
/// use upstar::misere::{Classifier, Universe};
/// use upstar::Limits;
///
/// let (mut dawson, limits) = (Classifier::new("0.137".parse()?), Limits::new());
/// let classes = dawson.classes(Universe::new(7, 4, 4)?, &limits)?;
/// assert_eq!((classes.names().len(), classes.greedy().len()), (6, 4));
///
/// let key = dawson.key(&[2, 7], &classes, &limits)?;
/// assert!(classes.class_with(&key).is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Classifier {
    oracle: Oracle,
    forms: MisereSolver<Heap>,
}

impl Classifier {
    /// A classifier that knows no outcome yet.
    pub fn new(rules: HeapRules) -> Self {
        Self { oracle: Oracle::new(rules), forms: MisereSolver::default() }
    }

    /// The classes of a universe, with their greedy witness set.
    pub fn classes(&mut self, universe: Universe, limits: &Limits) -> Result<Classes, Stop> {
        let matrix = Matrix::new(universe, &mut self.oracle, limits)?;
        let greedy = greedy(matrix.names.len(), &matrix.columns, limits)?;
        let rules = self.oracle.quotient.rules().clone();
        Ok(Classes { rules, matrix, greedy, quotient_order: self.oracle.order(universe.heaps) })
    }

    /// How many classes a universe has.
    pub fn count(&mut self, universe: Universe, limits: &Limits) -> Result<usize, Stop> {
        Ok(Matrix::new(universe, &mut self.oracle, limits)?.names.len())
    }

    /// The genus of a heap, unless it takes more than so many steps, of about 0.1 µs each. What is
    /// found is kept, so heaps are best asked for in ascending order.
    pub fn genus(&mut self, heap: u64, steps: u64, limits: &Limits) -> Result<Option<Genus>, Stop> {
        let mut store = Store::new();
        store.set_limits(limits.clone());
        let alone = Heap { rules: self.oracle.quotient.rules().clone(), size: heap }.alone();
        store.attempt(steps, |store| self.forms.genus(&alone, store))
    }

    /// Says whether a position is small enough for [`Classifier::key`].
    pub fn admit(position: &[u64]) -> Result<(), UniverseError> {
        universe::check(position.iter().copied().max().unwrap_or(0), position.len() as u64)
    }

    /// For each greedy test of `classes`, whether the player to move loses its sum with `position`.
    /// That may lie outside their universe, but is too large unless [`Classifier::admit`] takes it.
    ///
    /// # Panics
    ///
    /// If the classes are of another game.
    pub fn key(
        &mut self,
        position: &[u64],
        classes: &Classes,
        limits: &Limits,
    ) -> Result<Vec<bool>, Stop> {
        self.assert_own(classes);
        Self::admit(position).map_err(|_| Stop::TooLarge)?;
        limits.check()?;
        let tests = classes.greedy.iter().map(|&test| &classes.matrix.tests[test]);
        let largest = tests.clone().flatten().chain(position).copied().max().unwrap_or(0);
        self.oracle.prepare(largest, 0, limits)?;
        tests.map(|test| self.oracle.is_loss(&[position, test].concat(), limits)).collect()
    }

    /// How many of the representatives of `classes` the greedy tests of `other` tell apart.
    ///
    /// # Panics
    ///
    /// If either is of another game.
    pub fn separated(
        &mut self,
        classes: &Classes,
        other: &Classes,
        limits: &Limits,
    ) -> Result<usize, Stop> {
        self.assert_own(classes);
        let keys = classes.names().iter().map(|name| self.key(name, other, limits));
        Ok(keys.collect::<Result<HashSet<_>, _>>()?.len())
    }

    fn assert_own(&self, classes: &Classes) {
        assert!(classes.rules == *self.oracle.quotient.rules(), "the classes are of another game");
    }
}

/// The classes of a bounded universe, and their outcomes on its tests. Sums are ascending heaps.
///
/// ```
/// use upstar::{Limits, misere::{Classifier, Universe}};
/// let mut dawson = Classifier::new("0.137".parse()?);
/// let classes = dawson.classes(Universe::new(7, 4, 4)?, &Limits::new())?;
/// let minimum = classes.minimum(1_000_000, &Limits::new());
/// assert!(classes.names().len() == 6 && minimum.is_exact());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Classes {
    rules: HeapRules,
    matrix: Matrix,
    greedy: Vec<usize>,
    quotient_order: Option<usize>,
}

impl Classes {
    /// A representative of each class: its least member by number of heaps, then lexicographically.
    pub fn names(&self) -> &[Vec<u64>] {
        &self.matrix.names
    }

    /// The tests in lexicographic order, without those whose outcomes repeat an earlier test's.
    pub fn tests(&self) -> &[Vec<u64>] {
        &self.matrix.tests
    }

    /// Whether the player to move loses a class plus a test, each given by its place in its list.
    pub fn is_loss(&self, class: usize, test: usize) -> bool {
        self.matrix.columns[test].contains(class)
    }

    /// The order of the true quotient of the universe's heaps, if it was proved on the way. The
    /// classes are its elements exactly when they are as many.
    pub fn quotient_order(&self) -> Option<usize> {
        self.quotient_order
    }

    /// ⌈log₂ classes⌉, which no witness set can go below.
    pub fn floor(&self) -> usize {
        self.names().len().next_power_of_two().ilog2() as usize
    }

    /// log₂ classes over the most bits that one test tells of a random class, rounded up.
    pub fn entropy_floor(&self) -> usize {
        let classes = self.names().len();
        let losses = self.matrix.columns.iter().map(|column| column.iter().count());
        let evenest = losses.map(|losses| losses.min(classes - losses)).max().unwrap_or(0);
        if evenest == 0 {
            return 0;
        }
        let share = evenest as f64 / classes as f64;
        let bits = -share * share.log2() - (1.0 - share) * (1.0 - share).log2();
        // The margin keeps an error of rounding from raising a lower bound.
        ((classes as f64).log2() / bits - 1e-6).ceil() as usize
    }

    /// The witness set made by always taking the test that splits the most unsplit pairs of
    /// classes, the first of equals. Its tests are places in [`Classes::tests`], in the order taken.
    pub fn greedy(&self) -> &[usize] {
        &self.greedy
    }

    /// The class with these losses on the greedy tests.
    pub fn class_with(&self, key: &[bool]) -> Option<usize> {
        let key_of = |class| self.greedy.iter().map(move |&test| self.is_loss(class, test));
        (0..self.names().len()).find(|&class| key_of(class).eq(key.iter().copied()))
    }

    /// A least witness set, or the best bounds within about so many steps of a few nanoseconds.
    pub fn minimum(&self, steps: u64, limits: &Limits) -> Minimum {
        let at_least = self.floor().max(self.entropy_floor());
        let mut minimum = Minimum { tests: self.greedy.clone(), at_least, stopped: None };
        minimum.improve(&self.matrix, steps, limits);
        minimum
    }
}
