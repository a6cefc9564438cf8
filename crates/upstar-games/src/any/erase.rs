//! [`AnyPosition`] for every game.

use std::any::{Any, TypeId};
use std::hash::Hash;
use std::sync::{Arc, OnceLock};

use dashu_int::UBig;
use upstar_base::{Limits, Stop, hash};
use upstar_loopy::FollowerGraph;
use upstar_search::{GameNumber, PositionStack};
use upstar_value::{Player, Store, Value};

use super::{AnyPosition, AnySerials, Erased, Many, Notation, RulesKey, Searchable, Theorems};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{Decision, Diagram, Extent, Game, MoveName, PlainRules, Ruleset, Variant};
use crate::search::{Positions, Serials};

/// Erases the type of any number of positions of one game. They share its rules.
pub struct Eraser<G>(Arc<KeyedRules<G>>);

struct KeyedRules<G> {
    variant: Variant<G>,
    /// A large graph makes a large key, and many questions need none.
    key: OnceLock<RulesKey>,
}

struct Concrete<G: Game> {
    rules: Arc<KeyedRules<G>>,
    position: G::Position,
}

impl<G: Game> Eraser<G> {
    pub fn new(game: G) -> Self {
        Self::of_variant(Arc::new(game), false)
    }

    pub fn erase(&self, position: G::Position) -> Erased {
        Arc::new(Concrete { rules: self.0.clone(), position })
    }

    /// The game and the position, if the position is one of this type of game.
    pub fn recover(position: &dyn AnyPosition) -> Option<(&G, &G::Position)> {
        let concrete = (position as &dyn Any).downcast_ref::<Concrete<G>>()?;
        Some((concrete.game(), &concrete.position))
    }

    fn of_variant(game: Arc<G>, shares_moves: bool) -> Self {
        Self(Arc::new(KeyedRules { variant: Variant { game, shares_moves }, key: OnceLock::new() }))
    }
}

impl<G: Game> Concrete<G> {
    fn at(&self, position: G::Position) -> Erased {
        Arc::new(Self { rules: self.rules.clone(), position })
    }

    fn all_at(&self, positions: Vec<G::Position>) -> Vec<Erased> {
        positions.into_iter().map(|position| self.at(position)).collect()
    }

    fn game(&self) -> &G {
        &self.rules.variant.game
    }

    /// The game, unless its theorems are void because all moves are shared.
    fn own_game(&self) -> Option<&G> {
        (!self.shares_moves()).then(|| self.game())
    }
}

impl<G: Game> AnyPosition for Concrete<G> {
    fn made_impartial(&self) -> Erased {
        if self.is_impartial() {
            return self.at(self.position.clone());
        }
        match self.game().made_impartial(&self.position) {
            Some((game, position)) => Eraser::new(game).erase(position),
            None => Eraser::of_variant(self.rules.variant.game.clone(), true)
                .erase(self.position.clone()),
        }
    }

    fn afresh(&self) -> Erased {
        let game = self.game().afresh().map_or_else(|| self.rules.variant.game.clone(), Arc::new);
        Eraser::of_variant(game, self.shares_moves()).erase(self.position.clone())
    }
}

impl<G: Game> Notation for Concrete<G> {
    fn spell(&self) -> String {
        let text = self.game().spell(&self.position);
        if self.rules.variant.shares_moves { format!("impartial({text})") } else { text }
    }

    fn spell_part(&self) -> Option<String> {
        G::SPELLS_PARTS.then(|| self.spell())
    }

    fn title(&self) -> String {
        self.game().title(&self.position)
    }

    fn shares_moves(&self) -> bool {
        self.rules.variant.shares_moves
    }

    fn diagram(&self) -> Diagram {
        self.game().diagram(&self.position)
    }

    fn extent(&self) -> Extent {
        self.game().extent(&self.position)
    }

    fn plain_rules(&self) -> Option<PlainRules> {
        match (self.game().plain_rules()?, self.rules.variant.shares_moves) {
            (rules, false) => Some(rules),
            (PlainRules::Domineering, true) => Some(PlainRules::Cram),
            _ => None,
        }
    }

    fn plain_text(&self) -> String {
        self.game().plain_text(&self.position)
    }

    fn moves(&self, player: Player) -> Many<'_, (MoveName, Erased)> {
        many(self.rules.variant.movers(player).flat_map(move |mover| {
            let options = self.game().options(&self.position, mover).into_iter();
            options.map(move |to| {
                (self.rules.variant.name_move(&self.position, &to, mover), self.at(to))
            })
        }))
    }

    fn written_options(&self, player: Option<Player>) -> Many<'_, Erased> {
        let options = self.rules.variant.each_move_once(&self.position, player);
        many(options.map(|option| self.at(self.game().as_written(option))))
    }

    fn name_move(&self, to: &dyn AnyPosition, player: Player) -> MoveName {
        let to = &(to as &dyn Any).downcast_ref::<Self>().expect("it is an option").position;
        let is_own =
            || self.game().options(&self.position, player).into_iter().any(|own| own == *to);
        let mover = if self.own_game().is_some() || is_own() { player } else { !player };
        self.rules.variant.name_move(&self.position, to, mover)
    }

    fn read_move(&self, code: &str, player: Player) -> Option<Option<Erased>> {
        let read = |mover| self.game().read_move(&self.position, code, mover);
        let options: Option<Vec<_>> = self.rules.variant.movers(player).map(read).collect();
        Some(options?.into_iter().flatten().next().map(|option| self.at(option)))
    }

    fn is_undirected(&self) -> bool {
        G::IS_UNDIRECTED
    }

    fn ending(&self) -> Option<&'static str> {
        self.own_game()?.ending()
    }
}

