//! Breadth-first search of a graph as it is shown, along every edge that it ever had.

use upstar_games::rules::diagram::Network;

/// The neighbours of each vertex.
pub(super) struct Walks(Vec<Vec<usize>>);

/// A vertex that a walk has come to.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub(super) vertex: usize,
    pub(super) distance: usize,
    /// The vertex that it was reached from. The start has none.
    pub(super) from: Option<usize>,
}

impl Walks {
    pub(super) fn new(network: &Network) -> Self {
        let mut lists = vec![Vec::new(); network.vertices.len()];
        for [a, b] in network.edges.iter().map(|edge| edge.ends) {
            lists[a].push(b);
            lists[b].push(a);
        }
        Self(lists)
    }

    /// The vertices in the order in which they are met.
    pub(super) fn starting_at(&self, start: usize) -> Vec<Visit> {
        let mut met = vec![Visit { vertex: start, distance: 0, from: None }];
        let (mut is_met, mut next) = (vec![false; self.0.len()], 0);
        is_met[start] = true;
        while let Some(&Visit { vertex, distance, .. }) = met.get(next) {
            for &other in &self.0[vertex] {
                if !std::mem::replace(&mut is_met[other], true) {
                    met.push(Visit { vertex: other, distance: distance + 1, from: Some(vertex) });
                }
            }
            next += 1;
        }
        met
    }

    /// The distance of each vertex from the start, or 0 for one that it is not joined to.
    pub(super) fn distances_from(&self, start: usize) -> Vec<usize> {
        let mut distances = vec![0; self.0.len()];
        self.starting_at(start).iter().for_each(|visit| distances[visit.vertex] = visit.distance);
        distances
    }

    /// The vertices of each connected piece, in ascending order.
    pub(super) fn components(&self) -> Vec<Vec<usize>> {
        let mut components = Vec::<Vec<usize>>::new();
        for start in 0..self.0.len() {
            if !components.iter().any(|component| component.binary_search(&start).is_ok()) {
                let mut members =
                    Vec::from_iter(self.starting_at(start).iter().map(|visit| visit.vertex));
                members.sort_unstable();
                components.push(members);
            }
        }
        components
    }
}
