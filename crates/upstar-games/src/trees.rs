//! An impartial game given by its options, as `form(…)` writes it.

use dashu_int::UBig;
use either::Either;
use upstar_base::Stop;
use upstar_misere::MisereForm;
use upstar_value::{Player, Store, Value};

use crate::rules::{Extent, Game, MoveName, Ruleset, read_count};

/// A longer option is no help in the name of a move.
const LONGEST_OPTION: usize = 100;

struct Trees;

impl Ruleset for Trees {
    type Position = MisereForm;

    fn options(&self, tree: &MisereForm, _: Player) -> impl IntoIterator<Item = MisereForm> {
        match tree {
            MisereForm::Heap(size) => {
                let sizes =
                    std::iter::successors(Some(UBig::ZERO), |smaller| Some(smaller + UBig::ONE));
                Either::Left(sizes.take_while(move |smaller| smaller < size).map(MisereForm::Heap))
            }
            MisereForm::Node(node) => Either::Right(node.options().iter().cloned()),
        }
    }

    fn is_impartial(&self) -> bool {
        true
    }

    fn closed_form(&self, tree: &MisereForm, store: &mut Store) -> Result<Option<Value>, Stop> {
        match tree {
            MisereForm::Heap(size) => store.nimber(size.clone()).map(Some),
            MisereForm::Node(_) => Ok(None),
        }
    }
}

impl Game for Trees {
    const CLOSED_FORM: &str = "This form is a Nim heap.";
    fn parameters(&self) -> impl std::hash::Hash {}

    fn spell(&self, tree: &MisereForm) -> String {
        tree.to_string()
    }

    fn as_nim_heap(&self, tree: &MisereForm) -> Option<UBig> {
        if let MisereForm::Heap(size) = tree { Some(size.clone()) } else { None }
    }

    fn extent(&self, _: &Self::Position) -> Extent {
        Extent::Form
    }

    /// In a heap the code is that of Nim, and otherwise the number of the option.
    fn name_move(&self, from: &MisereForm, to: &MisereForm, _: Player) -> MoveName {
        let code = match (from, to) {
            (MisereForm::Node(node), _) => {
                (1 + node.options().iter().take_while(|option| *option != to).count()).to_string()
            }
            (MisereForm::Heap(from), MisereForm::Heap(to)) => format!("{from}>{to}"),
            _ => unreachable!("a heap stays a heap"),
        };
        let target = to.short_text(LONGEST_OPTION).unwrap_or_else(|| format!("option {code}"));
        MoveName { words: format!("move to {target}"), code }
    }

    fn read_move(&self, from: &MisereForm, code: &str, _: Player) -> Option<Option<MisereForm>> {
        let MisereForm::Heap(size) = from else { return None };
        let sizes =
            code.split_once('>').and_then(|(from, to)| read_count(from).zip(read_count(to)));
        Some(
            sizes
                .filter(|(from, to)| from == size && to < size)
                .map(|(_, to)| MisereForm::Heap(to)),
        )
    }
}

impl From<MisereForm> for crate::Position {
    fn from(form: MisereForm) -> Self {
        match form {
            MisereForm::Heap(size) => crate::games::nim([size]),
            node => Self::of((Trees, node)),
        }
    }
}
