//! A list for each vertex, all in one array.

use std::ops::Index;

use upstar_base::{Limits, Stop};

use super::{filled, pace};

pub struct Lists<T> {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy + Default> Lists<T> {
    /// Sorts items into the lists of their vertices by counting, and keeps their order.
    pub fn new(
        vertices: usize,
        entries: impl Iterator<Item = (u32, T)> + Clone,
        limits: &Limits,
    ) -> Result<Self, Stop> {
        let mut starts = filled(0u32, vertices + 2, limits)?;
        for (turn, (vertex, _)) in entries.clone().enumerate() {
            pace(turn, limits)?;
            starts[vertex as usize + 2] += 1;
        }
        for index in 2..starts.len() {
            starts[index] += starts[index - 1];
        }
        // Each start is one place late, and filling its list moves it on to the next start.
        let mut items = filled(T::default(), starts[vertices + 1] as usize, limits)?;
        for (turn, (vertex, item)) in entries.enumerate() {
            pace(turn, limits)?;
            let next = &mut starts[vertex as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
        starts.pop();
        Ok(Self { starts, items })
    }
}

impl<T> Lists<T> {
    pub(crate) fn vertices(&self) -> usize {
        self.starts.len() - 1
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, vertex: usize) -> &[T] {
        &self.items[self.starts[vertex] as usize..self.starts[vertex + 1] as usize]
    }
}
