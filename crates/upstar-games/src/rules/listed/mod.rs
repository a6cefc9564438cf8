//! A game whose positions are listed one by one, for rules that are written in another language.

mod list;
mod lister;

use std::fmt;
use std::hash::Hash;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard};

use dashu_int::UBig;
use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::{Error, Limits, Options, Stop, unpack};
use upstar_search::Notes;
use upstar_value::{Player, Store};

use self::list::ListedPositions;
pub use self::lister::{Lister, MoveSource};
use super::{Diagram, Extent, Game, KeyKind, Keyed, MoveName, Ruleset};
use crate::any::{AnyPosition, Erased, Eraser};
use crate::{Leaf, Position};

/// A list of positions, numbered from 0, that may grow while other threads search it.
///
/// A sum of its positions is spelt `⟦7:0,2⟧`, where 7 is the game's [tag](Self::tag). That text does
/// not read back: it is for the front end to replace by its own names.
///
/// ```
/// use upstar::listed::{ListedGame, Options};
/// use upstar::{Engine, Limits};
///
/// let (game, limits, mut left) = (ListedGame::partizan(), Limits::new(), Options::default());
/// let end = game.add([&left, &left], &limits)?;
/// left.push(&[end]);
/// let one = game.add([&left, &Options::default()], &limits)?;
///
/// let mut engine = Engine::new();
/// assert_eq!(engine.value(&game.at(&[one, one]))?, engine.parse_value("2")?);
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct ListedGame(Arc<SharedList>);

struct SharedList {
    list: RwLock<ListedPositions>,
    tag: u64,
    is_impartial: bool,
    /// What pictures call some sums, and the positions that they are drawn as.
    looks: RwLock<HashMap<ListedSum, (String, Option<Position>)>>,
    /// Without this, whoever made the game must close a position before an engine sees it.
    definition: Option<Arc<dyn DefinedRules>>,
}

/// Rules that a listed game holds itself, and that any thread may ask.
pub trait DefinedRules: Send + Sync {
    fn with_source(
        &self,
        limits: &Limits,
        work: &mut dyn FnMut(&mut dyn MoveSource) -> Result<(), Error>,
    ) -> Result<(), Error>;

    /// The sum of these positions as an expression, and the code of a move to it.
    fn spell(&self, parts: &[u32]) -> (String, String);

    /// Their sizes, if the positions are heaps.
    fn heaps(&self, parts: &[u32]) -> Option<Vec<UBig>>;
}

/// The rules of a [`ListedGame`], whose positions are sums.
pub(crate) struct Listed(ListedGame);

pub type ListedSum = SmallVec<[u32; 4]>;

/// A number that no other game of this process has.
pub(crate) fn new_tag() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl ListedGame {
    /// An empty list, in which both players have the options that are given for Left.
    pub fn impartial() -> Self {
        Self::new(true, None)
    }

    /// An empty list, in which the players' options may differ.
    pub fn partizan() -> Self {
        Self::new(false, None)
    }

    /// A number that no other game of this process has.
    pub fn tag(&self) -> u64 {
        self.0.tag
    }

    /// Lists a position with these options for Left and for Right, and gives its number.
    ///
    /// # Panics
    ///
    /// If an option has a part that is not listed yet.
    pub fn add(&self, options: [&Options; 2], limits: &Limits) -> Result<u32, Stop> {
        let mut list = self.list_mut();
        let number = u32::try_from(list.len()).map_err(|_| Stop::TooLarge)?;
        options.iter().for_each(|side| side.assert_below(list.len()));
        // Room for both sides first, so that a stop leaves no half of a position.
        limits
            .afford(size_of::<u32>() as u64 * (options[0].0.len() + options[1].0.len()) as u64)?;
        for &player in list.players() {
            list.fill(number, player, options[player], &limits.without_memory())?;
        }
        list.close(number);
        Ok(number)
    }

    /// Gives a sum of positions the name that it has in pictures.
    pub fn name(&self, parts: &[u32], name: String) {
        self.depict(parts, name, None);
    }

    /// The sum of these positions. It panics if one is not listed.
    pub fn at(&self, parts: &[u32]) -> Position {
        assert!(self.is_closed(parts), "a position is not listed");
        self.unlisted(parts).into()
    }
}

/// For games whose options are listed only as a question needs them.
#[doc(hidden)]
impl ListedGame {
    pub fn new(is_impartial: bool, definition: Option<Arc<dyn DefinedRules>>) -> Self {
        let (list, looks) = (RwLock::new(ListedPositions::new(is_impartial)), RwLock::default());
        Self(Arc::new(SharedList { list, tag: new_tag(), is_impartial, looks, definition }))
    }

