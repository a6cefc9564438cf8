//! A game as it is, or with either player allowed to make any move.

use std::any::TypeId;
use std::sync::{Arc, OnceLock};

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::sort::sort_by_key;
use upstar_search::{GameNumber, StackIndex};
use upstar_value::Player;

use super::{AnyPosition, AnySerials, Erased, RulesKey};
use crate::rules::{Game, KeyKind, MoveName, PlainRules};

/// What all positions under one set of rules have in common, whatever their type.
pub struct Variant {
    game: TypeId,
    keys: KeyKind,
    /// Whether either player may make any move, though the game's own rules do not allow it. Splits and
    /// symmetries still hold then, but theorems about values do not.
    pub(super) shares_moves: bool,
    pub(super) is_impartial: bool,
    spells_parts: bool,
    shares_codes: bool,
    is_undirected: bool,
    /// A large graph makes a large key, and many questions need none.
    key: OnceLock<RulesKey>,
}

impl Variant {
    pub(super) fn new<G: Game>(game: &G, shares_moves: bool) -> Self {
        Self {
            game: TypeId::of::<G>(),
            keys: G::KEYS,
            shares_moves,
            is_impartial: shares_moves || game.is_impartial(),
            spells_parts: G::SPELLS_PARTS,
            shares_codes: G::SHARES_CODES,
            is_undirected: G::IS_UNDIRECTED,
            key: OnceLock::new(),
        }
    }
}

impl dyn AnyPosition {
    #[inline]
    pub fn is_impartial(&self) -> bool {
        self.variant().is_impartial
    }

    #[inline]
    pub fn shares_moves(&self) -> bool {
        self.variant().shares_moves
    }

    pub fn is_undirected(&self) -> bool {
        self.variant().is_undirected
    }

    pub fn rules_key(&self) -> &RulesKey {
        let Variant { game, keys, shares_moves, key, .. } = self.variant();
        key.get_or_init(|| {
            RulesKey::new(*game, *keys, *shares_moves, |recorder| self.write_parameters(recorder))
        })
    }

    /// The position with either player allowed to make any move.
    pub fn made_impartial(self: &Arc<Self>) -> Erased {
        match self.is_impartial() {
            true => self.clone(),
            false => self.own_made_impartial().unwrap_or_else(|| self.with_shared_moves()),
        }
    }

    /// A position with the same game tree, under rules that are quicker to search.
    pub fn for_search(&self) -> Option<Erased> {
        let stand_in = self.own_for_search()?;
        Some(if self.shares_moves() { stand_in.made_impartial() } else { stand_in })
    }

    pub fn spell(&self) -> String {
        let text = self.own_spell();
        if self.shares_moves() { format!("impartial({text})") } else { text }
    }

    /// The spelling of a part that was split off, if the game has one.
    pub fn spell_part(&self) -> Option<String> {
        self.variant().spells_parts.then(|| self.spell())
    }

    /// What a picture calls the game.
    pub fn title(&self) -> String {
        self.own_title().unwrap_or_else(|| {
            self.own_spell().split('(').next().unwrap_or_default().replace('_', " ")
        })
    }

    pub fn plain_rules(&self) -> Option<PlainRules> {
        match (self.own_plain_rules()?, self.shares_moves()) {
            (rules, false) => Some(rules),
            (PlainRules::Domineering, true) => Some(PlainRules::Cram),
            _ => None,
        }
    }

    pub fn options(&self, player: Player) -> impl Iterator<Item = Erased> {
        let shared = self.shares_moves().then(|| self.own_options(!player));
        self.own_options(player).chain(shared.into_iter().flatten())
    }

    pub fn sensible_options(&self, player: Player) -> Box<dyn Iterator<Item = Erased> + '_> {
        match self.shares_moves() {
            true => Box::new(self.options(player)),
            false => Box::new(self.own_sensible_options(player)),
        }
    }

    pub fn move_order(&self, player: Player) -> i32 {
        self.stack(GameNumber::FIRST, &AnySerials::new(), &[]).move_order(0, player)
    }

    /// The sensible options, in the order in which a search for who wins would try them.
    pub fn ranked_options(&self, player: Player) -> Vec<Erased> {
        let (options, serials) = (Vec::from_iter(self.sensible_options(player)), AnySerials::new());
        let stack = self.stack(GameNumber::FIRST, &serials, &options);
        // The options stand above the position, and `rank_moves` replaces each place by a rank.
        let mut ranks = Vec::from_iter((1..stack.height()).map(|place: StackIndex| place as i32));
        stack.rank_moves(0, player, &mut ranks);
        let mut ranked = Vec::from_iter(ranks.into_iter().zip(options));
        sort_by_key(&mut ranked, |&(rank, _)| rank);
        ranked.into_iter().map(|(_, option)| option).collect()
    }

    /// Each of the player's moves, and the position after it.
    pub fn moves(&self, player: Player) -> impl Iterator<Item = (MoveName, Erased)> {
        self.options_by_mover(player, self.shares_moves())
            .map(|(mover, to)| (self.name_of(&*to, mover), to))
    }

    /// An option for each move of the player, or of either, with those written alike made equal. A move
    /// that is open to both, with the same name and the same result, comes once.
    pub fn written_options(&self, player: Option<Player>) -> impl Iterator<Item = Erased> {
        let first = player.unwrap_or(Player::Left);
        let is_joint = self.shares_moves() || player.is_none() && !self.is_impartial();
        let code = |to: &Erased, mover| self.own_name_move(&**to, mover).code;
        // By their hashes. Equal positions may remember different moves.
        let mut unmatched = HashMap::<u64, SmallVec<[Erased; 1]>>::new();
        self.options_by_mover(first, is_joint).filter_map(move |(mover, to)| {
            let is_same = |other: &Erased| other.is(&*to) && code(other, first) == code(&to, mover);
            if is_joint && mover == first {
                unmatched.entry(to.hash()).or_default().push(to.clone());
            } else if is_joint
                && let Some(alike) = unmatched.get_mut(&to.hash())
                && let Some(same) = alike.iter().position(is_same)
            {
                alike.swap_remove(same);
                return None;
            }
            Some(to.as_written().unwrap_or(to))
        })
    }

    pub fn name_move(&self, to: &dyn AnyPosition, player: Player) -> MoveName {
        let is_own = !self.shares_moves() || self.own_options(player).any(|own| own.is(to));
        self.name_of(to, if is_own { player } else { !player })
    }

    /// As [`Game::read_move`].
    pub fn read_move(&self, code: &str, player: Player) -> Option<Option<Erased>> {
        let own = self.own_read_move(code, player)?;
        Some(if self.shares_moves() { own.or(self.own_read_move(code, !player)?) } else { own })
    }

    /// The player's own options, and then perhaps the opponent's, each with whose it is.
    fn options_by_mover(
        &self,
        player: Player,
        has_both: bool,
    ) -> impl Iterator<Item = (Player, Erased)> {
        let movers = [player, !player].into_iter().take(1 + usize::from(has_both));
        movers.flat_map(|mover| self.own_options(mover).map(move |to| (mover, to)))
    }

    /// The name of one of `mover`'s moves, which says whose it is if the other's could be meant.
    fn name_of(&self, to: &dyn AnyPosition, mover: Player) -> MoveName {
        let mut name = self.own_name_move(to, mover);
        if self.shares_moves() && self.variant().shares_codes {
            name.code += mover.pick("_L", "_R");
            name.words += mover.pick(", as Left", ", as Right");
        }
        name
    }
}
