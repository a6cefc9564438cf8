//! The names of vertices, end to end in one string.

use hashbrown::HashTable;
use upstar_base::{Limits, Stop, hash};

const UNSEEN: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(super) struct Names {
    text: String,
    ends: Vec<u32>,
}

impl Names {
    #[inline]
    pub(super) fn get(&self, vertex: usize) -> &str {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start as usize..self.ends[vertex] as usize]
    }

    pub(super) fn push(&mut self, name: &str) -> u32 {
        self.text.push_str(name);
        self.ends.push(self.text.len() as u32);
        self.ends.len() as u32 - 1
    }
}

/// Finds vertices by name while a text is read.
pub(super) struct Directory {
    /// Large graphs mostly number their vertices, and a small number needs no hashing.
    numbered: Vec<u32>,
    numbers_below: usize,
    /// Each other vertex with 32 bits of its hash, so that growing reads no name.
    others: HashTable<(u32, u32)>,
}

impl Directory {
    pub(super) fn new(numbers_below: usize) -> Self {
        Self { numbered: Vec::new(), numbers_below, others: HashTable::new() }
    }

    /// The vertex of this name, which is added if it is new.
    #[inline]
    pub(super) fn vertex(
        &mut self,
        name: &str,
        names: &mut Names,
        limits: &Limits,
    ) -> Result<u32, Stop> {
        if let Some(number) = as_number(name).filter(|&number| number < self.numbers_below) {
            if let Some(more) = (number + 1).checked_sub(self.numbered.len()) {
                limits.reserve(&mut self.numbered, more)?;
                self.numbered.resize(number + 1, UNSEEN);
            }
            if self.numbered[number] == UNSEEN {
                self.numbered[number] = names.push(name);
            }
            return Ok(self.numbered[number]);
        }
        let short = (hash(&name) >> 32) as u32;
        let widen = |short: u32| u64::from(short) << 32 | u64::from(short);
        let is_it = |entry: &(u32, u32)| entry.1 == short && names.get(entry.0 as usize) == name;
        if let Some(&(vertex, _)) = self.others.find(widen(short), is_it) {
            return Ok(vertex);
        }
        if self.others.len() == self.others.capacity() {
            limits.afford(2 * self.others.allocation_size() as u64)?;
        }
        let vertex = names.push(name);
        self.others.insert_unique(widen(short), (vertex, short), |entry| widen(entry.1));
        Ok(vertex)
    }
}

/// Names are text, so `07` is not `7`.
#[inline]
fn as_number(name: &str) -> Option<usize> {
    if name.len() > 9 || name.len() > 1 && name.starts_with('0') {
        return None;
    }
    name.bytes().try_fold(0, |number, digit| {
        digit.is_ascii_digit().then(|| 10 * number + usize::from(digit - b'0'))
    })
}
