//! Hackenbush trees. By the colon principle, an edge that carries `x` is the ordinal sum of its own
//! value and `x`. With no green edge all these are numbers.

use std::mem::take;

use dashu_int::IBig;
use upstar_base::{Limits, Stop};
use upstar_value::{Dyadic, Player, Store, Value};

use super::Hackenbush;
use super::picture::Walk;
use crate::rules::graph::filled;

/// Sums of flowers can have vast canonical forms, and are then left to the search.
const STEPS_PER_EDGE: u64 = 2_000;

/// The value of a tree of any colours, unless that takes long.
pub(super) fn value(
    game: &Hackenbush,
    tree: &Walk,
    store: &mut Store,
) -> Result<Option<Value>, Stop> {
    let (owned, star) = ([store.number(1)?, store.number(-1)?], store.nimber(1u8)?);
    let mut carried = filled(Value::ZERO, tree.places(), store.limits())?;
    store.attempt(STEPS_PER_EDGE * tree.places() as u64, |store| {
        for (edge, top, foot) in tree.upward().rev() {
            let base = game.owner(edge).map_or(star, |owner| owned[owner]);
            let branch = store.ordinal_sum(base, carried[top])?;
            carried[foot] = store.add(carried[foot], branch)?;
        }
        Ok(carried[0])
    })
}

/// The value of a blue-red tree.
pub(super) fn number(game: &Hackenbush, tree: &Walk, limits: &Limits) -> Result<Dyadic, Stop> {
    traced_number(game, tree, limits, |_, _, _| {})
}

/// The same, telling `note` of each edge, what it carries and what it is then worth.
pub(super) fn traced_number(
    game: &Hackenbush,
    tree: &Walk,
    limits: &Limits,
    mut note: impl FnMut(usize, &Dyadic, &Dyadic),
) -> Result<Dyadic, Stop> {
    let mut carried = filled(Dyadic::ZERO, tree.places(), limits)?;
    for (edge, top, foot) in tree.upward().rev() {
        limits.check()?;
        let load = take(&mut carried[top]);
        let branch = on_edge(game.owner(edge) == Some(Player::Left), &load);
        note(edge, &load, &branch);
        carried[foot] = &carried[foot] + &branch;
    }
    Ok(take(&mut carried[0]))
}

/// The edge of a blue-red tree whose cut costs the player least. An ordinal sum grows with its top,
/// so the best cut on a branch is the branch itself or the best cut in what it carries.
pub(super) fn best_cut(
    game: &Hackenbush,
    tree: &Walk,
    player: Player,
    limits: &Limits,
) -> Result<Option<usize>, Stop> {
    // Values are the player's own, so that more is better. A cut is its cost and its edge.
    let mut carried = filled(Dyadic::ZERO, tree.places(), limits)?;
    let mut cuts: Vec<Option<(Dyadic, usize)>> = filled(None, tree.places(), limits)?;
    for (edge, top, foot) in tree.upward().rev() {
        limits.check()?;
        let (is_own, load) = (game.owner(edge) == Some(player), take(&mut carried[top]));
        let branch = on_edge(is_own, &load);
        let above = cuts[top].take();
        let above = above.map(|(cost, cut)| (&branch - &on_edge(is_own, &(&load - &cost)), cut));
        carried[foot] = &carried[foot] + &branch;
        let choices = [cuts[foot].take(), above, is_own.then_some((branch, edge))];
        cuts[foot] = choices.into_iter().flatten().min();
    }
    Ok(cuts[0].take().map(|(_, edge)| edge))
}

/// `1 : x` is `(x + n) / 2^(n-1)`, for the least positive `n` that makes `x + n` at least 1.
fn on_edge(is_blue: bool, load: &Dyadic) -> Dyadic {
    if !is_blue {
        return -&on_edge(true, &-load);
    }
    let halvings = (-load.floor_scaled(0)).max(IBig::ZERO);
    let raised = load + &Dyadic::from(&halvings + IBig::ONE);
    let halvings = usize::try_from(halvings).expect("no load outweighs its number of edges");
    Dyadic::new(raised.numerator().clone(), raised.exponent() + halvings)
}
