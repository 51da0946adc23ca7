//! The instructions that test, and jump unless the test holds.

use super::prelude::*;
use crate::bytecode::{Encoded, Instruction, Offset, Register};
use crate::machine::Unifiable;

routines! { cpu:
    Less @ Compare { left, right, ref otherwise, .. } => cpu.compare(left, right, i64::lt, otherwise);
    AtMost @ Compare { left, right, ref otherwise, .. } => cpu.compare(left, right, i64::le, otherwise);
    Equal @ Compare { left, right, ref otherwise, .. } => cpu.compare(left, right, i64::eq, otherwise);
    Unequal @ Compare { left, right, ref otherwise, .. } => cpu.compare(left, right, i64::ne, otherwise);
    AtLeast @ Compare { left, right, ref otherwise, .. } => cpu.compare(left, right, i64::ge, otherwise);
    Greater @ Compare { left, right, ref otherwise, .. } => cpu.compare(left, right, i64::gt, otherwise);
    Compare => cpu.go(compare_in_general);
    LessConstant @ CompareConstant { left, right, ref otherwise, .. } => cpu.compare_with(left, right, i64::lt, otherwise);
    AtMostConstant @ CompareConstant { left, right, ref otherwise, .. } => cpu.compare_with(left, right, i64::le, otherwise);
    EqualConstant @ CompareConstant { left, right, ref otherwise, .. } => cpu.compare_with(left, right, i64::eq, otherwise);
    UnequalConstant @ CompareConstant { left, right, ref otherwise, .. } => cpu.compare_with(left, right, i64::ne, otherwise);
    AtLeastConstant @ CompareConstant { left, right, ref otherwise, .. } => cpu.compare_with(left, right, i64::ge, otherwise);
    GreaterConstant @ CompareConstant { left, right, ref otherwise, .. } => cpu.compare_with(left, right, i64::gt, otherwise);
    CompareConstant => cpu.go(compare_in_general);

    Identical @ CompareTerms { left, right, ref otherwise, .. } => cpu.test_identity(left, right, true, otherwise);
    NotIdentical @ CompareTerms { left, right, ref otherwise, .. } => cpu.test_identity(left, right, false, otherwise);
    CompareTerms => if cpu.must_interrupt() { cpu.interrupt() } else { cpu.go(compare_terms) };
    IsAtom @ TestAtom { register, atom, ref otherwise, .. } => {
        cpu.test(register, |_, term| term == atom.into(), otherwise)
    };
    IsNotAtom @ TestAtom { register, atom, ref otherwise, .. } => {
        cpu.test(register, |_, term| term != atom.into(), otherwise)
    };
    TestAtom => unreachable!("each has a special opcode");
    IsVariable @ TestType { register, ref otherwise, .. } => cpu.test(register, |_, term| term.is_variable(), otherwise);
    IsBound @ TestType { register, ref otherwise, .. } => cpu.test(register, |_, term| !term.is_variable(), otherwise);
    TestType { types, register, ref otherwise, .. } => {
        let has_type = |cpu: &Cpu<'_, S, N>, term: Cell| {
            let mut bit = term.0 & 7;
            if term.is(Tag::Boxed) {
                std::hint::cold_path();
                bit = 8 + cpu.field(term, Tag::Boxed, 0).box_kind() as u64;
            }
            u32::from(types.0) >> bit & 1 == 1
        };
        cpu.test(register, has_type, otherwise)
    };
    TestUnifiable { left, right, ref otherwise, .. } => {
        let (left, right) = (cpu.value(left), cpu.value(right));
        if !(left.is_immediate() && right.is_immediate()) {
            return cpu.go(test_unifiable);
        }
        cpu.jump(if left == right { 2 * Encoded::BYTES } else { *otherwise })
    };
    TestRecording { clause, ref otherwise, .. } => {
        let has_room = S::wants_clause_use(cpu.machine, clause as usize);
        cpu.branch(!has_room, otherwise)
    };
}

