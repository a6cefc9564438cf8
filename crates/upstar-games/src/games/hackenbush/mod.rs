//! Hackenbush: Left cuts a blue or a green edge, and Right a red or a green one. Whatever no longer
//! reaches the ground falls away.
//!
//! Green pictures and trees have their values by theorems. Others are searched.

mod green;
mod picture;
mod reasons;
#[cfg(test)]
mod tests;
mod trees;

use std::hash::Hash;
use std::sync::Arc;

use dashu_int::UBig;
use either::Either;
use upstar_base::{Error, Limits, Stop};
use upstar_value::{Player, Store, Value};

use self::picture::GroundedGraph;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::graph::{Dialect, Graph, Owner};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{Cells, Diagram, Extent, Game, KeyKind, Keyed, MoveName, Ruleset};
use crate::{Arguments, Position};

/// A larger picture is not split if a theorem takes it whole: each part costs a pass of its own.
const ALWAYS_SPLIT: usize = 128;

/// A position is the set of edges that stand. All of them reach the ground.
pub(crate) struct Hackenbush {
    picture: Arc<GroundedGraph>,
    /// The edges that only Left may cut, and those that only Right may.
    owned: [UBig; 2],
}

impl Hackenbush {
    fn new(graph: Graph, is_stalk: bool, limits: &Limits) -> Result<(Self, UBig), Error> {
        let picture = GroundedGraph::new(graph, is_stalk, limits)?;
        let owners = &picture.graph.edge_owners;
        let owned = Player::BOTH
            .map(|player| UBig::of((0..owners.len()).filter(|&edge| owners[edge] == Some(player))));
        let standing = picture.standing(&UBig::ones(owners.len()));
        limits.check()?;
        Ok((Self { picture: Arc::new(picture), owned }, standing))
    }

    fn owner(&self, edge: usize) -> Owner {
        Player::BOTH.into_iter().find(|&player| self.owned[player].contains(edge))
    }

    fn edge_code(&self, edge: usize) -> String {
        match self.picture.is_stalk {
            true => (edge + 1).to_string(),
            false => self.edge_name(edge),
        }
    }

    fn is_green(&self, edges: &UBig) -> bool {
        !self.owned.iter().any(|owned| owned.meets(edges))
    }

    fn is_blue_red(&self, edges: &UBig) -> bool {
        edges.without(&self.owned[0]).without(&self.owned[1]).is_empty()
    }

    fn cut(&self, edges: &UBig, edge: usize) -> UBig {
        self.picture.standing(&edges.xor(&UBig::only(edge)))
    }
}

impl Ruleset for Hackenbush {
    type Position = UBig;
    const KEYS: KeyKind = KeyKind::Lasting("hackenbush", 0);

    fn key(&self, part: &UBig) -> impl Keyed {
        part
    }

    fn options(&self, edges: &UBig, player: Player) -> impl IntoIterator<Item = UBig> {
        edges.without(&self.owned[!player]).cells().map(|edge| self.cut(edges, edge))
    }

    fn is_impartial(&self) -> bool {
        self.owned.iter().all(UBig::is_zero)
    }

    fn split(&self, edges: UBig) -> impl IntoIterator<Item = UBig> {
        let is_solved =
            || self.is_green(&edges) || self.is_blue_red(&edges) && self.picture.is_tree(&edges);
        match edges.len() > ALWAYS_SPLIT && is_solved() {
            true => Either::Left(std::iter::once(edges)),
            false => Either::Right(self.picture.plants(edges)),
        }
    }

    fn size(&self, edges: &UBig) -> usize {
        edges.len()
    }

    fn closed_form(&self, edges: &UBig, store: &mut Store) -> Result<Option<Value>, Stop> {
        if self.is_green(edges) {
            store.count_edges(edges.len() as u64);
            let star = green::nim_value(&self.picture, edges, store.limits())?;
            return store.nimber(star).map(Some);
        }
        // A player who has all the edges can cut them one at a time.
        if let Some(owner) =
            Player::BOTH.into_iter().find(|&player| self.owned[player].and(edges) == *edges)
        {
            store.count_edges(edges.len() as u64);
            return store.number(edges.len() as i64 * owner.pick(1, -1)).map(Some);
        }
        if !self.picture.is_tree(edges) {
            return Ok(None);
        }
        store.count_edges(edges.len() as u64);
        let tree = self.picture.walk(edges, store.limits())?;
        match self.is_blue_red(edges) {
            true => store.number(trees::number(self, &tree, store.limits())?).map(Some),
            false => trees::value(self, &tree, store),
        }
    }

    /// A cut should fell many of the opponent's edges, and few of one's own.
    fn move_order(&self, edges: &UBig, player: Player) -> i32 {
        let count = |player: Player| self.owned[player].and(edges).len() as i32;
        count(player) - count(!player)
    }
}

