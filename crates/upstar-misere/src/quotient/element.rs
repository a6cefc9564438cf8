//! The elements that a quotient hands out.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::monoid::ElementId;

/// An element of a quotient: a class of positions that no sum tells apart.
///
/// It belongs to the quotient that gave it, until that [grows](super::Quotient::growth) and its
/// class may split. A method that is given any other element panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Element {
    id: ElementId,
    stamp: Stamp,
}

impl Element {
    /// Its place among the elements, from 0 for the identity.
    #[inline]
    pub fn index(self) -> usize {
        self.id.index()
    }
}

/// Unique to one quotient at one size, so that a stale or foreign [`Element`] is detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Stamp(u64);

impl Stamp {
    pub(super) fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }

    #[inline]
    pub(super) fn element(self, id: ElementId) -> Element {
        Element { id, stamp: self }
    }

    #[inline]
    pub(super) fn id(self, element: Element) -> ElementId {
        assert!(element.stamp == self, "the element is of another quotient, or this one has grown");
        element.id
    }
}
