//! General unification. Compiled code does the common cases itself.

use super::{Hooks, Machine};
use crate::bytecode::Address;
use crate::exception::{Outcome, Part, error};
use crate::term::{Atom, Attributes, Cell, Tag, Visits};

/// Terms with at most this many compound parts are unified by recursion, with no care for cycles.
const SMALL_TERM: u32 = 64;

/// What a unification does that would make a cyclic term.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OccursCheck {
    Off,
    Fail,
    Error,
}

/// What trying a unification showed.
#[derive(PartialEq)]
pub(crate) enum Unifiable {
    Yes,
    No,
    /// The terms unify if the hooks of their attributed variables agree.
    IfHooksAgree,
}

impl<S: Hooks> Machine<S> {
    /// Binds an unbound, dereferenced variable.
    #[inline(always)]
    pub(crate) fn bind(&mut self, variable: Cell, value: Cell) {
        self.heap.cells[variable.index()] = value;
        self.note_binding(variable);
    }

    #[inline(always)]
    pub(super) fn note_binding(&mut self, variable: Cell) {
        if variable.0 & Tag::Attributed as u64 != 0 {
            self.note_attributed_binding(variable);
        } else if variable.0 < self.trail_below {
            self.trail.push(variable);
        }
    }

    #[inline(never)]
    pub(crate) fn unify(&mut self, left: Cell, right: Cell) -> bool {
        let (left, right) = (self.heap.deref(left), self.heap.deref(right));
        if self.occurs_check != OccursCheck::Off {
            self.unify_terms::<true>(left, right)
        } else if left.is_compound() && right.is_compound() {
            let verdict = self.unify_small(left, right, &mut { SMALL_TERM });
            verdict.unwrap_or_else(|| self.unify_terms::<false>(left, right))
        } else {
            self.unify_leaf::<false>(left, right)
        }
    }

