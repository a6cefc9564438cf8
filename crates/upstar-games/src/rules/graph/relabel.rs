//! A key for a connected subgraph that does not depend on where in its graph it lies.
//!
//! Colour refinement tells the vertices apart, as far as a few rounds can. A breadth-first walk then
//! numbers them by their colours, and the key is the adjacency matrix in that numbering. So equal
//! keys mean isomorphic graphs, though some isomorphic graphs get different keys.

use upstar_search::KeyWords;

use super::Neighbours;
use crate::rules::Cells;

const ROUNDS: usize = 3;
/// No key is made that would be longer than this, in bits for each edge.
const MOST_BITS_PER_EDGE: usize = 256;

/// What an alias is a position of. Checkpoints store these numbers.
#[derive(Clone, Copy)]
pub(crate) enum Aliased {
    Col = 1,
    Snort = 2,
    NodeKayles = 3,
    ArcKayles = 4,
}

/// One subgraph, with its vertices numbered in their order. The lists are kept for the next.
#[derive(Default)]
pub(crate) struct Subgraph {
    /// By the number that a vertex has in the whole graph.
    local: Vec<u32>,
    /// Where each vertex's neighbours end in `neighbours`.
    ends: Vec<u32>,
    neighbours: Vec<u32>,
    marks: Vec<u8>,
    colours: [Vec<u64>; 2],
    order: Vec<u32>,
    labels: Vec<u32>,
}

impl Subgraph {
    /// Takes some vertices of a graph, each with a mark below 4, and the edges between them that
    /// `matter`. Those must connect them. Loops are left out.
    #[inline]
    pub(crate) fn take<C: Cells>(
        &mut self,
        graph: &Neighbours<C>,
        vertices: &C,
        mark: impl Fn(usize) -> u8,
        matter: impl Fn(u8, u8) -> bool,
    ) -> &mut Self {
        self.local.resize(self.local.len().max(vertices.end()), 0);
        self.marks.clear();
        for (vertex, number) in vertices.clone().cells().zip(0..) {
            self.local[vertex] = number;
            self.marks.push(mark(vertex));
        }
        self.ends.clear();
        self.neighbours.clear();
        for (vertex, &own) in vertices.clone().cells().zip(&self.marks) {
            graph.each_within(vertex, vertices, |next| {
                if next != vertex && matter(own, self.marks[self.local[next] as usize]) {
                    self.neighbours.push(self.local[next]);
                }
            });
            self.ends.push(self.neighbours.len() as u32);
        }
        self
    }

    /// The number of vertices, if they form a path and none is marked.
    pub(crate) fn as_path(&self) -> Option<usize> {
        let count = self.ends.len();
        let is_path = self.neighbours.len() + 2 == 2 * count
            && (0..count)
                .all(|vertex| self.around(vertex as u32).len() <= 2 && self.marks[vertex] == 0);
        is_path.then_some(count)
    }

    pub(crate) fn key(&mut self, game: Aliased) -> Option<KeyWords> {
        self.refine();
        let (count, band) = (self.ends.len(), self.walk());
        if count * band > MOST_BITS_PER_EDGE * self.neighbours.len().max(1) {
            return None;
        }
        let (mut key, has_marks) =
            (KeyWords::alias(game as u8), self.marks.iter().any(|&mark| mark != 0));
        // A searched graph has at most 2^14 vertices.
        key.push_bits((count as u64) << 15 | (band as u64) << 1 | u64::from(has_marks), 30);
        for (label, &vertex) in self.order.iter().enumerate() {
            if has_marks {
                key.push_bits(self.marks[vertex as usize].into(), 2);
            }
            // A bit for each earlier vertex within the band, the nearest first.
            for start in (0..band.min(label)).step_by(64) {
                let row = self.around(vertex).iter().fold(0u64, |row, &next| {
                    let back = label.wrapping_sub(self.labels[next as usize] as usize + 1 + start);
                    row | 1u64.unbounded_shl(back.min(64) as u32)
                });
                key.push_bits(row, (band.min(label) - start).min(64) as u32);
            }
        }
        Some(key)
    }

