//! The part of the grammar that has words: conditions, comprehensions and definitions.
//!
//! None of these words is reserved. Each counts only where a name could not stand, so it may still be
//! a variable.

use std::sync::Arc;

use upstar_base::Error;

use super::lexer::{Lexer, Token};
use super::mistakes::{self, Inside};
use super::names;
use super::parser::Parser;
use super::tree::{Clause, Connective, Expr, FunctionDefinition, Kind, Name, Relation, Statement};

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Result<Expr, Error> {
        self.joined(Connective::Or)
    }

    fn joined(&mut self, connective: Connective) -> Result<Expr, Error> {
        let (word, operand): (_, fn(&mut Self) -> _) = match connective {
            Connective::Or => ("or", |parser| parser.joined(Connective::And)),
            Connective::And => ("and", Self::negation),
        };
        let first = operand(self)?;
        if !self.is_word(word) {
            return Ok(first);
        }
        let (start, mut operands) = (first.span.start, vec![first]);
        while self.eat_word(word)? {
            operands.push(operand(self)?);
        }
        Ok(self.expr_from(start, Kind::Joined(connective, operands)))
    }

    fn negation(&mut self) -> Result<Expr, Error> {
        if !self.is_word("not") || !self.starts_clause()? {
            return self.comparison();
        }
        let start = self.advance()?.span.start;
        let inner = self.nested(Self::negation)?;
        Ok(self.expr_from(start, Kind::Not(Box::new(inner))))
    }

    fn comparison(&mut self) -> Result<Expr, Error> {
        let left = self.range()?;
        let relation = match self.next.token {
            Token::Relation(relation) => relation,
            Token::Name("in") => Relation::In,
            _ => return Ok(left),
        };
        self.advance()?;
        let (start, right) = (left.span.start, Box::new(self.range()?));
        Ok(self.expr_from(start, Kind::Comparison { left: Box::new(left), relation, right }))
    }

    /// A sum, a range, or two sides.
    fn range(&mut self) -> Result<Expr, Error> {
        let first = self.sum()?;
        let kind = match self.next.token {
            Token::Dots => Kind::Range,
            Token::Ampersand => Kind::Sided,
            _ => return Ok(first),
        };
        self.advance()?;
        let (start, last) = (first.span.start, self.sum()?);
        Ok(self.expr_from(start, kind(Box::new([first, last]))))
    }

    /// Whether the next token, which is `if` or `not`, starts a clause and is no variable.
    pub(super) fn starts_clause(&self) -> Result<bool, Error> {
        Ok(match self.lexer.clone().next()?.token {
            Token::Name(word) => !["and", "or", "in", "for", "then", "else"].contains(&word),
            Token::Number(_) | Token::Uptimal(_) | Token::Text(_) | Token::Open(_) => true,
            Token::Minus | Token::Plus | Token::PlusMinus => {
                self.is_defining || has_then(self.source)
            }
            _ => false,
        })
    }

    /// Reads what follows `if`.
    pub(super) fn conditional(&mut self) -> Result<Kind, Error> {
        let condition = self.expr()?;
        let mut branch = |word| {
            self.skip_line_ends()?;
            self.expect_word(word)?;
            self.skip_line_ends()?;
            self.expr()
        };
        let kind = Kind::If(Box::new([condition, branch("then")?, branch("else")?]));
        // CGSuite closes a conditional with `end`, which is optional here.
        self.eat_word("end").map(|_| kind)
    }

    /// Reads what follows `[`.
    pub(super) fn list_or_comprehension(&mut self) -> Result<Kind, Error> {
        let (mut items, mut clauses) = (self.exprs()?, Vec::new());
        while items.len() == 1 {
            if self.eat_word("for")? {
                let Token::Name(text) = self.next.token else {
                    return Err(mistakes::not_a_parameter(&self.next.span, self.next.text));
                };
                let name = Name { span: self.advance()?.span, text: text.into() };
                self.expect_word("in")?;
                clauses.push(Clause::For(name, self.expr()?));
            } else if !clauses.is_empty() && (self.eat_word("if")? || self.eat_word("where")?) {
                clauses.push(Clause::If(self.expr()?));
            } else {
                break;
            }
        }
        self.close(Inside::List)?;
        Ok(match items.pop_if(|_| !clauses.is_empty()) {
            Some(item) => Kind::Comprehension { item: Box::new(item), clauses },
            None => Kind::List(items),
        })
    }

    /// Reads what follows `f(a, b) =`, which may go on over several lines.
    pub(super) fn definition(
        &mut self,
        name: Name,
        arguments: Vec<Expr>,
    ) -> Result<Statement, Error> {
        let mut parameters = Vec::new();
        for Expr { span, kind } in arguments {
            match kind {
                Kind::Name(text) if !parameters.contains(&text) => parameters.push(text),
                _ => return Err(mistakes::not_a_parameter(&span, &self.source[span.clone()])),
            }
        }
        self.is_defining = true;
        let mut body = self.expr()?;
        self.is_defining = false;
        let uses = names::resolve_body(&mut body, &parameters)?;
        let source = Arc::clone(self.shared_source.get_or_insert_with(|| self.source.into()));
        let span = name.span.start..body.span.end;
        let definition = FunctionDefinition {
            name: name.text.clone(),
            parameters,
            body,
            uses,
            source,
            span: span.clone(),
        };
        Ok(Statement {
            target: Some(name),
            expr: Expr { span, kind: Kind::Function(Arc::new(definition)) },
        })
    }

    pub(super) fn skip_line_ends(&mut self) -> Result<(), Error> {
        while self.next.text == "\n" {
            self.advance()?;
        }
        Ok(())
    }

    pub(super) fn is_word(&self, word: &str) -> bool {
        self.next.token == Token::Name(word)
    }

    fn eat_word(&mut self, word: &str) -> Result<bool, Error> {
        self.eat(Token::Name(word))
    }

    fn expect_word(&mut self, word: &str) -> Result<(), Error> {
        if self.eat_word(word)? { Ok(()) } else { Err(mistakes::missing_word(word, &self.next)) }
    }
}

/// Whether `then` follows a value somewhere. Only that tells `if -1 < n then` from a variable `if` less one.
fn has_then(source: &str) -> bool {
    let (mut lexer, mut follows_value) = (Lexer::new(source), false);
    loop {
        follows_value = match lexer.next().map_or(Token::End, |lexeme| lexeme.token) {
            Token::End => return false,
            Token::Name("then") if follows_value => return true,
            Token::Number(_)
            | Token::Uptimal(_)
            | Token::Name(_)
            | Token::Text(_)
            | Token::Close => true,
            _ => false,
        }
    }
}
