//! Ski Jumps (Winning Ways, chapter 1): Left's skiers go right, and Right's go left, until they leave
//! the slope. A jumper may also jump down over an enemy, who is then only a slipper and never jumps.

use std::hash::Hash;

use upstar_base::Error;
use upstar_value::Player;

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Sweep, Symmetries, Topic, placer};
use crate::rules::{
    Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, Piece, Pieces,
    Ruleset, Tile, Tiles, on_grid,
};

struct SkiJumps<C>(Grid<C>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Slope<C> {
    skiers: Pieces<C>,
    /// The cells of the skiers who may still jump.
    jumpers: C,
}

impl<C: Cells> SkiJumps<C> {
    /// Capitals are jumpers, as in Winning Ways.
    fn new(grid: Grid<C>, board: &Board) -> (Self, Slope<C>) {
        let skiers = Pieces::read(&grid, &board.relettered("LR", "lr"), ['l', 'r']);
        let jumpers = grid.read(board, 'L').or(&grid.read(board, 'R'));
        (Self(grid), Slope { skiers, jumpers })
    }

    fn board(&self, Slope { skiers, jumpers }: &Slope<C>) -> Board {
        let [left, right] = [&skiers.left, &skiers.right].map(|own| own.and(jumpers));
        self.0.write(&[(&left, 'L'), (&right, 'R'), (&skiers.left, 'l'), (&skiers.right, 'r')], '.')
    }

    fn options_of(
        &self,
        slope: &Slope<C>,
        player: Player,
        from: usize,
    ) -> impl Iterator<Item = Slope<C>> {
        let (grid, Slope { skiers, jumpers }) = (&self.0, slope);
        let slides = grid.axes[0].ray(from, player == Player::Left, &skiers.empty);
        let column = from % grid.stride;
        let to_edge = player.pick(grid.columns - 1 - column, column);
        let is_clear =
            grid.axes[0].ray(from, player == Player::Left, &skiers.empty).count() == to_edge;
        let (below, landing) = (from + grid.stride, from + 2 * grid.stride);
        let can_jump = jumpers.contains(from)
            && skiers.of(!player).contains(below)
            && skiers.empty.contains(landing);
        let jump = can_jump.then(|| {
            let after = slope.moved(player, from, Some(landing));
            Slope { jumpers: after.jumpers.without(&C::only(below)), ..after }
        });
        let targets = slides.map(Some).chain(is_clear.then_some(None));
        targets.map(move |to| slope.moved(player, from, to)).chain(jump)
    }
}

impl<C: Cells> Slope<C> {
    /// The slope after a skier has gone to an empty cell, or else has left it.
    fn moved(&self, player: Player, from: usize, to: Option<usize>) -> Self {
        let (ends, mut after) = (C::of(to.into_iter().chain([from])), self.clone());
        after.skiers.empty = self.skiers.empty.xor(&ends);
        *after.skiers.of_mut(player) = self.skiers.of(player).xor(&ends);
        if self.jumpers.contains(from) {
            after.jumpers = self.jumpers.xor(&ends);
        }
        after
    }
}

impl<C: Cells> Ruleset for SkiJumps<C> {
    type Position = Slope<C>;
    const KEYS: KeyKind = KeyKind::Lasting("ski_jumps", C::CAPACITY);

    fn key(&self, part: &Slope<C>) -> impl Keyed {
        (&part.skiers, &part.jumpers)
    }

    fn options(&self, slope: &Slope<C>, player: Player) -> impl IntoIterator<Item = Slope<C>> {
        slope
            .skiers
            .of(player)
            .clone()
            .cells()
            .flat_map(move |from| self.options_of(slope, player, from))
    }

    fn size(&self, slope: &Slope<C>) -> usize {
        slope.skiers.both().len() * self.0.columns
    }
}

impl<C: Cells> Game for SkiJumps<C> {
    /// Skiers leave at the edge, so the slope's width is a part of the rules.
    fn parameters(&self) -> impl Hash {
        (self.0.stride, self.0.columns)
    }

    fn spell(&self, slope: &Slope<C>) -> String {
        format!("ski_jumps(\"{}\")", self.board(slope))
    }

    fn name_move(&self, before: &Slope<C>, after: &Slope<C>, player: Player) -> MoveName {
        let [from, to] = before
            .skiers
            .journey(&after.skiers, player)
            .map(|cell| cell.map(|cell| self.0.name(cell)));
        let from = from.expect("a skier has moved");
        match to {
            Some(to) => {
                MoveName { words: format!("move {from} to {to}"), code: format!("{from}-{to}") }
            }
            None => MoveName {
                words: format!("move {from} off the slope"),
                code: format!("{from}-{from}"),
            },
        }
    }

    /// A jumper wears a crown.
    fn diagram(&self, slope: &Slope<C>) -> Diagram {
        let tile = |letter: char| {
            let piece = if letter.is_uppercase() { Piece::Crown } else { Piece::Stone };
            let owner = if "Ll".contains(letter) { Player::Left } else { Player::Right };
            if letter == '.' { Tile::Empty } else { Tile::Piece(piece, Some(owner)) }
        };
        let Board { letters, columns, .. } = self.board(slope);
        let tiles = Layout::Square.tiles(letters.iter().copied().map(tile).collect(), columns);
        Tiles { letters: Some(letters), ..tiles }.into()
    }

    fn extent(&self, _: &Slope<C>) -> Extent {
        self.0.extent()
    }
}

/// Ski Jumps, on a board with no blocked cells. `is_jumper` is asked of each skier's row and column.
///
/// ```
/// let slope = upstar::games::ski_jumps(&".x...|.o...|.....".parse()?, |_, _| true)?;
/// let mut engine = upstar::Engine::new();
/// assert_eq!(engine.value(&slope)?, engine.parse_value("5/2")?);
/// # Ok::<(), upstar::Error>(())
/// ```
pub fn ski_jumps(
    board: &Board,
    is_jumper: impl Fn(usize, usize) -> bool,
) -> Result<Position, Error> {
    let mut slope = board.holding("xo.")?.relettered("xo", "lr");
    for (cell, letter) in slope.letters.iter_mut().enumerate() {
        if *letter != '.' && is_jumper(cell / board.columns, cell % board.columns) {
            letter.make_ascii_uppercase();
        }
    }
    Ok(position(&slope))
}

fn position(slope: &Board) -> Position {
    on_grid!(slope, [u64], grid => Position::of(SkiJumps::new(grid, slope)))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "ski_jumps",
    topic: Topic::Boards,
    parameters: &["grid"],
    summary: "Left slides a skier to the right, and Right one to the left, over any number of empty \
        cells (`.`) or off the slope. A jumper (`L` or `R`) may instead jump down over an enemy just \
        below it, into an empty cell. The enemy becomes a slipper (`l` or `r`), which cannot jump. \
        So here letter case matters.",
    example: ("ski_jumps(\"L....|....R|.....\")", "1/2"),
    opening: Some(("\"L....|....R|.....\"", Editor::Grid)),
    samples: Samples::Matching(
        r#""([.LRl]\.[.R]\|[.LRr][.r]\.\|\.\.\.|[.Ll][.R]\|[.Rr][.L]\|\.[.r]\|\.\.)""#,
    ),
    sweep: Some(Sweep {
        letters: ".LRlr",
        // Skiers go across and jump down, and an empty cell is in play.
        symmetries: Symmetries::None,
        has_diagonals: false,
        placer: |blank| placer(blank, |grid, board| Some(SkiJumps::new(grid, board))),
    }),
    read: |call| Ok(position(&call.grid("LRlr.")?)),
}];

#[cfg(test)]
mod tests {
    use upstar::{Calculator, Limits};

    /// The values are those of Winning Ways, as the tests of the `cgt` crate quote them.
    #[test]
    fn the_slopes_of_the_book_have_their_values() {
        for (slope, value) in [
            ("...L....|..R.....|........", "2"),
            ("........|...l....|.......R|........|......L.", "-1"),
            ("...R.|...L.|.....", "-5/2"),
        ] {
            let found = Calculator::new().eval(&format!("ski_jumps('{slope}')"), &Limits::new());
            assert_eq!(found.unwrap().unwrap(), value);
        }
    }
}
