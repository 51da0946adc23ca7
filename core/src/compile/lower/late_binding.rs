//! Calls to autoloaded meta-predicates, which a running program may yet define for itself.
//!
//! Their goal arguments are qualified, and may be lifted into hidden predicates. The program's own
//! predicate must get them as they were written.

use super::Lowering;
use crate::compile::ir::{Action, Callee, Goal, Guard, Term, Test};
use crate::machine::Types;
use crate::term::{Atom, Cell};

impl Lowering<'_> {
    /// `call` while the name still means the library's predicate, and else `call(Written)`.
    pub(super) fn unless_redefined(
        &mut self,
        call: Goal,
        written: Cell,
        module: Atom,
        out: &mut Vec<Goal>,
    ) -> Option<Goal> {
        let Action::Call {
            callee: Callee::Predicate(own),
            marked,
            ..
        } = call.action
        else {
            return Some(call);
        };
        let meant = self
            .machine
            .resolve(module, self.machine.program[own].functor);
        if meant == own
            || self.machine.program[meant]
                .properties
                .meta_arguments
                .is_empty()
        {
            return Some(call);
        }
        // The variables that only the written lambda has must still count as new for the next one.
        let numbers = self.numbers.clone();
        let arguments = vec![self.term(written)?];
        self.numbers = numbers;
        let callee = Callee::Goal(module);
        let second = vec![Goal::new(
            Action::Call {
                callee,
                arguments,
                marked,
            },
            call.site,
        )];

        let verdict = Term::Variable(self.new_variable());
        let own = Term::Constant(Cell::count(own.0 as usize));
        out.push(self.builtin("$borrows_code", vec![own, verdict.clone()])?);
        let guard = Guard::Test(Test::Type(Types(Types::ATOM), verdict));
        Some(Goal::new(
            Action::Branch {
                guard,
                first: vec![call],
                second,
            },
            None,
        ))
    }
}
