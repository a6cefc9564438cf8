//! Thermographs: the stops of a game when each move is taxed by a temperature.
//!
//! An integer's walls are vertical. In any other game, Left's scaffold is the best Right wall
//! among her options, less the tax, and likewise Right's. The walls follow the scaffolds until
//! they meet, at the game's temperature, and then rise as one mast at its mean (Siegel, II.5).

use std::fmt;
use std::rc::Rc;

use dashu_int::{IBig, UBig};
use upstar_base::Stop;

use super::memo::Memo;
use super::trajectory::Trajectory;
use super::{Dyadic, Player, Store, Value};

/// The two walls of a game's thermograph, from temperature -1 upward.
///
/// ```
/// use upstar::Store;
///
/// let mut store = Store::new();
/// let (left, right) = (store.number(1)?, store.number(-1)?);
/// let switch = store.form(&[left], &[right])?;
/// let thermograph = store.thermograph(switch)?;
/// assert_eq!(thermograph.to_string(), "L: (2, -1) (0, 1) R: (-2, -1) (0, 1)");
/// # Ok::<(), upstar::Stop>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thermograph {
    walls: [Trajectory; 2],
}

impl Thermograph {
    /// The corners of the player's wall, each a value and then a temperature. They run upward
    /// from temperature -1 to where that wall turns vertical for good.
    pub fn corners(&self, player: Player) -> impl Iterator<Item = (&Dyadic, &Dyadic)> {
        self.walls[player].pieces().iter().map(|piece| (&piece.value, &piece.from))
    }

    /// The value at which the mast stands.
    pub fn mean(&self) -> &Dyadic {
        self.top(Player::Left).0
    }

    /// The temperature at which the mast starts.
    pub fn temperature(&self) -> &Dyadic {
        self.top(Player::Left).1.max(self.top(Player::Right).1)
    }

    /// Where the player's wall stands at temperature 0.
    #[doc(hidden)]
    pub fn stop(&self, player: Player) -> Dyadic {
        self.at(player, &Dyadic::ZERO)
    }

    /// Where the player's wall stands at a temperature of -1 or more.
    pub fn at(&self, player: Player, temperature: &Dyadic) -> Dyadic {
        self.walls[player].piece_from(temperature).value
    }

    fn top(&self, player: Player) -> (&Dyadic, &Dyadic) {
        let top = self.walls[player].pieces().last().expect("a wall has a piece");
        (&top.value, &top.from)
    }
}

/// Each wall's corners, as `(value, temperature)`.
impl fmt::Display for Thermograph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for player in Player::BOTH {
            f.write_str(player.pick("L:", " R:"))?;
            for (value, temperature) in self.corners(player) {
                write!(f, " ({value}, {temperature})")?;
            }
        }
        Ok(())
    }
}

impl Store {
    /// The thermograph of a game.
    pub fn thermograph(&mut self, value: Value) -> Result<Thermograph, Stop> {
        let mut thermographs = Thermographs { memo: Memo::new(), is_whole: true };
        Ok(Thermograph::clone(&*thermographs.get(self, value)?))
    }

    /// The number that many copies of a game are worth, each.
    pub fn mean(&mut self, value: Value) -> Result<Dyadic, Stop> {
        Thermographs::default().mean(self, value)
    }

    /// How urgent it is to move: -1 in an integer, and `-1/2^k` in any other number with that
    /// denominator. It is at least 0 in every other game.
    pub fn temperature(&mut self, value: Value) -> Result<Dyadic, Stop> {
        Thermographs::default().temperature(self, value)
    }
}

/// The thermographs of the subpositions of a value.
///
/// By default they start at temperature 0. Only numbers freeze below that, so means and temperatures
/// need no lower walls, in which a number may have a corner for each of its bits.
#[derive(Default)]
pub(super) struct Thermographs {
    memo: Memo<Value, Rc<Thermograph>>,
    /// Whether they start at -1, or at 0.
    is_whole: bool,
}

impl Thermographs {
    pub(super) fn mean(&mut self, store: &mut Store, value: Value) -> Result<Dyadic, Stop> {
        Ok(self.get(store, value)?.mean().clone())
    }

    pub(super) fn temperature(&mut self, store: &mut Store, value: Value) -> Result<Dyadic, Stop> {
        match store.as_number(value) {
            Some(number) => Ok(Dyadic::new(-1, number.exponent())),
            None => Ok(self.get(store, value)?.temperature().clone()),
        }
    }

    fn get(&mut self, store: &mut Store, value: Value) -> Result<Rc<Thermograph>, Stop> {
        thermograph(&mut self.memo, store, value, self.is_whole)
    }
}

fn thermograph(
    memo: &mut Memo<Value, Rc<Thermograph>>,
    store: &mut Store,
    mut value: Value,
    is_whole: bool,
) -> Result<Rc<Thermograph>, Stop> {
    if let Some(compact) = store.as_compact(value) {
        // Beyond two ups or `*2`, more makes no difference to any wall.
        let ups = compact.ups.clone().clamp(IBig::from(-2), IBig::from(2));
        value = store.compact(compact.with(ups, compact.star.clone().min(UBig::from(2u8))))?;
    }
    memo.get(store, value, |memo, store| {
        if let Some(number) = store.as_number(value).cloned() {
            return Ok(Rc::new(of_number(store, number, is_whole)?));
        }
        let mut scaffold = |player: Player| {
            let mut best: Option<Trajectory> = None;
            for option in store.stored_options(value, player).to_vec() {
                let wall = &thermograph(memo, store, option, is_whole)?.walls[!player];
                // A wall can have as many corners as the game has levels.
                wall.pieces().iter().try_for_each(|_| store.step())?;
                best = Some(best.map_or_else(|| wall.clone(), |best| best.best(wall, player)));
            }
            Ok(best.expect("only integers lack options").taxed(player))
        };
        let scaffolds = [scaffold(Player::Left)?, scaffold(Player::Right)?];
        let temperature = scaffolds[0].meeting(&scaffolds[1]);
        Ok(Rc::new(Thermograph { walls: scaffolds.map(|wall| wall.with_mast(&temperature)) }))
    })
}

/// At temperature `-1/2^k`, a number's walls stand at the nearest multiples of `1/2^k`.
fn of_number(store: &mut Store, number: Dyadic, is_whole: bool) -> Result<Thermograph, Stop> {
    if !is_whole {
        let wall = Trajectory::vertical(Dyadic::ZERO, number);
        return Ok(Thermograph { walls: [wall.clone(), wall] });
    }
    let rounded = |player: Player, exponent: usize| {
        let is_rounded_up = player == Player::Left && exponent < number.exponent();
        Dyadic::new(number.floor_scaled(exponent) + u8::from(is_rounded_up), exponent)
    };
    let temperature = |exponent| Dyadic::new(-1, exponent);
    let mut walls = Player::BOTH.map(|side| Trajectory::vertical(temperature(0), rounded(side, 0)));
    for exponent in 1..=number.exponent() {
        store.step()?;
        for player in Player::BOTH {
            let value = rounded(player, exponent);
            walls[player].extend(temperature(exponent - 1), temperature(exponent), value);
        }
    }
    Ok(Thermograph { walls })
}
