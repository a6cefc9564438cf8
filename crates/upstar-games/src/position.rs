//! A position of any game, or a sum of them.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::{fmt, iter, ops};

use dashu_int::UBig;
use upstar_base::Error;
use upstar_heap::HeapRules;
use upstar_value::{OwnedValue, Remembered};

use crate::any::{Erased, Eraser, Signed};
use crate::rules::Game;

/// A position of any game, a value, or a sum of those, with all its moves and nothing simplified.
///
/// [`games`](crate::games) makes the built-in ones, and [`OwnGame`](crate::OwnGame) those of your own rules. A
/// position never changes and belongs to no engine, so any engine and any thread may be asked
/// about it. To clone, add or negate one takes constant time, since a sum shares its terms.
///
/// `==` asks whether two sums have the same parts in the same order. It ignores what play does not
/// depend on, such as the names of vertices or a margin of blocked cells at a board's lower right. For
/// equality as games, compare their values.
///
/// ```
/// use upstar::{Engine, Position, games};
///
/// let sum: Position = (1..=3u8).map(|heap| games::nim([heap])).sum();
/// let difference = &sum - &games::cutcake([[2u8, 4]])?;
/// let mut engine = Engine::new();
/// assert_eq!(engine.spell(&difference)?, "nim(1) + nim(2) + nim(3) - cutcake(2, 4)");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone)]
pub struct Position(Arc<Expression>);

struct Expression {
    shape: Shape,
    /// So that a sum which grows term by term is not added up from its start each time.
    value: Remembered,
}

/// What a position is at its top level.
pub enum Shape {
    Leaf(Leaf),
    Sum(Vec<Position>),
    Negative(Position),
}

/// A term that is no sum.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Leaf {
    Value(OwnedValue),
    Heaps(HeapRules, Vec<UBig>),
    Game(Signed),
}

impl Position {
    /// The sum of the terms, unless one of several has no value, as in Hex. `+`
    /// makes such a sum too, and an engine then refuses it.
    pub fn checked_sum(terms: Vec<Self>) -> Result<Self, Error> {
        let reason = terms.iter().filter(|_| terms.len() > 1).find_map(Self::why_no_value);
        reason.map_or_else(|| Ok(terms.into_iter().sum()), |reason| Err(no_value(reason)))
    }
}

pub fn no_value(reason: &str) -> Error {
    Error::new(format!("this position has no value, and cannot be part of a sum: {reason}"))
        .with_help("ask for `outcome` of it alone, or `solve` it")
}

#[doc(hidden)]
impl Position {
    pub fn new(shape: Shape) -> Self {
        Self(Arc::new(Expression { shape, value: Remembered::default() }))
    }

    /// It compiles all the searches of a game, so no other crate should have to do that again.
    #[inline(never)]
    pub fn of<G: Game>((game, position): (G, G::Position)) -> Self {
        Eraser::new(game).erase(position).into()
    }

    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    pub fn known_value(&self) -> &Remembered {
        &self.0.value
    }

    /// The terms that are no sums in the order written, each with whether it is subtracted.
    pub fn leaves(&self) -> impl Iterator<Item = (&Leaf, bool)> {
        let mut waiting = vec![(self, false)];
        iter::from_fn(move || {
            loop {
                let (term, is_negative) = waiting.pop()?;
                match term.shape() {
                    Shape::Sum(terms) => {
                        waiting.extend(terms.iter().rev().map(|term| (term, is_negative)))
                    }
                    Shape::Negative(inner) => waiting.push((inner, !is_negative)),
                    Shape::Leaf(heaps @ Leaf::Heaps(..)) => return Some((heaps, false)),
                    Shape::Leaf(leaf) => return Some((leaf, is_negative)),
                }
            }
        })
    }

    /// Why a lone position has no value, and cannot be part of a sum, if that is so.
    pub fn why_no_value(&self) -> Option<&'static str> {
        match self.shape() {
            Shape::Leaf(Leaf::Game(game)) => game.position.why_no_value(),
            Shape::Negative(inner) => inner.why_no_value(),
            _ => None,
        }
    }
}

#[doc(hidden)]
impl From<Leaf> for Position {
    /// A game's sign goes outside its leaf, so that equal positions have equal leaves.
    fn from(leaf: Leaf) -> Self {
        match leaf {
            Leaf::Game(Signed { position, is_negative: true }) => -Self::from(position),
            _ => Self::new(Shape::Leaf(leaf)),
        }
    }
}

#[doc(hidden)]
impl From<Erased> for Position {
    fn from(position: Erased) -> Self {
        Leaf::Game(position.into()).into()
    }
}

/// The value as a position, whose moves are those of its canonical form.
impl From<OwnedValue> for Position {
    fn from(value: OwnedValue) -> Self {
        Leaf::Value(value).into()
    }
}

impl iter::Sum for Position {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        <[Self; 1]>::try_from(Vec::from_iter(terms))
            .map_or_else(|terms| Self::new(Shape::Sum(terms)), |[only]| only)
    }
}

impl ops::Neg for &Position {
    type Output = Position;

    fn neg(self) -> Position {
        match self.shape() {
            Shape::Negative(inner) => inner.clone(),
            _ => Position::new(Shape::Negative(self.clone())),
        }
    }
}

impl ops::Neg for Position {
    type Output = Self;

    fn neg(self) -> Self {
        -&self
    }
}

macro_rules! add_and_subtract {
    ($($operand:ty),*) => {$(
        impl ops::Add for $operand {
            type Output = Position;

            fn add(self, other: Self) -> Position {
                Position::new(Shape::Sum(vec![self.clone(), other.clone()]))
            }
        }

        impl ops::Sub for $operand {
            type Output = Position;

            fn sub(self, other: Self) -> Position {
                Position::new(Shape::Sum(vec![self.clone(), -other]))
            }
        }
    )*};
}
add_and_subtract!(Position, &Position);

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.leaves().eq(other.leaves())
    }
}

impl Eq for Position {}

/// Only caches change inside a position, and each in one step.
impl std::panic::UnwindSafe for Position {}
impl std::panic::RefUnwindSafe for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.leaves().for_each(|leaf| leaf.hash(state));
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = self.leaves().map(|(leaf, is_negative)| {
            let sign = if is_negative { "-" } else { "" };
            match leaf {
                Leaf::Value(_) => format!("{sign}a value"),
                Leaf::Heaps(rules, sizes) => format!("heaps {sizes:?} of {rules}"),
                Leaf::Game(game) => format!("{sign}{}", game.position.spell()),
            }
        });
        f.debug_list().entries(terms).finish()
    }
}

/// Term by term, since a sum that has grown line by line is deeper than the stack.
impl Drop for Expression {
    fn drop(&mut self) {
        let mut waiting = Vec::new();
        self.give_up_terms(&mut waiting);
        while let Some(Position(term)) = waiting.pop() {
            Arc::into_inner(term).into_iter().for_each(|mut term| term.give_up_terms(&mut waiting));
        }
    }
}

impl Expression {
    fn give_up_terms(&mut self, terms: &mut Vec<Position>) {
        match std::mem::replace(&mut self.shape, Shape::Sum(Vec::new())) {
            Shape::Sum(mut own) => terms.append(&mut own),
            Shape::Negative(inner) => terms.push(inner),
            Shape::Leaf(_) => {}
        }
    }
}
