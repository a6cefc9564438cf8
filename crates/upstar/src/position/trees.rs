//! An impartial game given by its options, as `form(…)` writes it.

use dashu_int::UBig;
use either::Either;
use upstar_base::Stop;
use upstar_games::rules::{Extent, Game, MoveName, Ruleset, read_count};
use upstar_misere::Tree;
use upstar_value::{Player, Store, Value};

/// A longer option is no help in the name of a move.
const LONGEST_OPTION: usize = 100;

pub(crate) struct Trees;

impl Ruleset for Trees {
    type Position = Tree;

    fn options(&self, tree: &Tree, _: Player) -> impl IntoIterator<Item = Tree> {
        match tree {
            Tree::Heap(size) => {
                let sizes = std::iter::successors(Some(UBig::ZERO), |it| Some(it + UBig::ONE));
                Either::Left(sizes.take_while(move |it| it < size).map(Tree::Heap))
            }
            Tree::Node(node) => Either::Right(node.options().iter().cloned()),
        }
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn closed_form(&self, tree: &Tree, store: &mut Store) -> Result<Option<Value>, Stop> {
        match tree {
            Tree::Heap(size) => store.nimber(size.clone()).map(Some),
            Tree::Node(_) => Ok(None),
        }
    }
}

impl Game for Trees {
    const CLOSED_FORM: &str = "This form is a Nim heap.";

    fn spell(&self, tree: &Tree) -> String {
        tree.to_string()
    }

    fn as_nim_heap(&self, tree: &Tree) -> Option<UBig> {
        if let Tree::Heap(size) = tree { Some(size.clone()) } else { None }
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        Extent::Form
    }

    /// In a heap the code is that of Nim, and otherwise the number of the option.
    fn name_move(&self, from: &Tree, to: &Tree, _: Player) -> MoveName {
        let code = match (from, to) {
            (Tree::Node(node), _) => {
                (1 + node.options().iter().take_while(|it| *it != to).count()).to_string()
            }
            (Tree::Heap(from), Tree::Heap(to)) => format!("{from}>{to}"),
            _ => unreachable!("a heap stays a heap"),
        };
        let target = to.short_text(LONGEST_OPTION).unwrap_or_else(|| format!("option {code}"));
        MoveName { words: format!("move to {target}"), code }
    }

    fn read_move(&self, from: &Tree, code: &str, _: Player) -> Option<Option<Tree>> {
        let Tree::Heap(size) = from else { return None };
        let sizes =
            code.split_once('>').and_then(|(from, to)| read_count(from).zip(read_count(to)));
        Some(sizes.filter(|(from, to)| from == size && to < size).map(|(_, to)| Tree::Heap(to)))
    }
}