    #[inline(always)]
    fn around(&self, vertex: u32) -> &[u32] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.neighbours[start as usize..self.ends[vertex as usize] as usize]
    }

    /// Gives each vertex a colour that depends only on what is near it. Its degree leads.
    fn refine(&mut self) {
        let [mut colours, mut next] = std::mem::take(&mut self.colours);
        let degree = |vertex| self.around(vertex).len() as u64;
        colours.clear();
        colours.extend(
            (0..).zip(&self.marks).map(|(vertex, &mark)| degree(vertex) << 48 | u64::from(mark)),
        );
        let mix = |colour: u64| (colour ^ colour >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16;
        for _ in 0..ROUNDS {
            colours.iter_mut().for_each(|colour| *colour = mix(*colour));
            next.clear();
            next.extend((0..).zip(&colours).map(|(vertex, &own)| {
                let around = self.around(vertex).iter().map(|&next| colours[next as usize]);
                degree(vertex) << 48 | mix(around.fold(own << 8, u64::wrapping_add))
            }));
            std::mem::swap(&mut colours, &mut next);
        }
        self.colours = [colours, next];
    }

    /// Labels the vertices breadth first, and returns the most by which the ends of an edge differ.
    fn walk(&mut self) -> usize {
        const UNSEEN: u32 = u32::MAX;
        let (mut order, mut labels, colours) =
            (std::mem::take(&mut self.order), std::mem::take(&mut self.labels), &self.colours[0]);
        order.clear();
        order.extend((0..colours.len() as u32).min_by_key(|&vertex| colours[vertex as usize]));
        labels.clear();
        labels.resize(colours.len(), UNSEEN);
        labels[order[0] as usize] = 0;
        let mut band = 0;
        for label in 0..colours.len() {
            let start = order.len();
            let vertex = *order.get(label).expect("the subgraph is connected");
            order.extend(
                self.around(vertex).iter().filter(|&&next| labels[next as usize] == UNSEEN),
            );
            order[start..].sort_unstable_by_key(|&next| (colours[next as usize], next));
            order.dedup();
            (start..order.len()).for_each(|label| labels[order[label] as usize] = label as u32);
            band = band.max(order.len() - 1 - label);
        }
        (self.order, self.labels) = (order, labels);
        band
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use upstar_base::Limits;

    use super::*;
    use crate::rules::graph::Graph;

    const ORDER: usize = 5;

    /// The key of a graph's first component, and its least description under any numbering.
    fn key_and_class(edges: &[[u32; 2]], marks: &[u8]) -> (KeyWords, Vec<u8>) {
        let graph = Graph::undirected(ORDER as u32, edges.iter().copied()).unwrap();
        let (neighbours, all) =
            (Neighbours::<u64>::new(&graph, &Limits::new()).unwrap(), u64::below(ORDER));
        let part = neighbours.reach(0, |_| &all);
        let key = Subgraph::default()
            .take(&neighbours, &part, |vertex| marks[vertex], |_, _| true)
            .key(Aliased::Col);
        let mut orders = vec![Vec::new()];
        for vertex in part.cells() {
            let inserted =
                |order: &Vec<usize>, at| [&order[..at], &[vertex], &order[at..]].concat();
            orders = orders
                .iter()
                .flat_map(|order| (0..=order.len()).map(move |at| inserted(order, at)))
                .collect();
        }
        let entry = |a: usize, b: usize| {
            if a == b { marks[a] } else { neighbours.of(a).contains(b).into() }
        };
        let matrix = |order: &Vec<usize>| {
            order.iter().flat_map(|&a| order.iter().map(move |&b| entry(a, b))).collect()
        };
        (key.unwrap(), orders.iter().map(matrix).min().unwrap())
    }

    proptest! {
        #![proptest_config(upstar_base::seeded(3))]

        #[test]
        fn keys_are_equal_only_for_isomorphic_graphs_and_nearly_always_for_those(
            graphs in prop::collection::vec((prop::collection::vec([0..5u32, 0..5u32], 3..9), prop::collection::vec(prop::sample::select(vec![0, 0, 0, 0, 0, 0, 1, 2]), ORDER)), 300),
        ) {
            let found = Vec::from_iter(graphs.iter().map(|(edges, marks)| key_and_class(edges, marks)));
            let pairs = || found.iter().flat_map(|a| found.iter().map(move |b| (a.0 == b.0, a.1 == b.1)));
            prop_assert!(pairs().all(|(has_same_key, is_isomorphic)| is_isomorphic || !has_same_key));
            prop_assert!(100 * pairs().filter(|pair| pair.0).count() >= 99 * pairs().filter(|pair| pair.1).count());
        }
    }
}
