//! The instructions that move values, and build and match terms.

use super::prelude::*;
use super::unifying::Found;
use crate::bytecode::{Instruction, Register};
use crate::term::{Atom, BoxKind};

/// The value of `Machine::reading` in write mode, where arguments are pushed and not read.
const WRITING: u64 = 0;

/// Does the statements, and goes on to the next instruction.
macro_rules! step {
    ($cpu:ident $(, $work:expr)*) => {{
        $($work;)*
        $cpu.step()
    }};
}

/// Reads a compound term with `$read`, or makes one with `$write` if it finds a variable.
macro_rules! get_compound {
    ($cpu:ident, $register:expr, $tag:expr, $term:ident $(is $functor:ident)? => $read:expr, $write:expr) => {{
        match $cpu.find($cpu.get($register), |cell| cell.is($tag)) {
            Found::Wanted($term) $(if $cpu.field($term, $tag, 0) == *$functor)? => $read,
            Found::Place(place) => {
                $cpu.write(place, $cpu.next($tag));
                $($cpu.push(*$functor);)?
                $write
            }
            _ => $cpu.fail(),
        }
    }};
}

routines! { cpu:
    Move(transfer) => step!(cpu, cpu.copy(&[transfer]));
    Move2(ref transfers) => step!(cpu, cpu.copy(transfers));
    Move3(ref transfers) => step!(cpu, cpu.copy(transfers));
    Load(transfer) => step!(cpu, cpu.load(&[transfer]));
    Load2(ref transfers) => step!(cpu, cpu.load(transfers));
    Load3(ref transfers) => step!(cpu, cpu.load(transfers));
    Save(transfer) => step!(cpu, cpu.save(&[transfer]));
    Save2(ref transfers) => step!(cpu, cpu.save(transfers));
    Save3(ref transfers) => step!(cpu, cpu.save(transfers));

    PutConstant { to, value, .. } => step!(cpu, cpu.set(to, value));
    PutFloat { to, value, .. } => step!(cpu, cpu.put_float(to, value));
    PutGround { to, term, .. } => {
        // SAFETY: the block that is running owns the term.
        let copy = cpu.outside(|machine| machine.heap.restore(unsafe { &*term.0 }));
        step!(cpu, cpu.set(to, copy))
    };
    PutVariable { to, .. } => step!(cpu, cpu.new_variable(to));
    PutSavedVariable { to, slot, .. } => step!(cpu, cpu.set_slot(slot, Cell(cpu.top)), cpu.new_variable(to));
    PutPair { to, head, tail, .. } => {
        let list = cpu.next(Tag::List);
        step!(cpu, cpu.push_register(head), cpu.push_register(tail), cpu.set(to, list))
    };
    PutList { to, .. } => step!(cpu, cpu.set(to, cpu.next(Tag::List)));
    PutStructure { to, functor, .. } => step!(cpu, cpu.set(to, cpu.next(Tag::Structure)), cpu.push(functor));
    SetVariable { to, .. } => step!(cpu, cpu.new_variable(to));
    SetConstant { value, .. } => step!(cpu, cpu.push(value));
    SetValue(from) => step!(cpu, cpu.push_register(from));
    SetValue2(ref from) => step!(cpu, from.iter().for_each(|&from| cpu.push_register(from)));
    SetValue3(ref from) => step!(cpu, from.iter().for_each(|&from| cpu.push_register(from)));
    Qualify { register, module, .. } => {
        let (mut term, colon) = (cpu.value(register), Cell::functor(Atom::COLON, 2));
        if !cpu.is_structure(term, colon) {
            let plain = std::mem::replace(&mut term, cpu.next(Tag::Structure));
            [colon, module.into(), plain].into_iter().for_each(|cell| cpu.push(cell));
        } else if cpu.is_structure(cpu.deref(cpu.field(term, Tag::Structure, 2)), colon) {
            return cpu.go(qualify_in_general);
        }
        step!(cpu, cpu.set(register, term))
    };

    GetConstant { register, value, .. } => {
        let term = cpu.get(register);
        cpu.unify_constant_and_step(term, value)
    };
    GetValue { left, right, .. } => {
        let (left, right) = (cpu.get(left), cpu.get(right));
        cpu.unify_and_step(left, right)
    };
    GetList { register, .. } => get_compound!(
        cpu, register, Tag::List, list => step!(cpu, cpu.begin_reading(list.0 - Tag::List as u64)),
        step!(cpu, cpu.machine.reading = WRITING)
    );
    GetStructure { register, ref functor, .. } => get_compound!(
        cpu, register, Tag::Structure, term is functor =>
            step!(cpu, cpu.begin_reading(term.0 - Tag::Structure as u64 + 8)),
        step!(cpu, cpu.machine.reading = WRITING)
    );
    UnifyVariable(ref to) => cpu.unify_variables(std::array::from_ref(to));
    UnifyVariable2(ref to) => cpu.unify_variables(to);
    UnifyVariable3(ref to) => cpu.unify_variables(to);
    UnifyVoid { count, .. } => {
        match cpu.machine.reading {
            WRITING => cpu.push_variables(count),
            at => cpu.begin_reading(at + 8 * u64::from(count)),
        }
        cpu.step()
    };
    UnifyValue { from, .. } => match cpu.next_argument() {
        Some(argument) => {
            let value = cpu.get(from);
            cpu.unify_and_step(argument, value)
        }
        None => step!(cpu, cpu.push_register(from)),
    };
    UnifyValue2(ref from) => cpu.unify_values(from);
    UnifyValue3(ref from) => cpu.unify_values(from);
    UnifyConstant { value, .. } => match cpu.next_argument() {
        Some(argument) => cpu.unify_constant_and_step(argument, value),
        None => step!(cpu, cpu.push(value)),
    };
    GetListVariables { register, ref head, ref tail, .. } => get_compound!(
        cpu, register, Tag::List, list =>
            step!(cpu, cpu.set(*head, cpu.field(list, Tag::List, 0)), cpu.set(*tail, cpu.field(list, Tag::List, 1))),
        step!(cpu, cpu.new_variable(*head), cpu.new_variable(*tail))
    );
    GetListValue { register, ref head, ref tail, .. } => get_compound!(
        cpu, register, Tag::List, list => {
            let (item, value) = (cpu.field(list, Tag::List, 0), cpu.get(*head));
            cpu.set(*tail, cpu.field(list, Tag::List, 1));
            cpu.unify_and_step(item, value)
        },
        step!(cpu, cpu.push_register(*head), cpu.new_variable(*tail))
    );
    GetListConstant { register, ref head, ref tail, .. } => get_compound!(
        cpu, register, Tag::List, list => {
            let item = cpu.field(list, Tag::List, 0);
            cpu.set(*tail, cpu.field(list, Tag::List, 1));
            cpu.unify_constant_and_step(item, *head)
        },
        step!(cpu, cpu.push(*head), cpu.new_variable(*tail))
    );
    GetPairVariables { register, ref first, ref second, ref functor, .. } => get_compound!(
        cpu, register, Tag::Structure, term is functor => step!(
            cpu,
            cpu.set(*first, cpu.field(term, Tag::Structure, 1)),
            cpu.set(*second, cpu.field(term, Tag::Structure, 2))
        ),
        step!(cpu, cpu.new_variable(*first), cpu.new_variable(*second))
    );

    Argument { to, from, position, .. } => {
        step!(cpu, cpu.set(to, cpu.read((cpu.value(from).0 & !7) + 8 * u64::from(position))))
    };
}

