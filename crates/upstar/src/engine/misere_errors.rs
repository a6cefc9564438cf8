//! What misère play refuses, and what its limits mean.

use upstar_base::{Error, Stop};
use upstar_misere::MisereSum;
use upstar_value::Outcome;

use super::{Convention, Engine, MiserePart, Sum};

impl Sum {
    /// The position, if misère play can be asked of it.
    pub(crate) fn for_misere(self) -> Result<Self, Error> {
        if self.may_loop() && self.0.len() > 1 {
            return Err(Error::new(
                "misère play takes a game with cycles only alone, and not in a sum",
            ));
        }
        if !self.holds_value() {
            return Ok(self);
        }
        let message =
            "misère functions take only positions, and a value has lost the moves that they need";
        Err(Error::new(message).with_help(
            "write `nim(2)` for `*2`, `nim()` for `0`, `integer_game(3)` for `3`, or `form(0, 2)` \
             for the game with the options `0` and `*2`; `times` too gives a value above 100 copies, \
             or above 100,000 impartial heaps or boards",
        ))
    }

    /// The position, if it can be asked about under this convention.
    pub(crate) fn under(self, convention: Convention) -> Result<Self, Error> {
        if convention.is_misere() { self.for_misere() } else { Ok(self) }
    }

    /// Explains a limit that is reached on the way to the position's misère outcome.
    pub(crate) fn misere_stop(&self) -> impl Fn(Stop) -> Error + use<> {
        let needs_quotient = self.needs_quotient();
        move |stop| match needs_quotient && stop != Stop::Cancelled {
            true => Error::from(stop).with_help(
                "huge heaps need a proved quotient of one game, which holds for the whole sum; \
             `upstar quotient` shows how far a game's is proved, and some are infinite",
            ),
            false => misere_search_stop(stop),
        }
    }

    pub(crate) fn misere_outcome(&self, engine: &mut Engine) -> Result<Outcome, Error> {
        Convention::Misere.outcome(self, engine).map_err(self.misere_stop())
    }

    /// The sum as misère searches take it, if it has a misère canonical form.
    pub(crate) fn impartial_misere_sum(
        &self,
        engine: &mut Engine,
    ) -> Result<MisereSum<MiserePart>, Error> {
        if let Some(reason) =
            self.why_no_value().or(self.may_loop().then_some("play may go round a cycle"))
        {
            let error = Error::new(format!("this position has no misère form: {reason}"));
            return Err(error.with_help("ask for `misere_outcome` of it"));
        }
        if !self.is_impartial(&engine.store) {
            let help = "`misere_outcome` takes any position, and `impartial(p)` shares the moves";
            return Err(Error::new("this position is partizan, but an impartial one is needed")
                .with_help(help));
        }
        self.misere_sum(engine).map_err(misere_search_stop)
    }
}

/// Names the bound on misère searches and forms, if that is what was reached.
pub(crate) fn misere_search_stop(stop: Stop) -> Error {
    match stop {
        Stop::TooLarge => Error::from(stop)
            .with_help("a misère search or form takes at most 2^20 moves in one part"),
        _ => stop.into(),
    }
}
