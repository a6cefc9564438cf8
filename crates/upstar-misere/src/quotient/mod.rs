//! Misère quotients, after Plambeck (2005).

mod budget;
mod contexts;
mod element;
mod eventually_periodic;
mod layer;
mod layer_stack;
mod monoid;
mod moves;
mod presentation;
mod proved;
#[cfg(test)]
mod tests;
mod turns;
mod witnesses;

use std::fmt;

use serde::Serialize;
use upstar_base::{Limits, Stop};
use upstar_heap::HeapRules;
use upstar_heap::recurrence::{self, Recurrence};

use self::budget::QuotientBudget;
pub use self::element::Element;
use self::layer_stack::LayerStack;
use self::monoid::ElementId;
pub use self::presentation::{Presentation, Word};
use self::proved::Proved;
use self::turns::Shortfall;
use super::bits;

/// The limits are also checked by heaps, since one with few moves takes longer than its steps say.
const HEAPS_PER_CHECK: usize = 1 << 12;

/// The misère quotient of a heap game: the monoid of all sums of its heaps up to some size, in
/// which two sums are equal when adding any third gives both the same outcome.
///
/// It is always the exact quotient of the heaps through [`Self::last_heap`], for sums of any number
/// of them, and grows a heap at a time. A stop loses only the work on the unfinished heap.
///
/// ```
/// use upstar::{Limits, Quotient};
///
/// let mut kayles = Quotient::new("kayles".parse()?);
/// kayles.extend_to(u64::MAX, &Limits::new())?;
/// assert_eq!((kayles.order(), kayles.losing_count()), (40, 9));
/// assert_eq!(kayles.period().map(|found| (found.preperiod, found.period)), Some((71, 12)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Quotient {
    rules: HeapRules,
    proved: Proved,
    /// It may lag behind `proved`: it is extended only for a heap that enlarges the monoid.
    stack: LayerStack,
    growth: Vec<Growth>,
    period: Option<MapPeriod>,
    shortfall: Option<Shortfall>,
}

/// A heap with which the quotient grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Growth {
    /// The size of the heap.
    pub heap: u64,
    /// The number of elements from this heap on.
    pub order: usize,
    /// How many of them are losses for the player to move.
    #[serde(rename = "p_size")]
    pub losing_count: usize,
}

/// How the map from heaps to elements repeats for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapPeriod {
    /// The first heap of the first period.
    pub preperiod: u64,
    /// The least number of heaps after which the map repeats.
    pub period: u64,
    /// The heap through which it had to repeat for the periodicity theorem to apply.
    pub window: u64,
}

impl Quotient {
    /// The quotient of no heaps, which has one element.
    pub fn new(rules: HeapRules) -> Self {
        let stack = LayerStack::new(rules.clone());
        let proved = Proved::of(&stack);
        Self { rules, proved, stack, growth: Vec::new(), period: None, shortfall: None }
    }

    /// The rules of the game.
    pub fn rules(&self) -> &HeapRules {
        &self.rules
    }

    /// The largest heap that has been mapped. With a period, the quotient holds beyond it.
    pub fn last_heap(&self) -> u64 {
        self.proved.monoid.map.len() as u64 - 1
    }

    /// The number of elements.
    pub fn order(&self) -> usize {
        self.proved.monoid.order()
    }

    /// The number of elements that are losses for the player to move.
    pub fn losing_count(&self) -> usize {
        bits::members(self.proved.contexts.losses.row(0)).count()
    }

    /// The heaps with which the quotient grew, ascending.
    pub fn growth(&self) -> &[Growth] {
        &self.growth
    }

    /// The period of the heap map, once it is proved. This is then the quotient of the whole game.
    pub fn period(&self) -> Option<MapPeriod> {
        self.period
    }

    /// Adds the heaps through `last`, or until a period is proved, which needs a finite octal game.
    /// Some quotients are infinite, so it may be that only a limit ends this.
    pub fn extend_to(&mut self, last: u64, limits: &Limits) -> Result<(), Stop> {
        self.extend_within(last, u64::MAX, limits).map(drop)
    }

    /// The same, but `false` if it takes more than so many steps, of about a nanosecond each.
    pub(crate) fn extend_within(
        &mut self,
        last: u64,
        steps: u64,
        limits: &Limits,
    ) -> Result<bool, Stop> {
        let mut budget = QuotientBudget::new(steps, (last < u64::MAX).then_some(last), limits);
        let Err(stop) = self.extend(last, &mut budget) else { return Ok(true) };
        self.stack = LayerStack::new(self.rules.clone());
        match stop {
            Stop::OutOfSteps => Ok(false),
            stop => Err(stop),
        }
    }

