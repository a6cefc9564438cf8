//! Games on graphs.

use dashu_int::UBig;
use upstar_base::Limits;
use upstar_games::games::arc_kayles::ArcKayles;
use upstar_games::games::colouring::{Colouring, Rule};
use upstar_games::games::game_graph::GameGraph;
use upstar_games::games::geography::Geography;
use upstar_games::games::hackenbush::Hackenbush;
use upstar_games::rules::graph::{Dialect, Family, Graph, Graph6, ReadError};

use super::{Editor, Function, Playable};
use crate::lang::Error;
use crate::lang::call::Call;
use crate::lang::object::Object;

/// The most vertices in a game whose every position is a set of them. One move may leave as many
/// parts, so its memory goes by the square of this.
const MOST_VERTICES: usize = 1 << 14;

pub(super) const GRAPHS: &[Playable] = &[
    Function {
        name: "hackenbush",
        parameters: &["stalk", "graph"],
        summary: "Left cuts a blue edge (`b`), Right a red one (`r`) and either a green one (`g`), \
            and whatever does not reach the ground falls away. A stalk such as `\"brrg\"` is read \
            from the ground up. In a graph the ground is vertex `0`, and an edge is green unless \
            it is marked.",
        example: ("hackenbush(\"0-1:b 1-2:r 1-3:r 0-4\")", "1/4*"),
        run: |call| Ok(Object::of(read(call, Hackenbush::parse)?)),
    }
    .opens_with("\"0-1:b 1-2:r 1-3:r 0-4\"", Editor::Text),
    Function {
        name: "col",
        parameters: &["graph"],
        summary: "Each player colours a vertex that has no neighbour of the player's own colour. \
            A graph is edges and lone vertices, separated by spaces, commas or new lines, and \
            `//` starts a comment. It may also be in graph6, DIMACS or DOT, or have one pair of \
            vertices a line. `c:left` means that only Left may play on `c`. Loops change nothing.",
        example: ("col(\"a-b a-c b-c b-d c:left\")", "1/4"),
        run: |call| colouring(call, Rule::Col, Dialect::OwnedVertices),
    }
    .opens_with("\"a-b a-c b-c b-d c:left\"", Editor::Text),
    Function {
        name: "snort",
        parameters: &["graph"],
        summary: "Each player colours a vertex that has no neighbour of the opponent's colour. \
            `c:left` means that only Left may play on `c`. Loops change nothing.",
        example: ("snort(\"a-b b-c\")", "+-2"),
        run: |call| colouring(call, Rule::Snort, Dialect::OwnedVertices),
    }
    .opens_with("\"a-b b-c\"", Editor::Text),
    Function {
        name: "node_kayles",
        parameters: &["graph"],
        summary: "Either player removes a vertex together with its neighbours.",
        example: ("node_kayles(\"a-b b-c c-d d-e\")", "*3"),
        run: |call| colouring(call, Rule::NodeKayles, Dialect::Edges),
    }
    .opens_with("\"a-b b-c c-d d-e\"", Editor::Text),
    Function {
        name: "arc_kayles",
        parameters: &["graph"],
        summary: "Either player removes an edge together with its two ends, or a loop with its one.",
        example: ("arc_kayles(\"a-b b-c c-d\")", "*2"),
        run: |call| {
            let (graph, limits) = (searchable(call, Dialect::Edges)?, call.engine.store.limits());
            Ok(match graph.order() {
                0..=64 => Object::of(ArcKayles::<u64>::new(graph, limits)?),
                _ => Object::of(ArcKayles::<UBig>::new(graph, limits)?),
            })
        },
    }
    .opens_with("\"a-b b-c c-d\"", Editor::Text),
    Function {
        name: "geography",
        parameters: &["graph, start"],
        summary: "Generalized Geography: either player moves the token along an arc `a>b`, or either \
            way along an edge `a-b`, to a vertex on which it has never been. With edges alone, a \
            maximum matching says at once who wins.",
        example: ("geography(\"a>b b>c c>a a>c\", \"a\")", "*2"),
        run: |call| {
            let graph = searchable(call, Dialect::EdgesOrArcs)?;
            let (token, limits) = (start(call, &graph)?, call.engine.store.limits());
            Ok(Object::of(Geography::<UBig>::new(graph, token, limits)?))
        },
    }
    .opens_with("\"a>b b>c c>a a>c\", \"a\"", Editor::Text),
    Function {
        name: "game_graph",
        parameters: &["graph, start"],
        summary: "The players move a token along arcs, of which `a>b:left` is only Left's, and \
            whoever cannot move loses. Endless play is a draw: the outcome is `D` if both players \
            draw moving first, and like `win/draw`, Left's result first, if one does. The position \
            has a value only if no cycle can be reached.",
        example: ("outcome(game_graph(\"a>b b>a a>c:left\", \"a\"))", "win/draw"),
        run: |call| {
            let graph = read(call, |text, limits| Graph::parse(text, Dialect::OwnedArcs, limits))?;
            let token = start(call, &graph)?;
            Ok(Object::of((
                GameGraph::new(graph, call.store().limits())?,
                token,
            )))
        },
    }
    .opens_with("\"a>b b>a a>c:left\", \"a\"", Editor::Text),
];

