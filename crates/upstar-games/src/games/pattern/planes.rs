//! A pattern game as it is searched: one set of cells a letter, so that a few shifts match a rewrite
//! everywhere at once. A cell that is in no set is out of play, so a part of a position is a position.

use std::hash::Hash;

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_search::{KeyWords, OrderWeights};
use upstar_value::{Player, Store, Value};

use super::analysis::{Analysis, RulesSymmetry};
use super::rewrite::{Place, Rewrite, Write};
use crate::any::{Erased, Eraser};
use crate::rules::{
    Board, Cells, Game, Grid, KeyKind, Keyed, MoveName, Ruleset, Symmetry, lesser, settle,
};

/// The cells of each letter.
type LetterPlanes<C, const N: usize> = [C; N];

struct Compiled<C, const N: usize> {
    grid: Grid<C>,
    /// Left's, and then Right's unless they are the same.
    rewrites: Vec<BitRewrite<C, N>>,
    /// How many are Left's.
    left_count: usize,
    is_impartial: bool,
    /// The distances between the successive cells of any rewrite.
    distances: Vec<usize>,
    /// Whether a move can make a letter that a match needs. If not, no match ever appears.
    grows: bool,
    letter_count: usize,
    /// Each with the index of the letter that each letter comes from.
    symmetries: Vec<(RulesSymmetry, [usize; N])>,
    may_transpose: bool,
    /// Whether a half turn, with no exchange of letters, maps each player's moves to the other's.
    has_pairing: bool,
    text: [String; 2],
}

/// Cells are given by their distance from the top left corner of a match.
struct BitRewrite<C, const N: usize> {
    /// Where that corner may lie.
    corners: C,
    /// Each cell with a letter that it may hold, and with any others as a mask. The rarest come first.
    tests: SmallVec<[(usize, usize, u8); 4]>,
    /// Each cell but the last, with the index in `distances` of the way to the next.
    links: SmallVec<[(usize, usize); 3]>,
    first: usize,
    /// The cells that change, and those that get each letter.
    changed: C,
    written: LetterPlanes<C, N>,
    /// The same, as cells and letters.
    writes: SmallVec<[(usize, usize); 3]>,
    /// The cells whose letter is carried, each with where it goes.
    carries: Vec<(usize, usize)>,
}

/// Turns a board of one size into a position that is quick to search.
pub(super) type Compiler = Box<dyn Fn(&Board) -> Erased + Send + Sync>;

/// The most letters that can be compiled.
const MOST_LETTERS: usize = 8;

/// Each kind of position takes seconds to build into the program, so there are few.
pub(super) fn compiler(analysis: &Analysis, board: &Board, text: [String; 2]) -> Option<Compiler> {
    let compile = match (board.letters.len(), analysis.letters.len()) {
        (0, _) | (_, 0) => return None,
        (..=64, 1) => Compiled::<u64, 1>::compiler,
        (..=64, ..=3) => Compiled::<u64, 3>::compiler,
        (..=128, ..=3) => Compiled::<u128, 3>::compiler,
        (..=64, ..=MOST_LETTERS) => Compiled::<u64, MOST_LETTERS>::compiler,
        (_, ..=MOST_LETTERS) => Compiled::<dashu_int::UBig, MOST_LETTERS>::compiler,
        _ => return None,
    };
    Some(compile(analysis, board, text))
}

