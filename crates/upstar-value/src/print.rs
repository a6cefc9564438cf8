//! Values as text that reads back, or as LaTeX or MathML.
//!
//! A value is a graph, and written out as a tree it can be exponentially longer. So a long one is
//! written as assignments, with each shared part once.

use upstar_base::Stop;

use super::layout::{LayoutBuilder, MOST_LEVELS, PrintLayout, PrintedPart, Ups};
use super::notation::PrintStyle;
use super::uptimal::Uptimal;
use super::{Dyadic, Store, Value};

/// A form with this many bars is put in braces, so that none needs more.
const MOST_BARS: u8 = 4;
const LONGEST_TYPESET: usize = 1_500;

/// A value for a page.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Typeset {
    /// The text that reads back.
    pub text: String,
    /// The children of a `<math>` element. A line may break after any `<mo>` among them.
    pub mathml: Option<String>,
}

impl Store {
    /// The value in the notation of the books, as text that reads back as the same value.
    ///
    /// Past 10,000 characters or 500 levels, its shared parts come first, as in `_1=…;_2=…;…`.
    ///
    /// ```
    /// use upstar::{Store, Value};
    ///
    /// let mut store = Store::new();
    /// let (two, star) = (store.number(2)?, store.nimber(1u8)?);
    /// let switch = store.form(&[two], &[Value::ZERO])?;
    /// let sum = store.add(switch, star)?;
    /// assert_eq!(store.print(sum)?, "{2*|*}");
    /// assert_eq!(store.latex(sum)?, r"\{2{\ast} \mid {\ast}\}");
    /// # Ok::<(), upstar::Stop>(())
    /// ```
    pub fn print(&mut self, value: Value) -> Result<String, Stop> {
        self.write(value, PrintStyle::Text)
    }

    /// The value as [`Store::print`] lays it out, for LaTeX's math mode with `amsmath`.
    pub fn latex(&mut self, value: Value) -> Result<String, Stop> {
        self.write(value, PrintStyle::Latex)
    }

    /// The value as text and, unless it is too long to take in, as mathematics.
    pub fn typeset(&mut self, value: Value) -> Result<Typeset, Stop> {
        Typeset::of(|style| self.write(value, style))
    }

    #[doc(hidden)]
    pub fn write(&mut self, value: Value, notation: PrintStyle) -> Result<String, Stop> {
        let mut layout = LayoutBuilder::default();
        layout.value(value, self)?;
        layout.write(notation, self)
    }
}

impl Typeset {
    #[doc(hidden)]
    pub fn of(mut write: impl FnMut(PrintStyle) -> Result<String, Stop>) -> Result<Self, Stop> {
        let text = write(PrintStyle::Text)?;
        let mathml = (text.len() <= LONGEST_TYPESET).then(|| write(PrintStyle::MathMl));
        Ok(Self { text, mathml: mathml.transpose()? })
    }
}

impl PrintLayout {
    pub(super) fn write(&self, notation: PrintStyle, store: &mut Store) -> Result<String, Stop> {
        let (parts, whole) = (&self.0[..], self.0.len() - 1);
        if self.levels() <= MOST_LEVELS {
            let mut writer = Writer::new(parts, notation, None);
            writer.part(store, whole, Setting::Alone)?;
            if !writer.has_given_up() || whole == 0 {
                return Ok(writer.text);
            }
        }
        let names = self.names();
        let mut writer = Writer::new(parts, notation, Some(&names));
        for (index, name) in names.iter().enumerate() {
            if let &Some(name) = name {
                writer.text += &notation.name(name);
                writer.text += &notation.punctuation("=");
                writer.part(store, index, Setting::Alone)?;
                writer.text += notation.end_of_assignment();
            }
        }
        writer.part(store, whole, Setting::Alone)?;
        Ok(writer.text)
    }
}

/// The assignments that go before a sum or a list of printed games.
pub struct Assignments {
    text: String,
    stem: &'static str,
    end: &'static str,
}

impl Assignments {
    /// Each long game will be named by the stem and its index, and be followed by `end`.
    pub fn new(stem: &'static str, end: &'static str) -> Self {
        Self { text: String::new(), stem, end }
    }

    /// A printed game as one term. A long one starts with assignments, whose names the next long
    /// one will reuse, so it is given a name of its own.
    pub fn term(&mut self, index: usize, game: String) -> String {
        let Some((shared, whole)) = game.rsplit_once(';').filter(|_| game.starts_with('_')) else {
            return game;
        };
        let name = format!("{}{index}", self.stem);
        self.text.extend([shared, ";", &name, "=", whole, self.end]);
        name
    }

    pub fn before(self, expression: &str) -> String {
        self.text + expression
    }
}

/// Where a part stands, which decides its brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// The only option on its side of a form, where longer runs of bars enclose it.
    BesideBars,
    /// The whole, a subscript, or one of several options.
    Alone,
    /// The only option of a switch.
    AfterSign,
}

