//! A loopy form, such as `over` or `a{0|{a|1}}`, as a game like any other.

use std::hash::Hash;

use upstar_base::Stop;
use upstar_loopy::{FollowerGraph, LoopyForm};
use upstar_value::{OwnedValue, Player, PrintStyle, Store, Value};

use crate::Position;
use crate::any::{AnyPosition, Eraser};
use crate::rules::{Extent, Game, MoveName, Ruleset};

/// The rules of the game, whose moves are those of its graph and then those of canonical forms.
pub struct FormGame {
    form: LoopyForm,
    is_impartial: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum FormPlace {
    Vertex(u32),
    Short(OwnedValue),
}

impl FormGame {
    pub fn position((form, vertex): (LoopyForm, u32)) -> Position {
        let game = Self { is_impartial: form.is_impartial(), form };
        match game.place(vertex) {
            FormPlace::Short(value) => value.into(),
            place => Position::of((game, place)),
        }
    }

    pub fn holds(position: &dyn AnyPosition) -> bool {
        Eraser::<Self>::recover(position).is_some()
    }

    fn place(&self, vertex: u32) -> FormPlace {
        self.form.short(vertex).cloned().map_or(FormPlace::Vertex(vertex), FormPlace::Short)
    }
}

impl Ruleset for FormGame {
    type Position = FormPlace;

    fn options(&self, place: &FormPlace, player: Player) -> impl IntoIterator<Item = FormPlace> {
        let of_value = |value, store: &mut Store| {
            let options = store.import(value).and_then(|value| store.options(value, player))?;
            store
                .sorted(&options)?
                .into_iter()
                .map(|option| store.export(option).map(FormPlace::Short))
                .collect::<Result<Vec<_>, _>>()
        };
        match place {
            &FormPlace::Vertex(vertex) => {
                self.form.options(vertex, player).iter().map(|&head| self.place(head)).collect()
            }
            FormPlace::Short(value) => {
                of_value(value, &mut Store::new()).expect("it was exported with its options")
            }
        }
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn may_loop(&self, place: &FormPlace) -> bool {
        matches!(place, FormPlace::Vertex(_))
    }

    fn closed_form(&self, place: &FormPlace, store: &mut Store) -> Result<Option<Value>, Stop> {
        if let FormPlace::Short(value) = place { store.import(value).map(Some) } else { Ok(None) }
    }
}

impl Game for FormGame {
    const CLOSED_FORM: &str = "This is a short value.";
    const SHARES_CODES: bool = true;

    fn parameters(&self) -> impl Hash {
        &self.form
    }

    fn spell(&self, place: &FormPlace) -> String {
        let store = &mut Store::new();
        let text = match place {
            &FormPlace::Vertex(vertex) => self.form.print(vertex, PrintStyle::Text, store),
            FormPlace::Short(value) => store.import(value).and_then(|value| store.print(value)),
        };
        text.unwrap_or_else(|_| "…".into())
    }

    fn title(&self, _: &FormPlace) -> Option<String> {
        Some("loopy game".into())
    }

    fn name_move(&self, _: &FormPlace, to: &FormPlace, _: Player) -> MoveName {
        MoveName::to(self.spell(to))
    }

    fn extent(&self, _: &FormPlace) -> Extent {
        Extent::Form
    }

    fn follower_graph(
        &self,
        place: &FormPlace,
        store: &mut Store,
    ) -> Option<Result<FollowerGraph, Stop>> {
        let options = |place: &FormPlace, player, options: &mut Vec<FormPlace>, _: &mut Store| {
            options.extend(self.options(place, player));
            Ok(())
        };
        Some(FollowerGraph::explore(
            place.clone(),
            store,
            |place, store| self.closed_form(place, store),
            options,
        ))
    }
}
