//! Incremental tables, which are filled anew once a dynamic predicate that they rest on has changed.
//!
//! A table depends on the clauses that the first ground argument of its call could match, or on all of them if
//! there is none. Changes are only noted when they happen, and looked at when an incremental table is next called.

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::Status;
use super::tables::Tables;
use crate::exception::Outcome;
use crate::program::{Change, PredicateId};
use crate::subsystems::{Machine, Root};
use crate::term::{AtomMarks, Attributes, Cell, Stored};

/// What an entry in a set of dependents costs.
const EDGE_BYTES: usize = 2 * size_of::<usize>();

/// The tables that have called one dynamic predicate.
#[derive(Default)]
pub(super) struct Callers {
    /// Those that gave no ground argument.
    open: FxHashSet<usize>,
    /// The others, by the position of that argument and then by its deep key.
    keyed: Vec<FxHashMap<Cell, KeyedCallers>>,
}

struct KeyedCallers {
    /// The argument itself. It keeps its atoms alive, whose numbers are part of the key.
    argument: Stored,
    tables: FxHashSet<usize>,
}

impl KeyedCallers {
    fn own_bytes(&self) -> usize {
        2 * size_of::<KeyedCallers>() + size_of_val(self.argument.cells())
    }
}

impl Callers {
    /// Removes the tables that a change may affect. Gives them, and the bytes that this frees.
    fn take_affected(&mut self, change: &Change) -> (Vec<usize>, usize) {
        let (mut tables, mut bytes) = (Vec::from_iter(std::mem::take(&mut self.open)), 0);
        let mut take = |callers: KeyedCallers| {
            bytes += callers.own_bytes();
            tables.extend(callers.tables);
        };
        for (position, by_key) in self.keyed.iter_mut().enumerate() {
            let keys: Option<Vec<Cell>> = match change {
                Change::Clauses(all) => all.iter().map(|it| it.terms.deep_key(position)).collect(),
                Change::Whole => None,
            };
            match keys {
                Some(keys) => keys
                    .iter()
                    .filter_map(|key| by_key.remove(key))
                    .for_each(&mut take),
                None => std::mem::take(by_key).into_values().for_each(&mut take),
            }
        }
        bytes += tables.len() * EDGE_BYTES;
        (tables, bytes)
    }

    pub(super) fn mark_atoms(&self, marks: &mut AtomMarks) {
        let all = self.keyed.iter().flat_map(|by_key| by_key.values());
        all.for_each(|callers| marks.cells(callers.argument.cells()));
    }
}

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

    /// Notes a call of an incremental predicate, whose arguments are in the registers.
    pub(crate) fn depend_on_predicate(&mut self, predicate: PredicateId) {
        let Some(caller) = self.incremental_caller() else {
            return;
        };
        let tables = &mut self.subsystems.tables;
        let callers = tables.callers.entry(predicate).or_default();
        let arguments = &self.registers[..self.program[predicate].functor.arity()];
        let keyed = |(at, &argument): (usize, &Cell)| Some((at, self.heap.deep_key(argument)?));
        let own = match arguments.iter().enumerate().find_map(keyed) {
            None => &mut callers.open,
            Some((at, key)) => {
                let length = callers.keyed.len().max(at + 1);
                callers.keyed.resize_with(length, FxHashMap::default);
                let own = callers.keyed[at].entry(key).or_insert_with(|| {
                    let new = KeyedCallers {
                        argument: self.heap.store(&arguments[at..=at], Attributes::Drop),
                        tables: FxHashSet::default(),
                    };
                    tables.contents_bytes += new.own_bytes();
                    new
                });
                &mut own.tables
            }
        };
        if own.insert(caller) {
            tables.contents_bytes += EDGE_BYTES;
        }
    }
}

/// Prepares a call of an incremental table: empties it if it is stale, and notes who calls it.
pub(super) fn depend_on_table(m: &mut Machine, [goal]: [Cell; 1]) -> Outcome {
    let caller = m.incremental_caller();
    let tables = &mut m.subsystems.tables;
    for (predicate, change) in m.program.incremental_changes.take() {
        if let Some(callers) = tables.callers.get_mut(&predicate) {
            let (affected, bytes) = callers.take_affected(&change);
            tables.contents_bytes -= bytes;
            tables.mark_stale(affected);
        }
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
