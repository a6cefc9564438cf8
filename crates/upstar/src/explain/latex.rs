//! An explanation as LaTeX: a paragraph for each step, and a `tabular` for each table.

use super::Explanation;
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
        let step = |step: &super::Reason| {
            let rows = step.table.iter().map(|row| row.iter().map(|cell| prose(cell)).collect());
            let table = step
                .table
                .first()
                .map(|headings| tabular(&"l".repeat(headings.len()), rows.collect()));
            let table = table.map(|table| format!("\n\\begin{{center}}\n{table}\n\\end{{center}}"));
            prose(&step.text) + &table.unwrap_or_default()
        };
        Vec::from_iter(self.steps.iter().map(step)).join("\n\n")
    }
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

fn mathematics(mut form: &str) -> Option<String> {
    let relations = [
        ("<", "<"),
        (">", ">"),
        ("<=", r"\le"),
        (">=", r"\ge"),
        ("≤", r"\le"),
        ("≥", r"\ge"),
        ("=", "="),
        ("+", "+"),
        ("-", "-"),
    ];
    if let Some((_, latex)) = relations.iter().find(|(sign, _)| *sign == form) {
        return Some(latex.to_string());
    }
    let is_paired = form
        .split('<')
        .skip(1)
        .all(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).starts_with('>'));
    let is_plain = form.chars().all(|digit| digit.is_ascii_digit() || digit == ',');
    if is_plain || !is_paired || form.matches('<').count() != form.matches('>').count() {
        return None;
    }
    let mut latex = String::new();
    while let Some(letter) = form.chars().next() {
        let digits = |text: &'_ str| {
            text.len() - text.trim_start_matches(|digit: char| digit.is_ascii_digit()).len()
        };
        if let (above @ 1.., Some(rest)) = (digits(form), form[digits(form)..].strip_prefix('/')) {
            latex += &format!(r"\frac{{{}}}{{{}}}", &form[..above], &rest[..digits(rest)]);
            form = &rest[digits(rest)..];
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
