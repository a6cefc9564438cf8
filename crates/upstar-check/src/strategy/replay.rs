//! Plays a strategy against every move of the opponent.

use std::collections::HashMap;

use super::rules::Rules;
use super::{Side, StrategyCertificate};
use crate::failure::{Failure, require};
use crate::monitor::Meter;

/// About what a position takes in the tables here. Looking one up counts as so many steps too.
const BYTES_PER_POSITION: usize = 64;

pub(super) struct Replay<'a> {
    claim: &'a StrategyCertificate,
    rules: Vec<Rules<'a>>,
    indices: HashMap<&'a [String], usize>,
}

/// How far a position has been followed.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    New,
    OnTheLine,
    Done,
}

impl<'a> Replay<'a> {
    pub(super) fn new(claim: &'a StrategyCertificate, meter: &mut Meter) -> Result<Self, Failure> {
        let rules = claim.parts.iter().map(|part| Rules::new(part.game(), meter));
        let (rules, mut indices) = (rules.collect::<Result<Vec<_>, _>>()?, HashMap::new());
        meter.hold(claim.positions.len().saturating_mul(BYTES_PER_POSITION))?;
        for (index, entry) in claim.positions.iter().enumerate() {
            meter.work(effort(&entry.at))?;
            require!(
                entry.at.len() == rules.len(),
                "position {index} does not have one text for each part"
            );
            for (rules, text) in rules.iter().zip(&entry.at) {
                rules
                    .read(text)
                    .map_err(|error| Failure::False(format!("position {index}: {error}")))?;
            }
            for target in [entry.left, entry.right, entry.either].into_iter().flatten() {
                let last = claim.positions.len() - 1;
                require!(
                    target <= last,
                    "position {index} moves to {target}, but the last is {last}"
                );
            }
            let is_new = indices.insert(&entry.at[..], index).is_none();
            require!(is_new, "stored twice: {}", claim.name(&entry.at));
        }
        Ok(Self { claim, rules, indices })
    }

    /// Checks that `side` never loses, with `first` to move. Unless `may_draw`, no line may come
    /// back to a position with the same player to move, so each ends in a win.
    pub(super) fn holds(
        &self,
        side: Side,
        first: Side,
        may_draw: bool,
        meter: &mut Meter,
    ) -> Result<(), Failure> {
        let positions = &self.claim.positions;
        let start =
            if side == first { self.reply(&positions[0].at, side, meter)? } else { Some(0) };
        // Positions in which the opponent is to move, each entered and later left.
        let mut stack = Vec::from_iter(start.map(|index| (index, Mark::OnTheLine)));
        let mut marks = vec![Mark::New; positions.len()];
        let mut is_answered = vec![None; positions.len()];
        meter.done = 0;
        while let Some((index, mark)) = stack.pop() {
            meter.work(1)?;
            let at = &positions[index].at;
            match (marks[index], mark) {
                (_, Mark::Done) => marks[index] = Mark::Done,
                (Mark::New, _) => {
                    (marks[index], meter.done) = (Mark::OnTheLine, meter.done + 1);
                    meter.push(&mut stack, (index, Mark::Done))?;
                    for next in self.replies(at, side, &mut is_answered, meter)? {
                        meter.push(&mut stack, (next, Mark::OnTheLine))?;
                    }
                }
                (Mark::OnTheLine, _) => require!(
                    may_draw,
                    "no win for {side:?}: play can return for ever to {}",
                    self.claim.name(at)
                ),
                (Mark::Done, _) => {}
            }
        }
        Ok(())
    }

    /// Where the strategy leads after each move of the opponent. `checked` keeps the replies that
    /// have been found legal.
    fn replies(
        &self,
        at: &[String],
        side: Side,
        checked: &mut [Option<usize>],
        meter: &mut Meter,
    ) -> Result<Vec<usize>, Failure> {
        let (mut replies, mut can_move) = (Vec::new(), false);
        self.each_option(at, side.other(), meter, |option, meter| {
            can_move = true;
            let reply = match self.indices.get(option) {
                Some(&index) if checked[index].is_some() => checked[index],
                Some(&index) => {
                    checked[index] = self.reply(option, side, meter)?;
                    checked[index]
                }
                None => self.reply(option, side, meter)?,
            };
            replies.extend(reply);
            Ok(())
        })?;
        require!(
            can_move || !self.claim.misere,
            "wrong winner: {:?} has no move, and so wins, in {}",
            side.other(),
            self.claim.name(at)
        );
        Ok(replies)
    }

    /// The position that the strategy moves to, or `None` if having no move has won it the game.
    fn reply(
        &self,
        at: &[String],
        side: Side,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Failure> {
        let (positions, name) = (&self.claim.positions, || self.claim.name(at));
        let reply = self.indices.get(at).and_then(|&index| positions[index].reply(side));
        let target = reply.and_then(|index| positions.get(index));
        let (mut can_move, mut is_legal) = (false, false);
        self.each_option(at, side, meter, |option, _| {
            (can_move, is_legal) =
                (true, is_legal || target.is_some_and(|target| target.at == option));
            Ok(())
        })?;
        if !can_move {
            require!(
                self.claim.misere,
                "wrong winner: {side:?} has no move, and so loses, in {}",
                name()
            );
            return Ok(None);
        }
        let Some(target) = target else {
            return Err(Failure::False(format!(
                "missing reply: no move is given for {side:?} in {}",
                name()
            )));
        };
        require!(
            is_legal,
            "illegal move: {side:?} cannot go from {} to {}",
            name(),
            self.claim.name(&target.at)
        );
        Ok(reply)
    }

    /// A move in a sum is a move in one of its parts.
    fn each_option(
        &self,
        at: &[String],
        side: Side,
        meter: &mut Meter,
        mut visit: impl FnMut(&[String], &mut Meter) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let mut option = at.to_vec();
        for (place, (rules, part)) in self.rules.iter().zip(&self.claim.parts).enumerate() {
            rules.each_move(&at[place], part.role(side), meter, &mut |text, meter| {
                option[place] = text;
                meter.work(effort(&option))?;
                visit(&option, meter)
            })?;
            option[place].clone_from(&at[place]);
        }
        Ok(())
    }
}

fn effort(at: &[String]) -> usize {
    BYTES_PER_POSITION + at.iter().map(|text| 1 + text.len()).sum::<usize>()
}
