//! A finite commutative monoid that heaps generate, one heap after another.

use upstar_base::Stop;
use upstar_heap::HeapRules;

use super::budget::QuotientBudget;

/// An element by its place in a monoid. Places are given afresh as the monoid grows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ElementId(u16);

impl ElementId {
    /// The element of the empty sum.
    pub(super) const IDENTITY: Self = Self(0);

    pub(super) fn new(index: usize) -> Result<Self, Stop> {
        u16::try_from(index).map(Self).map_err(|_| Stop::TooLarge)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A multiplication table, and the map from heaps to it. Elements are in the order of their least
/// positions, compared from the largest heap down, so the first heaps generate a prefix of them.
#[derive(Clone)]
pub(super) struct Monoid {
    table: Vec<Vec<ElementId>>,
    /// Each element's least position is that of an earlier element, and one more heap.
    origins: Vec<(ElementId, usize)>,
    /// The element of each heap from 0.
    pub(super) map: Vec<ElementId>,
    /// The heaps that are no product of smaller ones.
    pub(super) generators: Vec<usize>,
}

impl Monoid {
    pub(super) fn trivial() -> Self {
        let one = ElementId::IDENTITY;
        Self { table: vec![vec![one]], origins: vec![(one, 0)], map: vec![one], generators: vec![] }
    }

    pub(super) fn order(&self) -> usize {
        self.table.len()
    }

    pub(super) fn elements(&self) -> impl ExactSizeIterator<Item = ElementId> + Clone + use<> {
        (0..self.order()).map(|index| ElementId(index as u16))
    }

    /// The products of `x` and each element.
    #[inline]
    pub(super) fn times(&self, x: ElementId) -> &[ElementId] {
        &self.table[x.index()]
    }

    #[inline]
    pub(super) fn product(&self, x: ElementId, y: ElementId) -> ElementId {
        self.times(x)[y.index()]
    }

    /// The distinct powers of `x`, from the identity.
    pub(super) fn powers(&self, x: ElementId) -> Vec<ElementId> {
        let mut powers = vec![ElementId::IDENTITY];
        loop {
            match self.product(x, powers[powers.len() - 1]) {
                next if powers.contains(&next) => return powers,
                next => powers.push(next),
            }
        }
    }

    /// The heaps of the element's least position, descending. Each is a generator.
    pub(super) fn least_position(&self, mut x: ElementId) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || {
            let heap;
            (x, heap) = (x != ElementId::IDENTITY).then(|| self.origins[x.index()])?;
            Some(heap)
        })
    }

    /// The distinct elements of the heap's options. All smaller heaps must be in the map.
    pub(super) fn options(
        &self,
        rules: &HeapRules,
        heap: usize,
        budget: &mut QuotientBudget,
    ) -> Result<Vec<ElementId>, Stop> {
        let (mut is_option, map) = (vec![false; self.order()], &self.map[..]);
        budget.spend(self.order())?;
        for moves in rules.moves_by_take(heap as u64) {
            let count = moves.fold(1, |count, [a, b, c]| {
                let pair = self.product(map[b as usize], map[c as usize]);
                let all = if a == 0 { pair } else { self.product(map[a as usize], pair) };
                is_option[all.index()] = true;
                count + 1
            });
            budget.spend(2 * count)?;
        }
        for left in rules.listed_moves(heap as u64) {
            let times = |sum, &part: &u32| self.product(sum, map[part as usize]);
            is_option[left.iter().fold(ElementId::IDENTITY, times).index()] = true;
            budget.spend(2 + 2 * left.len())?;
        }
        Ok(self.elements().filter(|x| is_option[x.index()]).collect())
    }

    /// Keeps only what the heaps below `heap` generate, which is the first `order` elements. Any of
    /// those heaps that the map lacks must have no move, and gets the identity.
    pub(super) fn cut(&mut self, heap: usize, order: usize) {
        if order < self.order() {
            self.table.truncate(order);
            self.table.iter_mut().for_each(|row| row.truncate(order));
            self.origins.truncate(order);
        }
        self.map.resize(heap, ElementId::IDENTITY);
        self.generators.retain(|&generator| generator < heap);
    }

    /// Adds the next heap as a generator, given its product with each element. New elements must
    /// be numbered in the order in which they first occur there.
    pub(super) fn adjoin(
        &mut self,
        times: &[ElementId],
        budget: &mut QuotientBudget,
    ) -> Result<(), Stop> {
        let (heap, old) = (self.map.len(), self.order());
        budget.limits.afford(2 * (times.len().pow(2) - old.pow(2)) as u64)?;
        for (index, product) in times.iter().enumerate() {
            if product.index() == self.origins.len() {
                self.origins.push((ElementId(index as u16), heap));
            }
        }
        for row in &mut self.table {
            row.reserve_exact(times.len() - old);
            for (parent, _) in &self.origins[old..] {
                row.push(times[row[parent.index()].index()]);
            }
            budget.spend(times.len() - old)?;
        }
        for (parent, _) in &self.origins[old..] {
            let row = self.table[parent.index()].iter().map(|x| times[x.index()]).collect();
            self.table.push(row);
            budget.spend(times.len())?;
        }
        self.map.push(times[0]);
        self.generators.push(heap);
        Ok(())
    }
}
