//! Reading and printing heap rules.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

use super::rules::{Digit, HeapRules, RulesFamily};

/// The most digits in a code.
const MOST_DIGITS: usize = 10_000;
/// The largest member of a subtraction or all-but set.
const LARGEST_MEMBER: usize = 1_000_000_000;
/// The most members of such a set, once ranges are written out.
const MOST_MEMBERS: usize = 1_000_000;

/// Each named game: the name to type, its rules and its title.
const NAMED: [(&str, &str, &str); 7] = [
    ("nim", "0.[3]", "Nim"),
    ("kayles", "0.77", "Kayles"),
    ("dawson", "0.137", "Dawson's chess"),
    ("dawsons-kayles", "0.07", "Dawson's Kayles"),
    ("officers", "0.6", "Officers"),
    ("treblecross", "0.007", "Treblecross"),
    ("grundy", "grundy", "Grundy's game"),
];

const POINTS: [char; 5] = ['.', '·', '⋅', '∙', '•'];
const QUOTES: &str = "\"'`“”„‘’«»";

/// What may stand before the amounts of a set, as [`letters`] spells it. A longer verb comes first.
const VERBS: [&str; 5] = ["subtraction", "subtract", "takeaway", "take", "remove"];
/// What may stand between two amounts, between the ends of a range, and for amounts left out.
const JOINERS: [&str; 6] = [",", "，", ";", "&", "and", "or"];
const RANGES: [&str; 8] = ["..", "to", "through", "-", "–", "—", "−", "‑"];
const ELLIPSES: [&str; 3] = ["...", "…", "⋯"];
/// What may follow an amount, and adds nothing.
const NOUNS: [&str; 6] = ["counters", "stones", "tokens", "beans", "coins", "matches"];

const AMOUNTS: &str = "list amounts or ranges, as in `take 1, 3 or 10 to 20`";
const KINDS: &str =
    "rules are a code such as 0.137, a set such as subtract:1,3,4 or allbut:2,4, or a name";

/// Text that is not the rules of a heap game.
///
/// ```
/// let error = "0.1x7".parse::<upstar::HeapRules>().unwrap_err();
/// assert_eq!(error.to_string(), "`x` is not a digit of a code");
/// assert_eq!(error.span(), 3..4);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct RulesError {
    span: Range<usize>,
    message: String,
    help: String,
}

impl RulesError {
    /// The bytes of the text that are at fault.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What to write instead.
    pub fn help(&self) -> &str {
        &self.help
    }
}

impl HeapRules {
    /// The game's name in the books, if it has one.
    pub fn title(&self) -> Option<&'static str> {
        let spelling = self.to_string();
        NAMED.iter().find(|(_, rules, _)| *rules == spelling).map(|&(_, _, title)| title)
    }

    /// Whether, in a list of several rules, the next word belongs to the rules that `start` begins.
    pub fn continues(start: &str, word: &str) -> bool {
        if !start.contains(|c: char| c.is_ascii_digit()) {
            // A name is whole, and `take` or `all but` is not. No such phrase is long.
            return start.len() < 50 && start.parse::<Self>().is_err();
        }
        let is_code = tokens(unquoted(start)).take(2).any(is_point);
        let is_apart = start.ends_with([')', '}', '\'', '’']) || word.starts_with(['(', '{']);
        // A full stop after an amount does not make it the code `4.`.
        let mut in_word = tokens(word.trim_end_matches(['.', '\'', '’']));
        !is_code
            && !is_apart
            && in_word.all(|token| is_number(token) || is_mark(token) || is_among(token, &NOUNS))
    }
}

impl FromStr for HeapRules {
    type Err = RulesError;

    fn from_str(source: &str) -> Result<Self, RulesError> {
        Ok(Self(Arc::new(RulesReader { source }.rules(unquoted(source))?)))
    }
}

/// Reads slices of `source`, and so knows where each one is.
struct RulesReader<'a> {
    source: &'a str,
}

