//! Graphviz's DOT language. Of its attributes, only those that give an edge an owner can matter.

use graphviz_rust::dot_structures::{self as dot, Attribute, EdgeTy, GraphAttributes, Id, Stmt};
use hashbrown::HashSet;

use super::{GraphBuilder, Joining, ReadError, lines};
use crate::rules::TextError;
use crate::rules::graph::Owner;

/// After a mistake, the parser's time doubles with each level of braces.
const DEEPEST: usize = 12;
/// The parser cannot be stopped, and takes most of a second for this much.
const MOST_BYTES: usize = 4 << 20;

pub(super) fn read(text: &str, builder: &mut GraphBuilder) -> Result<bool, ReadError> {
    let opens = |line: &str| {
        let word = line.split(|letter: char| !letter.is_alphanumeric()).next();
        matches!(word, Some("graph" | "digraph" | "strict"))
    };
    // In our own notation, a brace stands only in an escape.
    let has_block = text.match_indices('{').any(|(place, _)| !text[..place].ends_with("\\u"));
    if !has_block || !lines(text).any(opens) {
        return Ok(false);
    }
    let parsed = graphviz_rust::parse(&with_keywords(text)?).map_err(|report| {
        let line = report.split_whitespace().nth(1).and_then(|place| place.split(':').next());
        let help =
            "write DOT as in `graph { a -- b }`, with quotes round any name that is not plain";
        TextError::new(format!("cannot read line {} of this DOT graph", line.unwrap_or("1")), help)
    })?;
    let (link, is_strict, statements) = match parsed {
        dot::Graph::Graph { strict, stmts, .. } => (Joining::Edge, strict, stmts),
        dot::Graph::DiGraph { strict, stmts, .. } => (Joining::Arc, strict, stmts),
    };
    DotReader { builder, link, seen: is_strict.then(HashSet::new) }.block(&statements, None)?;
    Ok(true)
}

/// The parser wants the word `subgraph` before every inner brace, which DOT leaves optional.
fn with_keywords(text: &str) -> Result<String, TextError> {
    let too_large = || {
        let help =
            format!("DOT is read up to 4 MB and {DEEPEST} levels; save it as a list of edges");
        TextError::new("this DOT graph is too large", help)
    };
    let (mut whole, mut depth, mut is_quoted) = (String::new(), 0usize, false);
    for letter in text.trim_start_matches('\u{feff}').replace("\r\n", "\n").chars() {
        is_quoted ^= letter == '"' && !whole.ends_with('\\');
        if letter == '{' && !is_quoted {
            let statement =
                whole.trim_end().rsplit(['{', '}', ';', '\n']).next().unwrap_or_default();
            if depth > 0 && !statement.split_whitespace().any(|word| word == "subgraph") {
                whole += " subgraph ";
            }
            depth += 1;
        }
        depth = depth.saturating_sub(usize::from(letter == '}' && !is_quoted));
        whole.push(if letter == '\r' { '\n' } else { letter });
        if depth > DEEPEST || whole.len() > MOST_BYTES {
            return Err(too_large());
        }
    }
    Ok(whole)
}

struct DotReader<'a, 'b> {
    builder: &'a mut GraphBuilder<'b>,
    link: Joining,
    /// The edges so far of a `strict` graph, which has none twice.
    seen: Option<HashSet<[u32; 2]>>,
}

impl DotReader<'_, '_> {
    /// Reads the statements between two braces, and gives the vertices that they name.
    fn block(&mut self, statements: &[Stmt], mut owner: Owner) -> Result<Vec<u32>, ReadError> {
        let mut named = Vec::new();
        for statement in statements {
            match statement {
                Stmt::Node(node) => named.push(self.builder.vertex(&name(&node.id.0))?),
                Stmt::Subgraph(inner) => named.extend(self.block(&inner.stmts, owner)?),
                Stmt::GAttribute(GraphAttributes::Edge(list)) => owner = self.owner(list, owner)?,
                Stmt::Edge(edge) => {
                    let chain = match &edge.ty {
                        EdgeTy::Pair(from, to) => vec![from, to],
                        EdgeTy::Chain(chain) => chain.iter().collect(),
                    };
                    let mut tails = Vec::new();
                    for end in chain {
                        let heads = match end {
                            dot::Vertex::N(node) => vec![self.builder.vertex(&name(&node.0))?],
                            dot::Vertex::S(inner) => self.block(&inner.stmts, owner)?,
                        };
                        self.join_all(&tails, &heads, self.owner(&edge.attributes, owner)?)?;
                        named.extend(&heads);
                        tails = heads;
                    }
                }
                _ => {}
            }
        }
        named.sort_unstable();
        named.dedup();
        Ok(named)
    }

    fn join_all(&mut self, tails: &[u32], heads: &[u32], owner: Owner) -> Result<(), ReadError> {
        for [a, b] in tails.iter().flat_map(|&tail| heads.iter().map(move |&head| [tail, head])) {
            let key = if self.link == Joining::Edge { [a.min(b), a.max(b)] } else { [a, b] };
            if self.seen.as_mut().is_none_or(|seen| seen.insert(key)) {
                self.builder.join([a, b], self.link, owner, 0..0)?;
            }
        }
        Ok(())
    }

    /// The owner that an edge's attributes name. One that turns an arrow round is refused.
    fn owner(&self, attributes: &[Attribute], inherited: Owner) -> Result<Owner, TextError> {
        let mut owner = inherited;
        for (key, value) in attributes.iter().map(|pair| (name(&pair.0), name(&pair.1))) {
            if key == "dir" && value != if self.link == Joining::Arc { "forward" } else { "none" } {
                let help = "write each arc as `a -> b` in a `digraph`, or each edge as `a -- b` in a `graph`";
                return Err(TextError::new("the attribute `dir` is not read", help));
            }
            owner = self.builder.owner(&key, &value).unwrap_or(Ok(owner))?;
        }
        Ok(owner)
    }
}

fn name(id: &Id) -> String {
    match id {
        Id::Escaped(quoted) => quoted[1..quoted.len() - 1].replace("\\\"", "\""),
        Id::Plain(text) | Id::Html(text) | Id::Anonymous(text) => text.clone(),
    }
}
