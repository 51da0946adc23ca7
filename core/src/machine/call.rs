//! Calls that compiled code cannot make by itself: to goals, built-ins and predicates without code.

use super::native::Native;
use super::{Hooks, Machine, Purpose, Run, Truth};
use crate::bytecode::{Address, BuiltinId, MAX_PREDICATE_ARITY, Register};
use crate::compile::compile_predicate;
use crate::exception::{Exception, Outcome, existence_error, mismatch, representation_error};
use crate::program::{Form, Kind, PredicateId, strip_module};
use crate::term::{Atom, Cell};

impl<S: Hooks> Machine<S> {
    #[inline]
    pub(super) fn entry(&self, predicate: PredicateId) -> Address {
        self.program.entries[predicate.0 as usize]
    }

    /// Makes a last call, with the arguments in the registers.
    #[inline]
    pub(crate) fn execute(&mut self, predicate: PredicateId) -> Outcome<Address> {
        self.cut_level = self.choices.len();
        self.fuel -= 1;
        if self.fuel < 0 || self.must_interrupt() {
            self.interrupt_call(predicate)
        } else {
            Ok(self.entry(predicate))
        }
    }

    #[inline(never)]
    pub(super) fn call_goal_instruction(&mut self, module: Atom, extra: u16) -> Outcome<Address> {
        // A goal that is waiting to be woken may yet bind the one that is to be called.
        if self.must_interrupt() {
            return self.interrupt_with_arguments(extra + 1, self.counter);
        }
        self.call_goal(module, extra.into())
    }

    /// Does `call/N`. The goal is in the first register, and `extra` more arguments follow it.
    #[inline]
    pub(crate) fn call_goal(&mut self, mut module: Atom, mut extra: usize) -> Outcome<Address> {
        loop {
            let goal;
            (module, goal) = strip_module(&self.heap, module, self.registers[0]);
            let closure = self
                .heap
                .functor(goal)
                .ok_or_else(|| mismatch("callable", goal))?;
            let (name, arity) = (closure.name(), closure.arity() + extra);
            if arity > MAX_PREDICATE_ARITY {
                return Err(representation_error("max_procedure_arity"));
            }
            self.spread_arguments(goal, extra);
            match (name, arity) {
                (Atom::CALL, 1..) => extra = arity - 1,
                (Atom::COLON, 2) if extra > 0 => {
                    self.registers[0] = self.heap.compound(name, &self.registers[..2]);
                    extra = 0;
                }
                (Atom::COLON, 2) => {
                    return Err(mismatch("module", self.heap.deref(self.registers[0])));
                }
                (Atom::COMMA | Atom::SEMICOLON | Atom::BAR | Atom::ARROW | Atom::SOFT_ARROW, 2)
                | (Atom::NOT, 1) => {
                    let goal = if extra == 0 {
                        goal
                    } else {
                        self.heap.compound(name, &self.registers[..arity])
                    };
                    let body = self.heap.body(goal)?;
                    return self.interpret(body, module, self.choices.len());
                }
                _ => {
                    let predicate = self.resolve(module, Cell::functor(name, arity));
                    self.program
                        .recent_callees
                        .note(module, Cell::functor(name, arity), predicate);
                    self.qualify_arguments(predicate, module);
                    return self.execute(predicate);
                }
            }
        }
    }

    #[inline(always)]
    fn spread_arguments(&mut self, goal: Cell, extra: usize) {
        let arguments = self.heap.arguments(goal);
        let count = arguments.len();
        // These loops are too short to be worth a call to `memmove`.
        if count == 0 {
            (0..extra)
                .for_each(|at| self.registers[at] = std::hint::black_box(self.registers[at + 1]));
        } else if count > 1 {
            (0..extra).rev().for_each(|at| {
                self.registers[at + count] = std::hint::black_box(self.registers[at + 1])
            });
        }
        for (register, &argument) in self.registers.iter_mut().zip(arguments) {
            *register = std::hint::black_box(argument);
        }
    }

    #[inline]
    pub(crate) fn qualify_arguments(&mut self, predicate: PredicateId, module: Atom) {
        if self.program[predicate].properties.is_transparent {
            self.set_context_module(module.into());
        }
        for &position in &self.program[predicate].properties.meta_arguments {
            self.registers[position] = self.heap.qualified(module, self.registers[position]);
        }
    }

    /// The goal for a call of the predicate with the arguments in the registers.
    pub(crate) fn called_goal(&mut self, id: PredicateId) -> Cell {
        let functor = self.program[id].functor;
        (self.heap).callable(functor.name(), &self.registers[..functor.arity()])
    }

    /// Runs a body without compiling it. A cut in it returns to `cut_level`.
    pub(super) fn interpret(
        &mut self,
        body: Cell,
        module: Atom,
        cut_level: usize,
    ) -> Outcome<Address> {
        self.registers[..3].copy_from_slice(&[body, module.into(), Cell::cut_level(cut_level)]);
        self.execute(self.interpreter)
    }

    #[inline(never)]
    pub(super) fn enter(&mut self, id: PredicateId) -> Outcome<Address> {
        if let Some(next) = S::intercept_call(self, id) {
            return next;
        }
        let predicate = &self.program[id];
        if predicate.properties.is_det && predicate.is_defined() && !self.is_checked_already() {
            return self.enter_checked(id);
        }
        if let Some(wrappers) = &predicate.properties.wrappers {
            return self.enter_wrapped(id, wrappers.dispatcher);
        }
        if let Some(boxing) = self.box_for(id) {
            return self.call_boxed(id, boxing, Cell::NIL);
        }
        self.enter_definition(id)
    }

