//! Battle Sheep: part of a stack slides as far as it can over the empty cells of a hexagonal board.

use std::hash::Hash;

use smallvec::SmallVec;
use upstar_base::{Error, Stop};
use upstar_search::KeyWords;
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::catalogue::{Descriptor, Editor, Samples, Topic};
use crate::rules::{
    Axis, Board, Cells, Diagram, Extent, Game, Grid, KeyKind, Keyed, Layout, MoveName, ROW_ENDS,
    Ruleset, Symmetry, TextError, Tile, linked, numbers, on_grid,
};

const TALLEST_STACK: u32 = 50;

pub(crate) struct Sheep<C>(Grid<C>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Stack {
    cell: u16,
    /// Negative for Right.
    sheep: i16,
}

impl Stack {
    /// The most moves that its sheep can make.
    fn moves(self) -> usize {
        usize::from(self.sheep.unsigned_abs()) - 1
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Pasture<C> {
    empty: C,
    /// In the order of their cells. Parts leave out those that cannot move.
    stacks: SmallVec<[Stack; 8]>,
}

impl<C: Cells> Keyed for Pasture<C> {
    #[inline]
    fn write(&self, key: &mut KeyWords) {
        self.empty.write(key);
        // A stack has a sheep, so none is written as 0.
        let bits = |stack: &Stack| u64::from(stack.cell) << 16 | u64::from(stack.sheep as u16);
        for pair in self.stacks.chunks(2) {
            key.push(pair.iter().fold(0, |word, stack| word << 32 | bits(stack)));
        }
    }
}

impl<C> Pasture<C> {
    fn of(&self, player: Player) -> impl Iterator<Item = Stack> {
        self.stacks
            .iter()
            .copied()
            .filter(move |stack| (stack.sheep > 0) == (player == Player::Left))
    }
}

/// Reads rows of numbers: the board, on which stacks are blocked cells, and the number in each cell.
pub(crate) fn parse(text: &str) -> Result<(Board, Vec<i16>), TextError> {
    let (mut board, mut counts) = (Board { rows: 0, columns: 0, letters: Vec::new() }, Vec::new());
    let mut start = 0;
    for row in text.split(ROW_ENDS) {
        for number in numbers(row) {
            let (sheep, span) = number.map_err(|error| error.shifted(start))?;
            check_height(sheep).map_err(|error| error.at(span).shifted(start))?;
            counts.push(sheep as i16);
            board.letters.push(if sheep == 0 { '.' } else { '#' });
            board.check_size()?;
        }
        board.end_row().map_err(|error| error.at(start..start + row.len()))?;
        start += row.len() + 1;
    }
    Ok((board, counts))
}

impl<C: Cells> Sheep<C> {
    pub(crate) fn new(grid: Grid<C>, board: &Board, counts: &[i16]) -> (Self, Pasture<C>) {
        let all = grid.cells().zip(counts);
        let stacks = all
            .filter(|(_, sheep)| **sheep != 0)
            .map(|(cell, &sheep)| Stack { cell: cell as u16, sheep });
        let pasture = Pasture { empty: grid.read(board, '.'), stacks: stacks.collect() };
        (Self(grid), pasture)
    }

    #[inline(always)]
    fn ways(&self) -> [(&Axis<C>, bool); 6] {
        let [a, b, c, _] = &self.0.axes;
        [(a, true), (a, false), (b, true), (b, false), (c, true), (c, false)]
    }

    /// In how many directions a stack can move.
    #[inline(always)]
    fn exits(&self, stack: Stack, empty: &C) -> usize {
        let is_open = |(axis, ahead): &(&Axis<C>, bool)| {
            axis.ray(stack.cell.into(), *ahead, empty).next().is_some()
        };
        self.ways().into_iter().filter(is_open).count()
    }

    /// The moves that the player is sure of, moving second, against so many of the opponent's.
    ///
    /// Each stack gets lines that cross no other stack's, so that any move spoils at most one of
    /// them all. The player answers by sending a single sheep from the stack that was hindered.
    fn sure_moves(&self, pasture: &Pasture<C>, player: Player, against: usize) -> usize {
        let with_lines = pasture.of(player).filter(|stack| stack.moves() > 0).map(|stack| {
            let line = |(axis, ahead): (&Axis<C>, bool)| {
                C::of(axis.ray(stack.cell.into(), ahead, &pasture.empty))
            };
            let lines = self.ways().map(line);
            let spare = lines.iter().filter(|line| !line.is_empty()).count() as isize
                - stack.moves() as isize;
            (spare, stack.moves(), lines)
        });
        let mut stacks: SmallVec<[_; 8]> = with_lines.collect();
        let (mut sure, mut taken) = (0, C::default());
        while let Some(next) = (0..stacks.len()).min_by_key(|&index| stacks[index].0) {
            let (_, moves, lines) = stacks.swap_remove(next);
            let mut lengths =
                lines.each_ref().map(|line| if line.meets(&taken) { 0 } else { line.len() });
            let made = sent_out(lengths, moves, against);
            // Lines that the stack can do without are left to the others.
            for (index, line) in lines.iter().enumerate() {
                let is_wanted =
                    stacks.iter().flat_map(|(_, _, lines)| lines).any(|other| other.meets(line));
                if is_wanted && lengths[index] > 0 {
                    let length = std::mem::take(&mut lengths[index]);
                    if sent_out(lengths, moves, against) < made {
                        (lengths[index], taken) = (length, taken.or(line));
                    }
                }
            }
            sure += made;
        }
        sure
    }

    fn most_moves(pasture: &Pasture<C>, player: Player) -> usize {
        pasture.of(player).map(Stack::moves).sum::<usize>().min(pasture.empty.len())
    }

    /// The number in each cell, row by row.
    fn counts(&self, pasture: &Pasture<C>) -> impl Iterator<Item = i16> {
        self.0.cells().map(|cell| {
            let found = pasture.stacks.binary_search_by_key(&cell, |stack| stack.cell.into());
            found.map_or(0, |index| pasture.stacks[index].sheep)
        })
    }
}

/// How many of its `moves` a stack makes along lines of these lengths, if before each one the
/// opponent, while moves last, spoils the longest.
fn sent_out(mut lengths: [usize; 6], moves: usize, against: usize) -> usize {
    lengths.sort_unstable();
    let mut open = lengths.len();
    for made in 0..moves {
        if made == against {
            return moves.min(made + lengths[..open].iter().sum::<usize>());
        }
        open -= 1;
        if open == 0 || lengths[open - 1] == 0 {
            return made;
        }
        lengths[open - 1] -= 1;
        lengths[..open].sort_unstable();
    }
    moves
}

impl<C: Cells> Ruleset for Sheep<C> {
    type Position = Pasture<C>;
    const KEYS: KeyKind = KeyKind::Lasting("sheep", C::CAPACITY);

    fn key(&self, part: &Pasture<C>) -> impl Keyed {
        part
    }

    #[inline]
    fn options(
        &self,
        pasture: &Pasture<C>,
        player: Player,
    ) -> impl IntoIterator<Item = Pasture<C>> {
        let slides = pasture.of(player).filter(|stack| stack.moves() > 0).flat_map(move |stack| {
            let end = move |(axis, ahead): (&Axis<C>, bool)| {
                axis.ray(stack.cell.into(), ahead, &pasture.empty).last()
            };
            self.ways().into_iter().filter_map(end).map(move |to| (stack, to))
        });
        slides.flat_map(move |(stack, to)| {
            let [source, target] = [stack.cell, to as u16]
                .map(|cell| pasture.stacks.partition_point(|stack| stack.cell < cell));
            (1..stack.sheep.abs()).map(move |count| {
                let (mut stacks, sheep) =
                    (SmallVec::from_slice(&pasture.stacks), count * stack.sheep.signum());
                let source: &mut Stack = &mut stacks[source];
                source.sheep -= sheep;
                stacks.insert(target, Stack { cell: to as u16, sheep });
                Pasture { empty: pasture.empty.xor(&C::only(to)), stacks }
            })
        })
    }

    /// No cell ever becomes empty, so stacks meet only at empty cells.
    #[inline]
    fn split(&self, Pasture { empty, stacks }: Pasture<C>) -> impl IntoIterator<Item = Pasture<C>> {
        let tall =
            C::of(stacks.iter().filter(|stack| stack.moves() > 0).map(|stack| stack.cell.into()));
        let live = tall.or(&empty);
        let links = [0, 1, 2].map(|index| self.0.axes[index].joining(&empty, &live));
        linked(tall, links).filter(|region| region.len() > 1).map(move |region| Pasture {
            empty: empty.and(&region),
            stacks: stacks
                .iter()
                .copied()
                .filter(|stack| region.contains(stack.cell.into()))
                .collect(),
        })
    }

    /// A half turn keeps the six directions, which a mirror in a row or a column does not.
    #[inline]
    fn symmetry(&self, mut part: Pasture<C>) -> Symmetry<Pasture<C>> {
        let outline = part.empty.or(&C::of(part.stacks.iter().map(|stack| stack.cell.into())));
        let (corner, [height, width]) = self.0.frame(&outline);
        let last = (height - 1) * self.0.stride + width - 1;
        part.empty = part.empty.shift_down(corner);
        part.stacks.iter_mut().for_each(|stack| stack.cell -= corner as u16);
        let turned = part.empty.reversed(last + 1);
        if turned < part.empty {
            part.empty = turned;
            part.stacks.reverse();
            part.stacks.iter_mut().for_each(|stack| stack.cell = last as u16 - stack.cell);
        }
        if part.stacks.first().is_none_or(|stack| stack.sheep > 0) {
            return Symmetry::Same(part);
        }
        part.stacks.iter_mut().for_each(|stack| stack.sheep = -stack.sheep);
        Symmetry::Negative(part)
    }

    fn colourless(&self, mut part: Pasture<C>) -> Pasture<C> {
        part.stacks.iter_mut().for_each(|stack| stack.sheep = stack.sheep.abs());
        part
    }

    fn size(&self, pasture: &Pasture<C>) -> usize {
        pasture.stacks.iter().map(|stack| stack.moves()).sum::<usize>().min(pasture.empty.len())
    }

    /// If neither player can be kept from a move, only their numbers of moves matter.
    fn closed_form(&self, part: &Pasture<C>, store: &mut Store) -> Result<Option<Value>, Stop> {
        let [left, right] = Player::BOTH.map(|player| Self::most_moves(part, player));
        let is_settled = self.sure_moves(part, Player::Left, right) == left
            && self.sure_moves(part, Player::Right, left) == right;
        is_settled.then(|| store.number(left as i64 - right as i64)).transpose()
    }

    fn lead(&self, part: &Pasture<C>, player: Player) -> Option<i32> {
        let against = Self::most_moves(part, !player);
        Some(self.sure_moves(part, player, against) as i32 - against as i32)
    }

    /// A stack is the more likely to be shut in, the fewer exits it has.
    fn move_order(&self, pasture: &Pasture<C>, player: Player) -> i32 {
        const RISK: [usize; 7] = [64, 24, 10, 5, 3, 2, 1];
        let risk = |player| {
            let risks = pasture
                .of(player)
                .map(|stack| stack.moves() * RISK[self.exits(stack, &pasture.empty)]);
            risks.sum::<usize>() as i32
        };
        risk(!player) - risk(player)
    }
}

impl<C: Cells> Game for Sheep<C> {
    const CLOSED_FORM: &str = "Neither player can be kept from a move here, so only their \
        numbers of moves matter.";

    fn parameters(&self) -> impl Hash {
        self.0.stride
    }

    fn spell(&self, pasture: &Pasture<C>) -> String {
        let cells: Vec<String> = self.counts(pasture).map(|sheep| sheep.to_string()).collect();
        let rows: Vec<String> =
            cells.chunks(self.0.columns.max(1)).map(|row| row.join(",")).collect();
        format!("sheep(\"{}\")", rows.join("|"))
    }

    fn diagram(&self, pasture: &Pasture<C>) -> Diagram {
        let tile = |sheep| if sheep == 0 { Tile::Empty } else { Tile::Stack(sheep) };
        Layout::Hexagonal.tiles(self.counts(pasture).map(tile).collect(), self.0.columns).into()
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        self.0.extent()
    }

    fn name_move(&self, before: &Pasture<C>, after: &Pasture<C>, _: Player) -> MoveName {
        let changed = |a: &Pasture<C>, b: &Pasture<C>| {
            let stack = a.stacks.iter().find(|stack| {
                !before.empty.contains(stack.cell.into()) && b.stacks.binary_search(stack).is_err()
            });
            *stack.expect("a move changes a stack")
        };
        let (source, rest) = (changed(before, after), changed(after, before));
        let to = self.0.name(before.empty.xor(&after.empty).first().unwrap_or(0));
        let (from, count) = (self.0.name(source.cell.into()), source.sheep.abs_diff(rest.sheep));
        MoveName {
            words: format!("move {count} sheep from {from} to {to}"),
            code: format!("{from}-{to}-{count}"),
        }
    }
}

/// Battle Sheep, with the sheep that `stack` gives for each row and column: positive for Left,
/// negative for Right, and 0 in an empty cell.
pub fn sheep(
    rows: usize,
    columns: usize,
    stack: impl Fn(usize, usize) -> i16,
) -> Result<Position, Error> {
    let board = Board::from_fn(
        [rows, columns],
        |row, column| if stack(row, column) == 0 { '.' } else { '#' },
    )?;
    let counts =
        Vec::from_iter((0..board.letters.len()).map(|cell| stack(cell / columns, cell % columns)));
    counts.iter().try_for_each(|&count| check_height(count.into()))?;
    Ok(position(&board, &counts))
}

fn position(board: &Board, counts: &[i16]) -> Position {
    on_grid!(board, [u64], grid => Position::of(Sheep::new(grid, board, counts)))
}

fn check_height(sheep: i32) -> Result<(), TextError> {
    let help = || format!("a stack has at most {TALLEST_STACK} sheep");
    let fits = sheep.unsigned_abs() <= TALLEST_STACK;
    fits.then_some(()).ok_or_else(|| TextError::new("this stack is too tall", help()))
}

pub(super) const DESCRIPTORS: &[Descriptor] = &[Descriptor {
    name: "sheep",
    topic: Topic::Boards,
    parameters: &["grid"],
    summary: "Battle Sheep, on rows of numbers: a stack of Left's sheep is positive, one of Right's negative, and 0 is empty. A player takes some but not all sheep of a stack, and slides them in a line as far as they can go over empty cells, one at least. The board is hexagonal: lines run along rows, along columns, and from the upper right to the lower left.",
    example: ("sheep(\"3,0,0|0,0,-1\")", "2"),
    opening: Some(("\"3,0,0|0,0,-1\"", Editor::Text)),
    samples: Samples::Matching(
        r#""(((0 |0 |-?1 |-?[1-3] ){3}\|){1,3}|((0 |0 |-?1 |-?[1-3] ){2}\|){4}|0 0 0\|0 [34] 0\|0 0 -[23])""#,
    ),
    sweep: None,
    read: |call| call.parse(0, parse).map(|(board, counts)| position(&board, &counts)),
}];
