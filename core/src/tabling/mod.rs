//! The built-ins behind `library(tabling)`, which drives them by SLG resolution with local scheduling.
//!
//! A call to a table that is still being filled suspends its continuation as a consumer, to be resumed
//! with each answer.

mod delays;
mod incremental;
mod inspection;
mod table;
mod tables;
mod well_founded;

pub(crate) use inspection::BUILTINS as INSPECTION_BUILTINS;
pub(crate) use tables::Tables;

use std::rc::Rc;

use crate::builtins::builtins;
use crate::bytecode::Address;
use crate::exception::{Outcome, permission_error, type_error};
use crate::subsystems::{Machine, Root};
use crate::term::{Atom, Cell};
use crate::variants::VariantId;
use delays::Literal;
use table::{Consumer, Extras, Status};
use tables::Work;

builtins! {
    "$unconstrained(+Term)" => must_be_unconstrained;
    "$table_for(+Goal, -Table, -Variables, -IsNew)" => table_for;
    "$depend_on_table(+Goal)" => incremental::depend_on_table;
    "$completed_answers(+Table, -Count)" => |m, [table, count]| {
        let table = &m.subsystems.tables.all[m.subsystems.tables.index(table)?];
        let is_final = (table.status == Status::Complete || table.is_settled) && !table.is_incremental;
        Ok(is_final && m.unify(count, Cell::count(table.answers.len())))
    };
    "$is_filled(+Table)" => |m, [table]| {
        let table = &m.subsystems.tables.all[m.subsystems.tables.index(table)?];
        Ok(table.status == Status::Complete || table.is_settled)
    };
    "$table_answer(+Table, +Number, ?Answer)" => answer;
    "$answer_list(+Table, -Answers)" => answer_list;
    "$use_answer(+Table, +Number, +IsConditional)" => |m, [table, number, is_conditional]| {
        use_answer(m, table, m.natural(number)? as VariantId, is_conditional == Cell::TRUE);
        Ok(true)
    };
    "$settles(+Table, +Answer)" => settles;
    "$best_answer(+Table, +Key, -Answer)" => best_answer;
    "$replace_answer(+Table, +Key, +Answer)" => replace_answer;
    "$has_work(+Table)" => |m, [table]| m.subsystems.tables.index(table).map(|table| m.subsystems.tables.has_work(table));
    "$abandon(+Table)" => |m, [table]| {
        if let Some(index) = m.subsystems.tables.find(table) {
            m.subsystems.tables.abandon(index);
        }
        Ok(true)
    };
    control "$delimit(+Table)" => |m, [table]| {
        m.delimit();
        work_for(m, table, &[]);
        m.proceed()
    };
    control "$suspend(+Table, +Answer, +Goal)" => |m, [table, answer, goal]| suspend(m, table, Some(answer), goal);
    control "$negate(+Table, +Goal)" => negate;
    control "$resume_consumer" => resume_consumer;
}

