//! Who wins a sum in which play may go round a cycle, and with which move.
//!
//! To keep a won position is not enough there, since the winner could circle for ever. So each method
//! has a measure that her best move lowers.

use std::sync::Arc;

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_base::sort::sort_by_key;
use upstar_games::search::backward::Fates;
use upstar_loopy::{FollowerGraph, Node, SmithValue};
use upstar_value::{Fate, Player, Store, Value};

use super::loopy::{LoopyPart, fates_of};
use super::{Convention, Engine, FirstPlayerFinding, Method, Signed, Step, Sum};

/// How the fate of a position is found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LoopyMethod {
    /// Backward from the ends of play, for one game alone. The measure is its remoteness.
    Backward(Convention),
    /// By Smith's values, for an impartial sum. The measure is the sum of their sizes, and then of their ranks.
    Smith,
    /// By the values of the parts. The measure is the remoteness of the next move that cannot be undone.
    Sides,
}

/// The vertex of each loopy part.
type LoopyVertices = SmallVec<[u32; 4]>;

/// A sum with some loopy parts, each of which is played on the graph of its followers.
pub(super) struct LoopySum<'a> {
    sum: &'a Sum,
    terms: Vec<LoopyTerm<'a>>,
    /// The value of all other parts.
    rest: Value,
    method: LoopyMethod,
}

struct LoopyTerm<'a> {
    /// Its index among all the parts of the sum.
    part: usize,
    game: &'a Signed,
    followers: Arc<LoopyPart>,
}

/// A move in a loopy part.
struct LoopyMove {
    /// The index of the part among the loopy ones.
    term: usize,
    /// The index of the option among the player's.
    option: usize,
    after: LoopyVertices,
}

/// How far a win is from its end. Measures compare lexicographically.
type Measure = [u64; 2];

impl Sum {
    pub(crate) fn loopy_method(&self, convention: Convention, store: &Store) -> LoopyMethod {
        match self.0.len() {
            1 => LoopyMethod::Backward(convention),
            _ if self.is_impartial(store) => LoopyMethod::Smith,
            _ => LoopyMethod::Sides,
        }
    }
}

impl<'a> LoopySum<'a> {
    /// Under misère play the sum must have one part.
    pub(super) fn new(
        sum: &'a Sum,
        convention: Convention,
        engine: &mut Engine,
    ) -> Result<Self, Stop> {
        let mut terms = Vec::new();
        for (part, game) in sum.0.iter().enumerate() {
            if let Some(game) = game.as_loopy() {
                terms.push(LoopyTerm { part, game, followers: engine.loopy_part(game)? });
            }
        }
        let rest = sum.short_parts().value(engine)?;
        Ok(Self { sum, terms, rest, method: sum.loopy_method(convention, &engine.store) })
    }

    pub(super) fn decide(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        let method = match self.method {
            LoopyMethod::Backward(_) => Method::Search,
            LoopyMethod::Smith | LoopyMethod::Sides => Method::Values,
        };
        Ok(FirstPlayerFinding::new(self.fate(&self.start(), self.rest, player, engine)?, method))
    }

    fn start(&self) -> LoopyVertices {
        smallvec::smallvec![0; self.terms.len()]
    }

