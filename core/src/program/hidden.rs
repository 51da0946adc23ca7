//! Predicates that the compiler makes for itself, and that no program can name.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Clause, End, Kind, PredicateId, Rule};
use crate::machine::Machine;
use crate::term::{Atom, Attributes, Cell};

/// The name of each by its clause, so that compiling or loading a file again makes no more of them.
pub(super) type Hidden = FxHashMap<(usize, Box<[Cell]>), Atom>;

impl Machine {
    /// Whether the engine has made the predicate, or given it a name that programs do not know.
    pub(crate) fn is_hidden(&self, id: PredicateId) -> bool {
        let predicate = &self.program[id];
        predicate.properties.is_worker || self.atoms.is_private(predicate.functor.name())
    }

    /// The name of a predicate whose one clause has these arguments, and runs `body` in `module`.
    pub(crate) fn hidden_predicate(&mut self, head: &[Cell], module: Atom, body: Cell) -> Atom {
        let body = self.heap.compound(Atom::COLON, &[module.into(), body]);
        let terms = self.heap.store(&[head, &[body]].concat(), Attributes::Drop);
        let key = (head.len(), terms.cells().into());
        if let Some(&name) = self.program.hidden.get(&key) {
            return name;
        }
        let name = format!("$goal_{}", self.program.hidden.len());
        let name = self.atoms.intern_ours(&name);
        self.program.hidden.insert(key, name);

        let resume_journal = self.program.suspend_journal();
        let functor = Cell::functor(name, head.len());
        let id = self.program.own(Atom::SYSTEM, functor);
        self.program.set_kind(id, Kind::Static);
        let clause = Clause::new(terms, Some(Rule::default()), None);
        self.program.add(id, Rc::new(clause), End::Back);
        resume_journal(&mut self.program);
        name
    }
}
