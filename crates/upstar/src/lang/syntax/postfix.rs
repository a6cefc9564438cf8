//! What may follow a term: an index, and CGSuite's `.Method` and `:` for an ordinal sum.

use std::mem;
use std::ops::ControlFlow::{self, Break, Continue};

use upstar_base::Error;

use super::MAX_DEPTH;
use super::lexer::{Bracket, Token};
use super::mistakes::{self, Inside};
use super::parser::{Parser, favoured_by};
use super::tree::{Callee, Expr, Kind, Name};
use crate::lang::Function;

/// CGSuite's heap games that have no function of their own here, with their rules.
const HEAP_GAMES: [(&str, &str); 2] = [("DawsonsKayles", "0.07"), ("GrundysGame", "grundy")];
/// Those that take their rules first, and then a heap in brackets of its own.
const HEAP_FAMILIES: [&str; 2] = ["TakeAndBreak", "Subtraction"];

/// An expression joined to what follows it, or the expression as it was if nothing does.
type Wrapped = ControlFlow<Expr, Kind>;

impl Parser<'_> {
    /// Terms joined by `:`, from the left.
    pub(super) fn ordinal_sum(&mut self) -> Result<Expr, Error> {
        self.chain(Self::term, |parser, base| {
            if !parser.eat(Token::Colon)? {
                return Ok(Break(base));
            }
            let name = Name { span: parser.last.clone(), text: "ordinal_sum".into() };
            Ok(Continue(call(name, vec![base, parser.term()?])))
        })
    }

    pub(super) fn term(&mut self) -> Result<Expr, Error> {
        self.chain(Self::atom, |parser, operand| match parser.next.token {
            Token::Dot => parser.method(operand).map(Continue),
            // Anything else before a `[` is likelier to lack a comma.
            Token::Open(Bracket::Square)
                if !matches!(
                    operand.kind,
                    Kind::Number(_) | Kind::Uptimal(_) | Kind::Form { .. }
                ) =>
            {
                // `nim[3, 5]` is a call with the wrong brackets, but a list may have a function's name.
                let is_function =
                    matches!(&operand.kind, Kind::Name(name) if Function::find(name).is_some());
                let as_call = is_function.then(|| parser.unexpected(Inside::Sum));
                parser.advance()?;
                let index = parser.nested(Self::expr)?;
                parser.close(Inside::Sum).map_err(|error| as_call.unwrap_or(error))?;
                Ok(Continue(Kind::Index(Box::new([operand, index]))))
            }
            _ => Ok(Break(operand)),
        })
    }

    /// Reads an operand, and wraps it until `wrap` gives it back. Each time the tree gets one level deeper.
    fn chain(
        &mut self,
        operand: fn(&mut Self) -> Result<Expr, Error>,
        wrap: fn(&mut Self, Expr) -> Result<Wrapped, Error>,
    ) -> Result<Expr, Error> {
        let outer = mem::replace(&mut self.deepest, self.depth);
        let mut expr = operand(self)?;
        loop {
            let start = expr.span.start;
            expr = match wrap(self, expr)? {
                Continue(_) if self.deepest >= MAX_DEPTH => {
                    return Err(mistakes::too_deep(self.last.clone()));
                }
                Continue(kind) => self.expr_from(start, kind),
                Break(whole) => {
                    self.deepest = self.deepest.max(outer);
                    return Ok(whole);
                }
            };
            self.deepest += 1;
        }
    }

    /// Reads `.Name` or `.Name(…)`, which calls that function with `owner` first.
    fn method(&mut self, owner: Expr) -> Result<Kind, Error> {
        self.advance()?;
        let Token::Name(text) = self.next.token else {
            return Err(mistakes::stray('.', self.last.clone()));
        };
        let name = Name { span: self.advance()?.span, text: text.into() };
        let is_called = self.eat(Token::Open(Bracket::Round))?;
        let mut arguments = if is_called { self.list(Inside::Call(text))? } else { Vec::new() };
        Ok(match (&owner.kind, text) {
            // `game.grid` is a package, and stands for nothing.
            (Kind::Name(package), "grid" | "heap" | "strip" | "graph")
                if package == "game" && !is_called =>
            {
                owner.kind
            }
            (Kind::Name(package), _)
                if package == "game" && self.source[owner.span.clone()].contains('.') =>
            {
                self.game_of_cgsuite(name, arguments)?
            }
            (Kind::Name(class), "Empty") if class == "Grid" => {
                call(Name { text: "empty_grid".into(), ..name }, arguments)
            }
            _ => match favoured_by(text).filter(|_| arguments.is_empty()) {
                Some(favoured) => Kind::Tiny { number: None, favoured, subscript: Box::new(owner) },
                None => {
                    arguments.insert(0, owner);
                    call(name, arguments)
                }
            },
        })
    }

    fn game_of_cgsuite(&mut self, name: Name, mut arguments: Vec<Expr>) -> Result<Kind, Error> {
        if let Some((_, rules)) = HEAP_GAMES.iter().find(|game| game.0 == name.text) {
            let kind = Kind::Text(rules.to_string().into());
            arguments.insert(0, Expr { span: name.span.clone(), kind });
        } else if HEAP_FAMILIES.contains(&&*name.text)
            && arguments.len() == 1
            && self.eat(Token::Open(Bracket::Round))?
        {
            arguments.append(&mut self.list(Inside::Call("heap"))?);
        } else {
            return Ok(call(name, arguments));
        }
        Ok(call(Name { text: "heap".into(), ..name }, arguments))
    }
}

pub(super) fn call(name: Name, arguments: Vec<Expr>) -> Kind {
    Kind::Call { callee: Callee::new(&name.text, arguments.len()), name, arguments }
}
