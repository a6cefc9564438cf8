//! What searches have found, kept from one question to the next.

use std::any::Any;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_search::{GameNumber, Knowledge, SearchAnswer, SearchQuestion, SearchTerm};
use upstar_value::{Player, Store, Value};

use super::{Erased, RulesKey, Signed};
use crate::rules::Decision;

/// A script may name countless graphs, and each is a ruleset. Of more than this, the older half are
/// forgotten.
const MOST_RULESETS: usize = 1024;

/// All that searches know, and which ruleset each part of it is about.
///
/// Its values belong to one store, which must be passed to every method. It is only a cache:
/// dropping it changes no answer. When memory is short, a question about a new ruleset drops it.
#[derive(Default)]
pub struct Tables {
    pub knowledge: Knowledge,
    by_ruleset: HashMap<RulesKey, RulesTable>,
    /// The number of the present question.
    question: u64,
    has_decisions: bool,
    /// Whether memory was short as the present question began, which has not searched yet.
    is_memory_short: bool,
}

/// The `Serials` of a ruleset's own type of position, once it has been searched.
pub type AnySerials = OnceLock<Box<dyn Any + Send + Sync>>;

/// What is kept for one ruleset.
#[derive(Default)]
struct RulesTable {
    game: Option<GameNumber>,
    serials: AnySerials,
    /// What the game's own method has found by a search, as Hex's does, for each player and convention.
    decisions: HashMap<(String, Player, bool), Decision<Erased>>,
    has_been_searched: bool,
    last_question: u64,
}

impl Tables {
    /// The most positions in a sum that can be searched.
    pub const MOST_SUMMANDS: usize = GameNumber::COUNT;

    pub fn begin_question(&mut self, is_memory_short: bool) {
        self.question += 1;
        self.is_memory_short |= is_memory_short;
        self.knowledge.begin_question();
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
        self.search(&[(position, false)], SearchQuestion::Value, store).map(SearchAnswer::value)
    }

    /// Whether the player, moving first, wins the sum of some positions and a value.
    pub fn wins_first(
        &mut self,
        games: &[Signed],
        plus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let games = Vec::from_iter(games.iter().map(|game| (&game.position, game.is_negative)));
        self.search(&games, SearchQuestion::WinsFirst { plus, player }, store)
            .map(SearchAnswer::wins)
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
            self.table(position.rules_key()).decisions.insert(key(), decision.clone());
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

    /// Drops all that is known.
    pub fn forget(&mut self) {
        self.knowledge.forget();
        self.forget_rulesets();
    }

    /// Drops the numbers of the rulesets, as `knowledge` has.
    pub fn forget_rulesets(&mut self) {
        self.by_ruleset = HashMap::new();
    }

    /// Searches a sum of positions, each of which may be subtracted.
    fn search(
        &mut self,
        games: &[(&Erased, bool)],
        question: SearchQuestion,
        store: &mut Store,
    ) -> Result<SearchAnswer, Stop> {
        let stand_ins =
            SmallVec::<[_; 1]>::from_iter(games.iter().map(|(position, _)| position.for_search()));
        let searched = games
            .iter()
            .zip(&stand_ins)
            .map(|(&(own, sign), other)| (other.as_ref().unwrap_or(own), sign));
        let (searched, nodes) = (SmallVec::<[_; 1]>::from_iter(searched), store.nodes());
        let answer = self.ask(&searched, question, store);
        for ((own, _), (other, _)) in games.iter().zip(searched) {
            if store.nodes() == nodes && Arc::ptr_eq(own, other) {
                continue;
            }
            let table = self.table(other.rules_key());
            table.has_been_searched |= store.nodes() > nodes;
            if table.has_been_searched && !Arc::ptr_eq(own, other) {
                self.table(own.rules_key()).has_been_searched = true;
            }
        }
        answer
    }

    fn ask(
        &mut self,
        games: &[(&Erased, bool)],
        question: SearchQuestion,
        store: &mut Store,
    ) -> Result<SearchAnswer, Stop> {
        let keys = || games.iter().map(|(position, _)| position.rules_key());
        let is_known = |key: &RulesKey| {
            self.by_ruleset.contains_key(key)
                || key.lasting_name().is_some_and(|name| self.knowledge.knows(name))
        };
        // What is forgotten would be missing from the next checkpoint too.
        let may_forget = self.knowledge.saver.is_none() && !keys().any(is_known);
        if std::mem::take(&mut self.is_memory_short) && may_forget {
            self.forget();
        }
        if !keys().all(|key| self.number(key)) {
            self.by_ruleset
                .values_mut()
                .for_each(|table| (table.game, table.serials) = Default::default());
            self.knowledge.forget();
            keys().all(|key| self.number(key)).then_some(()).ok_or(Stop::TooLarge)?;
        }
        let by_ruleset = &self.by_ruleset;
        let summand = |&(position, is_negative): &(_, bool)| {
            let position: &Erased = position;
            let RulesTable { game, serials, .. } = &by_ruleset[position.rules_key()];
            let game = game.expect("it has been given a number");
            SearchTerm { stack: position.stack(game, serials, &[]), game, is_negative }
        };
        self.knowledge.ask(&|| games.iter().map(summand).collect(), question, store)
    }

    /// Gives a ruleset a number if it has none, and says whether it has one now.
    fn number(&mut self, key: &RulesKey) -> bool {
        let table = self.by_ruleset.entry_ref(key).or_default();
        table.last_question = self.question;
        if table.game.is_none() {
            let (game, is_known) = self.knowledge.game(key.lasting_name()).unzip();
            (table.game, table.has_been_searched) =
                (game, table.has_been_searched || is_known == Some(true));
        }
        table.game.is_some()
    }

    fn table(&mut self, key: &RulesKey) -> &mut RulesTable {
        let table = self.by_ruleset.entry_ref(key).or_default();
        table.last_question = self.question;
        table
    }
}
