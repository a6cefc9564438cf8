//! Counts each figure of a sum in the cheapest exact way, and the cheap figures first.

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_value::Store;

use super::graph::{MoveGraph, Turns};
use super::lines::Lines;
use super::{Cost, Count, InputSize, TreeSize, Work, heaps, nim};
use crate::engine::{Arena, Engine, Heaps, Part, Sum};

/// This many steps take some hundredths of a second.
pub(super) const QUICK_STEPS: u64 = 200_000;
/// A search takes at least this much for each position.
const BYTES_PER_POSITION: u8 = 64;

/// What the position costs. With no search, only the figures that a formula gives in a moment.
pub(crate) fn survey(position: &Sum, may_search: bool, engine: &mut Engine) -> Cost {
    let whole = &position.with_heaps_joined();
    let position = &whole.without_ended_parts();
    let is_impartial = position.is_impartial(&engine.store);
    let cost = Cost { input: InputSize::of(whole), is_impartial, ..Cost::default() };
    let graphs = position.0.iter().map(|_| None).collect();
    let mut survey = Survey { whole, position, graphs, cost };
    survey.cost.work =
        survey.quickly(|survey, engine| Work::if_quick(survey.whole, engine), engine).flatten();
    survey.formulas(engine);
    if may_search {
        survey.searches(engine);
    } else {
        survey.cost.work.take_if(|work| work.nodes > 0);
    }
    if is_impartial {
        survey.cost.alternating = survey.cost.tree.clone();
    }
    survey.cost
}

/// The counting of one sum's figures. Each goes into `cost` as soon as it is known, so that a limit
/// loses only those that are still to come.
struct Survey<'a> {
    /// The sum, with the heaps of each game in one part.
    whole: &'a Sum,
    /// The parts that have a move.
    position: &'a Sum,
    /// The graph of each part, or why there is none, once it has been asked for.
    graphs: Vec<Option<Result<MoveGraph, Stop>>>,
    cost: Cost,
}

type Figure<'a, T> = fn(&mut Survey<'a>, &mut Engine) -> Result<T, Stop>;

impl<'a> Survey<'a> {
    /// Counts the figures that need no search.
    fn formulas(&mut self, engine: &mut Engine) {
        if self.position.0.iter().all(|part| matches!(part, Part::Heaps(_))) {
            self.cost.tree.depth = self.quickly(Self::depth, engine);
            if self.nim().is_some() {
                self.cost.tree.positions = self.quickly(Self::positions, engine);
            }
            self.cost.tree.routes = self.quickly(Self::routes, engine);
        }
    }

    /// Counts all the others.
    fn searches(&mut self, engine: &mut Engine) {
        // Alternating play reaches fewer positions of one game, but a sum cannot then be counted
        // part by part.
        let is_alternation_cheap = !self.cost.is_impartial && self.position.0.len() == 1;
        if self.cost.work.is_none() {
            self.cost.work = self.fully(|survey, engine| Work::of(survey.whole, engine), engine);
        }
        if is_alternation_cheap {
            self.fully(Self::alternating_play, engine);
        }
        let TreeSize { positions, routes, depth } = std::mem::take(&mut self.cost.tree);
        self.cost.tree.depth = depth.or_else(|| self.fully(Self::depth, engine));
        self.cost.tree.routes = routes.or_else(|| self.fully(Self::routes, engine));
        self.cost.tree.positions = positions.or_else(|| self.fully(Self::positions, engine));
        if self.nim().is_some() {
            self.fully(Self::nim_strategies, engine);
        }
        if !is_alternation_cheap && self.cost.smallest_strategy.is_none() {
            self.fully(Self::alternating_play, engine);
        }
        if self.nim().is_none() {
            self.cost.strategy = self.cost.smallest_strategy.clone();
        }
    }

    /// The figure, if it takes only a moment.
    fn quickly<T>(&mut self, figure: Figure<'a, T>, engine: &mut Engine) -> Option<T> {
        let result = engine.attempt(QUICK_STEPS, |engine| figure(self, engine));
        if let Err(stop @ (Stop::Timeout | Stop::Cancelled)) = result {
            self.cost.stopped = Some(stop);
        }
        result.ok().flatten()
    }

    /// The figure, unless a limit comes first. Another may yet fit where this one did not.
    fn fully<T>(&mut self, figure: Figure<'a, T>, engine: &mut Engine) -> Option<T> {
        if matches!(self.cost.stopped, Some(Stop::Timeout | Stop::Cancelled)) {
            return None;
        }
        let result = figure(self, engine);
        self.cost.stopped = match result {
            // More memory would not give all figures if one is too large.
            Err(Stop::Memory) => self.cost.stopped.or(Some(Stop::Memory)),
            Err(stop) => Some(stop),
            Ok(_) => self.cost.stopped,
        };
        result.ok()
    }

