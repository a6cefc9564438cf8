//! From typed text to a move.

use upstar_base::{Error, Limits};
use upstar_games::rules::read_count;

use super::gesture::relocated;
use super::{Choice, Match};
use crate::engine::{Heaps, Part, Step};

/// A move is sought among this many of a part's, since a list may be all but endless.
const MOST_SOUGHT: usize = 1_000_000;

impl Match {
    /// The move with this [code](Choice::code), in any letter case. The number of the part may be
    /// left out if no other part has such a move.
    ///
    /// In a heap of any size, `7>2+3` leaves heaps of 2 and 3, and `1e9-2` takes 2 from a billion.
    pub fn find(&mut self, typed: &str, limits: &Limits) -> Result<Choice, Error> {
        self.engine.store.set_limits(limits.clone());
        let (joined, count) = (typed.split_whitespace().collect::<String>(), self.position.0.len());
        let numbered = joined.split_once(':').and_then(|(number, code)| {
            let number = number.parse().ok().filter(|n| count > 1 && (1..=count).contains(n))?;
            Some((number - 1..number, code))
        });
        let (parts, code) = numbered.unwrap_or((0..count, &joined));
        let typed = typed.trim();
        let found = parts.filter_map(|part| self.find_in(part, code).transpose());
        match &found.take(2).collect::<Result<Vec<_>, _>>()?[..] {
            [step] => Ok(self.choice(step.clone())),
            [] => Err(self.no_such_move(typed)),
            [first, ..] => Err(Error::new(format!("several parts have the move `{typed}`"))
                .with_help(format!("name the part, as in `{}`", self.choice(first.clone()).code))),
        }
    }

    fn no_such_move(&mut self, typed: &str) -> Error {
        let error = Error::new(format!("{} has no move `{typed}`", self.turn));
        match self.some_steps(1, &mut || Ok(true)).ok().and_then(|mut steps| steps.pop()) {
            Some(step) => {
                let Choice { code, words, .. } = self.choice(step);
                error.with_help(format!("moves are typed like `{code}`, which means: {words}"))
            }
            None => error,
        }
    }

    fn find_in(&mut self, part: usize, code: &str) -> Result<Option<Step>, Error> {
        if let Part::Heaps(heaps) = &self.position.0[part] {
            return Ok(heap_move(heaps, part, code));
        }
        if let Part::Game(game) = &self.position.0[part]
            && let Some(option) = game.position.read_move(code, game.role(self.turn))
        {
            return Ok(option.map(|option| Step::in_game(part, game, option, self.turn)));
        }
        let is_undirected =
            matches!(&self.position.0[part], Part::Game(game) if game.position.is_undirected());
        let ordered = |mut code: String| {
            // The name of a vertex may have spaces.
            code.retain(|letter| !letter.is_whitespace());
            if is_undirected { in_order(&code) } else { code }
        };
        let [exact, lower] = [code.into(), code.to_lowercase()].map(ordered);
        let store = &mut self.engine.store;
        let mut in_other_case = None;
        let mut steps = self.position.moves_in(part, self.turn, store)?;
        for step in steps.by_ref().take(MOST_SOUGHT) {
            store.limits().check()?;
            if ordered(step.name.code.clone()) == exact {
                return Ok(Some(step));
            }
            if in_other_case.is_none() && ordered(step.name.code.to_lowercase()) == lower {
                in_other_case = Some(step);
            }
        }
        if in_other_case.is_none() && steps.next().is_some() {
            return Err(Error::new(format!("`{code}` is not among the first million moves")));
        }
        Ok(in_other_case)
    }
}

/// The code with its places sorted. A colour may follow them, as in `1-0:b`.
fn in_order(code: &str) -> String {
    let (places, colour) = code.split_at(code.find(':').unwrap_or(code.len()));
    let between = if places.contains('-') { "-" } else { "," };
    let mut places = Vec::from_iter(places.split(between));
    places.sort_unstable();
    places.join(between) + colour
}

fn heap_move(heaps: &Heaps, part: usize, code: &str) -> Option<Step> {
    if let Some((code, place)) = code.rsplit_once('@') {
        let step = (!code.contains('@')).then(|| heap_move(heaps, part, code))??;
        let Part::Heaps(after) = &step.after else { return None };
        let sizes = relocated(&heaps.sizes, &after.sizes, place)?;
        return Some(Step { after: Part::Heaps(Heaps { sizes, ..after.clone() }), ..step });
    }
    let (heap, rest) = code.split_once(['>', '-'])?;
    let heap = read_count(heap)?;
    let left = match code.contains('>') {
        true => rest.split('+').map(read_count).collect::<Option<_>>()?,
        false => vec![&heap - read_count(rest).filter(|taken| *taken <= heap)?],
    };
    heaps.move_leaving(part, &heap, left)
}
