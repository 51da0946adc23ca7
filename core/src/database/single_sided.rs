//! Rules `Head, Guard => Body`, which match a call without binding it and then commit.
//!
//! Such a rule becomes an ordinary clause whose head has only variables. Its body begins with the tests
//! that take the call apart, which the compiler indexes on like any others.

use resolvent_grammar::{Fixity, Sort};
use rustc_hash::FxHashSet;

use super::ClauseParts;
use crate::exception::{Outcome, type_error};
use crate::program::{End, PredicateId, Rule};
use crate::subsystems::Machine;
use crate::term::{Atom, Cell};

impl Machine {
    /// The ordinary head and body for a `=>` rule, or `None` if the term is no such rule. Where a
    /// program has redefined the operator `=>`, the term is data.
    #[inline]
    pub(super) fn single_sided_rule(
        &mut self,
        module: Atom,
        term: Cell,
    ) -> Outcome<Option<[Cell; 2]>> {
        let is_a_neck = |_: &[Cell; 2]| {
            self.syntax_of(module)
                .get("=>", Fixity::Infix)
                .is_some_and(|operator| operator.priority == 1200)
        };
        let Some([left, body]) = self.heap.matching(term, Atom::RULE_ARROW).filter(is_a_neck)
        else {
            return Ok(None);
        };
        let [qualified, guard] = self
            .heap
            .matching(left, Atom::COMMA)
            .unwrap_or([left, Cell::TRUE]);
        let (module, _, pattern) = self.head_parts(Atom::NIL, qualified)?;
        if !self.heap.cycle_entries(pattern).is_empty() {
            return Err(type_error("acyclic_term", pattern));
        }

        let (mut goals, mut seen) = (Vec::new(), FxHashSet::default());
        let mut pending = Vec::new();
        let mut head = self.outer_layer(pattern, &mut seen, &mut pending);
        while let Some((given, pattern)) = pending.pop() {
            if pattern.is_variable() {
                goals.push(self.term("==", &[given, pattern]));
            } else {
                let layer = self.outer_layer(pattern, &mut seen, &mut pending);
                goals.extend([
                    self.term("nonvar", &[given]),
                    self.heap.compound(Atom::EQUAL, &[given, layer]),
                ]);
            }
        }
        // A repeated variable can be compared only when all of the call has been taken apart.
        let identical = self.atoms.intern("==");
        goals.order_by_key(|&goal| self.heap.matching::<2>(goal, identical).is_some());
        goals.extend([guard, Atom::CUT.into()]);
        let body = goals.into_iter().rfold(body, |rest, goal| {
            self.heap.compound(Atom::COMMA, &[goal, rest])
        });
        if module != Atom::NIL {
            head = self.heap.compound(Atom::COLON, &[module.into(), head]);
        }
        Ok(Some([head, body]))
    }

    /// The pattern with a variable in place of each argument that is still to be matched.
    fn outer_layer(
        &mut self,
        pattern: Cell,
        seen: &mut FxHashSet<Cell>,
        pending: &mut Vec<(Cell, Cell)>,
    ) -> Cell {
        let Some(functor) = self.heap.functor(pattern).filter(|_| pattern.is_compound()) else {
            return pattern;
        };
        let mut arguments = self.heap.arguments(pattern).to_vec();
        for argument in arguments.iter_mut().rev() {
            *argument = self.heap.deref(*argument);
            if !(argument.is_variable() && seen.insert(*argument)) {
                let given = self.heap.variable();
                pending.push((given, std::mem::replace(argument, given)));
            }
        }
        self.heap.compound(functor.name(), &arguments)
    }

    /// Moves the clause that raises the error for no matching rule after the rule that has just
    /// been added.
    pub(super) fn renew_no_match_clause(&mut self, id: PredicateId, parts: ClauseParts) {
        if let Some(old) = self.program[id].properties.no_match_clause.clone() {
            self.program.erase(id, &old);
        }
        let culprit = if parts.module == Atom::USER {
            parts.head
        } else {
            self.heap
                .compound(Atom::COLON, &[parts.module.into(), parts.head])
        };
        let body = self.term("$no_matching_rule", &[culprit]);
        let clause = self.make_clause(ClauseParts { body, ..parts }, Rule::default(), None, None);
        self.program[id].properties.no_match_clause = Some(clause.clone());
        self.program.add(id, clause, End::Back);
    }
}
