//! Neighbourhoods and components, on sets of vertices.

use upstar_base::{Limits, Stop};

use super::{Graph, Lists, matching};
use crate::rules::Cells;

/// Up to this many vertices, a step of a whole set is quicker than a walk along a list.
const MOST_SETS: usize = 256;

/// The vertices to which each vertex has an edge or an arc.
pub(crate) struct Neighbours<C> {
    lists: Lists<u32>,
    /// The same as sets, or nothing if the graph is large.
    sets: Vec<C>,
}

impl<C: Cells> Neighbours<C> {
    pub(crate) fn new(graph: &Graph, limits: &Limits) -> Result<Self, Stop> {
        let ways = if graph.is_directed { 1 } else { 2 };
        let arcs = graph.edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)].into_iter().take(ways));
        let mut all = Self { lists: Lists::new(graph.order(), arcs, limits)?, sets: Vec::new() };
        if graph.order() <= MOST_SETS {
            all.sets = (0..graph.order()).map(|vertex| all.of(vertex)).collect();
        }
        Ok(all)
    }

    #[inline]
    pub(crate) fn of(&self, vertex: usize) -> C {
        match self.sets.get(vertex) {
            Some(set) => set.clone(),
            None => C::of(self.lists[vertex].iter().map(|&next| next as usize)),
        }
    }

    /// Visits the neighbours of a vertex that are in a set. It may visit one twice.
    #[inline]
    pub(super) fn each_within(&self, vertex: usize, set: &C, visit: impl FnMut(usize)) {
        match self.sets.get(vertex).filter(|_| C::IS_WORD) {
            Some(neighbours) => neighbours.and(set).cells().for_each(visit),
            None => self.lists[vertex]
                .iter()
                .map(|&next| next as usize)
                .filter(|&next| set.contains(next))
                .for_each(visit),
        }
    }

    /// Whether no vertex of a set has more than two neighbours in it.
    #[inline]
    pub(crate) fn is_thin(&self, set: &C) -> bool {
        set.clone().cells().all(|vertex| {
            let mut count = 0;
            self.each_within(vertex, set, |_| count += 1);
            count <= 2
        })
    }

    pub(crate) fn has_loop(&self, vertex: usize) -> bool {
        self.lists[vertex].contains(&(vertex as u32))
    }

    /// The vertices of an undirected subgraph that some maximum matching of it leaves out.
    pub(crate) fn inessential(&self, subgraph: &C, limits: &Limits) -> Result<C, Stop> {
        let vertices = Vec::from_iter(subgraph.clone().cells());
        matching::inessential(&self.lists, vertices.into_iter(), limits).map(C::of)
    }

    /// `start` and all that it leads to, where `open` gives the vertices to which one may go on.
    #[inline]
    pub(crate) fn reach<'a>(&self, start: usize, open: impl Fn(usize) -> &'a C) -> C {
        let mut reached = C::only(start);
        if self.sets.is_empty() {
            let mut waiting = vec![start];
            while let Some(vertex) = waiting.pop() {
                for next in self.lists[vertex].iter().map(|&next| next as usize) {
                    if open(vertex).contains(next) && !reached.contains(next) {
                        reached.insert(next);
                        waiting.push(next);
                    }
                }
            }
            return reached;
        }
        let mut newest = reached.clone();
        while !newest.is_empty() {
            let step = |all: C, vertex: usize| all.or(&self.sets[vertex].and(open(vertex)));
            newest = newest.cells().fold(C::default(), step).without(&reached);
            reached = reached.or(&newest);
        }
        reached
    }
}
