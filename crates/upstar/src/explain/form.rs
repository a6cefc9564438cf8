//! A form reduced step by step, from the store's own trace.

use upstar_base::Stop;
use upstar_games::rules::reason::brief;
use upstar_value::{Change, Player, Value};

use super::{Explainer, Reason};

/// Further changes are only counted.
const MOST_CHANGES: usize = 20;

/// A form as it was typed.
#[derive(Default)]
pub(crate) struct Typed {
    pub(crate) options: [Vec<Value>; 2],
    /// The text and the value of each option that is more than a plain value.
    pub(crate) compounds: Vec<(String, Value)>,
}

impl Explainer<'_> {
    pub(crate) fn reduction(&mut self, typed: &Typed) -> Result<(), Stop> {
        let (mut form, mut changes) = (typed.options.clone(), Vec::new());
        let value = self.engine.store.traced_form(&form[0], &form[1], &mut changes)?;
        self.compounds(typed)?;
        for change in changes.iter().take(MOST_CHANGES) {
            let why = self.apply(change, &mut form)?;
            let after = self.braces(&form)?;
            self.say(format!("{why} That leaves {after}."));
        }
        let name = self.name(value)?;
        if changes.len() > MOST_CHANGES {
            let more = changes.len() - MOST_CHANGES;
            self.say(format!("Further steps of these kinds, {more} in all, lead to {name}."));
        } else if self.engine.store.as_number(value).is_some() {
            let why = self.simplicity(&form)?;
            let meaning = match value == Value::ZERO {
                true => {
                    "No number is simpler. That 0 fits means that whoever starts loses: Left has \
                    no move to a game ≥ 0, and Right none to a game ≤ 0."
                }
                false => {
                    "The simplest is the integer nearest 0 or, if none fits, the fraction whose \
                    denominator is the least power of 2."
                }
            };
            self.say(format!(
                "{why} By the simplicity rule, the game is the simplest one: {name}. {meaning}"
            ));
        } else {
            let braces = self.braces(&form)?;
            let alias = if braces == name { "".into() } else { format!(", written {name}") };
            self.say(format!(
                "No option of {braces} is dominated or reversible, so it is the canonical form{alias}."
            ));
        }
        Ok(())
    }

    fn compounds(&mut self, typed: &Typed) -> Result<(), Stop> {
        let mut rows = Vec::new();
        for (text, value) in typed.compounds.iter().take(MOST_CHANGES) {
            let row = [brief(text), self.name(*value)?];
            if row[0].replace(' ', "") != row[1] && !rows.contains(&row) {
                rows.push(row);
            }
        }
        if !rows.is_empty() {
            let form = self.braces(&typed.options)?;
            let text = format!("First put each option in its own canonical form, to get {form}.");
            self.say(Reason::from(text).with_table(["option", "value"], rows));
        }
        Ok(())
    }

    /// Makes the change in the form, and says why it keeps the value.
    fn apply(&mut self, change: &Change, form: &mut [Vec<Value>; 2]) -> Result<String, Stop> {
        let &Change { player, option, ref bypass } = change;
        let (options, name) = (&mut form[player], self.name(option)?);
        let place = options.iter().rposition(|&other| other == option).expect("it is an option");
        options.remove(place);
        let Some((reply, replacements)) = bypass else {
            return self.domination(player, option, options);
        };
        options.splice(place..place, replacements.iter().copied());
        let (reply, other, sign) = (self.name(*reply)?, !player, player.pick('≤', '≥'));
        let result = match self.names(replacements)? {
            none if none.is_empty() => {
                format!("{player} has no move in {reply}, so {name} just goes")
            }
            names => format!("So replace {name} by {player}'s options in {reply}: {names}"),
        };
        Ok(format!(
            "{player}'s option {name} is reversible through {reply}: {other} would answer by moving \
             there, as {reply} {sign} the whole game. {result}."
        ))
    }

    fn domination(
        &mut self,
        player: Player,
        option: Value,
        others: &[Value],
    ) -> Result<String, Stop> {
        let name = self.name(option)?;
        if others.contains(&option) {
            return Ok(format!("{player} has the option {name} twice, and once is enough."));
        }
        for &other in others {
            if self.engine.store.is_as_good(player, other, option)? {
                let (other, sign) = (self.name(other)?, player.pick('>', '<'));
                return Ok(format!(
                    "{player}'s option {name} is dominated by {other}, as {other} {sign} {name}."
                ));
            }
        }
        unreachable!("an option is dropped only for one that is as good")
    }

    /// Which numbers fit between the options.
    fn simplicity(&mut self, form: &[Vec<Value>; 2]) -> Result<String, Stop> {
        let mut demands = Vec::new();
        for player in Player::BOTH.into_iter().filter(|&player| !form[player].is_empty()) {
            let is_number =
                form[player].iter().all(|&option| self.engine.store.as_number(option).is_some());
            let or_confused = if is_number { "" } else { " or confused with" };
            let (side, names) = (player.pick("above", "below"), self.names(&form[player])?);
            demands.push(format!("{side}{or_confused} {player}'s {names}"));
        }
        Ok(match demands.is_empty() {
            true => "Neither player has a move, so every number fits between the options.".into(),
            false => format!("Some number is {}.", demands.join(" and ")),
        })
    }

    pub(super) fn braces(&mut self, [left, right]: &[Vec<Value>; 2]) -> Result<String, Stop> {
        Ok(format!("{{{}|{}}}", self.names(left)?, self.names(right)?))
    }
}
