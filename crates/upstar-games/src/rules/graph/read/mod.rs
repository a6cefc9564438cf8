//! Graphs from text, in whichever format it has.
//!
//! Each format is a file with a function `read`, which first tests whether the text is its own.
//! What no other format takes is read in our own notation, `a-b b-c`.

mod dimacs;
mod dot;
pub(super) mod graph6;
mod pairs;
#[cfg(test)]
mod tests;
pub(super) mod typed;

use std::ops::Range;

use upstar_base::{Limits, Stop};

use super::names::Directory;
use super::{Dialect, Graph, Owner, pace};
use crate::rules::TextError;

/// In a text of this length, a vertex and two flags fit 32 bits.
const MOST_BYTES: usize = (1 << 31) - 2;
/// A few bytes of a header can announce any number of vertices.
const MOST_NUMBERED: usize = 1 << 26;

/// Why a text gave no graph.
#[derive(Debug)]
pub enum ReadError {
    Text(TextError),
    Stop(Stop),
}

impl From<Stop> for ReadError {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        Self::Text(error)
    }
}

/// Reads the text into the builder and gives `true`, or gives `false` if it has another format.
type GraphFormat = fn(&str, &mut GraphBuilder) -> Result<bool, ReadError>;

impl Graph {
    #[doc(hidden)]
    pub fn parse(text: &str, dialect: Dialect, limits: &Limits) -> Result<Self, ReadError> {
        if text.len() > MOST_BYTES {
            let help = "its text must be under 2 GB";
            return Err(TextError::new("the graph is too large", help).into());
        }
        if lines(text).take(3).any(opens_other_format) {
            let help = "save it as graph6, DIMACS, DOT, or a list with two vertices a line";
            return Err(TextError::new("GML, GraphML and Pajek files are not read", help).into());
        }
        let mut builder = GraphBuilder::new(dialect, text.len() / 2, limits);
        for read in
            [graph6::read, dimacs::read, dot::read, pairs::read, typed::read] as [GraphFormat; 5]
        {
            if read(text, &mut builder)? {
                break;
            }
        }
        Ok(builder.finish())
    }
}

/// The lines of these formats could pass for pairs of vertices.
fn opens_other_format(line: &str) -> bool {
    let starts = ["Creator \"", "<?xml", "<graphml", "*vertices", "*Vertices"];
    line == "graph [" || line == "[" || starts.iter().any(|start| line.starts_with(start))
}

/// How a text joins two vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joining {
    Edge,
    Arc,
    /// They stand side by side, and the text does not say whether their order counts.
    Pair,
}

/// A graph that is being read.
struct GraphBuilder<'a> {
    graph: Graph,
    directory: Directory,
    /// The edges of a graph that may turn out to have arcs too.
    two_way: Vec<u32>,
    limits: &'a Limits,
}

impl<'a> GraphBuilder<'a> {
    fn new(dialect: Dialect, numbers_below: usize, limits: &'a Limits) -> Self {
        let (graph, directory) = (Graph::new(dialect), Directory::new(numbers_below));
        Self { graph, directory, two_way: Vec::new(), limits }
    }

    /// The vertex of this name, which is added if it is new.
    #[inline]
    fn vertex(&mut self, name: &str) -> Result<u32, Stop> {
        let vertex = self.directory.vertex(name, &mut self.graph.names, self.limits)?;
        if vertex as usize == self.graph.order() {
            pace(vertex as usize, self.limits)?;
            self.graph.vertex_owners.push(None);
        }
        Ok(vertex)
    }

    /// Starts an empty graph with so many vertices, whose names count up from `first`.
    fn number_vertices(&mut self, first: usize, count: usize) -> Result<(), ReadError> {
        if count > MOST_NUMBERED {
            let help = format!("this format is read up to {MOST_NUMBERED} vertices");
            return Err(TextError::new("the graph is too large", help).into());
        }
        (first..first + count).try_for_each(|name| self.vertex(&name.to_string()).map(drop))?;
        Ok(())
    }

    /// Adds an edge or an arc, which stands at `place` in the text.
    #[inline]
    fn join(
        &mut self,
        ends: [u32; 2],
        link: Joining,
        owner: Owner,
        place: Range<usize>,
    ) -> Result<(), ReadError> {
        let Self { graph, two_way, limits, .. } = self;
        let refuse = |message, help| Err(TextError::new(message, help).at(place).into());
        match (graph.dialect, link) {
            (Dialect::EdgesOrArcs, Joining::Pair) => {
                let help = "put the graph in `directed(…)` or in `undirected(…)`";
                return refuse(
                    "these pairs could be arcs or edges, and this game takes both",
                    help,
                );
            }
            (Dialect::EdgesOrArcs, Joining::Edge) => two_way.push(graph.edges.len() as u32),
            (Dialect::OwnedArcs, Joining::Edge) => {
                return refuse("an arc needs a direction", graph.dialect.help());
            }
            (Dialect::EdgesOrArcs | Dialect::OwnedArcs, _) => graph.is_directed = true,
            (dialect, Joining::Arc) => {
                return refuse("this is an arc, but edges have no direction here", dialect.help());
            }
            _ => {}
        }
        pace(graph.edges.len(), limits)?;
        graph.edges.push(ends);
        graph.edge_owners.push(owner);
        Ok(())
    }

    /// The owner that an edge's attribute or column of this name gives, if it is one that counts.
    fn owner(&self, attribute: &str, word: &str) -> Option<Result<Owner, TextError>> {
        let dialect = self.graph.dialect;
        let counts = match &*attribute.to_lowercase() {
            "owner" => dialect.has_owned_edges(),
            "color" | "colour" => dialect == Dialect::ColouredEdges,
            _ => false,
        };
        let unknown =
            || TextError::new(format!("`{word:.24}` is no player's colour"), dialect.help());
        (counts && !word.is_empty()).then(|| dialect.read_label(word).ok_or_else(unknown))
    }

    /// Beside arcs, each edge becomes an arc in each direction.
    fn finish(self) -> Graph {
        let mut graph = self.graph;
        for &edge in self.two_way.iter().filter(|_| graph.is_directed) {
            let [tail, head] = graph.edges[edge as usize];
            graph.edges.push([head, tail]);
            graph.edge_owners.push(None);
        }
        graph
    }
}

/// The lines that are not blank, without the space round them.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split(typed::is_line_end).map(|line| line.trim_matches(typed::is_space));
    lines.filter(|line| !line.is_empty())
}

/// Where `part`, which is a slice of `text`, stands in it.
fn place_of(part: &str, text: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}

impl From<ReadError> for upstar_base::Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Stop(stop) => stop.into(),
            ReadError::Text(error) => error.into(),
        }
    }
}
