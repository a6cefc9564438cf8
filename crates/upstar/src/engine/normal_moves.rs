//! The moves that win a sum under normal play.

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_base::sort::sort_by_key;
use upstar_games::rules::Method;
use upstar_value::{Fate, Player, Stars, Store};

use super::decide::FIRST_TURN;
use super::long_sums::{has_many_regions, option_by_regions};
use super::move_search::MoveSearch;
use super::{Convention, Engine, FirstPlayerFinding, Part, Step, Sum, Worth};

/// A closed form gives a value but no move, so options are tried until their sizes add up to this.
const MOST_TRIED: usize = 20_000_000;
/// How many moves of each part are tried in the first round of the search for a winning move.
const FIRST_MOVES: usize = 128;
/// Above the nim-sum of any two nimbers that are not large.
const SMALL_CHANGES: u8 = 64;

impl Sum {
    /// A winning move, if a finding that the player wins leads to one but does not name it.
    pub(super) fn best_normal_move(
        &self,
        finding: &FirstPlayerFinding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        if let Some(rest) = self.without_pairs() {
            let step = rest.position.best_normal_move(finding, player, engine)?;
            return Ok(step.map(|step| Step { part: rest.places[step.part], ..step }));
        }
        match (&finding.worth, finding.method) {
            (Some(total), _) => {
                // A move in a small part is the cheapest to find.
                let mut parts = self.distinct_parts();
                let size =
                    |&part: &usize| self.0[part].as_game().map_or(0, |game| game.position.size());
                sort_by_key(&mut parts, size);
                let mut steps =
                    parts.into_iter().map(|part| self.move_by_values(part, total, player, engine));
                steps.find_map(Result::transpose).transpose()
            }
            (None, Method::Search) => self.move_by_search(player, engine),
            (None, _) => Ok(None),
        }
    }

    /// A move in this part that wins a sum worth `total`.
    fn move_by_values(
        &self,
        part: usize,
        total: &Worth,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        let store = &mut engine.store;
        let game = match &self.0[part] {
            Part::Heaps(heaps) => {
                return heaps.move_by(part, &total.winning_changes(player, store)?, engine);
            }
            &Part::Value(value) => {
                let option = total.minus(value, store)?.winning_option(value, player, store)?;
                return option.map(|option| Step::in_value(part, option, store)).transpose();
            }
            Part::Game(game) => game,
        };
        let others = match self.0.len() {
            1 => Worth::ZERO,
            _ => total.minus(engine.value_of(game)?, &mut engine.store)?,
        };
        let (position, mover) = (&game.position, game.role(player));
        let is_searched = engine.needed_search(game)?;
        let most = if is_searched { usize::MAX } else { MOST_TRIED / position.size().max(1) };
        let needed = |store: &mut Store| {
            let others = others.value(store)?;
            if game.is_negative { Ok(others) } else { store.negate(others) }
        };
        let mut likely = match engine.store.attempt(FIRST_TURN, needed)? {
            Some(needed) => position.likely_options(mover, needed, &mut engine.store)?,
            None => Vec::new(),
        };
        if is_searched && has_many_regions(game) {
            likely.extend(option_by_regions(game, total, player, engine)?);
        }
        for option in likely.into_iter().chain(position.sensible_options(mover).take(most)) {
            engine.store.limits().check()?;
            let value = engine.value_of(&game.at(option.clone()))?;
            if others.wins_second_with(value, player, &mut engine.store)? {
                return Ok(Some(Step::in_game(part, game, option, player)));
            }
        }
        Ok(None)
    }

    /// A part may have too many moves to list, so each round tries twice as many as the last.
    fn move_by_search(&self, player: Player, engine: &mut Engine) -> Result<Option<Step>, Stop> {
        let mut most = FIRST_MOVES;
        MoveSearch::new(self, Convention::Normal, player).run(|search| {
            for part in self.distinct_parts() {
                let candidates = self.candidates(part, player, most, engine)?;
                search.is_open |= candidates.len() >= most;
                for (index, step) in candidates.into_iter().enumerate() {
                    if search.proves(index, &step, engine)? {
                        return Ok(Some(step));
                    }
                }
            }
            most = most.saturating_mul(2);
            Ok(None)
        })
    }

    /// Up to `most` of the moves in a part that a search can have found. The nim-sum of a sum
    /// that is searched is small, so only small changes to a nimber can matter.
    fn candidates(
        &self,
        part: usize,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        let changes = (1..SMALL_CHANGES).map(UBig::from);
        match &self.0[part] {
            Part::Heaps(heaps) => changes
                .filter_map(|change| heaps.move_by(part, &Stars::only(change), engine).transpose())
                .collect(),
            &Part::Value(value) => {
                let store = &mut engine.store;
                let options = match store.as_number_and_star(value) {
                    Some(number_and_star) => {
                        let stars = changes
                            .map(|change| change ^ &number_and_star.star)
                            .filter(|star| *star < number_and_star.star);
                        stars.map(|star| store.compact(number_and_star.with(0, star))).collect()
                    }
                    None => store.options(value, player),
                };
                options?.into_iter().map(|option| Step::in_value(part, option, store)).collect()
            }
            Part::Game(game) => {
                let limits = engine.store.limits();
                let step =
                    |option| limits.check().map(|()| Step::in_game(part, game, option, player));
                game.position.sensible_options(game.role(player)).take(most).map(step).collect()
            }
        }
    }

    /// The first `most` of the player's winning moves, in the order of [`Self::moves_in`].
    pub(crate) fn winning_moves(
        &self,
        finding: &FirstPlayerFinding,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        if let Some(winning) = Convention::Normal.moves_by_theorem(self, player, most) {
            return Ok(winning);
        }
        let mut winning = Vec::new();
        for (index, part) in self.0.iter().enumerate().take_while(|_| finding.fate == Fate::Win) {
            let most = most - winning.len();
            if let (Part::Heaps(heaps), Some(total)) = (part, &finding.worth) {
                let changes = &total.winning_changes(player, &mut engine.store)?;
                if !changes.all_others {
                    winning.extend(heaps.moves_by(index, changes, most, engine)?);
                    continue;
                }
            }
            let wins =
                |step: &Step, engine: &mut Engine| self.is_won_by(step, finding, player, engine);
            winning.extend(self.try_moves(index, player, most, engine, &wins)?);
        }
        Ok(winning)
    }

    /// Whether the move wins. If the sum's value is known, only the part that changes is looked at.
    fn is_won_by(
        &self,
        step: &Step,
        finding: &FirstPlayerFinding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<bool, Stop> {
        let by_values = |engine: &mut Engine, total: &Worth| {
            let others = total.minus(self.0[step.part].value(engine)?, &mut engine.store)?;
            others.wins_second_with(step.after.value(engine)?, player, &mut engine.store)
        };
        if let Some(total) = &finding.worth
            && let Some(wins) = engine.attempt(FIRST_TURN, |engine| by_values(engine, total))?
        {
            return Ok(wins);
        }
        Convention::Normal.wins_by(self, step, player, engine)
    }
}
