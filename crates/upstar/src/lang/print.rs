//! How an object is written: as text, as LaTeX, for a page, and in a message.

use upstar_base::{Stop, deeper};
use upstar_games::LiteralGame;
use upstar_games::rules::reason::brief;
use upstar_value::{Assignments, PrintStyle, Typeset};

use super::Error;
use super::object::Object;
use crate::draw::tex_letter;
use crate::engine::{Engine, Sum};

/// [`Object::at_a_glance`] calls a user's rules at most so many times.
const CALLS_PER_GLANCE: u64 = 10_000;
/// A message takes no more steps than this to print an object.
const STEPS_TO_MENTION: u64 = 1_000;

impl Object {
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
            Self::List(items) => deeper(|| print_list(items, as_latex, engine))?,
            Self::Function(definition) => words(definition.text().into()),
            Self::BuiltIn(_) => return Err(self.is_not_a_game()),
            Self::Table(table) if as_latex => table.latex(),
            Self::Table(table) => table.to_string(),
            Self::Thermograph(thermograph) => words(thermograph.to_string()),
            Self::Picture(picture) => words(picture.description().into()),
            Self::Explanation(explanation) if as_latex => explanation.latex(),
            Self::Explanation(explanation) => explanation.to_string(),
            Self::Readout(report) if as_latex && report.text.starts_with('∞') => {
                report.text.replace("∞{", "∞_{").replace('∞', r"\infty")
            }
            Self::Readout(report) if report.kind == "LaTeX" => report.text.clone(),
            Self::Readout(report) => words(report.text.clone()),
        })
    }

    /// As [`Self::print`], within a list or a table, where a position that has no value is spelt.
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

    /// A position's value if that takes only a moment, and otherwise its spelling.
    pub(super) fn at_a_glance(self, engine: &mut Engine) -> Result<Self, Error> {
        let Self::Position(position) = &self else { return Ok(self) };
        if LiteralGame::of(position).is_some() {
            return Ok(self);
        }
        let sum = Sum::with_known_values(position, &mut engine.store)?;
        let is_listed = sum.list_within(CALLS_PER_GLANCE, &mut engine.store)?;
        Ok(match is_listed.then(|| sum.quick_value(engine)).transpose()?.flatten() {
            Some(value) => Self::Value(position.known_value().set(&engine.store, value)),
            None => Self::readout("a position", engine.spell(position)?),
        })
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
                let value = self.value(engine)?;
                Some(engine.store.typeset(value)?)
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
fn latex_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' | '\\' | '^' | '~' => {
            format!("\\symbol{{{}}}", u32::from(letter))
        }
        _ if letter.is_ascii_graphic() => letter.to_string(),
        _ => tex_letter(letter),
    };
    format!("\\texttt{{{}}}", text.chars().map(escape).collect::<String>())
}
