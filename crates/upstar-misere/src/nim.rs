//! Misère Nim, and the games that play like it.
//!
//! Play as in normal Nim, unless that leaves only heaps of one counter: then leave an odd number of
//! them (Bouton). Such positions are *fickle*, and the others *firm*. A sum of tame games is tame,
//! and is fickle only if they all are (Conway).

use std::ops::BitXor;

use dashu_int::UBig;

/// All that matters of a sum of tame games, as long as only tame games are added to it.
#[derive(Clone, Default)]
pub struct Tame {
    pub(super) nim_value: UBig,
    firm_parts: usize,
}

impl Tame {
    pub(super) fn new(nim_value: UBig, is_firm: bool) -> Self {
        Self { nim_value, firm_parts: is_firm.into() }
    }

    pub fn of_heaps(heaps: &[UBig]) -> Self {
        let heaps = heaps.iter().map(|heap| Self::new(heap.clone(), *heap > UBig::ONE));
        heaps.fold(Self::default(), Self::plus)
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let firm_parts = self.firm_parts + other.firm_parts;
        Self { nim_value: self.nim_value ^ other.nim_value, firm_parts }
    }

    /// The sum without one of its Nim heaps.
    pub fn without(&self, heap: &UBig) -> Self {
        let firm_parts = self.firm_parts - usize::from(*heap > UBig::ONE);
        Self { nim_value: &self.nim_value ^ heap, firm_parts }
    }

    pub(super) fn is_firm(&self) -> bool {
        self.firm_parts > 0
    }

    /// The one Nim heap whose sum with this the second player wins.
    pub fn misere_value(&self) -> UBig {
        tame_misere_value(self.nim_value.clone(), self.is_firm())
    }
}

/// The misère nim-value of a tame game.
#[inline]
pub(super) fn tame_misere_value<T: BitXor<Output = T> + From<bool>>(
    nim_value: T,
    is_firm: bool,
) -> T {
    nim_value ^ T::from(!is_firm)
}
