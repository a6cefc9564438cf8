//! The games of a block, and the answers about their sum.

use dashu_int::UBig;
use upstar_base::{Error, Limits, Stop, closest};
use upstar_value::{Fate, Player};

use super::command::{Task, spell_moves};
use super::items::Fragment;
use crate::engine::{Engine, Part, Step, Sum};
use crate::lang::Function;

/// Each is also a function of the language, which takes the section's text.
pub(super) const SECTIONS: [&str; 19] = [
    "amazons",
    "cannibal_clobber",
    "clobber",
    "clobber_1xn",
    "domineering",
    "dyadic_rational",
    "elephants",
    "fission",
    "gen_king_dirt",
    "gen_toads",
    "integer_game",
    "kayles",
    "nimber",
    "nogo",
    "nogo_1xn",
    "sheep",
    "switch_game",
    "toppling_dominoes",
    "up_star",
];

/// The game that a title such as `[impartial clobber]` names.
#[derive(Clone, Copy)]
pub(super) struct McgsGame {
    name: &'static str,
    shares_moves: bool,
}

impl McgsGame {
    pub(super) fn named(title: Fragment) -> Result<Self, Error> {
        let plain = title.text.strip_prefix("impartial ");
        let typed = plain.unwrap_or(title.text);
        let name = SECTIONS.into_iter().find(|name| *name == typed).ok_or_else(|| {
            let help = match closest(typed.trim(), SECTIONS) {
                Some(name) => format!("did you mean `{name}`?"),
                None => format!("the sections are {}", SECTIONS.join(", ")),
            };
            title.error(format!("there is no section `{}`", title.text), help)
        })?;
        Ok(Self { name, shares_moves: plain.is_some() })
    }
}

/// One game of a sum, as the file writes it.
pub(super) struct Summand {
    section: McgsGame,
    text: String,
    /// Where the text starts in the file.
    pub(super) start: usize,
}

impl Summand {
    pub(super) fn new(section: McgsGame, game: Fragment) -> Self {
        // A line break would end a row of a board, and here it is only a space.
        let text = game.text.replace(|c: char| c.is_ascii_whitespace(), " ");
        Self { section, text, start: game.start }
    }

    pub(super) fn is_impartial(&self) -> bool {
        self.section.shares_moves || matches!(self.section.name, "kayles" | "nimber")
    }

    fn part(&self, engine: &mut Engine) -> Result<Part, Error> {
        let function = Function::named(self.section.name).expect("each section is a function");
        let position =
            function.position_of(&[&self.text], engine).map_err(|error| self.in_file(error))?;
        let position =
            if self.section.shares_moves { position.made_impartial() } else { Some(position) };
        let parts = position.and_then(|position| <[Part; 1]>::try_from(position.0).ok());
        let [part] = parts.expect("a section's function gives one game");
        Ok(part)
    }

    /// An error in the text, pointed at its place in the file.
    fn in_file(&self, error: Error) -> Error {
        let span = error.span().unwrap_or(0..self.text.len());
        let moved = Error::at(self.start + span.start..self.start + span.end, error.message());
        match error.help() {
            Some(help) => moved.with_help(help),
            None => moved,
        }
    }
}

/// The sum as an expression of the language.
pub(super) fn spell(games: &[Summand]) -> String {
    let terms = games.iter().map(|Summand { section, text, .. }| {
        let text = text.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        let call = format!("{}(\"{text}\")", section.name);
        if section.shares_moves { format!("impartial({call})") } else { call }
    });
    if games.is_empty() { "0".into() } else { terms.collect::<Vec<_>>().join(" + ") }
}

/// A block's sum, with an engine of its own, so that nothing that is found outlives the block.
pub(super) struct CaseSum {
    position: Sum,
    engine: Engine,
}

impl CaseSum {
    pub(super) fn new(games: &[Summand]) -> Result<Self, Error> {
        let mut engine = Engine::new();
        let parts = games.iter().map(|game| game.part(&mut engine)).collect::<Result<_, _>>()?;
        Ok(Self { position: Sum(parts), engine })
    }

    /// The answer, and the positions expanded for it.
    pub(super) fn answer(&mut self, task: Task, limits: Limits) -> (Result<String, Stop>, u64) {
        self.engine.store.set_limits(limits);
        (self.find(task), self.engine.store.nodes())
    }

    fn find(&mut self, task: Task) -> Result<String, Stop> {
        let Self { position, engine } = self;
        Ok(match task {
            Task::Wins(player) => match position.decide(player, engine)?.fate {
                Fate::Win => "win".into(),
                _ => "loss".into(),
            },
            Task::NimValue => {
                let value = position.value(engine)?;
                engine.store.as_nimber(value).expect("the games are impartial").to_string()
            }
            Task::WinningMoves(player) => {
                let player = player.unwrap_or(Player::Left);
                let finding = position.decide(player, engine)?;
                let steps = position.winning_moves(&finding, player, usize::MAX, engine)?;
                spell_moves(steps.iter().map(|step| move_text(position, step)).collect())
            }
            Task::Thermograph => {
                let value = position.value(engine)?;
                engine.store.thermograph(value)?.to_string()
            }
        })
    }
}

/// A move as MCGS writes it.
fn move_text(position: &Sum, step: &Step) -> String {
    let text = match (&position.0[step.part], &step.after) {
        (Part::Heaps(before), Part::Heaps(after)) => {
            let left: UBig = after.sizes.iter().sum();
            let larger = after.sizes.iter().max().cloned().unwrap_or_default();
            let taken = before.sizes.iter().sum::<UBig>() - &left;
            match before.rules.is_nim() {
                true => format!("*{left}"),
                false => format!("{taken}-{}-{larger}", left - &larger),
            }
        }
        _ => step.name.code.clone(),
    };
    if position.0.len() > 1 { format!("{}:{text}", step.part) } else { text }
}
