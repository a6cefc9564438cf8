//! What a move may do to a heap.

use std::sync::Arc;

use either::Either;
use upstar_base::Options;

/// The rules of a heap game, read from text such as `0.137`, `0.[3]`, `subtract:1,3,4` or `kayles`.
///
/// Rules are immutable and cheap to clone. They are kept in one canonical spelling, in which they
/// print, and are equal when that spelling is.
///
/// ```
/// use upstar::HeapRules;
///
/// let rules: HeapRules = "·1370".parse()?;
/// assert_eq!(rules.to_string(), "0.137");
/// assert_eq!(rules.title(), Some("Dawson's chess"));
/// # Ok::<(), upstar::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct HeapRules(pub(super) Arc<RulesFamily>);

#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) enum RulesFamily {
    /// `head[k]` is the digit for taking `k`, and `tail` repeats for ever after it. Both are as
    /// short as they can be, and `head[0]` is always there.
    Code { head: Vec<Digit>, tail: Vec<Digit> },
    /// The amounts that may be taken, ascending.
    Subtraction(Vec<usize>),
    /// The amounts that may not be taken, ascending.
    AllBut(Vec<usize>),
    /// Split a heap into two of different sizes.
    Grundy,
    /// The options of heaps 1, 2, 3, …. No digit describes them. The name may be empty.
    Listed(Vec<Options>, String),
}

/// A digit of a code: bit `h` is set when a move may leave `h` non-empty heaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Digit(pub(super) u8);

impl Digit {
    pub(super) const FORBIDDEN: Self = Self(0);
    /// Take from the heap, or take all of it.
    pub(super) const SUBTRACT: Self = Self(3);
    pub(super) const SPLIT: Self = Self(4);

    pub(super) fn leaves(self, heaps: usize) -> bool {
        self.0 >> heaps & 1 == 1
    }
}

impl HeapRules {
    /// The digit for taking this many counters.
    pub(super) fn digit(&self, taken: u64) -> Digit {
        let is_in = |set: &[usize]| set.binary_search_by(|&k| (k as u64).cmp(&taken)).is_ok();
        match &*self.0 {
            RulesFamily::Code { head, tail } => match taken.checked_sub(head.len() as u64) {
                None => head[taken as usize],
                Some(_) if tail.is_empty() => Digit::FORBIDDEN,
                Some(beyond) => tail[(beyond % tail.len() as u64) as usize],
            },
            RulesFamily::Subtraction(set) if is_in(set) => Digit::SUBTRACT,
            RulesFamily::AllBut(set) if taken > 0 && !is_in(set) => Digit::SUBTRACT,
            RulesFamily::Grundy if taken == 0 => Digit::SPLIT,
            _ => Digit::FORBIDDEN,
        }
    }

    /// The last place (amount taken) before the digits are all zero or begin to repeat.
    #[doc(hidden)]
    pub fn last_place(&self) -> usize {
        match &*self.0 {
            RulesFamily::Code { head, .. } => head.len() - 1,
            RulesFamily::Subtraction(set) | RulesFamily::AllBut(set) => {
                set.last().copied().unwrap_or(0)
            }
            RulesFamily::Grundy | RulesFamily::Listed(..) => 0,
        }
    }

    /// The digits that repeat after the last place; none if a move takes a bounded amount.
    pub(super) fn tail(&self) -> &[Digit] {
        match &*self.0 {
            RulesFamily::Code { tail, .. } => tail,
            RulesFamily::AllBut(_) => &[Digit::SUBTRACT],
            RulesFamily::Subtraction(_) | RulesFamily::Grundy | RulesFamily::Listed(..) => &[],
        }
    }

    /// The non-zero digits through the last place, each with its place.
    pub(super) fn head(&self) -> impl Iterator<Item = (usize, Digit)> {
        match &*self.0 {
            RulesFamily::Subtraction(set) => {
                Either::Left(set.iter().map(|&k| (k, Digit::SUBTRACT)))
            }
            _ => Either::Right(
                (0..=self.last_place())
                    .map(|place| (place, self.digit(place as u64)))
                    .filter(|&(_, digit)| digit != Digit::FORBIDDEN),
            ),
        }
    }

