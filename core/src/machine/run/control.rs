//! The instructions that call, choose and cut.

use super::{Cpu, Exit, Hooks, Machine, Routine};
use crate::bytecode::{Address, Instruction, NO_KEY, Offset, Opcode, Register, first_case};
use crate::machine::throw::MarkedGoal;
use crate::program::PredicateId;
use crate::term::{Cell, Tag};

routines! { cpu:
    Jump { to } => cpu.jump(to);

    Allocate { size } => if cpu.allocate(size) { cpu.step() } else { cpu.make_room() };
    AllocateSave { size, ref saves } => {
        if !cpu.allocate(size) {
            return cpu.make_room();
        }
        cpu.save(saves);
        cpu.step()
    };
    Deallocate => {
        cpu.deallocate();
        cpu.step()
    };
    Call { predicate, .. } => {
        cpu.machine.continuation = cpu.counter.offset(1);
        cpu.execute(predicate)
    };
    Execute { predicate } => cpu.execute(predicate);
    DeallocateExecute { predicate } => {
        cpu.deallocate();
        cpu.execute(predicate)
    };
    CallGoal { extra, module, .. } => {
        cpu.machine.continuation = cpu.counter.offset(1);
        cpu.detour(|machine| machine.call_goal_instruction(module, extra))
    };
    ExecuteGoal { extra, module } => cpu.detour(|machine| machine.call_goal_instruction(module, extra));
    Proceed => cpu.proceed();
    DeallocateProceed => {
        cpu.deallocate();
        cpu.proceed()
    };
    Builtin { builtin, ref arguments, .. } => {
        if cpu.must_interrupt() {
            return cpu.interrupt();
        }
        let [first, second, third, fourth] = *arguments;
        let arguments = [cpu.value(first), cpu.value(second), cpu.value(third), cpu.value(fourth)];
        cpu.detour(|machine| machine.builtin_and_step(builtin, arguments))
    };
    MarkGoal => {
        let (goal, continuation, frame) = (cpu.counter, cpu.machine.continuation, cpu.machine.frame);
        cpu.machine.marked_goal = MarkedGoal { goal, continuation, frame };
        cpu.step()
    };
    Poll { .. } => if cpu.must_interrupt() { cpu.interrupt() } else { cpu.step() };

    SwitchList { register, on_variable, otherwise } => {
        let term = cpu.deref_in_place(register);
        if term.is(Tag::List) {
            return cpu.step();
        }
        std::hint::cold_path();
        if term.is_variable() {
            return cpu.jump(on_variable);
        }
        cpu.jump(otherwise)
    };
    SwitchKey { register, .. } => {
        let term = cpu.deref_in_place(register);
        if term.is(Tag::Structure) {
            let key = cpu.field(term, Tag::Structure, 0);
            cpu.switch(key, true)
        } else if term.is_immediate() {
            cpu.switch(term, false)
        } else if term.is(Tag::List) {
            cpu.switch(Cell::CONS, true)
        } else {
            cpu.go(switch_on_other)
        }
    };
    SwitchOrder { left, right, otherwise } => {
        let (left, right) = (cpu.value(left), cpu.value(right));
        if !left.is(Tag::Integer) || !right.is(Tag::Integer) {
            return cpu.jump(otherwise);
        }
        if (left.0 as i64) < right.0 as i64 {
            return cpu.take_case(1);
        }
        std::hint::cold_path();
        if left != right {
            return cpu.take_case(3);
        }
        std::hint::cold_path();
        cpu.take_case(2)
    };
    Try { arity, clause } => {
        if !cpu.push_choice(cpu.counter.offset(1), cpu.machine.continuation, arity) {
            return cpu.make_room();
        }
        cpu.jump(clause)
    };
    Retry { clause } => {
        cpu.choice().alternative = cpu.counter.offset(1);
        cpu.machine.cut_level = cpu.machine.choices.len() - 1;
        cpu.jump(clause)
    };
    Trust { clause } => {
        cpu.machine.cut_level = cpu.machine.choices.len() - 1;
        cpu.drop_choices(cpu.machine.cut_level);
        cpu.jump(clause)
    };
    Neck => if cpu.save_registers() { cpu.step() } else { cpu.make_room() };

    TryElse { framed, level, keep, otherwise, .. } => {
        if cpu.must_interrupt() {
            return cpu.interrupt();
        }
        let (alternative, own) = (cpu.counter.offset(otherwise as isize), cpu.machine.choices.len());
        // The collector finds the live slots of a frame just before its continuation.
        let continuation = if framed { alternative } else { cpu.machine.continuation };
        if !cpu.push_choice(alternative, continuation, keep) {
            return cpu.make_room();
        }
        cpu.set(level, Cell::cut_level(own));
        cpu.step()
    };
    TrustElse => {
        cpu.drop_choices(cpu.machine.choices.len() - 1);
        cpu.step()
    };
    GetCutLevel { to } => {
        cpu.set(to, Cell::cut_level(cpu.machine.cut_level));
        cpu.step()
    };
    GetChoiceLevel { to } => {
        cpu.set(to, Cell::cut_level(cpu.machine.choices.len()));
        cpu.step()
    };
    NeckCut { .. } => {
        let level = cpu.machine.cut_level;
        cpu.cut(level)
    };
    Cut { level, .. } => {
        let level = cpu.get(level).level();
        cpu.cut(level)
    };
    SoftCut { level, .. } => {
        if cpu.must_interrupt() {
            return cpu.interrupt();
        }
        cpu.machine.soft_cut(cpu.get(level).level());
        cpu.step()
    };
    Fail => cpu.fail();
    Case { .. } => unreachable!("data is never run");
    Live { .. } => unreachable!("data is never run");

    Enter { predicate } => cpu.detour(|machine| machine.enter(predicate));
    NextClause => cpu.detour(Machine::next_clause);
    Discard => cpu.detour(|machine| machine.cut_and_step(machine.choices.len() - 1));
    Resume => cpu.detour(|machine| Ok(machine.resume()));
    Stop { .. } => cpu.divert(|machine| Ok(machine.counter));
}