    #[cold]
    fn enter_wrapped(&mut self, id: PredicateId, dispatcher: PredicateId) -> Outcome<Address> {
        let (module, goal) = (self.program[id].module, self.called_goal(id));
        self.registers[0] = self.heap.compound(Atom::COLON, &[module.into(), goal]);
        self.execute(dispatcher)
    }

    /// Calls a predicate past its wrappers, with the arguments in the registers.
    pub(crate) fn enter_unwrapped(&mut self, id: PredicateId) -> Outcome<Address> {
        match self.box_for(id) {
            Some(boxing) => self.call_boxed(id, boxing, Cell::NIL),
            None => self.enter_clauses(id),
        }
    }

    /// Begins the code of all the clauses of a predicate, with the arguments in the registers.
    pub(crate) fn enter_code(&mut self, start: Address) -> Address {
        self.cut_level = self.choices.len();
        start
    }

    /// Calls a predicate past its stub, which would start the call anew.
    pub(super) fn enter_clauses(&mut self, id: PredicateId) -> Outcome<Address> {
        let predicate = &self.program[id];
        if matches!(
            (predicate.properties.kind, &predicate.form),
            (Kind::Static, Form::Undecided)
        ) {
            compile_predicate(self, id);
        }
        self.cut_level = self.choices.len();
        self.enter_definition(id)
    }

    #[inline(always)]
    fn enter_definition(&mut self, id: PredicateId) -> Outcome<Address> {
        let predicate = &mut self.program[id];
        match (predicate.properties.kind, &predicate.form) {
            (Kind::Dynamic | Kind::Static, Form::Compiled(code)) => Ok(code.start()),
            (Kind::Dynamic | Kind::Static, Form::Table) => self.select(id, Purpose::Run),
            (Kind::Dynamic, Form::Undecided) => {
                if predicate.proves_steady() {
                    compile_predicate(self, id);
                }
                self.select(id, Purpose::Run)
            }
            (Kind::Builtin(_), _) => Ok(self.program.builtin_entry(id)),
            (Kind::Static, Form::Undecided) => {
                compile_predicate(self, id);
                Ok(self.entry(id))
            }
            (Kind::Undefined, _) => self.enter_undefined(id),
        }
    }

    #[cold]
    fn enter_undefined(&mut self, id: PredicateId) -> Outcome<Address> {
        if let Some(original) = self.program[id].counts_for {
            return self.enter_counting(original);
        }
        let (module, functor) = (self.program[id].module, self.program[id].functor);
        // The caller may have been compiled before an import gave the name a meaning.
        let current = self.resolve(module, functor);
        if self.program[current].is_defined() {
            self.qualify_arguments(current, module);
            return Ok(self.entry(current));
        }
        if S::lets_undefined_fail(self, module, functor) {
            return Ok(Address::FAIL);
        }
        if let Some(handler) = S::undefined_handler(self, module, functor) {
            self.registers[0] = handler;
            return self.call_goal(Atom::SYSTEM, 0);
        }
        Err(existence_error(
            "procedure",
            self.qualified_indicator(module, functor),
        ))
    }

    #[inline(always)]
    pub(super) fn enter_builtin(&mut self, builtin: BuiltinId) -> Outcome<Address> {
        let Native { functor, run } = self.natives[builtin.0 as usize];
        let [a, b, c, d] = std::array::from_fn(|at| match at < functor.arity() {
            true => self.heap.deref(self.registers[at]),
            false => Cell::NIL,
        });
        let within = |error: Exception| error.within(functor);
        match run {
            Run::Control(run) => match run(self, a, b, c, d).map_err(within)? {
                next if next == Address::FAIL => self.after_failed_unification(),
                next => Ok(next),
            },
            Run::Simple(run) if run(self, a, b, c, d).map_err(within)? == Truth::True => {
                self.proceed()
            }
            Run::Simple(_) => self.after_failed_unification(),
        }
    }

    /// Returns to the continuation, after handling any pending interrupt.
    #[inline]
    pub(crate) fn proceed(&mut self) -> Outcome<Address> {
        if self.must_interrupt() {
            self.handle_interrupt()
        } else {
            Ok(self.continuation)
        }
    }

    /// Where to go on after a built-in that a `Builtin` instruction has run.
    pub(super) fn after_builtin(
        &mut self,
        builtin: BuiltinId,
        result: Outcome<Truth>,
    ) -> Outcome<Address> {
        match result {
            Ok(Truth::True) => self.step(),
            Ok(Truth::False) => self.after_failed_unification(),
            Err(error) => Err(error.within(self.natives[builtin.0 as usize].functor)),
        }
    }

    #[inline(never)]
    pub(super) fn cut_and_step(&mut self, level: usize) -> Outcome<Address> {
        self.cut(level);
        self.step()
    }

    #[cold]
    pub(super) fn ask_attribute_hooks(
        &mut self,
        verdict: Register,
        left: Cell,
        right: Cell,
    ) -> Outcome<Address> {
        let variable = self.heap.variable();
        self.registers[verdict as usize] = variable;
        self.schedule("$hooks_allow", &[left, right, variable]);
        // The next instruction polls with the verdict among its live registers.
        Ok(self.counter.offset(1))
    }
}
