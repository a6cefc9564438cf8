//! That the monoid gives every sum of the heaps its outcome under misère play.
//!
//! By induction on play it does when
//! 1. it calls no position without moves a loss,
//! 2. no move leads from a position that it calls a loss to another, and
//! 3. from every other position, some move leads to one that it calls a loss.
//!
//! For the third, call a pair of elements (x, z) *stuck* if some sum X has the element x, and no
//! move in X leads to an X′ whose element times z is losing. The empty sum makes each (1, z) stuck.
//! Adding a heap with the element y to X makes (xy, z) stuck exactly when X makes (x, yz) stuck and
//! no option of the heap, times xz, is losing. So all stuck pairs can be listed, a heap at a time.
//! The third condition fails exactly when a sum that has a move makes (x, 1) stuck, x not losing.

use std::collections::HashSet;

use super::monoid::Monoid;
use crate::failure::{Failure, require};
use crate::heap::HeapGame;
use crate::monitor::Meter;

pub(super) fn check(monoid: &Monoid, game: &HeapGame, meter: &mut Meter) -> Result<(), Failure> {
    let order = monoid.order();
    require!(!monoid.is_losing[0], "the identity is losing, but a player with no move has won");
    let (mut stuck, mut seen) = (Vec::new(), HashSet::new());
    meter.reserve(&mut stuck, order * order)?;
    stuck.extend((0..order * order).map(|pair| pair < order));

    for n in 0..monoid.map.len() {
        meter.done = n as u64;
        let (y, options) = (monoid.element(&[n]), options(monoid, game, n, meter)?);
        if options.is_empty() {
            require!(y == 0, "heap {n} has no move, so its element must be the identity");
            continue;
        }
        // Whether a move in this heap wins beside each element.
        let mut wins = Vec::new();
        for x in 0..order {
            meter.work(options.len())?;
            wins.push(options.iter().any(|&option| monoid.is_losing[monoid.times(x, option)]));
            require!(
                !(wins[x] && monoid.is_losing[monoid.times(x, y)]),
                "heap {n} beside the element {x} is called a loss, and so is one of its options"
            );
        }
        // A heap that is like an earlier one in both ways makes no more pairs stuck.
        if seen.insert((y, wins.clone())) {
            meter.hold(order)?;
            while add_heap(&mut stuck, monoid, n, &wins, meter)? {}
        }
    }
    Ok(())
}

/// The distinct elements of the options of heap n.
fn options(
    monoid: &Monoid,
    game: &HeapGame,
    n: usize,
    meter: &mut Meter,
) -> Result<Vec<usize>, Failure> {
    let mut is_option = vec![false; monoid.order()];
    meter.work(n.min(game.last_octal_place().unwrap_or(n)) + monoid.order())?;
    game.each_move(n, |heaps| {
        is_option[monoid.element(heaps)] = true;
        meter.work(1)
    })?;
    Ok((0..monoid.order()).filter(|&x| is_option[x]).collect())
}

/// Marks the pairs that one more heap of n makes stuck, and says whether any is new.
fn add_heap(
    stuck: &mut [bool],
    monoid: &Monoid,
    n: usize,
    wins: &[bool],
    meter: &mut Meter,
) -> Result<bool, Failure> {
    let (order, y, mut is_any_new) = (monoid.order(), monoid.element(&[n]), false);
    for x in 0..order {
        meter.work(order)?;
        let xy = monoid.times(x, y);
        for z in 0..order {
            if stuck[x * order + monoid.times(y, z)] && !wins[monoid.times(x, z)] {
                require!(
                    z != 0 || monoid.is_losing[xy],
                    "a sum with the element {xy} and a heap of {n} is called a win, but so are \
                     all its options"
                );
                is_any_new |= !std::mem::replace(&mut stuck[xy * order + z], true);
            }
        }
    }
    Ok(is_any_new)
}
