//! The context module: the module in which a transparent predicate works on its caller's behalf.
//!
//! A call to a transparent predicate leaves the module in a root, and the clause reads it first of
//! all. So other predicates carry no context, and pay nothing for it.

use super::{Hooks, Machine, RootId};
use crate::bytecode::{Address, MAX_PREDICATE_ARITY};
use crate::exception::{Outcome, mismatch, representation_error};
use crate::program::{Control, PredicateId, control, strip_module};
use crate::term::{Atom, Cell};

impl<S: Hooks> Machine<S> {
    /// The module from which a transparent predicate was last called, or `[]` if none was.
    pub(crate) fn context_module(&self) -> Cell {
        self.root(RootId::CONTEXT)
    }

    #[cold]
    pub(super) fn set_context_module(&mut self, module: Cell) {
        if self.context_module() != module {
            self.set_root(RootId::CONTEXT, module);
        }
    }

    /// Does `@/2`: the goal is looked up in its own module, and works in the module `context`.
    pub(crate) fn call_in_context(&mut self, goal: Cell, context: Atom) -> Outcome<Address> {
        let (module, goal) = strip_module(&self.heap, Atom::USER, goal);
        let functor = (self.heap.functor(goal)).ok_or_else(|| mismatch("callable", goal))?;
        if control(&self.heap, goal).is_some() {
            let body = self.heap.body(goal)?;
            let body = self.body_in_context(body, module, context.into());
            return self.interpret(body, module, self.choices.len());
        }
        if matches!(functor.name(), Atom::CALL | Atom::COLON) {
            self.registers[0] = goal;
            return self.call_goal(context, 0);
        }
        if functor.arity() > MAX_PREDICATE_ARITY {
            return Err(representation_error("max_procedure_arity"));
        }
        let predicate = self.resolve(module, functor);
        self.registers[..functor.arity()].copy_from_slice(self.heap.arguments(goal));
        self.qualify_arguments(predicate, context);
        self.execute(predicate)
    }

    /// The body that an interpreter must run for a clause of a predicate which has just been called.
    pub(crate) fn body_as_called(&mut self, predicate: PredicateId, body: Cell) -> Cell {
        let predicate = &self.program[predicate];
        if !predicate.properties.takes_context() {
            return body;
        }
        self.body_in_context(body, predicate.module, self.context_module())
    }

    /// A copy of a checked body in which each goal that depends on its context is under `@/2`.
    fn body_in_context(&mut self, body: Cell, module: Atom, context: Cell) -> Cell {
        let root = self.heap.len();
        self.heap.cells.push(body);
        let mut places = vec![root];
        while let Some(place) = places.pop() {
            let goal = self.heap.deref(self.heap.cells[place]);
            match (control(&self.heap, goal), self.heap.functor(goal)) {
                (Some(Control::In(..)), _) | (_, None) => {}
                (Some(_), _) => places.extend(self.heap.copy_layer_at(place)),
                (None, Some(functor)) => {
                    let callee = self.resolve(module, functor);
                    if self.program[callee].depends_on_context() {
                        self.heap.cells[place] = self.heap.compound(Atom::AT, &[goal, context]);
                    }
                }
            }
        }
        self.heap.cells[root]
    }
}
