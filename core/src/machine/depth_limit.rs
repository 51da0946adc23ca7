//! The calls within `call_with_depth_limit/3`.
//!
//! Frames have no depth, so that ordinary calls pay nothing for it. Under a limit, each rule runs as
//! a counting copy of itself: one that has the level as a further argument, and makes its calls
//! through `'$limited_call'/3`. The copy is kept with the rule, and so never goes out of date.
//!
//! A level is the term `v(Depth, v(Limit, Deepest))`. `Deepest` is overwritten in place, so it
//! outlasts backtracking.

use std::rc::Rc;

use super::{Hooks, Machine, Purpose};
use crate::bytecode::{Address, MAX_PREDICATE_ARITY};
use crate::exception::{Outcome, mismatch, representation_error};
use crate::program::{
    Clause, Control, Kind, PredicateId, Rule, control, inlined_arguments, strip_module,
};
use crate::term::{Atom, Attributes, Cell};

impl<S: Hooks> Machine<S> {
    /// Calls a goal at a level, or fails if that level is too deep.
    pub(crate) fn call_limited(
        &mut self,
        mut module: Atom,
        mut goal: Cell,
        mut level: Cell,
    ) -> Outcome<Address> {
        let functor = loop {
            (module, goal) = strip_module(&self.heap, module, goal);
            let functor = (self.heap.functor(goal)).ok_or_else(|| mismatch("callable", goal))?;
            if functor.name() == Atom::CALL && functor.arity() > 1 {
                let parts = self.heap.arguments(goal).to_vec();
                (module, goal) = strip_module(&self.heap, module, parts[0]);
                let own = (self.heap.functor(goal)).ok_or_else(|| mismatch("callable", goal))?;
                let arguments = [self.heap.arguments(goal), &parts[1..]].concat();
                if arguments.len() > MAX_PREDICATE_ARITY {
                    return Err(representation_error("max_procedure_arity"));
                }
                goal = self.heap.compound(own.name(), &arguments);
                continue;
            }
            let Some(deeper) = self.enter_level(level) else {
                return Ok(Address::FAIL);
            };
            level = deeper;
            match self.heap.matching(goal, Atom::CALL) {
                Some([inner]) => goal = inner,
                None => break functor,
            }
        };
        if control(&self.heap, goal).is_some() {
            let body = self.heap.body(goal)?;
            let body = self.counting_body(body, module, level)?;
            return self.interpret(body, module, self.choices.len());
        }
        let arity = functor.arity();
        if arity >= MAX_PREDICATE_ARITY || functor == Cell::functor(Atom::COLON, 2) {
            self.registers[0] = goal;
            return self.call_goal(module, 0);
        }
        let id = self.resolve(module, functor);
        self.registers[..arity].copy_from_slice(self.heap.arguments(goal));
        if self.program[id].module == Atom::SYSTEM {
            for at in self.limited_arguments(id) {
                self.registers[at] = self.limited_goal(module, self.registers[at], level);
            }
        }
        self.qualify_arguments(id, module);
        if !self.counts_inside(id) {
            return self.execute(id);
        }
        if let Some(boxing) = self.box_for(id) {
            return self.call_boxed(id, boxing, level);
        }
        self.registers[arity] = level;
        self.select(id, Purpose::Count)
    }

    /// Notes that a call has reached the level, and gives the next one unless the limit is passed.
    fn enter_level(&mut self, level: Cell) -> Option<Cell> {
        let [depth, shared] = self.heap.matching(level, Atom::TUPLE)?;
        let [limit, deepest] = self.heap.matching(shared, Atom::TUPLE)?;
        let number = depth.as_integer()?;
        if number > deepest.as_integer()? {
            let place = self.heap.argument_range(shared).start + 1;
            self.heap.cells[place] = depth;
        }
        let is_allowed = limit.as_integer().is_none_or(|limit| number <= limit);
        is_allowed.then(|| {
            self.heap
                .compound(Atom::TUPLE, &[Cell::integer(number + 1), shared])
        })
    }

