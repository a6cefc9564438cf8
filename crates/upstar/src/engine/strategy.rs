//! A strategy written out in full: the move to make wherever the opponent can lead play.

use hashbrown::{HashMap, HashSet};
use upstar_base::{Error, Stop};
use upstar_games::rules::PlainRules;
use upstar_value::{Fate, Player};

use super::arena::{Arena, Standing, State};
use super::{Convention, Engine, Part, Solution, Sum};

/// The checker lists the moves of a heap one by one, and refuses a larger one.
const LARGEST_HEAP: u64 = 1_000_000;
/// About what a position takes while it is written out, beside its text.
const BYTES_PER_POSITION: usize = 100;

/// The moves that bear out a [`Solution`], with each position stored once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strategy {
    /// The games of the sum.
    pub parts: Vec<PlainPart>,
    /// The start, and all other positions that the strategy moves from or to.
    pub positions: Vec<Entry>,
    /// Whether both players follow the moves that are given for Left.
    pub is_impartial: bool,
}

/// A game in the sum that a [`Strategy`] is for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlainPart {
    /// Its rules.
    pub rules: PlainRules,
    /// Whether the players exchange their roles in it.
    pub is_negative: bool,
}

/// A position of a [`Strategy`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// Each part as text: heaps as `3 5 7`, a board as `..|.#`, or the name of a vertex.
    pub at: Vec<String>,
    /// The index of the position that Left moves to, where the strategy needs it.
    pub left: Option<usize>,
    /// The same for Right.
    pub right: Option<usize>,
}

impl Entry {
    fn move_of(&mut self, player: Player) -> &mut Option<usize> {
        player.pick(&mut self.left, &mut self.right)
    }
}

impl Sum {
    /// Refuses a position of which no strategy could be checked.
    pub(crate) fn check_certifiable(&self) -> Result<(), Error> {
        let refuse = |message: String, help| Err(Error::new(message).with_help(help));
        if self.may_loop() && self.0.len() > 1 {
            return refuse(
                "a strategy for a game with cycles is certified only if that stands alone".into(),
                "leave out the certificate, or the other parts",
            );
        }
        (1..).zip(&self.0).try_for_each(|(number, part)| match part {
            Part::Value(_) => refuse(
                format!("part {number} is a value, and the checker knows only games"),
                "write `nim(2)` for `*2`, or draw the game with `game_graph`",
            ),
            Part::Heaps(heaps) if heaps.sizes.iter().any(|size| *size > LARGEST_HEAP.into()) => {
                refuse(
                    format!("the checker takes no heap above {LARGEST_HEAP}"),
                    "a strategy answers every move; for larger heaps, certify the game's period",
                )
            }
            _ if plain_part(part).is_none() => refuse(
                format!("the checker does not know the rules of part {number}"),
                "a strategy can be certified for heap games, `domineering`, `cram` and \
                 `game_graph`, and for their sums and negatives",
            ),
            _ => Ok(()),
        })
    }

    /// The position must have its heaps joined, and [be certifiable](Self::check_certifiable).
    pub(crate) fn strategy(
        &self,
        solution: &Solution,
        convention: Convention,
        engine: &mut Engine,
    ) -> Result<Strategy, Stop> {
        let (arena, is_impartial) = (Arena(&self.0), self.is_impartial(&engine.store));
        let start = arena.start()?;
        let mut writer = StrategyWriter {
            arena,
            convention,
            is_impartial,
            is_short: self.is_short(),
            indices: HashMap::new(),
            positions: Vec::new(),
            left_to_opponent: HashSet::new(),
            pending: Vec::new(),
        };
        writer.index(&start, engine)?;
        for (player, verdict) in Player::BOTH.into_iter().zip([&solution.left, &solution.right]) {
            let Some(verdict) = verdict else { continue };
            // A draw takes two strategies: each player must avoid a loss.
            if verdict.result != Fate::Loss {
                writer.answer(&start, writer.stored_as(player), engine)?;
            }
            if verdict.result != Fate::Win {
                writer.leave(start.clone(), writer.stored_as(!player), engine)?;
            }
            writer.answer_all(engine)?;
        }
        let parts = self.0.iter().filter_map(plain_part).collect();
        Ok(Strategy { parts, positions: writer.positions, is_impartial })
    }
}

