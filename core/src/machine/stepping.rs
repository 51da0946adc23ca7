//! What a debugger needs of the machine: a look at its choice points, the bindings as they once were, and
//! a way to leave a run and come back.

use super::{Hooks, Machine};
use crate::bytecode::{Address, Encoded, Instruction};
use crate::program::{Form, PredicateId};
use crate::source::Site;
use crate::term::{Cell, Tag};

pub(crate) enum OpenChoice {
    /// A call that has a further clause, which stands at this site.
    Clause(PredicateId, Option<Site>),
    /// A choice point of compiled code, with the first of the arguments that it has saved.
    Code {
        owner: PredicateId,
        site: Option<Site>,
        first: Option<Cell>,
    },
}

impl<S: Hooks> Machine<S> {
    /// Takes calls that are not the program's own out of the count of inferences.
    #[inline]
    pub(crate) fn refund_inferences(&mut self, count: i64) {
        self.fuel += count;
    }

    /// Whether the program may notice a choice point that leads to no answer.
    pub(crate) fn is_determinism_watched(&self) -> bool {
        self.cleanup_level > 0
            || !matches!(self.program[self.determinism_check].form, Form::Undecided)
    }

    /// A number that tells the choice point at this level from others that may take its place.
    #[inline]
    pub(crate) fn choice_identity(&self, level: usize) -> Option<Cell> {
        let choice = self.choices.get(level)?;
        let mixed = choice.alternative.to_cell().0 ^ (choice.frame as u64) << 24;
        Some(Cell::integer((mixed & (u64::MAX >> 8)) as i64))
    }

    /// What lies behind the newest `most` choice points, and whether there are older ones.
    pub(crate) fn open_choices(&self, most: usize) -> (Vec<OpenChoice>, bool) {
        let mut found = Vec::new();
        for (level, choice) in self.choices.iter().enumerate().rev().take(most) {
            if choice.alternative == Address::NEXT_CLAUSE {
                let waiting = self.waiting_at(level);
                found.extend(
                    waiting.map(|(id, next)| OpenChoice::Clause(id, next.and_then(|it| it.site))),
                );
            } else if let Some((code, at)) = self.code.block_at(choice.alternative) {
                let at = past_filters(&code.instructions, at);
                let site_at = |ahead| self.code.site(code.start().offset(at as isize + ahead));
                found.push(match code.instructions[at].decode() {
                    Instruction::Retry { clause } | Instruction::Trust { clause }
                        if self.program.is_user_defined(code.owner) =>
                    {
                        OpenChoice::Clause(code.owner, site_at(clause as isize))
                    }
                    _ => OpenChoice::Code {
                        owner: code.owner,
                        site: site_at(1),
                        first: self.stack[choice.saved_range()].first().copied(),
                    },
                });
            }
        }
        (found, self.choices.len() > most)
    }

    /// Does `work` with the variables unbound that have been bound since the choice point at `level`.
    pub(crate) fn with_bindings_undone<T>(
        &mut self,
        level: Option<usize>,
        work: &mut dyn FnMut(&mut Self) -> T,
    ) -> T {
        let (mut at, mut undone) = (self.trail.len(), Vec::new());
        while at > level.map_or(usize::MAX, |it| self.choices[it].trail) {
            let entry = self.trail[at - 1];
            // An assignment takes two words of the trail: the old value, and then a header.
            at -= 1 + usize::from(entry.is(Tag::Header));
            let (place, old) = (entry.index(), self.trail[at]);
            if place >= Self::ROOTS {
                undone.push((place, std::mem::replace(&mut self.heap.cells[place], old)));
            }
        }
        let result = work(self);
        for (place, value) in undone.into_iter().rev() {
            self.heap.cells[place] = value;
        }
        result
    }

    /// For a control built-in that makes the run return to its owner: the address to rejoin it at, and
    /// the one that the built-in must give.
    pub(crate) fn leave_run(&self) -> (Address, Address) {
        (self.continuation, Address::SUCCEEDED)
    }

    pub(crate) fn rejoin_run(&mut self, address: Address) {
        self.counter = address;
    }
}

/// The position of the instruction that takes up an alternative, if no filter rules that out.
fn past_filters(code: &[Encoded], mut at: usize) -> usize {
    loop {
        at = match code[at].decode() {
            Instruction::Filter { .. } => at + 1,
            Instruction::Jump { to } => at.wrapping_add_signed(to as isize),
            _ => return at,
        }
    }
}
