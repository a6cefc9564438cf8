//! A user's own rules, as a game like any other.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::any::Eraser;
use crate::rules::listed::new_tag;
use crate::rules::{Extent, Game, MoveName, Ruleset, Symmetry};

/// Makes [`Position`]s of your own [`Ruleset`], which add to all others.
///
/// An engine keeps one table for all the positions of one `OwnGame`. A position is spelt as the
/// game's name with its `Debug` text in brackets, and different positions must have different texts.
///
/// ```
/// use upstar::{Engine, Outcome, OwnGame, Player, Ruleset, games};
///
/// struct OneOrTwo;
///
/// impl Ruleset for OneOrTwo {
///     type Position = u32;
///
///     fn options(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
///         heap.checked_sub(player.pick(1, 2))
///     }
/// }
///
/// let sum = OwnGame::new("one_or_two", OneOrTwo).at(2) + games::nim([1u8]);
/// assert_eq!(Engine::new().outcome(&sum)?, Outcome::Left);
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct OwnGame<R> {
    rules: Arc<R>,
    /// For positions from which play ends, and for those from which it may not.
    erasers: [Eraser<NamedRules<R>>; 2],
    /// How many more options may be looked at in the search for cycles, beyond [`LEAST_PROBE`] a position.
    allowance: AtomicUsize,
}

struct NamedRules<R> {
    name: String,
    rules: Arc<R>,
    tag: u64,
    may_loop: bool,
}

const FIRST_ALLOWANCE: usize = 1 << 20;
const LEAST_PROBE: usize = 1 << 10;

impl<R: Ruleset<Position: Debug + Send + Sync> + Send + Sync + 'static> OwnGame<R> {
    /// The game with these rules.
    pub fn new(name: &str, rules: R) -> Self {
        let (rules, tag) = (Arc::new(rules), new_tag());
        let eraser = |may_loop| {
            Eraser::new(NamedRules { name: name.into(), rules: rules.clone(), tag, may_loop })
        };
        Self { erasers: [false, true].map(eraser), rules, allowance: FIRST_ALLOWANCE.into() }
    }

    /// One of its positions.
    ///
    /// This looks for a cycle in play from there: through a million options for all positions together, and
    /// after that through a thousand for each. If none is found, play is taken to end, unless
    /// [`Ruleset::may_loop`] says otherwise.
    pub fn at(&self, position: R::Position) -> Position {
        let may_loop = self.rules.may_loop(&position) || self.finds_cycle(&position);
        self.erasers[usize::from(may_loop)].erase(position).into()
    }

    /// Goes depth first, and sees whether any option of a position is on the line of play that led to it.
    fn finds_cycle(&self, start: &R::Position) -> bool {
        let (mut allowance, mut has_cycle) = (self.allowance.load(Relaxed) + LEAST_PROBE, false);
        let (mut is_on_line, mut waiting) = (HashMap::new(), vec![(start.clone(), true)]);
        while let Some((position, is_new)) = waiting.pop().filter(|_| allowance > 0 && !has_cycle) {
            if is_new && is_on_line.contains_key(&position) {
                continue;
            }
            is_on_line.insert(position.clone(), is_new);
            if !is_new {
                continue;
            }
            waiting.push((position.clone(), false));
            for player in Player::BOTH {
                for option in self.rules.options(&position, player).into_iter().take(allowance) {
                    allowance -= 1;
                    has_cycle |= is_on_line.get(&option) == Some(&true);
                    waiting.push((option, true));
                }
            }
        }
        if !has_cycle {
            self.allowance.store(allowance.saturating_sub(LEAST_PROBE), Relaxed);
        }
        has_cycle
    }
}

impl<R> Debug for OwnGame<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OwnGame").finish_non_exhaustive()
    }
}

impl<R: Ruleset> Ruleset for NamedRules<R> {
    type Position = R::Position;

    fn options(&self, from: &R::Position, player: Player) -> impl IntoIterator<Item = R::Position> {
        self.rules.options(from, player)
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }

    fn may_loop(&self, _: &R::Position) -> bool {
        self.may_loop
    }

    fn split(&self, position: R::Position) -> impl IntoIterator<Item = R::Position> {
        self.rules.split(position)
    }

    fn symmetry(&self, part: R::Position) -> Symmetry<R::Position> {
        self.rules.symmetry(part)
    }

    fn size(&self, position: &R::Position) -> usize {
        self.rules.size(position)
    }

    fn closed_form(&self, part: &R::Position, store: &mut Store) -> Result<Option<Value>, Stop> {
        self.rules.closed_form(part, store)
    }

    fn sensible_options(
        &self,
        from: &R::Position,
        player: Player,
    ) -> impl IntoIterator<Item = R::Position> {
        self.rules.sensible_options(from, player)
    }

    fn move_order(&self, position: &R::Position, player: Player) -> i32 {
        self.rules.move_order(position, player)
    }
}

impl<R: Ruleset<Position: Debug + Send + Sync> + Send + Sync + 'static> Game for NamedRules<R> {
    const CLOSED_FORM: &str = "The game's own closed form gives this.";

    fn parameters(&self) -> impl Hash {
        self.tag
    }

    fn spell(&self, position: &R::Position) -> String {
        format!("{}({position:?})", self.name)
    }

    fn name_move(&self, _: &R::Position, to: &R::Position, _: Player) -> MoveName {
        MoveName {
            words: format!("move to {}", self.spell(to)),
            code: format!("{to:?}").replace(' ', ""),
        }
    }

    fn extent(&self, _: &R::Position) -> Extent {
        Extent::Form
    }
}
