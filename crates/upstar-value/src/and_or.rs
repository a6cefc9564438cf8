//! The depth-first search of an AND/OR tree, which stands under the searches for who wins.

use upstar_base::Stop;

use super::Store;

/// A way to find out whether the player to move wins a node: she does if some option is lost.
///
/// A search says what it knows of a node, how it goes through the options, and where it keeps a result.
/// [`Self::prove`] puts those in order, obeys the budget, grows the stack, and measures the work.
/// A stop leaves only finished nodes recorded, so the next attempt goes on from them.
pub trait AndOr<Node> {
    /// Who wins, and whatever else the search needs of a result.
    type Proof;

    /// The result, if a table or a theorem gives it. It may put the node into its standard form.
    fn look_up(&mut self, node: &mut Node, store: &mut Store) -> Result<Option<Self::Proof>, Stop>;

    /// The result, from those that [`Self::prove`] gives for enough of the options.
    fn expand(&mut self, node: &mut Node, store: &mut Store) -> Result<Self::Proof, Stop>;

    /// Keeps a result, which took so many steps. A full table keeps the dearest.
    fn record(
        &mut self,
        node: &mut Node,
        proof: &Self::Proof,
        steps: u64,
        store: &Store,
    ) -> Result<(), Stop>;

    #[inline]
    fn prove(&mut self, node: &mut Node, store: &mut Store) -> Result<Self::Proof, Stop> {
        if let Some(proof) = self.look_up(node, store)? {
            return Ok(proof);
        }
        let start = store.steps();
        let proof = store.descend(|store| self.expand(node, store))?;
        self.record(node, &proof, store.steps() - start, store)?;
        Ok(proof)
    }
}
