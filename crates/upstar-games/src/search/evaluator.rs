//! The searches, for one ruleset and with no engine.

use std::sync::Weak;

use upstar_base::Stop;
use upstar_search::{GameNumber, Knowledge, SearchAnswer, SearchQuestion, SearchTerm};
use upstar_value::{Player, Store, Value};

use super::{Positions, Serials};
use crate::rules::Ruleset;

/// Finds the values of a game's positions, and remembers those of all the parts that it meets.
///
/// Given another [`Store`] than the last time, it starts afresh. It obeys the store's limits, but
/// runs on one thread, and after a stop it goes on from what it knows. It does not notice a cycle
/// of moves, and follows one until a limit is reached or memory runs out.
///
/// See [`Ruleset`] for an example.
pub struct Evaluator<R: Ruleset> {
    rules: R,
    knowledge: Knowledge,
    serials: Serials<R::Position>,
    /// The store that the known values belong to.
    store: Weak<()>,
}

impl<R: Ruleset> Evaluator<R> {
    /// An evaluator that knows nothing yet.
    pub fn new(rules: R) -> Self {
        let (knowledge, serials, store) = Default::default();
        Self { rules, knowledge, serials, store }
    }

    /// The value of a position under normal play.
    pub fn value(&mut self, position: &R::Position, store: &mut Store) -> Result<Value, Stop> {
        self.ask(position, SearchQuestion::Value, store).map(SearchAnswer::value)
    }

    /// Whether the player wins moving first. That is mostly far cheaper than the value.
    pub fn wins_first(
        &mut self,
        position: &R::Position,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        self.ask(position, SearchQuestion::WinsFirst { plus: Value::ZERO, player }, store)
            .map(SearchAnswer::wins)
    }

    fn ask(
        &mut self,
        position: &R::Position,
        question: SearchQuestion,
        store: &mut Store,
    ) -> Result<SearchAnswer, Stop> {
        if !std::mem::replace(&mut self.store, store.identity()).ptr_eq(&store.identity()) {
            (self.knowledge, self.serials) = Default::default();
        }
        let Self { rules, knowledge, serials, .. } = self;
        let summands = || {
            let mut stack =
                Box::new(Positions::new(&*rules, false, GameNumber::FIRST, Some(serials)));
            stack.push(position);
            vec![SearchTerm { stack, game: GameNumber::FIRST, is_negative: false }]
        };
        knowledge.begin_question();
        knowledge.ask_alone(&summands, question, store)
    }
}

impl<R: Ruleset> std::fmt::Debug for Evaluator<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Evaluator").finish_non_exhaustive()
    }
}
