//! What to say about text that does not parse: the likely intent, and how to write it.

use upstar_base::{Error, Span};

use super::MAX_DEPTH;
use super::cursor::{plain, starts_name};
use super::lexer::{Bracket, Lexeme, Token};
use crate::lang::Function;

pub(super) const TIMES: &str =
    "to multiply, write `times(n, g)`; to add a nimber, `g + *2` or `g + nim(n)`";
pub(super) const POW: &str = "to raise an integer, write `pow(a, b)`; to add ups, `g + ^2`";

const AND: &str = "write `and`, as in `a < b and b < c`";
const COMPREHENSION: &str = "a list is made as in `[f(n) for n in 1..10 if n > 2]`, and `sum`, `all`, `any` and `table` take one";
const DEFINITION: &str = "define a function as in `f(n) = n + 1`, and pass it by its name";

/// Words that start a statement of CGSuite's which this language lacks, and its way to do the same.
const OF_CGSUITE: [(&[&str], &str, &str); 4] = [
    (
        &["class", "singleton", "enum"],
        "classes",
        "make a game of functions that list its options, with `heap`, `impartial_game` or `partizan_game`, or of rewrites, with `pattern_game`",
    ),
    (&["for", "while", "from", "do"], "loops", COMPREHENSION),
    (&["def", "method"], "methods", DEFINITION),
    (&["var"], "declarations", "assign without one, as in `G := {1|0}`"),
];

/// The commands that people type where an expression belongs.
const COMMANDS: [&str; 5] = ["solve", "play", "period", "sequence", "help"];

/// What directly encloses an expression, which decides what may follow it.
#[derive(Clone, Copy)]
pub(super) enum Inside<'a> {
    /// Nothing, or parentheses that only group.
    Sum,
    /// The braces of a game, or the brackets of a list.
    List,
    /// The arguments of the function with this name.
    Call(&'a str),
}

/// A message quotes at most this many characters of the source.
const QUOTE_LENGTH: usize = 24;

pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(QUOTE_LENGTH) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}

/// A character that starts no token.
pub(super) fn stray(c: char, span: Span) -> Error {
    let help = match c {
        '/' => {
            return Error::at(span, "`/` only writes fractions, and does not divide")
                .with_help("put plain numbers on both sides and any sign first, as in `-3/4`, or write `div(a, b)`");
        }
        '×' => "give a size as in `domineering(2, 3)`; to multiply, write `times(n, g)`",
        '·' | '⋅' => TIMES,
        '²' | '³' | '¹' | '⁰' | '⁴'..='⁹' => {
            "write `^<2>` for up-second, or `pow(a, b)` to raise an integer"
        }
        '!' => "write `!=` for \"is not equal to\", and `not` for \"not\"",
        '&' | '∧' => AND,
        '∨' => "write `or`, as in `a < b or b < c`",
        '¬' => "write `not`, as in `not a < b`",
        '%' => "write `mod(a, b)` for a remainder",
        '#' => "a comment starts with `//`, and a board goes in quotes",
        '.' => {
            "a decimal point needs a digit after it, a range is `1..9`, and rules and boards go in quotes"
        }
        '⧾' | '⧿' | '₀'..='₉' => "write a tiny as `Tiny(2)`, and a miny as `Miny(2)`",
        _ => "remove it, or put it in quotes if it is part of a board or a graph",
    };
    Error::at(span, format!("unexpected character `{}`", c.escape_debug())).with_help(help)
}

/// A token that starts no value, where one is needed.
pub(super) fn missing_value(found: &Lexeme) -> Error {
    let start = found.span.start;
    let error = if found.token == Token::End || found.text == "\n" {
        Error::at(start..start, "expected a value, but the line ends")
    } else {
        Error::at(found.span.clone(), format!("expected a value before {}", quoted(found.text)))
    };
    error.with_help(match found.token {
        Token::Assign | Token::Relation(_) => "comparisons are `== != < <= > >= <>` between values",
        _ => "add a value, such as `1/2`, `*2` or `{1|0}`, or remove what calls for one",
    })
}

