//! [`Placed`] for every game: a position, with the rules and the memory that it shares with all
//! that follow from it.

use std::any::Any;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use dashu_int::UBig;
use upstar_base::{Limits, Stop, hash};
use upstar_games::rules::reason::{Claim, Reason};
use upstar_games::rules::{
    Decision, Diagram, Extent, Game, MoveName, PlainRules, Ruleset, Variant,
};
use upstar_value::{Player, Store, Value};

use super::memory::Memory;
use super::placed::{Many, Placed, Shared};

struct OnTable<G: Game> {
    rules: Arc<Variant<G>>,
    /// The positions that the memory itself holds have none, or it would never be dropped.
    memory: Option<Arc<Mutex<Memory>>>,
    position: G::Position,
}

pub(super) fn place<G: Game>(game: Arc<G>, shares_moves: bool, position: G::Position) -> Shared {
    Arc::new(OnTable::new(game, shares_moves, position))
}

/// Places any number of a game's positions, so that what is found of one serves all the others.
pub(crate) fn on_one_table<G: Game>(game: G, first: G::Position) -> impl Fn(G::Position) -> Shared {
    let table = OnTable::new(Arc::new(game), false, first);
    move |position| table.at(position)
}

impl<G: Game> OnTable<G> {
    /// Such a game never shares moves, so its search need not ask at each option.
    const IS_PLAINLY_IMPARTIAL: bool = G::HAS_OWN_NIMBERS && !G::HAS_OWN_SEARCH;

    fn new(game: Arc<G>, shares_moves: bool, position: G::Position) -> Self {
        let (rules, memory) = (Arc::new(Variant { game, shares_moves }), Some(Arc::default()));
        Self { rules, memory, position }
    }

    fn at(&self, position: G::Position) -> Shared {
        Arc::new(Self { rules: self.rules.clone(), memory: self.memory.clone(), position })
    }

    fn decision(
        &self,
        Decision { fate, method, option }: Decision<G::Position>,
    ) -> Decision<Shared> {
        Decision { fate, method, option: option.map(|option| self.at(option)) }
    }

    /// The position as the shared searches take it.
    fn erased(&self) -> Shared {
        Arc::new(Self { rules: self.rules.clone(), memory: None, position: self.position.clone() })
    }

    fn game(&self) -> &G {
        &self.rules.game
    }

    /// The game, unless its theorems are void because all moves are shared.
    fn own_game(&self) -> Option<&G> {
        (!self.rules.shares_moves).then(|| self.game())
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        let memory = self.memory.as_ref().expect("a search starts no other");
        memory.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn search<T>(&self, store: &mut Store, search: impl FnOnce(&mut Memory, &mut Store) -> T) -> T {
        let (mut memory, nodes) = (self.memory(), store.nodes());
        let result = search(&mut memory, store);
        memory.has_been_searched |= store.nodes() > nodes;
        result
    }
}

impl<G: Game> Placed for OnTable<G> {
    fn spell(&self) -> String {
        let text = self.game().spell(&self.position);
        if self.rules.shares_moves { format!("impartial({text})") } else { text }
    }

    fn spell_part(&self) -> Option<String> {
        G::SPELLS_PARTS.then(|| self.spell())
    }

    fn reasons(&self, claim: Claim, limits: &Limits) -> Result<Vec<Reason>, Stop> {
        self.own_game().map_or(Ok(Vec::new()), |game| game.reasons(&self.position, claim, limits))
    }

    fn title(&self) -> String {
        self.game().title(&self.position)
    }

    fn shares_moves(&self) -> bool {
        self.rules.shares_moves
    }

    fn diagram(&self) -> Diagram {
        self.game().diagram(&self.position)
    }

    fn as_nim_heap(&self) -> Option<UBig> {
        self.game().as_nim_heap(&self.position)
    }

    fn extent(&self) -> Extent {
        self.game().extent(&self.position)
    }

    fn plain_rules(&self) -> Option<PlainRules> {
        match (self.game().plain_rules()?, self.rules.shares_moves) {
            (rules, false) => Some(rules),
            (PlainRules::Domineering, true) => Some(PlainRules::Cram),
            _ => None,
        }
    }

    fn plain_text(&self) -> String {
        self.game().plain_text(&self.position)
    }

    fn moves(&self, player: Player) -> Many<'_, (MoveName, Shared)> {
        many(self.rules.movers(player).flat_map(move |mover| {
            let options = self.game().options(&self.position, mover).into_iter();
            options.map(move |to| (self.rules.name_move(&self.position, &to, mover), self.at(to)))
        }))
    }

    fn name_move(&self, to: &dyn Placed, player: Player) -> MoveName {
        let to = &(to as &dyn Any).downcast_ref::<Self>().expect("it is an option").position;
        let is_own = || self.game().options(&self.position, player).into_iter().any(|it| it == *to);
        let mover = if self.own_game().is_some() || is_own() { player } else { !player };
        self.rules.name_move(&self.position, to, mover)
    }

    fn read_move(&self, code: &str, player: Player) -> Option<Option<Shared>> {
        let read = |mover| self.game().read_move(&self.position, code, mover);
        let options: Option<Vec<_>> = self.rules.movers(player).map(read).collect();
        Some(options?.into_iter().flatten().next().map(|option| self.at(option)))
    }

    fn is_undirected(&self) -> bool {
        G::IS_UNDIRECTED
    }

