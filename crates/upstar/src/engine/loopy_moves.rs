//! Who wins a sum in which play may go round a cycle, and with which move.
//!
//! To keep a won position is not enough there, since the winner could circle for ever. So each method
//! has a measure that her best move lowers.

use std::sync::Arc;

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_loopy::{FollowerGraph, Node, SmithValue};
use upstar_value::{Fate, Player, Store, Value};

use super::decide::Finding;
use super::loopy::{LoopyPart, fates_of};
use super::{Convention, Engine, Method, Signed, Step, Sum};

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
type Vertices = SmallVec<[u32; 4]>;

pub(super) struct LoopySum<'a> {
    sum: &'a Sum,
    /// Each with its index in the sum.
    parts: Vec<(usize, &'a Signed, Arc<LoopyPart>)>,
    /// The value of all other parts.
    rest: Value,
    method: LoopyMethod,
}

/// A move in a loopy part: which of those, the place of the option among the player's, and where it leads.
struct LoopyMove {
    part: usize,
    option: usize,
    after: Vertices,
}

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
        let games =
            sum.0.iter().enumerate().filter_map(|(index, part)| Some((index, part.as_loopy()?)));
        let parts = games
            .map(|(index, game)| Ok((index, game, engine.loopy_part(game)?)))
            .collect::<Result<_, Stop>>()?;
        Ok(Self {
            sum,
            parts,
            rest: sum.short_parts().value(engine)?,
            method: sum.loopy_method(convention, &engine.store),
        })
    }

    pub(super) fn decide(&self, player: Player, engine: &mut Engine) -> Result<Finding, Stop> {
        let method = if let LoopyMethod::Backward(_) = self.method {
            Method::Search
        } else {
            Method::Values
        };
        Ok(Finding {
            fate: self.fate(&self.start(), self.rest, player, engine)?,
            method,
            worth: None,
            option: None,
        })
    }

    fn start(&self) -> Vertices {
        smallvec::smallvec![0; self.parts.len()]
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
        let mut parts = self.parts.iter().zip(vertices.iter().copied());
        match self.method {
            LoopyMethod::Backward(convention) => {
                let (_, game, part) = &self.parts[0];
                Ok(part.fates(convention == Convention::Misere, &mut engine.store)?
                    [game.role(player) as usize]
                    .fates[vertices[0] as usize])
            }
            LoopyMethod::Smith => {
                let rest = SmithValue::Finite(
                    engine.store.as_nimber(rest).expect("it is impartial").clone(),
                );
                let add =
                    |total: SmithValue, ((.., part), vertex): (&(_, _, Arc<LoopyPart>), u32)| {
                        Ok::<_, Stop>(
                            total.plus(&part.labels(&mut engine.store)?.value(&part.graph, vertex)),
                        )
                    };
                Ok(parts.try_fold(rest, add)?.fate())
            }
            LoopyMethod::Sides => {
                let mut total = [Node::ZERO; 2];
                for ((_, game, part), vertex) in parts {
                    let sides = part.sides_at(vertex, game.is_negative, engine)?;
                    total = engine.loopy().add(total, sides)?;
                }
                let loopy = &mut engine.loopy();
                loopy.add(total, [rest.into(); 2]).and_then(|total| loopy.fate(total, player))
            }
        }
    }

    fn moves(&self, from: &Vertices, player: Player) -> Vec<LoopyMove> {
        let mut moves = Vec::new();
        for (part, (_, game, own)) in self.parts.iter().enumerate() {
            for (option, &head) in own.graph.heads(from[part], game.role(player)).iter().enumerate()
            {
                let mut after = from.clone();
                after[part] = head;
                moves.push(LoopyMove { part, option, after });
            }
        }
        moves
    }

    fn step(&self, made: &LoopyMove, player: Player) -> Step {
        let (index, game, _) = self.parts[made.part];
        let option = game
            .position
            .options(game.role(player))
            .nth(made.option)
            .expect("the graph has the game's moves");
        Step::in_game(index, game, option, player)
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
            moves.extend(
                (self.fate(&made.after, self.rest, !player, engine)? == fate).then_some(made),
            );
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
        let mut steps = Vec::new();
        for part in (0..self.sum.0.len()).filter(|&part| self.sum.0[part].as_loopy().is_none()) {
            steps.extend(self.sum.try_moves(
                part,
                player,
                most - steps.len(),
                engine,
                |step, engine| {
                    let rest = self.sum.after(step).short_parts().value(engine)?;
                    Ok(self.fate(&self.start(), rest, !player, engine)? == fate)
                },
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
        steps.sort_by_key(|step| step.part);
        steps.truncate(most);
        Ok(steps)
    }

    /// A move that wins and makes progress, or else one that draws, for a player with this fate.
    pub(super) fn best_move(
        &self,
        fate: Fate,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        let reply = match fate {
            Fate::Loss => return Ok(None),
            Fate::Draw => Fate::Draw,
            Fate::Win => Fate::Loss,
        };
        // Only finitely many moves are ever made in the short parts, so each is progress.
        if let Some(step) = self.short_moves_to(reply, player, 1, engine)?.pop() {
            return Ok(Some(step));
        }
        let moves = self.loopy_moves_to(reply, player, engine)?;
        let measures = if fate == Fate::Win && moves.len() > 1 {
            self.measures(&moves, player, engine)?
        } else {
            vec![[0; 2]]
        };
        Ok(moves
            .iter()
            .zip(measures)
            .min_by_key(|&(_, measure)| measure)
            .map(|(made, _)| self.step(made, player)))
    }

    fn measures(
        &self,
        moves: &[LoopyMove],
        player: Player,
        engine: &mut Engine,
    ) -> Result<Vec<[u64; 2]>, Stop> {
        match self.method {
            LoopyMethod::Backward(convention) => {
                let (_, game, part) = &self.parts[0];
                let fates = &part.fates(convention == Convention::Misere, &mut engine.store)?
                    [game.role(!player) as usize];
                Ok(moves
                    .iter()
                    .map(|made| [fates.remoteness(made.after[0] as usize).unwrap_or(0).into(), 0])
                    .collect())
            }
            LoopyMethod::Smith => {
                let labels = self
                    .parts
                    .iter()
                    .map(|(.., part)| part.labels(&mut engine.store))
                    .collect::<Result<Vec<_>, _>>()?;
                let measure = |made: &LoopyMove| {
                    let own = labels
                        .iter()
                        .zip(&made.after)
                        .filter_map(|(labels, &vertex)| labels.label(vertex));
                    own.fold([0u64; 2], |[sizes, ranks], (size, rank)| {
                        [sizes.saturating_add(size), ranks + u64::from(rank)]
                    })
                };
                Ok(moves.iter().map(measure).collect())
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
    ) -> Result<Vec<[u64; 2]>, Stop> {
        let leads_back =
            Vec::from_iter(self.parts.iter().map(|(.., part)| part.graph.leads_back()));
        let stays = |made: &LoopyMove| leads_back[made.part][made.after[made.part] as usize];
        if !moves.iter().all(stays) {
            return Ok(moves.iter().map(|made| [stays(made).into(), 0]).collect());
        }
        let mut store = Store::new();
        store.set_limits(engine.store.limits().without_progress());
        // `None` is the end of the smaller game. Only the winner's good moves matter, and her opponent's that stay.
        let mut options = |from: &Option<Vertices>, player, options: &mut Vec<_>| {
            let Some(from) = from else { return Ok(()) };
            for made in self.moves(from, player) {
                if player == winner
                    && self.fate(&made.after, self.rest, !player, engine)? == Fate::Loss
                {
                    options.push(stays(&made).then_some(made.after));
                } else if player != winner && stays(&made) {
                    options.push(Some(made.after));
                }
            }
            for rest in
                engine.store.options(self.rest, player)?.into_iter().filter(|_| player == winner)
            {
                options.extend(
                    (self.fate(from, rest, !player, engine)? == Fate::Loss).then_some(None),
                );
            }
            Ok(())
        };
        let graph = FollowerGraph::explore(
            Some(self.start()),
            &mut store,
            |_, _| Ok(None),
            |from, player, found, _| options(from, player, found),
        )?;
        let fates = &fates_of(&graph, false, &store)?[!winner as usize];
        Ok(graph
            .heads(0, winner)
            .iter()
            .map(|&head| [fates.remoteness(head as usize).map_or(u64::MAX, u64::from), 0])
            .collect())
    }
}