struct Writer<'a> {
    parts: &'a [PrintedPart],
    notation: PrintStyle,
    /// With no names, the writer gives up once the text is too long.
    names: Option<&'a [Option<usize>]>,
    /// The length of each form's run of bars, and 0 for other parts.
    bars: Vec<u8>,
    text: String,
}

impl<'a> Writer<'a> {
    fn new(
        parts: &'a [PrintedPart],
        notation: PrintStyle,
        names: Option<&'a [Option<usize>]>,
    ) -> Self {
        let mut writer = Self { parts, notation, names, bars: Vec::new(), text: String::new() };
        for part in parts {
            let bare_bars = |side: &[usize]| match *side {
                [lone] if writer.name(lone).is_none() && !parts[lone].has_empty_side() => {
                    writer.bars[lone] % MOST_BARS
                }
                _ => 0,
            };
            let bars = match part {
                PrintedPart::Form([left, right]) => 1 + bare_bars(left).max(bare_bars(right)),
                _ => 0,
            };
            writer.bars.push(bars);
        }
        writer
    }

    fn has_given_up(&self) -> bool {
        self.names.is_none() && self.text.len() > self.notation.most_bytes()
    }

    fn name(&self, index: usize) -> Option<usize> {
        self.names.and_then(|names| names[index])
    }

    /// Writes a part within another, by its name if it has one.
    fn inner(&mut self, store: &mut Store, index: usize, setting: Setting) -> Result<(), Stop> {
        if let Some(name) = self.name(index) {
            self.text += &self.notation.name(name);
        } else if !self.has_given_up() {
            store.descend(|store| self.part(store, index, setting))?;
        }
        Ok(())
    }

    fn part(&mut self, store: &mut Store, index: usize, setting: Setting) -> Result<(), Stop> {
        let [open, close] = self.brackets(index, setting);
        self.text += open;
        match &self.parts[index] {
            PrintedPart::Atom(uptimal, ups) => self.atom(uptimal, ups),
            PrintedPart::Word { text, .. } => self.text += text,
            PrintedPart::Between(texts, parts) => {
                self.text += &texts[0];
                for (&part, text) in parts.iter().zip(&texts[1..]) {
                    self.inner(store, part, Setting::Alone)?;
                    self.text += text;
                }
            }
            PrintedPart::Switch(options) => {
                let [open, close] =
                    if options.len() > 1 { self.notation.braces() } else { [""; 2] };
                self.text += self.notation.plus_minus();
                self.text += open;
                self.options(store, options, Setting::AfterSign)?;
                self.text += close;
            }
            PrintedPart::Tiny { number, favoured, subscript } => {
                let [open, close] = self.notation.tiny(*favoured);
                self.number_unless_zero(number);
                self.text += open;
                self.inner(store, *subscript, Setting::Alone)?;
                self.text += close;
            }
            PrintedPart::Form([left, right]) => {
                self.options(store, left, Setting::BesideBars)?;
                self.text += &self.notation.bars(self.bars[index].into());
                self.options(store, right, Setting::BesideBars)?;
            }
        }
        self.text += close;
        Ok(())
    }

    fn brackets(&self, index: usize, setting: Setting) -> [&'static str; 2] {
        let is_compound = match &self.parts[index] {
            form @ PrintedPart::Form(_)
                if setting != Setting::BesideBars
                    || self.bars[index] == MOST_BARS
                    || form.has_empty_side() =>
            {
                return self.notation.braces();
            }
            PrintedPart::Atom(atom, _) => {
                let pieces = [!atom.number.is_zero(), atom.digits.len() > 0, !atom.star.is_zero()];
                pieces.into_iter().filter(|&is_there| is_there).count() > 1
            }
            PrintedPart::Tiny { .. } | PrintedPart::Between(..) => true,
            PrintedPart::Word { is_compound, .. } => *is_compound,
            PrintedPart::Form(_) | PrintedPart::Switch(_) => false,
        };
        if is_compound && setting == Setting::AfterSign {
            self.notation.parentheses()
        } else {
            [""; 2]
        }
    }

    /// Writes a list of options. A lone one takes the given setting.
    fn options(&mut self, store: &mut Store, options: &[usize], lone: Setting) -> Result<(), Stop> {
        let setting = if options.len() == 1 { lone } else { Setting::Alone };
        for (position, &option) in options.iter().enumerate() {
            if position > 0 {
                self.text += &self.notation.punctuation(",");
            }
            self.inner(store, option, setting)?;
        }
        Ok(())
    }

    fn atom(&mut self, uptimal: &Uptimal, ups: &Ups) {
        let start = self.text.len();
        self.number_unless_zero(&uptimal.number);
        self.text += &self.notation.ups(ups);
        self.text += &self.notation.star(&uptimal.star);
        if self.text.len() == start {
            self.text += &self.notation.digits(0);
        }
    }

    fn number_unless_zero(&mut self, number: &Dyadic) {
        if !number.is_zero() {
            self.text += &self.notation.number(number);
        }
    }
}
