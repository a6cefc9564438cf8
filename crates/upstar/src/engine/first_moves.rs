//! The first moves of a search that is shared out among machines.

use hashbrown::HashSet;
use upstar_base::Stop;
use upstar_base::sort::sort_by_key;
use upstar_value::Player;

use super::{Engine, Erased, Move, Part, Signed, Step, Sum};

/// A position with more moves than this is not worth sharing out by them.
const MOST_MOVES: usize = 2_000;

impl Sum {
    /// Enough of the player's moves to tell whether she wins under normal play, unless they are too
    /// many or do not tell. In a single game the most promising come first, and of those that lead
    /// to images of each other only one.
    pub(crate) fn opening_moves(
        &self,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let mut steps = Vec::new();
        for part in self.distinct_parts() {
            steps.extend(self.try_moves(part, player, MOST_MOVES + 1, engine, &|_, _| Ok(true))?);
            if steps.len() > MOST_MOVES || !self.is_short() {
                return Ok(None);
            }
        }
        if let [Part::Game(game)] = &self.0[..] {
            let mut options = game.position.ranked_options(game.role(player));
            let mut seen = HashSet::new();
            options.retain(|option| seen.insert(representatives(option)));
            steps =
                options.into_iter().map(|option| Step::in_game(0, game, option, player)).collect();
        }
        let terms = self.terms(&mut engine.store)?;
        steps.iter().map(|step| self.present(step, &terms, &mut engine.store).map(Some)).collect()
    }
}

/// The parts of a position, each as the one that stands for its symmetries, in a fixed order.
fn representatives(position: &Erased) -> Vec<Signed> {
    let representative = |part: Erased| {
        let (position, is_negative) = part.symmetry();
        Signed { position, is_negative }
    };
    let mut parts = Vec::from_iter(position.split().map(representative));
    sort_by_key(&mut parts, |part| (part.position.hash(), part.is_negative));
    parts
}
