//! Incentives: what a move gains, `G^L - G` for Left and `G - G^R` for Right.

use upstar_base::Stop;

use super::{Form, Player, Store, Value};

impl Store {
    /// The incentives of both players that no other exceeds, in the order in which options print.
    pub fn incentives(&mut self, g: Value) -> Result<Vec<Value>, Stop> {
        self.greatest_incentives(g, &Player::BOTH)
    }

    /// The same for one player.
    pub fn incentives_for(&mut self, g: Value, player: Player) -> Result<Vec<Value>, Stop> {
        self.greatest_incentives(g, &[player])
    }

    fn greatest_incentives(&mut self, g: Value, players: &[Player]) -> Result<Vec<Value>, Stop> {
        if self.as_number_and_star(g).is_some() {
            // Both players gain the same nimbers, and no nimber exceeds another.
            let options = self.options(g, Player::Left)?.into_iter();
            let gains =
                options.map(|option| self.subtract(option, g)).collect::<Result<Vec<_>, _>>()?;
            return self.sorted(&gains);
        }
        let mut greatest = Form::default();
        for &player in players {
            for option in self.options(g, player)? {
                let gain = self.subtract(player.pick(option, g), player.pick(g, option))?;
                self.offer(&mut greatest, Player::Left, gain)?;
            }
        }
        self.sorted(&greatest.0[Player::Left])
    }
}
