//! Results for a page, and variables that outlive their calculator.

use serde::Serialize;
use upstar_base::{Limits, Stop, deeper};
use upstar_games::LiteralGame;
use upstar_games::rules::ListedGame;
use upstar_value::{Outcome, Store, Typeset};

use super::object::Object;
use super::syntax::tree::Name;
use super::{Calculator, Error, Table, syntax};
use crate::draw::Picture;
use crate::engine::{Engine, Question, Sum};
use crate::explain::Reason;
use crate::{Answer, Evidence, Position};

/// Longer assignments are more trouble to carry than to compute again.
const LONGEST_WRITTEN: usize = 50_000;
/// A superscript cannot be broken over lines, so a longer genus stays text.
const LONGEST_GENUS: usize = 40;

/// A result of [`Calculator::show`], in the form that suits it on a page.
///
/// ```
/// use upstar::{Calculator, Limits, lang::Shown};
///
/// let shown = Calculator::new().show("nim(1, 1)", &Limits::new(), |_picture| {})?;
/// let Some(Shown::Value(value)) = shown else { panic!("expected a value") };
/// assert_eq!(value.mathml.as_deref(), Some("<mn>0</mn>"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shown {
    /// A canonical form, or a genus.
    Value(Typeset),
    /// An outcome, and the same in words.
    Outcome(Outcome, &'static str),
    /// The steps of an explanation.
    Steps(Vec<Reason>),
    /// A list.
    List(Vec<Shown>),
    /// A table.
    Table(Table),
    /// Why there is no value to show. Backquotes mark code.
    Remark(String),
    /// Anything else, as it prints.
    Text(String),
}

/// A result in the forms that a reader may take away.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Copies {
    text: String,
    latex: String,
    csv: Option<String>,
}

impl From<Outcome> for Shown {
    fn from(outcome: Outcome) -> Self {
        Self::Outcome(outcome, outcome.in_words())
    }
}

impl Calculator {
    /// As [`Self::eval`], for a page. Any picture is handed over first, since it needs no value.
    pub fn show(
        &mut self,
        source: &str,
        limits: &Limits,
        mut on_picture: impl FnMut(Picture),
    ) -> Result<Option<Shown>, Error> {
        self.present(
            source,
            limits,
            &mut |result, engine| preview(result, engine, &mut on_picture),
            shown,
        )
    }

    /// As [`Self::show`], with the result's [`Copies`]. The picture of a position comes with its
    /// spelling, unless that needs the definitions of this calculator.
    #[doc(hidden)]
    pub fn show_with_copies(
        &mut self,
        source: &str,
        limits: &Limits,
        mut on_picture: impl FnMut(Picture, Option<String>),
    ) -> Result<Option<(Shown, Option<Copies>)>, Error> {
        let preview = &mut |result: &Object, engine: &mut Engine| {
            let Some(picture) = result.illustration(&mut engine.store)? else { return Ok(()) };
            let spelling = match result {
                Object::Position(position) => spelt(position, &mut engine.store),
                _ => None,
            };
            on_picture(picture, spelling);
            Ok(())
        };
        self.present(source, limits, preview, shown_with_copies)
    }

    /// As [`Self::answer`], with any picture handed over first.
    pub fn show_answer(
        &mut self,
        source: &str,
        question: Question,
        evidence: Evidence,
        limits: &Limits,
        mut on_picture: impl FnMut(Picture),
    ) -> Result<Answer, Error> {
        self.on_expression(source, limits, |position, expr, scope| {
            preview(&Object::Position(position.clone()), scope.engine, &mut on_picture)?;
            scope.answer(expr, &position, question, evidence)
        })
    }

    /// Drops a variable, if there is one of this name.
    pub fn unset(&mut self, name: &str) {
        self.environment.assign(name, None);
        self.environment.end_line(true);
    }

    /// The assignments of `source`, which has been run, with their results written out. There are
    /// none unless all are games that can be written with no names for their parts.
    pub fn written_out(&mut self, source: &str, limits: &Limits) -> Option<String> {
        let store = &mut self.engine.store;
        store.set_limits(limits.clone());
        let targets =
            syntax::parse(source).ok()?.into_iter().filter_map(|statement| statement.target);
        let assignments = targets.map(|Name { text: name, .. }| {
            let text = match self.environment.get(&name)? {
                Object::Integer(integer) => integer.to_string(),
                Object::Value(value) => store.print(*value).ok()?,
                Object::Position(position) => spelt(position, store)?,
                _ => return None,
            };
            (!text.contains(';')).then(|| format!("{name} = {text}\n"))
        });
        let written = assignments.collect::<Option<String>>()?;
        // A pasted value sets the names of its parts from within an expression.
        let has_parts = self.environment.names().any(|name| name.starts_with('_'));
        (!has_parts && written.len() <= LONGEST_WRITTEN).then_some(written)
    }
}

/// A position as text that means the same on any later line.
fn spelt(position: &Position, store: &mut Store) -> Option<String> {
    // The functions that a defined game is spelt with may change later, and the text of a simplest
    // form does not name its universe.
    let is_plain = !ListedGame::defines_part_of(position) && LiteralGame::of(position).is_none();
    is_plain.then(|| Sum::unlisted(position, store).and_then(|sum| sum.spell(store)).ok())?
}