impl RulesReader<'_> {
    fn error(&self, part: &str, message: &str, help: &str) -> RulesError {
        let start = part.as_ptr().addr() - self.source.as_ptr().addr();
        let span = start..start + part.len();
        RulesError { span, message: message.to_string(), help: help.to_string() }
    }

    fn rules(&self, text: &str) -> Result<RulesFamily, RulesError> {
        let start = text.find(|c: char| c.is_ascii_digit() || ":=({".contains(c));
        let (kind, members) = text.split_at(start.unwrap_or(text.len()));
        let is_word = kind.chars().take(2).filter(|c| c.is_alphabetic()).count() == 2;
        let is_set = match kind.trim_end() {
            "" => members.starts_with(['(', '{']) || is_plain_list(members),
            "S" | "s" => members.starts_with([':', '=', '(', '{']),
            _ => members.contains(':') || letters(kind).starts_with("allbut"),
        };
        if is_set || VERBS.iter().any(|verb| letters(kind).starts_with(verb)) {
            self.set(kind, members.trim_start_matches([':', '=']))
        } else if is_word {
            self.name(text)
        } else {
            self.code(text)
        }
    }

    fn name(&self, text: &str) -> Result<RulesFamily, RulesError> {
        let typed = letters(text);
        match NAMED.iter().find(|(name, _, title)| [letters(name), letters(title)].contains(&typed))
        {
            Some(("grundy", ..)) => Ok(RulesFamily::Grundy),
            Some((_, code, _)) => RulesReader { source: code }.code(code),
            None => {
                let names = NAMED.map(|(name, ..)| name);
                let help = match upstar_base::closest(&typed, names) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None => format!("{KINDS}: {}", names.join(", ")),
                };
                Err(self.error(text, "no heap game has this name", &help))
            }
        }
    }

    fn set(&self, kind: &str, members: &str) -> Result<RulesFamily, RulesError> {
        let words = letters(kind);
        // A sign may change the meaning, as in `take < 4`, so it must not be passed over.
        let has_sign =
            kind.contains(|c: char| !(c.is_alphabetic() || c.is_whitespace() || "-_".contains(c)));
        let after_verb = VERBS.iter().find_map(|verb| words.strip_prefix(verb)).unwrap_or(&words);
        match after_verb {
            "" | "s" | "game" | "set" if !has_sign => {
                self.amounts(members, false).map(RulesFamily::Subtraction)
            }
            "upto" | "atmost" if !has_sign => {
                self.amounts(members, true).map(RulesFamily::Subtraction)
            }
            "allbut" | "anybut" | "anyamountbut" | "anynumberbut" if !has_sign => {
                self.amounts(members, false).map(RulesFamily::AllBut)
            }
            _ => {
                let help = "write `subtract 1, 3 or 4`, `take 1 to 3` or `all but 2 or 4`";
                Err(self.error(kind, "unknown kind of set", help))
            }
        }
    }

    /// The members of a set, ascending. With `is_up_to`, a lone amount ends a range from 1.
    fn amounts(&self, members: &str, is_up_to: bool) -> Result<Vec<usize>, RulesError> {
        let (mut set, mut tokens) = (Vec::<usize>::new(), tokens(members).peekable());
        while let Some(item) =
            tokens.find(|token| !is_among(token, &JOINERS) && !is_among(token, &NOUNS))
        {
            let (first, last) = if is_among(item, &ELLIPSES) {
                // In `1, 3, …, 9` the step would be a guess.
                let first = set.last().filter(|_| set.is_sorted_by(|a, b| a + 1 == *b));
                let ends = first.copied().zip(tokens.find(|token| !is_among(token, &JOINERS)));
                let message = "dots only stand for steps of 1 up to a last amount";
                ends.ok_or_else(|| self.error(item, message, AMOUNTS))?
            } else if let Some(mark) = tokens.next_if(|token| is_among(token, &RANGES)) {
                (self.member(item)?, tokens.next().unwrap_or(mark))
            } else {
                (if is_up_to { 1 } else { self.member(item)? }, item)
            };
            let range = first..=self.member(last)?;
            if range.is_empty() {
                return Err(self.error(last, "this range is empty", "put the smaller end first"));
            }
            if set.len() + (range.end() - range.start()) >= MOST_MEMBERS {
                let message = format!("a set has at most {MOST_MEMBERS} members");
                return Err(self.error(last, &message, "to allow nearly all, use `allbut:`"));
            }
            set.extend(range);
        }
        if set.is_empty() {
            return Err(self.error(members, "the set is empty", "list amounts, as in `1,3,4`"));
        }
        set.sort_unstable();
        set.dedup();
        Ok(set)
    }

    fn member(&self, text: &str) -> Result<usize, RulesError> {
        if text.len() == 3 && text.starts_with('0') {
            let help = "commas and spaces separate amounts; write a thousand as `1000` or `1_000`";
            return Err(self.error(text, "this looks like the end of a longer number", help));
        }
        let amount = text.replace('_', "").parse().ok();
        amount.filter(|amount| (1..=LARGEST_MEMBER).contains(amount)).ok_or_else(|| {
            let message = format!("an amount is a whole number from 1 to {LARGEST_MEMBER}");
            self.error(text, &message, AMOUNTS)
        })
    }

    fn code(&self, text: &str) -> Result<RulesFamily, RulesError> {
        let Some((whole, digits)) = text.split_once(POINTS) else {
            let (whole, digits) = code_without_point(text)
                .ok_or_else(|| self.error(text, "these are not the rules of a heap game", KINDS))?;
            let code = format!("did you mean `{whole}.{digits}`");
            return Err(match self.amounts(text, false) {
                Ok(_) => {
                    let message = "this could be a code without its point, or amounts to take";
                    self.error(text, message, &format!("{code}, or `take {text}`?"))
                }
                Err(_) => self.error(text, "a code needs a point", &(code + "?")),
            });
        };
        let first = match whole.trim() {
            "" | "0" => Digit::FORBIDDEN,
            "4" => Digit::SPLIT,
            _ => {
                let help = "a move that takes nothing must split the heap, which is 4";
                return Err(self.error(whole, "the digit before the point must be 0 or 4", help));
            }
        };
        if digits.is_empty() && first == Digit::FORBIDDEN {
            return Err(self.error(text, "the code has no digits", KINDS));
        }
        let (head, tail) = match digits.find('[') {
            None => (digits, ""),
            Some(at) => (&digits[..at], self.tail(&digits[at..])?),
        };
        let head = [vec![first], self.digits(head)?].concat();
        Ok(shortest_code(head, self.digits(tail)?))
    }

    fn tail<'a>(&self, bracketed: &'a str) -> Result<&'a str, RulesError> {
        let inside = bracketed[1..].strip_suffix(']').filter(|inside| !inside.trim().is_empty());
        inside.ok_or_else(|| {
            let message = "the digits that repeat must stand in brackets at the end";
            self.error(bracketed, message, "0.1[37] is 0.1373737…")
        })
    }

    fn digits(&self, text: &str) -> Result<Vec<Digit>, RulesError> {
        if text.len() > MOST_DIGITS {
            let message = format!("a code has at most {MOST_DIGITS} digits");
            return Err(self.error(text, &message, "digits that repeat for ever go in brackets"));
        }
        let digit = |(at, c): (usize, char)| {
            c.to_digit(16).map(|digit| Digit(digit as u8)).ok_or_else(|| {
                let message = format!("`{}` is not a digit of a code", c.escape_debug());
                let help = "digits are 0 to 9 and A to F; digits that repeat go in brackets, 0.[3]";
                self.error(&text[at..at + c.len_utf8()], &message, help)
            })
        };
        text.char_indices().filter(|(_, c)| !c.is_whitespace()).map(digit).collect()
    }
}

