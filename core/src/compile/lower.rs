//! Reading a stored clause into the compiler's tree. `None` anywhere means that it is too large.

mod constraints;
mod late_binding;
mod lifting;
mod recording;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::inline::{Inline, inline};
use super::ir::{
    self, Action, Callee, Expression, Goal, Guard, Term, Test, Variable, Variables, variables_of,
};
use crate::builtins::{BuiltinId, Run};
use crate::machine::Machine;
use crate::program::{Clause, Control, Kind, PredicateId, control, take_site};
use crate::proof::Recorded;
use crate::source::Site;
use crate::term::{Atom, Attributes, Cell, Shape};
pub(crate) use lifting::{Use, called_argument};

/// Keeps a clause within the registers and the heap margin.
const MAX_NODES: usize = 2500;
const MAX_DEPTH: usize = 200;
const SPARE_CELLS: usize = 1 << 16;
/// From so many cells on, copying a ground term beats building it.
const COPIED_WHOLE: usize = 32;

pub(super) fn clause(
    machine: &mut Machine,
    predicate: PredicateId,
    clause: &Clause,
) -> Option<ir::Clause> {
    let start = machine.heap.copy_in(clause.terms.cells());
    let goals = clause.goals();
    let mut lowering = Lowering {
        machine,
        numbers: FxHashMap::default(),
        variables: 1,
        nodes: 0,
        depth: 0,
        room: 2 * clause.terms.cells().len() + SPARE_CELLS,
        goals,
        site: clause.site,
        recorded: None,
        negation_scope: None,
    };
    let lowered = lowering.clause(predicate, clause, start);
    machine.heap.cells.truncate(start);
    lowered
}

/// The variable for the level that the clause's own cuts return to.
pub(super) const CLAUSE_LEVEL: Variable = 0;

#[derive(Clone, Copy)]
struct Scope {
    module: Atom,
    cut_level: Variable,
}

struct Lowering<'a> {
    machine: &'a mut Machine,
    numbers: FxHashMap<Cell, Variable>,
    variables: usize,
    nodes: usize,
    depth: usize,
    /// The cells that ground terms may still take. A part that the clause shares is copied for each use.
    room: usize,
    /// The source's goals that have not been passed yet.
    goals: &'a [(Atom, Site)],
    site: Option<Site>,
    recorded: Option<Recorded>,
    /// The record's scope for the outermost negation around the current goal.
    negation_scope: Option<Variable>,
}

