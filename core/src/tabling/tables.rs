//! All tables, and the order in which they are worked on.
//!
//! Tables that depend on each other form a component, found as in the path-based algorithm for
//! strong components. They are completed together when no consumer has answers left, and no
//! negation is still waiting.

use std::collections::BTreeMap;
use std::ops::Bound;

use resolvent_grammar::Sort;
use rustc_hash::FxHashMap;

use super::incremental::Callers;
use super::table::{Consumer, Status, Table};
use crate::exception::{Outcome, existence_error};
use crate::program::PredicateId;
use crate::term::{AtomMarks, Cell, Heap};
use crate::variants::{VariantId, VariantSet, unifiable_prefixes};

/// Where a table's generation lies in its handle.
const GENERATION_SHIFT: u32 = 40;

#[derive(Clone, Copy)]
struct Component {
    /// The position of the component's oldest table among the incomplete ones.
    leader: usize,
    /// Where the component's parts of `queue` and of `negations` begin.
    queue_start: usize,
    negations_start: usize,
}

#[derive(Default)]
pub(crate) struct Tables {
    pub(super) goals: VariantSet,
    pub(super) all: Vec<Table>,
    /// The tables by their packed goals, so that those which begin alike lie together. This is brought
    /// up to date only when tables are searched by a pattern.
    by_goal: BTreeMap<Box<[u8]>, usize>,
    /// How many tables have been abolished since it was last seen whether any is left.
    pub(super) newly_abolished: usize,
    /// The handle of the first table. The handles of abolished tables are not used again.
    first_handle: usize,
    incomplete: Vec<usize>,
    components: Vec<Component>,
    /// Tables with answers that some consumer has not seen.
    queue: Vec<usize>,
    /// The calls of `tnot/1` that wait for an incomplete table, each with that table.
    negations: Vec<(usize, Consumer)>,
    /// The incremental tables that have called each dynamic predicate.
    pub(super) callers: FxHashMap<PredicateId, Callers>,
    pub(super) contents_bytes: usize,
}

/// What is to be resumed next.
pub(super) enum Work {
    /// The first consumer of this table that is not served.
    Answers(usize),
    /// A negation of this table, which can wait no longer and must be delayed.
    Negation(usize, Consumer),
}

impl Tables {
    /// The table that a handle stands for, unless that has been abolished.
    pub(super) fn find(&self, handle: Cell) -> Option<usize> {
        let number = (handle.as_integer()? & ((1 << GENERATION_SHIFT) - 1)) as usize;
        let index = number.checked_sub(self.first_handle)?;
        (index < self.all.len() && self.handle(index) == handle).then_some(index)
    }

    pub(super) fn index(&self, handle: Cell) -> Outcome<usize> {
        self.find(handle)
            .ok_or_else(|| existence_error("table", handle).because("it has been abolished"))
    }

    pub(super) fn handle(&self, index: usize) -> Cell {
        let generation = i64::from(self.all[index].generation);
        Cell::integer(generation << GENERATION_SHIFT | (self.first_handle + index) as i64)
    }

    /// The table for a goal, which is empty if the goal is new.
    pub(super) fn for_goal(&mut self, heap: &Heap, goal: Cell, limit: usize) -> Outcome<usize> {
        let (index, _) = self.goals.intern(heap, goal, limit)?;
        self.all.resize_with(self.goals.len(), Table::default);
        Ok(index as usize)
    }

    /// The tables whose goals may unify with a packed pattern, oldest first.
    pub(super) fn candidates(&mut self, pattern: &[u8]) -> Vec<usize> {
        for index in self.by_goal.len()..self.all.len() {
            let goal = self.goals.get(index as VariantId);
            self.contents_bytes += goal.len() + 2 * size_of::<(Box<[u8]>, usize)>();
            self.by_goal.insert(goal.into(), index);
        }
        let mut found = Vec::new();
        unifiable_prefixes(pattern, |prefix| {
            let from = (self.by_goal).range::<[u8], _>((Bound::Included(prefix), Bound::Unbounded));
            found.extend(
                from.take_while(|it| it.0.starts_with(prefix))
                    .map(|it| *it.1),
            );
        });
        found.order();
        found
    }

    /// Begins to fill an empty table, as a component of its own.
    pub(super) fn begin(&mut self, index: usize) {
        self.all[index].status = Status::Incomplete(self.incomplete.len());
        self.components.push(Component {
            leader: self.incomplete.len(),
            queue_start: self.queue.len(),
            negations_start: self.negations.len(),
        });
        self.incomplete.push(index);
    }

