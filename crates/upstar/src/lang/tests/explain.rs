//! What explanations say, read back and checked.

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use upstar_base::{Limits, seeded};

use super::{eval, games};
use crate::engine::Question;
use crate::explain::Explanation;
use crate::{Calculator, Evidence};

const OPTION: &str = r"(0|1|-1|1/2|\*|\*2|\^|v|\^\*|\{[012]\|(0|-1|\*)\}|\{0\|\{0\|-1\}\})";

fn explain(source: &str, misere: bool) -> Explanation {
    let question = Question { misere, ..Question::default() };
    let evidence = Evidence { explanation: true, strategy: false };
    Calculator::new()
        .answer(source, question, evidence, &Limits::new())
        .unwrap()
        .explanation
        .unwrap()
}

fn any_form() -> impl Strategy<Value = String> {
    let side = || prop::collection::vec(OPTION, 0..4).prop_map(|options| options.join(","));
    (side(), side()).prop_map(|(left, right)| format!("{{{left}|{right}}}"))
}

/// The word that follows a phrase, without its punctuation.
fn after<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    Some(text.split_once(phrase)?.1.split_whitespace().next()?.trim_end_matches(['.', ',', ':']))
}

fn holds(claim: String) -> bool {
    eval(&claim) == "true"
}

#[test]
fn a_sum_too_large_to_add_is_explained_by_its_mean() {
    let terms = ["domineering(2, 4) + domineering('...|...|..#') - domineering(2, 3)"; 300];
    let text = explain(&terms.join(" + "), false).to_string();
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(
        text.contains("Left loses. The mean is -225, and no part is hotter than 3/2."),
        "{text}"
    );
    assert!(text.ends_with("So both stops favour Right."), "{text}");
}

#[test]
fn every_game_is_explained_and_its_regions_read_back() {
    for (_, sample) in games::samples() {
        let check = |text: String| {
            for step in [false, true].into_iter().flat_map(|misere| explain(&text, misere).steps) {
                prop_assert!(step.text.starts_with(char::is_uppercase), "{text}: {}", step.text);
                prop_assert!(step.table.iter().all(|row| row.len() == step.table[0].len()));
                for row in step.table.iter().filter(|_| step.table[0][0] == "region") {
                    if let Some((_, region)) =
                        row[0].split_once(": ").filter(|(_, text)| !text.contains('…'))
                    {
                        prop_assert_eq!(&eval(region), &row[1]);
                    }
                }
            }
            Ok(())
        };
        TestRunner::new(seeded(4)).run(&sample, check).unwrap();
    }
}

#[test]
fn a_table_that_is_cut_short_keeps_what_decides() {
    let heaps = format!("nim({}1048577)", "2, ".repeat(14));
    for misere in [false, true] {
        let table = explain(&heaps, misere).steps.into_iter().find(|step| !step.table.is_empty());
        let table = table.unwrap().table;
        let moved = table.iter().find(|row| row[0] == "1048577").unwrap();
        assert_eq!(moved.iter().filter(|cell| *cell == "1").count(), 2);
    }
}

#[test]
fn misere_play_is_not_passed_off_as_something_else() {
    let comparison = "explain(misere_form(nim(2, 2)) == misere_form(nim()))";
    for source in [comparison, "explain(misere_form(nim(1)))"] {
        let error = Calculator::new().eval(source, &Limits::new()).unwrap_err();
        assert!(error.message().contains("normal play"));
    }
    let why = format!("{:1000}", explain("kayles(1000) + nim(2)", true));
    assert!(why.contains("nim(2) equals kayles(2)") && why.contains("a for a heap of 1"), "{why}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_step_of_a_reduction_is_true(form in any_form()) {
        let (value, mut ends) = (eval(&form), 0);
        for text in explain(&form, false).steps.iter().map(|step| &step.text) {
            let better = if text.starts_with("Left") { ">=" } else { "<=" };
            if let Some(left) = after(text, "That leaves ").filter(|form| form.starts_with('{')) {
                prop_assert_eq!(&eval(left), &value);
            }
            if let Some((by, option)) = after(text, "dominated by ").zip(after(text, "option ")) {
                prop_assert!(holds(format!("({by}) {better} ({option})")), "{text}");
            }
            if let Some(reply) = after(text, "reversible through ") {
                prop_assert!(holds(format!("{form} {better} ({reply})")), "{text}");
            }
            if let Some(end) = after(text, "No option of ").or(after(text, "simplest one: ")) {
                prop_assert_eq!(&eval(end), &value);
                ends += 1;
            }
        }
        prop_assert_eq!(ends, 1);
    }

    #[test]
    fn the_test_game_tells_unequal_games_apart(g in any_form(), h in any_form()) {
        let text = eval(&format!("explain({g}, {h})"));
        let x = after(&text, "but X = -H = ").or(after(&text, "but X = "));
        prop_assert_eq!(x.is_none(), eval(&g) == eval(&h));
        if let Some(x) = x.filter(|_| !text.contains('…')) {
            let outcomes = [g, h].map(|game| eval(&format!("outcome({game} + ({x}))")));
            prop_assert_ne!(&outcomes[0], &outcomes[1]);
            for (row, outcome) in text.lines().rev().zip(outcomes.iter().rev()) {
                prop_assert!(row.contains(&format!(" {outcome}: ")), "{text}");
            }
        }
    }

    #[test]
    fn binary_columns_add_up_to_the_nim_sum(heaps in prop::collection::vec(0..100_000u32, 2..14)) {
        let table = explain(&format!("nim({heaps:?})").replace(['[', ']'], ""), false).steps.remove(0).table;
        let total = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let last = table.iter().position(|row| row[0] == "nim-sum").unwrap();
        for (column, heading) in table[0].iter().enumerate().skip(1).filter(|(_, heading)| *heading != "…") {
            let place = heading.strip_prefix("2^").map_or_else(|| heading.parse::<u32>().unwrap(), |bit| 1 << bit.parse::<u32>().unwrap());
            let ones = table[1..last].iter().filter(|row| row[column] == "1").count();
            prop_assert_eq!([ones % 2 == 1, table[last][column] == "1"], [total & place != 0; 2]);
            prop_assert_eq!(table.last().unwrap()[column] == "↑", total / place == 1);
        }
    }
}