side_routine! {
    fn test_unifiable(cpu) {
        // SAFETY: only this instruction comes here.
        let operands::TestUnifiable { verdict, left, right, otherwise, .. } = *unsafe { cpu.operands(0) };
        if cpu.must_interrupt() {
            return cpu.interrupt();
        }
        let (left, right) = (cpu.value(left), cpu.value(right));
        match cpu.outside(|machine| machine.unifiable(left, right)) {
            Unifiable::Yes => cpu.jump(2 * Encoded::BYTES),
            Unifiable::No if cpu.machine.refused_binding.is_some() => cpu.divert(Machine::after_failed_unification),
            Unifiable::No => cpu.jump(otherwise),
            Unifiable::IfHooksAgree => cpu.divert(move |machine| machine.ask_attribute_hooks(verdict, left, right)),
        }
    }
}

side_routine! {
    fn compare_terms(cpu) {
        // SAFETY: only this instruction comes here.
        let operands::CompareTerms { ref orders, left, right, ref otherwise, .. } = *unsafe { cpu.operands(0) };
        let (left, right) = (cpu.get(left), cpu.get(right));
        let order = cpu.outside(|machine| machine.order_of(left, right));
        cpu.branch(orders.hold_for(Some(order)), otherwise)
    }
}

side_routine! {
    /// Runs a comparison whose operands are not both small integers.
    fn compare_in_general(cpu) {
        use Instruction as I;
        let (orders, left, right, otherwise) = match cpu.instruction(0).in_bytes() {
            I::Compare { orders, left, right, otherwise, .. } => (orders, left, cpu.value(right), otherwise),
            I::CompareConstant { orders, left, right, otherwise, .. } => (orders, left, Cell::integer(right.into()), otherwise),
            _ => unreachable!("only these instructions come here"),
        };
        let left = cpu.value(left);
        match cpu.floats(left, right, false) {
            Some([left, right]) => cpu.branch(orders.hold_for(left.partial_cmp(&right)), &otherwise),
            None => cpu.detour_after_poll(move |machine| machine.compare_and_branch(orders, left, right, otherwise)),
        }
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    fn compare(
        self,
        left: Register,
        right: Register,
        holds: impl Fn(&i64, &i64) -> bool,
        otherwise: &Offset,
    ) -> Exit {
        match self.integers(left, right) {
            Some((left, right)) => {
                self.branch(holds(&(left.0 as i64), &(right.0 as i64)), otherwise)
            }
            None => self.go(compare_in_general),
        }
    }

    #[inline(always)]
    fn compare_with(
        self,
        left: Register,
        right: i32,
        holds: impl Fn(&i64, &i64) -> bool,
        otherwise: &Offset,
    ) -> Exit {
        match self.integer(left) {
            Some(left) => self.branch(holds(&left.value(), &right.into()), otherwise),
            None => self.go(compare_in_general),
        }
    }

    #[inline(always)]
    fn test_identity(
        self,
        left: Register,
        right: Register,
        wanted: bool,
        otherwise: &Offset,
    ) -> Exit {
        if self.must_interrupt() {
            return self.interrupt();
        }
        let (left, right) = (self.value(left), self.value(right));
        // Two different cells can be the same term only if both are compounds or boxes of one kind.
        if left != right
            && (left.0 ^ right.0) & 7 == 0
            && (left.is_compound() || left.is(Tag::Boxed))
        {
            return self.go(compare_terms);
        }
        self.branch((left == right) == wanted, otherwise)
    }

    /// Tests the value of a register, once the goals that wait to be woken have run.
    #[inline(always)]
    fn test(
        self,
        register: Register,
        holds: impl Fn(&Self, Cell) -> bool,
        otherwise: &Offset,
    ) -> Exit {
        if self.must_interrupt() {
            return self.interrupt();
        }
        let holds = holds(&self, self.value(register));
        self.branch(holds, otherwise)
    }

    #[inline(always)]
    fn branch(mut self, holds: bool, otherwise: &Offset) -> Exit {
        if holds {
            return self.step();
        }
        // A real branch lets the processor run ahead, and a conditional move would not.
        std::hint::cold_path();
        self.counter = self.counter.after_jump(*otherwise);
        // Most tests outside a condition lead here, and this is cheaper than a jump through the table.
        if self.instruction(0).routine() == Opcode::Fail as u8 {
            return self.fail();
        }
        self.go_on()
    }
}

impl<S: Hooks> Machine<S> {
    /// This is not inlined, because a routine with a local in memory cannot end in a jump.
    #[inline(never)]
    fn order_of(&self, left: Cell, right: Cell) -> std::cmp::Ordering {
        self.heap.compare(&self.atoms, left, right)
    }
}
