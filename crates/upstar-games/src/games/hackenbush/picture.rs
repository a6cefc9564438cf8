//! The shape of a Hackenbush picture: what stands, and what hangs on what.

use dashu_int::UBig;
use smallvec::{SmallVec, smallvec};
use upstar_base::{Error, Limits, Stop};
use upstar_value::Player;

use crate::rules::graph::{Graph, Lists, filled, pace};
use crate::rules::{Cells, TextError};

const UNSEEN: u32 = u32::MAX;

pub(super) struct GroundedGraph {
    pub(super) graph: Graph,
    pub(super) is_stalk: bool,
    pub(super) ground: usize,
    /// The edges at each vertex, each with its other end.
    edges_at: Lists<[u32; 2]>,
}

/// An edge as a depth-first walk from the ground meets it. The ground is place 0, and the top of
/// branch `i` is place `i + 1`.
#[derive(Clone, Copy)]
pub(super) struct Met {
    pub(super) edge: u32,
    /// The place from which the walk met it.
    pub(super) from: u32,
}

/// A depth-first spanning tree, and the other edges.
pub(super) struct Walk {
    pub(super) branches: Vec<Met>,
    /// Each other edge, with the place to which it goes back. That is on the way to the ground.
    pub(super) returns: Vec<(Met, u32)>,
}

impl GroundedGraph {
    pub(super) fn new(graph: Graph, is_stalk: bool, limits: &Limits) -> Result<Self, Error> {
        let help = "the ground is vertex `0`, as in `0-1:b 1-2:r`; a stalk is written `brrg`";
        let ground = graph.find("0").ok_or(TextError::new("the picture has no ground", help))?;
        let ends = (0..).zip(&graph.edges).flat_map(|(edge, &[a, b])| {
            [(a, [edge, b]), (b, [edge, a])].into_iter().take(1 + usize::from(a != b))
        });
        Ok(Self { edges_at: Lists::new(graph.order(), ends, limits)?, graph, is_stalk, ground })
    }

    /// Those of the edges that reach the ground.
    pub(super) fn standing(&self, edges: &UBig) -> UBig {
        self.spread(self.ground, edges)
    }

    /// The parts of a position that meet only at the ground.
    pub(super) fn plants(&self, mut edges: UBig) -> impl Iterator<Item = UBig> {
        self.edges_at[self.ground].iter().filter_map(move |&[edge, top]| {
            let plant = match (edges.contains(edge as usize), top as usize) {
                (false, _) => return None,
                (true, top) if top == self.ground => UBig::only(edge as usize),
                (true, top) => self.spread(top, &edges),
            };
            edges = edges.xor(&plant);
            Some(plant)
        })
    }

    /// Those of the edges that can be reached from `start` without passing through the ground.
    fn spread(&self, start: usize, edges: &UBig) -> UBig {
        let (mut reached, mut seen) = (UBig::ZERO, UBig::of([start, self.ground]));
        let mut waiting: SmallVec<[u32; 32]> = smallvec![start as u32];
        while let Some(vertex) = waiting.pop() {
            for &[edge, next] in &self.edges_at[vertex as usize] {
                if edges.contains(edge as usize) {
                    reached.insert(edge as usize);
                    if !seen.contains(next as usize) {
                        seen.insert(next as usize);
                        waiting.push(next);
                    }
                }
            }
        }
        reached
    }

    /// The ground, and the ends of the edges.
    pub(super) fn vertices(&self, edges: &UBig) -> UBig {
        UBig::of(edges.clone().cells().flat_map(|edge| self.graph.ends(edge)).chain([self.ground]))
    }

    pub(super) fn is_tree(&self, standing: &UBig) -> bool {
        self.vertices(standing).len() == standing.len() + 1
    }

    pub(super) fn walk(&self, edges: &UBig, limits: &Limits) -> Result<Walk, Stop> {
        let mut walk = Walk { branches: Vec::new(), returns: Vec::new() };
        let mut places = filled(UNSEEN, self.graph.order(), limits)?;
        places[self.ground] = 0;
        let mut path = vec![(0, UNSEEN, self.edges_at[self.ground].iter())];
        for turn in 0.. {
            pace(turn, limits)?;
            let Some((from, came_by, onward)) = path.last_mut() else { break };
            let Some(&[edge, next]) = onward.next() else {
                path.pop();
                continue;
            };
            if edge == *came_by || !edges.contains(edge as usize) {
                continue;
            }
            let (met, place) = (Met { edge, from: *from }, &mut places[next as usize]);
            if *place == UNSEEN {
                walk.branches.push(met);
                *place = walk.branches.len() as u32;
                path.push((*place, edge, self.edges_at[next as usize].iter()));
            } else if *place <= met.from {
                walk.returns.push((met, *place));
            }
        }
        Ok(walk)
    }
}

impl Walk {
    /// Each branch with the places of its top and its foot, and before all that it carries.
    pub(super) fn upward(&self) -> impl DoubleEndedIterator<Item = (usize, usize, usize)> {
        let places = |(index, branch): (usize, &Met)| {
            (branch.edge as usize, index + 1, branch.from as usize)
        };
        self.branches.iter().enumerate().map(places)
    }

    pub(super) fn places(&self) -> usize {
        self.branches.len() + 1
    }
}

pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | '\u{feff}')
}

pub(super) fn colours(stalk: &str) -> Result<Vec<Option<Player>>, TextError> {
    let letters = stalk.char_indices().filter(|&(_, letter)| !is_blank(letter));
    let colour = |(at, letter): (usize, char)| match letter.to_ascii_lowercase() {
        // CGSuite writes `l`, `r` and `e`, for Left, Right and either.
        'b' | 'l' => Ok(Some(Player::Left)),
        'r' => Ok(Some(Player::Right)),
        'g' | 'e' => Ok(None),
        _ => {
            let help = "a stalk has `b` for Left, `r` for Right and `g` for both, as in `brrg`";
            let error = TextError::new(format!("`{letter}` is not a colour"), help);
            Err(error.at(at..at + letter.len_utf8()))
        }
    };
    letters.map(colour).collect()
}
