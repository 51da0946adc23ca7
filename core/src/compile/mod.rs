//! The compiler: from stored clauses to instructions, when a predicate is first called.
//!
//! `lower` reads a clause into the tree of `ir`; `switch` makes the code that chooses among clauses;
//! `clause`, `terms` and `conditions` make the code of one clause, with `registers` saying where each
//! variable is; `assembler` fuses instructions and resolves jumps.
//!
//! These passes recurse, so `lower` refuses a clause beyond a fixed size and depth. Such a clause, which
//! only a program would write, is interpreted.

mod assembler;
mod clause;
mod conditions;
mod inline;
mod ir;
mod lower;
mod profile;
mod registers;
mod switch;
mod terms;

pub(crate) use lower::{Use, called_argument};

use std::rc::Rc;

use crate::machine::{Address, Machine};
use crate::program::{Clause, Compiled, Form, Kind, MAX_COMPILED_CLAUSES, PredicateId};
use crate::term::Atom;
use assembler::Assembler;

impl Machine {
    pub(crate) fn compile_predicate(&mut self, id: PredicateId) {
        let clauses = &self.program[id].clauses;
        let lowered: Option<Vec<_>> = (clauses.len() <= MAX_COMPILED_CLAUSES)
            .then(|| clauses.to_vec())
            .and_then(|clauses| {
                clauses
                    .iter()
                    .map(|clause| lower::clause(self, id, clause))
                    .collect()
            });
        let Some(lowered) = lowered else {
            self.program[id].form = Form::Table;
            return;
        };
        let code = self.assemble(id, &lowered);
        self.program.install_code(id, code);
    }

    /// What code in `module` is to call for `meant`. A program may assert its own `last/2` while a
    /// clause that calls it is running, so an autoloaded predicate is called under the module's own
    /// name, which borrows the library's code until it is defined.
    fn late_bound(&mut self, module: Atom, meant: PredicateId) -> PredicateId {
        let (home, functor) = (self.program[meant].module, self.program[meant].functor);
        let is_autoloaded = home != Atom::SYSTEM
            && self.program.is_library(home)
            && self.program.visible(module, functor).is_none();
        if !is_autoloaded
            || self.program.is_library(module)
            || self.program[meant].properties.kind != Kind::Static
        {
            return meant;
        }
        if let Form::Undecided = self.program[meant].form {
            self.compile_predicate(meant);
        }
        let Form::Compiled(code) = &self.program[meant].form else {
            return meant;
        };
        let (code, own) = (Rc::clone(code), self.program.own(module, functor));
        self.program.install_code(own, code);
        own
    }

    /// The code of a rule that is run on its own; `None` if it is to be interpreted.
    #[inline]
    pub(crate) fn compiled_clause(&mut self, id: PredicateId, clause: &Clause) -> Option<Address> {
        let rule = clause.rule.as_ref()?;
        match &*rule.compiled.borrow() {
            Compiled::Code(code) => return Some(code.start()),
            Compiled::TooLarge => return None,
            Compiled::NotYet => {}
        }
        let code = lower::clause(self, id, clause).map(|lowered| self.assemble(id, &[lowered]));
        let start = code.as_ref().map(|code| code.start());
        rule.compiled
            .replace(code.map_or(Compiled::TooLarge, Compiled::Code));
        start
    }

    fn assemble(&mut self, owner: PredicateId, clauses: &[ir::Clause]) -> Rc<crate::machine::Code> {
        let mut assembler = Assembler::new();
        switch::choose_among(
            &mut assembler,
            clauses,
            |assembler, clause, has_alternatives| {
                clause::generate(assembler, &mut self.code, clause, has_alternatives)
            },
        );
        self.code.add(assembler.finish(owner))
    }
}
