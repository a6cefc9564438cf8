//! From a syntax tree to what it stands for.

use std::sync::Arc;

use upstar_base::deeper;
use upstar_games::Position;
use upstar_heap::HeapRules;
use upstar_value::{Fate, Outcome};

use super::environment::{Environment, Objects};
use super::object::Object;
use super::syntax::tree::{Expr, Kind, Name, Statement};
use super::{Error, Function};
use crate::engine::Engine;

/// The evaluator of one line, which walks its syntax tree.
///
/// Its methods are spread over the files of this folder by the kind of expression. Each compound
/// expression counts a step against the limits, and gives any error its own place unless a part of
/// it has given one. Variables are in the environment. Parameters are on the stack `locals`, at
/// slots that the parser has worked out.
pub(super) struct Scope<'a> {
    /// The text that the present expression is from: the line, or that of a definition.
    pub(super) source: Arc<str>,
    pub(super) engine: &'a mut Engine,
    pub(super) environment: &'a mut Environment,
    /// The parameters of all the calls and comprehensions under way.
    pub(super) locals: Vec<Object>,
    /// Where those of the innermost call start.
    pub(super) base: usize,
    pub(super) is_in_function: bool,
}

impl<'a> Scope<'a> {
    pub(super) fn new(
        source: Arc<str>,
        engine: &'a mut Engine,
        environment: &'a mut Environment,
    ) -> Self {
        Self { source, engine, environment, locals: Vec::new(), base: 0, is_in_function: false }
    }

    /// Runs the statements, and gives the result of the last.
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Result<Option<Object>, Error> {
        let mut result = None;
        for Statement { target, expr } in statements {
            let object = result.insert(self.object(expr)?);
            if let Some(Name { span, text }) = target {
                if text.to_lowercase().parse::<bool>().is_ok() {
                    let error = Error::at(span.clone(), format!("`{text}` cannot be changed"));
                    return Err(error.with_help("choose another name"));
                }
                self.environment.assign(text, Some(object.clone()));
            }
        }
        Ok(result)
    }

    /// Runs the statements, and gives the position of the last and its expression.
    pub(super) fn last_position<'e>(
        &mut self,
        statements: &'e [Statement],
    ) -> Result<(Position, &'e Expr), Error> {
        let Some((last, earlier)) = statements.split_last() else {
            let error = Error::at(0..self.source.len(), "there is no position here");
            return Err(error.with_help("give one, such as `nim(4, 6)`"));
        };
        self.statements(earlier)?;
        Ok((self.position(&last.expr)?, &last.expr))
    }

    /// Evaluates an expression. Most are a parameter or a small integer, so those are inlined.
    #[inline(always)]
    pub(super) fn object(&mut self, expr: &Expr) -> Result<Object, Error> {
        match &expr.kind {
            &Kind::Local(slot) => Ok(self.local(slot).clone()),
            Kind::Number(number) if number.exponent() == 0 => match number.numerator().try_into() {
                Ok(small) => Ok(Object::Integer(small)),
                Err(_) => self.compound(expr),
            },
            _ => self.compound(expr),
        }
    }

    #[inline(always)]
    pub(super) fn push_objects(
        &mut self,
        exprs: &[Expr],
        objects: &mut Objects,
    ) -> Result<(), Error> {
        for expr in exprs {
            objects.push(self.object(expr)?);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn local(&self, slot: usize) -> &Object {
        &self.locals[self.base + slot]
    }

    fn compound(&mut self, expr: &Expr) -> Result<Object, Error> {
        let result = self.engine.store.step().map_err(Error::from);
        result.and_then(|()| deeper(|| self.evaluate(&expr.kind))).map_err(at(expr))
    }

    /// The frames of a deep recursion hold little, since the larger cases are kept out of line.
    #[inline(always)]
    fn evaluate(&mut self, kind: &Kind) -> Result<Object, Error> {
        match kind {
            Kind::Call { name, callee, arguments } => self.call(name, callee, arguments),
            Kind::Sum(terms) => self.sum(terms),
            Kind::If(branches) => {
                let holds = self.truth(&branches[0])?;
                self.object(&branches[if holds { 1 } else { 2 }])
            }
            Kind::Comparison { left, relation, right } => {
                self.holds(left, *relation, right).map(Object::Truth)
            }
            Kind::Joined(connective, operands) => {
                self.joined(*connective, operands).map(Object::Truth)
            }
            Kind::Not(operand) => self.truth(operand).map(|truth| Object::Truth(!truth)),
            Kind::Index(pair) => self.index(pair),
            Kind::Comprehension { item, clauses } => self.comprehension(item, clauses),
            Kind::Range(ends) => self.range(ends),
            Kind::List(items) => self.list(items),
            Kind::Name(name) => self.look_up(name),
            &Kind::Local(slot) => Ok(self.local(slot).clone()),
            Kind::Text(text) => Ok(Object::Text(text.clone())),
            Kind::Function(definition) => Ok(Object::Function(definition.clone())),
            _ => self.game(kind),
        }
    }

    #[inline(never)]
    fn list(&mut self, exprs: &[Expr]) -> Result<Object, Error> {
        let mut items = Objects::with_capacity(exprs.len());
        self.push_objects(exprs, &mut items)?;
        Object::list(items, &self.engine.store)
    }

    #[inline(never)]
    fn look_up(&mut self, name: &str) -> Result<Object, Error> {
        if let Some(object) = self.environment.get(name) {
            return Ok(object.clone());
        }
        Ok(match name {
            "L" => Object::Outcome(Outcome::Left),
            "R" => Object::Outcome(Outcome::Right),
            "N" => Object::Outcome(Outcome::Next),
            "P" => Object::Outcome(Outcome::Previous),
            "D" => Object::Outcome(Outcome::from_fates([Fate::Draw; 2])),
            "Left" | "Right" => Object::Text(name.to_lowercase().into()),
            _ if name.eq_ignore_ascii_case("true") => Object::Truth(true),
            _ if name.eq_ignore_ascii_case("false") => Object::Truth(false),
            _ => match self.constant(name)? {
                Some(game) => game,
                None => Object::BuiltIn(Function::find(name).ok_or_else(|| self.unknown(name))?),
            },
        })
    }

    fn unknown(&self, name: &str) -> Error {
        let variables = Vec::from_iter(self.environment.names());
        let help = match (name.parse::<HeapRules>(), Function::closest(name, &variables)) {
            _ if name == "pass" => "`pass` is a whole option in braces, as in `{0|pass}`".into(),
            (Ok(_), _) => format!("rules go in quotes: `heap(\"{name}\", 10)`"),
            (_, Some(known)) => format!("did you mean `{known}`?"),
            (_, None) => format!("give it a value first, as in `{name} = {{1|0}}`"),
        };
        Error::new(format!("there is no variable `{name}`")).with_help(help)
    }
}

/// The position of an expression that uses no variables but its own.
pub(crate) fn position(source: &str, engine: &mut Engine) -> Result<Position, Error> {
    let statements = super::syntax::parse(source)?;
    Ok(Scope::new(source.into(), engine, &mut Environment::default()).last_position(&statements)?.0)
}

/// Points an error at the expression, unless it has a place already.
#[inline(always)]
pub(super) fn at(expr: &Expr) -> impl Fn(Error) -> Error {
    |error| error.or_at(expr.span.clone())
}
