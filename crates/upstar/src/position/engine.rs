//! What is kept from one question to the next.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_games::search::Known;
use upstar_heap::{HeapRules, Sequence, Simd};
use upstar_misere::{Quotient, Solver};
use upstar_value::Store;

use super::Piece;
use super::mixed::Signed;

pub(crate) struct Engine {
    /// It holds the limits too.
    pub(crate) store: Store,
    pub(crate) sequences: Sequences,
    /// What is known of sums of different games.
    pub(crate) mixed: Known<Signed>,
    /// What is known of misère play.
    pub(crate) misere: Solver<Piece>,
}

/// The nim-values and the misère quotient computed so far, for each heap game.
pub(crate) struct Sequences {
    pub(crate) simd: Simd,
    by_rules: HashMap<HeapRules, Sequence>,
    pub(crate) quotients: HashMap<HeapRules, Quotient>,
    /// The heaps that equal the first Nim heaps under misère play.
    pub(super) like_nim: HashMap<HeapRules, Vec<u64>>,
}

impl Engine {
    pub(crate) fn new() -> Self {
        let (by_rules, quotients, like_nim) = Default::default();
        let sequences = Sequences { simd: Simd::best(), by_rules, quotients, like_nim };
        Self { store: Store::new(), sequences, mixed: Known::default(), misere: Solver::default() }
    }

    /// Drops what searches have found about sums.
    pub(crate) fn forget_sums(&mut self) {
        (self.mixed, self.misere) = Default::default();
    }

    /// The result of `work`, or `None` if it needs more than this many steps.
    pub(crate) fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let attempt = self.store.begin_attempt(steps);
        let result = work(self);
        self.store.end_attempt(attempt, result)
    }
}

impl Sequences {
    pub(crate) fn of(&mut self, rules: &HeapRules) -> &mut Sequence {
        let fresh = || Sequence::new(rules.clone()).with_simd(self.simd);
        self.by_rules.entry(rules.clone()).or_insert_with(fresh)
    }

    pub(crate) fn clear(&mut self) {
        self.by_rules.clear();
        self.quotients.clear();
    }
}
