//! The named families of graphs. Vertices are numbered from 0, as networkx numbers them.

use std::fmt::Write;

use upstar_base::Limits;

use super::{ReadError, filled, pace};
use crate::rules::TextError;

/// The most vertices of a member, and the most edges.
const LARGEST: usize = 10_000_000;

/// One member of a family, by its parameters.
#[derive(Clone, Copy)]
pub enum Family {
    Path(usize),
    Cycle(usize),
    Complete(usize),
    CompleteBipartite(usize, usize),
    /// Vertex 0 is the hub, and is counted.
    Wheel(usize),
    Hypercube(usize),
    /// Row by row.
    Grid(usize, usize),
    Queen(usize),
    /// The outer cycle comes first.
    Petersen(usize, usize),
}

impl Family {
    /// The graph in our own notation.
    pub fn text(self, limits: &Limits) -> Result<String, ReadError> {
        let too_large = || {
            let help = format!("a named graph has at most {LARGEST} vertices, and as many edges");
            TextError::new("the graph is too large", help)
        };
        let order = self.order().filter(|&order| order <= LARGEST).ok_or_else(too_large)?;
        let (mut text, mut is_written, mut count) =
            (String::new(), filled(false, order, limits)?, 0);
        for vertex in 0..order {
            let mut later = self.neighbours(vertex);
            later.retain(|&other| other > vertex || matches!(self, Self::Cycle(1)));
            later.sort_unstable();
            later.dedup();
            if later.is_empty() && !is_written[vertex] {
                write!(text, "{vertex} ").expect("a string takes any text");
            }
            for other in later {
                pace(count, limits)?;
                (is_written[other], count) = (true, count + 1);
                write!(text, "{vertex}-{other} ").expect("a string takes any text");
            }
            if count > LARGEST {
                return Err(too_large().into());
            }
        }
        text.pop();
        Ok(text)
    }

    fn order(self) -> Option<usize> {
        match self {
            Self::Path(n) | Self::Cycle(n) | Self::Complete(n) | Self::Wheel(n) => Some(n),
            Self::CompleteBipartite(m, n) => m.checked_add(n),
            Self::Hypercube(dimension) => 1usize.checked_shl(dimension.try_into().ok()?),
            Self::Grid(rows, columns) => rows.checked_mul(columns),
            Self::Queen(n) => n.checked_mul(n),
            Self::Petersen(n, _) => n.checked_mul(2),
        }
    }

    /// All the neighbours that come after a vertex, and perhaps some others.
    fn neighbours(self, vertex: usize) -> Vec<usize> {
        let in_cycle = |place: usize, length: usize, step: usize, first: usize| {
            [step % length, length - step % length]
                .map(|step| first + (place + step) % length)
                .to_vec()
        };
        match self {
            Self::Path(n) => Self::Grid(1, n).neighbours(vertex),
            Self::Cycle(n) => in_cycle(vertex, n, 1, 0),
            Self::Complete(n) => (vertex..n).collect(),
            Self::CompleteBipartite(m, n) => (m..m + n).take_while(|_| vertex < m).collect(),
            Self::Wheel(n) if vertex == 0 => (1..n).collect(),
            Self::Wheel(n) => in_cycle(vertex - 1, n - 1, 1, 1),
            Self::Hypercube(dimension) => (0..dimension).map(|bit| vertex ^ 1 << bit).collect(),
            Self::Grid(rows, columns) => {
                let right = (vertex % columns + 1 < columns).then_some(vertex + 1);
                right
                    .into_iter()
                    .chain((vertex / columns + 1 < rows).then_some(vertex + columns))
                    .collect()
            }
            Self::Queen(n) => {
                let (row, column) = (vertex / n, vertex % n);
                let below = (1..n - row).flat_map(|down| {
                    let columns = [column.wrapping_sub(down), column, column + down].into_iter();
                    columns
                        .filter(|&column| column < n)
                        .map(move |column| (row + down) * n + column)
                });
                (vertex..(row + 1) * n).chain(below).collect()
            }
            Self::Petersen(n, _) if vertex < n => {
                [in_cycle(vertex, n, 1, 0), vec![vertex + n]].concat()
            }
            Self::Petersen(n, step) => in_cycle(vertex - n, n, step, n),
        }
    }
}