impl<C: Cells, const N: usize> Compiled<C, N> {
    fn compiler(analysis: &Analysis, board: &Board, text: [String; 2]) -> Compiler {
        let (grid, is_impartial) = (Grid::<C>::standard(board), analysis.is_impartial());
        let (mut rewrites, mut distances, mut left_count) = (Vec::new(), Vec::new(), 0);
        for side in &analysis.rewrites[..if is_impartial { 1 } else { 2 }] {
            left_count = rewrites.len();
            let fitting = side
                .iter()
                .filter(|rewrite| rewrite.size[0] <= grid.rows && rewrite.size[1] <= grid.width);
            rewrites.extend(
                fitting.map(|rewrite| BitRewrite::new(rewrite, analysis, &grid, &mut distances)),
            );
        }
        let symmetries = analysis.symmetries();
        let with_sources = |symmetry: &RulesSymmetry| {
            let source = |letter| {
                symmetry.letters.iter().position(|&image| image == letter).unwrap_or(letter)
            };
            (symmetry.clone(), std::array::from_fn(source))
        };
        let pairs = |symmetry: &RulesSymmetry| {
            symmetry.turn.0 == 2
                && symmetry.letters.is_sorted()
                && (is_impartial || symmetry.is_negative)
        };
        let eraser = Eraser::new(Self {
            grid: grid.clone(),
            left_count: if is_impartial { rewrites.len() } else { left_count },
            grows: rewrites
                .iter()
                .any(|rewrite| !rewrite.writes.is_empty() || !rewrite.carries.is_empty()),
            rewrites,
            is_impartial,
            distances,
            letter_count: analysis.letters.len(),
            may_transpose: symmetries.iter().any(|symmetry| symmetry.turn.transposes()),
            has_pairing: symmetries.iter().any(pairs),
            symmetries: symmetries.iter().map(with_sources).collect(),
            text,
        });
        let indices: [_; 128] = std::array::from_fn(|code| analysis.index(char::from(code as u8)));
        Box::new(move |board| {
            let mut planes: LetterPlanes<C, N> = std::array::from_fn(|_| C::default());
            for (cell, &letter) in grid.cells().zip(&board.letters) {
                indices[letter as usize].into_iter().for_each(|index| planes[index].insert(cell));
            }
            eraser.erase(planes)
        })
    }

    #[inline(always)]
    fn of(&self, player: Player) -> &[BitRewrite<C, N>] {
        let (left, right) = self.rewrites.split_at(self.left_count);
        if self.is_impartial { left } else { player.pick(left, right) }
    }

    /// The letters that each cell may ever hold, or more: those that it would hold all at once if a move
    /// added letters and took none away.
    #[inline(always)]
    fn possible(&self, planes: &LetterPlanes<C, N>) -> LetterPlanes<C, N> {
        if !self.grows {
            return planes.clone();
        }
        let grown = settle(planes.clone(), |may| {
            for rewrite in &self.rewrites {
                let matches = rewrite.matches(may);
                if matches.is_empty() {
                    continue;
                }
                for &(cell, letter) in &rewrite.writes {
                    may[letter] = may[letter].or(&matches.shift_up(cell));
                }
                for &(from, to) in &rewrite.carries {
                    may.iter_mut().for_each(|plane| {
                        *plane = plane.or(&plane.shift_down(from).and(&matches).shift_up(to))
                    });
                }
            }
            may.clone()
        });
        grown.unwrap_or_else(|| std::array::from_fn(|_| outline(planes)))
    }

    #[inline(always)]
    fn mobility(&self, planes: &LetterPlanes<C, N>, player: Player) -> i32 {
        self.of(player).iter().map(|rewrite| rewrite.matches(planes).len() as i32).sum()
    }
}

#[inline(always)]
fn outline<C: Cells, const N: usize>(planes: &LetterPlanes<C, N>) -> C {
    planes[1..].iter().fold(planes[0].clone(), |all, plane| all.or(plane))
}

impl<C: Cells, const N: usize> BitRewrite<C, N> {
    fn new(
        rewrite: &Rewrite,
        analysis: &Analysis,
        grid: &Grid<C>,
        distances: &mut Vec<usize>,
    ) -> Self {
        let offset = |[row, column]: Place| row * grid.stride + column;
        let [rows, columns] = [grid.rows + 1 - rewrite.size[0], grid.width + 1 - rewrite.size[1]];
        let mut compiled = Self {
            corners: C::of(
                (0..rows * columns).map(|index| offset([index / columns, index % columns])),
            ),
            tests: SmallVec::new(),
            links: SmallVec::new(),
            first: offset(rewrite.cells[0].place),
            changed: C::of(
                rewrite
                    .cells
                    .iter()
                    .filter(|cell| cell.write.is_some())
                    .map(|cell| offset(cell.place)),
            ),
            written: std::array::from_fn(|_| C::default()),
            writes: SmallVec::new(),
            carries: Vec::new(),
        };
        for cell in &rewrite.cells {
            let held = analysis
                .letters
                .iter()
                .enumerate()
                .filter(|(_, letter)| cell.letters.has(**letter));
            let mask = held.fold(0u8, |mask, (index, _)| mask | 1 << index);
            compiled.tests.push((
                offset(cell.place),
                mask.trailing_zeros() as usize,
                mask & (mask - 1),
            ));
            match cell.write {
                Some(Write::Letter(letter)) => {
                    analysis.index(letter).into_iter().for_each(|index| {
                        compiled.written[index].insert(offset(cell.place));
                        compiled.writes.push((offset(cell.place), index));
                    })
                }
                Some(Write::From(from)) => {
                    compiled.carries.push((offset(from), offset(cell.place)))
                }
                None => {}
            }
        }
        for pair in compiled.tests.windows(2) {
            let distance = pair[1].0 - pair[0].0;
            distances.extend((!distances.contains(&distance)).then_some(distance));
            let index = distances.iter().position(|&known| known == distance);
            compiled.links.push((pair[0].0, index.expect("it was just added")));
        }
        compiled.tests.sort_by_key(|&(_, _, others)| others.count_ones());
        compiled
    }

