//! Edge lists: two vertices a line, with spaces, tabs, commas or semicolons between them.
//!
//! Programs and spreadsheets add a header, comments and further columns, such as weights. Other
//! tables look much the same, such as a matrix. Where the text could be either, it is refused.

use csv::{ReaderBuilder, StringRecord, Trim};
use hashbrown::{HashMap, HashSet};

use super::typed::{is_in_link, is_line_end, is_space};
use super::{GraphBuilder, Joining, ReadError, lines, place_of};
use crate::rules::TextError;
use crate::rules::graph::{Owner, pace};

/// What programs call the two columns, in lower case and without punctuation.
const HEADINGS: [[&str; 2]; 11] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["tail", "head"],
    ["start", "end"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["fromnodeid", "tonodeid"],
    ["parent", "child"],
];
/// How comments start, and a spreadsheet's hint, and the fence round a list pasted from Markdown.
const SKIPPED: [&str; 5] = ["#", "%", "//", "sep=", "```"];
/// A header may have this many lines of title above it.
const MOST_TITLES: usize = 10;

const ADD_HEADER: &str = "if each line is an edge, put a line `source,target` above them";

const HEADER_OR_EDGE: &str =
    "if it is a header, change it to `source,target`; if not, put that line above it";
/// R's, pandas's and a mathematician's names for two columns, which could as well be vertices.
const SHORT_HEADINGS: [[&str; 2]; 6] =
    [["V1", "V2"], ["X1", "X2"], ["0", "1"], ["u", "v"], ["i", "j"], ["x", "y"]];

/// A line that is neither blank nor a comment.
struct PairLine<'a> {
    line: &'a str,
    cells: StringRecord,
}

pub(super) fn read(text: &str, builder: &mut GraphBuilder) -> Result<bool, ReadError> {
    let lines = lines(text).filter(|line| !SKIPPED.iter().any(|start| line.starts_with(start)));
    let lines =
        lines.map(|line| line.split(" # ").next().filter(|_| !line.contains('"')).unwrap_or(line));
    // On one line, `a b` is two lone vertices.
    if !text.contains(is_line_end) {
        return Ok(false);
    }
    let header = find_header(lines.clone())?;
    if header.is_none() && lines.clone().any(has_notation) {
        return refuse_hyphenated_names(lines).map(|()| false);
    }
    let rows = rows(lines.skip(header.unwrap_or(0)), builder)?;
    let named = rows.first().and_then(|row| columns(row.cells.iter()));
    let (headings, rows, [from, to]) = match named.filter(|_| header.is_some()) {
        Some(columns) => (Some(&rows[0].cells), &rows[1..], columns),
        None if header.is_none() && is_list_of_edges(&rows) => {
            (None, without_header(&rows, text)?, [0, 1])
        }
        None => return Ok(false),
    };
    if rows.is_empty() {
        return Err(TextError::new("this list has a header, but no edges", "add some").into());
    }
    for row @ PairLine { line, cells } in rows {
        let name =
            |column| cells.get(column).filter(|name: &&str| !name.is_empty()).map(without_point);
        let place = place_of(line, text);
        if [from, to]
            .into_iter()
            .filter_map(name)
            .any(|name| name.contains("E+") && is_number(name))
        {
            let message =
                "a spreadsheet has rewritten this vertex's number, and may have rounded it";
            return Err(TextError::new(message, "save that column as text").at(place).into());
        }
        match (name(from), name(to)) {
            (Some(from), Some(to)) if !to.starts_with('{') => {
                let ends = [builder.vertex(from)?, builder.vertex(to)?];
                let owner =
                    row.owner(headings, builder).map_err(|error| error.at(place.clone()))?;
                builder.join(ends, Joining::Pair, owner, place)?;
            }
            (Some(lone), None) if cells.len() > 1 || words(line).count() == 1 => {
                builder.vertex(lone)?;
            }
            _ => {
                let help = "give each edge two ends, with the same separator on every line";
                return Err(TextError::new("this line is not an edge", help).at(place).into());
            }
        }
    }
    Ok(true)
}

/// The index of the line that names the columns. Only titles stand above it.
fn find_header<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Result<Option<usize>, TextError> {
    let is_link = |word: &str| word.chars().all(is_in_link);
    let mut candidates = lines.clone().take(MOST_TITLES).enumerate();
    let found = candidates.find_map(|(index, line)| Some((index, line, columns(words(line))?)));
    let Some((index, header, columns)) = found.filter(|(_, header, _)| !words(header).any(is_link))
    else {
        return Ok(None);
    };
    // Vertices may be called `start` and `end` too. The header that our advice gives is always one.
    let names = columns.map(|column| words(header).nth(column).unwrap_or_default());
    let others = lines.clone().enumerate().filter(|&(other, _)| other != index);
    let are_vertices = names != HEADINGS[0]
        && others.flat_map(|(_, line)| words(line)).any(|word| names.contains(&word));
    let is_under_edges = lines.take(index).any(|line| shape(line) == shape(header));
    match (is_under_edges, are_vertices) {
        (true, true) => Ok(None),
        (true, false) => Err(TextError::new(
            format!("the lines above `{header:.40}` could be a title or edges"),
            "remove the title, or put a line `source,target` above all the edges",
        )),
        (false, true) => {
            Err(TextError::new("the first line could be a header or an edge", HEADER_OR_EDGE))
        }
        (false, false) => Ok(Some(index)),
    }
}

