//! Delayed literals, by which tabling gives the well-founded semantics.
//!
//! When a component can go on only through a negation of one of its own tables, that negation is
//! assumed and noted as delayed. An answer that rests on delayed literals is conditional, and using
//! it delays it in turn. When the component is complete, each such answer is decided to be true,
//! false or undefined.

use rustc_hash::FxHashMap;

use super::tables::Tables;
use super::well_founded::{Rule, Truth, well_founded_model};
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, Cell, Heap};
use crate::variants::VariantId;

/// A conditional answer of a table or, without an answer, the negation of the table's goal.
#[derive(Clone, Copy)]
pub(super) struct Literal {
    pub(super) table: Cell,
    pub(super) answer: Option<VariantId>,
}

impl Literal {
    /// The literal as `Table-Answer`, or as `Table` for a negation.
    pub(super) fn to_term(self, heap: &mut Heap) -> Cell {
        self.answer.map_or(self.table, |answer| {
            heap.compound(Atom::MINUS, &[self.table, Cell::count(answer as usize)])
        })
    }

    fn of_term(heap: &Heap, term: Cell) -> Literal {
        let pair = heap.matching(term, Atom::MINUS);
        Literal {
            table: pair.map_or(heap.deref(term), |[table, _]| table),
            answer: pair.map(|[_, answer]| answer.value() as VariantId),
        }
    }
}

impl Machine {
    /// Whether the current proof rests on a literal that is not known to be true.
    pub(crate) fn has_delays(&self) -> bool {
        self.root(Root::Delays) != Cell::NIL
    }

    pub(super) fn delay(&mut self, literal: Literal) {
        let term = literal.to_term(&mut self.heap);
        let delays = self.heap.cons(term, self.root(Root::Delays));
        self.set_root(Root::Delays, delays);
    }

    /// The delayed literals of the current proof, oldest first.
    pub(super) fn delays(&self) -> Box<[Literal]> {
        if !self.has_delays() {
            return Box::default();
        }
        let terms = self.heap.items(self.root(Root::Delays));
        let mut all: Box<[_]> = terms.map(|it| Literal::of_term(&self.heap, it)).collect();
        all.reverse();
        all
    }

    pub(super) fn set_delays(&mut self, literals: &[Literal]) {
        if self.has_delays() {
            self.set_root(Root::Delays, Cell::NIL);
        }
        literals.iter().for_each(|&literal| self.delay(literal));
    }
}

impl Tables {
    /// Notes a proof of an answer that is new or conditional. One without delays makes it true.
    pub(super) fn add_condition(
        &mut self,
        index: usize,
        answer: VariantId,
        delays: Box<[Literal]>,
    ) {
        let extras = self.all[index].extras();
        if delays.is_empty() {
            extras.conditions.remove(&answer);
            return;
        }
        let bytes = 4 * size_of::<Box<[Literal]>>() + size_of_val(&*delays);
        extras.conditions.entry(answer).or_default().push(delays);
        extras.bytes += bytes;
        self.contents_bytes += bytes;
    }

    /// What the answers so far say of a literal. One whose table is gone stays undefined.
    fn truth(&self, literal: Literal) -> Truth {
        let Some(table) = self.find(literal.table).map(|index| &self.all[index]) else {
            return Truth::Undefined;
        };
        match literal.answer {
            Some(answer) if table.is_removed(answer) => Truth::False,
            Some(answer) if table.is_conditional(answer) => Truth::Undefined,
            Some(_) => Truth::True,
            None if table.has_true_answer() => Truth::False,
            None if table.conditional_answers().next().is_some() => Truth::Undefined,
            None => Truth::True,
        }
    }

    /// Decides the conditional answers of a component that has no work left.
    pub(super) fn decide_conditions(&mut self, members: &[usize]) {
        let answers_of = |&index: &usize| {
            let answers = self.all[index].conditional_answers();
            answers.map(move |answer| (index, answer))
        };
        let atoms: Vec<(usize, VariantId)> = members.iter().flat_map(answers_of).collect();
        if atoms.is_empty() {
            return;
        }
        let model = well_founded_model(atoms.len(), &self.residual_program(&atoms));
        for (&(index, answer), truth) in atoms.iter().zip(model) {
            let extras = self.all[index].extras();
            if truth != Truth::Undefined {
                extras.conditions.remove(&answer);
            }
            if truth == Truth::False {
                extras.removed.grow_and_insert(answer as usize);
            }
        }
        for (index, answer) in atoms {
            self.simplify(index, answer);
        }
    }

    /// The conditions of the answers as rules, in which each answer is its position in `atoms`.
    fn residual_program(&self, atoms: &[(usize, VariantId)]) -> Vec<Rule> {
        let numbers: FxHashMap<_, _> = atoms.iter().copied().zip(0..).collect();
        let rule_for = |head: usize, literals: &[Literal]| {
            let mut rule = Rule::new(head);
            for &literal in literals {
                let (truth, index) = (self.truth(literal), self.find(literal.table));
                let number = |answer| numbers.get(&(index?, answer)).copied();
                match (truth, literal.answer, index) {
                    (Truth::False, ..) => return None,
                    (Truth::True, ..) => {}
                    (_, Some(answer), _) => rule.add(number(answer), true),
                    (_, None, None) => rule.add(None, false),
                    (_, None, Some(index)) => (self.all[index].conditional_answers())
                        .for_each(|answer| rule.add(number(answer), false)),
                }
            }
            Some(rule)
        };
        let mut rules = Vec::new();
        for (head, &(index, answer)) in atoms.iter().enumerate() {
            let conditions = self.conditions(index, answer).iter();
            rules.extend(conditions.filter_map(|literals| rule_for(head, literals)));
        }
        rules
    }

    pub(super) fn conditions(&self, index: usize, answer: VariantId) -> &[Box<[Literal]>] {
        let extras = self.all[index].extras.as_ref();
        extras
            .and_then(|it| it.conditions.get(&answer))
            .map_or(&[], |it| it)
    }

    /// Leaves only the undefined literals in the conditions of an undefined answer.
    fn simplify(&mut self, index: usize, answer: VariantId) {
        let mut kept = Vec::new();
        for literals in self.conditions(index, answer) {
            if literals.iter().all(|&it| self.truth(it) != Truth::False) {
                let undefined = literals
                    .iter()
                    .filter(|&&it| self.truth(it) == Truth::Undefined);
                kept.push(undefined.copied().collect());
            }
        }
        if let Some(conditions) = self.all[index].extras().conditions.get_mut(&answer) {
            *conditions = kept;
        }
    }
}
