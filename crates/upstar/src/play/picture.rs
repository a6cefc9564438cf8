//! The position as a picture, and in lines of text.

use super::{Choice, Match};
use crate::draw::{self, Gesture, Picture, Refusal};
use crate::limits::{Limits, Stop};
use crate::position::Part;
use crate::value::Store;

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
        let mut picture = match draw::position(&self.position, &mut self.engine.store) {
            Ok(picture) => picture,
            Err(Refusal::TooLarge) => return Ok(None),
            Err(Refusal::Stop(stop)) => return Err(stop),
        };
        let later = self.earlier.iter().skip(1).map(|it| &it.0).chain([&self.position]);
        for ((before, mover), after) in self.earlier.iter().zip(later) {
            limits.check()?;
            for (part, change) in before.0.iter().zip(&after.0).enumerate() {
                picture.lay_domino(part, change.into(), *mover);
            }
        }
        Ok(Some(picture))
    }

    /// The ways to make a move by pointing at the present [picture](Self::picture). A move in a
    /// part that shows only as its name or its size may have none.
    #[doc(hidden)]
    pub fn gestures(&self, picture: &Picture, choice: &Choice) -> Vec<Gesture> {
        let (part, code) = match choice.code.split_once(':').filter(|_| self.position.0.len() > 1) {
            Some((number, code)) => (number.parse().map_or(0, |it: usize| it - 1), code),
            None => (0, &*choice.code),
        };
        match std::sync::Arc::ptr_eq(&choice.stamp, &self.stamp) {
            true => {
                draw::gestures(picture, part, [&self.position.0[part], &choice.after.0[part]], code)
            }
            false => Vec::new(),
        }
    }
}

fn lines(part: &Part, store: &mut Store) -> Result<String, Stop> {
    let text = match part {
        Part::Value(value) => store.print(*value)?,
        Part::Heaps(heaps) => part.diagram().text(|| heaps.to_string()),
        Part::Game(game) => part.diagram().text(|| game.placed.spell()),
    };
    Ok(text + if part.is_negated() { "\nnegated: each player makes the other's moves" } else { "" })
}