    fn extend(&mut self, last: u64, budget: &mut QuotientBudget) -> Result<(), Stop> {
        while self.period.is_none() && self.last_heap() < last {
            budget.done = self.last_heap();
            (budget.proved_order, budget.next_order) = (self.order(), self.order());
            let heap = self.proved.monoid.map.len();
            let options = self.proved.monoid.options(&self.rules, heap, budget)?;
            if heap.is_multiple_of(HEAPS_PER_CHECK) {
                budget.limits.check()?;
            }
            budget.limits.reserve(&mut self.proved.monoid.map, 1)?;
            if !self.proved.try_map_heap(&options, budget)? {
                self.stack.extend(heap, budget)?;
                budget.limits.afford(2 * self.stack.monoid.order().pow(2) as u64)?;
                self.proved = Proved::of(&self.stack);
                let (order, losing_count) = (self.order(), self.losing_count());
                self.growth.push(Growth { heap: heap as u64, order, losing_count });
            }
            // Seeking a period takes linear time, so it is done 16 times as the heaps double.
            if heap.is_multiple_of(1 << heap.ilog2().saturating_sub(4)) || heap as u64 == last {
                self.period = self.prove_period(budget.limits)?;
            }
        }
        Ok(())
    }

    /// The periodicity theorem of Plambeck and Siegel: if the map of a finite octal game repeats
    /// with period p from heap s through heap 2 max(s, 1) + 2p + t, it repeats for ever.
    fn prove_period(&self, limits: &Limits) -> Result<Option<MapPeriod>, Stop> {
        if !self.rules.is_finite_octal() {
            return Ok(None);
        }
        let (map, last_place) = (&self.proved.monoid.map, self.rules.last_place());
        let shortest = map.len() - map.len().saturating_sub(last_place + 1) / 2;
        let found = recurrence::nearest(map, shortest, |_| true, limits)?;
        Ok(found.and_then(|Recurrence { shift, length }| {
            let (preperiod, period) = ((map.len() - length - shift) as u64, shift as u64);
            let window = 2 * (preperiod.max(1) + period) + last_place as u64;
            (window <= self.last_heap()).then_some(MapPeriod { preperiod, period, window })
        }))
    }

    /// All the elements, the identity first.
    pub fn elements(&self) -> impl ExactSizeIterator<Item = Element> + Clone + use<> {
        let stamp = self.proved.stamp;
        self.proved.monoid.elements().map(move |id| stamp.element(id))
    }

    /// The element of the empty sum.
    pub fn identity(&self) -> Element {
        self.proved.stamp.element(ElementId::IDENTITY)
    }

    /// The element of a sum of heaps, if the quotient holds for them all.
    pub fn element(&self, heaps: &[u64]) -> Option<Element> {
        let times = |sum, &heap| Some(self.proved.monoid.product(sum, self.of_heap(heap)?));
        heaps.iter().try_fold(ElementId::IDENTITY, times).map(|id| self.proved.stamp.element(id))
    }

    fn of_heap(&self, heap: u64) -> Option<ElementId> {
        let like = match self.period {
            _ if heap <= self.last_heap() => heap,
            period => period.map(|map| map.preperiod + (heap - map.preperiod) % map.period)?,
        };
        Some(self.proved.monoid.map[like as usize])
    }

    /// The element of the sum of two positions with these elements.
    ///
    /// # Panics
    ///
    /// If either is of another quotient, or of this one before it last grew.
    #[inline]
    pub fn product(&self, x: Element, y: Element) -> Element {
        let Proved { monoid, stamp, .. } = &self.proved;
        stamp.element(monoid.product(stamp.id(x), stamp.id(y)))
    }

    /// Whether the player to move loses the positions with this element.
    ///
    /// # Panics
    ///
    /// If it is of another quotient, or of this one before it last grew.
    #[inline]
    pub fn is_losing(&self, x: Element) -> bool {
        bits::contains(self.proved.contexts.losses.row(0), self.proved.stamp.id(x).index())
    }

    /// Generators and relations for the monoid, and a word for each element.
    pub fn presentation(&self, limits: &Limits) -> Result<Presentation, Stop> {
        Presentation::of(&self.proved.monoid, limits)
    }
}

impl fmt::Debug for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Quotient({} to heap {}, order {})", self.rules, self.last_heap(), self.order())
    }
}
