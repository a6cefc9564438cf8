//! Graphs with named vertices, in flat arrays, so that millions of edges are cheap.

mod dialect;
mod families;
mod lists;
mod matching;
mod names;
mod neighbours;
mod read;
mod relabel;

use std::borrow::Cow;
use std::hash::Hash;

pub use dialect::Dialect;
pub use families::Family;
pub use lists::Lists;
use names::Names;
pub(crate) use neighbours::Neighbours;
pub use read::ReadError;
pub use read::graph6::Graph6;
use read::typed;
pub(crate) use relabel::{Aliased, Subgraph};
use upstar_base::{Error, Limits, Stop};
use upstar_value::Player;

use super::Extent;

/// The player who alone may use an edge or a vertex, if there is one.
pub type Owner = Option<Player>;

/// The most vertices in a game whose every position is a set of them. One move may leave as many
/// parts, so its memory goes by the square of this.
const MOST_SEARCHED: usize = 1 << 14;

/// A graph on which a game can be set up. Its vertices and its edges are numbered from 0.
///
/// ```
/// use upstar::{Engine, Graph, Limits, Player, games};
///
/// let path = Graph::undirected(3, [[0, 1], [1, 2]])?.with_vertex_owner(0, Player::Left)?;
/// let position = games::col(path, &Limits::new())?;
/// assert_eq!(Engine::new().spell(&position)?, r#"col("0-1 1-2 0:left")"#);
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone)]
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
    /// The graph with so many vertices, and an edge between each of these pairs.
    pub fn undirected(
        order: u32,
        edges: impl IntoIterator<Item = [u32; 2]>,
    ) -> Result<Self, Error> {
        Self::numbered(Dialect::Edges, order, edges.into_iter().collect(), &Limits::new())
    }

    /// The graph with so many vertices, and an arc from the first of each pair to the second.
    pub fn directed(order: u32, arcs: impl IntoIterator<Item = [u32; 2]>) -> Result<Self, Error> {
        Self::numbered(Dialect::OwnedArcs, order, arcs.into_iter().collect(), &Limits::new())
    }

    /// Lets only one player use the edge or the arc with this number.
    pub fn with_edge_owner(mut self, edge: usize, owner: Player) -> Result<Self, Error> {
        let missing = || Error::new(format!("the graph has no edge {edge}"));
        *self.edge_owners.get_mut(edge).ok_or_else(missing)? = Some(owner);
        Ok(self)
    }

    /// Lets only one player use a vertex.
    pub fn with_vertex_owner(mut self, vertex: usize, owner: Player) -> Result<Self, Error> {
        self.check_vertex(vertex)?;
        self.vertex_owners[vertex] = Some(owner);
        Ok(self)
    }

    /// The graph as one of a game's, unless it has something that means nothing there.
    pub(crate) fn in_dialect(self, dialect: Dialect) -> Result<Self, Error> {
        let has_any = |owners: &[Owner]| owners.iter().any(Option::is_some);
        let is_misdirected = self.is_directed != (dialect == Dialect::OwnedArcs);
        let message = if is_misdirected && dialect != Dialect::EdgesOrArcs {
            if self.is_directed { "this game takes no arcs" } else { "this game takes only arcs" }
        } else if has_any(&self.edge_owners) && !dialect.has_owned_edges() {
            "in this game no edge has an owner"
        } else if has_any(&self.vertex_owners) && dialect != Dialect::OwnedVertices {
            "in this game no vertex has an owner"
        } else {
            return Ok(Self { dialect, ..self });
        };
        Err(Error::new(message))
    }

    /// The same, for a game whose positions are sets of vertices.
    pub(crate) fn for_search(self, dialect: Dialect) -> Result<Self, Error> {
        if self.order() > MOST_SEARCHED {
            let help = format!("this game is searched, on at most {MOST_SEARCHED} vertices");
            return Err(Error::new("the graph is too large").with_help(help));
        }
        self.in_dialect(dialect)
    }

    pub(crate) fn check_vertex(&self, vertex: usize) -> Result<(), Error> {
        let missing = || Error::new(format!("the graph has no vertex {vertex}"));
        (vertex < self.order()).then_some(()).ok_or_else(missing)
    }

    /// The graph without its names and its owners.
    pub(crate) fn structure(&self) -> impl Hash {
        (self.order(), self.is_directed, self.edges.as_flattened())
    }

    fn numbered(
        dialect: Dialect,
        order: u32,
        edges: Vec<[u32; 2]>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let mut graph = Self::new(dialect);
        graph.vertex_owners = filled(None, order as usize, limits)?;
        for vertex in 0..order as usize {
            pace(vertex, limits)?;
            graph.names.push(&vertex.to_string());
        }
        edges.iter().flatten().try_for_each(|&end| graph.check_vertex(end as usize))?;
        Ok(Self { edge_owners: filled(None, edges.len(), limits)?, edges, ..graph })
    }

    fn new(dialect: Dialect) -> Self {
        let (edges, edge_owners, vertex_owners) = Default::default();
        let is_directed = dialect == Dialect::OwnedArcs;
        Self { dialect, is_directed, names: Names::default(), edges, edge_owners, vertex_owners }
    }

    /// The path from vertex `0` whose edges have these colours.
    pub(crate) fn stalk(colours: Vec<Owner>, limits: &Limits) -> Result<Self, Error> {
        let length = colours.len() as u32;
        let edges = (0..length).map(|low| [low, low + 1]).collect();
        Ok(Self {
            edge_owners: colours,
            ..Self::numbered(Dialect::ColouredEdges, length + 1, edges, limits)?
        })
    }

    /// The number of vertices.
    pub fn order(&self) -> usize {
        self.vertex_owners.len()
    }

    #[doc(hidden)]
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    #[doc(hidden)]
    pub fn name(&self, vertex: usize) -> &str {
        self.names.get(vertex)
    }

    /// The name as the text of a graph has it: in quotes, unless it is plain.
    pub(crate) fn spell(&self, vertex: usize) -> Cow<'_, str> {
        typed::spell(self.name(vertex))
    }

    /// The vertex with this name, in quotes or not.
    #[doc(hidden)]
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

    /// The owner of each vertex, and the ends and the owner of each edge.
    #[doc(hidden)]
    pub fn members(&self) -> (&[Owner], impl Iterator<Item = ([u32; 2], Owner)>) {
        (&self.vertex_owners, self.edges.iter().copied().zip(self.edge_owners.iter().copied()))
    }

    /// The whole graph in our own notation.
    #[doc(hidden)]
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
        self.write_members(&mut edges.into_iter(), &mut vertices.into_iter())
    }

    fn write_members(
        &self,
        edges: &mut dyn Iterator<Item = (usize, Owner)>,
        vertices: &mut dyn Iterator<Item = (usize, Owner)>,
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

impl std::fmt::Debug for Graph {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Graph").field(&self.text()).finish()
    }
}
