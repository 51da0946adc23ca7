//! Trying the clauses that the switches have left, with cheap tests that pass over some without a choice point.
//!
//! A switch looks at one place for all clauses. A filter is for clauses that each have a constant in another
//! place, as the moves of a sliding puzzle have the gap.

use super::{Choice, MAX_SWITCH_CODE, Switches};
use crate::bytecode::{Instruction, Part};
use crate::compile::assembler::Label;
use crate::compile::ir::Term;
use crate::compile::profile::{Path, Profile};
use crate::term::Cell;

/// With fewer clauses than this to try, a call is as likely to take one as to pass it.
const MIN_FILTERED_CLAUSES: usize = 3;
/// How many items of a list, and arguments of a structure, are looked at.
const MAX_POSITION: u8 = 32;

/// A constant that a head has at a part of the call.
#[derive(Clone, Copy, PartialEq)]
struct Filter(Part, Cell);

/// The places that switches have looked at on the way to some clauses. It only guides the choice of filters.
#[derive(Clone, Default)]
pub(super) struct Examined {
    pub(super) bound: Vec<Path>,
    pub(super) unbound: Vec<Path>,
}

impl Switches<'_> {
    /// Tries the clauses in order. Those that filters rule out at the start need no choice point, so each
    /// clause that may be the first to pass has a `Try` of its own.
    pub(super) fn try_in_turn(&mut self, choice: &Choice) {
        let (filters, last) = (self.filters(&choice.clauses), choice.clauses.len() - 1);
        let leading = filters.iter().take_while(|it| it.is_some()).count();
        let retries = Vec::from_iter((0..=last).map(|_| self.code.label()));
        let mut next_try = self.first_try(choice, 0, filters[0]);
        for (at, filter) in filters.iter().enumerate().skip(1) {
            self.code.place(retries[at]);
            if let Some(filter) = filter {
                self.code.emit(filter.instruction(retries[at + 1]));
            }
            let clause = self.entry(choice.clauses[at], at < last);
            self.code.emit(if at < last {
                Instruction::Retry { clause }
            } else {
                Instruction::Trust { clause }
            });
        }
        for at in 1..last.min(leading + 1) {
            self.code
                .place(next_try.expect("the clause before has a filter"));
            next_try = self.first_try(choice, at, filters[at]);
            self.code.emit(Instruction::Jump {
                to: retries[at + 1],
            });
        }
    }

    /// Emits the `Try` of a clause that is not the last, and gives the label that its filter jumps to, if it has one.
    fn first_try(&mut self, choice: &Choice, at: usize, filter: Option<Filter>) -> Option<Label> {
        let next = filter.map(|filter| {
            let next = match choice.clauses[at + 1..] {
                [last] => self.entry(last, false),
                _ => self.code.label(),
            };
            self.code.emit(filter.instruction(next));
            next
        });
        let (arity, clause) = (self.arity as u16, self.entry(choice.clauses[at], true));
        self.code.emit(Instruction::Try { arity, clause });
        next
    }

    /// For each clause, its first filter that the last clause lacks, since one that all share tells none apart.
    fn filters(&self, clauses: &[usize]) -> Vec<Option<Filter>> {
        if clauses.len() < MIN_FILTERED_CLAUSES || self.switch_code > 2 * MAX_SWITCH_CODE {
            return vec![None; clauses.len()];
        }
        let candidates = |clause: usize| Filter::candidates(&self.profiles[clause], &self.examined);
        let shared = candidates(clauses[clauses.len() - 1]);
        let best = |&clause: &usize| {
            candidates(clause)
                .into_iter()
                .find(|it| !shared.contains(it))
        };
        clauses.iter().map(best).collect()
    }
}

impl Filter {
    /// The filters that a clause could have, from left to right, where a switch has left something to learn.
    fn candidates(profile: &Profile<'_>, examined: &Examined) -> Vec<Filter> {
        let mut found = Vec::new();
        for (register, &pattern) in (0..=u8::MAX).zip(&profile.patterns) {
            let part = Part {
                register,
                item: 0,
                argument: 0,
            };
            let (mut list, mut path) = (pattern, Path::to_argument(register.into()));
            examined.add_filters(pattern, part, &path, &mut found);
            for item in 1..=MAX_POSITION {
                let Term::Compound(Cell::CONS, pair) = list else {
                    break;
                };
                examined.add_filters(
                    &pair[0],
                    Part { item, ..part },
                    &path.then(Cell::CONS, 0),
                    &mut found,
                );
                (list, path) = (&pair[1], path.then(Cell::CONS, 1));
            }
        }
        found
    }

    fn instruction(self, otherwise: Label) -> Instruction {
        let Filter(part, value) = self;
        Instruction::Filter {
            part,
            otherwise,
            value,
        }
    }
}

impl Examined {
    /// Adds a filter for the term if it is a constant, or for each of its arguments that is.
    fn add_filters(&self, term: &Term, part: Part, path: &Path, found: &mut Vec<Filter>) {
        match *term {
            Term::Constant(value) if self.leaves_open(path) => found.push(Filter(part, value)),
            Term::Compound(functor, ref terms) if functor != Cell::CONS && part.argument == 0 => {
                for (argument, term) in (1..=MAX_POSITION).zip(terms) {
                    if let Term::Constant(_) = term {
                        let path = path.then(functor, usize::from(argument) - 1);
                        self.add_filters(term, Part { argument, ..part }, &path, found);
                    }
                }
            }
            _ => {}
        }
    }

    fn leaves_open(&self, path: &Path) -> bool {
        !self.bound.contains(path) && !self.unbound.iter().any(|it| it.leads_to(path))
    }
}
