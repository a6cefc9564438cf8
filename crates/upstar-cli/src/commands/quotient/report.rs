//! What `quotient` has found.

use serde::{Serialize, Serializer};
use upstar::{Element, Growth, Presentation, Quotient, Stop, Word};
use upstar_requests::misere::{equations, last_mapped, losing};

use crate::followers::HeapNames;
use crate::rules::Named;
use crate::sum::HeapSum;

/// Without `--full`, a list is cut after this many items.
pub(super) const MOST_LISTED: usize = 48;

#[derive(Serialize)]
pub(super) struct QuotientReport<'a> {
    pub(super) rules: Named,
    /// The largest heap that was mapped.
    pub(super) heaps: u64,
    pub(super) order: usize,
    #[serde(rename = "p_size")]
    pub(super) losing_count: usize,
    pub(super) complete: bool,
    pub(super) preperiod: Option<u64>,
    pub(super) period: Option<u64>,
    pub(super) window: Option<u64>,
    pub(super) steps: Vec<Growth>,
    pub(super) presentation: Option<Relations>,
    pub(super) losing: Option<Vec<Word>>,
    pub(super) map: Option<Map<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) followers: Option<HeapNames>,
    pub(super) witnesses: Option<Vec<Vec<u64>>>,
    pub(super) classify: Option<Classified>,
    pub(super) certificate: Option<String>,
    pub(super) stopped: Option<Stop>,
    #[serde(skip)]
    pub(super) most_listed: usize,
}

#[derive(Serialize)]
pub(super) struct Relations {
    pub(super) generators: Vec<Generator>,
    pub(super) relations: Vec<String>,
    ascii_relations: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct Generator {
    pub(super) name: Word,
    ascii_name: String,
    pub(super) heap: u64,
}

/// Nothing is known of a sum with a heap that the quotient does not reach.
#[derive(Serialize)]
pub(super) struct Classified {
    pub(super) position: HeapSum,
    pub(super) element: Option<Word>,
    pub(super) losing: Option<bool>,
}

/// The word of each heap from 0, through the first period if there is one. There may be millions,
/// so each is looked up as it is printed.
pub(super) struct Map<'a> {
    quotient: &'a Quotient,
    words: &'a [Word],
    pub(super) len: usize,
}

impl Map<'_> {
    pub(super) fn word(&self, heap: usize) -> &Word {
        &self.words[self.quotient.element(&[heap as u64]).expect("it is mapped").index()]
    }
}

impl Serialize for Map<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq((0..self.len).map(|heap| self.word(heap)))
    }
}

impl<'a> QuotientReport<'a> {
    pub(super) fn new(
        quotient: &'a Quotient,
        presentation: Option<&'a Presentation>,
        position: Option<HeapSum>,
        most_listed: usize,
    ) -> Self {
        let period = quotient.period();
        let word = |x: Element| Some(presentation?.words[x.index()].clone());
        let len = last_mapped(quotient) as usize + 1;
        let classify = |position: HeapSum| {
            let x = quotient.element(&position.0);
            let losing = x.map(|x| quotient.is_losing(x));
            Classified { position, element: x.and_then(word), losing }
        };
        Self {
            rules: Named(quotient.rules().clone()),
            heaps: quotient.last_heap(),
            order: quotient.order(),
            losing_count: quotient.losing_count(),
            complete: period.is_some(),
            preperiod: period.map(|period| period.preperiod),
            period: period.map(|period| period.period),
            window: period.map(|period| period.window),
            steps: quotient.growth().to_vec(),
            presentation: presentation.map(Relations::new),
            losing: losing(quotient).map(word).collect(),
            map: presentation.map(|presentation| Map { quotient, words: &presentation.words, len }),
            witnesses: None,
            classify: position.map(classify),
            certificate: None,
            stopped: None,
            followers: None,
            most_listed,
        }
    }
}

impl Relations {
    fn new(Presentation { generators, relations, .. }: &Presentation) -> Self {
        let generator = |(name, heap): &(Word, u64)| Generator {
            name: name.clone(),
            ascii_name: name.to_ascii(),
            heap: *heap,
        };

        Self {
            generators: generators.iter().map(generator).collect(),
            relations: equations(relations, Word::to_string),
            ascii_relations: equations(relations, Word::to_ascii),
        }
    }
}
