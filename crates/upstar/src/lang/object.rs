//! What an expression can stand for.

use std::sync::Arc;

use upstar_games::Position;
use upstar_misere::MisereForm;
use upstar_value::{Assignments, Outcome, Store, Thermograph, Value};

use super::Error;
use crate::draw::{Picture, tex_letter};
use crate::engine::{Engine, Part, Sum};
use crate::explain::Explanation;

/// A clone takes constant time, whatever it holds.
#[derive(Clone)]
pub(super) enum Object {
    Value(Value),
    Position(Position),
    /// A position that prints as itself.
    Form(MisereForm),
    Truth(bool),
    Outcome(Outcome),
    /// A `String` goes in without a copy, and a file may be large.
    Text(Arc<String>),
    /// Lists hold no lists.
    List(Arc<[Object]>),
    Thermograph(Arc<Thermograph>),
    /// It prints as its description.
    Picture(Picture),
    Explanation(Arc<Explanation>),
    /// A result that is only for reading, with what it is: "a genus".
    Report {
        kind: &'static str,
        text: Arc<str>,
    },
}

impl Object {
    /// What this is, for a message.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Value(_) => "a value",
            Self::Position(_) | Self::Form(_) => "a position",
            Self::Truth(_) => "true or false",
            Self::Outcome(_) => "an outcome",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Thermograph(_) => "a thermograph",
            Self::Picture(_) => "a picture",
            Self::Explanation(_) => "an explanation",
            Self::Report { kind, .. } => kind,
        }
    }

    pub(super) fn value(&self, engine: &mut Engine) -> Result<Value, Error> {
        match self {
            Self::Value(value) => Ok(*value),
            _ => {
                self.to_position(&mut engine.store).and_then(|position| engine.evaluate(&position))
            }
        }
    }

    /// A position's value if that takes only a moment, and otherwise its spelling.
    pub(super) fn at_a_glance(self, engine: &mut Engine) -> Result<Self, Error> {
        let Self::Position(position) = &self else { return Ok(self) };
        Ok(match Sum::with_known_values(position, &mut engine.store)?.quick_value(engine)? {
            Some(value) => Self::Value(position.known_value().set(&engine.store, value)),
            None => Self::Report { kind: "a position", text: engine.spell(position)?.into() },
        })
    }

    pub(super) fn to_position(&self, store: &mut Store) -> Result<Position, Error> {
        match self {
            Self::Value(value) => Ok(store.export(*value)?.into()),
            Self::Position(position) => Ok(position.clone()),
            Self::Form(form) => Ok(form.clone().into()),
            _ => Err(self.is_not_a_game()),
        }
    }

    pub(super) fn to_sum(&self, store: &mut Store) -> Result<Sum, Error> {
        match self {
            Self::Value(value) => Ok(Part::Value(*value).into()),
            _ => Ok(Sum::of(&self.to_position(store)?, store)?),
        }
    }

    pub(super) fn is_not_a_game(&self) -> Error {
        let error = Error::new(format!("this is {}, but a game is needed here", self.kind()));
        error.with_help(match self {
            Self::Text(_) => {
                "give the text to a game, as in `domineering(\"..|..\")`, or drop the quotes"
            }
            Self::List(_) => "a list of games can stand for options, as in `{[0,*]|0}`",
            _ => "a game is a value such as `{1|0}`, or a position such as `nim(3, 4)`",
        })
    }

    pub(super) fn print(&self, as_latex: bool, engine: &mut Engine) -> Result<String, Error> {
        let words = |words: String| if as_latex { latex_text(&words) } else { words };
        Ok(match self {
            Self::Value(value) if as_latex => engine.store.latex(*value)?,
            Self::Value(value) => engine.store.print(*value)?,
            Self::Position(_) => Self::Value(self.value(engine)?).print(as_latex, engine)?,
            Self::Form(tree) => words(tree.to_string()),
            Self::Truth(truth) => words(truth.to_string()),
            Self::Outcome(outcome) => match outcome.to_string() {
                // The calligraphic font has only capitals.
                letter if as_latex && letter.len() == 1 => format!("\\mathcal{{{letter}}}"),
                fates => words(fates),
            },
            Self::Text(text) if text.contains('"') => words(format!("'{text}'")),
            Self::Text(text) => words(format!("\"{text}\"")),
            Self::List(items) => print_list(items, as_latex, engine)?,
            Self::Thermograph(thermograph) => words(thermograph.to_string()),
            Self::Picture(picture) => words(picture.description().into()),
            Self::Explanation(explanation) => words(explanation.to_string()),
            Self::Report { text, .. } => words(text.to_string()),
        })
    }

    /// The handles that the object holds.
    pub(super) fn values_mut(&mut self) -> Vec<&mut Value> {
        match self {
            Self::Value(value) => vec![value],
            Self::List(items) => {
                Arc::make_mut(items).iter_mut().flat_map(Self::values_mut).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn print_list(items: &[Object], as_latex: bool, engine: &mut Engine) -> Result<String, Error> {
    let (mut assignments, mut texts) = (Assignments::new("_item", ";"), Vec::new());
    for (index, item) in items.iter().enumerate() {
        let text = match item {
            Object::Position(position) if position.why_no_value().is_some() => {
                item.clone().at_a_glance(engine)?.print(as_latex, engine)?
            }
            _ => item.print(as_latex, engine)?,
        };
        let is_game = matches!(item, Object::Value(_) | Object::Position(_) | Object::Form(_));
        texts.push(if is_game && !as_latex { assignments.term(index, text) } else { text });
    }
    Ok(assignments.before(&format!("[{}]", texts.join(","))))
}

/// Text that stays text in LaTeX's mathematics.
pub(super) fn latex_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' | '\\' | '^' | '~' => {
            format!("\\symbol{{{}}}", u32::from(letter))
        }
        _ if letter.is_ascii_graphic() => letter.to_string(),
        _ => tex_letter(letter),
    };
    format!("\\texttt{{{}}}", text.chars().map(escape).collect::<String>())
}
