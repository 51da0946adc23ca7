//! Turning the dot notation into goals: `p(D.k)` becomes `'.'(D, k, V), p(V)`.
//!
//! An access is evaluated just before the innermost goal that has it. The arguments that a
//! meta-predicate calls as they stand are goals too. Only copies of the parts of a term are changed.

use rustc_hash::FxHashSet;

use crate::catalogue;
use crate::program::strip_module;
use crate::rules::ArgumentKind;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell, Heap, Shape, Visits};

impl Machine {
    /// Expands a clause, a directive or the definition of a function on dicts.
    pub(crate) fn expand_dict_clause(&mut self, module: Atom, clause: Cell) -> Cell {
        if !has_access(&self.heap, clause) || !self.heap.cycle_entries(clause).is_empty() {
            return clause;
        }
        let mut outer = FxHashSet::default();
        walk(&self.heap, clause, |part| {
            outer.extend(part.is_variable().then_some(part));
            self.heap.matching::<2>(part, Atom::LAMBDA).is_none()
        });
        let mut expansion = Expansion {
            m: self,
            pending: Vec::new(),
            outer,
        };
        let expanded = expansion.clause(module, clause);
        while let Some(goal) = expansion.pending.pop() {
            expansion.goal(goal);
        }
        expanded
    }

    pub(crate) fn expand_dict_goal(&mut self, module: Atom, goal: Cell) -> Cell {
        let directive = self.heap.compound(Atom::NECK, &[goal]);
        let expanded = self.expand_dict_clause(module, directive);
        self.heap.deref(self.heap.arguments(expanded)[0])
    }
}

/// A goal that is still to be expanded.
#[derive(Clone)]
struct Goal {
    /// The heap index of the goal, in a term that this expansion has made.
    place: usize,
    module: Atom,
    /// For each `bagof/3` or the like around the goal, the heap index of the list of the variables
    /// that it must not count as free.
    quantifiers: Vec<usize>,
}

impl Goal {
    fn new(place: usize, module: Atom) -> Goal {
        Goal {
            place,
            module,
            quantifiers: Vec::new(),
        }
    }
}

struct Expansion<'m> {
    m: &'m mut Machine,
    pending: Vec<Goal>,
    /// The variables that occur outside every lambda.
    outer: FxHashSet<Cell>,
}

