//! One rewrite of a fixed size, and what it means.

use upstar_base::sort::sort;

use crate::rules::Board;

/// A row and a column.
pub(super) type Place = [usize; 2];

/// A set of ASCII letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Letters(u128);

/// What a cell holds after a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Write {
    Letter(char),
    /// What this cell of the match held before.
    From(Place),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct RewriteCell {
    pub(super) place: Place,
    /// What it must hold.
    pub(super) letters: Letters,
    /// `None` if it stays as it is.
    pub(super) write: Option<Write>,
}

/// Equal rewrites have equal fields. The cells are sorted, and some cell lies on each edge of the
/// rectangle. So it lies on a board wherever they all do.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rewrite {
    pub(super) size: [usize; 2],
    pub(super) cells: Vec<RewriteCell>,
}

/// A symmetry of the square. Bit 2 transposes, then bit 0 turns upside down, and bit 1 by half a turn.
/// That is the order of [`Grid::images`](crate::rules::Grid::images).
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Turn(pub(super) usize);

impl Turn {
    pub(super) const NONE: Self = Self(0);
    pub(super) const MIRROR: Self = Self(3);
    pub(super) const TRANSPOSE: Self = Self(4);
    pub(super) const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub(super) fn transposes(self) -> bool {
        self.0 & 4 != 0
    }
}

impl Letters {
    pub(super) const NONE: Self = Self(0);
    pub(super) const ALL: Self = Self(u128::MAX);

    pub(super) fn only(letter: char) -> Self {
        Self::NONE.with(letter)
    }

    pub(super) fn with(self, letter: char) -> Self {
        Self(self.0 | 1 << u32::from(letter))
    }

    pub(super) fn has(self, letter: char) -> bool {
        self.0.unbounded_shr(letter.into()) & 1 == 1
    }

    pub(super) fn iter(self) -> impl Iterator<Item = char> {
        crate::rules::Cells::cells(self.0).map(|code| char::from(code as u8))
    }
}

impl Rewrite {
    pub(super) fn new(
        size: [usize; 2],
        cells: impl Iterator<Item = (Place, Letters, Write)>,
    ) -> Self {
        let cell = |(place, letters, write): (Place, Letters, Write)| {
            let stays = match write {
                Write::Letter(letter) => letters == Letters::only(letter),
                Write::From(from) => from == place,
            };
            RewriteCell { place, letters, write: (!stays).then_some(write) }
        };
        let all = Vec::from_iter(cells.map(cell));
        let matters = |cell: &RewriteCell| cell.letters != Letters::ALL || cell.write.is_some();
        let is_reached =
            |axis: usize, line| all.iter().any(|cell| matters(cell) && cell.place[axis] == line);
        let is_reached =
            [0, 1].map(|axis| [0, size[axis].max(1) - 1].map(|line| is_reached(axis, line)));
        // A `?` that changes nothing only keeps the match away from the board's edge.
        let holds_edge = |cell: &RewriteCell| {
            (0..2).any(|axis| {
                cell.place[axis] == 0 && !is_reached[axis][0]
                    || cell.place[axis] == size[axis] - 1 && !is_reached[axis][1]
            })
        };
        Self {
            size,
            cells: all.iter().copied().filter(|cell| matters(cell) || holds_edge(cell)).collect(),
        }
    }

    pub(super) fn turned(&self, turn: Turn) -> Self {
        let transposed = |[a, b]: Place| if turn.transposes() { [b, a] } else { [a, b] };
        let size = transposed(self.size);
        let image = |place| {
            let [row, column] = transposed(place);
            let (flips, mirrors) = (matches!(turn.0 & 3, 1 | 2), turn.0 & 2 != 0);
            [
                if flips { size[0] - 1 - row } else { row },
                if mirrors { size[1] - 1 - column } else { column },
            ]
        };
        let turned = |cell: &RewriteCell| {
            let write = match cell.write {
                Some(Write::From(from)) => Some(Write::From(image(from))),
                other => other,
            };
            RewriteCell { place: image(cell.place), write, ..*cell }
        };
        let mut cells = Vec::from_iter(self.cells.iter().map(turned));
        sort(&mut cells);
        Self { size, cells }
    }

    /// The rewrite with each letter replaced. `?` stays.
    pub(super) fn relettered(&self, new: impl Fn(char) -> char) -> Self {
        let cell = |cell: &RewriteCell| RewriteCell {
            place: cell.place,
            letters: match cell.letters {
                Letters::ALL => Letters::ALL,
                letters => letters.iter().map(&new).fold(Letters::NONE, Letters::with),
            },
            write: match cell.write {
                Some(Write::Letter(letter)) => Some(Write::Letter(new(letter))),
                other => other,
            },
        };
        Self { size: self.size, cells: self.cells.iter().map(cell).collect() }
    }

    /// The board after each move that this rewrite allows. This is the definition.
    pub(super) fn moves<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = Board> {
        let [rows, columns] = [0, 1]
            .map(|axis| ([board.rows, board.columns][axis] + 1).saturating_sub(self.size[axis]));
        let corners = (0..rows)
            .flat_map(move |row| (0..columns).map(move |column| row * board.columns + column));
        corners.filter_map(move |corner| {
            let index = |[row, column]: Place| corner + row * board.columns + column;
            self.cells.iter().all(|cell| cell.letters.has(board.letters[index(cell.place)])).then(
                || {
                    let mut after = board.clone();
                    for cell in &self.cells {
                        after.letters[index(cell.place)] = match cell.write {
                            Some(Write::Letter(letter)) => letter,
                            Some(Write::From(from)) => board.letters[index(from)],
                            None => continue,
                        };
                    }
                    after
                },
            )
        })
    }
}
