//! What an expression can stand for.

use std::sync::Arc;

use upstar_base::Stop;
use upstar_games::rules::Game;
use upstar_misere::Tree;
use upstar_value::{Assignments, Outcome, Store, Thermograph, Value};

use super::Error;
use super::growing::Growing;
use crate::draw::{Picture, tex_letter};
use crate::explain::Explanation;
use crate::position::{Engine, Part, Position};

#[derive(Clone)]
pub(super) enum Object {
    Value(Value),
    Position(Position),
    /// A position that is being added to. Only a variable holds one: see [`Self::whole`].
    Growing(Arc<Growing>),
    /// A position that prints as itself.
    Form(Tree),
    Truth(bool),
    Outcome(Outcome),
    /// A `String` goes in without a copy, and a file may be large.
    Text(Arc<String>),
    /// Lists hold no lists.
    List(Vec<Object>),
    Thermograph(Arc<Thermograph>),
    /// It prints as its description.
    Picture(Picture),
    Explanation(Explanation),
    /// A result that is only for reading, with what it is: "a genus".
    Report {
        kind: &'static str,
        text: String,
    },
}

impl Object {
    /// A position of a game.
    pub(super) fn of<G: Game>(placed: (G, G::Position)) -> Self {
        Self::Position(Position::of(placed))
    }

    /// What this is, for a message.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Value(_) => "a value",
            Self::Position(_) | Self::Growing(_) | Self::Form(_) => "a position",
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

    /// What a variable that holds this stands for in an expression.
    pub(super) fn whole(self) -> Self {
        if let Self::Growing(sum) = &self { Self::Position(sum.position()) } else { self }
    }

    /// A copy, made within the limits: a few doublings make a sum or a list of any length.
    pub(super) fn copy(&self, store: &mut Store) -> Result<Self, Stop> {
        store.step()?;
        Ok(match self {
            Self::Position(sum) => Self::Position(Position::copied([sum], store)?),
            Self::List(items) => {
                let mut copies = Vec::new();
                store.limits().reserve(&mut copies, items.len())?;
                items.iter().try_for_each(|item| item.copy(store).map(|copy| copies.push(copy)))?;
                Self::List(copies)
            }
            _ => self.clone(),
        })
    }

    /// [`Self::whole`] of a [`Self::copy`].
    pub(super) fn copy_whole(&self, store: &mut Store) -> Result<Self, Stop> {
        match self {
            Self::Growing(sum) => Position::copied(sum.lines(), store).map(Self::Position),
            _ => self.copy(store),
        }
    }

    pub(super) fn value(&self, engine: &mut Engine) -> Result<Value, Error> {
        match self {
            Self::Value(value) => Ok(*value),
            Self::Position(position) => match position.why_no_value() {
                Some(reason) => Err(no_value(reason)),
                None => Ok(position.value(engine)?),
            },
            Self::Form(tree) => Ok(Position::from(tree.clone()).value(engine)?),
            _ => Err(self.is_not_a_game()),
        }
    }

    /// A position's value if that takes only a moment, and otherwise its spelling.
    pub(super) fn at_a_glance(self, engine: &mut Engine) -> Result<Self, Error> {
        let value = match &self {
            Self::Position(position) => position.quick_value(engine)?,
            Self::Growing(sum) => sum.quick_value(engine)?,
            _ => return Ok(self),
        };
        Ok(match value {
            Some(value) => Self::Value(value),
            None => {
                let text = self.whole().into_position()?.spell(&mut engine.store)?;
                Self::Report { kind: "a position", text }
            }
        })
    }

    pub(super) fn into_position(self) -> Result<Position, Error> {
        match self {
            Self::Value(value) => Ok(Part::Value(value).into()),
            Self::Position(position) => Ok(position),
            Self::Form(tree) => Ok(tree.into()),
            _ => Err(self.is_not_a_game()),
        }
    }

    fn is_not_a_game(&self) -> Error {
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
            Self::Growing(_) => self.clone().whole().print(as_latex, engine)?,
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
            Self::Report { text, .. } => words(text.clone()),
        })
    }

    /// Drops all that searches have found, and gives the values that the object itself holds.
    pub(super) fn forget(&mut self) -> Vec<&mut Value> {
        match self {
            Self::Value(value) => vec![value],
            Self::Position(position) => position.forget(),
            Self::Growing(sum) => {
                *self = Self::Position(sum.position());
                self.forget()
            }
            Self::List(items) => items.iter_mut().flat_map(Self::forget).collect(),
            _ => Vec::new(),
        }
    }
}

pub(super) fn no_value(reason: &str) -> Error {
    Error::new(format!("this position has no value, and cannot be part of a sum: {reason}"))
        .with_help("ask for `outcome` of it alone, or `solve` it")
}

/// The position, if misère play can be asked of it.
pub(super) fn for_misere(position: Position) -> Result<Position, Error> {
    if !position.holds_value() {
        return Ok(position);
    }
    let message =
        "misère functions take only positions, and a value has lost the moves that they need";
    Err(Error::new(message)
        .with_help("write `nim(2)` for `*2`, `nim()` for `0`, `integer_game(3)` for `3`, or `form(0, 2)` for the game with the options `0` and `*2`; `times` too gives a value above 100 copies, or above 100,000 impartial heaps or boards"))
}

/// Explains a limit that is reached on the way to the position's misère outcome.
pub(super) fn misere_stop(position: &Position) -> impl Fn(Stop) -> Error + use<> {
    let needs_quotient = position.needs_quotient();
    move |stop| match needs_quotient && stop != Stop::Cancelled {
        true => Error::from(stop).with_help(
            "huge heaps need a proved quotient of one game, which holds for the whole sum; \
             `upstar quotient` shows how far a game's is proved, and some are infinite",
        ),
        false => misere_search_stop(stop),
    }
}

/// Names the bound on misère searches and forms, if that is what was reached.
pub(super) fn misere_search_stop(stop: Stop) -> Error {
    match stop {
        Stop::TooLarge => Error::from(stop)
            .with_help("a misère search or form takes at most 2^20 moves in one part"),
        _ => stop.into(),
    }
}

fn print_list(items: &[Object], as_latex: bool, engine: &mut Engine) -> Result<String, Error> {
    let (mut assignments, mut texts) = (Assignments::new("_item", ";"), Vec::new());
    for (index, item) in items.iter().enumerate() {
        let text = item.print(as_latex, engine)?;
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
