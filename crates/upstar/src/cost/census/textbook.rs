//! What the textbook's reduction of one form costs, with each comparison played out as a game.

use upstar_base::{Limits, Stop};
use upstar_value::Player;

use super::choices::OptionSet;
use super::forms::{CensusForms, CensusId};

/// The bounds on how many forms are kept from one count to the next.
const FEWEST_KEPT: usize = 1 << 14;
const MOST_KEPT: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TextbookCost {
    pub(super) decide: u64,
    pub(super) reduce: u64,
    pub(super) differences: u64,
    pub(super) comparisons: u64,
}

/// One thread's tables.
pub(super) struct Textbook<'a> {
    pool: &'a [CensusId],
    pool_forms: &'a CensusForms,
    forms: Option<CensusForms>,
    differences: Vec<CensusId>,
}

impl<'a> Textbook<'a> {
    pub(super) fn new(pool_forms: &'a CensusForms, pool: &'a [CensusId]) -> Self {
        Self { pool, pool_forms, forms: None, differences: Vec::new() }
    }

    pub(super) fn cost(
        &mut self,
        choice: &OptionSet,
        limits: &Limits,
    ) -> Result<TextbookCost, Stop> {
        // Only the differences within the pool are ever needed again. Starting afresh once the
        // others far outnumber them keeps the tables small.
        let room = self.pool_forms.len().saturating_pow(2).saturating_mul(32);
        let kept =
            self.forms.take().filter(|forms| forms.len() < room.clamp(FEWEST_KEPT, MOST_KEPT));
        let mut forms = kept.unwrap_or_else(|| self.pool_forms.clone());

        let form = forms.form(choice.sides(self.pool), limits)?;
        let comparisons = self.compare(&mut forms, choice, form, limits)?;
        let sizes = self.differences.iter().map(|&difference| forms.size(difference, limits));
        let reduce = sizes.sum::<Result<_, _>>()?;
        let decide = forms.size(form, limits)?;
        self.forms = Some(forms);
        Ok(TextbookCost { decide, reduce, differences: self.differences.len() as u64, comparisons })
    }

    /// Finds the distinct differences, and says how many comparisons there are.
    fn compare(
        &mut self,
        forms: &mut CensusForms,
        choice: &OptionSet,
        form: CensusId,
        limits: &Limits,
    ) -> Result<u64, Stop> {
        self.differences.clear();
        for (player, options) in Player::BOTH.into_iter().zip(choice.sides(self.pool)) {
            for &option in &options {
                let replies = self.pool_forms.options(option, !player);
                limits.reserve(&mut self.differences, options.len() + replies.len())?;
                let dominations =
                    options.iter().filter(|&&other| other != option).map(|&other| (option, other));
                let reversals = replies.iter().map(|&x| player.pick((form, x), (x, form)));
                for (g, h) in dominations.chain(reversals) {
                    self.differences.push(forms.difference(g, h, limits)?);
                }
            }
        }
        let comparisons = self.differences.len() as u64;
        self.differences.sort_unstable();
        self.differences.dedup();
        Ok(comparisons)
    }
}
