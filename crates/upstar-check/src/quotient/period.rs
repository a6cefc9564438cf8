//! That the heap map repeats for ever.
//!
//! The periodicity theorem of Plambeck and Siegel: let t be the last place of a finite octal code.
//! If the map to the quotient of the heaps up to 2 max(s, 1) + 2p + t has period p from heap s
//! through that heap, then it has for ever, and that quotient is the whole game's.

use super::QuotientCertificate;
use crate::failure::{Failure, require};
use crate::heap::HeapGame;
use crate::monitor::Meter;

pub(super) fn check(
    claim: &QuotientCertificate,
    game: &HeapGame,
    meter: &mut Meter,
) -> Result<(), Failure> {
    require!(claim.preperiod.is_some() == claim.period.is_some(), "a period needs both its keys");
    let Some((s, p)) = claim.preperiod.zip(claim.period) else { return Ok(()) };
    let Some(t) = game.last_octal_place() else {
        return Err(Failure::False(
            "the periodicity theorem is only for finite octal codes".into(),
        ));
    };
    require!(p > 0, "the period must be at least 1");
    let window = 2 * (u128::from(s.max(1)) + u128::from(p)) + t as u128;
    require!(window <= claim.heaps.into(), "the theorem needs the map through heap {window}");

    let (map, s, p) = (&claim.map, s as usize, p as usize);
    let first_break = |p: usize| (s + p..map.len()).find(|&n| map[n] != map[n - p]);
    if let Some(n) = first_break(p) {
        return Err(Failure::False(format!(
            "heap {n} does not have the element of heap {}",
            n - p
        )));
    }
    require!(s == 0 || map[s - 1] != map[s - 1 + p], "the map repeats from heap {} already", s - 1);
    for divisor in (1..p).filter(|&divisor| p.is_multiple_of(divisor)) {
        meter.work(map.len())?;
        require!(first_break(divisor).is_some(), "the map has the smaller period {divisor}");
    }
    Ok(())
}
