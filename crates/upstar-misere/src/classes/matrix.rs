//! The outcomes of positions plus tests, with equal rows and equal columns merged.

use std::hash::Hash;

use hashbrown::HashMap;
use upstar_base::{Limits, Progress, Stop};

use super::oracle::Oracle;
use super::universe::Universe;
use crate::bit_matrix::BitMatrix;
use crate::bits::Bits;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Matrix {
    /// The first position with each row.
    pub(super) names: Vec<Vec<u64>>,
    /// The first test with each column.
    pub(super) tests: Vec<Vec<u64>>,
    /// For each test, the classes that it calls a loss.
    pub(super) columns: Vec<Bits>,
}

/// For each distinct key, the key and the first sum of heaps that has it.
type Firsts<K> = Vec<(K, Vec<u64>)>;

impl Matrix {
    pub(super) fn new(
        universe: Universe,
        oracle: &mut Oracle,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let questions = universe.position_count() * universe.test_count();
        oracle.prepare(universe.heaps, questions, limits)?;
        if !oracle.quotient.covers(universe.heaps)
            && let Some(matrix) = Self::by_search(universe, oracle, limits)?
        {
            return Ok(matrix);
        }
        let quotient = &oracle.quotient;
        let element = |sum: &[u64]| quotient.element(sum).expect("the quotient covers these heaps");
        let positions = firsts(universe.each_position(), element, limits)?;
        let tests = firsts(universe.each_test(), element, limits)?;
        let mut rows = Rows::default();
        for (position, name) in positions {
            let is_loss =
                |&test: &usize| quotient.is_losing(quotient.product(position, tests[test].0));
            rows.add(Bits::new(tests.len(), (0..tests.len()).filter(is_loss)), name, limits)?;
        }
        rows.into_matrix(tests, limits)
    }

    /// `None` if the quotient comes to cover the universe meanwhile.
    fn by_search(
        universe: Universe,
        oracle: &mut Oracle,
        limits: &Limits,
    ) -> Result<Option<Self>, Stop> {
        let positions = firsts(universe.each_position(), |sum| oracle.reduced.sum(sum), limits)?;
        let tests = firsts(universe.each_test(), |sum| oracle.reduced.sum(sum), limits)?;
        let mut rows = Rows::default();
        for (position, name) in positions {
            let mut row = Bits::new(tests.len(), []);
            for (index, (test, _)) in tests.iter().enumerate() {
                if oracle.search(oracle.reduced.add(&position, test), limits)? {
                    row.insert(index);
                }
            }
            if oracle.quotient.covers(universe.heaps) {
                return Ok(None);
            }
            rows.add(row, name, limits)?;
        }
        rows.into_matrix(tests, limits).map(Some)
    }

    /// For each class, the tests that call it a loss.
    pub(super) fn rows(&self, limits: &Limits) -> Result<Vec<Bits>, Stop> {
        transposed(&self.columns, self.names.len(), limits)
    }
}

/// Distinct rows in the order of their arrival, each named by the first sum that had it.
#[derive(Default)]
struct Rows {
    places: HashMap<Bits, usize>,
    names: Vec<Vec<u64>>,
}

impl Rows {
    fn add(&mut self, row: Bits, name: Vec<u64>, limits: &Limits) -> Result<(), Stop> {
        if !self.places.contains_key(&row) {
            limits.remember(&mut self.places, row, self.names.len())?;
            self.names.push(name);
        }
        limits.check()
    }

    fn into_lists(self) -> (Vec<Bits>, Vec<Vec<u64>>) {
        let mut rows = vec![Bits::new(0, []); self.names.len()];
        self.places.into_iter().for_each(|(row, place)| rows[place] = row);
        (rows, self.names)
    }

    fn into_matrix<K>(self, tests: Firsts<K>, limits: &Limits) -> Result<Matrix, Stop> {
        let (rows, names) = self.into_lists();
        let mut columns = Self::default();
        for (column, (_, test)) in transposed(&rows, tests.len(), limits)?.into_iter().zip(tests) {
            columns.add(column, test, limits)?;
        }
        let (columns, tests) = columns.into_lists();
        Ok(Matrix { names, tests, columns })
    }
}

fn firsts<K: Clone + Eq + Hash>(
    sums: impl Iterator<Item = Vec<u64>>,
    kind_of: impl Fn(&[u64]) -> K,
    limits: &Limits,
) -> Result<Firsts<K>, Stop> {
    let (mut seen, mut firsts) = (HashMap::new(), Vec::new());
    for (done, sum) in (0u64..).zip(sums) {
        if done.is_multiple_of(1024) {
            limits.check()?;
            limits.report(|| Progress::new("sums listed", done, None, String::new()));
        }
        let kind = kind_of(&sum);
        if !seen.contains_key(&kind) {
            limits.remember(&mut seen, kind.clone(), ())?;
            firsts.push((kind, sum));
        }
    }
    Ok(firsts)
}

fn transposed(rows: &[Bits], width: usize, limits: &Limits) -> Result<Vec<Bits>, Stop> {
    // The rows are copied into one matrix, and the columns out of another.
    limits.afford(width as u64 * (3 * rows.len() as u64 / 8 + 48))?;
    let mut matrix = BitMatrix::new(0, width);
    rows.iter().for_each(|row| matrix.push(row.words()));
    let columns = matrix.transposed();
    (0..width).map(|column| limits.check().map(|()| columns.row(column).into())).collect()
}
