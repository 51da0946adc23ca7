//! The goals of stored clauses: what they call, where they stand, and whether they cut.

use crate::builtins::builtins;
use crate::bytecode::Address;
use crate::exception::Outcome;
use crate::machine::Purpose;
use crate::program::{Clause, Control, PredicateId, control, inlined_arguments, take_site};
use crate::source::Site;
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// This bound ends the walk over a body that is cyclic, or shares its parts heavily.
const MAX_PARTS: usize = 100_000;

builtins! {
    "$definition(:Goal, -Kind)" => definition;
    "$has_cut(+Body)" => |m, [body]| Ok(m.leaves(body, Atom::USER).any(Leaf::cuts_the_clause));
    control "$rule(:Goal, -Module, -Body)" => rule;
}

/// How a goal is nested in its clause's control constructs.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Nesting {
    /// The clause cannot succeed without the goal.
    Required,
    InBranch,
    /// The goal is in a condition, a negation or a meta-call, which are opaque to cut.
    Opaque,
}

/// A goal that is not a control construct.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    pub(crate) module: Atom,
    /// The goal's functor, which is `call/1` for a variable.
    pub(crate) functor: Cell,
    pub(crate) nesting: Nesting,
}

pub(crate) struct BodyCall {
    pub(crate) callee: PredicateId,
    pub(crate) site: Option<Site>,
    pub(crate) nesting: Nesting,
}

impl Leaf {
    fn cuts_the_clause(self) -> bool {
        self.functor == Cell::functor(Atom::CUT, 0) && self.nesting != Nesting::Opaque
    }
}

impl Machine {
    /// The goals of a body, in the order of the text.
    pub(crate) fn leaves(&self, body: Cell, module: Atom) -> impl Iterator<Item = Leaf> {
        let mut pending = vec![(body, module, Nesting::Required)];
        let part = move || {
            let (goal, module, nesting) = pending.pop()?;
            let in_branch = |goal| (goal, module, nesting.max(Nesting::InBranch));
            let opaque = |goal| (goal, module, Nesting::Opaque);
            match control(&self.heap, goal) {
                Some(Control::And(first, second)) => {
                    pending.extend([second, first].map(|goal| (goal, module, nesting)))
                }
                Some(Control::Or(left, right)) => pending.extend([right, left].map(in_branch)),
                Some(Control::If {
                    condition, then, ..
                }) => pending.extend([in_branch(then), opaque(condition)]),
                Some(Control::Not(goal)) => pending.push(opaque(goal)),
                Some(Control::In(module, goal)) => pending.push((goal, module, nesting)),
                None => {
                    let goal = self.heap.deref(goal);
                    let functor = self.heap.functor(goal);
                    let functor = functor.unwrap_or(Cell::functor(Atom::CALL, 1));
                    let inner = inlined_arguments(self.atoms.text(functor.name()), functor.arity());
                    let inner = &self.heap.arguments(goal)[inner];
                    pending.extend(inner.iter().rev().copied().map(opaque));
                    return Some(Some(Leaf {
                        module,
                        functor,
                        nesting,
                    }));
                }
            }
            Some(None)
        };
        std::iter::from_fn(part).take(MAX_PARTS).flatten()
    }

    pub(crate) fn clause_leaves(&mut self, id: PredicateId, clause: &Clause) -> Vec<Leaf> {
        if clause.rule.is_none() {
            return Vec::new();
        }
        let start = self.heap.len();
        let body = self.copy_clause(id, clause).body;
        let leaves = self.leaves(body, self.program[id].module).collect();
        self.heap.cells.truncate(start);
        leaves
    }

    /// The calls that a clause makes to the user's own predicates.
    pub(crate) fn body_calls(&mut self, id: PredicateId, clause: &Clause) -> Vec<BodyCall> {
        let leaves = self.clause_leaves(id, clause).into_iter();
        let mut goals = clause.goals();
        let call = |leaf: Leaf| {
            let site = take_site(&mut goals, leaf.functor.name()).or(clause.site);
            let callee = self.program.visible(leaf.module, leaf.functor)?;
            Some(BodyCall {
                callee,
                site,
                nesting: leaf.nesting,
            })
        };
        let calls = leaves.filter_map(call);
        calls
            .filter(|call| self.program.is_user_defined(call.callee))
            .collect()
    }

    /// The names that clauses call in a module, and that have no meaning there.
    pub(crate) fn undefined_calls(&mut self, module: Atom) -> Vec<Cell> {
        let mut called = indexmap::IndexSet::<_, rustc_hash::FxBuildHasher>::default();
        for id in self.program.ids() {
            if !self.program.is_user_defined(id) {
                continue;
            }
            for clause in self.program[id].clauses.to_vec() {
                let leaves = self.clause_leaves(id, &clause).into_iter();
                called.extend(leaves.filter(|it| it.module == module).map(|it| it.functor));
            }
        }
        let is_undefined = |&functor: &Cell| {
            let id = self.resolve(module, functor);
            !self.program[id].is_defined() && !self.is_protected(functor)
        };
        called.into_iter().filter(is_undefined).collect()
    }

    fn has_cut(&mut self, id: PredicateId) -> bool {
        let has_cut = self.program[id].has_cut.unwrap_or_else(|| {
            let clauses = self.program[id].clauses.to_vec();
            clauses.iter().any(|clause| {
                let leaves = self.clause_leaves(id, clause);
                leaves.into_iter().any(Leaf::cuts_the_clause)
            })
        });
        *self.program[id].has_cut.insert(has_cut)
    }

    /// Puts a goal's arguments into the registers, as a call would, and gives its predicate.
    pub(crate) fn load_goal(&mut self, goal: Cell) -> Outcome<PredicateId> {
        let (module, functor, goal) = self.head_parts(Atom::USER, goal)?;
        let id = self.resolve(module, functor);
        self.registers[..functor.arity()].copy_from_slice(self.heap.arguments(goal));
        self.qualify_arguments(id, module);
        Ok(id)
    }
}

/// Tells how a goal's predicate is defined. A goal that cannot be called counts as `undefined`, and
/// so is left to raise its own error.
fn definition(m: &mut Machine, [goal, kind]: [Cell; 2]) -> Outcome {
    let parts = m.head_parts(Atom::USER, goal).ok();
    let name = match parts.map(|(module, functor, _)| m.resolve(module, functor)) {
        Some(id) if m.program[id].properties.worker.is_some() => "tabled",
        Some(id) if m.program.is_user_defined(id) && m.has_cut(id) => "cuts",
        Some(id) if m.program.is_user_defined(id) => "pure",
        Some(id) if m.program[id].is_defined() || m.is_protected(m.program[id].functor) => {
            "library"
        }
        _ => "undefined",
    };
    let name = m.atom(name);
    Ok(m.unify(kind, name))
}

/// Like `clause/2`, but no predicate is private.
fn rule(m: &mut Machine, [goal, module, body]: [Cell; 3]) -> Outcome<Address> {
    let id = m.load_goal(goal)?;
    if !m.unify(module, m.program[id].module.into()) {
        return Ok(Address::FAIL);
    }
    m.registers[m.program[id].functor.arity()] = body;
    m.select(id, Purpose::Unfold)
}
