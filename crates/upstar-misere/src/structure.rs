//! Conway's theory of impartial misère forms: mates, links and parts (On Numbers and Games, chapter 12).

use hashbrown::HashMap;
use upstar_base::Stop;
use upstar_value::Store;

use super::MisereForm;
use super::forms::{FormId, MisereStore};

/// The memos of the recursions below, which last for one question.
pub(super) struct Structure<'a> {
    forms: &'a mut MisereStore,
    mates: HashMap<FormId, FormId>,
    tests: HashMap<[FormId; 2], FormId>,
    differences: HashMap<[FormId; 2], Option<FormId>>,
    parts: HashMap<FormId, Vec<FormId>>,
}

impl<'a> Structure<'a> {
    pub(super) fn new(forms: &'a mut MisereStore) -> Self {
        let (mates, tests, differences, parts) = Default::default();
        Self { forms, mates, tests, differences, parts }
    }

    fn options(&self, form: FormId) -> Vec<FormId> {
        self.forms.options(form).collect()
    }

    /// The form with `*` in the place of each 0 at its ends. The second player wins the sum of the two.
    pub(super) fn mate(&mut self, form: FormId, store: &mut Store) -> Result<FormId, Stop> {
        if let Some(&mate) = self.mates.get(&form) {
            return Ok(mate);
        }
        let mut options = self.mates_of_options(form, store)?;
        options.extend(options.is_empty().then_some(FormId::ZERO));
        let mate = self.forms.form(options, store)?;
        store.limits().remember(&mut self.mates, form, mate).map(|()| mate)
    }

    fn mates_of_options(&mut self, form: FormId, store: &mut Store) -> Result<Vec<FormId>, Stop> {
        self.options(form)
            .into_iter()
            .map(|option| store.descend(|store| self.mate(option, store)))
            .collect()
    }

    /// A form beside which the second player wins `g`, and the first player `h`. The two must differ.
    pub(super) fn test(
        &mut self,
        pair @ [g, h]: [FormId; 2],
        store: &mut Store,
    ) -> Result<FormId, Stop> {
        if let Some(&test) = self.tests.get(&pair) {
            return Ok(test);
        }
        let [loses, other_loses] = pair.map(|form| self.forms.facts(form).misere_value == 0);
        let is_linked = |option: &FormId| {
            !self.options(*option).contains(&g) && !self.options(g).contains(option)
        };
        let linked = self.options(h).into_iter().find(is_linked);
        let test = store.descend(|store| match linked {
            _ if loses && !other_loses => Ok(FormId::ZERO),
            // Beside this the second player wins both `g` and that option of `h`.
            Some(option) => {
                let mut options = Vec::new();
                for [own, other] in [[g, option], [option, g]] {
                    for reply in self.options(own) {
                        options.push(self.test([reply, other], store)?);
                    }
                }
                options.extend(options.is_empty().then_some(FormId::ZERO));
                self.forms.form(options, store)
            }
            // Then the two are told apart the other way round. A move to that test wins beside `h` alone.
            None => {
                let options = [self.mates_of_options(g, store)?, vec![self.test([h, g], store)?]];
                self.forms.form(options.concat(), store)
            }
        })?;
        store.limits().remember(&mut self.tests, pair, test).map(|()| test)
    }

    /// The form whose sum with `part` is `whole`, if there is one. There is at most one, since misère sums cancel.
    fn difference(
        &mut self,
        pair @ [whole, part]: [FormId; 2],
        store: &mut Store,
    ) -> Result<Option<FormId>, Stop> {
        if part.as_heap().is_some_and(|size| size < 2) {
            return self.forms.add(whole, part, store).map(Some);
        }
        if let Some(&known) = self.differences.get(&pair) {
            return Ok(known);
        }
        let in_whole = self.options(whole).into_iter().map(|option| [option, part]);
        let in_part = self.options(part).into_iter().map(|option| [whole, option]);
        let mut options = Vec::new();
        for pair in in_whole.chain(in_part) {
            options.extend(store.descend(|store| self.difference(pair, store))?);
        }
        // Those options simplify to the difference, unless the proviso keeps them from becoming `0` or `*`.
        let mut rest = None;
        for guess in [FormId::ZERO, FormId::heap(1)?, self.forms.form(options, store)?] {
            if rest.is_none() && self.forms.add(part, guess, store)? == whole {
                rest = Some(guess);
            }
        }
        store.limits().remember(&mut self.differences, pair, rest).map(|()| rest)
    }

    /// All forms that are a term of some sum which equals this one, ascending.
    ///
    /// Each option of a sum keeps one of its two terms, so one of them is a part of an option.
    fn parts(&mut self, whole: FormId, store: &mut Store) -> Result<Vec<FormId>, Stop> {
        if let Some(parts) = self.parts.get(&whole) {
            return Ok(parts.clone());
        }
        let (mut candidates, mut parts) = (vec![FormId::ZERO, FormId::heap(1)?], Vec::new());
        for option in self.options(whole) {
            candidates.extend(store.descend(|store| self.parts(option, store))?);
        }
        for part in ascending(candidates) {
            if let Some(rest) = self.difference([whole, part], store)? {
                parts.extend([part, rest]);
            }
        }
        let parts = ascending(parts);
        store.limits().remember(&mut self.parts, whole, parts.clone()).map(|()| parts)
    }

    /// The parts but for `0`, `*`, the whole and the whole plus `*`, by birthday and then by text.
    pub(super) fn proper_parts(
        &mut self,
        whole: FormId,
        store: &mut Store,
    ) -> Result<Vec<MisereForm>, Stop> {
        let star = FormId::heap(1)?;
        let improper = [FormId::ZERO, star, whole, self.forms.add(whole, star, store)?];
        let mut proper = Vec::new();
        for part in self.parts(whole, store)?.into_iter().filter(|part| !improper.contains(part)) {
            let tree = self.forms.tree(part, store)?;
            proper.push(((self.forms.facts(part).birthday, tree.to_string()), tree));
        }
        proper.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        Ok(proper.into_iter().map(|(_, tree)| tree).collect())
    }
}

/// The forms in order, with no repeats.
fn ascending(mut forms: Vec<FormId>) -> Vec<FormId> {
    forms.sort_unstable();
    forms.dedup();
    forms
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(upstar_base::seeded(150))]

        #[test]
        fn mates_tests_and_parts_do_what_defines_them(choices in prop::collection::vec(prop::collection::vec(0..9usize, 1..4), 2..5)) {
            let (mut forms, store) = (MisereStore::default(), &mut Store::new());
            let mut all = Vec::from_iter((0..4).map(|size| FormId::heap(size).unwrap()));
            for options in choices {
                all.push(forms.form(options.iter().map(|choice| all[choice % all.len()]).collect(), store)?);
            }
            let structure = &mut Structure::new(&mut forms);
            let mut is_loss = |structure: &mut Structure, g, h| structure.forms.add(g, h, store).map(|sum| structure.forms.facts(sum).misere_value == 0);
            let store = &mut Store::new();
            for (&g, &h) in all.iter().flat_map(|g| all.iter().map(move |h| (g, h))) {
                let (mate, sum) = (structure.mate(g, store)?, structure.forms.add(g, h, store)?);
                prop_assert!(is_loss(structure, g, mate)?);
                prop_assert!(structure.parts(sum, store)?.contains(&g));
                if g != h {
                    let test = structure.test([g, h], store)?;
                    prop_assert!(is_loss(structure, g, test)? && !is_loss(structure, h, test)?);
                }
            }
        }
    }
}
