//! The position as a picture, and in lines of text.

use upstar_base::{Limits, Stop};
use upstar_value::Store;

use super::{Made, Match};
use crate::draw::{self, Picture};
use crate::engine::Part;

impl Match {
    /// The position in lines of text, with the labels that moves refer to.
    pub fn text(&mut self, limits: &Limits) -> Result<String, Stop> {
        self.engine.store.set_limits(limits.clone());
        let mut text = String::new();
        for (index, part) in self.position.0.iter().enumerate() {
            let lines = lines(part, &mut self.engine.store)?;
            let is_sum = self.position.0.len() > 1;
            if is_sum {
                text += &format!("part {}\n", index + 1);
            }
            for line in lines.lines() {
                text.extend([if is_sum { "  " } else { "" }, line, "\n"]);
            }
        }
        Ok(text)
    }

    /// The picture of the position, unless it is too large to draw.
    pub fn picture(&mut self, limits: &Limits) -> Result<Option<Picture>, Stop> {
        self.engine.store.set_limits(limits.clone());
        let drawn = draw::position(&self.position, &mut self.engine.store);
        let Some(mut picture) = draw::unless_too_large(drawn)? else { return Ok(None) };
        let later = self.earlier.iter().skip(1).map(|made| &made.before).chain([&self.position]);
        for (&Made { ref before, mover, part }, after) in self.earlier.iter().zip(later) {
            limits.check()?;
            picture.lay_domino(part, [&before.0[part], &after.0[part]], mover);
        }
        Ok(Some(picture))
    }
}

fn lines(part: &Part, store: &mut Store) -> Result<String, Stop> {
    let text = match part {
        Part::Value(value) => store.print(*value)?,
        Part::Heaps(heaps) => part.diagram().text(|| heaps.to_string()),
        Part::Game(game) => part.diagram().text(|| game.position.spell()),
    };
    Ok(text + if part.is_negated() { "\nnegated: each player makes the other's moves" } else { "" })
}
