//! Who wins a sum under misère play.
//!
//! Of a game's rules only its options, splits and symmetries are used: they keep the game tree.

use std::hash::{Hash, Hasher};

use dashu_int::UBig;
use either::Either;
use upstar_base::Stop;
use upstar_games::rules::Method;
use upstar_misere::{Component, Heap, MisereSum};
use upstar_value::Player;

use super::{Engine, FirstPlayerFinding, Part, Signed, Sum};

/// A part of any game, as misère searches take it.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum MiserePart {
    Heap(Heap),
    Game(Signed),
}

/// One table holds the parts of all games, so their rules are hashed too.
impl Hash for MiserePart {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Heap(heap) => heap.hash(state),
            Self::Game(game) => (game.position.rules_key(), game).hash(state),
        }
    }
}

impl MiserePart {
    /// The parts of a position, each as the one that stands for its symmetries.
    pub(crate) fn parts_of(game: &Signed) -> Vec<Self> {
        let parts = game.position.split().map(|part| {
            let (position, is_negative) = part.symmetry();
            let is_negative = is_negative != game.is_negative && !position.is_impartial();
            Self::Game(Signed { position, is_negative })
        });
        parts.collect()
    }
}

impl Component for MiserePart {
    fn options(&self, player: Player) -> impl Iterator<Item = Vec<Self>> {
        match self {
            Self::Heap(heap) => Either::Left(
                heap.options(player).map(|left| left.into_iter().map(Self::Heap).collect()),
            ),
            Self::Game(game) => Either::Right(
                game.position
                    .options(game.role(player))
                    .map(|option| Self::parts_of(&game.at(option))),
            ),
        }
    }

    fn is_impartial(&self) -> bool {
        !matches!(self, Self::Game(game) if !game.position.is_impartial())
    }

    fn size(&self) -> usize {
        match self {
            Self::Heap(heap) => heap.size(),
            Self::Game(game) => game.position.size(),
        }
    }

    fn as_nim_heap(&self) -> Option<UBig> {
        if let Self::Game(game) = self { game.position.as_nim_heap() } else { None }
    }
}

/// None of these may be asked of a sum that [holds a value](Sum::holds_value).
impl Sum {
    /// The one place where misère play of a short sum chooses its method.
    pub(super) fn decide_misere(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        if let Some(game) = self.heap_game(engine)? {
            return self.decide_heap_game(&game, engine);
        }
        if let Some(finding) = self.decide_by_followers(engine)? {
            return Ok(finding);
        }
        let sum = self.misere_sum(engine)?;
        let wins = engine.misere.wins_first(&sum, player, &mut engine.store)?;
        let method = if sum.others.is_empty() { self.method(engine)? } else { Method::Search };
        Ok(FirstPlayerFinding::new(wins, method))
    }

    /// In a subtraction game, a heap of nim-value 0 that has a move has one to nim-value 1
    /// (Ferguson). That satisfies the proviso of misère simplification, so in an impartial sum each
    /// such heap is replaced by the Nim heap of its nim-value.
    pub(crate) fn misere_sum(&self, engine: &mut Engine) -> Result<MisereSum<MiserePart>, Stop> {
        let Engine { store, sequences, .. } = engine;
        let is_impartial = self.is_impartial(store);
        let mut sum = MisereSum { nim_heaps: Vec::new(), others: Vec::new() };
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
                        sum.others
                            .push(MiserePart::Heap(Heap { rules: heaps.rules.clone(), size }));
                    }
                }
                Part::Game(game) => match game.position.as_nim_heap() {
                    Some(heap) => sum.nim_heaps.push(heap),
                    None => {
                        let quicker = game.position.for_search().map(|other| game.at(other));
                        sum.others.extend(MiserePart::parts_of(quicker.as_ref().unwrap_or(game)))
                    }
                },
                Part::Value(_) => unreachable!("misère play takes only positions"),
            }
        }
        Ok(sum)
    }
}
