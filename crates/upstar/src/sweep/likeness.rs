//! Codes whose sequences agree as far as they were compared. That does not make them equal: 0.161
//! and 0.36 first differ at heap 519.

use hashbrown::{HashMap, HashSet};
use serde::Serialize;

use upstar_base::sort::sort_by_key;

use super::Digests;

/// Sorts the codes of one sweep into groups. [Example](crate::sweep).
#[derive(Debug, Default)]
pub struct Likeness {
    added: usize,
    classes: Vec<Class>,
    /// A class goes by its digest or, if it was cut short, by that of its longest prefix.
    by_digest: HashMap<String, usize>,
}

#[derive(Debug)]
struct Class {
    /// Each with its place in the sweep.
    codes: Vec<(usize, String)>,
    through: u64,
    /// The prefixes that the class goes beyond.
    prefixes: Vec<String>,
}

/// Two codes or more, whose nim-values agree through a heap. [Example](crate::sweep).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// In the order of the sweep.
    pub codes: Vec<String>,
    /// The last heap at which all were compared.
    pub through: u64,
}

impl Likeness {
    /// No codes yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a code, whose values are known through the sweep's `limit` unless it was cut short.
    pub fn add(&mut self, code: String, digests: &Digests, limit: u64) {
        let mut prefixes: Vec<_> = digests.each_prefix().collect();
        let whole = digests.digest.as_deref().map(|digest| (limit, digest));
        let Some((through, digest)) = whole.or_else(|| prefixes.pop()) else { return };
        let index = *self.by_digest.entry_ref(digest).or_insert(self.classes.len());
        if index == self.classes.len() {
            self.classes.push(Class { codes: Vec::new(), through, prefixes: Vec::new() });
        }
        let class = &mut self.classes[index];
        class.codes.push((self.added, code));
        class.through = class.through.min(through);
        let new_prefixes = prefixes.iter().skip(class.prefixes.len());
        class.prefixes.extend(new_prefixes.map(|&(_, digest)| digest.into()));
        self.added += 1;
    }

    /// The groups. A code that was cut short joins every longer sequence that starts as it does.
    pub fn groups(&self) -> Vec<Group> {
        let shorter = |class: &Class| -> Vec<usize> {
            class.prefixes.iter().filter_map(|prefix| self.by_digest.get(prefix).copied()).collect()
        };
        let joined: HashSet<usize> = self.classes.iter().flat_map(shorter).collect();
        let longest = self.classes.iter().enumerate().filter(|(index, _)| !joined.contains(index));
        let group = |(_, class): (usize, &Class)| {
            let (mut codes, mut through) = (class.codes.clone(), class.through);
            for other in shorter(class).into_iter().map(|index| &self.classes[index]) {
                codes.extend_from_slice(&other.codes);
                through = through.min(other.through);
            }
            sort_by_key(&mut codes, |&(place, _)| place);
            Group { codes: codes.into_iter().map(|(_, code)| code).collect(), through }
        };
        longest.map(group).filter(|group| group.codes.len() > 1).collect()
    }
}