    fn why_no_value(&self) -> Option<&'static str> {
        self.own_game()?.why_no_value(&self.position)
    }

    fn ending(&self) -> Option<&'static str> {
        self.own_game()?.ending()
    }

    fn decide(&self, player: Player, store: &mut Store) -> Result<Option<Decision<Shared>>, Stop> {
        let Some(game) = self.own_game() else { return Ok(None) };
        Ok(game.decide(&self.position, player, store)?.map(|it| self.decision(it)))
    }

    fn likely_options(
        &self,
        player: Player,
        needed: Value,
        store: &mut Store,
    ) -> Result<Vec<Shared>, Stop> {
        let Some(game) = self.own_game() else { return Ok(Vec::new()) };
        let options = game.likely_options(&self.position, player, needed, store)?;
        Ok(options.into_iter().map(|option| self.at(option)).collect())
    }

    fn winning_options(&self, player: Player) -> Option<Vec<Shared>> {
        let options = self.own_game()?.winning_options(&self.position, player)?;
        Some(options.into_iter().map(|option| self.at(option)).collect())
    }

    fn decide_misere(
        &self,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Decision<Shared>>, Stop> {
        let Some(game) = self.own_game() else { return Ok(None) };
        Ok(game.decide_misere(&self.position, player, store)?.map(|it| self.decision(it)))
    }

    fn misere_winning_options(&self, player: Player) -> Option<Vec<Shared>> {
        let options = self.own_game()?.misere_winning_options(&self.position, player)?;
        Some(options.into_iter().map(|option| self.at(option)).collect())
    }

    fn made_impartial(&self) -> Shared {
        if self.is_impartial() {
            return self.at(self.position.clone());
        }
        match self.game().made_impartial(&self.position) {
            Some((game, position)) => place(Arc::new(game), false, position),
            None => place(self.rules.game.clone(), true, self.position.clone()),
        }
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn options(&self, player: Player) -> Many<'_, Shared> {
        many(self.rules.options(&self.position, player).into_iter().map(|it| self.at(it)))
    }

    fn written_options(&self, player: Option<Player>) -> Many<'_, Shared> {
        let options = self.rules.each_move_once(&self.position, player);
        many(options.map(|option| self.at(self.game().as_written(option))))
    }

    fn sensible_options(&self, player: Player) -> Many<'_, Shared> {
        let options = self.rules.sensible_options(&self.position, player);
        many(options.into_iter().map(|option| self.at(option)))
    }

    fn split(&self) -> Many<'_, Shared> {
        many(self.game().split(self.position.clone()).into_iter().map(|part| self.at(part)))
    }

    fn symmetry(&self) -> (Shared, bool) {
        let (part, is_negative) = self.game().symmetry(self.position.clone()).into_parts();
        (self.at(part), is_negative && !self.is_impartial())
    }

    fn size(&self) -> usize {
        self.game().size(&self.position)
    }

    fn closed_form(&self, store: &mut Store) -> Result<Option<Value>, Stop> {
        self.rules.closed_form(&self.position, store)
    }

    fn promise(&self, player: Player) -> i32 {
        self.rules.promise(&self.position, player)
    }

    fn bounds(&self, player: Player) -> Vec<Vec<Shared>> {
        let bounds = self.rules.bounds(&self.position, player).into_iter();
        bounds.map(|sum| sum.into_iter().map(|it| self.at(it)).collect()).collect()
    }

    fn layers(&self, player: Player) -> usize {
        self.rules.layers(&self.position, player)
    }

    fn cut(&self, player: Player, layers: Range<usize>) -> Shared {
        self.at(self.rules.cut(&self.position, player, layers))
    }

    fn lead(&self, player: Player) -> Option<i32> {
        self.rules.lead(&self.position, player)
    }

    fn hash(&self) -> u64 {
        hash(&self.position)
    }

    fn is(&self, other: &dyn Placed) -> bool {
        let other = (other as &dyn Any).downcast_ref::<Self>();
        other.is_some_and(|it| Arc::ptr_eq(&it.rules, &self.rules) && it.position == self.position)
    }

    fn value(&self, store: &mut Store) -> Result<Value, Stop> {
        let (rules, position) = (&*self.rules, self.position.clone());
        self.search(store, |memory, store| {
            if Self::IS_PLAINLY_IMPARTIAL {
                memory.own().impartial_value(self.game(), position, store)
            } else if G::HAS_OWN_NIMBERS && rules.is_impartial() {
                memory.own().impartial_value(rules, position, store)
            } else if G::HAS_OWN_SEARCH && !rules.is_impartial() {
                memory.own().partizan_value(rules, position, store)
            } else {
                memory.shared_value(self.erased(), store)
            }
        })
    }

    fn wins_first(&self, plus: Value, player: Player, store: &mut Store) -> Result<bool, Stop> {
        let (rules, sum) = (&*self.rules, (vec![self.position.clone()], plus));
        self.search(store, |memory, store| {
            if Self::IS_PLAINLY_IMPARTIAL {
                memory.own().wins_impartial(self.game(), sum, player, store)
            } else if G::HAS_OWN_NIMBERS && rules.is_impartial() {
                memory.own().wins_impartial(rules, sum, player, store)
            } else if G::HAS_OWN_SEARCH && !rules.is_impartial() {
                memory.own().wins_partizan(rules, sum, player, store)
            } else {
                memory.wins_shared(self.erased(), plus, player, store)
            }
        })
    }

    fn has_been_searched(&self) -> bool {
        self.memory().has_been_searched
    }

    fn afresh(&self) -> Shared {
        let game = self.game().afresh().map_or_else(|| self.rules.game.clone(), Arc::new);
        place(game, self.rules.shares_moves, self.position.clone())
    }

    fn forget(&self) {
        self.memory().forget();
    }
}

fn many<'a, T>(mut items: impl Iterator<Item = T> + 'a) -> Many<'a, T> {
    std::iter::from_fn(Box::new(move || items.next()))
}
