//! Maximum matchings, by Edmonds's blossom algorithm.
//!
//! From each unmatched vertex a tree of alternating paths is grown. A path to another unmatched
//! vertex enlarges the matching. A tree that finds none is never touched again, and its outer
//! vertices are exactly those that some maximum matching leaves out (Gallai and Edmonds).

use upstar_base::{Limits, Stop};

use super::{Lists, filled, pace};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Parity {
    Unreached,
    /// An alternating path of even length leads from the root to it.
    Outer,
    Inner,
    /// It is not in the subgraph, or is in a tree that has failed.
    Closed,
}

#[derive(Clone, Copy)]
struct TreeVertex {
    label: Parity,
    mate: u32,
    /// The next vertex toward the root, by an edge that is not in the matching.
    parent: u32,
    /// It leads to the base of the vertex's blossom, as in a union–find structure.
    base: u32,
    /// The last search for a common ancestor that passed here.
    visit: usize,
}

/// The vertices of a subgraph that some maximum matching of it leaves out.
pub(super) fn inessential(
    neighbours: &Lists<u32>,
    subgraph: impl Iterator<Item = usize> + Clone,
    limits: &Limits,
) -> Result<Vec<usize>, Stop> {
    let closed =
        TreeVertex { label: Parity::Closed, mate: NONE, parent: NONE, base: NONE, visit: 0 };
    let mut vertices = filled(closed, neighbours.vertices(), limits)?;
    subgraph.clone().for_each(|vertex| vertices[vertex].label = Parity::Unreached);
    let mut tree = AlternatingTree { vertices, outer: Vec::new(), reached: Vec::new(), steps: 0 };
    let mut left_out = Vec::new();
    for root in subgraph {
        if tree.vertices[root].mate == NONE {
            let has_grown = tree.augments(root as u32, neighbours, limits)?;
            left_out.extend(tree.outer.drain(..).filter(|_| !has_grown).map(|v| v as usize));
            for vertex in tree.reached.drain(..) {
                tree.vertices[vertex as usize].label =
                    if has_grown { Parity::Unreached } else { Parity::Closed };
            }
        }
    }
    Ok(left_out)
}

struct AlternatingTree {
    vertices: Vec<TreeVertex>,
    /// In the order in which their edges are looked at.
    outer: Vec<u32>,
    reached: Vec<u32>,
    steps: usize,
}

impl AlternatingTree {
    fn at(&mut self, vertex: u32) -> &mut TreeVertex {
        &mut self.vertices[vertex as usize]
    }

    /// Whether a path from the root has enlarged the matching.
    fn augments(
        &mut self,
        root: u32,
        neighbours: &Lists<u32>,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        self.reach(root, Parity::Outer, NONE);
        let mut next = 0;
        while let Some(&from) = self.outer.get(next) {
            next += 1;
            for &to in &neighbours[from as usize] {
                self.steps += 1;
                pace(self.steps, limits)?;
                let TreeVertex { label, mate, .. } = *self.at(to);
                if label == Parity::Unreached {
                    self.reach(to, Parity::Inner, from);
                    if mate == NONE {
                        self.flip_path(to);
                        return Ok(true);
                    }
                    self.reach(mate, Parity::Outer, NONE);
                } else if label == Parity::Outer && self.base(from) != self.base(to) {
                    let base = self.common_base(from, to);
                    self.shrink(from, to, base);
                    self.shrink(to, from, base);
                }
            }
        }
        Ok(false)
    }

    fn reach(&mut self, vertex: u32, label: Parity, parent: u32) {
        *self.at(vertex) = TreeVertex { label, parent, base: vertex, ..*self.at(vertex) };
        self.reached.push(vertex);
        self.outer.extend((label == Parity::Outer).then_some(vertex));
    }

    /// Exchanges matched and unmatched edges on the path from `end` to the root.
    fn flip_path(&mut self, mut end: u32) {
        while end != NONE {
            let parent = self.at(end).parent;
            self.at(end).mate = parent;
            end = std::mem::replace(&mut self.at(parent).mate, end);
        }
    }

    fn base(&mut self, mut vertex: u32) -> u32 {
        while self.at(vertex).base != vertex {
            let above = self.at(vertex).base;
            self.at(vertex).base = self.at(above).base;
            vertex = above;
        }
        vertex
    }

    /// The first blossom that the paths from two outer vertices to the root share.
    fn common_base(&mut self, mut one: u32, mut other: u32) -> u32 {
        loop {
            if one != NONE {
                let (base, steps) = (self.base(one), self.steps);
                if std::mem::replace(&mut self.at(base).visit, steps) == steps {
                    return base;
                }
                let mate = self.at(base).mate;
                one = if mate == NONE { NONE } else { self.at(mate).parent };
            }
            std::mem::swap(&mut one, &mut other);
        }
    }

    /// Takes one side of an odd cycle into the blossom at `base`. Its vertices become outer, since
    /// the other way round the cycle, by the edge to `across`, is even.
    fn shrink(&mut self, mut vertex: u32, mut across: u32, base: u32) {
        while self.base(vertex) != base {
            self.at(vertex).parent = across;
            across = self.at(vertex).mate;
            if std::mem::replace(&mut self.at(across).label, Parity::Outer) == Parity::Inner {
                self.outer.push(across);
            }
            for member in [vertex, across] {
                if self.at(member).base == member {
                    self.at(member).base = base;
                }
            }
            vertex = self.at(across).parent;
        }
    }
}
