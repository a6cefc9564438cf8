//! All reachable positions as numbered vertices, and what can be counted on them.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_games::rules::graph::{Lists, filled};
use upstar_value::Store;

use super::Count;
use super::lines::{Lines, effort};

/// The start is vertex 0. Two moves to the same position are two arcs.
pub(super) struct MoveGraph {
    /// Where the arcs of each vertex start, and where the last end.
    firsts: Vec<usize>,
    heads: Vec<u32>,
}

impl MoveGraph {
    /// The graph of all that follows from `start`, and what `survey` makes of its positions.
    pub(super) fn explore<P: Clone + Eq + Hash + Send + 'static, T>(
        start: P,
        store: &mut Store,
        options: impl Fn(&P, &mut Store) -> Result<Vec<P>, Stop>,
        survey: impl FnOnce(&HashMap<P, u32>, &mut Store) -> Result<T, Stop>,
    ) -> Result<(Self, T), Stop> {
        let (mut vertices, mut queue) =
            (HashMap::from([(start.clone(), 0)]), VecDeque::from([start]));
        let found = Self::search(&mut vertices, &mut queue, store, options)
            .and_then(|graph| Ok((graph, survey(&vertices, store)?)));
        store.limits().discard(vertices.into_keys().chain(queue));
        found
    }

    fn search<P: Clone + Eq + Hash>(
        vertices: &mut HashMap<P, u32>,
        queue: &mut VecDeque<P>,
        store: &mut Store,
        options: impl Fn(&P, &mut Store) -> Result<Vec<P>, Stop>,
    ) -> Result<Self, Stop> {
        let (mut firsts, mut heads) = (vec![0], Vec::new());
        while let Some(position) = queue.pop_front() {
            store.count_nodes(1);
            let options = options(&position, store)?;
            store.limits().reserve(&mut heads, options.len())?;
            for option in options {
                store.step()?;
                let next = u32::try_from(vertices.len()).map_err(|_| Stop::TooLarge)?;
                let head = vertices.get(&option).copied().unwrap_or(next);
                if head == next {
                    store.limits().remember(vertices, option.clone(), next)?;
                    queue.push_back(option);
                }
                heads.push(head);
            }
            firsts.push(heads.len());
        }
        Ok(Self { firsts, heads })
    }

    pub(super) fn positions(&self) -> usize {
        self.firsts.len() - 1
    }

    fn heads(&self, vertex: usize) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.heads[self.firsts[vertex]..self.firsts[vertex + 1]].iter().map(|&head| head as usize)
    }

    /// Each vertex before all that it leads to, unless there is a cycle.
    fn order(&self, store: &mut Store) -> Result<Option<Vec<usize>>, Stop> {
        let mut unseen = filled(0usize, self.positions(), store.limits())?;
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
        Ok((order.len() == self.positions()).then_some(order))
    }

    /// The figure of the start, where `rule` gives that of a position from those of its options.
    fn fold(
        &self,
        store: &mut Store,
        rule: impl Fn(&mut dyn Iterator<Item = &UBig>) -> UBig,
    ) -> Result<Count, Stop> {
        let Some(order) = self.order(store)? else { return Ok(Count::Infinite) };
        let mut figures = filled(UBig::ZERO, self.positions(), store.limits())?;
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
        let (count, limits) = (self.positions(), store.limits());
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
