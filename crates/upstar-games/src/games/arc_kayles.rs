//! Arc Kayles: a move removes an edge with its two ends.

use upstar_base::{Limits, Stop};
use upstar_value::Player;

use crate::rules::graph::{Graph, Neighbours};
use crate::rules::{Cells, Diagram, Extent, Game, MoveName, Ruleset};

/// A position is the set of vertices that are left.
pub struct ArcKayles<C> {
    graph: Graph,
    neighbours: Neighbours<C>,
}

impl<C: Cells> ArcKayles<C> {
    pub fn new(graph: Graph, limits: &Limits) -> Result<(Self, C), Stop> {
        let all = C::of(0..graph.order());
        Ok((Self { neighbours: Neighbours::new(&graph, limits)?, graph }, all))
    }
}

impl<C: Cells> Ruleset for ArcKayles<C> {
    type Position = C;

    fn options(&self, left: &C, _: Player) -> impl IntoIterator<Item = C> {
        left.clone().cells().flat_map(move |high| {
            let lows = self.neighbours.of(high).and(left).cells();
            let rest = left.xor(&C::only(high));
            lows.take_while(move |&low| low <= high).map(move |low| rest.without(&C::only(low)))
        })
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn split(&self, mut left: C) -> impl IntoIterator<Item = C> {
        let parts = std::iter::from_fn(move || {
            let first = left.first()?;
            let part = self.neighbours.reach(first, |_| &left);
            left = left.xor(&part);
            Some(self.neighbours.of(first).meets(&part).then_some(part))
        });
        parts.flatten()
    }

    fn size(&self, left: &C) -> usize {
        left.len()
    }
}

impl<C: Cells> Game for ArcKayles<C> {
    const IS_UNDIRECTED: bool = true;

    fn spell(&self, left: &C) -> String {
        let edges = self.graph.edges_among(|vertex| left.contains(vertex)).map(|it| (it, None));
        let vertices = left.clone().cells().map(|vertex| (vertex, None));
        format!("arc_kayles(\"{}\")", self.graph.write(edges, vertices))
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.graph.extent()
    }

    fn name_move(&self, from: &C, to: &C, _: Player) -> MoveName {
        let gone = from.xor(to);
        let is_move = |edge: &usize| C::of(self.graph.ends(*edge)) == gone;
        let edge = self.graph.edges_among(|vertex| gone.contains(vertex)).find(is_move);
        let code = self.graph.write(edge.map(|edge| (edge, None)), []);
        MoveName { words: format!("remove the edge {code}"), code }
    }

    fn diagram(&self, left: &C) -> Diagram {
        Diagram::network(&self.graph, |it| it.keep(|vertex| left.contains(vertex)))
    }
}
