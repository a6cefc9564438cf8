//! A sum of positions as a flat list, which is the form that the engine works on.

use dashu_int::UBig;
use hashbrown::HashSet;
use upstar_base::{Error, Stop};
use upstar_games::rules::Diagram;
use upstar_games::{FormGame, Leaf, Position, Shape};
use upstar_value::{Assignments, Player, Store, Value};

use super::{Engine, Heaps, Signed};

/// This many steps take about a tenth of a second.
pub(super) const QUICK_STEPS: u64 = 1_000_000;

/// The parts of a [`Position`] in the order written, with nothing simplified.
///
/// It lives for one question, since its values are handles into one engine's store. A part that has
/// [no value](Self::why_no_value) is always the only one.
#[derive(Clone, Default)]
pub(crate) struct Sum(pub(crate) Vec<Part>);

/// One term of a [`Sum`]. A move changes one part, and never its kind.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Value(Value),
    Heaps(Heaps),
    Game(Signed),
}

impl Sum {
    pub(crate) fn of(position: &Position, store: &mut Store) -> Result<Self, Error> {
        Self::unlisted(position, store)?.listed(store)
    }

    /// As [`Self::of`], but a game of the user's own may not have all its options [listed](Self::listed) yet.
    /// It can then only be spelt and drawn.
    pub(crate) fn unlisted(position: &Position, store: &mut Store) -> Result<Self, Stop> {
        Self::flattened(position, false, store)
    }

    /// An unlisted sum of the same value, in which each term whose value is known is that value.
    pub(crate) fn with_known_values(position: &Position, store: &mut Store) -> Result<Self, Stop> {
        Self::flattened(position, true, store)
    }

    /// A few doublings make a sum of any length, so this looks at the limits.
    fn flattened(position: &Position, uses_known: bool, store: &mut Store) -> Result<Self, Stop> {
        let (mut parts, mut waiting) = (Vec::new(), vec![(position, false)]);
        while let Some((term, is_negative)) = waiting.pop() {
            store.step()?;
            store.limits().reserve(&mut parts, 1)?;
            let known = uses_known.then(|| term.known_value().get(store)).flatten();
            let signed = |value, store: &mut Store| {
                if is_negative { store.negate(value) } else { Ok(value) }
            };
            match (known, term.shape()) {
                (Some(value), _) => parts.push(Part::Value(signed(value, store)?)),
                (_, Shape::Sum(terms)) => {
                    waiting.extend(terms.iter().rev().map(|term| (term, is_negative)))
                }
                (_, Shape::Negative(inner)) => waiting.push((inner, !is_negative)),
                (_, Shape::Leaf(Leaf::Value(value))) => {
                    parts.push(Part::Value(signed(store.import(value)?, store)?))
                }
                (_, Shape::Leaf(Leaf::Heaps(rules, sizes))) => {
                    store.spend(sizes.len() as u64)?;
                    parts.push(Part::Heaps(Heaps { rules: rules.clone(), sizes: sizes.clone() }));
                }
                (_, Shape::Leaf(Leaf::Game(game))) => {
                    parts.push(Part::Game(Signed { is_negative, ..game.clone() }))
                }
            }
        }
        Ok(Self(parts))
    }

    /// Each part as a position that outlives the question.
    pub(crate) fn terms(&self, store: &mut Store) -> Result<Vec<Position>, Stop> {
        self.0.iter().map(|part| part.to_position(store)).collect()
    }

    pub(crate) fn to_position(&self, store: &mut Store) -> Result<Position, Stop> {
        Ok(self.terms(store)?.into_iter().sum())
    }

    /// The index of each part that is not a copy of an earlier one, whose moves would fare the same.
    pub(super) fn distinct_parts(&self) -> Vec<usize> {
        if self.0.len() == 1 {
            return vec![0];
        }
        let mut seen = HashSet::new();
        // A position's hash leaves out its rules, and a sum may hold many games.
        let is_new = |&index: &usize| {
            let part = &self.0[index];
            seen.insert((part, part.as_game().map(|game| game.position.rules_key())))
        };
        (0..self.0.len()).filter(is_new).collect()
    }

    /// The parts that are neither values nor heaps.
    pub(crate) fn games(&self) -> impl Iterator<Item = &Signed> {
        self.0.iter().filter_map(Part::as_game)
    }

