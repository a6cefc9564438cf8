//! A game whose positions are listed one by one, for rules that are written in another language.
//!
//! A position can refer only to earlier ones, so no play goes on for ever.

use std::fmt;
use std::hash::Hash;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use hashbrown::HashMap;
use smallvec::SmallVec;
use upstar_base::{Limits, Options, Stop, unpack};
use upstar_value::Player;

use super::{Diagram, Extent, Game, KeyKind, Keyed, MoveName, Ruleset};
use crate::any::Eraser;
use crate::{Leaf, Position};

/// Searches take a move to cost more in a position that is larger than this, and here none does.
const LARGEST_SIZE: u8 = 63;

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
pub struct ListedGame {
    rules: Listed,
    eraser: Eraser<Listed>,
}

#[derive(Clone)]
pub(crate) struct Listed {
    list: Arc<RwLock<List>>,
    tag: u64,
    is_impartial: bool,
}

struct List {
    /// Left's options of position `n` start at `starts[2n]`, Right's follow, and the last end.
    starts: Vec<usize>,
    words: Vec<u32>,
    /// The longest line of play from each position, or [`LARGEST_SIZE`] if that is less.
    heights: Vec<u8>,
    /// What pictures call some sums.
    names: HashMap<ListedSum, String>,
}

pub(crate) type ListedSum = SmallVec<[u32; 4]>;

/// A number that no other game of this process has.
pub(crate) fn new_tag() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Relaxed)
}

impl ListedGame {
    /// An empty list, in which both players have the options that are given for Left.
    pub fn impartial() -> Self {
        Self::new(true)
    }

    /// An empty list, in which the players' options may differ.
    pub fn partizan() -> Self {
        Self::new(false)
    }

    fn new(is_impartial: bool) -> Self {
        let list =
            List { starts: vec![0], words: Vec::new(), heights: Vec::new(), names: HashMap::new() };
        let (list, tag) = (Arc::new(RwLock::new(list)), new_tag());
        let rules = Listed { list, tag, is_impartial };
        Self { eraser: Eraser::new(rules.clone()), rules }
    }

    /// A number that no other game of this process has.
    pub fn tag(&self) -> u64 {
        self.rules.tag
    }

    /// Lists a position with these options for Left and for Right, and gives its number.
    ///
    /// # Panics
    ///
    /// If an option has a part that is not listed yet.
    pub fn add(&self, options: [&Options; 2], limits: &Limits) -> Result<u32, Stop> {
        let mut list = self.rules.list.write().unwrap_or_else(PoisonError::into_inner);
        let number = u32::try_from(list.heights.len()).map_err(|_| Stop::TooLarge)?;
        options.iter().for_each(|side| side.assert_below(list.heights.len()));
        let heights = options.iter().flat_map(|side| side.iter()).map(|parts| list.height(parts));
        let height = heights.max().map_or(0, |most| (most + 1).min(LARGEST_SIZE.into()));
        limits.reserve(&mut list.words, options[0].0.len() + options[1].0.len())?;
        for side in options {
            list.words.extend_from_slice(&side.0);
            let end = list.words.len();
            list.starts.push(end);
        }
        list.heights.push(height as u8);
        Ok(number)
    }

    /// Gives a sum of positions the name that it has in pictures.
    pub fn name(&self, parts: &[u32], name: String) {
        let mut list = self.rules.list.write().unwrap_or_else(PoisonError::into_inner);
        list.names.insert(ListedSum::from_slice(parts), name);
    }

    /// The sum of these positions. It panics if one is not listed.
    pub fn at(&self, parts: &[u32]) -> Position {
        let count = self.rules.list().heights.len();
        assert!(parts.iter().all(|&part| (part as usize) < count), "a position is not listed");
        self.eraser.erase(ListedSum::from_slice(parts)).into()
    }
}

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
                && let Some((rules, parts)) = Eraser::<Listed>::recover(&*game.position)
            {
                let shares_moves = game.position.shares_moves();
                return Self::Listed {
                    tag: rules.tag,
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
        write!(f, "ListedGame({} positions)", self.rules.list().heights.len())
    }
}

impl List {
    fn height(&self, parts: &[u32]) -> usize {
        parts.iter().map(|&part| usize::from(self.heights[part as usize])).sum()
    }
}

impl Listed {
    fn list(&self) -> RwLockReadGuard<'_, List> {
        self.list.read().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Ruleset for Listed {
    type Position = ListedSum;
    const KEYS: KeyKind = KeyKind::Transient;

    fn key(&self, part: &ListedSum) -> impl Keyed {
        u64::from(part[0])
    }

    fn options(&self, sum: &ListedSum, player: Player) -> impl IntoIterator<Item = ListedSum> {
        let (list, mut options) = (self.list(), Vec::new());
        for (index, &part) in sum.iter().enumerate() {
            let side = 2 * part as usize + player.pick(0, usize::from(!self.is_impartial));
            for parts in unpack(&list.words[list.starts[side]..list.starts[side + 1]]) {
                let mut option = ListedSum::from_slice(&sum[..index]);
                option.extend_from_slice(parts);
                option.extend_from_slice(&sum[index + 1..]);
                options.push(option);
            }
        }
        options
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn split(&self, sum: ListedSum) -> impl IntoIterator<Item = ListedSum> {
        sum.into_iter().map(|part| ListedSum::from_slice(&[part]))
    }

    fn size(&self, sum: &ListedSum) -> usize {
        self.list().height(sum)
    }
}

impl Game for Listed {
    const SPELLS_PARTS: bool = true;

    fn parameters(&self) -> impl Hash {
        self.tag
    }

    fn spell(&self, sum: &ListedSum) -> String {
        format!("⟦{}:{}⟧", self.tag, Vec::from_iter(sum.iter().map(u32::to_string)).join(","))
    }

    fn diagram(&self, sum: &ListedSum) -> Diagram {
        self.list().names.get(sum).cloned().map_or(Diagram::Spelling, Diagram::Name)
    }

    fn name_move(&self, _: &ListedSum, to: &ListedSum, _: Player) -> MoveName {
        MoveName::to(self.spell(to))
    }

    fn extent(&self, _: &ListedSum) -> Extent {
        Extent::Form
    }

    fn as_written(&self, mut sum: ListedSum) -> ListedSum {
        sum.sort_unstable();
        sum
    }
}
