//! What searches have found, kept from one question to the next.

use std::any::Any;

use hashbrown::{HashMap, HashSet};
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use super::signed::Mixed;
use super::{Erased, RulesKey, Signed};
use crate::rules::Decision;
use crate::search::Known;

/// A script may name countless graphs, and each is a ruleset. Of more tables than this, the older
/// half is dropped.
const MOST_RULESETS: usize = 1024;

/// One table for each ruleset, and one for sums of different games.
///
/// All handles in them belong to one store, which must be passed to every method. A table is only
/// a cache: dropping it changes no answer. Those of earlier questions are dropped when memory is
/// short, and never those that the present question has used.
#[derive(Default)]
pub struct Tables {
    by_ruleset: HashMap<RulesKey, RulesTable>,
    mixed: Known<Signed>,
    /// The rulesets that `mixed` knows of, and the last question that used it.
    mixed_rulesets: (HashSet<RulesKey>, u64),
    /// The number of the present question.
    question: u64,
    has_decisions: bool,
    is_memory_short: bool,
}

/// What is known of the positions of one ruleset.
#[derive(Default)]
pub struct RulesTable {
    /// A `Known` of the game's own positions, or of [`Signed`] ones if it has no search of its own.
    known: Option<Box<dyn Any + Send + Sync>>,
    /// What the game's own method has found by a search, as Hex's does, for each player and convention.
    decisions: HashMap<(String, Player, bool), Decision<Erased>>,
    has_been_searched: bool,
    last_question: u64,
}

impl RulesTable {
    pub(super) fn known<P: Send + Sync + 'static>(&mut self) -> &mut Known<P> {
        let known = self.known.get_or_insert_with(|| Box::<Known<P>>::default());
        known.downcast_mut().expect("a table serves one ruleset")
    }
}

impl Tables {
    /// Marks all tables as those of earlier questions. If memory is short, the next search keeps
    /// only its own.
    pub fn begin_question(&mut self, is_memory_short: bool) {
        self.question += 1;
        self.is_memory_short |= is_memory_short;
        if self.by_ruleset.len() > MOST_RULESETS {
            let mut ages =
                Vec::from_iter(self.by_ruleset.values().map(|table| table.last_question));
            let place = ages.len() - MOST_RULESETS / 2;
            let (_, &mut last_dropped, _) = ages.select_nth_unstable(place);
            self.by_ruleset.retain(|_, table| table.last_question > last_dropped);
        }
    }

    pub fn value(&mut self, game: &Signed, store: &mut Store) -> Result<Value, Stop> {
        self.unsigned_value(&game.position, store).and_then(|value| game.signed(value, store))
    }

    pub fn unsigned_value(&mut self, position: &Erased, store: &mut Store) -> Result<Value, Stop> {
        self.search(position.rules_key(), store, |table, store| {
            position.value(table, store).unwrap_or_else(|| {
                let (rules, position) = for_shared_search(position);
                match rules.is_impartial {
                    true => table.known().impartial_value(&rules, position, store),
                    false => table.known().partizan_value(&rules, position, store),
                }
            })
        })
    }

    /// Whether the player, moving first, wins the sum of some positions and a value.
    pub fn wins_first(
        &mut self,
        games: &[Signed],
        plus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let [game] = games else { return self.wins_mixed(games, plus, player, store) };
        let (plus, player) = (game.signed(plus, store)?, game.role(player));
        self.search(game.position.rules_key(), store, |table, store| {
            game.position.wins_first(plus, player, table, store).unwrap_or_else(|| {
                let (rules, position) = for_shared_search(&game.position);
                let sum = (vec![position], plus);
                match rules.is_impartial {
                    true => table.known().wins_impartial(&rules, sum, player, store),
                    false => table.known().wins_partizan(&rules, sum, player, store),
                }
            })
        })
    }

    /// How the player fares moving first in a position alone, if the game has its own way to tell.
    pub fn decide(
        &mut self,
        game: &Signed,
        player: Player,
        is_misere: bool,
        store: &mut Store,
    ) -> Result<Option<Decision<Erased>>, Stop> {
        let (position, player) = (&game.position, game.role(player));
        // A decision names a move, so it holds only for a position that is written alike.
        let key = || (position.spell(), player, is_misere);
        let table = self.has_decisions.then(|| self.by_ruleset.get(position.rules_key())).flatten();
        if let Some(decision) = table
            .filter(|table| !table.decisions.is_empty())
            .and_then(|table| table.decisions.get(&key()))
        {
            return Ok(Some(decision.clone()));
        }
        let (nodes, edges) = (store.nodes(), store.edges_read());
        let decision = position.decide(player, is_misere, store)?;
        // A theorem, or one pass over a graph, takes no longer than a look-up would.
        if let Some(decision) =
            decision.as_ref().filter(|_| store.nodes() > nodes && store.edges_read() == edges)
        {
            self.has_decisions = true;
            self.search(position.rules_key(), store, |table, _| {
                Ok(table.decisions.insert(key(), decision.clone()))
            })?;
        }
        Ok(decision)
    }

    /// Whether a position, whose value has been found, took more than its game's closed forms.
    pub fn needed_search(&self, game: &Signed, store: &mut Store) -> Result<bool, Stop> {
        let table = self.by_ruleset.get(game.position.rules_key());
        if table.is_some_and(|table| table.has_been_searched) {
            for part in game.position.split() {
                if part.closed_form(store)?.is_none() {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Runs a search on the table of one ruleset.
    fn search<T>(
        &mut self,
        key: &RulesKey,
        store: &mut Store,
        search: impl FnOnce(&mut RulesTable, &mut Store) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        if self.is_memory_short {
            self.drop_earlier(Some(key));
        }
        let table = self.by_ruleset.entry_ref(key).or_default();
        let (nodes, result) = (store.nodes(), search(table, store));
        table.has_been_searched |= store.nodes() > nodes;
        table.last_question = self.question;
        result
    }

    fn wins_mixed(
        &mut self,
        games: &[Signed],
        plus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let keys = || games.iter().map(|game| game.position.rules_key());
        // Positions are hashed without their rules, so those of many rulesets would crowd one table.
        let (rulesets, last_question) = &mut self.mixed_rulesets;
        if *last_question < self.question && !keys().all(|key| rulesets.contains(key)) {
            (self.mixed, *rulesets) = Default::default();
        }
        rulesets.extend(keys().cloned());
        *last_question = self.question;
        if self.is_memory_short {
            self.drop_earlier(None);
        }
        let rules = Mixed { is_impartial: false };
        self.mixed.wins_partizan(&rules, (games.to_vec(), plus), player, store)
    }

    /// Drops the tables of earlier questions but for one.
    fn drop_earlier(&mut self, kept: Option<&RulesKey>) {
        self.by_ruleset
            .retain(|key, table| table.last_question == self.question || kept == Some(key));
        if self.mixed_rulesets.1 < self.question {
            (self.mixed, self.mixed_rulesets) = Default::default();
        }
        self.is_memory_short = false;
    }
}

/// The position as the searches take it that all lighter games share.
fn for_shared_search(position: &Erased) -> (Mixed, Signed) {
    (Mixed { is_impartial: position.is_impartial() }, position.clone().into())
}
