//! From text to a tree.
//!
//! ```text
//! statement = [name ["(" [names] ")"] "="] expr
//! expr      = all {"or" all}
//! all       = negation {"and" negation}
//! negation  = "not" negation | range [relation range]
//! range     = sum [".." sum]
//! sum       = ordinal {"+" ordinal | "-" ordinal | switch}
//! ordinal   = term {":" term}
//! term      = start {"[" expr "]" | "." name ["(" [exprs] ")"]}
//! start     = "-" term | "+" term | switch | atom | shared | "if" expr "then" expr "else" expr
//! shared    = "_"name "=" expr ";" term
//! switch    = "+-" term | "+-" "{" exprs "}"
//! atom      = number | uptimal | [number] ("tiny" | "miny") "(" expr ")" | text
//!           | name ["(" [exprs] ")"] | "(" expr ")" | "[" [exprs] "]"
//!           | "[" expr "for" name "in" expr {"for" name "in" expr | "if" expr} "]"
//!           | "{" [exprs] bars [exprs] {bars [exprs]} "}"
//! uptimal   = [number] [ups] [star]
//! ```
//!
//! A minus sign before an atom that starts with a number belongs to that number alone, so that
//! `-2^` reads back as it prints: -2 + up.

mod bars;
mod cursor;
mod lexer;
mod logic;
mod mistakes;
mod names;
mod number;
mod parser;
mod postfix;
#[cfg(test)]
mod tests;
pub(crate) mod tree;
mod uptimal;

use tree::Statement;

use super::Error;

/// Brackets, levels of bars and leading signs may nest this deep, all counted together.
pub(crate) const MAX_DEPTH: usize = 1000;

/// The statements of `source`, without the empty ones, or its first mistake.
pub(crate) fn parse(source: &str) -> Result<Vec<Statement>, Error> {
    parser::Parser::new(source)?.statements()
}

/// Whether the source ends in the middle of a definition.
pub(crate) fn is_unfinished(source: &str) -> bool {
    parser::Parser::new(source).is_ok_and(|mut parser| {
        parser.statements().is_err() && parser.is_defining && parser.lexer.has_ended
    })
}
