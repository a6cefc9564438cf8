//! What `classes` has found.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use upstar::Stop;
use upstar::misere::{Classes, Minimum};
use upstar_requests::misere::letter;

use crate::followers::HeapNames;
use crate::picture::Plotted;
use crate::rules::Named;
use crate::sum::HeapSum;

#[derive(Serialize)]
pub(super) struct ClassesReport {
    pub(super) rules: Named,
    pub(super) heaps: u64,
    pub(super) parts: u64,
    pub(super) test_parts: u64,
    pub(super) positions: u64,
    pub(super) tests: u64,
    #[serde(flatten)]
    pub(super) found: Found,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) followers: Option<HeapNames>,
    pub(super) classify: Option<ClassifiedSum>,
    pub(super) witnesses_from: Option<Reach>,
    pub(super) staircase: Option<Vec<Stair>>,
    #[serde(flatten)]
    pub(super) plotted: Option<Plotted>,
    pub(super) stopped: Option<Stop>,
    #[serde(skip)]
    pub(super) shows_all_tests: bool,
}

/// All null until the classes are known.
#[derive(Default, Serialize)]
pub(super) struct Found {
    classes: Option<usize>,
    quotient_order: Option<usize>,
    matches_quotient: Option<bool>,
    floor: Option<usize>,
    entropy_floor: Option<usize>,
    pub(super) greedy: Option<Vec<HeapSum>>,
    greedy_size: Option<usize>,
    pub(super) minimum: Option<Vec<HeapSum>>,
    minimum_size: Option<usize>,
    pub(super) minimum_at_least: Option<usize>,
    pub(super) best: Option<Vec<HeapSum>>,
    pub(super) matrix: Option<MatrixKeys>,
}

/// Its rows are spelt as they are written, since there may be millions of outcomes.
pub(super) struct MatrixKeys(pub(super) Classes);

#[derive(Serialize)]
pub(super) struct ClassifiedSum {
    pub(super) position: HeapSum,
    pub(super) in_universe: bool,
    pub(super) key: String,
    pub(super) class: Option<HeapSum>,
}

/// How far the greedy set of a smaller universe reaches.
#[derive(Serialize)]
pub(super) struct Reach {
    pub(super) heaps: u64,
    pub(super) greedy: Vec<HeapSum>,
    pub(super) separates: usize,
}

/// The number of classes with no heap above this one, and its genus.
#[derive(Serialize)]
pub(super) struct Stair {
    pub(super) heap: u64,
    pub(super) classes: usize,
    pub(super) genus: Option<String>,
    pub(super) tame: Option<bool>,
}

impl Found {
    pub(super) fn new(classes: Classes, minimum: &Minimum) -> Self {
        let count = classes.names().len();
        Self {
            classes: Some(count),
            quotient_order: classes.quotient_order(),
            matches_quotient: classes.quotient_order().map(|order| order == count),
            floor: Some(classes.floor()),
            entropy_floor: Some(classes.entropy_floor()),
            greedy: Some(HeapSum::tests(&classes, classes.greedy())),
            greedy_size: Some(classes.greedy().len()),
            minimum: minimum.is_exact().then(|| HeapSum::tests(&classes, &minimum.tests)),
            minimum_size: minimum.is_exact().then_some(minimum.tests.len()),
            minimum_at_least: Some(minimum.at_least),
            best: Some(HeapSum::tests(&classes, &minimum.tests)),
            matrix: Some(MatrixKeys(classes)),
        }
    }
}

impl Serialize for MatrixKeys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut matrix = serializer.serialize_struct("Matrix", 3)?;
        matrix.serialize_field("names", self.0.names())?;
        matrix.serialize_field("tests", self.0.tests())?;
        matrix.serialize_field("rows", &MatrixRows(&self.0))?;
        matrix.end()
    }
}

struct MatrixRows<'a>(&'a Classes);

impl Serialize for MatrixRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(classes) = self;
        serializer.collect_seq((0..classes.names().len()).map(|class| {
            let tests = 0..classes.tests().len();
            tests.map(|test| letter(classes.is_loss(class, test))).collect::<String>()
        }))
    }
}