threaded! {
    #[inline(never)]
    #[allow(improper_ctypes_definitions)]
    fn backtrack<S: Hooks>(machine: &mut Machine<S>, counter: Address, heap: *mut Cell, top: u64, hops: u32) -> Exit {
        let mut cpu = Cpu::resume(machine, counter, heap, top, hops);
        cpu.backtrack();
        cpu.dispatch()
    }
}

threaded! {
    #[inline(never)]
    #[allow(improper_ctypes_definitions)]
    fn switch_on_other<S: Hooks>(machine: &mut Machine<S>, counter: Address, heap: *mut Cell, top: u64, hops: u32) -> Exit {
        let cpu = Cpu::resume(machine, counter, heap, top, hops);
        let Instruction::SwitchKey { register, on_variable, .. } = *cpu.instruction(0) else {
            unreachable!("only this instruction comes here")
        };
        let term = cpu.get(register);
        if term.is_variable() {
            return cpu.jump(on_variable);
        }
        cpu.divert(move |machine| {
            let key = machine.heap.key(term).unwrap_or(term);
            let counter = machine.counter;
            Ok(counter.offset(Cpu::new(machine).target(key, false) as isize))
        })
    }
}

impl<S: Hooks> Cpu<'_, S> {
    #[inline(always)]
    pub(super) fn fail(self) -> Exit {
        self.go(backtrack)
    }

    #[inline(always)]
    fn execute(mut self, predicate: PredicateId) -> Exit {
        self.machine.cut_level = self.machine.choices.len();
        self.machine.fuel -= 1;
        if self.machine.fuel < 0 || self.must_interrupt() {
            return self.divert(move |machine| machine.interrupt_call(predicate));
        }
        // SAFETY: each predicate has an entry from the moment that it has a number.
        self.counter = unsafe {
            *self
                .machine
                .program
                .entries
                .get_unchecked(predicate.0 as usize)
        };
        self.dispatch()
    }

    #[inline(always)]
    fn proceed(mut self) -> Exit {
        if self.must_interrupt() {
            return self.divert(Machine::handle_interrupt);
        }
        self.counter = self.machine.continuation;
        self.dispatch()
    }

    #[inline(always)]
    fn cut(mut self, level: usize) -> Exit {
        if self.must_interrupt() || level < self.machine.cleanup_level {
            return self.divert_after_poll(move |machine| machine.cut_and_step(level));
        }
        self.drop_choices(level);
        self.step()
    }

    /// Dereferences a register, and stores the result back for the clause to use.
    #[inline(always)]
    fn deref_in_place(&mut self, register: Register) -> Cell {
        let term = self.get(register);
        // A needless store would make the next reader wait.
        if !term.is_variable() {
            return term;
        }
        let term = self.deref(term);
        self.set(register, term);
        term
    }

    #[inline(always)]
    fn switch(self, key: Cell, is_compound: bool) -> Exit {
        let target = self.target(key, is_compound);
        self.jump(target)
    }

    /// Where a `SwitchKey` jumps to.
    #[inline(always)]
    fn target(&self, key: Cell, is_compound: bool) -> Offset {
        let Instruction::SwitchKey {
            bits,
            ref on_atomic,
            ref on_compound,
            ..
        } = *self.instruction(0)
        else {
            // SAFETY: only the routines of this instruction come here.
            unsafe { std::hint::unreachable_unchecked() }
        };
        let (mut at, mut mask) = (0, usize::MAX);
        if bits > 0 {
            std::hint::cold_path();
            (at, mask) = (first_case(key, bits), (1 << bits) - 1);
        }
        loop {
            match self.case(1 + at) {
                (found, to) if found == key => return 1 + at as Offset + to,
                (NO_KEY, _) => return *if is_compound { on_compound } else { on_atomic },
                _ => at = (at + 1) & mask,
            }
        }
    }

    #[inline(always)]
    fn take_case(self, ahead: usize) -> Exit {
        let (_, to) = self.case(ahead);
        self.jump(ahead as Offset + to)
    }

    #[inline(always)]
    fn case(&self, ahead: usize) -> (Cell, Offset) {
        let Instruction::Case { to, key } = *self.instruction(ahead) else {
            // SAFETY: the compiler puts the cases of a switch right after it.
            unsafe { std::hint::unreachable_unchecked() }
        };
        (key, to)
    }

    /// Makes the stacks longer, and restarts the instruction.
    #[inline(always)]
    fn make_room(self) -> Exit {
        self.divert(|machine| {
            machine.choices.reserve(1);
            machine.reserve_stack(machine.stack_top() + super::cpu::STACK_MARGIN);
            Ok(machine.counter)
        })
    }
}
