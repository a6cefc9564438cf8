//! The margins of strips two lines wide. The player's dominoes join the lines, and her opponent's
//! lie along them.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::{Margin, Margins, Player, Store, Value};

/// The values of strips are cheap up to this length.
pub(super) const LONGEST: usize = 11;

/// The empty cells of a line, a bit each.
pub(super) type LineCells = u16;

#[derive(Default)]
pub(super) struct Strips {
    /// For each length, and each pair of lines, an index into `margins`, or 0 if it is not known.
    places: [Vec<u16>; LONGEST + 1],
    /// Many strips share a margin, and so these few stay in the processor's cache.
    margins: Vec<Margin>,
    by_margin: HashMap<Margin, u16>,
    /// The values of connected strips, with the player as Left.
    values: HashMap<[LineCells; 2], Value>,
    of_values: Margins,
}

impl Strips {
    /// The margin of a strip whose lines have no cell from `length` on.
    #[inline(always)]
    pub(super) fn margin(
        &mut self,
        lines: [LineCells; 2],
        length: usize,
        store: &mut Store,
    ) -> Result<Margin, Stop> {
        let index = usize::from(lines[0]) << length | usize::from(lines[1]);
        match self.places[length].get(index) {
            Some(&place) if place != 0 => Ok(self.margins[usize::from(place)]),
            _ => self.find_margin(lines, length, index, store),
        }
    }

    #[inline(never)]
    fn find_margin(
        &mut self,
        lines: [LineCells; 2],
        length: usize,
        index: usize,
        store: &mut Store,
    ) -> Result<Margin, Stop> {
        let value = self.value(lines, store)?;
        let margin = self.of_values.of(value, store)?[Player::Left].of_a_piece();
        if self.places[length].is_empty() {
            store.limits().afford(2 << (2 * length))?;
            self.places[length] = vec![0; 1 << (2 * length)];
            self.margins.resize(self.margins.len().max(1), Margin::NONE);
        }
        if let Ok(next) = u16::try_from(self.margins.len()) {
            self.places[length][index] = *self.by_margin.entry(margin).or_insert_with(|| {
                self.margins.push(margin);
                next
            });
        }
        Ok(margin)
    }

    fn value(&mut self, [mut a, mut b]: [LineCells; 2], store: &mut Store) -> Result<Value, Stop> {
        let mut sum = Value::ZERO;
        while a | b != 0 {
            let first = (a | b).trailing_zeros();
            (a, b) = (a >> first, b >> first);
            let length = (a & a >> 1 | b & b >> 1).trailing_ones() + 1;
            let region = [a, b].map(|line| line & ((1 << length) - 1));
            let [c, d] = region.map(|line| line.reverse_bits() >> (LineCells::BITS - length));
            let least = region.min([region[1], region[0]]).min([c, d]).min([d, c]);
            let value = match self.values.get(&least) {
                Some(&value) => value,
                None => self.evaluate(least, store)?,
            };
            (sum, a, b) = (store.add(sum, value)?, a >> length, b >> length);
        }
        Ok(sum)
    }

    fn evaluate(&mut self, [a, b]: [LineCells; 2], store: &mut Store) -> Result<Value, Stop> {
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for cell in 0..LONGEST {
            let (one, two) = (1 << cell, 3 << cell);
            for [c, d] in [[one, one], [two, 0], [0, two]] {
                if a & c == c && b & d == d {
                    let value = self.value([a ^ c, b ^ d], store)?;
                    if c == d { &mut own } else { &mut others }.push(value);
                }
            }
        }
        let value = store.form(&own, &others)?;
        self.values.insert([a, b], value);
        Ok(value)
    }
}

/// The most dominoes that fit along a line.
#[inline(always)]
pub(super) fn room(line: LineCells) -> i16 {
    // Adding a run's first bit clears the run, which picks out the runs that start on even cells.
    const EVEN: u32 = 0x5555_5555;
    let line = u32::from(line);
    let even_runs = line & !(line + (line & !(line << 1) & EVEN));
    (even_runs & !EVEN | (line ^ even_runs) & EVEN).count_ones() as i16
}
