//! A sum of positions, with nothing simplified.

use std::sync::Arc;

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_games::rules::{Diagram, Game};
use upstar_misere::Tree;
use upstar_value::{Assignments, Player, Store, Value};

use super::engine::Sequences;
use super::mixed::Signed;
use super::on_table::place;
use super::{Engine, Heaps};
use crate::position::trees::Trees;

/// This many steps take about a tenth of a second.
pub(super) const QUICK_STEPS: u64 = 1_000_000;

/// The parts, in the order written.
#[derive(Clone, Default)]
pub(crate) struct Position(pub(crate) Vec<Part>);

#[derive(Clone)]
pub(crate) enum Part {
    Value(Value),
    Heaps(Heaps),
    Game(Signed),
}

impl Position {
    pub(crate) fn of<G: Game>((game, position): (G, G::Position)) -> Self {
        Part::Game(Signed { placed: place(Arc::new(game), false, position), is_negative: false })
            .into()
    }

    /// The sum of copies of these sums, made within the limits.
    pub(crate) fn copied<'a>(
        sums: impl IntoIterator<Item = &'a Self>,
        store: &mut Store,
    ) -> Result<Self, Stop> {
        let mut parts = Vec::new();
        for sum in sums {
            store.limits().reserve(&mut parts, sum.0.len())?;
            sum.0.iter().try_for_each(|part| store.step().map(|()| parts.push(part.clone())))?;
        }
        Ok(Self(parts))
    }

    pub(crate) fn negate(&mut self, store: &mut Store) -> Result<(), Stop> {
        for part in &mut self.0 {
            match part {
                Part::Value(value) => *value = store.negate(*value)?,
                Part::Heaps(_) => {}
                Part::Game(game) => game.is_negative ^= true,
            }
        }
        Ok(())
    }

    /// The position with either player allowed to make any move, unless it holds a value.
    pub(crate) fn made_impartial(&self) -> Option<Self> {
        let parts = self.0.iter().map(|part| match part {
            Part::Value(_) => None,
            Part::Heaps(_) => Some(part.clone()),
            Part::Game(game) => Some(Part::Game(Signed {
                placed: game.placed.made_impartial(),
                is_negative: false,
            })),
        });
        parts.collect::<Option<_>>().map(Self)
    }

    pub(crate) fn is_impartial(&self, store: &Store) -> bool {
        self.0.iter().all(|part| match part {
            Part::Value(value) => store.as_nimber(*value).is_some(),
            Part::Heaps(_) => true,
            Part::Game(game) => game.placed.is_impartial(),
        })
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
        let (mut position, mut values) = (self.clone(), Vec::new());
        for part in &mut position.0 {
            match part {
                Part::Value(value) => values.push(value),
                Part::Heaps(_) => {}
                Part::Game(game) => game.placed = game.placed.afresh(),
            }
        }
        let (store, copies) =
            engine.store.extract(&Vec::from_iter(values.iter().map(|it| **it)))?;
        values.into_iter().zip(copies).for_each(|(value, copy)| *value = copy);
        let mut fresh = Engine { store, ..Engine::new() };
        // Counts are the same from run to run only on one thread.
        fresh.store.set_limits(engine.store.limits().clone().with_threads(1));
        fresh.sequences.simd = engine.sequences.simd;
        Ok((position, fresh))
    }

    /// Whether the nim-values of all heaps take no time to speak of.
    pub(crate) fn has_quick_heaps(&self, engine: &mut Engine) -> bool {
        self.0.iter().all(|part| !matches!(part, Part::Heaps(heaps) if !heaps.is_quick(engine)))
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
        self.0.iter().any(|part| matches!(part, Part::Value(_)))
    }

    /// Why the position has no value, if it has none. It is then a single part.
    pub(crate) fn why_no_value(&self) -> Option<&'static str> {
        match &self.0[..] {
            [Part::Game(game)] => game.placed.why_no_value(),
            _ => None,
        }
    }

    /// The value of a position that has one.
    pub(crate) fn value(&self, engine: &mut Engine) -> Result<Value, Stop> {
        let rest = self.without_pairs();
        let values = rest.as_ref().map_or(self, |rest| &rest.position).values(engine)?;
        engine.store.sum(values)
    }

    /// The value of each part.
    pub(super) fn values(&self, engine: &mut Engine) -> Result<Vec<Value>, Stop> {
        let Engine { sequences, store, .. } = engine;
        self.with_twins_shared().0.iter().map(|part| part.value(sequences, store)).collect()
    }

    /// The value, unless there is none or it takes longer than a moment.
    pub(crate) fn quick_value(&self, engine: &mut Engine) -> Result<Option<Value>, Stop> {
        if self.why_no_value().is_some() || !self.has_quick_heaps(engine) {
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
                (0, ..) => term,
                (_, Part::Game(_), Some(negative)) => format!(" - {negative}"),
                _ if term.starts_with(['+', '-']) => format!(" + ({term})"),
                _ => format!(" + {term}"),
            };
        }
        Ok(assignments.before(if sum.is_empty() { "0" } else { &sum }))
    }

    /// Drops all that searches have found, and gives the values that the position itself holds.
    pub(crate) fn forget(&mut self) -> Vec<&mut Value> {
        let mut values = Vec::new();
        for part in &mut self.0 {
            match part {
                Part::Value(value) => values.push(value),
                Part::Heaps(_) => {}
                Part::Game(game) => game.placed.forget(),
            }
        }
        values
    }
}

impl Part {
    pub(crate) fn diagram(&self) -> Diagram {
        match self {
            Self::Value(_) => Diagram::Spelling,
            Self::Heaps(heaps) => Diagram::Heaps(heaps.sizes.clone()),
            Self::Game(game) => game.placed.diagram(),
        }
    }

    /// Whether each player makes the other's moves, and that makes a difference.
    pub(crate) fn is_negated(&self) -> bool {
        matches!(self, Self::Game(game) if game.is_negative && !game.placed.is_impartial())
    }

    fn is_live(&self) -> bool {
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
            Self::Game(game) => game.placed.options(game.role(player)).next().is_some(),
        }
    }

    pub(crate) fn value(
        &self,
        sequences: &mut Sequences,
        store: &mut Store,
    ) -> Result<Value, Stop> {
        match self {
            Self::Value(value) => Ok(*value),
            Self::Heaps(heaps) => heaps.nim_sum(sequences, store).and_then(|sum| store.nimber(sum)),
            Self::Game(game) => game.value(store),
        }
    }

    pub(crate) fn spell(&self, store: &mut Store) -> Result<String, Stop> {
        Ok(match self {
            Self::Value(value) => store.print(*value)?,
            Self::Heaps(heaps) => heaps.to_string(),
            Self::Game(game) => match game.placed.spell() {
                // Only a long form starts with assignments, and it is its own negative.
                text if game.is_negative && !text.starts_with('_') => format!("-{text}"),
                text => text,
            },
        })
    }
}

impl From<Tree> for Position {
    fn from(tree: Tree) -> Self {
        match tree {
            Tree::Heap(size) => Part::Heaps(Heaps::nim(size)).into(),
            node => Self::of((Trees, node)),
        }
    }
}

impl From<Part> for Position {
    fn from(part: Part) -> Self {
        Self(vec![part])
    }
}
