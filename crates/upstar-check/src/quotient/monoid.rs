//! That the table is a commutative monoid, which the heaps generate, and which is reduced.

use std::collections::HashMap;

use super::QuotientCertificate;
use crate::failure::{Failure, require};
use crate::monitor::Meter;

/// A claimed quotient, all of whose numbers are elements.
pub(super) struct Monoid<'a> {
    table: &'a [Vec<u32>],
    pub(super) is_losing: Vec<bool>,
    /// The element of each heap from 0.
    pub(super) map: &'a [u32],
}

impl Monoid<'_> {
    pub(super) fn order(&self) -> usize {
        self.table.len()
    }

    pub(super) fn times(&self, x: usize, y: usize) -> usize {
        self.table[x][y] as usize
    }

    /// The element of a sum of heaps.
    pub(super) fn element(&self, heaps: &[usize]) -> usize {
        heaps.iter().fold(0, |x, &heap| self.times(x, self.map[heap] as usize))
    }
}

pub(super) fn check<'a>(
    claim: &'a QuotientCertificate,
    meter: &mut Meter,
) -> Result<Monoid<'a>, Failure> {
    let QuotientCertificate { table, losing, map, .. } = claim;
    let order = table.len();
    require!(table.iter().all(|row| row.len() == order), "the table is not square");
    for list in table.iter().chain([losing, map]) {
        meter.work(list.len())?;
        if let Some(x) = list.iter().find(|&&x| x as usize >= order) {
            return Err(Failure::False(format!("{x} is no element of a monoid of order {order}")));
        }
    }
    require!(losing.is_sorted_by(|a, b| a < b), "the losing elements do not ascend");
    let is_losing = (0..order as u32).map(|x| losing.binary_search(&x).is_ok()).collect();
    let monoid = Monoid { table, is_losing, map };

    for x in 0..order {
        meter.work(order)?;
        require!(monoid.times(0, x) == x, "element 0 is not the identity: 0·{x} is not {x}");
        for y in 0..x {
            require!(monoid.times(x, y) == monoid.times(y, x), "{x}·{y} is not {y}·{x}");
        }
    }
    // Light's test: the g for which (x·g)·y = x·(g·y) always holds are closed under products.
    for g in generators(&monoid, meter)? {
        for x in 0..order {
            meter.work(order)?;
            for y in 0..order {
                require!(
                    monoid.times(monoid.times(x, g), y) == monoid.times(x, monoid.times(g, y)),
                    "the table is not associative: ({x}·{g})·{y} is not {x}·({g}·{y})"
                );
            }
        }
    }
    check_reduced(&monoid, meter)?;
    Ok(monoid)
}

/// Elements of heaps whose products are all the elements.
fn generators(monoid: &Monoid, meter: &mut Meter) -> Result<Vec<usize>, Failure> {
    let (mut generators, mut is_product) = (Vec::new(), vec![false; monoid.order()]);
    is_product[0] = true;
    for g in monoid.map.iter().map(|&g| g as usize) {
        if !is_product[g] {
            generators.push(g);
            meter.work(monoid.order())?;
            for mut x in 0..monoid.order() {
                while is_product[x] && !is_product[monoid.times(x, g)] {
                    x = monoid.times(x, g);
                    is_product[x] = true;
                }
            }
        }
    }
    match is_product.iter().position(|is| !is) {
        Some(x) => Err(Failure::False(format!("no sum of heaps has the element {x}"))),
        None => Ok(generators),
    }
}

/// For each two elements, some third makes a loss of just one.
fn check_reduced(monoid: &Monoid, meter: &mut Meter) -> Result<(), Failure> {
    let mut firsts = HashMap::new();
    for x in 0..monoid.order() {
        let mut outcomes = Vec::new();
        meter.reserve(&mut outcomes, monoid.order())?;
        meter.work(monoid.order())?;
        outcomes.extend((0..monoid.order()).map(|z| monoid.is_losing[monoid.times(x, z)]));
        if let Some(y) = firsts.insert(outcomes, x) {
            return Err(Failure::False(format!(
                "the monoid is not reduced: no sum tells {y} from {x}"
            )));
        }
    }
    Ok(())
}
