//! Terms of which some parts may be unknown.

use resolvent_core::rules::{SyntaxTerm, Term};
use rustc_hash::FxHashMap;

/// The largest [`Value::size`] that is kept. A clause can double a value with each goal.
const MAX_SIZE: usize = 4096;
const MAX_DEPTH: usize = 16;

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    /// A variable that is unbound, or whose value only a run could tell.
    Unknown,
    /// An atom, a string or an integer.
    Text(String),
    List(Vec<Value>),
    Compound(String, Vec<Value>),
}

/// The known values of a clause's variables.
#[derive(Clone, Default)]
pub(super) struct Bindings(FxHashMap<Box<str>, Value>);

impl Value {
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn functor(&self) -> Option<(&str, &[Value])> {
        match self {
            Self::Text(name) => Some((name, &[])),
            Self::Compound(name, arguments) => Some((name, arguments)),
            _ => None,
        }
    }

    /// The path that `'a/b'` or `a/b` spells.
    pub fn path(&self) -> Option<String> {
        match self.functor()? {
            (name, []) => Some(name.to_owned()),
            ("/", [folder, name]) => Some(format!("{}/{}", folder.path()?, name.path()?)),
            _ => None,
        }
    }

    /// The module prefix, if there is a known one, and the term after it.
    pub fn unqualified(&self) -> (Option<&str>, &Value) {
        match self.functor() {
            Some((":", [module, term])) => (module.text(), term),
            _ => (None, self),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Unknown => 1,
            Self::Text(text) => 1 + text.len(),
            Self::List(parts) | Self::Compound(_, parts) => {
                MAX_DEPTH + parts.iter().map(Self::size).sum::<usize>()
            }
        }
    }
}

impl Bindings {
    pub fn value(&self, term: SyntaxTerm<'_>) -> Value {
        self.value_within(term, MAX_DEPTH)
    }

    fn value_within(&self, term: SyntaxTerm<'_>, depth: usize) -> Value {
        if let Some(name) = term.variable_name() {
            return self.0.get(name).cloned().unwrap_or(Value::Unknown);
        }
        let inner = |term| self.value_within(term, depth - 1);
        match (term.list_items(), term.text(), term.functor()) {
            _ if depth == 0 => Value::Unknown,
            (Some(items), ..) => Value::List(items.into_iter().map(inner).collect()),
            (_, Some(text), _) => Value::Text(text.into_owned()),
            (.., Some((name, arity))) if name != "." => {
                let arguments = (0..arity).map(|at| inner(term.argument(at)));
                Value::Compound(name.to_owned(), arguments.collect())
            }
            _ => Value::Unknown,
        }
    }

    /// Binds the variables of a term, and tells whether it may unify with the value.
    pub fn unify(&mut self, term: SyntaxTerm<'_>, value: &Value) -> bool {
        if let Some(name) = term.variable_name() {
            return match (self.0.get(name), value) {
                (Some(Value::Text(own)), Value::Text(text)) => own == text,
                (Some(Value::Text(_)), _) | (_, Value::Unknown) => true,
                _ => {
                    if name != "_" && value.size() <= MAX_SIZE {
                        self.0.insert(name.into(), value.clone());
                    }
                    true
                }
            };
        }
        match value {
            Value::Unknown => true,
            Value::Text(text) => term.text().is_some_and(|own| own == **text),
            Value::List(items) => {
                let (mut list, mut items) = (term, &items[..]);
                while let (Some([head, tail]), [first, rest @ ..]) = (list.matching("."), items) {
                    if !self.unify(head, first) {
                        return false;
                    }
                    (list, items) = (tail, rest);
                }
                match list.is_variable() {
                    true => self.unify(list, &Value::List(items.to_vec())),
                    false => list.atom() == Some("[]") && items.is_empty(),
                }
            }
            Value::Compound(name, arguments) => {
                let mut places = arguments.iter().enumerate();
                term.functor() == Some((name, arguments.len()))
                    && places.all(|(at, value)| self.unify(term.argument(at), value))
            }
        }
    }
}
