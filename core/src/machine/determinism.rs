//! The checks behind `det/1` and `$/1`. `library/system/determinism.pl` has the predicate that runs
//! the goal.

use super::{Hooks, Machine};
use crate::bytecode::Address;
use crate::exception::Outcome;
use crate::program::{PredicateId, strip_module};
use crate::term::{Atom, Cell};

impl<S: Hooks> Machine<S> {
    /// Calls the goal, which is also in the first register, and checks that it succeeds just once.
    pub(crate) fn call_det(&mut self, goal: Cell) -> Outcome<Address> {
        if self.is_checked_already() {
            return self.call_goal(Atom::USER, 0);
        }
        let plain = strip_module(&self.heap, Atom::USER, goal).1;
        self.call_checked(goal, plain, "goal")
    }

    /// Whether a choice point from this level on could still give an answer.
    pub(crate) fn has_choices_since(&self, level: usize) -> bool {
        let is_spent = |at| [Address::DISABLED, Address::CATCH].contains(&at);
        self.choices[level..]
            .iter()
            .any(|choice| !is_spent(choice.alternative))
    }

    /// Whether this is a last call within a check, with no choice point made since. That check then
    /// serves for this call too, so that a recursion runs in constant space.
    pub(super) fn is_checked_already(&self) -> bool {
        let is_in_check = |address| self.code.owner(address) == Some(self.determinism_check);
        is_in_check(self.continuation)
            && (self.choices.last()).is_some_and(|choice| is_in_check(choice.alternative))
    }

    /// Calls a predicate that is declared `det`, with its arguments in the registers.
    pub(super) fn enter_checked(&mut self, id: PredicateId) -> Outcome<Address> {
        let (module, functor) = (self.program[id].module, self.program[id].functor);
        let goal = self
            .heap
            .callable(functor.name(), &self.registers[..functor.arity()]);
        let goal = self.heap.compound(Atom::COLON, &[module.into(), goal]);
        let indicator = self.qualified_indicator(module, functor);
        self.call_checked(goal, indicator, "property")
    }

    fn call_checked(&mut self, goal: Cell, culprit: Cell, promise: &str) -> Outcome<Address> {
        let arguments = [goal, culprit, self.atom(promise)];
        self.registers[..3].copy_from_slice(&arguments);
        self.execute(self.determinism_check)
    }
}