/// How many cells of a line are filled, and whether more than spaces part them.
fn shape(line: &str) -> (usize, bool) {
    let cells = line.split([',', ';', '\t']);
    match cells.clone().nth(1) {
        Some(_) => (cells.filter(|cell| !cell.trim().is_empty()).count(), true),
        None => (words(line).count(), false),
    }
}

/// `St-Louis,Boston` is also an edge and a lone vertex in our own notation. But there, lines of
/// two items each would not repeat an item of another line.
fn refuse_hyphenated_names<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
) -> Result<(), ReadError> {
    let is_pair = |line| words(line).nth(1).is_some() && words(line).skip(2).all(is_number);
    let has_link =
        |line| words(line).take(2).any(|word| word.chars().all(is_in_link) || word.contains(':'));
    if !lines.clone().all(|line| is_pair(line) && !has_link(line)) {
        return Ok(());
    }
    let mut first_line = HashMap::new();
    let mut items = lines
        .enumerate()
        .flat_map(|(index, line)| words(line).take(2).map(move |word| (word, index)));
    match items.any(|(item, index)| *first_line.entry(item).or_insert(index) != index) {
        true => {
            Err(TextError::new("a hyphen here could be an edge, or part of a name", ADD_HEADER)
                .into())
        }
        false => Ok(()),
    }
}

/// pandas writes the vertex `2` as `2.0` in a column that has a gap.
fn without_point(name: &str) -> &str {
    name.strip_suffix(".0").filter(|whole| whole.parse::<i64>().is_ok()).unwrap_or(name)
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    // networkx writes an edge's data after it, as a dictionary.
    let line = line.split('{').next().unwrap_or(line);
    line.split(|ch| is_space(ch) || ch == ',' || ch == ';').filter(|word| !word.is_empty())
}

/// Whether the line has a link or a label, outside quotes. A weight may have a minus sign.
fn has_notation(line: &str) -> bool {
    let mut words = words(line).enumerate();
    !line.contains('"')
        && words.any(|(index, word)| {
            word.contains(|ch| is_in_link(ch) || ch == ':') && !(index > 1 && is_number(word))
        })
}

fn is_number(word: &str) -> bool {
    word.contains(|ch: char| ch.is_ascii_digit()) && word.replace(',', ".").parse::<f64>().is_ok()
}

/// The columns of an edge's two ends, if these are the cells of a header.
fn columns<'a>(cells: impl Iterator<Item = &'a str>) -> Option<[usize; 2]> {
    let plain = |cell: &str| cell.to_lowercase().replace(|ch: char| !ch.is_alphanumeric(), "");
    let cells = Vec::from_iter(cells.take(64).map(plain));
    let column = |heading| cells.iter().position(|cell| cell == heading);
    HEADINGS.iter().find_map(|[from, to]| Some([column(from)?, column(to)?]))
}

/// Cuts the lines into cells, at the separator that most of them have. Empty rows are dropped.
fn rows<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    builder: &GraphBuilder,
) -> Result<Vec<PairLine<'a>>, ReadError> {
    let wide = lines.clone().filter(|line| words(line).nth(1).is_some());
    let count = |mark| {
        wide.clone().filter(|line| line.split('{').take(1).any(|text| text.contains(mark))).count()
    };
    let most = wide.clone().count() / 2;
    let separator = ['\t', ';', ','].into_iter().find(|&mark| count(mark) > most).unwrap_or(' ');
    let tidy = |letter| if letter != separator && is_space(letter) { ' ' } else { letter };
    let text =
        String::from_iter(lines.clone().flat_map(|line| line.chars().map(tidy).chain(['\n'])));
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(Trim::All).delimiter(separator as u8);
    let mut rows = Vec::new();
    for (line, record) in lines.zip(reader.from_reader(text.as_bytes()).into_records()) {
        pace(rows.len(), builder.limits)?;
        let mut cells = record.expect("the text is UTF-8, and rows may have any length");
        if cells.iter().any(|cell| cell.contains('\n')) || line.matches('"').count() % 2 == 1 {
            let message = format!("a quote is not closed in the line `{line:.40}`");
            return Err(TextError::new(message, "a name must end on its line").into());
        }
        if separator.is_whitespace() {
            cells = cells.iter().filter(|cell| !cell.is_empty()).collect();
        }
        if cells.iter().any(|cell| !cell.is_empty()) {
            rows.push(PairLine { line, cells });
        }
    }
    Ok(rows)
}

