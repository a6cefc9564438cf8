//! Certificates for misère quotients.

mod claim;
mod monoid;
mod outcomes;
mod period;

pub use claim::QuotientCertificate;

use crate::failure::{Failure, require};
use crate::heap::HeapGame;
use crate::monitor::{Meter, Monitor};

/// A reduced monoid that the heaps generate, and that gives every sum its outcome, is the quotient.
pub(crate) fn verify(
    claim: &QuotientCertificate,
    monitor: &mut dyn Monitor,
) -> Result<(), Failure> {
    let game = match &claim.moves {
        Some(moves) => HeapGame::listed(moves, claim.heaps)?,
        None => HeapGame::parse(&claim.rules)?,
    };
    let meter = &mut Meter::new(monitor, claim.heaps);
    require!(
        claim.map.len().checked_sub(1).is_some_and(|last| last as u64 == claim.heaps),
        "the map has {} entries, and needs one for each heap from 0 to {}",
        claim.map.len(),
        claim.heaps
    );
    let monoid = monoid::check(claim, meter)?;
    period::check(claim, &game, meter)?;
    outcomes::check(&monoid, &game, meter)
}
