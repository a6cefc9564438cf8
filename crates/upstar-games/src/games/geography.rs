//! Generalized Geography: the players move a token along arcs, never to a vertex that it has seen.
//!
//! In an undirected graph, the player to move wins exactly if every maximum matching covers the
//! token's vertex (Fraenkel, Scheinerman and Ullman). She wins by always moving along a matching.

use std::hash::{Hash, Hasher};

use dashu_int::UBig;
use hashbrown::HashSet;
use upstar_base::{Error, Limits, Stop};
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::graph::{Dialect, Graph, Neighbours};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{
    Cells, Decision, Diagram, Extent, Game, KeyKind, Keyed, Method, MoveName, Ruleset,
};

pub(crate) struct Geography {
    graph: Graph,
    heads: Neighbours<UBig>,
    /// Whether each arc has its reverse, as in an undirected graph.
    is_symmetric: bool,
}

#[derive(Clone)]
pub(crate) struct Tour {
    token: usize,
    unseen: UBig,
    /// Whether the token is known to reach all that is unseen. It only saves work.
    reaches_all: bool,
}

impl PartialEq for Tour {
    fn eq(&self, other: &Self) -> bool {
        self.token == other.token && self.unseen == other.unseen
    }
}

impl Eq for Tour {}

impl Hash for Tour {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.token, &self.unseen).hash(state);
    }
}

impl Geography {
    pub(crate) fn new(graph: Graph, token: usize, limits: &Limits) -> Result<(Self, Tour), Stop> {
        let unseen = UBig::of((0..graph.order()).filter(|&vertex| vertex != token));
        let is_symmetric = !graph.is_directed() || {
            let arcs = HashSet::<_>::from_iter(&graph.edges);
            graph.edges.iter().all(|&[tail, head]| arcs.contains(&[head, tail]))
        };
        Ok((
            Self { heads: Neighbours::new(&graph, limits)?, graph, is_symmetric },
            Tour { token, unseen, reaches_all: false },
        ))
    }

    /// In a symmetric graph, a winning move if there is one: it goes to a vertex that some maximum
    /// matching of the unseen vertices leaves out.
    fn matched_move(&self, tour: &Tour, store: &mut Store) -> Result<Option<Tour>, Stop> {
        store.count_edges(self.graph.edges.len() as u64);
        let losing = self.heads.inessential(&tour.unseen, store.limits())?;
        Ok(self
            .options(tour, Player::Left)
            .into_iter()
            .find(|option| losing.contains(option.token)))
    }
}

impl Ruleset for Geography {
    type Position = Tour;
    const KEYS: KeyKind = KeyKind::Lasting("geography", UBig::CAPACITY);

    fn key(&self, part: &Tour) -> impl Keyed {
        (part.token as u64, &part.unseen)
    }

    fn options(&self, tour: &Tour, _: Player) -> impl IntoIterator<Item = Tour> {
        let heads = self.heads.of(tour.token).and(&tour.unseen);
        // Every path starts with a forced move, so that cuts nothing off.
        let reaches_all = tour.reaches_all && heads.len() == 1;
        heads.cells().map(move |token| Tour {
            token,
            unseen: tour.unseen.xor(&UBig::only(token)),
            reaches_all,
        })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    /// Only what the token can still reach matters, so many tours come to the same position.
    fn split(&self, tour: Tour) -> impl IntoIterator<Item = Tour> {
        let Tour { token, mut unseen, reaches_all } = tour;
        if !reaches_all {
            unseen = self.heads.reach(token, |_| &unseen).xor(&UBig::only(token));
        }
        (!unseen.is_empty()).then_some(Tour { token, unseen, reaches_all: true })
    }

    fn size(&self, tour: &Tour) -> usize {
        tour.unseen.len()
    }

    fn closed_form(&self, tour: &Tour, store: &mut Store) -> Result<Option<Value>, Stop> {
        Ok((self.is_symmetric && self.matched_move(tour, store)?.is_none()).then_some(Value::ZERO))
    }
}

impl Game for Geography {
    const CLOSED_FORM: &str = "In an undirected graph, the player to move wins exactly if every \
        maximum matching covers the token's vertex (Fraenkel, Scheinerman and Ullman). The winner \
        always moves along an edge of one such matching.";

    fn parameters(&self) -> impl Hash {
        self.graph.structure()
    }

    fn spell(&self, Tour { token, unseen, .. }: &Tour) -> String {
        let arcs = self.graph.edges_among(|vertex| vertex == *token || unseen.contains(vertex));
        let text = self.graph.write(arcs.map(|arc| (arc, None)), [(*token, None)]);
        format!("geography(\"{text}\", \"{}\")", self.graph.spell(*token))
    }

    /// A vertex that has lost all its arcs is not written.
    fn as_written(&self, tour: &Tour) -> Option<Tour> {
        let arcs =
            self.graph.edges_among(|vertex| vertex == tour.token || tour.unseen.contains(vertex));
        let unseen = UBig::of(arcs.flat_map(|arc| self.graph.ends(arc))).and(&tour.unseen);
        Some(Tour { unseen, ..*tour })
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.graph.extent()
    }

    fn decide(
        &self,
        tour: &Tour,
        _: Player,
        store: &mut Store,
    ) -> Result<Option<Decision<Tour>>, Stop> {
        let option = self.is_symmetric.then(|| self.matched_move(tour, store)).transpose()?;
        let method = Method::Formula;
        Ok(option.map(|option| Decision { fate: option.is_some().into(), method, option }))
    }

    fn reasons(&self, _: &Tour, claim: Claim, _: &Limits) -> Result<Vec<Reason>, Stop> {
        let is_matched = claim == Claim::Winner { method: Method::Formula, is_misere: false };
        Ok(Self::closed_form_reasons(if is_matched { Claim::Value } else { claim }))
    }

    fn name_move(&self, _: &Tour, to: &Tour, _: Player) -> MoveName {
        let name = self.graph.name(to.token);
        MoveName { words: format!("move to {name}"), code: name.into() }
    }

    fn diagram(&self, Tour { token, unseen, .. }: &Tour) -> Diagram {
        Diagram::network(&self.graph, |network| {
            network.keep(|vertex| vertex == *token || unseen.contains(vertex));
            network.token = Some(*token);
        })
    }
}

/// Generalized Geography, on any graph with no owners, with the token on vertex `start`.
pub fn geography(graph: Graph, start: usize, limits: &Limits) -> Result<Position, Error> {
    graph.check_vertex(start)?;
    Ok(Position::of(Geography::new(graph.for_search(Dialect::EdgesOrArcs)?, start, limits)?))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "geography",
    topic: Topic::Graphs,
    parameters: &["graph, start"],
    summary: "Generalized Geography: either player moves the token along an arc `a>b`, or either \
            way along an edge `a-b`, to a vertex on which it has never been. With edges alone, a \
            maximum matching says at once who wins.",
    example: ("geography(\"a>b b>c c>a a>c\", \"a\")", "*2"),
    opening: Some(("\"a>b b>c c>a a>c\", \"a\"", Editor::Graph(Dialect::EdgesOrArcs))),
    samples: Samples::Matching(r#""a( [a-f]>[a-f]){0,14}", "a"|"a( [a-g]-[a-g]){0,10}", "a""#),
    sweep: None,
    read: |call| {
        let graph = call.graph(Dialect::EdgesOrArcs)?;
        call.start(&graph).and_then(|start| geography(graph, start, call.limits()))
    },
}];