fn preview(
    object: &Object,
    engine: &mut Engine,
    on_picture: &mut dyn FnMut(Picture),
) -> Result<(), Stop> {
    object.illustration(&mut engine.store).map(|picture| picture.map_or((), on_picture))
}

fn shown_with_copies(
    object: &Object,
    engine: &mut Engine,
) -> Result<(Shown, Option<Copies>), Error> {
    let shown = shown(object, engine)?;
    if matches!(shown, Shown::Remark(_)) || matches!(object, Object::Picture(_)) {
        return Ok((shown, None));
    }
    let csv = if let Shown::Table(table) = &shown { Some(table.csv()) } else { None };
    let (text, latex) = (object.print(false, engine)?, object.print(true, engine)?);
    Ok((shown, Some(Copies { text, latex, csv })))
}

fn shown(object: &Object, engine: &mut Engine) -> Result<Shown, Error> {
    if let Object::Position(position) = object
        && let Some(reason) = position.why_no_value()
    {
        let advice = "Ask for its `outcome`, or `solve` it";
        return Ok(Shown::Remark(format!("This position has no value: {reason}. {advice}.")));
    }
    if let Some(value) = object.typeset(engine)? {
        return Ok(Shown::Value(value));
    }
    Ok(match object {
        Object::Readout(report) if report.kind == "a genus" => {
            Shown::Value(typeset_genus(report.text.clone()))
        }
        Object::Table(table) => Shown::Table(Table::clone(table)),
        &Object::Outcome(outcome) => outcome.into(),
        Object::Explanation(explanation) => Shown::Steps(explanation.steps.clone()),
        Object::List(items) => {
            let items = items.iter().map(|item| deeper(|| shown(item, engine)));
            Shown::List(items.collect::<Result<_, _>>()?)
        }
        _ => Shown::Text(object.print(false, engine)?),
    })
}

fn typeset_genus(text: String) -> Typeset {
    let parts = text.split_once('^').filter(|_| text.len() <= LONGEST_GENUS);
    let mathml = parts.map(|(nim_value, exponents)| {
        let exponents = exponents.trim_matches(['(', ')']);
        format!("<msup><mn>{nim_value}</mn><mn>{exponents}</mn></msup>")
    });
    Typeset { text, mathml }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mathml(source: &str) -> Option<String> {
        match Calculator::new().show(source, &Limits::new(), drop) {
            Ok(Some(Shown::Value(value))) => value.mathml,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn fractions_and_scripts_have_their_elements() {
        let cases = [
            ("-3/4", "<mtext>−</mtext><mfrac><mn>3</mn><mn>4</mn></mfrac>"),
            ("v<2>", "<msub><mtext>↓</mtext><mn>2</mn></msub>"),
            ("^[3]", "<msup><mtext>↑</mtext><mn>[3]</mn></msup>"),
            ("Tiny(2)", "<msub><mtext class=\"tiny\">+</mtext><mrow><mn>2</mn></mrow></msub>"),
            ("nim(1, 1)", "<mn>0</mn>"),
            ("genus(kayles(5))", "<msup><mn>4</mn><mn>146</mn></msup>"),
            ("genus(nim(8))", "<msup><mn>8</mn><mn>8,10</mn></msup>"),
        ];
        for (source, expected) in cases {
            assert_eq!(mathml(source).unwrap(), expected);
        }
        assert_eq!(mathml("pow(10, 2000)"), None);
        assert_eq!(mathml("genus(nim(1e30))"), None);
    }

    #[test]
    fn the_symbols_of_a_typeset_value_read_back() {
        for source in ["{2^^*3|1||v3}", "+-(1*)", "+-{*,^}", "{1,1*|*||-2|-3|||-9}", "-7vv"] {
            let mathml = mathml(source).unwrap();
            let symbols: String = mathml.split(['<', '>']).step_by(2).collect();
            let same = Calculator::new().eval(&format!("{symbols} == {source}"), &Limits::new());
            assert_eq!(same, Ok(Some("true".into())), "{symbols}");
        }
    }

    #[test]
    fn a_line_is_evaluated_once_for_its_picture_and_its_result() {
        let (read, reads) = std::sync::mpsc::channel();
        let mut calculator = Calculator::new().with_reader(move |_, _| {
            read.send(()).unwrap();
            Ok("..".into())
        });
        let (source, limits, mut pictures) = ("g = cram(read('board'))", Limits::new(), 0);
        calculator.show(source, &limits, |_| pictures += 1).unwrap();
        let (question, evidence) = Default::default();
        calculator.show_answer(source, question, evidence, &limits, |_| pictures += 1).unwrap();
        calculator.show("{2|0}", &limits, |_| pictures += 1).unwrap();
        assert_eq!((reads.try_iter().count(), pictures), (2, 2));
    }

    #[test]
    fn only_a_lines_own_games_are_written_out() {
        let (mut calculator, limits) = (Calculator::new(), Limits::new());
        let mut written = |source| {
            calculator.show(source, &limits, drop).unwrap();
            calculator.written_out(source, &limits)
        };
        assert_eq!(written("t = 1/2 + 1/2").unwrap(), "t = 1\n");
        let both = written("g = nim(2) + nim(2); h = cool({4|0}, t)").unwrap();
        assert_eq!(both, "g = nim(2) + nim(2)\nh = {3|1}\n");
        assert_eq!(written("why = explain(g)"), None);
        assert_eq!(written("g = _1={1|0};{_1|_1}"), None);
    }
}
