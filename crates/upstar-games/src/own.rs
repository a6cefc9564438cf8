//! A user's own rules, as a game like any other.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_search::KeyWords;
use upstar_value::{Player, Store, Value};

use crate::Position;
use crate::any::{Erased, Eraser};
use crate::rules::listed::new_tag;
use crate::rules::{Extent, Game, KeyKind, Keyed, MoveName, Ruleset, Symmetry};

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
pub struct OwnGame<R: Ruleset> {
    rules: Arc<R>,
    /// It is also told whether play may go on for ever from the position.
    erase: OwnEraser<R::Position>,
    /// How many more options may be looked at in the search for cycles, beyond [`LEAST_PROBE`] a position.
    allowance: AtomicUsize,
}

type OwnEraser<P> = Box<dyn Fn(P, bool) -> Erased + Send + Sync>;
type KeyFunction<P> = fn(&P) -> Vec<u64>;

struct NamedRules<R: Ruleset, const HAS_KEYS: bool> {
    name: String,
    rules: Arc<R>,
    /// It is called only if `HAS_KEYS`.
    key: KeyFunction<R::Position>,
    tag: u64,
    may_loop: bool,
}

/// A user's key. Its length comes first, so that none is another followed by zeros.
struct OwnKey(Vec<u64>);

impl Keyed for OwnKey {
    fn write(&self, key: &mut KeyWords) {
        key.push(self.0.len() as u64);
        self.0.iter().for_each(|&word| key.push(word));
    }
}

const FIRST_ALLOWANCE: usize = 1 << 20;
const LEAST_PROBE: usize = 1 << 10;

impl<R: Ruleset<Position: Debug + Send + Sync> + Send + Sync + 'static> OwnGame<R> {
    /// The game with these rules. Checkpoints leave it out: see [`Self::with_keys`].
    pub fn new(name: &str, rules: R) -> Self {
        Self::named::<false>(name, rules, |_| Vec::new())
    }

    /// The same, for a game whose searches are to go into checkpoints and files of parts.
    ///
    /// A checkpoint knows the game by its name, and a position by its `key`. So positions with equal keys must have
    /// the same game tree, and the name must change whenever the rules, their symmetry or their keys do. Otherwise answers
    /// are wrong. Keys of one or two words are the quickest.
    ///
    /// ```
    /// # use upstar::{Engine, OwnGame, Player, Ruleset};
    /// # struct OneOrTwo;
    /// # impl Ruleset for OneOrTwo {
    /// #     type Position = u32;
    /// #     fn options(&self, heap: &u32, player: Player) -> impl IntoIterator<Item = u32> {
    /// #         heap.checked_sub(player.pick(1, 2))
    /// #     }
    /// # }
    /// let game = || OwnGame::with_keys("one_or_two", OneOrTwo, |&heap| vec![heap.into()]);
    /// let (mut engine, mut later, mut file) = (Engine::new(), Engine::new(), Vec::new());
    /// engine.value(&game().at(50))?;
    /// engine.write_parts(&mut file)?;
    ///
    /// later.read_parts(&mut &file[..])?;
    /// later.value(&game().at(50))?;
    /// assert_eq!(later.nodes(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_keys(name: &str, rules: R, key: fn(&R::Position) -> Vec<u64>) -> Self {
        Self::named::<true>(name, rules, key)
    }

    fn named<const HAS_KEYS: bool>(name: &str, rules: R, key: KeyFunction<R::Position>) -> Self {
        let (rules, tag) = (Arc::new(rules), new_tag());
        let erasers = [false, true].map(|may_loop| {
            let (name, rules) = (name.into(), rules.clone());
            Eraser::new(NamedRules::<R, HAS_KEYS> { name, rules, key, tag, may_loop })
        });
        let erase = move |position, may_loop| erasers[usize::from(may_loop)].erase(position);
        Self { erase: Box::new(erase), rules, allowance: FIRST_ALLOWANCE.into() }
    }

    /// One of its positions.
    ///
    /// This looks for a cycle in play from there: through a million options for all positions together, and
    /// after that through a thousand for each. If none is found, play is taken to end, unless
    /// [`Ruleset::may_loop`] says otherwise.
    pub fn at(&self, position: R::Position) -> Position {
        let may_loop = self.rules.may_loop(&position) || self.finds_cycle(&position);
        (self.erase)(position, may_loop).into()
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

impl<R: Ruleset> Debug for OwnGame<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("OwnGame").finish_non_exhaustive()
    }
}

impl<R: Ruleset, const HAS_KEYS: bool> Ruleset for NamedRules<R, HAS_KEYS> {
    type Position = R::Position;
    const KEYS: KeyKind = if HAS_KEYS { KeyKind::Lasting("own", 0) } else { KeyKind::Serial };

    fn key(&self, part: &R::Position) -> impl Keyed {
        OwnKey((self.key)(part))
    }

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

impl<R, const HAS_KEYS: bool> Game for NamedRules<R, HAS_KEYS>
where
    R: Ruleset<Position: Debug + Send + Sync> + Send + Sync + 'static,
{
    const CLOSED_FORM: &str = "The game's own closed form gives this.";

    fn parameters(&self) -> impl Hash {
        (self.name.as_str(), if HAS_KEYS { 0 } else { self.tag })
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
