//! A picture as TikZ, in plain ASCII but for the accented letters that pdfLaTeX knows.

use std::fmt::{self, Display, Formatter};

use super::label::Label;
use super::point::Point;
use super::scene::Mark;
use super::style::{Colour, Style};
use super::{Picture, Rounded};

/// A unit of the scene in points. A plot then fits the text of an article.
const UNIT: f64 = 0.6;
/// The time that TikZ takes for a path grows with the square of its length.
const MOST_IN_PATH: usize = 32;
/// The letters up to `ž` that LaTeX's default encoding cannot make.
const MISSING: &str = "ÐðÞþĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų×÷";
/// From `α` on, and from `Α` on. One letter stands for the Latin letter of the same shape.
const GREEK: [(char, &str); 2] = [
    (
        'α',
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi o pi rho \
         varsigma sigma tau upsilon varphi chi psi omega",
    ),
    ('Α', "A B Gamma Delta E Z H Theta I K Lambda M N Xi O Pi P ? Sigma T Upsilon Phi X Psi Omega"),
];

pub(super) struct Tikz<'a>(pub(super) &'a Picture);

impl Display for Tikz<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let ([width, height], shapes) = (self.0.size, &self.0.scene.shapes);
        let [across, down] = [width, height].map(|side| (side * UNIT).ceil() + 1.0);
        // LaTeX sets `\@nodocument` to `\relax` at the start of a document.
        write!(
            f,
            r"% Compile this file alone, or \input it into a document that uses the package tikz.
\expandafter\ifx\csname @nodocument\endcsname\relax\else
  \documentclass{{article}}\usepackage{{tikz}}
  \usepackage[papersize={{{across}pt,{down}pt}},margin=0pt]{{geometry}}
  \def\upstarend{{\end{{document}}}}\begin{{document}}\pagestyle{{empty}}\noindent
\fi
\begin{{tikzpicture}}[x={UNIT}pt, y=-{UNIT}pt, line join=round,
  every node/.style={{inner sep=0pt, font=\normalfont\fontsize{{10}}{{12}}\selectfont}}]
"
        )?;
        let mut colours = Vec::new();
        for (_, Style { fill, stroke, .. }) in shapes {
            colours.extend(fill.map(|Colour(rgb)| rgb));
            colours.extend(stroke.map(|(Colour(rgb), _)| rgb));
        }
        colours.sort_unstable();
        colours.dedup();
        for colour in colours {
            writeln!(f, r"\definecolor{{c{colour:06x}}}{{HTML}}{{{colour:06X}}}")?;
        }
        writeln!(f, r"\useasboundingbox (0,0) rectangle ({width},{height});")?;
        shapes.iter().try_for_each(|(shape, style)| write_shape(f, shape, style))?;
        writeln!(f, r"\end{{tikzpicture}}\csname upstarend\endcsname%")
    }
}

fn write_shape(f: &mut Formatter<'_>, shape: &Mark, style: &Style) -> fmt::Result {
    let at = |point: &Point| format!("({},{})", Rounded(point.x), Rounded(point.y));
    let joined = |points: &[Point]| Vec::from_iter(points.iter().map(at)).join(" -- ");
    let pieces: Vec<String> = match shape {
        Mark::Line(points) => vec![joined(points)],
        Mark::Polygon(points) => vec![joined(points) + " -- cycle"],
        Mark::Curve(points) => {
            let pieces = points[1..].as_chunks::<3>().0.iter().map(|arc| arc.each_ref().map(at));
            let pieces = pieces.map(|[a, b, end]| format!(" .. controls {a} and {b} .. {end}"));
            vec![at(&points[0]) + &String::from_iter(pieces)]
        }
        Mark::Circles(centres, radius) => {
            centres.iter().map(|p| format!("{} circle ({})", at(p), points(*radius))).collect()
        }
        Mark::Boxes(areas) => {
            let areas = areas.iter().map(|area| area.map(Rounded));
            areas
                .map(|[x, y, width, height]| format!("({x},{y}) rectangle +({width},{height})"))
                .collect()
        }
        Mark::Text { at: point, label, size, anchor } => {
            let (before, is_upright) = anchor.parts();
            let anchor = ["base west", "base", "base east"][(2.0 * before) as usize];
            let turn = if is_upright { ", rotate=90" } else { "" };
            let colour = style.fill.map_or(0, |rgb| rgb.0);
            let scale = Rounded(size * squeeze(label) * UNIT / 10.0);
            write!(f, r"\node[anchor={anchor}, text=c{colour:06x}, scale={scale}{turn}]")?;
            return writeln!(f, " at {} {{{}}};", at(point), tex(label));
        }
    };
    let options = options(style);
    pieces
        .chunks(MOST_IN_PATH)
        .try_for_each(|chunk| writeln!(f, r"\path[{options}] {};", chunk.join(" ")))
}

