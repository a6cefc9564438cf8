//! `upstar play`: a game against the engine.

mod event;
mod keyboard;

use std::time::Duration;

use upstar::Player;
use upstar::play::{Choice, Match};

use self::event::{Event, NamedMove};
use self::keyboard::Keyboard;
use super::solve::Side;
use crate::context::Context;
use crate::error::CliError;
use crate::quantity;
use crate::status::Status;

const EXAMPLES: &str = "\
Examples:
  upstar play 'nim(3, 5, 7)'
  upstar play 'domineering(6, 6)' --side right --first engine
  upstar play 'kayles(9) + domineering(3, 4)' --think 10s";

const ADVICE: &str = "type a move as it is listed, or `moves`, `hint`, `undo`, `help` or `quit`";
/// How many moves are listed unasked, and how many when asked.
const SHORT_LIST: usize = 40;
const LONG_LIST: usize = 1000;

/// Play a position against the engine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct PlayArgs {
    /// A position or a sum of them, as in 'nim(4, 6) + kayles(9)'
    position: String,
    /// The side that you play
    #[arg(long, value_name = "PLAYER", default_value = "left", ignore_case = true)]
    side: Side,
    /// Who moves first
    #[arg(long, value_name = "WHO", default_value = "me", ignore_case = true)]
    first: First,
    /// The last player to move loses
    #[arg(long)]
    misere: bool,
    /// How long the engine may think about a move or a hint
    #[arg(long, value_name = "TIME", default_value = "3s", value_parser = quantity::duration)]
    think: Duration,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum First {
    Me,
    Engine,
    Left,
    Right,
}

pub(crate) fn run(args: &PlayArgs, context: &Context) -> Result<Status, CliError> {
    let you = Player::from(args.side);
    let first = match args.first {
        First::Me => you,
        First::Engine => !you,
        First::Left => Player::Left,
        First::Right => Player::Right,
    };
    let game = context.calculator().play(&args.position, first, args.misere, &context.limits);
    let game = game.map_err(|error| CliError::in_source(&args.position, &error))?;
    let keyboard = Keyboard::open(context)?;
    let PlayArgs { misere, think, .. } = *args;
    Session { game, you, misere, think, keyboard, listed: SHORT_LIST, context }.play()?;
    Ok(Status::Answered)
}

struct Session<'a> {
    game: Match,
    you: Player,
    misere: bool,
    think: Duration,
    keyboard: Keyboard,
    /// The length at which the last list was cut, since typed numbers refer to that list.
    listed: usize,
    context: &'a Context<'a>,
}

/// What follows a typed line.
#[derive(PartialEq, Eq)]
enum Next {
    AskAgain,
    NewPosition,
    Quit,
}

impl Session<'_> {
    fn play(&mut self) -> Result<(), CliError> {
        let limits = &self.context.limits;
        self.show(&Event::Start { you: self.you, first: self.game.turn(), misere: self.misere })?;
        while !self.context.console.is_closed() {
            let (board, turn) = (self.game.text(limits)?, self.game.turn());
            self.show(&Event::Position { turn, board })?;
            if let Some(winner) = self.game.winner(limits)? {
                let ending = self.game.ending(limits)?.unwrap_or_default();
                return self.show(&Event::End { winner, you_win: winner == self.you, ending });
            }
            if let Some(ending) = self.game.ending(limits)? {
                return self.show(&Event::Draw { ending });
            }
            if turn != self.you {
                self.engine_moves()?;
            } else if self.you_move()? == Next::Quit {
                return self.show(&Event::Quit);
            }
        }
        Ok(())
    }

    fn engine_moves(&mut self) -> Result<(), CliError> {
        let advice = self.game.advise(self.think, &self.context.limits)?;
        let advice = advice.expect("the game is not over");
        self.show(&Event::Reply((&advice).into()))?;
        self.make(&advice.choice);
        Ok(())
    }

    fn you_move(&mut self) -> Result<Next, CliError> {
        self.list(SHORT_LIST)?;
        loop {
            let Some(line) = self.ask()? else { return Ok(Next::Quit) };
            match self.obey(line.trim()) {
                Ok(Next::AskAgain) => {}
                Err(error) if error.stop().is_none() => self.context.console.print_error(&error)?,
                next => return next,
            }
        }
    }

    fn ask(&mut self) -> Result<Option<String>, CliError> {
        if self.context.console.is_closed() {
            return Ok(None);
        }
        self.keyboard.ask(&format!("{}> ", self.you), self.context)
    }

    fn obey(&mut self, line: &str) -> Result<Next, CliError> {
        match &*line.to_lowercase() {
            "" => {}
            "quit" | "exit" => return Ok(Next::Quit),
            "help" | "?" => self.show(&Event::Help)?,
            "moves" => self.list(LONG_LIST)?,
            "hint" => {
                let advice = self.game.advise(self.think, &self.context.limits)?;
                advice.map_or(Ok(()), |advice| self.show(&Event::Hint((&advice).into())))?;
            }
            "undo" if self.game.moves_made() < 2 => {
                return Err(CliError::new("you have made no move to take back"));
            }
            "undo" => {
                self.game.undo();
                self.game.undo();
                return self.show(&Event::Undo).map(|()| Next::NewPosition);
            }
            _ => {
                let choice = self.choose(line)?;
                self.show(&Event::Move((&choice).into()))?;
                self.make(&choice);
                return Ok(Next::NewPosition);
            }
        }
        Ok(Next::AskAgain)
    }

    fn list(&mut self, most: usize) -> Result<(), CliError> {
        let (choices, more, numbered) = self.menu(most)?;
        self.listed = most;
        let moves = choices.iter().map(NamedMove::from).collect();
        self.show(&Event::Moves { moves, more, numbered })
    }

    /// The moves to list, whether there are more, and whether they have numbers. They have none
    /// where a number could be taken for a move.
    fn menu(&mut self, most: usize) -> Result<(Vec<Choice>, bool, bool), CliError> {
        let more = self.game.moves(most + 1, &self.context.limits)?.len() > most;
        let choices = self.game.moves(most, &self.context.limits)?;
        let numbered = !choices.iter().any(|choice| choice.code().parse::<usize>().is_ok());
        Ok((choices, more, numbered))
    }

    fn choose(&mut self, line: &str) -> Result<Choice, CliError> {
        if let Ok(number) = line.parse::<usize>()
            && let (choices, _, true) = self.menu(self.listed)?
        {
            let help = format!("the list runs from 1 to {}", choices.len());
            let choice = number.checked_sub(1).and_then(|index| choices.into_iter().nth(index));
            return choice
                .ok_or_else(|| CliError::new(format!("no move has number {number}")).help(help));
        }
        self.game.find(line, &self.context.limits).map_err(|error| match error.stop() {
            Some(stop) => stop.into(),
            None => CliError::new(error.message()).help(error.help().unwrap_or(ADVICE)),
        })
    }

    fn make(&mut self, choice: &Choice) {
        assert!(self.game.make(choice), "the choice is for this position");
    }

    fn show(&self, event: &Event) -> Result<(), CliError> {
        self.context.console.print(event)
    }
}
