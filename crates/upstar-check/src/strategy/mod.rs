//! Certificates that give a strategy, move by move.

mod claim;
mod replay;
mod rules;
mod words;

pub use claim::{Entry, Fate, Game, Graph, Part, Side, StrategyCertificate};

use crate::failure::{Failure, require};
use crate::monitor::{Meter, Monitor};

/// A win needs the winner's strategy. A draw needs one for each player, by which they never lose.
pub(crate) fn verify(
    claim: &StrategyCertificate,
    monitor: &mut dyn Monitor,
) -> Result<(), Failure> {
    require!(claim.fates().next().is_some(), "nothing is claimed: give `left`, `right` or both");
    require!(!claim.parts.is_empty(), "there is no game: `parts` is empty");
    require!(!claim.positions.is_empty(), "there is no position to start from");
    let meter = &mut Meter::new(monitor, claim.positions.len() as u64);
    meter.report()?;
    let replay = replay::Replay::new(claim, meter)?;
    for (first, fate) in claim.fates() {
        if fate != Fate::Loss {
            replay.holds(first, first, fate == Fate::Draw, meter)?;
        }
        if fate != Fate::Win {
            replay.holds(first.other(), first, fate == Fate::Draw, meter)?;
        }
    }
    Ok(())
}
