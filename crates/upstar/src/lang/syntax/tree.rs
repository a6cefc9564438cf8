//! The syntax tree: what was written, with nothing evaluated but numbers.

use std::sync::Arc;

use dashu_int::{IBig, Sign, UBig};
use upstar_base::Span;
use upstar_loopy::Infinitesimal;
use upstar_value::{Dyadic, Player};

use crate::lang::Function;

/// `expr`, or `target = expr`. A definition assigns a [`Kind::Function`].
#[derive(Debug)]
pub(crate) struct Statement {
    pub(crate) target: Option<Name>,
    pub(crate) expr: Expr,
}

/// The name of a variable or a function, in the letter case in which it was written.
#[derive(Debug)]
pub(crate) struct Name {
    pub(crate) span: Span,
    pub(crate) text: String,
}

/// An expression. Parentheses leave no node, and only widen the span.
///
/// One level of nesting can hold an operator of each kind, so a tree may be several times
/// [`MAX_DEPTH`](super::MAX_DEPTH) deep.
#[derive(Debug)]
pub(crate) struct Expr {
    pub(crate) span: Span,
    pub(crate) kind: Kind,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Number(Dyadic),
    Uptimal(Box<UptimalExpr>),
    /// `Tiny(g)` or `2Tiny(g)`. If it favours Right, it is written `Miny`.
    Tiny {
        number: Option<Dyadic>,
        favoured: Player,
        subscript: Box<Expr>,
    },
    /// `{a,b|c}`. Shorter runs of bars have become forms of their own.
    Form {
        left: Vec<Expr>,
        right: Vec<Expr>,
    },
    /// `a{…}`: a [`Kind::Form`] that the options within it may name.
    Labelled {
        label: String,
        form: Box<Expr>,
    },
    /// `s & t`: an onside and an offside.
    Sided(Box<[Expr; 2]>),
    /// `+-a` or `+-{a,b}`: Left's options, at least one. Right's are their negatives.
    Switch(Vec<Expr>),
    Negation(Box<Expr>),
    /// Two terms or more, the first of them added. Flat, so that a long sum needs no recursion.
    Sum(Vec<SignedExpr>),
    Comparison {
        left: Box<Expr>,
        relation: Relation,
        right: Box<Expr>,
    },
    /// What stood between the quotes.
    Text(Arc<String>),
    Name(String),
    /// A parameter, by its place among those of the function and of the comprehensions round it.
    Local(usize),
    Function(Arc<FunctionDefinition>),
    /// The condition, and the two branches.
    If(Box<[Expr; 3]>),
    /// Two conditions or more.
    Joined(Connective, Vec<Expr>),
    Not(Box<Expr>),
    Range(Box<[Expr; 2]>),
    /// A list, and the number of a member.
    Index(Box<[Expr; 2]>),
    Comprehension {
        item: Box<Expr>,
        clauses: Vec<Clause>,
    },
    Call {
        name: Name,
        callee: Callee,
        arguments: Vec<Expr>,
    },
    List(Vec<Expr>),
    /// `_1=a;_2=b;c` within an expression: a long value or form, pasted as it prints.
    Shared {
        parts: Vec<Statement>,
        whole: Box<Expr>,
    },
}

/// `name(parameters) = body`.
#[derive(Debug)]
pub(crate) struct FunctionDefinition {
    pub(crate) name: String,
    pub(crate) parameters: Vec<String>,
    pub(crate) body: Expr,
    /// Every other name in the body.
    pub(crate) uses: Vec<String>,
    /// The text that the spans point into, since a definition outlives its line.
    pub(crate) source: Arc<str>,
    pub(crate) span: Span,
}

impl FunctionDefinition {
    pub(crate) fn text(&self) -> &str {
        &self.source[self.span.clone()]
    }
}

/// What the name in a call may mean, as far as the text tells.
#[derive(Debug)]
pub(crate) struct Callee {
    /// The place of a parameter of that name, as in [`Kind::Local`].
    pub(crate) local: Option<usize>,
    pub(crate) built_in: Option<&'static Function>,
    /// Whether the built-in function takes as many arguments as are given.
    pub(crate) fits: bool,
}

impl Callee {
    pub(super) fn new(name: &str, count: usize) -> Self {
        let built_in = Function::find(name);
        Self { local: None, built_in, fits: built_in.is_some_and(|function| function.takes(count)) }
    }
}

#[derive(Debug)]
pub(crate) enum Clause {
    For(Name, Expr),
    If(Expr),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Connective {
    And,
    Or,
}

/// A term of a sum, subtracted if its sign is negative.
#[derive(Debug)]
pub(crate) struct SignedExpr {
    pub(crate) sign: Sign,
    pub(crate) expr: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `<>`.
    Confused,
    /// `<|`.
    LessOrConfused,
    /// `|>`.
    GreaterOrConfused,
    /// Equal to some member of a list.
    In,
}

/// A sum written as `-1/2v*3` is, with ups or a star or both.
///
/// A part is `None` only if it was not written. So `2^20` and `2*3` can be recognised where an
/// integer was wanted, and answered with `pow` and `times`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct UptimalExpr {
    pub(crate) number: Option<Dyadic>,
    pub(crate) ups: Option<UpsExpr>,
    pub(crate) star: Option<UBig>,
}

/// The up part of an uptimal. Downs are negative.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum UpsExpr {
    /// `^^` or `v3`.
    Multiple(IBig),
    /// `^<n>`: up-nth, with n at least 1.
    Power(Sign, UBig),
    /// `^[n]`: the sum of the first n powers of up, with n at least 1.
    PowerSum(Sign, UBig),
    /// `^[on]` or `^<on>`, or `over` after a number, with the player whom it favours.
    Loopy(Infinitesimal, Player),
}
