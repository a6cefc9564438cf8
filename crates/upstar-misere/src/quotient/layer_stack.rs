//! Builds a misère quotient directly, with no candidate monoid to guess and verify.
//!
//! The context of a sum K (see [`super::contexts`]) follows from those of its options. If the layer
//! of heap h has it, the mex rule finds it. Otherwise the layer below gives the contexts of K,
//! K + h, K + 2h, … until they repeat. In the top layer every heap is small, so its monoid is the
//! quotient. No layer has more contexts or elements than the quotient has elements, so this ends
//! exactly when the quotient is finite, in a time that is polynomial in its order.

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::{Stop, deeper};
use upstar_heap::HeapRules;

use super::budget::QuotientBudget;
use super::contexts::Contexts;
use super::eventually_periodic::EventuallyPeriodic;
use super::layer::Layer;
use super::monoid::{ElementId, Monoid};
use crate::bit_matrix::BitMatrix;

/// The layers of the heaps so far. Between calls, its monoid is their quotient.
pub(super) struct LayerStack {
    rules: HeapRules,
    /// The base layer, and then one for each heap that has a move.
    layers: Vec<Layer>,
    pub(super) monoid: Monoid,
    /// The context of the empty sum in the top layer.
    root: u32,
}

impl LayerStack {
    pub(super) fn new(rules: HeapRules) -> Self {
        // Under misère play a player who has no move has won.
        Self { rules, layers: vec![Layer::base()], monoid: Monoid::trivial(), root: Layer::WIN }
    }

    /// Adds the heaps through `last`. After a stop the stack is inconsistent and must be discarded.
    pub(super) fn extend(&mut self, last: usize, budget: &mut QuotientBudget) -> Result<(), Stop> {
        for heap in self.monoid.map.len()..=last {
            if self.monoid.options(&self.rules, heap, budget)?.is_empty() {
                self.monoid.map.push(ElementId::IDENTITY);
            } else {
                self.layers.push(Layer::new(heap));
                self.root =
                    self.build(self.layers.len() - 1, Vec::new(), Some(self.root), budget)?;
            }
        }
        Ok(())
    }

    /// The context of each element, in the order of the elements.
    pub(super) fn contexts(&self) -> Contexts {
        let (top, order) = (self.layers.len() - 1, self.monoid.order());
        let rows = self.monoid.elements().map(|x| self.with_element(top, self.root, x) as usize);
        let (rows, Contexts { losses, needs }) = (Vec::from_iter(rows), &self.layers[top].contexts);
        let select = |matrix: &BitMatrix| matrix.select(rows.iter().copied(), order);
        Contexts { losses: select(losses), needs: select(needs) }
    }

    /// The context of a sum of larger heaps, from those of its options.
    fn solve(
        &mut self,
        level: usize,
        options: Vec<u32>,
        budget: &mut QuotientBudget,
    ) -> Result<u32, Stop> {
        let Layer { contexts, order, .. } = &self.layers[level];
        budget.spend(options.len() * (2 + order / 64) + 4 * contexts.losses.rows())?;
        match contexts.find(&contexts.losses.union(options.iter().map(|&option| option as usize))) {
            Some(context) => Ok(context as u32),
            None => deeper(|| self.build(level, options, None, budget)),
        }
    }

    /// Adds to a layer the context of a sum with these options. `first` is its context in the
    /// layer below, if that is known.
    fn build(
        &mut self,
        level: usize,
        mut options: Vec<u32>,
        first: Option<u32>,
        budget: &mut QuotientBudget,
    ) -> Result<u32, Stop> {
        let heap = self.layers[level].heap;
        let (mut items, mut seen) = (SmallVec::from_iter(first), HashMap::new());
        // The options of the heap, as elements of the monoid when it had this order.
        let (mut own, mut order) = (Vec::new(), 0);
        loop {
            if order != self.layers[level - 1].order {
                order = self.layers[level - 1].order;
                self.monoid.cut(heap, order);
                own = self.monoid.options(&self.rules, heap, budget)?;
            }
            options.sort_unstable();
            options.dedup();
            let previous = items.last().copied();
            if let Some(start) = seen.insert((options.clone(), previous), items.len()) {
                let (lower, upper) = self.layers.split_at_mut(level);
                let below = (&lower[level - 1], &mut self.monoid);
                let context =
                    upper[0].add(EventuallyPeriodic::new(items, start), below, &own, budget)?;
                budget.next_order = budget.next_order.max(self.monoid.order());
                return Ok(context);
            }
            let layer = &self.layers[level];
            let mut all: Vec<u32> = options.iter().map(|&option| layer.below(option)).collect();
            if let Some(previous) = previous {
                all.extend(own.iter().map(|&x| self.with_element(level - 1, previous, x)));
            }
            options.iter_mut().for_each(|option| *option = layer.with_heap(*option, heap));
            items.push(self.solve(level - 1, all, budget)?);
        }
    }

    /// What a context becomes when K gains a sum of small heaps.
    fn with_element(&self, level: usize, context: u32, x: ElementId) -> u32 {
        let layer = &self.layers[level];
        self.monoid.least_position(x).fold(context, |context, heap| layer.with_heap(context, heap))
    }
}
