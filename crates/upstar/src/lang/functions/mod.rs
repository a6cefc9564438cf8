//! The table of functions. Completion, help, the reference page and "did you mean" come from it.

mod basics;
mod cost;
mod files;
mod graphs;
mod misere;
mod pictures;
mod theory;

use std::sync::LazyLock;

use upstar_base::closest;
use upstar_games::catalogue::{self, Descriptor, Topic};
use upstar_heap::HeapRules;

use super::Error;
use super::call::Call;
use super::object::Object;

/// Each heading after those of the games, with its functions. A heading may come more than once.
const TOPICS: &[(&str, &[Function])] = &[
    ("Graphs", graphs::MAKERS),
    ("Who wins", basics::OUTCOMES),
    ("Arithmetic", basics::ARITHMETIC),
    ("Arithmetic", theory::ARITHMETIC),
    ("Temperature", basics::STOPS),
    ("Temperature", theory::TEMPERATURE),
    ("Structure", basics::STRUCTURE),
    ("Structure", theory::STRUCTURE),
    ("Misère play", misere::MISERE),
    ("Pictures", pictures::PICTURES),
    ("Cost", cost::COST),
    ("Files", files::FILES),
];

/// The function of each game, with its heading.
static GAMES: LazyLock<Vec<(&str, Function)>> = LazyLock::new(|| {
    let mut games = Vec::from_iter(catalogue::all());
    games.sort_by_key(|game| game.topic);
    let function = |&Descriptor { name, topic, parameters, summary, example, .. }| {
        (topic.heading(), Function { name, parameters, summary, example, run: make_game })
    };
    games.into_iter().map(function).collect()
});

fn make_game(call: &mut Call) -> Result<Object, Error> {
    (call.function.game().expect("it was made from a game").read)(call).map(Object::Position)
}

fn with_topics() -> impl Iterator<Item = (&'static str, &'static Function)> {
    let others =
        TOPICS.iter().flat_map(|&(topic, all)| all.iter().map(move |function| (topic, function)));
    GAMES.iter().map(|(topic, function)| (*topic, function)).chain(others)
}

/// A function of the language.
///
/// ```
/// use upstar::lang::Function;
///
/// assert_eq!(Function::named("cool")?.signature(), "cool(g, t)");
/// assert!(Function::all().any(|function| function.topic() == "Board games"));
/// # Ok::<(), upstar::Error>(())
/// ```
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
        let found =
            exact.or_else(|| Self::all().find(|function| letters(function.name) == letters(name)));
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
        let topic = with_topics().find(|(_, function)| function.name == self.name);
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

    /// A small position to start from, if this function is a game.
    pub fn opening(&self) -> Option<String> {
        self.game()?.opening.map(|(arguments, _)| format!("{}({arguments})", self.name))
    }

    pub(crate) fn game(&self) -> Option<&'static Descriptor> {
        catalogue::all().find(|game| game.name == self.name)
    }

    /// Whether its first argument is the rules of a heap game.
    pub(super) fn takes_rules(&self) -> bool {
        self.parameters.iter().all(|parameters| parameters.starts_with("rules"))
    }

    pub(crate) fn is_graph_game(&self) -> bool {
        self.game().is_some_and(|game| game.topic == Topic::Graphs)
    }

    /// Whether its last argument is the vertex on which a token starts.
    pub(crate) fn takes_start(&self) -> bool {
        self.parameters.iter().all(|parameters| parameters.ends_with("start"))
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
