//! The positions of a tree, found level by level for as long as they fit.

use std::ops::Range;

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_base::sort::{sort, sort_by_key};
use upstar_games::rules::Diagram;
use upstar_games::rules::graph::Owner;
use upstar_value::{Player, Store, Value};

use crate::draw::DrawError;
use crate::draw::position::{Detail, sum};
use crate::draw::scene::Scene;
use crate::engine::{Part, Sum};

/// The most positions in a tree whose depth is not given, and in one whose depth is.
const MOST_NODES: [usize; 2] = [48, 300];
const USUAL_DEPTH: usize = 12;
const MOST_DEPTH: usize = 100;
/// For each position allowed, so many moves are.
const ARCS_PER_NODE: usize = 3;
/// The most cells, counters, vertices and edges in all the positions.
const MOST_SPOTS: usize = 6000;
/// So many moves of a position are looked at, of which most may lead to the same few.
const MOST_MOVES: usize = 1000;

pub(super) struct DrawnTree {
    pub(super) nodes: Vec<TreeNode>,
    pub(super) arcs: Vec<Arc>,
}

pub(super) struct TreeNode {
    pub(super) position: Sum,
    pub(super) scene: Scene,
    /// Whether some of its moves are left out.
    pub(super) is_cut: bool,
}

impl TreeNode {
    /// A graph has no outline, so the lines of the tree would end in the air or pass for its edges.
    pub(super) fn needs_frame(&self) -> bool {
        let is_graph = |part: &Part| matches!(part.diagram(), Diagram::Network(network) if network.ground.is_none());
        self.position.0.iter().any(is_graph)
    }
}

#[derive(PartialEq, Eq)]
pub(super) struct Arc {
    pub(super) from: usize,
    pub(super) to: usize,
    /// None in an impartial game.
    pub(super) mover: Owner,
}

/// What tells a part from the others that follow from the same one.
#[derive(PartialEq, Eq, Hash)]
enum PartKey {
    Value(Value),
    Heaps(Vec<UBig>),
    Cakes(Vec<[UBig; 2]>),
    Spelling(String),
}

impl PartKey {
    fn of(part: &Part) -> Self {
        fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
            sort(&mut items);
            items
        }
        match (part, part.diagram()) {
            (Part::Value(value), _) => Self::Value(*value),
            (Part::Heaps(heaps), _) => Self::Heaps(heaps.sizes.clone()),
            (_, Diagram::Heaps(sizes)) => Self::Heaps(sorted(sizes)),
            (_, Diagram::Cakes(cakes)) => Self::Cakes(sorted(cakes)),
            (Part::Game(game), _) => Self::Spelling(game.position.spell()),
        }
    }
}

struct Explorer<'a> {
    tree: DrawnTree,
    store: &'a mut Store,
    numbers: HashMap<Vec<PartKey>, usize>,
    movers: Vec<Owner>,
    /// The most nodes.
    most: usize,
    /// The spots of all nodes so far.
    spots: usize,
    /// The width of the level that is being added.
    width: f64,
}

impl DrawnTree {
    pub(super) fn explore(
        root: &Sum,
        depth: Option<usize>,
        store: &mut Store,
    ) -> Result<Self, DrawError> {
        let movers =
            if root.is_impartial(store) { vec![None] } else { Player::BOTH.map(Some).into() };
        let tree = Self { nodes: Vec::new(), arcs: Vec::new() };
        let most = MOST_NODES[usize::from(depth.is_some())];
        let mut explorer =
            Explorer { tree, store, numbers: HashMap::new(), movers, most, spots: 0, width: 0.0 };
        explorer.number(root.clone())?;
        let mut level = 0..1;
        for done in 0..depth.unwrap_or(USUAL_DEPTH).min(MOST_DEPTH) {
            let arcs = explorer.tree.arcs.len();
            // Half a level would mislead, but is better than none.
            if !explorer.expand(level.clone())? && done > 0 {
                explorer.tree.nodes.truncate(level.end);
                explorer.tree.arcs.truncate(arcs);
                break;
            }
            level = level.end..explorer.tree.nodes.len();
            if level.is_empty() || explorer.tree.nodes[0].is_cut {
                break;
            }
        }
        for node in level {
            explorer.tree.nodes[node].is_cut = explorer.tree.nodes[node].position.has_move();
        }
        Ok(explorer.tree)
    }
}

impl Explorer<'_> {
    /// Adds the moves of these nodes, and says whether all of them fit.
    fn expand(&mut self, level: Range<usize>) -> Result<bool, DrawError> {
        self.width = 0.0;
        for from in level {
            let options = self.options(from)?;
            let mut is_whole = options.len() < MOST_MOVES;
            for (mover, part, after) in options {
                let mut option = self.tree.nodes[from].position.clone();
                option.0[part] = after;
                let has_room = self.tree.arcs.len() < ARCS_PER_NODE * self.most;
                let Some(to) = has_room.then(|| self.number(option)).transpose()?.flatten() else {
                    is_whole = false;
                    break;
                };
                if !self.tree.arcs.contains(&Arc { from, to, mover }) {
                    self.tree.arcs.push(Arc { from, to, mover });
                }
            }
            if !is_whole {
                self.tree.nodes[from].is_cut = true;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The first moves of each player, each as a part and what it becomes. The players take turns.
    fn options(&mut self, node: usize) -> Result<Vec<(Owner, usize, Part)>, DrawError> {
        let (position, mut options) = (&self.tree.nodes[node].position, Vec::new());
        for &mover in &self.movers {
            let (player, mut turn) = (mover.unwrap_or(Player::Left), 0);
            for part in 0..position.0.len() {
                for after in first_options(position, part, player, MOST_MOVES - turn, self.store)? {
                    options.push((turn, (mover, part, after)));
                    turn += 1;
                }
            }
        }
        sort_by_key(&mut options, |&(turn, _)| turn);
        Ok(options.into_iter().map(|(_, option)| option).collect())
    }

    /// The node of a position, unless it is new and there is no room for it.
    fn number(&mut self, mut position: Sum) -> Result<Option<usize>, DrawError> {
        self.store.limits().check()?;
        position.sort_heaps();
        let key = Vec::from_iter(position.0.iter().map(PartKey::of));
        let number = self.tree.nodes.len();
        if let Some(&known) = self.numbers.get(&key) {
            return Ok(Some(known));
        }
        let (scene, spots) = sum(&position, Detail::Miniature, self.store)?;
        self.spots += spots.len().max(position.0.len());
        self.width += scene.width() + 20.0;
        // A level may be about as wide as so many small boards.
        if number == self.most
            || self.spots > MOST_SPOTS
            || self.width > 36.0 * self.most as f64 && number > 2
        {
            return Ok(None);
        }
        self.numbers.insert(key, number);
        self.tree.nodes.push(TreeNode { position, scene, is_cut: false });
        Ok(Some(number))
    }
}

/// What one part becomes by each of the player's first moves in it.
fn first_options(
    position: &Sum,
    part: usize,
    player: Player,
    most: usize,
    store: &mut Store,
) -> Result<Vec<Part>, Stop> {
    // The store would list every option of a nimber.
    if let Part::Value(value) = position.0[part]
        && let Some(x) = store.as_number_and_star(value).filter(|x| x.star > most.into())
    {
        return (0..most).map(|star| store.compact(x.with(0, star)).map(Part::Value)).collect();
    }
    let steps = position.distinct_moves_in(part, player, store)?;
    steps.take(most).map(|step| store.limits().check().map(|()| step.after)).collect()
}
