//! Lists: how they are held, and ranges, indices and comprehensions.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, RangeInclusive};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use upstar_base::{Stop, deeper, grouped, hash};
use upstar_value::Store;

use super::Error;
use super::environment::Objects;
use super::evaluate::{Scope, at};
use super::object::Object;
use super::syntax::MAX_DEPTH;
use super::syntax::tree::{Clause, Expr, Kind};

/// A list of objects, which never changes. Its values are [normalised](Object::normalised).
///
/// It is at most [`MAX_DEPTH`] lists deep, so recursion over it needs no care for the stack.
pub(super) struct List {
    items: Objects,
    depth: u16,
    /// How many items it would have if it were flattened. Lists may share lists, so this may be huge.
    size: u32,
    /// The hash of the items, or 0 until that is needed.
    hash: AtomicU64,
}

impl Object {
    pub(super) fn list(mut items: Objects, store: &Store) -> Result<Self, Error> {
        let (mut depth, mut size) = (1, items.len() as u64);
        for item in items.iter_mut() {
            match item {
                Self::List(inner) => {
                    (depth, size) = (depth.max(inner.depth + 1), size + u64::from(inner.size))
                }
                &mut Self::Value(value) => *item = Self::Value(value).normalised(store),
                _ => {}
            }
        }
        if usize::from(depth) > MAX_DEPTH {
            return Err(Error::new(format!("these lists are nested more than {MAX_DEPTH} deep"))
                .with_help("join lists with `+`"));
        }
        let size = size.try_into().map_err(|_| Stop::TooLarge)?;
        Ok(Self::List(List { items, depth, size, hash: 0.into() }.into()))
    }

    /// Visits the object itself or, if it is a list, all in it at any depth that are no lists.
    pub(super) fn each_leaf(
        &self,
        visit: &mut dyn FnMut(&Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        match self {
            Self::List(list) => list.iter().try_for_each(|item| item.each_leaf(visit)),
            _ => visit(self),
        }
    }

    /// The members of a list, or the letters of a text.
    fn members(&self) -> Result<Objects, Error> {
        match self {
            Self::List(list) => Ok(list.iter().cloned().collect()),
            Self::Text(text) => {
                Ok(text.chars().map(|letter| Self::Text(letter.to_string().into())).collect())
            }
            _ => Err(self.is_not("a list")),
        }
    }
}

impl List {
    /// The list with each item replaced by one of the same depth and size.
    pub(super) fn map(
        &self,
        change: impl FnMut(&Object) -> Result<Object, Stop>,
    ) -> Result<Self, Stop> {
        let items = self.iter().map(change).collect::<Result<_, _>>()?;
        Ok(Self { items, depth: self.depth, size: self.size, hash: 0.into() })
    }
}

impl Deref for List {
    type Target = [Object];

    #[inline]
    fn deref(&self) -> &[Object] {
        &self.items
    }
}

impl PartialEq for List {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.items == other.items
    }
}

impl Hash for List {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        if self.hash.load(Relaxed) == 0 {
            self.hash.store(hash(&self.items) | 1, Relaxed);
        }
        state.write_u64(self.hash.load(Relaxed));
    }
}

