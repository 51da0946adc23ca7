//! The instructions that choose, cut and fail.

use super::prelude::*;

routines! { cpu:
    Jump { to, .. } => cpu.jump(to);

    Try { arity, ref clause, .. } => {
        if !cpu.push_choice(cpu.counter.offset(1), None, arity) {
            return cpu.make_room();
        }
        cpu.jump(*clause)
    };
    Retry { ref clause, .. } => {
        cpu.choice().alternative = cpu.counter.offset(1);
        cpu.machine.cut_level = cpu.machine.choices.len() - 1;
        cpu.jump(*clause)
    };
    Trust { ref clause, .. } => {
        cpu.drop_choice();
        cpu.machine.cut_level = cpu.machine.choices.len();
        cpu.jump(*clause)
    };
    Neck => if cpu.save_registers() { cpu.step() } else { cpu.make_room() };

    TryElse { framed, ref level, keep, otherwise, .. } => {
        if cpu.must_interrupt() {
            return cpu.interrupt();
        }
        let alternative = cpu.counter.after_jump(otherwise);
        // The collector finds the live slots of a frame just before its continuation.
        if !cpu.push_choice(alternative, framed.then_some(alternative), keep) {
            return cpu.make_room();
        }
        cpu.set(*level, Cell::cut_level(cpu.machine.choices.len() - 1));
        cpu.step()
    };
    TrustElse => {
        cpu.drop_choice();
        cpu.step()
    };
    GetCutLevel { to, .. } => {
        cpu.set(to, Cell::cut_level(cpu.machine.cut_level));
        cpu.step()
    };
    GetChoiceLevel { to, .. } => {
        cpu.set(to, Cell::cut_level(cpu.machine.choices.len()));
        cpu.step()
    };
    NeckCut => {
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
    Case => unreachable!("data is never run");
    Live => unreachable!("data is never run");

    NextClause => cpu.detour(Machine::next_clause);
    NextInteger => {
        let next = Cell::integer(cpu.get(0).value() + 1);
        if next == cpu.get(1) {
            cpu.drop_choice();
        } else {
            cpu.resave_first_register(next);
        }
        let number = cpu.value(2);
        if number.is_variable() {
            cpu.bind(number, next);
        } else if number != next {
            return cpu.fail();
        }
        cpu.machine.fuel -= 1;
        if cpu.machine.fuel < 0 { cpu.divert(Machine::handle_interrupt) } else { cpu.proceed() }
    };
    Discard => cpu.detour(|machine| machine.cut_and_step(machine.choices.len() - 1));
}

side_routine! {
    fn backtrack(cpu) {
        if cpu.undo::<false>() { cpu.take_alternative() } else { cpu.go(backtrack_in_general) }
    }
}

side_routine! {
    /// Backtracks over assignments and attributed variables.
    fn backtrack_in_general(cpu) {
        cpu.undo::<true>();
        cpu.take_alternative()
    }
}

const TRUST: u8 = Opcode::Trust as u8;
const RETRY: u8 = Opcode::Retry as u8;

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    pub(super) fn fail(self) -> Exit {
        self.go(backtrack)
    }

    #[inline(always)]
    fn cut(mut self, level: usize) -> Exit {
        if self.must_interrupt() || level < self.machine.cleanup_level {
            std::hint::cold_path();
            return self.followed_by::<Dispatch>().cut_with_care(level);
        }
        if level < self.machine.choices.len() {
            self.drop_choices(level);
        }
        self.step()
    }
}

impl<S: Hooks> Cpu<'_, S> {
    #[inline(always)]
    fn take_alternative(mut self) -> Exit {
        self.restore_choice();
        if !self.hop() {
            return self.end_chain();
        }
        // Most alternatives are one of these two, which share some of their work with the above.
        match self.instruction(0).routine() {
            TRUST => Op::<TRUST>::run(self),
            RETRY => Op::<RETRY>::run(self),
            _ => self.run_instruction(),
        }
    }

    #[inline(always)]
    fn cut_with_care(self, level: usize) -> Exit {
        self.divert_after_poll(move |machine| machine.cut_and_step(level))
    }
}