    /// Unifies dereferenced compound terms, unless that takes a look into more than `budget` of them. What
    /// it has bound by then is right, so general unification can start from the top.
    fn unify_small(&mut self, left: Cell, right: Cell, budget: &mut u32) -> Option<bool> {
        if left == right || left.tag() != right.tag() {
            return Some(left == right);
        }
        let mut places = left.index()..left.index() + 2;
        if left.is(Tag::Structure) {
            let functor = self.heap.cells[left.index()];
            if functor != self.heap.cells[right.index()] {
                return Some(false);
            }
            places = places.start + 1..places.start + 1 + functor.arity();
        }
        *budget = budget.checked_sub(1)?;
        let distance = right.index().wrapping_sub(left.index());
        for at in places {
            let left = self.heap.deref(self.heap.cells[at]);
            let right = self.heap.deref(self.heap.cells[at.wrapping_add(distance)]);
            let unifies = match left.is_compound() && right.is_compound() {
                true => self.unify_small(left, right, budget)?,
                false => self.unify_leaf::<false>(left, right),
            };
            if !unifies {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(never)]
    pub(crate) fn unify_terms<const OCCURS_CHECK: bool>(
        &mut self,
        left: Cell,
        right: Cell,
    ) -> bool {
        let mut visits = Visits::new();
        self.unify_stack.clear();
        let (mut left, mut right) = (left, right);
        loop {
            (left, right) = (self.heap.deref(left), self.heap.deref(right));
            if left.is_compound() && right.is_compound() {
                if left != right
                    && !visits.repeats((left, right))
                    && !self.unify_arguments::<OCCURS_CHECK>(left, right)
                {
                    return false;
                }
            } else if !self.unify_leaf::<OCCURS_CHECK>(left, right) {
                return false;
            }
            let Some(next) = self.unify_stack.pop() else {
                return true;
            };
            (left, right) = next;
        }
    }

    /// Unifies the simple arguments at once, so that a mismatch is found early, and stacks the
    /// others.
    #[inline(always)]
    fn unify_arguments<const OCCURS_CHECK: bool>(&mut self, left: Cell, right: Cell) -> bool {
        if self.heap.key(left) != self.heap.key(right) {
            return false;
        }
        let stacked = self.unify_stack.len();
        let lefts = self.heap.argument_range(left);
        let distance = right.index().wrapping_sub(left.index());
        for at in lefts {
            let left = self.heap.deref(self.heap.cells[at]);
            let right = self.heap.deref(self.heap.cells[at.wrapping_add(distance)]);
            if left.is_compound() && right.is_compound() {
                self.unify_stack.push((left, right));
            } else if !self.unify_leaf::<OCCURS_CHECK>(left, right) {
                return false;
            }
        }
        self.unify_stack[stacked..].reverse();
        true
    }

    /// Unifies dereferenced terms that are not both compound.
    #[inline(always)]
    fn unify_leaf<const OCCURS_CHECK: bool>(&mut self, left: Cell, right: Cell) -> bool {
        if left == right {
            return true;
        }
        let (variable, value) = match (left.is_variable(), right.is_variable()) {
            (true, true) => binding_order(left, right),
            (true, false) => (left, right),
            (false, true) => (right, left),
            (false, false) => {
                return left.is(Tag::Boxed)
                    && right.is(Tag::Boxed)
                    && self.heap.box_cells(left) == self.heap.box_cells(right);
            }
        };
        if OCCURS_CHECK && value.is_compound() && self.heap.occurs_in(variable, value) {
            self.refuse_binding(variable, value);
            return false;
        }
        self.bind(variable, value);
        true
    }

    #[cold]
    fn refuse_binding(&mut self, variable: Cell, value: Cell) {
        if self.occurs_check == OccursCheck::Error {
            let pair = self.heap.compound(Atom::TUPLE, &[variable, value]);
            self.refused_binding = Some(self.heap.store(&[pair], Attributes::Drop));
        }
    }

    /// Backtracks after a failed unification, unless the occurs check has an error to raise.
    #[inline(always)]
    pub(crate) fn after_failed_unification(&mut self) -> Outcome<Address> {
        if self.refused_binding.is_some() {
            self.raise_refused_binding()?;
        }
        Ok(Address::FAIL)
    }

    #[cold]
    fn raise_refused_binding(&mut self) -> Outcome<()> {
        let Some(stored) = self.refused_binding.take() else {
            return Ok(());
        };
        let pair = self.heap.restore(&stored);
        let parts = [0, 1].map(|at| Part::Term(self.heap.arguments(pair)[at]));
        Err(error("occurs_check", parts))
    }

    /// Runs `attempt`, and undoes its bindings unless it says to keep them.
    #[inline]
    pub(crate) fn tentatively<T>(&mut self, attempt: impl FnOnce(&mut Self) -> (T, bool)) -> T {
        let trail_below = std::mem::replace(&mut self.trail_below, u64::MAX);
        let (trail_length, schedule) = (
            self.trail.len(),
            (self.schedule.woken_from, self.interrupt_at),
        );
        let (result, keep) = attempt(self);
        if !keep {
            self.undo(trail_length);
            (self.schedule.woken_from, self.interrupt_at) = schedule;
        }
        self.trail_below = trail_below;
        result
    }

    /// Tries a unification and takes it back.
    pub(crate) fn unifiable(&mut self, left: Cell, right: Cell) -> Unifiable {
        self.tentatively(|machine| {
            let start = machine.trail.len();
            let verdict = match machine.unify(left, right) {
                false => Unifiable::No,
                true if machine.trail[start..]
                    .iter()
                    .any(|entry| entry.is(Tag::Attributed)) =>
                {
                    Unifiable::IfHooksAgree
                }
                true => Unifiable::Yes,
            };
            (verdict, false)
        })
    }

    /// Binds strictly from left to right, which is slower to find a mismatch.
    fn unify_in_order(&mut self, left: Cell, right: Cell) -> bool {
        let mut visits = Visits::new();
        self.unify_stack.clear();
        self.unify_stack.push((left, right));
        while let Some((left, right)) = self.unify_stack.pop() {
            let (left, right) = (self.heap.deref(left), self.heap.deref(right));
            if !(left.is_compound() && right.is_compound()) {
                let is_unified = match self.occurs_check {
                    OccursCheck::Off => self.unify_leaf::<false>(left, right),
                    _ => self.unify_leaf::<true>(left, right),
                };
                if !is_unified {
                    return false;
                }
            } else if self.heap.key(left) != self.heap.key(right) {
                return false;
            } else if left != right && !visits.repeats((left, right)) {
                let [lefts, rights] =
                    [left, right].map(|it| self.heap.arguments(it).iter().copied());
                self.unify_stack.extend(lefts.zip(rights).rev());
            }
        }
        true
    }

    /// The bindings that unifying would make, in the order of the terms, or `None` if it would fail.
    /// Nothing stays bound.
    pub(crate) fn unifier(&mut self, left: Cell, right: Cell) -> Option<Vec<(Cell, Cell)>> {
        self.tentatively(|machine| {
            let start = machine.trail.len();
            let bindings = machine.unify_in_order(left, right).then(|| {
                machine.trail[start..]
                    .iter()
                    .map(|&variable| (variable, machine.heap.cells[variable.index()]))
                    .collect()
            });
            (bindings, false)
        })
    }
}

/// Orders two variables as the one to bind and the one to keep. An attributed variable is kept, and
/// otherwise the older.
#[inline(always)]
fn binding_order(left: Cell, right: Cell) -> (Cell, Cell) {
    let rank = |variable: Cell| (variable.is(Tag::Variable), variable.0);
    if rank(left) > rank(right) {
        (left, right)
    } else {
        (right, left)
    }
}
