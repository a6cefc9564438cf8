//! The theory, held against its definitions, its laws and the values in the books.

mod infinitesimals;
mod products;
mod temperature;
mod uptimals;

use super::{Compact, Dyadic, Player, Store, Value};

/// What the tests ask of a store that has no limits.
impl Store {
    fn plus(&mut self, g: Value, h: Value) -> Value {
        self.add(g, h).unwrap()
    }

    fn minus(&mut self, g: Value, h: Value) -> Value {
        self.subtract(g, h).unwrap()
    }

    /// Sixteenths, ups and a star.
    fn atom(&mut self, sixteenths: i32, ups: i32, star: u8) -> Value {
        let number = Dyadic::new(sixteenths, 4);
        self.compact(Compact { number, ups: ups.into(), star: star.into() }).unwrap()
    }

    /// The form in which each player has these options.
    fn form_with(&mut self, mut options: impl FnMut(&mut Self, Player) -> Vec<Value>) -> Value {
        let [left, right] = Player::BOTH.map(|player| options(self, player));
        self.form(&left, &right).unwrap()
    }

    fn stops(&mut self, g: Value) -> [Dyadic; 2] {
        Player::BOTH.map(|player| self.stop(g, player).unwrap())
    }
}
