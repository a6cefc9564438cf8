//! A position broken into the cells or sizes that the workbench lets a user edit.

use serde::Serialize;
use upstar_base::Limits;
use upstar_games::catalogue::Editor;

use super::syntax::tree::{Expr, Kind, Number};
use super::{Calculator, Function, syntax};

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
}

impl Setup {
    /// Reads a call such as `domineering("..|.#")` or `nim(3, 5)`.
    pub fn read(source: &str) -> Option<Self> {
        let statements = syntax::parse(source).ok()?;
        let [statement] = &statements[..] else { return None };
        let Kind::Call { name, arguments, .. } = &statement.expr.kind else { return None };
        let function = Function::named(&name.text).ok()?;
        let editor = function.game()?.opening?.1;
        let (rules, arguments) = match &arguments[..] {
            [_] if editor != Editor::Heaps => (None, &arguments[..]),
            [first, rest @ ..] if text(first).is_some() => (text(first).map(Into::into), rest),
            all => (None, all),
        };
        let sizes = || arguments.iter().map(whole_number).collect::<Option<Vec<_>>>();
        let shape = match (editor, arguments) {
            (Editor::Grid | Editor::Strip, [cells]) => Controls::Cells {
                rows: text(cells)?.split('|').map(Into::into).collect(),
                is_strip: editor == Editor::Strip,
            },
            (Editor::Heaps, _) => Controls::Heaps { sizes: sizes()? },
            (Editor::Pair, [_, _]) => {
                let names = function.parameters[0].split(", ").take(2).collect();
                Controls::Numbers { sizes: sizes()?, names }
            }
            _ => return None,
        };
        Some(Self { game: function.name(), rules, shape })
    }

    /// Each letter that the game allows in a cell, with a position whose first cell holds it.
    pub fn pieces(&self, limits: &Limits) -> Vec<(char, String)> {
        let rules = self.rules.iter().map(|rules| format!("\"{rules}\", ")).collect::<String>();
        // A letter that prints as another is only a second name for that piece.
        let prints_with = |call: &str, letter: char| {
            let mut calculator = Calculator::new();
            let position = calculator.position(call, limits).ok()?;
            let spelt = calculator.engine.spell(&position).ok()?;
            Some(match Self::read(&spelt).map(|setup| setup.shape) {
                Some(Controls::Cells { rows, .. }) => rows[0].starts_with(letter),
                _ => !letter.is_ascii_uppercase(),
            })
        };
        let letters = ['.'].into_iter().chain(('A'..='Z').chain('a'..='z').rev()).chain(['#']);
        let sample = |letter| {
            // A stone of NoGo needs an empty cell beside it.
            let calls = ["", "."].map(|rest| format!("{}({rules}\"{letter}{rest}\")", self.game));
            Some((letter, calls.into_iter().find(|call| prints_with(call, letter) == Some(true))?))
        };
        letters
            .filter(|_| matches!(self.shape, Controls::Cells { .. }))
            .filter_map(sample)
            .collect()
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
        Kind::Number(Number { numerator, exponent: 0 }) => Some(numerator.to_string()),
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
            if [Editor::Grid, Editor::Strip].contains(&editor) {
                let setup = Setup::read(&spelt).unwrap();
                let Controls::Cells { rows, .. } = &setup.shape else { panic!("{spelt}") };
                let pieces: String = setup.pieces(&limits).iter().map(|it| it.0).collect();
                assert!(rows.concat().chars().all(|it| pieces.contains(it)), "{spelt}: {pieces}");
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
            ("nim(3)", ""),
        ];
        for (source, letters) in cases {
            let pieces = Setup::read(source).unwrap().pieces(&Limits::new());
            assert_eq!(pieces.iter().map(|it| it.0).collect::<String>(), letters);
        }
    }

    #[test]
    fn only_a_plain_call_of_a_game_is_read() {
        let setup = Setup::read("heap('0.07', 1e3, 4)").unwrap();
        assert_eq!(setup.rules.as_deref(), Some("0.07"));
        assert_eq!(setup.shape, Controls::Heaps { sizes: vec!["1000".into(), "4".into()] });
        for source in ["nim(2) + nim(3)", "nim(n)", "pow(2, 3)", "col('a-b')", "sheep('3,0')", "("]
        {
            assert_eq!(Setup::read(source), None, "{source}");
        }
    }
}