    /// The heaps, if the whole position is Nim.
    fn nim(&self) -> Option<&'a Heaps> {
        match &self.position.0[..] {
            [Part::Heaps(heaps)] if heaps.rules.is_nim() => Some(heaps),
            _ => None,
        }
    }

    /// The graph of one part, with the moves of both players.
    fn graph(&mut self, index: usize, store: &mut Store) -> Result<&MoveGraph, Stop> {
        let arena = Arena(&self.position.0[index..=index]);
        let explore = || MoveGraph::explore(arena, Turns::Either, store);
        self.graphs[index].get_or_insert_with(explore).as_ref().map_err(|&stop| stop)
    }

    /// The parts move independently, so their positions multiply.
    fn positions(&mut self, Engine { store, .. }: &mut Engine) -> Result<Count, Stop> {
        let mut product = UBig::ONE;
        for (index, part) in self.position.0.iter().enumerate() {
            product *= match part {
                Part::Heaps(heaps) if heaps.rules.is_nim() => nim::positions(&heaps.sizes, store)?,
                _ => self.graph(index, store)?.positions.into(),
            };
        }
        Ok(Count::Exactly(product))
    }

    fn depth(&mut self, Engine { store, .. }: &mut Engine) -> Result<Count, Stop> {
        let mut sum = UBig::ZERO;
        for (index, part) in self.position.0.iter().enumerate() {
            sum += match part {
                Part::Heaps(heaps) => heaps::depth(heaps, store)?,
                _ => match self.graph(index, store)?.depth(store)? {
                    Count::Exactly(depth) => depth,
                    Count::Infinite => return Ok(Count::Infinite),
                },
            };
        }
        Ok(Count::Exactly(sum))
    }

    fn routes(&mut self, Engine { store, .. }: &mut Engine) -> Result<Count, Stop> {
        if let Some([heap]) = self.nim().map(|heaps| &heaps.sizes[..]) {
            return nim::routes_of_one(heap, store).map(Count::Exactly);
        }
        let mut lines = Vec::new();
        for (index, part) in self.position.0.iter().enumerate() {
            match part {
                Part::Heaps(heaps) => lines.extend(heaps::lines(heaps, store)?),
                _ if self.position.0.len() == 1 => return self.graph(0, store)?.routes(store),
                _ if self.graph(index, store)?.depth(store)? == Count::Infinite => {
                    return Ok(Count::Infinite);
                }
                _ => lines.push(self.graph(index, store)?.lines(store)?),
            }
        }
        Lines::routes(lines, store).map(Count::Exactly)
    }

    fn nim_strategies(&mut self, Engine { store, .. }: &mut Engine) -> Result<(), Stop> {
        let heaps = self.nim().map_or(Ok(Vec::new()), Heaps::words)?;
        let mut strategies = nim::Strategies::default();
        self.cost.strategy = strategies.sizes(&heaps, 1, store)?.pop().map(Count::Exactly);
        if heaps.len() <= 3 {
            let sizes = strategies.sizes(&heaps, heaps.len(), store)?;
            self.cost.smallest_strategy = sizes.into_iter().min().map(Count::Exactly);
        }
        Ok(())
    }

    /// The figures of alternating play. In an impartial game, only the strategy is new.
    fn alternating_play(&mut self, Engine { store, .. }: &mut Engine) -> Result<(), Stop> {
        let is_impartial = self.cost.is_impartial;
        if let (true, Some(Count::Exactly(count))) = (is_impartial, &self.cost.tree.positions) {
            store.limits().afford((count * BYTES_PER_POSITION).try_into().unwrap_or(u64::MAX))?;
        }
        let smallest = if is_impartial && self.position.0.len() == 1 {
            self.graph(0, store)?.smallest_strategy(store)?
        } else {
            self.graphs.fill_with(|| None);
            let turns = if is_impartial { Turns::Left } else { Turns::Alternating };
            let graph = MoveGraph::explore(Arena(&self.position.0), turns, store)?;
            self.cost.alternating.positions = Some(Count::Exactly(graph.positions.into()));
            self.cost.alternating.depth = Some(graph.depth(store)?);
            self.cost.alternating.routes = Some(graph.routes(store)?);
            graph.smallest_strategy(store)?
        };
        self.cost.smallest_strategy = Some(smallest);
        Ok(())
    }
}
