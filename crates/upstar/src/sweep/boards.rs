//! Every board of one size, or every graph of a list, filtered and ranked.

use std::fmt;
use std::sync::Arc;

use dashu_int::{IBig, UBig};
use serde::{Deserialize, Serialize};
use upstar_base::{Error, Limits, Progress, Stop};
use upstar_games::Position;
use upstar_games::rules::{Board, Cell};
use upstar_value::{Dyadic, OwnedValue, Value};

use super::games::GridGame;
use super::graphs::Graphs;
use super::grids::Grids;
use super::judge::{Criterion, Judge, Member};
use super::rounds::{MemberBlock, round};
use super::{Shard, Symmetries};
use crate::engine::Engine;
use crate::lang::Formula;

/// The positions of a game on a grid, up to the reflections and turns that keep their value, or
/// on each graph of a list. It uses all the limits' threads.
///
/// ```
/// use upstar::sweep::Boards;
/// use upstar::Limits;
///
/// let mut boards = Boards::new("domineering", [2, 2], &Limits::new())?.with_shard("1/1".parse()?);
/// boards.add_filter("temperature(board) > 0")?;
/// let mut kept = Vec::new();
/// while boards.advance(&mut kept)? {}
/// assert_eq!((boards.examined(), kept.len()), (7, 1));
/// assert_eq!(boards.row(&kept[0])?.value, "+-1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Boards {
    members: Members,
    shard: Shard,
    /// One for each thread.
    judges: Vec<Judge>,
    limits: Limits,
    /// The numbers that are still to be looked at.
    numbers: std::ops::Range<u64>,
    /// Boards with lower numbers are only counted.
    first_wanted: u64,
    examined: u64,
}

enum Members {
    Grids(Box<Grids>),
    Graphs(Graphs),
}

/// A board that has passed the filters. See [`Boards`] for an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kept {
    /// Boards come in the order of their numbers, which have gaps.
    pub number: u64,
    /// Its rank, if the sweep has ranks and this one is a number.
    pub rank: Option<Dyadic>,
    pub(super) value: Value,
    /// The index of the judge whose engine holds the value.
    pub(super) judge: usize,
}

/// A kept board, as text. See [`Boards`] for an example.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct BoardRow {
    /// As [`Kept::number`].
    pub number: u64,
    /// Its rows, joined by `|`, or its line of graph6.
    pub board: String,
    /// Its canonical form.
    pub value: String,
    /// As [`Kept::rank`].
    pub rank: Option<String>,
}

/// Why a sweep of boards cannot go on. `advance` returns it in the example of [`Boards`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SweepError {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// An expression or a function has no result for a board.
    #[error("on the board {board}: {error}")]
    Expression {
        /// The text that the error points into. It is empty for a function.
        text: String,
        /// The board's rows.
        board: String,
        /// What is wrong.
        error: Error,
    },
    /// The game cannot be played on a graph, or has no value there.
    #[error("on the graph {graph}: {error}")]
    Graph {
        /// Its line of graph6.
        graph: String,
        /// What is wrong.
        error: Error,
    },
}

impl Boards {
    /// The boards of the game with this name, with so many rows and columns. A strip has one row.
    ///
    /// For a pattern game give a position of it, whose board lists the letters to use:
    /// `pattern_game(".#", "..>## @all")`.
    pub fn new(game: &str, size: [usize; 2], limits: &Limits) -> Result<Self, Error> {
        Self::on_grid(GridGame::read(game, size)?, size, limits)
    }