    /// The game and the parts of a position, if it is listed.
    pub fn of(position: &dyn AnyPosition) -> Option<(&Self, &[u32])> {
        Eraser::<Listed>::recover(position).map(|(rules, parts)| (&rules.0, &parts[..]))
    }

    /// The sum of these positions, which need not be closed.
    pub fn unlisted(&self, parts: &[u32]) -> Erased {
        Eraser::new(Listed(Self(self.0.clone()))).erase(ListedSum::from_slice(parts))
    }

    pub fn is_impartial(&self) -> bool {
        self.0.is_impartial
    }

    pub fn is_defined(&self) -> bool {
        self.0.definition.is_some()
    }

    /// Whether a position holds a game that has its rules with it.
    pub fn defines_part_of(position: &Position) -> bool {
        let is_defined =
            |game: &dyn AnyPosition| Self::of(game).is_some_and(|(game, _)| game.is_defined());
        position
            .leaves()
            .any(|(leaf, _)| matches!(leaf, Leaf::Game(game) if is_defined(&*game.position)))
    }

    /// Does some work with the rules that the game holds.
    pub fn with_lister<T>(
        &self,
        limits: &Limits,
        mut work: impl FnMut(&mut Lister) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (rules, mut result) = (self.0.definition.as_ref(), None);
        rules
            .ok_or_else(|| Error::new("this position has not been listed"))?
            .with_source(limits, &mut |source| {
                work(&mut Lister::new(self, source)).map(|found| result = Some(found))
            })?;
        Ok(result.expect("the work was done"))
    }

    pub fn is_closed(&self, parts: &[u32]) -> bool {
        let list = self.list();
        parts.iter().all(|&part| list.entry(part).is_closed)
    }

    pub fn has_options(&self, parts: &[u32]) -> bool {
        let list = self.list();
        parts
            .iter()
            .all(|&part| Player::BOTH.iter().all(|&player| list.side(part, player).is_some()))
    }

    /// Whether play can go round a cycle in a closed sum.
    pub fn is_loopy(&self, parts: &[u32]) -> bool {
        let list = self.list();
        parts.iter().any(|&part| list.entry(part).is_loopy)
    }

    pub fn nimber(&self, parts: &[u32]) -> Option<u32> {
        self.list().nimber(parts)
    }

    /// Whether the player wins a sum moving first, if that is known.
    pub fn known_wins(&self, parts: &[u32], player: Player, is_misere: bool) -> Option<bool> {
        let list = self.list();
        let kept = || match *parts {
            [only] => list.entry(only).wins[usize::from(is_misere)][player],
            _ => None,
        };
        list.nimber(parts).filter(|_| !is_misere).map(|star| star != 0).or_else(kept)
    }

    pub fn keep_wins(&self, position: u32, player: Player, is_misere: bool, wins: bool) {
        self.list_mut().entry_mut(position).wins[usize::from(is_misere)][player] = Some(wins);
    }

    /// Marks a position that is not closed yet as one that stands for a value.
    pub fn mark(&self, position: u32) {
        self.list_mut().entry_mut(position).is_marked = true;
    }

    /// Whether play can lead from a closed sum to a marked position.
    pub fn reaches_mark(&self, parts: &[u32]) -> bool {
        let list = self.list();
        parts.iter().any(|&part| list.entry(part).is_marked)
    }

    /// Gives a sum its name in pictures, and perhaps a position that it is drawn as.
    pub fn depict(&self, parts: &[u32], name: String, look: Option<Position>) {
        let mut looks = self.0.looks.write().unwrap_or_else(PoisonError::into_inner);
        looks.insert(ListedSum::from_slice(parts), (name, look));
    }

    fn list(&self) -> RwLockReadGuard<'_, ListedPositions> {
        self.0.list.read().unwrap_or_else(PoisonError::into_inner)
    }

    fn list_mut(&self) -> RwLockWriteGuard<'_, ListedPositions> {
        self.0.list.write().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A program may rely on these traits. The list changes only in whole steps.
impl std::panic::UnwindSafe for ListedGame {}
impl std::panic::RefUnwindSafe for ListedGame {}

/// A term of a sum, for a front end that has its own names for listed positions.
///
/// ```
/// use upstar::listed::{ListedGame, ListedTerm, Options};
///
/// let game = ListedGame::impartial();
/// let end = game.add([&Options::default(); 2], &upstar::Limits::new())?;
/// let terms = ListedTerm::all_in(&-game.at(&[end]));
/// assert!(matches!(&terms[..], [ListedTerm::Listed { is_negative: true, .. }]));
/// # Ok::<(), upstar::Stop>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ListedTerm {
    /// A sum of the positions of one listed game.
    #[non_exhaustive]
    Listed {
        /// The game's [tag](ListedGame::tag).
        tag: u64,
        /// The numbers of the positions.
        parts: Vec<u32>,
        /// Whether it is subtracted.
        is_negative: bool,
        /// Whether either player may make any move, though the game is partizan.
        shares_moves: bool,
    },
    /// A value, or a position of another game.
    Other(Position),
}

