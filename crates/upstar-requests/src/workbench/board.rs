//! Questions about a game in progress, which is played again from its start for each.

use std::time::Duration;

use upstar::lang::{Setup, Shown};
use upstar::play::Match;
use upstar::{Calculator, Fate, Limits, Picture, Player, Stop};

use super::{Reporter, show};
use crate::failure::Failure;
use crate::protocol::{Drawing, GameSoFar, OfferedMove, OfferedMoves, Report, View};
use crate::text;

/// The most moves of one player that go to the page. Any other can be typed.
const MOST_MOVES: usize = 3_000;
/// The most winning moves of one player, and the most whose values are found.
const MOST_STUDIED: usize = 200;
const THINKING_TIME: Duration = Duration::from_secs(3);

pub(super) struct BoardRequest<'a> {
    asked: &'a GameSoFar,
    game: Match,
    history: Vec<String>,
    limits: &'a Limits,
    reporter: Reporter<'a>,
}

impl<'a> BoardRequest<'a> {
    pub(super) fn new(
        asked: &'a GameSoFar,
        calculator: Calculator,
        limits: &'a Limits,
        reporter: Reporter<'a>,
    ) -> Result<Self, Failure> {
        let mut game = calculator
            .play(&asked.position, Player::Left, asked.misere, limits)
            .map_err(|error| Failure::in_source(&asked.position, &error))?;
        let mut history = Vec::new();
        for (side, code) in &asked.moves {
            game.give_turn(*side);
            let choice = game.find(code, limits)?;
            assert!(game.make(&choice), "the move was just found");
            history.push(choice.words().into());
        }
        game.give_turn(asked.turn);
        Ok(Self { asked, game, history, limits, reporter })
    }

    pub(super) fn view(mut self) -> Result<(), Failure> {
        let limits = self.limits;
        let (position, picture) = (self.game.spell(limits)?, self.game.picture(limits)?);
        // A bar of Chomp is spelt by its rows, and a graph without what plays no part in the game.
        // Those are edited as they were typed.
        let typed = Setup::read(&self.asked.position);
        let setup =
            typed.clone().filter(Setup::is_graph).or_else(|| Setup::read(&position)).or(typed);
        let setup = setup.filter(|_| self.history.is_empty());
        let winner = self.game.winner(limits)?;
        let view = View {
            ending: self.game.ending(limits)?,
            left: self.options(Player::Left, picture.is_some())?,
            right: self.options(Player::Right, picture.is_some())?,
            picture: picture.as_ref().map(Drawing::from),
            pieces: setup.iter().flat_map(|setup| pieces(setup, limits)).collect(),
            is_impartial: self.game.is_impartial(),
            changed: self.take_back(picture.as_ref()).unwrap_or_default(),
            history: self.history,
            position,
            winner,
            setup,
        };
        self.reporter.send(Report::View(Box::new(view)));
        Ok(())
    }

    pub(super) fn judge(mut self) -> Result<(), Failure> {
        self.reporter.send(Report::Fact("Outcome", self.game.outcome(self.limits)?.into()));
        for player in self.players() {
            self.game.give_turn(player);
            let moves = self.game.winning_moves(MOST_STUDIED, self.limits)?;
            let moves = moves.iter().map(|choice| OfferedMove::new(choice, Vec::new())).collect();
            self.reporter.send(Report::Winning { player, moves });
        }
        Ok(())
    }

    pub(super) fn measure(mut self, mut calculator: Calculator) -> Result<(), Failure> {
        let Self { limits, reporter, .. } = self;
        let mut fact = |name, source: &str| {
            let shown = show(&mut calculator, source, limits)?;
            shown.into_iter().for_each(|shown| reporter.result(Some(name), shown));
            Ok::<_, Failure>(())
        };
        if self.asked.misere && self.game.is_impartial() && !self.game.may_loop() {
            return fact("Genus", &format!("genus({})", self.game.spell(limits)?));
        }
        let Some(value) = self.game.value(None, limits)? else { return Ok(()) };
        let copies = show(&mut Calculator::new(), &value.text, limits);
        let copies = copies.ok().flatten().and_then(|(_, copies)| copies);
        reporter.result(Some("Value"), (Shown::Value(value.clone()), copies));
        if self.game.may_loop() {
            return Ok(self.measure_options()?);
        }
        fact("Temperature", &format!("g = {}\ntemperature(g)", value.text))?;
        if !self.game.is_impartial() {
            fact("Mean", "mean(g)")?;
            if let Some(picture) = calculator.illustrate("thermograph(g)", limits)? {
                self.reporter.picture(picture);
            }
        }
        Ok(self.measure_options()?)
    }

    pub(super) fn advise(
        mut self,
        allowed: Option<Duration>,
        remark: fn(Option<Fate>, Option<Fate>) -> String,
    ) -> Result<(), Failure> {
        let time = allowed.map_or(THINKING_TIME, |allowed| THINKING_TIME.min(allowed / 2));
        if let Some(advice) = self.game.advise(time, self.limits)? {
            let remark = text::plain(&remark(advice.fate, advice.best));
            self.reporter.send(Report::Reply { code: advice.choice.code().into(), remark });
        }
        Ok(())
    }

    /// Takes the last move back, and gives what it changed in the picture that it led to.
    fn take_back(&mut self, after: Option<&Picture>) -> Option<Vec<usize>> {
        let (_, code) = self.asked.moves.last()?;
        self.game.undo();
        let before = self.game.picture(self.limits).ok()??;
        let choice = self.game.find(code, self.limits).ok()?;
        let mut gestures = self.game.gestures(&[choice], self.limits).ok()?.into_iter().flatten();
        let gesture = gestures.find(|gesture| gesture.place.is_empty())?;
        let places =
            |picture: &Picture| Vec::from_iter(picture.targets().iter().map(|target| target.area));
        (places(&before) == places(after?)).then_some(gesture.changes)
    }

    fn measure_options(&mut self) -> Result<(), Stop> {
        for player in self.players() {
            self.game.give_turn(player);
            for choice in self.game.moves(MOST_STUDIED, self.limits)? {
                if let Some(value) = self.game.value(Some(&choice), self.limits)? {
                    self.reporter.send(Report::Leaves {
                        player,
                        code: choice.code().into(),
                        value,
                    });
                }
            }
        }
        Ok(())
    }

    /// The player to move, and then the other if that one has other moves.
    fn players(&self) -> Vec<Player> {
        let turn = self.asked.turn;
        if self.game.is_impartial() { vec![turn] } else { vec![turn, !turn] }
    }

    fn options(&mut self, player: Player, has_picture: bool) -> Result<OfferedMoves, Stop> {
        self.game.give_turn(player);
        let mut choices = self.game.moves(MOST_MOVES + 1, self.limits)?;
        let more = choices.len() > MOST_MOVES;
        choices.truncate(MOST_MOVES);
        let gestures = match has_picture {
            true => self.game.gestures(&choices, self.limits)?,
            false => vec![Vec::new(); choices.len()],
        };
        let moves =
            choices.iter().zip(gestures).map(|(choice, ways)| OfferedMove::new(choice, ways));
        Ok(OfferedMoves { moves: moves.collect(), more })
    }
}

/// A picture of each piece, which is in its first cell.
fn pieces(setup: &Setup, limits: &Limits) -> Vec<(char, Drawing)> {
    let mut calculator = Calculator::new();
    let drawn = |(letter, sample): (char, String)| {
        Some((letter, (&calculator.draw(&sample, limits).ok()?).into()))
    };
    setup.pieces(limits).into_iter().filter_map(drawn).collect()
}
