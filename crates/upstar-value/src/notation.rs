//! The symbols in which a value is written: plain text, LaTeX or MathML.

use dashu_int::ops::UnsignedAbs;
use dashu_int::{IBig, UBig};

use super::layout::Ups;
use super::{Dyadic, Player};

#[derive(Clone, Copy)]
pub enum PrintStyle {
    Text,
    Latex,
    /// Only commas and bars are operators, so that nothing else is spaced as one.
    MathMl,
}

impl PrintStyle {
    fn pick<T>(self, text: T, latex: T, mathml: T) -> T {
        match self {
            Self::Text => text,
            Self::Latex => latex,
            Self::MathMl => mathml,
        }
    }

    /// A value that would take more bytes is written with names for its shared parts.
    pub(super) fn most_bytes(self) -> usize {
        self.pick(10_000, 10_000, 500_000)
    }

    pub(super) fn digits(self, digits: impl std::fmt::Display) -> String {
        match self {
            Self::MathMl => format!("<mn>{digits}</mn>"),
            _ => digits.to_string(),
        }
    }

    pub fn number(self, number: &Dyadic) -> String {
        let (numerator, exponent) = (number.numerator(), number.exponent());
        let sign =
            if *numerator < IBig::ZERO { self.pick("-", "-", "<mtext>−</mtext>") } else { "" };
        let above = self.digits(numerator.unsigned_abs());
        let below = || self.digits(UBig::ONE << exponent);
        match self {
            _ if exponent == 0 => format!("{sign}{above}"),
            Self::Text => format!("{sign}{above}/{}", below()),
            Self::Latex => format!(r"{sign}\frac{{{above}}}{{{}}}", below()),
            Self::MathMl => format!("{sign}<mfrac>{above}{}</mfrac>", below()),
        }
    }

    pub fn ups(self, ups: &Ups) -> String {
        // Braces keep LaTeX from spacing arrows as relations.
        let arrow = |player: &Player| {
            let up = self.pick("^", r"{\uparrow}", "<mtext>↑</mtext>");
            player.pick(up, self.pick("v", r"{\downarrow}", "<mtext>↓</mtext>"))
        };
        let double = |player: &Player| {
            let up = self.pick("^^", r"{\Uparrow}", "<mtext>⇑</mtext>");
            player.pick(up, self.pick("vv", r"{\Downarrow}", "<mtext>⇓</mtext>"))
        };
        // The books raise the power of an up, and lower that of a down.
        let scripted = |player: &Player, script: String| match (self, player.pick("msup", "msub")) {
            (Self::MathMl, tag) => format!("<{tag}>{}<mn>{script}</mn></{tag}>", arrow(player)),
            _ => format!("{}{}{{{script}}}", arrow(player), player.pick('^', '_')),
        };
        match (ups, self) {
            (Ups::None, _) => String::new(),
            (Ups::Multiple(player, count), _) => match u8::try_from(count) {
                Ok(1) => arrow(player).into(),
                Ok(2) => double(player).into(),
                _ => format!("{}{}", arrow(player), self.digits(count)),
            },
            (Ups::Power(player, n), Self::Text) => format!("{}<{n}>", arrow(player)),
            (Ups::PowerSum(player, n), Self::Text) => format!("{}[{n}]", arrow(player)),
            (Ups::Power(player, n), _) => scripted(player, n.clone()),
            (Ups::PowerSum(player, n), _) => scripted(player, format!("[{n}]")),
        }
    }

    pub fn star(self, star: &UBig) -> String {
        let symbol = self.pick("*", r"{\ast}", "<mtext>∗</mtext>");
        match u8::try_from(star) {
            Ok(0) => String::new(),
            Ok(1) => symbol.into(),
            _ => format!("{symbol}{}", self.digits(star)),
        }
    }

    /// A game's name, which may follow a number.
    pub fn word(self, word: &str, is_after_number: bool) -> String {
        match (self, is_after_number) {
            (Self::Text, _) => word.into(),
            (Self::Latex, _) => {
                format!(r"{}\mathbf{{{word}}}", if is_after_number { r"\," } else { "" })
            }
            (Self::MathMl, _) => {
                format!("<mtext>{}{word}</mtext>", if is_after_number { "\u{2009}" } else { "" })
            }
        }
    }

    pub fn label(self, label: &str) -> String {
        self.pick(label.into(), format!(r"\mathit{{{label}}}"), format!("<mi>{label}</mi>"))
    }

    pub fn ampersand(self) -> &'static str {
        self.pick("&", r" \mathbin{\&} ", "<mo>&amp;</mo>")
    }

    pub(super) fn plus_minus(self) -> &'static str {
        self.pick("+-", r"{\pm}", "<mtext>±</mtext>")
    }

    /// What stands before and after the subscript of a tiny or a miny.
    pub(super) fn tiny(self, favoured: Player) -> [&'static str; 2] {
        let latex = favoured.pick(r"{\boldsymbol{+}}_{", r"{\boldsymbol{-}}_{");
        // Unicode has signs for the two, but many fonts for mathematics show nothing for them.
        let mathml = favoured.pick(
            r#"<msub><mtext class="tiny">+</mtext><mrow>"#,
            r#"<msub><mtext class="tiny">−</mtext><mrow>"#,
        );
        self.pick([favoured.pick("Tiny(", "Miny("), ")"], [latex, "}"], [mathml, "</mrow></msub>"])
    }

    pub(super) fn braces(self) -> [&'static str; 2] {
        self.pick(["{", "}"], [r"\{", r"\}"], ["<mtext>{</mtext>", "<mtext>}</mtext>"])
    }

    pub fn parentheses(self) -> [&'static str; 2] {
        self.pick(["(", ")"], ["(", ")"], ["<mtext>(</mtext>", "<mtext>)</mtext>"])
    }

    /// A comma, or the equals sign of an assignment.
    pub(super) fn punctuation(self, mark: &str) -> String {
        match self {
            Self::MathMl => format!("<mo>{mark}</mo>"),
            _ => mark.into(),
        }
    }

    /// A run of one to four bars.
    pub(super) fn bars(self, count: usize) -> String {
        let latex = [r" \mid ", r" \parallel ", r" \mathrel{|||} ", r" \mathrel{||||} "];
        let bars = "|".repeat(count);
        match self {
            Self::Text => bars,
            Self::Latex => latex[count - 1].into(),
            Self::MathMl => {
                format!(r#"<mo stretchy="false" lspace="0.22em" rspace="0.22em">{bars}</mo>"#)
            }
        }
    }

    /// The name of a shared part. In text it is unlike any that a person would choose.
    pub(super) fn name(self, number: usize) -> String {
        match self {
            Self::Text => format!("_{number}"),
            Self::Latex => format!("G_{{{number}}}"),
            Self::MathMl => format!("<msub><mi>G</mi><mn>{number}</mn></msub>"),
        }
    }

    pub(super) fn end_of_assignment(self) -> &'static str {
        self.pick(";", r";\quad ", "<mo>;</mo>")
    }
}
