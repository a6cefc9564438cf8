//! A position broken into the cells, sizes or graph that the workbench lets a user edit.

use serde::Serialize;
use upstar_base::Limits;
use upstar_games::catalogue::Editor;
use upstar_games::rules::graph::{Dialect, Graph, Owner, ReadError};

use super::syntax::tree::{Expr, Kind};
use super::{Calculator, Error, Function, syntax};

/// A larger graph is no use to draw by hand.
const MOST_VERTICES: usize = 60;
/// All that a cell may hold, in the order in which pieces are offered.
const LETTERS: &str = ".zyxwvutsrqponmlkjihgfedcbaZYXWVUTSRQPONMLKJIHGFEDCBA#";

/// A position written as one call of a game's function, broken into its editable cells or sizes.
///
/// ```
/// use upstar::{Limits, lang::Setup};
///
/// let pieces = Setup::read("domineering('..')").unwrap().pieces(&Limits::new());
/// assert_eq!(pieces.iter().map(|(letter, _)| letter).collect::<String>(), ".#");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Setup {
    game: &'static str,
    /// A first argument that names the rules.
    rules: Option<String>,
    /// The arguments that follow the board or the graph: patterns, or a starting vertex.
    after: Vec<String>,
    #[serde(flatten)]
    shape: Controls,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "shape", rename_all = "snake_case")]
enum Controls {
    /// Rows of letters, of which a strip has one.
    Cells { rows: Vec<String>, is_strip: bool },
    /// Any number of sizes.
    Heaps { sizes: Vec<String> },
    /// Whole numbers, each with its parameter's name.
    Numbers { sizes: Vec<String>, names: Vec<&'static str> },
    /// Vertices by name, and edges by the places of their ends, each with its owner.
    Graph {
        dialect: Dialect,
        is_directed: bool,
        vertices: Vec<(String, Owner)>,
        edges: Vec<([u32; 2], Owner)>,
    },
}

impl Setup {
    /// Reads a call such as `domineering("..|.#")` or `nim(3, 5)`.
    pub fn read(source: &str) -> Option<Self> {
        let statements = syntax::parse(source).ok()?;
        let [statement] = &statements[..] else { return None };
        let Kind::Call { name, arguments, .. } = &statement.expr.kind else { return None };
        let function = Function::named(&name.text).ok()?;
        let editor = function.game()?.opening?.1;
        let leading =
            if matches!(editor, Editor::Graph(_) | Editor::Patterns) { 1 } else { arguments.len() };
        let (arguments, after) = arguments.split_at_checked(leading)?;
        let after =
            after.iter().map(|expr| text(expr).map(String::from).or_else(|| whole_number(expr)));
        let (rules, arguments) = match arguments {
            [_] if editor != Editor::Heaps => (None, arguments),
            [first, rest @ ..] if text(first).is_some() => (text(first).map(Into::into), rest),
            all => (None, all),
        };
        let sizes = || arguments.iter().map(whole_number).collect::<Option<Vec<_>>>();
        let shape = match (editor, arguments) {
            (Editor::Grid | Editor::Strip | Editor::Patterns, [cells]) => Controls::Cells {
                rows: text(cells)?.split('|').map(Into::into).collect(),
                is_strip: editor == Editor::Strip,
            },
            (Editor::Heaps, _) => Controls::Heaps { sizes: sizes()? },
            (Editor::Pair, [_, _]) => {
                let names = function.parameters[0].split(", ").take(2).collect();
                Controls::Numbers { sizes: sizes()?, names }
            }
            (Editor::Graph(dialect), [graph]) => Controls::graph(text(graph)?, dialect)?,
            _ => return None,
        };
        Some(Self { game: function.name(), rules, after: after.collect::<Option<_>>()?, shape })
    }

    #[doc(hidden)]
    pub fn is_graph(&self) -> bool {
        matches!(self.shape, Controls::Graph { .. })
    }