/// Each gives the text of a graph, in our own notation.
pub(super) const MAKERS: &[Function] = &[
    Function {
        name: "path_graph",
        parameters: &["n"],
        summary: "The path with n vertices. The vertices of every named graph are numbered from 0.",
        example: ("path_graph(3)", "\"0-1 1-2\""),
        run: |call| call.size(0).and_then(|n| member(call, Family::Path(n))),
    },
    Function {
        name: "cycle_graph",
        parameters: &["n"],
        summary: "The cycle with n vertices.",
        example: ("node_kayles(cycle_graph(5))", "0"),
        run: |call| call.size(0).and_then(|n| member(call, Family::Cycle(n))),
    },
    Function {
        name: "complete_graph",
        parameters: &["n"],
        summary: "The graph in which all n vertices are neighbours.",
        example: ("complete_graph(3)", "\"0-1 0-2 1-2\""),
        run: |call| call.size(0).and_then(|n| member(call, Family::Complete(n))),
    },
    Function {
        name: "complete_bipartite_graph",
        parameters: &["m, n"],
        summary: "The graph in which each of the first m vertices is joined to each of the n others.",
        example: ("complete_bipartite_graph(2, 1)", "\"0-2 1-2\""),
        run: |call| {
            let family = Family::CompleteBipartite(call.size(0)?, call.size(1)?);
            member(call, family)
        },
    },
    Function {
        name: "star_graph",
        parameters: &["leaves"],
        summary: "Vertex 0, joined to so many others.",
        example: ("snort(star_graph(3))", "+-3"),
        run: |call| call.size(0).and_then(|n| member(call, Family::CompleteBipartite(1, n))),
    },
    Function {
        name: "wheel_graph",
        parameters: &["n"],
        summary: "Vertex 0, joined to each vertex of a cycle of n - 1 others.",
        example: ("wheel_graph(4)", "\"0-1 0-2 0-3 1-2 1-3 2-3\""),
        run: |call| call.size(0).and_then(|n| member(call, Family::Wheel(n))),
    },
    Function {
        name: "hypercube_graph",
        parameters: &["d"],
        summary: "The numbers of d bits, two of which are neighbours if they differ in one bit.",
        example: ("hypercube_graph(2)", "\"0-1 0-2 1-3 2-3\""),
        run: |call| call.size(0).and_then(|n| member(call, Family::Hypercube(n))),
    },
    Function {
        name: "grid_graph",
        parameters: &["rows, columns"],
        summary: "The cells of a board, row by row, two of which are neighbours if they share a side.",
        example: ("outcome(geography(grid_graph(9, 9), 0))", "P"),
        run: |call| {
            let family = Family::Grid(call.size(0)?, call.size(1)?);
            member(call, family)
        },
    },
    Function {
        name: "queen_graph",
        parameters: &["n"],
        summary: "The cells of an n by n board, row by row, two of which are neighbours if they share a row, a column or a diagonal.",
        example: ("node_kayles(queen_graph(3))", "*2"),
        run: |call| call.size(0).and_then(|n| member(call, Family::Queen(n))),
    },
    Function {
        name: "petersen_graph",
        parameters: &["n, k"],
        summary: "The generalised Petersen graph: a cycle of n vertices, each joined to one of n inner vertices, and each of those to the kth after it.",
        example: ("node_kayles(petersen_graph(7, 2))", "*"),
        run: petersen,
    },
    Function {
        name: "graph6",
        parameters: &["text"],
        summary: "The graph of a line in nauty's format graph6, sparse6 or digraph6. A game reads such a line without this call too.",
        example: ("graph6(\"Bg\")", "\"0-1 1-2\""),
        run: |call| read(call, |text, limits| Graph6::new(text.trim())?.graph(limits)).map(as_text),
    },
    Function {
        name: "directed",
        parameters: &["graph"],
        summary: "The graph with each pair of an edge list read as an arc. Geography needs to be told.",
        example: ("directed(\"digraph { a -> b -> c }\")", "\"a>b b>c\""),
        run: |call| {
            read(call, |text, limits| Graph::parse(text, Dialect::OwnedArcs, limits)).map(as_text)
        },
    },
    Function {
        name: "undirected",
        parameters: &["graph"],
        summary: "The graph with each pair of an edge list read as an edge. Colours are dropped.",
        example: ("undirected(\"graph { a -- b -- c }\")", "\"a-b b-c\""),
        run: |call| {
            read(call, |text, limits| Graph::parse(text, Dialect::Edges, limits)).map(as_text)
        },
    },
];

