//! Adapts a term on the heap to the trait [`Term`], through which the module `rules` reads
//! directives for both the engine and the analysis.

use std::borrow::Cow;

use crate::exception::{Outcome, type_error};
use crate::rules::Term;
use crate::subsystems::Machine;
use crate::term::{Atom, Atoms, Cell, Heap, Shape};

/// A finite term on the heap.
#[derive(Clone, Copy)]
pub(crate) struct HeapTerm<'m> {
    heap: &'m Heap,
    atoms: &'m Atoms,
    cell: Cell,
}

impl Machine {
    /// Wraps a term for the functions of `rules`. A cyclic term is an error, because those
    /// functions would loop on it.
    pub(crate) fn finite_term(&self, term: Cell) -> Outcome<HeapTerm<'_>> {
        if !self.heap.cycle_entries(term).is_empty() {
            return Err(type_error("acyclic_term", term));
        }
        Ok(HeapTerm {
            heap: &self.heap,
            atoms: &self.atoms,
            cell: self.heap.deref(term),
        })
    }
}

impl HeapTerm<'_> {
    /// The dereferenced cell of the term.
    pub(crate) fn cell(self) -> Cell {
        self.cell
    }

    /// The module that a `Module:` prefix names, or `default` if there is no prefix.
    pub(crate) fn module_or(prefix: Option<Self>, default: Atom) -> Atom {
        prefix.and_then(|it| it.cell.as_atom()).unwrap_or(default)
    }
}

impl<'m> Term<'m> for HeapTerm<'m> {
    fn functor(self) -> Option<(&'m str, usize)> {
        let functor = self.heap.functor(self.cell)?;
        Some((self.atoms.text(functor.name()), functor.arity()))
    }

    fn argument(self, index: usize) -> Self {
        let cell = self.heap.deref(self.heap.arguments(self.cell)[index]);
        Self { cell, ..self }
    }

    fn natural(self) -> Option<usize> {
        match self.heap.shape(self.cell) {
            Shape::Integer(value) => value.try_into().ok(),
            _ => None,
        }
    }

    fn text(self) -> Option<Cow<'m, str>> {
        match self.heap.shape(self.cell) {
            Shape::String(text) => Some(text.into()),
            Shape::Integer(value) => Some(value.to_string().into()),
            _ => self.atom().map(Cow::Borrowed),
        }
    }

    fn atom(self) -> Option<&'m str> {
        self.cell.as_atom().map(|name| self.atoms.text(name))
    }
}
