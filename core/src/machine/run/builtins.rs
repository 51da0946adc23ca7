//! The instructions that run built-ins, and those that do the usual cases of the commonest ones themselves.

use std::cmp::Ordering;

use super::prelude::*;
use crate::bytecode::{BuiltinId, Instruction, Register};
use crate::exception::{Exception, Outcome};
use crate::machine::{Run, Truth};
use crate::term::Atom;

/// The most arguments of a term that `TryFunctor` makes, which keeps it within the heap's margin.
const MAX_MADE_ARITY: i64 = 32;

routines! { cpu:
    Builtin1 @ Builtin { builtin, ref arguments, .. } => cpu.run_builtin(builtin, &arguments[..1]);
    Builtin2 @ Builtin { builtin, ref arguments, .. } => cpu.run_builtin(builtin, &arguments[..2]);
    Builtin3 @ Builtin { builtin, ref arguments, .. } => cpu.run_builtin(builtin, &arguments[..3]);
    Builtin { builtin, ref arguments, .. } => cpu.run_builtin(builtin, arguments);
    EnterBuiltin { builtin, .. } => cpu.detour(|machine| machine.enter_builtin(builtin));

    TryArg { position, term, argument, .. } => {
        let Some(found) = cpu.argument(position, term) else {
            return cpu.step_one();
        };
        let argument = cpu.get(argument);
        cpu.unify_and_step(found, argument)
    };
    PutArg { ref to, position, term, .. } => {
        let found = cpu.argument(position, term);
        cpu.put_result(*to, found)
    };
    TryCompare { order, left, right, .. } => {
        let (Some(own), given) = (cpu.order(left, right), cpu.value(order)) else {
            return cpu.step_one();
        };
        if !given.is_variable() {
            return cpu.step_one();
        }
        cpu.bind(given, own);
        cpu.step()
    };
    PutOrder { ref to, left, right, .. } => {
        let order = cpu.order(left, right);
        cpu.put_result(*to, order)
    };
    TryFunctor { term, name, arity, .. } => {
        let (term, name, arity) = (cpu.value(term), cpu.value(name), cpu.value(arity));
        if cpu.must_interrupt() {
            return cpu.step_one();
        }
        if term.is(Tag::Structure) {
            let functor = cpu.field(term, Tag::Structure, 0);
            let (own_name, own_arity) = (Cell::atom(functor.name()), Cell::count(functor.arity()));
            if (arity == own_arity || arity.is_variable() && arity != name) && (name == own_name || name.is_variable()) {
                if arity != own_arity {
                    cpu.bind(arity, own_arity);
                }
                return cpu.unify_constant_and_step(name, own_name);
            }
        } else if term.is_variable()
            && let (Some(name), Some(arity @ 1..=MAX_MADE_ARITY)) = (name.as_atom(), arity.as_integer())
            && name != Atom::DOT
            && name != Atom::SWI_CONS
        {
            cpu.bind(term, cpu.next(Tag::Structure));
            cpu.push(Cell::functor(name, arity as usize));
            cpu.push_variables(arity as u16);
            return cpu.step();
        }
        cpu.step_one()
    };
}

impl<S: Hooks> Cpu<'_, S> {
    /// Ends the chain after a built-in that needs more than a step or a failure.
    #[inline(always)]
    fn leave_builtin(self, truth: Truth) -> Exit {
        self.divert(move |machine| machine.finish_builtin(Ok(truth)))
    }

    #[inline(always)]
    fn raise_in_builtin(self, error: Exception) -> Exit {
        self.divert(move |machine| machine.finish_builtin(Err(error)))
    }
}

impl<S: Hooks> Machine<S> {
    fn finish_builtin(&mut self, result: Outcome<Truth>) -> Outcome<Address> {
        // SAFETY: the counter is a valid `Address`.
        let Instruction::Builtin { builtin, .. } = unsafe { *self.counter.0 }.in_bytes() else {
            unreachable!("only this instruction comes here")
        };
        self.after_builtin(builtin, result)
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    /// Runs a built-in with the values of the registers. The first stands in for any that are not given.
    #[inline(always)]
    fn run_builtin(mut self, builtin: BuiltinId, registers: &[Register]) -> Exit {
        if self.must_interrupt() {
            return self.interrupt();
        }
        self.publish();
        let first = self.value(registers[0]);
        let other = |at: usize| registers.get(at).map_or(first, |&it| self.value(it));
        let (second, third, fourth) = (other(1), other(2), other(3));
        // SAFETY: the compiler names only built-ins that the machine has, and in this instruction only simple ones.
        let run = match unsafe { self.machine.natives.get_unchecked(usize::from(builtin.0)) }.run {
            Run::Simple(run) => run,
            // SAFETY: as above.
            Run::Control(_) => unsafe { std::hint::unreachable_unchecked() },
        };
        let result = run(self.machine, first, second, third, fourth);
        debug_assert_eq!(self.counter, self.machine.counter);
        // Reading the counter again is cheaper than keeping it across the call.
        self.counter = self.machine.counter;
        // A goal that has been scheduled counts as a lack of room.
        let has_room = self.take_back();
        debug_assert!(!(has_room && self.machine.has_scheduled_goals()));
        // The result is taken apart at once. Otherwise it would be dropped after the last call, which could be no jump.
        let truth = match result {
            Ok(truth) => truth,
            Err(error) => return self.followed_by::<Dispatch>().raise_in_builtin(error),
        };
        if has_room && truth == Truth::True {
            self.step()
        } else if has_room && self.machine.refused_binding.is_none() {
            self.fail()
        } else {
            self.followed_by::<Dispatch>().leave_builtin(truth)
        }
    }

    /// The argument at a position of a structure. Goals that wait to be woken must run first.
    #[inline(always)]
    fn argument(&self, position: Register, term: Register) -> Option<Cell> {
        let (position, term) = (self.integer(position)?.value() as u64, self.value(term));
        let is_there = term.is(Tag::Structure)
            && position.wrapping_sub(1) < self.field(term, Tag::Structure, 0).arity() as u64;
        (is_there && !self.must_interrupt()).then(|| self.field(term, Tag::Structure, position))
    }

    /// The atom for the order of two small integers.
    #[inline(always)]
    fn order(&self, left: Register, right: Register) -> Option<Cell> {
        let (left, right) = self
            .integers(left, right)
            .filter(|_| !self.must_interrupt())?;
        Some(Cell::atom(match (left.0 as i64).cmp(&(right.0 as i64)) {
            Ordering::Less => Atom::LESS,
            Ordering::Equal => Atom::EQUAL,
            Ordering::Greater => Atom::GREATER,
        }))
    }

    /// Gives a new variable its value and skips the built-in, or makes the variable for that to bind.
    #[inline(always)]
    fn put_result(mut self, to: Register, result: Option<Cell>) -> Exit {
        let Some(result) = result else {
            self.new_variable(to);
            return self.step_one();
        };
        self.set(to, result);
        self.step()
    }
}
