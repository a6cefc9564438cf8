//! Graphs of games before they are simplified, and their strongly connected components.

use std::hash::Hash;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};
use upstar_base::Stop;
use upstar_value::Player;

use crate::Node;
use crate::node::NodeOptions;

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Link {
    /// Another vertex of the same graph.
    Inner(u32),
    /// A game that is stored already.
    Outer(Node),
}

impl Link {
    /// The node, if the graph's vertices are stored from this index on.
    pub(crate) fn node(self, first: usize) -> Node {
        match self {
            Self::Inner(vertex) => Node::loopy(first + vertex as usize),
            Self::Outer(node) => node,
        }
    }

    pub(crate) fn inner(self) -> Option<u32> {
        if let Self::Inner(vertex) = self { Some(vertex) } else { None }
    }

    pub(crate) fn outer(self) -> Option<Node> {
        if let Self::Outer(node) = self { Some(node) } else { None }
    }
}

/// Left's moves from a vertex, and Right's.
pub(crate) type Links = [SmallVec<[Link; 4]>; 2];

/// The moves of a vertex whose options are all stored already.
pub(crate) fn links_to(options: &NodeOptions) -> Links {
    options.each_ref().map(|side| side.iter().copied().map(Link::Outer).collect())
}

/// The options of a vertex, if its graph's vertices are stored from index `first` on.
pub(crate) fn options_of(links: &Links, first: usize) -> NodeOptions {
    links.each_ref().map(|side| side.iter().map(|link| link.node(first)).collect())
}

/// A system of equations `G = {G^L | G^R}`, one for each vertex, whose options may be each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Equations(pub(crate) Vec<Links>);

/// A graph of games. Its algorithms take `dyn` closures, which they call only once a component, so
/// that they are compiled once for each kind of graph.
pub(crate) trait Vertices {
    fn count(&self) -> usize;

    fn links(&self, vertex: u32, player: Player) -> impl Iterator<Item = Link>;

    /// The game that a vertex with no moves stands for, if it is not 0.
    fn leaf(&self, _: u32) -> Option<Node> {
        None
    }

    /// Visits each strongly connected component after all those that it leads to. This is Tarjan's
    /// algorithm, with a stack of its own since a line of play may be long.
    fn each_component(
        &self,
        visit: &mut dyn FnMut(&[u32]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        const DONE: u32 = u32::MAX;
        // The lowest place in `open` that each vertex is known to reach, counted from 1.
        let (mut lowest, mut open, mut line) = (vec![0; self.count()], Vec::new(), Vec::new());
        for root in 0..self.count() as u32 {
            let mut next = (lowest[root as usize] == 0).then_some(root);
            loop {
                if let Some(vertex) = next {
                    open.push(vertex);
                    lowest[vertex as usize] = open.len() as u32;
                    let links =
                        self.links(vertex, Player::Left).chain(self.links(vertex, Player::Right));
                    line.push((vertex as usize, open.len(), links.filter_map(Link::inner)));
                }
                let Some((vertex, place, heads)) = line.last_mut() else { break };
                let (vertex, place) = (*vertex, *place);
                next = heads.find(|&head| {
                    let reached = lowest[head as usize];
                    lowest[vertex] = lowest[vertex].min(if reached == 0 { DONE } else { reached });
                    reached == 0
                });
                if next.is_some() {
                    continue;
                }
                line.pop();
                if lowest[vertex] as usize == place {
                    visit(&open[place - 1..])?;
                    open.drain(place - 1..).for_each(|member| lowest[member as usize] = DONE);
                } else if let Some(&(before, ..)) = line.last() {
                    lowest[before] = lowest[before].min(lowest[vertex]);
                }
            }
        }
        Ok(())
    }

    /// The equations of some vertices, in which a move to vertex `v` becomes `renamed[v]`.
    fn part(&self, members: &[u32], renamed: &[Link]) -> Equations {
        let link = |old: Link| old.inner().map_or(old, |head| renamed[head as usize]);
        let links = |&member: &u32| {
            Player::BOTH.map(|player| self.links(member, player).map(link).collect())
        };
        Equations(members.iter().map(links).collect())
    }

    /// The node of each vertex. `solve` gives those of a component, whose other options are known by then.
    fn solve_components(
        &self,
        solve: &mut dyn FnMut(Equations) -> Result<Vec<Node>, Stop>,
    ) -> Result<Vec<Node>, Stop> {
        let mut links = vec![Link::Inner(0); self.count()];
        self.each_component(&mut |members| {
            for (place, &member) in (0..).zip(members) {
                links[member as usize] = Link::Inner(place);
            }
            let nodes = match self.leaf(members[0]) {
                Some(node) => vec![node],
                None => solve(self.part(members, &links))?,
            };
            for (&member, node) in members.iter().zip(nodes) {
                links[member as usize] = Link::Outer(node);
            }
            Ok(())
        })?;
        Ok(links.into_iter().filter_map(Link::outer).collect())
    }
}

impl Vertices for Equations {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn links(&self, vertex: u32, player: Player) -> impl Iterator<Item = Link> {
        self.0[vertex as usize][player].iter().copied()
    }
}

impl Equations {
    /// The one game in which only this player can move, and only to the game itself.
    pub(crate) fn pass(player: Player) -> Self {
        let mut links = Links::default();
        links[player] = smallvec![Link::Inner(0)];
        Self(vec![links])
    }

