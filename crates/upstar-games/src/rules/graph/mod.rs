//! Graphs with named vertices, in flat arrays, so that millions of edges are cheap.

mod dialect;
mod families;
mod lists;
mod matching;
mod names;
mod neighbours;
mod read;

use std::borrow::Cow;

pub use dialect::Dialect;
pub use families::Family;
pub use lists::Lists;
use names::Names;
pub(crate) use neighbours::Neighbours;
pub use read::ReadError;
pub use read::graph6::Graph6;
use read::typed;
use upstar_base::{Limits, Stop};
use upstar_value::Player;

use super::Extent;

/// The player who alone may use an edge or a vertex, if there is one.
pub type Owner = Option<Player>;

/// Vertices and edges are numbered in the order in which the text first has them.
pub struct Graph {
    dialect: Dialect,
    is_directed: bool,
    names: Names,
    /// The two ends of each edge, or the tail and the head of each arc.
    pub(crate) edges: Vec<[u32; 2]>,
    pub(crate) edge_owners: Vec<Owner>,
    pub(crate) vertex_owners: Vec<Owner>,
}

impl Graph {
    fn new(dialect: Dialect) -> Self {
        let (edges, edge_owners, vertex_owners) = Default::default();
        let is_directed = dialect == Dialect::OwnedArcs;
        Self { dialect, is_directed, names: Names::default(), edges, edge_owners, vertex_owners }
    }

    /// The path from vertex `0` whose edges have these colours.
    pub(crate) fn stalk(colours: Vec<Owner>, limits: &Limits) -> Result<Self, Stop> {
        let mut graph = Self::new(Dialect::ColouredEdges);
        for vertex in 0..=colours.len() {
            pace(vertex, limits)?;
            graph.names.push(&vertex.to_string());
        }
        graph.vertex_owners = filled(None, colours.len() + 1, limits)?;
        graph.edges = (0..colours.len() as u32).map(|low| [low, low + 1]).collect();
        Ok(Self { edge_owners: colours, ..graph })
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.vertex_owners.len()
    }

    pub(crate) fn is_directed(&self) -> bool {
        self.is_directed
    }

    pub fn name(&self, vertex: usize) -> &str {
        self.names.get(vertex)
    }

    /// The name as the text of a graph has it: in quotes, unless it is plain.
    pub(crate) fn spell(&self, vertex: usize) -> Cow<'_, str> {
        typed::spell(self.name(vertex))
    }

    /// The vertex with this name, in quotes or not.
    pub fn find(&self, name: &str) -> Option<usize> {
        let spelt = (0..self.order()).find(|&vertex| self.spell(vertex) == name);
        spelt.or_else(|| (0..self.order()).find(|&vertex| self.name(vertex) == name))
    }

    #[inline]
    pub(crate) fn ends(&self, edge: usize) -> [usize; 2] {
        self.edges[edge].map(|end| end as usize)
    }

    pub(crate) fn extent(&self) -> Extent {
        Extent::Graph { vertices: self.order(), edges: self.edges.len() }
    }

    /// The edges whose ends both pass a test.
    pub(crate) fn edges_among(&self, has: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        (0..self.edges.len()).filter(move |&edge| self.ends(edge).into_iter().all(&has))
    }

    /// The whole graph in our own notation.
    pub fn text(&self) -> String {
        let (edges, vertices) = (self.edge_owners.iter(), self.vertex_owners.iter());
        self.write(edges.copied().enumerate(), vertices.copied().enumerate())
    }

    /// Text that reads back as these edges and vertices. A vertex that has no owner is written
    /// only if no edge has it.
    pub(crate) fn write(
        &self,
        edges: impl IntoIterator<Item = (usize, Owner)>,
        vertices: impl IntoIterator<Item = (usize, Owner)>,
    ) -> String {
        let (mut text, mut is_written) = (String::new(), vec![false; self.order()]);
        for (edge, owner) in edges {
            let [from, to] = self.ends(edge);
            (is_written[from], is_written[to]) = (true, true);
            let link = if self.is_directed { ">" } else { "-" };
            text.extend([&self.spell(from), link, &self.spell(to), self.dialect.label(owner), " "]);
        }
        for (vertex, owner) in vertices {
            if owner.is_some() || !is_written[vertex] {
                text.extend([&self.spell(vertex), self.dialect.label(owner), " "]);
            }
        }
        text.pop();
        // With a comma, such a vertex reads back.
        text.extend(typed::is_mistakable(&text).then_some(','));
        text
    }
}

/// Looks at the limits now and then, in a pass whose turns are counted. Unlike a step of a search,
/// this spends no budget, so the pass is never given up only to be started again.
#[inline]
pub(crate) fn pace(turn: usize, limits: &Limits) -> Result<(), Stop> {
    if turn % (1 << 14) == (1 << 14) - 1 { limits.check() } else { Ok(()) }
}

/// `vec![item; count]`, within the limits.
pub fn filled<T: Clone>(item: T, count: usize, limits: &Limits) -> Result<Vec<T>, Stop> {
    let mut items = Vec::new();
    limits.reserve(&mut items, count)?;
    items.resize(count, item);
    Ok(items)
}
