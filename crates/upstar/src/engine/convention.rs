//! Who wins a sum and with which moves, under normal or misère play.

use upstar_base::Stop;
use upstar_games::rules::Method;
use upstar_value::{Fate, Outcome, Player};

use super::loopy_moves::LoopySum;
use super::{Engine, Part, Signed, Step, Sum, Worth};

/// The rule that says who has won when the player to move cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Convention {
    Normal,
    /// Only for a sum that holds no value.
    Misere,
}

/// How a player fares moving first.
#[derive(Clone)]
pub(crate) struct FirstPlayerFinding {
    pub(crate) fate: Fate,
    pub(crate) method: Method,
    /// The value of the sum, if the result was found from it.
    pub(crate) worth: Option<Worth>,
    /// The part in which a best move is made and what it becomes, if the method gave one.
    pub(super) option: Option<(usize, Signed)>,
}

impl FirstPlayerFinding {
    /// A finding that comes with no value and no move.
    pub(super) fn new(fate: impl Into<Fate>, method: Method) -> Self {
        Self { fate: fate.into(), method, worth: None, option: None }
    }
}

impl Convention {
    pub(super) fn is_misere(self) -> bool {
        self == Self::Misere
    }

    pub(crate) fn outcome(self, sum: &Sum, engine: &mut Engine) -> Result<Outcome, Stop> {
        let left = self.decide(sum, Player::Left, engine)?.fate;
        let right = match sum.is_impartial(&engine.store) {
            true => left,
            false => self.decide(sum, Player::Right, engine)?.fate,
        };
        Ok(Outcome::from_fates([left, right]))
    }

    /// How the player fares moving first.
    pub(crate) fn decide(
        self,
        sum: &Sum,
        player: Player,
        engine: &mut Engine,
    ) -> Result<FirstPlayerFinding, Stop> {
        let Engine { tables, store, .. } = engine;
        // A position that stands alone may have a method of its game's own.
        if let [Part::Game(game)] = &sum.0[..]
            && let Some(decision) = tables.decide(game, player, self.is_misere(), store)?
        {
            let option = decision.option.map(|option| (0, game.at(option)));
            return Ok(FirstPlayerFinding {
                option,
                ..FirstPlayerFinding::new(decision.fate, decision.method)
            });
        }
        match self {
            _ if sum.may_loop() => LoopySum::new(sum, self, engine)?.decide(player, engine),
            Self::Normal => sum.decide_normal(player, engine),
            Self::Misere => sum.decide_misere(player, engine),
        }
    }

    /// Whether the opponent loses after this move of the player's.
    pub(super) fn wins_by(
        self,
        sum: &Sum,
        step: &Step,
        player: Player,
        engine: &mut Engine,
    ) -> Result<bool, Stop> {
        Ok(self.decide(&sum.after(step), !player, engine)?.fate == Fate::Loss)
    }

    /// A move that wins, or else one that draws, if the finding leads to one.
    pub(crate) fn best_move(
        self,
        sum: &Sum,
        finding: &FirstPlayerFinding,
        player: Player,
        engine: &mut Engine,
    ) -> Result<Option<Step>, Stop> {
        if let Some((part, option)) = &finding.option
            && let Part::Game(game) = &sum.0[*part]
        {
            return Ok(Some(Step::in_game(*part, game, option.position.clone(), player)));
        }
        match self {
            _ if sum.may_loop() && finding.fate != Fate::Loss => {
                LoopySum::new(sum, self, engine)?.best_move(finding.fate, player, engine)
            }
            _ if finding.fate != Fate::Win => Ok(None),
            Self::Normal => {
                let step = sum.best_normal_move(finding, player, engine)?;
                step.map(|step| sum.best_by_stop(step, finding, player, engine)).transpose()
            }
            Self::Misere => sum.best_misere_move(finding, player, engine),
        }
    }

    /// The first `most` of the player's winning moves.
    pub(crate) fn winning_moves(
        self,
        sum: &Sum,
        finding: &FirstPlayerFinding,
        player: Player,
        most: usize,
        engine: &mut Engine,
    ) -> Result<Vec<Step>, Stop> {
        match self {
            _ if sum.may_loop() => {
                LoopySum::new(sum, self, engine)?.winning_moves(player, most, engine)
            }
            Self::Normal => sum.winning_moves(finding, player, most, engine),
            Self::Misere => sum.winning_misere_moves(finding, player, most, engine),
        }
    }

    /// The same, if the sum is one position and a theorem of its game lists them.
    pub(super) fn moves_by_theorem(
        self,
        sum: &Sum,
        player: Player,
        most: usize,
    ) -> Option<Vec<Step>> {
        let [Part::Game(game)] = &sum.0[..] else { return None };
        let options = game.position.winning_options(game.role(player), self.is_misere())?;
        Some(options.into_iter().take(most).map(|to| Step::in_game(0, game, to, player)).collect())
    }
}