/// A token that cannot follow a complete expression, whose last token is `last`. The source from
/// the token on is `rest`.
pub(super) fn after_value(last: &str, found: &Lexeme, rest: &str, inside: Inside) -> Error {
    let (message, help) = match found.token {
        Token::Name("for") => ("`for` belongs in square brackets, after one item", COMPREHENSION),
        Token::Name("if") => (
            "a condition comes first",
            "write `if a then b else c`; in a list, `if` follows a `for`",
        ),
        Token::Name("then" | "else" | "elseif") => {
            ("this belongs to no `if`", "write `if a then b else if c then d else e`")
        }
        Token::Dots => (
            "a range has two ends",
            "write `1..9`; for a step, write `[times(2, k) for k in 1..9]`",
        ),
        Token::Relation(_) => (
            "comparisons cannot be chained",
            "compare two values at a time, as in `a < b and b < c`",
        ),
        Token::Assign => (
            "`=` only follows the name that starts a statement",
            "write `==` to compare, or `;` between two assignments",
        ),
        Token::Bars(_) => (
            "a bar belongs directly inside braces",
            "write a game as `{1|0}`, a board in quotes, and \"confused with\" as `<>`",
        ),
        Token::Comma => (
            "a comma only separates options, arguments or the items of a list",
            "write `{a,b|c}`, `+-{a,b}` or `[a,b]`; group digits as `1_000`",
        ),
        Token::Separator => {
            ("a statement cannot end inside brackets", "close the brackets first, or write `,`")
        }
        _ => {
            return after_word(last, found, rest)
                .unwrap_or_else(|| side_by_side(last, found, rest, inside));
        }
    };
    Error::at(found.span.clone(), message).with_help(help)
}

/// A value after the name of a function or of a command, or after a slip for one.
fn after_word(word: &str, found: &Lexeme, rest: &str) -> Option<Error> {
    // A short word is more likely a variable than a slip.
    let slip = || {
        Function::closest(word, &COMMANDS)
            .filter(|_| word.len() > 3 && word.starts_with(starts_name))
    };
    let name = Function::find(word).map(Function::name).or_else(slip)?;
    let error = |message: String| Error::at(found.span.clone(), message);
    Some(match Function::find(name) {
        Some(function) => {
            let is_alone = rest.trim_end() == found.text && found.text.len() <= QUOTE_LENGTH;
            let call = if is_alone {
                format!("{name}({})", found.text)
            } else {
                function.example().0.into()
            };
            error("a function's arguments go in parentheses".into())
                .with_help(format!("as in `{call}`"))
        }
        None if name.eq_ignore_ascii_case(word) => {
            error(format!("`{name}` is a command, and no part of an expression"))
                .with_help(format!("in the shell, run `upstar {name}`"))
        }
        None => error(format!("{} is no function or command", quoted(word)))
            .with_help(format!("did you mean `{name}`?")),
    })
}

/// The number that follows the `x` of a size such as `2x3` or `2 by 3`.
fn second_side(rest: &str) -> Option<&str> {
    let rest = rest.strip_prefix(['x', 'X']).or_else(|| rest.strip_prefix("by"))?.trim_start();
    rest.split(|c: char| !c.is_ascii_digit()).next().filter(|side| !side.is_empty())
}

