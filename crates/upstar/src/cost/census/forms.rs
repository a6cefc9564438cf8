//! Forms that are never simplified, each held once, with their sums and negatives.

use hashbrown::{HashMap, HashTable};
use smallvec::SmallVec;
use upstar_base::{Limits, Stop, deeper, hash};
use upstar_value::Player;

/// The options handled between two looks at the limits.
const WORK_PER_LOOK: usize = 1 << 14;

/// A handle into [`CensusForms`]. Two are equal exactly when their option sets are.
pub(super) type CensusId = u32;
pub(super) type CensusSides = [SmallVec<[CensusId; 16]>; 2];

const ZERO: CensusId = 0;

#[derive(Clone, Copy, Default)]
struct CensusEntry {
    /// Where Left's options start, where Right's do, and where they end.
    bounds: [u32; 3],
    negative: Option<CensusId>,
    /// The number of distinct subpositions, or 0 until they are counted.
    size: u32,
    /// The last form among whose subpositions this one was met.
    met_in: CensusId,
}

/// A hash-consed table of literal forms. A form comes after its options, and form 0 is `{|}`.
#[derive(Clone)]
pub(super) struct CensusForms {
    entries: Vec<CensusEntry>,
    /// Each side is ascending.
    options: Vec<CensusId>,
    by_options: HashTable<CensusId>,
    sums: HashMap<[CensusId; 2], CensusId>,
    work: usize,
}

impl CensusForms {
    pub(super) fn new() -> Self {
        Self {
            entries: vec![CensusEntry { negative: Some(ZERO), size: 1, ..CensusEntry::default() }],
            options: Vec::new(),
            by_options: HashTable::new(),
            sums: HashMap::new(),
            work: 0,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn options(&self, form: CensusId, player: Player) -> &[CensusId] {
        sides(&self.entries, &self.options, form)[player]
    }

    /// The form with these options, which may come in any order and more than once.
    pub(super) fn form(
        &mut self,
        mut given: CensusSides,
        limits: &Limits,
    ) -> Result<CensusId, Stop> {
        for side in &mut given {
            side.sort_unstable();
            side.dedup();
        }
        let (wanted, width) = ([&given[0][..], &given[1][..]], given[0].len() + given[1].len());
        if width == 0 {
            return Ok(ZERO);
        }
        self.spend(width, limits)?;
        let Self { entries, options, by_options, .. } = self;
        let key = hash(&wanted);
        if let Some(&form) = by_options.find(key, |&form| sides(entries, options, form) == wanted) {
            return Ok(form);
        }
        let end = u32::try_from(options.len() + width).map_err(|_| Stop::TooLarge)?;
        if by_options.len() == by_options.capacity() {
            limits.afford(2 * by_options.allocation_size() as u64)?;
        }
        limits.reserve(entries, 1)?;
        limits.reserve(options, width)?;
        let bounds = [options.len() as u32, end - wanted[1].len() as u32, end];
        let form = entries.len() as CensusId;
        entries.push(CensusEntry { bounds, ..CensusEntry::default() });
        wanted.into_iter().for_each(|side| options.extend_from_slice(side));
        by_options.insert_unique(key, form, |&form| hash(&sides(entries, options, form)));
        Ok(form)
    }

    pub(super) fn difference(
        &mut self,
        g: CensusId,
        h: CensusId,
        limits: &Limits,
    ) -> Result<CensusId, Stop> {
        self.spend(1, limits)?;
        let negative = self.negative(h, limits)?;
        self.sum(g, negative, limits)
    }

    fn negative(&mut self, form: CensusId, limits: &Limits) -> Result<CensusId, Stop> {
        if let Some(negative) = self.entries[form as usize].negative {
            return Ok(negative);
        }
        let mut sides = CensusSides::default();
        for player in Player::BOTH {
            for index in 0..self.options(form, player).len() {
                let option = self.options(form, player)[index];
                sides[!player].push(self.negative(option, limits)?);
            }
        }
        let negative = self.form(sides, limits)?;
        self.entries[form as usize].negative = Some(negative);
        self.entries[negative as usize].negative = Some(form);
        Ok(negative)
    }

    #[inline]
    fn sum(&mut self, g: CensusId, h: CensusId, limits: &Limits) -> Result<CensusId, Stop> {
        let pair = [g.min(h), g.max(h)];
        if pair[0] == ZERO {
            return Ok(pair[1]);
        }
        match self.sums.get(&pair) {
            Some(&sum) => Ok(sum),
            None => deeper(|| self.sum_afresh(pair, limits)),
        }
    }

    fn sum_afresh(&mut self, [g, h]: [CensusId; 2], limits: &Limits) -> Result<CensusId, Stop> {
        let mut sides = CensusSides::default();
        for player in Player::BOTH {
            for (moved, kept) in [(g, h), (h, g)] {
                for index in 0..self.options(moved, player).len() {
                    let option = self.options(moved, player)[index];
                    sides[player].push(self.sum(option, kept, limits)?);
                }
            }
        }
        let sum = self.form(sides, limits)?;
        limits.remember(&mut self.sums, [g, h], sum)?;
        Ok(sum)
    }

    /// The number of distinct subpositions, the form itself included. After a stop, the marks
    /// that are left make it wrong to ask again.
    pub(super) fn size(&mut self, form: CensusId, limits: &Limits) -> Result<u64, Stop> {
        if self.entries[form as usize].size == 0 {
            let mut waiting = SmallVec::<[CensusId; 64]>::from_slice(&[form]);
            let mut size = 0;
            while let Some(next) = waiting.pop() {
                let [start, _, end] = self.entries[next as usize].bounds.map(|i| i as usize);
                for &option in &self.options[start..end] {
                    if std::mem::replace(&mut self.entries[option as usize].met_in, form) != form {
                        waiting.push(option);
                    }
                }
                self.spend(end - start, limits)?;
                size += 1;
            }
            self.entries[form as usize].size = size;
        }
        Ok(self.entries[form as usize].size.into())
    }

    #[inline]
    fn spend(&mut self, work: usize, limits: &Limits) -> Result<(), Stop> {
        self.work += work;
        if self.work < WORK_PER_LOOK {
            return Ok(());
        }
        self.work = 0;
        limits.check()
    }
}

#[inline]
fn sides<'a>(
    entries: &[CensusEntry],
    options: &'a [CensusId],
    form: CensusId,
) -> [&'a [CensusId]; 2] {
    let [start, middle, end] = entries[form as usize].bounds.map(|bound| bound as usize);
    [&options[start..middle], &options[middle..end]]
}
