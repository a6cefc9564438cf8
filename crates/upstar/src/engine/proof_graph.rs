//! Who wins a game whose graph is found bit by bit, and may have cycles or no end.
//!
//! Results flow back from the ends of play as soon as they are known. Which node gets more options
//! next is chosen in two ways, by turns. Depth first, a finite game costs what plain recursion does.
//! Breadth first, a short proof is found although another line, or a list of options, runs on for ever.

use std::collections::VecDeque;

use upstar_base::Error;
use upstar_value::Fate;

/// One step in so many goes breadth first.
const STEPS_PER_ROUND: u64 = 4;
const NONE: u32 = u32::MAX;

/// Each node is a position with a player to move.
pub(super) trait NodeSource {
    /// Adds options of a node by [`ProofGraph::link`], more for a higher `level`, and says whether
    /// they are all. It may give those of lower levels again.
    fn expand(&mut self, node: u32, level: u8, graph: &mut ProofGraph) -> Result<bool, Error>;
    /// Whether a player who has no move wins.
    fn is_misere(&self) -> bool;
    /// Is called once for each node that the search solves.
    fn solved(&mut self, node: u32, wins: bool);
}

/// The part of a game's graph that has been found. A node is *open* until its winner is known, and
/// *complete* once all its options are linked.
#[derive(Default)]
pub(super) struct ProofGraph {
    nodes: Vec<ProofNode>,
    arcs: Vec<ProofArc>,
    /// The depth-first line, with the next arc of each node.
    line: Vec<(u32, u32)>,
    /// The open nodes, the nearest first. Some may no longer matter.
    queue: VecDeque<u32>,
    /// Nodes whose results have yet to reach their parents.
    newly_solved: Vec<u32>,
    steps: u64,
}

#[derive(Clone)]
struct ProofNode {
    wins: Option<bool>,
    /// The option that wins. It was solved first, so to follow these never goes round a cycle.
    best: u32,
    /// How many of its arcs lead to nodes that are not solved.
    open: u32,
    /// Where the arcs of its latest expansion start and end.
    arcs: [u32; 2],
    /// The last arc to it, from which [`ProofArc::earlier`] leads through the others.
    last_parent: u32,
    /// Its place in the line, or that of the last visit, or [`NONE`] if it is to be visited.
    depth: u32,
    /// How many times it has been expanded.
    level: u8,
    has_option: bool,
    is_complete: bool,
    is_queued: bool,
}

struct ProofArc {
    from: u32,
    to: u32,
    /// The arc before it to the same node.
    earlier: u32,
}

impl ProofGraph {
    /// Adds a node, whose result may be known already. Nodes are numbered in order.
    pub(super) fn add(&mut self, wins: Option<bool>) -> u32 {
        self.nodes.push(ProofNode {
            wins,
            best: NONE,
            open: 0,
            arcs: [0; 2],
            last_parent: NONE,
            depth: NONE,
            level: 0,
            has_option: false,
            is_complete: false,
            is_queued: false,
        });
        self.nodes.len() as u32 - 1
    }

    /// Whether a node came with its result, and so has no move that bears it out.
    pub(super) fn was_given(&self, node: u32) -> bool {
        matches!(self.nodes[node as usize], ProofNode { wins: Some(_), level: 0, .. })
    }

    /// Adds a move, and says whether the node is now won, so that it needs no more.
    pub(super) fn link(&mut self, from: u32, to: u32) -> bool {
        self.nodes[from as usize].has_option = true;
        match self.nodes[to as usize].wins {
            Some(true) => {}
            Some(false) => self.settle(from, true, to),
            None => {
                let arc = self.arcs.len() as u32;
                let earlier = std::mem::replace(&mut self.nodes[to as usize].last_parent, arc);
                self.arcs.push(ProofArc { from, to, earlier });
                self.nodes[from as usize].open += 1;
                self.enqueue(to);
            }
        }
        self.nodes[from as usize].wins.is_some()
    }

    /// Takes up to so many steps, and gives the fate of the root once it is known, with an option that
    /// wins or else draws. It also ends early if `should_pause`.
    pub(super) fn search<S: NodeSource>(
        &mut self,
        root: u32,
        steps: u64,
        source: &mut S,
        should_pause: impl Fn(&S) -> bool,
    ) -> Result<Option<(Fate, Option<u32>)>, Error> {
        if self.nodes[root as usize].wins.is_none()
            && self.line.first().is_none_or(|&(first, _)| first != root)
        {
            self.leave_line(0);
            self.enter(root);
        }
        self.enqueue(root);
        for _ in 0..steps {
            let node = &self.nodes[root as usize];
            if let Some(wins) = node.wins {
                return Ok(Some((wins.into(), (node.best != NONE).then_some(node.best))));
            }
            self.steps += 1;
            let is_deep = !self.steps.is_multiple_of(STEPS_PER_ROUND);
            let next = is_deep.then(|| self.deepest()).flatten().or_else(|| self.nearest(root));
            // With nothing left to expand, every line that is still open goes round a cycle.
            let Some(next) = next else {
                let is_open = |arc: &&ProofArc| {
                    arc.from == root && self.nodes[arc.to as usize].wins.is_none()
                };
                return Ok(Some((Fate::Draw, self.arcs.iter().find(is_open).map(|arc| arc.to))));
            };
            self.expand(next, source)?;
            if should_pause(source) {
                break;
            }
        }
        Ok(None)
    }

