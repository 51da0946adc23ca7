//! Incremental tables, which are filled anew once a dynamic predicate that they rest on has changed.
//!
//! A table depends on a whole predicate, not on the clauses that its call could match. Changes are
//! only noted when they happen, and looked at when an incremental table is next called.

use super::table::Status;
use super::tables::Tables;
use crate::exception::Outcome;
use crate::program::PredicateId;
use crate::subsystems::{Machine, Root};
use crate::term::Cell;

/// What an entry in a set of dependents costs.
const EDGE_BYTES: usize = 2 * size_of::<usize>();

impl Tables {
    /// Marks the tables as stale, and all that depend on them.
    pub(super) fn mark_stale(&mut self, mut pending: Vec<usize>) {
        while let Some(index) = pending.pop() {
            self.all[index].is_stale = true;
            if let Some(extras) = &mut self.all[index].extras {
                let dependents = std::mem::take(&mut extras.dependents);
                extras.bytes -= dependents.len() * EDGE_BYTES;
                self.contents_bytes -= dependents.len() * EDGE_BYTES;
                pending.extend(dependents);
            }
        }
    }
}

impl Machine {
    /// The table that the running code finds answers for, if that is incremental.
    fn incremental_caller(&self) -> Option<usize> {
        let tables = &self.subsystems.tables;
        let caller = tables.find(self.root(Root::CurrentTable));
        caller.filter(|&index| tables.all[index].is_incremental)
    }

    pub(crate) fn depend_on_predicate(&mut self, predicate: PredicateId) {
        let Some(caller) = self.incremental_caller() else {
            return;
        };
        let tables = &mut self.subsystems.tables;
        if tables.callers.entry(predicate).or_default().insert(caller) {
            tables.contents_bytes += EDGE_BYTES;
        }
    }
}

/// Prepares a call of an incremental table: empties it if it is stale, and notes who calls it.
pub(super) fn depend_on_table(m: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    let caller = m.incremental_caller();
    let tables = &mut m.subsystems.tables;
    for predicate in m.program.take_incremental_changes() {
        let callers = tables.callers.remove(&predicate).unwrap_or_default();
        tables.contents_bytes -= callers.len() * EDGE_BYTES;
        tables.mark_stale(Vec::from_iter(callers));
    }
    let index = tables.for_goal(&m.heap, goal, m.settings.memory_limit)?;
    let table = &tables.all[index];
    if table.is_stale && !matches!(table.status, Status::Incomplete(_)) {
        tables.empty(index);
    }
    let table = &mut tables.all[index];
    table.is_incremental = true;
    if let Some(caller) = caller {
        if table.extras().dependents.insert(caller) {
            table.extras().bytes += EDGE_BYTES;
            tables.contents_bytes += EDGE_BYTES;
        }
        // A table that is stale before it is complete hands on answers that may be out of date.
        if table.is_stale {
            tables.mark_stale(vec![index]);
        }
    }
    Ok(true)
}
