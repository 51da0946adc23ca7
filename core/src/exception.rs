//! Exceptions on their way from a built-in to the machine, which makes terms of them.

use crate::outcome::Interruption;
use crate::term::{Cell, Number};

pub(crate) type Outcome<T = bool> = Result<T, Exception>;

/// An exception on its way to the machine. It is boxed, so that an [`Outcome`] comes back in
/// registers.
#[derive(Debug)]
pub(crate) struct Exception(pub(crate) Box<Cause>);

#[derive(Debug)]
pub(crate) enum Cause {
    /// A term, thrown as it is.
    Ball(Cell),
    /// The term `error(Name(Parts...), context(Raiser, Detail))`.
    Error {
        name: &'static str,
        parts: Vec<Part>,
        raiser: Option<Raiser>,
        detail: Option<String>,
    },
    Halt(i32),
    Interrupted(Interruption),
}

/// What the context of an error names.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Raiser {
    /// A built-in, by its functor.
    Builtin(Cell),
    /// An arithmetic function, by its name and arity.
    Function(&'static str, usize),
}

/// An argument of an error term, described so that raising needs no access to the heap.
#[derive(Debug)]
pub(crate) enum Part {
    Name(&'static str),
    Text(String),
    Term(Cell),
    Number(Number),
    /// A functor, to be given as `Name/Arity`.
    Indicator(Cell),
}

impl From<Cell> for Part {
    fn from(term: Cell) -> Part {
        Part::Term(term)
    }
}

impl From<Number> for Part {
    fn from(number: Number) -> Part {
        Part::Number(number)
    }
}

impl From<Cause> for Exception {
    #[cold]
    fn from(cause: Cause) -> Exception {
        Exception(Box::new(cause))
    }
}

impl Exception {
    /// Names the built-in that raised an error, by its functor.
    pub(crate) fn within(self, functor: Cell) -> Exception {
        self.raised_by(Raiser::Builtin(functor))
    }

    /// Names what raised an error, unless that is known already: the first raiser to be named is
    /// the innermost.
    pub(crate) fn raised_by(mut self, raiser: Raiser) -> Exception {
        if let Cause::Error { raiser: own, .. } = &mut *self.0 {
            own.get_or_insert(raiser);
        }
        self
    }

    /// Whether the run has used up its memory or its time.
    pub(crate) fn is_exhaustion(&self) -> bool {
        match &*self.0 {
            Cause::Error {
                name: "resource_error",
                parts,
                ..
            } => matches!(parts[..], [Part::Name("memory")]),
            cause => matches!(cause, Cause::Interrupted(Interruption::Timeout)),
        }
    }

    pub(crate) fn is_instantiation(&self) -> bool {
        matches!(
            *self.0,
            Cause::Error {
                name: "instantiation_error",
                ..
            }
        )
    }

    /// The argument of an `evaluation_error`.
    pub(crate) fn evaluation_fault(&self) -> Option<&'static str> {
        match &*self.0 {
            Cause::Error {
                name: "evaluation_error",
                parts,
                ..
            } if let [Part::Name(fault)] = parts[..] => Some(fault),
            _ => None,
        }
    }

    /// Adds a reason in plain words to an error.
    pub(crate) fn because(mut self, reason: impl Into<String>) -> Exception {
        if let Cause::Error { detail, .. } = &mut *self.0 {
            *detail = Some(reason.into());
        }
        self
    }
}

#[cold]
pub(crate) fn error<const N: usize>(name: &'static str, parts: [Part; N]) -> Exception {
    Cause::Error {
        name,
        parts: parts.into(),
        raiser: None,
        detail: None,
    }
    .into()
}

#[cold]
pub(crate) fn instantiation_error() -> Exception {
    error("instantiation_error", [])
}

#[cold]
pub(crate) fn type_error(expected: &'static str, culprit: impl Into<Part>) -> Exception {
    error("type_error", [Part::Name(expected), culprit.into()])
}

/// The error for a dereferenced term that is not of the expected type: an instantiation error if it
/// is unbound, and else a type error.
#[cold]
pub(crate) fn mismatch(expected: &'static str, culprit: Cell) -> Exception {
    if culprit.is_variable() {
        instantiation_error()
    } else {
        type_error(expected, culprit)
    }
}

#[cold]
pub(crate) fn domain_error(domain: &'static str, culprit: impl Into<Part>) -> Exception {
    error("domain_error", [Part::Name(domain), culprit.into()])
}

#[cold]
pub(crate) fn existence_error(kind: &'static str, culprit: impl Into<Part>) -> Exception {
    error("existence_error", [Part::Name(kind), culprit.into()])
}

#[cold]
pub(crate) fn permission_error(
    action: &'static str,
    kind: &'static str,
    culprit: impl Into<Part>,
) -> Exception {
    error(
        "permission_error",
        [Part::Name(action), Part::Name(kind), culprit.into()],
    )
}

#[cold]
pub(crate) fn representation_error(limit: &'static str) -> Exception {
    error("representation_error", [Part::Name(limit)])
}

#[cold]
pub(crate) fn evaluation_error(what: &'static str) -> Exception {
    error("evaluation_error", [Part::Name(what)])
}

#[cold]
pub(crate) fn syntax_error(what: impl Into<String>) -> Exception {
    error("syntax_error", [Part::Text(what.into())])
}

#[cold]
pub(crate) fn out_of_memory() -> Exception {
    error("resource_error", [Part::Name("memory")])
}

/// The memory error for a single `thing` that is refused before it is made. Its message does not
/// blame a recursion.
#[cold]
pub(crate) fn too_large(thing: &str) -> Exception {
    out_of_memory().because(format!("{thing} is too large for the memory limit"))
}
