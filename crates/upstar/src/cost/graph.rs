//! All reachable positions as numbered vertices, and what can be counted on them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_games::rules::graph::{Lists, filled};
use upstar_value::{Player, Store};

use super::Count;
use super::lines::{Lines, effort};
use crate::engine::{Arena, State};

/// The graph of play in a sum. The start is vertex 0, and two moves to the same position are two arcs.
pub(super) struct MoveGraph {
    /// Where the arcs of each vertex start, and where the last end.
    firsts: Vec<usize>,
    heads: Vec<u32>,
    /// The distinct positions. If the players alternate, a position may have a vertex for each.
    pub(super) positions: usize,
}

/// Whose moves are followed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turns {
    /// Both players', at every turn.
    Either,
    /// Left's alone, which stand for both in an impartial sum.
    Left,
    /// Left's and Right's by turns, Left first.
    Alternating,
}

impl MoveGraph {
    pub(super) fn explore(arena: Arena, turns: Turns, store: &mut Store) -> Result<Self, Stop> {
        let start = arena.start()?;
        // The vertices with Left to move, and with Right. All are Left's unless the players alternate.
        let mut vertices = [HashMap::from([(start.clone(), 0)]), HashMap::new()];
        let mut queue = VecDeque::from([(start, Player::Left)]);
        let graph = Self::search(arena, turns, &mut vertices, &mut queue, store);
        let [left, right] = vertices.map(HashMap::into_keys);
        store.limits().discard(left.chain(right).chain(queue.into_iter().map(|(state, _)| state)));
        graph
    }

    fn search(
        arena: Arena,
        turns: Turns,
        vertices: &mut [HashMap<State, u32>; 2],
        queue: &mut VecDeque<(State, Player)>,
        store: &mut Store,
    ) -> Result<Self, Stop> {
        let (mut firsts, mut heads) = (vec![0], Vec::new());
        while let Some((state, player)) = queue.pop_front() {
            store.count_nodes(1);
            let options =
                arena.options(&state, (turns != Turns::Either).then_some(player), store)?;
            let next_player = if turns == Turns::Alternating { !player } else { player };
            store.limits().reserve(&mut heads, options.len())?;
            for option in options {
                store.step()?;
                let count = vertices[0].len() + vertices[1].len();
                let next = u32::try_from(count).map_err(|_| Stop::TooLarge)?;
                let head = vertices[next_player].get(&option).copied().unwrap_or(next);
                if head == next {
                    store.limits().remember(&mut vertices[next_player], option.clone(), next)?;
                    queue.push_back((option, next_player));
                }
                heads.push(head);
            }
            firsts.push(heads.len());
        }
        let [left, right] = vertices;
        let mut positions = left.len();
        for state in right.keys() {
            store.step()?;
            positions += usize::from(!left.contains_key(state));
        }
        Ok(Self { firsts, heads, positions })
    }

    fn vertices(&self) -> usize {
        self.firsts.len() - 1
    }

    fn heads(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.heads[self.firsts[vertex]..self.firsts[vertex + 1]].iter().map(|&head| head as usize)
    }

    /// Each vertex before all that it leads to, unless there is a cycle.
    fn topological_order(&self, store: &mut Store) -> Result<Option<Vec<usize>>, Stop> {
        let mut unseen = filled(0usize, self.vertices(), store.limits())?;
        self.heads.iter().for_each(|&head| unseen[head as usize] += 1);
        let (mut order, mut next) = (Vec::from_iter((unseen[0] == 0).then_some(0)), 0);
        while let Some(&vertex) = order.get(next) {
            store.step()?;
            next += 1;
            for head in self.heads(vertex) {
                unseen[head] -= 1;
                order.extend((unseen[head] == 0).then_some(head));
            }
        }
        Ok((order.len() == self.vertices()).then_some(order))
    }

    /// The figure of the start, where `rule` gives that of a position from those of its options.
    fn fold(
        &self,
        store: &mut Store,
        rule: impl Fn(&mut dyn Iterator<Item = &UBig>) -> UBig,
    ) -> Result<Count, Stop> {
        let Some(order) = self.topological_order(store)? else { return Ok(Count::Infinite) };
        let mut figures = filled(UBig::ZERO, self.vertices(), store.limits())?;
        for vertex in order.into_iter().rev() {
            figures[vertex] = rule(&mut self.heads(vertex).map(|head| &figures[head]));
            store.spend(effort(&figures[vertex]) * (1 + self.heads(vertex).len() as u64))?;
        }
        Ok(Count::Exactly(figures.swap_remove(0)))
    }

    pub(super) fn depth(&self, store: &mut Store) -> Result<Count, Stop> {
        self.fold(store, |depths| depths.max().map_or(UBig::ZERO, |depth| depth + 1u8))
    }

    pub(super) fn routes(&self, store: &mut Store) -> Result<Count, Stop> {
        self.fold(store, |routes| routes.sum::<UBig>() + 1u8)
    }

    /// The lines of each length, in a graph with no cycle.
    pub(super) fn lines(&self, store: &mut Store) -> Result<Lines, Stop> {
        let (mut lines, mut ends) = (Vec::new(), HashMap::<usize, UBig>::from([(0, UBig::ONE)]));
        while !ends.is_empty() {
            lines.push(ends.values().sum());
            for (vertex, count) in std::mem::take(&mut ends) {
                store.spend(effort(&count) * (1 + self.heads(vertex).len() as u64))?;
                self.heads(vertex).for_each(|head| *ends.entry(head).or_default() += &count);
            }
        }
        Ok(Lines(lines))
    }

    /// The nodes of the winner's smallest strategy, where each arc passes the turn.
    ///
    /// A strategy is larger than any that it contains. So they can be settled from the ends of
    /// play, the smallest first, cycles or not (Knuth's form of Dijkstra's algorithm).
    pub(super) fn smallest_strategy(&self, store: &mut Store) -> Result<Count, Stop> {
        let (count, limits) = (self.vertices(), store.limits());
        let arcs = (0..count)
            .flat_map(|tail| self.heads(tail).map(move |head| (head as u32, tail as u32)));
        let tails = Lists::new(count, arcs, limits)?;
        // The moves that are not known to lose. A position with none is settled.
        let mut open: Vec<usize> = (0..count).map(|vertex| self.heads(vertex).len()).collect();
        let mut sizes = filled(UBig::ONE, count, limits)?;
        let ends = (0..count).filter(|&vertex| open[vertex] == 0);
        let mut settled: BinaryHeap<_> = ends.map(|end| Reverse((UBig::ONE, end, true))).collect();
        while let Some(Reverse((size, vertex, is_loss))) = settled.pop() {
            if vertex == 0 {
                return Ok(Count::Exactly(size));
            }
            store.spend(effort(&size) * (1 + tails[vertex].len() as u64))?;
            for tail in tails[vertex].iter().map(|&tail| tail as usize) {
                match (open[tail], is_loss) {
                    (0, _) => continue,
                    (_, true) => (open[tail], sizes[tail]) = (0, &size + 1u8),
                    (_, false) => {
                        (open[tail], sizes[tail]) = (open[tail] - 1, &size + &sizes[tail])
                    }
                }
                if open[tail] == 0 {
                    settled.push(Reverse((std::mem::take(&mut sizes[tail]), tail, !is_loss)));
                }
            }
        }
        Ok(Count::Infinite)
    }
}
