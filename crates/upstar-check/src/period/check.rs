//! The check of a period certificate. Each statement is tested at the first heap that can refute it.

use super::rare::RareHeaps;
use super::window::window;
use super::{PeriodCertificate, recurring};
use crate::failure::{Failure, require};
use crate::heap::{self, Classes, Rules};
use crate::monitor::{Meter, Monitor};

pub(crate) fn verify(claim: &PeriodCertificate, monitor: &mut dyn Monitor) -> Result<(), Failure> {
    if let Some(depth) = claim.depth {
        return recurring::verify(claim, depth, monitor);
    }
    let rules = Rules::parse(&claim.rules)?;
    check_sizes(&rules, claim)?;
    let classes =
        claim.rare.map(|rare| Classes::new(&rules, rare.mask, rare.parity)).transpose()?;

    let heaps = claim.window.saturating_add(1);
    let meter = &mut Meter::new(monitor, heaps);
    meter.report()?;
    // Once this is granted, every heap through the window, and so s + p, fits in a `usize`.
    let mut g = Vec::new();
    meter.reserve(&mut g, usize::try_from(heaps).map_err(|_| Failure::Stopped)?)?;

    let mut method = heap::method(&rules, classes);
    let mut rare_heaps =
        claim.rare.zip(classes).map(|(rare, classes)| RareHeaps::new(rare, classes));
    for n in 0..heaps as usize {
        let value = method.next(&g, meter)?;
        g.push(value);
        check_stored(claim, n, value)?;
        check_repeat(claim, &g)?;
        if n as u64 == claim.preperiod + claim.period {
            check_least_period(claim, &g, meter)?;
        }
        rare_heaps.as_mut().map_or(Ok(()), |rare_heaps| rare_heaps.note(n, value))?;
        meter.done += 1;
        meter.work(1)?;
    }

    rare_heaps.as_ref().map_or(Ok(()), RareHeaps::finish)?;
    meter.report()
}

/// What can be checked before any nim-value is known.
fn check_sizes(rules: &Rules, claim: &PeriodCertificate) -> Result<(), Failure> {
    let PeriodCertificate { preperiod, period, .. } = *claim;
    let needed = window(rules, claim)?;
    require!(
        needed == u128::from(claim.window),
        "the window is {}, but for these rules, preperiod {preperiod} and period {period} the \
         theorem's window is {needed}",
        claim.window
    );
    if let Some(values) = &claim.values {
        require!(
            values.len() as u64 == preperiod + period,
            "{} values are stored, but preperiod {preperiod} and period {period} call for {}",
            values.len(),
            preperiod + period
        );
    }
    Ok(())
}

fn check_stored(claim: &PeriodCertificate, n: usize, value: u32) -> Result<(), Failure> {
    if let Some(&stored) = claim.values.as_ref().and_then(|values| values.get(n)) {
        require!(
            stored == u64::from(value),
            "heap {n} has nim-value {value} under these rules, but the stored value is {stored}"
        );
    }
    Ok(())
}

/// The last heap of `g` repeats heap m, one period before, if m ≥ s. If m = s − 1 it must not.
fn check_repeat(claim: &PeriodCertificate, g: &[u32]) -> Result<(), Failure> {
    let (s, p, saltus) = (claim.preperiod as usize, claim.period as usize, claim.saltus);
    let n = g.len() - 1;
    let Some(m) = n.checked_sub(p) else { return Ok(()) };
    let repeats = g[n].checked_sub(g[m]).map(u64::from) == Some(saltus);
    let evidence = || {
        let saltus = if saltus == 0 { String::new() } else { format!(", with saltus {saltus}") };
        format!("heap {m} has nim-value {} and heap {n} has {}{saltus}", g[m], g[n])
    };
    require!(repeats || m < s, "period {p} fails: {}", evidence());
    // Whether s is too large or too small is not known yet, so the message does not say.
    require!(
        !repeats || m + 1 != s,
        "preperiod {s} is wrong for period {p}, since the heap before it repeats: {}",
        evidence()
    );
    Ok(())
}

/// The steps G(n + 1) − G(n) have period p, so their least period d divides p, and shows within one
/// period. This holds with a saltus or without.
fn check_least_period(
    claim: &PeriodCertificate,
    g: &[u32],
    meter: &mut Meter,
) -> Result<(), Failure> {
    let (s, p) = (claim.preperiod as usize, claim.period as usize);
    let step = |n: usize| i64::from(g[n + 1]) - i64::from(g[n]);
    for d in 1..=p / 2 {
        meter.work(1)?;
        if p.is_multiple_of(d) {
            let mut n = s;
            while n + d < s + p && step(n) == step(n + d) {
                meter.work(1)?;
                n += 1;
            }
            require!(
                n + d < s + p,
                "period {p} cannot be the least: heaps {s} to {} repeat with period {d}",
                s + p
            );
        }
    }
    Ok(())
}
