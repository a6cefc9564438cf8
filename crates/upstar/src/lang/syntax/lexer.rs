//! Tokens, read one at a time.
//!
//! A whole compact uptimal is one token, because its `<`, `>` and `v` mean other things elsewhere.
//! Brackets are matched here, because they decide whether a new line ends a statement.

use upstar_base::{Error, Span};
use upstar_value::Dyadic;

use super::cursor::{Cursor, continues_name, starts_name};
use super::number::Numbers;
use super::tree::{Relation, UptimalExpr};
use super::{mistakes, uptimal};

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Number(Dyadic),
    Uptimal(Box<UptimalExpr>),
    Name(&'a str),
    Text(&'a str),
    Open(Bracket),
    /// Always closes the last bracket still open.
    Close,
    /// A run of this many bars.
    Bars(usize),
    Comma,
    Colon,
    Ampersand,
    /// A dot before a name.
    Dot,
    Dots,
    Plus,
    Minus,
    PlusMinus,
    Relation(Relation),
    Assign,
    /// `;`, or a new line outside brackets.
    Separator,
    /// Comes only once every bracket is closed.
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    Round,
    Square,
    Curly,
}

impl Bracket {
    fn pair(self) -> (char, char) {
        match self {
            Self::Round => ('(', ')'),
            Self::Square => ('[', ']'),
            Self::Curly => ('{', '}'),
        }
    }
}

/// A token with its place and its spelling.
pub(super) struct Lexeme<'a> {
    pub(super) token: Token<'a>,
    pub(super) span: Span,
    pub(super) text: &'a str,
}

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    cursor: Cursor<'a>,
    numbers: Numbers,
    /// The brackets still open, with their places.
    open: Vec<(Bracket, usize)>,
    pub(super) has_ended: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self {
            cursor: Cursor::new(source),
            numbers: Numbers::default(),
            open: Vec::new(),
            has_ended: false,
        }
    }

    pub(super) fn next(&mut self) -> Result<Lexeme<'a>, Error> {
        self.cursor.bracketed = !self.open.is_empty();
        self.cursor.skip_space();
        let start = self.cursor.position();
        let token = match self.value()? {
            Some(token) => token,
            None => self.other(start)?,
        };
        Ok(Lexeme { token, span: self.cursor.span_from(start), text: self.cursor.text_from(start) })
    }

    fn value(&mut self) -> Result<Option<Token<'a>>, Error> {
        let number = self.numbers.read(&mut self.cursor)?;
        let word = number.as_ref().and_then(|_| self.cursor.attempt(uptimal::loopy_word));
        let ups =
            if word.is_some() { word } else { uptimal::ups(&mut self.cursor, &mut self.numbers)? };
        let star = uptimal::star(&mut self.cursor, &mut self.numbers)?;
        Ok(if ups.is_none() && star.is_none() {
            number.map(Token::Number)
        } else {
            Some(Token::Uptimal(Box::new(UptimalExpr { number, ups, star })))
        })
    }

    fn other(&mut self, start: usize) -> Result<Token<'a>, Error> {
        let Some(first) = self.cursor.advance() else {
            self.has_ended = true;
            return self.open.pop().map_or(Ok(Token::End), |open| Err(unclosed(open, "")));
        };
        Ok(match first {
            '(' => self.open(Bracket::Round, start),
            '[' => self.open(Bracket::Square, start),
            '{' => self.open(Bracket::Curly, start),
            ')' | ']' | '}' => self.close(first, start)?,
            '"' | '\'' => self.text(first, start)?,
            ',' => Token::Comma,
            ':' if self.cursor.eat('=') => Token::Assign,
            ':' => Token::Colon,
            '&' if self.cursor.peek() != Some('&') => Token::Ampersand,
            '.' if self.cursor.eat('.') => Token::Dots,
            '.' if self.cursor.peek().is_some_and(starts_name) => Token::Dot,
            '|' if self.cursor.eat('>') => Token::Relation(Relation::GreaterOrConfused),
            '-' if self.cursor.eat('>') => {
                return Err(mistakes::arrow(self.cursor.span_from(start)));
            }
            ';' | '\n' => Token::Separator,
            '+' if self.cursor.eat('-') => Token::PlusMinus,
            '±' => Token::PlusMinus,
            '+' => Token::Plus,
            '-' => Token::Minus,
            _ if bar_count(first) > 0 => self.bars(first),
            _ if starts_name(first) => {
                self.cursor.eat_while(continues_name);
                Token::Name(self.cursor.text_from(start))
            }
            _ => match self.relation(first) {
                Some(relation) => Token::Relation(relation),
                None if first == '=' => Token::Assign,
                None => return Err(mistakes::stray(first, self.cursor.span_from(start))),
            },
        })
    }

    fn relation(&mut self, first: char) -> Option<Relation> {
        Some(match first {
            '=' if self.cursor.eat('=') => Relation::Equal,
            '!' if self.cursor.eat('=') => Relation::NotEqual,
            '<' if self.cursor.eat('>') => Relation::Confused,
            '<' if self.cursor.eat('|') => Relation::LessOrConfused,
            '⧏' => Relation::LessOrConfused,
            '⧐' => Relation::GreaterOrConfused,
            '<' if self.cursor.eat('=') => Relation::LessOrEqual,
            '>' if self.cursor.eat('=') => Relation::GreaterOrEqual,
            '<' => Relation::Less,
            '>' => Relation::Greater,
            '≠' => Relation::NotEqual,
            '≤' => Relation::LessOrEqual,
            '≥' => Relation::GreaterOrEqual,
            _ => return None,
        })
    }

    fn bars(&mut self, first: char) -> Token<'a> {
        let mut count = bar_count(first);
        while let Some(more @ 1..) = self.cursor.peek().map(bar_count) {
            count += more;
            self.cursor.advance();
        }
        Token::Bars(count)
    }

    /// There are no escapes, so a path keeps its backslashes. A graph may run over several lines.
    fn text(&mut self, quote: char, start: usize) -> Result<Token<'a>, Error> {
        let opening = self.cursor.span_from(start);
        let text = self.cursor.eat_while(|c| c != quote);
        if !self.cursor.eat(quote) {
            return Err(Error::at(opening, "this quote is never closed")
                .with_help(format!("end the text with `{quote}`")));
        }
        Ok(Token::Text(text))
    }

    fn open(&mut self, bracket: Bracket, start: usize) -> Token<'a> {
        self.open.push((bracket, start));
        Token::Open(bracket)
    }

    fn close(&mut self, found: char, start: usize) -> Result<Token<'a>, Error> {
        match self.open.pop() {
            Some((bracket, _)) if bracket.pair().1 == found => Ok(Token::Close),
            Some(open) => Err(unclosed(open, &format!(" before the `{found}`"))),
            None => {
                Err(Error::at(self.cursor.span_from(start), format!("`{found}` closes nothing"))
                    .with_help("remove it, or add its opening bracket"))
            }
        }
    }
}

fn bar_count(c: char) -> usize {
    match c {
        '|' => 1,
        '‖' => 2,
        '⦀' => 3,
        _ => 0,
    }
}

fn unclosed((bracket, start): (Bracket, usize), place: &str) -> Error {
    let (open, close) = bracket.pair();
    Error::at(start..start + 1, format!("this `{open}` is never closed"))
        .with_help(format!("add a `{close}`{place}"))
}