impl<G: Game> Theorems for Concrete<G> {
    fn why_no_value(&self) -> Option<&'static str> {
        self.own_game()?.why_no_value(&self.position)
    }

    fn may_loop(&self) -> bool {
        self.game().may_loop(&self.position)
    }

    fn follower_graph(&self, store: &mut Store) -> Option<Result<FollowerGraph, Stop>> {
        self.own_game()?.follower_graph(&self.position, store)
    }

    fn as_nim_heap(&self) -> Option<UBig> {
        self.game().as_nim_heap(&self.position)
    }

    fn closed_form(&self, store: &mut Store) -> Result<Option<Value>, Stop> {
        self.rules.variant.closed_form(&self.position, store)
    }

    fn decide(
        &self,
        player: Player,
        is_misere: bool,
        store: &mut Store,
    ) -> Result<Option<Decision<Erased>>, Stop> {
        let Some(game) = self.own_game() else { return Ok(None) };
        let decide = if is_misere { G::decide_misere } else { G::decide };
        Ok(decide(game, &self.position, player, store)?.map(|Decision { fate, method, option }| {
            Decision { fate, method, option: option.map(|option| self.at(option)) }
        }))
    }

    fn winning_options(&self, player: Player, is_misere: bool) -> Option<Vec<Erased>> {
        let list = if is_misere { G::misere_winning_options } else { G::winning_options };
        Some(self.all_at(list(self.own_game()?, &self.position, player)?))
    }

    fn likely_options(
        &self,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<Erased>, Stop> {
        let Some(game) = self.own_game() else { return Ok(Vec::new()) };
        let options = game.likely_options(&self.position, player, needed, store)?;
        Ok(self.all_at(options))
    }

    fn reasons(&self, claim: Claim, limits: &Limits) -> Result<Vec<Reason>, Stop> {
        self.own_game().map_or(Ok(Vec::new()), |game| game.reasons(&self.position, claim, limits))
    }
}

impl<G: Game> Searchable for Concrete<G> {
    fn is_impartial(&self) -> bool {
        self.rules.variant.is_impartial()
    }

    fn options(&self, player: Player) -> Many<'_, Erased> {
        many(self.rules.variant.options(&self.position, player).into_iter().map(|to| self.at(to)))
    }

    fn sensible_options(&self, player: Player) -> Many<'_, Erased> {
        let options = self.rules.variant.sensible_options(&self.position, player);
        many(options.into_iter().map(|option| self.at(option)))
    }

    fn split(&self) -> Many<'_, Erased> {
        many(self.game().split(self.position.clone()).into_iter().map(|part| self.at(part)))
    }

    fn symmetry(&self) -> (Erased, bool) {
        let (part, is_negative) = self.game().symmetry(self.position.clone()).into_parts();
        (self.at(part), is_negative && !self.is_impartial())
    }

    fn size(&self) -> usize {
        self.game().size(&self.position)
    }

    fn move_order(&self, player: Player) -> i32 {
        self.rules.variant.move_order(&self.position, player)
    }

    fn ranked_options(&self, player: Player) -> Vec<Erased> {
        let options = Vec::from_iter(self.rules.variant.sensible_options(&self.position, player));
        let ranks = options.iter().map(self.rules.variant.move_ranks(&self.position, player));
        in_order(ranks.collect(), self.all_at(options))
    }

    fn hash(&self) -> u64 {
        hash(&self.position)
    }

    fn rules_key(&self) -> &RulesKey {
        self.rules.key.get_or_init(|| {
            let parameters = (self.shares_moves(), self.game().parameters());
            RulesKey::new(TypeId::of::<G>(), G::KEYS, &|recorder| parameters.hash(recorder))
        })
    }

    fn is(&self, other: &dyn AnyPosition) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| {
            other.position == self.position
                && (Arc::ptr_eq(&other.rules, &self.rules) || other.rules_key() == self.rules_key())
        })
    }

    fn for_search(&self) -> Option<Erased> {
        let other = self.game().for_search(&self.position)?;
        Some(if self.shares_moves() { other.made_impartial() } else { other })
    }

    fn stack<'a>(
        &'a self,
        game: GameNumber,
        serials: &'a AnySerials,
    ) -> Box<dyn PositionStack + 'a> {
        let serials = serials.get_or_init(|| Box::<Serials<G::Position>>::default());
        let serials = serials.downcast_ref().expect("they serve one ruleset");
        Box::new(Positions::new(&self.rules.variant, game, serials, self.position.clone()))
    }
}

fn in_order(ranks: Vec<i32>, options: Vec<Erased>) -> Vec<Erased> {
    let mut ranked = Vec::from_iter(ranks.into_iter().zip(options));
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, option)| option).collect()
}

fn many<'a, T>(mut items: impl Iterator<Item = T> + 'a) -> Many<'a, T> {
    std::iter::from_fn(Box::new(move || items.next()))
}