    /// The parts that are heaps.
    pub(crate) fn heaps(&self) -> impl Iterator<Item = &Heaps> {
        self.0
            .iter()
            .filter_map(|part| if let Part::Heaps(heaps) = part { Some(heaps) } else { None })
    }

    /// Drops the empty heaps of each part and sorts the others, so that equal positions look alike.
    pub(crate) fn sort_heaps(&mut self) {
        for part in &mut self.0 {
            if let Part::Heaps(heaps) = part {
                heaps.sizes.retain(|size| !size.is_zero());
                heaps.sizes.sort_unstable();
            }
        }
    }

    /// The position with either player allowed to make any move, unless it holds a value.
    pub(crate) fn made_impartial(&self) -> Option<Self> {
        let parts = self.0.iter().map(|part| match part {
            Part::Value(_) => None,
            Part::Heaps(_) => Some(part.clone()),
            Part::Game(game) => Some(Part::Game(game.position.made_impartial().into())),
        });
        parts.collect::<Option<_>>().map(Self)
    }

    pub(crate) fn is_impartial(&self, store: &Store) -> bool {
        self.0.iter().all(|part| match part {
            Part::Value(value) => store.as_nimber(*value).is_some(),
            Part::Heaps(_) => true,
            Part::Game(game) => game.position.is_impartial(),
        })
    }

    /// Whether some part has a picture of its own.
    pub(crate) fn has_look(&self) -> bool {
        self.0.iter().any(|part| part.diagram().has_look())
    }

    /// Whether every part is Nim.
    pub(crate) fn is_nim(&self) -> bool {
        self.0.iter().all(|part| matches!(part, Part::Heaps(heaps) if heaps.rules.is_nim()))
    }

    /// Whether either player can move.
    pub(crate) fn has_move(&self) -> bool {
        self.0.iter().any(Part::is_live)
    }

    /// The same game tree without the parts in which nobody can move, but with some part.
    pub(crate) fn without_ended_parts(&self) -> Self {
        let live: Vec<Part> = self.0.iter().filter(|part| part.is_live()).cloned().collect();
        Self(if live.is_empty() { self.0.iter().take(1).cloned().collect() } else { live })
    }

    /// The same position in an engine that has the same limits, and has found nothing yet.
    pub(crate) fn afresh(&self, engine: &Engine) -> Result<(Self, Engine), Stop> {
        let mut position = self.clone();
        for part in &mut position.0 {
            if let Part::Game(game) = part {
                game.position = game.position.afresh();
            }
        }
        let values = Vec::from_iter(position.values_mut().map(|value| *value));
        let (store, copies) = engine.store.extract(&values)?;
        position.values_mut().zip(copies).for_each(|(value, copy)| *value = copy);
        let mut fresh = Engine::new();
        fresh.store = store;
        // Counts are the same from run to run only on one thread.
        fresh.store.set_limits(engine.store.limits().clone().with_threads(1));
        fresh.sequences.simd = engine.sequences.simd;
        Ok((position, fresh))
    }

    /// Whether the nim-values of all heaps take no time to speak of.
    pub(crate) fn has_quick_heaps(&self, engine: &mut Engine) -> bool {
        self.heaps().all(|heaps| heaps.is_quick(engine))
    }

    /// The size of the one Nim heap that is the whole position, empty heaps aside.
    pub(crate) fn as_nim_heap(&self) -> Option<UBig> {
        let [Part::Heaps(heaps)] = &self.0[..] else { return None };
        let mut sizes = heaps.sizes.iter().filter(|size| !size.is_zero());
        let first = sizes.next().cloned().unwrap_or_default();
        (heaps.rules.is_nim() && sizes.next().is_none()).then_some(first)
    }

    /// Whether a part is a value, which has lost the moves that misère play depends on.
    pub(crate) fn holds_value(&self) -> bool {
        self.0.iter().any(|part| matches!(part, Part::Value(_)) || part.is_form())
    }

