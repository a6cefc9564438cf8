//! An impartial game given by its options, which needs no store, and its text.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use dashu_int::UBig;
use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::Store;

use super::forms::{FormId, MisereStore};
use super::listing::by_rank;

/// A longer or deeper text names its parts.
const MOST_CHARACTERS: usize = 10_000;
const MOST_LEVELS: usize = 200;

/// An impartial game that is given by its options, such as a misère canonical form. It displays as
/// text that reads back, and converts into a position.
///
/// `==` tells only whether one is a clone of the other. `Engine::are_misere_equal` compares games.
///
/// ```
/// use upstar::{Engine, MisereForm, Position};
///
/// let form = MisereForm::with_options(vec![MisereForm::Heap(2u8.into())]);
/// assert_eq!(Engine::new().genus(&Position::from(form))?.to_string(), "0^02");
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum MisereForm {
    /// A Nim heap.
    Heap(UBig),
    #[doc(hidden)]
    Node(SharedOptions),
}

/// Options that may be shared. They equal only their own clones, which takes no time to tell.
#[derive(Clone)]
pub struct SharedOptions(Arc<Vec<MisereForm>>);

impl MisereForm {
    /// The game with just these options.
    pub fn with_options(options: Vec<Self>) -> Self {
        if options.is_empty() {
            Self::Heap(UBig::ZERO)
        } else {
            Self::Node(SharedOptions(options.into()))
        }
    }

    /// The text with nothing named, unless it has more than `most` characters or is too deep.
    #[doc(hidden)]
    pub fn short_text(&self, most: usize) -> Option<String> {
        let mut text = String::new();
        self.write_within(&mut text, most, MOST_LEVELS).map(|()| text)
    }

    fn write_within(&self, text: &mut String, most: usize, levels: usize) -> Option<()> {
        match self {
            Self::Heap(size) => *text += &format!("nim({size})"),
            Self::Node(node) => {
                for (index, option) in node.options().iter().enumerate() {
                    *text += if index == 0 { "form(" } else { ", " };
                    option.write_within(text, most, levels.checked_sub(1)?)?;
                }
                *text += ")";
            }
        }
        (text.len() <= most).then_some(())
    }
}

impl SharedOptions {
    pub fn options(&self) -> &[MisereForm] {
        &self.0
    }

    /// Assigns each node to a name after all of its options, and ends with this one.
    fn write_with_names(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut names, mut path) = (HashMap::new(), vec![(self, 0)]);
        while let Some((node, done)) = path.pop() {
            if let Some(option) = node.options().get(done) {
                path.push((node, done + 1));
                if let MisereForm::Node(option) = option
                    && !names.contains_key(option)
                {
                    path.push((option, 0));
                }
                continue;
            }
            let options = node.options().iter().map(|option| match option {
                MisereForm::Node(option) => format!("_{}", names[option]),
                heap => heap.to_string(),
            });
            let (options, name) = (options.collect::<Vec<_>>().join(", "), names.len() + 1);
            match path.is_empty() {
                true => write!(f, "form({options})")?,
                false => write!(f, "_{name}=form({options});")?,
            }
            names.insert(node.clone(), name);
        }
        Ok(())
    }
}

impl fmt::Debug for MisereForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for MisereForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Heap(size) => write!(f, "nim({size})"),
            Self::Node(node) => match self.short_text(MOST_CHARACTERS) {
                Some(text) => f.write_str(&text),
                None => node.write_with_names(f),
            },
        }
    }
}

impl PartialEq for SharedOptions {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SharedOptions {}

impl Hash for SharedOptions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// A deep tree would overflow the stack if each node dropped its own options.
impl Drop for SharedOptions {
    fn drop(&mut self) {
        let take = |node: &mut Self| Arc::get_mut(&mut node.0).map(std::mem::take);
        let mut open = take(self).unwrap_or_default();
        while let Some(tree) = open.pop() {
            if let MisereForm::Node(mut node) = tree {
                open.extend(take(&mut node).into_iter().flatten());
            }
        }
    }
}

impl MisereStore {
    /// The options come in an order that depends on the form alone: heaps first, then the others
    /// by birthday, and then by their own options.
    pub(super) fn tree(&self, form: FormId, store: &mut Store) -> Result<MisereForm, Stop> {
        let rank = |form: FormId| {
            i64::from(form.as_heap().is_none()) << 32 | i64::from(self.facts(form).birthday)
        };
        let followers = by_rank(&self.followers(form, store)?, rank);
        let (mut places, mut trees) = (HashMap::<FormId, usize>::new(), Vec::<MisereForm>::new());
        for peers in followers.chunk_by(|&a, &b| rank(a) == rank(b)) {
            let mut listed = Vec::new();
            for &peer in peers {
                store.step()?;
                let options = self.options(peer).take_while(|_| peer.as_heap().is_none());
                let mut options: Vec<usize> = options.map(|option| places[&option]).collect();
                options.sort_unstable();
                listed.push((options, peer));
            }
            listed.sort_unstable();
            for (options, peer) in listed {
                store.step()?;
                store.limits().remember(&mut places, peer, trees.len())?;
                let options = options.iter().map(|&option| trees[option].clone()).collect();
                trees.push(match peer.as_heap() {
                    Some(size) => MisereForm::Heap(size.into()),
                    None => MisereForm::with_options(options),
                });
            }
        }
        Ok(trees.swap_remove(places[&form]))
    }
}