/// The text without the quotes and the spaces, seen or unseen, that came with it when it was pasted.
fn unquoted(text: &str) -> &str {
    text.trim_matches(|c| is_space(c) || QUOTES.contains(c))
}

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

/// The numbers, words and marks of a set, without its spaces and brackets.
fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(|c| is_space(c) || "{}()".contains(c));
        let is_digit = |c: char| c.is_ascii_digit() || c == '_';
        let rest = match text.chars().next()? {
            first if is_digit(first) => text.trim_start_matches(is_digit),
            first if first.is_alphabetic() => text.trim_start_matches(char::is_alphabetic),
            '.' => text.trim_start_matches('.'),
            first => &text[first.len_utf8()..],
        };
        let token = &text[..text.len() - rest.len()];
        text = rest;
        Some(token)
    })
}

fn is_among(token: &str, among: &[&str]) -> bool {
    among.iter().any(|known| known.eq_ignore_ascii_case(token))
}

fn is_number(token: &str) -> bool {
    token.starts_with(|c: char| c.is_ascii_digit())
}

fn is_point(token: &str) -> bool {
    token.strip_prefix(POINTS) == Some("")
}

fn is_mark(token: &str) -> bool {
    is_among(token, &JOINERS) || is_among(token, &RANGES) || is_among(token, &ELLIPSES)
}

