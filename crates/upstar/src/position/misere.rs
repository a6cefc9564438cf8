//! Who wins a sum under misère play, and with which moves.
//!
//! Of a game's rules only its options, splits and symmetries are used: they keep the game tree.

use std::collections::BTreeSet;

use dashu_int::UBig;
use either::Either;

use super::decide::{FIRST_TURN, Finding, GROWTH};
use super::mixed::Signed;
use super::{Convention, Engine, Heaps, Part, Position, Step};
use crate::limits::Stop;
use crate::misere::{Component, Heap, Sum, TALL, Tame};
use crate::rules::Method;
use crate::value::{Fate, Player};

/// A part of any game, as misère searches take it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Heap(Heap),
    Game(Signed),
}

impl Piece {
    /// The parts of a position, each as the one that stands for its symmetries.
    pub(crate) fn parts_of(game: &Signed) -> Vec<Self> {
        let parts = game.placed.split().into_iter().map(|part| {
            let (placed, is_negative) = part.symmetry();
            let is_negative = is_negative != game.is_negative && !placed.is_impartial();
            Self::Game(Signed { placed, is_negative })
        });
        parts.collect()
    }
}

impl Component for Piece {
    fn options(&self, player: Player) -> impl Iterator<Item = Vec<Self>> {
        match self {
            Self::Heap(heap) => Either::Left(
                heap.options(player).map(|left| left.into_iter().map(Self::Heap).collect()),
            ),
            Self::Game(game) => Either::Right(
                game.placed.options(game.role(player)).map(|it| Self::parts_of(&game.at(it))),
            ),
        }
    }

    fn is_impartial(&self) -> bool {
        !matches!(self, Self::Game(game) if !game.placed.is_impartial())
    }

    fn size(&self) -> usize {
        match self {
            Self::Heap(heap) => heap.size(),
            Self::Game(game) => game.placed.size(),
        }
    }

    fn as_nim_heap(&self) -> Option<UBig> {
        if let Self::Game(game) = self { game.placed.as_nim_heap() } else { None }
    }
}

