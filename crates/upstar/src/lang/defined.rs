//! Games whose rules are functions of the language.

use std::slice::from_ref;
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::{Limits, Options, Stop};
use upstar_games::Position;
use upstar_games::rules::{DefinedRules, ListedGame, MoveSource};
use upstar_value::Player;

use super::Error;
use super::environment::{Environment, Objects};
use super::evaluate::Scope;
use super::object::Object;
use super::syntax::tree::FunctionDefinition;
use crate::engine::Engine;

/// A game whose options are listed by the user's functions.
///
/// A position never changes and belongs to no calculator. So the game has a calculator of its own,
/// with a copy of all that its functions use.
#[derive(Clone)]
pub(super) struct DefinedGame {
    game: Arc<ListedGame>,
    rules: Arc<FunctionRules>,
}

struct FunctionRules {
    /// The function that made the game: `heap`, `impartial_game` or `partizan_game`.
    maker: &'static str,
    /// Left's, and Right's if the game is partizan.
    functions: Vec<Arc<FunctionDefinition>>,
    calculator: Mutex<(Engine, Environment)>,
    states: RwLock<States>,
}

/// The states met so far. The searches know each only by its number, which never changes.
#[derive(Default)]
struct States {
    by_number: Vec<Object>,
    numbers: HashMap<Object, u32>,
}

impl DefinedGame {
    /// The game of these functions, which is the same as the last time unless they have changed.
    pub(super) fn of(
        maker: &'static str,
        functions: Vec<Arc<FunctionDefinition>>,
        engine: &mut Engine,
        environment: &mut Environment,
    ) -> Result<Self, Stop> {
        let key = (maker, Objects::from_iter(functions.iter().cloned().map(Object::Function)));
        if let Some(game) = environment.memo.games.get(&key) {
            return Ok(game.clone());
        }
        let mut own = Engine::new();
        let copy = environment.extract(&key.1, [&mut engine.store, &mut own.store])?;
        let (is_impartial, calculator) = (functions.len() == 1, Mutex::new((own, copy)));
        let rules =
            Arc::new(FunctionRules { maker, functions, calculator, states: RwLock::default() });
        let game = Self { game: ListedGame::new(is_impartial, Some(rules.clone())).into(), rules };
        environment.memo.games.insert(key, game.clone());
        Ok(game)
    }

    /// The sum of some states.
    pub(super) fn at(&self, states: &[Object], limits: &Limits) -> Result<Position, Error> {
        let mut known = self.rules.states_mut();
        let parts = states.iter().map(|state| known.number(state, limits));
        Ok(self.game.unlisted(&parts.collect::<Result<Vec<_>, _>>()?).into())
    }
}

impl States {
    #[inline]
    fn number(&mut self, state: &Object, limits: &Limits) -> Result<u32, Error> {
        if let Some(&number) = self.numbers.get(state) {
            return Ok(number);
        }
        check_state(state)?;
        let number = i32::try_from(self.by_number.len()).map_err(|_| Stop::TooLarge)? as u32;
        limits.remember(&mut self.numbers, state.clone(), number)?;
        self.by_number.push(state.clone());
        Ok(number)
    }
}

fn check_state(state: &Object) -> Result<(), Error> {
    match state {
        Object::Integer(_) | Object::Text(_) | Object::Truth(_) => Ok(()),
        Object::List(items) => items.iter().try_for_each(check_state),
        other => Err(Error::new(format!("a state cannot hold {}", other.kind()))
            .with_help("a state is an integer of up to 64 bits, a text, or a list of states")),
    }
}

/// A state as it reads back.
fn spell(state: &Object) -> String {
    match state {
        Object::List(items) => format!("[{}]", Vec::from_iter(items.iter().map(spell)).join(",")),
        _ => state.plain_text().expect("it is a state"),
    }
}

impl FunctionRules {
    fn states(&self) -> RwLockReadGuard<'_, States> {
        self.states.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn states_mut(&self) -> RwLockWriteGuard<'_, States> {
        self.states.write().unwrap_or_else(PoisonError::into_inner)
    }
}

impl DefinedRules for FunctionRules {
    fn with_source(
        &self,
        limits: &Limits,
        work: &mut dyn FnMut(&mut dyn MoveSource) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (engine, environment) =
            &mut *self.calculator.lock().unwrap_or_else(PoisonError::into_inner);
        engine.set_limits(limits.clone());
        let scope = Scope::new(self.functions[0].source.clone(), engine, environment);
        let result = work(&mut FunctionSource { rules: self, scope });
        // The limits may hold threads and a listener, which must not outlive the question.
        engine.set_limits(Limits::new());
        result
    }