/// Whether amounts with no word or bracket round them, such as `1,3,4`, can only be one set.
/// `1,3 2,5` and `1,3;2,5` may be two, and `4,7` a code.
fn is_plain_list(text: &str) -> bool {
    let tokens = Vec::from_iter(tokens(text));
    tokens.iter().filter(|token| is_number(token)).count() > 1
        && tokens.windows(2).all(|pair| is_mark(pair[0]) || is_mark(pair[1]))
        && !text.contains(';')
        && code_without_point(text).is_none()
}

/// The two sides of the point, if this may be a code with a decimal comma or with no point at all.
fn code_without_point(text: &str) -> Option<(&str, &str)> {
    let (whole, digits) = text.trim_end_matches(',').split_once(',').unwrap_or(("0", text));
    let is_digits = digits.chars().all(|c| c.is_ascii_hexdigit() || "[]".contains(c));
    (matches!(whole, "0" | "4") && is_digits && !digits.is_empty()).then_some((whole, digits))
}

/// The text in lower case without spaces or punctuation, so that `Dawson's Kayles` is a name.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn shortest_code(mut head: Vec<Digit>, mut tail: Vec<Digit>) -> RulesFamily {
    if tail.is_empty() {
        tail.push(Digit::FORBIDDEN);
    }
    let repeats = |&q: &usize| tail.len().is_multiple_of(q) && tail[q..] == tail[..tail.len() - q];
    tail.truncate((1..tail.len()).find(repeats).unwrap_or(tail.len()));
    while head.len() > 1 && head.last() == tail.last() {
        head.pop();
        tail.rotate_right(1);
    }
    if tail == [Digit::FORBIDDEN] {
        tail.clear();
    }
    RulesFamily::Code { head, tail }
}

