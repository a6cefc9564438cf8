//! The calculator's own few words, which are no part of the language.

use std::borrow::Cow;
use std::collections::VecDeque;

use upstar::lang::Function;
use upstar::{Calculator, Question};
use upstar_base::closest;

pub const NOTATION: [(&str, &str); 11] = [
    ("3  -7/4  0.75", "Numbers"),
    ("*  *2  ^  vv  1^*", "Nimbers, ups and downs; 1^* is 1 + up + star"),
    ("{2|0}  {1,*|0||-1}", "Left's options | Right's; the most bars split first"),
    ("+-1  Tiny(2)", "Switches and tinies"),
    ("g + h  g - h  -g", "Sums of values and positions"),
    ("== != < <= > >= <>", "Comparisons; <> is \"confused with\""),
    ("g = nim(4, 6); -g", "Variables and statements; // starts a comment"),
    ("f(n) = if c then a else b", "A function, which remembers; conditions take and, or, not"),
    ("[a, b]  1..9  xs[1]", "Lists, ranges and members; + joins lists"),
    ("[f(n) for n in xs if c]", "A list by a rule; between braces it stands for its members"),
    ("G := g; G.Mean  g:h", "CGSuite's spellings"),
];

pub const WORDS: [&str; 4] = ["help", "solve", "quit", "exit"];
const FLAGS: [&str; 3] = ["all-moves", "misere", "explain"];
/// A line with a mistake is joined to at most so many, to see if they finish it.
const MOST_JOINED: usize = 200;
const SHELL_COMMANDS: [&str; 6] = ["eval", "sequence", "period", "verify", "batch", "play"];

#[derive(Debug, PartialEq, Eq)]
pub enum CalculatorCommand<'a> {
    /// With an empty name for the overview.
    Help(&'a str),
    Solve {
        position: &'a str,
        question: Question,
        explain: bool,
    },
    /// `solve` with a flag that it does not take here: the message and the advice.
    BadFlag(String, String),
    Quit,
    /// A command that belongs in the shell.
    Shell,
    Evaluate,
}

impl<'a> CalculatorCommand<'a> {
    pub fn read(line: &'a str) -> Self {
        let line = line.trim();
        let (word, rest) = line.split_at(line.find(|c| !is_in_name(c)).unwrap_or(line.len()));
        let rest = rest.trim_start();
        match &*word.to_lowercase() {
            _ if rest.starts_with('=') => Self::Evaluate,
            "help" => Self::Help(without_brackets(rest)),
            "" if rest.starts_with('?') => Self::Help(without_brackets(&rest[1..])),
            "solve" if rest.is_empty() => Self::Help("solve"),
            "solve" => {
                // A comment at the end would hide the flags before it.
                let is_comment = |(_, after): &(&str, &str)| !after.contains(['"', '\'', '\n']);
                let code = rest.split_once("//").filter(is_comment).map_or(rest, |(code, _)| code);
                Self::solve(code.trim_end())
            }
            "quit" | "exit" if without_brackets(rest).is_empty() => Self::Quit,
            word if SHELL_COMMANDS.contains(&word) && rest.starts_with(is_in_name) => Self::Shell,
            _ => Self::Evaluate,
        }
    }

    /// As [`Self::read`], for a line of a script. That has no command but `solve`, and may have a
    /// variable or a function of that name.
    pub fn in_script(line: &'a str, calculator: &Calculator) -> Self {
        let is_own = || {
            let is_solve = |name: &str| name.eq_ignore_ascii_case("solve");
            calculator.variables().any(is_solve)
                || Calculator::assigned(line).iter().any(|name| is_solve(name))
        };
        match Self::read(line) {
            command @ (Self::Solve { .. } | Self::BadFlag(..)) if !is_own() => command,
            _ => Self::Evaluate,
        }
    }

    /// Takes the flags off both ends of the position.
    fn solve(mut position: &'a str) -> Self {
        let (mut question, mut explain) = (Question::default(), false);
        loop {
            let without =
                |flag| position.strip_prefix(flag).or_else(|| position.strip_suffix(flag));
            let (rest, is_given) = if let Some(rest) = without("--all-moves") {
                (rest, &mut question.all_moves)
            } else if let Some(rest) = without("--misere") {
                (rest, &mut question.misere)
            } else if let Some(rest) = without("--explain") {
                (rest, &mut explain)
            } else {
                return Self::bad_flag(position).unwrap_or(Self::Solve {
                    position,
                    question,
                    explain,
                });
            };
            *is_given = true;
            position = rest.trim();
        }
    }

    /// A flag that is left in the position would be read as a variable with two minus signs.
    fn bad_flag(text: &str) -> Option<Self> {
        let mut words = text.split("//").next()?.split_whitespace();
        // Word processors turn two hyphens into a dash.
        let (flag, name) = words.find_map(|word| {
            let name = word.strip_prefix("--").or_else(|| word.strip_prefix('—'))?;
            let is_name = name.chars().all(|c| c.is_alphabetic() || "-_=".contains(c));
            (is_name && name.len() > 2).then_some((word, name))
        })?;
        let shortened = || FLAGS.into_iter().find(|known| known.starts_with(name));
        let help = match closest(name, FLAGS).or_else(shortened) {
            Some(known) => format!("did you mean `--{known}`, before or after the position?"),
            None => {
                format!("it takes --{}; the shell's `upstar solve` takes more", FLAGS.join(", --"))
            }
        };
        Some(Self::BadFlag(format!("`solve` does not take `{flag}` here"), help))
    }
}

