//! Loopy games as text that reads back, or as LaTeX or MathML.
//!
//! A cycle is written with labels, as in `a{0|{a|1}}`. A label holds to the end of the outermost labelled
//! braces, so each vertex of a component is written once.

use hashbrown::HashMap;
use upstar_base::{Stop, deeper};
use upstar_value::{Dyadic, LayoutBuilder, Player, PrintStyle, PrintedPart, Store, Typeset, Ups};

use crate::LoopyForm;
use crate::form::FormVertex;
use crate::graph::{Link, Vertices};
use crate::names::{Infinitesimal, VertexNotation};

impl Vertices for LoopyForm {
    fn count(&self) -> usize {
        self.0.len()
    }

    fn links(&self, vertex: u32, player: Player) -> impl Iterator<Item = Link> {
        self.options(vertex, player).iter().map(|&head| Link::Inner(head))
    }
}

impl LoopyForm {
    pub fn print(&self, vertex: u32, style: PrintStyle, store: &mut Store) -> Result<String, Stop> {
        let mut components = vec![0; self.0.len()];
        self.each_component(&mut |members| {
            members.iter().for_each(|&member| components[member as usize] = members[0]);
            store.step()
        })?;
        let mut printer = FormPrinter {
            form: self,
            style,
            store,
            layout: LayoutBuilder::default(),
            components,
            whole: HashMap::new(),
            labels: 0,
        };
        printer.whole(vertex, true)?;
        printer.layout.write(style, printer.store)
    }

    pub fn typeset(&self, vertex: u32, store: &mut Store) -> Result<Typeset, Stop> {
        Typeset::of(|style| self.print(vertex, style, store))
    }
}

struct FormPrinter<'a> {
    form: &'a LoopyForm,
    style: PrintStyle,
    store: &'a mut Store,
    layout: LayoutBuilder,
    /// For each vertex, one that stands for its strongly connected component.
    components: Vec<u32>,
    /// The parts that need no label from outside them.
    whole: HashMap<u32, usize>,
    labels: usize,
}

/// The vertices of one component that have been begun, each with its label if it has one.
type Begun = HashMap<u32, Option<String>>;

impl FormPrinter<'_> {
    fn whole(&mut self, vertex: u32, is_outermost: bool) -> Result<usize, Stop> {
        if let Some(&part) = self.whole.get(&vertex) {
            return Ok(part);
        }
        let (style, form) = (self.style, self.form);
        let part = match &form.0[vertex as usize] {
            FormVertex::Short(value) => {
                let value = self.store.import(value)?;
                return self.layout.value(value, self.store);
            }
            FormVertex::Loopy(_, VertexNotation::Named(number, kind, favoured, star)) => {
                let has_number = *number != Dyadic::ZERO;
                let name = match kind {
                    Infinitesimal::Over => style.word(favoured.pick("over", "under"), has_number),
                    Infinitesimal::Upon => style.ups(&Ups::PowerSum(*favoured, "on".into())),
                    Infinitesimal::UpOnth => style.ups(&Ups::Power(*favoured, "on".into())),
                };
                let number = if has_number { style.number(number) } else { String::new() };
                PrintedPart::Word {
                    text: number + &name + &style.star(star),
                    is_compound: has_number || !star.is_zero(),
                }
            }
            FormVertex::Loopy(_, VertexNotation::Tiny(number, favoured, subscript)) => {
                PrintedPart::Tiny {
                    number: number.clone(),
                    favoured: *favoured,
                    subscript: self.option(*subscript)?,
                }
            }
            FormVertex::Loopy([left, _], VertexNotation::Switch) => PrintedPart::Switch(
                left.iter().map(|&option| self.option(option)).collect::<Result<_, _>>()?,
            ),
            FormVertex::Loopy(_, VertexNotation::Sided([onside, offside])) => {
                let parts = vec![self.option(*onside)?, self.option(*offside)?];
                let [open, close] = if is_outermost { [""; 2] } else { style.parentheses() };
                let texts = [open, style.ampersand(), close].map(String::from);
                PrintedPart::Between(texts.into(), parts)
            }
            FormVertex::Loopy([left, right], VertexNotation::Plain) => {
                match (&left[..], &right[..]) {
                    (&[own], []) if own == vertex => self.word("on"),
                    ([], &[own]) if own == vertex => self.word("off"),
                    (&[own], &[other]) if [own, other] == [vertex; 2] => self.word("dud"),
                    _ => self.within(vertex, &mut Begun::new(), true)?,
                }
            }
        };
        let part = self.layout.add(part, self.store)?;
        self.whole.insert(vertex, part);
        Ok(part)
    }

    fn option(&mut self, vertex: u32) -> Result<usize, Stop> {
        deeper(|| self.whole(vertex, false))
    }

    fn word(&self, word: &str) -> PrintedPart {
        PrintedPart::Word { text: self.style.word(word, false), is_compound: false }
    }

    /// A vertex by its options, of which some may be in its own component.
    fn within(
        &mut self,
        vertex: u32,
        begun: &mut Begun,
        is_first: bool,
    ) -> Result<PrintedPart, Stop> {
        self.store.step()?;
        begun.insert(vertex, None);
        // Whether a later option will name it is not known yet, unless only one move leads to it.
        let component = self.components[vertex as usize];
        let is_shared = !is_first && self.entries(vertex) > 1;
        if is_shared {
            self.label(vertex, begun);
        }
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            for &option in self.form.options(vertex, player) {
                let part = if self.components[option as usize] != component {
                    options[player].push(self.option(option)?);
                    continue;
                } else if option == vertex {
                    self.word("pass")
                } else if begun.contains_key(&option) {
                    PrintedPart::Word { text: self.label(option, begun), is_compound: false }
                } else {
                    deeper(|| self.within(option, begun, false))?
                };
                options[player].push(self.layout.add(part, self.store)?);
            }
        }
        let form = PrintedPart::Form(options);
        let Some(label) = &begun[&vertex] else { return Ok(form) };
        let form = self.layout.add(form, self.store)?;
        Ok(PrintedPart::Between(vec![label.clone(), String::new()], vec![form]))
    }

    /// How many moves lead to a vertex from others of its component.
    fn entries(&self, vertex: u32) -> usize {
        let others = (0..self.components.len() as u32).filter(|&other| {
            other != vertex && self.components[other as usize] == self.components[vertex as usize]
        });
        others
            .flat_map(|other| Player::BOTH.map(|player| self.form.options(other, player)))
            .filter(|heads| heads.contains(&vertex))
            .count()
    }

    /// The letters stop short of `v`, which is down.
    fn label(&mut self, vertex: u32, begun: &mut Begun) -> String {
        let new = || {
            let (letter, round) = (char::from(b'a' + (self.labels % 21) as u8), self.labels / 21);
            self.labels += 1;
            self.style.label(&if round == 0 { letter.into() } else { format!("{letter}{round}") })
        };
        begun.entry(vertex).or_default().get_or_insert_with(new).clone()
    }
}
