//! What is known, as bytes: a checkpoint, or the values of small parts. `docs/formats.md`
//! describes them.

use std::io::{self, BufReader, BufWriter, ErrorKind, Read, Write};

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};
use upstar_base::Stop;
use upstar_base::sort::sort;
use upstar_value::{Store, ValueList};

use crate::dictionary::Id;
use crate::knowledge::Knowledge;
use crate::nimbers::NIMBER;
use crate::part::GameNumber;
use crate::table::key::{EntryKind, GAME, Head, WorkBits};

const FORMAT: u32 = 1;
/// A checkpoint leaves out outcomes of less work than this. They are most of a table, and are found
/// again in about the time that it takes to write them.
const WORTH_SAVING: WorkBits = 6;
/// A file of parts has at most so many, and the parts of at most so many rulesets.
const MOST_PARTS: usize = 1 << 21;
const MOST_GAMES: usize = GameNumber::COUNT / 2;
/// A ruleset with a longer name is that of one graph. Its parts are kept by their aliases.
const LONGEST_NAME: usize = 64;
/// Entries are summed and copied so many at a time.
const BLOCK: usize = 1 << 11;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SavedKind {
    /// All that a search needs to go on.
    Checkpoint,
    /// The values of small parts, which any later search can use.
    Parts,
}

/// Why some bytes could not be read as a checkpoint of a search, or as the values of parts.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SavedError {
    /// They are something else, or have changed since they were written.
    #[error("it is damaged, or is a file of another kind")]
    Damaged,
    /// Their format is not one that this version reads.
    #[error("it has format {0}, and this version reads format {FORMAT}")]
    UnknownFormat(u32),
    /// They hold more results than the memory limit has room for.
    #[error("it holds more than fits in the memory limit")]
    TooLarge,
    /// A limit came first.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The reader failed.
    #[error(transparent)]
    Unreadable(io::Error),
}

/// The order of the fields is the format.
#[derive(Deserialize, Serialize)]
struct SavedHeader {
    /// The names of the rulesets, with their numbers in the entries.
    games: Vec<(u16, Vec<u8>)>,
    /// In the order of their ids.
    values: ValueList,
    next_name: u32,
    entries: u64,
}

type SavedEntry = (Head, [u64; 3]);

impl SavedKind {
    fn magic(self) -> &'static [u8; 14] {
        match self {
            Self::Checkpoint => b"upstar search\n",
            Self::Parts => b"upstar parts \n",
        }
    }
}

impl Knowledge {
    /// Writes a file, and never holds the whole of it.
    pub fn write(&self, saved: SavedKind, store: &Store, out: &mut dyn Write) -> io::Result<()> {
        let mut games =
            Vec::from_iter(self.games.iter().map(|(name, game)| (game.0, name.to_vec())));
        sort(&mut games);
        if saved == SavedKind::Parts {
            games.retain(|(_, name)| name.len() <= LONGEST_NAME);
            games.truncate(MOST_GAMES);
        }
        let mut is_named = vec![false; GAME as usize + 1];
        games.iter().for_each(|&(game, _)| is_named[usize::from(game)] = true);
        is_named[usize::from(GameNumber::ALIAS.0)] = true;
        is_named[usize::from(GameNumber::NONE.0)] = saved == SavedKind::Checkpoint;
        let lasting =
            || self.table.entries().filter(|(head, _)| is_named[(head.tag() & GAME) as usize]);
        let (all_values, next_name) = (self.local.dictionary.values(), self.table.next_name());
        if saved == SavedKind::Checkpoint {
            let entries = || {
                lasting()
                    .filter(|(head, _)| !head.is(EntryKind::Outcome) || head.work() >= WORTH_SAVING)
            };
            let header = SavedHeader {
                games,
                values: store.list(all_values),
                next_name,
                entries: entries().count() as u64,
            };
            return write_file(saved, &header, entries(), out);
        }
        let mut parts = smallest(|| {
            lasting().filter(|(head, _)| head.is(EntryKind::Value) && !head.involves_names())
        });
        let (mut values, mut ids) = (Vec::new(), HashMap::new());
        for (head, _) in parts.iter_mut().filter(|(head, _)| head.answer() & NIMBER == 0) {
            let id = *ids.entry(head.answer()).or_insert_with(|| {
                values.push(all_values[head.answer() as usize]);
                values.len() as Id - 1
            });
            *head = head.with_number(id);
        }
        let header = SavedHeader {
            games,
            values: store.list(&values),
            next_name: 0,
            entries: parts.len() as u64,
        };
        write_file(saved, &header, parts.into_iter(), out)
    }

    /// Reads a file. A checkpoint takes the place of all that is known, and parts are added to it.
    /// All that is read before an error is still true. The checksums guard against accidents; no result is
    /// computed again.
    pub fn read(
        &mut self,
        saved: SavedKind,
        store: &mut Store,
        input: &mut dyn Read,
    ) -> Result<(), SavedError> {
        if saved == SavedKind::Checkpoint {
            self.forget();
        }
        self.read_file(saved, store, &mut BufReader::new(input))
    }