    fn spell(&self, parts: &[u32]) -> (String, String) {
        let states = self.states();
        let names = self.functions.iter().map(|function| function.name.clone());
        let texts =
            Vec::from_iter(parts.iter().map(|&part| spell(&states.by_number[part as usize])));
        let code = if texts.is_empty() { "0".into() } else { texts.join("+") };
        (format!("{}({})", self.maker, Vec::from_iter(names.chain(texts)).join(", ")), code)
    }

    fn heaps(&self, parts: &[u32]) -> Option<Vec<UBig>> {
        let states = (self.maker == "heap").then(|| self.states())?;
        let size = |&part: &u32| match states.by_number[part as usize] {
            Object::Integer(size) => size.try_into().ok(),
            _ => None,
        };
        parts.iter().map(size).collect()
    }
}

struct FunctionSource<'a> {
    rules: &'a FunctionRules,
    scope: Scope<'a>,
}

impl MoveSource for FunctionSource<'_> {
    fn next_options(
        &mut self,
        position: u32,
        player: Player,
        _: usize,
        options: &mut Options,
    ) -> Result<bool, Error> {
        let state = self.rules.states().by_number[position as usize].clone();
        let function = &self.rules.functions[player as usize];
        self.scope.engine.store.count_nodes(1);
        if let (&Object::Integer(heap), "heap") = (&state, self.rules.maker) {
            let (mut numbers, limits) = (Vec::new(), self.limits().clone());
            // The lock is taken only once the user's function has returned.
            let mut states = None;
            self.scope.each_heap_option(function, heap, |heaps| {
                let states = states.get_or_insert_with(|| self.rules.states_mut());
                numbers.clear();
                for &heap in heaps {
                    numbers.push(states.number(&Object::Integer(heap), &limits)?);
                }
                options.push(&numbers);
                Ok(())
            })?;
            return Ok(true);
        }
        self.scope.with_options(function, state, |list, limits| {
            let mut states = self.rules.states_mut();
            list.iter().try_for_each(|option| {
                states.number(option, limits).map(|number| options.push(&[number]))
            })
        })?;
        Ok(true)
    }

    fn limits(&self) -> &Limits {
        self.scope.engine.store.limits()
    }
}

impl Scope<'_> {
    /// Hands the list that a function gives for a state to `read`. An error there points at the function.
    fn with_options(
        &mut self,
        function: &FunctionDefinition,
        state: Object,
        read: impl FnOnce(&[Object], &Limits) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let arguments = [state];
        self.engine.store.step()?;
        let result = match self.body(function, &arguments)? {
            Object::List(list) => read(&list, self.engine.store.limits()),
            other => Err(other.is_not("a list of options")),
        };
        result.map_err(|error| {
            error
                .or_at(function.body.span.clone())
                .out_of(&function.source, || self.spell_call(function, &arguments))
        })
    }

    /// Visits the heaps that each move from a heap leaves, ascending and none empty.
    pub(super) fn each_heap_option(
        &mut self,
        function: &FunctionDefinition,
        heap: i64,
        mut visit: impl FnMut(&[i64]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if heap == 0 {
            return Ok(());
        }
        let mut left = Vec::new();
        self.with_options(function, Object::Integer(heap), |options, _| {
            options.iter().try_for_each(|option| {
                left.clear();
                let parts = if let Object::List(list) = option { list } else { from_ref(option) };
                for part in parts {
                    match *part {
                        Object::Integer(0) => {}
                        Object::Integer(size) if (1..heap).contains(&size) => left.push(size),
                        _ => return Err(not_smaller(part, heap)),
                    }
                }
                left.sort_unstable();
                visit(&left)
            })
        })
    }
}

#[cold]
fn not_smaller(part: &Object, heap: i64) -> Error {
    let found = if let Object::Integer(size) = part {
        format!("a heap of {size}")
    } else {
        part.kind().into()
    };
    Error::new(format!("a move leaves {found}, but must leave heaps of 0 to {}", heap - 1))
        .with_help(
            "each option is a smaller heap or a list of them; `impartial_game` takes any states",
        )
}
