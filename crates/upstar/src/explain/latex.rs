//! An explanation as LaTeX: a paragraph for each step, and a `tabular` for each table.

use super::{Explanation, Reason};
use crate::draw::{tabular, tex_text};

/// What the signs of a form become. Each comes before any that it starts with.
const SIGNS: [(&str, &str); 11] = [
    ("+-", r"\pm "),
    ("{", r"\{"),
    ("}", r"\}"),
    ("||", r"\parallel "),
    ("|", r"\mid "),
    ("^", r"{\uparrow}"),
    ("v", r"{\downarrow}"),
    ("*", r"{\ast}"),
    ("<", "{}_{"),
    (">", "}"),
    ("…", r"\dots "),
];

impl Explanation {
    /// Paragraphs and tables, for the body of a document.
    pub fn latex(&self) -> String {
        Vec::from_iter(self.steps.iter().map(paragraph)).join("\n\n")
    }
}

fn paragraph(step: &Reason) -> String {
    let text = prose(&step.text);
    let Some(headings) = step.table.first() else { return text };
    let rows = step.table.iter().map(|row| row.iter().map(|cell| prose(cell)).collect());
    let table = tabular(&"l".repeat(headings.len()), rows.collect());
    format!("{text}\n\\begin{{center}}\n{table}\n\\end{{center}}")
}

/// Forms are set as mathematics sign by sign, since most of those in an explanation are not canonical.
fn prose(text: &str) -> String {
    let word = |word: &str| {
        let form = word.trim_end_matches(['.', ',', ':', ';', ')']).trim_start_matches('(');
        let (before, after) = word.split_at(word.find(form).unwrap_or(0));
        match mathematics(form) {
            Some(form_latex) => {
                format!("{}${form_latex}${}", tex_text(before), tex_text(&after[form.len()..]))
            }
            None => Vec::from_iter(word.split('\'').map(tex_text)).join("'"),
        }
    };
    Vec::from_iter(text.split(' ').map(word)).join(" ")
}

/// A word as mathematics, if it is an operator, or a form that is more than a whole number.
fn mathematics(mut form: &str) -> Option<String> {
    match form {
        "<" | ">" | "=" | "+" | "-" => return Some(form.into()),
        "<=" | "≤" => return Some(r"\le".into()),
        ">=" | "≥" => return Some(r"\ge".into()),
        _ => {}
    }
    let is_paired = form.split('<').skip(1).all(|rest| split_digits(rest).1.starts_with('>'));
    let is_plain = form.chars().all(|digit| digit.is_ascii_digit() || digit == ',');
    if is_plain || !is_paired || form.matches('<').count() != form.matches('>').count() {
        return None;
    }
    let mut latex = String::new();
    while let Some(letter) = form.chars().next() {
        let (above, rest) = split_digits(form);
        if !above.is_empty()
            && let Some((below, rest)) = rest.strip_prefix('/').map(split_digits)
        {
            latex += &format!(r"\frac{{{above}}}{{{below}}}");
            form = rest;
            continue;
        }
        let plain = (letter.is_ascii_digit() || "-,/[]()".contains(letter))
            .then(|| (&form[..1], &form[..1]));
        let (sign, written) =
            SIGNS.into_iter().find(|(sign, _)| form.starts_with(sign)).or(plain)?;
        latex += written;
        form = &form[sign.len()..];
    }
    Some(latex)
}

/// The digits that a text starts with, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}
