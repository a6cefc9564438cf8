//! Telling the parameters of functions and comprehensions from variables.
//!
//! This comes after parsing, since a comprehension names its parameters after it has used them.

use upstar_base::{Error, deeper};

use super::tree::{Clause, Expr, Kind};

/// Replaces each use of a comprehension's parameter in a statement.
pub(super) fn resolve(expr: &mut Expr) -> Result<(), Error> {
    Resolver { locals: Vec::new(), uses: None }.resolve(expr)
}

/// The same for the body of a function, whose parameters come first. It gives all other names in it.
pub(super) fn resolve_body(body: &mut Expr, parameters: &[String]) -> Result<Vec<String>, Error> {
    let mut resolver = Resolver { locals: parameters.to_vec(), uses: Some(Vec::new()) };
    resolver.resolve(body)?;
    let mut uses = resolver.uses.unwrap_or_default();
    uses.sort_unstable();
    uses.dedup();
    Ok(uses)
}

struct Resolver {
    /// The parameters in scope, by slot.
    locals: Vec<String>,
    /// The other names met so far, or `None` outside a function.
    uses: Option<Vec<String>>,
}

impl Resolver {
    /// The slot of a parameter. Any other name is noted as used.
    fn find(&mut self, name: &str) -> Option<usize> {
        let slot = self.locals.iter().rposition(|local| local == name);
        if let (None, Some(uses)) = (slot, &mut self.uses) {
            uses.push(name.into());
        }
        slot
    }

    fn resolve(&mut self, expr: &mut Expr) -> Result<(), Error> {
        let outer = self.locals.len();
        match &mut expr.kind {
            Kind::Name(name) => {
                if let Some(slot) = self.find(name) {
                    expr.kind = Kind::Local(slot);
                }
            }
            // A label hides a parameter of its name. It takes no slot of its own, so the
            // parameter loses its name while the form is read.
            Kind::Labelled { label, form } => {
                let locals = self.locals.clone();
                self.locals.iter_mut().filter(|local| *local == label).for_each(String::clear);
                return deeper(|| self.resolve(form)).map(|()| self.locals = locals);
            }
            Kind::Call { name, callee, .. } => callee.local = self.find(&name.text),
            Kind::Comprehension { clauses, .. } => {
                for clause in clauses {
                    let (Clause::For(_, inner) | Clause::If(inner)) = clause;
                    deeper(|| self.resolve(inner))?;
                    if let Clause::For(name, _) = clause {
                        self.locals.push(name.text.clone());
                    }
                }
            }
            Kind::Shared { .. } if self.uses.is_some() => {
                let error = Error::at(expr.span.clone(), "a function cannot set a variable");
                return Err(error.with_help("give this game a name before the definition"));
            }
            _ => {}
        }
        for operand in expr.kind.operands() {
            deeper(|| self.resolve(operand))?;
        }
        self.locals.truncate(outer);
        Ok(())
    }
}

impl Kind {
    /// The expressions in it, but for the clauses of a comprehension.
    fn operands(&mut self) -> Vec<&mut Expr> {
        match self {
            Self::Number(_)
            | Self::Uptimal(_)
            | Self::Text(_)
            | Self::Name(_)
            | Self::Local(_)
            | Self::Function(_) => Vec::new(),
            Self::Tiny { subscript: only, .. }
            | Self::Labelled { form: only, .. }
            | Self::Negation(only)
            | Self::Not(only)
            | Self::Comprehension { item: only, .. } => vec![only],
            Self::Form { left, right } => left.iter_mut().chain(right).collect(),
            Self::Switch(all)
            | Self::List(all)
            | Self::Joined(_, all)
            | Self::Call { arguments: all, .. } => all.iter_mut().collect(),
            Self::Sum(terms) => terms.iter_mut().map(|term| &mut term.expr).collect(),
            Self::Comparison { left, right, .. } => vec![left, right],
            Self::Range(pair) | Self::Sided(pair) | Self::Index(pair) => pair.iter_mut().collect(),
            Self::If(branches) => branches.iter_mut().collect(),
            Self::Shared { parts, whole } => {
                parts.iter_mut().map(|part| &mut part.expr).chain([&mut **whole]).collect()
            }
        }
    }
}