impl fmt::Display for HeapRules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = |digits: &[Digit]| -> String {
            digits.iter().map(|digit| format!("{:X}", digit.0)).collect()
        };
        let mut list = |kind: &str, set: &[usize]| {
            let marks = [":"].into_iter().chain(std::iter::repeat(","));
            f.write_str(kind)?;
            marks.zip(set).try_for_each(|(mark, member)| write!(f, "{mark}{member}"))
        };
        match &*self.0 {
            RulesFamily::Code { head, tail } => match (head[0].0, hex(&head[1..]), hex(tail)) {
                (first, head, tail) if !tail.is_empty() => write!(f, "{first}.{head}[{tail}]"),
                (first, head, _) => write!(f, "{first}.{head:0<1}"),
            },
            RulesFamily::Subtraction(set) => list("subtract", set),
            RulesFamily::AllBut(set) => list("allbut", set),
            RulesFamily::Grundy => f.write_str("grundy"),
            RulesFamily::Listed(_, name) if !name.is_empty() => f.write_str(name),
            RulesFamily::Listed(heaps, _) => {
                let digest = crc32fast::hash(format!("{heaps:?}").as_bytes());
                write!(f, "listed:{}:{digest:08x}", heaps.len())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_has_one_canonical_form() {
        for (canonical, spellings) in [
            ("0.137", &[".137", "·137", " 0·1370\r\n", "DAWSON", "Dawson’s chess", "0.137[0]"][..]),
            ("0.07", &["dawsons-kayles", "Dawson's Kayles", "dawsons_kayles"]),
            ("0.[3]", &["nim", "0.33[33]"]),
            ("0.1[37]", &["0.13[7373]"]),
            ("0.F8", &["0.f8"]),
            ("4.0", &["4.", "4.00"]),
            ("subtract:1,3,4", &["Subtract: 4, 3 1,1", "subtraction(1,3..4)", "subtract:{1;3;4}"]),
            (
                "subtract:1,3,4",
                &["take 1, 3 or 4", "Remove 1, 3, AND 4 stones", "1,3,4", "4, 3, 1"],
            ),
            ("subtract:1,3,4", &["{1,3,4}", "S(1,3,4)", "S = {1,\u{a0}3–4}", "take away 1 or 3-4"]),
            (
                "subtract:1,2,3",
                &["subtract 1 to 3", "take up to 3", "1..3", "{1, …, 3}", "1,2,...,3"],
            ),
            ("subtract:4,7", &["4, 7", "{4,7}", "7,4", "take:4,7", "subtraction game (4 7)"]),
            (
                "allbut:2,4",
                &["all-but:2,4,", "allbut 2 4", "All but 2 or 4", "take all but {2, 4}"],
            ),
            ("0.137", &["\"0.137\"", "“0.137”", "'dawson'", "\u{feff}`.137`"]),
            ("grundy", &["Grundy's game"]),
        ] {
            for spelling in spellings.iter().chain([&canonical]) {
                assert_eq!(spelling.parse::<HeapRules>().unwrap().to_string(), canonical);
            }
        }
    }

    #[test]
    fn errors_point_at_the_fault() {
        for (text, fault, help) in [
            ("0·13x", "x", "0 to 9"),
            ("2.7", "2", "split"),
            ("137", "137", "`0.137`"),
            ("0,137", "0,137", "`0.137`"),
            ("kales", "kales", "`kayles`"),
            ("0.1[3", "[3", "0.1[37]"),
            ("0.[3]1", "[3]1", "0.1[37]"),
            ("subtract:1,0", "0", "1, 3"),
            ("subtract:1,-2", "-", "1, 3"),
            ("subtract:1..1000000000", "1000000000", "allbut"),
            ("4,7", "4,7", "`4.7`, or `take 4,7`"),
            ("3", "3", "`0.3`, or `take 3`"),
            ("137,", "137,", "0.137"),
            ("0,[3]", "0,[3]", "`0.[3]`"),
            ("1,3 2,5", "1,3 2,5", "subtract:"),
            ("[1,5]", "[1,5]", "subtract:"),
            ("subtract < 4", "subtract < ", "1 to 3"),
            ("take between 1 and 3", "take between ", "1 to 3"),
            ("take 2 or more", "more", "1, 3"),
            ("take 1 to", "to", "1, 3"),
            ("take 3 to 1", "1", "smaller end"),
            ("take 1.5", ".", "1, 3"),
            ("take 1,024", "024", "1_000"),
            ("{1, 3, …, 9}", "…", "1, 3"),
            ("{1, 2, 3, ...}", "...", "1, 3"),
            ("subtract:", "", "1,3,4"),
            ("add:1", "add", "subtract"),
            ("", "", "0.137"),
        ] {
            let error = text.parse::<HeapRules>().unwrap_err();
            assert_eq!(&text[error.span()], fault);
            assert!(error.help().contains(help), "{text}: {}", error.help());
        }
    }
}
