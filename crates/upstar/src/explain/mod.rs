//! The reasoning behind an answer, step by step.
//!
//! Nothing here decides anything. An explanation retells what the engine found, from its findings,
//! its tables and its own trace of a reduction. What it adds by way of illustration, such as the
//! answers to a few replies, is asked of the same engine, and left out if that takes long.

mod comparison;
mod explainer;
mod form;
mod heaps;
mod latex;
mod lines;
mod loopy;
mod misere;
mod nim;
mod orthodox;
mod parts;
mod solution;
mod text;
mod values;

pub(crate) use explainer::Explainer;
pub(crate) use form::Typed;
use upstar_base::Stop;
pub use upstar_games::rules::reason::Reason;

/// Why an answer holds. It prints as numbered steps, in lines of 100 columns or of the width given,
/// as in `{:80}`.
///
/// ```
/// use upstar::Evidence;
/// use upstar::{Calculator, Limits};
///
/// let (mut calculator, mut evidence) = (Calculator::new(), Evidence::default());
/// evidence.explanation = true;
/// let answer = calculator.answer("nim(4, 6)", Default::default(), evidence, &Limits::new())?;
/// assert_eq!(answer.explanation.unwrap().steps[0].table[2], ["6", "1", "1", "0"]);
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The steps, in order.
    pub steps: Vec<Reason>,
    /// The limit that came before the last step, if one did.
    pub stopped: Option<Stop>,
}
