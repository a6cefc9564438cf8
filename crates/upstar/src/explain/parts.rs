//! Where the value of one position comes from: its regions, a theorem, or its options.

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_games::rules::reason::{Claim, MOST_ROWS, brief, joined};
use upstar_value::{Player, Value};

use super::explainer::QUICK_STEPS;
use super::{Explainer, Reason};
use crate::engine::{Engine, Signed};

/// The regions of one position that are explained one by one.
const MOST_REGIONS: usize = 3;
/// More options than this are not gone through again.
const MOST_OPTIONS: usize = 500;

impl Explainer<'_> {
    /// Explains a value that has been found. `title` is what the position is called: "part 2".
    pub(super) fn game(&mut self, game: &Signed, title: &str) -> Result<(), Stop> {
        let plain = Signed::from(game.position.clone());
        let value = self.engine.value_of(&plain)?;
        let is_swapped = game.is_negated();
        let own = if is_swapped { format!("{title} without its minus sign") } else { title.into() };
        let regions: Vec<_> = game.position.split().map(|region| plain.at(region)).collect();
        match &regions[..] {
            [_, _, ..] => self.regions(&regions, value, &own)?,
            [region] if self.closed_form(region, &own)? => {}
            _ => self.options(&plain, value, &own)?,
        }
        if is_swapped {
            let value = self.engine.value_of(game).and_then(|value| self.name(value))?;
            self.say(format!("The minus sign swaps the players, so {title} is worth {value}."));
        }
        Ok(())
    }

    fn regions(&mut self, regions: &[Signed], total: Value, title: &str) -> Result<(), Stop> {
        let mut rows = Vec::new();
        for (number, region) in (1..).zip(regions.iter().take(MOST_ROWS + 1)) {
            let value = self.engine.attempt(QUICK_STEPS, |engine| engine.value_of(region))?;
            let value = value.map_or(Ok("…".into()), |value| self.name(value))?;
            let text = region.position.spell_part().map(|text| format!(": {}", brief(text)));
            rows.push([format!("{number}{}", text.unwrap_or_default()), value]);
        }
        let (count, total) = (regions.len(), self.name(total)?);
        let text = format!(
            "No move in one region affects another, so {title} is a sum of {count} regions. Their \
             values add up to {total}."
        );
        self.say(Reason::from(text).with_table(["region", "value"], rows));
        for (number, region) in (1..).zip(regions.iter().take(MOST_REGIONS)) {
            self.closed_form(region, &format!("region {number}"))?;
        }
        Ok(())
    }

    /// Gives the game's theorem for this part, if one applies.
    fn closed_form(&mut self, part: &Signed, title: &str) -> Result<bool, Stop> {
        let Some(value) = part.position.closed_form(&mut self.engine.store)? else {
            return Ok(false);
        };
        let mut reasons = part.position.reasons(Claim::Value, self.engine.store.limits())?;
        let conclusion = format!("So {title} is worth {}.", self.name(value)?);
        match reasons.last_mut() {
            Some(last) if last.table.is_empty() => last.text += &format!(" {conclusion}"),
            _ => reasons.push(conclusion.into()),
        }
        self.say_all(reasons);
        Ok(true)
    }

    fn options(&mut self, game: &Signed, value: Value, title: &str) -> Result<(), Stop> {
        let both = |engine: &mut Engine| {
            let left = option_values(game, Player::Left, engine)?;
            Ok(left.zip(option_values(game, Player::Right, engine)?))
        };
        let (options, name) =
            (self.engine.attempt(QUICK_STEPS, both)?.flatten(), self.name(value)?);
        let step = match options {
            None => {
                format!("The value of {title} is {name}. Its options take too long to show.").into()
            }
            Some((left, right)) if left.is_empty() && right.is_empty() => {
                format!("Neither player has a move in {title}, so it is worth 0.").into()
            }
            Some((options, _)) if game.position.is_impartial() => self.mex(&options, value, title),
            Some(options) => self.form_of_options(options.into(), &name, title)?,
        };
        self.say(step);
        Ok(())
    }

    fn mex(&self, options: &[Valued], value: Value, title: &str) -> Reason {
        let star = |g| self.engine.store.as_nimber(g).expect("an impartial game is a nimber");

        let text = format!(
            "From {title}, moves lead to the nim-values {{{}}}. The least one missing, their mex, is \
             {}, so that is its nim-value.",
            joined(options.iter().map(|option| star(option.value)), ", "),
            star(value)
        );
        let rows = options.iter().map(|option| [brief(&option.words), brief(star(option.value))]);
        Reason::from(text).with_table(["one such move", "nim-value"], rows)
    }

    fn form_of_options(
        &mut self,
        options: [Vec<Valued>; 2],
        name: &str,
        title: &str,
    ) -> Result<Reason, Stop> {
        let values = |player: Player| options[player].iter().map(|option| option.value).collect();
        let form = self.braces(&Player::BOTH.map(values))?;
        let simpler = if form == name { "".into() } else { format!(", which is {name}") };
        let text = format!(
            "Work out the value that each move in {title} leads to, and write Left's before the bar \
             and Right's after it: {form}{simpler}."
        );
        let mut step = Reason::from(text).with_table(["player", "one such move", "value"], []);
        for player in Player::BOTH {
            for option in options[player].iter().take(MOST_ROWS / 2) {
                let row = [player.to_string(), brief(&option.words), self.name(option.value)?];
                step.table.push(row.into());
            }
            if options[player].len() > MOST_ROWS / 2 {
                step.table.push(vec![player.to_string(), "…".into(), "…".into()]);
            }
        }
        Ok(step)
    }
}

/// A value that a move leads to, and the first such move.
struct Valued {
    value: Value,
    words: String,
}

/// The different values of the player's options, unless those are too many. They are in the order
/// of printing, in which nimbers ascend.
fn option_values(
    game: &Signed,
    player: Player,
    engine: &mut Engine,
) -> Result<Option<Vec<Valued>>, Stop> {
    let mut firsts = HashMap::new();
    for (index, option) in game.position.options(player).enumerate() {
        engine.store.spend(option.size().min(QUICK_STEPS as usize) as u64)?;
        if index == MOST_OPTIONS {
            return Ok(None);
        }
        firsts.entry(engine.value_of(&option.clone().into())?).or_insert(option);
    }
    let values = engine.store.sorted(&Vec::from_iter(firsts.keys().copied()))?.into_iter();
    let words = |value| game.position.name_move(&*firsts[&value], player).words;
    Ok(Some(values.map(|value| Valued { value, words: words(value) }).collect()))
}