    /// The equations of some starts, which come first, and of all that `links` leads to from them.
    pub(crate) fn explore<K: Copy + Eq + Hash>(
        starts: impl IntoIterator<Item = K>,
        mut links: impl FnMut(K, &mut Numbering<K>) -> Result<Links, Stop>,
    ) -> Result<(Self, Vec<K>), Stop> {
        let mut numbering = Numbering { keys: Vec::new(), numbers: HashMap::new() };
        starts.into_iter().for_each(|start| _ = numbering.link(start));
        let mut all = Vec::new();
        while let Some(&key) = numbering.keys.get(all.len()) {
            all.push(links(key, &mut numbering)?);
        }
        Ok((Self(all), numbering.keys))
    }

    pub(crate) fn all_links(&self) -> impl Iterator<Item = Link> {
        self.0.iter().flatten().flatten().copied()
    }

    /// Whether any move stays among these games.
    pub(crate) fn has_inner_link(&self) -> bool {
        self.all_links().any(|link| link.inner().is_some())
    }

    /// The vertices to which the player can move from this one.
    fn heads(&self, vertex: u32, player: Player) -> impl Iterator<Item = u32> {
        self.links(vertex, player).filter_map(Link::inner)
    }

    /// For each vertex, those that have a move to it, once for each such move.
    pub(crate) fn tails(&self) -> Vec<SmallVec<[u32; 4]>> {
        let mut tails = vec![SmallVec::new(); self.count()];
        for tail in 0..self.count() as u32 {
            for player in Player::BOTH {
                self.heads(tail, player).for_each(|head| tails[head as usize].push(tail));
            }
        }
        tails
    }

    /// The equations of some vertices, with each other vertex replaced by its bound.
    pub(crate) fn restricted(&self, members: &[u32], bounds: &[Node]) -> Self {
        let mut renamed = Vec::from_iter(bounds[..self.count()].iter().copied().map(Link::Outer));
        for (place, &member) in (0..).zip(members) {
            renamed[member as usize] = Link::Inner(place);
        }
        self.part(members, &renamed)
    }

    /// Whether the players can go on moving in turn for ever among these games.
    pub(crate) fn has_alternating_cycle(&self) -> bool {
        let vertices = 0..self.count() as u32;
        let stays =
            |player| vertices.clone().any(|vertex| self.heads(vertex, player).next().is_some());
        if !Player::BOTH.into_iter().all(stays) {
            return false;
        }
        // Each vertex twice, with Left to move and with Right to move.
        let mut turns = vec![Links::default(); 2 * self.count()];
        for vertex in vertices {
            for player in Player::BOTH {
                for head in self.heads(vertex, player) {
                    let turn = &mut turns[2 * vertex as usize + player as usize];
                    turn[player].push(Link::Inner(2 * head + !player as u32));
                }
            }
        }
        let mut has_cycle = false;
        _ = Self(turns).each_component(&mut |members| {
            has_cycle |= members.len() > 1;
            Ok(())
        });
        has_cycle
    }
}

/// Gives each key a vertex, in the order in which they are met.
pub(crate) struct Numbering<K> {
    keys: Vec<K>,
    numbers: HashMap<K, u32>,
}

impl<K: Copy + Eq + Hash> Numbering<K> {
    pub(crate) fn link(&mut self, key: K) -> Link {
        Link::Inner(*self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() as u32 - 1
        }))
    }
}
