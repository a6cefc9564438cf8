//! Smith's values of impartial loopy games (Winning Ways, chapter 12).

use std::collections::{BTreeSet, VecDeque};
use std::fmt;

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_value::{Fate, Player, PrintStyle, Store};

use crate::FollowerGraph;

/// The value of an impartial game in which play may go round a cycle.
///
/// It prints as a nimber, or like `∞{0,2}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum SmithValue {
    /// The game is this Nim heap in every sum.
    Finite(UBig),
    /// It is no Nim heap, but has moves to just these. A sum with it is never a loss.
    Infinite(BTreeSet<UBig>),
}

impl SmithValue {
    /// The value of the sum of two games.
    #[must_use]
    pub fn plus(&self, other: &Self) -> Self {
        match (self, other) {
            (Self::Finite(a), Self::Finite(b)) => Self::Finite(a ^ b),
            (Self::Finite(a), Self::Infinite(exits)) | (Self::Infinite(exits), Self::Finite(a)) => {
                Self::Infinite(exits.iter().map(|exit| exit ^ a).collect())
            }
            _ => Self::Infinite(BTreeSet::new()),
        }
    }

    /// How the player who moves first fares.
    pub fn fate(&self) -> Fate {
        match self {
            Self::Finite(star) => (!star.is_zero()).into(),
            Self::Infinite(exits) if exits.contains(&UBig::ZERO) => Fate::Win,
            Self::Infinite(_) => Fate::Draw,
        }
    }
}

impl fmt::Display for SmithValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(star) if star.is_zero() => f.write_str("0"),
            Self::Finite(star) => f.write_str(&PrintStyle::Text.star(star)),
            Self::Infinite(exits) if exits.is_empty() => f.write_str("∞"),
            Self::Infinite(exits) => {
                write!(f, "∞{{{}}}", Vec::from_iter(exits.iter().map(UBig::to_string)).join(","))
            }
        }
    }
}

/// For each vertex of an impartial graph that is a Nim heap, its size and its *rank*.
///
/// A move from there to a larger or an infinite value can be answered by one back to the same size, at a
/// lower rank. So a winner who makes first the sizes and then the ranks least will end the game.
pub struct SmithLabels(Vec<Option<(u64, u32)>>);

impl SmithLabels {
    /// It takes time linear in the arcs for each nim-value. The leaves must be nimbers.
    pub fn new(graph: &FollowerGraph, store: &mut Store) -> Result<Self, Stop> {
        let heads = |vertex: usize| {
            graph.heads(vertex as u32, Player::Left).iter().map(|&head| head as usize)
        };
        let all = 0..graph.vertices() as usize;
        let (mut labels, mut tails) = (vec![None; all.len()], vec![Vec::new(); all.len()]);
        for vertex in all.clone() {
            heads(vertex).for_each(|head| tails[head].push(vertex as u32));
            if let Some(star) =
                graph.value_at(vertex as u32).and_then(|value| store.as_nimber(value))
            {
                labels[vertex] = Some((star.try_into().map_err(|_| Stop::TooLarge)?, 0));
            }
        }
        // The vertices that have moves to all the sizes so far, and no label.
        let mut is_open = Vec::from_iter(labels.iter().map(Option::is_none));
        for size in 0.. {
            if !is_open.contains(&true) {
                break;
            }
            // A vertex is *answered* if it is smaller than `size`, or has a move to that.
            let mut is_answered = Vec::from_iter(
                labels.iter().map(|label| label.is_some_and(|(own, _)| own != size)),
            );
            let mut unanswered = Vec::from_iter(
                all.clone().map(|vertex| heads(vertex).filter(|&head| !is_answered[head]).count()),
            );
            let is_ready = |&vertex: &usize| {
                is_open[vertex] && unanswered[vertex] == 0 || labels[vertex] == Some((size, 0))
            };
            let mut ready =
                VecDeque::from_iter(all.clone().filter(is_ready).map(|vertex| (vertex, 0)));
            store.spend(all.len() as u64)?;
            while let Some((vertex, rank)) = ready.pop_front() {
                (labels[vertex], is_open[vertex]) = (Some((size, rank)), false);
                for tail in tails[vertex].iter().map(|&tail| tail as usize) {
                    if std::mem::replace(&mut is_answered[tail], true) {
                        continue;
                    }
                    store.spend(tails[tail].len() as u64)?;
                    for before in tails[tail].iter().map(|&before| before as usize) {
                        unanswered[before] -= 1;
                        if is_open[before] && unanswered[before] == 0 {
                            ready.push_back((before, rank + 1));
                        }
                    }
                }
            }
            all.clone().for_each(|vertex| is_open[vertex] &= is_answered[vertex]);
        }
        Ok(Self(labels))
    }

    /// The size and the rank, unless the value is infinite.
    pub fn label(&self, vertex: u32) -> Option<(u64, u32)> {
        self.0[vertex as usize]
    }

    pub fn value(&self, graph: &FollowerGraph, vertex: u32) -> SmithValue {
        let size = |&vertex: &u32| self.label(vertex).map(|(size, _)| UBig::from(size));
        let exits = || graph.heads(vertex, Player::Left).iter().filter_map(size).collect();
        size(&vertex).map_or_else(|| SmithValue::Infinite(exits()), SmithValue::Finite)
    }
}
