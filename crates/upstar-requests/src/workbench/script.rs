//! A worksheet as a script that `upstar eval --file` runs, and the other way round.

use std::convert::Infallible;

use upstar::Calculator;

use crate::line::{CalculatorCommand, Joiner};

/// The variables and functions that a line of a worksheet sets.
pub(super) fn assigned(line: &str) -> Vec<String> {
    match CalculatorCommand::read(line) {
        CalculatorCommand::Evaluate => Calculator::assigned(line),
        CalculatorCommand::Solve { position, .. } => Calculator::assigned(position),
        _ => Vec::new(),
    }
}

/// A text as the lines of a worksheet.
pub(super) fn split(text: &str) -> Vec<String> {
    let (mut joiner, mut rest) = (Joiner::default(), text.lines().map(String::from));
    let lines = std::iter::from_fn(|| joiner.next(|| Ok::<_, Infallible>(rest.next())).ok()?);
    lines.map(|line| line.trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

pub(super) fn script(lines: &[String]) -> String {
    let written = |line: &String| match CalculatorCommand::read(line) {
        CalculatorCommand::Help(_) => format!("// {}\n", line.replace('\n', " ")),
        _ => format!("{line}\n"),
    };
    lines.iter().map(written).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_the_parser_takes_for_an_assignment_is_one() {
        for (line, names) in [
            ("g + g = 2", ""),
            ("g == 2", ""),
            ("\"a = b\" // c = d", ""),
            ("a = 1; (b) = 2; G := 3; f(n) = n", "a b G f"),
            ("a = kayles(3; b = 1; c <= (", "a b"),
            ("solve h = 1; h --misere", "h"),
            ("g = _1={1|0};{_1|_1}", "g _1"),
        ] {
            assert_eq!(assigned(line).join(" "), names, "{line}");
        }
    }

    #[test]
    fn a_script_has_each_statement_whole() {
        let lines = ["f(n) =\n  n + 1", "xs = [1, // one\n 2]", "help cool", "solve nim(1,\n2)"];
        let text = script(&lines.map(String::from));
        assert_eq!(split(&text), [lines[0], lines[1], "// help cool", lines[3]]);
        assert_eq!(split("a = 1\r\n\r\n  b = 2\r\n"), ["a = 1", "b = 2"]);
        assert_eq!(split("cram('..\n..')\n1 +\n)\n2"), ["cram('..\n..')", "1 +", ")", "2"]);
    }
}