fn points(length: f64) -> String {
    format!("{}pt", Rounded(length * UNIT))
}

fn options(style: &Style) -> String {
    let mut options = Vec::new();
    if let Some(Colour(rgb)) = style.fill {
        options.push(format!("fill=c{rgb:06x}"));
    }
    if let Some((Colour(rgb), width)) = style.stroke {
        options.push(format!("draw=c{rgb:06x}, line width={}", points(width)));
    }
    if let Some([on, off]) = style.dashes {
        options.push(format!("dash pattern=on {} off {}", points(on), points(off)));
    }
    options.join(", ")
}

/// Letters that show as their numbers must still fit where the letters would.
fn squeeze(label: &Label) -> f64 {
    let Label::Words(words) = label else { return 1.0 };
    let numbers = words.chars().filter(|&letter| tex_letter(letter).starts_with("[U+")).count();
    label.width(1.0).max(0.1) / (label.width(1.0).max(0.1) + 3.8 * numbers as f64)
}

fn tex(label: &Label) -> String {
    match label {
        Label::Words(words) => tex_text(words),
        // This spares the document `amsmath`.
        Label::Mathematics(latex) => {
            let latex = latex.replace(r"\boldsymbol{+}", r"\mbox{\boldmath$+$}");
            format!("${}$", latex.replace(r"\boldsymbol{-}", r"\mbox{\boldmath$-$}"))
        }
    }
}

/// LaTeX that prints this text and does nothing else.
pub(crate) fn tex_text(text: &str) -> String {
    text.chars().map(tex_letter).collect()
}

/// A `tabular` with these columns, and a rule under its first row. Its cells are LaTeX already.
pub(crate) fn tabular(columns: &str, rows: Vec<Vec<String>>) -> String {
    // A `[` or a `*` that started a row would be read as a part of the `\\` before it.
    let start = |row: &[String]| if row[0].starts_with(['[', '*']) { "{}" } else { "" };
    let mut lines =
        Vec::from_iter(rows.iter().map(|row| format!(r"{}{} \\", start(row), row.join(" & "))));
    lines.insert(1, r"\hline".into());
    format!("\\begin{{tabular}}{{{columns}}}\n{}\n\\end{{tabular}}", lines.join("\n"))
}

/// LaTeX that prints this letter and does nothing else. One that pdfLaTeX lacks shows as its number.
pub(crate) fn tex_letter(letter: char) -> String {
    let code = u32::from(letter);
    let greek = GREEK.iter().find_map(|(first, names)| {
        names.split(' ').nth(code.checked_sub(u32::from(*first))? as usize)
    });
    match (letter, greek) {
        ('-', _) => "-{}".into(),
        ('…', _) => r"\dots{}".into(),
        ('–', _) => "--{}".into(),
        ('a'..='z' | 'A'..='Z' | '0'..='9', _) => letter.into(),
        ('.' | ',' | ':' | ';' | '!' | '?' | '(' | ')' | '[' | ']' | '+' | '=' | '/' | '*', _) => {
            letter.into()
        }
        ('!'..='~', _) => format!(r"\texttt{{\symbol{{{code}}}}}"),
        _ if letter.is_control() || letter.is_whitespace() => " ".into(),
        ('À'..='ž', _) if !MISSING.contains(letter) => letter.into(),
        (_, Some(name)) if name.len() == 1 => name.into(),
        (_, Some(name)) => format!(r"\ensuremath{{\{name}}}"),
        _ => format!("[U+{code:04X}]"),
    }
}
