//! Who wins, in words.

use std::fmt;

use upstar::{Fate, Method, Move, Solution, Verdict};

use crate::text::{self, STRONG};

/// A longer position would flood the terminal, and is left to the JSON.
const LONGEST_TEXT: usize = 300;

pub struct Worded<'a>(pub &'a Solution);

impl fmt::Display for Worded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Solution { outcome, left, right, value, method, nodes, .. } = self.0;
        if let Some(outcome) = outcome {
            let (initial, rest) = outcome.in_words().split_at(1);
            let winner = initial.to_uppercase() + rest;
            let play = if self.0.misere { "misère " } else { "" };
            writeln!(f, "{STRONG}{winner}{STRONG:#} ({play}outcome {outcome}).")?;
        }
        match (left.as_ref().map(in_words), right.as_ref().map(in_words)) {
            (Some(left), Some(right)) if left == right => writeln!(f, "Whoever starts {left}")?,
            (left, right) => {
                for (player, verdict) in [("Left", left), ("Right", right)] {
                    if let Some(verdict) = verdict {
                        writeln!(f, "Moving first, {player} {verdict}")?;
                    }
                }
            }
        }
        if let Some(stop) = self.0.stopped {
            writeln!(f, "Not all winning moves were found. {}", text::stopped(stop))?;
        }
        if let Some(value) = value {
            writeln!(f, "  value   {value}")?;
        }
        write!(f, "  method  {}", sense(*method))?;
        if *nodes > 0 {
            write!(f, " ({})", text::counted(*nodes, "position"))?;
        }
        writeln!(f)
    }
}

/// In which sense the position was solved.
fn sense(method: Method) -> String {
    let sense = match method {
        Method::Formula => "a theorem gives the answer, with no search",
        Method::Period => "the nim-values are proved to repeat",
        Method::Quotient => "a proved misère quotient gives the outcome",
        Method::Values => "the value of each part was computed",
        Method::Search => "enough lines of play were followed to prove it",
        Method::Pairing => "the cells pair up, so that the winner can answer every move",
        Method::StrategyStealing => {
            "that argument proves that a winning move exists, but not which"
        }
        _ => return method.to_string(),
    };
    format!("{}: {sense}", method.to_string().replace('_', " "))
}

fn in_words(verdict: &Verdict) -> String {
    let result = match verdict.result {
        Fate::Win => "wins",
        Fate::Draw => "draws, by playing on for ever",
        Fate::Loss => "loses",
    };
    match (verdict.moves.as_deref(), &verdict.best_move) {
        _ if verdict.no_move => "has no move, and so wins.".into(),
        (Some([only]), _) => format!("wins with one move only: {}.", spelt(only)),
        (Some(moves @ [_, ..]), _) => {
            let more = if verdict.more_moves { ", among others" } else { "" };
            let lines: String =
                moves.iter().map(|winning| format!("\n  {}", spelt(winning))).collect();
            format!("wins with any of {}{more}:{lines}", text::counted(moves.len() as u64, "move"))
        }
        (_, Some(best)) => format!("{result}: {}.", spelt(best)),
        (_, None) => format!("{result}."),
    }
}

fn spelt(Move { words, to, stop, .. }: &Move) -> String {
    let says_all = words.strip_prefix("move to ") == Some(to);
    let words = format!("{STRONG}{}{STRONG:#}", text::shortened(words, LONGEST_TEXT));
    let stop = stop
        .as_ref()
        .map_or(String::new(), |stop| format!(" (stop {})", text::shortened(stop, LONGEST_TEXT)));
    if says_all || to.len() > LONGEST_TEXT {
        words + &stop
    } else {
        format!("{words}, leaving {to}{stop}")
    }
}
