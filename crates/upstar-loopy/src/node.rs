//! Where the sides of loopy games live.

use std::ops::Range;

use hashbrown::HashMap;
use smallvec::{SmallVec, smallvec};
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::graph::{Equations, options_of};

/// One side of a game: a short value, a canonical stopper, or a graph that equals no stopper.
///
/// Stoppers are equal exactly when their nodes are. The top bit tells a loopy node from a [`Value`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Node(u32);

/// A game's onside, which favours Left, and then its offside.
pub type Sides = [Node; 2];

/// Left's options, and Right's.
pub(crate) type NodeOptions = [SmallVec<[Node; 4]>; 2];

const LOOPY: u32 = 1 << 31;

impl Node {
    pub const ZERO: Self = Self(0);

    /// `on` for Left and `off` for Right: the game in which that player alone can move, and for ever.
    pub fn endless(player: Player) -> Self {
        Self::loopy(player as usize)
    }

    pub fn short(self) -> Option<Value> {
        (self.0 < LOOPY).then(|| Value::from_handle(self.0))
    }

    pub(crate) fn loopy(index: usize) -> Self {
        Self(index as u32 | LOOPY)
    }

    pub(crate) fn index(self) -> Option<usize> {
        self.0.checked_sub(LOOPY).map(|index| index as usize)
    }
}

/// The short value that a game is equal to, if there is one.
pub fn short_of([onside, offside]: Sides) -> Option<Value> {
    onside.short().filter(|_| onside == offside)
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self(value.handle())
    }
}

pub(crate) struct StoredNode {
    /// Each side is sorted.
    pub(crate) options: NodeOptions,
    pub(crate) is_stopper: bool,
    /// The indices of the nodes that it shares cycles with, and its own. Empty if it is on no cycle.
    pub(crate) cycles: Range<usize>,
}

/// The loopy nodes that go with one [`Store`], and what is known of them.
///
/// No two settled nodes have the same options, and the nodes of a strongly connected component are
/// consecutive. The first two are `on` and `off`.
pub struct LoopyTables {
    pub(crate) nodes: Vec<StoredNode>,
    /// Any nodes from this index on are a draft that is being simplified.
    pub(crate) settled: usize,
    /// The node with these options, or the one to which they have been simplified.
    pub(crate) forms: HashMap<NodeOptions, Node>,
    /// The index of the first node of each strongly connected component.
    pub(crate) components: HashMap<Equations, usize>,
    /// Whether Left survives a difference, by whether it has a draft and then by who moves first.
    pub(crate) survivals: [[HashMap<[Node; 2], bool>; 2]; 2],
    /// The onsides of sums, and then their offsides.
    pub(crate) sums: [HashMap<[Node; 2], Node>; 2],
}

impl Default for LoopyTables {
    fn default() -> Self {
        let (forms, components, survivals, sums) = Default::default();
        let mut tables = Self { nodes: Vec::new(), settled: 2, forms, components, survivals, sums };
        for player in Player::BOTH {
            let (mut options, index) = (NodeOptions::default(), player as usize);
            options[player] = smallvec![Node::endless(player)];
            tables.forms.insert(options.clone(), Node::endless(player));
            tables.nodes.push(StoredNode { options, is_stopper: true, cycles: index..index + 1 });
            tables.components.insert(Equations::pass(player), index);
        }
        tables
    }
}

/// All the arithmetic of loopy games. It obeys the limits of its store, and a stop leaves every node good.
pub struct Loopy<'a> {
    pub store: &'a mut Store,
    pub(crate) tables: &'a mut LoopyTables,
}

impl<'a> Loopy<'a> {
    pub fn new(store: &'a mut Store, tables: &'a mut LoopyTables) -> Self {
        Self { store, tables }
    }

    pub fn is_stopper(&self, node: Node) -> bool {
        self.stored(node).is_none_or(|stored| stored.is_stopper)
    }

    pub(crate) fn stored(&self, node: Node) -> Option<&StoredNode> {
        node.index().map(|index| &self.tables.nodes[index])
    }

    pub(crate) fn is_draft(&self, node: Node) -> bool {
        node.index().is_some_and(|index| index >= self.tables.settled)
    }

    pub fn options(&mut self, node: Node, player: Player) -> Result<SmallVec<[Node; 4]>, Stop> {
        Ok(match node.short() {
            Some(value) => self.store.options(value, player)?.into_iter().map(Node::from).collect(),
            None => SmallVec::from_slice(&self.stored(node).expect("it is loopy").options[player]),
        })
    }

    /// Whether nobody need move in `number` beside `other`. The number avoidance theorem holds for
    /// a stopper that is no number, since its proof is an induction on the number alone.
    pub(crate) fn avoids(&self, number: Node, other: Node) -> bool {
        self.stored(other).is_some_and(|stored| stored.is_stopper)
            && !self.is_draft(other)
            && number.short().is_some_and(|value| self.store.as_number(value).is_some())
    }

    /// Runs `work` with a temporary, unsimplified node for each equation. It is given the index of the first.
    pub(crate) fn with_draft<T>(
        &mut self,
        equations: &Equations,
        work: impl FnOnce(&mut Self, usize) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let first = self.tables.settled;
        self.make_room(equations.0.len())?;
        self.tables.nodes.extend(equations.0.iter().map(|links| StoredNode {
            options: options_of(links, first),
            is_stopper: false,
            cycles: 0..0,
        }));
        let result = work(self, first);
        self.tables.nodes.truncate(first);
        for known in &mut self.tables.survivals[1] {
            known.clear();
            known.shrink_to(1 << 10);
        }
        result
    }

    pub(crate) fn make_room(&mut self, nodes: usize) -> Result<(), Stop> {
        if self.tables.nodes.len() + nodes >= LOOPY as usize {
            return Err(Stop::TooLarge);
        }
        self.store.limits().reserve(&mut self.tables.nodes, nodes)
    }
}
