//! The order of loopy games, their outcomes and their stops.

use std::cmp::Ordering;

use hashbrown::HashMap;
use upstar_base::{Stop, deeper};
use upstar_value::{Fate, Player};

use crate::node::short_of;
use crate::parity::DifferenceMove;
use crate::{Loopy, Node, Sides};

impl Loopy<'_> {
    /// How two games compare, or `None` if they are confused. Both sides must agree.
    pub fn compare(&mut self, g: Sides, h: Sides) -> Result<Option<Ordering>, Stop> {
        if let (Some(g), Some(h)) = (short_of(g), short_of(h)) {
            return self.store.compare(g, h);
        }
        let mut is_at_least = |g: Sides, h: Sides| {
            Ok::<_, Stop>(
                self.is_at_least([g[0], h[0]], Player::Left)?
                    && self.is_at_least([g[1], h[1]], Player::Right)?,
            )
        };
        Ok(match (is_at_least(g, h)?, is_at_least(h, g)?) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        })
    }

    /// Whether `g >= h`, where endless play in either counts for the favoured player.
    pub(crate) fn is_at_least(&mut self, pair: [Node; 2], favoured: Player) -> Result<bool, Stop> {
        // Left loses only such endless play as ends up in the other part alone, and a stopper has none.
        if self.is_stopper(pair[!favoured]) || pair[0] == pair[1] {
            return self.survives(pair);
        }
        self.is_at_least_by_definition(pair, favoured)
    }

    /// Left must survive `g - h`, and keep coming back to the part in which endless play is hers.
    pub(crate) fn is_at_least_by_definition(
        &mut self,
        pair: [Node; 2],
        favoured: Player,
    ) -> Result<bool, Stop> {
        let priority = |step: DifferenceMove| if step.part == favoured as usize { 2 } else { 1 };
        Ok(self.wins_parity(&[pair], None, &priority)?[0])
    }

    /// How the player fares moving first.
    pub fn fate(&mut self, game: Sides, player: Player) -> Result<Fate, Stop> {
        let mut loses = |favoured: Player| {
            let (side, zero) = (game[favoured], Node::ZERO);
            self.is_at_least(player.pick([zero, side], [side, zero]), favoured)
        };
        Ok(if loses(player)? {
            Fate::Loss
        } else if loses(!player)? {
            Fate::Draw
        } else {
            Fate::Win
        })
    }

    /// The number at which play in a stopper stops if the player starts, or else `on` or `off`.
    pub fn stop(&mut self, stopper: Node, player: Player) -> Result<Node, Stop> {
        self.stop_with(stopper, player, &mut HashMap::new())
    }

    pub(crate) fn stop_with(
        &mut self,
        stopper: Node,
        player: Player,
        memo: &mut HashMap<(Node, Player), Node>,
    ) -> Result<Node, Stop> {
        if let Some(value) = stopper.short() {
            let stop = self.store.stop(value, player)?;
            return Ok(self.store.number(stop)?.into());
        }
        if let Some(&stop) = memo.get(&(stopper, player)) {
            return Ok(stop);
        }
        self.store.step()?;
        let mut best = Node::endless(!player);
        for option in self.options(stopper, player)? {
            let stop = deeper(|| self.stop_with(option, !player, memo))?;
            best = if self.is_as_good(player, stop, best)? { stop } else { best };
        }
        memo.insert((stopper, player), best);
        Ok(best)
    }
}
