//! The contexts in which the heaps up to one size are small.
//!
//! A context of the layer of heap h is a sequence of contexts of the layer below: those of K,
//! K + h, K + h + h, and so on. Two sums of small heaps are one element of the monoid when the same
//! contexts hold them.

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use upstar_base::Stop;

use super::budget::QuotientBudget;
use super::contexts::{self, Contexts, NewHeap};
use super::eventually_periodic::EventuallyPeriodic;
use super::monoid::{ElementId, Monoid};
use crate::bit_matrix::BitMatrix;
use crate::bits;

/// Looking a sequence up takes about this many steps.
const LOOK_UP: usize = 40;

#[derive(Default)]
pub(super) struct Layer {
    pub(super) heap: usize,
    /// How many elements the small heaps generate.
    pub(super) order: usize,
    pub(super) contexts: Contexts,
    sequences: Vec<EventuallyPeriodic>,
    numbers: HashMap<EventuallyPeriodic, u32>,
    /// What each context becomes when K gains a heap: this layer's own, or a smaller generator.
    actions: HashMap<usize, Vec<u32>>,
}

impl Layer {
    /// The two contexts of [`Layer::base`]: that of a K which is a loss, and of one which is a win.
    pub(super) const LOSS: u32 = 0;
    pub(super) const WIN: u32 = 1;

    /// The layer in which no heap is small.
    pub(super) fn base() -> Self {
        let (mut losses, mut needs) = (BitMatrix::new(2, 1), BitMatrix::new(2, 1));
        bits::insert(losses.row_mut(Self::LOSS as usize), 0);
        bits::insert(needs.row_mut(Self::WIN as usize), 0);
        Self { order: 1, contexts: Contexts { losses, needs }, ..Self::default() }
    }

    pub(super) fn new(heap: usize) -> Self {
        Self { heap, ..Self::default() }
    }

    /// The context that the same K has in the layer below.
    pub(super) fn below(&self, context: u32) -> u32 {
        self.sequences[context as usize].first()
    }

    /// What the context becomes when K gains this layer's heap or a generator.
    #[inline]
    pub(super) fn with_heap(&self, context: u32, heap: usize) -> u32 {
        self.actions[&heap][context as usize]
    }

    /// Adds a context, and all that it becomes as K gains small heaps. The monoid is then that of
    /// this layer, and the layers above are out of date.
    pub(super) fn add(
        &mut self,
        sequence: EventuallyPeriodic,
        (below, monoid): (&Self, &mut Monoid),
        options: &[ElementId],
        budget: &mut QuotientBudget,
    ) -> Result<u32, Stop> {
        monoid.cut(self.heap, below.order);
        let context = self.number(sequence);
        self.close(below, &monoid.generators, budget)?;

        let (next, firsts) = (&self.actions[&self.heap], self.sequences.iter());
        let firsts = firsts.map(|sequence| sequence.first() as usize);
        let mut losses = below.contexts.losses.select(firsts.clone(), below.order);
        let mut columns = losses.transposed();
        extend(monoid, &mut columns, next, budget)?;
        if monoid.order() > below.order {
            losses = columns.transposed();
        }
        let mut needs = below.contexts.needs.select(firsts, monoid.order());
        let heap = NewHeap { element: monoid.map[self.heap], options, next };
        contexts::admit(&mut needs, &heap, &columns, (monoid, below.order), budget)?;
        (self.order, self.contexts) = (monoid.order(), Contexts { losses, needs });
        Ok(context)
    }

    fn number(&mut self, sequence: EventuallyPeriodic) -> u32 {
        match self.numbers.entry(sequence) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                self.sequences.push(new.key().clone());
                *new.insert(self.sequences.len() as u32 - 1)
            }
        }
    }

    /// Completes the actions, which may find more contexts.
    fn close(
        &mut self,
        below: &Self,
        generators: &[usize],
        budget: &mut QuotientBudget,
    ) -> Result<(), Stop> {
        loop {
            let known = self.sequences.len();
            for &heap in generators.iter().chain(&[self.heap]) {
                let mut action = self.actions.remove(&heap).unwrap_or_default();
                let images = below.actions.get(&heap);
                while let Some(sequence) = self.sequences.get(action.len()) {
                    let image =
                        images.map_or_else(|| sequence.rest(), |images| sequence.mapped(images));
                    action.push(self.number(image));
                    budget.spend(LOOK_UP)?;
                }
                self.actions.insert(heap, action);
            }
            if self.sequences.len() == known {
                return Ok(());
            }
        }
    }
}

/// Gives the monoid the next heap, and `columns` the contexts that hold each new element.
fn extend(
    monoid: &mut Monoid,
    columns: &mut BitMatrix,
    next: &[u32],
    budget: &mut QuotientBudget,
) -> Result<(), Stop> {
    let column = bits::gather(columns.row(0), next);
    if let Some(same) = monoid.elements().find(|x| columns.row(x.index()) == column) {
        monoid.map.push(same);
        return Ok(());
    }
    let known = monoid.elements().map(|x| (columns.row(x.index()).to_vec(), x));
    let (mut elements, mut times): (HashMap<_, _>, _) = (known.collect(), Vec::new());
    while times.len() < columns.rows() {
        times.push(match elements.entry(bits::gather(columns.row(times.len()), next)) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                columns.push(new.key());
                *new.insert(ElementId::new(columns.rows() - 1)?)
            }
        });
        budget.spend(next.len() + LOOK_UP)?;
    }
    monoid.adjoin(&times, budget)
}
