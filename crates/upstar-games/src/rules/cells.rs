//! Sets of cells, one bit a cell: a machine word where the board fits one, and any size otherwise.

use std::hash::Hash;

use dashu_int::ops::BitTest;
use dashu_int::{UBig, Word};
use upstar_search::Keyed;

/// A set of cells, each known by its index. Shifts may lose what passes the type's last bit.
pub trait Cells: Clone + Default + Ord + Hash + Keyed + Send + Sync + 'static {
    /// Whether each operation takes constant time.
    const IS_WORD: bool;
    /// The most cells in a set.
    const CAPACITY: usize;

    fn only(cell: usize) -> Self;
    /// The cells below `count`, which is not 0.
    fn below(count: usize) -> Self;
    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn xor(&self, other: &Self) -> Self;
    /// The sum of the two as numbers.
    fn plus(&self, other: &Self) -> Self;
    fn shift_up(&self, by: usize) -> Self;
    fn shift_down(&self, by: usize) -> Self;
    /// Each cell `i`, which is below `count`, moved to `count - 1 - i`.
    fn reversed(&self, count: usize) -> Self;
    fn contains(&self, cell: usize) -> bool;
    fn insert(&mut self, cell: usize);
    fn is_empty(&self) -> bool;
    fn len(&self) -> usize;
    fn first(&self) -> Option<usize>;
    /// One more than the last cell.
    fn end(&self) -> usize;
    /// The cells, ascending.
    fn cells(self) -> impl Iterator<Item = usize>;
    /// The bits as a number, if they fit.
    fn as_u32(&self) -> Option<u32>;
    /// The mirror image in the diagonal, if the set is a word of eight rows of eight.
    fn transposed_eight_by_eight(&self) -> Option<Self> {
        None
    }

    /// The rows in the opposite order, likewise.
    fn upside_down_eight_by_eight(&self) -> Option<Self> {
        None
    }

    #[inline]
    fn without(&self, other: &Self) -> Self {
        self.xor(&self.and(other))
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    fn of(cells: impl IntoIterator<Item = usize>) -> Self {
        let mut set = Self::default();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

macro_rules! word_cells {
    ($word:ty $(, $more:item)*) => {
        impl Cells for $word {
            const IS_WORD: bool = true;
            const CAPACITY: usize = Self::BITS as usize;
            $($more)*

            #[inline]
            fn only(cell: usize) -> Self {
                1 << cell
            }
            #[inline]
            fn below(count: usize) -> Self {
                Self::MAX >> (Self::BITS as usize - count)
            }
            #[inline]
            fn and(&self, other: &Self) -> Self {
                self & other
            }
            #[inline]
            fn or(&self, other: &Self) -> Self {
                self | other
            }
            #[inline]
            fn xor(&self, other: &Self) -> Self {
                self ^ other
            }
            #[inline]
            fn plus(&self, other: &Self) -> Self {
                self.wrapping_add(*other)
            }
            #[inline]
            fn shift_up(&self, by: usize) -> Self {
                self.unbounded_shl(by as u32)
            }
            #[inline]
            fn shift_down(&self, by: usize) -> Self {
                self.unbounded_shr(by as u32)
            }
            #[inline]
            fn reversed(&self, count: usize) -> Self {
                self.reverse_bits().shift_down(Self::BITS as usize - count)
            }
            #[inline]
            fn contains(&self, cell: usize) -> bool {
                self.shift_down(cell) & 1 == 1
            }
            #[inline]
            fn insert(&mut self, cell: usize) {
                *self |= 1 << cell;
            }
            #[inline]
            fn is_empty(&self) -> bool {
                *self == 0
            }
            #[inline]
            fn len(&self) -> usize {
                self.count_ones() as usize
            }
            #[inline]
            fn first(&self) -> Option<usize> {
                (*self != 0).then(|| self.trailing_zeros() as usize)
            }
            #[inline]
            fn end(&self) -> usize {
                (Self::BITS - self.leading_zeros()) as usize
            }
            #[inline]
            fn as_u32(&self) -> Option<u32> {
                (self.shift_down(32) == 0).then_some(*self as u32)
            }
            #[inline]
            fn cells(mut self) -> impl Iterator<Item = usize> {
                std::iter::from_fn(move || self.first().inspect(|_| self &= self - 1))
            }
        }
    };
}

word_cells!(u128);
word_cells!(
    u64,
    #[inline]
    fn upside_down_eight_by_eight(&self) -> Option<Self> {
        Some(self.swap_bytes())
    },
    #[inline]
    fn transposed_eight_by_eight(&self) -> Option<Self> {
        // Exchanges the off-diagonal quarters of each square of side 2, then 4, then 8.
        let rounds = [(7, 0x00AA_00AA_00AA_00AA), (14, 0x0000_CCCC_0000_CCCC), (28, 0xF0F0_F0F0)];
        Some(rounds.into_iter().fold(*self, |cells, (distance, quarter): (u32, u64)| {
            let differing = (cells ^ cells >> distance) & quarter;
            cells ^ differing ^ differing << distance
        }))
    }
);

/// Most operations allocate, so inlining them would gain little, and takes long to compile.
impl Cells for UBig {
    const IS_WORD: bool = false;
    const CAPACITY: usize = usize::MAX;

    #[inline(never)]
    fn only(cell: usize) -> Self {
        Self::ONE << cell
    }
    #[inline(never)]
    fn below(count: usize) -> Self {
        Self::ones(count)
    }
    #[inline(never)]
    fn and(&self, other: &Self) -> Self {
        self & other
    }
    #[inline(never)]
    fn or(&self, other: &Self) -> Self {
        self | other
    }
    #[inline(never)]
    fn xor(&self, other: &Self) -> Self {
        self ^ other
    }
    #[inline(never)]
    fn without(&self, other: &Self) -> Self {
        self ^ (self & other)
    }
    #[inline(never)]
    fn meets(&self, other: &Self) -> bool {
        !(self & other).is_zero()
    }
    #[inline(never)]
    fn plus(&self, other: &Self) -> Self {
        self + other
    }
    #[inline(never)]
    fn shift_up(&self, by: usize) -> Self {
        self << by
    }
    #[inline(never)]
    fn shift_down(&self, by: usize) -> Self {
        self >> by
    }
    #[inline(never)]
    fn reversed(&self, count: usize) -> Self {
        let words: Vec<Word> =
            self.as_words().iter().rev().map(|word| word.reverse_bits()).collect();
        Self::from_words(&words) << count >> (words.len() * Word::BITS as usize)
    }
    fn contains(&self, cell: usize) -> bool {
        self.bit(cell)
    }
    #[inline(never)]
    fn insert(&mut self, cell: usize) {
        self.set_bit(cell);
    }
    fn is_empty(&self) -> bool {
        self.is_zero()
    }
    #[inline(never)]
    fn len(&self) -> usize {
        self.count_ones()
    }
    #[inline(never)]
    fn first(&self) -> Option<usize> {
        self.trailing_zeros()
    }
    fn end(&self) -> usize {
        self.bit_len()
    }
    fn as_u32(&self) -> Option<u32> {
        self.try_into().ok()
    }
    fn cells(self) -> impl Iterator<Item = usize> {
        (self.first().unwrap_or(0)..self.end()).filter(move |&cell| self.bit(cell))
    }
}
