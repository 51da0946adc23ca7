//! What the compiler needs from whoever runs the code.

use crate::arithmetic::Function;
use crate::bytecode::{BuiltinId, CodeStore};
use crate::program::{PredicateId, Program};
use crate::term::{Atom, Atoms, Attributes, Cell, Heap};

/// The compiler works in the middle of a run, on the running program's own heap and atoms.
pub(crate) trait Context {
    fn heap(&self) -> &Heap;

    fn atoms(&self) -> &Atoms;

    fn program(&self) -> &Program;

    /// All that the compiler changes.
    fn stores(&mut self) -> Stores<'_>;

    fn options(&self) -> Options;

    /// The arithmetic function with this functor.
    fn function(&self, functor: Cell) -> Option<Function>;

    /// Whether the built-in leaves the registers alone and makes no choice point.
    fn is_simple(&self, builtin: BuiltinId) -> bool;

    /// The predicate that a goal calls, which may be an undefined one. This may load a library.
    fn resolve(&mut self, module: Atom, functor: Cell) -> PredicateId;

    /// Gives a predicate of a library the clauses that are still unread.
    fn read_clauses(&mut self, id: PredicateId);
}

pub(crate) struct Stores<'a> {
    pub(crate) heap: &'a mut Heap,
    pub(crate) atoms: &'a mut Atoms,
    pub(crate) program: &'a mut Program,
    pub(crate) code: &'a mut CodeStore,
}

/// The settings that affect the code of a clause.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    /// Whether unification consults the flag `occurs_check` as it runs.
    pub(crate) checks_occurs: bool,
    /// Whether clauses gain the goals that record a proof.
    pub(crate) records_proofs: bool,
}

impl dyn Context + '_ {
    pub(super) fn heap_mut(&mut self) -> &mut Heap {
        self.stores().heap
    }

    /// The name of a hidden predicate whose one clause has these arguments, and runs `body` in `module`.
    pub(super) fn hidden_predicate(&mut self, head: &[Cell], module: Atom, body: Cell) -> Atom {
        let Stores {
            heap,
            atoms,
            program,
            ..
        } = self.stores();
        let body = heap.compound(Atom::COLON, &[module.into(), body]);
        let terms = heap.store(&[head, &[body]].concat(), Attributes::Drop);
        program.hidden_predicate(atoms, head.len(), terms)
    }
}
