//! `upstar period --cost`: the operations that reach a period, against those that prove it.

use std::fmt;

use serde::Serialize;
use upstar::cost::Stretch;
use upstar::{HeapRules, Period, cost};

use crate::rules::Named;
use crate::text::grouped;

const GROWTHS: [&str; 4] = ["linear", "quadratic", "cubic", "quartic"];

#[derive(Serialize)]
pub(super) struct PriceReport {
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
pub(super) type PricedGame<'a> = (&'a HeapRules, Option<Period>);

impl PriceReport {
    pub(super) fn new((rules, period): PricedGame, other: Option<PricedGame>) -> Self {
        let price = period.map(|period| cost::Price::of(rules, &period));
        let discovery = price.as_ref().map(|price| &price.discovery);
        let proof = price.as_ref().and_then(|price| price.proof.as_ref());
        let in_decimal =
            |stretch: Option<&Stretch>| stretch.map(|stretch| stretch.operations.to_string());
        let over = |unit: Option<&Stretch>| proof?.over(unit?);
        let against = other.map(|(rules, period)| {
            let unit = period.and_then(|period| cost::Price::of(rules, &period).proof);
            let (proof, ratio) = (in_decimal(unit.as_ref()), over(unit.as_ref()));
            Against { rules: Named(rules.clone()), proof, ratio }
        });
        Self {
            discovery: in_decimal(discovery),
            proof: in_decimal(proof),
            ratio: over(discovery),
            growth: GROWTHS[rules.operations_degree() as usize - 1],
            against,
            heaps: [discovery, proof].map(|stretch| stretch.map(|stretch| stretch.last_heap)),
        }
    }

    /// Whether a game to compare with was named, and has no proof.
    pub(super) fn lacks_unit(&self) -> bool {
        self.against.as_ref().is_some_and(|against| against.proof.is_none())
    }
}

impl fmt::Display for PriceReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let growth = self.growth;
        writeln!(f, "\nBy the mex rule alone, the work is {growth} in the number of heaps.")?;
        let rows = [("discovery", &self.discovery), ("proof", &self.proof)];
        for ((name, count), last) in rows.into_iter().zip(self.heaps) {
            if let (Some(count), Some(last)) = (count, last) {
                let (count, last) = (grouped(count), grouped(last));
                writeln!(f, "  {name:9}  {count} operations, through heap {last}")?;
            }
        }
        if self.discovery.is_some() && self.proof.is_none() {
            writeln!(f, "  proof      none: the period is only observed")?;
        }
        if let Some(ratio) = self.ratio {
            writeln!(f, "  ratio      {ratio:.2}")?;
        }
        match &self.against {
            Some(Against { rules, proof: Some(unit), ratio: Some(ratio) }) => {
                let unit = grouped(unit);
                writeln!(f, "The proof costs {ratio:.2} times the {unit} operations of {rules}.")
            }
            Some(Against { rules, proof: None, .. }) => {
                writeln!(f, "No period of {rules} was proved, so there is nothing to compare with.")
            }
            _ => Ok(()),
        }
    }
}
