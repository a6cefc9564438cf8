//! What the engine itself does to say who wins.

use serde::Serialize;

use crate::limits::Stop;
use crate::position::{Engine, Method, Part, Position};
use crate::value::Player;

/// The work of finding the outcome, with no winning move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Work {
    /// In which sense the position was solved.
    pub method: Method,
    /// The nim-values of heaps that were added to a nim-sum.
    pub xors: u64,
    /// The heaps that were divided by a period.
    pub divisions: u64,
    /// The heaps whose nim-values were tabulated.
    pub mexes: u64,
    /// The edges that Hackenbush's fusion and colon principles read.
    pub edges: u64,
    /// The positions that a search expanded.
    pub nodes: u64,
    /// The quantities that these grow in step with.
    pub linear_in: Vec<&'static str>,
}

impl Work {
    /// Solves the position, and counts.
    pub(super) fn of(position: &Position, engine: &mut Engine) -> Result<Self, Stop> {
        let (mut xors, mut divisions, mut mexes) = (0, 0, 0);
        for part in &position.0 {
            let Part::Heaps(heaps) = part else { continue };
            xors += heaps.sizes.len() as u64;
            if let Some(largest) = heaps.sizes.last().filter(|_| !heaps.rules.is_nim()) {
                let sequence = engine.sequences.of(&heaps.rules);
                sequence.value(largest, engine.store.limits())?;
                let last = sequence.last_heap();
                divisions += heaps.sizes.iter().filter(|&size| *size > last.into()).count() as u64;
                mexes += last;
            }
        }
        let before = (engine.store.nodes(), engine.store.edges_read());
        let mut method = position.decide(Player::Left, engine)?.method;
        if !position.is_impartial(&engine.store) {
            method = method.or_dearer(position.decide(Player::Right, engine)?.method);
        }
        let (nodes, edges) =
            (engine.store.nodes() - before.0, engine.store.edges_read() - before.1);
        let terms = [
            (xors, "the digits"),
            (mexes, "the options of the heaps that are tabulated, at most"),
            (edges * u64::from(nodes == 0), "the edges"),
            (nodes, "the moves from the nodes, apart from arithmetic on values"),
        ];
        let linear_in = terms.into_iter().filter(|term| term.0 > 0).map(|term| term.1).collect();
        Ok(Self { method, xors, divisions, mexes, edges, nodes, linear_in })
    }
}
