//! Calls to autoloaded meta-predicates, which a running program may yet define for itself.
//!
//! Their goal arguments are qualified, and may be lifted into hidden predicates. The program's own
//! predicate must get them as they were written.

use std::rc::Rc;

use super::Lowering;
use crate::bytecode::Types;
use crate::compile::compile_predicate;
use crate::compile::ir::{Action, Callee, Goal, Guard, Term, Test};
use crate::program::{Form, Kind, PredicateId};
use crate::term::{Atom, Cell};

impl Lowering<'_> {
    /// The predicate that code in `module` calls in order to reach `meant`. A program may assert
    /// its own `last/2` while a clause that calls it is running, so an autoloaded predicate is
    /// called under the module's own name, which borrows the library's code until it is defined.
    pub(super) fn late_bound(&mut self, module: Atom, meant: PredicateId) -> PredicateId {
        let program = self.context.program();
        let (home, functor) = (program[meant].module, program[meant].functor);
        let is_autoloaded = home != Atom::SYSTEM
            && program.is_library(home)
            && program.visible(module, functor).is_none();
        if !is_autoloaded
            || program.is_library(module)
            || program[meant].properties.kind != Kind::Static
        {
            return meant;
        }
        if let Form::Undecided = program[meant].form {
            compile_predicate(self.context, meant);
        }
        let program = self.context.stores().program;
        let Form::Compiled(code) = &program[meant].form else {
            return meant;
        };
        let (code, own) = (Rc::clone(code), program.own(module, functor));
        program.install_code(own, code);
        own
    }

    /// A goal that runs `call` while the name still means the library's predicate, and otherwise
    /// calls the goal as it was `written`.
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
        let functor = self.context.program()[own].functor;
        let meant = self.context.resolve(module, functor);
        if meant == own
            || self.context.program()[meant]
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
