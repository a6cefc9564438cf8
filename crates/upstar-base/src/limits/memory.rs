//! How much memory the process holds, and how much the system lets it have.

/// A stack, and the region that the allocator sets aside for a thread, take a quarter of this.
const SPACE_PER_THREAD: u64 = 256 << 20;
/// Room for a stack to grow, and for the report of a stop.
const SPARE_SPACE: u64 = 16 << 20;

/// The bytes of address space that the process may map, if `ulimit -v` or a cluster bounds them.
#[cfg(all(unix, not(target_os = "openbsd")))]
pub fn address_space() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::As).current
}

/// This system has no bound on the address space.
#[cfg(not(all(unix, not(target_os = "openbsd"))))]
pub fn address_space() -> Option<u64> {
    None
}

/// How many threads leave most of the address space for the work.
pub(super) fn most_threads() -> usize {
    address_space()
        .and_then(|space| (space / SPACE_PER_THREAD).try_into().ok())
        .unwrap_or(usize::MAX)
}

/// The bytes that the process holds, and those that it has mapped.
#[cfg(not(target_arch = "wasm32"))]
fn in_use() -> (u64, u64) {
    memory_stats::memory_stats()
        .map_or((0, 0), |stats| (stats.physical_mem as u64, stats.virtual_mem as u64))
}

/// The memory of WebAssembly never shrinks, so this is the most that it has held.
#[cfg(target_arch = "wasm32")]
fn in_use() -> (u64, u64) {
    let bytes = (std::arch::wasm32::memory_size(0) as u64) << 16;
    (bytes, bytes)
}

/// How much more may be mapped. To pass the address space aborts the process, and a small table
/// may double unasked.
fn free_space((held, mapped): (u64, u64)) -> Option<u64> {
    address_space()
        .map_or(Some(u64::MAX), |space| space.checked_sub(mapped + held / 2 + SPARE_SPACE))
}

/// Whether the process may hold `bytes` more, and no more than `limit` in all.
pub(super) fn fits(bytes: u64, limit: u64) -> bool {
    let (held, mapped) = in_use();
    held.saturating_add(bytes) <= limit
        && free_space((held, mapped)).is_some_and(|free| bytes <= free)
}

pub(super) fn room_for_table(bytes: u64, can_release: bool, limit: u64) -> u64 {
    let (held, mapped) = in_use();
    let others = held.saturating_sub(bytes);
    let taken = if can_release { others } else { held };
    let room = limit.saturating_sub(taken + others.max(limit / 8));
    room.min(free_space((held, mapped)).unwrap_or(0) / 2)
}
