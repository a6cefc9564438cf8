//! Reading the text of `literal`, in which no option is simplified.

use hashbrown::HashMap;
use upstar_base::deeper;
use upstar_misere::Literal;
use upstar_value::Player;

use super::environment::Environment;
use super::evaluate::{Scope, at};
use super::syntax::tree::{Expr, Kind, Statement};
use super::{Error, syntax};
use crate::engine::{Engine, Part, Sum};

/// The form with just the options that are written. An error points into the text.
pub(super) fn read(text: &str, engine: &mut Engine) -> Result<Literal, Error> {
    let (statements, environment) = (syntax::parse(text)?, &mut Environment::default());
    let mut reader = LiteralReader {
        scope: Scope::new(text.into(), engine, environment),
        names: HashMap::new(),
    };
    reader
        .statements(&statements)?
        .ok_or_else(|| Error::new("there is no game here").with_help("write one as `\"{0,*|0}\"`"))
}

struct LiteralReader<'a> {
    scope: Scope<'a>,
    /// The shared parts of a long form.
    names: HashMap<String, Literal>,
}

impl LiteralReader<'_> {
    fn statements(&mut self, statements: &[Statement]) -> Result<Option<Literal>, Error> {
        statements.iter().try_fold(None, |_, Statement { target, expr }| {
            let form = self.form(expr)?;
            self.names.extend(target.as_ref().map(|name| (name.text.clone(), form)));
            Ok(Some(form))
        })
    }

    fn form(&mut self, expr: &Expr) -> Result<Literal, Error> {
        match &expr.kind {
            Kind::Form { left, right } => {
                let mut options = [Vec::new(), Vec::new()];
                for player in Player::BOTH {
                    for option in player.pick(left, right) {
                        options[player].push(deeper(|| self.form(option))?);
                    }
                }
                let Engine { literals, store, .. } = &mut *self.scope.engine;
                Ok(literals.form(options, store)?)
            }
            Kind::Name(name) if self.names.contains_key(name) => Ok(self.names[name]),
            Kind::Shared { parts, whole } => self.statements(parts).and_then(|_| self.form(whole)),
            Kind::Number(_) | Kind::Uptimal(_) | Kind::Tiny { .. } => {
                let value = self.scope.object(expr)?.value(self.scope.engine).map_err(at(expr))?;
                let Engine { literals, store, .. } = &mut *self.scope.engine;
                Ok(Sum::from(Part::Value(value)).literal(literals, store)?)
            }
            _ => Err(not_literal().or_at(expr.span.clone())),
        }
    }
}

fn not_literal() -> Error {
    Error::new("a literal form holds only braces, and values such as `*` or `-2`").with_help(
        "add or negate whole forms outside the quotes, as in `literal(\"1\") - literal(\"{0|*}\")`",
    )
}
