//! Named graphs, and graphs in other formats.

use upstar_base::Error;
use upstar_games::Arguments;
use upstar_games::rules::graph::{Dialect, Family, Graph, Graph6};

use super::Function;
use crate::lang::call::Call;
use crate::lang::object::Object;

/// Each gives the text of a graph, in our own notation.
pub(super) const MAKERS: &[Function] = &[
    Function {
        name: "path_graph",
        parameters: &["n"],
        summary: "The path with n vertices. The vertices of every named graph are numbered from 0.",
        example: ("path_graph(3)", "\"0-1 1-2\""),
        run: |call| of_one_size(call, Family::Path),
    },
    Function {
        name: "cycle_graph",
        parameters: &["n"],
        summary: "The cycle with n vertices.",
        example: ("node_kayles(cycle_graph(5))", "0"),
        run: |call| of_one_size(call, Family::Cycle),
    },
    Function {
        name: "complete_graph",
        parameters: &["n"],
        summary: "The graph in which all n vertices are neighbours.",
        example: ("complete_graph(3)", "\"0-1 0-2 1-2\""),
        run: |call| of_one_size(call, Family::Complete),
    },
    Function {
        name: "complete_bipartite_graph",
        parameters: &["m, n"],
        summary: "The graph in which each of the first m vertices is joined to each of the n others.",
        example: ("complete_bipartite_graph(2, 1)", "\"0-2 1-2\""),
        run: |call| of_two_sizes(call, Family::CompleteBipartite),
    },
    Function {
        name: "star_graph",
        parameters: &["leaves"],
        summary: "Vertex 0, joined to so many others.",
        example: ("snort(star_graph(3))", "+-3"),
        run: |call| of_one_size(call, |leaves| Family::CompleteBipartite(1, leaves)),
    },
    Function {
        name: "wheel_graph",
        parameters: &["n"],
        summary: "Vertex 0, joined to each vertex of a cycle of n - 1 others.",
        example: ("wheel_graph(4)", "\"0-1 0-2 0-3 1-2 1-3 2-3\""),
        run: |call| of_one_size(call, Family::Wheel),
    },
    Function {
        name: "hypercube_graph",
        parameters: &["d"],
        summary: "The numbers of d bits, two of which are neighbours if they differ in one bit.",
        example: ("hypercube_graph(2)", "\"0-1 0-2 1-3 2-3\""),
        run: |call| of_one_size(call, Family::Hypercube),
    },
    Function {
        name: "grid_graph",
        parameters: &["rows, columns"],
        summary: "The cells of a board, row by row, two of which are neighbours if they share a side.",
        example: ("outcome(geography(grid_graph(9, 9), 0))", "P"),
        run: |call| of_two_sizes(call, Family::Grid),
    },
    Function {
        name: "queen_graph",
        parameters: &["n"],
        summary: "The cells of an n by n board, row by row, two of which are neighbours if they share a row, a column or a diagonal.",
        example: ("node_kayles(queen_graph(3))", "*2"),
        run: |call| of_one_size(call, Family::Queen),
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
        run: |call| {
            call.arguments()
                .read(|text, limits| Graph6::new(text.trim())?.graph(limits))
                .map(as_text)
        },
    },
    Function {
        name: "directed",
        parameters: &["graph"],
        summary: "The graph with each pair of an edge list read as an arc. Geography needs to be told.",
        example: ("directed(\"digraph { a -> b -> c }\")", "\"a>b b>c\""),
        run: |call| call.arguments().graph(Dialect::OwnedArcs).map(as_text),
    },
    Function {
        name: "undirected",
        parameters: &["graph"],
        summary: "The graph with each pair of an edge list read as an edge. Colours are dropped.",
        example: ("undirected(\"graph { a -- b -- c }\")", "\"a-b b-c\""),
        run: |call| call.arguments().graph(Dialect::Edges).map(as_text),
    },
];

fn as_text(graph: Graph) -> Object {
    Object::Text(graph.text().into())
}

fn member(call: &Call, family: Family) -> Result<Object, Error> {
    Ok(Object::Text(family.text(call.engine.store.limits())?.into()))
}

fn of_one_size(call: &mut Call, family: fn(usize) -> Family) -> Result<Object, Error> {
    let family = family(call.size(0)?);
    member(call, family)
}

fn of_two_sizes(call: &mut Call, family: fn(usize, usize) -> Family) -> Result<Object, Error> {
    let family = family(call.size(0)?, call.size(1)?);
    member(call, family)
}

fn petersen(call: &mut Call) -> Result<Object, Error> {
    let (n, k) = (call.size(0)?, call.size(1)?);
    if n < 3 || !(1..n).contains(&k) {
        let error = call.error(usize::from(n >= 3), "there is no such Petersen graph");
        return Err(error.with_help("n is at least 3, and k is from 1 to n - 1"));
    }
    member(call, Family::Petersen(n, k))
}