impl PairLine<'_> {
    /// How many cells it has, up to the last that is not empty and before any dictionary.
    fn width(&self) -> usize {
        let cells = self.cells.iter().take_while(|cell| !cell.starts_with('{')).enumerate();
        cells.filter(|(_, cell)| !cell.is_empty()).last().map_or(0, |(index, _)| index + 1)
    }

    /// The owner in the column that a header names, or else in a last cell or a dictionary.
    fn owner(
        &self,
        headings: Option<&StringRecord>,
        builder: &GraphBuilder,
    ) -> Result<Owner, TextError> {
        let dialect = builder.graph.dialect;
        if let Some(headings) = headings {
            let mut cells = headings.iter().zip(&self.cells);
            return cells
                .find_map(|(heading, cell)| builder.owner(heading, cell))
                .unwrap_or(Ok(None));
        }
        let mut entries =
            self.line.split(['{', ',', '}']).filter_map(|entry| entry.split_once(':'));
        let bare = |text: &str| text.trim().trim_matches(['\'', '"']).to_owned();
        entries.find_map(|(key, word)| builder.owner(&bare(key), &bare(word))).unwrap_or_else(
            || {
                let mut labels = self.cells.iter().skip(2).filter(|_| dialect.has_owned_edges());
                Ok(labels.find_map(|cell| dialect.read_label(cell)).flatten())
            },
        )
    }
}

/// Whether the first row has words where all others have numbers: in their ends, or their weights.
fn has_other_header(rows: &[PairLine]) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let is_numbered = |column| rest.iter().all(|row| row.cells.get(column).is_some_and(is_number));
    !rest.is_empty()
        && !first.cells.iter().any(is_number)
        && (is_numbered(0) && is_numbered(1) || is_numbered(2))
}

/// Whether rows without a known header are equally wide, lone vertices aside, and have nothing
/// after the two ends but weights and colours. The first may still be some other header.
fn is_list_of_edges(rows: &[PairLine]) -> bool {
    let Some(width) = rows.iter().map(PairLine::width).max().filter(|&width| width > 1) else {
        return false;
    };
    let is_label =
        |cell: &str| ["blue", "red", "green", "left", "right"].contains(&&*cell.to_lowercase());
    let is_edge = |row: &PairLine| {
        row.cells.iter().take(width).skip(2).all(|cell| is_number(cell) || is_label(cell))
    };
    rows.iter().all(|row| row.width() == width || row.width() == 1 && width == 2)
        && rows.iter().skip(has_other_header(rows).into()).all(is_edge)
}

/// The rows that are edges. It fails where they could as well be something else.
fn without_header<'a>(
    rows: &'a [PairLine<'a>],
    text: &str,
) -> Result<&'a [PairLine<'a>], TextError> {
    let (first, rest) = rows.split_first().expect("a list of edges has a row");
    let refuse = |message, help| Err(TextError::new(message, help).at(place_of(first.line, text)));
    let ends = HashSet::<&str>::from_iter(rest.iter().flat_map(|row| row.cells.iter().take(2)));
    let is_apart = !rest.is_empty() && first.cells.iter().take(2).all(|cell| !ends.contains(cell));
    let is_word = |cell: &str| cell.len() > 2 && !is_number(cell);
    let number = |column| first.cells.get(column).and_then(|cell| cell.parse::<usize>().ok());
    let is_order = |order| ends.iter().all(|end| end.parse().is_ok_and(|end: usize| end <= order));

    if has_other_header(rows) {
        return without_header(rest, text);
    }
    let is_short = |names: &[&str; 2]| first.cells.iter().take(2).eq(*names);
    // Among numbered vertices, `0 1` is an ordinary edge.
    let is_short = SHORT_HEADINGS.iter().any(is_short) && !ends.iter().all(|end| is_number(end));
    if is_apart && rest.len() > 1 && (is_short || first.cells.iter().take(2).all(is_word)) {
        return refuse("this line could be a header or an edge", HEADER_OR_EDGE);
    }
    let is_count = first.width() == 1 || number(first.width() - 1) == Some(rest.len());
    if is_count && rest.len() > 1 && number(0).is_some_and(is_order) {
        let help =
            "if it counts the vertices, remove it; if not, put a line `source,target` above it";
        return refuse("this line could be the size of the graph, or a part of it", help);
    }
    let width = first.width();
    let is_symmetric = || (0..width).all(|a| (0..a).all(|b| rows[a].cells[b] == rows[b].cells[a]));
    let is_binary =
        || rows.iter().flat_map(|row| &row.cells).all(|cell| cell == "0" || cell == "1");
    if width > 4 || width > 2 && width == rows.len() && (is_binary() || is_symmetric()) {
        let help = "save a matrix as a list of its edges; if each line is an edge already, put a \
            line `source,target` above them";
        return refuse("this could be a matrix, and only a list of edges is read", help);
    }
    let starts = HashSet::<&str>::from_iter(rows.iter().map(|row| &row.cells[0]));
    let are_all_starts =
        || rows.iter().flat_map(|row| &row.cells).all(|cell| starts.contains(cell));
    if width > 2 && starts.len() == rows.len() && are_all_starts() {
        return refuse("these could be lists of neighbours, or edges with weights", ADD_HEADER);
    }
    Ok(rows)
}
