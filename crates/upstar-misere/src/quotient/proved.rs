//! A proved quotient, and the heaps that add nothing to it. Most heaps are of that kind.

use upstar_base::Stop;

use super::budget::QuotientBudget;
use super::contexts::{self, Contexts, NewHeap};
use super::element::Stamp;
use super::layer_stack::LayerStack;
use super::monoid::{ElementId, Monoid};
use crate::bits;

/// The exact quotient of the heaps in its map. It is replaced whenever the monoid grows.
pub(super) struct Proved {
    pub(super) monoid: Monoid,
    pub(super) stamp: Stamp,
    /// Row x is the context of a sum whose element is x, with all heaps small. The losses are
    /// therefore symmetric.
    pub(super) contexts: Contexts,
    /// For each element, the minimal unions of options' contexts among the heaps mapped to it here.
    held: Vec<Vec<Vec<u64>>>,
}

impl Proved {
    pub(super) fn of(stack: &LayerStack) -> Self {
        let held = vec![Vec::new(); stack.monoid.order()];
        let (monoid, contexts) = (stack.monoid.clone(), stack.contexts());
        Self { monoid, stamp: Stamp::fresh(), contexts, held }
    }

    /// Maps the next heap, given its options, to an existing element. `false` if none fits.
    pub(super) fn try_map_heap(
        &mut self,
        options: &[ElementId],
        budget: &mut QuotientBudget,
    ) -> Result<bool, Stop> {
        let Self { monoid, contexts, held, .. } = self;
        if options.is_empty() {
            monoid.map.push(ElementId::IDENTITY);
            return Ok(true);
        }
        budget.spend(4 * options.len() * (2 + monoid.order() / 64) + 4 * monoid.order())?;
        let held_beside = |x| {
            contexts.losses.union(options.iter().map(|&option| monoid.product(x, option).index()))
        };
        let alone = held_beside(ElementId::IDENTITY);
        let Some(element) = contexts.find(&alone) else { return Ok(false) };
        let element = ElementId::new(element)?;
        let fits = |x| contexts.fits(monoid.product(x, element).index(), &held_beside(x));
        if !monoid.powers(element).into_iter().skip(1).all(fits) {
            return Ok(false);
        }
        // A heap that wins wherever another of its element does adds no need.
        let held = &mut held[element.index()];
        if !held.iter().any(|other| bits::is_subset(other, &alone)) {
            let next: Vec<u32> = monoid.times(element).iter().map(|x| x.index() as u32).collect();
            let (heap, mut needs) =
                (NewHeap { element, options, next: &next }, contexts.needs.clone());
            contexts::admit(&mut needs, &heap, &contexts.losses, (monoid, monoid.order()), budget)?;
            contexts.needs = needs;
            held.retain(|other| !bits::is_subset(&alone, other));
            held.push(alone);
        }
        monoid.map.push(element);
        Ok(true)
    }
}
