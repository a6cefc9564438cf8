//! A user's own rules, as a game like any other.

use std::fmt::Debug;
use std::hash::Hash;

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::any::Eraser;
use crate::rules::listed::new_tag;
use crate::rules::{Extent, Game, MoveName, Ruleset, Symmetry};

/// Makes [`Position`]s of your own [`Ruleset`], which add to all others.
///
/// An engine keeps one table for all the positions of one `OwnGame`. A position is spelt as the
/// game's name with its `Debug` text in brackets, and different positions must have different texts.
///
/// ```
/// use upstar::{Engine, Outcome, OwnGame, Player, Ruleset, games};
///
/// struct OneOrTwo;
///
/// impl Ruleset for OneOrTwo {
///     type Position = u32;
///
///     fn options(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
///         heap.checked_sub(player.pick(1, 2))
///     }
/// }
///
/// let sum = OwnGame::new("one_or_two", OneOrTwo).at(2) + games::nim([1u8]);
/// assert_eq!(Engine::new().outcome(&sum)?, Outcome::Left);
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct OwnGame<R>(Eraser<NamedRules<R>>);

struct NamedRules<R> {
    name: String,
    rules: R,
    tag: u64,
}

impl<R: Ruleset<Position: Debug + Send + Sync> + Send + Sync + 'static> OwnGame<R> {
    /// The game with these rules.
    pub fn new(name: &str, rules: R) -> Self {
        Self(Eraser::new(NamedRules { name: name.into(), rules, tag: new_tag() }))
    }

    /// One of its positions.
    pub fn at(&self, position: R::Position) -> Position {
        self.0.erase(position).into()
    }
}

impl<R> Debug for OwnGame<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OwnGame").finish_non_exhaustive()
    }
}

impl<R: Ruleset> Ruleset for NamedRules<R> {
    type Position = R::Position;

    fn options(&self, from: &R::Position, player: Player) -> impl IntoIterator<Item = R::Position> {
        self.rules.options(from, player)
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn split(&self, position: R::Position) -> impl IntoIterator<Item = R::Position> {
        self.rules.split(position)
    }

    fn symmetry(&self, part: R::Position) -> Symmetry<R::Position> {
        self.rules.symmetry(part)
    }

    fn size(&self, position: &R::Position) -> usize {
        self.rules.size(position)
    }

    fn closed_form(&self, part: &R::Position, store: &mut Store) -> Result<Option<Value>, Stop> {
        self.rules.closed_form(part, store)
    }

    fn sensible_options(
        &self,
        from: &R::Position,
        player: Player,
    ) -> impl IntoIterator<Item = R::Position> {
        self.rules.sensible_options(from, player)
    }

    fn move_order(&self, position: &R::Position, player: Player) -> i32 {
        self.rules.move_order(position, player)
    }
}

impl<R: Ruleset<Position: Debug + Send + Sync> + Send + Sync + 'static> Game for NamedRules<R> {
    const CLOSED_FORM: &str = "The game's own closed form gives this.";

    fn parameters(&self) -> impl Hash {
        self.tag
    }

    fn spell(&self, position: &R::Position) -> String {
        format!("{}({position:?})", self.name)
    }

    fn name_move(&self, _: &R::Position, to: &R::Position, _: Player) -> MoveName {
        MoveName {
            words: format!("move to {}", self.spell(to)),
            code: format!("{to:?}").replace(' ', ""),
        }
    }

    fn extent(&self, _: &R::Position) -> Extent {
        Extent::Form
    }
}