side_routine! {
    /// Runs a `Qualify` whose term has several modules.
    fn qualify_in_general(cpu) {
        let Instruction::Qualify { register, module } = cpu.instruction(0).in_bytes() else {
            unreachable!("only this instruction comes here")
        };
        let term = cpu.get(register);
        let qualified = cpu.outside(|machine| machine.heap.qualified(module, term));
        step!(cpu, cpu.set(register, qualified))
    }
}

impl<S: Hooks, N: Next> Cpu<'_, S, N> {
    #[inline(always)]
    pub(super) fn new_variable(&mut self, register: Register) {
        self.set(register, Cell(self.top));
        self.push(Cell(self.top));
    }

    #[inline(always)]
    pub(super) fn push_variables(&mut self, count: u16) {
        for _ in 0..count {
            self.push(Cell(self.top));
            // `black_box` keeps the loop from being vectorised, which is slower for so few
            // variables.
            std::hint::black_box(());
        }
    }

    #[inline(always)]
    fn push_register(&mut self, register: Register) {
        self.push(self.get(register));
    }

    #[inline(always)]
    pub(super) fn put_float(&mut self, to: Register, value: f64) {
        self.set(to, self.next(Tag::Boxed));
        self.push(Cell::box_header(BoxKind::Float, 1));
        self.push(Cell(value.to_bits()));
    }

    #[inline(always)]
    pub(super) fn is_structure(&self, term: Cell, functor: Cell) -> bool {
        term.is(Tag::Structure) && self.field(term, Tag::Structure, 0) == functor
    }

    /// Sets read mode, with the next argument at this offset.
    #[inline(always)]
    fn begin_reading(&mut self, offset: u64) {
        // SAFETY: the heap begins with its roots, which are no arguments. Knowing this, a fused routine
        // need not test the mode again.
        unsafe { std::hint::assert_unchecked(offset != WRITING) };
        self.machine.reading = offset;
    }

    /// The next argument in read mode, or `None` in write mode.
    #[inline(always)]
    fn next_argument(&mut self) -> Option<Cell> {
        let at = self.machine.reading;
        if at == WRITING {
            return None;
        }
        self.begin_reading(at + 8);
        Some(self.read(at))
    }

    #[inline(always)]
    fn unify_variables<const COUNT: usize>(mut self, registers: &[Register; COUNT]) -> Exit {
        let at = self.machine.reading;
        if at == WRITING {
            registers
                .iter()
                .for_each(|&register| self.new_variable(register));
        } else {
            self.begin_reading(at + 8 * COUNT as u64);
            for (position, &register) in registers.iter().enumerate() {
                self.set(register, self.read(at + 8 * position as u64));
            }
        }
        self.step()
    }

    /// Writes the values of all the registers as arguments, or unifies the first with the next argument.
    #[inline(always)]
    fn unify_values<const COUNT: usize>(mut self, registers: &[Register; COUNT]) -> Exit {
        let Some(argument) = self.next_argument() else {
            registers.iter().for_each(|&from| self.push_register(from));
            return self.step();
        };
        let value = self.get(registers[0]);
        self.followed_by::<Dispatch>()
            .unify_and_step(argument, value)
    }
}