    /// The boards of this size whose cells each hold one of `cells`, with the position that `place` gives for each.
    /// One for which it gives none is left out. The game may be built in, a sum, or your own.
    ///
    /// ```
    /// use upstar::sweep::{Boards, Symmetries};
    /// use upstar::{Board, Cell, Engine, Limits, Outcome, games};
    ///
    /// let (cells, place) = ([Cell::Blocked, Cell::Empty], |board: &Board| games::domineering(board).ok());
    /// let mut boards = Boards::from_fn([2, 2], &cells, Symmetries::Reflections, place, &Limits::new())?;
    /// boards.filter_by(|position, _, engine| Ok(engine.outcome(position)? == Outcome::Next));
    /// boards.rank_by(|_, value, engine| Ok(Some(engine.store().temperature(value)?)));
    /// let mut kept = Vec::new();
    /// while boards.advance(&mut kept)? {}
    ///
    /// let hottest = kept.iter().max_by_key(|board| &board.rank).expect("some are kept");
    /// assert_eq!(boards.board(hottest), Some(Board::empty(2, 2)?));
    /// let mut engine = Engine::new();
    /// assert_eq!(engine.store().import(&boards.value(hottest)?)?, engine.parse_value("+-1")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fn(
        size: [usize; 2],
        cells: &[Cell],
        symmetries: Symmetries,
        place: impl Fn(&Board) -> Option<Position> + Send + Sync + 'static,
        limits: &Limits,
    ) -> Result<Self, Error> {
        Self::on_grid(GridGame::own(cells, symmetries, place)?, size, limits)
    }

    fn on_grid(game: GridGame, size: [usize; 2], limits: &Limits) -> Result<Self, Error> {
        let grids = Grids::new(game, size)?;
        Ok(Self::of(grids.end, Members::Grids(grids.into()), limits))
    }

    /// The positions of the game with this name on each graph of a text, which has one a line in
    /// graph6, sparse6 or digraph6. A token starts on vertex 0.
    pub fn of_graphs(game: &str, text: String, limits: &Limits) -> Result<Self, Error> {
        let graphs = Graphs::new(game, text, limits)?;
        Ok(Self::of(graphs.count(), Members::Graphs(graphs), limits))
    }

    fn of(end: u64, members: Members, limits: &Limits) -> Self {
        let judge = |_| Judge::new(limits.without_progress().with_threads(1));
        let judges = (0..limits.threads()).map(judge).collect();
        let (shard, limits) = (Shard::default(), limits.clone());
        Self { members, shard, judges, limits, numbers: 0..end, first_wanted: 0, examined: 0 }
    }

    /// Takes only the boards of one shard.
    #[must_use]
    pub fn with_shard(mut self, shard: Shard) -> Self {
        self.shard = shard;
        self
    }

    /// Takes only the boards whose cells in play form one region. Graphs are all taken.
    #[must_use]
    pub fn with_connected(mut self, only_connected: bool) -> Self {
        if let Members::Grids(grids) = &mut self.members {
            grids.only_connected = only_connected;
        }
        self
    }

    /// Keeps only the boards for which an expression in `board` is true. It is asked only of
    /// those that pass the earlier filters. A board for which it is undefined is not kept.
    pub fn add_filter(&mut self, expression: &str) -> Result<(), Error> {
        for judge in &mut self.judges {
            judge.filters.push(Criterion::Formula(Formula::condition(expression)?));
        }
        Ok(())
    }

    /// Gives each kept board a rank: the number that an expression in `board` gives. Where it
    /// gives a game that is not a number, or is undefined, the board is kept with no rank.
    pub fn set_rank(&mut self, expression: &str) -> Result<(), Error> {
        for judge in &mut self.judges {
            judge.rank = Some(Criterion::Formula(Formula::number(expression)?));
        }
        Ok(())
    }

    /// As [`Self::add_filter`], by a function of a board's position, its value, and the engine that holds that
    /// value. An error ends the sweep, and to replace the engine or its store is a panic. See [`Self::from_fn`] for an example.
    pub fn filter_by(
        &mut self,
        filter: impl Fn(&Position, Value, &mut Engine) -> Result<bool, Error> + Send + Sync + 'static,
    ) {
        let filter = Arc::new(filter);
        for judge in &mut self.judges {
            judge.filters.push(Criterion::Function(filter.clone()));
        }
    }

    /// As [`Self::set_rank`], by a function like that of [`Self::filter_by`].
    pub fn rank_by(
        &mut self,
        rank: impl Fn(&Position, Value, &mut Engine) -> Result<Option<Dyadic>, Error>
        + Send
        + Sync
        + 'static,
    ) {
        let rank = Arc::new(rank);
        for judge in &mut self.judges {
            judge.rank = Some(Criterion::Function(rank.clone()));
        }
    }

    /// Counts the boards through this number without evaluating them, as when resuming.
    pub fn skip_through(&mut self, number: u64) {
        self.first_wanted = number.saturating_add(1);
    }

    /// The game's name, as the language spells it.
    pub fn game(&self) -> &'static str {
        match &self.members {
            Members::Grids(grids) => grids.game.name,
            Members::Graphs(graphs) => graphs.game.name(),
        }
    }

    /// The same, or the whole position that a pattern game was given by.
    pub fn game_text(&self) -> &str {
        if let Members::Grids(grids) = &self.members { &grids.game.text } else { self.game() }
    }

    /// In a sweep of graphs, a digest of their lines, which tells one list from another.
    pub fn graphs_digest(&self) -> Option<String> {
        let Members::Graphs(graphs) = &self.members else { return None };
        Some(graphs.digest())
    }

    /// The filters that are expressions, each with `f(board)` written as `f`.
    pub fn filter_texts(&self) -> impl Iterator<Item = &str> {
        self.judges[0].filters.iter().filter_map(Criterion::formula).map(Formula::short_text)
    }

    /// The rank's expression, with `f(board)` written as `f`.
    pub fn rank_text(&self) -> Option<&str> {
        self.judges[0].rank.as_ref()?.formula().map(Formula::short_text)
    }

    /// How many boards have been examined, kept or not.
    pub fn examined(&self) -> u64 {
        self.examined
    }

    /// Examines some more boards, and says whether any are left. Those that pass the filters are
    /// added to `kept`, even if an error follows.
    pub fn advance(&mut self, kept: &mut Vec<Kept>) -> Result<bool, SweepError> {
        self.limits.check()?;
        let Self { members, shard, judges, limits, numbers, first_wanted, examined } = self;
        let (unit, length) = match members {
            Members::Grids(grids) if numbers.start < *first_wanted => {
                ("boards counted again", grids.orbits.block_length())
            }
            Members::Grids(grids) => ("boards", grids.orbits.block_length()),
            Members::Graphs(_) => ("graphs", 1),
        };
        let examine = |block: &mut MemberBlock, judge: &mut Judge| {
            let (done, total) = (block.numbers.start, Some(numbers.end));
            limits.report(|| Progress::new(unit, done, total, format!("{examined} examined")));
            members.examine(block, *shard, *first_wanted, judge)
        };
        for (mut block, result) in round(numbers.clone(), length, judges, limits, examine) {
            kept.append(&mut block.kept);
            (numbers.start, *examined) = (block.numbers.start, *examined + block.examined);
            result?;
        }
        Ok(!numbers.is_empty())
    }

    /// A board that this sweep has kept, unless it is a graph.
    pub fn board(&self, kept: &Kept) -> Option<Board> {
        let Members::Grids(grids) = &self.members else { return None };
        Some(grids.orbits.board(kept.number))
    }

    /// The value of a board that this sweep has kept.
    pub fn value(&mut self, kept: &Kept) -> Result<OwnedValue, Stop> {
        self.judges[kept.judge].engine.store.export(kept.value)
    }

    /// The text of a board that this sweep has kept.
    pub fn row(&mut self, kept: &Kept) -> Result<BoardRow, Stop> {
        let board = self.members.name(kept.number);
        let value = self.judges[kept.judge].print(kept.value)?;
        let rank = kept.rank.as_ref().map(Dyadic::to_string);
        Ok(BoardRow { number: kept.number, board, value, rank })
    }
}

