//! The graph of a position's followers, as the rules of its game list them.

use std::collections::VecDeque;
use std::hash::Hash;

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::Node;
use crate::graph::{Link, Vertices};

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
        _ = self.each_component(&mut |members| {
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
