//! The positions that play reaches from another.

use hashbrown::HashSet;
use upstar_value::{Player, Store};

use super::Function;
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::Object;
use crate::position::{Arena, Part, Position, State};

pub(super) const FOLLOWERS: &[Function] = &[
    Function {
        name: "options",
        parameters: &["p, player"],
        summary: "The positions to which the player, `\"left\"` or `\"right\"`, can move, each once, \
            good or bad. A value has those of its canonical form. Like any position, each prints as \
            its value.",
        example: ("options(domineering(2, 3), \"left\")", "[+-1,2,+-1]"),
        run: options,
    },
    Function {
        name: "followers",
        parameters: &["p"],
        summary: "The position itself, and then all that any moves lead to, each once and the \
            nearest first. A value has those of its canonical form.",
        example: ("followers(^)", "[^,0,*]"),
        run: followers,
    },
];

fn options(call: &mut Call) -> Result<Object, Error> {
    let position = call.position(0)?;
    let player = match &*call.text(1)?.trim().to_lowercase() {
        "left" | "l" => Player::Left,
        "right" | "r" => Player::Right,
        _ => return Err(call.error(1, "the players are `\"left\"` and `\"right\"`")),
    };
    let (arena, mut found) = (Arena(&position.0), Distinct::default());
    found.add(arena.options(&arena.start()?, Some(player), call.store())?, call.store())?;
    found.into_list(arena, call.store())
}

fn followers(call: &mut Call) -> Result<Object, Error> {
    let position = call.position(0)?;
    let (arena, mut found, store) = (Arena(&position.0), Distinct::default(), call.store());
    found.add(vec![arena.start()?], store)?;
    for next in 0.. {
        let Some(state) = found.states.get(next) else { break };
        found.add(arena.options(state, None, store)?, store)?;
    }
    found.into_list(arena, store)
}

/// States in the order in which they first came.
#[derive(Default)]
struct Distinct {
    states: Vec<State>,
    seen: HashSet<State>,
}

impl Distinct {
    fn add(&mut self, states: Vec<State>, store: &mut Store) -> Result<(), Error> {
        for state in states {
            store.step()?;
            if self.seen.len() == self.seen.capacity() {
                store.limits().afford(3 * self.seen.allocation_size() as u64)?;
            }
            if self.seen.insert(state.clone()) {
                self.states.push(state);
            }
        }
        Ok(())
    }

    fn into_list(self, arena: Arena, store: &mut Store) -> Result<Object, Error> {
        let object = |state: &State| {
            store.step()?;
            let Position(parts) = arena.position(state);
            Ok(match parts[..] {
                [Part::Value(value)] => Object::Value(value),
                _ => Object::Position(Position(parts)),
            })
        };
        self.states.iter().map(object).collect::<Result<_, _>>().map(Object::List)
    }
}
