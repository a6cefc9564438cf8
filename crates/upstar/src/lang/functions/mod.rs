//! The table of functions. Completion, help, the reference page and "did you mean" come from it.

mod basics;
mod boards;
mod classics;
mod files;
mod followers;
mod forms;
mod graphs;
mod heaps;
mod misere;
mod pictures;
mod playable;
mod strips;
mod theory;

use upstar_base::closest;
use upstar_heap::HeapRules;

pub(super) use self::playable::{Editor, Playable};
use super::Error;
use super::call::Call;
use super::object::Object;

/// The first headings of the reference, with their games.
const GAMES: &[(&str, &[Playable])] = &[
    ("Heap games", heaps::HEAPS),
    ("Board games", boards::BOARDS),
    ("Strip games", strips::STRIPS),
    ("Graph games", graphs::GRAPHS),
    ("Classic games", classics::CLASSICS),
];

/// Each later heading, with its functions. A heading may come more than once.
const TOPICS: &[(&str, &[Function])] = &[
    ("Values as games", forms::FORMS),
    ("Graphs", graphs::MAKERS),
    ("Who wins", basics::OUTCOMES),
    ("Arithmetic", basics::ARITHMETIC),
    ("Arithmetic", theory::ARITHMETIC),
    ("Temperature", basics::STOPS),
    ("Temperature", theory::TEMPERATURE),
    ("Structure", followers::FOLLOWERS),
    ("Structure", basics::STRUCTURE),
    ("Structure", theory::STRUCTURE),
    ("Misère play", misere::MISERE),
    ("Pictures", pictures::PICTURES),
    ("Cost", heaps::COST),
    ("Files", files::FILES),
];

fn with_topics() -> impl Iterator<Item = (&'static str, &'static Function)> {
    let games =
        GAMES.iter().flat_map(|&(topic, all)| all.iter().map(move |it| (topic, &it.function)));
    games.chain(TOPICS.iter().flat_map(|&(topic, all)| all.iter().map(move |it| (topic, it))))
}

/// A function of the language.
#[derive(Debug)]
pub struct Function {
    name: &'static str,
    /// Each way to call it, as in `g, t`. A last `…` allows any number of the one before, or none.
    pub(super) parameters: &'static [&'static str],
    summary: &'static str,
    example: (&'static str, &'static str),
    pub(super) run: fn(&mut Call) -> Result<Object, Error>,
}

impl Function {
    /// Every function, in the order of the reference.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        with_topics().map(|(_, function)| function)
    }

    /// The function of this name. Letter case and underscores do not matter.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        let letters = |name: &str| name.replace('_', "").to_lowercase();
        let exact = Self::all().find(|function| function.name == name);
        let found = exact.or_else(|| Self::all().find(|it| letters(it.name) == letters(name)));
        found.ok_or_else(|| {
            let help = match closest(name, Self::all().map(Self::name)) {
                _ if name.parse::<HeapRules>().is_ok() => {
                    format!("a heap of this game is written `heap(\"{name}\", 9)`")
                }
                Some(known) => format!("did you mean `{known}`?"),
                None => "`help` in the calculator lists them all".into(),
            };
            Error::new(format!("there is no function `{name}`")).with_help(help)
        })
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// How it is called: `cool(g, t)`.
    pub fn signature(&self) -> String {
        let calls = self.parameters.iter().map(|parameters| format!("{}({parameters})", self.name));
        calls.collect::<Vec<_>>().join(" or ")
    }

    /// The heading that it stands under in the reference.
    pub fn topic(&self) -> &'static str {
        let topic = with_topics().find(|(_, it)| it.name == self.name);
        topic.expect("every function is in the table").0
    }

    /// What it does, in a sentence or two.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// An expression that uses it, and the result.
    pub fn example(&self) -> (&'static str, &'static str) {
        self.example
    }

    /// Whether its first argument is the rules of a heap game.
    pub(super) fn takes_rules(&self) -> bool {
        self.parameters.iter().all(|it| it.starts_with("rules"))
    }

    pub(crate) fn is_graph_game(&self) -> bool {
        graphs::GRAPHS.iter().any(|it| it.function.name == self.name)
    }

    /// Whether its last argument is the vertex on which a token starts.
    pub(crate) fn takes_start(&self) -> bool {
        self.parameters.iter().all(|it| it.ends_with("start"))
    }

    /// Whether it takes a value, and yet may give another result for a position of that value.
    pub(super) fn depends_on_form(&self) -> bool {
        ["ordinal_sum", "options", "followers"].contains(&self.name)
    }

    pub(super) fn check_count(&self, count: usize) -> Result<(), Error> {
        let fits = |parameters: &&str| match parameters.split(',').count() {
            listed if parameters.ends_with('…') => count + 2 >= listed,
            listed => count == listed,
        };
        if self.parameters.iter().any(fits) {
            return Ok(());
        }
        let given = if count == 1 { "1 argument".into() } else { format!("{count} arguments") };
        let error = Error::new(format!("`{}` does not take {given}", self.name));
        Err(error.with_help(format!("write {}, as in `{}`", self.signature(), self.example.0)))
    }
}
