//! The formats of McKay's nauty, each one line a graph: graph6, sparse6 and digraph6.
//!
//! A line is a stream of bits, six to a character. It gives the number of vertices, and then the
//! upper triangle of the adjacency matrix (graph6), a list of edges (sparse6, marked `:`) or the
//! whole matrix (digraph6, marked `&`).

use upstar_base::Limits;

use super::{GraphBuilder, Joining, ReadError, lines, place_of};
use crate::rules::TextError;
use crate::rules::graph::{Dialect, Graph};

const HEADERS: [&str; 3] = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"];

/// A line that is valid in one of the formats.
pub struct Graph6<'a> {
    /// The line, without any header.
    pub text: &'a str,
    order: usize,
    /// What follows the number of vertices.
    data: &'a [u8],
}

impl<'a> Graph6<'a> {
    pub fn new(line: &'a str) -> Result<Self, TextError> {
        let text = HEADERS.iter().find_map(|header| line.strip_prefix(header)).unwrap_or(line);
        let help = "graph6 has one graph a line, such as `DUW`, as nauty's `geng` writes it";
        let error = |cause: &str| TextError::new(format!("this is not graph6: {cause}"), help);
        let body = text.strip_prefix([':', '&']).unwrap_or(text);
        if let Some(stray) = body.chars().find(|letter| !('?'..='~').contains(letter)) {
            return Err(error(&format!("it has the character `{}`", stray.escape_debug())));
        }
        let (digits, data) = match body.as_bytes() {
            [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
            [b'~', rest @ ..] => rest.split_at_checked(3),
            all => all.split_at_checked(1),
        }
        .ok_or_else(|| error("it ends before the number of vertices"))?;
        let order = digits.iter().fold(0, |order, digit| order << 6 | u128::from(digit - b'?'));
        let line = Self { text, order: order.try_into().unwrap_or(usize::MAX), data };
        let bits = match text.as_bytes()[0] {
            b':' => return Ok(line),
            b'&' => order * order,
            _ => order * order.saturating_sub(1) / 2,
        };
        if bits.div_ceil(6) != data.len() as u128 {
            let length = bits.div_ceil(6) + (text.len() - data.len()) as u128;
            return Err(error(&format!("{order} vertices take {length} characters")));
        }
        match (bits as usize..6 * data.len()).any(|index| line.bit(index)) {
            true => Err(error("the spare bits of its last character are not 0")),
            false => Ok(line),
        }
    }

    /// Its vertices are named from 0.
    pub fn graph(&self, limits: &Limits) -> Result<Graph, ReadError> {
        let mut builder = GraphBuilder::new(Dialect::EdgesOrArcs, self.text.len() + 64, limits);
        self.build(self.text, &mut builder)?;
        Ok(builder.finish())
    }

    fn bit(&self, index: usize) -> bool {
        (self.data[index / 6] - b'?') >> (5 - index % 6) & 1 == 1
    }

    fn build(&self, source: &str, builder: &mut GraphBuilder) -> Result<(), ReadError> {
        builder.number_vertices(0, self.order)?;
        let (order, mark) = (self.order as u32, self.text.as_bytes()[0]);
        let link = if mark == b'&' { Joining::Arc } else { Joining::Edge };
        let mut join = |ends| builder.join(ends, link, None, place_of(self.text, source));
        if mark == b':' {
            return self.sparse_edges().try_for_each(join);
        }
        let cells = (0..order).flat_map(|line| {
            let others = 0..if link == Joining::Arc { order } else { line };
            others
                .map(move |other| if link == Joining::Arc { [line, other] } else { [other, line] })
        });
        cells.enumerate().filter(|&(index, _)| self.bit(index)).try_for_each(|(_, ends)| join(ends))
    }

    /// Each item is a bit, which steps the current vertex on, and another vertex. A higher one
    /// becomes the current vertex, and any other is joined to it.
    fn sparse_edges(&self) -> impl Iterator<Item = [u32; 2]> {
        let width = self.order.next_power_of_two().ilog2() as usize;
        let starts = (0..6 * self.data.len() / (width + 1)).map(move |item| item * (width + 1));
        let items = starts.scan(0, move |current, start| {
            let other = (1..=width).fold(0, |high, at| high << 1 | u32::from(self.bit(start + at)));
            *current += u32::from(self.bit(start));
            let edge = (other <= *current).then_some([other, *current]);
            *current = other.max(*current);
            // The last character is filled up with items that run past the last vertex.
            ((*current as usize) < self.order).then_some(edge)
        });
        items.flatten()
    }
}

pub(super) fn read(text: &str, builder: &mut GraphBuilder) -> Result<bool, ReadError> {
    let mut graphs = lines(text).map(Graph6::new);
    let Some(Ok(first)) = graphs.next() else { return Ok(false) };
    match graphs.try_fold(1, |count, graph| graph.map(|_| count + 1)) {
        Ok(1) => first.build(text, builder).map(|()| true),
        Ok(count) => {
            let help =
                "give one line of it, or go through all with `upstar sweep GAME --graphs FILE`";
            Err(TextError::new(format!("this is graph6 for {count} graphs"), help).into())
        }
        Err(_) => Ok(false),
    }
}
