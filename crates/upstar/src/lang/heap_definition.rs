//! A heap game that is defined in the language, for its sequence, its period and its quotient.

use std::sync::Arc;

use hashbrown::HashSet;
use smallvec::smallvec;
use upstar_base::{Limits, Options, Progress, Span, Stop};
use upstar_heap::{HeapRules, ListedSequence};

use super::evaluate::Scope;
use super::object::Object;
use super::syntax::tree::FunctionDefinition;
use super::{Calculator, Error, Table};
use crate::engine::ObservedPeriods;

/// The function of a heap's size that some statements end with.
///
/// It either lists what a heap may become, as for `heap`, or gives the heap's value in a partizan game.
///
/// ```
/// use upstar::lang::HeapDefinition;
/// use upstar::{Calculator, Limits, Sequence};
///
/// let (source, limits) = ("take(n) = [n - k for k in [1, 2] if k <= n]", &Limits::new());
/// let mut game = HeapDefinition::new(Calculator::new(), source, limits)?;
/// assert!(!game.is_partizan());
/// let mut sequence = Sequence::new(game.rules(5, limits)?);
/// sequence.extend_to(5, limits)?;
/// assert!(sequence.iter().eq([0, 1, 2, 0, 1, 2]));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Debug)]
pub struct HeapDefinition {
    calculator: Calculator,
    function: Arc<FunctionDefinition>,
    is_partizan: bool,
}

impl HeapDefinition {
    /// Runs the statements. The last must define a function of one parameter, or name one.
    pub fn new(mut calculator: Calculator, source: &str, limits: &Limits) -> Result<Self, Error> {
        let (function, is_partizan) =
            calculator.on_result(source, limits, |result, span, scope| {
                let function = match result {
                    Some(Object::Function(function)) if function.parameters.len() == 1 => function,
                    _ => return Err(no_heap_function(span)),
                };
                let first = scope.body(&function, &[Object::Integer(1)])?;
                Ok((function, !matches!(first, Object::List(_))))
            })?;
        Ok(Self { calculator, function, is_partizan })
    }

    /// The function's name.
    pub fn name(&self) -> &str {
        &self.function.name
    }

    /// Whether the function gives games, and not lists of options.
    pub fn is_partizan(&self) -> bool {
        self.is_partizan
    }

    /// The moves of heaps up to `last`, in a game that is not partizan.
    pub fn rules(&mut self, last: u64, limits: &Limits) -> Result<HeapRules, Error> {
        self.listed(last, limits, false)
    }

    /// The same with only one move to each nim-value, which takes far less memory. It has the same
    /// nim-values, but not the same misère play or costs.
    pub fn rules_for_nim_values(&mut self, last: u64, limits: &Limits) -> Result<HeapRules, Error> {
        self.listed(last, limits, true)
    }

    /// The results for heaps `first` to `last`.
    pub fn table(&mut self, first: u64, last: u64, limits: &Limits) -> Result<Table, Error> {
        self.calculator.run("", limits, |scope| {
            let heaps = scope.heaps(first, last)?;
            scope.table(&Object::Function(self.function.clone()), &heaps, None)
        })
    }

    /// The periods that the outcomes and the values of heaps 0 to `last` show, in a partizan game.
    pub fn periods(&mut self, last: u64, limits: &Limits) -> Result<ObservedPeriods, Error> {
        let function = Object::Function(self.function.clone());
        self.calculator.run("", limits, |scope| scope.periods(&function, last))
    }

    /// The options of heaps 1 to `last`. If `is_thinned`, only the first to each nim-value is kept.
    fn listed(&mut self, last: u64, limits: &Limits, is_thinned: bool) -> Result<HeapRules, Error> {
        if self.is_partizan {
            let error = Error::new(format!(
                "`{}` gives games, but the moves of an impartial heap are needed",
                self.name()
            ));
            return Err(error.with_help("list what a heap may become, as in `take(n) = [n - 1]`"));
        }
        let last = u32::try_from(last).map_err(|_| Stop::TooLarge)?;
        let function = &self.function;
        self.calculator.run("", &limits.without_progress(), |scope| {
            let (mut heaps, mut sequence, mut values) =
                (Vec::new(), ListedSequence::default(), vec![0]);
            let (mut parts, mut seen) = (Vec::new(), HashSet::new());
            for heap in 1..=last {
                limits.report(|| {
                    Progress::new("heaps", heap.into(), Some(last.into()), String::new())
                });
                let mut options = Options::default();
                seen.clear();
                scope.each_heap_option(function, heap.into(), |left| {
                    let nim_value =
                        || left.iter().fold(0, |sum, &part| sum ^ values[part as usize]);
                    if !is_thinned || seen.insert(nim_value()) {
                        parts.clear();
                        parts.extend(left.iter().map(|&part| part as u32));
                        options.push(&parts);
                    }
                    Ok(())
                })?;
                sequence.push(&options, limits)?;
                values.push(sequence.last());
                heaps.push(options);
            }
            Ok(HeapRules::listed_as(&function.name, heaps))
        })
    }
}

fn no_heap_function(span: Span) -> Error {
    Error::at(span, "this does not end with a function of a heap's size").with_help(
        "end with one such as `take(n) = [n - k for k in [1, 3] if k <= n]`, or with its name",
    )
}

impl Scope<'_> {
    fn heaps(&mut self, first: u64, last: u64) -> Result<Vec<Object>, Stop> {
        let (Ok(first), Ok(last)) = (i32::try_from(first), i32::try_from(last)) else {
            return Err(Stop::TooLarge);
        };
        let mut heaps = Vec::new();
        self.engine.store.limits().reserve(&mut heaps, (first..=last).size_hint().0)?;
        heaps.extend((first..=last).map(|heap| Object::Integer(heap.into())));
        Ok(heaps)
    }

    pub(super) fn periods(
        &mut self,
        function: &Object,
        last: u64,
    ) -> Result<ObservedPeriods, Error> {
        let mut values = Vec::new();
        for heap in self.heaps(0, last)? {
            values.push(self.apply(function, smallvec![heap])?.value(self.engine)?);
        }
        self.engine.observed_periods(&values)
    }
}
