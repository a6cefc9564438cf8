//! Parts that are heaps of an octal game, as a path is in Node Kayles.

use upstar_base::Stop;
use upstar_heap::Sequence;
use upstar_value::Store;

/// Shorter paths are as soon searched as recognised.
pub(crate) const SHORTEST_PATH: usize = 13;

/// The nim-values of one octal game.
#[derive(Default)]
pub(crate) struct Paths(Option<Sequence>);

impl Paths {
    /// The nim-value of a heap. `code` must be the same each time.
    pub(crate) fn nimber(
        &mut self,
        code: &str,
        heap: usize,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        let sequence =
            self.0.get_or_insert_with(|| Sequence::new(code.parse().expect("it is an octal code")));
        store.count_nodes(1);
        Ok(sequence.value(&heap.into(), &store.limits().without_progress())?.try_into().ok())
    }
}
