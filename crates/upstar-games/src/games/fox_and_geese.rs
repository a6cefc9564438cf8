//! Fox and Geese, on a board that goes on upward for ever (Winning Ways, chapter 20).

use std::hash::Hash;
use std::marker::PhantomData;

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::{Error, Stop};
use upstar_loopy::FollowerGraph;
use upstar_value::{Player, Store};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::{
    Board, Cells, Diagram, Extent, Game, Layout, MoveName, Piece, Ruleset, cell_name,
};

/// Cells are numbered row by row. `C` is the kind of bit set that holds the geese.
pub(crate) struct FoxAndGeese<C> {
    size: [usize; 2],
    /// For each cell, the two diagonally below it and then the two above. One more entry, with none, is where a missing fox is.
    diagonals: Vec<[Option<u32>; 4]>,
    cells: PhantomData<C>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Flock<C> {
    geese: C,
    fox: u32,
}

impl<C: Cells> FoxAndGeese<C> {
    fn new(board: &Board, fox: usize) -> (Self, Flock<C>) {
        let size @ [rows, columns] = [board.rows, board.columns];
        let diagonals = (0..rows * columns).map(|cell| {
            [[1, -1], [1, 1], [-1, -1], [-1, 1]].map(|[down, across]| {
                let row = (cell / columns).checked_add_signed(down).filter(|&row| row < rows)?;
                let column = (cell % columns)
                    .checked_add_signed(across)
                    .filter(|&column| column < columns)?;
                Some((row * columns + column) as u32)
            })
        });
        let geese = (0..rows * columns).filter(|&cell| board.letters[cell] == 'x');
        let geese = geese.fold(C::default(), |geese, cell| geese.or(&C::only(cell)));
        (
            Self { size, diagonals: diagonals.chain([[None; 4]]).collect(), cells: PhantomData },
            Flock { geese, fox: fox as u32 },
        )
    }

    /// Whether no goose is above the fox. He can then run on for ever, whatever the geese do.
    #[inline]
    fn has_escaped(&self, flock: &Flock<C>) -> bool {
        let row_start = (flock.fox - flock.fox % self.size[1].max(1) as u32) as usize;
        row_start + 1 < self.diagonals.len()
            && flock.geese.first().is_none_or(|highest| highest >= row_start)
    }

    fn board(&self, flock: &Flock<C>) -> Board {
        let letter = |row, column| match row * self.size[1] + column {
            cell if cell == flock.fox as usize => 'o',
            cell if flock.geese.contains(cell) => 'x',
            _ => '.',
        };
        Board::from_fn(self.size, letter).expect("the board was read")
    }

    /// A fox that has escaped runs on the spot, and the geese give up: that is `off`, as the whole game would be.
    #[inline]
    fn add_options(&self, flock: &Flock<C>, player: Player, options: &mut Vec<Flock<C>>) {
        let Flock { geese, fox } = flock;
        let is_empty = |cell: &u32| cell != fox && !geese.contains(*cell as usize);
        if self.has_escaped(flock) {
            options.extend((player == Player::Right).then(|| flock.clone()));
        } else if player == Player::Right {
            let steps = self.diagonals[*fox as usize].into_iter().flatten().filter(is_empty);
            options.extend(steps.map(|fox| Flock { geese: geese.clone(), fox }));
        } else {
            for goose in geese.clone().cells() {
                let steps = self.diagonals[goose][..2].iter().copied().flatten().filter(is_empty);
                options.extend(steps.map(|to| Flock {
                    geese: geese.xor(&C::only(goose)).or(&C::only(to as usize)),
                    fox: *fox,
                }));
            }
        }
    }
}

impl<C: Cells> Ruleset for FoxAndGeese<C> {
    type Position = Flock<C>;

    fn options(&self, flock: &Flock<C>, player: Player) -> impl IntoIterator<Item = Flock<C>> {
        let mut options = Vec::new();
        self.add_options(flock, player, &mut options);
        options
    }

    fn may_loop(&self, _: &Flock<C>) -> bool {
        true
    }
}

impl<C: Cells> Game for FoxAndGeese<C> {
    fn parameters(&self) -> impl Hash {
        self.size
    }

