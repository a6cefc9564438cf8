//! The nodes of the search: sums of parts and values, and their keys.

use std::ops::Range;

use smallvec::SmallVec;
use upstar_base::Stop;
use upstar_value::Store;

use crate::dictionary::Id;
use crate::part::KeyedPart;
use crate::searcher::{Searcher, in_words, name_key};
use crate::table::FIRST_NAME;
use crate::table::key::{BORROWED, EntryKind, Key, NAMED, WorkBits};

/// Places in the stack of parts and in that of values.
#[derive(Clone, Copy)]
pub(super) struct Tops {
    pub(super) parts: u32,
    pub(super) ids: u32,
}

/// Unevaluated parts plus values, with Left to move. The parts are sorted, the largest first, and
/// no two cancel. The values are sorted, none is zero, and no two are cheap to add.
#[derive(Clone, Copy)]
pub(crate) struct SumNode {
    starts: Tops,
    ends: Tops,
    /// `None` while it needs a name that the table has not given, for then the table lacks it.
    pub(super) key: Option<Key>,
}

impl SumNode {
    #[inline(always)]
    pub(super) fn parts(&self) -> Range<usize> {
        self.starts.parts as usize..self.ends.parts as usize
    }

    #[inline(always)]
    pub(super) fn ids(&self) -> Range<usize> {
        self.starts.ids as usize..self.ends.ids as usize
    }
}

/// A node is built on top of the stacks, from where they ended when it was begun.
impl Searcher<'_, '_> {
    #[inline(always)]
    pub(super) fn tops(&self) -> Tops {
        Tops { parts: self.parts.len() as u32, ids: self.outcomes.ids.len() as u32 }
    }

    #[inline(always)]
    pub(super) fn truncate(&mut self, tops: Tops) {
        self.parts.truncate(tops.parts as usize);
        self.outcomes.ids.truncate(tops.ids as usize);
    }

    /// Adds a value to those from `start` on, merging it with others where that is cheap.
    #[inline(always)]
    pub(super) fn add_value(
        &mut self,
        start: u32,
        mut id: Id,
        store: &mut Store,
    ) -> Result<(), Stop> {
        let mut index = start as usize;
        while id != 0 && index < self.outcomes.ids.len() {
            match self.cheap_sum(id, self.outcomes.ids[index], store)? {
                Some(sum) => {
                    self.outcomes.ids.swap_remove(index);
                    (id, index) = (sum, start as usize);
                }
                None => index += 1,
            }
        }
        if id != 0 {
            self.outcomes.ids.push(id);
        }
        Ok(())
    }

    /// The node of all that is on the stacks from `starts` on.
    #[inline(always)]
    pub(super) fn seal(&mut self, starts: Tops) -> SumNode {
        if self.parts.len() > starts.parts as usize + 1 {
            self.sort_parts(starts.parts as usize);
        }
        match &mut self.outcomes.ids[starts.ids as usize..] {
            [] | [_] => {}
            [g, h] => (*g, *h) = ((*g).min(*h), (*g).max(*h)),
            ids => ids.sort_unstable(),
        }
        let mut node = SumNode { starts, ends: self.tops(), key: None };
        node.key = self.key(&node, None);
        node
    }

    /// Sorts the parts from `start` on, and drops those that cancel.
    #[inline(never)]
    fn sort_parts(&mut self, start: usize) {
        self.parts[start..].sort_unstable_by_key(|part| std::cmp::Reverse((part.rank(), part.tag)));
        let mut end = start;
        for index in start..self.parts.len() {
            let part = self.parts[index];
            let is_opposite = |last: &KeyedPart| {
                last.rank() == part.rank() && last.tag == part.negated_if(true).tag
            };
            if self.parts[start..end].last().is_some_and(is_opposite) {
                end -= 1;
            } else {
                self.parts[end] = part;
                end += 1;
            }
        }
        self.parts.truncate(end);
    }

    /// The key of a node: that of its largest part, with the ids of its values and the names of
    /// its other parts in the room that is left. Missing names are given only if `work` is.
    #[inline(always)]
    pub(super) fn key(&self, node: &SumNode, work: Option<WorkBits>) -> Option<Key> {
        let key =
            |part: &KeyedPart, id| Some(Key::new(EntryKind::Outcome, part.tag, part.words, id));
        match (&self.parts[node.parts()], &self.outcomes.ids[node.ids()]) {
            ([part], []) => key(part, 0),
            ([part], &[id]) => key(part, id),
            ([], [] | [_] | [_, _]) => None,
            (parts, ids) => self.crowded_key(parts, ids, work),
        }
    }

    #[inline(never)]
    fn crowded_key(&self, parts: &[KeyedPart], ids: &[Id], work: Option<WorkBits>) -> Option<Key> {
        let name = |key: Key| match work {
            Some(work) => Some(self.table.name(&key, work)),
            None => self.table.get(&key),
        };
        let (mut words, mut tag) = parts.first().map_or(([0; 3], 0), |part| (part.words, part.tag));
        let mut numbers = SmallVec::<[u32; 16]>::new();
        ids.iter().for_each(|&id| numbers.push(id));
        for part in parts.iter().skip(1) {
            numbers.push(name(Key::new(EntryKind::Name, part.tag, part.words, 0))?);
        }
        let spare = words.iter().rev().take_while(|&&word| word == 0).count();
        while numbers.len() > 1 + 2 * spare {
            let start = numbers.len().saturating_sub(6);
            numbers[start] = name(name_key(in_words(&numbers[start..])))?;
            numbers.truncate(start + 1);
        }
        let (&last, others) = numbers.split_last()?;
        for (word, pair) in words.iter_mut().rev().zip(others.chunks(2)) {
            (*word, tag) = (in_words(pair)[0], tag + BORROWED);
        }
        Some(Key::new(
            EntryKind::Outcome,
            if last >= FIRST_NAME { tag | NAMED } else { tag },
            words,
            last,
        ))
    }
}