impl Scope<'_> {
    fn bounds(&mut self, ends: &[Expr; 2]) -> Result<RangeInclusive<i64>, Error> {
        let mut end = |expr: &Expr| self.object(expr)?.small_integer(self.engine).map_err(at(expr));
        Ok(end(&ends[0])?..=end(&ends[1])?)
    }

    pub(super) fn range(&mut self, ends: &[Expr; 2]) -> Result<Object, Error> {
        let (numbers, mut items) = (self.bounds(ends)?, Vec::new());
        self.engine.store.limits().reserve(&mut items, numbers.size_hint().0)?;
        for number in numbers {
            self.engine.store.step()?;
            items.push(Object::Integer(number));
        }
        Object::list(items.into(), &self.engine.store)
    }

    /// `xs[2]`, or `xs[2..4]` for a list of several members or a part of a text.
    pub(super) fn index(&mut self, [whole_expr, index_expr]: &[Expr; 2]) -> Result<Object, Error> {
        let (whole, index) = (self.object(whole_expr)?, self.object(index_expr)?);
        let letters = match &whole {
            Object::List(_) => Objects::new(),
            _ => whole.members().map_err(at(whole_expr))?,
        };
        let members: &[Object] = if let Object::List(list) = &whole { list } else { &letters };
        self.engine.store.spend(letters.len() as u64)?;
        let mut member = |index: &Object| {
            let number = index.small_integer(self.engine)?;
            let member =
                usize::try_from(number).ok().and_then(|number| members.get(number.checked_sub(1)?));
            member.cloned().ok_or_else(|| no_member(&whole, number, members.len()))
        };
        let Object::List(indices) = &index else { return member(&index).map_err(at(index_expr)) };
        let chosen =
            indices.iter().map(member).collect::<Result<Objects, _>>().map_err(at(index_expr))?;
        match whole {
            Object::List(_) => Object::list(chosen, &self.engine.store),
            _ => Ok(Object::Text(
                String::from_iter(chosen.iter().filter_map(Object::as_text)).into(),
            )),
        }
    }

    pub(super) fn comprehension(
        &mut self,
        item: &Expr,
        clauses: &[Clause],
    ) -> Result<Object, Error> {
        let mut items = Vec::new();
        self.each(clauses, &mut |scope| {
            let item = scope.object(item)?;
            if items.len() == items.capacity() {
                let more = items.len().max(4);
                scope.engine.store.limits().reserve(&mut items, more)?;
            }
            items.push(item);
            Ok(false)
        })?;
        Object::list(items.into(), &self.engine.store)
    }

    /// Calls `visit` with the parameters set in each way that the clauses allow, until it returns true.
    pub(super) fn each(
        &mut self,
        mut clauses: &[Clause],
        visit: &mut dyn FnMut(&mut Self) -> Result<bool, Error>,
    ) -> Result<bool, Error> {
        let source = loop {
            match clauses.split_off_first() {
                None => return visit(self),
                Some(Clause::If(condition)) if self.truth(condition)? => {}
                Some(Clause::If(_)) => return Ok(false),
                Some(Clause::For(_, source)) => break source,
            }
        };
        let mut with = |scope: &mut Self, member: Object| {
            scope.engine.store.step()?;
            scope.locals.push(member);
            let result = scope.each(clauses, visit);
            scope.locals.pop();
            result
        };
        let mut until_done = |scope: &mut Self, members: &mut dyn Iterator<Item = Object>| {
            deeper(|| {
                members
                    .map(|member| with(scope, member))
                    .find(|result| *result != Ok(false))
                    .unwrap_or(Ok(false))
            })
        };
        // A range is never held, so it may be long where an early member decides.
        if let Kind::Range(ends) = &source.kind {
            let numbers = self.bounds(ends)?;
            return until_done(self, &mut numbers.map(Object::Integer));
        }
        match self.object(source)? {
            Object::List(list) => until_done(self, &mut list.iter().cloned()),
            other => until_done(self, &mut other.members().map_err(at(source))?.into_iter()),
        }
    }

    /// Joins lists, or texts.
    pub(super) fn join(&mut self, parts: &[Object]) -> Result<Object, Error> {
        let (store, mut items, mut text) = (&mut self.engine.store, Vec::new(), String::new());
        for part in parts {
            match (part, &parts[0]) {
                (Object::List(list), Object::List(_)) => {
                    store.spend(list.len() as u64 / 8)?;
                    store.limits().reserve(&mut items, list.len())?;
                    items.extend_from_slice(list);
                }
                (Object::Text(more), Object::Text(_)) => {
                    store.limits().afford((text.len() + more.len()) as u64)?;
                    text += more;
                }
                (_, first) => {
                    let error =
                        Error::new(format!("{} cannot be added to {}", part.kind(), first.kind()));
                    return Err(error.with_help(
                        "`+` adds games, and joins two lists or two texts, as in `xs + [x]`",
                    ));
                }
            }
        }
        if let Object::Text(_) = parts[0] {
            Ok(Object::Text(text.into()))
        } else {
            Object::list(items.into(), store)
        }
    }
}

#[cold]
fn no_member(whole: &Object, number: i64, count: usize) -> Error {
    let (kind, member) =
        if let Object::List(_) = whole { ("list", "member") } else { ("text", "letter") };
    Error::new(format!("the {kind} has no {member} {number}")).with_help(format!(
        "{member}s are counted from 1, and this {kind} has {}",
        grouped(count as u64)
    ))
}
