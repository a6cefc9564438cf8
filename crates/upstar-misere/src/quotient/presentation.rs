//! Generators and relations for a monoid.
//!
//! An element's normal form is its least position, as a word. Each minimal word that is not a
//! normal form rewrites to its element's: these rules are complete, and so a presentation. A
//! relation is then dropped if a short search derives it from the rest, unless it gives a
//! generator's power, which readers look for first.

use std::fmt::{self, Write};

use hashbrown::HashSet;
use serde::{Serialize, Serializer};
use upstar_base::{Limits, Stop};

use super::monoid::{ElementId, Monoid};

/// The searches for derivations together try a relation on a word about this many times.
const MOST_TRIES: usize = 10_000_000;
/// No one search visits more words than this.
const MOST_WORDS: usize = 400;
const LETTERS: usize = 26;

/// A commutative monoid by its generators and relations.
///
/// ```
/// let (mut nim, limits) = (upstar::Quotient::new("nim".parse()?), upstar::Limits::new());
/// nim.extend_to(2, &limits)?;
/// let relations = nim.presentation(&limits)?.relations;
/// assert!(relations.iter().map(|(a, b)| format!("{a}={b}")).eq(["a²=1", "b³=b"]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Presentation {
    /// Each generator, with the first heap whose element it is.
    pub generators: Vec<(Word, u64)>,
    /// Pairs of words that are equal. Every other equation follows from them.
    pub relations: Vec<(Word, Word)>,
    /// The word for each element, by its [index](super::Element::index).
    pub words: Vec<Word>,
}

/// A product of generators. It prints as `1` or as `ab²c`; after `z` come `a₁`, `b₁` and so on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Word(
    /// The generators by number, ascending, each as often as it occurs.
    Vec<usize>,
);

impl Presentation {
    pub(super) fn of(monoid: &Monoid, limits: &Limits) -> Result<Self, Stop> {
        let heaps = &monoid.generators;
        let letter = |heap| heaps.binary_search(&heap).expect("it is a generator");
        let words = monoid.elements().map(|x| Word::new(monoid.least_position(x).map(letter)));
        let words: Vec<Word> = words.collect();
        let generators = (0..).zip(heaps).map(|(letter, &heap)| (Word::new([letter]), heap as u64));
        let relations = shortened(rewriting_rules(monoid, &words, limits)?, limits)?;
        Ok(Self { generators: generators.collect(), relations, words })
    }
}

fn rewriting_rules(
    monoid: &Monoid,
    words: &[Word],
    limits: &Limits,
) -> Result<Vec<(Word, Word)>, Stop> {
    let is_least: HashSet<&Word> = words.iter().collect();
    let mut rules = Vec::new();
    for (x, word) in monoid.elements().zip(words) {
        limits.check()?;
        // Each word arises once, by its first letter.
        let letters = word.0.first().map_or(usize::MAX, |first| first + 1);
        for (letter, &heap) in monoid.generators.iter().enumerate().take(letters) {
            let longer = word.times(&Word::new([letter]));
            let product: ElementId = monoid.product(x, monoid.map[heap]);
            let is_minimal = |&letter: &usize| {
                longer.over(&Word::new([letter])).is_some_and(|shorter| is_least.contains(&shorter))
            };
            if !is_least.contains(&longer) && longer.0.iter().all(is_minimal) {
                rules.push((longer, words[product.index()].clone()));
            }
        }
    }
    rules.sort_unstable_by(|(a, _), (b, _)| a.0.iter().rev().cmp(b.0.iter().rev()));
    Ok(rules)
}

fn shortened(mut relations: Vec<(Word, Word)>, limits: &Limits) -> Result<Vec<(Word, Word)>, Stop> {
    let most_words = (MOST_TRIES / (1 + 2 * relations.len().pow(2))).min(MOST_WORDS);
    for index in (0..relations.len()).rev().filter(|_| most_words > 0) {
        limits.check()?;
        let relation = relations.remove(index);
        let is_power = relation.0.powers().count() == 1;
        if is_power || !follows(&relation, &relations, most_words) {
            relations.insert(index, relation);
        }
    }
    Ok(relations)
}

/// Whether rewriting both sides meets at one word, before so many words have been rewritten.
fn follows((left, right): &(Word, Word), others: &[(Word, Word)], most_words: usize) -> bool {
    let mut queue = vec![(0, left.clone()), (1, right.clone())];
    let mut reached = [left, right].map(|word| HashSet::<_>::from([word.clone()]));
    for next in 0..most_words {
        let Some((side, word)) = queue.get(next).cloned() else { break };
        for (from, to) in others.iter().flat_map(|(a, b)| [(a, b), (b, a)]) {
            let Some(rewritten) = word.over(from).map(|rest| rest.times(to)) else { continue };
            if reached[1 - side].contains(&rewritten) {
                return true;
            }
            if reached[side].insert(rewritten.clone()) {
                queue.push((side, rewritten));
            }
        }
    }
    false
}

impl Word {
    fn new(letters: impl IntoIterator<Item = usize>) -> Self {
        let mut letters = Vec::from_iter(letters);
        letters.sort_unstable();
        Self(letters)
    }

    /// The generators by their place in [`Presentation::generators`], each with its exponent.
    pub fn powers(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.chunk_by(usize::eq).map(|run| (run[0], run.len()))
    }

    /// The word as GAP and Sage read it: `1` or `a*b^2*c`, with `a1` for `a₁`.
    pub fn to_ascii(&self) -> String {
        let power = |(letter, exponent): (usize, usize)| {
            let round =
                if letter < LETTERS { String::new() } else { (letter / LETTERS).to_string() };
            let exponent = if exponent > 1 { format!("^{exponent}") } else { String::new() };
            format!("{}{round}{exponent}", initial(letter))
        };
        if self.0.is_empty() {
            "1".into()
        } else {
            Vec::from_iter(self.powers().map(power)).join("*")
        }
    }

    fn times(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    /// The word without the letters of another, if it has them all.
    fn over(&self, other: &Self) -> Option<Self> {
        let mut letters = self.0.iter();
        if !other.0.iter().all(|wanted| letters.any(|letter| letter == wanted)) {
            return None;
        }
        let mut wanted = other.0.iter().peekable();
        Some(Self(
            self.0.iter().filter(|letter| wanted.next_if_eq(letter).is_none()).copied().collect(),
        ))
    }
}

fn initial(letter: usize) -> char {
    char::from(b'a' + (letter % LETTERS) as u8)
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let small = |number: usize, digits: &str| -> String {
            let digit = |byte: u8| digits.chars().nth(usize::from(byte - b'0'));
            number.to_string().bytes().filter_map(digit).collect()
        };
        for (letter, exponent) in self.powers() {
            f.write_char(initial(letter))?;
            if letter >= LETTERS {
                f.write_str(&small(letter / LETTERS, "₀₁₂₃₄₅₆₇₈₉"))?;
            }
            if exponent > 1 {
                f.write_str(&small(exponent, "⁰¹²³⁴⁵⁶⁷⁸⁹"))?;
            }
        }
        if self.0.is_empty() { f.write_char('1') } else { Ok(()) }
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
