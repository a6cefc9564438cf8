//! Positions and claims in words. The text comes from a file and goes to a terminal.

use super::{Fate, Game, Graph, Part, Side, StrategyCertificate};
use crate::failure::brief;

/// More parts or arcs than this are only counted.
const MOST_PARTS: usize = 8;
const MOST_ARCS: usize = 20;

impl StrategyCertificate {
    /// A position in words.
    pub(super) fn name(&self, at: &[String]) -> String {
        let parts = self.parts.iter().zip(at).take(MOST_PARTS);
        let mut names: Vec<_> = parts.map(|(part, text)| part_name(part, text)).collect();
        if self.parts.len() > MOST_PARTS {
            names.push(format!("{} more", self.parts.len() - MOST_PARTS));
        }
        names.join(" plus ")
    }

    pub(crate) fn claim(&self) -> String {
        let verb = |fate| match fate {
            Fate::Win => "wins",
            Fate::Draw => "draws",
            Fate::Loss => "loses",
        };
        let result = match self.fates().collect::<Vec<_>>()[..] {
            [(side, fate)] => format!("{side:?} {} moving first", verb(fate)),
            [(_, left), (_, right)] if left == right => format!("whoever starts {}", verb(left)),
            [(_, Fate::Win), (_, Fate::Loss)] => "Left wins, whoever starts".into(),
            [(_, Fate::Loss), (_, Fate::Win)] => "Right wins, whoever starts".into(),
            [(_, left), (_, right)] => {
                format!("Left {} moving first, and Right {} moving first", verb(left), verb(right))
            }
            _ => return "Nothing is said of either player.".into(),
        };
        let play = if self.misere { "misère" } else { "normal" };
        match self.positions.first().map(|start| self.name(&start.at)) {
            Some(name) if !name.is_empty() => format!("In {name}, under {play} play, {result}."),
            _ => format!("In a position that is not given, {result}."),
        }
    }
}

fn part_name(part: &Part, text: &str) -> String {
    let text = brief(text);
    let heaps = text.replace(' ', ", ");
    let name = match part.game() {
        Game::Heaps(rules) => match (rules == "0.[3]", text.is_empty()) {
            (true, true) => "Nim with no heap".into(),
            (true, false) => format!("Nim {heaps}"),
            (false, true) => format!("the game {} with no heap", brief(rules)),
            (false, false) => format!("the game {} with heaps {heaps}", brief(rules)),
        },
        Game::Domineering => format!("Domineering on [{text}]"),
        Game::Cram => format!("Cram on [{text}]"),
        Game::Graph(graph) => format!("the graph [{}] at vertex {text}", arcs(graph)),
    };
    if part.negative { format!("the negative of {name}") } else { name }
}

fn arcs(Graph { arcs, .. }: &Graph) -> String {
    let shown = arcs.iter().take(MOST_ARCS).map(|(tail, head, owner)| {
        let owner = owner.map_or("", |side| if side == Side::Left { ":left" } else { ":right" });
        format!("{}>{}{owner}", brief(tail), brief(head))
    });
    let shown = shown.collect::<Vec<_>>().join(" ");
    match arcs.len().checked_sub(MOST_ARCS) {
        Some(more @ 1..) => format!("{shown}, and {more} more in the file"),
        _ => shown,
    }
}
