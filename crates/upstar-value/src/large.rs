//! Large nimbers and multiples of up inside other games, without listing their options.
//!
//! For games `G` and `H`, the `k` with `G + *k >= H` are finitely many or all but finitely many.
//! They follow from the same sets for the options, so all nimbers are compared at once.

use dashu_int::{Sign, UBig};
use upstar_base::Stop;

use super::stars::Stars;
use super::{Compact, Player, Store, Value};

impl Store {
    /// For each player, the `k` for which `g + *k` is at least as good as `h`.
    #[doc(hidden)]
    pub fn stars_as_good(&mut self, g: Value, h: Value) -> Result<[Stars; 2], Stop> {
        if let (Some(g), Some(h)) = (self.as_compact(g), self.as_compact(h)) {
            return Ok(stars_to_win(&g.plus(&h.negative())));
        }
        for (game, is_g) in [(g, true), (h, false)] {
            if let Some(compact) = self.as_number_and_star(game) {
                let number = self.number(compact.number)?;
                let [g, h] = if is_g { [number, h] } else { [g, number] };
                return Ok(self.stars_as_good(g, h)?.map(|stars| stars.plus(&compact.star)));
            }
        }
        if let Some(known) = self.star_sets.get(&[g, h]) {
            return Ok(known.clone());
        }
        let stars = self.descend(|store| {
            let mut refuted = <[Stars; 2]>::default();
            for player in Player::BOTH {
                let in_g =
                    store.options_unless_number(g, !player)?.into_iter().map(|option| (option, h));
                let in_h =
                    store.options_unless_number(h, player)?.into_iter().map(|option| (g, option));
                refuted[player] = store.any_stars_as_good(!player, in_g.chain(in_h))?;
            }
            Ok(allow_for_moves_in_the_nimber(refuted))
        })?;
        self.budget.limits.remember(&mut self.star_sets, [g, h], stars.clone())?;
        Ok(stars)
    }

    /// Whether one of the player's options in a large value is at least as good as `h`.
    pub(super) fn large_has_option_as_good(
        &mut self,
        player: Player,
        large: Value,
        h: Value,
    ) -> Result<bool, Stop> {
        let form = Player::BOTH.map(|side| self.stored_options(h, side).to_vec());
        let options = self.candidate_options(large, player, [&form[0], &form[1]])?;
        self.any_as_good(player, &options, h)
    }

    /// The `k` for which `g + *k` is as good as `h` for the player, in any of the pairs.
    fn any_stars_as_good(
        &mut self,
        player: Player,
        mut pairs: impl Iterator<Item = (Value, Value)>,
    ) -> Result<Stars, Stop> {
        pairs.try_fold(Stars::default(), |all, (g, h)| {
            // The sets may be long, so even those that are known already take time.
            self.spend(all.listed.len() as u64)?;
            Ok(all.union(&self.stars_as_good(g, h)?[player]))
        })
    }

    /// By the number avoidance theorem, nobody need move in a number that is added to another game.
    fn options_unless_number(&mut self, game: Value, player: Player) -> Result<Vec<Value>, Stop> {
        if self.as_number(game).is_some() { Ok(Vec::new()) } else { self.options(game, player) }
    }

    /// Some of the player's options in a large value. If any is at least as good as `form`, which
    /// is not a number, then the simplest such is among these.
    pub(super) fn candidate_options(
        &mut self,
        large: Value,
        player: Player,
        form: [&[Value]; 2],
    ) -> Result<Vec<Value>, Stop> {
        let compact = self.as_compact(large).expect("a large value is compact").clone();
        if !compact.ups.is_zero() {
            return self.options(large, player);
        }
        let number = self.number(compact.number.clone())?;
        let mut refuted = <[Stars; 2]>::default();
        for side in Player::BOTH {
            let pairs = form[side].iter().map(|&option| (number, option));
            refuted[side] = self.any_stars_as_good(!side, pairs)?;
        }
        let star = allow_for_moves_in_the_nimber(refuted)[player].least();
        let star = star.into_iter().filter(|star| *star < compact.star);
        star.map(|star| self.compact(compact.with(0, star))).collect()
    }

    /// The player's options in a large value, less some that a move in `game` dominates in their
    /// sum. In a hot game that is nearly all of them.
    pub(super) fn large_options_in_sum(
        &mut self,
        large: Value,
        player: Player,
        game: Value,
    ) -> Result<Vec<Value>, Stop> {
        let compact = self.as_compact(large).expect("a large value is compact").clone();
        let moves = self.stored_options(game, player).to_vec();
        if compact.ups.is_zero() {
            // The move from *n to *k gains *(n xor k).
            let pairs = moves.into_iter().map(|option| (option, game));
            let dominated = self.any_stars_as_good(player, pairs)?;
            if dominated.all_others {
                let stars = dominated.plus(&compact.star).listed.into_iter();
                let stars = stars.filter(|star| *star < compact.star);
                return stars.map(|star| self.compact(compact.with(0, star))).collect();
            }
        } else if compact.ups.sign() == player.pick(Sign::Negative, Sign::Positive) {
            // The move that takes away one of the opponent's ups gains that and a star.
            let gain =
                Compact { ups: player.pick(1, -1).into(), star: UBig::ONE, ..Compact::default() };
            let gain = self.compact(gain)?;
            let gained = self.add(game, gain)?;
            if self.any_as_good(player, &moves, gained)? {
                return Ok(Vec::new());
            }
        }
        self.options(large, player)
    }
}

/// For each player, the `k` for which the player wins `game + *k` moving second.
fn stars_to_win(game: &Compact) -> [Stars; 2] {
    Player::BOTH.map(|player| {
        let game = player.pick(game.clone(), game.negative());
        let wins = |star: UBig| Compact::default().is_at_most(&game.with(game.ups.clone(), star));
        let (usual, special) = (wins(2u8.into()), [UBig::ZERO, UBig::ONE]);
        let listed = special.into_iter().filter(|star| wins(star.clone()) != usual).collect();
        Stars { listed, all_others: usual }.plus(&game.star)
    })
}

/// For each player, the `k` that are good, given those that the opponent refutes by a move in the
/// games. The opponent also refutes `*k` by moving to a smaller nimber that is good for the opponent.
fn allow_for_moves_in_the_nimber(refuted: [Stars; 2]) -> [Stars; 2] {
    let [left, right] = refuted.map(Stars::complement);
    match (left.least(), right.least()) {
        (Some(a), Some(b)) if a == b => [Stars::only(a), Stars::only(b)],
        (Some(a), Some(b)) if a < b => [left, Stars::default()],
        (_, Some(_)) => [Stars::default(), right],
        (_, None) => [left, right],
    }
}
