//! The proof record of a breadth-first search, whose resolvents are copies that wait in a queue.
//!
//! Each resolvent keeps the steps that led to it, and shares the earlier ones with its siblings. A
//! step is `step(Start, Result, Earlier)`, with `v(Length, Variables)` for the length of the record
//! and the variables of the parent, and `v(Values, Entries)` for what the step has made of them. At
//! an answer the substitutions are composed, which gives the entries their final values.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::builtins::builtins;
use crate::exception::Outcome;
use crate::subsystems::Machine;
use crate::term::{Atom, Attributes, Cell, Tag};

/// The steps may take this many times the capacity of the archive of saved entries. They are on the
/// heap, and most become garbage.
const QUEUE_SHARE: usize = 4;

builtins! {
    "$begin_step(+Resolvent, -Start)" => begin_step;
    "$end_step(+Start, -Result)" => end_step;
    "$compose_steps(+Steps)" => compose_steps;
}

fn begin_step(m: &mut Machine, [resolvent, start]: [Cell; 2]) -> Outcome {
    let mut variables = IndexSet::<Cell, FxBuildHasher>::default();
    if m.has_room_for_steps() {
        variables.extend(m.heap.variables(resolvent));
    }
    // A constraint can bind a variable that no goal mentions any more.
    let mut next = 0;
    while let Some(&variable) = variables.get_index(next) {
        if variable.is(Tag::Attributed) {
            variables.extend(m.heap.variables(m.heap.cells[variable.index() + 1]));
        }
        next += 1;
    }
    m.subsystems.record.archive.queued += 2 * variables.len();
    let length = Cell::count(m.proof_length().unwrap_or(0));
    let variables = m.heap.list(variables);
    let own = m.heap.compound(Atom::TUPLE, &[length, variables]);
    Ok(m.unify(start, own))
}

/// Ends a step, and gives its values and entries, or `[]` once there is no more room.
fn end_step(m: &mut Machine, [start, result]: [Cell; 2]) -> Outcome {
    let mut own = Cell::NIL;
    if let Some([mark, variables]) = m.heap.matching(start, Atom::TUPLE)
        && m.has_room_for_steps()
    {
        let values: Vec<Cell> = m.heap.items(variables).collect();
        let values: Vec<Cell> = values.into_iter().map(|it| m.abridged(it)).collect();
        let entries = m.entries_since(mark.value() as usize);
        let entries: Vec<Cell> = entries.iter().map(|&it| m.abridged_entry(it)).collect();
        let parts = [m.heap.list(values), m.heap.list(entries)];
        own = m.heap.compound(Atom::TUPLE, &parts);
        m.subsystems.record.archive.queued += m.heap.store(&[own], Attributes::Drop).cells().len();
    }
    m.drop_entries_since(start);
    Ok(m.unify(result, own))
}

fn compose_steps(m: &mut Machine, [mut steps]: [Cell; 1]) -> Outcome {
    let (name, mut newest_first) = (m.atoms.intern("step"), Vec::new());
    while let Some([start, result, earlier]) = m.heap.matching(steps, name) {
        let (Some([_, variables]), Some([values, entries])) = (
            m.heap.matching(start, Atom::TUPLE),
            m.heap.matching(result, Atom::TUPLE),
        ) else {
            m.subsystems.record.archive.has_gaps = true;
            return Ok(true);
        };
        newest_first.push(entries);
        steps = earlier;
        // The first step began with the caller's own variables, and those are unified with the answer.
        if earlier == Cell::NIL {
            break;
        }
        let pairs: Vec<_> = m.heap.items(variables).zip(m.heap.items(values)).collect();
        for (variable, value) in pairs {
            // The value is assigned and not unified, since the goals that wait for these variables
            // have run already.
            if variable.is_variable() {
                m.assign(variable.index(), value);
            }
        }
    }
    for entries in newest_first.into_iter().rev() {
        m.push_entries(entries);
    }
    Ok(true)
}

impl Machine {
    fn has_room_for_steps(&self) -> bool {
        self.subsystems.record.archive.queued
            < QUEUE_SHARE * self.subsystems.record.archive.capacity
    }
}
