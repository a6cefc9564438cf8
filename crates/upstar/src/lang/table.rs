//! Tables of a function's results, as text, CSV and LaTeX.

use std::fmt;

use serde::Serialize;
use smallvec::smallvec;
use upstar_base::{Progress, csv_cell};
use upstar_value::Typeset;

use super::Error;
use super::environment::Objects;
use super::evaluate::Scope;
use super::object::Object;
use crate::draw::{self, Picture, tex_text};
use crate::engine::Engine;

/// Gives the result in a row and a column, or `None` if it is undefined.
type ResultAt<'a> = dyn FnMut([usize; 2], &mut Engine) -> Result<Option<Object>, Error> + 'a;

/// What a function gives for each member of a list, or for each pair from two. It displays in aligned columns.
///
/// ```
/// use upstar::lang::Datum;
/// use upstar::{Calculator, Limits};
///
/// let result = Calculator::new().evaluate("table(domineering, 1..2, 1..2)", &Limits::new())?;
/// let Some(Datum::Table(table)) = result else { panic!("expected a table") };
/// assert_eq!(table.to_string(), "rows\\columns  1    2\n           1  0   -1\n           2  1  +-1");
/// assert!(table.csv().ends_with("2,1,\" +-1\"\n"));
/// assert!(table.latex().contains(r"${\pm}1$"));
/// assert!(table.plot()?.svg().starts_with("<svg"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Table {
    /// The function's name.
    pub(crate) title: String,
    /// The names of its parameters: one, or two.
    pub(crate) parameters: Vec<String>,
    /// The headings and then the rows, each with its label first.
    pub(crate) rows: Vec<Vec<TableEntry>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct TableEntry {
    pub(crate) text: String,
    /// Only a value has this.
    mathml: Option<String>,
    #[serde(skip)]
    pub(crate) latex: Option<String>,
}

impl TableEntry {
    fn words(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn of(object: &Object, engine: &mut Engine) -> Result<Self, Error> {
        Ok(match object {
            Object::Integer(number) => {
                Self { text: number.to_string(), mathml: None, latex: Some(number.to_string()) }
            }
            Object::Text(text) => Self::words(text.to_string()),
            _ => match object.typeset(engine)? {
                Some(Typeset { text, mathml }) => {
                    Self { text, mathml, latex: Some(object.print(true, engine)?) }
                }
                None => {
                    let latex = matches!(object, Object::List(_))
                        .then(|| object.print(true, engine))
                        .transpose()?;
                    Self { latex, ..Self::words(object.print_within(false, engine)?) }
                }
            },
        })
    }
}

impl Table {
    /// The table of some results, row by row. With no `columns` there is one for each row.
    pub(super) fn new(
        (title, parameters): (String, Vec<String>),
        (rows, columns): (&[Object], Option<&[Object]>),
        engine: &mut Engine,
        result: &mut ResultAt,
    ) -> Result<Self, Error> {
        let width = columns.map_or(1, <[Object]>::len);
        let count = rows.len().saturating_mul(width) as u64;
        engine.store.limits().afford(count.saturating_mul(4 * size_of::<TableEntry>() as u64))?;
        let mut headings = vec![TableEntry::words(parameters.join("\\"))];
        if columns.is_none() {
            headings.push(TableEntry::words(title.clone()));
        }
        for label in columns.unwrap_or_default() {
            headings.push(TableEntry::of(label, engine)?);
        }
        let mut lines = vec![headings];
        for (row, label) in rows.iter().enumerate() {
            let mut line = vec![TableEntry::of(label, engine)?];
            for column in 0..width {
                let done = (row * width + column) as u64;
                let progress = || Progress::new("entries", done, Some(count), String::new());
                engine.store.limits().report(progress);
                engine.store.step()?;
                let entry =
                    result([row, column], engine)?.map(|object| TableEntry::of(&object, engine));
                line.push(entry.transpose()?.unwrap_or_default());
            }
            lines.push(line);
        }
        Ok(Self { title, parameters, rows: lines })
    }

    /// The text of each entry, row by row. The first row and the first column are the labels.
    pub fn texts(&self) -> Vec<Vec<&str>> {
        self.rows.iter().map(|row| row.iter().map(|entry| &*entry.text).collect()).collect()
    }

    /// Comma-separated values. A cell that a spreadsheet would take for a formula or a date starts with a space.
    pub fn csv(&self) -> String {
        let line = |row: Vec<&str>| Vec::from_iter(row.into_iter().map(csv_cell)).join(",") + "\n";
        self.texts().into_iter().map(line).collect()
    }

    /// A `tabular`, which needs `amsmath`.
    pub fn latex(&self) -> String {
        let cell = |entry: &TableEntry| {
            entry.latex.as_ref().map_or_else(|| tex_text(&entry.text), |math| format!("${math}$"))
        };
        let mut lines =
            Vec::from_iter(self.rows.iter().map(|row| Vec::from_iter(row.iter().map(cell))));
        lines[0][0] = Vec::from_iter(self.parameters.iter().map(|name| tex_text(name)))
            .join(r" $\backslash$ ");
        draw::tabular(&format!("r|{}", "c".repeat(lines[0].len() - 1)), lines)
    }

    /// A heat map, or a chart if the function has one parameter.
    pub fn plot(&self) -> Result<Picture, Error> {
        Ok(draw::table(self)?)
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.texts();
        let width =
            |column: usize| texts.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths = Vec::from_iter((0..texts[0].len()).map(width));
        // Long values are easier to tell apart by how they start.
        let is_left = |column: usize| {
            widths.len() == 2
                && column == 1
                && widths[1] > 12
                && texts.iter().any(|row| row[1].contains('|'))
        };
        let line = |row: &Vec<&str>| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (text, &width))| {
                let padding = if is_left(column) { 0 } else { width - text.chars().count() };
                " ".repeat(padding) + text
            });
            Vec::from_iter(cells).join("  ")
        };
        f.write_str(&Vec::from_iter(texts.iter().map(line)).join("\n"))
    }
}

impl Scope<'_> {
    /// An entry that is undefined, such as an atomic weight of a hot game, stays blank.
    pub(super) fn table(
        &mut self,
        function: &Object,
        rows: &[Object],
        columns: Option<&[Object]>,
    ) -> Result<Table, Error> {
        let count = 1 + usize::from(columns.is_some());
        let names = match function {
            Object::Function(definition) => (
                definition.name.clone(),
                definition.parameters.iter().take(count).cloned().collect(),
            ),
            Object::BuiltIn(function) => (function.name().into(), function.parameter_names(count)),
            other => return Err(other.is_not("a function")),
        };
        let Self { source, engine, environment, .. } = self;
        Table::new(names, (rows, columns), engine, &mut |[row, column], engine| {
            let mut arguments: Objects = smallvec![rows[row].clone()];
            arguments.extend(columns.map(|columns| columns[column].clone()));
            match Scope::new(source.clone(), engine, environment).apply(function, arguments) {
                Err(error) if error.is_undefined() => Ok(None),
                result => result.map(Some),
            }
        })
    }
}
