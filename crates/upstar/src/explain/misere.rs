//! Misère play without search: the rule of Nim, and a look-up in a quotient.

use dashu_int::UBig;
use upstar_base::Stop;
use upstar_games::rules::reason::{MOST_ROWS, brief, joined};
use upstar_misere::{Element, Presentation, Quotient, Word};

use super::nim::binary;
use super::{Explainer, Reason};
use crate::engine::{Heaps, Opening, Part, Sum};

impl Explainer<'_> {
    /// For a sum in which every part plays like a Nim heap.
    pub(super) fn misere_nim(&mut self, position: &Sum, opening: &Opening) -> Result<(), Stop> {
        let is_subtraction =
            |part: &Part| matches!(part, Part::Heaps(heaps) if !heaps.rules.is_nim());
        let heaps = position.misere_sum(self.engine)?.nim_heaps;
        if position.0.iter().any(is_subtraction) {
            self.say(format!(
                "In a subtraction game, a heap plays like a Nim heap of its nim-value under misère \
                 play too (Ferguson). So read the position as the Nim heaps {}.",
                joined(&heaps, ", ")
            ));
        }
        self.say(
            "Misère Nim is played like normal Nim, unless that would leave no heap above 1. Then \
             leave an odd number of heaps of 1, so that the opponent takes the last (Bouton).",
        );
        if let Some(ones) = count_of_ones(&heaps) {
            let (parity, who) = if ones % 2 == 0 { ("even", "first") } else { ("odd", "second") };
            self.say(format!(
                "No heap is above 1, and the number of ones is {ones}. That is {parity}, so the {who} \
                 player wins."
            ));
        } else {
            // Any other part has ended, and is like an empty list of heaps.
            let as_heaps = |part: &Part| match part {
                Part::Heaps(_) => part.clone(),
                _ => Part::Heaps(Heaps { sizes: Vec::new(), ..Heaps::nim(UBig::ZERO) }),
            };
            let all_heaps = Sum(position.0.iter().map(as_heaps).collect());
            let rows = self.nim_rows(&all_heaps, opening.best.as_ref())?;
            let total = heaps.iter().fold(UBig::ZERO, |sum, heap| sum ^ heap);
            let mut step = binary("Some heap is above 1, so write them", "heap", &rows, &total);
            let who = if total.is_zero() { "second" } else { "first" };
            step.text += &format!(" So the {who} player wins, as in normal play.");
            self.say(step);
        }
        let Some(step) = &opening.best else { return Ok(()) };
        let remark = match count_of_ones(&position.after(step).misere_sum(self.engine)?.nim_heaps) {
            Some(ones) => {
                format!(" No Nim heap is now above 1, and the number of ones, {ones}, is odd.")
            }
            None => " The nim-sum is now 0, and some Nim heap is still above 1.".into(),
        };
        self.name_move(position, opening, &remark)
    }

    /// For a sum of other impartial positions, whose followers stand for the heaps.
    fn quotient_of_followers(&mut self, position: &Sum, opening: &Opening) -> Result<(), Stop> {
        let game = position.as_followers(self.engine)?;
        let mut names = Vec::new();
        for part in position.0.iter().take(MOST_ROWS + 1) {
            names.push(brief(part.spell(&mut self.engine.store)?));
        }
        let quotient =
            game.as_ref().and_then(|game| self.engine.sequences.quotients.get(&game.rules));
        let Some((game, quotient)) = game.zip(quotient) else {
            return self.name_move(position, opening, "");
        };
        let words = quotient.presentation(self.engine.store.limits())?.words;
        let word = |element: Option<Element>| {
            element.map_or(String::new(), |element| words[element.index()].to_string())
        };
        let of_part = |heaps: &[UBig]| {
            word(quotient.element(&Vec::from_iter(heaps.iter().flat_map(u64::try_from))))
        };
        let rows = names.into_iter().zip(&game.parts).map(|(name, heaps)| [name, of_part(heaps)]);
        let text = format!(
            "The followers of these parts have a misère quotient of order {}, which `upstar quotient` shows.",
            quotient.order()
        );
        let map = Reason::from(text).with_table(["part", "element"], rows);
        let losing = losing_elements(quotient, &words);
        let verdict = format!(
            "Their product is {}. The player to move loses just the elements {{{losing}}}.",
            word(game.element(quotient))
        );
        self.say(map);
        self.say(verdict);
        self.name_move(position, opening, "")
    }

    /// For a sum of heaps that a known quotient holds for.
    pub(super) fn quotient(&mut self, position: &Sum, opening: &Opening) -> Result<(), Stop> {
        let Some(game) = position.heap_game(self.engine)? else {
            return self.quotient_of_followers(position, opening);
        };
        for (part, sizes) in position.0.iter().zip(&game.parts).take(MOST_ROWS) {
            if let Part::Heaps(nim) = part
                && nim.rules != game.rules
                && !sizes.is_empty()
            {
                let like = Heaps { rules: game.rules.clone(), sizes: sizes.clone() };
                self.say(format!(
                    "Under misère play {} equals {} in every sum, so read it as that.",
                    brief(nim),
                    brief(like)
                ));
            }
        }
        let after = opening.best.as_ref().map(|step| position.after(step));
        let after =
            after.map(|sum| sum.as_heaps_of(&game.rules, self.engine)).transpose()?.flatten();
        let quotient = &self.engine.sequences.quotients[&game.rules];
        let Presentation { words, generators, .. } =
            quotient.presentation(self.engine.store.limits())?;
        let letters =
            generators.iter().map(|(letter, heap)| format!("{letter} for a heap of {heap}"));
        let letters = joined(["1 for no heap".into()].into_iter().chain(letters), ", ");
        let scope = format!("{} Its elements are products of letters: {letters}.", scope(quotient));
        let word = |element: Element| words[element.index()].to_string();
        let of_heap = |heap| quotient.of_large_heap(heap).expect("the quotient holds for it");
        let product = game.element(quotient).expect("the quotient holds for it");
        let rows = game.heaps().map(|heap| [brief(heap), word(of_heap(heap))]);
        let map = Reason::from(scope).with_table(["heap", "element"], rows);
        let losing = losing_elements(quotient, &words);
        let factors = game.heaps().take(MOST_ROWS + 1).map(|heap| word(of_heap(heap)));
        let factors = joined(factors, " · ");
        let equation = match factors == word(product) {
            true => factors,
            false => format!("{factors} = {}", word(product)),
        };
        let (is, who) =
            if quotient.is_losing(product) { ("is", "second") } else { ("is not", "first") };
        let verdict = format!(
            "The position's element is {equation}. The player to move loses just the elements \
             {{{losing}}}. This {is} one of them, so the {who} player wins."
        );
        let after = after.and_then(|position| position.element(quotient)).map(word);
        self.say(map);
        self.say(verdict);
        let remark = after.map(|element| format!(" Its element is {element}, which loses."));
        self.name_move(position, opening, &remark.unwrap_or_default())
    }
}

/// The number of heaps of 1, if none is larger.
fn count_of_ones(heaps: &[UBig]) -> Option<usize> {
    heaps
        .iter()
        .all(|heap| *heap <= UBig::ONE)
        .then(|| heaps.iter().filter(|heap| heap.is_one()).count())
}

fn losing_elements(quotient: &Quotient, words: &[Word]) -> String {
    let losing = quotient.elements().filter(|&element| quotient.is_losing(element));
    joined(losing.map(|element| &words[element.index()]), ", ")
}

/// What a quotient is, and for which heaps this one is proved.
fn scope(quotient: &Quotient) -> String {
    let reach = match quotient.period() {
        Some(period) => format!(
            "From heap {} on, the elements are proved to repeat with period {}.",
            period.preperiod, period.period
        ),
        None => format!("It is proved for heaps up to {}.", quotient.last_heap()),
    };
    format!(
        "Under misère play a quotient takes the place of nim-values: each heap has an element, and a \
         sum has their product. That of the game {} has order {}. {reach}",
        brief(quotient.rules()),
        quotient.order()
    )
}
