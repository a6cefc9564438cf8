//! The table of functions. Completion, help, the reference page and "did you mean" come from it.

mod arithmetic;
mod cost;
mod files;
mod graphs;
mod lists;
mod loopy;
mod misere;
mod outcomes;
mod own_games;
mod pictures;
mod predicates;
mod structure;
mod tables;
mod temperature;
#[cfg(test)]
mod tests;
mod universes;

use std::sync::LazyLock;

use hashbrown::HashMap;
use upstar_base::closest;
use upstar_games::catalogue::{self, Descriptor, Topic};
use upstar_heap::HeapRules;

use super::Error;
use super::call::Call;
use super::object::Object;

/// Each heading after those of the games, with its functions. A heading may come more than once.
const TOPICS: &[(&str, &[Function])] = &[
    ("Your own games", own_games::GAMES),
    ("Graphs", graphs::MAKERS),
    ("Who wins", outcomes::OUTCOMES),
    ("Arithmetic", arithmetic::ARITHMETIC),
    ("Temperature", temperature::TEMPERATURE),
    ("Structure", structure::STRUCTURE),
    ("Structure", predicates::PREDICATES),
    ("Loopy play", loopy::LOOPY),
    ("Misère play", misere::MISERE),
    ("Misère play", universes::UNIVERSES),
    ("Lists", lists::LISTS),
    ("Tables", tables::TABLES),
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

/// Every function with its heading, in the order of the reference.
static ALL: LazyLock<Vec<(&str, &Function)>> = LazyLock::new(|| {
    let mut all = Vec::from_iter(GAMES.iter().map(|(topic, function)| (*topic, function)));
    for &(topic, functions) in TOPICS {
        all.extend(functions.iter().map(|function| (topic, function)));
    }
    all
});

/// CGSuite's names, where they differ from ours by more than letter case and underscores.
const OF_CGSUITE: [(&str, &str); 11] = [
    ("OutcomeClass", "outcome"),
    ("MisereOutcomeClass", "misere_outcome"),
    ("ReducedCanonicalForm", "reduced"),
    ("MisereCanonicalForm", "misere_form"),
    ("ConwayProduct", "product"),
    ("NortonProduct", "norton"),
    ("UptimalExpansion", "uptimal"),
    ("Length", "len"),
    ("Size", "len"),
    ("ToadsAndFrogs", "toads"),
    ("ElephantsAndRhinos", "elephants"),
];

/// Names of CGSuite's that have no function here, with what to write instead.
const IN_PLACE_OF_CGSUITE: [(&str, &str); 5] = [
    ("TakeAndBreak", "give the heap too, as in `heap(\"0.07\", 24)`"),
    ("NimValueSequence", "run `upstar sequence 0.07 --to 300`"),
    ("CheckPeriodicity", "run `upstar period 0.07`"),
    ("FunctionalHeapRuleset", "give the heap too, as in `heap(f, 24)`"),
    ("GameValue", "leave it out: a position is its value wherever one is needed"),
];

/// Each function by its [`plain_name`], and by CGSuite's.
static BY_NAME: LazyLock<HashMap<String, &Function>> = LazyLock::new(|| {
    let mut all =
        HashMap::from_iter(Function::all().map(|function| (plain_name(function.name), function)));
    for (theirs, ours) in OF_CGSUITE {
        all.insert(plain_name(theirs), all[&plain_name(ours)]);
    }
    all
});

/// A name in lower case, without its underscores.
pub(super) fn plain_name(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

fn make_game(call: &mut Call) -> Result<Object, Error> {
    if call.function.name == "heap"
        && matches!(call.objects[0], Object::Function(_) | Object::List(_))
    {
        return own_games::heap(call);
    }
    (call.function.game().expect("it was made from a game").read)(call).map(Object::Position)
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
        ALL.iter().map(|&(_, function)| function)
    }

    /// The function of this name. Letter case and underscores do not matter.
    pub fn named(name: &str) -> Result<&'static Self, Error> {
        Self::find(name).ok_or_else(|| Self::unknown(name, &[]))
    }

    pub(super) fn find(name: &str) -> Option<&'static Self> {
        BY_NAME.get(name).or_else(|| BY_NAME.get(&plain_name(name))).copied()
    }

    /// The error for a name that is neither built in nor one of the user's `own`.
    pub(super) fn unknown(name: &str, own: &[&str]) -> Error {
        let advice =
            IN_PLACE_OF_CGSUITE.iter().find(|(theirs, _)| plain_name(theirs) == plain_name(name));
        let help = match (advice, Self::closest(name, own)) {
            (Some(&(_, advice)), _) => advice.into(),
            _ if name.parse::<HeapRules>().is_ok() => {
                format!("a heap of this game is written `heap(\"{name}\", 9)`")
            }
            (_, Some(known)) => format!("did you mean `{known}`?"),
            _ => "`help` in the calculator lists them all".into(),
        };
        Error::new(format!("there is no function `{name}`")).with_help(help)
    }

    /// What `name` may be a slip for, among the functions and some `others`.
    pub(super) fn closest<'a>(name: &str, others: &[&'a str]) -> Option<&'a str> {
        closest(
            name,
            others.iter().copied().chain(Self::all().map(|function| -> &'a str { function.name })),
        )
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
        let topic = ALL.iter().find(|(_, function)| function.name == self.name);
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
        self.parameters[0].starts_with("rules")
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
        matches!(self.name, "ordinal_sum" | "options" | "followers")
    }

    /// What so many arguments are called, as the labels of a table.
    pub(super) fn parameter_names(&self, count: usize) -> Vec<String> {
        let mut ways = self.parameters.iter().map(|way| way.trim_end_matches(", …"));
        let way = ways.find(|way| way.split(", ").count() == count).unwrap_or("a, b");
        way.split(", ").take(count).map(String::from).collect()
    }

    pub(super) fn takes(&self, count: usize) -> bool {
        self.parameters.iter().any(|parameters| match parameters.split(',').count() {
            listed if parameters.ends_with('…') => count + 2 >= listed,
            listed => count == listed,
        })
    }

    pub(super) fn check_count(&self, count: usize) -> Result<(), Error> {
        if self.takes(count) {
            return Ok(());
        }
        let help = format!("write {}, as in `{}`", self.signature(), self.example.0);
        Err(wrong_count(self.name, count).with_help(help))
    }
}

#[cold]
pub(super) fn wrong_count(name: &str, count: usize) -> Error {
    let given = if count == 1 { "1 argument".into() } else { format!("{count} arguments") };
    Error::new(format!("`{name}` does not take {given}"))
}