/// Joins the lines of a script where a statement takes several.
#[derive(Default)]
pub struct Joiner {
    /// Lines that were read to see if they finish an earlier one, and did not.
    pending: VecDeque<String>,
}

impl Joiner {
    /// The next line, with those that finish it. `read` gives each line of the script in turn.
    ///
    /// A definition goes on for as long as it is unfinished. Any other line with a mistake is joined
    /// to the fewest that mend it, or else left alone, so that one slip does not swallow the rest.
    pub fn next<E>(
        &mut self,
        mut read: impl FnMut() -> Result<Option<String>, E>,
    ) -> Result<Option<String>, E> {
        let mut next = |pending: &mut VecDeque<_>| {
            pending.pop_front().map_or_else(&mut read, |line| Ok(Some(line)))
        };
        let Some(mut line) = next(&mut self.pending)? else { return Ok(None) };
        while Calculator::is_unfinished(&line)
            && let Some(more) = next(&mut self.pending)?
        {
            line.extend(["\n", &more]);
        }
        let (mut joined, mut tried) = (Cow::from(&line), Vec::new());
        while !is_whole(&joined) {
            let more = if tried.len() < MOST_JOINED { next(&mut self.pending)? } else { None };
            let Some(more) = more else {
                tried.into_iter().rev().for_each(|line| self.pending.push_front(line));
                return Ok(Some(line));
            };
            joined.to_mut().extend(["\n", &more]);
            tried.push(more);
        }
        Ok(Some(joined.into_owned()))
    }

    /// How many lines have been read but not given out.
    pub fn ahead(&self) -> usize {
        self.pending.len()
    }
}

fn is_whole(line: &str) -> bool {
    Calculator::parses(line)
        || match CalculatorCommand::read(line) {
            CalculatorCommand::Solve { position, .. } => Calculator::parses(position),
            command => command != CalculatorCommand::Evaluate,
        }
}

pub fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Other calculators teach people to type `help(cool)` and `quit()`.
fn without_brackets(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || "()\"';".contains(c))
}

/// The function that help is asked about, unless it is asked about notation or a command.
pub fn function_for_help(name: &str) -> Result<Option<&'static Function>, upstar::Error> {
    let is_other = is_notation(name) || WORDS.iter().any(|word| word.eq_ignore_ascii_case(name));
    (!is_other).then(|| Function::named(name)).transpose()
}

/// Whether help is asked about notation.
pub fn is_notation(name: &str) -> bool {
    let words = ["notation", "tiny", "miny", "v"];
    !name.starts_with(char::is_alphabetic)
        || words.iter().any(|word| word.eq_ignore_ascii_case(name))
}

#[cfg(test)]
mod tests {
    use super::CalculatorCommand::{self, *};

    #[test]
    fn a_mistyped_flag_is_no_variable() {
        for (line, advice) in [
            ("solve nim(3) --allmoves", "`--all-moves`"),
            ("solve --all nim(3) --explain", "`--all-moves`"),
            ("solve nim(3) —misère", "`--misere`"),
            ("solve nim(3) --first left", "`upstar solve`"),
        ] {
            assert!(
                matches!(CalculatorCommand::read(line), BadFlag(_, help) if help.contains(advice)),
                "{line}"
            );
        }
        assert!(matches!(CalculatorCommand::read("solve g --h --nim(3)"), Solve { .. }));
    }

    #[test]
    fn words_are_told_from_expressions() {
        let [plain, mut all, mut both] = [super::Question::default(); 3];
        (all.all_moves, both.all_moves, both.misere) = (true, true, true);
        let solve = |position, question| Solve { position, question, explain: false };
        let cases = [
            (Help(""), &["help", " HELP ", "help()", "?"][..]),
            (Help("cool"), &["help cool", "help(cool)", "help cool(", "?cool"]),
            (solve("nim(4) + g", plain), &["solve nim(4) + g"]),
            (solve("g", both), &["solve --misere g --all-moves", "solve g --all-moves --misere"]),
            (solve("-g", all), &["solve --all-moves -g", "solve -g --all-moves"]),
            (
                Solve { position: "g", question: all, explain: true },
                &["solve g --explain --all-moves", "solve g --all-moves --explain"],
            ),
            (Quit, &["quit", "exit", "Quit()"]),
            (Shell, &["period 0.137", "play nim(3)"]),
            (Evaluate, &["", "period + 1", "helper", "help = 1", "exit + 1", "solve_it", "↑"]),
        ];
        for (request, lines) in cases {
            for line in lines {
                assert_eq!(CalculatorCommand::read(line), request, "{line}");
            }
        }
    }
}
