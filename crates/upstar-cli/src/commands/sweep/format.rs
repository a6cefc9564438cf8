//! Rows as lines of JSON or CSV. Each line starts with the format's number and names its sweep,
//! so a file needs no line that is not a row.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use upstar_requests::text::csv_cell;

use crate::error::CliError;

pub(super) const VERSION: u64 = 1;

pub(super) trait Row: Serialize + DeserializeOwned {
    /// Every key, in order, with spaces between.
    const COLUMNS: &str;
    /// Those whose values are strings.
    const TEXTS: &str;
}

#[derive(Clone, Copy)]
pub(super) enum RowFormat {
    JsonLines,
    Csv,
}

impl RowFormat {
    pub(super) fn of(path: &Path) -> Result<Self, CliError> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("jsonl" | "ndjson") => Ok(Self::JsonLines),
            Some("csv") => Ok(Self::Csv),
            _ => Err(CliError::new(format!(
                "cannot tell which format {} is to have",
                path.display()
            ))
            .help("end its name in .jsonl or .csv")),
        }
    }

    pub(super) fn header(self, columns: &str) -> Option<String> {
        matches!(self, Self::Csv)
            .then(|| format!("format,sweep,{},check", columns.replace(' ', ",")))
    }

    /// How every line of a sweep starts.
    pub(super) fn lead(self, sweep: &str) -> String {
        match self {
            Self::JsonLines => format!("{{\"format\":{VERSION},\"sweep\":{},", Value::from(sweep)),
            Self::Csv => format!("{VERSION},{},", csv_cell(sweep)),
        }
    }

    /// The format's number and the sweep that a line names.
    pub(super) fn origin(self, line: &str) -> Option<(u64, String)> {
        match self {
            Self::JsonLines => {
                let row: Value = serde_json::from_str(line).ok()?;
                Some((row["format"].as_u64()?, row["sweep"].as_str()?.into()))
            }
            Self::Csv => {
                let mut cells = cells(line).into_iter();
                Some((cells.next()?.parse().ok()?, cells.next()?))
            }
        }
    }

    /// How a line ends.
    pub(super) fn tail(self, check: u32) -> String {
        match self {
            Self::JsonLines => format!(",\"check\":{check}}}"),
            Self::Csv => format!(",{check}"),
        }
    }

    /// What stands between the lead and the tail.
    pub(super) fn write<R: Row>(self, row: &R) -> String {
        match self {
            Self::JsonLines => {
                let object = serde_json::to_string(row).expect("a row is JSON");
                object[1..object.len() - 1].into()
            }
            Self::Csv => {
                json_to_csv(&serde_json::to_value(row).expect("a row is JSON"), R::COLUMNS)
            }
        }
    }

    /// The row of which [`Self::write`] gave these fields.
    pub(super) fn read<R: Row>(self, fields: &str) -> Option<R> {
        let object = match self {
            Self::JsonLines => format!("{{{fields}}}"),
            Self::Csv => csv_to_json(fields, R::COLUMNS, R::TEXTS)?,
        };
        serde_json::from_str(&object).ok()
    }
}

fn json_to_csv(row: &Value, columns: &str) -> String {
    let cells = columns.split(' ').map(|key| match &row[key] {
        Value::Null => String::new(),
        Value::String(text) => csv_cell(text),
        plain => plain.to_string(),
    });
    cells.collect::<Vec<_>>().join(",")
}

fn csv_to_json(fields: &str, columns: &str, texts: &str) -> Option<String> {
    let mut cells = cells(fields).into_iter();
    let mut object = String::with_capacity(2 * (fields.len() + columns.len()));
    for key in columns.split(' ') {
        let cell = cells.next()?;
        let value = if cell.is_empty() {
            "null".into()
        } else if texts.split(' ').any(|column| column == key) {
            serde_json::to_string(cell.trim_start()).ok()?
        } else {
            cell.parse::<Value>().is_ok().then_some(cell)?
        };
        let before = if object.is_empty() { "{" } else { "," };
        object.extend([before, "\"", key, "\":", &value]);
    }
    cells.next().is_none().then(|| object + "}")
}

fn cells(line: &str) -> Vec<String> {
    let mut is_quoted = false;
    let cells = line.split(|letter| {
        is_quoted ^= letter == '"';
        letter == ',' && !is_quoted
    });
    let unquoted =
        |cell: &str| Some(cell.strip_prefix('"')?.strip_suffix('"')?.replace("\"\"", "\""));
    cells.map(|cell| unquoted(cell).unwrap_or_else(|| cell.into())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_reads_back() {
        let texts = ["-2", "0.137", "1/2", "-1/2", "+-1", "=A1", "@a", "{0,*|0}", "\"a\",\""];
        let line = texts.map(csv_cell).join(",");
        assert_eq!(line, r#"-2,0.137," 1/2"," -1/2"," +-1"," =A1"," @a","{0,*|0}","""a"",""""#);
        assert!(cells(&line).iter().map(|cell| cell.trim_start()).eq(texts));
    }
}
