//! Lists of heap rules, as people save them.

use std::ops::Range;

use upstar::HeapRules;

use crate::error::CliError;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// The rules in the text of a file, or its first mistake. `#` and `//` start a comment.
pub(super) fn parse(file: &str, text: &str) -> Result<Vec<HeapRules>, CliError> {
    let mut list = Vec::new();
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let end = ["#", "//"].iter().filter_map(|mark| line.find(mark)).min();
        for Range { start, end } in entries(&line[..end.unwrap_or(line.len())]) {
            list.push(line[start..end].parse::<HeapRules>().map_err(|error| {
                let span = start + error.span().start..start + error.span().end;
                CliError::new(&error).at(line, span).on_line(file, number).help(error.help())
            })?);
        }
    }
    if list.is_empty() {
        return Err(CliError::new(format!("{file} lists no rules")).help("write one a line: 0.137"));
    }
    Ok(list)
}

/// Commas and spaces part entries, except inside one such as `take 1, 3 or 4`. Quotes always do.
fn entries(line: &str) -> Vec<Range<usize>> {
    let is_gap = |letter: char| {
        letter.is_whitespace() || ",;\u{feff}".contains(letter) || QUOTES.contains(&letter)
    };
    let (mut entries, mut start) = (Vec::<Range<usize>>::new(), 0);
    for piece in line.split_inclusive(is_gap) {
        let word = piece.trim_end_matches(is_gap);
        let end = start + word.len();
        let goes_on = |entry: &Range<usize>| {
            !line[entry.end..start].contains(QUOTES)
                && HeapRules::continues(&line[entry.clone()], word)
        };
        match entries.last_mut() {
            _ if word.is_empty() => {}
            Some(entry) if goes_on(entry) => entry.end = end,
            _ => entries.push(start..end),
        }
        start += piece.len();
    }
    entries
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_set_ends_where_the_next_entry_starts() {
        for (line, expected) in [
            ("take 1, 3 or 4, all but 2 to 3, .07 6", None),
            ("take 1, 3 or 4, all but 2 to 3, .07", Some("subtract:1,3,4 allbut:2,3 0.07")),
            ("{1, 3} {2} S(4, 7) nim", Some("subtract:1,3 subtract:2 subtract:4,7 0.[3]")),
            ("\"1,3\",\"2,5\",'take 1, 3..4'", Some("subtract:1,3 subtract:2,5 subtract:1,3,4")),
            ("Dawson's Kayles, dawson kayles, 1,3", Some("0.07 0.137 0.77 subtract:1,3")),
            ("subtract:1..2,4..5;4.7", Some("subtract:1,2,4,5 4.7")),
            ("take 1, 3 or 4.", None),
            ("0,137", None),
            ("4,7", None),
            ("1,3 2,5", None),
            ("1,3;2,5", None),
        ] {
            let list = super::parse("list", line).ok();
            let spelt =
                list.map(|list| Vec::from_iter(list.iter().map(ToString::to_string)).join(" "));
            assert_eq!(spelt.as_deref(), expected, "{line}");
        }
    }
}
