//! The DIMACS format: comments `c …`, then `p edge 3 2`, and then edges `e 1 2` or arcs `a 1 2`.

use hashbrown::HashSet;

use super::{GraphBuilder, Joining, ReadError, lines, place_of};
use crate::rules::TextError;

const HELP: &str =
    "DIMACS has a line such as `p edge 3 2`, and then one such as `e 1 2` for each edge";

pub(super) fn read(text: &str, builder: &mut GraphBuilder) -> Result<bool, ReadError> {
    // Only a file has lines: on one line, these words are lone vertices.
    let mut lines = lines(text).filter(|line| !line.starts_with(['c', 'C', '#', '%']));
    let Some(problem) = lines.next().filter(|_| text.contains(['\n', '\r'])) else {
        return Ok(false);
    };
    let words = Vec::from_iter(problem.split_whitespace().take(5));
    let ["p" | "P", kind, order, size] = words[..] else { return Ok(false) };
    let (Err(_), Ok(order), Ok(size)) =
        (kind.parse::<usize>(), order.parse::<usize>(), size.parse::<usize>())
    else {
        return Ok(false);
    };
    builder.number_vertices(1, order)?;
    let (mut seen, mut count) = (HashSet::new(), 0);
    for line in lines {
        let error = |message: &str| TextError::new(message, HELP).at(place_of(line, text));
        let mut words = line.split_whitespace();
        let link = match words.next() {
            Some("e" | "E") => Joining::Edge,
            Some("a" | "A") => Joining::Arc,
            // The weight of a vertex.
            Some("n" | "N") => continue,
            _ => return Err(error("this line is neither an edge nor a comment").into()),
        };
        let mut end = || match words.next().and_then(|word| word.parse::<u32>().ok()) {
            Some(name @ 1..) if name as usize <= order => Ok(name - 1),
            _ => Err(error(&format!("an edge here joins two of the vertices 1 to {order}"))),
        };
        let [a, b] = [end()?, end()?];
        count += 1;
        // Many published files list each edge in both directions.
        if seen.insert(if link == Joining::Edge { [a.min(b), a.max(b)] } else { [a, b] }) {
            builder.join([a, b], link, None, place_of(line, text))?;
        }
    }
    if count < size {
        let message = format!("this line announces {size} edges, but only {count} follow");
        let help = "the file may have been cut short; if it is whole, correct the line";
        return Err(TextError::new(message, help).at(place_of(problem, text)).into());
    }
    Ok(true)
}