    /// Why the position has no value, if it has none.
    pub(crate) fn why_no_value(&self) -> Option<&'static str> {
        self.games().find_map(|game| game.position.why_no_value())
    }

    /// The value of a [short](Self::is_short) position.
    pub(crate) fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        let rest = self.without_pairs();
        let values = rest.as_ref().map_or(self, |rest| &rest.position).values(engine)?;
        engine.store.sum(values)
    }

    /// The value of each part.
    pub(super) fn values(&self, engine: &mut Engine) -> Result<Vec<Value>, Stop> {
        self.0.iter().map(|part| part.value(engine)).collect()
    }

    /// The value, unless there is none or it takes longer than a moment.
    pub(crate) fn quick_value(&self, engine: &mut Engine) -> Result<Option<Value>, Stop> {
        if !self.is_short() || !self.has_quick_heaps(engine) {
            return Ok(None);
        }
        engine.attempt(QUICK_STEPS, |engine| self.value(engine))
    }

    /// The position as an expression that reads back.
    pub(crate) fn spell(&self, store: &mut Store) -> Result<String, Stop> {
        let (mut assignments, mut sum) = (Assignments::new("_part", "; "), String::new());
        for (index, part) in self.0.iter().enumerate() {
            let text = part.spell(store)?;
            let term = if self.0.len() > 1 { assignments.term(index, text) } else { text };
            sum += &match (index, part, term.strip_prefix('-')) {
                _ if self.0.len() > 1 && part.is_form() && term.contains('&') => {
                    format!("{}({term})", if index > 0 { " + " } else { "" })
                }
                (0, ..) => term,
                (_, Part::Game(Signed { is_negative: true, .. }), Some(negative)) => {
                    format!(" - {negative}")
                }
                _ if term.starts_with(['+', '-']) => format!(" + ({term})"),
                _ => format!(" + {term}"),
            };
        }
        Ok(assignments.before(if sum.is_empty() { "0" } else { &sum }))
    }

    /// The handles that the sum holds.
    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut Value> {
        self.0
            .iter_mut()
            .filter_map(|part| if let Part::Value(value) = part { Some(value) } else { None })
    }
}

impl Part {
    pub(super) fn as_game(&self) -> Option<&Signed> {
        if let Self::Game(game) = self { Some(game) } else { None }
    }

    pub(crate) fn diagram(&self) -> Diagram {
        match self {
            Self::Value(_) => Diagram::Spelling,
            Self::Heaps(heaps) => Diagram::Heaps(heaps.sizes.clone()),
            Self::Game(game) => game.position.diagram(),
        }
    }

    /// Whether each player makes the other's moves, and that makes a difference.
    pub(crate) fn is_negated(&self) -> bool {
        matches!(self, Self::Game(game) if game.is_negated())
    }

    /// Whether it is a loopy form, or one of the values that such a form leads to.
    fn is_form(&self) -> bool {
        matches!(self, Self::Game(game) if FormGame::holds(&*game.position))
    }

    /// Whether either player can move.
    pub(super) fn is_live(&self) -> bool {
        match self {
            Self::Value(value) => *value != Value::ZERO,
            _ => Player::BOTH.into_iter().any(|player| self.has_move(player)),
        }
    }

    /// Whether the player has a move in a part that is not a value.
    pub(super) fn has_move(&self, player: Player) -> bool {
        match self {
            Self::Value(_) => unreachable!("misère play takes only positions"),
            Self::Heaps(heaps) => heaps.has_move(),
            Self::Game(game) => game.position.options(game.role(player)).next().is_some(),
        }
    }

    pub(crate) fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        let Engine { sequences, store, .. } = engine;
        match self {
            Self::Value(value) => Ok(*value),
            Self::Heaps(heaps) => heaps.nim_sum(sequences, store).and_then(|sum| store.nimber(sum)),
            Self::Game(game) => engine.value_of(game),
        }
    }

    pub(crate) fn to_position(&self, store: &mut Store) -> Result<Position, Stop> {
        store.step()?;
        Ok(Position::from(match self {
            Self::Value(value) => Leaf::Value(store.export(*value)?),
            Self::Heaps(heaps) => Leaf::Heaps(heaps.rules.clone(), heaps.sizes.clone()),
            Self::Game(game) => Leaf::Game(game.clone()),
        }))
    }

    pub(crate) fn spell(&self, store: &mut Store) -> Result<String, Stop> {
        Ok(match self {
            Self::Value(value) => store.print(*value)?,
            Self::Heaps(heaps) => heaps.to_string(),
            Self::Game(game) => match game.position.spell() {
                // `-1over` would be read as -1 plus `over`.
                text if game.is_negative
                    && self.is_form()
                    && !text.chars().all(char::is_alphabetic) =>
                {
                    format!("-({text})")
                }
                // A text that starts with assignments (`_`) takes no minus sign. Only a long
                // impartial form is written so, and it is its own negative.
                text if game.is_negative && !text.starts_with('_') => format!("-{text}"),
                text => text,
            },
        })
    }
}

impl From<Part> for Sum {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}
