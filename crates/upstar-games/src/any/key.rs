//! What tells one ruleset from another.

use std::any::TypeId;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_base::hash;

use crate::rules::KeyKind;

/// Two rulesets with equal keys give the same game tree to equal positions, so they can share
/// one table. A key holds all of a game's [parameters](crate::rules::Game::parameters), not a
/// digest of them, and so never matches by accident.
#[derive(Clone, Eq)]
pub struct RulesKey {
    game: TypeId,
    hash: u64,
    is_lasting: bool,
    bytes: Arc<Vec<u8>>,
}

impl RulesKey {
    pub(super) fn new(
        game: TypeId,
        keys: KeyKind,
        shares_moves: bool,
        write_parameters: impl Fn(&mut Recorder),
    ) -> Self {
        let mut recorder = Recorder(Vec::new());
        if let KeyKind::Lasting(name, capacity) = keys {
            recorder.write(name.as_bytes());
            recorder.write_u8(0);
            recorder.write_u16(capacity.try_into().unwrap_or(0));
        }
        recorder.write_u8(shares_moves.into());
        write_parameters(&mut recorder);
        let is_lasting = matches!(keys, KeyKind::Lasting(..));
        Self { game, hash: hash(&recorder.0), is_lasting, bytes: recorder.0.into() }
    }

    /// What a checkpoint calls the ruleset, if it can store its parts.
    pub(super) fn lasting_name(&self) -> Option<&Arc<Vec<u8>>> {
        self.is_lasting.then_some(&self.bytes)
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
pub struct Recorder(Vec<u8>);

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
