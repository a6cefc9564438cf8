//! Misère quotients and classes.

use std::collections::{BTreeMap, BTreeSet};

use pyo3::prelude::*;
use serde_json::{Value, json};
use upstar::misere::{Classifier, Universe};
use upstar::{Element, Presentation, Quotient, Stop, Word, draw};
use upstar_requests::certify;
use upstar_requests::grace::finish;
use upstar_requests::misere::{equations, last_mapped, letter, losing};

use crate::budget::CallLimits;
use crate::errors::{bad_input, stopped};
use crate::handle::{PictureTexts, picture_texts};
use crate::heaps::Rules;

/// A product takes about this much in the quotient, its certificate and the copies of its text.
const BYTES_PER_PRODUCT: u64 = 24;
/// The steps of the search for a least witness set, which take a few seconds.
const EFFORT: u64 = 1_000_000_000;

#[pyfunction]
pub(crate) fn quotient(
    rules: Rules<'_>,
    heaps: Option<u64>,
    certify: bool,
    budget: CallLimits<'_>,
) -> PyResult<String> {
    let (last, memory) = (heaps.unwrap_or(u64::MAX), budget.memory());
    let mut quotient = Quotient::new(rules.through(last, &budget)?);
    let result = budget.run(|limits| {
        let mut stop = quotient.extend_to(last, limits).err();
        let presentation = finish(&mut stop, limits, |limits| quotient.presentation(limits))?;
        let mut result = describe(&quotient, &presentation);
        result["witnesses"] =
            json!(finish(&mut stop, limits, |limits| quotient.witnesses(limits)).ok());
        if certify && BYTES_PER_PRODUCT * (quotient.order() as u64).pow(2) > memory {
            stop = Some(Stop::Memory);
        } else if certify && stop != Some(Stop::Cancelled) {
            result["certificate"] = json!(certify::quotient(&quotient).to_json());
        }
        result["stopped"] = json!(stop);
        Ok(result.to_string())
    });
    result?.map_err(stopped)
}

fn describe(quotient: &Quotient, presentation: &Presentation) -> Value {
    let period = quotient.period();
    let map =
        Vec::from_iter((0..=last_mapped(quotient)).filter_map(|heap| quotient.element(&[heap])));
    let times = |&x: &Element| {
        (x.index(), Vec::from_iter(quotient.elements().map(|y| quotient.product(x, y).index())))
    };
    json!({
        "heaps": quotient.last_heap(),
        "preperiod": period.map(|period| period.preperiod),
        "period": period.map(|period| period.period),
        "steps": quotient.growth(),
        "generators": presentation.generators,
        "relations": equations(&presentation.relations, Word::to_string),
        "elements": presentation.words,
        "losing": Vec::from_iter(losing(quotient).map(Element::index)),
        "map": Vec::from_iter(map.iter().map(|x| x.index())),
        "times": BTreeMap::from_iter(BTreeSet::from_iter(map).iter().map(times)),
    })
}

#[pyfunction]
pub(crate) fn classes(
    rules: Rules<'_>,
    heaps: u64,
    parts: u64,
    test_parts: u64,
    staircase: bool,
    budget: CallLimits<'_>,
) -> PyResult<(String, PictureTexts)> {
    let universe = Universe::new(heaps, parts, test_parts).map_err(|error| {
        bad_input(&error.to_string(), None, Some("`quotient` takes any number of heaps"))
    })?;
    let rules = rules.through(heaps, &budget)?;
    let result = budget.run(|limits| {
        let mut classifier = Classifier::new(rules);
        let stairs = (1..=heaps)
            .filter(|_| staircase)
            .map(|heap| classifier.count(universe.up_to(heap), limits));
        let stairs = stairs.collect::<Result<Vec<_>, _>>()?;
        let classes = classifier.classes(universe, limits)?;
        let minimum = classes.minimum(EFFORT, limits);
        let tests =
            |places: &[usize]| Vec::from_iter(places.iter().map(|&place| &classes.tests()[place]));
        let key = |class| -> String {
            classes.greedy().iter().map(|&test| letter(classes.is_loss(class, test))).collect()
        };
        let result = json!({
            "positions": universe.position_count(),
            "names": classes.names(),
            "keys": Vec::from_iter((0..classes.names().len()).map(key)),
            "floor": classes.floor(),
            "entropy_floor": classes.entropy_floor(),
            "greedy": tests(classes.greedy()),
            "minimum": minimum.is_exact().then(|| tests(&minimum.tests)),
            "minimum_bounds": [minimum.at_least, minimum.tests.len()],
            "quotient_order": classes.quotient_order(),
            "staircase": staircase.then_some(&stairs),
            "stopped": minimum.stopped,
        });
        Ok((result.to_string(), picture_texts(&draw::classes(&classes, &stairs))))
    });
    result?.map_err(stopped)
}