impl Expansion<'_> {
    /// A compound term whose last argument will be expanded as a goal.
    fn with_goal(&mut self, module: Atom, name: Atom, arguments: &[Cell]) -> Cell {
        let term = self.m.heap.compound(name, arguments);
        self.pending.push(Goal::new(self.m.heap.len() - 1, module));
        term
    }

    fn clause(&mut self, outer_module: Atom, clause: Cell) -> Cell {
        let (module, term) = strip_module(&self.m.heap, outer_module, clause);
        let expanded = match self.m.heap.shape(term) {
            Shape::Compound(neck @ (Atom::NECK | Atom::QUERY), &[goal]) => {
                self.with_goal(module, neck, &[goal])
            }
            Shape::Compound(Atom::NECK, &[head, body]) => self.rule(module, head, Some(body)),
            Shape::Compound(Atom::RULE_ARROW, &[left, body]) => {
                let (head, guard) = match self.m.heap.matching(left, Atom::COMMA) {
                    Some([head, guard]) => (head, Some(guard)),
                    None => (left, None),
                };
                let mut goals = Vec::new();
                let mut left = self.extract(head, &Goal::new(0, module), &mut goals);
                if let Some(guard) = guard {
                    left = self.with_goal(module, Atom::COMMA, &[left, guard]);
                }
                let body = self.before(&goals, body);
                self.with_goal(module, Atom::RULE_ARROW, &[left, body])
            }
            _ => self.rule(module, term, None),
        };
        match module == outer_module {
            true => expanded,
            false => self
                .m
                .heap
                .compound(Atom::COLON, &[module.into(), expanded]),
        }
    }

    /// The accesses in a head run before the body, except for those in the value of a function.
    fn rule(&mut self, module: Atom, head: Cell, body: Option<Cell>) -> Cell {
        let (context, mut goals, mut last) = (Goal::new(0, module), Vec::new(), Vec::new());
        let head = self
            .function_head(head, &context, &mut last)
            .unwrap_or(head);
        let head = self.extract(head, &context, &mut goals);
        goals.extend(body.into_iter().chain(last));
        let Some((&body, goals)) = goals.split_last() else {
            return head;
        };
        let body = self.before(goals, body);
        self.with_goal(module, Atom::NECK, &[head, body])
    }

    /// The head `name(Arguments..., Dict, Value)` for `Dict.name(Arguments...) := Value`.
    fn function_head(&mut self, head: Cell, context: &Goal, goals: &mut Vec<Cell>) -> Option<Cell> {
        let [left, value] = self.m.heap.matching(head, self.m.atoms.intern(":="))?;
        let (module, left) = strip_module(&self.m.heap, context.module, left);
        let [dict, function] = self.m.heap.matching(left, Atom::ACCESS)?;
        let name = self.m.heap.functor(function)?.name();
        let mut arguments = self.m.heap.arguments(function).to_vec();
        arguments.extend([dict, self.extract(value, context, goals)]);
        let head = self.m.heap.compound(name, &arguments);
        Some(match module == context.module {
            true => head,
            false => self.m.heap.compound(Atom::COLON, &[module.into(), head]),
        })
    }

    fn goal(&mut self, mut goal: Goal) {
        let term = self.m.heap.deref(self.m.heap.cells[goal.place]);
        let Shape::Compound(name, arguments) = self.m.heap.shape(term) else {
            return;
        };
        let (mut arguments, mut evaluations) = (arguments.to_vec(), Vec::new());
        let kinds = match (name, &arguments[..]) {
            (
                Atom::COMMA | Atom::SEMICOLON | Atom::BAR | Atom::ARROW | Atom::SOFT_ARROW,
                [_, _],
            )
            | (Atom::NOT, [_]) => vec![ArgumentKind::Goal(0); arguments.len()],
            (Atom::COLON, &[module, _]) if let Ok(module) = self.m.atom_of(module) => {
                goal.module = module;
                vec![ArgumentKind::Data, ArgumentKind::Goal(0)]
            }
            _ => self.argument_kinds(goal.module, Cell::functor(name, arguments.len())),
        };
        if kinds.is_empty() {
            let plain = self.extract(term, &goal, &mut evaluations);
            self.m.heap.cells[goal.place] = self.before(&evaluations, plain);
            return;
        }
        let mut called = Vec::new();
        for (position, (argument, kind)) in arguments.iter_mut().zip(kinds).enumerate() {
            match kind {
                ArgumentKind::Goal(0) => called.push(position),
                ArgumentKind::QuantifiedGoal if has_access(&self.m.heap, *argument) => {
                    *argument = self.with_goal(goal.module, Atom::CARET, &[Cell::NIL, *argument]);
                    let list = self.m.heap.argument_range(*argument).start;
                    if let Some(inner) = self.pending.last_mut() {
                        inner.quantifiers = [&goal.quantifiers[..], &[list]].concat();
                    }
                }
                _ => *argument = self.extract(*argument, &goal, &mut evaluations),
            }
        }
        let copy = self.m.heap.compound(name, &arguments);
        let first = self.m.heap.argument_range(copy).start;
        let inner = |position| Goal {
            place: first + position,
            ..goal.clone()
        };
        self.pending.extend(called.into_iter().map(inner));
        self.m.heap.cells[goal.place] = self.before(&evaluations, copy);
    }

    /// What a meta-predicate does with each argument. The list is empty for other predicates.
    fn argument_kinds(&mut self, module: Atom, functor: Cell) -> Vec<ArgumentKind> {
        let mut known = self.m.program.visible_or_declared(module, functor);
        let name = self.m.atoms.text(functor.name());
        if known.is_none() && catalogue::autoloaded_from(name, functor.arity()).is_some() {
            known = Some(self.m.resolve(module, functor));
        }
        known.map_or_else(Vec::new, |id| {
            self.m.program[id].properties.argument_kinds.to_vec()
        })
    }

    /// The term with a variable in place of each access. The goals that bind those are added to
    /// `evaluations`, inner ones first.
    fn extract(&mut self, term: Cell, context: &Goal, evaluations: &mut Vec<Cell>) -> Cell {
        // Each compound term is met twice: before its arguments, and when they are done.
        let (mut steps, mut done) = (vec![(self.m.heap.deref(term), false)], Vec::new());
        while let Some((term, has_arguments_done)) = steps.pop() {
            let heap = &mut self.m.heap;
            let Shape::Compound(name, arguments) = heap.shape(term) else {
                done.push(term);
                continue;
            };
            if !has_arguments_done {
                if let Some([head, body]) = heap.matching(term, Atom::LAMBDA)
                    && needs_own_variables(heap, &self.outer, head, body)
                {
                    done.push(self.with_goal(context.module, Atom::LAMBDA, &[head, body]));
                } else {
                    steps.push((term, true));
                    steps.extend(arguments.iter().rev().map(|&it| (heap.deref(it), false)));
                }
                continue;
            }
            let new = done.split_off(done.len() - arguments.len());
            done.push(match new[..] {
                [dict, function] if name == Atom::ACCESS => {
                    let value = heap.variable();
                    evaluations.push(heap.compound(Atom::DOT, &[dict, function, value]));
                    for &list in &context.quantifiers {
                        heap.cells[list] = heap.cons(value, heap.cells[list]);
                    }
                    value
                }
                _ if arguments
                    .iter()
                    .map(|&it| heap.deref(it))
                    .eq(new.iter().copied()) =>
                {
                    term
                }
                _ => heap.compound(name, &new),
            });
        }
        done[0]
    }

    fn before(&mut self, goals: &[Cell], last: Cell) -> Cell {
        (goals.iter()).rfold(last, |rest, &goal| {
            self.m.heap.compound(Atom::COMMA, &[goal, rest])
        })
    }
}