    /// The text of a file as one line that a game reads: rows joined by `|`, or a graph in our own
    /// notation. Which it is follows from the `game`, if that is given, and else from the text.
    #[doc(hidden)]
    pub fn from_file(file: &str, game: Option<&str>, limits: &Limits) -> Result<String, Error> {
        let editor = game.and_then(|name| Some(Function::find(name)?.game()?.opening?.1));
        let rows = Vec::from_iter(file.lines().map(str::trim).filter(|row| !row.is_empty()));
        let is_row =
            |row: &&str| row.chars().all(|cell| cell.is_ascii_alphabetic() || ".#|".contains(cell));
        let dialects = match editor {
            _ if rows.is_empty() => return Err(Error::new("the file is empty")),
            Some(Editor::Graph(dialect)) => vec![dialect],
            None if !rows.iter().all(is_row)
                || rows.len() == 1 && !rows[0].contains(['.', '#', 'x']) =>
            {
                // Colours may be mere decoration, unless the graph has the ground of Hackenbush.
                let coloured = Graph::parse(file, Dialect::ColouredEdges, limits);
                if let Some(graph) = coloured.ok().filter(|graph| graph.find("0").is_some()) {
                    return Ok(graph.text());
                }
                vec![Dialect::OwnedVertices, Dialect::ColouredEdges, Dialect::OwnedArcs]
            }
            _ if file.contains('"') => return Err(Error::new("a board has no quotation marks")),
            _ => return Ok(rows.join("|")),
        };
        let mut readings = dialects.into_iter().map(|dialect| Graph::parse(file, dialect, limits));
        let first = readings.next().expect("there is a dialect");
        match first.or_else(|error| readings.find(Result::is_ok).unwrap_or(Err(error))) {
            Ok(graph) => Ok(graph.text()),
            Err(ReadError::Stop(stop)) => Err(stop.into()),
            Err(ReadError::Text(error)) => Err(match error.span.clone() {
                Some(span) => Error::from(error).or_at(span),
                None => error.into(),
            }),
        }
    }

