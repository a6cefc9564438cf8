//! From text to a tree.
//!
//! ```text
//! statement = [name "="] expr
//! expr      = sum [relation sum]
//! sum       = term {"+" term | "-" term | switch}
//! term      = "-" term | "+" term | switch | atom | shared
//! shared    = "_"name "=" expr ";" term
//! switch    = "+-" term | "+-" "{" exprs "}"
//! atom      = number | uptimal | [number] ("tiny" | "miny") "(" expr ")" | text
//!           | name ["(" [exprs] ")"] | "(" expr ")" | "[" [exprs] "]"
//!           | "{" [exprs] bars [exprs] {bars [exprs]} "}"
//! uptimal   = [number] [ups] [star]
//! ```
//!
//! A minus sign before an atom that starts with a number belongs to that number alone, so that
//! `-2^` reads back as it prints: -2 + up.

mod bars;
mod cursor;
mod lexer;
mod mistakes;
mod number;
mod parser;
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
