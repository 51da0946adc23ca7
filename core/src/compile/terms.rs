//! Code that builds terms, and code that unifies with them.

use super::assembler::SCRATCH;
use super::ir::{Term, Variable};
use super::registers::{Generator, Held};
use crate::bytecode::{Instruction, Register, Transfer};
use crate::term::Cell;

impl Generator<'_> {
    /// Brings a term into a register: into the `hint`, if the term must be built and that register
    /// is free.
    pub(super) fn hold(&mut self, term: &Term, hint: Option<Register>) -> Held {
        let instruction = |this: &mut Self, make: &dyn Fn(Register) -> Instruction| {
            let to = this.allocate(hint);
            this.emit(make(to));
            Held::temporary(to)
        };
        match *term {
            Term::Variable(variable) => self.hold_variable(variable),
            Term::Constant(value) => {
                instruction(self, &|to| Instruction::PutConstant { to, value })
            }
            Term::Float(value, _) => instruction(self, &|to| Instruction::PutFloat { to, value }),
            Term::Ground(ref stored) => {
                let term = self.code.ground(stored);
                instruction(self, &|to| Instruction::PutGround { to, term })
            }
            Term::Compound(functor, ref arguments) => {
                Held::temporary(self.build(functor, arguments, hint))
            }
            Term::Qualified(module, variable) => {
                let held = self.hold_variable(variable);
                let register = self.move_from(held.register, hint);
                self.release(held);
                self.emit(Instruction::Qualify { register, module });
                Held::temporary(register)
            }
        }
    }

    /// A register that holds the value and that nothing else needs: the held register if possible,
    /// and else a copy.
    fn copy_of(&mut self, held: Held, hint: Option<Register>) -> Register {
        self.release(held);
        if self.state.busy.put(held.register as usize) {
            self.move_from(held.register, hint)
        } else {
            held.register
        }
    }

    fn move_from(&mut self, from: Register, hint: Option<Register>) -> Register {
        let to = self.allocate(hint);
        self.emit(Instruction::Move(Transfer { to, from }));
        to
    }

    fn is_new(&self, term: &Term) -> bool {
        matches!(*term, Term::Variable(variable) if !self.exists(variable))
    }

    fn build(&mut self, functor: Cell, arguments: &[Term], hint: Option<Register>) -> Register {
        // Arguments are built from the right, so that a long list needs few registers.
        let mut held: Vec<Option<Held>> = vec![None; arguments.len()];
        for (argument, held) in arguments.iter().zip(&mut held).rev() {
            if !matches!(argument, Term::Variable(_) | Term::Constant(_)) {
                *held = Some(self.hold(argument, None));
            }
        }
        if functor == Cell::CONS && !arguments.iter().any(|argument| self.is_new(argument)) {
            let [head, tail] =
                [0, 1].map(|at| held[at].unwrap_or_else(|| self.hold(&arguments[at], None)));
            self.release(head);
            self.release(tail);
            let to = self.allocate(hint);
            self.emit(Instruction::PutPair {
                to,
                head: head.register,
                tail: tail.register,
            });
            return to;
        }
        self.fetch_existing(arguments);
        let to = self.allocate(hint);
        self.emit(if functor == Cell::CONS {
            Instruction::PutList { to }
        } else {
            Instruction::PutStructure { to, functor }
        });
        for (argument, held) in arguments.iter().zip(held) {
            match *argument {
                Term::Constant(value) => self.emit(Instruction::SetConstant { value }),
                Term::Variable(variable) if !self.exists(variable) => {
                    self.introduce(variable, |to| Instruction::SetVariable { to })
                }
                _ => {
                    let held = held.unwrap_or_else(|| self.hold(argument, None));
                    self.emit(Instruction::SetValue(held.register));
                    self.release(held);
                }
            }
        }
        to
    }

    /// Loads the existing variables ahead of their use, so that the loads fuse and so do the
    /// instructions that use them.
    fn fetch_existing(&mut self, terms: &[Term]) {
        for term in terms {
            if let Term::Variable(variable) = *term
                && self.exists(variable)
            {
                self.fetch(variable);
            }
        }
    }

    /// Emits the instruction that gives a variable its value at its first occurrence.
    pub(super) fn introduce(
        &mut self,
        variable: Variable,
        make: impl FnOnce(Register) -> Instruction,
    ) {
        let to = if self.is_void(variable) {
            SCRATCH[0]
        } else {
            self.allocate_for(variable)
        };
        self.emit(make(to));
        self.count_use(variable);
    }

    pub(super) fn unify(&mut self, left: &Term, right: &Term) {
        // The side that exists is matched against the other. A new variable ranks last, since it
        // only takes a value.
        let rank = |term: &Term| match term {
            Term::Variable(variable) if self.exists(*variable) => 0,
            Term::Variable(_) => 2,
            _ => 1,
        };
        let (value, pattern) = if rank(left) <= rank(right) {
            (left, right)
        } else {
            (right, left)
        };
        let hint = if let Term::Variable(variable) = *pattern {
            self.register_hints[variable]
        } else {
            None
        };
        let held = self.hold(value, hint);
        self.match_against(held, pattern);
    }

    /// Unifies the held value with a term, and releases it.
    pub(super) fn match_against(&mut self, held: Held, pattern: &Term) {
        let register = held.register;
        match *pattern {
            Term::Variable(variable) if !self.exists(variable) => {
                self.state.places[variable].register =
                    Some(self.copy_of(held, self.register_hints[variable]));
                self.count_use(variable);
            }
            Term::Constant(value) => {
                self.emit(Instruction::GetConstant { register, value });
                self.release(held);
            }
            Term::Compound(functor, ref arguments) => self.match_compound(held, functor, arguments),
            _ => {
                let other = self.hold(pattern, None);
                self.emit(Instruction::GetValue {
                    left: register,
                    right: other.register,
                });
                self.release(other);
                self.release(held);
            }
        }
    }

    fn match_compound(&mut self, held: Held, functor: Cell, arguments: &[Term]) {
        self.fetch_existing(arguments);
        let register = held.register;
        self.emit(if functor == Cell::CONS {
            Instruction::GetList { register }
        } else {
            Instruction::GetStructure { register, functor }
        });
        self.release(held);
        let mut nested = Vec::new();
        for argument in arguments {
            match *argument {
                Term::Constant(value) => self.emit(Instruction::UnifyConstant { value }),
                // A term of one or two arguments treats a void variable like any new one, so that
                // its instructions can be fused.
                Term::Variable(variable) if self.is_void(variable) && arguments.len() > 2 => {
                    self.emit(Instruction::UnifyVoid { count: 1 })
                }
                Term::Variable(variable) if !self.exists(variable) => {
                    self.introduce(variable, Instruction::UnifyVariable)
                }
                Term::Variable(variable) => {
                    let held = self.hold_variable(variable);
                    self.emit(Instruction::UnifyValue {
                        from: held.register,
                    });
                    self.release(held);
                }
                _ => {
                    let register = self.allocate(None);
                    self.emit(Instruction::UnifyVariable(register));
                    nested.push((Held::temporary(register), argument));
                }
            }
        }
        for (held, pattern) in nested {
            self.match_against(held, pattern);
        }
    }
}
