mod mistakes;
mod reading;
mod size;

use dashu_int::Sign;
use upstar_value::Dyadic;

use super::parse;
use super::tree::{Expr, Kind, Statement, UpsExpr, UptimalExpr};

/// The statements of `source`, with every grouping made plain.
fn outline(source: &str) -> String {
    let statements = parse(source).unwrap_or_else(|error| panic!("{source}: {error}"));
    let show = |Statement { target, expr }: &Statement| match target {
        Some(name) => format!("{} := {}", name.text, tree(expr)),
        None => tree(expr),
    };
    statements.iter().map(show).collect::<Vec<_>>().join("; ")
}

fn tree(expr: &Expr) -> String {
    let front = |x: &Option<Dyadic>| x.as_ref().map_or(String::new(), |x| number(x) + " ");
    match &expr.kind {
        Kind::Number(x) => number(x),
        Kind::Uptimal(parts) => uptimal(parts),
        Kind::Tiny { number, favoured, subscript } => {
            format!("({}{} {})", front(number), favoured.pick("tiny", "miny"), tree(subscript))
        }
        Kind::Form { left, right } => format!("{{{}|{}}}", trees(left), trees(right)),
        Kind::Labelled { label, form } => format!("{label}{}", tree(form)),
        Kind::Sided(sides) => format!("(sided {})", trees(&**sides)),
        Kind::Switch(options) => format!("(switch {})", trees(options)),
        Kind::Negation(inner) => format!("(neg {})", tree(inner)),
        Kind::Sum(terms) => {
            let terms =
                terms.iter().map(|term| format!(" {} {}", sign(term.sign), tree(&term.expr)));
            format!("(sum{})", terms.collect::<String>())
        }
        Kind::Comparison { left, relation, right } => {
            format!("({} {relation:?} {})", tree(left), tree(right))
        }
        Kind::Text(text) => format!("'{text}'"),
        Kind::Name(name) => format!("${name}"),
        Kind::Call { name, arguments, .. } => format!("{}({})", name.text, trees(arguments)),
        Kind::Shared { parts, whole } => format!("({} parts; {})", parts.len(), tree(whole)),
        Kind::Local(slot) => format!("#{slot}"),
        Kind::Function(definition) => {
            format!("({}) -> {}", definition.parameters.join(","), tree(&definition.body))
        }
        Kind::If(branches) => format!("(if {})", trees(&**branches)),
        Kind::Joined(connective, operands) => format!("({connective:?} {})", trees(operands)),
        Kind::Not(inner) => format!("(not {})", tree(inner)),
        Kind::Range(ends) => format!("(range {})", trees(&**ends)),
        Kind::Index(pair) => format!("(index {})", trees(&**pair)),
        Kind::Comprehension { item, clauses } => {
            format!("[{} of {} clauses]", tree(item), clauses.len())
        }
        Kind::List(items) => format!("[{}]", trees(items)),
    }
}

fn trees(exprs: &[Expr]) -> String {
    exprs.iter().map(tree).collect::<Vec<_>>().join(",")
}

fn number(x: &Dyadic) -> String {
    match x.exponent() {
        0 => x.numerator().to_string(),
        exponent => format!("{}/{}", x.numerator(), 1u64 << exponent),
    }
}

fn uptimal(parts: &UptimalExpr) -> String {
    let ups = parts.ups.as_ref().map(|ups| match ups {
        UpsExpr::Loopy(kind, favoured) => format!("{kind:?} for {favoured}"),
        UpsExpr::Multiple(n) => format!("ups {n}"),
        UpsExpr::Power(direction, n) => format!("{}power {n}", sign(*direction)),
        UpsExpr::PowerSum(direction, n) => format!("{}powers {n}", sign(*direction)),
    });
    let star = parts.star.as_ref().map(|n| format!("star {n}"));
    let written = [parts.number.as_ref().map(number), ups, star];
    format!("<{}>", written.into_iter().flatten().collect::<Vec<_>>().join(" "))
}

fn sign(sign: Sign) -> char {
    if sign == Sign::Positive { '+' } else { '-' }
}