impl Members {
    /// Goes through a block as far as it can. Members below `first_wanted` are only counted.
    fn examine(
        &self,
        block: &mut MemberBlock,
        shard: Shard,
        first_wanted: u64,
        judge: &mut Judge,
    ) -> Result<(), SweepError> {
        let mut grid_block = None;
        for number in block.numbers.clone() {
            let is_wanted = number >= first_wanted;
            let (is_member, board) = match self {
                Self::Grids(grids) => {
                    let grid_block = grid_block.get_or_insert_with(|| grids.block(number));
                    let board = grids.get(number, grid_block, shard);
                    (board.is_some(), board.filter(|_| is_wanted))
                }
                Self::Graphs(graphs) if is_wanted && shard.holds(number) => {
                    (true, Some(Member::Game(graphs.position(number, &mut judge.engine)?)))
                }
                Self::Graphs(_) => (shard.holds(number), None),
            };
            if let Some(board) = board
                && let Some((value, rank)) = judge.examine(&board, || self.name(number))?
            {
                block.kept.push(Kept { number, rank, value, judge: block.judge });
            }
            block.numbers.start = number + 1;
            block.examined += u64::from(is_member);
        }
        Ok(())
    }

    fn name(&self, number: u64) -> String {
        match self {
            Self::Grids(grids) => grids.orbits.board(number).to_string(),
            Self::Graphs(graphs) => graphs.line(number).into(),
        }
    }
}

impl BoardRow {
    /// The rank as a number, if there is one.
    pub fn rank(&self) -> Option<Dyadic> {
        let text = self.rank.as_deref()?;
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let exponent = denominator.parse::<UBig>().ok()?.trailing_zeros()?;
        Some(Dyadic::new(numerator.parse::<IBig>().ok()?, exponent))
    }
}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Boards({}, {} examined)", self.game(), self.examined)
    }
}
