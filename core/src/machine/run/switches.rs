//! The instructions that choose among clauses by the arguments of a call.

use super::prelude::*;
use crate::bytecode::{Instruction, NO_KEY, Offset, Part, Register, first_case};

routines! { cpu:
    SwitchList { register, ref on_variable, ref otherwise, .. } => match cpu.list_in(register) {
        Ok(_) => cpu.step(),
        Err(term) => cpu.leave_list_switch(term, on_variable, otherwise),
    };
    SwitchListVariables { register, ref head, ref tail, ref on_variable, ref otherwise, .. } => {
        let list = match cpu.list_in(register) {
            Ok(list) => list,
            Err(term) => return cpu.leave_list_switch(term, on_variable, otherwise),
        };
        cpu.set(*head, cpu.field(list, Tag::List, 0));
        cpu.set(*tail, cpu.field(list, Tag::List, 1));
        cpu.step()
    };
    SwitchKey { register, ref on_variable, .. } => {
        let Some(term) = cpu.bound_in(register) else {
            return cpu.jump(*on_variable);
        };
        match cpu.key_of(term) {
            Some(key) => cpu.search_list(key),
            None => cpu.go(switch_on_box),
        }
    };
    SwitchHash { register, ref on_variable, .. } => {
        let Some(term) = cpu.bound_in(register) else {
            return cpu.jump(*on_variable);
        };
        match cpu.key_of(term) {
            Some(key) => cpu.search_table(key),
            None => cpu.go(switch_on_box),
        }
    };
    Filter { part, ref value, ref otherwise, .. } => cpu.filter(part, value, otherwise);
    FilterWhole @ Filter { part, ref value, ref otherwise, .. } => {
        cpu.filter(Part { item: 0, argument: 0, ..part }, value, otherwise)
    };
    FilterInside @ Filter { part, ref value, ref otherwise, .. } => {
        cpu.filter(Part { item: 0, ..part }, value, otherwise)
    };
    SwitchOrder { left, right, ref otherwise, .. } => {
        let Some((left, right)) = cpu.integers(left, right) else {
            return cpu.jump(*otherwise);
        };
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
}

side_routine! {
    fn switch_on_box(cpu) {
        let switch = cpu.instruction(0).in_bytes();
        let (Instruction::SwitchKey { register, .. } | Instruction::SwitchHash { register, .. }) = switch else {
            unreachable!("only these instructions come here")
        };
        let term = cpu.get(register);
        let key = cpu.outside(|machine| machine.heap.key(term)).unwrap_or(term);
        match switch {
            Instruction::SwitchKey { .. } => cpu.search_list(key),
            _ => cpu.search_table(key),
        }
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    /// The value of a register unless that is a variable. It is stored back for the clause to use.
    #[inline(always)]
    fn bound_in(&mut self, register: Register) -> Option<Cell> {
        let mut term = self.get(register);
        // A needless store would make the next reader wait.
        if !term.is_variable() {
            return Some(term);
        }
        loop {
            let value = self.read(term.0 & !7);
            if !value.is_variable() {
                self.set(register, value);
                return Some(value);
            }
            if value == term {
                return None;
            }
            term = value;
        }
    }

    /// The list cell in a register, or else the term that is there, unless that is a variable.
    #[inline(always)]
    fn list_in(&mut self, register: Register) -> Result<Cell, Option<Cell>> {
        if self.get(register).is(Tag::List) {
            return Ok(self.get(register));
        }
        match self.bound_in(register) {
            Some(term) if term.is(Tag::List) => Ok(term),
            other => Err(other),
        }
    }

    #[inline(always)]
    fn filter(self, part: Part, value: &Cell, otherwise: &Offset) -> Exit {
        match self.bound_part(part) {
            Some(term) if term != *value => self.jump(*otherwise),
            _ => self.step(),
        }
    }

    /// The dereferenced term at a part of the call, unless there is none or it is a variable.
    #[inline(always)]
    fn bound_part(&self, part: Part) -> Option<Cell> {
        let mut term = self.value(part.register.into());
        for left in (0..part.item).rev() {
            if !term.is(Tag::List) {
                return None;
            }
            // The last step is to the head.
            term = self.deref(self.field(term, Tag::List, u64::from(left > 0)));
        }
        if part.argument > 0 {
            if !term.is(Tag::Structure)
                || self.field(term, Tag::Structure, 0).arity() < part.argument.into()
            {
                return None;
            }
            term = self.deref(self.field(term, Tag::Structure, part.argument.into()));
        }
        (!term.is_variable()).then_some(term)
    }

    #[inline(always)]
    fn leave_list_switch(
        self,
        term: Option<Cell>,
        on_variable: &Offset,
        otherwise: &Offset,
    ) -> Exit {
        std::hint::cold_path();
        match term {
            None => self.jump(*on_variable),
            Some(_) => self.jump(*otherwise),
        }
    }

    /// The key of a bound term that is no box. `Unify` instructions may read its arguments next.
    #[inline(always)]
    fn key_of(&mut self, term: Cell) -> Option<Cell> {
        // Of the tags that are left, only those of lists and boxes have this bit.
        const HIGH_TAG: u64 = 4;
        if term.is(Tag::Structure) {
            self.machine.reading = term.0 - Tag::Structure as u64 + size_of::<Cell>() as u64;
            Some(self.field(term, Tag::Structure, 0))
        } else if term.0 & HIGH_TAG == 0 {
            Some(term)
        } else if term.is(Tag::List) {
            self.machine.reading = term.0 - Tag::List as u64;
            Some(Cell::CONS)
        } else {
            None
        }
    }

    /// Goes through the cases of a `SwitchKey`, two at a time.
    #[inline(always)]
    fn search_list(mut self, key: Cell) -> Exit {
        // SAFETY: only this instruction comes here.
        let (switch, start) = (
            unsafe { self.operands::<operands::SwitchKey>(0) },
            self.counter,
        );
        loop {
            if self.case(1).key == key {
                return self.take_case(1);
            }
            match self.case(2).key {
                own if own == key => return self.take_case(2),
                NO_KEY => break,
                _ => self.counter = self.counter.offset(2),
            }
        }
        self.counter = start;
        self.take_default(key, &switch.on_atomic, &switch.on_compound)
    }

    #[inline(always)]
    fn search_table(self, key: Cell) -> Exit {
        // SAFETY: only this instruction comes here.
        let switch = unsafe { self.operands::<operands::SwitchHash>(0) };
        let mut at = first_case(key, switch.bits);
        loop {
            match self.case(1 + at).key {
                own if own == key => return self.take_case(1 + at),
                NO_KEY => return self.take_default(key, &switch.on_atomic, &switch.on_compound),
                _ => at = (at + 1) & ((1 << switch.bits) - 1),
            }
        }
    }

    #[inline(always)]
    fn take_default(self, key: Cell, on_atomic: &Offset, on_compound: &Offset) -> Exit {
        if key.is(Tag::Header) {
            return self.jump(*on_compound);
        }
        self.jump(*on_atomic)
    }

    #[inline(always)]
    fn take_case(mut self, ahead: usize) -> Exit {
        let to = self.case(ahead).to;
        self.counter = self.counter.offset(ahead as isize);
        self.jump(to)
    }

    #[inline(always)]
    fn case(&self, ahead: usize) -> &operands::Case {
        debug_assert!(self.instruction(ahead).kind() == Opcode::Case);
        // SAFETY: the compiler puts the cases of a switch right after it.
        unsafe { self.operands(ahead) }
    }
}
