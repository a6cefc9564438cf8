//! What is kept from one question to the next.

use std::sync::Weak;

use hashbrown::HashMap;
use upstar_base::{Error, Limits, Stop};
use upstar_games::any::Tables;
use upstar_heap::{HeapRules, Sequence, Simd};
use upstar_misere::{Literals, MisereSolver, Quotient};
use upstar_value::{Store, Value};

use super::loopy::LoopyKnowledge;
use super::{FollowerHeaps, MiserePart, Signed};

/// Answers questions about [`Position`](crate::Position)s, and keeps all that it finds on the way.
///
/// It owns a [`Store`] of values, a table for each ruleset that it has searched, the nim-sequence
/// and the quotient of each heap game, and what is known of misère play. So a repeated question is
/// free, and a position profits from earlier ones of its game: on a board, from all that fit eight by eight
/// if it does too, and otherwise from those of a similar shape.
///
/// All that is only a cache. It changes no value or outcome, though it may change the method that
/// a solution reports, and which winning move it names. Once the process holds a quarter of the memory
/// limit, a search drops the tables of other rulesets. A question that runs out of memory drops them
/// all, and is tried once more.
///
/// Each [`Value`](crate::Value) that an engine gives or takes is a handle into its own store.
///
/// ```
/// use upstar::{Board, Engine, games};
///
/// let mut engine = Engine::new();
/// let value = engine.value(&games::cram(&Board::empty(4, 5)?)?)?;
/// assert_eq!(engine.print(value)?, "*2");
///
/// let searched = engine.nodes();
/// engine.value(&games::cram(&Board::empty(5, 4)?)?)?;
/// assert_eq!(engine.nodes(), searched);
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct Engine {
    /// The values, and also the limits and the count of steps.
    pub(crate) store: Store,
    pub(crate) sequences: Sequences,
    pub(crate) tables: Tables,
    pub(crate) misere: MisereSolver<MiserePart>,
    pub(crate) literals: Literals,
    /// Those of the last misère sum of many impartial positions, whose quotient is among the sequences.
    pub(super) followers: Option<FollowerHeaps>,
    pub(super) loopy: LoopyKnowledge,
    /// Whether the last question expanded any position. If not, memory is no shorter than before.
    has_grown: bool,
    /// Whether any question has expanded a position since the tables were last dropped.
    holds_tables: bool,
    /// Identifies the store that the values in the tables belong to. A caller can replace the store
    /// through [`Self::store`], and the next question then drops the tables.
    store_of_tables: Weak<()>,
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
    /// An engine that knows nothing, and has no limits.
    pub fn new() -> Self {
        let store = Store::new();
        Self {
            store_of_tables: store.identity(),
            store,
            sequences: Sequences::new(Simd::best()),
            tables: Tables::default(),
            misere: MisereSolver::default(),
            literals: Literals::default(),
            followers: None,
            loopy: LoopyKnowledge::default(),
            has_grown: false,
            holds_tables: false,
        }
    }

    /// Sets the time, the memory and the threads of all later questions together.
    pub fn set_limits(&mut self, limits: Limits) {
        self.store.set_limits(limits);
    }

    /// Uses these vector instructions in place of the best that the machine has.
    pub fn set_simd(&mut self, simd: Simd) {
        self.sequences.simd = simd;
    }

    /// The store of its values, which does their arithmetic.
    pub fn store(&mut self) -> &mut Store {
        &mut self.store
    }

    /// How many positions have been expanded since the limits were set.
    pub fn nodes(&self) -> u64 {
        self.store.nodes()
    }

    /// Drops all tables. The store stays, and with it every value.
    pub fn forget(&mut self) {
        self.tables.forget();
        (self.misere, self.literals, self.followers, self.loopy, self.holds_tables) =
            Default::default();
        self.sequences.clear();
    }

    /// Does the work of one question. If memory runs out, the tables go, or the next question would
    /// stop at once too. If earlier questions had filled some of them, the work then starts again.
    pub(crate) fn ask<T>(
        &mut self,
        mut work: impl FnMut(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut answer = None;
        self.ask_dyn(&mut |engine| work(engine).map(|found| answer = Some(found)))?;
        Ok(answer.expect("the work has succeeded"))
    }

    /// The body of [`Self::ask`], which is compiled once and not for each question.
    fn ask_dyn(
        &mut self,
        work: &mut dyn FnMut(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.follow_store();
        let is_memory_short = self.has_grown && !self.store.limits().is_roomy();
        self.tables.begin_question(is_memory_short);
        if is_memory_short {
            (self.misere, self.literals, self.followers) = Default::default();
        }
        loop {
            let (held_tables, nodes) = (self.holds_tables, self.nodes());
            let result = work(self);
            self.has_grown = self.nodes() > nodes;
            self.holds_tables |= self.has_grown;
            if !result.as_ref().is_err_and(|error| error.stop() == Some(Stop::Memory)) {
                return result;
            }
            self.tables.knowledge.save(&self.store);
            self.forget();
            if !held_tables {
                return result;
            }
        }
    }

    /// Drops the tables if their values belong to a store that has been replaced.
    pub(super) fn follow_store(&mut self) {
        let former = std::mem::replace(&mut self.store_of_tables, self.store.identity());
        if !former.ptr_eq(&self.store_of_tables) {
            self.forget();
        }
    }

    pub(crate) fn value_of(&mut self, game: &Signed) -> Result<Value, Stop> {
        assert!(!game.position.may_loop(), "the search would not end");
        self.tables.value(game, &mut self.store)
    }

    /// Whether a position, whose value has been found, took more than its game's closed forms.
    pub(crate) fn needed_search(&mut self, game: &Signed) -> Result<bool, Stop> {
        self.tables.needed_search(game, &mut self.store)
    }

    /// The result of `work`, or `None` if it needs more than this many steps.
    pub(crate) fn attempt<T>(
        &mut self,
        steps: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let attempt = self.store.budget().begin_attempt(steps);
        let result = work(self);
        self.store.budget().end_attempt(attempt, result)
    }
}

impl Sequences {
    fn new(simd: Simd) -> Self {
        Self { simd, by_rules: HashMap::new(), quotients: HashMap::new(), like_nim: HashMap::new() }
    }

    pub(crate) fn of(&mut self, rules: &HeapRules) -> &mut Sequence {
        let fresh = || Sequence::new(rules.clone()).with_simd(self.simd);
        self.by_rules.entry(rules.clone()).or_insert_with(fresh)
    }

    pub(crate) fn clear(&mut self) {
        self.by_rules.clear();
        self.quotients.clear();
        self.like_nim.clear();
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Engine").field("store", &self.store).finish_non_exhaustive()
    }
}
