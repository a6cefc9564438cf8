//! Each way to search, held against the definition.

mod nimbers;
mod outcomes;

use upstar_base::{Limits, Stop};
use upstar_search::{GameNumber, Knowledge, SearchAnswer, SearchQuestion, SearchTerm};
use upstar_value::Store;

use super::{Positions, Serials};
use crate::rules::Ruleset;

/// A search of one ruleset, on as many threads as the store allows.
struct Trial<'a, R: Ruleset> {
    rules: &'a R,
    knowledge: Knowledge,
    serials: Serials<R::Position>,
}

impl<'a, R: Ruleset<Position: Send + Sync> + Sync> Trial<'a, R> {
    /// With room or none, on one thread or two, and with more or fewer parts left to the mex rule.
    fn each_way(
        rules: &'a R,
        store: &mut Store,
        mut check: impl FnMut(&dyn Fn() -> Self, &mut Store),
    ) {
        for (buckets, threads, small) in
            [(usize::MAX, 1, 2), (64, 1, 3), (usize::MAX, 2, 8), (64, 2, 3)]
        {
            store.set_limits(Limits::new().with_threads(threads));
            check(
                &|| Self {
                    rules,
                    knowledge: Knowledge::strained(buckets, small),
                    serials: Serials::default(),
                },
                store,
            );
        }
    }

    /// It is stopped and goes on, as when it takes turns with other methods.
    fn ask(
        &mut self,
        position: &R::Position,
        question: SearchQuestion,
        store: &mut Store,
    ) -> Result<SearchAnswer, Stop> {
        let (Self { rules, knowledge, serials }, game) = (self, GameNumber::FIRST);
        let summands = || {
            let mut stack = Box::new(Positions::new(*rules, false, game, Some(serials)));
            stack.push(position);
            vec![SearchTerm { stack, game, is_negative: false }]
        };
        upstar_base::in_turns(16, |steps| {
            store.attempt(steps, |store| knowledge.ask(&summands, question, store))
        })
    }
}
