//! Positions with a sign, as they stand in a sum.

use std::hash::{Hash, Hasher};

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use super::Erased;

/// A position of any game, or its negative.
#[derive(Clone)]
pub struct Signed {
    pub position: Erased,
    pub is_negative: bool,
}

impl Signed {
    /// The player whose moves `player` makes here.
    pub fn role(&self, player: Player) -> Player {
        if self.is_negative { !player } else { player }
    }

    /// Whether each player makes the other's moves, and that makes a difference.
    pub fn is_negated(&self) -> bool {
        self.is_negative && !self.position.is_impartial()
    }

    /// Another position, with the same sign.
    pub fn at(&self, position: Erased) -> Self {
        Self { position, is_negative: self.is_negative }
    }

    pub(super) fn signed(&self, value: Value, store: &mut Store) -> Result<Value, Stop> {
        if self.is_negative { store.negate(value) } else { Ok(value) }
    }
}

impl From<Erased> for Signed {
    fn from(position: Erased) -> Self {
        Self { position, is_negative: false }
    }
}

impl PartialEq for Signed {
    fn eq(&self, other: &Self) -> bool {
        self.is_negative == other.is_negative && self.position.is(&*other.position)
    }
}

impl Eq for Signed {}

impl Hash for Signed {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.position.hash());
    }
}
