//! The theorems against experiment: a small claim is accepted exactly if it holds far past its window.

use fastrand::Rng;

use super::window::window;
use super::{PeriodCertificate, verify};
use crate::Unlimited;
use crate::heap::tests::{by_method, random_digits};
use crate::heap::{Classes, Rules};

fn random_rules(rng: &mut Rng) -> String {
    let (first, base) = (4 * u8::from(rng.u8(..5) == 0), 2 << rng.u8(..4));
    let a = rng.u8(1..4);
    let b = a + rng.u8(1..4);
    match rng.u8(..6) {
        0 => format!("subtract:{a},{b}"),
        1 => format!("allbut:{a},{b}"),
        2 | 3 => format!("{first}.{}", random_digits(rng, 1, base).1),
        _ => {
            format!("{first}.{}[{}]", random_digits(rng, 0, base).1, random_digits(rng, 1, base).1)
        }
    }
}

#[test]
fn exactly_the_least_true_claim_is_accepted() {
    let mut rng = Rng::with_seed(4);
    let mut accepted = 0;
    for _ in 0..300 {
        let text = random_rules(&mut rng);
        let rules = Rules::parse(&text).unwrap();
        let g = by_method(&rules, None, 250);
        let mut least_is_past = false;
        for (p, s) in (1..=8).flat_map(|p| (0..=8).map(move |s| (p, s))) {
            let climbs = matches!(rules, Rules::AllBut(_));
            let saltus = if climbs { g[s + p].saturating_sub(g[s]) } else { 0 };
            let holds = (s..g.len() - p).all(|n| g[n + p] == g[n] + saltus);

            let mut claim =
                PeriodCertificate::new(&text, s as u64, p as u64, 0).with_saltus(saltus.into());
            claim.window = window(&rules, &claim).unwrap() as u64;
            let verdict = verify(&claim, &mut Unlimited);
            assert_eq!(verdict.is_ok(), holds && !least_is_past, "{claim:?}: {verdict:?}");
            least_is_past |= holds;
        }
        accepted += usize::from(least_is_past);
    }
    assert!(accepted > 100, "{accepted}");
}

/// The claims are those that a depth of values bears out, so that only the theorem tells them apart.
#[test]
fn a_recurring_window_accepts_no_period_that_breaks_later() {
    let (mut rng, mut accepted, mut broken) = (Rng::with_seed(7), 0, 0);
    for _ in 0..150 {
        let text = format!("0.{}{}", rng.u8(..8), rng.u8(4..8) * 10 + rng.u8(..8));
        let rules = Rules::parse(&text).unwrap();
        let (g, d) = (by_method(&rules, None, 300), rng.usize(4..16));
        let holds = |s: usize, p: usize| g[s..g.len() - p] == g[s + p..];
        for (p, s) in (1..=24).flat_map(|p| (1..=24).map(move |s| (p, s))) {
            if g[s..s + d] != g[s + p..s + p + d] || g[s - 1] == g[s - 1 + p] {
                continue;
            }
            let window = s.max(7 * d) + d + p;
            broken += usize::from(!holds(s, p));
            for (mask, parity) in (1..8).flat_map(|mask| [(mask, false), (mask, true)]) {
                let Ok(classes) = Classes::new(&rules, mask, parity) else { continue };
                let rare = (0..=window).filter(|&n| !classes.is_common(n, g[n])).count();
                let claim = PeriodCertificate::new(&text, s as u64, p as u64, window as u64)
                    .with_rare(mask, parity, rare as u64)
                    .with_depth(d as u64);
                if verify(&claim, &mut Unlimited).is_ok() {
                    assert!(holds(s, p) && !(1..p).any(|less| holds(s, less)), "{claim:?}");
                    accepted += 1;
                }
            }
        }
    }
    assert!(accepted > 10 && broken > 10, "{accepted} and {broken}");
}
