//! What an expression can stand for.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_games::rules::reason::brief;
use upstar_games::{LiteralGame, Position};
use upstar_misere::MisereForm;
use upstar_value::{Assignments, Dyadic, Outcome, PrintStyle, Store, Thermograph, Typeset, Value};

use super::list::List;
use super::syntax::tree::Definition;
use super::{Error, Function, Table};
use crate::draw::{Picture, tex_letter};
use crate::engine::{Engine, Part, Sum};
use crate::explain::Explanation;

/// A glance calls a user's rules so many times.
const CALLS_A_GLANCE: u64 = 10_000;
/// A message takes no more steps than this to print an object.
const STEPS_TO_MENTION: u64 = 1_000;

/// It takes two words, and a clone takes constant time, whatever it holds.
///
/// `==` says whether two objects are the same, as the arguments of a call that is remembered. The
/// language's own `==` is equality as games.
#[derive(Clone)]
pub(super) enum Object {
    /// A value that needs no store. Each that fits is [held](Self::normalised) so.
    Integer(i64),
    Value(Value),
    Position(Position),
    /// A position that prints as itself.
    Form(Arc<MisereForm>),
    Truth(bool),
    Outcome(Outcome),
    /// A `String` goes in without a copy, and a file may be large.
    Text(Arc<String>),
    List(Arc<List>),
    Function(Arc<Definition>),
    BuiltIn(&'static Function),
    Table(Arc<Table>),
    Thermograph(Arc<Thermograph>),
    /// It prints as its description.
    Picture(Arc<Picture>),
    Explanation(Arc<Explanation>),
    /// A result that is only for reading, after what it is: "a genus".
    Report(Arc<(&'static str, String)>),
}

impl Object {
    pub(super) fn report(kind: &'static str, text: String) -> Self {
        Self::Report((kind, text).into())
    }

    #[inline]
    pub(super) fn normalised(self, store: &Store) -> Self {
        let Self::Value(value) = self else { return self };
        let integer =
            store.as_number(value).and_then(|number| number.as_integer()?.try_into().ok());
        integer.map_or(self, Self::Integer)
    }

    /// What this is, for a message.
    pub(super) fn kind(&self) -> &'static str {
        match self {
            Self::Integer(_) | Self::Value(_) => "a value",
            Self::Position(_) | Self::Form(_) => "a position",
            Self::Truth(_) => "true or false",
            Self::Outcome(_) => "an outcome",
            Self::Text(_) => "text",
            Self::List(_) => "a list",
            Self::Function(_) | Self::BuiltIn(_) => "a function",
            Self::Table(_) => "a table",
            Self::Thermograph(_) => "a thermograph",
            Self::Picture(_) => "a picture",
            Self::Explanation(_) => "an explanation",
            Self::Report(report) => report.0,
        }
    }

    pub(super) fn is_value(&self) -> bool {
        matches!(self, Self::Integer(_) | Self::Value(_))
    }

    pub(super) fn value(&self, engine: &mut Engine) -> Result<Value, Error> {
        match *self {
            Self::Value(value) => Ok(value),
            Self::Integer(integer) => Ok(engine.store.number(integer)?),
            _ => {
                self.to_position(&mut engine.store).and_then(|position| engine.evaluate(&position))
            }
        }
    }

    /// Its value, or the values of all that a list holds.
    pub(super) fn values(&self, engine: &mut Engine) -> Result<Vec<Value>, Error> {
        let mut values = Vec::new();
        self.each_leaf(&mut |leaf| {
            engine.store.step()?;
            leaf.value(engine).map(|value| values.push(value))
        })?;
        Ok(values)
    }

    /// What `convert` makes of a game that is a number. `wanted` says which numbers it takes.
    pub(super) fn number_that<T>(
        &self,
        wanted: &str,
        engine: &mut Engine,
        convert: impl FnOnce(&Dyadic) -> Option<T>,
    ) -> Result<T, Error> {
        let error = || Error::new(format!("{wanted} is needed here"));
        match *self {
            Self::Integer(integer) => convert(&integer.into()).ok_or_else(error),
            Self::Value(_) | Self::Position(_) => {
                let value = self.value(engine)?;
                engine.store.as_number(value).and_then(convert).ok_or_else(error)
            }
            _ => Err(error().with_help(format!("this is {}", self.kind()))),
        }
    }

    pub(super) fn natural(&self, engine: &mut Engine) -> Result<UBig, Error> {
        self.number_that("a whole number, 0 or more,", engine, |number| {
            number.as_integer()?.clone().try_into().ok()
        })
    }

    #[inline]
    pub(super) fn small_integer(&self, engine: &mut Engine) -> Result<i64, Error> {
        match *self {
            Self::Integer(integer) => Ok(integer),
            _ => self.number_that("an integer of up to 64 bits", engine, |number| {
                number.as_integer()?.try_into().ok()
            }),
        }
    }

    #[inline]
    pub(super) fn truth(&self) -> Result<bool, Error> {
        match *self {
            Self::Truth(truth) => Ok(truth),
            _ => Err(self
                .is_not("true or false")
                .with_help("compare it with something, as in `n != 0`")),
        }
    }

    pub(super) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A position's value if that takes only a moment, and otherwise its spelling.
    pub(super) fn at_a_glance(self, engine: &mut Engine) -> Result<Self, Error> {
        let Self::Position(position) = &self else { return Ok(self) };
        if LiteralGame::of(position).is_some() {
            return Ok(self);
        }
        let sum = Sum::with_known_values(position, &mut engine.store)?;
        let is_listed = sum.list_within(CALLS_A_GLANCE, &mut engine.store)?;
        Ok(match is_listed.then(|| sum.quick_value(engine)).transpose()?.flatten() {
            Some(value) => Self::Value(position.known_value().set(&engine.store, value)),
            None => Self::report("a position", engine.spell(position)?),
        })
    }

    pub(super) fn to_position(&self, store: &mut Store) -> Result<Position, Error> {
        match self {
            &Self::Integer(integer) => {
                Ok(Position::from(upstar_value::OwnedValue::from(Dyadic::from(integer))))
            }
            Self::Value(value) => Ok(store.export(*value)?.into()),
            Self::Position(position) => Ok(position.clone()),
            Self::Form(form) => Ok(MisereForm::clone(form).into()),
            _ => Err(self.is_not_a_game()),
        }
    }

    pub(super) fn to_sum(&self, store: &mut Store) -> Result<Sum, Error> {
        match self {
            Self::Value(value) => Ok(Part::Value(*value).into()),
            _ => Sum::of(&self.to_position(store)?, store),
        }
    }

    #[cold]
    pub(super) fn is_not(&self, wanted: &str) -> Error {
        if let Self::BuiltIn(function) = self {
            let error =
                Error::new(format!("`{}` is a function, and needs arguments", function.name()));
            return error.with_help(format!("as in `{}`", function.example().0));
        }
        Error::new(format!("this is {}, but {wanted} is needed here", self.kind()))
    }

    pub(super) fn is_not_a_game(&self) -> Error {
        let error = self.is_not("a game");
        error.clone().with_help(match self {
            Self::Text(_) => {
                "give the text to a game, as in `domineering(\"..|..\")`, or drop the quotes"
            }
            Self::BuiltIn(_) => return error,
            Self::Function(_) => "call it with its arguments, as in `f(3)`",
            Self::List(_) => "a list of games can stand for options, as in `{[0,*]|0}`",
            _ => "a game is a value such as `{1|0}`, or a position such as `nim(3, 4)`",
        })
    }

    /// How an integer, a truth or a text prints.
    pub(super) fn plain_text(&self) -> Option<String> {
        Some(match self {
            Self::Integer(integer) => integer.to_string(),
            Self::Truth(truth) => truth.to_string(),
            Self::Text(text) if text.contains('"') => format!("'{text}'"),
            Self::Text(text) => format!("\"{text}\""),
            _ => return None,
        })
    }

    pub(super) fn print(&self, as_latex: bool, engine: &mut Engine) -> Result<String, Error> {
        let words = |words: String| if as_latex { latex_text(&words) } else { words };
        engine.store.step()?;
        Ok(match self {
            Self::Integer(integer) => integer.to_string(),
            Self::Value(value) if as_latex => engine.store.latex(*value)?,
            Self::Value(value) => engine.store.print(*value)?,
            Self::Position(position) if LiteralGame::of(position).is_some() => {
                words(engine.spell(position)?)
            }
            Self::Position(position) => engine.write_value(
                position,
                if as_latex { PrintStyle::Latex } else { PrintStyle::Text },
            )?,
            Self::Form(tree) => words(tree.to_string()),
            Self::Truth(_) | Self::Text(_) => words(self.plain_text().unwrap_or_default()),
            Self::Outcome(outcome) => match outcome.to_string() {
                // The calligraphic font has only capitals.
                letter if as_latex && letter.len() == 1 => format!("\\mathcal{{{letter}}}"),
                fates => words(fates),
            },
            Self::List(items) => upstar_base::deeper(|| print_list(items, as_latex, engine))?,
            Self::Function(definition) => words(definition.text().into()),
            Self::BuiltIn(_) => return Err(self.is_not_a_game()),
            Self::Table(table) if as_latex => table.latex(),
            Self::Table(table) => table.to_string(),
            Self::Thermograph(thermograph) => words(thermograph.to_string()),
            Self::Picture(picture) => words(picture.description().into()),
            Self::Explanation(explanation) if as_latex => explanation.latex(),
            Self::Explanation(explanation) => explanation.to_string(),
            Self::Report(report) if as_latex && report.1.starts_with('∞') => {
                report.1.replace("∞{", "∞_{").replace('∞', r"\infty")
            }
            Self::Report(report) if report.0 == "LaTeX" => report.1.clone(),
            Self::Report(report) => words(report.1.clone()),
        })
    }

    /// The same within a list or a table, where a position that has no value is spelt.
    pub(super) fn print_within(
        &self,
        as_latex: bool,
        engine: &mut Engine,
    ) -> Result<String, Error> {
        match self {
            Self::Position(position) if position.why_no_value().is_some() => {
                self.clone().at_a_glance(engine)?.print(as_latex, engine)
            }
            _ => self.print(as_latex, engine),
        }
    }

    /// The value of a game that has one, for a page.
    pub(super) fn typeset(&self, engine: &mut Engine) -> Result<Option<Typeset>, Error> {
        Ok(match self {
            Self::Position(position)
                if position.why_no_value().is_some() || LiteralGame::of(position).is_some() =>
            {
                None
            }
            Self::Position(position) if engine.summands(position)?.may_loop() => {
                let (form, vertex) = engine.form_of(position)?;
                Some(form.typeset(vertex, &mut engine.store)?)
            }
            Self::Position(_) | Self::Value(_) | Self::Integer(_) => {
                Some(self.value(engine).and_then(|value| Ok(engine.store.typeset(value)?))?)
            }
            _ => None,
        })
    }

    /// A few characters that stand for it in a message, with no search.
    pub(super) fn brief(&self, engine: &mut Engine) -> String {
        let text = |engine: &mut Engine| match self {
            Self::Position(position) => engine.spell(position),
            Self::Function(definition) => Ok(definition.name.clone()),
            Self::BuiltIn(function) => Ok(function.name().into()),
            Self::List(_) | Self::Value(_) => self.print(false, engine),
            _ => Ok(self.plain_text().unwrap_or_else(|| "…".into())),
        };
        let attempt = engine.attempt(STEPS_TO_MENTION, |engine| {
            text(engine).map_err(|error| error.stop().unwrap_or(Stop::TooLarge))
        });
        attempt.ok().flatten().map_or_else(|| "…".into(), brief)
    }

    /// The object with each handle that it holds replaced.
    pub(super) fn map_values(
        &self,
        new: &mut dyn FnMut(Value) -> Result<Value, Stop>,
    ) -> Result<Self, Stop> {
        Ok(match self {
            Self::Value(value) => Self::Value(new(*value)?),
            Self::List(list) => Self::List(list.map(|item| item.map_values(new))?.into()),
            _ => self.clone(),
        })
    }
}

impl PartialEq for Object {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Value(a), Self::Value(b)) => a == b,
            (Self::Position(a), Self::Position(b)) => a == b,
            (Self::Form(a), Self::Form(b)) => Arc::ptr_eq(a, b),
            (Self::Truth(a), Self::Truth(b)) => a == b,
            (Self::Outcome(a), Self::Outcome(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => a == b,
            (Self::Function(a), Self::Function(b)) => a.text() == b.text(),
            (Self::BuiltIn(a), Self::BuiltIn(b)) => a.name() == b.name(),
            (Self::Table(a), Self::Table(b)) => Arc::ptr_eq(a, b),
            (Self::Thermograph(a), Self::Thermograph(b)) => Arc::ptr_eq(a, b),
            (Self::Picture(a), Self::Picture(b)) => Arc::ptr_eq(a, b),
            (Self::Explanation(a), Self::Explanation(b)) => Arc::ptr_eq(a, b),
            (Self::Report(a), Self::Report(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Object {}

impl Hash for Object {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Integer(integer) => integer.hash(state),
            Self::Value(value) => value.hash(state),
            Self::Position(position) => position.hash(state),
            Self::Form(form) => Arc::as_ptr(form).hash(state),
            Self::Truth(truth) => truth.hash(state),
            Self::Outcome(outcome) => outcome.hash(state),
            Self::Text(text) => text.hash(state),
            Self::List(list) => list.hash(state),
            _ => {}
        }
    }
}

fn print_list(items: &[Object], as_latex: bool, engine: &mut Engine) -> Result<String, Error> {
    let (mut assignments, mut texts) = (Assignments::new("_item", ";"), Vec::new());
    for (index, item) in items.iter().enumerate() {
        let text = item.print_within(as_latex, engine)?;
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