fn as_text(graph: Graph) -> Object {
    Object::Text(graph.text().into())
}

fn member(call: &Call, family: Family) -> Result<Object, Error> {
    Ok(Object::Text(family.text(call.engine.store.limits())?.into()))
}

fn petersen(call: &mut Call) -> Result<Object, Error> {
    let (n, k) = (call.size(0)?, call.size(1)?);
    if n < 3 || !(1..n).contains(&k) {
        let error = call.error(usize::from(n >= 3), "there is no such Petersen graph");
        return Err(error.with_help("n is at least 3, and k is from 1 to n - 1"));
    }
    member(call, Family::Petersen(n, k))
}

fn colouring(call: &mut Call, rule: Rule, dialect: Dialect) -> Result<Object, Error> {
    let (graph, limits) = (searchable(call, dialect)?, call.engine.store.limits());
    Ok(match graph.order() {
        0..=64 => Object::of(Colouring::<u64>::new(rule, graph, limits)?),
        _ => Object::of(Colouring::<UBig>::new(rule, graph, limits)?),
    })
}

/// The first argument, read within the limits.
fn read<T>(
    call: &Call,
    parse: impl FnOnce(&str, &Limits) -> Result<T, ReadError>,
) -> Result<T, Error> {
    let read = call.parse(0, |text| match parse(text, call.engine.store.limits()) {
        Ok(read) => Ok(Ok(read)),
        Err(ReadError::Stop(stop)) => Ok(Err(stop)),
        Err(ReadError::Text(error)) => Err(error),
    });
    Ok(read??)
}

fn searchable(call: &Call, dialect: Dialect) -> Result<Graph, Error> {
    let graph = read(call, |text, limits| Graph::parse(text, dialect, limits))?;
    if graph.order() > MOST_VERTICES {
        let help = format!("this game is searched, on at most {MOST_VERTICES} vertices");
        return Err(call.error(0, "the graph is too large").with_help(help));
    }
    Ok(graph)
}

/// The vertex that the second argument names.
fn start(call: &mut Call, graph: &Graph) -> Result<usize, Error> {
    let name = match call.is_text(1) {
        true => call.text(1)?.trim().to_owned(),
        false => call.integer(1)?.to_string(),
    };
    graph.find(&name).ok_or_else(|| {
        let alike =
            (0..graph.order()).map(|it| graph.name(it)).find(|it| it.eq_ignore_ascii_case(&name));
        let help = match alike {
            Some(alike) => format!("did you mean `{alike}`?"),
            None => "start on one of its vertices, or add this one to it".into(),
        };
        call.error(1, format!("the graph has no vertex `{name:.24}`")).with_help(help)
    })
}
