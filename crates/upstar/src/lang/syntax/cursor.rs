//! A place in the source, and the characters that count as the same.

use upstar_base::Span;

/// A copy can read ahead, and then be dropped or take the original's place.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    source: &'a str,
    position: usize,
    /// Inside brackets a new line is only space.
    pub(super) bracketed: bool,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, position: 0, bracketed: false }
    }

    pub(super) fn position(&self) -> usize {
        self.position
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        start..self.position
    }

    pub(super) fn text_from(&self, start: usize) -> &'a str {
        &self.source[start..self.position]
    }

    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    /// The next character, in its [`plain`] spelling.
    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next().map(plain)
    }

    pub(super) fn advance(&mut self) -> Option<char> {
        let next = self.rest().chars().next()?;
        self.position += next.len_utf8();
        Some(plain(next))
    }

    pub(super) fn eat(&mut self, wanted: char) -> bool {
        let found = self.peek() == Some(wanted);
        if found {
            self.advance();
        }
        found
    }

    /// The longest run of wanted characters, as it was written.
    pub(super) fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.position;
        while self.peek().is_some_and(&wanted) {
            self.advance();
        }
        self.text_from(start)
    }

    /// Reads the next item, after any space. If `read` finds none, nothing is consumed.
    pub(super) fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        ahead.skip_space();
        let item = read(&mut ahead)?;
        *self = ahead;
        Some(item)
    }

    /// Like [`Cursor::eat`], after any space.
    pub(super) fn eat_spaced(&mut self, wanted: char) -> bool {
        self.attempt(|ahead| ahead.eat(wanted).then_some(())).is_some()
    }

    /// Skips comments too.
    pub(super) fn skip_space(&mut self) {
        let bracketed = self.bracketed;
        loop {
            self.eat_while(|c| is_space(c) && (bracketed || c != '\n'));
            if !self.rest().starts_with("//") {
                return;
            }
            self.eat_while(|c| c != '\n');
        }
    }
}

/// The keyboard's spelling of a character pasted from a paper. `↓` stays, as it is not a letter.
pub(super) fn plain(c: char) -> char {
    match c {
        '↑' => '^',
        '∗' => '*',
        '−' | '–' => '-',
        '⁄' | '∕' => '/',
        '∣' => '|',
        '∥' => '‖',
        '⩽' => '≤',
        '⩾' => '≥',
        '“' | '”' | '„' => '"',
        '‘' | '’' => '\'',
        _ => c,
    }
}

/// Spaces of no width and the byte order mark count, since nobody could see them to remove them.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub(super) fn starts_name(c: char) -> bool {
    c.is_alphabetic() || c == '_'
}

pub(super) fn continues_name(c: char) -> bool {
    starts_name(c) || c.is_ascii_digit()
}