/// Two values with nothing between them: often `*` or `^` meant as an operator.
fn side_by_side(last: &str, found: &Lexeme, rest: &str, inside: Inside) -> Error {
    let before = last.chars().next_back().map(plain);
    let after = found.text.chars().next().map(plain);
    let error = |message: &str, help: &str| Error::at(found.span.clone(), message).with_help(help);
    match (before, after) {
        (Some('*'), Some('*')) if !last.starts_with(|c| plain(c) == '*') => {
            error("`**` does not raise to a power", POW)
        }
        (Some('*'), Some('[')) => error(
            "a star takes no list",
            "write the misère form with these options as `form(4, 2)`",
        ),
        (Some('*'), _) | (_, Some('*')) => error("`*` is star, and does not multiply", TIMES),
        (Some('^' | 'v' | '↓'), _) if found.token == Token::Open(Bracket::Square) => error(
            "the sum of the powers of up needs a plain count",
            "write it in digits, as in `^[3]`",
        ),
        (Some('^'), _) | (_, Some('^')) => error("`^` is up, and does not raise to a power", POW),
        _ => match (inside, second_side(rest).filter(|_| last.parse::<u64>().is_ok())) {
            (Inside::Call(name), Some(side)) => {
                error("a size is two arguments", &format!("write `{name}({last}, {side})`"))
            }
            (Inside::Sum, _) => error(
                &format!("expected an operator before {}", quoted(found.text)),
                "put `+` between values to add them, or write `times(n, g)` to multiply",
            ),
            _ => {
                let items =
                    if let Inside::List = inside { "options or items" } else { "arguments" };
                let help = match found.token {
                    Token::Number(_) => format!("put commas between {items}"),
                    _ => format!("put commas between {items}, or `+` between the parts of one sum"),
                };
                error(&format!("expected a comma before {}", quoted(found.text)), &help)
            }
        },
    }
}

/// Something other than a name before `=`.
pub(super) fn not_a_name(text: &str, span: Span) -> Error {
    if is_down(text) {
        let message = format!("{} is a value, not a name: `v` is down", quoted(text));
        Error::at(span, message).with_help("choose another name, such as `g` or `v_1`")
    } else {
        Error::at(span, "only a name can be assigned to").with_help("write `==` to compare")
    }
}

/// The error for a statement that starts at `start`, if it is one of CGSuite's that we do not read.
pub(super) fn of_cgsuite(statement: &str, start: usize) -> Option<Error> {
    let (word, _) = statement
        .split_once(char::is_whitespace)
        .filter(|(_, rest)| rest.starts_with(starts_name))?;
    let (_, what, help) = OF_CGSUITE.iter().find(|(words, ..)| words.contains(&word))?;
    Some(
        Error::at(start..start + word.len(), format!("the language has no {what}"))
            .with_help(*help),
    )
}

pub(super) fn arrow(span: Span) -> Error {
    Error::at(span, "the language has no `->`").with_help(DEFINITION)
}

pub(super) fn missing_word(word: &str, found: &Lexeme) -> Error {
    let help =
        if word == "in" { COMPREHENSION } else { "write `if a then b else c`, with both branches" };
    Error::at(found.span.clone(), format!("expected `{word}` here")).with_help(help)
}

pub(super) fn not_a_parameter(span: &Span, text: &str) -> Error {
    if is_down(text) {
        return not_a_name(text, span.clone());
    }
    Error::at(span.clone(), "a parameter must be a name, and each a different one").with_help(
        "write `==` to compare, or define cases with `if`, as in `f(n) = if n == 0 then 1 else 2`",
    )
}

fn is_down(text: &str) -> bool {
    text.starts_with('v') && text.chars().all(|c| c == 'v' || c.is_ascii_digit())
}

pub(super) fn no_whole(at: usize) -> Error {
    Error::at(at..at, "a named part must be followed by `;` and the game that uses it")
        .with_help("paste the whole text, as in `_1={1|0};{_1|-1}`, or write `==` to compare")
}

pub(super) fn split_switch(span: Span) -> Error {
    Error::at(span, "`+ -` with nothing before it could be a switch or a negative")
        .with_help("write `+-` without a space for a switch, or `-` alone")
}

pub(super) fn tiny_subscript(span: Span) -> Error {
    Error::at(span, "`Tiny` and `Miny` take one value, in parentheses")
        .with_help("write `Tiny(2)` or `1Miny({1|0})`")
}

pub(super) fn no_bar(span: Span) -> Error {
    Error::at(span, "a game needs a bar between Left's options and Right's")
        .with_help("write `{1|0}`; a side may be empty, as in `{0|}` and `{|}`; a list is `[1, 2]`")
}

pub(super) fn too_deep(span: Span) -> Error {
    Error::at(span, format!("this is nested more than {MAX_DEPTH} deep"))
        .with_help("give the inner parts names, as in `g = {1|0}; {2|g}`")
}
