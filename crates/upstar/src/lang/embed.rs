//! For front ends that hold results themselves. Every game goes out as text that reads back, so
//! they need no handle into the engine.

use std::sync::Weak;

use hashbrown::HashMap;
use upstar_base::Limits;
use upstar_games::rules::ListedGame;
use upstar_games::rules::listed::Sum;

use super::object::Object;
use super::{Calculator, Error, syntax};
use crate::draw::Picture;
use crate::position::{Engine, Part, Shared, Signed, on_one_table};

/// A result, with what it is.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Output {
    /// A canonical form. Two values are equal exactly when their texts are.
    Value(String),
    /// A position as it is written, with no value computed.
    Position(String),
    /// A position that is a misère form.
    Form(String),
    /// True or false.
    Truth(bool),
    /// Text, an outcome or a report, with no quotes.
    Text(String),
    /// A picture's description, its SVG and its TikZ.
    Picture([String; 3]),
    /// A list, which holds no lists.
    List(Vec<Output>),
}

impl From<Picture> for Output {
    fn from(picture: Picture) -> Self {
        Self::Picture([picture.description().into(), picture.svg(), picture.tikz()])
    }
}

type Placer = Box<dyn Fn(Sum) -> Shared + Send + Sync>;

/// What searches have found about each listed game, by its tag, for as long as the game lives.
pub(super) type Tables = HashMap<u64, (Weak<()>, Placer)>;

#[doc(hidden)]
impl Calculator {
    /// As [`Self::eval`], but a position stays a position.
    pub fn evaluate(&mut self, source: &str, limits: &Limits) -> Result<Option<Output>, Error> {
        let statements = syntax::parse(source)?;
        self.run(source, limits, |scope| {
            scope.statements(&statements)?.map(|it| output(it, scope.engine)).transpose()
        })
    }

    /// Gives a variable a text, which may hold any quotes.
    pub fn set_text(&mut self, name: &str, text: String) {
        self.variables.insert(name.into(), Object::Text(text.into()));
    }

    /// Gives a variable a sum of a game's positions. What is found of one serves all later ones.
    ///
    /// # Panics
    ///
    /// If one of them is not listed.
    pub fn set_position(&mut self, name: &str, game: &ListedGame, parts: &[u32]) {
        let table =
            || (game.life(), Box::new(on_one_table(game.rules.clone(), Sum::new())) as Placer);
        let placed = self.tables.entry(game.tag()).or_insert_with(table).1(game.sum(parts));
        let part = Part::Game(Signed { placed, is_negative: false });
        self.variables.insert(name.into(), Object::Position(part.into()));
    }

    /// Drops the variables, the threads of the last limits, and what is known of listed games that
    /// have been dropped. All else that was found is kept.
    pub fn clear(&mut self) {
        self.engine.store.set_limits(Limits::new());
        self.variables.clear();
        self.tables.retain(|_, (life, _)| life.strong_count() > 0);
    }
}

fn output(object: Object, engine: &mut Engine) -> Result<Output, Error> {
    Ok(match object {
        Object::Value(value) => Output::Value(engine.store.print(value)?),
        Object::Position(position) => Output::Position(position.spell(&mut engine.store)?),
        Object::Growing(_) => output(object.whole(), engine)?,
        Object::Form(tree) => Output::Form(tree.to_string()),
        Object::Truth(truth) => Output::Truth(truth),
        Object::Outcome(outcome) => Output::Text(outcome.to_string()),
        Object::Text(text) => Output::Text(text.to_string()),
        Object::Thermograph(thermograph) => Output::Text(thermograph.to_string()),
        Object::Picture(picture) => Output::from(picture),
        Object::Explanation(explanation) => Output::Text(explanation.to_string()),
        Object::Report { text, .. } => Output::Text(text),
        Object::List(items) => {
            Output::List(items.into_iter().map(|it| output(it, engine)).collect::<Result<_, _>>()?)
        }
    })
}
