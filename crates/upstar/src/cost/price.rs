//! The operations that reach a period, against those that prove it.

use dashu_int::UBig;
use upstar_heap::{HeapRules, Period};

/// What a period costs by the mex rule alone, in [operations](HeapRules::operations).
///
/// ```
/// use upstar::{Limits, cost::Price, draw, heap::Run};
/// let mut run = Run::new("0.137".parse()?);
/// let period = run.find_period(None, &Limits::new()).period.unwrap();
/// let price = Price::of(run.rules(), &period);
/// assert_eq!((price.discovery.last_heap, price.proof.unwrap().last_heap), (52, 175));
/// assert!(draw::plot(&run, 175, Some(period), &Limits::new())?.svg().starts_with("<svg"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Price {
    /// The work through the preperiod.
    pub discovery: Stretch,
    /// The work through the [window](HeapRules::window), if the period is proved.
    pub proof: Option<Stretch>,
}

/// The work on all heaps up to some size. See [`Price`] for an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stretch {
    /// The last heap.
    pub last_heap: u64,
    /// One mex a heap, plus all their options.
    pub operations: UBig,
}

impl Price {
    /// Counts the operations for a period of this game.
    pub fn of(rules: &HeapRules, period: &Period) -> Self {
        let through = |last_heap| Stretch { last_heap, operations: rules.operations(last_heap) };
        let window = period.proof.and_then(|_| rules.window(period));
        Self { discovery: through(period.preperiod), proof: window.map(through) }
    }
}

impl Stretch {
    /// The ratio of these operations to those of `unit`, unless it has none.
    pub fn over(&self, unit: &Self) -> Option<f64> {
        let [own, unit] = [self, unit].map(|stretch| stretch.operations.to_f64().value());
        (unit > 0.0).then(|| own / unit)
    }
}
