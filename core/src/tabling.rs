//! The tables behind `library(tabling)`, which drives them by SLG resolution with local scheduling.
//!
//! A call to a table that is still being filled suspends its continuation as a consumer, to be resumed
//! with each answer. Tables that depend on each other form a component, found as in the path-based
//! algorithm for strong components, and are completed together when no consumer has answers left.

use std::rc::Rc;

use fixedbitset::FixedBitSet;

use crate::builtins::builtins;
use crate::bytecode::Address;
use crate::exception::{Outcome, existence_error, permission_error, type_error};
use crate::machine::Continuation;
use crate::subsystems::Machine;
use crate::term::{Atom, AtomMarks, Cell};
use crate::variants::{VariantId, VariantSet};

builtins! {
    "abolish_all_tables" "Forgets the answers of all tabled predicates." => abolish;
    "$tables(-Pairs)" => list_tables;
    "$abolish_tables(+Tables)" => abolish_some;
    "$unconstrained(+Term)" => must_be_unconstrained;
    "$table_for(+Goal, -Table, -Variables, -IsNew)" => table_for;
    "$completed_answers(+Table, -Count)" => |m, [table, count]| {
        let table = m.subsystems.tables.get(table)?;
        let answers = (table.status == Status::Complete).then_some(table.answers.len());
        Ok(answers.is_some_and(|answers| m.unify(count, Cell::count(answers))))
    };
    "$table_answer(+Table, +Number, ?Answer)" => answer;
    "$add_answer(+Table, +Answer)"
        => |m, [table, answer]| add_answer(m, table, answer).map(|_| true);
    "$best_answer(+Table, +Key, -Answer)" => best_answer;
    "$replace_answer(+Table, +Key, +Answer)" => replace_answer;
    "$has_work(+Table)" => |m, [table]| m.subsystems.tables.index(table).map(|table| m.subsystems.tables.has_work(table));
    "$abandon(+Table)" => |m, [table]| m.subsystems.tables.index(table).map(|table| m.subsystems.tables.abandon(table));
    control "$delimit" => |m, []| { m.delimit(); m.begin_table_proof(); m.proceed() };
    control "$suspend(+Table, +Answer, +Goal)" => suspend;
    control "$resume_consumer" => resume_consumer;
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Status {
    #[default]
    Empty,
    /// The table is being filled, and has this position among the incomplete tables.
    Incomplete(usize),
    Complete,
}

#[derive(Default)]
struct Table {
    status: Status,
    answers: VariantSet,
    consumers: Vec<Consumer>,
    /// The number of leading consumers that have seen all the answers.
    served: usize,
    is_queued: bool,
    best: Option<Box<Best>>,
    /// How often the table has been abolished. This is part of its handle, so that no caller goes
    /// on to read the new answers.
    generation: u16,
}

/// Where a table's generation lies in its handle.
const GENERATION_SHIFT: u32 = 40;

/// The best answer for each key of a mode-directed table.
#[derive(Default)]
struct Best {
    keys: VariantSet,
    answers: Vec<Option<VariantId>>,
    superseded: FixedBitSet,
}

struct Consumer {
    continuation: Rc<Continuation>,
    answers_seen: usize,
}

struct Component {
    /// The position of the component's oldest table among the incomplete ones.
    leader: usize,
    /// Where the component's part of the queue begins.
    queue_start: usize,
}

#[derive(Default)]
pub(crate) struct Tables {
    goals: VariantSet,
    tables: Vec<Table>,
    /// The handle of the first table. The handles of abolished tables are not used again.
    first_handle: usize,
    incomplete: Vec<usize>,
    components: Vec<Component>,
    /// Tables with answers that some consumer has not seen.
    queue: Vec<usize>,
    contents_bytes: usize,
}

impl Tables {
    fn index(&self, handle: Cell) -> Outcome<usize> {
        let index = handle.as_integer().and_then(|handle| {
            (handle as usize & ((1 << GENERATION_SHIFT) - 1)).checked_sub(self.first_handle)
        });
        index
            .filter(|&index| index < self.tables.len() && self.handle(index) == handle)
            .ok_or_else(|| existence_error("table", handle).because("it has been abolished"))
    }

    fn handle(&self, index: usize) -> Cell {
        let generation = usize::from(self.tables[index].generation);
        Cell::count(generation << GENERATION_SHIFT | (self.first_handle + index))
    }

    /// Leaves the table as if its goal had never been called.
    fn empty(&mut self, index: usize, generation: u16) {
        let empty = Table {
            generation,
            ..Table::default()
        };
        self.contents_bytes -= std::mem::replace(&mut self.tables[index], empty)
            .answers
            .size();
    }

    fn get(&mut self, handle: Cell) -> Outcome<&mut Table> {
        self.index(handle).map(|index| &mut self.tables[index])
    }

    fn enqueue(&mut self, index: usize) {
        let table = &mut self.tables[index];
        if !table.consumers.is_empty() && !std::mem::replace(&mut table.is_queued, true) {
            self.queue.push(index);
        }
    }

    /// Whether the table leads a component in which some consumer has answers left. A component
    /// that has none is marked complete.
    fn has_work(&mut self, index: usize) -> bool {
        let leads = |component: &&Component| {
            self.tables[index].status == Status::Incomplete(component.leader)
        };
        let Some(&Component {
            leader,
            queue_start,
        }) = self.components.last().filter(leads)
        else {
            return false;
        };
        while let Some(&queued) = self.queue.last().filter(|_| self.queue.len() > queue_start) {
            let table = &mut self.tables[queued];
            while let Some(consumer) = table.consumers.get(table.served) {
                if consumer.answers_seen < table.answers.len() {
                    return true;
                }
                table.served += 1;
            }
            table.is_queued = false;
            self.queue.pop();
        }
        self.components.pop();
        for member in self.incomplete.split_off(leader) {
            self.finish(member, Status::Complete);
        }
        false
    }

    fn finish(&mut self, index: usize, status: Status) {
        let table = &mut self.tables[index];
        self.contents_bytes -= std::mem::take(&mut table.consumers)
            .iter()
            .map(|consumer| consumer.continuation.bytes())
            .sum::<usize>();
        table.status = status;
    }

    /// After an exception, empties the table and those that were begun for its sake.
    fn abandon(&mut self, index: usize) -> bool {
        if let Status::Incomplete(position) = self.tables[index].status {
            for member in self.incomplete.split_off(position) {
                self.finish(member, Status::Empty);
                self.empty(member, self.tables[member].generation);
            }
            self.components
                .retain(|component| component.leader < position);
        }
        true
    }

    /// Abolishes all tables. While a table is being filled, it abolishes nothing and gives false.
    pub(crate) fn abolish_all(&mut self) -> bool {
        let is_idle = self.incomplete.is_empty();
        if is_idle {
            *self = Tables {
                first_handle: self.first_handle + self.tables.len(),
                ..Tables::default()
            };
        }
        is_idle
    }

    pub(crate) fn bytes(&self) -> usize {
        self.goals.size() + size_of_val(&self.tables[..]) + self.contents_bytes
    }

    pub(crate) fn mark_atoms(&self, marks: &mut AtomMarks) {
        self.goals.mark_atoms(marks);
        for table in &self.tables {
            table.answers.mark_atoms(marks);
            table
                .best
                .iter()
                .for_each(|best| best.keys.mark_atoms(marks));
            table
                .consumers
                .iter()
                .for_each(|consumer| consumer.continuation.mark_atoms(marks));
        }
    }
}

fn abolish(m: &mut Machine, []: [Cell; 0]) -> Outcome {
    if !m.subsystems.tables.abolish_all() {
        return Err(permission_error("abolish", "table", m.atom("incomplete")));
    }
    Ok(true)
}

/// Lists the tables as pairs `Table-Goal`.
fn list_tables(m: &mut Machine, [list]: [Cell; 1]) -> Outcome {
    let mut pairs = Vec::new();
    for (index, table) in m.subsystems.tables.tables.iter().enumerate() {
        if table.status != Status::Empty {
            let goal = m
                .heap
                .unpack(m.subsystems.tables.goals.get(index as VariantId));
            pairs.push(
                m.heap
                    .compound(Atom::MINUS, &[m.subsystems.tables.handle(index), goal]),
            );
        }
    }
    Ok(m.unify_list(list, pairs))
}

fn abolish_some(m: &mut Machine, [handles]: [Cell; 1]) -> Outcome {
    for handle in m.list_items(handles)? {
        let index = m.subsystems.tables.index(handle)?;
        let table = &m.subsystems.tables.tables[index];
        if table.status != Status::Complete {
            return Err(permission_error("abolish", "table", m.atom("incomplete")));
        }
        m.subsystems
            .tables
            .empty(index, table.generation.wrapping_add(1));
    }
    // The set of tabled goals cannot drop single goals, so it is cleared only once every table is
    // empty.
    if m.subsystems
        .tables
        .tables
        .iter()
        .all(|it| it.status == Status::Empty)
    {
        return abolish(m, []);
    }
    Ok(true)
}

/// Finds the table for a goal. A new table is begun as a component of its own. Its answers are
/// values for the tuple `Variables`.
fn table_for(m: &mut Machine, [goal, handle, variables, is_new]: [Cell; 4]) -> Outcome {
    let tables = &mut m.subsystems.tables;
    let index = tables
        .goals
        .intern(&m.heap, goal, m.settings.memory_limit)?
        .0 as usize;
    tables
        .tables
        .resize_with(tables.goals.len(), Table::default);
    let begins = tables.tables[index].status == Status::Empty;
    if begins {
        tables.tables[index].status = Status::Incomplete(tables.incomplete.len());
        tables.components.push(Component {
            leader: tables.incomplete.len(),
            queue_start: tables.queue.len(),
        });
        tables.incomplete.push(index);
    }
    let (own_handle, tuple) = (
        tables.handle(index),
        m.heap.compound(Atom::TUPLE, &m.heap.variables(goal)),
    );
    Ok(m.unify(handle, own_handle)
        && m.unify(variables, tuple)
        && m.unify(is_new, Cell::boolean(begins)))
}

/// Refuses a term with constraints, because a table would forget them and so have too few answers
/// or too many.
fn must_be_unconstrained(m: &mut Machine, [term]: [Cell; 1]) -> Outcome {
    if !m.constrained_variables(term).is_empty() {
        return Err(type_error("free_of_attvar", term)
            .because("a table cannot keep constraints; label the variables first"));
    }
    // An attribute may be all that is left of a constraint that holds by now.
    let is_plain = !m.has_used_attributes || !m.heap.has_attributed_variable(term);
    Ok(is_plain || m.schedule("$refuse_constraints", &[term]))
}

fn answer(m: &mut Machine, [handle, number, answer]: [Cell; 3]) -> Outcome {
    let (number, table) = (m.natural(number)?, m.subsystems.tables.get(handle)?);
    if number >= table.answers.len()
        || table
            .best
            .as_ref()
            .is_some_and(|best| best.superseded.contains(number))
    {
        return Ok(false);
    }
    let own = m.heap.unpack(table.answers.get(number as VariantId));
    m.use_table_proof(handle, number);
    Ok(m.unify(answer, own))
}

fn add_answer(m: &mut Machine, handle: Cell, answer: Cell) -> Outcome<VariantId> {
    let index = m.subsystems.tables.index(handle)?;
    let table = &mut m.subsystems.tables.tables[index];
    let size = table.answers.size();
    let (number, is_new) = table
        .answers
        .intern(&m.heap, answer, m.settings.memory_limit)?;
    if is_new {
        table.served = 0;
        m.subsystems.tables.contents_bytes += table.answers.size() - size;
        m.subsystems.tables.enqueue(index);
        m.save_table_proof(handle, number as usize);
    }
    Ok(number)
}

/// The place of the best answer for a key.
fn best_for(m: &mut Machine, handle: Cell, key: Cell) -> Outcome<(&mut Best, usize)> {
    let best = m
        .subsystems
        .tables
        .get(handle)?
        .best
        .get_or_insert_default();
    let number = best.keys.intern(&m.heap, key, m.settings.memory_limit)?.0 as usize;
    best.answers.resize(best.keys.len(), None);
    Ok((best, number))
}

fn best_answer(m: &mut Machine, [handle, key, wanted]: [Cell; 3]) -> Outcome {
    let (best, at) = best_for(m, handle, key)?;
    best.answers[at].map_or(Ok(false), |number| {
        answer(m, [handle, Cell::count(number as usize), wanted])
    })
}

fn replace_answer(m: &mut Machine, [handle, key, answer]: [Cell; 3]) -> Outcome {
    let number = add_answer(m, handle, answer)?;
    let (best, at) = best_for(m, handle, key)?;
    best.answers[at]
        .replace(number)
        .into_iter()
        .for_each(|old| best.superseded.grow_and_insert(old as usize));
    best.superseded.grow(number as usize + 1);
    best.superseded.remove(number as usize);
    Ok(true)
}

fn suspend(m: &mut Machine, [handle, answer, goal]: [Cell; 3]) -> Outcome<Address> {
    let index = m.subsystems.tables.index(handle)?;
    let answer = m.with_table_proof(answer);
    let (Status::Incomplete(position), Some(continuation)) =
        (m.subsystems.tables.tables[index].status, m.suspend(answer))
    else {
        return Err(permission_error("collect", "incomplete_table", goal)
            .because("findall/3 and its like cannot recurse through a table"));
    };
    let tables = &mut m.subsystems.tables;
    while tables
        .components
        .pop_if(|component| component.leader > position)
        .is_some()
    {}
    tables.contents_bytes += continuation.bytes();
    tables.tables[index].consumers.push(Consumer {
        continuation: Rc::new(continuation),
        answers_seen: 0,
    });
    tables.enqueue(index);
    Ok(Address::FAIL)
}

/// Runs the consumer that `$has_work` has found, with each of the answers that are new to it.
fn resume_consumer(m: &mut Machine, []: [Cell; 0]) -> Outcome<Address> {
    let Some(&index) = m.subsystems.tables.queue.last() else {
        return Ok(Address::FAIL);
    };
    let (handle, table) = (
        m.subsystems.tables.handle(index),
        &mut m.subsystems.tables.tables[index],
    );
    let Some(consumer) = table.consumers.get_mut(table.served) else {
        return Ok(Address::FAIL);
    };
    let (first, end) = (
        std::mem::replace(&mut consumer.answers_seen, table.answers.len()),
        table.answers.len(),
    );
    let continuation = Rc::clone(&consumer.continuation);
    let answer = m.reinstate(&continuation);
    m.begin_table_proof();
    let answer = m.resume_table_proof(answer);
    m.schedule(
        "$each_answer",
        &[handle, Cell::count(first), Cell::count(end), answer],
    );
    m.proceed()
}