/// Whether an access in the body of a lambda uses a variable that has no value before the lambda
/// is called. Such a body is expanded in place.
fn needs_own_variables(heap: &Heap, outer: &FxHashSet<Cell>, head: Cell, body: Cell) -> bool {
    let parameters = |head| {
        heap.variables(
            heap.matching(head, Atom::SLASH)
                .map_or(head, |[_, list]| list),
        )
    };
    let (mut own, mut used) = (parameters(head), Vec::new());
    walk(heap, body, |part| {
        if let Some([head, _]) = heap.matching(part, Atom::LAMBDA) {
            own.extend(parameters(head));
        }
        let is_access = heap.matching::<2>(part, Atom::ACCESS).is_some();
        if is_access {
            used.extend(heap.variables(part));
        }
        !is_access
    });
    used.iter()
        .any(|it| own.contains(it) || !outer.contains(it))
}

fn has_access(heap: &Heap, term: Cell) -> bool {
    let mut is_found = false;
    walk(heap, term, |part| {
        is_found |= heap.functor(part) == Some(Cell::functor(Atom::ACCESS, 2));
        !is_found
    });
    is_found
}

/// Visits the dereferenced parts of a term. `visit` says whether to go on into a part's arguments.
fn walk(heap: &Heap, term: Cell, mut visit: impl FnMut(Cell) -> bool) {
    let (mut pending, mut visits) = (vec![term], Visits::new());
    while let Some(part) = pending.pop() {
        let part = heap.deref(part);
        if visit(part) && part.is_compound() && !visits.repeats(part) {
            pending.extend(heap.arguments(part));
        }
    }
}
