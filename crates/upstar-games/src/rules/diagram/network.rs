//! A graph as it is shown. What has left the game keeps its place, so a move shifts nothing.

use super::{Diagram, Spot};
use crate::rules::graph::{Graph, Owner};

const MOST_VERTICES: usize = 200;
const MOST_EDGES: usize = 1000;

pub struct Network {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub is_directed: bool,
    pub token: Option<usize>,
    /// The vertex that is the ground, in a Hackenbush picture. There only edges are spots.
    pub ground: Option<usize>,
    /// Whether edges go by their numbers, so that the vertices need no names.
    pub is_stalk: bool,
}

pub struct Vertex {
    pub name: String,
    pub owner: Owner,
    pub is_gone: bool,
}

pub struct Edge {
    pub(crate) name: String,
    pub ends: [usize; 2],
    pub owner: Owner,
    pub is_gone: bool,
}

impl Edge {
    /// Whether both join the same two vertices, either way round.
    pub fn is_parallel_to(&self, other: &Self) -> bool {
        let [a, b] = other.ends;
        self.ends == [a, b] || self.ends == [b, a]
    }
}

impl Diagram {
    /// The whole graph, as `adjust` leaves it. An edge goes with either of its ends.
    pub(crate) fn network(graph: &Graph, adjust: impl FnOnce(&mut Network)) -> Self {
        if graph.order() > MOST_VERTICES || graph.edges.len() > MOST_EDGES {
            return Self::TooLarge;
        }
        let vertex = |index| Vertex { name: graph.name(index).into(), owner: None, is_gone: false };
        let edge = |(index, &owner)| {
            let name = graph.write([(index, owner)], []);
            Edge { name, ends: graph.ends(index), owner, is_gone: false }
        };
        let mut network = Network {
            vertices: (0..graph.order()).map(vertex).collect(),
            edges: graph.edge_owners.iter().enumerate().map(edge).collect(),
            is_directed: graph.is_directed(),
            token: None,
            ground: None,
            is_stalk: false,
        };
        adjust(&mut network);
        for edge in &mut network.edges {
            edge.is_gone |= edge.ends.iter().any(|&end| network.vertices[end].is_gone);
        }
        Self::Network(network)
    }
}

impl Network {
    /// The other end of each edge at a vertex, whether or not it is still in the game.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        let edges = self.edges.iter().filter(move |edge| edge.ends.contains(&vertex));
        edges.map(move |edge| edge.ends[usize::from(edge.ends[0] == vertex)])
    }

    /// How many edges join the ends of this one, itself among them.
    pub fn multiplicity(&self, edge: &Edge) -> usize {
        self.edges.iter().filter(|other| other.is_parallel_to(edge)).count()
    }

    /// Only the vertices that pass the test are still in the game.
    pub(crate) fn keep(&mut self, is_left: impl Fn(usize) -> bool) {
        (0..).zip(&mut self.vertices).for_each(|(index, vertex)| vertex.is_gone = !is_left(index));
    }

    /// The edges that are left, and then the vertices.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        let whose = |owner: Owner| owner.map_or("", |player| player.pick("Left's ", "Right's "));
        let edges =
            (0..).zip(&self.edges).filter(|(_, edge)| !edge.is_gone).map(move |(index, edge)| {
                let state = match self.ground {
                    Some(_) => {
                        format!(
                            "{} edge",
                            edge.owner.map_or("green", |who| who.pick("blue", "red"))
                        )
                    }
                    None => format!("{}edge", whose(edge.owner)),
                };
                Spot { name: edge.name.clone(), state, key: [0, index] }
            });
        let vertices = (0..)
            .zip(&self.vertices)
            .filter(|(_, vertex)| !vertex.is_gone && self.ground.is_none());
        edges.chain(vertices.map(move |(index, vertex)| {
            let token = if self.token == Some(index) { " with the token" } else { "" };
            let state = format!("{}vertex{token}", whose(vertex.owner));
            Spot { name: vertex.name.clone(), state, key: [1, index] }
        }))
    }
}
