//! How two games compare, and a game that tells them apart.

use std::cmp::Ordering;

use upstar_base::Stop;
use upstar_games::rules::reason::brief;
use upstar_value::{Compact, Dyadic, Outcome, Value};

use super::explainer::{QUICK_STEPS, sign};
use super::{Explainer, Reason};
use crate::engine::{Part, Sum};

/// Games that are tried before `-H`, which always tells G from H. Each is a number, ups and a star.
const SIMPLE_TESTS: [(i8, i8, u8); 7] =
    [(0, 0, 0), (0, 0, 1), (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 2)];

impl Explainer<'_> {
    /// Compares two games by their difference. `statement` is a comparison as it was typed, and whether it holds.
    pub(crate) fn comparison(
        &mut self,
        [g, h]: [Value; 2],
        statement: Option<(&str, bool)>,
    ) -> Result<(), Stop> {
        let (outcome, relation) = match self.engine.store.compare(g, h)? {
            Some(Ordering::Equal) => (Outcome::Previous, "G = H"),
            Some(Ordering::Greater) => (Outcome::Left, "G > H"),
            Some(Ordering::Less) => (Outcome::Right, "G < H"),
            None => (Outcome::Next, "G is confused with H"),
        };
        let names = [self.name(g)?, self.name(h)?];
        self.say(format!(
            "In canonical form, the games are G = {} and H = {}.",
            names[0], names[1]
        ));
        let difference =
            match self.engine.store.attempt(QUICK_STEPS, |store| store.subtract(g, h))? {
                Some(difference) => format!("G - H = {}", self.name(difference)?),
                None => "G - H".into(),
            };
        let verdict = statement
            .map_or(String::new(), |(text, holds)| format!(", and {} is {holds}", brief(text)));
        self.say(format!(
            "To compare them, play the difference {difference}. There {}, so it is {}. Hence \
             {relation}{verdict}.",
            outcome.in_words(),
            sign(outcome)
        ));
        if g == h {
            self.say("No game X tells them apart: G + X and H + X always have the same outcome.");
            return Ok(());
        }
        self.distinguishing_game([g, h])
    }

    /// Shows a game beside which two unequal games have different outcomes.
    fn distinguishing_game(&mut self, games: [Value; 2]) -> Result<(), Stop> {
        for (number, ups, star) in SIMPLE_TESTS {
            let number = Dyadic::new(number, 0);
            let x = Compact { number, ups: ups.into(), star: star.into() };
            let x = self.engine.store.compact(x)?;
            if self.tells_apart(games, x, "")? {
                return Ok(());
            }
        }
        let x = self.engine.store.negate(games[1])?;
        self.tells_apart(games, x, "-H = ").map(drop)
    }

    /// Shows the two sums with `x`, if their outcomes differ.
    fn tells_apart(&mut self, games: [Value; 2], x: Value, alias: &str) -> Result<bool, Stop> {
        let sums = games.map(|game| Sum(vec![Part::Value(game), Part::Value(x)]));
        let outcomes = [sums[0].outcome(self.engine)?, sums[1].outcome(self.engine)?];
        if outcomes[0] == outcomes[1] {
            return Ok(false);
        }
        let mut rows = Vec::new();
        for ((label, sum), outcome) in ["G + X", "H + X"].into_iter().zip(sums).zip(outcomes) {
            let value = self.name_of_sum(&sum)?.unwrap_or_else(|| "…".into());
            rows.push([label.into(), value, format!("{outcome}: {}", outcome.in_words())]);
        }
        let text = format!(
            "Equal games have the same outcome in every sum, but X = {alias}{} tells these apart.",
            self.name(x)?
        );
        self.say(Reason::from(text).with_table(["sum", "value", "outcome"], rows));
        Ok(true)
    }
}
