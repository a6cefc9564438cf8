//! The table's memory, and hints about it to the processor and the system.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::atomic::AtomicU64;

/// Four entries in two cache lines: the heads, then the first words of the keys, and so on. A key
/// that is not there is told by the first line alone.
pub(super) type Bucket = [AtomicU64; 16];

pub(super) const BUCKET_BYTES: usize = size_of::<Bucket>();
/// Whether [`Pages::release`] gives memory back.
pub(super) const CAN_RELEASE: bool = cfg!(target_os = "linux");

/// Empty buckets, which take no memory until they are written.
#[derive(Default)]
pub(super) struct Pages {
    words: Box<[AtomicU64]>,
    /// Where the first bucket starts. Asking the allocator to align it would touch every page.
    start: usize,
}

impl Pages {
    pub(super) fn new(buckets: usize) -> Option<Self> {
        let words: Box<[AtomicU64]> =
            bytemuck::try_zeroed_slice_box(buckets.checked_mul(16)?.checked_add(15)?).ok()?;
        let start = words.as_ptr().addr().wrapping_neg() % BUCKET_BYTES / 8;
        let pages = Self { words, start };
        // With small pages, nearly every look-up would also miss the cache of addresses.
        #[cfg(target_os = "linux")]
        pages.advise(0..buckets, rustix::mm::Advice::LinuxHugepage);
        Some(pages)
    }

    #[inline(always)]
    pub(super) fn buckets(&self) -> &[Bucket] {
        self.words[self.start..].as_chunks().0
    }

    /// Gives back the memory of buckets that will not be read again, where the system allows it.
    #[allow(unused_variables)]
    pub(super) fn release(&self, buckets: Range<usize>) {
        #[cfg(target_os = "linux")]
        self.advise(buckets, rustix::mm::Advice::LinuxDontNeed);
    }

    #[cfg(target_os = "linux")]
    fn advise(&self, buckets: Range<usize>, advice: rustix::mm::Advice) {
        /// A multiple of every size of small page.
        const PAGE: usize = 1 << 16;
        let Range { start, end } = self.buckets()[buckets].as_ptr_range();
        let first = start.map_addr(|address| address.next_multiple_of(PAGE));
        let length = (end.addr() / PAGE * PAGE).saturating_sub(first.addr());
        if length > 0 {
            // SAFETY: the range is whole pages within `words`. At most the advice makes them 0,
            // which atomics may become behind a shared reference. If it is refused, nothing changes.
            let _ = unsafe { rustix::mm::madvise(first.cast_mut().cast(), length, advice) };
        }
    }
}

/// Starts to bring a word into the cache.
#[inline(always)]
pub(super) fn prefetch(word: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has this instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(word.as_ptr().cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    std::hint::black_box(word.load(std::sync::atomic::Ordering::Relaxed));
}