    /// The top left corners of its matches.
    #[inline(always)]
    fn matches(&self, planes: &LetterPlanes<C, N>) -> C {
        let mut matches = self.corners.clone();
        for (done, &(cell, letter, others)) in self.tests.iter().enumerate() {
            // A branch that is missed costs as much as several tests, so only a long run ends early.
            if done >= 3 && matches.is_empty() {
                break;
            }
            let mut holding = planes[if N == 1 { 0 } else { letter }].shift_down(cell);
            if N > 1 && others != 0 {
                holding = u64::from(others)
                    .cells()
                    .fold(holding, |all, other| all.or(&planes[other].shift_down(cell)));
            }
            matches = matches.and(&holding);
        }
        matches
    }

    #[inline(always)]
    fn apply(&self, planes: &LetterPlanes<C, N>, corner: usize) -> LetterPlanes<C, N> {
        let (changed, mut after) = (self.changed.shift_up(corner), planes.clone());
        for ((new, old), written) in after.iter_mut().zip(planes).zip(&self.written) {
            *new = old.without(&changed).or(&written.shift_up(corner));
            for &(_, to) in self.carries.iter().filter(|(from, _)| old.contains(corner + from)) {
                new.insert(corner + to);
            }
        }
        after
    }
}

/// The planes of the letters that there are.
struct PlanesKey<'a, C>(&'a [C]);

impl<C: Cells> Keyed for PlanesKey<'_, C> {
    #[inline(always)]
    fn write(&self, key: &mut KeyWords) {
        self.0.iter().for_each(|plane| plane.write(key));
    }
}

impl<C: Cells, const N: usize> Ruleset for Compiled<C, N> {
    type Position = LetterPlanes<C, N>;
    const KEYS: KeyKind = KeyKind::Lasting("pattern_game", C::CAPACITY);

    #[inline(always)]
    fn key(&self, part: &LetterPlanes<C, N>) -> impl Keyed {
        // Zeros at the end of a short key change nothing, and a fixed count is quicker.
        PlanesKey(if size_of::<LetterPlanes<C, N>>() <= 24 && C::IS_WORD {
            part
        } else {
            &part[..self.letter_count]
        })
    }

