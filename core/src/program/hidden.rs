//! Predicates that the compiler makes for itself, and that no program can name.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Clause, End, Kind, PredicateId, Program, Rule};
use crate::term::{Atom, Atoms, Cell, Stored};

/// The name of each hidden predicate by its arity and clause, so that compiling or loading a file
/// again makes no more of them.
pub(super) type Hidden = FxHashMap<(usize, Box<[Cell]>), Atom>;

impl Program {
    /// Whether the engine has made the predicate, or given it a name that programs do not know.
    pub(crate) fn is_hidden(&self, atoms: &Atoms, id: PredicateId) -> bool {
        self[id].properties.is_worker || atoms.is_private(self[id].functor.name())
    }

    /// The name of a predicate with one clause. `terms` are its `arity` arguments and then its body.
    pub(crate) fn hidden_predicate(
        &mut self,
        atoms: &mut Atoms,
        arity: usize,
        terms: Stored,
    ) -> Atom {
        let key = (arity, terms.cells().into());
        if let Some(&name) = self.hidden.get(&key) {
            return name;
        }
        let name = atoms.intern_system(&format!("$goal_{}", self.hidden.len()));
        self.hidden.insert(key, name);

        let was_permanent = self.make_changes_permanent(true);
        let id = self.own(Atom::SYSTEM, Cell::functor(name, arity));
        self.set_kind(id, Kind::Static);
        let clause = Clause::new(terms, Some(Rule::default()), None);
        self.add(id, Rc::new(clause), End::Back);
        self.make_changes_permanent(was_permanent);
        name
    }
}
