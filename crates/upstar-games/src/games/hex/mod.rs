//! Hex: the players take turns to claim a cell. Left joins top to bottom, and Right the two sides.
//!
//! A full board has exactly one winner, and an extra stone never hurts. So the first player wins an
//! empty square board, by stealing any strategy of the second (Nash).

mod field;
mod pairing;
mod search;
#[cfg(test)]
mod tests;

use std::hash::Hash;

use dashu_int::UBig;
use upstar_base::{Error, Limits, Stop};
use upstar_value::{Fate, Player, Store};

use self::field::{Claims, Field};
use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::reason::{Claim, Reason};
use crate::rules::{
    Board, Cells, Decision, Diagram, Extent, Game, Layout, Method, MoveName, Piece, Ruleset, Tiles,
};

/// The side of the largest empty board that is searched.
const LARGEST_SEARCHED: usize = 5;
const LARGEST_SEARCHED_MISERE: usize = 4;

/// Play ends when somebody has connected, so the last move wins.
pub(crate) struct Hex {
    field: Field<UBig>,
    /// The same in machine words, for the search, if the board fits.
    small: Option<Field<u64>>,
}

impl Hex {
    /// The board is not without cells.
    pub(crate) fn new(board: &Board) -> (Self, Claims<UBig>) {
        let field = Field::new(board);
        let stones = ['x', 'o'].map(|letter| field.grid.read(board, letter));
        (Self { field, small: (board.letters.len() <= 64).then(|| Field::new(board)) }, stones)
    }

    fn winner(&self, stones: &Claims<UBig>) -> Option<Player> {
        Player::BOTH.into_iter().find(|&player| self.field.connects(&stones[player], player))
    }

    fn is_empty_square(&self, stones: &Claims<UBig>) -> bool {
        self.field.grid.rows == self.field.grid.columns && stones.iter().all(UBig::is_zero)
    }

    fn open_cells(&self, stones: &Claims<UBig>) -> UBig {
        if self.winner(stones).is_some() { UBig::ZERO } else { self.field.empty(stones) }
    }

    fn search(
        &self,
        stones: &Claims<UBig>,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<usize>, Stop> {
        match (&self.small, stones.each_ref().map(u64::try_from)) {
            (Some(small), [Ok(x), Ok(o)]) => search::winning_cell(small, &[x, o], player, store),
            _ => search::winning_cell(&self.field, stones, player, store),
        }
    }
}

impl Ruleset for Hex {
    type Position = Claims<UBig>;

    fn options(
        &self,
        stones: &Claims<UBig>,
        player: Player,
    ) -> impl IntoIterator<Item = Claims<UBig>> {
        self.open_cells(stones).cells().map(move |cell| field::with(stones, player, cell))
    }

    fn size(&self, stones: &Claims<UBig>) -> usize {
        self.field.empty(stones).len()
    }

    /// Hex has no values, so these need only keep the outcome: a win is taken, and a threat is met.
    fn sensible_options(
        &self,
        stones: &Claims<UBig>,
        player: Player,
    ) -> impl IntoIterator<Item = Claims<UBig>> {
        let open = self.open_cells(stones);
        let winning = |player| self.field.winning_cells(&stones[player], &open, player).first();
        let cells = winning(player).or_else(|| winning(!player)).map_or(open.clone(), UBig::only);
        cells.cells().map(move |cell| field::with(stones, player, cell))
    }

    fn move_order(&self, stones: &Claims<UBig>, player: Player) -> i32 {
        let distance = |player| match self.field.connects(&stones[player], player) {
            true => 0,
            false => self.field.distances(stones, player).into_iter().min().unwrap_or(0),
        };
        i32::from(distance(!player)) - i32::from(distance(player))
    }
}

impl Game for Hex {
    const SHARES_CODES: bool = true;

    fn parameters(&self) -> impl Hash {
        (self.field.grid.rows, self.field.grid.columns)
    }

    fn spell(&self, [x, o]: &Claims<UBig>) -> String {
        format!("hex(\"{}\")", self.field.grid.write(&[(x, 'x'), (o, 'o')], '.'))
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.field.grid.extent()
    }

