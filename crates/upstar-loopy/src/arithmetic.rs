//! Sums and negatives. Endless play in a sum is endless in some part, so each side adds by itself.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::graph::{Equations, Link, Links};
use crate::node::short_of;
use crate::{Loopy, Node, Sides};

impl Loopy<'_> {
    pub fn add(&mut self, g: Sides, h: Sides) -> Result<Sides, Stop> {
        Ok([
            self.add_side([g[0], h[0]], Player::Left)?,
            self.add_side([g[1], h[1]], Player::Right)?,
        ])
    }

    /// The sum of so many copies of a game, or of its negative.
    pub fn times(&mut self, count: &IBig, g: Sides) -> Result<Sides, Stop> {
        if let Some(value) = short_of(g) {
            return Ok([self.store.times(count.clone(), value)?.into(); 2]);
        }
        let (g, count) =
            (if *count < IBig::ZERO { self.negate(g)? } else { g }, count.unsigned_abs());
        (0..count.bit_len()).rev().try_fold([Node::ZERO; 2], |half, bit| {
            self.store.step()?;
            let even = self.add(half, half)?;
            if count.bit(bit) { self.add(even, g) } else { Ok(even) }
        })
    }

    pub fn negate(&mut self, [onside, offside]: Sides) -> Result<Sides, Stop> {
        Ok([self.negate_side(offside)?, self.negate_side(onside)?])
    }

    pub(crate) fn negate_side(&mut self, node: Node) -> Result<Node, Stop> {
        self.image(node, true, &Store::negate)
    }

    pub(crate) fn add_side(&mut self, pair: [Node; 2], favoured: Player) -> Result<Node, Stop> {
        if let Some(sum) = self.quick_sum(pair, favoured)? {
            return Ok(sum);
        }
        let (product, pairs) = Equations::explore([sorted(pair)], |[g, h], numbering| {
            let mut links = Links::default();
            for player in Player::BOTH {
                let in_first = self.options(g, player)?.into_iter().map(|option| [option, h]);
                let in_second = self.options(h, player)?.into_iter().map(|option| [g, option]);
                for pair in in_first.chain(in_second) {
                    self.store.step()?;
                    links[player].push(match self.quick_sum(pair, favoured)? {
                        Some(sum) => Link::Outer(sum),
                        None => numbering.link(sorted(pair)),
                    });
                }
            }
            Ok(links)
        })?;
        let sums = self.side_of_all(&product, favoured)?;
        for (pair, &sum) in pairs.into_iter().zip(&sums) {
            self.store.limits().remember(&mut self.tables.sums[favoured], pair, sum)?;
        }
        Ok(sums[0])
    }

    /// The sum, if it needs no graph of pairs.
    fn quick_sum(&mut self, pair: [Node; 2], favoured: Player) -> Result<Option<Node>, Stop> {
        let pair @ [g, h] = sorted(pair);
        Ok(match (g.short(), h.short()) {
            (Some(g), Some(h)) => Some(self.store.add(g, h)?.into()),
            _ if pair.contains(&Node::endless(favoured)) => Some(Node::endless(favoured)),
            (Some(Value::ZERO), _) => Some(h),
            (Some(_), _) if h == Node::endless(!favoured) => Some(h),
            _ if self.tables.sums[favoured].contains_key(&pair) => {
                Some(self.tables.sums[favoured][&pair])
            }
            (Some(number), _) if self.avoids(g, h) => {
                let sum = self.image(h, false, &|store, value| store.add(value, number))?;
                Some(*self.tables.sums[favoured].entry(pair).or_insert(sum))
            }
            _ => None,
        })
    }

    /// The same graph with other short values at its ends, and perhaps with the players exchanged. A negative
    /// and a translation by a number keep a form canonical.
    fn image(
        &mut self,
        node: Node,
        is_exchanged: bool,
        of_value: &dyn Fn(&mut Store, Value) -> Result<Value, Stop>,
    ) -> Result<Node, Stop> {
        if let Some(value) = node.short() {
            return of_value(self.store, value).map(Node::from);
        }
        let (image, _) = Equations::explore([node], |node, numbering| {
            self.store.step()?;
            let mut links = Links::default();
            for player in Player::BOTH {
                for option in self.options(node, if is_exchanged { !player } else { player })? {
                    links[player].push(match option.short() {
                        Some(value) => Link::Outer(of_value(self.store, value)?.into()),
                        None => numbering.link(option),
                    });
                }
            }
            Ok(links)
        })?;
        Ok(self.intern(&image)?[0])
    }
}

/// A short value comes first.
fn sorted([g, h]: [Node; 2]) -> [Node; 2] {
    [g.min(h), g.max(h)]
}