impl Lowering<'_> {
    fn clause(
        &mut self,
        predicate: PredicateId,
        clause: &Clause,
        start: usize,
    ) -> Option<ir::Clause> {
        let (module, arity) = (
            self.machine.program[predicate].module,
            self.machine.program[predicate].functor.arity(),
        );
        let mut body = Vec::new();
        let mut head = Vec::with_capacity(arity);
        for at in start..start + arity {
            head.push(self.term(self.machine.heap.cells[at])?);
        }
        if self.machine.flags.code_checks_occurs {
            let mut seen = Variables::new();
            for argument in &mut head {
                self.linearize(argument, &mut seen, &mut body)?;
            }
        }
        if let Some(rule) = &clause.rule {
            self.recorded = rule.recorded_as.map(|number| Recorded {
                number,
                variables: self.machine.heap.cells[start + arity + 1],
            });
            self.goal(
                self.machine.heap.cells[start + arity],
                Scope {
                    module,
                    cut_level: CLAUSE_LEVEL,
                },
                &mut body,
            )?;
            self.record_body(&mut body)?;
        }
        use_neck_cuts(&mut body);
        if variables_of(&body).contains(CLAUSE_LEVEL) {
            body.insert(0, Goal::new(Action::CutLevel(CLAUSE_LEVEL), None));
        }
        Some(ir::Clause {
            head,
            body,
            variables: self.variables,
            site: self.site,
        })
    }

    fn new_variable(&mut self) -> Variable {
        self.variables += 1;
        self.variables - 1
    }

    fn nested<T>(&mut self, lower: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.nodes += 1;
        self.depth += 1;
        let lowered = (self.nodes <= MAX_NODES && self.depth <= MAX_DEPTH).then(|| lower(self))?;
        self.depth -= 1;
        lowered
    }

    fn arguments(&self, cell: Cell) -> Vec<Cell> {
        self.machine
            .heap
            .arguments(cell)
            .iter()
            .map(|&argument| self.machine.heap.deref(argument))
            .collect()
    }

    fn term(&mut self, cell: Cell) -> Option<Term> {
        self.nested(|this| {
            let heap = &mut this.machine.heap;
            let cell = heap.deref(cell);
            Some(match heap.shape(cell) {
                Shape::Variable => {
                    let number = *this.numbers.entry(cell).or_insert(this.variables);
                    this.variables = this.variables.max(number + 1);
                    Term::Variable(number)
                }
                Shape::Integer(_) | Shape::Atom(_) => Term::Constant(cell),
                Shape::Float(value) => Term::Float(value, heap.key(cell)?),
                Shape::Compound(..)
                    if !(heap.has_at_least(cell, COPIED_WHOLE) && heap.is_ground(cell)) =>
                {
                    Term::Compound(heap.functor(cell)?, this.terms(&this.arguments(cell))?)
                }
                _ => {
                    let stored = heap.store(&[cell], Attributes::Drop);
                    this.room = this.room.checked_sub(stored.cells().len())?;
                    Term::Ground(Rc::new(stored))
                }
            })
        })
    }

    fn terms(&mut self, cells: &[Cell]) -> Option<Vec<Term>> {
        cells.iter().map(|&cell| self.term(cell)).collect()
    }

    fn expression(&mut self, cell: Cell) -> Option<Expression> {
        let functor = self
            .machine
            .heap
            .functor(cell)
            .filter(|functor| matches!(functor.arity(), 1 | 2));
        let Some(function) = functor.and_then(|functor| self.machine.evaluator.function(functor))
        else {
            return self.term(cell).map(Expression::Term);
        };
        let operands = self.nested(|this| {
            this.arguments(cell)
                .into_iter()
                .map(|operand| this.expression(operand))
                .collect()
        })?;
        Some(Expression::Apply(function, operands))
    }

    fn site_of(&mut self, goal: Cell) -> Option<Site> {
        let name = self
            .machine
            .heap
            .functor(goal)
            .map_or(Atom::CALL, Cell::name);
        take_site(&mut self.goals, name).or(self.site)
    }

    /// What the compiler knows of this goal, unless the program has its own predicate of that name.
    fn inline(&mut self, goal: Cell, module: Atom) -> Option<Inline> {
        let functor = self.machine.heap.functor(goal)?;
        let known = inline(self.machine.atoms.text(functor.name()), functor.arity())?;
        let meant = self.machine.resolve(module, functor);
        let meant = &self.machine.program[meant];
        (meant.module == Atom::SYSTEM || !meant.is_defined()).then_some(known)
    }

    fn goals(&mut self, body: Cell, scope: Scope) -> Option<Vec<Goal>> {
        let mut goals = Vec::new();
        self.goal(body, scope, &mut goals)?;
        Some(goals)
    }

    fn goal(&mut self, mut goal: Cell, scope: Scope, out: &mut Vec<Goal>) -> Option<()> {
        while let Some(Control::And(first, rest)) = control(&self.machine.heap, goal) {
            self.nested(|this| this.goal(first, scope, out))?;
            goal = rest;
        }
        let goal = self.machine.heap.deref(goal);
        self.nested(|this| match control(&this.machine.heap, goal) {
            Some(Control::In(module, goal)) => this.goal(goal, Scope { module, ..scope }, out),
            Some(Control::Not(goal)) => this.negation(goal, scope, out),
            Some(Control::If {
                condition,
                then,
                soft,
            }) => this.conditional(condition, soft, [then, Atom::FAIL.into()], scope, out),
            Some(Control::Or(left, right)) => match control(&this.machine.heap, left) {
                Some(Control::If {
                    condition,
                    then,
                    soft,
                }) => this.conditional(condition, soft, [then, right], scope, out),
                _ => {
                    let (first, second) = (this.goals(left, scope)?, this.goals(right, scope)?);
                    let branch = this.disjunction(first, second);
                    this.push_disjunction(branch, out)
                }
            },
            _ => this.simple_goal(goal, scope, out),
        })
    }

    fn disjunction(&mut self, first: Vec<Goal>, second: Vec<Goal>) -> Goal {
        let guard = Guard::Deep(self.new_variable());
        Goal::new(
            Action::Branch {
                guard,
                first,
                second,
            },
            None,
        )
    }

    fn negation(&mut self, goal: Cell, scope: Scope, out: &mut Vec<Goal>) -> Option<()> {
        if self.is_test(goal, scope.module, 0) && self.negation_scope.is_none() {
            out.push(Goal::new(
                Action::Test(Test::Not(Box::new(self.test(goal, scope.module)?))),
                None,
            ));
            return Some(());
        }
        self.push_negation(out, |this, out| {
            this.conditional(goal, false, [Atom::FAIL.into(), Cell::TRUE], scope, out)
        })
    }

    fn conditional(
        &mut self,
        condition: Cell,
        soft: bool,
        [then, otherwise]: [Cell; 2],
        scope: Scope,
        out: &mut Vec<Goal>,
    ) -> Option<()> {
        if !soft && self.is_test(condition, scope.module, 0) {
            let guard = Guard::Test(self.test(condition, scope.module)?);
            let (first, second) = (self.goals(then, scope)?, self.goals(otherwise, scope)?);
            out.push(Goal::new(
                Action::Branch {
                    guard,
                    first,
                    second,
                },
                None,
            ));
            return Some(());
        }
        let level = self.new_variable();
        let mut first = self.opaque(condition, scope.module)?;
        let (then, second) = (self.goals(then, scope)?, self.goals(otherwise, scope)?);
        let mut commit = Goal::new(
            if soft {
                Action::SoftCut(level)
            } else {
                Action::Cut(level)
            },
            None,
        );
        let mut guard = Guard::Deep(level);
        if !soft && first.iter().all(Goal::is_straight) {
            commit.variables.union_with(&variables_of(&second));
            guard = Guard::Shallow(level);
        }
        first.push(commit);
        first.extend(then);
        out.push(Goal::new(
            Action::Branch {
                guard,
                first,
                second,
            },
            None,
        ));
        Some(())
    }

    /// A goal whose cuts are its own.
    fn opaque(&mut self, goal: Cell, module: Atom) -> Option<Vec<Goal>> {
        let cut_level = self.new_variable();
        let mut goals = self.goals(goal, Scope { module, cut_level })?;
        if variables_of(&goals).contains(cut_level) {
            goals.insert(0, Goal::new(Action::ChoiceLevel(cut_level), None));
        }
        Some(goals)
    }

    fn is_test(&mut self, goal: Cell, module: Atom, depth: usize) -> bool {
        match control(&self.machine.heap, goal) {
            _ if depth > 8 => false,
            Some(Control::And(left, right) | Control::Or(left, right)) => {
                self.is_test(left, module, depth + 1) && self.is_test(right, module, depth + 1)
            }
            Some(Control::Not(goal)) => self.is_test(goal, module, depth + 1),
            Some(_) => false,
            None => matches!(
                self.inline(goal, module),
                Some(
                    Inline::Compare(_)
                        | Inline::CompareTerms(_)
                        | Inline::Type(_)
                        | Inline::NotUnifiable
                )
            ),
        }
    }

    fn test(&mut self, goal: Cell, module: Atom) -> Option<Test> {
        let arguments = self.arguments(goal);
        let construct = control(&self.machine.heap, goal);
        let mut part = |goal| self.test(goal, module).map(Box::new);
        Some(match construct {
            Some(Control::And(left, right)) => Test::And(part(left)?, part(right)?),
            Some(Control::Or(left, right)) => Test::Or(part(left)?, part(right)?),
            Some(Control::Not(goal)) => Test::Not(part(goal)?),
            _ => match self.inline(goal, module)? {
                Inline::Compare(orders) => Test::Compare(
                    orders,
                    self.expression(arguments[0])?,
                    self.expression(arguments[1])?,
                    self.site_of(goal),
                ),
                Inline::CompareTerms(orders) => {
                    Test::CompareTerms(orders, self.term(arguments[0])?, self.term(arguments[1])?)
                }
                Inline::Type(types) => Test::Type(types, self.term(arguments[0])?),
                _ => Test::Not(Box::new(Test::Unifiable(
                    self.term(arguments[0])?,
                    self.term(arguments[1])?,
                ))),
            },
        })
    }

    fn simple_goal(&mut self, goal: Cell, scope: Scope, out: &mut Vec<Goal>) -> Option<()> {
        let arguments = self.arguments(goal);
        let inline = self.inline(goal, scope.module);
        let lowered = match inline {
            Some(Inline::True) => return Some(()),
            Some(Inline::Fail) => Goal::new(Action::Fail, None),
            Some(Inline::Cut) => Goal::new(Action::Cut(scope.cut_level), None),
            Some(Inline::Unify) => {
                let (left, right) = (self.term(arguments[0])?, self.term(arguments[1])?);
                self.unification(left, right)?
            }
            Some(Inline::Is) => Goal::new(
                Action::Is(self.term(arguments[0])?, self.expression(arguments[1])?),
                self.site_of(goal),
            ),
            Some(
                Inline::Compare(_)
                | Inline::CompareTerms(_)
                | Inline::Type(_)
                | Inline::NotUnifiable,
            ) => Goal::new(Action::Test(self.test(goal, scope.module)?), None),
            Some(Inline::Call) => self.call_goal(goal, &arguments, scope.module)?,
            Some(meta) => return self.meta_call(meta, goal, scope, out),
            None if self.is_quick_constraint(goal, scope.module) => self.constraint(goal)?,
            None if self.is_needless(goal) => return Some(()),
            None => {
                let recording = self.recorded.map_or(goal, |clause| {
                    self.machine.recording_call(clause, goal, scope.module)
                });
                let lifted = self.lifted(recording, scope, out)?;
                let call = self.call(lifted, scope.module)?;
                self.unless_redefined(call, goal, scope.module, out)?
            }
        };
        out.push(lowered);
        Some(())
    }

    /// Compiles a goal that is an argument in place, if that cannot hide an error in it.
    fn meta_call(
        &mut self,
        meta: Inline,
        goal: Cell,
        scope: Scope,
        out: &mut Vec<Goal>,
    ) -> Option<()> {
        let arguments = self.arguments(goal);
        let called = if meta == Inline::FindAll {
            &arguments[1..2]
        } else {
            &arguments[..]
        };
        // Where a variable stands for a goal inside a construct, a cut that it is bound to must count.
        let heap = &mut self.machine.heap;
        if !called
            .iter()
            .all(|&goal| goal.is_variable() || heap.body(goal).is_ok_and(|body| body == goal))
        {
            out.push(self.call(goal, scope.module)?);
            return Some(());
        }
        self.site_of(goal);
        match meta {
            Inline::Not => self.negation(called[0], scope, out),
            Inline::Once => self.conditional(
                called[0],
                false,
                [Cell::TRUE, Atom::FAIL.into()],
                scope,
                out,
            ),
            Inline::Ignore => {
                self.conditional(called[0], false, [Cell::TRUE, Cell::TRUE], scope, out)
            }
            Inline::ForAll => {
                let refuted = self.machine.heap.compound(Atom::NOT, &called[1..]);
                let counterexample = self
                    .machine
                    .heap
                    .compound(Atom::COMMA, &[called[0], refuted]);
                self.negation(counterexample, scope, out)
            }
            _ => {
                let (template, list) = (self.term(arguments[0])?, self.term(arguments[2])?);
                let mut first = self.opaque(called[0], scope.module)?;
                first.extend([
                    self.builtin("$add_to_bag", vec![template])?,
                    Goal::new(Action::Fail, None),
                ]);
                let second =
                    vec![self.builtin("$close_bag", vec![list, Term::Constant(Cell::NIL)])?];
                out.push(self.builtin("$open_bag", Vec::new())?);
                let branch = self.disjunction(first, second);
                self.push_disjunction(branch, out)
            }
        }
    }

    fn unification(&mut self, left: Term, right: Term) -> Option<Goal> {
        let is_open = |term: &Term| matches!(term, Term::Variable(_) | Term::Compound(..));
        if self.machine.flags.code_checks_occurs && is_open(&left) && is_open(&right) {
            return self.builtin("$unify", vec![left, right]);
        }
        Some(Goal::new(Action::Unify(left, right), None))
    }

    /// A head in which no variable occurs twice cannot make a cycle. So each further occurrence
    /// becomes a new variable, which a goal in `out` unifies with the first.
    fn linearize(
        &mut self,
        term: &mut Term,
        seen: &mut Variables,
        out: &mut Vec<Goal>,
    ) -> Option<()> {
        match *term {
            Term::Variable(variable) if seen.contains(variable) => {
                *term = Term::Variable(self.new_variable());
                out.push(self.unification(Term::Variable(variable), term.clone())?);
            }
            Term::Variable(variable) => seen.grow_and_insert(variable),
            Term::Compound(_, ref mut arguments) => {
                for argument in arguments {
                    self.linearize(argument, seen, out)?;
                }
            }
            _ => {}
        }
        Some(())
    }

    fn builtin(&mut self, name: &str, arguments: Vec<Term>) -> Option<Goal> {
        let predicate = self.machine.system_predicate(name, arguments.len());
        let Kind::Builtin(builtin) = self.machine.program[predicate].properties.kind else {
            return None;
        };
        Some(Goal::new(Action::Builtin(builtin, arguments), None))
    }

    fn call_goal(&mut self, goal: Cell, arguments: &[Cell], module: Atom) -> Option<Goal> {
        let action = Action::Call {
            callee: Callee::Goal(module),
            arguments: self.terms(arguments)?,
            marked: self.site.is_some(),
        };
        Some(Goal::new(action, self.site_of(goal)))
    }

    fn call(&mut self, goal: Cell, module: Atom) -> Option<Goal> {
        let functor = self
            .machine
            .heap
            .functor(goal)
            .filter(|&functor| functor != Cell::functor(Atom::COLON, 2));
        let Some(functor) =
            functor.filter(|functor| functor.arity() <= crate::machine::MAX_PREDICATE_ARITY)
        else {
            return self.call_goal(goal, &[goal], module);
        };
        let id = self.machine.resolve(module, functor);
        let mut cells = self.arguments(goal);
        let positions = self.machine.program[id].properties.meta_arguments.clone();
        for &position in &positions {
            if !cells[position].is_variable() {
                cells[position] = self.machine.heap.qualified(module, cells[position]);
            }
        }
        let mut arguments = self.terms(&cells)?;
        let (program, natives) = (&self.machine.program, &self.machine.natives);
        let predicate = &program[id];
        for position in positions {
            if let Term::Variable(variable) = arguments[position] {
                arguments[position] = Term::Qualified(module, variable);
            }
        }
        // The instruction that stands in for an inlined arg/3 makes no occurs check.
        let needs_general_unification =
            |builtin: BuiltinId| self.machine.flags.code_checks_occurs && builtin.name() == "arg";
        let action = match predicate.properties.kind {
            Kind::Builtin(builtin)
                if arguments.len() <= 4
                    && !needs_general_unification(builtin)
                    && matches!(natives[builtin.0 as usize].run, Run::Simple(_)) =>
            {
                Action::Builtin(builtin, arguments)
            }
            _ => {
                let marked = self.site.is_some()
                    && (!predicate.is_defined() || program.is_library(predicate.module));
                Action::Call {
                    callee: Callee::Predicate(self.machine.late_bound(module, id)),
                    arguments,
                    marked,
                }
            }
        };
        Some(Goal::new(action, self.site_of(goal)))
    }
}

/// Until the first call or choice point the machine still knows the clause's cut level, so cuts before
/// that need no variable for it. Says whether it is still known behind the goals.
fn use_neck_cuts(goals: &mut [Goal]) -> bool {
    for goal in goals {
        let still_known = match &mut goal.action {
            Action::Cut(CLAUSE_LEVEL) => {
                *goal = Goal::new(Action::NeckCut, None);
                true
            }
            Action::Branch {
                guard: Guard::Test(_),
                first,
                second,
            } => {
                let still_known = use_neck_cuts(first) & use_neck_cuts(second);
                *goal = Goal::new(std::mem::replace(&mut goal.action, Action::Fail), goal.site);
                still_known
            }
            _ => goal.is_straight(),
        };
        if !still_known {
            return false;
        }
    }
    true
}