    /// Whether the calls of the predicate's clauses count. Otherwise the predicate is one level.
    fn counts_inside(&self, id: PredicateId) -> bool {
        let (module, own) = (self.program[id].module, &self.program[id].properties);
        matches!(own.kind, Kind::Static | Kind::Dynamic)
            && module != Atom::SYSTEM
            && own.worker.is_none()
            && own.wrappers.is_none()
            && !own.is_det
            && !own.takes_context()
            && !self.atoms.is_private(module)
    }

    /// The arguments of a built-in whose goals the limit reaches into.
    fn limited_arguments(&self, id: PredicateId) -> Vec<usize> {
        let predicate = &self.program[id];
        if predicate.properties.meta_arguments.is_empty() {
            return Vec::new();
        }
        match (
            self.atoms.text(predicate.functor.name()),
            predicate.functor.arity(),
        ) {
            ("catch", 3) => vec![0, 2],
            ("findall", 4) => vec![1],
            (name, arity) => inlined_arguments(name, arity).collect(),
        }
    }

    fn limited_goal(&mut self, module: Atom, goal: Cell, level: Cell) -> Cell {
        self.term("$limited_call", &[module.into(), goal, level])
    }

    /// A copy of a checked body in which each call goes through `'$limited_call'/3`.
    fn counting_body(&mut self, body: Cell, module: Atom, level: Cell) -> Outcome<Cell> {
        let root = self.heap.len();
        self.heap.cells.push(body);
        let mut places = vec![(root, module)];
        while let Some((place, module)) = places.pop() {
            self.check_room(self.heap.len() - root)?;
            let goal = self.heap.deref(self.heap.cells[place]);
            let functor = self
                .heap
                .functor(goal)
                .unwrap_or(Cell::functor(Atom::CALL, 0));
            match (
                control(&self.heap, goal),
                self.atoms.text(functor.name()),
                functor.arity(),
            ) {
                (Some(Control::In(inner, goal)), ..) => {
                    self.heap.cells[place] = goal;
                    places.push((place, inner));
                }
                (Some(_), ..) => {
                    let parts = self.heap.arguments(goal).to_vec();
                    let copy = self.heap.compound(functor.name(), &parts);
                    self.heap.cells[place] = copy;
                    places.extend(self.heap.argument_range(copy).map(|at| (at, module)));
                }
                // SWI-Prolog compiles these in place, so they take no level.
                (_, "true" | "fail" | "!", 0)
                | (_, "var" | "nonvar", 1)
                | (_, "=" | "==" | "\\==", 2) => {}
                _ => {
                    let [called] = self.heap.matching(goal, Atom::CALL).unwrap_or([goal]);
                    self.heap.cells[place] = self.limited_goal(module, called, level);
                }
            }
        }
        Ok(self.heap.cells[root])
    }

    /// The counting copy of a rule, and a hidden predicate with the module and arity of that copy.
    pub(super) fn counting_copy(
        &mut self,
        id: PredicateId,
        clause: &Clause,
        rule: &Rule,
    ) -> Outcome<(PredicateId, Rc<Clause>)> {
        if let Some(known) = &*rule.counting.borrow() {
            return Ok((known.0, Rc::clone(&known.1)));
        }
        let (module, start) = (self.program[id].module, self.heap.len());
        let original = self.copy_clause(id, clause);
        let level = self.heap.variable();
        let body = self.counting_body(original.body, module, level)?;
        let terms = [self.heap.arguments(original.head), &[level, body]].concat();
        let functor = Cell::functor(self.atoms.intern_system("$counting"), terms.len() - 1);
        let terms = self.heap.store(&terms, Attributes::Drop);
        self.heap.cells.truncate(start);
        let copy = Rc::new(Clause::new(terms, Some(Rule::default()), clause.site));
        let owner = self.program.own(module, functor);
        rule.counting
            .replace(Some(Box::new((owner, Rc::clone(&copy)))));
        Ok((owner, copy))
    }
}
