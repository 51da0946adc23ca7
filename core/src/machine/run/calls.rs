//! The instructions that make frames, call and return.

use super::prelude::*;
use crate::bytecode::{Instruction, MAX_PREDICATE_ARITY, Register, Transfer};
use crate::machine::throw::MarkedGoal;
use crate::program::PredicateId;
use crate::term::Atom;

routines! { cpu:
    Allocate { size, .. } => cpu.allocate_and_save(size, &[]);
    AllocateSave1 @ AllocateSave { size, ref saves, .. } => cpu.allocate_and_save(size, &saves[..1]);
    AllocateSave2 @ AllocateSave { size, ref saves, .. } => cpu.allocate_and_save(size, &saves[..2]);
    AllocateSave { size, ref saves, .. } => cpu.allocate_and_save(size, saves);
    Deallocate => {
        cpu.deallocate();
        cpu.step()
    };
    Call { ref predicate, .. } => {
        cpu.machine.continuation = cpu.counter.offset(1);
        cpu.execute(predicate)
    };
    Execute { ref predicate, .. } => cpu.execute(predicate);
    DeallocateExecute { ref predicate, .. } => {
        cpu.deallocate();
        cpu.execute(predicate)
    };
    CallGoal { extra, module, .. } => {
        cpu.machine.continuation = cpu.counter.offset(1);
        cpu.call_known_goal(module, extra)
    };
    ExecuteGoal { extra, module, .. } => cpu.call_known_goal(module, extra);
    Proceed => cpu.proceed();
    DeallocateProceed => {
        cpu.deallocate();
        cpu.proceed()
    };
    MarkGoal => {
        let (goal, continuation, frame) = (cpu.counter, cpu.machine.continuation, cpu.machine.frame);
        cpu.machine.marked_goal = MarkedGoal { goal, continuation, frame };
        cpu.step()
    };
    Poll => if cpu.must_interrupt() { cpu.interrupt() } else { cpu.step() };

    Enter { predicate, .. } => cpu.detour(|machine| machine.enter(predicate));
    Resume => cpu.detour(|machine| Ok(machine.resume()));
    Stop => cpu.divert(|machine| Ok(machine.counter));
}

side_routine! {
    fn call_any_goal(cpu) {
        let (Instruction::CallGoal { extra, module, .. } | Instruction::ExecuteGoal { extra, module }) =
            cpu.instruction(0).in_bytes()
        else {
            unreachable!("only these instructions come here")
        };
        cpu.detour(|machine| machine.call_goal_instruction(module, extra))
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    fn allocate_and_save(mut self, size: u16, saves: &[Transfer]) -> Exit {
        if !self.allocate(size) {
            return self.make_room();
        }
        self.save(saves);
        self.step()
    }

    /// Does `call/N` for a plain predicate that it has reached before.
    #[inline(always)]
    fn call_known_goal(mut self, mut module: Atom, extra: u16) -> Exit {
        let mut goal = self.value(0);
        if self.is_structure(goal, Cell::functor(Atom::COLON, 2))
            && let Some(own) = self.deref(self.field(goal, Tag::Structure, 1)).as_atom()
        {
            (module, goal) = (own, self.deref(self.field(goal, Tag::Structure, 2)));
        }
        let closure = match goal.as_atom() {
            Some(name) => Cell::functor(name, 0),
            None if goal.is(Tag::Structure) => self.field(goal, Tag::Structure, 0),
            None => return self.go(call_any_goal),
        };
        let arity = closure.arity() + usize::from(extra);
        if arity > MAX_PREDICATE_ARITY || self.must_interrupt() {
            return self.go(call_any_goal);
        }
        let functor = Cell::functor(closure.name(), arity);
        let Some(predicate) = self.machine.program.plain_callee(module, functor) else {
            return self.go(call_any_goal);
        };
        let given = closure.arity() as Register;
        if given == 0 {
            // No register behind the arguments is live, so the usual few are moved without a loop.
            (0..4).for_each(|to| self.set_alone(to, self.get(to + 1)));
            (4..extra).for_each(|to| self.set_alone(to, self.get(to + 1)));
        } else {
            if given > 1 {
                (0..extra)
                    .rev()
                    .for_each(|at| self.set_alone(at + given, self.get(at + 1)));
            }
            (0..given).for_each(|to| {
                self.set_alone(to, self.field(goal, Tag::Structure, u64::from(to) + 1))
            });
        }
        self.execute(&predicate)
    }

    #[inline(always)]
    fn execute(mut self, predicate: &PredicateId) -> Exit {
        self.machine.cut_level = self.machine.choices.len();
        self.machine.fuel -= 1;
        if self.machine.fuel < 0 || self.must_interrupt() {
            let predicate = *predicate;
            return self.divert(move |machine| machine.interrupt_call(predicate));
        }
        let entries = &self.machine.program.entries;
        // SAFETY: each predicate has an entry from the moment that it has a number.
        self.counter = unsafe { *entries.get_unchecked(predicate.0 as usize) };
        self.go_on()
    }

    #[inline(always)]
    pub(super) fn proceed(mut self) -> Exit {
        if self.must_interrupt() {
            return self.divert(Machine::handle_interrupt);
        }
        self.counter = self.machine.continuation;
        self.dispatch()
    }

    /// Makes the stacks longer, and restarts the instruction.
    #[inline(always)]
    pub(super) fn make_room(self) -> Exit {
        self.divert(Machine::lengthen_stacks)
    }
}

impl<S: Hooks> Machine<S> {
    fn lengthen_stacks(&mut self) -> crate::exception::Outcome<Address> {
        self.choices.reserve(1);
        self.reserve_stack(self.stack_top() + super::frames::STACK_MARGIN);
        Ok(self.counter)
    }
}