    fn spell(&self, flock: &Flock<C>) -> String {
        format!("fox_and_geese(\"{}\")", self.board(flock))
    }

    fn diagram(&self, flock: &Flock<C>) -> Diagram {
        Layout::Square.board(&self.board(flock), Piece::Stone).into()
    }

    fn extent(&self, _: &Flock<C>) -> Extent {
        Extent::Cells((self.size[0] * self.size[1]).into())
    }

    fn name_move(&self, before: &Flock<C>, after: &Flock<C>, _: Player) -> MoveName {
        let [from, to] = [[before, after], [after, before]].map(|[own, other]| {
            let cell = own.geese.without(&other.geese).first().unwrap_or(own.fox as usize);
            cell_name([cell / self.size[1], cell % self.size[1]])
        });
        match from == to {
            true => MoveName { words: "run on, past the geese".into(), code: from },
            false => {
                MoveName { words: format!("move {from} to {to}"), code: format!("{from}-{to}") }
            }
        }
    }

    /// All escapes are one vertex. Each set of geese has a row of numbers, one for each place of the fox, which is
    /// far kinder to the cache than a table of positions.
    fn follower_graph(
        &self,
        start: &Flock<C>,
        store: &mut Store,
    ) -> Option<Result<FollowerGraph, Stop>> {
        const UNSEEN: u32 = u32::MAX;
        let (mut rows, mut numbers, limits) =
            (HashMap::new(), vec![UNSEEN], store.limits().clone());
        let number = |flock: &Flock<C>, next| {
            let place = if self.has_escaped(flock) {
                0
            } else {
                *rows.entry(flock.geese.clone()).or_insert(numbers.len()) + flock.fox as usize
            };
            if place >= numbers.len() {
                limits.reserve(&mut numbers, self.diagonals.len())?;
                numbers.resize(numbers.len() + self.diagonals.len(), UNSEEN);
            }
            numbers[place] = numbers[place].min(next);
            Ok(numbers[place])
        };
        let options = |flock: &Flock<C>, player, options: &mut Vec<Flock<C>>, _: &mut Store| {
            self.add_options(flock, player, options);
            Ok(())
        };
        Some(FollowerGraph::explore_numbered(
            start.clone(),
            store,
            number,
            |_, _| Ok(None),
            options,
        ))
    }
}

/// Fox and Geese. Left's geese are `x`, and Right's one fox is `o`.
pub fn fox_and_geese(board: &Board) -> Result<Position, Error> {
    let board = board.holding("xo.")?;
    let foxes = Vec::from_iter((0..board.letters.len()).filter(|&cell| board.letters[cell] == 'o'));
    if foxes.len() > 1 {
        return Err(Error::new(format!(
            "there can be only one fox, but this board has {}",
            foxes.len()
        ))
        .with_help("the fox is `o` and each goose is `x`, as in `\"x.x.|....|..o.\"`"));
    }
    let fox = foxes.first().copied().unwrap_or(board.letters.len());
    Ok(match board.letters.len() {
        ..=128 => Position::of(FoxAndGeese::<u128>::new(board, fox)),
        _ => Position::of(FoxAndGeese::<UBig>::new(board, fox)),
    })
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "fox_and_geese",
    topic: Topic::Boards,
    parameters: &["grid"],
    summary: "Left moves a goose (`x`) one cell diagonally down, and Right the fox (`o`) one cell along any diagonal, into an empty cell (`.`). The board goes on upward for ever, so once no goose is above the fox the game is `off`.",
    example: ("fox_and_geese(\".x...x..|....x.x.|.......o|........\")", "6over"),
    opening: Some(("\".x.x.x|......|......|..o...\"", Editor::Grid)),
    samples: Samples::Matching(r#""[x.]{4}\|[x.]\.[x.]\.\|\.\.\.\.\|(\.o\.\.|o\.\.\.)""#),
    sweep: None,
    read: |call| fox_and_geese(&call.grid("xo.")?).map_err(|error| call.blame(0, error)),
}];
