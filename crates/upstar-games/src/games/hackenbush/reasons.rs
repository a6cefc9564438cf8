//! The closed forms, told edge by edge.

use dashu_int::UBig;
use upstar_base::{Limits, Stop};

use super::green::Fused;
use super::{Hackenbush, trees};
use crate::rules::Cells;
use crate::rules::reason::{MOST_ROWS, Reason, brief, joined};

impl Hackenbush {
    /// The edges must have a closed form.
    pub(super) fn value_reasons(&self, edges: &UBig, limits: &Limits) -> Result<Vec<Reason>, Stop> {
        Ok(if self.is_green(edges) && self.picture.is_stalk {
            vec!["A green stalk can be cut to any lower height, like a Nim heap.".into()]
        } else if self.is_green(edges) {
            let fused = Fused::new(&self.picture, edges, limits)?;
            self.fusion(&fused).into_iter().chain(self.colon(&fused)).collect()
        } else if self.owned.iter().any(|owned| owned.and(edges) == *edges) {
            vec!["One player owns every edge, and can cut them one at a time from the top.".into()]
        } else if self.is_blue_red(edges) {
            vec![self.blue_red(edges, limits)?]
        } else {
            let text = "By the colon principle, an edge of a tree that carries x is worth the ordinal \
                sum 1:x if it is blue, -1:x if red and *:x if green. Branches that meet add up.";
            vec![text.into()]
        })
    }

    pub(super) fn edge_name(&self, edge: usize) -> String {
        self.picture.graph.write([(edge, self.owner(edge))], [])
    }

    /// The knots that the cycles are fused into, if there are any.
    fn fusion(&self, fused: &Fused) -> Option<Reason> {
        let (graph, knots) = (&self.picture.graph, fused.knots());
        let (mut vertices, mut loops) = (vec![self.picture.ground], vec![0usize; knots.len()]);
        for (edge, top, foot) in fused.walk.upward() {
            let [a, b] = graph.ends(edge);
            vertices.push(if a == vertices[foot] { b } else { a });
            loops[knots[top] as usize] += usize::from(!fused.is_bridged[top]);
        }
        fused.walk.returns.iter().for_each(|&(_, to)| loops[knots[to as usize] as usize] += 1);
        let rows = (0..knots.len()).filter(|&knot| loops[knot] > 0).map(|knot| {
            let places = (knot..knots.len()).filter(|&place| knots[place] as usize == knot);
            let names = joined(places.map(|place| graph.name(vertices[place])), ", ");
            [names, loops[knot].to_string(), ["0", "*"][loops[knot] % 2].into()]
        });
        let text = "By the fusion principle, the vertices of a green cycle may be fused into one. Its \
            edges become loops, each worth *, which cancel in pairs. What is left is a tree.";
        let headings = ["vertices fused", "loops", "worth"];
        (!fused.walk.returns.is_empty()).then(|| Reason::from(text).with_table(headings, rows))
    }

    /// The bridges, from the top down.
    fn colon(&self, fused: &Fused) -> Option<Reason> {
        let star = |n: u32| if n < 2 { ["0", "*"][n as usize].into() } else { format!("*{n}") };
        let mut bridges =
            fused.walk.upward().rev().filter(|&(_, top, _)| fused.is_bridged[top]).peekable();
        bridges.peek()?;
        let rows = bridges.map(|(edge, top, _)| {
            [self.edge_name(edge), star(fused.stars[top]), star(fused.stars[top] + 1)]
        });
        let text = "By the colon principle, a green edge that carries *n is worth *(n+1), and whatever \
            meets at a vertex adds up as in Nim. Work down from the top to the ground.";
        Some(Reason::from(text).with_table(["edge", "carries", "worth"], rows))
    }

    fn blue_red(&self, edges: &UBig, limits: &Limits) -> Result<Reason, Stop> {
        let mut rows = Vec::new();
        trees::traced_number(
            self,
            &self.picture.walk(edges, limits)?,
            limits,
            |edge, load, worth| {
                if rows.len() <= MOST_ROWS {
                    rows.push([self.edge_name(edge), brief(load), brief(worth)]);
                }
            },
        )?;
        let text = "A blue-red tree is a number. By the colon principle, a blue edge that carries x is \
            worth (x + n) / 2^(n-1), for the least positive n that makes x + n at least 1. Red is the \
            mirror image, and branches that meet add up. Work down from the top.";
        Ok(Reason::from(text).with_table(["edge", "carries", "worth"], rows))
    }
}