    /// The places in the head whose moves may leave this many heaps, ascending.
    pub(super) fn places_leaving(&self, heaps: usize) -> Vec<usize> {
        self.head().filter(|(_, digit)| digit.leaves(heaps)).map(|(k, _)| k).collect()
    }

    /// The most heaps that a move may leave, counted as at least one.
    #[doc(hidden)]
    pub fn most_parts(&self) -> usize {
        match &*self.0 {
            RulesFamily::Code { head, tail } => {
                let all = head.iter().chain(tail).fold(2, |all, digit| all | digit.0);
                all.ilog2() as usize
            }
            RulesFamily::Subtraction(_) | RulesFamily::AllBut(_) => 1,
            RulesFamily::Grundy => 2,
            // A listed move may leave any number. Three rules out all that assumes at most two.
            RulesFamily::Listed(..) => 3,
        }
    }

    /// The largest that the smaller part may be when `size` counters are split in two.
    pub(super) fn largest_small_part(&self, size: usize) -> usize {
        size.saturating_sub(usize::from(self.splits_unequally())) / 2
    }

    pub(super) fn splits_unequally(&self) -> bool {
        *self.0 == RulesFamily::Grundy
    }

    /// Whether a move takes any amount but a few: an all-but set, a code such as `0.303[3]`, or Nim.
    pub(super) fn is_all_but(&self) -> bool {
        self.tail() == [Digit::SUBTRACT] && self.is_subtraction()
    }

    /// The amounts that an all-but game forbids, ascending. The largest is its last place.
    pub(super) fn excluded(&self) -> Vec<usize> {
        match &*self.0 {
            RulesFamily::AllBut(set) => set.clone(),
            _ => (1..=self.last_place())
                .filter(|&k| self.digit(k as u64) == Digit::FORBIDDEN)
                .collect(),
        }
    }

    #[doc(hidden)]
    pub fn is_nim(&self) -> bool {
        matches!(&*self.0, RulesFamily::Code { head, tail }
            if head[..] == [Digit::FORBIDDEN] && tail[..] == [Digit::SUBTRACT])
    }

    /// If a move is to choose a counter of a row and take all within some distance of it, that
    /// distance. It is 1 in Dawson's chess, 0.137, and 2 in 0.11337.
    #[doc(hidden)]
    pub fn reach(&self) -> Option<usize> {
        let RulesFamily::Code { head, tail } = &*self.0 else { return None };
        let reach = head.len().checked_sub(2)? / 2;
        let runs = [(0, 1), (1, reach), (3, reach), (7, 1)].into_iter();
        let digits = runs.flat_map(|(digit, count)| std::iter::repeat_n(Digit(digit), count));
        (tail.is_empty() && digits.eq(head.iter().copied())).then_some(reach)
    }

    /// Whether a finite octal code states the rules, as it does those of a subtraction set.
    pub fn is_finite_octal(&self) -> bool {
        self.tail().is_empty() && self.most_parts() <= 2 && !self.splits_unequally()
    }

    /// Whether a move takes an amount from some set, and never splits the heap.
    pub fn is_subtraction(&self) -> bool {
        match &*self.0 {
            RulesFamily::Code { head, tail } => head
                .iter()
                .chain(tail)
                .all(|digit| [Digit::FORBIDDEN, Digit::SUBTRACT].contains(digit)),
            RulesFamily::Subtraction(_) | RulesFamily::AllBut(_) => true,
            RulesFamily::Grundy | RulesFamily::Listed(..) => false,
        }
    }

    /// Whether heaps are rare or common: moves take a bounded amount, and some leave two heaps
    /// but none leaves three.
    pub(super) fn has_rare_heaps(&self) -> bool {
        self.tail().is_empty() && self.most_parts() == 2
    }

    /// Whether the values may have a saltus. Those of a finite octal game cannot (Austin).
    pub(super) fn may_have_saltus(&self) -> bool {
        !self.tail().is_empty() || self.most_parts() == 3
    }
}