    fn reasons(
        &self,
        stones: &Claims<UBig>,
        claim: Claim,
        _: &Limits,
    ) -> Result<Vec<Reason>, Stop> {
        let Claim::Winner { method, is_misere } = claim else { return Ok(Vec::new()) };
        let text = match (method, self.winner(stones)) {
            (Method::Formula, Some(player)) => {
                let result = if is_misere { "loses" } else { "wins" };
                return Ok(vec![
                    format!("The game is over: {player} has connected, and {result}.").into(),
                ]);
            }
            (Method::Formula, None) => {
                "Whoever connects loses, and the loser can put that off until the board is full. So \
                 the first player wins an empty square board just if its side is even (Lagarias and \
                 Sleator). The theorem names no move."
            }
            (Method::StrategyStealing, _) => {
                "Hex has no draws, and an extra stone never hurts. If the second player had a winning \
                 strategy, the first could place any stone and then steal that strategy, and both would \
                 win. So the first player wins (Nash). This names no move."
            }
            (Method::Pairing, _) => {
                "The board is oblong, and the player whose sides are closer wins by pairing (Shannon). \
                 Two triangles of cells are mirror images, shifted by one. Whoever answers each stone \
                 on its partner gets a cell of every pair, and that always joins the closer sides."
            }
            _ if is_misere => "This was settled by search. Whoever connects loses.",
            _ => "This was settled by a search, which follows play until a connection is certain.",
        };
        Ok(vec![text.into()])
    }

    fn name_move(&self, from: &Claims<UBig>, to: &Claims<UBig>, player: Player) -> MoveName {
        let cell = from[player].xor(&to[player]).first().expect("a move places a stone");
        let code = self.field.grid.name(cell);
        MoveName { words: format!("place {} on {code}", player.pick('x', 'o')), code }
    }

    /// A rhombus, in which cells that touch are drawn side by side.
    fn diagram(&self, [x, o]: &Claims<UBig>) -> Diagram {
        let board = self.field.grid.write(&[(x, 'x'), (o, 'o')], '.');
        Tiles { has_goals: true, ..Layout::Hexagonal.board(&board, Piece::Stone) }.into()
    }

    fn why_no_value(&self, _: &Claims<UBig>) -> Option<&'static str> {
        Some("Hex is won by connecting, not by moving last")
    }

    fn ending(&self) -> Option<&'static str> {
        Some("has connected two sides")
    }

    fn decide(
        &self,
        stones: &Claims<UBig>,
        player: Player,
        store: &mut Store,
    ) -> Result<Option<Decision<Claims<UBig>>>, Stop> {
        let by_move = |cell: Option<usize>, method| (cell.is_some().into(), method, cell);
        let (fate, method, cell) = if let Some(winner) = self.winner(stones) {
            (Fate::from(winner == player), Method::Formula, None)
        } else if self.is_empty_square(stones) && self.field.grid.rows > LARGEST_SEARCHED {
            (Fate::Win, Method::StrategyStealing, None)
        } else if let Some(cell) = pairing::decide(&self.field, stones, player) {
            by_move(cell, Method::Pairing)
        } else {
            by_move(self.search(stones, player, store)?, Method::Search)
        };
        Ok(Some(Decision {
            fate,
            method,
            option: cell.map(|cell| field::with(stones, player, cell)),
        }))
    }

    /// Whoever connects loses. The loser can put that off until the board is full, so the first
    /// player wins an empty square board exactly if its side is even (Lagarias and Sleator).
    fn decide_misere(
        &self,
        stones: &Claims<UBig>,
        player: Player,
        _: &mut Store,
    ) -> Result<Option<Decision<Claims<UBig>>>, Stop> {
        let side = self.field.grid.rows;
        let wins = match self.winner(stones) {
            Some(connected) => connected != player,
            None if self.is_empty_square(stones) && side > LARGEST_SEARCHED_MISERE => {
                side.is_multiple_of(2)
            }
            None => return Ok(None),
        };
        Ok(Some(Decision { fate: wins.into(), method: Method::Formula, option: None }))
    }
}

/// Hex, in which Left joins top to bottom. It has outcomes, but no values and no sums.
pub fn hex(board: &Board) -> Result<Position, Error> {
    if board.letters.is_empty() {
        let error = Error::new("the board has no cells");
        return Err(error.with_help("a Hex board has at least one row and one column"));
    }
    Ok(Position::of(Hex::new(board.holding(".xo")?)))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "hex",
    topic: Topic::Classics,
    parameters: &["n", "rows, columns", "grid"],
    summary: "The players claim empty cells (`.`): Left (`x`) to join top to bottom, and Right \
            (`o`) to join the sides. A cell touches the four beside it, and those to its upper \
            right and lower left. Hex has outcomes, but no values and no sums. Under \
            `impartial` it has both: whoever completes either connection has moved last.",
    example: ("outcome(hex(\"...|.o.|..x\"))", "R"),
    opening: Some(("3", Editor::Grid)),
    samples: Samples::Matching(r#"([12]|[12], [1-3]|3, [12]|"[.x][xo][.o]\|[.x]\.[.xo]\|\.\.o")"#),
    sweep: None,
    read: |call| match call.count() == 1 && !call.is_text(0) {
        true => call.size(0).and_then(|side| hex(&Board::empty(side, side)?)),
        false => hex(&call.board(".xo", Board::empty)?),
    },
}];
