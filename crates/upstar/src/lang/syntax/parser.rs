//! Recursive descent, with one token of look-ahead.

use std::mem;
use std::sync::Arc;

use dashu_int::Sign;
use upstar_base::{Error, Span};
use upstar_value::{Dyadic, Player};

use super::bars::{BarRun, BarSide, Bars};
use super::lexer::{Bracket, Lexeme, Lexer, Token};
use super::mistakes::Inside;
use super::tree::{Expr, Kind, Name, SignedExpr, Statement};
use super::{MAX_DEPTH, mistakes, names, postfix};
use crate::lang::Function;

/// Room for one level of nesting, and for converting a long number or dropping a deep tree there.
const STACK_MARGIN: usize = 1 << 20;
const STACK_GROWTH: usize = 8 << 20;

/// Reads the statements of one source, by the grammar that [`super`] gives.
///
/// Every recursion goes through [`Self::nested`], which bounds the depth and grows the stack. After
/// an error the parser reads no further.
pub(super) struct Parser<'a> {
    pub(super) source: &'a str,
    pub(super) lexer: Lexer<'a>,
    pub(super) next: Lexeme<'a>,
    /// The place of the last token taken.
    pub(super) last: Span,
    /// How many brackets and signs enclose the next token.
    pub(super) depth: usize,
    /// The greatest depth within the side of a form being read. Bars that come later add to it.
    pub(super) deepest: usize,
    /// Where the statement being read starts.
    start: usize,
    /// Whether the body of a function is being read, which may go on after the end of a line.
    pub(super) is_defining: bool,
    /// The copy of the source that its definitions keep.
    pub(super) shared_source: Option<Arc<str>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(source: &'a str) -> Result<Self, Error> {
        let mut lexer = Lexer::new(source);
        let next = lexer.next()?;
        Ok(Self {
            source,
            lexer,
            next,
            last: 0..0,
            depth: 0,
            deepest: 0,
            start: 0,
            is_defining: false,
            shared_source: None,
        })
    }

    pub(super) fn statements(&mut self) -> Result<Vec<Statement>, Error> {
        let mut statements = Vec::new();
        while self.next.token != Token::End {
            if !self.eat(Token::Separator)? {
                statements.push(self.statement()?);
            }
        }
        Ok(statements)
    }

    fn statement(&mut self) -> Result<Statement, Error> {
        self.start = self.next.span.start;
        let mut statement = Statement { target: None, expr: self.expr()? };
        if self.eat(Token::Assign)? {
            let Expr { span, kind } = statement.expr;
            statement = match kind {
                Kind::Name(text) => {
                    Statement { target: Some(Name { span, text }), expr: self.expr()? }
                }
                Kind::Call { name, arguments, .. } if name.span.start == span.start => {
                    self.definition(name, arguments)?
                }
                _ => return Err(mistakes::not_a_name(&self.source[span.clone()], span)),
            };
        }
        match self.next.token {
            Token::Separator | Token::End => {
                names::resolve(&mut statement.expr).map(|()| statement)
            }
            _ => Err(self.unexpected(Inside::Sum)),
        }
    }

    pub(super) fn sum(&mut self) -> Result<Expr, Error> {
        let first = self.ordinal_sum()?;
        if !matches!(self.next.token, Token::Plus | Token::Minus | Token::PlusMinus) {
            return Ok(first);
        }
        let start = first.span.start;
        let mut terms = vec![SignedExpr { sign: Sign::Positive, expr: first }];
        loop {
            // In `a +- b` the sign is left for the term, which makes it a switch.
            let sign = if self.next.token == Token::PlusMinus || self.eat(Token::Plus)? {
                Sign::Positive
            } else if self.eat(Token::Minus)? {
                Sign::Negative
            } else {
                return Ok(self.expr_from(start, Kind::Sum(terms)));
            };
            terms.push(SignedExpr { sign, expr: self.ordinal_sum()? });
        }
    }

    /// A term, without what may follow it.
    pub(super) fn atom(&mut self) -> Result<Expr, Error> {
        if self.is_defining {
            self.skip_line_ends()?;
        }
        let is_conditional = self.is_word("if") && self.starts_clause()?;
        let Lexeme { token, span, text } = self.advance()?;
        let start = span.start;
        let kind = match token {
            Token::Number(number) => self.after_number(number)?,
            Token::Uptimal(uptimal) => Kind::Uptimal(uptimal),
            Token::Text(text) => Kind::Text(text.to_owned().into()),
            Token::Name(_) if is_conditional => self.nested(Self::conditional)?,
            Token::Name(text) => self.after_name(text)?,
            Token::Minus => self.after_minus()?,
            Token::Plus if self.next.token == Token::Minus => {
                return Err(mistakes::split_switch(start..self.next.span.end));
            }
            Token::Plus => self.nested(Self::term)?.kind,
            Token::PlusMinus => self.switch()?,
            Token::Open(Bracket::Round) => self.parenthesised()?.kind,
            Token::Open(Bracket::Square) => self.nested(Self::list_or_comprehension)?,
            Token::Open(Bracket::Curly) => self.nested(|parser| parser.braces(false))?,
            token => return Err(mistakes::missing_value(&Lexeme { token, span, text })),
        };
        Ok(self.expr_from(start, kind))
    }

    fn after_minus(&mut self) -> Result<Kind, Error> {
        let number = match &mut self.next.token {
            Token::Number(number) => Some(number),
            Token::Uptimal(uptimal) => uptimal.number.as_mut(),
            _ => None,
        };
        let Some(number) = number else {
            return Ok(Kind::Negation(Box::new(self.nested(Self::term)?)));
        };
        *number = -&*number;
        Ok(self.atom()?.kind)
    }

    fn after_number(&mut self, number: Dyadic) -> Result<Kind, Error> {
        let Some(favoured) = favoured_by(self.next.text) else { return Ok(Kind::Number(number)) };
        self.advance()?;
        if !self.eat(Token::Open(Bracket::Round))? {
            return Err(mistakes::tiny_subscript(self.last.clone()));
        }
        self.tiny(Some(number), favoured)
    }

    /// Reads what a name may start: shared parts, a labelled form, `over*`, a variable, a tiny or a call.
    fn after_name(&mut self, text: &str) -> Result<Kind, Error> {
        let span = self.last.clone();
        if span.start != self.start && self.names_part(text) {
            self.nested(Self::shared)
        } else if self.next.span.start == span.end
            && Function::find(text).is_none()
            && self.eat(Token::Open(Bracket::Curly))?
        {
            let start = self.last.start;
            let form = self.nested(|parser| parser.braces(false))?;
            Ok(Kind::Labelled {
                label: text.to_owned(),
                form: Box::new(self.expr_from(start, form)),
            })
        } else if ["over", "under", "upon"].contains(&text)
            && self.next.span.start == span.end
            && self.next.text.starts_with(['*', '∗'])
        {
            let terms = [Expr { span, kind: Kind::Name(text.to_owned()) }, self.atom()?];
            Ok(Kind::Sum(terms.map(|expr| SignedExpr { sign: Sign::Positive, expr }).into()))
        } else if !self.eat(Token::Open(Bracket::Round))? {
            Ok(Kind::Name(text.to_owned()))
        } else if let Some(favoured) = favoured_by(text) {
            self.tiny(None, favoured)
        } else {
            Ok(postfix::call(Name { span, text: text.to_owned() }, self.list(Inside::Call(text))?))
        }
    }

    /// Whether the name just taken is being given to a shared part.
    fn names_part(&self, name: &str) -> bool {
        name.starts_with('_') && self.next.token == Token::Assign
    }

    /// Reads what follows the first name of `_1=a;_2=b;c`. There may be very many parts.
    fn shared(&mut self) -> Result<Kind, Error> {
        let mut parts = Vec::new();
        let whole = loop {
            let target = Some(self.last_name());
            self.advance()?;
            parts.push(Statement { target, expr: self.expr()? });
            if !self.eat(Token::Separator)? {
                return Err(mistakes::no_whole(self.last.end));
            }
            let Token::Name(next) = self.next.token else { break self.term()? };
            let start = self.advance()?.span.start;
            if !self.names_part(next) {
                let kind = self.after_name(next)?;
                break self.expr_from(start, kind);
            }
        };
        Ok(Kind::Shared { parts, whole: Box::new(whole) })
    }

    /// Reads what follows `Tiny(` or `Miny(`.
    fn tiny(&mut self, number: Option<Dyadic>, favoured: Player) -> Result<Kind, Error> {
        let start = self.last.start;
        let Ok([subscript]) = <[Expr; 1]>::try_from(self.list(Inside::Sum)?) else {
            return Err(mistakes::tiny_subscript(start..self.last.end));
        };
        Ok(Kind::Tiny { number, favoured, subscript: Box::new(subscript) })
    }

    /// Reads what follows `+-`. With its braces it is one level, as it is one level of the game.
    fn switch(&mut self) -> Result<Kind, Error> {
        let start = self.next.span.start;
        if !self.eat(Token::Open(Bracket::Curly))? {
            return Ok(Kind::Switch(vec![self.nested(Self::term)?]));
        }
        Ok(match self.nested(|parser| parser.braces(true))? {
            switch @ Kind::Switch(_) => switch,
            form => Kind::Switch(vec![self.expr_from(start, form)]),
        })
    }

    /// Reads what follows `{`: a form or, after `+-`, perhaps a switch's options with no bar.
    fn braces(&mut self, after_plus_minus: bool) -> Result<Kind, Error> {
        let start = self.last.start;
        let deepest_outside = self.deepest;
        let mut bars = Bars::default();
        let mut side = self.side()?;
        while let Token::Bars(length) = self.next.token {
            bars.push(side, BarRun { length, span: self.advance()?.span })?;
            side = self.side()?;
        }
        self.close(Inside::List)?;
        let (kind, deepest) = if after_plus_minus && bars.is_empty() && !side.options.is_empty() {
            (Kind::Switch(side.options), side.deepest)
        } else {
            bars.finish(side)?.ok_or_else(|| mistakes::no_bar(start..self.last.end))?
        };
        self.deepest = deepest.max(deepest_outside);
        Ok(kind)
    }

    fn side(&mut self) -> Result<BarSide, Error> {
        self.deepest = self.depth;
        let options = self.exprs()?;
        Ok(BarSide { options, deepest: self.deepest })
    }

    /// Reads what follows a `(` that only groups.
    fn parenthesised(&mut self) -> Result<Expr, Error> {
        let expr = self.nested(Self::expr)?;
        self.close(Inside::Sum)?;
        Ok(expr)
    }

    /// Reads what follows the opening bracket of a list or of a call's arguments.
    pub(super) fn list(&mut self, inside: Inside) -> Result<Vec<Expr>, Error> {
        let exprs = self.nested(Self::exprs)?;
        self.close(inside)?;
        Ok(exprs)
    }

    /// Reads expressions separated by commas, perhaps none.
    pub(super) fn exprs(&mut self) -> Result<Vec<Expr>, Error> {
        if matches!(self.next.token, Token::Close | Token::Bars(_)) {
            return Ok(Vec::new());
        }
        let mut exprs = vec![self.expr()?];
        while self.eat(Token::Comma)? {
            exprs.push(self.expr()?);
        }
        Ok(exprs)
    }

    /// Reads one level deeper, inside the bracket or sign just taken.
    pub(super) fn nested<T>(
        &mut self,
        read: fn(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if self.depth == MAX_DEPTH {
            return Err(mistakes::too_deep(self.last.clone()));
        }
        self.depth += 1;
        self.deepest = self.deepest.max(self.depth);
        let result = stacker::maybe_grow(STACK_MARGIN, STACK_GROWTH, || read(self));
        self.depth -= 1;
        result
    }

    pub(super) fn close(&mut self, inside: Inside) -> Result<(), Error> {
        if self.eat(Token::Close)? { Ok(()) } else { Err(self.unexpected(inside)) }
    }

    pub(super) fn eat(&mut self, wanted: Token) -> Result<bool, Error> {
        let found = self.next.token == wanted;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    pub(super) fn advance(&mut self) -> Result<Lexeme<'a>, Error> {
        self.last = self.next.span.clone();
        Ok(mem::replace(&mut self.next, self.lexer.next()?))
    }

    /// The last token taken, which is a name.
    pub(super) fn last_name(&self) -> Name {
        Name { span: self.last.clone(), text: self.source[self.last.clone()].to_owned() }
    }

    /// An expression that ends with the last token taken.
    pub(super) fn expr_from(&self, start: usize, kind: Kind) -> Expr {
        Expr { span: start..self.last.end, kind }
    }

    /// The error for a next token that cannot follow a complete expression.
    pub(super) fn unexpected(&self, inside: Inside) -> Error {
        let (last, rest) = (&self.source[self.last.clone()], &self.source[self.next.span.start..]);
        mistakes::of_cgsuite(&self.source[self.start..], self.start)
            .unwrap_or_else(|| mistakes::after_value(last, &self.next, rest, inside))
    }
}

/// Left for the word `Tiny`, and Right for `Miny`, in any letter case.
pub(super) fn favoured_by(word: &str) -> Option<Player> {
    Player::BOTH.into_iter().find(|player| word.eq_ignore_ascii_case(player.pick("tiny", "miny")))
}
