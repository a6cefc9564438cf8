//! What the engine itself does to say who wins.

use std::fmt;

use serde::Serialize;
use upstar_base::Stop;
use upstar_value::Player;

use super::survey::QUICK_STEPS;
use crate::engine::{Engine, Method, Sum};

/// The work of finding the outcome, with no winning move, by an engine that knows nothing yet.
/// [Example](crate::cost).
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
    /// The parts, other than heaps, that a theorem settled with no search.
    pub theorems: u64,
    /// The positions that a search expanded.
    pub nodes: u64,
    /// The quantities that the work grows in step with, where that is known.
    pub linear_in: Vec<Quantity>,
}

/// Something that work can be linear in. It prints as a phrase. [Example](crate::cost).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Quantity {
    /// The binary digits of the heaps.
    Digits,
    /// The options of the heaps that are tabulated. The work may be less.
    Options,
    /// The edges of the graphs.
    Edges,
    /// The moves from the nodes that are expanded. Arithmetic on values comes on top.
    Moves,
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Digits => "the digits",
            Self::Options => "the options of the heaps that are tabulated, at most",
            Self::Edges => "the edges",
            Self::Moves => "the moves from the nodes, apart from arithmetic on values",
        })
    }
}

impl Work {
    pub(super) fn of(position: &Sum, engine: &Engine) -> Result<Self, Stop> {
        let (position, mut engine) = position.afresh(engine)?;
        Self::count(&position, &mut engine)
    }

    /// The work, if it takes only a moment.
    pub(super) fn if_quick(position: &Sum, engine: &Engine) -> Result<Option<Self>, Stop> {
        let (position, mut engine) = position.afresh(engine)?;
        if !position.has_quick_heaps(&mut engine) {
            return Ok(None);
        }
        engine.sequences.clear();
        engine.attempt(QUICK_STEPS, |engine| Self::count(&position, engine))
    }

    /// Solves the position in an engine that has done nothing else.
    fn count(position: &Sum, engine: &mut Engine) -> Result<Self, Stop> {
        let (mut xors, mut divisions, mut mexes) = (0, 0, 0);
        for heaps in position.heaps() {
            xors += heaps.sizes.len() as u64;
            if let Some(largest) = heaps.sizes.last().filter(|_| !heaps.rules.is_nim()) {
                let sequence = engine.sequences.of(&heaps.rules);
                sequence.value(largest, engine.store.limits())?;
                let last = sequence.last_heap();
                divisions += heaps.sizes.iter().filter(|&size| *size > last.into()).count() as u64;
                mexes += last;
            }
        }
        let mut method = position.decide(Player::Left, engine)?.method;
        if !position.is_impartial(&engine.store) {
            method = method.or_dearer(position.decide(Player::Right, engine)?.method);
        }
        let (nodes, edges) = (engine.store.nodes(), engine.store.edges_read());
        let mut theorems = 0;
        for game in position.games().filter(|_| method != Method::Search) {
            theorems += u64::from(!game.position.may_loop() && !engine.needed_search(game)?);
        }
        let terms = [
            (xors, Quantity::Digits),
            (mexes, Quantity::Options),
            (edges * u64::from(nodes == 0), Quantity::Edges),
            (nodes, Quantity::Moves),
        ];
        let linear_in = terms.into_iter().filter(|term| term.0 > 0).map(|term| term.1).collect();
        Ok(Self { method, xors, divisions, mexes, edges, theorems, nodes, linear_in })
    }
}
