//! What tells one ruleset from another.

use std::any::TypeId;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_base::hash;

/// Two rulesets with equal keys give the same game tree to equal positions, so they can share
/// one table. A key holds all of a game's [parameters](crate::rules::Game::parameters), not a
/// digest of them, and so never matches by accident.
#[derive(Clone, Eq)]
pub struct RulesKey {
    game: TypeId,
    hash: u64,
    bytes: Arc<Vec<u8>>,
}

impl RulesKey {
    pub(super) fn new(game: TypeId, write_parameters: &dyn Fn(&mut Recorder)) -> Self {
        let mut recorder = Recorder(Vec::new());
        write_parameters(&mut recorder);
        Self { game, hash: hash(&recorder.0), bytes: recorder.0.into() }
    }
}

impl PartialEq for RulesKey {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
            || (self.hash, self.game) == (other.hash, other.game) && self.bytes == other.bytes
    }
}

impl Hash for RulesKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

/// Keeps the bytes that are to be hashed. By the contract of `Hash`, unequal values of one type
/// write unequal bytes.
pub(super) struct Recorder(Vec<u8>);

impl Hasher for Recorder {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        hash(&self.0)
    }
}

/// So that a table clones a key only to insert it.
impl From<&Self> for RulesKey {
    fn from(key: &Self) -> Self {
        key.clone()
    }
}
