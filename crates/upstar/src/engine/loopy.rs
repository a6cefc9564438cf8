//! The values of sums in which play may go round a cycle.

use std::sync::{Arc, OnceLock};

use upstar_base::{Error, Stop, once};
use upstar_games::search::backward::{Arcs, Fates};
use upstar_games::{FormGame, Position};
use upstar_loopy::{
    FollowerGraph, Loopy, LoopyForm, LoopyTables, Node, Sides, SmithLabels, SmithValue,
};
use upstar_value::{Fate, Player, Store};

use super::{Arena, Engine, Part, Signed, State, Sum};

/// So many of the latest loopy positions keep their graphs.
const MOST_GRAPHS: usize = 64;

/// What an engine keeps about loopy games.
#[derive(Default)]
pub(crate) struct LoopyKnowledge {
    tables: LoopyTables,
    /// In the order in which they were made.
    graphs: Vec<Arc<LoopyPart>>,
}

/// All the followers of one position, and what has been found of them. Its sign does not count.
pub(super) struct LoopyPart {
    game: Signed,
    pub(super) graph: FollowerGraph,
    sides: OnceLock<[Vec<Node>; 2]>,
    labels: OnceLock<SmithLabels>,
    /// Under normal play, and under misère play.
    fates: [OnceLock<Vec<Fates>>; 2],
}

impl LoopyPart {
    pub(super) fn sides_at(
        &self,
        vertex: u32,
        is_negative: bool,
        engine: &mut Engine,
    ) -> Result<Sides, Stop> {
        let mut loopy = engine.loopy();
        let all = once(&self.sides, || loopy.sides_of_all(&self.graph))?;
        let sides = all.each_ref().map(|nodes| nodes[vertex as usize]);
        if is_negative { loopy.negate(sides) } else { Ok(sides) }
    }

    pub(super) fn labels(&self, store: &mut Store) -> Result<&SmithLabels, Stop> {
        once(&self.labels, || SmithLabels::new(&self.graph, store))
    }

    pub(super) fn smith_value_at(
        &self,
        vertex: u32,
        store: &mut Store,
    ) -> Result<SmithValue, Stop> {
        Ok(self.labels(store)?.value(&self.graph, vertex))
    }

    pub(super) fn fates(&self, is_misere: bool, store: &mut Store) -> Result<&Vec<Fates>, Stop> {
        once(&self.fates[usize::from(is_misere)], || fates_of(&self.graph, is_misere, store))
    }
}

/// How Left and Right fare from each vertex. A short value counts as a move to the end for whoever wins it.
pub(super) fn fates_of(
    graph: &FollowerGraph,
    is_misere: bool,
    store: &Store,
) -> Result<Vec<Fates>, Stop> {
    let end = graph.vertices();
    let arcs_from = |(tail, player)| {
        let exit = graph.value_at(tail).filter(|&value| store.wins_first(value, player));
        let heads = graph.heads(tail, player).iter().copied().chain(exit.map(|_| end));
        heads.map(move |head| ([tail, head], Some(player)))
    };
    let turns = (0..end).flat_map(|tail| Player::BOTH.map(|player| (tail, player)));
    let arcs = Arcs::new(end as usize + 1, turns.flat_map(arcs_from), store.limits())?;
    arcs.fates(&Player::BOTH.map(Some), Fate::from(is_misere), store.limits())
}