/// Finds the table for a goal, and begins it if it is new. Its answers are values for the tuple
/// `Variables`.
fn table_for(m: &mut Machine, [goal, handle, variables, is_new]: [Cell; 4]) -> Outcome {
    let tables = &mut m.subsystems.tables;
    let index = tables.for_goal(&m.heap, goal, m.settings.memory_limit)?;
    let begins = tables.all[index].status == Status::Empty;
    if begins {
        tables.begin(index);
    }
    let own_handle = tables.handle(index);
    let tuple = m.heap.compound(Atom::TUPLE, &m.heap.variables(goal));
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

/// Begins a stretch of work for a table, which rests on these delayed literals.
fn work_for(m: &mut Machine, table: Cell, delays: &[Literal]) {
    m.set_root(Root::CurrentTable, table);
    m.set_delays(delays);
    m.begin_table_proof();
}

fn answer(m: &mut Machine, [handle, number, answer]: [Cell; 3]) -> Outcome {
    let table = &m.subsystems.tables.all[m.subsystems.tables.index(handle)?];
    let number = m.natural(number)? as VariantId;
    if number as usize >= table.answers.len() || table.is_removed(number) {
        return Ok(false);
    }
    let own = m.heap.unpack(table.answers.get(number));
    use_answer(m, handle, number, table.is_conditional(number));
    Ok(m.unify(answer, own))
}

#[inline]
fn use_answer(m: &mut Machine, table: Cell, number: VariantId, is_conditional: bool) {
    m.use_table_proof(table, number as usize);
    if is_conditional {
        let answer = Some(number);
        m.delay(Literal { table, answer });
    }
}

/// Lists the answers as terms `v(Answer, Number, IsConditional)`, which outlast the table.
fn answer_list(m: &mut Machine, [handle, list]: [Cell; 2]) -> Outcome {
    let table = &m.subsystems.tables.all[m.subsystems.tables.index(handle)?];
    let mut terms = Vec::new();
    for number in (0..table.answers.len() as VariantId).filter(|&it| !table.is_removed(it)) {
        let parts = [
            m.heap.unpack(table.answers.get(number)),
            Cell::count(number as usize),
            Cell::boolean(table.is_conditional(number)),
        ];
        terms.push(m.heap.compound(Atom::TUPLE, &parts));
    }
    Ok(m.unify_list(list, terms))
}

/// Adds an answer. Succeeds if that completes the table early, as the goal has no variables.
fn settles(m: &mut Machine, [handle, answer]: [Cell; 2]) -> Outcome {
    let index = m.subsystems.tables.index(handle)?;
    add_answer(m, index, answer)?;
    let is_settled = m.heap.arguments(answer).is_empty() && !m.has_delays();
    m.subsystems.tables.all[index].is_settled |= is_settled;
    Ok(is_settled)
}

fn add_answer(m: &mut Machine, index: usize, answer: Cell) -> Outcome<VariantId> {
    let has_delays = m.has_delays();
    let table = &mut m.subsystems.tables.all[index];
    let size = table.answers.size();
    let (number, is_new) = (table.answers).intern(&m.heap, answer, m.settings.memory_limit)?;
    let needs_condition = is_new && has_delays || table.is_conditional(number);
    if is_new {
        table.served = 0;
        m.subsystems.tables.contents_bytes += table.answers.size() - size;
        m.subsystems.tables.enqueue(index);
        m.save_table_proof(m.subsystems.tables.handle(index), number as usize);
    }
    if needs_condition {
        let delays = m.delays();
        m.subsystems.tables.add_condition(index, number, delays);
    }
    Ok(number)
}

/// The place of the best answer for a key.
fn best_for(m: &mut Machine, handle: Cell, key: Cell) -> Outcome<(&mut Extras, usize)> {
    let index = m.subsystems.tables.index(handle)?;
    let extras = m.subsystems.tables.all[index].extras();
    let (number, _) = extras.keys.intern(&m.heap, key, m.settings.memory_limit)?;
    extras.best.resize(extras.keys.len(), None);
    Ok((extras, number as usize))
}

fn best_answer(m: &mut Machine, [handle, key, wanted]: [Cell; 3]) -> Outcome {
    // An answer that turned out to be false could not bring back the one that it had superseded.
    if m.has_delays() {
        return Err(permission_error("delay", "moded_table", key)
            .because("a table with modes cannot keep an answer that may be undefined"));
    }
    let (extras, at) = best_for(m, handle, key)?;
    extras.best[at].map_or(Ok(false), |number| {
        answer(m, [handle, Cell::count(number as usize), wanted])
    })
}

fn replace_answer(m: &mut Machine, [handle, key, answer]: [Cell; 3]) -> Outcome {
    let number = add_answer(m, m.subsystems.tables.index(handle)?, answer)?;
    let (extras, at) = best_for(m, handle, key)?;
    if let Some(old) = extras.best[at].replace(number) {
        extras.removed.grow_and_insert(old as usize);
    }
    extras.removed.grow(number as usize + 1);
    extras.removed.remove(number as usize);
    Ok(true)
}

fn negate(m: &mut Machine, [handle, goal]: [Cell; 2]) -> Outcome<Address> {
    let table = &m.subsystems.tables.all[m.subsystems.tables.index(handle)?];
    if table.has_true_answer() {
        return Ok(Address::FAIL);
    }
    if table.status != Status::Complete {
        return suspend(m, handle, None, goal);
    }
    if table.conditional_answers().next().is_some() {
        let (table, answer) = (handle, None);
        m.delay(Literal { table, answer });
    }
    m.proceed()
}

/// Lets the continuation wait for the answers of a table or, without `answer`, for its negation.
fn suspend(m: &mut Machine, handle: Cell, answer: Option<Cell>, goal: Cell) -> Outcome<Address> {
    let index = m.subsystems.tables.index(handle)?;
    if let Status::Incomplete(position) = m.subsystems.tables.all[index].status
        && position < m.subsystems.engines.outer_tables()
    {
        return Err(permission_error("collect", "incomplete_table", goal)
            .because("an engine cannot recurse through a table that its caller is filling"));
    }
    let term = m.with_table_proof(answer.unwrap_or(Cell::NIL));
    m.note_suspension();
    let continuation = m.suspend(term).ok_or_else(|| {
        permission_error("collect", "incomplete_table", goal)
            .because("findall/3 and its like cannot recurse through a table")
    })?;
    let consumer = Consumer {
        continuation: Rc::new(continuation),
        owner: m.root(Root::CurrentTable),
        delays: m.delays(),
        answers_seen: 0,
    };
    (m.subsystems.tables).add_consumer(index, consumer, answer.is_none());
    Ok(Address::FAIL)
}

/// Runs the consumer that `$has_work` has found, with each of the answers that are new to it.
fn resume_consumer(m: &mut Machine, []: [Cell; 0]) -> Outcome<Address> {
    match m.subsystems.tables.take_work() {
        None => return Ok(Address::FAIL),
        Some(Work::Negation(index, consumer)) => {
            resume(m, &consumer);
            let (table, answer) = (m.subsystems.tables.handle(index), None);
            m.delay(Literal { table, answer });
        }
        Some(Work::Answers(index)) => {
            let table = &mut m.subsystems.tables.all[index];
            let (end, waiting) = (table.answers.len(), &mut table.consumers[table.served]);
            let consumer = waiting.clone();
            waiting.answers_seen = end;
            let answer = resume(m, &consumer);
            let [first, end] = [consumer.answers_seen, end].map(Cell::count);
            m.schedule(
                "$each_answer",
                &[m.subsystems.tables.handle(index), first, end, answer],
            );
        }
    }
    m.proceed()
}

/// Makes a consumer's continuation the current one, and gives the term for its answer.
fn resume(m: &mut Machine, consumer: &Consumer) -> Cell {
    let term = m.reinstate(&consumer.continuation);
    work_for(m, consumer.owner, &consumer.delays);
    m.resume_table_proof(term)
}