    /// Each letter that the game allows in a cell, with a position whose first cell holds it.
    pub fn pieces(&self, limits: &Limits) -> Vec<(char, String)> {
        let Controls::Cells { rows, .. } = &self.shape else { return Vec::new() };
        let rules = self.rules.as_ref().map_or(String::new(), |rules| format!("\"{rules}\", "));
        let after = self.after.iter().map(|text| format!(", \"{text}\"")).collect::<String>();
        // A pattern game takes any letter, but only those that it names are worth offering.
        let mut named = rows.concat() + ".#";
        for patterns in &self.after {
            named.extend(patterns.split([' ', ',']).filter(|word| !word.starts_with('@')));
        }
        let mut pieces = Vec::new();
        for letter in LETTERS.chars().filter(|&letter| after.is_empty() || named.contains(letter)) {
            // A stone of NoGo needs an empty cell beside it.
            let calls =
                ["", "."].map(|rest| format!("{}({rules}\"{letter}{rest}\"{after})", self.game));
            let call = calls.into_iter().find(|call| starts_with_piece(call, letter, limits));
            pieces.extend(call.map(|call| (letter, call)));
        }
        pieces
    }
}

/// Whether a call is a legal board that prints with this letter first. A letter that prints as
/// another is only a second name for that piece.
fn starts_with_piece(call: &str, letter: char, limits: &Limits) -> bool {
    let mut calculator = Calculator::new();
    let spelt = calculator.position(call, limits).and_then(|board| calculator.engine.spell(&board));
    spelt.is_ok_and(|spelt| match Setup::read(&spelt).map(|setup| setup.shape) {
        Some(Controls::Cells { rows, .. }) => rows[0].starts_with(letter),
        _ => !letter.is_ascii_uppercase(),
    })
}

impl Controls {
    fn graph(text: &str, dialect: Dialect) -> Option<Self> {
        // In Hackenbush a word of letters is a stalk.
        let is_stalk = dialect == Dialect::ColouredEdges
            && !text.is_empty()
            && text.chars().all(char::is_alphabetic);
        let graph = Graph::parse(text, dialect, &Limits::new()).ok();
        // The page spells the graph again, and does not know how to quote a name.
        let is_plain = |graph: &Graph| !graph.text().contains('\'');
        let graph =
            graph.filter(|graph| !is_stalk && graph.order() <= MOST_VERTICES && is_plain(graph))?;
        let (owners, edges) = graph.members();
        let vertices = (0..graph.order()).map(|vertex| (graph.name(vertex).into(), owners[vertex]));
        let (is_directed, vertices, edges) =
            (graph.is_directed(), vertices.collect(), edges.collect());
        Some(Self::Graph { dialect, is_directed, vertices, edges })
    }
}

fn text(expr: &Expr) -> Option<&str> {
    match &expr.kind {
        Kind::Text(text) => Some(text),
        _ => None,
    }
}

fn whole_number(expr: &Expr) -> Option<String> {
    match &expr.kind {
        Kind::Number(number) => number.as_integer().map(ToString::to_string),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_game_opens_and_every_board_has_its_pieces() {
        let limits = Limits::new();
        for function in Function::all() {
            let Some((opening, (_, editor))) =
                function.opening().zip(function.game().and_then(|game| game.opening))
            else {
                continue;
            };
            let engine = &mut crate::Engine::new();
            let spelt = engine
                .parse_position(&opening)
                .and_then(|position| engine.spell(&position))
                .unwrap();
            let is_editable = Setup::read(&spelt).or(Setup::read(&opening)).is_some();
            assert_eq!(is_editable, editor != Editor::Text, "{opening}");
            if [Editor::Grid, Editor::Strip, Editor::Patterns].contains(&editor) {
                let setup = Setup::read(&spelt).unwrap();
                let Controls::Cells { rows, .. } = &setup.shape else { panic!("{spelt}") };
                let pieces: String = setup.pieces(&limits).iter().map(|piece| piece.0).collect();
                assert!(
                    rows.concat().chars().all(|letter| pieces.contains(letter)),
                    "{spelt}: {pieces}"
                );
            }
        }
    }

    #[test]
    fn pieces_are_the_letters_that_a_game_reads() {
        let cases = [
            ("domineering('..')", ".#"),
            ("nogo('..')", ".xo#"),
            ("toppling_dominoes('x')", "xo#"),
            ("elephants('x')", ".xo"),
            ("coins('ruler', 'ht')", "th"),
            ("pattern_game('tq', 't.>.t @all')", ".tq#"),
            ("nim(3)", ""),
        ];
        for (source, letters) in cases {
            let pieces = Setup::read(source).unwrap().pieces(&Limits::new());
            assert_eq!(pieces.iter().map(|piece| piece.0).collect::<String>(), letters);
        }
    }

    #[test]
    fn a_file_becomes_one_line() {
        for (file, game, line) in [
            ("..#\r\n.x.\r\n\r\n", None, "..#|.x."),
            ("p edge 3 2\ne 1 2\ne 2 3\n", None, "1-2 2-3"),
            ("graph { 0 -- 1 [color=red] }", None, "0-1:r"),
            ("graph { a -- b [color=red] }", None, "a-b"),
            ("digraph { a -> b }", None, "a>b"),
            ("a-b c:left", None, "a-b c:left"),
            ("Bw\n", Some("snort"), "0-1 0-2 1-2"),
        ] {
            assert_eq!(Setup::from_file(file, game, &Limits::new()).as_deref(), Ok(line));
        }
    }

    #[test]
    fn only_a_plain_call_of_a_game_is_read() {
        let setup = Setup::read("heap('0.07', 1e3, 4)").unwrap();
        assert_eq!(setup.rules.as_deref(), Some("0.07"));
        assert_eq!(setup.shape, Controls::Heaps { sizes: vec!["1000".into(), "4".into()] });
        for source in
            ["nim(2) + nim(3)", "nim(n)", "pow(2, 3)", "hackenbush('brr')", "sheep('3,0')", "("]
        {
            assert_eq!(Setup::read(source), None, "{source}");
        }
    }
}
