//! Toppling Dominoes: a player topples a domino of their own, or a grey one, to either side, and
//! all on that side fall with it.

use std::ops::Range;

use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::rules::{Board, Diagram, Game, Layout, MoveName, Piece, Ruleset, Tiles};

/// A position is the range of the dominoes that still stand.
pub struct TopplingDominoes {
    letters: Vec<char>,
    /// How many more dominoes Left has than Right, before each place in the row.
    leads: Vec<i32>,
}

type Standing = Range<u32>;

impl TopplingDominoes {
    pub fn new(Board { letters, .. }: Board) -> (Self, Standing) {
        let mut leads = vec![0];
        for (index, &letter) in letters.iter().enumerate() {
            leads.push(leads[index] + i32::from(letter == 'x') - i32::from(letter == 'o'));
        }
        let all = 0..letters.len() as u32;
        (Self { letters, leads }, all)
    }

    fn belongs_to(&self, domino: u32, player: Player) -> bool {
        self.letters[domino as usize] == player.pick('x', 'o')
    }

    fn playable(&self, row: &Standing, player: Player) -> impl Iterator<Item = u32> {
        row.clone().filter(move |&domino| !self.belongs_to(domino, !player))
    }

    fn lead(&self, row: &Standing) -> i32 {
        self.leads[row.end as usize] - self.leads[row.start as usize]
    }

    fn letters(&self, row: &Standing) -> &[char] {
        &self.letters[row.start as usize..row.end as usize]
    }
}

impl Ruleset for TopplingDominoes {
    type Position = Standing;

    fn options(&self, row: &Standing, player: Player) -> impl IntoIterator<Item = Standing> {
        self.playable(row, player).flat_map(|domino| [domino + 1..row.end, row.start..domino])
    }

    fn split(&self, row: Standing) -> impl IntoIterator<Item = Standing> {
        (!row.is_empty()).then_some(row)
    }

    fn size(&self, row: &Standing) -> usize {
        row.len()
    }

    /// A row of one colour is an integer, or a Nim heap if that is grey.
    fn closed_form(&self, row: &Standing, store: &mut Store) -> Result<Option<Value>, Stop> {
        if self.lead(row).unsigned_abs() as usize == row.len() {
            return store.number(i64::from(self.lead(row))).map(Some);
        }
        let is_grey = self.letters(row).iter().all(|&letter| letter == '#');
        is_grey.then(|| store.nimber(row.len())).transpose()
    }

    /// One more domino of their own at the end of a row never harms a player. So they need not
    /// topple one where they could topple the one before it and leave it standing.
    fn sensible_options(
        &self,
        row: &Standing,
        player: Player,
    ) -> impl IntoIterator<Item = Standing> {
        self.playable(row, player).flat_map(move |domino| {
            let is_needed = |before: Option<u32>| {
                let can_spare = |it| row.contains(&it) && !self.belongs_to(it, !player);
                !(self.belongs_to(domino, player) && before.is_some_and(can_spare))
            };
            let leftward = is_needed(domino.checked_sub(1)).then_some(domino + 1..row.end);
            leftward.into_iter().chain(is_needed(Some(domino + 1)).then_some(row.start..domino))
        })
    }

    fn promise(&self, row: &Standing, player: Player) -> i32 {
        self.lead(row) * player.pick(1, -1)
    }
}

impl Game for TopplingDominoes {
    const HAS_OWN_SEARCH: bool = true;
    const CLOSED_FORM: &str = "A row of one colour gives its owner a move for each domino. A \
        grey row is a Nim heap.";

    fn spell(&self, row: &Standing) -> String {
        format!("toppling_dominoes(\"{}\")", String::from_iter(self.letters(row)))
    }

    fn diagram(&self, row: &Standing) -> Diagram {
        let board = Board { rows: 1, columns: row.len(), letters: self.letters(row).into() };
        Tiles { dropped: row.start as usize, ..Layout::Strip.board(&board, Piece::Domino) }.into()
    }

    /// The first stretch of the row that has these dominoes.
    fn as_written(&self, row: Standing) -> Standing {
        let mut stretches = (0..row.start).map(|start| start..start + row.end - row.start);
        stretches.find(|it| self.letters(it) == self.letters(&row)).unwrap_or(row)
    }

    /// Dominoes are counted from the first that stands.
    fn name_move(&self, before: &Standing, after: &Standing, _: Player) -> MoveName {
        let (domino, side, letter) = match after.start - before.start {
            0 => (after.end - before.start + 1, "right", 'R'),
            fallen => (fallen, "left", 'L'),
        };
        MoveName {
            words: format!("topple {domino} to the {side}"),
            code: format!("{domino}{letter}"),
        }
    }
}