    fn expand(&mut self, index: u32, source: &mut impl NodeSource) -> Result<(), Error> {
        let start = self.arcs.len() as u32;
        // An expansion that is cut short must come again, or the node would pass for a draw.
        let expanded = source.expand(index, self.nodes[index as usize].level, self);
        let is_complete = expanded.inspect_err(|_| self.enqueue(index))?;
        let node = &mut self.nodes[index as usize];
        (node.arcs, node.is_complete) = ([start, self.arcs.len() as u32], is_complete);
        node.level = node.level.saturating_add(1);
        if is_complete && node.open == 0 && node.wins.is_none() {
            let wins = !node.has_option && source.is_misere();
            self.settle(index, wins, NONE);
        }
        self.enqueue(index);
        while let Some(solved) = self.newly_solved.pop() {
            let ProofNode { wins, last_parent: mut arc, .. } = self.nodes[solved as usize];
            source.solved(solved, wins == Some(true));
            while let Some(&ProofArc { from, earlier, .. }) = self.arcs.get(arc as usize) {
                let parent = &mut self.nodes[from as usize];
                parent.open -= 1;
                match wins {
                    Some(false) => self.settle(from, true, solved),
                    _ if parent.open == 0 && parent.is_complete => self.settle(from, false, NONE),
                    _ => {}
                }
                arc = earlier;
            }
        }
        Ok(())
    }

    fn settle(&mut self, index: u32, wins: bool, best: u32) {
        let node = &mut self.nodes[index as usize];
        if node.wins.is_none() {
            (node.wins, node.best) = (Some(wins), best);
            let depth = node.depth as usize;
            if self.line.get(depth).is_some_and(|&(on_line, _)| on_line == index) {
                self.leave_line(depth);
            }
            self.newly_solved.push(index);
        }
    }

    /// The next node of the depth-first search that needs more options.
    fn deepest(&mut self) -> Option<u32> {
        loop {
            let (index, arc) = self.line.last_mut()?;
            let node = &self.nodes[*index as usize];
            *arc = (*arc).max(node.arcs[0]);
            if *arc < node.arcs[1] {
                let to = self.arcs[*arc as usize].to;
                *arc += 1;
                if matches!(self.nodes[to as usize], ProofNode { wins: None, depth: NONE, .. }) {
                    self.enter(to);
                }
            } else if node.is_complete {
                self.line.pop();
            } else {
                return Some(*index);
            }
        }
    }

    /// The nearest node that needs more options, and that is an option of an open node.
    fn nearest(&mut self, root: u32) -> Option<u32> {
        loop {
            let index = self.queue.pop_front()?;
            let node = &mut self.nodes[index as usize];
            node.is_queued = false;
            let (is_open, last) = (node.wins.is_none() && !node.is_complete, node.last_parent);
            let mut parents = std::iter::successors(self.arcs.get(last as usize), |arc| {
                self.arcs.get(arc.earlier as usize)
            });
            if is_open
                && (index == root
                    || parents.any(|arc| self.nodes[arc.from as usize].wins.is_none()))
            {
                return Some(index);
            }
        }
    }

    fn enqueue(&mut self, index: u32) {
        let node = &mut self.nodes[index as usize];
        if node.wins.is_none() && !node.is_complete && !std::mem::replace(&mut node.is_queued, true)
        {
            self.queue.push_back(index);
        }
    }

    fn enter(&mut self, index: u32) {
        self.nodes[index as usize].depth = self.line.len() as u32;
        self.line.push((index, 0));
    }

    /// The nodes that are left unfinished may be visited again from elsewhere.
    fn leave_line(&mut self, depth: usize) {
        for (index, _) in self.line.drain(depth..) {
            self.nodes[index as usize].depth = NONE;
        }
    }

    /// Whether it has room for more nodes and arcs, as they are numbered.
    pub(super) fn has_room(&self) -> bool {
        self.arcs.len().max(self.nodes.len()) < NONE as usize / 2
    }
}