    #[inline]
    fn options(
        &self,
        planes: &LetterPlanes<C, N>,
        player: Player,
    ) -> impl IntoIterator<Item = LetterPlanes<C, N>> {
        self.of(player).iter().flat_map(move |rewrite| {
            rewrite.matches(planes).cells().map(move |corner| rewrite.apply(planes, corner))
        })
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    /// Cells are joined only by a match that may ever be there, and one that none touches is left out.
    #[inline]
    fn split(&self, planes: LetterPlanes<C, N>) -> impl IntoIterator<Item = LetterPlanes<C, N>> {
        let (may, mut seeds) = (self.possible(&planes), C::default());
        let mut links = SmallVec::<[(usize, C); 4]>::new();
        self.distances.iter().for_each(|&distance| links.push((distance, C::default())));
        let all_links = &mut links[..];
        for rewrite in &self.rewrites {
            let matches = rewrite.matches(&may);
            seeds = seeds.or(&matches.shift_up(rewrite.first));
            for &(cell, index) in &rewrite.links {
                all_links[index].1 = all_links[index].1.or(&matches.shift_up(cell));
            }
        }
        let live = links
            .iter()
            .fold(seeds.clone(), |live, (distance, starts)| live.or(&starts.shift_up(*distance)));
        std::iter::from_fn(move || {
            let mut region = C::only(seeds.first()?);
            loop {
                let mut grown = region.clone();
                for (distance, starts) in links.iter() {
                    if *distance == 1 {
                        // A carry runs along a row as far as its links go.
                        grown = grown.or(&starts.plus(&grown.and(starts)).xor(starts));
                    }
                    for _ in 0..2 {
                        grown = grown
                            .or(&grown.and(starts).shift_up(*distance))
                            .or(&grown.shift_down(*distance).and(starts));
                    }
                }
                if std::mem::replace(&mut region, grown) == region || region == live {
                    break;
                }
            }
            seeds = seeds.without(&region);
            let mut part = planes.clone();
            part.iter_mut().for_each(|plane| *plane = plane.and(&region));
            Some(part)
        })
    }

    #[inline]
    fn symmetry(&self, part: LetterPlanes<C, N>) -> Symmetry<LetterPlanes<C, N>> {
        let (images, mut least) = (self.grid.images(part, self.may_transpose), [None, None]);
        for (RulesSymmetry { turn, is_negative, .. }, sources) in &self.symmetries {
            let Some(images) = &images[turn.0 / 4] else { continue };
            let image: LetterPlanes<C, N> = std::array::from_fn(|letter| {
                images[turn.0 % 4][if N == 1 { 0 } else { sources[letter] }].clone()
            });
            let least = &mut least[usize::from(*is_negative)];
            *least = Some(match least.take() {
                Some(least) => lesser(least, image),
                None => image,
            });
        }
        match least {
            [Some(same), Some(negative)] => Symmetry::least(same, negative),
            [Some(same), None] => Symmetry::Same(same),
            [None, negative] => {
                Symmetry::Negative(negative.expect("some symmetry gives each image"))
            }
        }
    }

    #[inline]
    fn size(&self, planes: &LetterPlanes<C, N>) -> usize {
        outline(planes).len()
    }

    /// If a half turn leaves the part as it is, and no match can meet its own image, the second player
    /// answers each move by its image.
    #[inline]
    fn closed_form(&self, part: &LetterPlanes<C, N>, _: &mut Store) -> Result<Option<Value>, Stop> {
        let cells = outline(part);
        if !self.has_pairing || !part.iter().all(|plane| self.grid.is_balanced(&cells, plane)) {
            return Ok(None);
        }
        // The indices of a cell and of its image add up to this.
        let (total, may) = (cells.first().unwrap_or(0) + cells.end() - 1, self.possible(part));
        let meets_image = |rewrite: &BitRewrite<C, N>| {
            let (matches, offsets) =
                (rewrite.matches(&may), || rewrite.tests.iter().map(|test| test.0));
            let mut rests =
                offsets().flat_map(|a| offsets().filter_map(move |b| total.checked_sub(a + b)));
            rests.any(|twice| twice % 2 == 0 && matches.contains(twice / 2))
        };
        Ok((!self.rewrites.iter().any(meets_image)).then_some(Value::ZERO))
    }

    /// In an impartial game, as in Cram. In a partizan one, taking the opponent's moves counts most.
    #[inline]
    fn move_order(&self, planes: &LetterPlanes<C, N>, player: Player) -> i32 {
        match self.is_impartial {
            true => self.grid.ease_of_search(
                &outline(planes),
                self.size(planes),
                self.mobility(planes, player) as usize,
            ),
            false => 2 * self.mobility(planes, player) - 3 * self.mobility(planes, !player),
        }
    }

    fn order_weights(&self) -> OrderWeights {
        OrderWeights { size: 1, history: 0 }
    }
}

/// Only searches see these positions, so nobody reads their names.
impl<C: Cells, const N: usize> Game for Compiled<C, N> {
    fn parameters(&self) -> impl Hash {
        (self.grid.stride, &self.text, self.letter_count, self.is_impartial)
    }

    fn spell(&self, _: &LetterPlanes<C, N>) -> String {
        "a part of a pattern game".into()
    }

    fn name_move(&self, _: &LetterPlanes<C, N>, to: &LetterPlanes<C, N>, _: Player) -> MoveName {
        MoveName::to(self.spell(to))
    }
}