    /// Lets a call wait for an incomplete table, and so joins all components since that table's.
    pub(super) fn add_consumer(&mut self, index: usize, consumer: Consumer, is_negation: bool) {
        if let Status::Incomplete(position) = self.all[index].status {
            while self.components.pop_if(|it| it.leader > position).is_some() {}
        }
        self.contents_bytes += consumer.bytes();
        if is_negation {
            self.negations.push((index, consumer));
        } else {
            self.all[index].consumers.push(consumer);
            self.enqueue(index);
        }
    }

    pub(super) fn enqueue(&mut self, index: usize) {
        let table = &mut self.all[index];
        if !table.consumers.is_empty() && !std::mem::replace(&mut table.is_queued, true) {
            self.queue.push(index);
        }
    }

    /// Whether the table leads a component that has work left. One that has none is completed.
    pub(super) fn has_work(&mut self, index: usize) -> bool {
        let leads = |it: &&Component| self.all[index].status == Status::Incomplete(it.leader);
        let Some(&component) = self.components.last().filter(leads) else {
            return false;
        };
        if self.has_unseen_answers(component) || self.has_open_negation(component) {
            return true;
        }
        self.components.pop();
        let members = self.incomplete.split_off(component.leader);
        self.decide_conditions(&members);
        for member in members {
            self.finish(member, Status::Complete);
        }
        false
    }

    /// Gives the work that [`Tables::has_work`] has found.
    pub(super) fn take_work(&mut self) -> Option<Work> {
        if self.queue.len() > self.components.last()?.queue_start {
            return self.queue.last().copied().map(Work::Answers);
        }
        let (index, consumer) = self.negations.pop()?;
        self.contents_bytes -= consumer.bytes();
        Some(Work::Negation(index, consumer))
    }

    fn has_unseen_answers(&mut self, component: Component) -> bool {
        while let Some(&queued) = self.queue[component.queue_start..].last() {
            while let Some(consumer) = self.all[queued].consumers.get(self.all[queued].served) {
                if consumer.answers_seen < self.all[queued].answers.len() && self.needs(consumer) {
                    return true;
                }
                self.all[queued].served += 1;
            }
            self.all[queued].is_queued = false;
            self.queue.pop();
        }
        false
    }

    fn has_open_negation(&mut self, component: Component) -> bool {
        while let Some((negated, consumer)) = self.negations[component.negations_start..].last() {
            if !self.all[*negated].has_true_answer() && self.needs(consumer) {
                return true;
            }
            self.contents_bytes -= consumer.bytes();
            self.negations.pop();
        }
        false
    }

    /// Whether the table that a consumer works for can still use an answer.
    fn needs(&self, consumer: &Consumer) -> bool {
        let owner = self.find(consumer.owner).map(|index| &self.all[index]);
        owner.is_some_and(|table| !table.is_settled)
    }

    fn finish(&mut self, index: usize, status: Status) {
        let table = &mut self.all[index];
        let consumers = std::mem::take(&mut table.consumers);
        self.contents_bytes -= consumers.iter().map(Consumer::bytes).sum::<usize>();
        table.status = status;
    }

    /// Leaves the table as if its goal had never been called.
    pub(super) fn empty(&mut self, index: usize) {
        self.mark_stale(vec![index]);
        let empty = Table {
            generation: self.all[index].generation.wrapping_add(1),
            ..Table::default()
        };
        self.contents_bytes -= std::mem::replace(&mut self.all[index], empty).bytes();
    }

    /// After an exception, empties the table and those that were begun for its sake.
    pub(super) fn abandon(&mut self, index: usize) {
        let Status::Incomplete(position) = self.all[index].status else {
            return;
        };
        for member in self.incomplete.split_off(position) {
            self.finish(member, Status::Empty);
            self.empty(member);
        }
        self.components.retain(|it| it.leader < position);
    }

    /// Abolishes all tables. While a table is being filled, it abolishes nothing and gives false.
    pub(crate) fn abolish_all(&mut self) -> bool {
        let is_idle = self.incomplete.is_empty();
        if is_idle {
            self.reset();
        }
        is_idle
    }

    /// Drops all tables. Their handles stay unused, since a suspended engine may still have one.
    pub(crate) fn reset(&mut self) {
        *self = Tables {
            first_handle: self.first_handle + self.all.len(),
            ..Tables::default()
        };
    }

    pub(crate) fn incomplete_count(&self) -> usize {
        self.incomplete.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.goals.size() + size_of_val(&self.all[..]) + self.contents_bytes
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.goals.mark_atoms(marks);
        self.callers.values().for_each(|it| it.mark_atoms(marks));
        self.all.iter().for_each(|table| table.mark_atoms(marks));
        (self.negations.iter()).for_each(|(_, it)| it.continuation.mark_atoms(marks));
    }
}