/// None of these may be asked of a sum that [holds a value](Position::holds_value).
impl Position {
    /// The one place where misère play chooses its method.
    pub(super) fn decide_misere(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Finding, Stop> {
        if let [Part::Game(game)] = &self.0[..]
            && let Some(it) = game.placed.decide_misere(game.role(player), &mut engine.store)?
        {
            let option = it.option.map(|option| game.at(option));
            return Ok(Finding { fate: it.fate, method: it.method, worth: None, option });
        }
        if let Some(game) = self.heap_game(engine)? {
            let (wins, method) = self.wins_heap_game(&game, engine)?;
            return Ok(Finding { fate: wins.into(), method, worth: None, option: None });
        }
        let sum = self.misere_sum(engine)?;
        let fate = engine.misere.wins_first(&sum, player, &mut engine.store)?.into();
        let method = if sum.others.is_empty() { self.method(engine) } else { Method::Search };
        Ok(Finding { fate, method, worth: None, option: None })
    }

    /// In a subtraction game, a heap of nim-value 0 that has a move has one to nim-value 1
    /// (Ferguson). That is the proviso, so in an impartial sum each heap equals a Nim heap.
    pub(crate) fn misere_sum(&self, engine: &mut Engine) -> Result<Sum<Piece>, Stop> {
        let Engine { store, sequences, .. } = engine;
        let is_impartial = self.is_impartial(store);
        let mut sum = Sum { nim_heaps: Vec::new(), others: Vec::new() };
        for part in &self.0 {
            store.step()?;
            match part {
                Part::Heaps(heaps)
                    if heaps.rules.is_nim() || is_impartial && heaps.rules.is_subtraction() =>
                {
                    sum.nim_heaps.extend(heaps.nim_values(sequences, store)?);
                }
                Part::Heaps(heaps) => {
                    for size in &heaps.sizes {
                        let size = u32::try_from(size).map_err(|_| Stop::TooLarge)?.into();
                        sum.others.push(Piece::Heap(Heap { rules: heaps.rules.clone(), size }));
                    }
                }
                Part::Game(game) => match game.placed.as_nim_heap() {
                    Some(heap) => sum.nim_heaps.push(heap),
                    None => sum.others.extend(Piece::parts_of(game)),
                },
                Part::Value(_) => unreachable!("misère play takes only positions"),
            }
        }
        Ok(sum)
    }

    /// A move that wins, or else one that draws, if the finding leads to one.
    ///
    /// A search has proved some move, and proving that again is quick. Refuting another may not
    /// be, so the moves take longer and longer turns.
    pub(super) fn best_misere_move(
        &self,
        finding: &Finding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        if let (Some(option), [Part::Game(game)]) = (&finding.option, &self.0[..]) {
            return Ok(Some(Step::in_game(0, game, option.placed.clone(), player)));
        }
        // A game's own theorem may name no move, and leave a search with no hope of one.
        let is_bare = finding.method == Method::Formula && matches!(self.0[..], [Part::Game(_)]);
        if finding.fate != Fate::Win || is_bare {
            return Ok(None);
        }
        let (mut steps, mut refuted) = (FIRST_TURN, BTreeSet::new());
        loop {
            let mut is_done = true;
            for part in 0..self.0.len() {
                let by_rule =
                    engine.attempt(steps, |it| self.moves_by_rule(part, player, 1, it))?;
                match by_rule {
                    Some(Some(mut found)) if !found.is_empty() => return Ok(found.pop()),
                    Some(Some(_)) => continue,
                    Some(None) => {}
                    None => {
                        is_done = false;
                        continue;
                    }
                }
                for (index, step) in self.moves_in(part, player, &mut engine.store)?.enumerate() {
                    engine.store.step()?;
                    if refuted.contains(&(part, index)) {
                        continue;
                    }
                    match engine.attempt(steps, |it| self.wins_by(&step, player, it))? {
                        Some(true) => return Ok(Some(step)),
                        Some(false) => drop(refuted.insert((part, index))),
                        None => is_done = false,
                    }
                }
            }
            if is_done {
                return Ok(None);
            }
            steps = steps.saturating_mul(GROWTH);
        }
    }

    /// The first `most` of the player's winning moves.
    pub(super) fn winning_misere_moves(
        &self,
        finding: &Finding,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        let mut winning = Vec::new();
        for part in (0..self.0.len()).take_while(|_| finding.fate == Fate::Win) {
            if let Some(found) = self.moves_by_rule(part, player, most - winning.len(), engine)? {
                winning.extend(found);
                continue;
            }
            let most = most - winning.len();
            winning.extend(Convention::Misere.try_moves(self, part, player, most, engine)?);
        }
        Ok(winning)
    }

    fn wins_by(&self, step: &Step, player: Player, engine: &mut Engine) -> Result<bool, Stop> {
        Ok(self.after(step).decide_misere(!player, engine)?.fate == Fate::Loss)
    }

    /// Up to `most` winning moves in a part, where they are known without trying each. The one
    /// place where the search for a misère move chooses its method.
    fn moves_by_rule(
        &self,
        part: usize,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Option<Vec<Step>>, Stop> {
        if let Some(game) = self.heap_game(engine)? {
            return self.moves_by_quotient(&game, part, most, engine);
        }
        Ok(match &self.0[part] {
            Part::Game(game) if self.0.len() == 1 => {
                let step = |option| Step::in_game(part, game, option, player);
                let options = game.placed.misere_winning_options(game.role(player));
                options.map(|options| options.into_iter().take(most).map(step).collect())
            }
            Part::Heaps(heaps) if heaps.rules.is_subtraction() => {
                let Some(targets) = self.nim_targets(heaps, engine)? else { return Ok(None) };
                let mut steps = Vec::new();
                for (index, target) in targets.iter().enumerate() {
                    if steps.len() < most {
                        steps.extend(heaps.moves_to(
                            part,
                            index,
                            target,
                            most - steps.len(),
                            engine,
                        )?);
                    }
                }
                Some(steps)
            }
            _ => None,
        })
    }

    /// For each heap of a subtraction game, the nim-value that a winning move gives it.
    fn nim_targets(&self, heaps: &Heaps, engine: &mut Engine) -> Result<Option<Vec<UBig>>, Stop> {
        if !self.is_impartial(&engine.store) {
            return Ok(None);
        }
        let sum = self.misere_sum(engine)?;
        let Engine { misere, store, sequences, .. } = engine;
        let values = heaps.nim_values(sequences, store)?;
        if sum.others.is_empty() {
            let total = Tame::of_heaps(&sum.nim_heaps);
            return Ok(Some(values.iter().map(|it| total.without(it).misere_value()).collect()));
        }
        if !heaps.rules.is_nim() || values.iter().all(|heap| *heap < TALL) {
            return Ok(None);
        }
        let target =
            |heap| Ok(misere.winning_size(&sum, heap, store)?.unwrap_or_else(|| heap.clone()));
        values.iter().map(target).collect::<Result<_, _>>().map(Some)
    }
}
