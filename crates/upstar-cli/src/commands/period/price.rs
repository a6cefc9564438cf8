//! `upstar period --cost`: the operations that reach a period, against those that prove it.

use std::fmt;

use serde::Serialize;
use upstar::UBig;
use upstar::heap::{HeapRules, Period};

use crate::rules::Named;
use crate::text::{grouped, grouped_digits};

const GROWTHS: [&str; 4] = ["linear", "quadratic", "cubic", "quartic"];

#[derive(Serialize)]
pub(super) struct Price {
    discovery: Option<String>,
    proof: Option<String>,
    ratio: Option<f64>,
    growth: &'static str,
    against: Option<Against>,
    /// The preperiod and the window.
    #[serde(skip)]
    heaps: [Option<u64>; 2],
}

/// Another game's proof, as a unit.
#[derive(Serialize)]
struct Against {
    rules: Named,
    proof: Option<String>,
    ratio: Option<f64>,
}

/// A game and its period, if it has shown one.
pub(super) type Game<'a> = (&'a HeapRules, Option<Period>);

impl Price {
    pub(super) fn new((rules, period): Game, other: Option<Game>) -> Self {
        let heaps = [period.map(|it| it.preperiod), period.and_then(|it| rules.window(&it))];
        let [discovery, proof] = heaps.map(|last| last.map(|last| rules.operations(last)));
        let against = other.map(|(rules, period)| {
            let unit = period.filter(|it| it.proof.is_some()).and_then(|it| rules.window(&it));
            let unit = unit.map(|window| rules.operations(window));
            let ratio = ratio(&proof, &unit);
            Against { rules: Named(rules.clone()), proof: unit.map(|it| it.to_string()), ratio }
        });
        Self {
            ratio: ratio(&proof, &discovery),
            discovery: discovery.map(|count| count.to_string()),
            proof: proof.map(|count| count.to_string()),
            growth: GROWTHS[rules.operations_degree() as usize - 1],
            against,
            heaps,
        }
    }

    /// Whether a game to compare with was named, and has no proof.
    pub(super) fn lacks_unit(&self) -> bool {
        self.against.as_ref().is_some_and(|against| against.proof.is_none())
    }
}

fn ratio(count: &Option<UBig>, unit: &Option<UBig>) -> Option<f64> {
    let unit = unit.as_ref().filter(|unit| !unit.is_zero())?;
    Some(count.as_ref()?.to_f64().value() / unit.to_f64().value())
}

impl fmt::Display for Price {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "\nBy the mex rule alone, the work is {} in the number of heaps.",
            self.growth
        )?;
        let rows = [("discovery", &self.discovery), ("proof", &self.proof)];
        for ((name, count), last) in rows.into_iter().zip(self.heaps) {
            if let (Some(count), Some(last)) = (count, last) {
                let (count, last) = (grouped_digits(count), grouped(last));
                writeln!(f, "  {name:9}  {count} operations, through heap {last}")?;
            }
        }
        if let Some(ratio) = self.ratio {
            writeln!(f, "  ratio      {ratio:.2}")?;
        }
        match &self.against {
            Some(Against { rules, proof: Some(unit), ratio: Some(ratio) }) => {
                let unit = grouped_digits(unit);
                writeln!(f, "The proof costs {ratio:.2} times the {unit} operations of {rules}.")
            }
            Some(Against { rules, proof: None, .. }) => {
                writeln!(f, "No period of {rules} was proved, so there is nothing to compare with.")
            }
            _ => Ok(()),
        }
    }
}