impl Engine {
    pub(crate) fn loopy(&mut self) -> Loopy<'_> {
        Loopy::new(&mut self.store, &mut self.loopy.tables)
    }

    pub(super) fn loopy_part(&mut self, game: &Signed) -> Result<Arc<LoopyPart>, Stop> {
        let (game, graphs) = (Signed::from(game.position.clone()), &mut self.loopy.graphs);
        if let Some(part) = graphs.iter().rfind(|part| part.game == game) {
            return Ok(part.clone());
        }
        let kept = if self.store.limits().is_roomy() { MOST_GRAPHS - 1 } else { 0 };
        graphs.drain(..graphs.len().saturating_sub(kept));
        let options = |game: &Signed, player, options: &mut Vec<Signed>, store: &mut Store| {
            game.position.options(player).try_for_each(|option| {
                options.push(option.into());
                store.step()
            })
        };
        let graph = game.position.follower_graph(&mut self.store);
        let graph = graph.unwrap_or_else(|| {
            FollowerGraph::explore(game.clone(), &mut self.store, |_, _| Ok(None), options)
        })?;
        let (sides, labels, fates) = Default::default();
        graphs.push(Arc::new(LoopyPart { game, graph, sides, labels, fates }));
        Ok(graphs[graphs.len() - 1].clone())
    }

    /// The value of any game that has one.
    pub(crate) fn sides(&mut self, position: &Position) -> Result<Sides, Error> {
        Ok(self.summands(position)?.sides(self)?)
    }

    pub(crate) fn loopy_position(&mut self, sides: Sides) -> Result<Position, Stop> {
        self.loopy().export(sides).map(FormGame::position)
    }

    /// The value of a game, in a form that can be written.
    pub(crate) fn form_of(&mut self, position: &Position) -> Result<(LoopyForm, u32), Error> {
        let sides = self.sides(position)?;
        Ok(self.loopy().export(sides)?)
    }
}

pub(crate) fn not_short() -> Error {
    Error::new("this game is loopy, but a short game is needed here")
        .with_help("a loopy game has an `outcome`, an `onside` and an `offside`, stops and a `degree`, and it adds and compares")
        .undefined()
}

pub(crate) fn no_stopper(favoured: Player) -> Error {
    let side = favoured.pick("onside", "offside");
    Error::new(format!("the {side} of this game is equal to no stopper"))
        .with_help("the game itself still adds, compares and prints")
        .undefined()
}

impl Part {
    pub(super) fn as_loopy(&self) -> Option<&Signed> {
        self.as_game().filter(|game| game.position.may_loop())
    }
}

impl Sum {
    /// Whether play may go round a cycle in some part. No search for short games may then be asked.
    pub(crate) fn may_loop(&self) -> bool {
        self.0.iter().any(|part| part.as_loopy().is_some())
    }

    /// Whether it has a short value, for all that is known without a search.
    pub(crate) fn is_short(&self) -> bool {
        !self.may_loop() && self.why_no_value().is_none()
    }

    pub(super) fn short_parts(&self) -> Self {
        Self(self.0.iter().filter(|part| part.as_loopy().is_none()).cloned().collect())
    }

    pub(crate) fn sides(&self, engine: &mut Engine) -> Result<Sides, Stop> {
        let mut total = [Node::ZERO; 2];
        for game in self.0.iter().filter_map(Part::as_loopy) {
            let sides = engine.loopy_part(game)?.sides_at(0, game.is_negative, engine)?;
            total = engine.loopy().add(total, sides)?;
        }
        let short = self.short_parts().value(engine)?;
        engine.loopy().add(total, [short.into(); 2])
    }

    /// The sum must be impartial, or have short parts that add up to a nimber.
    pub(crate) fn smith_value(&self, engine: &mut Engine) -> Result<Option<SmithValue>, Stop> {
        let short = self.short_parts().value(engine)?;
        let mut total = engine.store.as_nimber(short).cloned().map(SmithValue::Finite);
        for game in self.0.iter().filter_map(Part::as_loopy) {
            let Some(rest) = total.filter(|_| game.position.is_impartial()) else {
                return Ok(None);
            };
            total =
                Some(rest.plus(&engine.loopy_part(game)?.smith_value_at(0, &mut engine.store)?));
        }
        Ok(total)
    }

    /// How many moves an impartial sum lasts if the winner hurries and the loser delays. `None` for a draw.
    pub(crate) fn remoteness(&self, store: &mut Store) -> Result<Option<u32>, Stop> {
        let arena = Arena(&self.0);
        let options = |state: &State, player, options: &mut Vec<State>, store: &mut Store| {
            arena.options(state, Some(player), store).map(|found| options.extend(found))
        };
        let graph = FollowerGraph::explore(arena.start()?, store, |_, _| Ok(None), options)?;
        Ok(fates_of(&graph, false, store)?[0].remoteness(0))
    }
}
