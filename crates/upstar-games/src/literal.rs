//! A partizan game given by its options, as `literal("…")` writes it.

use std::hash::Hash;

use upstar_misere::{LiteralForm, MisereUniverse};
use upstar_value::Player;

use crate::any::Eraser;
use crate::rules::{Extent, Game, MoveName, Ruleset};
use crate::{Leaf, Position, Shape};

/// A position is one of the form's followers.
pub struct LiteralGame {
    form: LiteralForm,
    is_impartial: bool,
    /// The universe in which it is a simplest form, if it was made as one.
    pub universe: Option<MisereUniverse>,
}

impl LiteralGame {
    pub fn position(form: LiteralForm, universe: Option<MisereUniverse>) -> Position {
        let root = form.root();
        Position::of((Self { is_impartial: form.is_impartial(), form, universe }, root))
    }

    /// The game of a position that is one literal form.
    pub fn of(position: &Position) -> Option<&Self> {
        let Shape::Leaf(Leaf::Game(game)) = position.shape() else { return None };
        Eraser::<Self>::recover(&*game.position).map(|(game, _)| game)
    }
}

impl Ruleset for LiteralGame {
    type Position = u32;

    fn options(&self, &follower: &u32, player: Player) -> impl IntoIterator<Item = u32> {
        self.form.options(follower, player).iter().copied()
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}

impl Game for LiteralGame {
    const SPELLS_PARTS: bool = true;
    const SHARES_CODES: bool = true;

    fn parameters(&self) -> impl Hash {
        &self.form
    }

    fn spell(&self, &follower: &u32) -> String {
        format!("literal(\"{}\")", self.form.text(follower))
    }

    fn name_move(&self, _: &u32, &to: &u32, _: Player) -> MoveName {
        let code = self.form.text(to);
        MoveName { words: format!("move to literal(\"{code}\")"), code }
    }

    fn extent(&self, _: &u32) -> Extent {
        Extent::Form
    }
}