impl ListedTerm {
    /// The terms of a position, in the order written.
    pub fn all_in(position: &Position) -> Vec<Self> {
        let term = |(leaf, is_negative): (&Leaf, bool)| {
            if let Leaf::Game(game) = leaf
                && let Some((rules, parts)) = ListedGame::of(&*game.position)
                && !rules.is_defined()
            {
                let shares_moves = game.position.shares_moves();
                return Self::Listed {
                    tag: rules.tag(),
                    parts: parts.to_vec(),
                    is_negative,
                    shares_moves,
                };
            }
            let other = Position::from(leaf.clone());
            Self::Other(if is_negative { -other } else { other })
        };
        position.leaves().map(term).collect()
    }
}

impl fmt::Debug for ListedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ListedGame({} positions)", self.list().len())
    }
}

impl Listed {
    fn rules(&self) -> Option<&dyn DefinedRules> {
        self.0.0.definition.as_deref()
    }
}

impl Ruleset for Listed {
    type Position = ListedSum;
    const KEYS: KeyKind = KeyKind::Transient;

    /// The sum must be closed.
    fn may_loop(&self, sum: &ListedSum) -> bool {
        self.0.is_loopy(sum)
    }

    fn key(&self, part: &ListedSum) -> impl Keyed {
        u64::from(part[0])
    }

    fn options(&self, sum: &ListedSum, player: Player) -> impl IntoIterator<Item = ListedSum> {
        let (list, mut options) = (self.0.list(), Vec::new());
        for (index, &part) in sum.iter().enumerate() {
            for parts in unpack(list.side(part, player).expect("it has been listed")) {
                let mut option = ListedSum::from_slice(&sum[..index]);
                option.extend_from_slice(parts);
                option.extend_from_slice(&sum[index + 1..]);
                options.push(option);
            }
        }
        options
    }

    fn is_impartial(&self) -> bool {
        self.0.is_impartial()
    }

    fn split(&self, sum: ListedSum) -> impl IntoIterator<Item = ListedSum> {
        sum.into_iter().map(|part| ListedSum::from_slice(&[part]))
    }

    fn size(&self, sum: &ListedSum) -> usize {
        self.0.list().height(sum)
    }

    fn own_nimber(
        &self,
        part: &ListedSum,
        _: &mut Notes,
        store: &mut Store,
    ) -> Result<Option<u32>, Stop> {
        Ok(self.0.nimber(part).inspect(|_| store.count_nodes(1)))
    }
}

impl Game for Listed {
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        self.0.tag()
    }

    fn spell(&self, sum: &ListedSum) -> String {
        self.rules().map(|rules| rules.spell(sum).0).unwrap_or_else(|| {
            let numbers = Vec::from_iter(sum.iter().map(u32::to_string));
            format!("⟦{}:{}⟧", self.0.tag(), numbers.join(","))
        })
    }

    fn diagram(&self, sum: &ListedSum) -> Diagram {
        if let Some(rules) = self.rules() {
            return rules
                .heaps(sum)
                .map_or_else(|| Diagram::Name(rules.spell(sum).1), Diagram::Heaps);
        }
        let looks = self.0.0.looks.read().unwrap_or_else(PoisonError::into_inner);
        let Some((name, look)) = looks.get(sum) else { return Diagram::Spelling };
        match look.as_ref().and_then(|look| look.leaves().next()) {
            Some((Leaf::Heaps(_, sizes), _)) => Diagram::Heaps(sizes.clone()),
            Some((Leaf::Game(game), _)) => game.position.diagram(),
            _ => Diagram::Name(name.clone()),
        }
    }

    fn name_move(&self, _: &ListedSum, to: &ListedSum, _: Player) -> MoveName {
        let name = MoveName::to(self.spell(to));
        MoveName { code: self.rules().map_or(name.code, |rules| rules.spell(to).1), ..name }
    }

    fn extent(&self, _: &ListedSum) -> Extent {
        Extent::Form
    }

    fn as_written(&self, sum: &ListedSum) -> Option<ListedSum> {
        (!sum.is_sorted()).then(|| {
            let mut sorted = sum.clone();
            sorted.sort_unstable();
            sorted
        })
    }
}
