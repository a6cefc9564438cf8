//! Graphs of games before they are simplified, and their strongly connected components.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::Node;

/// Where a move leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Link {
    /// Another vertex of the same graph.
    Inner(u32),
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

pub(crate) type Links = [SmallVec<[Link; 4]>; 2];

/// Games that are each given by their options, which may be each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Equations(pub(crate) Vec<Links>);

/// What is asked of either kind of graph.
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
        mut visit: impl FnMut(&[u32]) -> Result<(), Stop>,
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

    /// The equations of some vertices. `link` says what each vertex is to them.
    fn part(&self, members: &[u32], link: impl Fn(u32) -> Link) -> Equations {
        let links = |&member: &u32| {
            Player::BOTH.map(|player| {
                self.links(member, player).map(|old| old.inner().map_or(old, &link)).collect()
            })
        };
        Equations(members.iter().map(links).collect())
    }

    /// The node of each vertex. `solve` gives those of a component, whose other options are known by then.
    fn solve_components(
        &self,
        mut solve: impl FnMut(Equations) -> Result<Vec<Node>, Stop>,
    ) -> Result<Vec<Node>, Stop> {
        let mut links = vec![Link::Inner(0); self.count()];
        self.each_component(|members| {
            (0..)
                .zip(members)
                .for_each(|(place, &member)| links[member as usize] = Link::Inner(place));
            let nodes = match self.leaf(members[0]) {
                Some(node) => vec![node],
                None => solve(self.part(members, |vertex| links[vertex as usize]))?,
            };
            members
                .iter()
                .zip(nodes)
                .for_each(|(&member, node)| links[member as usize] = Link::Outer(node));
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
        let (mut numbering, mut all) = (Numbering::default(), Vec::new());
        starts.into_iter().for_each(|start| _ = numbering.number(start));
        while let Some(&key) = numbering.keys.get(all.len()) {
            all.push(links(key, &mut numbering)?);
        }
        Ok((Self(all), numbering.keys))
    }

    pub(crate) fn all_links(&self) -> impl Iterator<Item = Link> {
        self.0.iter().flatten().flatten().copied()
    }

    /// Whether the players can go on moving in turn for ever among these games.
    pub(crate) fn has_alternating_cycle(&self) -> bool {
        let stays = |player| {
            self.0
                .iter()
                .flat_map(|links| &links[player as usize])
                .any(|link| link.inner().is_some())
        };
        if !Player::BOTH.into_iter().all(stays) {
            return false;
        }
        // Each vertex twice, with Left to move and with Right to move.
        let turns = self.0.iter().flat_map(|links| {
            Player::BOTH.map(|player| {
                let heads = links[player].iter().filter_map(|link| link.inner());
                [
                    heads.map(|head| Link::Inner(2 * head + !player as u32)).collect(),
                    SmallVec::new(),
                ]
            })
        });
        let mut has_cycle = false;
        _ = Self(turns.collect()).each_component(|members| {
            has_cycle |= members.len() > 1;
            Ok(())
        });
        has_cycle
    }
}

/// Numbers things in the order in which they are met.
pub(crate) struct Numbering<K> {
    pub(crate) keys: Vec<K>,
    numbers: HashMap<K, u32>,
}

impl<K> Default for Numbering<K> {
    fn default() -> Self {
        Self { keys: Vec::new(), numbers: HashMap::new() }
    }
}

impl<K: Clone + Eq + Hash> Numbering<K> {
    pub(crate) fn number(&mut self, key: K) -> u32 {
        *self.numbers.entry(key).or_insert_with_key(|key| {
            self.keys.push(key.clone());
            self.keys.len() as u32 - 1
        })
    }

    pub(crate) fn link(&mut self, key: K) -> Link {
        Link::Inner(self.number(key))
    }
}

/// All the positions that follow from one, which is vertex 0, with their moves in the order of the rules.
#[derive(Debug)]
pub struct FollowerGraph {
    /// Where each vertex's moves for Left and for Right start in `heads`, and where the last end.
    starts: Vec<u32>,
    heads: Vec<u32>,
    /// The vertices that stand for short values, and have no moves here.
    leaves: HashMap<u32, Value>,
}

impl FollowerGraph {
    /// `options` appends a player's options of a position. `leaf` gives the value that it stands for, if any.
    pub fn explore<P: Clone + Eq + Hash>(
        start: P,
        store: &mut Store,
        leaf: impl FnMut(&P, &mut Store) -> Result<Option<Value>, Stop>,
        options: impl FnMut(&P, Player, &mut Vec<P>, &mut Store) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let (mut numbers, limits) = (HashMap::new(), store.limits().clone());
        let number = |position: &P, next| match numbers.get(position) {
            Some(&known) => Ok(known),
            None => limits.remember(&mut numbers, position.clone(), next).map(|()| next),
        };
        Self::explore_numbered(start, store, number, leaf, options)
    }

    /// The same where `number` remembers the positions. It is given the number for one that is new.
    pub fn explore_numbered<P: Clone>(
        start: P,
        store: &mut Store,
        mut number: impl FnMut(&P, u32) -> Result<u32, Stop>,
        mut leaf: impl FnMut(&P, &mut Store) -> Result<Option<Value>, Stop>,
        mut options: impl FnMut(&P, Player, &mut Vec<P>, &mut Store) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let mut graph = Self { starts: vec![0], heads: Vec::new(), leaves: HashMap::new() };
        let (mut count, mut found) = (number(&start, 0)? + 1, Vec::new());
        let mut waiting = VecDeque::from([start]);
        while let Some(position) = waiting.pop_front() {
            let value = leaf(&position, store)?;
            graph.leaves.extend(value.map(|value| (graph.count() as u32, value)));
            store.count_nodes(1);
            for player in Player::BOTH {
                if value.is_none() {
                    options(&position, player, &mut found, store)?;
                }
                store.spend(1 + found.len() as u64)?;
                store.limits().reserve(&mut graph.heads, found.len())?;
                for option in found.drain(..) {
                    let head = number(&option, count)?;
                    graph.heads.push(head);
                    if head == count {
                        count += 1;
                        waiting.push_back(option);
                    }
                }
                // The backward analysis keeps two bits of each number for itself.
                let end = u32::try_from(graph.heads.len()).ok().filter(|_| count < 1 << 29);
                graph.starts.push(end.ok_or(Stop::TooLarge)?);
            }
        }
        Ok(graph)
    }

    pub fn vertices(&self) -> u32 {
        self.count() as u32
    }

    pub fn heads(&self, vertex: u32, player: Player) -> &[u32] {
        let place = 2 * vertex as usize + player as usize;
        &self.heads[self.starts[place] as usize..self.starts[place + 1] as usize]
    }

    pub fn value_at(&self, vertex: u32) -> Option<Value> {
        self.leaves.get(&vertex).copied()
    }

    /// For each vertex, whether play can return from it to vertex 0.
    pub fn leads_back(&self) -> Vec<bool> {
        let mut leads_back = vec![false; self.count()];
        _ = self.each_component(|members| {
            members.iter().for_each(|&member| leads_back[member as usize] = members[0] == 0);
            Ok(())
        });
        leads_back
    }
}

impl Vertices for FollowerGraph {
    fn count(&self) -> usize {
        self.starts.len() / 2
    }

    fn links(&self, vertex: u32, player: Player) -> impl Iterator<Item = Link> {
        self.heads(vertex, player).iter().map(|&head| Link::Inner(head))
    }

    fn leaf(&self, vertex: u32) -> Option<Node> {
        self.value_at(vertex).map(Node::from)
    }
}