    /// How the player fares moving first.
    fn fate(
        &self,
        vertices: &[u32],
        rest: Value,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Fate, Stop> {
        engine.store.step()?;
        let terms = self.terms.iter().zip(vertices);
        match self.method {
            LoopyMethod::Backward(convention) => {
                let fates = self.terms[0].fates(convention, player, &mut engine.store)?;
                Ok(fates.fates[vertices[0] as usize])
            }
            LoopyMethod::Smith => {
                let nimber = engine.store.as_nimber(rest).expect("it is impartial");
                let mut total = SmithValue::Finite(nimber.clone());
                for (term, &vertex) in terms {
                    total = total.plus(&term.followers.smith_value_at(vertex, &mut engine.store)?);
                }
                Ok(total.fate())
            }
            LoopyMethod::Sides => {
                let mut total = [Node::ZERO; 2];
                for (term, &vertex) in terms {
                    let sides = term.followers.sides_at(vertex, term.game.is_negative, engine)?;
                    total = engine.loopy().add(total, sides)?;
                }
                let loopy = &mut engine.loopy();
                loopy.add(total, [rest.into(); 2]).and_then(|total| loopy.fate(total, player))
            }
        }
    }

    fn moves(&self, from: &LoopyVertices, player: Player) -> Vec<LoopyMove> {
        let mut moves = Vec::new();
        for (term, LoopyTerm { game, followers, .. }) in self.terms.iter().enumerate() {
            let heads = followers.graph.heads(from[term], game.role(player));
            for (option, &head) in heads.iter().enumerate() {
                let mut after = from.clone();
                after[term] = head;
                moves.push(LoopyMove { term, option, after });
            }
        }
        moves
    }

    fn step(&self, made: &LoopyMove, player: Player) -> Step {
        let LoopyTerm { part, game, .. } = self.terms[made.term];
        let option = game.position.options(game.role(player)).nth(made.option);
        Step::in_game(part, game, option.expect("the graph has the game's moves"), player)
    }

    /// The moves in loopy parts after which the opponent has this fate.
    fn loopy_moves_to(
        &self,
        fate: Fate,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Vec<LoopyMove>, Stop> {
        let mut moves = Vec::new();
        for made in self.moves(&self.start(), player) {
            if self.fate(&made.after, self.rest, !player, engine)? == fate {
                moves.push(made);
            }
        }
        Ok(moves)
    }

    /// Up to `most` such moves in the other parts.
    fn short_moves_to(
        &self,
        fate: Fate,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        let has_fate = |step: &Step, engine: &mut Engine| {
            let rest = self.sum.after(step).short_parts().value(engine)?;
            Ok(self.fate(&self.start(), rest, !player, engine)? == fate)
        };
        let mut steps = Vec::new();
        for part in (0..self.sum.0.len()).filter(|&part| self.sum.0[part].as_loopy().is_none()) {
            steps.extend(self.sum.try_moves(
                part,
                player,
                most - steps.len(),
                engine,
                &has_fate,
            )?);
        }
        Ok(steps)
    }

    pub(super) fn winning_moves(
        &self,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        let mut steps = self.short_moves_to(Fate::Loss, player, most, engine)?;
        let mut moves = self.loopy_moves_to(Fate::Loss, player, engine)?;
        moves.truncate(most);
        steps.extend(moves.iter().map(|made| self.step(made, player)));
        let mut seen = hashbrown::HashSet::new();
        steps.retain(|step| seen.insert((step.part, step.name.code.clone())));
        sort_by_key(&mut steps, |step| step.part);
        steps.truncate(most);
        Ok(steps)
    }

    /// A move that wins and makes progress, or else one that draws, for a player who does not lose.
    pub(super) fn best_move(
        &self,
        fate: Fate,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        let reply = if fate == Fate::Win { Fate::Loss } else { Fate::Draw };
        // Only finitely many moves are ever made in the short parts, so each is progress.
        if let Some(step) = self.short_moves_to(reply, player, 1, engine)?.pop() {
            return Ok(Some(step));
        }
        let moves = self.loopy_moves_to(reply, player, engine)?;
        let mut best = moves.first();
        if fate == Fate::Win && moves.len() > 1 {
            let measured = moves.iter().zip(self.measures(&moves, player, engine)?);
            best = measured.min_by_key(|&(_, measure)| measure).map(|(made, _)| made);
        }
        Ok(best.map(|made| self.step(made, player)))
    }

    /// The measure after each of the player's winning moves.
    fn measures(
        &self,
        moves: &[LoopyMove],
        player: Player,
        engine: &mut Engine,
    ) -> Result<Vec<Measure>, Stop> {
        match self.method {
            LoopyMethod::Backward(convention) => {
                let fates = self.terms[0].fates(convention, !player, &mut engine.store)?;
                let remoteness = |made: &LoopyMove| fates.remoteness(made.after[0] as usize);
                Ok(moves.iter().map(|made| [remoteness(made).unwrap_or(0).into(), 0]).collect())
            }
            LoopyMethod::Smith => {
                let mut measures = vec![[0u64; 2]; moves.len()];
                for (index, term) in self.terms.iter().enumerate() {
                    let labels = term.followers.labels(&mut engine.store)?;
                    for (made, [sizes, ranks]) in moves.iter().zip(&mut measures) {
                        let (size, rank) = labels.label(made.after[index]).unwrap_or_default();
                        *sizes = sizes.saturating_add(size);
                        *ranks += u64::from(rank);
                    }
                }
                Ok(measures)
            }
            LoopyMethod::Sides => self.distances_to_exits(moves, player, engine),
        }
    }

    /// For each winning move, how long it is until a move must be made that cannot be undone.
    ///
    /// This is the remoteness in a smaller game, which ends with such a move. The values say who has won it then.
    fn distances_to_exits(
        &self,
        moves: &[LoopyMove],
        winner: Player,
        engine: &mut Engine,
    ) -> Result<Vec<Measure>, Stop> {
        let leads_back =
            Vec::from_iter(self.terms.iter().map(|term| term.followers.graph.leads_back()));
        let stays = |made: &LoopyMove| leads_back[made.term][made.after[made.term] as usize];
        if !moves.iter().all(stays) {
            return Ok(moves.iter().map(|made| [stays(made).into(), 0]).collect());
        }
        let mut store = Store::new();
        store.set_limits(engine.store.limits().without_progress());
        // `None` is the end of the smaller game. Only the winner's good moves matter, and her opponent's that stay.
        let options =
            |from: &Option<LoopyVertices>, player, options: &mut Vec<_>, _: &mut Store| {
                let Some(from) = from else { return Ok(()) };
                for made in self.moves(from, player) {
                    if player != winner {
                        options.extend(stays(&made).then_some(Some(made.after)));
                    } else if self.fate(&made.after, self.rest, !player, engine)? == Fate::Loss {
                        options.push(stays(&made).then_some(made.after));
                    }
                }
                for rest in engine.store.options(self.rest, player)? {
                    if player == winner && self.fate(from, rest, !player, engine)? == Fate::Loss {
                        options.push(None);
                    }
                }
                Ok(())
            };
        let graph =
            FollowerGraph::explore(Some(self.start()), &mut store, |_, _| Ok(None), options)?;
        let fates = &fates_of(&graph, false, &store)?[!winner as usize];
        let remoteness = |head: u32| fates.remoteness(head as usize).map_or(u64::MAX, u64::from);
        Ok(graph.heads(0, winner).iter().map(|&head| [remoteness(head), 0]).collect())
    }
}

impl LoopyTerm<'_> {
    /// How the player fares moving first from each vertex, if this is the only part.
    fn fates(
        &self,
        convention: Convention,
        player: Player,
        store: &mut Store,
    ) -> Result<&Fates, Stop> {
        Ok(&self.followers.fates(convention.is_misere(), store)?[self.game.role(player) as usize])
    }
}