impl Game for Hackenbush {
    const IS_UNDIRECTED: bool = true;
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        (self.picture.graph.structure(), self.picture.ground, &self.owned)
    }

    fn spell(&self, edges: &UBig) -> String {
        let edges = edges.clone().cells().map(|edge| (edge, self.owner(edge)));
        let text = match self.picture.is_stalk {
            true => {
                edges.map(|(_, owner)| owner.map_or('g', |player| player.pick('b', 'r'))).collect()
            }
            false => self.picture.graph.write(edges, []),
        };
        format!("hackenbush(\"{text}\")")
    }

    fn extent(&self, edges: &Self::Position) -> Extent {
        Extent::Graph { vertices: self.picture.vertices(edges).len(), edges: edges.len() }
    }

    fn reasons(&self, edges: &UBig, claim: Claim, limits: &Limits) -> Result<Vec<Reason>, Stop> {
        if claim == Claim::Value { self.value_reasons(edges, limits) } else { Ok(Vec::new()) }
    }

    /// Of the edges that have gone, only the one that was cut touches what still stands.
    fn name_move(&self, from: &UBig, to: &UBig, _: Player) -> MoveName {
        let graph = &self.picture.graph;
        let stands = self.picture.vertices(to);
        let is_cut = |edge: &usize| graph.ends(*edge).into_iter().any(|end| stands.contains(end));
        let edge = from.xor(to).cells().find(is_cut).expect("a move cuts an edge");
        let code = self.edge_code(edge);
        let words = match self.picture.is_stalk {
            true => format!("cut edge {code}, counting up from the ground"),
            false => format!("cut the edge {code}"),
        };
        MoveName { words, code }
    }

    fn diagram(&self, edges: &UBig) -> Diagram {
        Diagram::network(&self.picture.graph, |network| {
            (network.ground, network.is_stalk) = (Some(self.picture.ground), self.picture.is_stalk);
            for (index, edge) in network.edges.iter_mut().enumerate() {
                (edge.owner, edge.is_gone) = (self.owner(index), !edges.contains(index));
                edge.name = self.edge_code(index);
            }
        })
    }

    fn likely_options(
        &self,
        edges: &UBig,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<UBig>, Stop> {
        let limits = store.limits();
        let edge = if self.is_green(edges) {
            let star = store.as_nimber(needed).and_then(|star| star.try_into().ok());
            star.map_or(Ok(None), |star| green::cut_to(&self.picture, edges, star, limits))?
        } else if self.is_blue_red(edges) && self.picture.is_tree(edges) {
            trees::best_cut(self, &self.picture.walk(edges, limits)?, player, limits)?
        } else {
            None
        };
        Ok(edge.map(|edge| self.cut(edges, edge)).into_iter().collect())
    }

    /// Parallel edges of one colour are written alike, so the first that fit stand for all others.
    fn as_written(&self, edges: &UBig) -> Option<UBig> {
        let written = |edge: usize| (self.picture.graph.edges[edge], self.owner(edge));
        let mut unused = 0..self.picture.graph.edges.len();
        let first_alike = |edge| unused.find(|&other| written(other) == written(edge));
        Some(UBig::of(edges.clone().cells().filter_map(first_alike)))
    }

    fn made_impartial(&self, edges: &UBig) -> Option<(Self, UBig)> {
        Some((Self { picture: self.picture.clone(), owned: Default::default() }, edges.clone()))
    }
}

/// Hackenbush, with the ground at vertex 0. An edge that nobody owns is green.
pub fn hackenbush(graph: Graph, limits: &Limits) -> Result<Position, Error> {
    Hackenbush::new(graph.in_dialect(Dialect::ColouredEdges)?, false, limits).map(Position::of)
}

fn read(call: &mut dyn Arguments) -> Result<Position, Error> {
    // A graph names its ground, and a stalk has only letters.
    let is_stalk =
        call.text(0)?.chars().all(|letter| letter.is_alphabetic() || picture::is_blank(letter));
    let graph = match is_stalk {
        true => Graph::stalk(call.parse(0, picture::colours)?, call.limits())?,
        false => call.graph(Dialect::ColouredEdges)?,
    };
    let made = Hackenbush::new(graph, is_stalk, call.limits());
    made.map(Position::of).map_err(|error| call.blame(0, error))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "hackenbush",
    topic: Topic::Graphs,
    parameters: &["stalk", "graph"],
    summary: "Left cuts a blue edge (`b`), Right a red one (`r`) and either a green one (`g`), \
            and whatever does not reach the ground falls away. A stalk such as `\"brrg\"` is read \
            from the ground up. In a graph the ground is vertex `0`, and an edge is green unless \
            it is marked.",
    example: ("hackenbush(\"0-1:b 1-2:r 1-3:r 0-4\")", "1/4*"),
    opening: Some(("\"0-1:b 1-2:r 1-3:r 0-4\"", Editor::Graph(Dialect::ColouredEdges))),
    samples: Samples::Matching(
        r#""([brg]{0,6}|0-1( [0-4]-[0-4]){0,6}|0-1:b( [0-3]-[0-3]:[brg]){0,5}|0-1:[br] [01]-2:[br] [0-2]-3:[br] [1-3]-4:[brg] [0-4]-5:[br])""#,
    ),
    sweep: None,
    read,
}];
