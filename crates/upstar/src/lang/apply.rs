//! Calls of functions, built in or the user's.

use std::mem::replace;
use std::sync::Arc;

use upstar_base::deeper;
use upstar_heap::HeapRules;

use super::call::Call;
use super::environment::Objects;
use super::evaluate::Scope;
use super::functions::{plain_name, wrong_count};
use super::object::Object;
use super::syntax::tree::{Callee, Expr, FunctionDefinition, Kind, Name};
use super::{Error, Function};

/// If a limit is reached with more parameters than this on the stack, the recursion is probably endless.
const DEEP_RECURSION: usize = 100_000;

impl Scope<'_> {
    pub(super) fn call(
        &mut self,
        name: &Name,
        callee: &Callee,
        exprs: &[Expr],
    ) -> Result<Object, Error> {
        let named = match (callee.local, callee.built_in) {
            (Some(slot), _) => Some(self.local(slot)),
            (None, Some(_)) if !self.environment.hides_built_in => None,
            (None, _) => self.environment.get(&name.text),
        };
        let function = match (named, callee.built_in) {
            (Some(function @ (Object::Function(_) | Object::BuiltIn(_))), _) => function.clone(),
            (_, Some(function)) => return self.call_built_in(function, callee.fits, exprs),
            _ => self.in_another_spelling(name, named)?,
        };
        let mut arguments = Objects::new();
        self.push_objects(exprs, &mut arguments)?;
        self.apply(&function, arguments)
    }

    /// A user's function whose name differs only in letter case and underscores, as CGSuite's would.
    #[cold]
    fn in_another_spelling(&self, name: &Name, named: Option<&Object>) -> Result<Object, Error> {
        let environment = &*self.environment;
        let is_function = |own: &&str| matches!(environment.get(own), Some(Object::Function(_)));
        let functions = Vec::from_iter(environment.names().filter(is_function));
        let alike = Vec::from_iter(
            functions.iter().filter(|own| plain_name(own) == plain_name(&name.text)),
        );
        let error = match (named, &alike[..]) {
            (Some(other), _) => {
                Error::new(format!("`{}` is {}, and no function", name.text, other.kind()))
                    .with_help("a list's member is `xs[1]`, and a multiple is `times(n, g)`")
            }
            // A function's results are forgotten only when a name that it spells out changes, so
            // its body must spell each name exactly.
            (None, [only]) if !self.is_in_function => {
                return Ok(environment.get(only).expect("it is there").clone());
            }
            _ => Function::unknown(&name.text, &functions),
        };
        Err(error.or_at(name.span.clone()))
    }

    fn call_built_in(
        &mut self,
        function: &'static Function,
        fits: bool,
        exprs: &[Expr],
    ) -> Result<Object, Error> {
        if !fits {
            function.check_count(exprs.len())?;
        }
        let mut objects = Objects::new();
        match (function.name(), exprs) {
            // Evaluating its arguments would lose the form or the comparison that was typed.
            ("explain", _) => objects.push(self.explain(exprs)?),
            // A sum of values would lose its parts.
            ("orthodox", [sum @ Expr { kind: Kind::Sum(_), .. }, rest @ ..]) => {
                objects.push(Object::Position(self.position(sum)?));
                self.push_objects(rest, &mut objects)?;
            }
            // The first member that decides ends the comprehension.
            (
                name @ ("all" | "any"),
                [Expr { kind: Kind::Comprehension { item, clauses }, .. }],
            ) => {
                let decisive = name == "any";
                let is_decided =
                    self.each(clauses, &mut |scope| Ok(scope.truth(item)? == decisive))?;
                return Ok(Object::Truth(is_decided == decisive));
            }
            (_, [Expr { kind: Kind::Name(rules), span }, ..])
                if self.environment.get(rules).is_none()
                    && function.takes_rules()
                    && rules.parse::<HeapRules>().is_ok() =>
            {
                let help = format!("write `{}(\"{rules}\", 10)`", function.name());
                return Err(Error::at(span.clone(), "rules go in quotes").with_help(help));
            }
            _ => self.push_objects(exprs, &mut objects)?,
        }
        self.run(function, exprs, objects)
    }

    /// Runs a built-in function, whose arguments have been counted.
    pub(super) fn run(
        &mut self,
        function: &Function,
        exprs: &[Expr],
        objects: Objects,
    ) -> Result<Object, Error> {
        let Self { source, engine, environment, .. } = self;
        environment.depends_on_form |= function.depends_on_form();
        let result =
            (function.run)(&mut Call { function, engine, environment, source, exprs, objects })?;
        Ok(result.normalised(&engine.store))
    }

    /// The result of any function, which is remembered if the function is the user's.
    pub(super) fn apply(&mut self, function: &Object, arguments: Objects) -> Result<Object, Error> {
        let definition = match function {
            Object::Function(definition) => definition,
            Object::BuiltIn(function) => {
                function.check_count(arguments.len())?;
                return self.run(function, &[], arguments);
            }
            other => return Err(other.is_not("a function")),
        };
        match self.environment.memo.of(definition).get(&arguments) {
            Some(Some(result)) => Ok(result.clone()),
            Some(None) => Err(self.needs_itself(definition, &arguments)),
            None => deeper(|| self.compute(definition, arguments)),
        }
    }

    #[inline(never)]
    fn compute(
        &mut self,
        definition: &Arc<FunctionDefinition>,
        arguments: Objects,
    ) -> Result<Object, Error> {
        let results = self.environment.memo.of(definition);
        self.engine.store.limits().remember(results, arguments.clone(), None)?;
        let result = self.body(definition, &arguments);
        let results = self.environment.memo.of(definition);
        match &result {
            Ok(result) => results.insert(arguments, Some(result.clone())),
            Err(_) => results.remove(&arguments),
        };
        result
    }

    /// Evaluates a function's body, and remembers nothing of this call.
    pub(super) fn body(
        &mut self,
        definition: &FunctionDefinition,
        arguments: &[Object],
    ) -> Result<Object, Error> {
        if arguments.len() != definition.parameters.len() {
            return Err(not_as_defined(definition, arguments.len()));
        }
        let is_elsewhere = !Arc::ptr_eq(&self.source, &definition.source);
        let source = is_elsewhere.then(|| replace(&mut self.source, definition.source.clone()));
        let base = replace(&mut self.base, self.locals.len());
        let was_in_function = replace(&mut self.is_in_function, true);
        self.locals.extend_from_slice(arguments);
        let result = self.object(&definition.body);
        self.locals.truncate(self.base);
        (self.base, self.is_in_function) = (base, was_in_function);
        if let Some(source) = source {
            self.source = source;
        }
        result.map_err(|error| {
            if self.base > DEEP_RECURSION && error.stop().is_some() && error.help().is_none() {
                return error.with_help(format!(
                    "`{}` has called itself very deep: does it have a case that ends?",
                    definition.name
                ));
            }
            error.out_of(&definition.source, || self.spell_call(definition, arguments))
        })
    }

    /// A call with its arguments, as far as they are short.
    pub(super) fn spell_call(
        &mut self,
        definition: &FunctionDefinition,
        arguments: &[Object],
    ) -> String {
        let texts = Vec::from_iter(arguments.iter().map(|argument| argument.brief(self.engine)));
        format!("`{}({})`", definition.name, texts.join(", "))
    }

    #[cold]
    fn needs_itself(&mut self, definition: &FunctionDefinition, arguments: &[Object]) -> Error {
        Error::new(format!("{} needs its own result", self.spell_call(definition, arguments)))
            .with_help("give it a case that ends, with `if`; for a game with cycles, use `impartial_game` or `partizan_game`")
    }
}

#[cold]
fn not_as_defined(
    FunctionDefinition { name, parameters, .. }: &FunctionDefinition,
    count: usize,
) -> Error {
    wrong_count(name, count)
        .with_help(format!("it is defined as `{name}({})`", parameters.join(", ")))
}