fn plain_part(part: &Part) -> Option<PlainPart> {
    let (rules, is_negative) = match part {
        Part::Value(_) => return None,
        Part::Heaps(heaps) => (PlainRules::Heaps(heaps.rules.clone()), false),
        Part::Game(game) => (game.position.plain_rules()?, game.is_negative),
    };
    Some(PlainPart { rules, is_negative })
}

fn plain_text(standing: &Standing) -> String {
    match standing {
        Standing::Heaps(heaps) => heaps.iter().map(u64::to_string).collect::<Vec<_>>().join(" "),
        Standing::Game(game) => game.position.plain_text(),
        Standing::Value(_) => unreachable!("a value has no plain rules"),
    }
}

struct StrategyWriter<'a> {
    arena: Arena<'a>,
    convention: Convention,
    is_impartial: bool,
    /// Whether all play ends, so that any winning move makes progress.
    is_short: bool,
    indices: HashMap<State, usize>,
    positions: Vec<Entry>,
    /// The positions that each player leaves to the other.
    left_to_opponent: HashSet<(usize, Player)>,
    /// Those of them whose moves have no answers yet.
    pending: Vec<(State, Player)>,
}

impl StrategyWriter<'_> {
    /// The player under whom this one's moves are stored.
    fn stored_as(&self, player: Player) -> Player {
        if self.is_impartial { Player::Left } else { player }
    }

    fn index(&mut self, state: &State, engine: &mut Engine) -> Result<usize, Stop> {
        if let Some(&index) = self.indices.get(state) {
            return Ok(index);
        }
        let (limits, index) = (engine.store.limits(), self.positions.len());
        let at: Vec<String> = state.iter().map(plain_text).collect();
        if index.is_power_of_two() {
            let bytes = BYTES_PER_POSITION + at.iter().map(String::len).sum::<usize>();
            limits.afford(2 * index as u64 * bytes as u64)?;
        }
        limits.reserve(&mut self.positions, 1)?;
        limits.remember(&mut self.indices, state.clone(), index)?;
        self.positions.push(Entry { at, left: None, right: None });
        engine.store.count_nodes(1);
        Ok(index)
    }

    /// Notes that the player leaves this position to the opponent, and gives its index.
    fn leave(&mut self, state: State, player: Player, engine: &mut Engine) -> Result<usize, Stop> {
        let index = self.index(&state, engine)?;
        if self.left_to_opponent.insert((index, player)) {
            self.pending.push((state, player));
        }
        Ok(index)
    }

    fn answer_all(&mut self, engine: &mut Engine) -> Result<(), Stop> {
        while let Some((state, player)) = self.pending.pop() {
            for option in self.arena.options(&state, Some(!player), &mut engine.store)? {
                self.answer(&option, player, engine)?;
            }
        }
        Ok(())
    }

    /// Stores the player's move in a position that is not lost.
    fn answer(&mut self, state: &State, player: Player, engine: &mut Engine) -> Result<(), Stop> {
        engine.store.step()?;
        let index = self.index(state, engine)?;
        if self.positions[index].move_of(player).is_none()
            && let Some(option) = self.choose(state, player, engine)?
        {
            *self.positions[index].move_of(player) = Some(self.leave(option, player, engine)?);
        }
        Ok(())
    }

    /// A best move. There is none where a misère game has just been won.
    fn choose(
        &self,
        state: &State,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<State>, Stop> {
        let options = self.arena.options(state, Some(player), &mut engine.store)?;
        if options.is_empty() {
            return Ok(None);
        }
        // A move to a position that is answered already keeps the strategy small.
        let is_answered = |option: &State| {
            let index = self.indices.get(option);
            index.is_some_and(|&index| self.left_to_opponent.contains(&(index, player)))
        };
        if let Some(option) =
            options.into_iter().find(|option| self.is_short && is_answered(option))
        {
            return Ok(Some(option));
        }
        let position = self.arena.position(state);
        let finding = self.convention.decide(&position, player, engine)?;
        // A formula names no move only when the options are too many to try.
        let step = self.convention.best_move(&position, &finding, player, engine)?;
        let (step, mut option) = (step.ok_or(Stop::TooLarge)?, state.clone());
        option[step.part] = Standing::of(&step.after)?;
        Ok(Some(option))
    }
}
