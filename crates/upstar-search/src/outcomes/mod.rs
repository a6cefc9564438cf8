//! Who wins a sum of partizan positions, without its value.
//!
//! The search splits each position into parts, cancels a part against its negative, and replaces
//! small parts by their values. Before it descends into any option, it tries to settle each by its
//! [margins](upstar_value::Margin), which are cheap bounds, and then by the table. A sum with Right
//! to move is negated, so Left is to move at every node.

mod facts;
mod margins;
mod order;
mod search;
mod small;
mod sum;

use upstar_base::Stop;
use upstar_value::{AndOr, AtomicWeights, Margins, Player, Store, Value};

use self::facts::ValueFacts;
use self::order::History;
pub use self::order::OrderWeights;
use self::search::LeftMove;
use self::small::Allowance;
use self::sum::SumNode;
use crate::dictionary::Id;
use crate::part::KeyedPart;
use crate::searcher::Searcher;
use crate::stack::{Splitting, StackIndex};

/// What one thread keeps from one search to the next.
#[derive(Default)]
pub(crate) struct OutcomeCaches {
    pub(crate) allowance: Allowance,
    /// By id.
    facts: Vec<ValueFacts>,
    /// The lists that `facts` point into.
    options: Vec<Id>,
    margins: Margins,
    history: History,
    weights: AtomicWeights,
}

/// The stacks of one search.
#[derive(Default)]
pub(crate) struct OutcomeScratch {
    /// The values in the nodes.
    ids: Vec<Id>,
    moves: Vec<LeftMove>,
    replies: Vec<SumNode>,
    ranks: Vec<i32>,
    judged: Vec<u32>,
    /// Whether the table may have the values of large parts, so that every part is worth looking up.
    knows_large_parts: bool,
}

impl Searcher<'_, '_> {
    /// Whether the player, moving first, wins the sum of the parts and a value.
    pub(crate) fn wins_partizan(
        &mut self,
        parts: &[KeyedPart],
        plus: Id,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let (starts, negates) = (self.tops(), player == Player::Right);
        self.parts.extend(parts.iter().map(|part| part.negated_if(negates)));
        let plus = if negates { self.negative(plus, store)? } else { plus };
        self.add_value(starts.ids, plus, store)?;
        self.take_known_values(starts, store)?;
        let mut node = self.seal(starts);
        let wins = self.prove(&mut node, store)?;
        self.truncate(starts);
        Ok(wins)
    }

    /// Whether the player, moving first, wins a position minus a value. A search for values asks.
    pub(crate) fn wins_difference(
        &mut self,
        position: (u32, StackIndex),
        minus: Value,
        player: Player,
        store: &mut Store,
    ) -> Result<bool, Stop> {
        let (start, plus) = (self.parts.len(), store.negate(minus)?);
        self.split(position, false, Splitting::PLAIN);
        let parts: smallvec::SmallVec<[KeyedPart; 4]> = self.parts.drain(start..).collect();
        self.outcomes.knows_large_parts = true;
        let plus = self.id(plus, store)?;
        self.wins_partizan(&parts, plus, player, store)
    }
}
