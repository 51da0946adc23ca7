//! Dropping the choice of a call whose further clauses cannot apply.
//!
//! Compiled code rules clauses out by the unifications and comparisons at the start of their bodies. A
//! program can tell, by `det/1` and by the time of a cleanup, so a debugged run must do so too.

use crate::machine::Unifiable;
use crate::program::{Clause, PredicateId};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

/// A call with more clauses to come keeps its choice.
const MAX_CLAUSES: usize = 64;

impl Machine {
    /// Cuts to `level`, if no clause that waits there can apply to the arguments in the registers.
    pub(super) fn drop_futile_choice(&mut self, id: PredicateId, level: usize) {
        // Otherwise a guard that fails is a step worth seeing.
        let compares = self.is_determinism_watched();
        if self.choice_level() != level + 1 || !compares && self.subsystems.debugger.run.is_quiet {
            return;
        }
        self.drop_stale_cursors();
        let (waiting, is_all) = self.waiting_clauses(MAX_CLAUSES);
        let start = self.heap.len();
        let is_futile = is_all && waiting.iter().all(|it| !self.may_apply(id, it, compares));
        self.heap.cells.truncate(start);
        if is_futile {
            self.cut(level);
        }
    }

    fn may_apply(&mut self, id: PredicateId, clause: &Clause, compares: bool) -> bool {
        let (module, functor) = (self.program[id].module, self.program[id].functor);
        let (start, copy) = (self.heap.len(), self.copy_clause(id, clause));
        let mut sides = [Vec::new(), Vec::new()];
        for at in 0..functor.arity() {
            let (own, given) = (
                self.heap.deref(self.heap.arguments(copy.head)[at]),
                self.registers[at],
            );
            if own.is_variable() && own.index() >= start {
                self.heap.cells[own.index()] = given;
            } else {
                sides[0].push(own);
                sides[1].push(given);
            }
        }
        let mut rest = Some(copy.body);
        while let Some(body) = rest {
            let pair = self.heap.matching(body, Atom::COMMA);
            let goal = pair.map_or(self.heap.deref(body), |[first, _]| first);
            rest = pair.map(|[_, rest]| rest);
            if let Some([left, right]) = self.heap.matching(goal, Atom::EQUAL) {
                sides[0].push(left);
                sides[1].push(right);
                continue;
            }
            let is_number = |&it: &Cell| self.heap.deref(it).as_integer().is_some();
            let is_guard = compares && self.heap.arguments(goal).iter().all(is_number);
            let test = self
                .heap
                .functor(goal)
                .filter(|_| is_guard)
                .map(|it| self.resolve(module, it));
            match test.and_then(|test| self.arithmetic_goal(test, goal)) {
                Some(true) => {}
                Some(false) => return false,
                None => break,
            }
        }
        let [left, right] = sides.map(|side| self.heap.list(side));
        !matches!(self.unifiable(left, right), Unifiable::No)
    }
}