    fn read_file(
        &mut self,
        saved: SavedKind,
        store: &mut Store,
        input: &mut dyn Read,
    ) -> Result<(), SavedError> {
        let header = read_header(saved, store, input)?;
        let mut games: Vec<Option<u16>> = vec![None; GAME as usize + 1];
        games[..2].copy_from_slice(&[Some(GameNumber::NONE.0), Some(GameNumber::ALIAS.0)]);
        for (old, name) in header.games {
            let place = games.get_mut(usize::from(old)).ok_or(SavedError::Damaged)?;
            // Names in a checkpoint's keys stand for parts with their old numbers, which are all free.
            if saved == SavedKind::Checkpoint {
                self.next_game.0 = self.next_game.0.max(old);
            }
            *place = self.game(Some(&name.into())).map(|(game, _)| game.0);
        }
        let values = store.unlist(&header.values)?.ok_or(SavedError::Damaged)?;
        let ids = values.into_iter().map(|value| self.local.dictionary.id(value, None, store));
        let ids = ids.collect::<Result<Vec<Id>, _>>()?;
        // A checkpoint's keys hold ids too, so those must stay as they were.
        if saved == SavedKind::Checkpoint && !ids.iter().copied().eq(0..ids.len() as Id) {
            return Err(SavedError::Damaged);
        }
        // To go on with a fraction of the file would lose the rest when it is next written.
        if header.entries / 5 * 4 > self.table.reserve(header.entries, store.limits())? {
            return Err(SavedError::TooLarge);
        }
        self.table.skip_names_below(header.next_name);
        read_entries(header.entries, store, input, |(head, words)| {
            let Some(game) = games[(head.tag() & GAME) as usize] else { return Some(()) };
            let is_of_search = head.is(EntryKind::Name) || head.is(EntryKind::Outcome);
            (head.is(EntryKind::Value) || is_of_search && saved == SavedKind::Checkpoint)
                .then_some(())?;
            let is_id = head.is(EntryKind::Value) && head.answer() & NIMBER == 0;
            let head =
                if is_id { head.with_number(*ids.get(head.answer() as usize)?) } else { head };
            self.table.add(head.with_game(game), words);
            Some(())
        })
    }
}

/// Up to [`MOST_PARTS`] entries: those with the fewest bits set, which mostly are cells.
fn smallest<I: Iterator<Item = SavedEntry>>(entries: impl Fn() -> I) -> Vec<SavedEntry> {
    let size = |(_, words): &SavedEntry| {
        words.iter().map(|word| word.count_ones() as usize).sum::<usize>()
    };
    let (mut counts, mut total) = ([0; 3 * 64 + 1], 0);
    entries().for_each(|entry| counts[size(&entry)] += 1);
    let is_within = |count: &&usize| {
        total += **count;
        total <= MOST_PARTS
    };
    let end = counts.iter().take_while(is_within).count();
    entries().filter(|entry| size(entry) < end).collect()
}

fn write_file(
    saved: SavedKind,
    header: &SavedHeader,
    mut entries: impl Iterator<Item = SavedEntry>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (mut out, header) =
        (BufWriter::new(out), postcard::to_stdvec(header).map_err(io::Error::other)?);
    write_block(
        &[saved.magic(), &FORMAT.to_le_bytes()[..], &(header.len() as u64).to_le_bytes()].concat(),
        &mut out,
    )?;
    write_block(&header, &mut out)?;
    let mut block = Vec::new();
    loop {
        block.clear();
        for (head, [a, b, c]) in entries.by_ref().take(BLOCK) {
            block.extend_from_slice([head.0, a, b, c].map(u64::to_le_bytes).as_flattened());
        }
        if block.is_empty() {
            return out.flush();
        }
        write_block(&block, &mut out)?;
    }
}

fn write_block(block: &[u8], out: &mut dyn Write) -> io::Result<()> {
    out.write_all(block).and_then(|()| out.write_all(&crc32fast::hash(block).to_le_bytes()))
}

/// So many bytes, if the checksum after them is right.
fn read_block(length: u64, input: &mut dyn Read) -> Result<Vec<u8>, SavedError> {
    let mut block = Vec::with_capacity(length.min(1 << 20) as usize + 4);
    input.take(length.saturating_add(4)).read_to_end(&mut block).map_err(SavedError::Unreadable)?;
    let (bytes, sum) = block.split_last_chunk().ok_or(SavedError::Damaged)?;
    if bytes.len() as u64 != length || crc32fast::hash(bytes).to_le_bytes() != *sum {
        return Err(SavedError::Damaged);
    }
    block.truncate(block.len() - 4);
    Ok(block)
}

fn read_header(
    saved: SavedKind,
    store: &Store,
    input: &mut dyn Read,
) -> Result<SavedHeader, SavedError> {
    let start = read_block(saved.magic().len() as u64 + 12, input)?;
    let (format, length) = start
        .strip_prefix(saved.magic())
        .and_then(<[u8]>::split_first_chunk)
        .ok_or(SavedError::Damaged)?;
    if u32::from_le_bytes(*format) != FORMAT {
        return Err(SavedError::UnknownFormat(u32::from_le_bytes(*format)));
    }
    let length = u64::from_le_bytes(length.try_into().expect("eight bytes are left"));
    store.limits().afford(length.saturating_mul(8))?;
    postcard::from_bytes(&read_block(length, input)?).map_err(|_| SavedError::Damaged)
}

/// Reads to the end of the file. `add` says `None` of an entry that cannot be right.
fn read_entries(
    mut count: u64,
    store: &Store,
    input: &mut dyn Read,
    mut add: impl FnMut(SavedEntry) -> Option<()>,
) -> Result<(), SavedError> {
    while count > 0 {
        store.limits().check_time()?;
        let length = count.min(BLOCK as u64);
        for entry in read_block(32 * length, input)?.as_chunks::<8>().0.as_chunks::<4>().0 {
            let [head, a, b, c] = entry.map(u64::from_le_bytes);
            add((Head(head), [a, b, c])).ok_or(SavedError::Damaged)?;
        }
        count -= length;
    }
    match input.read_exact(&mut [0]) {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Ok(()),
        Err(error) => Err(SavedError::Unreadable(error)),
        Ok(()) => Err(SavedError::Damaged),
    }
}
